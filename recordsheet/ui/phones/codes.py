"""Draws a link as a QR code."""

import segno
from PySide6.QtGui import QImage

_QUIET_SQUARES = 4
_BLACK, _WHITE = 0, 255


def code_for(link: str) -> QImage:
    """Draw a link's code at a pixel a square, always black on white, since not every camera reads the reverse."""
    rows = list(segno.make_qr(link, error="L").matrix_iter(border=_QUIET_SQUARES))
    pixels = bytes(_BLACK if is_dark else _WHITE for row in rows for is_dark in row)
    return QImage(pixels, len(rows), len(rows), len(rows), QImage.Format.Format_Grayscale8).copy()
