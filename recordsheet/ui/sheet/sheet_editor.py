"""The sheet that a player works on: clicks, keys and typing over its figures."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QFocusEvent, QInputMethodEvent, QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QMenu

from recordsheet.engine.actions.action import Action
from recordsheet.engine.log.worded import LogReader
from recordsheet.engine.state.viewer import EVERYTHING, Viewer
from recordsheet.files.library.library import Library
from recordsheet.play.games import UnknownPart
from recordsheet.play.session.live import LiveBattle
from recordsheet.sheets.boxes import Box
from recordsheet.text.errors import Refusal
from recordsheet.text.words import capital
from recordsheet.ui.sheet.counts_as import CountsAsDialog
from recordsheet.ui.sheet.field_editor import FieldEditor
from recordsheet.ui.sheet.typed_edits import TypedEdits
from recordsheet.ui.sheet.unit_sheet import UnitSheet
from recordsheet.ui.widgets.controls import ENTER_KEYS, literal
from recordsheet.ui.widgets.dialogs import present
from recordsheet.ui.widgets.sorting import in_order

_ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}
_MOST_CAUSES = 6


class SheetEditor(UnitSheet):
    edited = Signal(object)
    """The field that was typed over, once its entry is in the history."""
    refused = Signal(str)
    looked_up = Signal(int)
    escaped = Signal()
    picked = Signal(int, str)
    """Gives the unit and the part that was clicked, such as a facing of its figure."""
    secret_wanted = Signal()

    def __init__(self, live: LiveBattle, library: Library) -> None:
        super().__init__(live.game)
        self.viewer: Viewer = EVERYTHING
        self._live, self.typed = live, TypedEdits(live.game, library)
        self._editing: Box | None = None
        self._field_editor: FieldEditor | None = None
        self.canvas.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.canvas.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)
        self.canvas.setMouseTracking(True)
        self.canvas.installEventFilter(self)

    @property
    def editor(self) -> FieldEditor:
        if self._field_editor is None:
            editor = self._field_editor = FieldEditor(self.canvas)
            editor.entered.connect(self._enter)
            editor.left.connect(self.settle)
            editor.escaped.connect(self._shut)
            editor.pasted.connect(self._paste)
        return self._field_editor

    @property
    def in_use(self) -> bool:
        return super().in_use or self._editing is not None

    def show_anew(self, pages: list[list[Box]]) -> None:
        super().show_anew(pages)
        if self._editing is not None and all(box.key != self._editing.key for box in self.live):
            self._shut()

    def begin(self, box: Box, typed: str | None = None) -> None:
        """Open the field over this box, as it stands or with the first key typed."""
        self.go_to(box)
        if not box.field or self._is_locked():
            return
        unit = self.battle.unit(box.unit)
        field = self.game.field(self.battle, unit, box.field)
        try:
            choices = list(dict.fromkeys([*field.choices, *in_order(self.typed.parts(field, unit))]))
        except Refusal as refusal:
            choices = list(field.choices)
            self.refused.emit(str(refusal))
        notes = [". ".join(filter(None, [capital(field.label), field.hint, "This figure is assumed" * box.assumed]))]
        notes += [self._cause(position) for position in self._causes(box)]
        self._editing = box
        self.editor.open(self.canvas.rect_of(box), field.label, field.text, choices, "\n".join(notes))
        if typed is not None:
            self.editor.clear()
            self.editor.insert(typed)
            self.editor.setModified(True)
        elif choices and not field.text:
            self.editor.offer_all()

    def settle(self) -> None:
        """Keep what has been typed, if it can be kept, before the player's attention goes elsewhere."""
        if self._editing is not None and (problem := self._commit()):
            self._shut()
            self.refused.emit(problem)

    def mark(self, box: Box) -> None:
        self.go_to(box)
        if box.toggle is not None and not self._is_locked():
            self.play(self.typed.edit(self.battle, box.unit, *box.toggle))

    def play(self, action: Action) -> None:
        try:
            self._live.play(action)
        except Refusal as refusal:
            self.refused.emit(str(refusal))

    def _is_locked(self) -> bool:
        if self.read_only:
            self.refused.emit("This is not the sheet as it stands now, so it cannot be edited.")
        return self.read_only

    def _shut(self) -> None:
        self._editing = None
        if self.editor.hasFocus():
            self.canvas.setFocus()
        self.editor.shut()

    def _enter(self, step: int) -> None:
        if problem := self._commit():
            self.editor.remark(problem, "bad")
            self.editor.selectAll()
        elif step:
            self.step(step)

    def _commit(self, pasted: str = "") -> str:
        """Record what was typed. Give the reason if it cannot be kept, and otherwise a blank."""
        box, text = self._editing, pasted or self.editor.text()
        if box is None or not (pasted or self.editor.isModified()):
            self._shut()
            return ""
        field = self.game.field(self.battle, self.battle.unit(box.unit), box.field)
        try:
            action, last = self._action(box, text, pasted=bool(pasted))
            draft = self._live.attempt(action)
        except Refusal as refusal:
            return capital(str(refusal))
        self._shut()
        self.canvas.ring = last
        if draft.battle != self._live.battle:
            asked_before = self._live.game_play.unknown_parts(self.battle.unit(box.unit))
            self._live.play(action)
            self.edited.emit(field if last is box else None)
            unknown = self._live.game_play.unknown_parts(self._live.battle.unit(box.unit))
            self._ask_about(box.unit, [part for part in unknown if part not in asked_before])
        return ""

    def _ask_about(self, unit_id: int, unknown: list[UnknownPart]) -> None:
        """Ask what each of these counts as, one after another."""
        if not unknown:
            return
        part, unit = unknown[0], self._live.battle.unit(unit_id)

        def count_as(name: str) -> None:
            self.play(self.typed.edit(self._live.battle, unit_id, part.field, name))

        known = self.typed.parts(self.game.field(self._live.battle, unit, part.field), unit)
        dialog = CountsAsDialog(self.window(), part, known, count_as)
        dialog.finished.connect(lambda _: self._ask_about(unit_id, unknown[1:]))
        present(dialog)

    def _action(self, box: Box, text: str, *, pasted: bool) -> tuple[Action, Box]:
        start = next((place for place, other in enumerate(self.live) if other is box), 0)
        stops = [box, *(other for other in self.live[start + 1 :] if other.tab_stop and other.field)]
        if pasted and not box.cell:
            return self.typed.block(self.battle, stops, text)
        try:
            edit = self.typed.edit(self.battle, box.unit, box.field, _as_run(text) if pasted else text)
            self._live.attempt(edit)
        except Refusal:
            if box.cell or not self.typed.is_row_of_figures(text):
                raise
            return self.typed.along(self.battle, stops, text)
        return edit, box

    def _paste(self, text: str) -> None:
        if problem := self._commit(text):
            self.editor.remark(problem, "bad")

    def _causes(self, box: Box) -> list[int]:
        if box.trace is None:
            return []
        return self._live.history.causes(("units", box.unit, *box.trace[0]), box.trace[1])[-_MOST_CAUSES:]

    def _cause(self, position: int) -> str:
        entry = self._live.history[position]
        return f"{entry.moment}: {LogReader(self._live.battle, self.viewer).text(entry)}"

    def click(self, box: Box) -> None:
        history = self._live.history
        by_play = box.mark != "box" and any(history[cause].action["do"] != "edit" for cause in self._causes(box))
        if box.toggle is not None and by_play:
            self._offer(box)
        elif box.toggle is not None:
            self.mark(box)
        else:
            self.begin(box)

    def _offer(self, box: Box) -> None:
        self.go_to(box)
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

        def add(text: str, chosen: Callable[[], object]) -> None:
            menu.addAction(literal(menu.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, 700)), chosen)

        for position in self._causes(box):
            add(self._cause(position), lambda position=position: self.looked_up.emit(position))  # type: ignore[misc]
        menu.addSeparator()
        if box.toggle is not None and not self.read_only:
            add("Mark it" if box.mark in {"", "box"} and not box.trace else "Clear this mark", lambda: self.mark(box))
        if box.field and not self.read_only:
            label = self.game.field(self.battle, self.battle.unit(box.unit), box.field).label
            add(f"Change the {label}", lambda: self.begin(box))
        menu.popup(self.canvas.mapToGlobal(self.canvas.rect_of(box).bottomLeft()))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is self.canvas:
            if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
                return self._key(event)
            if isinstance(event, QInputMethodEvent):
                self._compose(event)
                return True
            if isinstance(event, QMouseEvent) and self.mouse(event):
                return True
            if isinstance(event, QContextMenuEvent):
                by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
                if box := self.canvas.box_at(event.pos().toPointF()) if by_mouse else self.canvas.ring:
                    self._offer(box)
                return True
            if (
                isinstance(event, QFocusEvent)
                and event.gotFocus()
                and self.canvas.ring is None
                and self._came_by_key(event)
            ):
                self.step(1)
        return super().eventFilter(watched, event)

    def _came_by_key(self, event: QFocusEvent) -> bool:
        return event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.ShortcutFocusReason)

    def mouse(self, event: QMouseEvent) -> bool:
        pressed = event.type() in (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick)
        if pressed:
            self.settle()
        box = self.canvas.box_at(event.position())
        part = self.canvas.part_at(event.position()) if box is None else None
        is_covered = box is None and self.canvas.is_covered_at(event.position())
        if is_covered or part is not None or (box is not None and box.toggle):
            self.canvas.setCursor(Qt.CursorShape.PointingHandCursor)
        else:
            self.canvas.setCursor(Qt.CursorShape.ArrowCursor if box is None else Qt.CursorShape.IBeamCursor)
        if not pressed or event.button() != Qt.MouseButton.LeftButton:
            return False
        if box is not None:
            self.click(box)
        elif part is not None:
            self.picked.emit(part.unit, part.part)
        elif is_covered:
            self.secret_wanted.emit()
        return box is not None or part is not None or is_covered

    def _compose(self, event: QInputMethodEvent) -> None:
        """Take what a dead key or an input method makes. Opening the field any sooner would cut it short."""
        self.canvas.show_composing(event.preeditString())
        ring, text = self.canvas.ring, event.commitString()
        if ring is None or not text:
            return
        if text.isspace() and ring.toggle is not None:
            self.mark(ring)
        else:
            self.begin(ring, text.strip() or None)

    def _key(self, event: QKeyEvent) -> bool:
        key, ring = Qt.Key(event.key()), self.canvas.ring
        if key in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab):
            return self.step(
                -1 if key == Qt.Key.Key_Backtab or event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1
            )
        if key in _ARROWS:
            self.move_ring(*_ARROWS[key])
        elif key == Qt.Key.Key_Escape:
            self.escaped.emit()
        elif ring is None:
            return False
        elif ring.toggle is not None and (key == Qt.Key.Key_Space or (key in ENTER_KEYS and not ring.field)):
            self.mark(ring)
        elif key in (*ENTER_KEYS, Qt.Key.Key_F2, Qt.Key.Key_Space):
            self.begin(ring)
        elif key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.begin(ring, "")
        elif event.matches(QKeySequence.StandardKey.Paste):
            self.begin(ring, "")
            if self._editing is not None:
                self.editor.keyPressEvent(event)
        elif event.text() and event.text().isprintable():
            self.begin(ring, event.text())
        else:
            return False
        return True


def _as_run(block: str) -> str:
    """Join a spreadsheet's grid of letters into one run, with a dash for each empty cell."""
    return " ".join(cell.strip() or "-" for line in block.strip("\r\n").splitlines() for cell in line.split("\t"))
