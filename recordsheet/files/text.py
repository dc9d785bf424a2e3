"""Turns a text file, as people really save it, into clean text."""

import codecs
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from recordsheet.engine.errors import Refusal
from recordsheet.files.disk import read_bytes

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_CODE_PAGES = ["cp1250", "cp1251", "cp1253", "cp1254", "cp1257", "cp932", "gbk"]
# Another alphabet read as Western shows as runs of accented letters, or as odd signs inside words.
_NOT_WESTERN = re.compile(r"[À-ÖØ-öø-ÿ]{4}|\b[À-ÖØ-öø-ÿ]{3}\b|[£¥¯³¹¼¾¿][a-z]|[a-z][£¥¯¹¼¾¿]|\ufffd")


class Notice(UserWarning):
    """Something that a player should know about how his file was read."""


@contextmanager
def notices() -> Iterator[list[str]]:
    """Collects the notices given inside, for the caller to show afterwards."""
    found: list[str] = []
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", Notice)
        yield found
    found += dict.fromkeys(str(warning.message) for warning in caught if warning.category is Notice)


def notify(message: str) -> None:
    warnings.warn(message, Notice, stacklevel=2)


def read_text(path: Path) -> str:
    text = _decoded(read_bytes(path), path.name)
    if "\x00" in text:
        raise Refusal("this is not a text file.")
    return re.sub(r"\r\r\n|\r\n?", "\n", text).lstrip("\ufeff").removesuffix("\x1a")


def _decoded(content: bytes, name: str) -> str:
    marked = next((encoding for mark, encoding in _MARKS if content.startswith(mark)), None)
    start = content[:200]
    if marked is None and start.count(0) * 4 > len(start):
        marked = "utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"
    try:
        return content.decode(marked or "utf-8")
    except UnicodeDecodeError as error:
        if marked:
            raise Refusal(f"the text is damaged at byte {error.start}.") from None
    if b"\x00" in content:
        raise Refusal("this is not a text file.")
    page = _code_page(content)
    text = content.decode(page, errors="replace")
    # Dashes and quotes are the same in every Windows code page, so only letters can have been misread.
    if word := re.search(r"\w*[^\x00-\x7f\W]\w*|\ufffd", text):
        notify(f'{name} is not UTF-8, and was read as {page}. If "{word[0][:40]}" looks wrong, save it as UTF-8.')
    return text


def _code_page(content: bytes) -> str:
    if not _NOT_WESTERN.search(content.decode("cp1252", errors="replace")):
        return "cp1252"
    from charset_normalizer import from_bytes  # Slow to load, and seldom needed.

    words = re.findall(rb"[A-Za-z]*[\x80-\xff][A-Za-z\x80-\xff]*", content[:200_000])
    if sum(min(word) >= 0x80 for word in words) * 2 > len(words) and _reads_as_russian(b" ".join(words)):
        return "cp1251"
    best = from_bytes(b" ".join(words * 8), cp_isolation=_CODE_PAGES).best()
    return best.encoding if best else "cp1252"


def _reads_as_russian(words: bytes) -> bool:
    # A name or two is too little for the detector, and Cyrillic is by far the likeliest alphabet here.
    text = words.decode("cp1251", errors="replace")
    return all(re.fullmatch(r"[А-ЯЁІЇЄ]?[а-яёіїє]*|[А-ЯЁІЇЄ]+|\W+", word) for word in text.split())
