"""Light and dark, and the size of text and controls."""

from collections.abc import Mapping
from functools import cache

from msgspec import Struct
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QInputDevice, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from recordsheet.files.disk import resource
from recordsheet.sheets import fonts, painting
from recordsheet.ui.widgets import settings

LIGHT = {
    **painting.LIGHT,
    "window": "#f5f6f8",
    "card": "#ffffff",
    "desk": "#dde1e7",
    "edge": "#848ea0",
    "accent": "#23589c",
    "accent text": "#23589c",
    "good": "#256b41",
    "warning": "#7d4a00",
    "bad": "#a82b23",
    "notice": "#e2ecf9",
}
DARK = {
    **painting.DARK,
    "window": "#191c22",
    "card": "#242932",
    "desk": "#0f1115",
    "edge": "#737e92",
    "accent": "#3570bb",
    "accent text": "#8fbcf5",
    "good": "#7fd6a0",
    "warning": "#f3c277",
    "bad": "#ffa096",
    "notice": "#1f3149",
}
SCHEMES = ("system", "light", "dark")
TEXT_SIZES = (100, 115, 130, 150, 200)
"""Percent."""
FINGER = 44
"""In pixels, as WCAG asks of a target at level AAA."""

_TEXT_PIXELS = 13
_STYLE = """
QWidget {{ color: {ink}; }}
QLabel[tone="soft"] {{ color: {soft}; }}
QLabel[tone="good"] {{ color: {good}; }}
QLabel[tone="warning"] {{ color: {warning}; }}
QLabel[tone="bad"] {{ color: {bad}; }}
QFrame[look="card"] {{ background: {card}; border: 1px solid {line}; border-radius: 6px; }}
QFrame[look="prompt"] {{ background: {card}; border: 2px solid {accent text}; border-radius: 8px; }}
QFrame[look="notice"] {{ background: {notice}; border-bottom: 1px solid {line}; }}
QFrame[look="trouble"] {{ background: {new}; border-bottom: 1px solid {line}; }}
QFrame[look="bar"] {{ border-bottom: 1px solid {line}; }}
QPushButton, QLineEdit, QComboBox {{
    background: {card}; border: 1px solid {line}; border-radius: 6px; min-height: {control}px; padding: 0 9px;
}}
QLineEdit, QComboBox {{ border-color: {edge}; padding: 0 6px; }}
QPushButton:hover {{ border-color: {accent text}; }}
QPushButton:pressed {{ background: {pill}; }}
QPushButton:disabled, QLineEdit:disabled, QComboBox:disabled {{ color: {edge}; background: {window}; }}
QPushButton:checked, QPushButton[look="primary"]:enabled {{
    background: {accent}; border-color: {accent}; color: {on colour}; font-weight: bold;
}}
QPushButton[look="small"], QPushButton[low="true"] {{ min-height: {small}px; }}
QPushButton[look="segment"], QPushButton[narrow="true"] {{ padding: 0 3px; }}
QPushButton[look="pill"] {{ background: {pill}; border-color: {pill}; color: {soft}; border-radius: 15px; }}
QPushButton[look="pill"]:checked {{ background: {ink}; border-color: {ink}; color: {window}; font-weight: normal; }}
QPushButton[look="tab"] {{
    background: none; border: none; border-bottom: 2px solid {line}; border-radius: 0; color: {soft}; padding: 0 4px;
}}
QPushButton[look="tab"]:checked {{ border-bottom: 3px solid {accent text}; color: {ink}; }}
QPushButton[look="link"] {{ background: none; border-color: transparent; color: {accent text}; padding: 0 4px; }}
QPushButton[look="link"]:checked {{ background: {pill}; }}
QPushButton:focus, QPushButton[look="primary"]:enabled:focus {{ border: 2px solid {ink}; }}
QLineEdit:focus, QComboBox:focus {{ border-color: {accent text}; background: {notice}; }}
QLineEdit[look="sheet"] {{ min-height: 0; padding: 0; border: 2px solid {accent text}; border-radius: 3px; }}
QComboBox::drop-down {{ border: none; width: 20px; }}
QComboBox::down-arrow {{ image: url("{arrow}"); width: 14px; height: 14px; }}
QCheckBox {{ min-height: {control}px; border: 1px solid transparent; border-radius: 5px; padding: 0 3px; }}
QCheckBox:disabled {{ color: {edge}; }}
QCheckBox::indicator:checked:disabled {{ background: {edge}; border-color: {edge}; }}
QCheckBox:focus {{ border-color: {accent text}; background: {notice}; }}
QCheckBox::indicator {{ width: 18px; height: 18px; border: 1px solid {edge}; border-radius: 4px; background: {card}; }}
QCheckBox::indicator:checked {{ background: {accent}; border-color: {accent}; image: url("{tick}"); }}
QListWidget::item {{ min-height: {control}px; }}
QListWidget::item:selected {{ background: {accent}; color: {on colour}; }}
QListWidget::indicator {{ width: 18px; height: 18px; border: 1px solid {edge}; border-radius: 4px; }}
QListWidget::indicator:unchecked {{ background: {card}; }}
QListWidget::indicator:checked {{ background: {accent}; border-color: {on colour}; image: url("{tick}"); }}
QScrollArea, QAbstractItemView[look="flat"] {{ border: none; background: {window}; }}
QScrollArea[look="clear"] {{ background: transparent; }}
QTableView[look="list"] {{ background: {card}; border: 1px solid {line}; border-radius: 6px; padding: 2px; }}
QTableView[look="list"]:focus {{ border-color: {accent text}; }}
QTableView[look="list"]::item {{ padding: 0 4px; border: none; outline: 0; }}
QTableView[look="list"]::item:selected {{ background: {pill}; color: {ink}; }}
QTableView[look="list"]::item:selected:active {{ background: {notice}; }}
QTableView[look="list"] QHeaderView {{ background: {card}; }}
QTableView[look="list"] QHeaderView::section {{
    background: {card}; color: {soft}; border: none; border-bottom: 1px solid {line}; padding: 0 6px;
}}
QTableView[look="flat"] {{ padding: 2px 4px 0 8px; }}
QScrollBar {{ background: transparent; }}
QScrollBar:vertical {{ width: 12px; }}
QScrollBar:horizontal {{ height: 12px; }}
QScrollBar::handle {{ background: {edge}; border-radius: 3px; margin: 3px; min-height: 30px; min-width: 6px; }}
QScrollBar::handle:disabled {{ background: none; }}
QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
QMenu::item:selected, QMenuBar::item:selected {{ background: {accent}; color: {on colour}; }}
QMenu::item:disabled {{ color: {edge}; }}
QMainWindow::separator, QSplitter::handle {{ background: {line}; width: 1px; height: 1px; }}
QToolTip {{ background: {card}; color: {ink}; border: 1px solid {edge}; }}
"""
_TOUCH_STYLE = """
QComboBox QAbstractItemView::item, QAbstractItemView[look="choices"]::item {{ min-height: {control}px; }}
QComboBox::item {{ height: {control}px; }}
QMenu::item, QMenuBar::item {{ padding: 14px; }}
QMenu::indicator {{ left: 6px; }}
QCheckBox::indicator {{ width: 28px; height: 28px; }}
QScrollBar:vertical {{ width: 24px; }}
QScrollBar:horizontal {{ height: 24px; }}
"""
_ROLES = {
    "Window": "window",
    "WindowText": "ink",
    "Base": "card",
    "AlternateBase": "window",
    "Text": "ink",
    "Button": "card",
    "ButtonText": "ink",
    "PlaceholderText": "soft",
    "Highlight": "accent",
    "HighlightedText": "on colour",
    "Link": "accent text",
}


class _Look(Struct, frozen=True):
    dark: bool = False
    size: int = 100
    touch: bool = False


_applied: _Look | None = None


def _look() -> _Look:
    return _applied or _Look()


def colours() -> Mapping[str, str]:
    return DARK if _look().dark else LIGHT


def colour(role: str) -> QColor:
    return QColor(colours()[role])


def scheme() -> str:
    return str(settings.recall("scheme", SCHEMES[0]))


def text_size() -> int:
    size = str(settings.recall("text_size", ""))
    return int(size) if size in map(str, TEXT_SIZES) else TEXT_SIZES[0]


def wants_touch() -> bool:
    """Tell whether to use big controls. The default is yes wherever there is a touch screen."""
    if (chosen := settings.recall("touch")) is not None:
        return bool(chosen == "yes")
    return any(device.type() == QInputDevice.DeviceType.TouchScreen for device in QInputDevice.devices())


def for_touch() -> bool:
    return _look().touch


def scale() -> float:
    """Give how much larger than usual the player wants his text."""
    return _look().size / 100


def is_cramped(widget: QWidget) -> bool:
    """Tell whether a widget's window is so narrow that the roster and the panel must give way."""
    return widget.window().width() < px(1_150)


def px(pixels: float) -> int:
    """Scale a length by the player's text size."""
    return round(pixels * _look().size / 100)


def target(pixels: float) -> int:
    """Give the least width and height of something that is clicked or tapped."""
    return max(px(pixels), FINGER * for_touch())


def font(pixels: float = _TEXT_PIXELS, *, bold: bool = False) -> QFont:
    return _font(px(pixels), bold)


@cache
def _font(pixels: int, bold: bool) -> QFont:
    found = QFont(fonts.FAMILIES)
    found.setPixelSize(pixels)
    found.setBold(bold)
    return found


def apply() -> None:
    """Bring the application into line with the settings and the system."""
    global _applied
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    dark = scheme() == "dark" or (scheme() != "light" and app.styleHints().colorScheme() == Qt.ColorScheme.Dark)
    look = _Look(dark, text_size(), wants_touch())
    if look == _applied:
        return
    _applied = look
    palette = QPalette(colour("window"))
    for role, name in _ROLES.items():
        palette.setColor(getattr(QPalette.ColorRole, role), colour(name))
    app.setPalette(palette)
    app.setFont(font())
    pictures = {name: resource(f"{name}.svg").as_posix() for name in ("tick", "arrow")}
    style = _STYLE + _TOUCH_STYLE * look.touch
    app.setStyleSheet(style.format_map({**colours(), **pictures, "control": target(30), "small": target(27)}))
    app.setFont(font())  # On Windows, the first style sheet brings back the system's font for menus and lists.
