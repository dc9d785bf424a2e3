"""All that a phone can ask for. A command names the thing that it means, and never carries the battle's state."""

from typing import Annotated, Generic, TypeVar

from msgspec import Meta, Struct

Words = Annotated[str, Meta(max_length=2_000)]
Id = Annotated[str, Meta(pattern="^[0-9a-f]{16,32}$")]
Whole = Annotated[int, Meta(ge=0, le=2**53)]


class _Command(Struct, frozen=True, forbid_unknown_fields=True, tag_field="do", tag=str.lower):
    pass


# These change only the phone's own form.


class Show(_Command, frozen=True):
    form: Words


class Choose(_Command, frozen=True):
    form: Words
    control: Words
    option: Words
    on: bool = True
    """A tick box is set or cleared, and never just turned over."""
    turn: Whole | None = None
    """The turn that the phone was showing. A tap that was meant for one turn begins nothing in the next."""


class Fill(_Command, frozen=True):
    form: Words
    control: Words
    text: Words
    turn: Whole | None = None


# These change the battle.


class Press(_Command, frozen=True):
    button: Words
    app_rolls: bool = False


class Answer(_Command, frozen=True):
    question: Words
    values: tuple[Whole, ...]
    """The faces of its dice in order, or the place of one option, or a figure."""


class Roll(_Command, frozen=True):
    question: Words
    values: tuple[Whole, ...] = ()
    """The faces of the first dice, which the player has thrown himself."""
    tens: Annotated[int, Meta(ge=0, le=9)] | None = None
    """He has thrown this for the tens of the next die, which is a d100."""


class Count(_Command, frozen=True):
    """Changes how many dice a question asks for, where its owner may withhold them."""

    question: Words
    count: Whole


class Back(_Command, frozen=True):
    question: Words
    """The name of the question now asked, or of a Back that stands by itself."""


class Withdraw(_Command, frozen=True):
    """The side is no longer ready for the step that this button stands for."""

    button: Words


class Apply(_Command, frozen=True):
    pending: Whole


class Cancel(_Command, frozen=True):
    pending: Whole


class Undo(_Command, frozen=True):
    revision: Whole


class Redo(_Command, frozen=True):
    revision: Whole


class Mark(_Command, frozen=True):
    unit: Whole
    field: Words
    text: Words
    was: Words
    """What the phone showed there, so that it cannot write over a change that it has not seen."""


class Solo(_Command, frozen=True):
    """Answers the card of the opponent that Recordsheet plays."""

    card: Words
    key: Words
    details: tuple[tuple[Words, Whole], ...] = ()
    typed: Words = ""


FormCommand = Show | Choose | Fill
Command = FormCommand | Answer | Roll | Count | Back | Press | Withdraw | Apply | Cancel | Undo | Redo | Mark | Solo


C = TypeVar("C")


class Message(Struct, Generic[C], frozen=True, forbid_unknown_fields=True):
    device: Id
    sender: Id
    """A page takes a new one each time that it loads, and numbers its commands from 1."""
    number: Annotated[int, Meta(ge=1, le=2**53)]
    command: C
    since: Words = ""
    """The revision of the view that the phone has."""
