import csv
import datetime
import io
import re
import zipfile

import designs
import openpyxl
import pytest
from hypothesis import given, settings
from table import DATA

from recordsheet.files.library.library import BUILT_IN, Library, read_design, write_design
from recordsheet.files.tables.exporting import export_designs
from recordsheet.files.tables.importing import import_designs
from recordsheet.games import game_keys
from recordsheet.text.errors import Refusal

BADGER = read_design(DATA / "badger.toml", BUILT_IN)[1].but(name="Blaireau doré")


def read(path):
    return [listing.design for listing in import_designs(path, BUILT_IN).listings]


@pytest.fixture
def rows(tmp_path):
    export_designs(tmp_path / "clean.csv", [designs.Listing("", "shellshock", None, True, BADGER)])
    return list(csv.reader(io.StringIO((tmp_path / "clean.csv").read_text("utf-8-sig"))))


def as_csv(path, rows, encoding="utf-8", **dialect):
    with path.with_suffix(".csv").open("w", encoding=encoding, newline="") as file:
        csv.writer(file, **dialect).writerows(rows)
    return path.with_suffix(".csv")


def as_xlsx(path, rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append([None if cell == "" else cell for cell in row])
    book.save(path.with_suffix(".xlsx"))
    return path.with_suffix(".xlsx")


def swapped(rows, *pairs):
    swaps = dict(zip(pairs[::2], pairs[1::2], strict=True))
    assert swaps.keys() <= {cell for row in rows for cell in row}
    return [[swaps.get(cell, cell) for cell in row] for row in rows]


@pytest.mark.slow
@settings(max_examples=150)
@given(listing=designs.ANY)
def test_any_design_comes_back_unchanged_from_toml_csv_and_xlsx(tmp_path_factory, listing):
    folder = tmp_path_factory.mktemp("round")
    write_design(folder / "a.toml", listing.game, listing.design)
    assert read_design(folder / "a.toml", BUILT_IN)[1] == listing.design
    for name in ("a.csv", "a.xlsx"):
        export_designs(folder / name, [listing])
        assert read(folder / name) == [listing.design]


@pytest.mark.slow
@settings(max_examples=60)
@given(first=designs.shellshock(), second=designs.shellshock())
def test_saving_over_any_design_keeps_its_comments_and_says_the_new_one(tmp_path_factory, first, second):
    path, new = tmp_path_factory.mktemp("over") / "a.toml", designs.listing("shellshock", second).design
    write_design(path, "shellshock", designs.listing("shellshock", first).design)
    path.write_text("# Mine.\n" + path.read_text("utf-8").replace("\n[", "\n# About this.\n[", 1), "utf-8")
    comments = path.read_text("utf-8").count("# About this.")
    write_design(path, "shellshock", new)
    assert read_design(path, BUILT_IN)[1] == new
    assert "# Mine." in path.read_text("utf-8") and path.read_text("utf-8").count("# About this.") == comments


@pytest.mark.slow
@pytest.mark.parametrize("table", ["all.csv", "all.xlsx"])
def test_the_whole_library_goes_out_and_back_on_the_command_line(cli, tmp_path, table):
    ours = [listing for game in game_keys() for listing in BUILT_IN.built_in(game)]
    assert cli("export", *(listing.name for listing in ours), "-o", tmp_path / table).status == 0
    assert cli("import", tmp_path / table, "-o", tmp_path / "in", "--dry-run").out.count("\n") == len(ours)
    assert not (tmp_path / "in").exists()
    assert cli("import", tmp_path / table, "-o", tmp_path / "in").status == 0
    assert {x.name: x.design for x in Library(tmp_path / "in").own_listings()} == {x.name: x.design for x in ours}
    assert "already there" in cli("import", tmp_path / table, "-o", tmp_path / "in").err
    assert cli("import", tmp_path / table, "-o", tmp_path / "in", "--overwrite").status == 0


@pytest.mark.parametrize("game", game_keys())
def test_a_template_imports_as_it_stands(cli, tmp_path, game):
    cli("export", "--template", game, "-o", tmp_path / "t.xlsx")
    assert [listing.game for listing in import_designs(tmp_path / "t.xlsx", BUILT_IN).listings] == [game]


def test_exported_text_can_become_neither_a_formula_nor_a_date(tmp_path):
    names = ["=1+1", "+2", "-3", "@x", "1/2", "Mar 3"]
    listing = designs.listing(
        "shellshock",
        {
            "name": "=A1",
            "weapons": [{"name": name, "dsp": [7, 5, 12]} for name in names],
            "equipment": [{"letter": "A", "cells": "1-12"}],
        },
    )
    export_designs(tmp_path / "a.csv", [listing])
    cells = [cell for row in csv.reader(io.StringIO((tmp_path / "a.csv").read_text("utf-8-sig"))) for cell in row]
    assert not [cell for cell in cells if re.match(r"[=+@-]|\d+[/-]\d|Mar", cell)]
    export_designs(tmp_path / "a.xlsx", [listing])
    filled = [cell for row in openpyxl.load_workbook(tmp_path / "a.xlsx").active for cell in row if cell.value in names]
    assert [(cell.data_type, cell.number_format) for cell in filled] == [("s", "@")] * len(names)


@pytest.mark.slow
@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_csv_in_any_usual_dialect(tmp_path, rows, delimiter, encoding):
    assert read(as_csv(tmp_path / "a", [[f"sep={delimiter}"], *rows], encoding, delimiter=delimiter)) == [BADGER]


@pytest.mark.slow
@pytest.mark.parametrize("save", [as_csv, as_xlsx])
@pytest.mark.parametrize(
    "change",
    [
        lambda rows: [["Our club's tanks"], [], ["Name", "of the game: Shellshock"], *rows],
        lambda rows: [line for row in rows for line in (row, [], [""] * 5)],
        lambda rows: [
            [f" {cell.upper().replace('ARMOR', 'Armour').replace(' ', '_')} " for cell in rows[0]],
            *rows[1:],
        ],
        lambda rows: swapped(rows, "treaded", " TREADED", "yes", "Yes", "ballistic", "Ballistic"),
        lambda rows: swapped(rows, "1 to 12", "1–12", "55 to 70 and 75", "55 — 70; 75", "D6 S4 P10", "6/4/10"),
        lambda rows: swapped(rows, "9000", "9 000", "120", "120,0", "80", "80.0"),
        lambda rows: swapped(rows, "pilot", "pilot, gunner", "gunner", ""),
        lambda rows: [[*rows[0], "Notes"], *([*row, "painted"] for row in swapped(rows, "9000", "9E+03")[1:])],
        lambda rows: [row[::-1] for row in rows],
        lambda rows: [rows[0], *([rows[1][0], *row[1:]] for row in rows[1:])],
    ],
)
def test_a_table_as_people_keep_it_reads_like_a_clean_one(tmp_path, rows, save, change):
    assert read(save(tmp_path / "a", change(rows))) == [BADGER]


@pytest.mark.parametrize(
    ("save", "old", "new"),
    [
        (as_xlsx, "D6 S4 P10", datetime.datetime(2010, 6, 4)),
        (as_xlsx, "1 to 12", datetime.datetime(2026, 1, 12)),
        (as_xlsx, "1 to 12", 46034),
        (as_csv, "D6 S4 P10", "06/04/10"),
        (as_csv, "D6 S4 P10", "6/4/2010"),
        (as_csv, "D6 S4 P10", "2010-06-04"),
        (as_csv, "1 to 12", "12-Jan"),
        (as_csv, "1 to 12", "01. Dez"),
        (as_csv, "1 to 12", "12.paź"),
    ],
)
def test_a_figure_that_became_a_date_is_named_by_its_cell(tmp_path, rows, save, old, new):
    place = f"{openpyxl.utils.get_column_letter(rows[1].index(old) + 1)}2"
    with pytest.raises(Refusal, match=f"cell {place} .* date"):
        read(save(tmp_path / "a", swapped(rows, old, new)))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("kill points", "kil points", 'The nearest is "kill points"'),
        ("9000", "lots", r"cell E2 \(ecv\)"),
        ("9000", "9.000", "could be a decimal or thousands"),
        ("Dart", "", "gives a second value"),
        ("13 to 22", "12 to 22", "from row 2: cell 12 is given to both"),
        ("120", "=60*2", "cell .* is a formula with no result"),
    ],
)
def test_a_fault_names_its_place(tmp_path, rows, old, new, message):
    with pytest.raises(Refusal, match=message):
        read(as_xlsx(tmp_path / "a", swapped(rows, old, new)))


def test_a_zip_bomb_is_refused_unopened(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(65 * 2**20))
    with pytest.raises(Refusal, match="unpacks to more than"):
        read(tmp_path / "a.xlsx")


@pytest.mark.parametrize(("cell", "name"), [("'Marten", "Marten"), ("'Déc 3", "Déc 3"), ("'Ard Nut", "'Ard Nut")])
def test_only_an_apostrophe_that_an_export_would_add_is_taken_off(tmp_path, cell, name):
    assert read(as_csv(tmp_path / "a", [["name"], [cell]]))[0].name == name
