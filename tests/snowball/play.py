"""Snowball has one form. The window draws it, so the game needs no widget of its own."""

from recordsheet.engine.actions.action import Action
from recordsheet.engine.actions.procedure import Draft
from recordsheet.engine.actions.results import Trouble
from recordsheet.engine.log.history import History
from recordsheet.engine.state.score import ending_in_words
from recordsheet.play.forms.advisor import Advisor, chosen_unit, unit_options
from recordsheet.play.forms.controls import Control, OneOf, Row, row
from recordsheet.play.games import GAME_OVER, GamePlay, Glance, Phase, Stage
from recordsheet.text.errors import Refusal
from snowball.rules import Battle, EndTurn, Fire, Kid


class FireAdvisor(Advisor[Battle, Fire]):
    title = "Fire"
    shortcut = "Ctrl+F"
    makes = (Fire,)

    def __init__(self, history: History[Battle], battle: Battle) -> None:
        super().__init__(history, battle)
        self.thrower: OneOf[int] = OneOf("Thrower")
        self.target: OneOf[int] = OneOf("Target")

    def rows(self, draft: Draft[Battle] | None) -> list[Row]:
        self.thrower.options = self.target.options = unit_options(
            self.battle.units.values(), lambda kid: (not kid.survives,)
        )
        return [row(self.thrower, self.target)]

    def action(self) -> Fire:
        return Fire(unit=chosen_unit(self.battle, self.thrower).id, target=chosen_unit(self.battle, self.target).id)

    def load(self, action: Fire) -> None:
        self.thrower.set(action.unit)
        self.target.set(action.target)

    def first(self) -> Control:
        return self.thrower


def glance(battle: Battle, kid: Kid) -> Glance:
    status = "Playing" if kid.survives else "Gone home"
    troubles = [Trouble(f"Hits: {kid.hits} of {kid.warmth}")] if kid.hits else []
    return Glance(kid.name[0], status, troubles, out=not kid.survives)


def check(battle: Battle, action: Action) -> None:
    if battle.is_over and isinstance(action, Fire | EndTurn):
        raise Refusal(GAME_OVER)


PLAY = GamePlay(
    advisors=(FireAdvisor,),
    phases=(Phase("Throwing", FireAdvisor.title),),
    stage=lambda battle: Stage(f"Turn {battle.turn}", 0, ending_in_words(battle) or "Throw.", "End turn", EndTurn()),
    likeliest_form=lambda history: FireAdvisor.title,
    glance=glance,
    cost=len,
    cost_name="Kids",
    check=check,
)
