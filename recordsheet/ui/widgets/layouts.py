"""Short ways to lay widgets out."""

from collections.abc import Sequence
from typing import TypeVar

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import (
    QApplication,
    QFrame,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

L = TypeVar("L", QHBoxLayout, QVBoxLayout)
STRETCH = None
Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | None
_DEEPEST_FORM = 5
"""How many levels of widgets lie between a control and the panel that holds its form."""


def _filled(layout: L, parts: Sequence[Part], gap: int, margin: int | tuple[int, int]) -> L:
    sides, ends = margin if isinstance(margin, tuple) else (margin, margin)
    layout.setContentsMargins(sides, ends, sides, ends)
    layout.setSpacing(gap)
    for part in parts:
        item, stretch = part if isinstance(part, tuple) else (part, 0)
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QWidget):
            layout.addWidget(item, stretch)
        else:
            layout.addLayout(item, stretch)
    return layout


def across(*parts: Part, gap: int = 6, margin: int | tuple[int, int] = 0) -> QHBoxLayout:
    return _filled(QHBoxLayout(), parts, gap, margin)


def down(*parts: Part, gap: int = 6, margin: int | tuple[int, int] = 0) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, gap, margin)


def holding(layout: QLayout, look: str = "") -> QFrame:
    frame = QFrame()
    frame.setProperty("look", look)
    frame.setLayout(layout)
    return frame


def scrolling(content: QWidget) -> QScrollArea:
    area = QScrollArea()
    area.setWidget(content)
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return area


def clear_layout(layout: QLayout) -> None:
    """Remove and delete all that a layout holds. Items are taken, so that no wrapper outlives its item."""
    while (item := layout.takeAt(0)) is not None:
        if (widget := item.widget()) is not None:
            widget.hide()
            widget.deleteLater()


def tab_within(root: QWidget, *, forwards: bool) -> bool:
    """Move the caret round one pane in the order of its layout, which holds for rows added late too."""
    focus, reasons = root.focusWidget(), Qt.FocusReason
    takes_tab = (w for w in _in_layout_order(root) if w.focusPolicy() & Qt.FocusPolicy.TabFocus or w is focus)
    stops = [widget for widget in takes_tab if widget.isVisible() and widget.isEnabled()]
    if focus not in stops:
        return False
    following = stops[(stops.index(focus) + (1 if forwards else -1)) % len(stops)]
    following.setFocus(reasons.TabFocusReason if forwards else reasons.BacktabFocusReason)
    for area in root.findChildren(QScrollArea):
        if area.isAncestorOf(following):
            area.ensureWidgetVisible(following)
    return True


def _in_layout_order(part: QWidget | QLayout | None) -> list[QWidget]:
    if part is None:
        return []
    if isinstance(part, QScrollArea):
        return _in_layout_order(part.widget())
    if isinstance(part, QWidget):
        return [part, *_in_layout_order(part.layout())]
    return [widget for member in _members(part) for widget in _in_layout_order(member)]


def _members(layout: QLayout) -> list[QWidget | QLayout]:
    """List the widgets and layouts that are directly in a layout, in their order.

    `QLayout.itemAt` must not be used. PySide keeps its wrapper of the item for as long as the layout lives, and is not
    told when Qt frees the item, as it does when a widget is deleted. Wrappers of freed items corrupt the heap.
    """
    owner, directly = layout.parentWidget(), Qt.FindChildOption.FindDirectChildrenOnly
    assert owner is not None
    nearby: list[QWidget | QLayout] = [
        *owner.findChildren(QWidget, options=directly),
        *layout.findChildren(QLayout, options=directly),
    ]
    places = {layout.indexOf(member): member for member in nearby}
    return [places[place] for place in sorted(places) if place >= 0]


def settle_layouts() -> None:
    """Do the laying out that is waiting. Qt would do one level of widgets at a time, and paint them after each."""
    for _ in range(_DEEPEST_FORM):
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
