"""Makes a picture fit to keep: upright, small, and with nothing in it but its pixels.

Pillow is imported only when a picture has to be decoded, so that the program starts without it.
"""

import io
import re
import struct
import warnings
from contextlib import suppress
from typing import TYPE_CHECKING, BinaryIO

from recordsheet.text.errors import Refusal

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_MEGAPIXELS = 65
LONGEST_SIDE = 1600

_FORMATS = ("JPEG", "PNG", "WEBP", "TIFF", "GIF", "BMP")
_QUALITY = 85
_ORIENTATION = 0x0112
_FAULTS = (OSError, SyntaxError, ValueError, TypeError, LookupError, EOFError, OverflowError, struct.error)
"""What Pillow's readers raise over a damaged file."""

_PNG_START = b"\x89PNG\r\n\x1a\n"
_PNG_PIXEL_CHUNKS = {b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"pHYs", b"sRGB", b"gAMA", b"cHRM"}
_PNG_END = b"\0\0\0\0IEND\xaeB`\x82"
_JPEG_START = b"\xff\xd8\xff\xe0\0\x10JFIF\0"
_JPEG_END = b"\xff\xd9"
_JPEG_END_OR_METADATA = re.compile(rb"\xff[\xd9\xe0-\xef\xfe]")
_PICTURE_START = re.compile(
    rb"\xff\xd8\xff|\x89PNG\r\n\x1a\n|RIFF.{4}WEBP|II[*+]\x00|MM\x00[*+]|GIF8[79]a|BM.{4}\x00{4}", re.DOTALL
)


class NotAPicture(Refusal):
    """The file does not even start as a picture does."""


def as_jpeg(file: BinaryIO) -> bytes:
    return _encoded(_pixels(file), "JPEG")


def without_metadata(picture: bytes) -> bytes:
    """Give the picture with only its pixels. One that has nothing else is given as it is, so it loses no quality."""
    if _is_bare_png(picture) or _is_bare_jpeg(picture):
        return picture
    return _encoded(_pixels(io.BytesIO(picture)), "JPEG" if picture.startswith(b"\xff\xd8") else "PNG")


def _is_bare_png(picture: bytes) -> bool:
    place = len(_PNG_START)
    while picture[place + 4 : place + 8] in _PNG_PIXEL_CHUNKS:
        place += 12 + int.from_bytes(picture[place : place + 4])  # A chunk is its length, kind, data and checksum.
    return picture.startswith(_PNG_START) and picture[place:] == _PNG_END


def _is_bare_jpeg(picture: bytes) -> bool:
    """A JPEG escapes 0xFF among its pixels, so the first such marker after its header must be its very end."""
    marker = _JPEG_END_OR_METADATA.search(picture, len(_JPEG_START))
    return picture.startswith(_JPEG_START) and marker is not None and picture[marker.start() :] == _JPEG_END


def _pixels(file: BinaryIO) -> "Image":
    from PIL import Image, UnidentifiedImageError

    if not _PICTURE_START.match(file.read(12)):
        raise NotAPicture("this is not a picture that can be read. Save it as JPEG, PNG, WebP, TIFF, GIF or BMP.")
    Image.MAX_IMAGE_PIXELS = None  # Ours is lower, and is checked before any pixel is read.
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(file, formats=_FORMATS) as image:
            if image.width * image.height > MOST_MEGAPIXELS * 10**6:
                size = f"{image.width:,} by {image.height:,}"
                raise Refusal(f"the picture is {size} pixels: the most is {MOST_MEGAPIXELS} megapixels.")
            image.draft(None, (LONGEST_SIDE, LONGEST_SIDE))
            image.load()
            return _upright(_on_white(_small(image), image.info.get("icc_profile")), image)
    except UnidentifiedImageError:
        raise Refusal("the picture is damaged, or of a rare kind that cannot be read. Save it again as JPEG.") from None
    except MemoryError:
        raise Refusal("there is not enough memory to read the picture. Save it at a smaller size.") from None
    except _FAULTS as error:
        raise Refusal(f"the picture is damaged, and cannot be read ({str(error).lower()}).") from None


def _small(image: "Image") -> "Image":
    from PIL.Image import Resampling

    # Pillow would clip a deeper grey to 8 bits rather than scale it, and most of the picture would be white.
    if image.mode.startswith("I"):
        image = image.convert("I").point(lambda grey: grey / 257).convert("L")
    elif image.mode == "F":
        image = image.point(lambda grey: grey * 255).convert("L")
    elif image.has_transparency_data:
        image = image.convert("RGBA")
    elif image.mode not in ("L", "RGB", "CMYK"):
        image = image.convert("RGB")
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE), Resampling.LANCZOS)
    return image


def _on_white(image: "Image", profile: bytes | None) -> "Image":
    """Only the pixels go over to a new image, in sRGB, so none of the old one's metadata can be written again."""
    from PIL import Image, ImageCms

    colours = image
    if profile:
        with suppress(ImageCms.PyCMSError):  # A broken profile costs only the exact shades.
            srgb = ImageCms.createProfile("sRGB")
            colours = ImageCms.profileToProfile(image, io.BytesIO(profile), srgb, outputMode="RGB") or image
    bare = Image.new("RGB", image.size, "white")
    bare.paste(colours.convert("RGB"), mask=image.getchannel("A") if image.mode == "RGBA" else None)
    return bare


def _upright(bare: "Image", original: "Image") -> "Image":
    from PIL import ImageOps

    with suppress(*_FAULTS):  # Broken Exif is no reason to refuse the pixels.
        bare.getexif()[_ORIENTATION] = original.getexif().get(_ORIENTATION, 1)
    ImageOps.exif_transpose(bare, in_place=True)
    return bare


def _encoded(image: "Image", kind: str) -> bytes:
    file = io.BytesIO()
    image.save(file, kind, quality=_QUALITY)
    return file.getvalue()
