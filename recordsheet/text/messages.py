"""Messages: sentences kept as a template and typed values, so that they can be worded later for one viewer.

A template has named holes, and a hole may say how its value is written:

    {unit:short}           a long name, cut in the middle
    {unit:was}             the name that it had then
    {words:capital}        with a capital first letter
    {sentence:unstopped}   without its full stop
    {bonus:signed}         +2 or −1
    {count:spelled}        "two" for 2
    {hits:# hit|# hits}    the first form for one, and the second otherwise. The value is a number or a list.

A number may also have one of Python's formats `,`, `.0%`, `.1f` and `02`.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from string import Formatter
from typing import Literal, Protocol, Union

from msgspec import Struct

from recordsheet.text.words import capital, number, shortened, signed

CATALOGUE: dict[str, str] = {}
"""Other wordings of the templates, such as a translation. A template that is not here is used as it stands."""

UNREADABLE = "[These words are damaged.]"
_MOST_WORK, _WORK_PER_VALUE = 5_000_000, 20
"""The work of wording one message, counted in letters. Only one that was altered by hand comes near the limit."""

_NUMBER_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


# A message holds no cycle, and a long battle has so many that the collector would double the time to open it.
class _Part(Struct, frozen=True, array_like=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    def __str__(self) -> str:
        """Word it with every secret in it, and with the names that things had when it was made."""
        assert isinstance(self, Message | Reference | Secret | Listed | Fitted)
        return Narrator().words(self)


class Message(_Part, frozen=True, tag="message"):
    template: str
    values: dict[str, "Value"] = {}

    def __hash__(self) -> int:
        return hash((self.template, *self.values.values()))


class Reference(_Part, frozen=True, tag="reference"):
    """A unit or an objective. It is worded by the name that it has now."""

    kind: Literal["unit", "objective"]
    id: int
    name: str
    """Its name when the message was made, for use once it has left the battle."""
    secret_of: str | None = None
    """The side whose secret it was then. The referee's own secret has an empty name here."""


class Secret(_Part, frozen=True, tag="secret"):
    """Words that only one side may read until the game is over. Others read the cover, or nothing if it has none."""

    side: str
    value: "Value"
    cover: "Value | None" = None
    unit: int = 0
    turn: int = 0
    """With a unit, the secret shows sooner: when the battle's `has_shown` says so of that unit and this turn."""


class Listed(_Part, frozen=True, tag="list"):
    """Several values in a row. Those that a viewer may not see are left out."""

    items: tuple["Value", ...]
    joiner: str = "and"
    """This is "and", "or", or what stands between every two items, such as a semicolon and a space."""
    most: int = 0
    """A longer list is cut short, as in "A, B, C and 9 more"."""


class Fitted(_Part, frozen=True, tag="fitted"):
    """The full wording if it has no more letters than there is room for, and otherwise the brief one."""

    full: "Value"
    brief: "Value"
    room: int


Value = Union[int, float, str, Message, Reference, Secret, Listed, Fitted]  # noqa: UP007
"""A plain string is a player's own text or a figure from a sheet, such as a side's or a weapon's name."""


class Referable(Protocol):
    @property
    def reference(self) -> Reference: ...


Given = Value | Referable
_VALUE_TYPES = (int, str, _Part, float)


def value_of(given: Given) -> Value:
    return given if isinstance(given, _VALUE_TYPES) else given.reference


def say(template: str, /, **values: Given) -> Message:
    """Make a message. A unit or an objective among the values becomes a reference to it."""
    return Message(template, {name: value_of(given) for name, given in values.items()})


def list_of(items: Iterable[Given], joiner: str = "and", most: int = 0) -> Listed:
    return Listed(tuple(map(value_of, items)), joiner, most)


def sentences(*parts: Given | None) -> Message:
    """Put whole sentences one after another, leaving out any that is None or empty."""
    kept = [part for part in parts if part]
    if len(kept) == 1 and isinstance(kept[0], Message):
        return kept[0]
    return say("{sentences}", sentences=list_of(kept, " "))


def sum_of(terms: Iterable[tuple[Given, int]]) -> Listed:
    """Write a sum with each term named, such as "Ballistic 11 + range 1". Later terms of zero are left out."""
    (first, start), *rest = terms
    later = (
        say("− {term} {amount:,}", term=term, amount=-amount)
        if amount < 0
        else say("+ {term} {amount:,}", term=term, amount=amount)
        for term, amount in rest
        if amount
    )
    return list_of([say("{term} {amount:,}", term=first, amount=start), *later], " ")


def tally_of(names: Iterable[Value]) -> Listed:
    counts = Counter(names).items()
    return list_of(name if count == 1 else say("{count} × {name}", count=count, name=name) for name, count in counts)


class Narrator:
    """Turns messages into words. This one hides nothing, and a subclass decides what its viewer may see."""

    _work = 0

    def name(self, reference: Reference) -> Value | None:
        """Give what stands for a reference, or None if the viewer may not know of it."""
        return say('"{name}"', name=reference.name) if reference.kind == "objective" else reference.name

    def may_read(self, secret: Secret) -> bool:
        return True

    def words(self, value: Value) -> str:
        """Word a value for the viewer. If it tells of something that he may not know of, give nothing."""
        return self._safely(value) or ""

    def each(self, values: Iterable[Value]) -> tuple[str, ...]:
        """Word these, and leave out any that the viewer may not read."""
        return tuple(words for words in map(self._safely, values) if words is not None)

    def _safely(self, value: Value) -> str | None:
        """A message from a file may nest too deeply, repeat its holes without end, or hold an enormous number."""
        self._work = 0
        try:
            return self._words(value)
        except (RecursionError, OverflowError):
            return UNREADABLE

    def _spend(self, work: int) -> None:
        self._work += work
        if self._work > _MOST_WORK:
            raise OverflowError

    def _words(self, value: Value | None) -> str | None:
        if value is None or isinstance(value, str):
            return value
        if isinstance(value, Message):
            return self._filled(value.template, value.values)
        if isinstance(value, Reference):
            return self._words(self.name(value))
        if isinstance(value, Secret):
            return self._words(value.value if self.may_read(value) else value.cover)
        if isinstance(value, Listed):
            return self._joined(value)
        if isinstance(value, Fitted):
            full = self._words(value.full)
            return full if full is None or len(full) <= value.room else self._words(value.brief)
        return number(value) if isinstance(value, float) else str(value)

    def _filled(self, template: str, values: Mapping[str, Value]) -> str | None:
        template = CATALOGUE.get(template, template)
        if not values:
            return template
        parts = []
        for text, hole, form in _parsed(template):
            words = self._in_form(values.get(hole, ""), form) if hole else ""
            if words is None:
                return None
            self._spend(_WORK_PER_VALUE + len(text) + len(words))
            parts += [text, words]
        return "".join(parts)

    def _in_form(self, value: Value, form: str) -> str | None:
        if "|" in form:
            count = len(self._items(value)) if isinstance(value, Listed) else value
            chosen, figure = form.split("|")[count != 1], self._words(count) or ""
            self._spend(len(form) + chosen.count("#") * len(figure))
            return chosen.replace("#", figure)
        if form and isinstance(value, int | float):
            return _number_in_form(value, form)
        words = self._words(value)
        if form == "was" and isinstance(value, Reference):
            return words and value.name
        if words is None or not form:
            return words
        if form == "unstopped":
            return words.removesuffix(".")
        return shortened(words) if form == "short" else capital(words)

    def _items(self, listed: Listed) -> list[str]:
        items = [words for words in map(self._words, listed.items) if words is not None]
        self._spend(len(listed.items) * (_WORK_PER_VALUE + len(listed.joiner)) + sum(map(len, items)))
        return items

    def _joined(self, listed: Listed) -> str | None:
        items = self._items(listed)
        if listed.items and not items:
            return None
        if 0 < listed.most < len(items):
            items[listed.most - 1 :] = [self._words(say("{count} more", count=len(items) - listed.most + 1)) or ""]
        if listed.joiner not in {"and", "or"} or len(items) < 2:
            return listed.joiner.join(items)
        first, last = ", ".join(items[:-1]), items[-1]
        if listed.joiner == "or":
            return self._words(say("{first} or {last}", first=first, last=last))
        return self._words(say("{first} and {last}", first=first, last=last))


@lru_cache(maxsize=4_096)
def _parsed(template: str) -> list[tuple[str, str, str]]:
    try:
        return [(text, hole or "", form or "") for text, hole, form, _ in Formatter().parse(template)]
    except ValueError:  # It came from a file that somebody has altered.
        return [(template, "", "")]


def _number_in_form(value: float, form: str) -> str:
    if form == "signed":
        return signed(int(value))
    if form == "spelled":
        return _NUMBER_WORDS[int(value)] if 0 <= value < len(_NUMBER_WORDS) else number(value)
    return format(value, form) if form in {",", ".0%", ".1f", "02"} else number(value)
