"""Ultracombat at the table."""

from msgspec.structs import replace

from recordsheet.engine.actions.objectives import Arrive, CallTime
from recordsheet.games.ultracombat.play import questions, status
from recordsheet.games.ultracombat.play.cards import CardAdvisor, reminder_to_draw
from recordsheet.games.ultracombat.play.fire import FireAdvisor
from recordsheet.games.ultracombat.play.orders import OrderAdvisor
from recordsheet.games.ultracombat.play.pick import PickAdvisor, check
from recordsheet.games.ultracombat.play.secrets import SECRETS
from recordsheet.games.ultracombat.play.spot import SpotAdvisor
from recordsheet.games.ultracombat.play.strike import OffTableAdvisor
from recordsheet.games.ultracombat.rules.activation import Done, EndPhase, Pick
from recordsheet.games.ultracombat.rules.battle import Battle
from recordsheet.games.ultracombat.rules.element import Element
from recordsheet.games.ultracombat.rules.fields.oddities import missing_figures
from recordsheet.games.ultracombat.rules.sides import Concede, with_company
from recordsheet.play.forms.ruling_form import RulingAdvisor
from recordsheet.play.forms.score_form import ScoreAdvisor
from recordsheet.play.games import BRING_ON, CALL_TIME, WITHDRAW, GamePlay, Phase, Stage, UnitCommand
from recordsheet.text.words import counted


def _arriving(battle: Battle, element: Element) -> Arrive:
    return Arrive(units=with_company(battle, element))


def _stage_in_form(battle: Battle, form: str) -> Stage:
    """Cards and Pick have a form each, and every other form belongs to an activation."""
    if form == ScoreAdvisor.id or PLAY.advisor(form).is_the_umpires:
        return status.stage(battle)
    forms = [phase.form for phase in PLAY.phases]
    return replace(status.stage(battle), phase=forms.index(form if form in forms else OrderAdvisor.id))


PLAY: GamePlay[Battle, Element] = GamePlay(
    advisors=(
        CardAdvisor,
        PickAdvisor,
        OrderAdvisor,
        SpotAdvisor,
        FireAdvisor,
        ScoreAdvisor,
        RulingAdvisor,
        OffTableAdvisor,
    ),
    phases=(
        Phase("Cards", CardAdvisor.id),
        Phase("Pick", PickAdvisor.id),
        Phase("Activation", OrderAdvisor.id),
    ),
    stage=status.stage,
    stage_in_form=_stage_in_form,
    sides_for=status.sides_for,
    waits_for=status.waits_for,
    reminder=reminder_to_draw,
    likeliest_form=status.likeliest_form,
    unit_summary=status.unit_summary,
    cost=lambda elements: sum(len(element.standing) for element in elements),
    cost_name="Figures",
    cost_in_words=lambda figures: counted(figures, "figure") if figures else "no figures",
    check=check,
    secrets=SECRETS,
    ends_turn=(EndPhase, CallTime),
    ends_step=(Done, Pick),
    commands=(
        UnitCommand("battle", "End the combat phase", "Ctrl+E", lambda _, __: EndPhase()),
        CALL_TIME,
        UnitCommand("unit", "Bring it on, with its squad", "", _arriving, BRING_ON.applies_to),
        WITHDRAW,
        UnitCommand("unit", "Its side gives up", "", lambda _, element: Concede(side=element.side), lambda _: False),
    ),
    giving_up=lambda side: Concede(side=side),
    set_up={"quality": ("Quality", "as designed"), "squad": ("Squad", "as designed")},
    unknown_parts=questions.unknown_parts,
    unready=missing_figures,
    group_name_field="squad_name",
    group="squad",
)
