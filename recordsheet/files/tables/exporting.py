"""Exports designs to a CSV or xlsx table."""

from collections.abc import Sequence
from pathlib import Path

from recordsheet.files.disk import replacing
from recordsheet.files.earlier import keep_if_there
from recordsheet.files.games import files_for
from recordsheet.files.library.library import BUILT_IN, Listing
from recordsheet.files.tables.columns import EMPTY
from recordsheet.files.tables.csv_files import csv_of
from recordsheet.files.tables.grid import Rows
from recordsheet.files.tables.headings import GAME, NAME, columns_of
from recordsheet.games import named_from
from recordsheet.text.errors import Refusal
from recordsheet.text.words import refuse_twins

_NOTES = (
    "Each design starts on the row that has its name, and runs on until the next name.",
    "A list, such as the crew or the weapons, runs down its own columns. Leave blank what you do not know.",
    "Write a D/S/P as D7 S5 P12, and cells as 1 to 12 and 75, so that a spreadsheet does not take them for dates.",
    f"Write {EMPTY} for a bin with nothing in it. Columns that you do not need may be deleted or moved.",
)


def export_designs(path: Path, designs: Sequence[Listing]) -> Path | None:
    """Write the table, and give the path of the copy of any file that it replaced."""
    refuse_twins((listing.name for listing in designs), "designs")
    if path.suffix.lower() not in {".csv", ".xlsx"}:
        raise Refusal(f"{path}: a table's name must end in .csv or .xlsx.")
    in_workbook = path.suffix.lower() == ".xlsx"
    is_text = {NAME: True, GAME: True}
    for game in dict.fromkeys(listing.game for listing in designs):
        is_text.update(
            {single.heading: not single.is_number for single in columns_of(game).singles() if not single.is_piece}
        )
    names = {game: named_from(game, path.parent) for game in {listing.game for listing in designs}}
    rows: Rows = [list(is_text)]
    for listing in designs:
        table = files_for(listing.game).design_table(listing.design)
        filled = columns_of(listing.game).write(table, in_workbook=in_workbook)
        filled[0][GAME] = names[listing.game]
        rows += [[row.get(heading, "") for heading in is_text] for row in filled]
    copy = keep_if_there(path)
    with replacing(path) as partial:
        if in_workbook:
            from recordsheet.files.tables.workbooks import workbook_of  # openpyxl is slow to load.

            partial.write_bytes(workbook_of(rows, list(is_text.values()), _NOTES))
        else:
            partial.write_bytes(csv_of(rows))
    return copy


def export_template(path: Path, game: str) -> Path | None:
    """Write every column, filled in for our fullest design."""
    files = files_for(game)
    if files.text:
        design = max(
            files.designs, key=lambda each: len(str(each)), default=files.read_design({NAME: "Unit"}, BUILT_IN)
        )
        return export_designs(path, [Listing(design.name, game, path, False, design)])
    return export_designs(path, [max(BUILT_IN.built_in(game), key=lambda listing: listing.path.stat().st_size)])
