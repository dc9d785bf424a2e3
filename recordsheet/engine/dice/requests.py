"""What a procedure may ask of the players, and the answers that they have given."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import Literal

from msgspec import Struct

from recordsheet.engine.dice.pool import Remaining
from recordsheet.engine.state.record import Record
from recordsheet.text.errors import Refusal
from recordsheet.text.limits import Prose
from recordsheet.text.messages import Message, Value, say

HIGHEST_TOTAL = 1_000


class Answers(Record, frozen=True, kw_only=True, omit_defaults=True):
    """The dice and choices given for one action, by purpose and subject, even those no longer needed."""

    values: dict[str, int] = {}
    rolled: tuple[str, ...] = ()
    note: Prose = ""

    def given(self, values: Mapping[str, int], *, rolled: bool = False) -> "Answers":
        by_app = set(self.rolled) | set(values) if rolled else set(self.rolled) - set(values)
        return self.but(values={**self.values, **values}, rolled=tuple(sorted(by_app)))

    def without(self, keys: Iterable[str]) -> "Answers":
        gone = set(keys)
        return self.but(
            values={key: value for key, value in self.values.items() if key not in gone},
            rolled=tuple(key for key in self.rolled if key not in gone),
        )


class Face(Record, frozen=True, kw_only=True, omit_defaults=True):
    text: str
    colour: str = ""
    label: str = ""
    """What it was thrown for, such as a weapon, where each die of a roll hits or misses by itself."""
    hit: bool = False


class Die(Struct, frozen=True):
    key: str
    sides: int
    label: Value = ""
    colour: str = ""
    faces: tuple[int, ...] = ()
    """What the app rolls, where that is not one of each number."""
    names: Mapping[int, str] = {}
    """Every value that it can show, where it is no numbered die but a draw or a toss."""
    owner: str = ""
    """The side that throws it, where that is not simply the side whose unit acts."""
    is_reroll: bool = False

    def can_show(self, value: int) -> bool:
        return value in self.names if self.names else 1 <= value <= self.sides

    def check(self, value: int) -> int:
        if not self.can_show(value):
            raise Refusal(
                f"this die cannot show {value}."
                if self.names and self.faces
                else f"a d{self.sides} cannot show {value}."
            )
        return value

    @property
    def all_faces(self) -> Sequence[int]:
        """The values that it can fall on, each as likely as the next."""
        if isinstance(self.names, Remaining):
            return self.names.in_order()
        return self.faces or tuple(self.names) or range(1, self.sides + 1)

    def throw(self, rng: Random) -> int:
        return rng.choice(self.all_faces)

    def shown(self, value: int) -> str:
        return self.names.get(value, str(value))


def dice(key: str, count: int, sides: int, label: Value = "", *, owner: str = "") -> tuple[Die, ...]:
    return tuple(Die(f"{key}:{position}", sides, label, owner=owner) for position in range(1, count + 1))


class Roll(Struct, frozen=True):
    purpose: str
    """Its key among a script's dice."""
    title: Message
    prompt: Value
    dice: tuple[Die, ...]
    heading: Value = ""
    open_ended: bool = False
    """A top face is added and rolled again, and the total may be given in place of the dice."""
    is_optional: bool = False
    """Its owner may throw fewer dice or none, so Roll all stops to show it to him."""
    then: "Choice | None" = None
    """Where a draw goes. A draw that is typed settles that too, as it has been settled on the table."""
    later: tuple[Die, ...] = ()
    """These dice of the same kind are asked for by later rolls, and may be typed along with this one."""
    how_to_type: str = ""
    """Goes before the prompt where there is a keyboard."""

    @property
    def total_key(self) -> str:
        return f"{self.purpose}:total"

    def all_dice(self, answers: Answers) -> list[Die]:
        """Give the dice, with the re-rolls that the answers so far call for."""
        found = list(self.dice)
        if self.open_ended:
            for die in found:  # The list grows as it is read.
                if answers.values.get(die.key) == die.sides:
                    found.append(Die(f"{self.purpose}:{len(found) + 1}", die.sides, say("again"), is_reroll=True))
        return found

    def missing(self, answers: Answers) -> list[Die]:
        if self.total_key in answers.values:
            return []
        given = answers.values
        return [die for die in self.all_dice(answers) if die.key not in given or not die.can_show(given[die.key])]

    def missing_later(self, answers: Answers) -> list[Die]:
        return [die for die in self.later if die.key not in answers.values]

    def keys(self, answers: Answers) -> list[str]:
        return [self.total_key, *(die.key for die in self.all_dice(answers))]

    def with_total(self, total: int, answers: Answers) -> Answers:
        if not self.open_ended:
            raise Refusal("this roll needs the dice themselves, not their total.")
        if not len(self.dice) <= total <= HIGHEST_TOTAL:
            raise Refusal(f"{len(self.dice)}d{self.dice[0].sides} cannot add up to {total}.")
        return answers.without(self.keys(answers)).given({self.total_key: total})

    def thrown_by_app(self, answers: Answers, rng: Random) -> Answers:
        while missing := self.missing(answers):
            answers = answers.given({die.key: die.throw(rng) for die in missing}, rolled=True)
        return answers


class Throw(Struct, frozen=True):
    """The answer to a roll. `faces` is empty where only the total was given."""

    faces: tuple[int, ...]
    total: int


YES_OR_NO = {1: say("yes"), 0: say("no")}


class Choice(Struct, frozen=True):
    key: str
    title: Message
    options: Mapping[int, Value]
    default: int | None
    prompt: Value = ""
    manner: Literal["asked", "judged", "count", "result"] = "asked"
    """Play waits for an `asked` choice, and for a `judged` one, which takes a look at the table. It goes on with the
    default of a `count`, which may exceed its options with a warning, and of a `result`, which may be overruled."""
    owner: str = ""
    """The side that chooses, where that is not simply the side whose unit acts."""
    for_referee: bool = False
    """No side may answer it."""
    in_scripts: int | None = None
    """What a script that leaves it out takes, where that is not the default."""

    @property
    def waits(self) -> bool:
        return self.manner in {"asked", "judged"}

    def accepts(self, value: int) -> bool:
        return value in self.options or (self.manner == "count" and 0 <= value <= 100)


class Blank(Struct, frozen=True):
    """A blank on a sheet that a result depends on."""

    key: str
    title: Message
    least: int = 0
    owner: str = ""
    """The side whose sheet it is."""


Request = Roll | Choice | Blank
