"""Puts pages on paper: a PDF or a printer."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, Qt
from PySide6.QtGui import QGuiApplication, QImage, QPagedPaintDevice, QPageLayout, QPageSize, QPainter, QPdfWriter

from recordsheet.sheets.boxes import Block
from recordsheet.sheets.fonts import FINE
from recordsheet.sheets.glyphs import glyph_warning, without_glyphs
from recordsheet.sheets.pages import HEIGHT, WIDTH, Page
from recordsheet.sheets.painting import LIGHT, paint
from recordsheet.text.errors import Refusal

PAPERS = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}
POINTS_PER_INCH = 72
_TOP = 30.0
_PIXELS_PER_POINT, _PICTURE_BORDER = 2.5, 13


def start_qt() -> None:
    """Start Qt without a screen if it is not running, since text cannot be measured otherwise."""
    if QGuiApplication.instance() is None:
        if sys.platform == "linux":
            os.environ["QT_QPA_PLATFORM"] = "offscreen"
        QGuiApplication([])


def page_layout(paper: str) -> QPageLayout:
    return QPageLayout(QPageSize(PAPERS[paper]), QPageLayout.Orientation.Portrait, QMarginsF())


def paint_sheet(painter: QPainter, page: Page, width: float, height: float) -> None:
    """Paint on paper of this size in points. A smaller paper than ours gets the page scaled down."""
    scale = min(1, (width - 2 * _TOP) / WIDTH, (height - 2 * _TOP) / HEIGHT)
    painter.save()
    painter.translate((width - WIDTH * scale) / 2, (height - HEIGHT * scale) / 2)
    painter.scale(scale, scale)
    paint(painter, page, LIGHT)
    painter.restore()


def print_pages(device: QPagedPaintDevice, pages: Iterable[Page]) -> str:
    """Print, and give a warning if any character came out as a box."""
    painter = QPainter()
    missing: set[str] = set()
    if not painter.begin(device):
        raise Refusal("the printer could not be started.")
    try:
        layout = device.pageLayout()
        layout.setUnits(QPageLayout.Unit.Point)
        paper, edges = layout.fullRect(), layout.minimumMargins()
        # A printer that cannot reach as near the edge as we do gets the page a little smaller.
        across = max(_TOP, edges.left(), edges.right()) - _TOP
        down = max(_TOP, edges.top(), edges.bottom()) - _TOP
        painter.scale(device.logicalDpiX() / POINTS_PER_INCH, device.logicalDpiY() / POINTS_PER_INCH)
        for number, page in enumerate(pages):
            if number and not device.newPage():
                raise Refusal("the printer did not take the next page.")
            painter.save()
            painter.translate(across, down)
            paint_sheet(painter, page, paper.width() - 2 * across, paper.height() - 2 * down)
            painter.restore()
            missing |= without_glyphs(page)
    finally:
        painter.end()
    return glyph_warning(missing)


def as_image(block: Block) -> QImage:
    """Paint a block that is as wide as a page, on white and with a narrow border."""
    width, height = (round((side + 2 * _PICTURE_BORDER) * _PIXELS_PER_POINT) for side in (WIDTH, block.height))
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        painter.scale(_PIXELS_PER_POINT, _PIXELS_PER_POINT)
        painter.translate(_PICTURE_BORDER, _PICTURE_BORDER)
        paint(painter, block.boxes, LIGHT)
    return image


def write_pdf(path: Path, pages: Iterable[Page], paper: str, title: str = "") -> str:
    """Write the pages, and give a warning if any character came out as a box."""
    # Through memory, because Qt says nothing when a write fails.
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setPageLayout(page_layout(paper))
    writer.setResolution(POINTS_PER_INCH * FINE)
    writer.setTitle(title)
    writer.setCreator("Recordsheet")
    warning = print_pages(writer, pages)
    path.write_bytes(buffer.data().data())
    return warning
