"""The panel on the right: a tab for each of the game's forms, and in their place a past entry or its correction."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QStackedWidget, QWidget

from recordsheet.play.desks.desk import Desk
from recordsheet.play.desks.view import Caret, EntryView, FormView, View
from recordsheet.ui.dice.action_panel import ActionPanel
from recordsheet.ui.dice.correction_panel import CorrectionPanel
from recordsheet.ui.dice.entry_panel import EntryPanel
from recordsheet.ui.widgets.controls import Segments
from recordsheet.ui.widgets.layouts import down, holding, tab_within


class SidePanel(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._caret = Caret()
        titles = {advisor.id: advisor.title for advisor in desk.live.game_play.advisors if advisor.has_a_tab}
        self.tabs = Segments("What to do", titles, look="tab")
        self.action, self._entry, self._review = ActionPanel(desk), EntryPanel(desk), CorrectionPanel(desk)
        self._stack = QStackedWidget()
        for panel in (self.action, self._entry, self._review):
            self._stack.addWidget(panel)
        self._forms = holding(down(self.tabs, (self._stack, 1), gap=2))
        self._card: QWidget | None = None
        self._layout = down((self._forms, 1), gap=0)
        self.setLayout(self._layout)
        self.tabs.chosen.connect(self._tab_chosen)

    def show_view(self, view: View) -> None:
        had_caret = self.isAncestorOf(self.window().focusWidget() or self)
        self.tabs.set_value(view.form)
        self.tabs.setVisible(not view.in_the_past)
        if isinstance(view.panel, FormView):
            self._stack.setCurrentWidget(self.action)
            self.action.show_view(view.panel)
        elif isinstance(view.panel, EntryView):
            self._stack.setCurrentWidget(self._entry)
            self._entry.show_view(view.panel)
        else:
            self._stack.setCurrentWidget(self._review)
            self._review.show_view(view.panel)
        was, self._caret = self._caret, view.caret
        if was != view.caret and (had_caret or view.caret.insists):
            self.take_caret()

    def make_room_for(self, card: QWidget, strip: QWidget) -> None:
        """Take in the solo opponent's card, and the strip that stands for it above the forms."""
        self._card = card
        card.hide()
        self._layout.insertWidget(0, strip)
        self._layout.addWidget(card, 1)

    def show_card(self, is_shown: bool) -> None:
        if self._card is not None and is_shown == self._card.isHidden():
            focus = self.window().focusWidget()
            is_typing_elsewhere = isinstance(focus, QLineEdit) and focus.isVisible() and not self.isAncestorOf(focus)
            self._card.setVisible(is_shown)
            self._forms.setVisible(not is_shown)
            if not is_typing_elsewhere:
                self.take_caret()

    def roll_all(self) -> None:
        """In the past it only rolls. A correction is applied by its own button."""
        desk = self._desk
        if self._forms.isHidden():
            return
        if not desk.panel.in_the_past or (
            desk.panel.correction is not None and desk.panel.correction.request is not None
        ):
            (self._review if self._stack.currentWidget() is self._review else self.action).pad.go_on()

    def take_caret(self) -> None:
        if self._card is not None and self._forms.isHidden():
            self._card.setFocus()
        elif self._stack.currentWidget() is self.action:
            self.action.take_caret(self._caret.control)
        elif self._stack.currentWidget() is self._review:
            self._review.pad.field.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self._desk.panel.in_the_past:
            self._desk.panel.back_to_now()
        else:
            super().keyPressEvent(event)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        # Tab stays among the dice, since the way back would lead through every field of the sheet. F6 leaves.
        return tab_within(self, forwards=forwards) or super().focusNextPrevChild(forwards)

    def _tab_chosen(self) -> None:
        by_arrow_keys = any(button.hasFocus() for button in self.tabs.buttons)
        self._desk.show_form(self.tabs.value(), takes_caret=not by_arrow_keys)
