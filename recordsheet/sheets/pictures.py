"""Makes a player's picture fit to keep in a battle, and reads a kept one back."""

from functools import lru_cache
from io import BytesIO
from pathlib import Path

from PySide6.QtCore import QBuffer, QByteArray, QIODevice
from PySide6.QtGui import QImage, QImageReader, QImageWriter

from recordsheet.engine.actions.photos import ERASED
from recordsheet.files.disk import reading
from recordsheet.files.pictures import as_jpeg
from recordsheet.text.errors import Refusal, at

LARGEST_FILE = 512 * 2**20
"""Has room for the most pixels that a picture may have, uncompressed, in four channels of 16 bits."""
SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".tif", ".tiff", ".gif", ".bmp", ".heic", ".heif", ".avif")
"""A file with one of these is meant as a picture, though the last three cannot be read."""
FILE_KINDS = " ".join(f"*{suffix} *{suffix.upper()}" for suffix in SUFFIXES)


def prepared(path: Path) -> bytes:
    """Give the picture in this file as a JPEG that is upright, small, and without any metadata."""
    with at(str(path)), reading(path, LARGEST_FILE) as file:
        return as_jpeg(file)


@lru_cache(maxsize=4)
def set_up_picture(picture: bytes | None) -> bytes:
    """Give a scenario's picture as a JPEG to draw. One from a script may be kept as a PNG, and at any size."""
    with at("The set-up picture"):
        if picture is None:
            raise Refusal("it is damaged in the battle's file. Choose it again.")
        if picture == ERASED:
            raise Refusal("it was taken out, and erased when the battle was closed. Choose it again.")
        return as_jpeg(BytesIO(picture))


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
