"""Works out the formulas of a checked game. What cannot be worked out is a `Refusal` that names its line."""

import math
import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple, cast

from msgspec import Struct

from recordsheet.games.written.rules.language import tree
from recordsheet.games.written.rules.language.definition import Definition, FormulaFigure, Heading, Table
from recordsheet.games.written.rules.language.limits import MOST_WORK
from recordsheet.games.written.rules.language.tracks import TRACK_PARTS, Track
from recordsheet.games.written.rules.language.tree import Formula, Number, Plain
from recordsheet.games.written.rules.language.values import Sheet, Value, as_number, bounded, no_number, shown
from recordsheet.text.errors import Refusal
from recordsheet.text.words import fold, quoted


def _remainder(value: Number, divisor: Number) -> Number:
    if divisor == 0:
        raise Refusal("nothing can be divided by 0.")
    return value % divisor


FUNCTIONS: dict[str, Callable[..., Number]] = {
    "min": min,
    "max": max,
    "abs": abs,
    "remainder": _remainder,
    "up": math.ceil,
    "down": math.floor,
    "round": lambda value: math.floor(value + Fraction(1, 2)),
}
THROUGH: dict[str, Callable[[Iterator[Number]], Number]] = {
    "sum": lambda values: bounded(sum(values)),
    "any": any,
    "all": all,
    "min": lambda values: min(values, default=0),
    "max": lambda values: max(values, default=0),
}
_ARITHMETIC: dict[str, Callable[[Number, Number], Number]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": Fraction,
}
_OF_A_TRACK: dict[str, Callable[[Track], int]] = {part: operator.attrgetter(part) for part in TRACK_PARTS}
_ORDER: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


class Lookup(NamedTuple):
    """One use of a table."""

    table: Table
    keys: tuple[tuple[Heading, Value], ...]
    """The row and then any column, each with the value that picked it."""
    cell: Plain


class Work:
    """Counts the steps of working out, so that lists inside lists and loops cannot make it endless."""

    steps = 0
    lookups: list[Lookup] | None = None
    """Is given each use of a table, except by a formula on a sheet."""


class _OneMore(Mapping[str, Value]):
    """Some names and one more. It copies none of them, since the odds note each name that is read."""

    def __init__(self, name: str, value: Value, others: Mapping[str, Value]) -> None:
        self._name, self._value, self._others = name, value, others

    def __getitem__(self, name: str) -> Value:
        return self._value if name == self._name else self._others[name]

    def __contains__(self, name: object) -> bool:
        return name == self._name or name in self._others

    def __iter__(self) -> Iterator[str]:
        return iter({self._name, *self._others})

    def __len__(self) -> int:
        return len(set(self))


class Scope(Struct, frozen=True):
    """What a formula's names mean."""

    game: Definition
    names: Mapping[str, Value] = {}
    """In rules: `unit`, `target`, `turn`, what was asked and what has been named so far."""
    own: Sheet | None = None
    """The sheet whose figures are named alone, as in `out` and `cost`."""
    work: Work | None = None
    """Is shared by all the formulas of an action. Without it, each formula has the whole limit."""

    def naming(self, name: str, value: Value) -> "Scope":
        return Scope(self.game, _OneMore(name, value, self.names), self.own, self.work)


def refusal_at(node: tree.Node, cause: object) -> Refusal:
    return Refusal(f"line {node.line} of the game file, {quoted(node.text)}: {cause}")


def evaluate(formula: Formula, scope: Scope) -> Value:
    """Work out a formula. A track gives its boxes left."""
    try:
        return _Evaluation(scope.work or Work()).value(formula, scope)
    except Refusal as cause:
        raise refusal_at(formula, cause) from None


def number_of(formula: Formula, scope: Scope) -> Number:
    value = evaluate(formula, scope)
    if not isinstance(value, Number):
        raise refusal_at(formula, no_number(value))
    return value


def holds(formula: Formula, scope: Scope) -> bool:
    return bool(number_of(formula, scope))


def count_of(formula: Formula, scope: Scope) -> int:
    """Work out a number of boxes, dice or repeats. Less than 1 is none, and any other fraction is refused."""
    value = number_of(formula, scope)
    if value < 1:
        return 0
    if value.denominator != 1:
        advice = f"Write up({formula.text}) or down({formula.text})."
        raise refusal_at(formula, f"this comes to {shown(value)}, and a whole number is needed. {advice}")
    return value.numerator


def rows_of(formula: Formula, scope: Scope) -> tuple[Sheet, ...]:
    return cast("tuple[Sheet, ...]", evaluate(formula, scope))


def rows_offered(choose: tree.Choose, scope: Scope) -> tuple[Sheet, ...]:
    """Give the rows that a `choose` offers. Lost ones are left out, unless its own condition speaks of that."""
    rows = rows_of(choose.rows, scope)
    return rows if choose.offers_lost else tuple(row for row in rows if not row.stored("lost"))


def locate(place: Formula, scope: Scope) -> tuple[Sheet, str]:
    """Give the unit or row, and the folded key, of the figure that a rule changes or marks."""
    assert isinstance(place, tree.Member)
    return cast("Sheet", evaluate(place.owner, scope)), place.name


def figure_of(game: Definition, sheet: Sheet, key: str) -> Value | Track:
    """Give any figure of a unit or a row, working it out if it is a formula."""
    figure = sheet.figures.get(key)
    return evaluate(figure.formula, Scope(game, own=sheet)) if isinstance(figure, FormulaFigure) else sheet.stored(key)


def look_up(table: Table, row: Value, column: Value | None = None) -> Lookup:
    down = _position(table, table.rows, row, "row")
    if column is None:
        return Lookup(table, ((table.rows[down], row),), table.cells[down][0])
    across = _position(table, table.columns, column, "column")
    return Lookup(table, ((table.rows[down], row), (table.columns[across], column)), table.cells[down][across])


def _position(table: Table, headings: Sequence[Heading], value: Value, what: str) -> int:
    is_number = isinstance(value, Number)
    word = fold(shown(value)) if isinstance(value, bool) or not is_number else None
    for position, heading in enumerate(headings):
        if heading.word is None and is_number:
            if heading.upper is None or as_number(value) <= heading.upper:
                return position
        elif word == (heading.word or fold(heading.text)):
            return position
    odds = sorted((heading.odds, position) for position, heading in enumerate(headings) if heading.odds is not None)
    if odds and is_number:
        return max((each for each in odds if each[0] <= as_number(value)), default=odds[0])[1]
    raise Refusal(f"the table {table.key} has no {what} for {quoted(shown(value))}.")


def _same(left: Value, right: Value) -> bool:
    if isinstance(left, Number) or isinstance(right, Number):
        return left == right
    return fold(shown(left)) == fold(shown(right))


class _Evaluation:
    def __init__(self, work: Work) -> None:
        self._work = work

    def value(self, formula: Formula, scope: Scope) -> Value:
        found = self._value_or_track(formula, scope)
        return found.left if isinstance(found, Track) else found

    def _number(self, formula: Formula, scope: Scope) -> Number:
        return as_number(self.value(formula, scope))

    def _value_or_track(self, formula: Formula, scope: Scope) -> Value | Track:
        self._work.steps += 1
        if self._work.steps > MOST_WORK:
            raise Refusal(f"working this out is past the limit of {MOST_WORK:,} steps.")
        match formula:
            case tree.Constant():
                return formula.value
            case tree.Name():
                name = formula.name
                if (sheet := scope.own) is None or name in scope.names:
                    return scope.names[name]
                is_own = name in sheet.figures or name in ("name", "lost")
                return self._figure(sheet if is_own else sheet.owner or sheet, name, scope)
            case tree.Member():
                owner = self._value_or_track(formula.owner, scope)
                if isinstance(owner, Track):
                    return _OF_A_TRACK[formula.name](owner)
                return self._figure(cast("Sheet", owner), formula.name, scope)
            case tree.Binary():
                return self._binary(formula, scope)
            case tree.Unary():
                operand = self._number(formula.operand, scope)
                return -operand if formula.operator == "-" else not operand
            case tree.Conditional():
                return self.value(formula.then if self._number(formula.condition, scope) else formula.otherwise, scope)
            case tree.Call(name):
                arguments = [self.value(argument, scope) for argument in formula.arguments]
                if name in FUNCTIONS:
                    return bounded(FUNCTIONS[name](*map(as_number, arguments)))
                lookup = look_up(scope.game.tables[name], *arguments)
                if self._work.lookups is not None and scope.own is None:
                    self._work.lookups.append(lookup)
                return lookup.cell
            case tree.RowNamed():
                wanted = shown(self.value(formula.name, scope))
                for row in self._rows(formula.rows, scope):
                    if fold(row.name) == fold(wanted):
                        return row
                raise Refusal(f"{formula.rows.text} has no row called {quoted(wanted)}.")
            case tree.Through():
                scopes = (scope.naming(formula.name, row) for row in self._rows(formula.rows, scope))
                wanted_by = formula.condition
                kept = (inner for inner in scopes if wanted_by is None or self._number(wanted_by, inner))
                if formula.function == tree.SOME_ROWS:
                    return tuple(cast("Sheet", inner.names[formula.name]) for inner in kept)
                return THROUGH[formula.function](self._number(formula.each, inner) for inner in kept)

    def _rows(self, formula: Formula, scope: Scope) -> tuple[Sheet, ...]:
        return cast("tuple[Sheet, ...]", self.value(formula, scope))

    def _figure(self, sheet: Sheet, key: str, scope: Scope) -> Value | Track:
        if key == "name":
            return sheet.name
        figure = sheet.figures.get(key)
        if isinstance(figure, FormulaFigure):
            return self.value(figure.formula, Scope(scope.game, own=sheet))
        return sheet.stored(key)

    def _binary(self, formula: tree.Binary, scope: Scope) -> Value:
        sign = formula.operator
        if sign in ("==", "!="):
            return _same(self.value(formula.left, scope), self.value(formula.right, scope)) == (sign == "==")
        left = self._number(formula.left, scope)
        if sign == "and":
            return bool(left and self._number(formula.right, scope))
        if sign == "or":
            return bool(left or self._number(formula.right, scope))
        right = self._number(formula.right, scope)
        if sign in _ORDER:
            return _ORDER[sign](left, right)
        if sign == "/" and right == 0:
            raise Refusal(f"{formula.right.text} is 0, and nothing can be divided by 0.")
        return bounded(_ARITHMETIC[sign](left, right))
