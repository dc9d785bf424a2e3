"""Plays an action's rules for every fall of the dice at once."""

from collections.abc import Hashable
from functools import partial
from typing import Self, cast

import numpy as np

from recordsheet.engine.actions.table_rules import table_terms
from recordsheet.games.written.rules.actions import starting_names
from recordsheet.games.written.rules.battle import ActionAt, Battle, WrittenAction
from recordsheet.games.written.rules.chances.cases import NO_CASES, Cases, Integers, Slot, alike, are_whole
from recordsheet.games.written.rules.chances.needs import Needed, Needs
from recordsheet.games.written.rules.chances.pools import Pool, die_of
from recordsheet.games.written.rules.chances.reading import CaseSheet, Reader
from recordsheet.games.written.rules.language import rolls, tree
from recordsheet.games.written.rules.language.definition import SimpleFigure, TrackFigure, every_figure
from recordsheet.games.written.rules.language.formulas import (
    Scope,
    count_of,
    holds,
    locate,
    refusal_at,
    rows_of,
    rows_offered,
)
from recordsheet.games.written.rules.language.tracks import Track, marking
from recordsheet.games.written.rules.language.usage import names_in
from recordsheet.games.written.rules.language.values import Sheet, settled
from recordsheet.games.written.rules.unit import WrittenUnit
from recordsheet.text.errors import Refusal
from recordsheet.text.type_cache import per_type

_HELD = "#held"
"""A name that no rule can write, for a value that one statement has worked out and is about to use."""
_TRACKS, _DICE = "#tracks", "#dice"
_CHANGED = "#changed"
"""Whether any of the target's figures that have been forgotten had changed."""
_STEPS_IN_A_STATEMENT = 60


@per_type
def _needs_of(battle_type: type[Battle]) -> Needs:
    return Needs(battle_type.definition)


class Playing:
    def __init__(self, battle: Battle, rules: tree.Block, unit: WrittenUnit, target: WrittenUnit) -> None:
        game = battle.definition
        self.reader = Reader(game)
        self.unit = CaseSheet(self.reader, unit)
        self.target = self.unit if target.id == unit.id else CaseSheet(self.reader, target)
        self.reader.start.update({"unit": self.unit, "turn": battle.turn, _CHANGED: 0}.items())
        self._rules, self._needs = rules, _needs_of(type(battle))
        out = names_in(game.out) if game.out else set()
        self._wanted = self._needs.figures({*out, *target.tracks(secret_too=True)})
        self._kept_whole: list[CaseSheet] = []
        self._stopped: list[Cases] = []

    @classmethod
    def of(cls, battle: Battle, action: WrittenAction) -> Self:
        """An action with no target is its unit's own."""
        target = battle.unit(action.parties.target or action.unit)
        playing = cls(battle, action.definition.rules, battle.unit(action.unit), target)
        table = table_terms(battle, action) if isinstance(action, ActionAt) else ()
        parties = {"unit": playing.unit, "target": playing.target}
        names = starting_names(action, parties, sum(value for _, value in table))
        playing.reader.start.update(names.items())
        return playing

    @classmethod
    def of_both(cls, battle: Battle, action: WrittenAction, *, whole_target: bool) -> Self:
        """The endings also keep all of the unit's sheet, and the tracks of the target's rows."""
        playing = cls.of(battle, action)
        playing._kept_whole = [playing.unit, playing.target] if whole_target else [playing.unit]
        figures = every_figure(battle.definition.sheet).items()
        playing._wanted |= {f".{key}" for (within, key), each in figures if within and isinstance(each, TrackFigure)}
        return playing

    @classmethod
    def of_turns_end(cls, battle: Battle, unit: WrittenUnit) -> Self:
        playing = cls(battle, battle.definition.end_of_turn, unit, unit)
        playing._kept_whole = [playing.unit]
        return playing

    def endings(self) -> Cases:
        """Give the ways that the action can end. They keep the target's own tracks, and all that `out` needs."""
        return self.reader.joined([self._play(self._rules, Cases(np.ones(1)), frozenset()), *self._stopped])

    def has_changed(self, cases: Cases) -> Integers:
        """Say for each case whether the target's sheet has changed at all."""
        return self._with_changes(cases, [slot for slot in cases.columns if self._is_targets(slot)])

    def _is_targets(self, slot: Slot) -> bool:
        return isinstance(slot, tuple) and slot[0].row(0) is self.target

    def _with_changes(self, cases: Cases, slots: list[Slot]) -> Integers:
        changed = self.reader.column(cases, _CHANGED)
        for slot in slots:
            changed = changed | (cases.columns[slot] != self.reader.codes.code(self.reader.start[slot]))
        return changed

    def _is_needed(self, slot: Slot, needed: Needed) -> bool:
        if not isinstance(slot, tuple):
            return slot in needed or slot == _CHANGED
        if slot[0].row(0) in self._kept_whole:
            return True
        return f".{slot[1]}" in needed or (f".{slot[1]}" in self._wanted and self._is_targets(slot))

    def _forgetting(self, cases: Cases, needed: Needed) -> Cases:
        columns = {slot: column for slot, column in cases.columns.items() if self._is_needed(slot, needed)}
        if forgotten := [slot for slot in cases.columns if slot not in columns and self._is_targets(slot)]:
            columns[_CHANGED] = self._with_changes(cases, forgotten)
        return Cases(cases.chances, columns)

    def _tidied(self, cases: Cases, needed: Needed) -> Cases:
        self.reader.effort.spend(_STEPS_IN_A_STATEMENT + 5 * len(cases.columns), cells=cases.cells)
        return self._forgetting(cases, needed).merged()

    def _play(self, block: tree.Block, cases: Cases, after: Needed) -> Cases:
        for statement, needed in zip(block, self._needs.through(block, after)[1:], strict=True):
            if len(cases) and not isinstance(statement, tree.Say):
                cases = self._tidied(self._statement(statement, cases, needed), needed)
        return cases

    def _statement(self, statement: tree.Statement, cases: Cases, after: Needed) -> Cases:
        reader = self.reader
        match statement:
            case tree.Let():
                return cases.setting({statement.name: reader.worked_out(cases, statement.value)})
            case tree.Change():
                held = cases.setting({_HELD: reader.worked_out(cases, statement.value)})
                return reader.written(held, partial(_changed, statement))
            case tree.Mark():
                tracks = reader.numbers(cases, lambda scope: reader.codes.code(_tracks(statement, scope)))
                held = cases.setting({_HELD: self._counts(cases, statement.amount), _TRACKS: tracks})
                return reader.written(held, lambda _: _marked(reader[_TRACKS], reader[_HELD], clears=statement.clears))
            case tree.Roll():
                return self._roll(statement, cases, after)
            case tree.If():
                parts = reader.split(cases, partial(holds, statement.condition))
                blocks = {True: statement.then, False: statement.otherwise}
                return reader.joined([self._play(blocks[is_true], part, after) for is_true, part in parts])
            case tree.For():
                parts_by_rows = reader.split(cases, partial(rows_of, statement.rows))
                return reader.joined([self._for(statement, rows, part, after) for rows, part in parts_by_rows])
            case tree.Repeat():
                return self._repeat(statement, cases, after) if statement.body else cases
            case tree.Choose():
                firsts = reader.split(cases, partial(_first_row, statement))
                named = [self._naming(part, statement.name, row) if row else self._stop(part) for row, part in firsts]
                return reader.joined(named)
        return self._stop(cases)

    def _counts(self, cases: Cases, formula: tree.Formula) -> Integers:
        """Work out a number of boxes or dice for every case."""
        codes = self.reader.worked_out(cases, formula)
        if are_whole(codes):
            return np.maximum(0, codes)
        return self.reader.numbers(cases.setting({_HELD: codes}), partial(count_of, _held(formula)))

    def _stop(self, cases: Cases) -> Cases:
        self._stopped.append(self._tidied(cases, frozenset()))
        return NO_CASES

    def _naming(self, cases: Cases, name: str, value: object) -> Cases:
        return cases.setting({name: np.full(len(cases), self.reader.codes.code(value))})

    def _for(self, loop: tree.For, rows: tuple[object, ...], cases: Cases, after: Needed) -> Cases:
        needed = self._needs.between_rounds(loop, after)
        for row in rows:
            self.reader.effort.spend(5)
            cases = self._play(loop.body, self._naming(cases, loop.name, row), needed)
        return cases

    def _repeat(self, loop: tree.Repeat, cases: Cases, after: Needed) -> Cases:
        """Count the rounds down. Each case joins in when its own number is left, and can then merge with the others."""
        needed = self._needs.between_rounds(loop, after)
        joining = dict(self.reader.split(cases, partial(count_of, loop.times)))
        going = NO_CASES
        for left in range(max(joining), -1, -1):
            self.reader.effort.spend(5)
            if left in joining:
                going = self._tidied(self.reader.joined([going, joining[left]]), needed)
            going = self._play(loop.body, going, needed) if left else going
        return going

    def _roll(self, roll: tree.Roll, cases: Cases, after: Needed) -> Cases:
        reader, dice = self.reader, self._counts(cases, roll.number)
        rolls.within_limit(roll, int(dice.max()))
        cases = cases.setting({_DICE: dice})
        if roll.modifier is not None:
            cases = cases.setting({_HELD: reader.worked_out(cases, roll.modifier)})
        has_dice = dice > 0
        parts, throwing = [], cases
        if not has_dice.all():
            idle, throwing = cases.taking(~has_dice), cases.taking(has_dice)
            idle = self._forgetting(idle, after | {_HELD})
            parts.append(idle.setting({count.name: np.zeros(len(idle), np.int64) for count in roll.counts}))
        for die, part in reader.split(throwing, partial(die_of, roll, effort=reader.effort)) if len(throwing) else ():
            rows, kinds = alike([part.columns[_DICE]], len(part))
            numbers = part.columns[_DICE][rows]
            falls, sizes = Pool(roll, die, reader.codes, reader.effort).falls(numbers.tolist())
            part = self._forgetting(part, after | {_HELD})
            reader.effort.spend(cells=int(sizes[kinds].sum()) * (len(part.columns) + len(roll.counts) + 2))
            parts.append(part.branched(kinds, falls, sizes))
        cases = reader.joined(parts)
        if roll.modifier is None:
            return cases
        total = tree.Binary("+", tree.Name(roll.name), _held(roll.modifier), line=roll.line, text=roll.text)
        return cases.setting({roll.name: reader.worked_out(cases, total)})


def _held(formula: tree.Formula) -> tree.Name:
    """Stand for a formula that has been worked out, with its words for any refusal."""
    return tree.Name(_HELD, line=formula.line, text=formula.text)


def _located(place: tree.Formula, scope: Scope) -> tuple[CaseSheet, str]:
    return cast("tuple[CaseSheet, str]", locate(place, scope))


def _changed(change: tree.Change, scope: Scope) -> dict[Slot, Hashable]:
    sheet, key = _located(change.place, scope)
    try:
        return {sheet.slot(key): settled(cast("SimpleFigure", sheet.figure(key)), scope.names[_HELD])}
    except Refusal as cause:
        raise refusal_at(change, cause) from None


def _tracks(mark: tree.Mark, scope: Scope) -> tuple[tuple[CaseSheet, str], ...]:
    return tuple(dict.fromkeys(_located(track, scope) for track in mark.tracks))


def _marked(places: tuple[tuple[CaseSheet, str], ...], boxes: int, *, clears: bool) -> dict[Slot, Track]:
    tracks: dict[Slot, Track] = {}
    for sheet, key in places:
        if boxes:  # A track that is not reached is not read, so more cases share this answer.
            was = cast("Track", sheet.stored(key))
            (now,) = marking([was], boxes, clears=clears)
            tracks[sheet.slot(key)] = now
            boxes -= abs(now.marked - was.marked)
    return tracks


def _first_row(choose: tree.Choose, scope: Scope) -> Sheet | None:
    return next(iter(rows_offered(choose, scope)), None)
