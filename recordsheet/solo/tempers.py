"""The figures by which the opponent's tempers differ."""

from msgspec import Struct


class Temper(Struct, frozen=True, kw_only=True):
    name: str
    kills: float
    """How much a chance to finish a target counts, beside the harm done to it."""
    fear: float
    """How much more a target counts for being dangerous."""
    caution: float
    """How much harm to its own unit, and spent stores, count against a shot."""
    closeness: float
    """The range that it likes, as a share of its best range."""
    seeks_cover: bool
    keeps_off: bool = False
    """Whether it backs away from an enemy who comes nearer than it likes."""
    gathers: bool = True
    """Whether its spare units join the one that holds an objective. If not, they hunt."""
    pulls_back_at: float
    """A unit with no more than this strength is crippled."""
    gives_up_at: float
    """It gives up when it is behind, and has less than this share of the enemy's strength."""


BOLD = Temper(
    name="bold",
    kills=0.8,
    fear=0,
    caution=0.6,
    closeness=0.5,
    seeks_cover=False,
    gathers=False,
    pulls_back_at=0,
    gives_up_at=0,
)
STEADY = Temper(
    name="steady", kills=0.5, fear=0.5, caution=1, closeness=1, seeks_cover=True, pulls_back_at=0.25, gives_up_at=0.08
)
CAREFUL = Temper(
    name="careful",
    kills=0.3,
    fear=1,
    caution=1.5,
    closeness=1.5,
    keeps_off=True,
    seeks_cover=True,
    pulls_back_at=0.5,
    gives_up_at=0.2,
)
TEMPERS = {temper.name: temper for temper in (BOLD, STEADY, CAREFUL)}
