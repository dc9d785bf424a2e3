"""Makes picture files as a camera does."""

import struct

from PySide6.QtGui import QColor, QImage, QPainter

SECRET = "48.85 N, 2.35 E"


def photo(path, width=400, height=200, colour="red", orientation=1):
    """Its left half has this colour as it is stored. It carries a comment, and a JPEG has Exif too."""
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(QColor("blue"))
    with QPainter(image) as painter:
        painter.fillRect(0, 0, width // 2, height, QColor(colour))
    image.setText("Description", SECRET)
    assert image.save(str(path))
    if path.suffix.lower() == ".jpg":
        exif = b"Exif\0\0II*\0" + struct.pack("<IHHHIHHI", 8, 1, 0x112, 3, 1, orientation, 0, 0) + SECRET.encode()
        jpeg = path.read_bytes()
        path.write_bytes(jpeg[:2] + b"\xff\xe1" + struct.pack(">H", len(exif) + 2) + exif + jpeg[2:])
    return path
