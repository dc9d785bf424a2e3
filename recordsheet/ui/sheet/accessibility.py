"""Shows a painted sheet to screen readers, as one child for each of its fields, cells and tick boxes."""

from functools import cache
from typing import Any

from PySide6.QtCore import QObject, QPoint, QRect
from PySide6.QtGui import QAccessible, QAccessibleEvent, QAccessibleInterface, QWindow
from PySide6.QtWidgets import QAccessibleWidget

from recordsheet.sheets.boxes import Box
from recordsheet.ui.sheet.canvas import Canvas

Role, Text = QAccessible.Role, QAccessible.Text


class _BoxInterface(QAccessibleInterface):
    """Stands for a place in the sheet's order, since the boxes themselves are made anew at every change."""

    def __init__(self, sheet: "_SheetInterface", place: int) -> None:
        super().__init__()
        self._sheet, self.place = sheet, place

    @property
    def _box(self) -> Box:
        live = self._sheet.canvas.live
        return live[self.place] if self.place < len(live) else Box()

    def isValid(self) -> bool:
        return self._sheet.isValid()

    def object(self) -> QObject:
        return None  # type: ignore[return-value]

    def window(self) -> QWindow:
        return self._sheet.window()

    def parent(self) -> QAccessibleInterface:
        return self._sheet

    def child(self, index: int) -> Any:
        return None

    def childAt(self, x: int, y: int) -> Any:
        return None

    def childCount(self) -> int:
        return 0

    def indexOfChild(self, child: QAccessibleInterface) -> int:
        return -1

    def rect(self) -> QRect:
        canvas = self._sheet.canvas
        return canvas.rect_of(self._box).translated(canvas.mapToGlobal(QPoint()))

    def role(self) -> QAccessible.Role:
        box = self._box
        return Role.Cell if box.cell else Role.EditableText if box.field else Role.CheckBox

    def state(self) -> QAccessible.State:
        box, canvas, state = self._box, self._sheet.canvas, QAccessible.State()
        flags = {
            "focusable": True,
            "focused": canvas.hasFocus() and canvas.ring is box,
            "editable": bool(box.field),
            "checkable": box.toggle is not None,
            "checked": box.toggle is not None and box.mark not in {"", "box"},
        }
        for name, value in flags.items():
            setattr(state, name, value)
        return state

    def text(self, kind: QAccessible.Text) -> str:
        box = self._box
        if not box.is_live:
            return ""
        name, value = self._sheet.canvas.describe(box)
        return {Text.Name: name, Text.Value: value, Text.Description: "assumed" * box.assumed}.get(kind, "")

    def setText(self, kind: QAccessible.Text, text: str) -> None:
        """Type a screen reader's text into the field that opens over the box."""


class _SheetInterface(QAccessibleWidget):
    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas, Role.Form)
        self.canvas = canvas
        self._boxes: list[_BoxInterface] = []

    def childCount(self) -> int:
        return len(self.canvas.live) + super().childCount()

    def child(self, index: int) -> Any:
        if not 0 <= index < len(self.canvas.live):
            return super().child(index - len(self.canvas.live))
        while len(self._boxes) <= index:
            self._boxes.append(_BoxInterface(self, len(self._boxes)))
        return self._boxes[index]

    def indexOfChild(self, child: QAccessibleInterface) -> int:
        return child.place if isinstance(child, _BoxInterface) else len(self.canvas.live) + super().indexOfChild(child)

    def focusChild(self) -> Any:
        place = _ring_place(self.canvas)
        return self.child(place) if self.canvas.hasFocus() and place >= 0 else super().focusChild()


def _ring_place(canvas: Canvas) -> int:
    return next((place for place, box in enumerate(canvas.live) if box is canvas.ring), -1)


def _interface_for(_: str, widget: QObject) -> QAccessibleInterface | None:
    return _SheetInterface(widget) if isinstance(widget, Canvas) else None


@cache
def install() -> None:
    QAccessible.installFactory(_interface_for)


def announce_focus(canvas: Canvas) -> None:
    if QAccessible.isActive() and (place := _ring_place(canvas)) >= 0:
        event = QAccessibleEvent(canvas, QAccessible.Event.Focus)
        event.setChild(place)
        QAccessible.updateAccessibility(event)
