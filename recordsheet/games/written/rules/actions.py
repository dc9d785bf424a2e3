"""The procedures of a written game: its own actions, going to a phase, and ending a turn."""

from collections.abc import Mapping, Sequence
from typing import cast

from recordsheet.engine.actions.action import Action
from recordsheet.engine.actions.procedure import Draft, Procedure
from recordsheet.engine.actions.results import Result
from recordsheet.engine.actions.table_rules import table_modifier
from recordsheet.engine.actions.withdrawal import has_withdrawn
from recordsheet.engine.basic import turns
from recordsheet.games.written.rules.battle import ActionAt, Battle, GoToPhase, WrittenAction
from recordsheet.games.written.rules.interpreter import Interpreter
from recordsheet.games.written.rules.language import tree
from recordsheet.games.written.rules.language.definition import PickRows
from recordsheet.games.written.rules.language.usage import MODIFIER, names_in
from recordsheet.games.written.rules.language.values import Value
from recordsheet.games.written.rules.telling import changes, kept_for
from recordsheet.games.written.rules.unit import UnitSheet, WrittenUnit, from_store
from recordsheet.text.errors import Refusal
from recordsheet.text.messages import Message, Narrator, Secret, say, sentences
from recordsheet.text.words import fold, look_up

_LONGEST_HEADLINE = 48


def starting_names(action: WrittenAction, sheets: Mapping[str, UnitSheet], table: int) -> dict[str, Value]:
    """Give the names that an action's rules begin with, from the sheets of its `unit` and any `target`.

    `table` is the sum of the table's modifiers, which is added to any `modifier` that the action asks for.
    """
    names: dict[str, Value] = dict(sheets)
    for key, ask in action.definition.ask.items():
        given = action.asked.get(key)
        if isinstance(ask, PickRows):
            names[key] = _picked(ask, sheets[ask.owner], given if isinstance(given, tuple) else None)
        else:
            names[key] = from_store(ask, None if isinstance(given, tuple) else given)
    if isinstance(action, ActionAt) and action.takes_modifier:
        names[MODIFIER] = cast(tree.Number, names.get(MODIFIER, 0)) + table
    return names


def usual_rows(ask: PickRows, owner: UnitSheet) -> tuple[UnitSheet, ...]:
    """Give the rows that are picked unless the player says otherwise."""
    rows = owner.rows(ask.list)
    working = tuple(row for row in rows if not row.is_lost)
    return working if ask.many else (working or rows)[:1]


def _picked(ask: PickRows, owner: UnitSheet, ids: tuple[int, ...] | None) -> Value:
    known = {row.row_id: row for row in owner.rows(ask.list)}
    if ids is not None and not known.keys() >= set(ids):
        raise Refusal(f"{ask.title}: what was picked is not on the sheet of {owner.name}.")
    rows = usual_rows(ask, owner) if ids is None else tuple(known[key] for key in dict.fromkeys(ids))
    if not (rows or ask.many):
        raise Refusal(f"{ask.title}: {owner.name} has no {owner.figure(ask.list).key} to pick from.")
    return rows if ask.many else rows[0]


def play_action(draft: Draft[Battle], action: WrittenAction) -> Procedure[Message]:
    before, rule = draft.battle, action.definition
    parties = {"unit": before.unit(action.unit)}
    if isinstance(action, ActionAt):
        parties["target"] = before.unit(action.target)
    _warn_of_parties(draft, action, parties)
    _keep_to_the_turn(draft, action)
    run = Interpreter(draft, parties.values())
    table = table_modifier(draft, action) if isinstance(action, ActionAt) and action.takes_modifier else 0
    run.names.update(starting_names(action, {name: run.sheet(unit.id) for name, unit in parties.items()}, table))
    for key in rule.ask:
        if (lost := _lost_rows(run.names[key])) and not _repairs(rule.rules, key):
            _warn_of_lost_rows(draft, lost)
    draft.discloses = parties["unit"].usage.shows_a_secret_at_once(rule)
    yield from run.play(rule.rules)
    told = _apply(draft, run)
    form = "{title}: {unit} at {target}." if "target" in parties else "{title}: {unit}."
    occasion = say(form, title=rule.title, **parties)
    if run.has_named_unit:
        draft.working += told
        sentence = detail = sentences(*run.said)
    else:
        detail = sentences(*told, *run.said) if told or run.said else say("Nothing changes.")
        sentence = sentences(occasion, detail)
    spoken = _spoken(run.said, told if run.has_named_unit else [occasion, *told]) if run.said else None
    if target := parties.get("target"):
        draft.facts = dict(facts := harm(target, run.units[target.id]))
        draft.result = spoken if spoken and not (facts["kill"] or facts["damage"]) else _result(target, facts, detail)
    elif draft.replies:
        headline = say("{unit:short}: {title:short}", title=rule.title, **parties)
        draft.result = spoken or Result(headline=headline, detail=detail)
    return sentence


def _warn_of_parties(draft: Draft[Battle], action: WrittenAction, parties: Mapping[str, WrittenUnit]) -> None:
    unit, target, rule = parties["unit"], parties.get("target"), action.definition
    for each in parties.values():
        if each.withdrawn:
            draft.warn(has_withdrawn(each))
        elif each.reserve:
            draft.warn("{unit} has not arrived yet.", unit=each)
        elif draft.battle.has_surrendered(each):
            draft.warn("{unit} has surrendered.", unit=each)
        elif each.is_out and (each is target or not draft.battle.can_act(each)):
            draft.warn("{unit} is out of action.", unit=each)
    if target and rule.target == "enemy" and draft.battle.are_friends(target.side, unit.side):
        draft.warn("{target} is no enemy of {unit}.", target=target, unit=unit)
    if target and rule.target == "friend" and not draft.battle.are_friends(target.side, unit.side):
        draft.warn("{target} is no friend of {unit}.", target=target, unit=unit)


def _repairs(rules: tree.Block, key: str) -> bool:
    """Say whether some rules bring back what was picked, which is then meant to be lost."""
    nodes = list(tree.walk(*rules))
    loops = [node for node in nodes if isinstance(node, tree.For) and isinstance(node.rows, tree.Name)]
    rows = [key, *(loop.name for loop in loops if names_in(loop.rows) == {key})]
    return any(
        isinstance(node, tree.Change)
        and isinstance(node.value, tree.Constant)
        and not node.value.value
        and any(tree.is_lost_of(node.place, row) for row in rows)
        for node in nodes
    )


def _lost_rows(asked: Value) -> list[UnitSheet]:
    rows = asked if isinstance(asked, tuple) else (asked,)
    return [row for row in rows if isinstance(row, UnitSheet) and row.is_lost]


def _warn_of_lost_rows(draft: Draft[Battle], rows: list[UnitSheet]) -> None:
    for row in rows:
        lost = say("{unit} has lost its {row}.", unit=row.unit, row=row.name)
        draft.warn("{lost}", lost=kept_for([row.unit.side] if row.is_secret("lost") else [], lost))


def _keep_to_the_turn(draft: Draft[Battle], action: WrittenAction) -> None:
    """Count the action, and warn if it is one too many or out of its phase."""
    battle, rule = draft.battle, action.definition
    played = battle.doings(action.unit).played
    times = played.get(fold(rule.key), 0)
    if battle.has_used_up(action.unit, rule):
        form = "{unit} has already played {title} {times:once|# times} this turn."
        draft.warn(form, unit=battle.unit(action.unit), title=rule.title, times=times)
    draft.battle = battle.with_doings(action.unit, played={**played, fold(rule.key): times + 1})
    if not rule.phase or (ahead := battle.place_of(rule.phase) - battle.place_of(battle.phase)) == 0:
        return
    if ahead > 0 and not battle.phase_was_called:
        draft.battle = draft.battle.but(phase=rule.phase)
        draft.moment = draft.game.moment(draft.battle)
    else:
        form = "{title} belongs to the {phase} phase, and this is the {now} phase."
        draft.warn(form, title=rule.title, phase=rule.phase, now=battle.phase_title)


def _apply(draft: Draft[Battle], run: Interpreter) -> list[Message]:
    """Put the sheets that the rules have changed into the draft, and tell the changes, the target's first."""
    told = []
    for unit in reversed(run.units.values()):
        if unit != (was := draft.before.unit(unit.id)):
            draft.put(unit)
            after_change(draft, was, unit)
            told += changes(was, unit)
    return told


def after_change(draft: Draft[Battle], before: WrittenUnit, after: WrittenUnit) -> None:
    if after.is_out and not before.is_out and after.definition.simultaneous and draft.battle.has_begun:
        draft.battle = draft.battle.with_doings(after.id, fell=True)
    for fault in after.faults():
        sides = [after.side] if after.usage.secret_names else []
        draft.warn("{unit}: {fault}", unit=after, fault=kept_for(sides, fault))


def harm(before: WrittenUnit, after: WrittenUnit) -> dict[str, int]:
    """Give the facts that the report counts of an attack. They are public, so a secret track is left out."""
    was = before.tracks()
    damage = sum(max(0, track.marked - was[key].marked) for key, track in after.tracks().items())
    return {"hit": after != before, "damage": damage, "kill": after.is_out and not before.is_out}


class _Onlooker(Narrator):
    def may_read(self, secret: Secret) -> bool:
        return False


def _spoken(said: Sequence[Message], more: Sequence[Message]) -> Result:
    """Head a card with what the rules said first. Its detail repeats that only if the headline may be cut short."""
    is_whole = len(_Onlooker().words(said[0])) <= _LONGEST_HEADLINE
    rest = [*said[is_whole:], *more]
    return Result(headline=say("{words:unstopped}", words=said[0]), detail=sentences(*rest) if rest else None)


def _result(target: WrittenUnit, facts: Mapping[str, int], detail: Message) -> Result:
    if facts["kill"]:
        return Result(headline=say("{target:short} is out of action", target=target), detail=detail, weight="kill")
    if facts["damage"]:
        headline = say("{target:short}: {boxes:# box|# boxes} marked", target=target, boxes=facts["damage"])
        return Result(headline=headline, detail=detail, weight="harm")
    return Result(headline=say("{target:short}: no boxes marked", target=target), detail=detail)


def go_to_phase(draft: Draft[Battle], action: GoToPhase) -> Message:
    phase = look_up(action.phase, {name: name for name in draft.battle.definition.phases}, "phase")
    draft.battle = draft.battle.but(phase=phase, phase_was_called=True)
    return say("The {phase} phase begins.", phase=phase)


def end_turn(draft: Draft[Battle], action: Action) -> Procedure[Message]:
    """Play the game's `end_of_turn` for each unit in play, and then end the turn."""
    told: list[Message] = []
    rules = draft.before.definition.end_of_turn
    # Blips go last and by their numbers, since a place in the force would tell which is which.
    for unit in sorted(draft.before.units.values(), key=lambda unit: unit.blip) if rules else ():
        if not unit.is_away:
            run = Interpreter(draft, [unit], f"u{unit.id}")
            run.names["unit"] = run.sheet(unit.id)
            yield from run.play(rules)
            changed = _apply(draft, run)
            told += run.said or changed
            draft.working += changed if run.said else []
    ending = yield from turns.end_turn(draft, action)
    draft.battle = draft.battle.but(phase="", phase_was_called=False, this_turn={})
    return sentences(*told, ending)
