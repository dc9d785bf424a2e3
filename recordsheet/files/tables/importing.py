"""Reads the designs in a CSV or xlsx table, and writes nothing."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from recordsheet.files.disk import read_bytes
from recordsheet.files.games import files_for
from recordsheet.files.library.library import Library, Listing
from recordsheet.files.tables.columns import Row
from recordsheet.files.tables.csv_files import read_csv
from recordsheet.files.tables.design_rows import DesignRows
from recordsheet.files.tables.grid import Rows, sheet_called
from recordsheet.files.tables.headings import GAME, LEFT_OUT, NAME, columns_of
from recordsheet.files.tables.layout import Layout, Recogniser, design_sheets, layout_of
from recordsheet.files.tables.meanings import Choices, Column, Decider, filled_columns, games_in, likeliest_game
from recordsheet.files.text import read_text
from recordsheet.games import DEFAULT_GAME, title_of
from recordsheet.text.errors import Refusal, at
from recordsheet.text.words import fold, listed, look_up, quoted, twins


class Sheet(Struct, frozen=True):
    """This is a sheet of designs, with what each of its columns was taken for. A CSV is one sheet with no name."""

    name: str
    layout: Layout
    columns: list[Column]
    game: str
    """This is the game of any design that names none."""
    games: list[str]

    def told(self, notice: str) -> str:
        return f"Sheet {quoted(self.name)}: {notice}" if self.name else notice

    def questions(self) -> list[tuple[Column, str]]:
        """List what the player must say before it can be read, each with the column to start from."""
        asked = [(column, f"cell {column.first_cell}: {column.question}") for column in self.columns if column.question]
        if not asked and all(column.meaning != NAME for column in self.columns):
            unknown = (column for column in self.columns if column.meaning == LEFT_OUT)
            return [
                (next(unknown, self.columns[0]), f"row {self.layout.top + 1}: no column with names in it was found.")
            ]
        return asked

    def readings(self) -> list[str]:
        """Tell how it was read, wherever that is not plain from our own headings."""
        lines = []
        if self.game != DEFAULT_GAME:
            lines.append(f"It was read as a table for {title_of(self.game)}.")
        if usual := [column for column in self.columns if column.meaning and column.ground == "usual"]:
            pairs = (f"{quoted(column.title)} as {column.meaning}" for column in usual)
            lines.append(f"It read {listed(pairs)}.")
        for column in self.columns:
            if column.meaning == LEFT_OUT and column.ground != "said":
                lines.append(f"The column {quoted(column.title)} is not part of a design, and was left out.")
        return [self.told(line) for line in lines]


class Imported(Struct, frozen=True):
    listings: list[Listing]
    notices: list[str]
    """These tell the player what was guessed, and what was left out."""


class OpenTable:
    """Holds a file's cells, so that they can be read again each time that the player says more about them."""

    def __init__(self, path: Path, encoding: str | None = None, choices: Choices | None = None) -> None:
        """Only a CSV has a use for the encoding. The choices help to find its delimiter."""
        self.path = path
        with at(str(path)):
            self._file = _contents(path, encoding, _recogniser(choices or Choices()))
        self._sheet_notices: list[str] = []

    @property
    def sheet_names(self) -> list[str]:
        return [name for name, rows in self._file.grids.items() if name and rows]

    def sheets(self, choices: Choices) -> list[Sheet]:
        """Find the sheets of designs, and decide what their columns are."""
        known, self._sheet_notices = _recogniser(choices), []
        layouts = {name: layout_of(rows, known) for name, rows in self._file.grids.items() if rows}
        if choices.sheet is None:
            names = design_sheets(layouts, known, self._sheet_notices)
        else:
            with at(str(self.path)):
                names = [look_up(choices.sheet, {name: name for name in self.sheet_names}, "sheet")]
        sheets = (_sheet(name, layouts[name], choices) for name in names)
        return [sheet for sheet in sheets if sheet.columns]

    def designs(self, sheets: Sequence[Sheet], library: Library) -> Imported:
        notices = [*self._file.notices, *self._sheet_notices]
        found: dict[str, tuple[str, Listing]] = {}
        with at(str(self.path)):
            for sheet in sheets:
                for place, listing in self._designs_on(sheet, library, notices):
                    first_place, first = found.setdefault(fold(listing.name), (place, listing))
                    if first is not listing:
                        raise Refusal(f"{first_place} and {place}: {twins(first.name, listing.name, 'designs')}")
            if not found:
                where = f"on {listed(map(sheet_called, self._file.grids), 'or')}" if any(self._file.grids) else "in it"
                raise Refusal(f'there is no design {where}. It needs headings, with "name" among them, and rows below.')
        return Imported([listing for _, listing in found.values()], list(dict.fromkeys(notices)))

    def _designs_on(self, sheet: Sheet, library: Library, notices: list[str]) -> list[tuple[str, Listing]]:
        """Give each design with the place of its name."""
        found = []
        own_notices: list[str] = []
        with at(sheet_called(sheet.name)):
            if questions := sheet.questions():
                raise Refusal(questions[0][1])
            below = DesignRows(sheet.layout, sheet.columns, own_notices, decimal_commas=self._file.has_decimal_commas)
            for rows in below.designs():
                place = ", ".join(filter(None, [sheet_called(sheet.name), str(rows[0][NAME])]))
                found.append((place, self._design(rows, sheet, library, own_notices)))
        notices += map(sheet.told, own_notices)
        return found

    def _design(self, rows: list[Row], sheet: Sheet, library: Library, notices: list[str]) -> Listing:
        first = rows[0]
        with at(str(first.get(GAME, ""))):
            files = files_for(str(first[GAME].value) if GAME in first else sheet.game)
        columns = columns_of(files.game.key)
        known = {GAME, *columns.headings}
        for row in rows:
            if stray := next((heading for heading in row if heading not in known), None):
                raise Refusal(f"{row[stray]}: a {files.game.title} design has no {quoted(stray)}.")
        for heading, stand_in in files.usual_words.stand_ins.items():
            filled = {key for row in rows for key in row}
            beside = next(part.headings for part in columns.parts.values() if heading in part.headings)
            if heading not in filled and filled.intersection(beside):
                rows = [{**rows[0], heading: first[stand_in]}, *rows[1:]]
        table = columns.read(rows) or {}
        place = f"{quoted(first[NAME].value)}, from row {first[NAME].row + 1}"
        with at(place):
            design = files.read_design(files.spelled_out(table, library), library)
        notices += (f"{place}: {doubt}" for doubt in files.usual_words.doubts(table))
        return Listing(design.name, files.game.key, self.path, own=True, content=design)


def _recogniser(choices: Choices) -> Recogniser:
    return Recogniser({**choices.remembered, **choices.said})


def _sheet(name: str, layout: Layout, choices: Choices) -> Sheet:
    columns = filled_columns(layout)
    game = likeliest_game(columns, choices)
    games = games_in(columns, choices, game)
    Decider(columns, choices, games).decide()
    return Sheet(name, layout, columns, game, games)


class _Contents(Struct, frozen=True):
    grids: dict[str, Rows]
    """These are the rows of each sheet, by its name."""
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
    path: Path, library: Library, encoding: str | None = None, choices: Choices | None = None
) -> Imported:
    """Read a table in one go, as the command does. A column that needs the player's word is refused."""
    choices = choices or Choices()
    table = OpenTable(path, encoding, choices)
    sheets = table.sheets(choices)
    with at(str(path)):
        _refuse_open_questions(sheets, choices)
    imported = table.designs(sheets, library)
    return Imported(imported.listings, [*imported.notices, *(line for sheet in sheets for line in sheet.readings())])


def _refuse_open_questions(sheets: Sequence[Sheet], choices: Choices) -> None:
    titles = [title for sheet in sheets for title in (*sheet.layout.headings, *(c.title for c in sheet.columns))]
    for title in choices.said if sheets else ():
        with at(listed(sheet_called(sheet.name) for sheet in sheets)):
            look_up(title, dict.fromkeys(filter(None, titles)), "column")
    for sheet in sheets:
        for column, question in sheet.questions():
            advice = 'Say which it is with --column "HEADING=name".'
            if column.question:
                advice = f'Say what it is with --column "{column.title}=KEY", or give no KEY to leave it out.'
            with at(sheet_called(sheet.name)):
                raise Refusal(f"{question} {advice}")
