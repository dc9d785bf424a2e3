"""The umpire's form for a free ruling, for loose dice, or for both at once."""

from typing import Any

from recordsheet.engine.actions.procedure import Draft
from recordsheet.engine.actions.rulings import Ruling, is_dice
from recordsheet.engine.log.history import History
from recordsheet.engine.state.battle import Battle
from recordsheet.play.forms.advisor import Advisor
from recordsheet.play.forms.controls import Control, Note, OneOf, Option, Row, Text, options_of, row
from recordsheet.text.errors import Refusal, at
from recordsheet.text.limits import Label, Prose
from recordsheet.text.reading import read
from recordsheet.text.words import shortened

_USUAL_ROLLS = ("d6", "2d6", "d10", "d20", "d100")
_EVERYBODY, _UMPIRE, _SIDE = "everybody", "umpire", "side:"


class RulingAdvisor(Advisor[Any, Ruling]):
    id = "ruling"
    title = "Ruling"
    shortcut = "Ctrl+D"
    makes = (Ruling,)
    verb = "Log it"
    has_a_tab = False
    is_the_umpires = True
    takes_secrets = True

    def __init__(self, history: History[Battle[Any]], battle: Battle[Any]) -> None:
        super().__init__(history, battle)
        self._text = Text("text", "What you rule", placeholder="Words, or just dice such as 2d6")
        self._roll = Text("roll", "Roll", placeholder="none")
        self._readers = OneOf[str]("readers", "Who reads it", look="list")
        self._usual = OneOf[str]("usual", "Usual rolls", look="buttons", captioned=False, tab_stop=False)
        self._usual.options = options_of(_USUAL_ROLLS)

    def ready(self) -> None:
        self.load(Ruling())

    def cover_up(self) -> None:
        self.ready()

    def load(self, action: Ruling) -> None:
        self._text.text, self._roll.text = action.text, action.roll
        self._readers.set(_SIDE + action.side if action.side else _UMPIRE if action.secret else _EVERYBODY)
        self.changed(self._roll)

    def changed(self, control: Control) -> None:
        if control is self._usual:
            self._roll.text = self._usual.value or ""
        elif control is self._roll:
            self._usual.set(self._roll.text if self._roll.text in _USUAL_ROLLS else None)

    def action(self) -> Ruling:
        with at(self._text.label):
            text = read(Prose, self._text.text)
        with at(self._roll.label):
            roll = read(Label, self._roll.text)
        if not roll and is_dice(text):
            text, roll = "", text
        if not (text or roll):
            raise Refusal("type a ruling, or choose some dice, or both.")
        readers = self._readers.value or _EVERYBODY
        side = readers.removeprefix(_SIDE) if readers.startswith(_SIDE) else ""
        return Ruling(text=text, roll=roll, side=side, secret=readers == _UMPIRE)

    def rows(self, draft: Draft[Any] | None) -> list[Row]:
        self._readers.options = [
            Option(_EVERYBODY, "Everybody"),
            *(Option(_SIDE + side, f"{shortened(side)} alone") for side in self.seen_battle.sides()),
            Option(_UMPIRE, "The umpire alone"),
        ]
        about = "It goes in the log and the report, and changes no sheet."
        return [
            row(Note("heading", "Heading", text="A ruling, or loose dice", look="heading")),
            row(self._text),
            row(self._roll, self._readers),
            row(self._usual, below=about),
        ]

    def first(self) -> Control | None:
        return self._text

    def hands_over(self) -> bool:
        return True

    def heading(self, draft: Draft[Any]) -> str:
        return "The umpire rolls"
