"""Keeps an English sentence in order on screen when a name in it is written from right to left."""

import re
import unicodedata

_LEFT_TO_RIGHT_MARK = "\u200e"

_LETTERS = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]+"
"""The blocks that Unicode keeps for Hebrew, Arabic and other right-to-left scripts."""
_PHRASE = re.compile(f"{_LETTERS}(?:[ '\"\u200c-]+{_LETTERS})*")


def left_to_right(text: str) -> str:
    """Add invisible marks to text that is about to be shown. It is never for text that is stored."""
    if text.isascii():
        return text
    return "\n".join(map(_marked, text.split("\n")))


def _marked(line: str) -> str:
    is_mixed = _PHRASE.search(line) and any(unicodedata.bidirectional(letter) == "L" for letter in line)
    if not is_mixed or line.startswith(_LEFT_TO_RIGHT_MARK):
        return line
    # The first mark sets the line's direction. The others keep a comma or a figure from being drawn into a name.
    return _LEFT_TO_RIGHT_MARK + _PHRASE.sub(lambda phrase: phrase[0] + _LEFT_TO_RIGHT_MARK, line)
