"""What is wrong with a game file."""

import re
from collections.abc import Iterable

from msgspec import Struct

from recordsheet.games.written.rules.language.limits import MOST_MISTAKES
from recordsheet.text.errors import Refusal
from recordsheet.text.words import nearest, quoted, some

_MOST_COMPARED = 300
MEASURE = r"""(?:["”″]|''|[ ]?(?:inch(?:es)?|ins?|[cm]m|pts|points)\b)"""
"""What a rule book writes after a number."""
_DRESSED = re.compile(rf"(-?[0-9]+(?:\.[0-9]+)?)(?:(\+)|%|{MEASURE})", re.IGNORECASE)


class Mistake(Struct, frozen=True, order=True):
    line: int
    """The line of the file, counted from 1."""
    words: str
    """The words that are wrong, as they stand in that line. It is empty if something is missing."""
    advice: str
    """Whole sentences that say what is wrong, and what to write instead."""

    def __str__(self) -> str:
        is_quoted = not self.words or quoted(self.words) in self.advice
        return f"line {self.line}{'' if is_quoted else ', ' + quoted(self.words)}: {self.advice}"


class Mistakes(Refusal):
    """Refuses a game file, with all of its mistakes in the order of their lines."""

    def __init__(self, mistakes: Iterable[Mistake]) -> None:
        self.mistakes = sorted(dict.fromkeys(mistakes), key=lambda mistake: mistake.line)[:MOST_MISTAKES]
        super().__init__("\n".join(map(str, self.mistakes)))


def instead(name: str, known: Iterable[str]) -> str:
    """Say what to write in place of a name that is not known: the nearest, or else the choice."""
    known = list(known)
    if near := nearest(name, known[:_MOST_COMPARED]):
        return f"Write {quoted(near)} instead."
    return f"Write {some(known, most=9, last='or')}." if known else "There is none to choose from yet."


def as_plain_number(words: str) -> str:
    """Say what to write in place of a number such as 3+ or 36", or nothing if these words are not one."""
    if not (found := _DRESSED.fullmatch(words.strip())):
        return ""
    advice = f"Write {found[1]} in place of {found[0]}, with no quotes and nothing after the number."
    return f"{advice} The rules then compare with it, as in: count die >= needs" if found[2] else advice


def note(mistakes: list[Mistake], *found: Mistake) -> None:
    """Add to the mistakes, and stop reading once there are more than will be listed."""
    mistakes += found
    if len(mistakes) > MOST_MISTAKES:
        raise Mistakes(mistakes)
