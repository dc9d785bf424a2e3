"""A workbook reads as its player sees it: merged cells, formulas, errors and other sheets."""

import zipfile

import openpyxl
import pytest

from recordsheet.files.games import files_for
from recordsheet.files.library.library import BUILT_IN
from recordsheet.files.tables.importing import import_designs
from recordsheet.text.errors import Refusal

STOAT = [["name", "shock"], ["Stoat", 20]]


def workbook(*rows, merged=(), other=()):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for area in merged:
        book.active.merged_cells.add(area)  # Unlike `merge_cells`, this leaves what is in the covered cells.
    if other:
        sheet = book.create_sheet("Other")
        for row in other:
            sheet.append(row)
    return book


@pytest.fixture
def notices():
    """Holds the notices of the last `read`."""
    return []


@pytest.fixture
def read(tmp_path, notices):
    def read(book, *swap):
        """`swap` is a piece of the saved XML and its replacement, for what openpyxl cannot write."""
        book.save(tmp_path / "saved.xlsx")
        with zipfile.ZipFile(tmp_path / "saved.xlsx") as saved, zipfile.ZipFile(tmp_path / "a.xlsx", "w") as copy:
            for name in saved.namelist():
                text = saved.read(name).decode().replace("<v></v>", "<v/>").replace(" />", "/>")
                if swap and name.endswith("sheet1.xml"):
                    assert swap[0] in text
                    text = text.replace(*swap)
                copy.writestr(name, text)
        imported = import_designs(tmp_path / "a.xlsx", BUILT_IN)
        notices[:] = imported.notices
        return [files_for(x.game).design_table(x.design) for x in imported.listings]

    return read


@pytest.mark.parametrize("hidden", [None, 99])
def test_a_merged_cell_counts_for_every_design_and_column_that_it_covers(read, hidden):
    book = workbook(
        ["name", "kind", "shock", "front armor", "side armor"],
        ["Stoat", "treaded", 20, 90, 60],
        ["Marten", None, hidden, 110],
        merged=["B2:B3", "C2:C3", "D3:E3"],
    )
    assert read(book) == [
        {"name": "Stoat", "kind": "treaded", "shock": 20, "front": {"armor": 90}, "side": {"armor": 60}},
        {"name": "Marten", "kind": "treaded", "shock": 20, "front": {"armor": 110}, "side": {"armor": 110}},
    ]


def test_a_merged_cell_is_one_item_of_each_list_that_it_covers(read):
    book = workbook(
        ["name", "hardpoints", "weapons name", "weapons class", "weapons ammo name"],
        ["Stoat", 10, "Cannon", "energy", "Sabot"],
        [None, None, None, None, "HEP"],
        [None, None, "Laser"],
        ["Marten"],
        merged=["A2:A4", "B2:B5", "C2:C3", "C4:C5", "D2:D5"],
    )
    cannon = {"name": "Cannon", "class": ["energy"], "ammo": {"Sabot": [], "HEP": []}}
    laser = {"name": "Laser", "class": ["energy"]}
    assert read(book) == [
        {"name": "Stoat", "hardpoints": [10], "weapons": [cannon, laser]},
        {"name": "Marten", "hardpoints": [10], "weapons": [laser]},
    ]


def test_a_merged_game_and_quality_reach_every_squad(read):
    book = workbook(
        ["name", "game", "elements name", "elements quality"],
        ["Alpha", "ultracombat", "Alpha", "veteran"],
        ["Bravo", None, "Bravo"],
        merged=["B2:B3", "D2:D3"],
    )
    assert [squad["elements"][0]["quality"] for squad in read(book)] == ["veteran", "veteran"]


def test_merged_titles_headings_and_captions_are_no_designs(read, notices):
    book = workbook(
        ["Our tanks"],
        ["name", None, "shock"],
        [],
        ["Light ones"],
        ["Stoat", None, 20],
        merged=["A1:XFD1", "A2:B3", "C2:C3", "A4:C4", "A5:B5", "C5:C1048576"],
    )
    assert read(book) == [{"name": "Stoat", "shock": 20}]
    assert '"Light ones" is merged across row 4' in notices[0]


def test_a_merge_past_the_limit_is_refused(read):
    book = workbook(*STOAT, merged=["C1:XFD3000"])
    book.active["A3000"] = "Marten"
    with pytest.raises(Refusal, match="too many cells are merged"):
        read(book)


@pytest.mark.parametrize("fault", ["#DIV/0!", "=1+1"])
def test_a_cell_with_no_value_stops_an_import_only_where_it_is_needed(read, fault):
    book = workbook([fault], ["name", "shock", "notes"], ["Stoat", 20, fault], other=[[fault]])
    assert read(book) == [{"name": "Stoat", "shock": 20}]
    book.active["B3"] = fault
    with pytest.raises(Refusal, match=r"cell B3 \(shock\) (shows the error #DIV/0!|is a formula with no result)"):
        read(book)


def test_an_error_in_a_csv_is_not_taken_for_a_name(tmp_path):
    (tmp_path / "a.csv").write_text("name,weapons name\nStoat,#REF!\n")
    with pytest.raises(Refusal, match=r"cell B2 \(weapons name\) shows the error #REF!"):
        import_designs(tmp_path / "a.csv", BUILT_IN)


@pytest.mark.parametrize(
    ("kind", "result", "figures"),
    [
        ("str", "", {}),
        ("str", "20", {"shock": 20}),
        ("n", 0, {"shock": 0}),
        ("n", 100 * 1.1, {"shock": 110}),
        ("n", 4.35 * 100 - 430, {"shock": 5}),
    ],
)
def test_a_formula_gives_the_result_that_is_shown(read, kind, result, figures):
    book = workbook(["name", "shock"], ["Stoat", "=X1"])
    swap = '<c r="B2"><f>X1</f><v/>', f'<c r="B2" t="{kind}"><f>X1</f><v>{result}</v>'
    assert read(book, *swap) == [{"name": "Stoat", **figures}]


def test_a_true_fraction_is_not_rounded_away(read):
    with pytest.raises(Refusal, match=r"cell B2 .* 110\.01 is not a whole number"):
        read(workbook(["name", "shock"], ["Stoat", 110.01]))


def test_a_list_of_players_on_another_sheet_is_passed_over(read, notices):
    assert read(workbook(*STOAT, other=[["Name", "Wins"], ["Red", 3]])) == [{"name": "Stoat", "shock": 20}]
    assert 'The sheet "Other"' in notices[0]
    assert len(read(workbook(*STOAT, other=[["name", "ecv"], ["Marten", 3]]))) == 2


@pytest.mark.parametrize(
    ("kept", "number_format", "name"),
    [
        (True, "General", "TRUE"),
        (False, "General", "FALSE"),
        (88, "General", "88"),
        (7.62, "General", "7.62"),
        (7, "000", "007"),
        (0.07, "0%", "7%"),
        ("Long_x000D_\nShot", "General", "Long Shot"),
    ],
)
def test_a_name_that_a_spreadsheet_keeps_as_something_else(read, kept, number_format, name):
    book = workbook(["name", "bins", "weapons name", "weapons ammo name", "pam"], [kept, kept, kept, kept, True])
    for cell in book.active[2]:
        cell.number_format = number_format
    assert read(book) == [{"name": name, "bins": [name], "weapons": [{"name": name, "ammo": {name: []}}], "pam": True}]


@pytest.mark.parametrize("figure", [20, "1,200", "=SUM(B2:B2)"])
@pytest.mark.parametrize("label", ["Total", "SUBTOTAL:"])
def test_a_row_of_sums_is_no_design(read, notices, label, figure):
    assert read(workbook(*STOAT, [label, figure])) == [{"name": "Stoat", "shock": 20}]
    assert f'Row 3, "{label}", was taken for a row of sums' in notices[0]


def test_a_design_may_be_called_total(read):
    book = workbook(["name", "kind", "shock"], ["Total", "walker", 20])
    assert read(book) == [{"name": "Total", "kind": "walker", "shock": 20}]
