"""What the table is told: how an action came out, and what is wrong with a unit."""

from typing import Literal

from msgspec import Struct

from recordsheet.engine.battle import Battle
from recordsheet.engine.record import Record
from recordsheet.engine.score import secrets_scored, winner
from recordsheet.text.words import shortened

LONGEST_OUTCOME = 28
LONGEST_NEWS = 36
"""This is the room in a headline after the unit's name."""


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


class Statement(Struct, frozen=True):
    """This is a part of a unit's summary that speaks for itself, such as "one hit on the turret"."""

    text: str


def outcome_of(in_full: str, briefly: str) -> str:
    """Choose the wording that fits under a roll's dice."""
    return in_full if len(in_full) <= LONGEST_OUTCOME else briefly


def headline_of(in_full: str, briefly: str) -> str:
    """Choose the wording that fits in a headline, after the unit's name."""
    return in_full if len(in_full) <= LONGEST_NEWS else briefly


def assumed(job: str) -> str:
    """Mark an instruction that rests on our reading, and not on the publisher's words."""
    return f"{job} (assumed)"


def with_ending(card: Result | None, battle: Battle) -> Result:
    """Head a card with the news that the game has ended, or that it goes on after all."""
    if not battle.ending:
        headline = "The game goes on"
    elif side := winner(battle):
        headline = f"Game over: victory to {shortened(side)}"
    else:
        headline = "Game over: a draw" if len(battle.standing_sides()) > 1 else "Game over: no winner"
    # Secret points reach the score only now, so the card says where they came from.
    secrets = " ".join(secrets_scored(battle)) if battle.ending else ""
    if card is None:
        return Result(headline=headline, detail=secrets)
    return card.but(headline=headline, detail=secrets or card.headline)
