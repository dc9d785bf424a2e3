"""What the table is told: how an action came out, and what is wrong with a unit."""

from typing import Literal

from msgspec import Struct

from recordsheet.engine.battle import Record


class Face(Record, frozen=True, kw_only=True, omit_defaults=True):
    text: str
    colour: str = ""


class Thrown(Record, frozen=True, kw_only=True):
    """This is one roll's dice, with what they did."""

    faces: tuple[Face, ...]
    outcome: str


class Result(Record, frozen=True, kw_only=True, omit_defaults=True):
    """It is stored with its entry, so that it can be shown again without running any rule."""

    headline: str
    detail: str = ""
    dice: tuple[Thrown, ...] = ()
    on_the_table: tuple[str, ...] = ()
    """These are what the players must now do to the models."""
    weight: Literal["plain", "harm", "kill"] = "plain"


class Trouble(Struct, frozen=True):
    """This is a few words on a unit's condition, such as "Immobile"."""

    text: str
    tone: Literal["bad", "warning", "plain"] = "bad"
