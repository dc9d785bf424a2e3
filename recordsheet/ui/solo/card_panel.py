"""The opponent's card, which takes the place of the dice panel while it is Recordsheet's go."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from math import inf
from string import ascii_uppercase
from time import monotonic
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QWidget

from recordsheet.play.session.solo_card import Card, CardDetail, CardKey, CardLine
from recordsheet.text.words import shortened
from recordsheet.ui.widgets import theme
from recordsheet.ui.widgets.controls import (
    CLICK_CONTEXT,
    ENTER_KEYS,
    Button,
    DigitsField,
    Label,
    Options,
    TickBox,
    captioned,
)
from recordsheet.ui.widgets.layouts import STRETCH, Part, across, clear_layout, down, holding, scrolling, tab_within

T = TypeVar("T")

SETTLING_S = 0.35
"""A key or a click counts only on a card that has been showing for this long, so a double press answers one."""
_OTHER_KEYS = {"overrule": (Qt.Key.Key_Delete, "Delete"), "back": (Qt.Key.Key_Backspace, "Backspace")}
_LETTERS_IN_A_ROW = 44

Answering = Callable[[str, str, Mapping[str, int], str], object]


class CardPanel(QFrame):
    def __init__(self, answer: Answering, by_hand: Callable[[], object], put_aside: Callable[[], object]) -> None:
        super().__init__()
        self.setAccessibleName("Recordsheet's card")
        self.setProperty("look", "notice")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._answer, self._put_aside = answer, put_aside
        self.card: Card | None = None
        self._shown_at = self._tapped_at = -inf
        self._details: dict[str, Options[int] | TickBox] = {}
        self._letters: dict[str, CardKey] = {}
        self._figure: DigitsField | None = None
        self._body, self._foot = down(), down()
        self._scroller = scrolling(body := holding(self._body))
        self._scroller.setProperty("look", "clear")
        self._scroller.viewport().setAutoFillBackground(False)
        body.setAutoFillBackground(False)
        self._by_hand = Button("Let me play this one", by_hand, look="link")
        links = across(self._by_hand, STRETCH, Button("My forms", put_aside, look="link", hint="Esc"))
        self.setLayout(down((self._scroller, 1), self._foot, links, gap=4, margin=(10, 8)))

    def show_card(self, card: Card, *, can_be_played: bool) -> None:
        self._by_hand.setVisible(can_be_played)
        if card == self.card:
            return
        had_caret = self.isAncestorOf(self.window().focusWidget() or self)
        self.setFocusProxy(None)  # type: ignore[arg-type]
        if had_caret:
            self.setFocus()  # Or a deleted button would hand the caret to another pane.
        self.card, self._details, self._figure, self._letters = card, {}, None, _letters_for(card)
        self.setProperty(CLICK_CONTEXT, card.name)
        self.setAccessibleDescription(" ".join([f"{card.model}.", card.what, *card.how, card.why]))
        for layout, parts in (
            (self._body, [*self._telling(card), *self._asking(card)]),
            (self._foot, self._ends(card)),
        ):
            clear_layout(layout)
            layout.addWidget(holding(down(*parts, STRETCH)))
        self._scroller.verticalScrollBar().setValue(0)
        self.setFocusProxy(self._figure)  # type: ignore[arg-type]
        self._shown_at = monotonic()
        if had_caret:
            self.take_caret()

    def lingers_for(self) -> float:
        """Give the seconds for which it must stay after a tap, or a second press would land on the player's form."""
        return max(0, self._tapped_at + SETTLING_S - monotonic())

    def take_caret(self) -> None:
        self.setFocus()

    def _telling(self, card: Card) -> Iterator[Part]:
        large = len(card.lines) < 3  # A list of enemies needs the room.
        yield Label(card.whose, tone="soft", bold=True, wrap=True)
        yield Label(card.model, size=28 if large else 22, bold=True, wrap=True)
        yield Label(card.what, size=22 if large else 17, bold=True, wrap=True)
        yield from (Label(line, size=14 if card.lines else 18, wrap=True) for line in card.how)
        if card.why:
            yield Label(card.why, tone="soft", size=13 if card.lines else 16, wrap=True)

    def _asking(self, card: Card) -> Iterator[Part]:
        yield from (across(*((self._detail(each), 1) for each in row)) for row in _in_rows(card.details, 2))
        yield from (self._line(line) for line in card.lines if line.label)
        if len(card.lines) == 1 and not card.lines[0].label:
            yield from self._keys(card.lines[0].keys)
        if card.figure:
            self._figure = DigitsField(card.figure)
            yield captioned(self._figure)

    def _line(self, line: CardLine) -> QWidget:
        name = Label(line.label, size=15, bold=True, wrap=True)
        details = [self._detail(each, is_brief=True) for each in line.details]
        if len(line.keys) == 1 and not details:
            return holding(across((name, 1), *self._keys(line.keys)))
        heading = [across((name, 1), *details[:2]), *(across(STRETCH, *row) for row in _in_rows(details[2:], 2))]
        return holding(down(*heading, *self._keys(line.keys), gap=2))

    def _keys(self, keys: Sequence[CardKey]) -> list[Part]:
        letters = {key.id: f" ({letter})" for letter, key in self._letters.items()}
        buttons = [self._button(key, shortened(key.label, 40) + letters.get(key.id, "")) for key in keys]
        most = max(1, _LETTERS_IN_A_ROW // max(len(button.text()) for button in buttons))
        rows = -(-len(buttons) // most)
        return [across(*((each, 1) for each in row), gap=3) for row in _in_rows(buttons, -(-len(buttons) // rows))]

    def _button(self, key: CardKey, text: str, *, look: str = "", hint: str = "") -> Button:
        button = Button(text, partial(self._tap, key), look=look, hint=hint)
        button.setAccessibleName(key.label)
        button.setProperty("narrow", True)
        return button

    def _detail(self, detail: CardDetail, *, is_brief: bool = False) -> QWidget:
        if not detail.options:
            tick = self._details[detail.id] = TickBox(detail.label)
            tick.setChecked(bool(detail.usual))
            tick.clicked.connect(self.take_caret)
            return tick
        options = self._details[detail.id] = Options(detail.label, dict(enumerate(detail.options)))
        options.set_value(detail.usual)
        options.activated.connect(self.take_caret)
        return options if is_brief else captioned(options)

    def _ends(self, card: Card) -> list[Part]:
        """These stay in the same place, however long the card is."""
        parts = self._keys(card.lines[-1].keys) if len(card.lines) > 1 and not card.lines[-1].label else []
        if card.go_on:
            parts.append(main := self._button(card.go_on, f"{card.go_on.label} (Enter)", look="primary"))
            main.setFont(theme.font(18, bold=True))
            main.setStyleSheet(f"min-height: {theme.target(48)}px")
        others = (self._button(key, key.label, hint=_OTHER_KEYS[key.id][1]) for key in card.others)
        return [*parts, across(*((each, 1) for each in others))]

    def _tap(self, key: CardKey) -> None:
        if self.card is None or monotonic() - self._shown_at < SETTLING_S:
            return
        details = {
            name: int(each.isChecked()) if isinstance(each, TickBox) else each.value()
            for name, each in self._details.items()
        }
        self._tapped_at = monotonic()
        self._answer(self.card.name, key.id, details, self._figure.text() if self._figure else "")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._put_aside()
        elif key := self._key_for(event):
            if not event.isAutoRepeat():
                self._tap(key)
        else:
            super().keyPressEvent(event)

    def _key_for(self, event: QKeyEvent) -> CardKey | None:
        if self.card is None or event.modifiers() & (
            Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
        ):
            return None
        if event.key() in (*ENTER_KEYS, Qt.Key.Key_Space):
            return self.card.go_on
        other = next((key for key in self.card.others if _OTHER_KEYS[key.id][0] == event.key()), None)
        return other or self._letters.get(event.text().upper())

    def focusNextPrevChild(self, forwards: bool) -> bool:
        return tab_within(self, forwards=forwards) or super().focusNextPrevChild(forwards)


def _in_rows(items: Sequence[T], size: int) -> list[Sequence[T]]:
    return [items[first : first + size] for first in range(0, len(items), size)]


def _letters_for(card: Card) -> dict[str, CardKey]:
    """Answers in words have their initials if those all differ, and the rest go down the alphabet."""
    in_words = [key for line in card.lines if not line.label for key in line.keys]
    letters = {key.label[:1].upper(): key for key in in_words}
    if len(letters) < len(in_words) or not letters.keys() <= set(ascii_uppercase):
        letters = {}
    rest = [key for line in card.lines for key in line.keys if key not in letters.values()]
    return letters | dict(zip([each for each in ascii_uppercase if each not in letters], rest, strict=False))
