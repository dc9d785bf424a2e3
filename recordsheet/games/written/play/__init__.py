"""The turn bar, the roster, the forms and the secrets of a written game."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from recordsheet.engine.actions.action import Action
from recordsheet.engine.actions.objectives import CallTime
from recordsheet.engine.basic.turns import Concede, EndTurn
from recordsheet.engine.log.history import History
from recordsheet.engine.state.score import ending_in_words
from recordsheet.engine.state.viewer import Viewer
from recordsheet.files.games import NO_SIDE
from recordsheet.games.written.play.forms import WrittenAdvisor, form_for
from recordsheet.games.written.rules.battle import Battle, GoToPhase
from recordsheet.games.written.rules.game import WrittenGame
from recordsheet.games.written.rules.telling import troubles
from recordsheet.games.written.rules.unit import WrittenUnit
from recordsheet.play.defaults import COMMANDS
from recordsheet.play.desks.badges import initials_of
from recordsheet.play.forms.ruling_form import RulingAdvisor
from recordsheet.play.forms.score_form import ScoreAdvisor
from recordsheet.play.forms.strike_form import design_strike_forms
from recordsheet.play.games import (
    GAME_OVER,
    WITHDRAWN,
    GamePlay,
    GameSecrets,
    Phase,
    Stage,
    UnitSummary,
)
from recordsheet.text.errors import Refusal
from recordsheet.text.words import counted


def make(game: WrittenGame) -> GamePlay[Any, Any]:
    actions = sorted(game.own_actions, key=lambda action: action is not game.attack)
    forms = [form_for(action, "Ctrl+F" if action is game.attack else "") for action in actions]
    phases = [Phase(name, _form_in(name, forms), GoToPhase(phase=name)) for name in game.definition.phases]
    phases = phases or [Phase("Actions", _form_in("", forms))]
    return GamePlay(
        advisors=[*forms, ScoreAdvisor, RulingAdvisor, *design_strike_forms(forms)],
        phases=phases,
        stage=_stage,
        likeliest_form=partial(_likeliest_form, phases),
        unit_summary=_unit_summary,
        cost=lambda units: sum(unit.worth for unit in units),
        cost_name="Points",
        cost_in_words=lambda cost: counted(cost, "point", "points"),
        check=partial(_check, game),
        ends_turn=(EndTurn, CallTime),
        giving_up=lambda side: Concede(side=side),
        commands=COMMANDS,
        secrets=GameSecrets(_covered, lambda battle, viewer: "") if game.unit_type.usage.secret_names else None,
    )


def _form_in(phase: str, forms: Sequence[type[WrittenAdvisor]]) -> str:
    """Name the first form for this phase, or else the first for any phase, or else the attack."""
    fitting = (form.id for wanted in (phase, "") for form in forms if form.action_type.definition.phase == wanted)
    return next(fitting, forms[0].id if forms else ScoreAdvisor.id)


def _likeliest_form(phases: Sequence[Phase], history: History[Battle]) -> str:
    battle = history.battle
    return ScoreAdvisor.id if battle.is_over else phases[battle.place_of(battle.phase)].form


def _stage(battle: Battle) -> Stage:
    place, title = battle.place_of(battle.phase), f"Turn {battle.turn}"
    if later := battle.definition.phases[place + 1 :]:
        prompt = ending_in_words(battle) or f"Play the {battle.phase_title} phase."
        return Stage(title, place, prompt, f"Next: {later[0]}", GoToPhase(phase=later[0]))
    prompt = ending_in_words(battle) or "Play each unit's actions, and then end the turn."
    return Stage(title, place, prompt, "End turn", EndTurn())


def _unit_summary(battle: Battle, unit: WrittenUnit) -> UnitSummary:
    if battle.has_surrendered(unit):
        return UnitSummary("×", "Surrendered", out=True)
    if unit.is_out:
        acts = battle.can_act(unit)
        return UnitSummary("×", "Out, but acts until the turn ends" if acts else "Out of action", out=not acts)
    if unit.withdrawn:
        return WITHDRAWN
    done = [rule.title for rule in battle.definition.actions.values() if battle.has_used_up(unit.id, rule)]
    status = f"Done: {', '.join(done)}" if done else "In play"
    if unit.reserve:
        status = f"Arrives from turn {unit.arrives}" if unit.arrives > battle.turn else "May arrive"
    return UnitSummary(initials_of(battle, unit), status, troubles(battle, unit), waiting=unit.reserve)


def _check(game: WrittenGame, battle: Battle, action: Action) -> None:
    if battle.is_over and type(action) in game.actions:
        raise Refusal(GAME_OVER)


def _covered(battle: Battle, viewer: Viewer) -> Battle:
    """Cover the other sides' secret figures. A design has no side, and a force alone on a laptop has no enemy."""
    if viewer.may_ask and len(battle.sides()) < 2:
        return battle
    unseen = (unit for unit in battle.units.values() if unit.side != NO_SIDE and not viewer.sees(unit.side))
    return battle.with_units(unit.covered_copy for unit in unseen)
