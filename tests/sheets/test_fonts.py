"""Wrapped text fits its width, and loses nothing."""

import pytest

from recordsheet.sheets import fonts


@pytest.mark.parametrize("text", ["Roll once, add and re-roll", "W" * 60, "九七式中戦車" * 5, "😀 ab😀cd " * 9])
def test_each_line_fits_and_no_letter_is_lost(qapp, text):
    lines = fonts.wrapped(text, 60, 8, False)
    assert len(lines) > 1 and max(fonts.width(line, 8) for line in lines) <= 60.1
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")


@pytest.mark.parametrize("word", ["D/S/P", "re-roll"])
def test_a_word_is_not_broken_at_a_slash_or_a_hyphen(qapp, word):
    assert fonts.wrapped(f"takes {word}", fonts.width(f"takes {word}", 8) - 1, 8, False) == ("takes", word)
