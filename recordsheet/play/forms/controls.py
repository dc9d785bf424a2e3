"""The controls that a form is made of. They are plain data, so the window and any other client can draw them."""

from collections.abc import Iterable, Sequence
from typing import Generic, Literal, TypeVar

from msgspec import Struct

from recordsheet.engine.actions.action import Action
from recordsheet.engine.state.fields import shown
from recordsheet.text.errors import Refusal, at
from recordsheet.text.reading import read
from recordsheet.text.words import could_be, fold, quoted, rivals, search_form

T = TypeVar("T")


class Option(Struct, Generic[T], frozen=True, omit_defaults=True):
    value: T
    label: str
    name: str = ""
    """A longer name, for a screen reader and for when it stands alone."""
    unit: int = 0
    """The unit that it stands for, if any."""
    is_likely: bool = True
    """Where room is short, the options that are not likely are put away in a list."""
    part: int = 0
    """Tells apart the options of one unit, such as its seats."""
    is_numbered: bool = False
    """Whether its value is counted across the battle, as an objective's id is. A phone is not sent such a value."""


def options_of(values: Iterable[T]) -> tuple[Option[T], ...]:
    """Offer values that are their own labels."""
    return tuple(Option(value, str(value)) for value in values)


def meant_by(typed: str, options: Sequence[Option[T]]) -> list[Option[T]]:
    """List what a few typed letters could equally mean. Of one unit's options, such as its crew, the best counts."""
    named = [option for option in options if fold(option.name or option.label.partition(" · ")[0]) == fold(typed)]
    matches = [options[place] for place in rivals(typed, [option.label or option.name for option in options])]
    best: dict[object, Option[T]] = {}
    for option in named or matches:
        best.setdefault(option.unit or option.label or option.name, option)
    return list(best.values())


def _unclear(label: str, typed: str, options: Sequence[Option[T]]) -> Refusal:
    names = [option.name or option.label for option in meant_by(typed, options)]
    return Refusal(f"{label}: {could_be(typed, names) if len(names) > 1 else f'nothing matches {quoted(typed)}.'}")


class Control(Struct, tag_field="kind", tag=True, omit_defaults=True):
    """One thing on a form. The window draws it as it is, and a phone is sent it as JSON."""

    id: str
    """What code and commands call it. It is unique within its form."""
    label: str
    share: int = 1
    """Its share of its row's spare width."""
    shown: bool = True
    enabled: bool = True
    runs_on: tuple[str, ...] = ()
    """The ids of the fields that typing goes on to with no Tab. After a pick, the caret goes to the first."""
    enters: str = ""
    """The id of the form's own button that Enter presses from here."""

    def take(self, value: object) -> None:
        """Take what a player has chosen, or raise a refusal if this control cannot hold it."""
        raise Refusal(f"{self.label} is not something to choose.")

    def type_in(self, text: str) -> None:
        self.take(text)

    def starts_with(self, typed: str) -> bool:
        """Say whether something that it holds could begin with this character."""
        return False


class OneOf(Control, Generic[T]):
    options: Sequence[Option[T]] = ()
    value: T | None = None
    look: Literal["search", "buttons", "list"] = "search"
    columns: int = 100
    captioned: bool = True
    tab_stop: bool = True
    """Buttons that only repeat what can be typed in a field are no stop for Tab."""
    passes_dice: bool = False
    """Whether a die that is typed here goes on to the dice, as it should from where the caret waits."""
    at_the_foot: bool = False
    """Whether buttons with no caption line up with the captioned fields beside them."""
    unknown: str = ""
    """What has been typed, while it matches no option or several."""

    def set(self, value: T | None) -> None:
        self.value, self.unknown = value, ""

    def chosen(self) -> T | None:
        if self.unknown:
            raise _unclear(self.label, self.unknown, self.options)
        return self.value

    def take(self, value: object) -> None:
        self.set(_offered(self.label, self.options, value))

    def type_in(self, text: str) -> None:
        meant = meant_by(text, self.options) if text.strip() else self.options[:1]
        if len(meant) == 1:
            self.set(meant[0].value)
        else:
            self.unknown = text

    def starts_with(self, typed: str) -> bool:
        return any(search_form(option.label).startswith(search_form(typed)) for option in self.options)


class SomeOf(Control, Generic[T]):
    options: Sequence[Option[T]] = ()
    ticked: frozenset[T] = frozenset()
    columns: int = 100
    captioned: bool = False
    just_ticked: T | None = None

    def chosen(self) -> tuple[T, ...]:
        """List the ticked values in the order of their boxes."""
        return tuple(option.value for option in self.options if option.value in self.ticked)

    def take(self, value: object) -> None:
        """Tick a box, or clear it if it is ticked."""
        box = _offered(self.label, self.options, value)
        self.ticked ^= {box}
        self.just_ticked = box if box in self.ticked else None

    def type_in(self, text: str) -> None:
        meant = meant_by(text, self.options)
        if len(meant) != 1:
            raise _unclear(self.label, text, self.options)
        self.take(meant[0].value)


class Switch(Control):
    on: bool = False

    def take(self, value: object) -> None:
        with at(self.label):
            self.on = read(bool, value)


class Text(Control):
    text: str = ""
    placeholder: str = ""
    captioned: bool = True

    def take(self, value: object) -> None:
        self.text = shown(value)


class Number(Text):
    """A number, read by a type from `limits` so that it takes what a file would."""

    blank: int | None = 0
    """What it means while it is empty. None is for a number that must be given."""
    signed: bool = False
    """Whether it may be below zero."""

    def __post_init__(self) -> None:
        self.placeholder = self.placeholder or shown(self.blank)

    @property
    def is_empty(self) -> bool:
        return not self.text.strip()

    def starts_with(self, typed: str) -> bool:
        return typed.isdecimal()

    def set(self, value: float | None) -> None:
        self.text = "" if value == self.blank else shown(value)

    def whole(self, kind: object) -> int:
        return int(self.decimal(kind))

    def decimal(self, kind: object) -> float:
        with at(self.label):
            return float(read(kind, shown(self.blank) if self.is_empty else self.text.strip()))


class Note(Control):
    """Text that follows from the choices. It takes up no room while it has no text."""

    text: str = ""
    look: Literal["plain", "small", "heading", "big"] = "plain"
    tone: str = ""


class Item(Control):
    """A name on one line, with its state beside it and a detail below."""

    detail: str = ""
    state: str = ""
    tone: str = ""


class Offer(Control):
    """A button that plays an action of its own, which needs no dice."""

    action: Action | None = None
    text: str = ""
    """What the button says, where that is shorter than its label."""
    hint: str = ""
    look: str = ""
    stands_in: bool = False
    """Whether it takes a phone's large button while the form has nothing to play."""


class Row(Struct, frozen=True, omit_defaults=True):
    controls: Sequence[Control]
    boxed: bool = False
    hint: str = ""
    below: str = ""
    """A line of small print under the whole row."""


def row(*controls: Control, boxed: bool = False, hint: str = "", below: str = "") -> Row:
    return Row(controls, boxed, hint, below)


def _offered(label: str, options: Sequence[Option[T]], value: object) -> T:
    for option in options:
        if option.value == value:
            return option.value
    raise Refusal(f"{label}: that is no longer one of the choices.")
