"""The forms that open and close a turn: Initiative and Aftermath."""

from recordsheet.engine.actions.action import Action
from recordsheet.engine.actions.objectives import Arrive, CallTime
from recordsheet.engine.actions.procedure import Draft
from recordsheet.engine.log.history import History
from recordsheet.engine.state.hidden import hidden_reserves
from recordsheet.engine.state.score import ending_in_words
from recordsheet.games.shellshock.rules.battle import Battle
from recordsheet.games.shellshock.rules.initiative import Initiative
from recordsheet.games.shellshock.rules.turn import EndTurn, Surrender
from recordsheet.games.shellshock.rules.unit import REACTION_CHIT, chit_name
from recordsheet.play.forms.advisor import Advisor
from recordsheet.play.forms.controls import Note, Offer, OneOf, Row, options_of, row
from recordsheet.play.games import GAME_OVER
from recordsheet.text.errors import Refusal
from recordsheet.text.words import counted, listed, shortened

_MOST_CHITS_LISTED = 24
_MOST_LOSSES_LISTED = 40
_MOST_ARRIVALS_OFFERED = 6


def check(battle: Battle, action: Action) -> None:
    if isinstance(action, EndTurn | CallTime) and battle.is_over:
        raise Refusal(GAME_OVER)
    if isinstance(action, EndTurn | CallTime) and battle.surrendering:
        raise Refusal("accept or refuse the surrender first.")


def sides_for(battle: Battle, action: Action) -> list[str] | None:
    """A surrender is answered by those to whom it is offered."""
    if isinstance(action, Surrender) and action.answer != "offered":
        return [side for side in battle.sides() if not battle.are_friends(side, action.side)]
    return None


class InitiativeAdvisor(Advisor[Battle, Initiative]):
    id = "initiative"
    title = "Initiative"
    shortcut = "Ctrl+I"
    makes = (Initiative,)
    _draw = Initiative()

    @classmethod
    def is_due(cls, history: History[Battle], side: str) -> bool:
        """The table is not turned to this form for a hidden reserve, so its own side's phone is."""
        battle = history.battle
        is_before_the_draw = battle.phase == "initiative" and not battle.has_chits
        own = (unit for unit in hidden_reserves(battle) if unit.side == side and not unit.is_gone)
        return is_before_the_draw and any(unit.arrives <= battle.turn for unit in own)

    def ready(self) -> None:
        self._draw = Initiative(among=tuple(unit.id for unit in self.battle.in_play()))

    def refresh(self) -> None:
        if not any(pending.action["do"] in self.kinds() for pending in self.history.bookmark.pending):
            self.ready()

    def load(self, action: Initiative) -> None:
        self._draw = action

    def action(self) -> Initiative:
        return self._draw

    def rows(self, draft: Draft[Battle] | None) -> list[Row]:
        due = self.own(self.seen_battle.due_reserves())[:_MOST_ARRIVALS_OFFERED] if self.is_now else []
        arrivals = [
            Offer(f"bring_on_{u.id}", f"Bring on {shortened(u.name)}", action=Arrive(units=(u.id,))) for u in due
        ]
        return [*map(row, arrivals), row(Note("chits", "Chits", text=self._summary()))]

    def _summary(self) -> str:
        units = self.battle.in_play()
        if not self.battle.has_chits:
            return f"{counted(len(units), 'unit')} in play. The sides draw in turn, the smallest first."
        names = {unit.activity.chit: unit.name for unit in units if unit.activity.chit is not None}
        order = sorted(names, key=lambda chit: (chit == REACTION_CHIT, chit))[:_MOST_CHITS_LISTED]
        return f"The chits are drawn: {listed(f'{chit_name(chit)} {names[chit]}' for chit in order)}."


class AftermathAdvisor(Advisor[Battle, EndTurn]):
    id = "aftermath"
    title = "Aftermath"
    makes = (EndTurn,)
    verb = "End turn"

    def __init__(self, history: History[Battle], battle: Battle) -> None:
        super().__init__(history, battle)
        self.side = OneOf[str]("side", "Side", look="list")

    def action(self) -> EndTurn:
        return EndTurn()

    def rows(self, draft: Draft[Battle] | None) -> list[Row]:
        battle = self.battle
        offered = f"Surrender is offered by {battle.surrendering}." if battle.surrendering else ""
        heading = ending_in_words(battle) or offered or f"When turn {battle.turn} ends"
        losses = []
        if draft is not None and not battle.is_over:
            losses = [*self.narrator.each(draft.working[:_MOST_LOSSES_LISTED])] or ["No losses take effect."]
        return [
            row(Note("heading", "Heading", text=heading, look="heading")),
            row(Note("losses", "Losses", text="\n".join(f"• {line}" for line in losses))),
            *(self._surrender() if self.is_now else []),
        ]

    def _surrender(self) -> list[Row]:
        if side := self.battle.surrendering:
            accept = Offer("accept", "Accept", action=Surrender(side=side, answer="accepted"), look="primary")
            return [row(accept, Offer("refuse", "Refuse", action=Surrender(side=side, answer="refused")))]
        sides = self.own_sides()
        if self.battle.is_over or not sides:
            return []
        side = self.side.value if self.side.value in sides else sides[0]
        self.side.options, self.side.value = options_of(sides), side
        return [
            row(self.side, Offer("offers_to_surrender", "Offers to surrender", action=Surrender(side=side), share=0))
        ]
