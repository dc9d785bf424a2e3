"""Lets the rules' own functions read a table of cases as if it were one playing of the action."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from recordsheet.games.written.rules.chances.cases import NO_CASES, Cases, Codebook, Integers, Slot, alike, are_whole
from recordsheet.games.written.rules.chances.effort import Effort
from recordsheet.games.written.rules.language import tree
from recordsheet.games.written.rules.language.definition import Definition, Figure
from recordsheet.games.written.rules.language.formulas import Scope, Work, evaluate
from recordsheet.games.written.rules.language.tracks import Track
from recordsheet.games.written.rules.language.values import Value
from recordsheet.games.written.rules.unit import UnitSheet, WrittenUnit

T = TypeVar("T")

_STEPS_TO_ASK = 6
_STEPS_TO_GROUP = 30


class Reader(Mapping[str, Value]):
    """The names of the case in hand. It notes each column that is read, there or on a sheet."""

    def __init__(self, game: Definition) -> None:
        self.game, self.codes, self.effort = game, Codebook(), Effort()
        self.start: dict[Slot, Any] = {}
        """The values before the action."""
        self._cases, self._row = NO_CASES, 0
        self._read: set[Slot] = set()

    def __getitem__(self, slot: Slot) -> Any:
        if (column := self._cases.columns.get(slot)) is None:
            return self.start[slot]
        self._read.add(slot)
        return self.codes.value(column.item(self._row))

    def __iter__(self) -> Iterator[str]:
        return (slot for slot in {**self.start, **self._cases.columns} if isinstance(slot, str))

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __contains__(self, slot: object) -> bool:
        return slot in self._cases.columns or slot in self.start

    def ask(self, cases: Cases, question: Callable[[Scope], T]) -> tuple[list[T], Integers]:
        """Give the answers, and the place of each case's among them.

        Cases that agree in all that the question reads have the same answer, so only one of them is asked.
        """
        self._cases = cases
        scope = Scope(self.game, self, work=(work := Work()))
        places = np.zeros(len(cases), np.int64)
        self._row, self._read = 0, set()
        first = question(scope)
        self.effort.spend(_STEPS_TO_GROUP + 2 * work.steps)
        if len(cases) == 1 or not self._read:
            return [first], places
        answers: list[T] = []
        waiting: list[tuple[Integers, frozenset[Slot]]] = [(np.arange(len(cases)), frozenset(self._read))]
        while waiting:
            rows, slots = waiting.pop()
            self.effort.spend(_STEPS_TO_GROUP, cells=len(rows) * (len(slots) + 1))
            samples, groups = alike([cases.columns[slot][rows] for slot in slots], len(rows))
            unsettled: dict[frozenset[Slot], list[int]] = defaultdict(list)
            self.effort.spend(_STEPS_TO_ASK * len(samples))
            found, are_all_asked = [], len(samples) == len(rows)
            for group, row in enumerate(rows[samples].tolist()):
                self._row, self._read, work.steps = row, set(), 0
                answer = question(scope)
                if work.steps:
                    self.effort.spend(2 * work.steps)
                found.append(len(answers))
                if are_all_asked or self._read <= slots:
                    answers.append(answer)
                else:
                    unsettled[slots | self._read].append(group)
            places[rows] = np.array(found)[groups]
            for more, some in unsettled.items():
                is_unsettled = np.zeros(len(samples), np.bool_)
                is_unsettled[some] = True
                waiting.append((rows[is_unsettled[groups]], more))
        return answers, places

    def numbers(self, cases: Cases, question: Callable[[Scope], int]) -> Integers:
        answers, places = self.ask(cases, question)
        return np.array(answers, np.int64)[places]

    def split(self, cases: Cases, question: Callable[[Scope], T]) -> list[tuple[T, Cases]]:
        """Give each different answer, with the cases that have it."""
        answers, places = self.ask(cases, question)
        kinds: dict[T, int] = {}
        of_case = np.array([kinds.setdefault(answer, len(kinds)) for answer in answers])[places]
        if len(kinds) == 1:
            return [(answers[0], cases)]
        self.effort.spend(cells=cases.cells + len(kinds) * len(cases) // 10)
        return [(answer, cases.taking(of_case == kind)) for answer, kind in kinds.items()]

    def worked_out(self, cases: Cases, formula: tree.Formula) -> Integers:
        """Work out a formula for every case, and give the codes."""
        if isinstance(formula, tree.Constant):
            return np.full(len(cases), self.codes.code(formula.value))
        if isinstance(formula, tree.Name):
            return self.column(cases, formula.name)
        if isinstance(formula, tree.Binary) and formula.operator in ("+", "-") and len(cases) > _STEPS_TO_GROUP:
            # Two rolls have far more pairs of totals than they have totals, so whole columns are added at once.
            left, right = self.worked_out(cases, formula.left), self.worked_out(cases, formula.right)
            total = left + right if formula.operator == "+" else left - right
            if all(map(are_whole, (left, right, total))):
                return total
        return self.numbers(cases, lambda scope: self.codes.code(evaluate(formula, scope)))

    def column(self, cases: Cases, slot: Slot) -> Integers:
        if slot in cases.columns:
            return cases.columns[slot]
        return np.full(len(cases), self.codes.code(self.start.get(slot)))

    def written(self, cases: Cases, rule: Callable[[Scope], Mapping[Slot, Hashable]]) -> Cases:
        """Give the cases with the new values that a rule gives each of them."""
        answers, places = self.ask(cases, rule)
        columns = {}
        for slot in {slot: None for answer in answers for slot in answer}:
            self.effort.spend(len(answers), cells=len(cases))
            is_set = np.array([slot in answer for answer in answers])
            codes = np.array([self.codes.code(answer.get(slot)) for answer in answers])
            columns[slot] = np.where(is_set[places], codes[places], self.column(cases, slot))
        return cases.setting(columns)

    def joined(self, parts: Sequence[Cases]) -> Cases:
        if len(parts := [part for part in parts if len(part)]) < 2:
            return parts[0] if parts else NO_CASES
        slots = dict.fromkeys(slot for part in parts for slot in part.columns)
        self.effort.spend(len(slots) * len(parts), cells=len(slots) * sum(map(len, parts)))
        columns = {slot: np.concatenate([self.column(part, slot) for part in parts]) for slot in slots}
        return Cases(np.concatenate([part.chances for part in parts]), columns)


class CaseSheet(UnitSheet):
    """A unit or a row in the case in hand. There is just one for each, so that it can be part of a slot."""

    def __init__(self, reader: Reader, unit: WrittenUnit, row_id: int = 0, whole: "CaseSheet | None" = None) -> None:
        super().__init__({unit.id: unit}, unit.id, row_id)
        self._reader = reader
        self._family: dict[int, CaseSheet] = whole._family if whole else {}
        self._family[row_id] = self

    @cached_property
    def figures(self) -> Mapping[str, Figure]:
        return super().figures

    @property
    def is_lost(self) -> bool:
        return bool(self.row_id and self.stored("lost"))

    def row(self, row_id: int) -> "CaseSheet":
        return self._family.get(row_id) or CaseSheet(self._reader, self.unit, row_id, self)

    def slot(self, key: str) -> Slot:
        if (slot := (self, key)) not in self._reader.start:
            self._reader.start[slot] = super().stored(key)
        return slot

    def stored(self, key: str) -> Value | Track:
        value: Value | Track = self._reader[self.slot(key)]
        return value
