"""The TOML of a game file, with the line of every key and value."""

import math
import re
import tomllib
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from msgspec import Struct

from recordsheet.games.written.rules.language.limits import LONGEST_LINE, LONGEST_RULES, LONGEST_TEXT, MOST_CHARACTERS
from recordsheet.games.written.rules.language.mistakes import Mistake, Mistakes, as_plain_number, instead, note
from recordsheet.games.written.rules.language.slips import slip_in_a_value
from recordsheet.games.written.rules.language.tree import Number, Plain
from recordsheet.games.written.rules.language.values import exact
from recordsheet.text.errors import Refusal
from recordsheet.text.toml import DEEPEST, STRING_OR_COMMENT, has_too_deep_a_key, tidied
from recordsheet.text.words import capital, fold, fold_key, nearest, quoted, twins

_Path = tuple[str | int, ...]
_PIECE = re.compile(STRING_OR_COMMENT.pattern + r"""|[][{}=,.\n]|[^][{}=,.\s"'#]+""", re.DOTALL)
_HEADING = re.compile(r" *\[[a-zA-Z_ .]{1,200}\]")
_TOLD = "\0"
"""Takes the place of a value that is not TOML, once that has been told."""
_MOST_REPAIRS = 10
_LONGEST_NAME = 200


class _Spot(NamedTuple):
    line: int
    opening: str = ""
    """The first characters of a text, with its quotes."""


class _File(Struct):
    lines: Sequence[str]
    spots: dict[_Path, _Spot]
    mistakes: list[Mistake]
    characters_of_rules: int = 0


class Entry:
    """A value in the file. Asked for as the wrong kind, it notes the mistake and gives a harmless stand-in."""

    def __init__(self, value: Any, key: str, path: _Path, file: _File, line_of_parent: int = 1) -> None:
        self.value, self.key, self._path, self._file = value, key, path, file
        self.mistakes = file.mistakes
        self.line, self._opening = file.spots.get(path, (line_of_parent, ""))

    @classmethod
    def of_file(cls, text: str) -> "Entry":
        if len(text) > MOST_CHARACTERS:
            raise Mistakes([Mistake(1, "", f"The file is past the limit of {MOST_CHARACTERS:,} characters.")])
        text = re.sub("[‘’]{3}", "'''", re.sub(r"\r\r\n|\r\n?", "\n", text).lstrip("\ufeff"))
        mistakes: list[Mistake] = []
        value, valid = _load(tidied(text), mistakes)
        return cls(value, "the file", (), _File(text.split("\n"), _spots_in(valid), mistakes))

    @property
    def is_told(self) -> bool:
        return bool(self.value == _TOLD)

    def wrong(self, advice: str, words: object = None) -> None:
        if not self.is_told:
            note(self.mistakes, Mistake(self.line, self.key if words is None else str(words), advice))

    def _needs(self, what: str) -> None:
        is_simple = isinstance(self.value, str | int | float)
        given = str(self.value).lower() if isinstance(self.value, bool) else self.value
        but = f", but it is {quoted(given) if isinstance(given, str) else given}" if is_simple else ""
        self.wrong(f"{quoted(self.key)} needs {what}{but}.", given if is_simple else None)

    def named(self, example: str = "{ name = 1 }") -> dict[str, "Entry"]:
        """Give a table's entries by their folded keys."""
        if not isinstance(self.value, dict):
            self._needs(f"keys and values, as in {example}")
            return {}
        found: dict[str, Entry] = {}
        for key, value in self.value.items():
            entry = Entry(value, key, (*self._path, key), self._file, self.line)
            heading = _HEADING.match(self._file.lines[entry.line - 1])
            if heading and (spelled := re.search(rf"(?i)[.\s]({re.escape(key)})[].\s]", heading[0])):
                entry.key = spelled[1]  # Tidying put the heading in lower case.
            if fold(key) in found:
                entry.wrong(capital(twins(found[fold(key)].key, entry.key, "keys")))
            found.setdefault(fold(key), entry)
        return found

    def parts(self, keys: Sequence[str], example: str = "{ name = 1 }") -> dict[str, "Entry"]:
        """Give the entries of a table whose keys are fixed."""
        found = {}
        entries = self.named(example)
        missing = [key for key in keys if key not in map(fold_key, entries)]
        for key, entry in entries.items():
            if fold_key(key) not in keys:
                entry.wrong(f"{quoted(entry.key)} is no part of {self.key}. {instead(key, keys)}")
                if meant := nearest(key, missing):  # Without it, all that uses it would seem wrong too.
                    found[meant] = entry
            elif fold_key(key) in found:
                entry.wrong(f"{quoted(entry.key)} is given twice. Take one out.")
            else:
                found[fold_key(key)] = entry
        return found

    def items(self, example: str, most: int | None = None) -> list["Entry"]:
        if not isinstance(self.value, list):
            self._needs(f"a list, as in {example}")
            return []
        if most is not None and len(self.value) > most:
            self.wrong(f"{quoted(self.key)} has {len(self.value):,} entries, which is past the limit of {most:,}.")
            return []
        return [
            Entry(value, self.key, (*self._path, place), self._file, self.line)
            for place, value in enumerate(self.value)
        ]

    def text(self, longest: int = LONGEST_TEXT) -> str:
        if not isinstance(self.value, str) or self.is_told:
            self._needs("words in quotes")
        elif len(self.value) > longest:
            self.wrong(f"{quoted(self.key)} is past the limit of {longest:,} characters.")
        else:
            return self.value
        return ""

    def name(self) -> str:
        if isinstance(self.value, str) and not self.value.strip():
            self.wrong(f"{quoted(self.key)} is blank. Write something between the quotes.")
        return self.text(_LONGEST_NAME).strip()

    def word(self, words: Iterable[str]) -> str:
        """Give one of these words, as they spell it."""
        known, given = {fold(word): word for word in words}, self.name()
        if given and fold(given) not in known:
            self.wrong(f"{quoted(self.key)} cannot be {quoted(given)}. {instead(given, known.values())}", given)
        return known.get(fold(given), "")

    def switch(self) -> bool:
        if not isinstance(self.value, bool):
            self._needs("true or false, with no quotes")
        return self.value is True

    def number(self) -> Number:
        if isinstance(self.value, str) and (advice := as_plain_number(self.value)):
            self.wrong(advice, self.value)
            return 0
        if type(self.value) is not int and not (type(self.value) is float and math.isfinite(self.value)):
            self._needs("a number, with no quotes")
            return 0
        try:
            return exact(self.value)
        except Refusal as cause:
            self.wrong(f"{quoted(self.key)} cannot be used, since {cause}")
            return 0

    def whole(self, least: int, most: int) -> int:
        if type(self.value) not in (int, float) or not least <= self.value <= most or self.value % 1:
            self._needs(f"a whole number from {least} to the limit of {most:,}, with no quotes")
            return least
        return int(self.value)

    def plain(self) -> Plain:
        if isinstance(self.value, str | bool):
            return self.switch() if isinstance(self.value, bool) else self.text()
        return self.number()

    def numbered_lines(self) -> list[tuple[int, str]]:
        """Give each line of a text with its line in the file."""
        spreads = self._opening.startswith(("'''", '"""'))
        first = self.line + (spreads and self._opening.endswith("\n"))
        text = self.text(MOST_CHARACTERS)
        self._file.characters_of_rules += len(text)
        if self._file.characters_of_rules > LONGEST_RULES:
            self.wrong(f"The file's rules and formulas are past the limit of {LONGEST_RULES:,} characters.")
            raise Mistakes(self.mistakes)
        last = len(self._file.lines)
        return [(min(first + place * spreads, last), line) for place, line in enumerate(text.split("\n"))]


def _load(text: str, mistakes: list[Mistake]) -> tuple[dict[str, Any], str]:
    """Read TOML, leaving out each value that is broken. Give the text that was read too."""
    too_deep = Mistake(1, "", f"The file's keys or lists are nested past the limit of {DEEPEST}.")
    if has_too_deep_a_key(text):
        raise Mistakes([too_deep])
    lines = text.split("\n")
    for _ in range(_MOST_REPAIRS):
        text = "\n".join(lines)
        try:
            return tomllib.loads(text), text
        except RecursionError:
            raise Mistakes([too_deep]) from None
        except tomllib.TOMLDecodeError as error:
            mistake, repaired = _broken(str(error), text, lines)
        except ValueError:
            line = next((place for place, each in enumerate(lines, 1) if re.search("[0-9_]{99}", each)), 1)
            mistake, repaired = Mistake(line, "", "A number here has far too many digits."), None
        if mistakes and mistake.line <= mistakes[-1].line:
            break
        mistakes.append(mistake)
        if repaired is None:
            break
        lines[mistake.line - 1] = repaired
    raise Mistakes(mistakes)


def _broken(error: str, text: str, lines: Sequence[str]) -> tuple[Mistake, str | None]:
    """Explain what tomllib refused, and give a line that can stand in for the broken one, if there is any."""
    at = re.search(r"at line (\d+)", error)
    number = int(at[1]) if at else text.rstrip().count("\n") + 1
    for string in STRING_OR_COMMENT.finditer(text):
        is_open = string[0] in ("''", '""') and text.startswith(string[0][0], string.end())
        if is_open or (string[0][:3] in ("'''", '"""') and re.search(r"\n\w+ ?= ?...\Z", string[0])):
            if (start := text.count("\n", 0, string.start()) + 1) <= number:
                quotes = string[0][0] * 3
                return Mistake(
                    start, quotes, f"These {quotes} are never closed. Add {quotes} after the last line."
                ), None
            break
    if error.startswith("Unclosed array") and re.match(r"\s*(\[+[\w.]+\]|[\w-]+\s*=)", lines[number - 1]):
        above = [place for place in range(1, number) if lines[place - 1].partition("#")[0].strip()]
        if above and lines[above[-1] - 1].count("[") > lines[above[-1] - 1].count("]"):
            number = above[-1]
    line = lines[number - 1].strip()[:LONGEST_LINE]
    code = STRING_OR_COMMENT.sub(lambda found: "" if found[0][0] == "#" else "0", line)
    pair = re.match(r"([\w-]+)\s*[=:]", line, re.ASCII)
    repaired = f'{pair[1]} = "\\u0000"' if pair and not code.rstrip().endswith(("[", "{", ",")) else None
    words = line
    bare = re.search(
        r"[=,\[]\s*+(?!(?:true|false)\b)([^\W\d][^=,\]}]*+)(?!=)", code.partition("=")[1] + code.partition("=")[2]
    )
    if error.startswith(("Cannot overwrite", "Cannot declare", "Duplicate", "Cannot mutate", "Cannot redefine")):
        advice, repaired = "A name here has been given already. Take one out, or rename it.", repaired and ""
        if line.startswith("[") and not line.startswith("[["):
            advice += " A heading that comes many times has double brackets, as in [[designs]]."
    elif not (pair and fold(pair[1]) in ("out", "cost")) and (slip := slip_in_a_value(line)):
        words, advice = slip
    elif '"' in code or re.search(r"(?<!\w)'", code):
        advice = "A quote is never closed. Add the missing one. Rules of several lines go between ''' and '''."
    elif unclosed := [closing for opening, closing in ("{}", "[]") if code.count(opening) > code.count(closing)]:
        advice = f"A {unclosed[0]} is missing. Add it on this line."
    elif line.startswith("[") and "=" not in code:
        advice = "A heading is written like [sheet] or [actions.fire], alone on its line. Join words with _."
    elif re.search(r"\w\s*:", code) or "=" not in code:
        advice = "Write a name, then =, then its value, as in: speed = 6. Rules go between ''' and '''."
    elif pair and fold(pair[1]) in ("out", "cost"):
        words = line.partition("=")[2].strip()
        advice = "Put a formula in quotes, and any words inside it in single quotes, as in: \"size == 'large'\""
    elif bare:
        words = bare[1].strip()
        advice = f"Put {quoted(words)} in quotes. Only numbers, true and false go without."
        if re.search(r"\b0\b", words) and words not in line:
            words = line.partition("=")[2].strip()
            advice = f"Put this in single quotes: '{words}'"
    elif key := re.search(
        r"(?:^|[{,])\s*+([^=,{}\[\]]*?(?:[^\w\s=,{}\[\].-]|[^\x00-\x7f]|\w \w)[^=,{}\[\]]*?)\s*=", code[:300]
    ):
        words, advice = (
            key[1],
            f"Put {quoted(key[1])} in quotes. If it names a figure, make it one word instead.",
        )
    elif re.search(r",\s*}", code):
        advice = "Take out the comma before the }."
    elif code.rstrip().endswith("="):
        advice = "Write a value after the =."
    else:
        advice = 'This line cannot be read. Put commas between values and quotes around words, as in: ["a", "b"]'
    return Mistake(number, words, advice), repaired


def _spots_in(text: str) -> dict[_Path, _Spot]:
    """Find the line of each key and list item in valid TOML, which tomllib does not tell."""
    spots: dict[_Path, _Spot] = {}
    counts: dict[_Path, int] = {}
    table: _Path = ()
    value: _Path | None = None  # It is None while a key is being read.
    keys: list[str] = []
    around: list[tuple[str, _Path]] = []
    line, heading = 1, 0
    for found in _PIECE.finditer(text):
        piece = found[0]
        if piece == "\n":
            line += 1
            if not around:
                value, heading = None, 0
        elif piece[0] in "#.":
            pass
        elif around and piece in ("]", "}"):
            value = around.pop()[1]
        elif around and piece == ",":
            bracket, path = around[-1]
            counts[path] = counts.get(path, 0) + 1
            value = (*path, counts[path]) if bracket == "[" else None
        elif value is not None:
            spots[value] = _Spot(line, piece[:4]) if piece[0] in "'\"" else spots.get(value, _Spot(line))
            line += piece.count("\n")
            if piece in ("[", "{"):
                around.append((piece, value))
                value = (*value, 0) if piece == "[" else None
            if len(around) > DEEPEST:
                raise Mistakes([Mistake(line, piece, f"Lists are nested past the limit of {DEEPEST}.")])
        elif piece == "[":
            heading += 1
        elif piece not in ("]", "="):
            keys.append(piece[1:-1] if piece[0] in "'\"" else piece)
        elif keys:
            path = () if heading else around[-1][1] if around else table
            for place, key in enumerate(keys, 1):
                path = (*path, key)
                spots.setdefault(path, _Spot(line))
                if heading == 2 and place == len(keys):
                    counts[path] = counts.get(path, -1) + 1
                if heading and path in counts:
                    path = (*path, counts[path])
                    spots.setdefault(path, _Spot(line))
            table, value, keys = (path, None, []) if heading else (table, path, [])
    return spots
