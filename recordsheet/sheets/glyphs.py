"""Finds the characters that no font on this computer can draw."""

import unicodedata
from collections.abc import Collection, Iterable
from functools import cache

from PySide6.QtGui import QTextLayout

from recordsheet.sheets import fonts
from recordsheet.sheets.boxes import Box
from recordsheet.text.words import some

_NO_GLYPH = 0


def without_glyphs(boxes: Iterable[Box]) -> set[str]:
    characters = {character for box in boxes for character in box.text + box.corner}
    return {character for character in characters if not character.isascii() and not _has_glyph(character)}


def glyph_warning(characters: Collection[str]) -> str:
    """Give a sentence or two about these characters, or nothing if there are none."""
    if not characters:
        return ""
    named = some([_named(character) for character in sorted(characters)])
    outcome = "it prints as a box" if len(characters) == 1 else "they print as boxes"
    return f"No font on this computer has {named}, so {outcome}. Install a font for that script, or change the text."


def _named(character: str) -> str:
    """Name a character, since the character itself could not be drawn in the warning either."""
    code, name = f"U+{ord(character):04X}", unicodedata.name(character, "")
    return f"{code} ({name.lower()})" if name else code


@cache
def _has_glyph(character: str) -> bool:
    """Tell whether any font can draw a character, counting those that Qt falls back on."""
    layout = QTextLayout(character, fonts.font(10, False))
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    return all(_NO_GLYPH not in run.glyphIndexes() for run in layout.glyphRuns())
