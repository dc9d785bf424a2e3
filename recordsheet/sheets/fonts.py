"""Measures text and fits it to a width. Fonts differ between systems, so nothing is assumed about them."""

import re
from functools import cache, lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontMetricsF, QTextLayout, QTextOption

FAMILIES = ["Inter", "Segoe UI", "Helvetica Neue", "Noto Sans", "Liberation Sans", "DejaVu Sans"]
FINE = 10
"""Pages are painted in tenths of a point, because Qt sizes fonts in whole pixels."""
SMALLEST = 6.0
LEADING = 1.22

_MEASURING_SIZE = 20.0
_WORD_JOINER = "\u2060"
_BOLD = QFont.Weight(QFont.Weight.Bold - 1)
"""Finds a font's real bold. At full weight, Qt fakes a missing one in a PDF by writing the text twice."""


@cache
def font(size: float, bold: bool) -> QFont:
    found = QFont(FAMILIES)
    found.setPixelSize(round(size * FINE))
    found.setWeight(_BOLD if bold else QFont.Weight.Normal)
    found.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    # Substituted glyphs lose their characters in a PDF, where the text should read as it was typed.
    for feature in ("calt", "liga"):
        found.setFeature(QFont.Tag(feature), 0)
    return found


@cache
def _metrics(bold: bool) -> QFontMetricsF:
    return QFontMetricsF(font(_MEASURING_SIZE, bold))


@lru_cache(maxsize=20_000)
def _width_at_one_point(text: str, bold: bool) -> float:
    return _metrics(bold).horizontalAdvance(text) / (_MEASURING_SIZE * FINE)


def width(text: str, size: float, bold: bool = False) -> float:
    return _width_at_one_point(text, bold) * size


@lru_cache(maxsize=20_000)
def fit(text: str, room: float, size: float, bold: bool, shrinks: bool = True) -> tuple[float, tuple[str, ...]]:
    """Give the size and lines at which the text fits the width.

    It shrinks a little to save a line, and otherwise wraps.
    """
    if width(text, size, bold) <= max(0, room):
        return size, (text,) if text else ()
    if not shrinks and len(lines := wrapped(text, room, size, bold)) <= 20:
        return size, lines
    least = max(SMALLEST, size * 0.6 if size > 12 else size - 1.5)
    shrunk = int(room / width(text, 1, bold) * FINE) / FINE
    if shrunk >= least:
        return shrunk, (text,)
    lines = wrapped(text, room, least, bold)
    return (least, lines) if len(lines) <= 3 else (SMALLEST, wrapped(text, room, SMALLEST, bold))


@lru_cache(maxsize=20_000)
def elided(text: str, room: float, size: float, bold: bool) -> str:
    if width(text, size, bold) <= room + 0.05:
        return text
    return _metrics(bold).elidedText(text, Qt.TextElideMode.ElideRight, room / size * _MEASURING_SIZE * FINE)


@lru_cache(maxsize=20_000)
def cut_in_the_middle(name: str, room: float, size: float, bold: bool) -> str:
    """Fit a name to the width and keep its end, which is often all that tells it from the next."""
    if width(name, size, bold) <= room:
        return name
    return _metrics(bold).elidedText(name, Qt.TextElideMode.ElideMiddle, room / size * _MEASURING_SIZE * FINE)


@lru_cache(maxsize=20_000)
def wrapped(text: str, room: float, size: float, bold: bool) -> tuple[str, ...]:
    """Break text into lines that fit the width. A figure such as 3/2/1 or a name such as Mk-II stays whole."""
    joined = re.sub(r"(?<=[-–—/])(?=\S)", _WORD_JOINER, " ".join(text.split()))
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout = QTextLayout(joined, font(_MEASURING_SIZE, bold))
    layout.setTextOption(option)
    layout.beginLayout()
    lines, utf16 = [], joined.encode("utf-16-le", "surrogatepass")  # Qt counts in UTF-16.
    while (line := layout.createLine()).isValid():
        line.setLineWidth(room / size * _MEASURING_SIZE * FINE)
        lines.append(utf16[2 * line.textStart() : 2 * (line.textStart() + line.textLength())])
    layout.endLayout()
    return tuple(line.decode("utf-16-le", "surrogatepass").replace(_WORD_JOINER, "").strip() for line in lines)
