"""Reads a PDF back and checks what any printed page must satisfy."""

from bisect import bisect
from functools import lru_cache
from io import BytesIO

import pdfplumber
import pytest

from recordsheet.files.writing import write_toml
from recordsheet.sheets.boxes import Box
from recordsheet.sheets.glyphs import without_glyphs

MARGIN = 10 / 25.4 * 72


def pages_in(path):
    """A PDF's pages. Parsing is most of a test's time, so a second look at the same file reuses the first."""
    return _parsed(path.read_bytes()).pages


@lru_cache(maxsize=1)
def _parsed(content):
    return pdfplumber.open(BytesIO(content))


def checked_pages(path):
    """Each page's text, once it is found to be real text, large enough, inside the margins and never overlapping."""
    pages = [_struck_once(page) for page in pages_in(path)]
    for page in pages:
        assert not page.images
        for thing in page.chars + page.lines + page.rects + page.curves:
            assert thing["x0"] >= MARGIN and thing["x1"] <= page.width - MARGIN
            assert thing["top"] >= MARGIN and thing["bottom"] <= page.height - MARGIN
        assert min(char["size"] for char in page.chars) >= 5.99
        words = page.extract_words(use_text_flow=True, x_tolerance=1)
        assert [(a["text"], b["text"]) for a, b in _level_pairs(words) if _overlap(a, b)] == []
    return [page.extract_text(use_text_flow=True, x_tolerance=1) for page in pages]


def printed(cli, tmp_path, source, *options):
    if isinstance(source, dict):
        write_toml(tmp_path / "design.toml", source)
        source = tmp_path / "design.toml"
    assert cli("print", source, "-o", tmp_path / "out.pdf", *options).status == 0
    return checked_pages(tmp_path / "out.pdf")


def _struck_once(page):
    """Where a font has no bold, as is common for Japanese, Qt strikes each letter again a hair to one side."""
    letters = [char for char in page.chars if not char["text"].isascii()]
    order = {id(char): place for place, char in enumerate(letters)}
    again = {
        max(id(a), id(b), key=order.get)
        for a, b in _level_pairs(letters)
        if a["text"] == b["text"] and abs(a["top"] - b["top"]) < 0.01 and 0 < abs(a["x0"] - b["x0"]) < 0.5
    }
    return page.filter(lambda thing: id(thing) not in again)


def _level_pairs(things):
    """Every pair that shares some of the page's height, which is far fewer than every pair."""
    things = sorted(things, key=lambda thing: thing["top"])
    tops = [thing["top"] for thing in things]
    return ((a, b) for place, a in enumerate(things) for b in things[place + 1 : bisect(tops, a["bottom"])])


def _overlap(a, b):
    across = min(a["x1"], b["x1"]) - max(a["x0"], b["x0"])
    down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
    return across > 0.5 and down > 2


def skip_without_a_font_for(*names):
    if missing := without_glyphs(map(Box, names)):
        pytest.skip(f"no font here has U+{ord(min(missing)):04X}")
