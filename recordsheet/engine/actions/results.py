"""What the table is told: how an action came out, and what is wrong with a unit."""

from typing import Generic, Literal

from msgspec import Struct
from typing_extensions import TypeVar

from recordsheet.engine.dice.requests import Face
from recordsheet.engine.state.battle import Battle, Unit
from recordsheet.engine.state.markers import marker_labels
from recordsheet.engine.state.record import Record
from recordsheet.engine.state.score import secrets_scored, winner
from recordsheet.text.messages import Fitted, Message, Narrator, say, sentences

Text = TypeVar("Text", default=Message)

LONGEST_OUTCOME = 28
LONGEST_NEWS = 36
"""The room in a headline after the unit's name."""


class Thrown(Record, Generic[Text], frozen=True, kw_only=True):
    """One roll's dice, with what they did."""

    faces: tuple[Face, ...]
    outcome: Text


class Result(Record, Generic[Text], frozen=True, kw_only=True, omit_defaults=True):
    """A result card. It is stored with its entry as messages, and worded when it is shown."""

    headline: Text
    detail: Text | None = None
    dice: tuple[Thrown[Text], ...] = ()
    sums: tuple[Text, ...] = ()
    """The numbers that were needed, and how they and the damage were worked out."""
    on_the_table: tuple[Text, ...] = ()
    """What the players must now do to the models."""
    weight: Literal["plain", "harm", "kill"] = "plain"


def worded_result(result: Result, narrator: Narrator) -> Result[str]:
    return Result(
        headline=narrator.words(result.headline),
        detail=narrator.words(result.detail or ""),
        dice=tuple(Thrown(faces=thrown.faces, outcome=narrator.words(thrown.outcome)) for thrown in result.dice),
        sums=narrator.each(result.sums),
        on_the_table=narrator.each(result.on_the_table),
        weight=result.weight,
    )


class Trouble(Struct, frozen=True):
    """A few words on a unit's condition, such as "Immobile"."""

    text: str
    tone: Literal["bad", "warning", "plain"] = "bad"


class Statement(Struct, frozen=True):
    """A part of a unit's summary that speaks for itself, such as "one hit on the turret"."""

    text: str


def outcome_of(in_full: Message, briefly: Message) -> Message:
    """Choose the wording that fits under a roll's dice."""
    return say("{outcome}", outcome=Fitted(in_full, briefly, LONGEST_OUTCOME))


def assumed(job: Message) -> Message:
    """Mark an instruction that rests on our reading, and not on the publisher's words."""
    return say("{job} (assumed)", job=job)


def friend_is_aimed_at(unit: Unit, target: Unit) -> Message:
    if target.side == unit.side:
        return say("{target} is on the same side.", target=target)
    return say("{target} belongs to an ally.", target=target)


def with_ending(card: Result | None, battle: Battle) -> Result:
    """Head a card with the news that the game has ended, or that it goes on after all."""
    if not battle.is_over:
        headline = say("The game goes on")
    elif side := winner(battle):
        headline = say("Game over: victory to {side:short}", side=side)
    else:
        headline = say("Game over: a draw") if len(battle.standing_teams()) > 1 else say("Game over: no winner")
    # Secret points reach the score only now, so the card says where they came from.
    secrets = sentences(*scored) if (scored := secrets_scored(battle)) else None
    if card is None:
        return Result(headline=headline, detail=secrets)
    return card.but(
        headline=headline, detail=sentences(secrets, card.detail) if secrets or card.detail else card.headline
    )


def marker_troubles(unit: Unit) -> list[Trouble]:
    return [Trouble(label, "warning") for label in marker_labels(unit)]
