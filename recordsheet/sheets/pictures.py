"""This module makes a player's picture fit to keep in a battle, and reads a kept one back."""

from functools import lru_cache
from pathlib import Path

from PySide6.QtCore import QBuffer, QByteArray, QIODevice, QSize, Qt
from PySide6.QtGui import QColorSpace, QImage, QImageReader, QImageWriter, QPainter

from recordsheet.files.disk import read_bytes
from recordsheet.text.errors import Refusal, at

LARGEST_FILE = 50 * 2**20
MOST_MEGAPIXELS = 65
LONGEST_SIDE = 1600
SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".tif", ".tiff", ".gif", ".bmp", ".heic", ".heif", ".avif")
"""A file with one of these is meant as a picture, though Qt cannot read the last three."""
FILE_KINDS = " ".join(f"*{suffix} *{suffix.upper()}" for suffix in SUFFIXES)

_FORMATS = {b"jpeg", b"png", b"webp", b"tiff", b"gif", b"bmp"}
_QUALITY = 85
_START_OF_SCAN, _END_OF_JPEG = b"\xff\xda", b"\xff\xd9"


def prepared(path: Path) -> bytes:
    """Give the picture in this file as a JPEG that is upright, small, and without any metadata."""
    with at(str(path)):
        content = read_bytes(path, LARGEST_FILE)
        # By name, because Qt's TIFF reader crashes if Python frees a buffer before the reader that uses it.
        return _as_jpeg(_upright(QImageReader(str(path)), content))


@lru_cache(maxsize=4)
def set_up_picture(picture: bytes | None) -> bytes:
    """Give a scenario's picture as a JPEG to draw. One from a script is kept as it came, in any format."""
    with at("The set-up picture"):
        if picture is None:
            raise Refusal("it is damaged in the battle's file. Choose it again.")
        buffer = QBuffer()
        buffer.setData(picture)
        reader = QImageReader(buffer)
        try:
            return _as_jpeg(_upright(reader, picture))
        finally:
            reader.setFileName("")  # This makes the reader let go of the buffer before Python frees it.


def _as_jpeg(image: QImage) -> bytes:
    if max(image.width(), image.height()) > LONGEST_SIDE:
        fitting = image.size().scaled(LONGEST_SIDE, LONGEST_SIDE, Qt.AspectRatioMode.KeepAspectRatio)
        image = image.scaled(fitting.expandedTo(QSize(1, 1)), mode=Qt.TransformationMode.SmoothTransformation)
    if image.colorSpace().isValid():
        image.convertToColorSpace(QColorSpace(QColorSpace.NamedColorSpace.SRgb))
    # Only the pixels go over to a new image, since Qt would write the old one's comments and profile out again.
    bare = QImage(image.size(), QImage.Format.Format_RGB32)
    bare.fill(Qt.GlobalColor.white)
    with QPainter(bare) as painter:
        painter.drawImage(bare.rect(), image)
    return encoded(bare, b"jpeg", _QUALITY)


def _upright(reader: QImageReader, content: bytes) -> QImage:
    reader.setDecideFormatFromContent(True)
    if reader.format().data() not in _FORMATS:
        raise Refusal("this is not a picture that can be read. Save it as JPEG, PNG, WebP, TIFF, GIF or BMP.")
    size = reader.size()
    if size.width() * size.height() > MOST_MEGAPIXELS * 10**6:
        raise Refusal(
            f"the picture is {size.width():,} by {size.height():,} pixels: the most is {MOST_MEGAPIXELS} megapixels."
        )
    # Qt would fill the missing part of a JPEG with grey, and say nothing.
    if reader.format().data() == b"jpeg" and _is_cut_short(content):
        raise Refusal("the picture is damaged: its file is cut short.")
    reader.setAutoTransform(True)
    image = reader.read()
    if image.isNull():
        raise Refusal(f"the picture is damaged, and cannot be read ({reader.errorString().lower()}).")
    return image


def _is_cut_short(jpeg: bytes) -> bool:
    """The segments before the pixels are stepped over, since a camera's thumbnail there has an end of its own."""
    place = 2
    while jpeg.startswith(b"\xff", place) and not jpeg.startswith((_START_OF_SCAN, b"\xff\xff"), place):
        place += 2 + int.from_bytes(jpeg[place + 2 : place + 4])
    return jpeg.find(_END_OF_JPEG, place) < 0


def encoded(image: QImage, kind: bytes, quality: int = -1) -> bytes:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QImageWriter(buffer, QByteArray(kind))
    writer.setQuality(quality)
    if not writer.write(image):
        raise Refusal(f"the picture cannot be made ({writer.errorString().lower()}).")
    return bytes(buffer.data().data())


@lru_cache(maxsize=8)
def decoded(picture: bytes) -> QImage:
    """Read a kept picture. One that is no JPEG, as in a file that another program made, gives a null image."""
    buffer = QBuffer()
    buffer.setData(picture)
    reader = QImageReader(buffer, QByteArray(b"jpeg"))
    reader.setAutoDetectImageFormat(False)
    return reader.read()
