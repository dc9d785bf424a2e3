"""Forgives what editors and keyboards do to the text of a TOML file."""

import re
from functools import cache

from recordsheet.text.words import plain_dashes

DEEPEST = 32

# No string opens after a backslash. Trying one there would take time with the square of a line's length.
STRING_OR_COMMENT = re.compile(
    r'((?<!\\)"""(?:[^"\\]|\\.|"(?!""))*+"{3,5}|'
    r"'''(?:[^']|'(?!''))*+'{3,5}|"
    r'(?<!\\)"(?:[^"\\\n]|\\.)*+"|'
    r"'[^'\n]*+'|"
    r"[“„”][^“”\"\n]{0,500}+[”“\"]|‘[^’\n]{0,500}+’|#[^\n]*+)",
    re.DOTALL,
)
# In a key, such as a round called TRUE or True-Shot, the word is part of a name.
_TRUE_OR_FALSE = r"(?<![\w.-])(?:true|false)(?![\w-]|[ \t]*[=.])"
# [[Steps]] and [[steps]] are one list, and only the text still has its order.
_HEADING = r"^[ \t]*\[\[?[a-z_ .]+\]"
_ANY_CASE = re.compile(f"(?im){_TRUE_OR_FALSE}|{_HEADING}")
_INVISIBLE = re.compile("[\u200b\ufeff]")
_ODD_SPACE = re.compile(r"[^\S \n\t]")
_WINDOWS_PATH = re.compile(r"(?i)\"[^'\"]*\\[^'\"]*\.(?:toml|jpe?g|png|webp|tiff?|gif|bmp)\"")
# tomllib's time and memory grow with the square of a dotted key's length.
_TOO_DEEP = re.compile(rf"(?:\.[^.=\n,]{{1,300}}+){{{DEEPEST}}}")


def has_too_deep_a_key(text: str) -> bool:
    return bool(_TOO_DEEP.search(text) and _TOO_DEEP.search(STRING_OR_COMMENT.sub("s", text)))


def tidied(text: str) -> str:
    """Turn what a word processor or a spreadsheet user types into TOML, leaving the inside of each string alone."""
    parts = STRING_OR_COMMENT.split(text)  # Code and strings take turns.
    parts[::2] = map(cache(_tidied_code), parts[::2])  # Step after step has the same keys.
    parts[1::2] = map(_straightened, parts[1::2])
    return "".join(parts)


def _tidied_code(code: str) -> str:
    code = _ODD_SPACE.sub(" ", _INVISIBLE.sub("", plain_dashes(code)))
    return _ANY_CASE.sub(lambda word: word[0].lower(), code)


def _straightened(string: str) -> str:
    inside = string[1:-1]
    if string[0] in "“„”‘":
        return '"{}"'.format(inside.replace("\\", "\\\\").replace('"', '\\"'))
    if _WINDOWS_PATH.fullmatch(string) and "\\\\" not in string:
        return f"'{inside}'"  # Between single quotes, a backslash is no escape.
    return string
