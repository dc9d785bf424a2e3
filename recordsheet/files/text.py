"""Turns a text file, as people really save it, into clean text."""

import codecs
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from recordsheet.files.disk import read_bytes
from recordsheet.text.errors import Refusal

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
# Detectors such as charset-normalizer misjudge a file whose only foreign words are a name or two. What does tell
# the Windows code pages apart there is which of them spells those words with the letters of one language.
_LATIN_ALPHABETS = (
    ("cp1252", ("àâæçéèêëîïôœùûüÿ", "äöüßé", "áéíóúüñ", "áâãàçéêíóôõú", "àèéìòù", "åäæöøüé", "áðéíóúýþæö")),
    ("cp1250", ("ąćęłńóśźż", "áčďéěíňóřšťúůýž", "áäčďéíĺľňóôŕšťúýž", "áéíóöőúüű", "čćđšž", "ăâîşţ")),
    ("cp1254", ("çğıi̇öşü",)),
    ("cp1257", ("ąčęėįšųūž", "āčēģīķļņšūž")),
)
_OTHER_ALPHABETS = (("cp1251", r"[А-ЯЁІЇЄҐ]?[а-яёіїєґ]*|[А-ЯЁІЇЄҐ]+"), ("cp1253", r"[Ά-Ω]?[ά-ώ]*|[Ά-Ω]+"))
_SIGNS = "\u00a0–—‘’‚“”„…«»°×·€№©½"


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
    text = re.sub(r"\r\r\n|\r\n?", "\n", text).lstrip("\ufeff").removesuffix("\x1a")
    if text.lstrip().startswith("```") and text.rstrip().endswith("\n```"):  # As copied from a forum.
        return "\n" + text.strip().partition("\n")[2].removesuffix("```")
    return text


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
    foreign = b" ".join(word for word in re.findall(rb"[A-Za-z\x80-\xff]+", content[:200_000]) if not word.isascii())

    def words(page: str) -> list[str]:
        text = re.sub(f"[{_SIGNS}]", " ", foreign.decode(page, errors="replace"))
        return [word for word in text.split() if not word.isascii()]

    if any(len(word) > 2 and not re.search("[A-Za-z]", word) for word in words("cp1251")):
        for page, spelling in _OTHER_ALPHABETS:
            if all(re.fullmatch(spelling, word) for word in words(page)):
                return page
    for page, alphabets in _LATIN_ALPHABETS:
        letters = {letter for letter in "".join(words(page)).lower() if not letter.isascii()}
        if any(letters <= set(alphabet) for alphabet in alphabets):
            return page
    return "cp1252"
