"""A script's `solo` step: a unit's best attack on what the step says that it sees."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import fields, replace

from recordsheet.engine.actions.action import Action, ModifiedAction
from recordsheet.engine.actions.handing_over import TakeNoShot
from recordsheet.engine.game import Game
from recordsheet.engine.log.solo_notes import Sighting, Told
from recordsheet.engine.state.battle import Battle, Unit
from recordsheet.engine.state.table_rules import TableModifier
from recordsheet.files.scripts.steps import SoloStep, named_unit
from recordsheet.files.scripts.table_rules import Ticks, with_ticks
from recordsheet.play.games import play_for
from recordsheet.solo.advice import Advice, advice_for
from recordsheet.solo.knowledge import Knowledge
from recordsheet.solo.seeing import as_seen
from recordsheet.solo.situation import Situation
from recordsheet.solo.steps import Detail
from recordsheet.solo.tempers import STEADY, TEMPERS
from recordsheet.solo.weighing import best_shot
from recordsheet.text.errors import Refusal, at
from recordsheet.text.limits import Inches, Modifier, Name
from recordsheet.text.reading import read
from recordsheet.text.words import fold, fold_key, look_up, quoted

_OUR_KEYS = ("target", "range", "modifier", "modifiers", "without")


def action_for(game: Game[Any, Any], battle: Battle[Any], step: SoloStep) -> Action:
    unit, advice, play = named_unit(battle, step.unit), advice_for(game.key), play_for(game.key)
    situation = Situation(
        game=game,
        play=play,
        battle=as_seen(advice, play, battle, unit.side),
        side=unit.side,
        temper=TEMPERS.get(battle.scenario.side(unit.side).solo, STEADY),
        knowledge=Knowledge(),
        is_scripted=True,
    )
    shots = []
    for number, seen in enumerate(step.sees, 1):
        with at(f"sees: no. {number}"):
            shots.append(_best_at(advice, situation, battle, unit, {fold_key(key): seen[key] for key in seen}))
    return max(filter(None, shots), key=lambda shot: shot[0], default=(0, TakeNoShot(unit=unit.id)))[1]


def _best_at(
    advice: Advice[Any], situation: Situation[Any], battle: Battle[Any], unit: Unit, seen: Mapping[str, object]
) -> tuple[float, Action] | None:
    if "target" not in seen:
        raise Refusal('"target" is missing.')
    name, known = _read(seen, "target", Name, ""), situation.battle.units
    blips = {fold(each.name): each for each in known.values() if each.masked}
    target = known.get((blips.get(fold(name)) or named_unit(battle, name, "target")).id)
    if target is None or target not in situation.enemies:
        return None
    if (candidate := advice.candidate(situation, known[unit.id], target)) is None:
        return None
    attack = situation.game.attack
    for key in [each.name for each in fields(attack) if each.required] if attack else ():
        if key not in seen and key in {"range", *(each.key for each in candidate.details)}:
            raise Refusal(f"{quoted(key)} is missing.")
    details, ticked, unticked = _details(candidate.details, seen)
    sighting = Sighting(unit=unit.id, target=target.id, inches=_read(seen, "range", Inches, None), details=details)
    switches = [each.key for each in candidate.details if isinstance(each.usual, bool)]
    ticks = with_ticks(ModifiedAction(unit=unit.id, target=target.id), battle, ticked, unticked, switches)
    modifier = _read(seen, "modifier", Modifier, 0)
    best = best_shot(advice, _with_ticks_usual(situation, ticked, unticked, modifier), known[unit.id], sighting)
    if best is None:
        return None
    action = best[1].action
    if isinstance(action, ModifiedAction):
        action = action.but(ticked=ticks.ticked, unticked=ticks.unticked)
    with at("modifier"):
        return best[0], advice.with_modifier(action, modifier) if modifier else action


def _read(seen: Mapping[str, object], key: str, kind: Any, missing: Any) -> Any:
    with at(key):
        return read(kind, seen[key]) if key in seen else missing


def _details(asked: Sequence[Detail], seen: Mapping[str, object]) -> tuple[dict[str, Told], list[str], list[str]]:
    """Give the details, and what is ticked and unticked. A switch may be given in either way."""
    ticked, unticked = (list(_read(seen, key, Ticks, ())) for key in ("modifiers", "without"))
    details = {each.key: each.usual for each in asked}
    switches = {fold_key(each.key): each.key for each in asked if isinstance(each.usual, bool)}
    for names, is_on in ((ticked, True), (unticked, False)):
        details |= {switches[fold_key(name)]: is_on for name in names if fold_key(name) in switches}
    keys: dict[str, list[Detail]] = {key: [] for key in _OUR_KEYS}
    for each in asked:
        keys.setdefault(fold_key(each.key.partition(": ")[0]), []).append(each)
    for key, given in seen.items():
        if key not in _OUR_KEYS:
            found = look_up(key, keys, "key")
            with at(key):
                details |= _given(found, given)
    return details, ticked, unticked


def _given(details: Sequence[Detail], given: object) -> dict[str, Told]:
    first = details[0]
    if ": " in first.key:  # There is a switch for each row, and the step names those that are on.
        rows = {each.label: each.key for each in details}
        named = {look_up(name, rows, "row") for name in read(Ticks, given)}
        return {each.key: each.key in named for each in details}
    if isinstance(first.usual, bool):
        return {first.key: read(bool, given)}
    if isinstance(first.usual, int):
        return {first.key: read(Modifier, given)}
    return {first.key: look_up(str(given), {str(each): each for each in first.options}, "choice")}


def _with_ticks_usual(
    situation: Situation[Any], ticked: Sequence[str], unticked: Sequence[str], modifier: int
) -> Situation[Any]:
    """Change the table's rules so that every shot's odds count what the step ticks."""
    on, off, rules = {*map(fold, ticked)}, {*map(fold, unticked)}, situation.battle.house_rules
    modifiers = [each.but(always=each.always or fold(each.name) in on) for each in rules.modifiers]
    modifiers += [TableModifier(name="the step's modifier", value=modifier, always=True)] if modifier else []
    rules = rules.but(
        modifiers=tuple(each for each in modifiers if fold(each.name) not in off),
        markers=tuple(each for each in rules.markers if fold(each.name) not in off),
    )
    return replace(situation, battle=situation.battle.but(house_rules=rules))
