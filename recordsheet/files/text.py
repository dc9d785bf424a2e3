"""Turns a text file, as people really save it, into clean text."""

import re
from pathlib import Path

from msgspec import Struct

from recordsheet.files.disk import read_bytes
from recordsheet.text.errors import Refusal

OUR_ENCODING = "utf-8"
"""The encoding of the built-in files."""

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
CODE_PAGES = {
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1257": "Baltic",
    "cp932": "Japanese",
    "gb18030": "Simplified Chinese",
    "cp949": "Korean",
    "big5hkscs": "Traditional Chinese",
}
"""The Windows code pages that a file may be taken for. A player may name any other."""


class WrongEncoding(Refusal):
    """The bytes are not text in the encoding that was tried, and may be in another."""


class FileText(Struct, frozen=True):
    text: str
    notices: tuple[str, ...]
    """How the file was read, where that was a guess."""


def read_text(path: Path, encoding: str | None = None) -> FileText:
    """Read a text file. Its encoding is detected, unless the player has named it."""
    content = read_bytes(path)
    used = encoding or _detected(content)
    if used is None:
        raise WrongEncoding(
            "this is not a text file, as far as can be told. If it is, name its encoding, such as utf-8."
        )
    try:
        text = content.decode(used)
    except LookupError:
        raise Refusal(f'"{used}" is not a known encoding. Examples are utf-8, cp1252 and mac-roman.') from None
    except UnicodeError as error:
        place = f" at byte {error.start}" if isinstance(error, UnicodeDecodeError) else ""
        raise WrongEncoding(f"this is not text in {used}{place}. It is damaged, or is in another encoding.") from None
    is_guess = not encoding and used in CODE_PAGES
    return FileText(_cleaned(text), _doubts(path, text, used) if is_guess else ())


def _detected(content: bytes) -> str | None:
    import chardet  # It is slow to load, and the built-in files do not need it.

    # chardet always trusts a signature, so it takes "BMP platoon" for a picture. Two letters tell it nothing else.
    unsigned = re.sub(rb"\A[A-Za-z0-9]{2}", b"  ", content)
    return chardet.detect(
        unsigned, include_encodings=[*_UNICODE, *CODE_PAGES], max_bytes=len(content) + 1, compat_names=False
    )["encoding"]


def _doubts(path: Path, text: str, code_page: str) -> tuple[str, ...]:
    """Quote the first word that may have been misread. Dashes and quotes are the same in every code page."""
    doubtful = re.search(r"\w{0,20}[^\x00-\x7f\W]\w{0,20}", text)
    if doubtful is None:
        return ()
    advice = f'If "{doubtful[0]}" looks wrong, name its encoding or save it as UTF-8.'
    return (f"{path.name} is not UTF-8, and was read as {code_page}. {advice}",)


def _cleaned(text: str) -> str:
    text = re.sub(r"\r\r\n|\r\n?", "\n", text).lstrip("\ufeff").removesuffix("\x1a")
    if text.lstrip().startswith("```") and text.rstrip().endswith("\n```"):  # It was copied from a forum.
        return "\n" + text.strip().partition("\n")[2].removesuffix("```")
    return text
