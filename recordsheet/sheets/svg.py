"""Paints boxes into an SVG picture, for a browser to show."""

from collections.abc import Iterable, Mapping
from math import ceil

from PySide6.QtCore import QBuffer, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgGenerator

from recordsheet.sheets.boxes import Box
from recordsheet.sheets.painting import paint

# Qt names only the first of our fonts, and a browser that lacked it would fall back on one with serifs.
_FONTS = b"<style>text { font-family: Inter, system-ui, sans-serif }</style></svg>"


def as_svg(boxes: Iterable[Box], width: float, height: float, palette: Mapping[str, str]) -> bytes:
    buffer, generator = QBuffer(), QSvgGenerator()
    generator.setOutputDevice(buffer)
    generator.setViewBox(QRectF(0, 0, ceil(width), ceil(height)))
    with QPainter(generator) as painter:
        paint(painter, boxes, palette)
    return bytes(buffer.data().data()).replace(b"</svg>", _FONTS)
