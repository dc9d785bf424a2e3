"""The text that a new game file starts with: a blank, a copy of one of ours, or a spreadsheet's units."""

import re
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

import tomlkit

from recordsheet.files.disk import read_bytes
from recordsheet.files.tables.csv_files import read_csv
from recordsheet.files.tables.grid import Covered, text_in
from recordsheet.files.text import OUR_ENCODING, read_text
from recordsheet.games.written.rules.language.figures import NOT_ON_A_SHEET
from recordsheet.games.written.rules.language.limits import LONGEST_TRACK
from recordsheet.text.errors import Refusal, at
from recordsheet.text.words import capital, fold, fold_key, plain_dashes, unused_names

BLANK = """\
# Everything after a # is a note to yourself. F1 opens the reference.

[game]
name = "My game"
out = "wounds.left == 0"

# The figures on a record sheet: number, switch, choice, text, track, formula or list.
[sheet]
skill = { number = 4 }
wounds = { track = 6 }

[actions.attack]
target = "enemy"
rules = '''
roll hit = d6
if hit >= unit.skill:
    mark 1 on target.wounds
'''

[[designs]]
name = "Recruit"
"""

_NAMES = {"name", "unit", "unit name", "design", "model", "ship"}
_TRACKS = {"hull", "hull points", "wounds", "w", "hits", "hit points", "hp", "health", "structure", "damage boxes"}
_COSTS = {"points", "pts", "cost", "price"}
_SWITCHES = {"yes": True, "true": True, "no": False, "false": False}
_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,8})(\.[0-9]{1,9})?")


def inline(value: object) -> str:
    """Write a value as TOML on one line."""
    if isinstance(value, Mapping):
        pairs = (f"{tomlkit.key(key).as_string()} = {inline(part)}" for key, part in value.items())
        return f"{{ {', '.join(pairs)} }}"
    return f"[{', '.join(map(inline, value))}]" if isinstance(value, list) else tomlkit.item(value).as_string()


def copy_of(path: Path) -> str:
    """Give one of our games under a name of its own, so that it does not hide ours."""
    document = tomlkit.parse(read_text(path, OUR_ENCODING).text)
    document["game"]["name"] = f"My {document['game']['name']}"
    return document.as_string()


def from_spreadsheet(path: Path) -> tuple[str, tuple[str, ...]]:
    """Make a game with a figure for each column and a design for each row. Give any notices with it."""
    with at(str(path)):
        columns, notices, has_decimal_commas = _columns(path)
    naming = next((column for column in columns if fold(column[0]) in _NAMES), columns[0])
    names = unused_names([name or "Unit" for name in naming[1:]], ())
    designs = [["", "[[designs]]", f"name = {inline(name)}"] for name in names]
    game, sheet, keys = [f"name = {inline(capital(path.stem.replace('_', ' ')))}"], [], set[str]()
    for heading, *cells in (column for column in columns if column is not naming):
        key = _key_for(heading, keys)
        keys.add(fold_key(key))
        figure, values = _figure(heading, cells, has_decimal_commas)
        if heading and heading != capital(key.replace("_", " ")):
            figure["label"] = heading
        if fold(heading) in _COSTS and "number" in figure:
            game[1:] = [f"cost = {inline(key)}"]
        written = tomlkit.key(key).as_string()
        sheet.append(f"{written} = {inline(figure)}")
        for design, value in zip(designs, values, strict=True):
            if value is not None:
                design.append(f"{written} = {inline(value)}")
    hint = '# For boxes to cross off, change a figure\'s "number" to "track".'
    lines = ["[game]", *game, "", hint, "[sheet]", *sheet, *(line for design in designs for line in design)]
    return "\n".join(lines) + "\n", notices


def _columns(path: Path) -> tuple[list[tuple[str, ...]], tuple[str, ...], bool]:
    """Give the columns with their headings first, any notices, and whether a comma marks decimals."""
    notices: tuple[str, ...] = ()
    if path.suffix.lower() == ".xlsx":
        from recordsheet.files.tables.workbooks import read_workbook  # openpyxl is slow to load.

        sheets, delimiter = read_workbook(read_bytes(path)), ""
        name = max(sheets, key=lambda name: len(sheets[name]), default="")
        cells = sheets.get(name, [])
        notices = (f"Only the longest sheet, {name}, was read.",) if len(sheets) > 1 else ()
    else:
        source = read_text(path)
        (cells, delimiter), notices = read_csv(source.text, lambda _: 0), source.notices
    filled = [sum(bool(text_in(cell)) for cell in row) for row in cells]
    most = max(filled, default=0)
    top = next((place for place, count in enumerate(filled) if 2 * count > most), 0)  # A title may come first.
    rows = [
        [text_in(cell.by.value if isinstance(cell, Covered) else cell) for cell in row]
        for row, count in zip(cells[top:], filled[top:], strict=True)
        if count
    ]
    if len(rows) < 2:
        raise Refusal("this needs a row of headings, and under it a row for each unit.")
    width = max(map(len, rows))
    columns = zip(*(row + [""] * (width - len(row)) for row in rows), strict=True)
    return [column for column in columns if any(column)], notices, delimiter == ";"


def _key_for(heading: str, taken: Collection[str]) -> str:
    first = key = re.sub(r"\W+", "_", heading.lower())[:40].strip("_") or "figure"
    if not key[0].isalpha() or fold_key(key) in NOT_ON_A_SHEET:
        first = key = f"its_{key}"
    count = 1
    while fold_key(key) in taken:
        count += 1
        key = f"{first}_{count}"
    return key


def _figure(heading: str, cells: Sequence[str], has_decimal_commas: bool) -> tuple[dict[str, object], list[object]]:
    """Choose the kind of figure that holds every cell as it is. Give each cell's value, which is None if blank."""
    texts = [plain_dashes(cell).replace(",", "." if has_decimal_commas else ",") for cell in cells]
    if any(cells) and all(_NUMBER.fullmatch(text) for text in texts if text):
        are_boxes = all(text.isdecimal() and int(text) <= LONGEST_TRACK for text in texts if text)
        kind = "track" if are_boxes and fold(heading) in _TRACKS else "number"
        return {kind: 0}, [(float(text) if "." in text else int(text)) if text else None for text in texts]
    if any(cells) and all(fold(cell) in _SWITCHES for cell in cells if cell):
        return {"switch": False}, [_SWITCHES.get(fold(cell)) for cell in cells]
    return {"text": ""}, [cell or None for cell in cells]
