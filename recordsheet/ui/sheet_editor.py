"""The sheet that a player works on: clicks, keys and typing over its figures."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QApplication, QMenu

from recordsheet.engine.battle import Action
from recordsheet.engine.errors import Refusal
from recordsheet.engine.words import capital
from recordsheet.files.library import Library
from recordsheet.sheets.boxes import Box
from recordsheet.sheets.games import sheets_for
from recordsheet.ui.accessibility import announce_focus
from recordsheet.ui.controls import ENTER_KEYS, Label, literal
from recordsheet.ui.field_editor import FieldEditor
from recordsheet.ui.layouts import across, holding
from recordsheet.ui.open_battle import Document
from recordsheet.ui.sheet_view import SheetView
from recordsheet.ui.typed_edits import TypedEdits

_ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}
_MOST_CAUSES = 6


class SheetEditor(SheetView):
    edited = Signal(object)
    """The field that was typed over, once its entry is in the history."""
    refused = Signal(str)
    looked_up = Signal(int)
    escaped = Signal()

    def __init__(self, document: Document, library: Library) -> None:
        super().__init__("Record sheet")
        self.document, self.typed = document, TypedEdits(document.game, library)
        self.battle: Any = None
        self.unit_id: int | None = None
        self.read_only = False
        self.canvas.describe = self._describe
        self._laid_out: tuple[object, object] = (None, None)
        self._editing: Box | None = None
        self._field_editor: FieldEditor | None = None
        self.canvas.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.canvas.setMouseTracking(True)
        self.canvas.installEventFilter(self)
        self._name = Label(bold=True)
        self._name_tag = holding(across(self._name, margin=(8, 2)), "card")
        self._name_tag.setParent(self)
        self._name_tag.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._name_tag.hide()
        self.verticalScrollBar().valueChanged.connect(self._show_name)

    def _show_name(self) -> None:
        """Once the heading has scrolled away, a tag says whose sheet this is."""
        alone = len({box.unit for box in self.live[:1] + self.live[-1:]}) == 1
        self._name.setText(self.battle.unit(self.unit_id).name[:40] if self.unit_id else "")
        self._name_tag.adjustSize()
        self._name_tag.move(self.viewport().width() - self._name_tag.width() - 2, 2)
        self._name_tag.setVisible(alone and self.verticalScrollBar().value() > 45 * self.canvas.zoom)

    @property
    def live(self) -> list[Box]:
        return self.canvas.live

    def _describe(self, box: Box) -> tuple[str, str]:
        """Its name and value, for a screen reader."""
        unit = self.battle.unit(box.unit)
        field = self.document.game.field(self.battle, unit, box.key[1])
        return f"{unit.name}, {field.label}", f"{box.text or field.text}{', crossed off' * (box.mark == 'slash')}"

    @property
    def editor(self) -> FieldEditor:
        if self._field_editor is None:
            editor = self._field_editor = FieldEditor(self.canvas)
            editor.entered.connect(self._enter)
            editor.left.connect(self.settle)
            editor.escaped.connect(self._shut)
            editor.pasted.connect(self._paste)
        return self._field_editor

    def units_shown(self, battle: Any, unit_id: int) -> Sequence[Any]:
        return sheets_for(self.document.game.key).page_mates(battle, battle.unit(unit_id))

    def lay_out(self, battle: Any, units: Sequence[Any]) -> list[list[Box]]:
        return list(sheets_for(self.document.game.key).pages(battle, units))

    def show_unit(self, battle: Any, unit_id: int | None, *, read_only: bool = False) -> None:
        units = self.units_shown(battle, unit_id) if unit_id else []
        moved_on = unit_id != self.unit_id
        self.battle, self.unit_id, self.read_only = battle, unit_id, read_only
        if self.canvas.ghosts == read_only:
            self.canvas.ghosts = not read_only
            self.canvas.update()
        if battle is not self._laid_out[0] or units != self._laid_out[1]:
            self._laid_out = battle, units
            self._show_anew(self.lay_out(battle, units))
        self._show_name()
        if moved_on and len(units) > 1:
            self.reveal([box for box in self.live if box.unit == unit_id])

    def _show_anew(self, pages: list[list[Box]]) -> None:
        old, ring = self.live, self.canvas.ring
        self.canvas.live = [box for page in pages for box in page if box.is_live]
        self.show_pages(pages)
        self.canvas.ring = self._same_as(ring, old)
        if self.canvas.hasFocus() or self._editing is not None:
            self.canvas.update()
        if self._editing is not None and self._same_as(self._editing, old, exactly=True) is None:
            self._shut()
        if not self.canvas.hasFocus() and self._editing is None:
            seen = {(box.key, box.text, box.mark) for box in old if box.unit == self.unit_id}
            mine = [box for box in self.live if box.unit == self.unit_id]
            changed = [box for box in mine if (box.key, box.text, box.mark) not in seen] if seen else []
            self.reveal([box for box in changed if box.corner or box.fill] or changed)

    def _same_as(self, box: Box | None, old: list[Box], *, exactly: bool = False) -> Box | None:
        """The box in the new layout that stands for this one, or else the one that has taken its place."""
        if box is None or not self.live:
            return None
        twins = [other for other in self.live if other.key == box.key]
        if twins:
            return min(twins, key=lambda other: abs(other.x - box.x) + abs(other.y - box.y))
        place = next((place for place, other in enumerate(old) if other is box), 0)
        return None if exactly else self.live[min(place, len(self.live) - 1)]

    def go_to(self, box: Box | None) -> None:
        self.canvas.ring = box
        self.reveal([box] if box else [])
        announce_focus(self.canvas)
        self.canvas.update()

    def begin(self, box: Box, typed: str | None = None) -> None:
        """Open the field over this box, as it stands or with the first key typed."""
        self.go_to(box)
        if not box.field or self._is_locked():
            return
        unit = self.battle.unit(box.unit)
        field = self.document.game.field(self.battle, unit, box.field)
        try:
            choices = list(dict.fromkeys([*field.choices, *self.typed.parts(field, unit)]))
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
            self.document.play(action)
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
            self._step(step)

    def _commit(self, pasted: str = "") -> str:
        """Why what was typed cannot be kept, or nothing."""
        box, text = self._editing, pasted or self.editor.text()
        if box is None or not (pasted or self.editor.isModified()):
            self._shut()
            return ""
        field = self.document.game.field(self.battle, self.battle.unit(box.unit), box.field)
        try:
            action, last = self._action(box, text, pasted=bool(pasted))
            draft = self.document.history.attempt(action)
        except Refusal as refusal:
            return capital(str(refusal))
        self._shut()
        self.canvas.ring = last
        if draft.battle != self.document.battle:
            self.document.record(draft)
            self.edited.emit(field if last is box else None)
        return ""

    def _action(self, box: Box, text: str, *, pasted: bool) -> tuple[Action, Box]:
        start = next((place for place, other in enumerate(self.live) if other is box), 0)
        stops = [box, *(other for other in self.live[start + 1 :] if other.tab_stop and other.field)]
        stops = stops[:1] + stops[2:] if stops[1:2] and stops[1].key == box.key else stops  # A DV shows twice.
        if pasted and not box.corner:
            return self.typed.block(self.battle, stops, text)
        try:
            edit = self.typed.edit(self.battle, box.unit, box.field, _as_run(text) if pasted else text)
            self.document.history.attempt(edit)
        except Refusal:
            if box.corner or not self.typed.is_row_of_figures(text):
                raise
            return self.typed.along(self.battle, stops, text)
        return edit, box

    def _paste(self, text: str) -> None:
        if problem := self._commit(text):
            self.editor.remark(problem, "bad")

    def _step(self, step: int) -> bool:
        """Whether there was a field to go to."""
        here = next(
            (p for p, box in enumerate(self.live) if box is self.canvas.ring), -1 if step > 0 else len(self.live)
        )
        onward = self.live[here + 1 :] if step > 0 else self.live[:here][::-1]
        self.go_to(next((box for box in onward if box.tab_stop), None))
        return self.canvas.ring is not None

    def _move(self, dx: int, dy: int) -> None:
        ring = self.canvas.ring
        if ring is None:
            self._step(1)
            return

        def distance(box: Box) -> float:
            x, y = box.x + box.w / 2 - ring.x - ring.w / 2, box.y + box.h / 2 - ring.y - ring.h / 2
            along, aside = x * dx + y * dy, abs(x * dy + y * dx)
            return along + (8 if dx else 0.5) * aside if along > 2 else float("inf")

        page = next((page for page in self.canvas.pages if any(box is ring for box in page)), [])
        nearest = min((box for box in page if box.is_live), key=distance, default=ring)
        self.go_to(nearest if distance(nearest) < float("inf") else ring)

    def _causes(self, box: Box) -> list[int]:
        if box.trace is None:
            return []
        return self.document.history.causes(("units", box.unit, *box.trace[0]), box.trace[1])[-_MOST_CAUSES:]

    def _cause(self, position: int) -> str:
        entry = self.document.history[position]
        return f"{entry.moment}: {entry.text}"

    def click(self, box: Box) -> None:
        history = self.document.history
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
            label = self.document.game.field(self.battle, self.battle.unit(box.unit), box.field).label
            add(f"Change the {label}", lambda: self.begin(box))
        menu.popup(self.canvas.mapToGlobal(self.canvas.rect_of(box).bottomLeft()))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is self.canvas:
            if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
                return self._key(event)
            if isinstance(event, QMouseEvent) and self.mouse(event):
                return True
            if isinstance(event, QContextMenuEvent):
                by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
                if box := self.canvas.box_at(event.pos().toPointF()) if by_mouse else self.canvas.ring:
                    self._offer(box)
                return True
            if event.type() == QEvent.Type.FocusIn and self.canvas.ring is None and self._came_by_key(event):
                self._step(1)
        return super().eventFilter(watched, event)

    def _came_by_key(self, event: Any) -> bool:
        return event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.ShortcutFocusReason)

    def mouse(self, event: QMouseEvent) -> bool:
        pressed = event.type() in (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick)
        if pressed:
            self.settle()
        box = self.canvas.box_at(event.position())
        shapes = Qt.CursorShape
        self.canvas.setCursor(
            shapes.ArrowCursor if box is None else shapes.PointingHandCursor if box.toggle else shapes.IBeamCursor
        )
        if pressed and box is not None and event.button() == Qt.MouseButton.LeftButton:
            self.click(box)
            return True
        return False

    def _key(self, event: QKeyEvent) -> bool:
        key, ring = Qt.Key(event.key()), self.canvas.ring
        if key in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab):
            return self._step(
                -1 if key == Qt.Key.Key_Backtab or event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1
            )
        if key in _ARROWS:
            self._move(*_ARROWS[key])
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
                QApplication.sendEvent(self.editor, event)
        elif event.text() and event.text().isprintable():
            self.begin(ring, event.text())
        else:
            return False
        return True


def _as_run(block: str) -> str:
    """A grid of letters from a spreadsheet as one run, with a dash for each empty cell."""
    return " ".join(cell.strip() or "-" for line in block.strip("\r\n").splitlines() for cell in line.split("\t"))
