"""The solo opponent's card, as plain data. It holds no secret, so the window and every phone show the same one."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from msgspec import Struct


class CardKey(Struct, frozen=True, omit_defaults=True):
    id: str
    label: str


class CardDetail(Struct, frozen=True):
    """Something about the table that comes filled in, and goes with whichever answer is tapped."""

    id: str
    label: str
    options: Sequence[str]
    """A tick box has none."""
    usual: int
    """The place of an option, or 1 for a tick."""


class CardLine(Struct, frozen=True, omit_defaults=True):
    """One row of answers, such as the ranges to one enemy."""

    label: str
    keys: Sequence[CardKey]
    details: Sequence[CardDetail] = ()


class Card(Struct, frozen=True, kw_only=True, omit_defaults=True):
    name: str = ""
    """It stands for this card at this moment, so that an answer never counts for the next."""
    whose: str
    model: str
    what: str
    how: Sequence[str] = ()
    why: str = ""
    details: Sequence[CardDetail] = ()
    lines: Sequence[CardLine] = ()
    figure: str = ""
    """The label of a number to type, if that is the answer."""
    go_on: CardKey | None = None
    """Acknowledges an order."""
    others: Sequence[CardKey] = ()
    """These overrule it, or go back."""


class Dealing(Protocol):
    """Whatever plays a live battle's solo sides."""

    card: Card | None
    is_thinking: bool
    is_slow: bool
    """Whether it has been thinking for long enough to say so."""
    trouble: str
    """Says why it could not decide, until play moves on."""

    @property
    def is_held(self) -> bool:
        """Say whether the player is taking its step by hand."""

    @property
    def last_card(self) -> str:
        """Name the card that ended its go, while the answer to that can be taken back."""

    def answer(self, name: str, key: str, details: Mapping[str, int], typed: str) -> None: ...

    def undo(self) -> bool: ...
