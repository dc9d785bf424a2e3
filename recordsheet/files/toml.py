"""Reads a TOML file, forgiving what editors and keyboards do to one."""

import re
import tomllib
from pathlib import Path

from recordsheet.files.text import read_text
from recordsheet.text.errors import Refusal, at
from recordsheet.text.limits import MOST_STEPS, MOST_UNITS
from recordsheet.text.reading import read
from recordsheet.text.toml import DEEPEST, has_too_deep_a_key, tidied
from recordsheet.text.words import fold_key

FORMAT = 1
LARGEST_TABLE = 2**20

PICTURE_DATA = re.compile(r"(?im)^\[picture_data\]\s*+base64\s*+=\s*+['\"]++[a-z0-9+/=\s]*+['\"]++")


Table = dict[str, object]
"""The keys and values of a file, before `read` has checked them."""


class ByName(Table):
    """This table's keys are a player's own names, such as a weapon's rounds, so their spelling and order matter."""


def read_toml(path: Path, encoding: str | None = None) -> Table:
    return parse_toml(read_text(path, encoding).text)


def parse_toml(text: str) -> Table:
    if not text.strip():
        raise Refusal("the file is empty.")
    _refuse_too_much(text)
    if has_too_deep_a_key(text):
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
    """Refuse a huge file at once, since parsing it is slow."""
    if len(text) <= LARGEST_TABLE:
        return
    lowered = PICTURE_DATA.sub("", text).lower()  # A picture has a limit of its own.
    for rows, most in (("units", MOST_UNITS), ("steps", MOST_STEPS)):
        if (count := lowered.count(f"\n[[{rows}]]")) > most:
            raise Refusal(f"{rows}: there are {count} of these, and the most is {most}.")
    if max(map(len, re.split(r"\[\[(?:units|steps|designs)\]\]", lowered))) > LARGEST_TABLE:
        raise Refusal(
            f"a design, a unit or a step may take up at most {LARGEST_TABLE // 2**20} MiB, and one is larger."
        )


def take_key(table: Table, key: str, default: object = None) -> object:
    """Remove a key, whatever its letter case, and return its value."""
    found = [written for written in table if fold_key(written) == key]
    if len(found) > 1:
        raise Refusal(f'"{key}" is given twice.')
    return table.pop(found[0]) if found else default


def _line_of(error: tomllib.TOMLDecodeError, text: str) -> str:
    found = re.search(r"at line (\d+)", str(error))
    lines = text.split("\n")
    if found is None or int(found[1]) > len(lines):
        return ""
    return f" The line reads: {lines[int(found[1]) - 1].strip()[:80]}"
