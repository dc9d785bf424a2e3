import pytest
from paper_checks import checked_pages, pages_in, printed, skip_without_a_font_for
from PySide6.QtWidgets import QAbstractButton, QWidget
from table import DATA

from recordsheet.engine.log.history import History
from recordsheet.files.library.library import BUILT_IN
from recordsheet.files.scripts.opening import identify
from recordsheet.files.toml import read_toml
from recordsheet.games.shellshock.rules.battle import Battle, HouseRules
from recordsheet.games.shellshock.rules.design import Design, Face, Item, Store, Weapon
from recordsheet.games.shellshock.rules.game import SHELLSHOCK
from recordsheet.games.shellshock.rules.unit import Crewman, Unit
from recordsheet.games.shellshock.sheets.kit import blank_sheet
from recordsheet.games.shellshock.sheets.paper.steps import attack_steps, in_brief
from recordsheet.sheets.games import pages_of
from recordsheet.sheets.kit import counters
from recordsheet.sheets.pages import HEIGHT, WIDTH
from recordsheet.sheets.paper import write_pdf
from recordsheet.ui.paper.print_dialog import PrintDialog, print_sheets

pytestmark = pytest.mark.usefixtures("qapp")
LAYOUTS = ["page", "half", "roster"]
NAMES = ["Тяжёлый Барсук", "Βαρύς Ασβός", "重戦車あなぐま"]


def words(text):
    return " ".join(text.split())


def laid_out(units, layout="page", **battle):
    return list(pages_of("shellshock", Battle(**battle).with_units(units), units, layout=layout))


def text_of(page):
    return " ".join(box.text for box in page if box.text)


def armored(armor):
    bare = Face(armor=0)
    return Unit.fresh(1, "Slab", "Red", Design(name="Slab", front=Face(armor=armor), side=bare, rear=bare))


def named(key, name, rows):
    """A unit with this name on everything, and so many rows of each kind."""
    design = Design(
        name=name,
        crew=tuple(f"{name} {n}" for n in range(rows)),
        bins=(name,) * rows,
        pam=True,
        marks=rows,
        front=Face(armor=5000),
        turn_numbers={n: n for n in range(rows)},
        weapons=tuple(Weapon(id=n + 1, name=f"{name} {n}", kind="missile", count=n + 1) for n in range(rows)),
        equipment=tuple(
            Item(id=n + 1, letter=f"Ж{n % 10}", name=name, hits=n + 1, cells=(1 + 7 * n,)) for n in range(rows)
        ),
    )
    stores = tuple(Store(id=n + 1, name=name, kind="missile") for n in range(rows))
    return Unit.fresh(key, name, name, design).but(
        stores=stores, crew=tuple(Crewman(id=seat, name=name) for seat in range(1, rows + 1))
    )


@pytest.mark.slow
@pytest.mark.usefixtures("any_font")
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_example_takes_four_pages_in_halves_with_whole_charts(cli, tmp_path, paper):
    pages = printed(cli, tmp_path, "example-combat", "--layout", "half", "--paper", paper)
    assert [page.count("INTERNAL DAMAGE") for page in pages] == [2, 2, 2, 1]
    assert all(pages[0].split().count(str(cell)) >= 2 for cell in range(1, 101))
    sheets = pages_in(tmp_path / "out.pdf")
    assert min(char["size"] for page in sheets for char in page.chars) >= 6.99


@pytest.mark.slow
@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("rows", [1, 14])
def test_every_layout_holds_plain_and_crowded_designs_in_any_script(tmp_path, paper, layout, rows):
    skip_without_a_font_for(*NAMES)
    units = [named(key, name, rows) for key, name in enumerate(NAMES, 1)]
    rules = HouseRules(counted_ammo=True, cumulative_internal=True)
    pages = laid_out(units, layout, house_rules=rules)
    assert all(box.x + box.w <= WIDTH + 0.1 and box.y + box.h <= HEIGHT + 0.1 for page in pages for box in page)
    assert min(box.size for page in pages for box in page if box.text) >= 7
    write_pdf(tmp_path / "out.pdf", pages, paper)
    text = words(" ".join(checked_pages(tmp_path / "out.pdf")))
    assert all(name in text for name in NAMES)


def test_a_unit_too_big_for_a_half_takes_whole_pages_and_the_others_still_pair_up():
    pages = laid_out([named(1, "Ant", 1), named(2, "Big", 14), named(3, "Bee", 1)], "half")
    assert [{name for name in ("Ant", "Big", "Bee") if name in text_of(page)} for page in pages] == [
        *[{"Big"}] * (len(pages) - 1),
        {"Ant", "Bee"},
    ]


@pytest.mark.parametrize(
    ("layout", "armor", "worth", "boxes", "crossed"),
    [("page", 5, 1, 5, 2), ("page", 150, 1, 150, 75), ("page", 5000, 50, 100, 50), ("half", 96, 5, 20, 9)],
)
def test_a_track_says_what_a_box_is_worth_and_marks_what_is_lost(layout, armor, worth, boxes, crossed):
    (page,) = laid_out([armored(armor).losing_armor("front", armor // 2)], layout)
    marks = [box.mark for box in page]
    assert f"{armor} 1 box = {worth} now {armor - armor // 2}" in text_of(page)
    destroyed_box = 1
    assert (marks.count("crossed box"), marks.count("box") - destroyed_box) == (crossed, boxes - crossed)


def test_each_group_of_armor_boxes_is_numbered_with_what_is_then_left():
    (page,) = laid_out([armored(96)], "half")
    assert "71 46 21 0" in " ".join(line for box in page for line in box.lines)


def test_a_facing_with_no_armor_left_has_its_last_part_box_crossed():
    (page,) = laid_out([armored(96).losing_armor("front", 200)], "half")
    assert sum(box.mark == "crossed box" for box in page) == 20


def test_a_sheet_printed_in_mid_game_goes_on_from_the_next_move():
    unit = armored(5).but(speed=8, carried=2.5).with_activity(moved=True)
    assert "Now 8 2.5 4 5 6" in text_of(laid_out([unit], turn=3)[0])
    (fresh,) = pages_of("shellshock", Battle(turn=3).with_unit(unit), [unit], fresh=True)
    assert "Start 1 2 3" in text_of(fresh)


@pytest.mark.slow
@pytest.mark.parametrize("layout", ["page", "half"])
def test_the_fresh_example_has_the_numbers_of_its_first_turn(cli, tmp_path, layout):
    text = words(" ".join(printed(cli, tmp_path, "example-combat", "--fresh", "--layout", layout)))
    needed = ["Start 8 8", "incline 2", "Slip 4", "below Slip is a slip", "per full 12″", "Front 11 13 8", "5/5/10"]
    needed += ["Shock Threshold 30", "Ammo roll +2", "HEP 11/15/2", "5/4/3", "5% 8", "45% 41", "Kill 45", "27 X"]
    assert [part for part in needed if part not in text] == []


def test_the_steps_follow_the_house_rules_and_own_up_to_guesses():
    usual = HouseRules()
    for text in (" ".join(attack_steps(usual)), in_brief(usual)):
        assert "beyond the armor (A)" in text and "at least 1 (A)" in text
    other = HouseRules(armor_overflow=False, single_average_die=True)
    for text in (" ".join(attack_steps(other)), in_brief(other)):
        assert "beyond the armor" not in text and "one average die" in text


@pytest.mark.slow
@pytest.mark.usefixtures("any_font")
def test_each_built_in_design_fits_one_page(cli, tmp_path):
    designs = BUILT_IN.built_in("shellshock")
    assert {len(printed(cli, tmp_path, listing.path)) for listing in designs} == {1}


@pytest.mark.slow
def test_the_roster_gives_each_side_a_page_with_its_costs(cli, tmp_path):
    rebels, un = map(words, printed(cli, tmp_path, "example-combat", "--layout", "roster"))
    assert rebels.startswith("Rebels 3 units") and un.startswith("UN 4 units")
    assert "Mason #1 13,742 ECV Design Mason 11,000 Crew Pilot: Piloting 3, Gunnery 4 830" in rebels
    assert "3 × Type V" in rebels and "Prescott" not in rebels


@pytest.mark.slow
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_ultracombat_has_a_roster_too(cli, tmp_path, paper):
    pages = printed(cli, tmp_path, "pisky", "--layout", "roster", "--paper", paper)
    assert len(pages) == 2 and all("Weapons" in page and "ECV" not in page for page in pages)


@pytest.mark.slow
@pytest.mark.parametrize("source", [DATA / "badger.toml", "pisky"])
def test_saving_ink_fills_nothing_and_loses_no_word(cli, tmp_path, source):
    def fills():
        sheets = pages_in(tmp_path / "out.pdf")
        shapes = [shape for page in sheets for shape in page.rects + page.curves if shape["fill"]]
        inks = {char["non_stroking_color"] for page in sheets for char in page.chars}
        return {shape["non_stroking_color"] for shape in shapes} - {(1, 1, 1)}, inks

    full = printed(cli, tmp_path, source)
    assert fills()[0]
    assert printed(cli, tmp_path, source, "--save-ink") == full
    colours, inks = fills()
    assert not colours and (1, 1, 1) not in inks


@pytest.mark.slow
@pytest.mark.parametrize("layout", ["page", "half"])
def test_only_a_guess_is_dotted(cli, tmp_path, layout):
    design = read_toml(DATA / "badger.toml") | {"percent_row": [5, 10], "assumed": []}
    assert "Dotted" not in printed(cli, tmp_path, design, "--layout", layout)[0]
    assert "Dotted" in printed(cli, tmp_path, design | {"assumed": ["shock"]}, "--layout", layout)[0]


@pytest.mark.slow
def test_the_blank_sheet_is_the_pencil_sheet_with_no_figures(tmp_path):
    write_pdf(tmp_path / "out.pdf", blank_sheet(Battle()), "letter")
    (page,) = checked_pages(tmp_path / "out.pdf")
    assert "Front armor 1 box = now" in words(page) and "mmm" not in page.lower() and "Dotted" not in page


def test_the_print_dialog_offers_the_layouts_and_saving_ink(qtbot):
    parent = QWidget()
    qtbot.addWidget(parent)
    battle = Battle().with_units([armored(5), armored(5).but(id=2), armored(5).but(id=3)])
    print_sheets(parent, "Slabs", History(SHELLSHOCK, battle), battle, None, print)
    dialog = parent.findChild(PrintDialog)
    buttons = {button.text(): button for button in dialog.findChildren(QAbstractButton)}
    for choice, count in (("Half", "2 pages"), ("Roster", "1 page"), ("Page", "3 pages")):
        buttons[choice].click()
        assert dialog.count.text() == count
    assert any(box.fill == "blue" for box in dialog.preview.canvas.pages[0])
    buttons["Save ink"].click()
    assert {box.fill for box in dialog.preview.canvas.pages[0]} <= {"", "paper"}
    with qtbot.waitSignal(dialog.destroyed):  # It must go before its parent does.
        dialog.reject()


def test_every_counter_has_an_arrow_above_its_name(qapp):
    battle = identify("example-combat", BUILT_IN).start
    for counter, unit in zip(counters(battle), battle.units.values(), strict=True):
        (arrow,) = [box for box in counter.boxes if box.outline]
        (name,) = [box for box in counter.boxes if box.text == unit.name]
        assert arrow.y + arrow.h <= name.y
