"""Reads the designs and weapons in a CSV or xlsx table, and writes nothing."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from recordsheet.files.disk import read_bytes
from recordsheet.files.games import Shelf
from recordsheet.files.library.library import Listing
from recordsheet.files.tables.columns import Row
from recordsheet.files.tables.csv_files import read_csv
from recordsheet.files.tables.design_rows import DesignRows
from recordsheet.files.tables.designs import (
    Existing,
    Weapons,
    WithParts,
    design_in,
    files_of,
    gathered,
    numbered,
    weapons_in,
)
from recordsheet.files.tables.games import games_named_in, reading_for
from recordsheet.files.tables.grid import Rows, sheet_called
from recordsheet.files.tables.headings import NAME, columns_of
from recordsheet.files.tables.layout import Recogniser, design_sheets, layout_of
from recordsheet.files.tables.meanings import Choices
from recordsheet.files.tables.sheets import Sheet, design_sheet, weapon_sheet
from recordsheet.files.text import read_text
from recordsheet.files.toml import Table
from recordsheet.text.errors import Refusal, at
from recordsheet.text.words import counted, listed, look_up, quoted


class Imported(Struct, frozen=True):
    listings: list[Listing]
    weapons: list[Weapons]
    notices: list[str]
    """What was guessed, and what was left out."""


class OpenTable:
    """Holds a file's cells, so that they can be read again each time that the player says more about them."""

    def __init__(self, path: Path, encoding: str | None = None, choices: Choices | None = None) -> None:
        """Read the file. Only a CSV uses the encoding, and the choices help to find its delimiter."""
        self.path = path
        with reading_for([choices.game if choices else None]):
            self._file = _contents(path, encoding, _recogniser(choices or Choices()))
        self._sheet_notices: list[str] = []

    @property
    def sheet_names(self) -> list[str]:
        return [name for name, rows in self._file.grids.items() if name and rows]

    def sheets(self, choices: Choices) -> list[Sheet]:
        """Find the sheets of designs and of weapons, and decide what their columns are."""
        choices = replace(choices, named=games_named_in(self._file.grids.values(), self.path.parent, choices.game))
        with reading_for([choices.game, *choices.named.values()]):
            return self._sheets(choices)

    def _sheets(self, choices: Choices) -> list[Sheet]:
        known, self._sheet_notices = _recogniser(choices), []
        layouts = {name: layout_of(rows, known) for name, rows in self._file.grids.items() if rows}
        if choices.sheet is not None:
            name = look_up(choices.sheet, {name: name for name in self.sheet_names}, "sheet")
            layouts = {name: layouts[name]}
        weapons = [sheet for name, layout in layouts.items() if (sheet := weapon_sheet(name, layout, choices))]
        others = {name: layout for name, layout in layouts.items() if all(name != sheet.name for sheet in weapons)}
        if weapons:  # Beside these, a sheet with no names is not the table that the player means.
            others = {name: layout for name, layout in others.items() if known.count(layout.headings) > 1}
        names = design_sheets(others, known, self._sheet_notices)
        sheets = (design_sheet(name, layouts[name], choices) for name in names)
        return [sheet for sheet in (*sheets, *weapons) if sheet.columns]

    def read(self, sheets: Sequence[Sheet], library: Shelf, existing: Existing) -> Imported:
        """Read the sheets' designs and weapons. An existing design of the same name gets the table's figures."""
        with reading_for(game for sheet in sheets for game in (sheet.game, *sheet.games)):
            return self._read(sheets, library, existing)

    def _read(self, sheets: Sequence[Sheet], library: Shelf, existing: Existing) -> Imported:
        notices = [*self._file.notices, *self._sheet_notices]
        for sheet in sheets:
            with at(sheet_called(sheet.name)):
                if questions := sheet.questions():
                    raise Refusal(questions[0].text)
        weapons = self._weapons([sheet for sheet in sheets if sheet.of_weapons], library, notices)
        of_designs = [sheet for sheet in sheets if not sheet.of_weapons]
        shelf = WithParts(library, lambda game: [each.parts for each in weapons if each.game == game])
        listings = self._designs(of_designs, shelf, existing, notices)
        if not (listings or weapons):
            where = f"on {listed(map(sheet_called, self._file.grids), 'or')}" if any(self._file.grids) else "in it"
            raise Refusal(f'there is no design {where}. It needs headings, with "name" among them, and rows below.')
        return Imported(listings, weapons, list(dict.fromkeys(notices)))

    def _rows(self, sheet: Sheet, notices: list[str]) -> DesignRows:
        return DesignRows(sheet.layout, sheet.columns, notices, decimal_commas=self._file.has_decimal_commas)

    def _weapons(self, sheets: Sequence[Sheet], library: Shelf, notices: list[str]) -> list[Weapons]:
        found: dict[str, list[Table]] = {}
        for sheet in sheets:
            with _on(sheet, notices) as own_notices:
                rows = self._rows(sheet, own_notices).filled()
                found.setdefault(sheet.game, []).extend(weapons_in(sheet.game, rows, library))
        return [gathered(game, weapons, library, notices) for game, weapons in found.items() if weapons]

    def _designs(
        self, sheets: Sequence[Sheet], library: Shelf, existing: Existing, notices: list[str]
    ) -> list[Listing]:
        groups: list[tuple[Sheet, list[Row]]] = []
        names, places = [], []
        for sheet in sheets:
            with _on(sheet, notices) as own_notices:
                for rows in self._rows(sheet, own_notices).designs():
                    groups.append((sheet, rows))
                    names.append(str(columns_of(sheet.game).parts[NAME].read(rows)))
                    places.append(sheet.told(f"Row {rows[0][NAME].row + 1}"))
        listings = []
        for (sheet, rows), name in zip(groups, numbered(names, places, notices), strict=True):
            with _on(sheet, notices) as own_notices:
                design = design_in(rows, name, sheet, library, existing, own_notices)
            listings.append(Listing(design.name, files_of(rows, sheet).game.key, self.path, own=True, content=design))
        return listings


@contextmanager
def _on(sheet: Sheet, notices: list[str]) -> Iterator[list[str]]:
    """Name the sheet in any refusal, and in each notice that is added to the list that this gives."""
    own_notices: list[str] = []
    with at(sheet_called(sheet.name)):
        yield own_notices
    notices += map(sheet.told, own_notices)


def _recogniser(choices: Choices) -> Recogniser:
    return Recogniser({**choices.remembered, **choices.said})


class _Contents(Struct, frozen=True):
    grids: dict[str, Rows]
    """The rows of each sheet, by its name."""
    notices: Sequence[str] = ()
    has_decimal_commas: bool = False


def _contents(path: Path, encoding: str | None, known: Recogniser) -> _Contents:
    start = read_bytes(path, 4, only_start=True)
    if start == b"\xd0\xcf\x11\xe0":
        raise Refusal("this is an old .xls workbook, or one with a password. Save it as .xlsx or CSV.")
    if start == b"PK\x03\x04":
        from recordsheet.files.tables.workbooks import read_workbook  # openpyxl is slow to load.

        return _Contents(read_workbook(read_bytes(path)))
    source = read_text(path, encoding)
    rows, delimiter = read_csv(source.text, known.count)
    # A spreadsheet saves with semicolons where the comma is taken for decimals.
    return _Contents({"": rows}, source.notices, has_decimal_commas=delimiter == ";")


def import_designs(
    path: Path,
    library: Shelf,
    encoding: str | None = None,
    choices: Choices | None = None,
    existing: Existing | None = None,
) -> Imported:
    """Read a table in one go, as the command does. If it needs the player's word, every question is in the refusal."""
    choices = choices or Choices()
    with at(str(path)):
        table = OpenTable(path, encoding, choices)
        sheets = table.sheets(choices)
        _refuse_open_questions(sheets, choices)
        imported = table.read(sheets, library, existing or {})
    readings = [line for sheet in sheets for line in sheet.readings()]
    return Imported(imported.listings, imported.weapons, [*imported.notices, *readings])


def _refuse_open_questions(sheets: Sequence[Sheet], choices: Choices) -> None:
    titles = [title for sheet in sheets for title in (*sheet.layout.headings, *(c.title for c in sheet.columns))]
    for title in choices.said if sheets else ():
        with at(listed(sheet_called(sheet.name) for sheet in sheets)):
            look_up(title, dict.fromkeys(filter(None, titles)), "column")
    lines = [
        ": ".join(filter(None, [sheet_called(sheet.name), f"{question.text} {question.advice}"]))
        for sheet in sheets
        for question in sheet.questions()
    ]
    if len(lines) > 1:
        raise Refusal(
            "\n  ".join([f"{counted(len(lines), 'question')} must be answered, and one run can answer all.", *lines])
        )
    if lines:
        raise Refusal(lines[0])
    values = [value for sheet in sheets for column in sheet.columns for value in column.values.items()]
    for word in choices.values if sheets else ():
        if not any(key == word and value.is_said for key, value in values):
            raise Refusal(f"--value: no column has the word {quoted(word)} and takes {quoted(choices.values[word])}.")
