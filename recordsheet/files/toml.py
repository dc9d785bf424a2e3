"""Reads a TOML file, forgiving what editors and keyboards do to one."""

import re
import tomllib
from pathlib import Path
from typing import Any

from recordsheet.files.text import read_text
from recordsheet.text.errors import Refusal, at
from recordsheet.text.limits import MOST_STEPS, MOST_UNITS
from recordsheet.text.reading import read
from recordsheet.text.words import fold_key, plain_dashes

FORMAT = 1
DEEPEST = 32
LARGEST_TABLE = 2**20

STRING_OR_COMMENT = re.compile(
    r'("""(?:[^"\\]|\\.|"(?!""))*+"{3,5}|'
    r"'''(?:[^']|'(?!''))*+'{3,5}|"
    r'"(?:[^"\\\n]|\\.)*+"|'
    r"'[^'\n]*+'|"
    r"[“„”][^“”\"\n]{0,500}+[”“\"]|‘[^’\n]{0,500}+’|#[^\n]*+)",
    re.DOTALL,
)
# In a key, such as a round called TRUE or True-Shot, the word is part of a name.
_TRUE_OR_FALSE = r"(?<![\w.-])(?:true|false)(?![\w-]|[ \t]*[=.])"
_TOO_DEEP = re.compile(rf"(?:\.[^.=\n,]{{1,300}}+){{{DEEPEST}}}")


class ByName(dict[str, Any]):
    """A table whose keys are a player's own names, such as a weapon's rounds. Their spelling and order matter."""


def read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path)
    if not text.strip():
        raise Refusal("the file is empty.")
    _refuse_too_much(text)
    if _TOO_DEEP.search(text) and _TOO_DEEP.search(STRING_OR_COMMENT.sub("s", text)):
        raise Refusal(f"its keys are nested more than {DEEPEST} deep.")
    try:
        table = tomllib.loads(tidied(text))
    except tomllib.TOMLDecodeError as error:
        raise Refusal(f"this is not valid TOML: {error}.{_line_of(error, text)}") from None
    except RecursionError:
        raise Refusal(f"its lists or tables are nested more than {DEEPEST} deep.") from None
    except ValueError:
        raise Refusal("one of its numbers has far too many digits.") from None
    with at("format"):
        version = read(int, take_key(table, "format", FORMAT))
        if version > FORMAT:
            raise Refusal(f"the file is in format {version}, from a newer Recordsheet. This one reads format {FORMAT}.")
        if version < 1:
            raise Refusal(f"there is no format {version}.")
    return table


def _refuse_too_much(text: str) -> None:
    """Before parsing, which is slow, so that a huge file is refused at once."""
    if len(text) <= LARGEST_TABLE:
        return
    lowered = text.lower()
    for rows, most in (("units", MOST_UNITS), ("steps", MOST_STEPS)):
        if (count := lowered.count(f"\n[[{rows}]]")) > most:
            raise Refusal(f"{rows}: there are {count} of these, and the most is {most}.")
    if max(map(len, re.split(r"\[\[(?:units|steps|designs)\]\]", lowered))) > LARGEST_TABLE:
        raise Refusal(
            f"a design, a unit or a step may take up at most {LARGEST_TABLE // 2**20} MiB, and one is larger."
        )


def take_key(table: dict[str, Any], key: str, default: Any = None) -> Any:
    """Remove a key, whatever its letter case, and return its value."""
    found = [written for written in table if fold_key(written) == key]
    if len(found) > 1:
        raise Refusal(f'"{key}" is given twice.')
    return table.pop(found[0]) if found else default


def tidied(text: str) -> str:
    """The text with curly quotes, odd spaces and dashes, and True or FALSE made into TOML. Strings are left alone."""
    parts = STRING_OR_COMMENT.split(text)
    # All the code is tidied in one go, which is many times quicker. `read_text` lets no NUL through.
    parts[::2] = _tidied_code("\0".join(parts[::2])).split("\0")
    parts[1::2] = [part if part[0] == '"' and "\\" not in part else _straightened(part) for part in parts[1::2]]
    return "".join(parts)


def _tidied_code(code: str) -> str:
    code = re.sub(r"[^\S \n\t]", " ", re.sub("[\u200b\ufeff]", "", plain_dashes(code)))
    if code.islower():
        return code
    # [[Steps]] and [[steps]] are one list, and only the text still has its order.
    return re.sub(rf"(?im){_TRUE_OR_FALSE}|^[ \t]*\[\[?[a-z_ .]+\]", lambda word: word[0].lower(), code)


def _straightened(string: str) -> str:
    if string[0] in "“„”‘":
        return '"{}"'.format(string[1:-1].replace("\\", "\\\\").replace('"', '\\"'))
    is_windows_path = re.fullmatch(r"(?i)\"[^'\"]*\\[^'\"]*\.toml\"", string) and "\\\\" not in string
    return f"'{string[1:-1]}'" if is_windows_path else string


def _line_of(error: tomllib.TOMLDecodeError, text: str) -> str:
    found, lines = re.search(r"at line (\d+)", str(error)), text.split("\n")
    return f" The line reads: {lines[int(found[1]) - 1].strip()[:80]}" if found and int(found[1]) <= len(lines) else ""
