"""The values that formulas work with, and what they need to know of a unit."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Protocol

from recordsheet.games.written.rules.language.definition import (
    ChoiceFigure,
    Figure,
    NumberFigure,
    SimpleFigure,
    SwitchFigure,
)
from recordsheet.games.written.rules.language.limits import FINEST_FRACTION, LARGEST_NUMBER
from recordsheet.games.written.rules.language.mistakes import as_plain_number
from recordsheet.games.written.rules.language.tracks import Track
from recordsheet.games.written.rules.language.tree import Number, Plain
from recordsheet.text.errors import Refusal
from recordsheet.text.words import fold, listed, number, quoted

LOST = SwitchFigure(key="lost")


class Sheet(Protocol):
    """A unit, or a row of one of its lists. One that a name holds must show the changes made since it was named."""

    @property
    def name(self) -> str: ...

    @property
    def figures(self) -> Mapping[str, Figure]:
        """The game's `sheet`, or the list's `figures`."""

    @property
    def owner(self) -> "Sheet | None":
        """The unit that a row belongs to."""

    def stored(self, key: str) -> "Value | Track":
        """Give a figure that is no formula, or a row's `lost`, by its folded key. A list is a tuple of its rows."""


Value = Plain | Sheet | tuple[Sheet, ...]


def exact(value: float | Fraction) -> Number:
    """Give a number as it was typed, so that 0.1 is one tenth."""
    return bounded(Fraction(str(value)) if isinstance(value, float) else value)


def bounded(value: Number) -> Number:
    """Refuse a number that is past the limits, and make a whole one an `int`."""
    if not -LARGEST_NUMBER <= value <= LARGEST_NUMBER:
        raise Refusal(f"a number is past the limit of {LARGEST_NUMBER:,}.")
    if value.denominator > FINEST_FRACTION:
        raise Refusal(f"a fraction is finer than the limit of 1 in {FINEST_FRACTION:,}. Round it with up or down.")
    return value.numerator if value.denominator == 1 else value


def shown(value: Value) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, int | Fraction):
        return number(float(value))
    if isinstance(value, tuple):
        return listed(row.name for row in value) or "none"
    return value if isinstance(value, str) else value.name


def no_number(value: Value) -> str:
    return f"{quoted(shown(value))} is not a number. {as_plain_number(shown(value))}".strip()


def as_number(value: Value) -> Number:
    if not isinstance(value, int | Fraction):
        raise Refusal(no_number(value))
    return value


def settled(figure: SimpleFigure, value: Value) -> Plain:
    """Give what a figure holds once a rule has set it to this value."""
    if isinstance(figure, NumberFigure):
        amount = bounded(as_number(value))
        amount = amount if figure.min is None else max(amount, figure.min)
        return amount if figure.max is None else min(amount, figure.max)
    if isinstance(figure, SwitchFigure):
        return bool(as_number(value))
    if isinstance(figure, ChoiceFigure):
        for word in figure.words:
            if fold(word) == fold(shown(value)):
                return word
        words = listed(map(quoted, figure.words), "or")
        raise Refusal(f"{figure.key} cannot be {quoted(shown(value))}. It is {words}.")
    return shown(value)
