"""The syntax tree of formulas and rules.

Every name in it has been through `fold`, so letter case is gone. A node's `text` keeps the words as they were written.
"""

from collections.abc import Iterator
from fractions import Fraction
from typing import Literal

from msgspec import Struct

Number = int | Fraction
"""True and false are numbers too."""
Plain = Number | str
SOME_ROWS = "some rows"


class Node(Struct, frozen=True, kw_only=True):
    line: int = 0
    """The line of the game file."""
    text: str = ""


class Constant(Node, frozen=True):
    value: Plain


class Name(Node, frozen=True):
    name: str


class Member(Node, frozen=True):
    """`unit.hull`, `gun.lost` or `hull.left`."""

    owner: "Formula"
    name: str


class RowNamed(Node, frozen=True):
    """`guns["Bow gun"]`."""

    rows: "Formula"
    name: "Formula"


class Unary(Node, frozen=True):
    operator: Literal["-", "not"]
    operand: "Formula"


class Binary(Node, frozen=True):
    operator: str
    """One of `+ - * / == != < <= > >= and or`."""
    left: "Formula"
    right: "Formula"


class Conditional(Node, frozen=True):
    condition: "Formula"
    then: "Formula"
    otherwise: "Formula"


class Call(Node, frozen=True):
    """A function such as `max`, or else a table."""

    name: str
    arguments: tuple["Formula", ...]


class Through(Node, frozen=True):
    """`sum(each for name in rows if condition)`, and likewise `any`, `all`, `min` and `max`.

    With `SOME_ROWS` for its function, it gives the rows that meet the condition.
    """

    function: str
    each: "Formula"
    name: str
    rows: "Formula"
    condition: "Formula | None" = None


Formula = Constant | Name | Member | RowNamed | Unary | Binary | Conditional | Call | Through


class Let(Node, frozen=True):
    """Names a value, which may be a row or a list. The name lasts until the action ends."""

    name: str
    value: Formula
    spelled: str = ""


class Decide(Let, frozen=True):
    """A `choose` among words or numbers. Its `value` is the first, which the odds assume."""

    options: tuple[Plain, ...] = ()
    by_target: bool = False


class Change(Node, frozen=True):
    """Sets a number, a switch, a choice, a text or a row's `lost`."""

    place: Member
    value: Formula


class Count(Node, frozen=True):
    """One of the numbers that a roll gives."""

    name: str
    each: Formula | None
    """What each die adds. Without it, that is the face."""
    spelled: str = ""


class Roll(Node, frozen=True):
    counts: tuple[Count, ...]
    """The first has the roll's own name, and the others come from `as`."""
    number: Formula
    """How many dice."""
    die: str | Formula
    """A key of the game's `dice`, or the number of sides."""
    modifier: Formula | None = None
    """Is added to the first count, and holds its own sign."""
    reroll: Formula | None = None
    again: Formula | None = None
    keep: Formula | None = None
    keeps_highest: bool = True
    by_target: bool = False

    @property
    def name(self) -> str:
        return self.counts[0].name


class Mark(Node, frozen=True):
    """`mark`, or `clear`. What one track cannot take goes on to the next."""

    amount: Formula
    tracks: tuple[Formula, ...]
    """Each is a `Member`, once the game has been checked."""
    clears: bool = False


class If(Node, frozen=True):
    """An `elif` is an `If` that stands alone in `otherwise`."""

    condition: Formula
    then: "Block"
    otherwise: "Block" = ()


class For(Node, frozen=True):
    """Goes through every row, lost or not."""

    name: str
    rows: Formula
    body: "Block"


class Repeat(Node, frozen=True):
    times: Formula
    body: "Block"


class Choose(Node, frozen=True):
    name: str
    rows: Formula
    by_target: bool = False
    spelled: str = ""
    offers_lost: bool = False


class Say(Node, frozen=True):
    parts: tuple[str | Formula, ...]
    warns: bool = False


class Stop(Node, frozen=True):
    pass


Statement = Let | Change | Roll | Mark | If | For | Repeat | Choose | Say | Stop
Block = tuple[Statement, ...]


def children(node: Node) -> Iterator[Node]:
    for field in node.__struct_fields__:
        value = getattr(node, field)
        if isinstance(value, Node):
            yield value
        elif isinstance(value, tuple):
            yield from (each for each in value if isinstance(each, Node))


def is_lost_of(node: Node, row: str) -> bool:
    """Say whether a node is the `lost` switch of the row with this name."""
    return isinstance(node, Member) and node.name == "lost" and isinstance(node.owner, Name) and node.owner.name == row


def walk(*nodes: Node) -> Iterator[Node]:
    """Give these nodes and all that are inside them, each before its children."""
    waiting = list(reversed(nodes))
    while waiting:
        yield (node := waiting.pop())
        waiting += reversed(list(children(node)))
