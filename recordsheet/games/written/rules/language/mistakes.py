"""What is wrong with a game file."""

from collections.abc import Iterable

from msgspec import Struct

from recordsheet.text.errors import Refusal


class Mistake(Struct, frozen=True, order=True):
    line: int
    """The line of the file, counted from 1."""
    words: str
    """The words that are wrong, as they stand in that line. It is empty if something is missing."""
    advice: str
    """Whole sentences that say what is wrong, and what to write instead."""

    def __str__(self) -> str:
        return f"line {self.line}: {self.advice}"


class Mistakes(Refusal):
    """Refuses a game file, with all of its mistakes in the order of their lines."""

    def __init__(self, mistakes: Iterable[Mistake]) -> None:
        self.mistakes = sorted(dict.fromkeys(mistakes), key=lambda mistake: mistake.line)
        super().__init__("\n".join(map(str, self.mistakes)))
