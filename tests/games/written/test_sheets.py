"""A written game's sheets lay themselves out, whatever the file holds."""

import pytest
import table
from barges import GAME, script, shot
from paper_checks import checked_pages, printed

from recordsheet.sheets import fonts
from recordsheet.sheets.boxes import PAD
from recordsheet.sheets.games import pages_of, sheets_for
from recordsheet.sheets.pages import HEIGHT, WIDTH
from recordsheet.sheets.paper import write_pdf
from recordsheet.sheets.screen import SMALL, Room
from recordsheet.text.errors import Refusal

pytestmark = pytest.mark.usefixtures("qapp")

LONG = "Her Most Serene and Wholly Unsinkable Majesty of the Western Marches"
WIDE_LIST = ", ".join(f"column_{place} = {{ number = 1000000 }}" for place in range(14))
HUGE = f"""
[game]
name = "Huge"
about = "{"All about it. " * 140}"
[sheet]
story = {{ text = "{"A long story. " * 140}", label = "{LONG}" }}
word = {{ text = "{"W" * 150}", group = "{LONG} {LONG}" }}
hull = {{ track = 1000, rows = 3, label = "{LONG}" }}
decks = {{ track = 70, rows = 70, group = "Decks" }}
guns = {{ list = {{ shots = {{ number = 1 }}, powder = {{ track = 12 }} }} }}
holds = {{ list = {{ {WIDE_LIST}, cargo = {{ track = 90 }} }} }}
[tables.wide]
columns = {list(range(1, 31))}
rows = {{ {", ".join(f"{key} = {[key * 1000 + column for column in range(30)]}" for key in range(1, 31))} }}
[tables.wordy]
rows = {{ "{LONG}" = "{LONG} {LONG}" }}
[[designs]]
name = "Ark"
guns = [{", ".join(f'{{ name = "Gun{place}" }}' for place in range(70))}, {{ name = "{LONG}" }}]
holds = [{{ name = "{LONG}" }}, {{ name = "Bilge" }}]
"""
WALKER = """
[game]
name = "Walkers"
[sheet]
heat = { number = 0 }
parts = { list = { plate = { track = 4 }, frame = { track = 6 }, heat = { number = 1 } } }
[actions.stoke]
rules = "unit.heat = unit.heat + 1"
[[designs]]
name = "Ark"
parts = [{ name = "Cab" }, { name = "Legs", frame = 9 }]
"""


def played(path):
    history = table.played(path).history
    return history.game.key, history.battle


def fleet(folder, game, *names, design="Ark"):
    (folder / "game.toml").write_text(game, "utf-8")
    units = ", ".join(f'{{ name = "{name}", side = "Mill", design = "{design}" }}' for name in names)
    (folder / "fleet.toml").write_text(f'game = "game.toml"\nunits = [{units}]\nsteps = []', "utf-8")
    return folder / "fleet.toml"


def ticks(boxes, key):
    return [box for box in boxes if box.toggle and box.toggle[0] == key]


def assert_tidy(boxes, width, height):
    """Every box is in the room, holds its whole text, and shares no space with another's words or mark."""
    for box in boxes:
        assert box.x >= 0 and box.x + box.w <= width + 0.01 and box.y + box.h <= height + 0.1, box
        assert "".join("".join(box.lines).split()) == "".join(box.text.split())
        assert all(fonts.width(line, box.size, box.bold) <= box.w - PAD for line in box.lines), box
    drawn = sorted((box for box in boxes if box.text or box.is_live), key=lambda box: box.y)
    for place, one in enumerate(drawn):
        for other in drawn[place + 1 :]:
            if other.y >= one.y + one.h - 0.01:
                break
            assert min(one.x + one.w, other.x + other.w) - max(one.x, other.x) < 0.01, (one, other)


def test_small_units_share_a_page_and_names_stay_text(cli, tmp_path):
    names = ["<b>Otter</b>", "{unit}", "Pike", "Eel"]
    (page,) = printed(cli, tmp_path, fleet(tmp_path, GAME, *names, design="Scow"))
    assert all(name in page for name in names)
    assert (page.count("Shots Powder Lost"), page.count("9 points"), "marked" in page) == (4, 4, False)


def test_a_track_has_its_rows_and_a_list_its_columns(tmp_path):
    key, battle = played(script(tmp_path, shot([4, 4, 4])))
    (page,) = pages_of(key, battle, [battle.unit(2)])
    hull = ticks(page, "sheet.hull.marked")
    assert [box.mark for box in hull] == ["crossed box", *["box"] * 5]
    assert [box.x for box in hull[:3]] == [box.x for box in hull[3:]] and hull[0].y < hull[3].y
    fore, aft = (box for box in page if box.field.endswith(".shots"))
    assert fore.x == aft.x and fore.y < aft.y


def test_only_what_changes_in_play_has_a_line_for_a_pencil(tmp_path):
    key, battle = played(fleet(tmp_path, WALKER, "One"))
    (page,) = pages_of(key, battle, [battle.unit(1)])
    assert [box.field for box in page if box.field and box.mark == "line"] == ["sheet.heat"]


@pytest.mark.parametrize("width", [280, 360, 700, 1400])
def test_the_sheet_in_play_can_be_read_at_any_width(tmp_path, width):
    key, battle = played(script(tmp_path, shot([4, 4, 4])))
    sheet = sheets_for(key).in_play(battle, battle.unit(2), Room(width, 520))
    assert_tidy(sheet.boxes, width, 520 if width >= 700 else sheet.height)
    assert min(box.size for box in sheet.boxes if box.text) >= SMALL
    assert not any(box.adds_row for box in sheet.boxes)


def test_nothing_overlaps_or_is_cut_off_on_a_huge_sheet(tmp_path):
    key, battle = played(fleet(tmp_path, HUGE, LONG))
    sheets, ark = sheets_for(key), battle.unit(1)
    for width in (280, 700):
        sheet = sheets.in_play(battle, ark, Room(width, 520))
        assert_tidy(sheet.boxes, width, sheet.height)
    for lay_out in (sheets.pages, sheets.design_pages):
        for page in lay_out(battle, [ark]):
            assert_tidy(page, WIDTH, HEIGHT)
    pages = list(pages_of(key, battle, [ark]))
    for page in pages:
        assert_tidy(page, WIDTH, HEIGHT)
        words = [box.text for box in page]
        assert LONG in words and ("Powder" in words) == any(box.field.endswith(".shots") for box in page)
    assert sum(len(ticks(page, "sheet.hull.marked")) for page in pages) == 1000
    write_pdf(tmp_path / "ark.pdf", pages, "letter")
    assert {f"Gun{place}" for place in range(70)} <= set(" ".join(checked_pages(tmp_path / "ark.pdf")).split())


def test_a_huge_table_is_printed_whole(tmp_path):
    key, battle = played(fleet(tmp_path, HUGE, "One"))
    pages = sheets_for(key).kit["Quick reference"](battle)
    for page in pages:
        assert_tidy(page, WIDTH, HEIGHT)
    cells = {str(line * 1000 + column) for line in range(1, 31) for column in range(30)}
    assert cells <= {box.text for page in pages for box in page}


def test_the_kit_has_a_blank_sheet_the_rules_and_counters(tmp_path):
    game = GAME.replace("[game]", '[game]\nabout = "Row <i>hard</i>."') + '[tables.wind]\nrows = { "1-3" = "calm" }'
    key, battle = played(script(tmp_path, game=game))
    write_pdf(tmp_path / "kit.pdf", [page for part in sheets_for(key).kit.values() for page in part(battle)], "a4")
    blank, reference, counters, blips = checked_pages(tmp_path / "kit.pdf")
    assert "Blip counters" in blips
    assert blank.count("Hull") > 1 and "mmm" not in blank and "Otter" in counters
    for words in (
        "Row <i>hard</i>.",
        "gull, gull, eel",
        "1-3 calm",
        "In the Shoot phase, at an enemy, once a turn. Asks for: Far, Guns.",
        "mark hits on target.plates then target.hull",
        "mark flood on unit.hull",
    ):
        assert words in reference


def test_the_damage_figure_comes_from_the_tracks(tmp_path):
    def bars(key, battle, unit):
        return [box.w for box in sheets_for(key).figure(battle, unit, 60, 60) if box.fill == "iron"]

    key, battle = played(script(tmp_path, shot([4, 4, 4])))
    assert (bars(key, battle, battle.unit(1)), bars(key, battle, battle.unit(2))) == ([60, 60], [50])
    key, battle = played(fleet(tmp_path, WALKER, "One"))
    assert bars(key, battle, battle.unit(1).sheet.row(1).with_marked("plate", 4)) == [36, 60]


def test_a_cost_that_would_tell_a_secret_is_a_mistake(tmp_path):
    with pytest.raises(Refusal, match="would give a secret away"):
        played(script(tmp_path, game=GAME.replace('cost = "', 'cost = "aim + ')))


def test_a_covered_sheet_keeps_a_secret(tmp_path):
    key, battle = played(script(tmp_path))
    for unit, knows in ((battle.unit(1), True), (battle.unit(1).covered_copy, False)):
        words = {box.text for box in sheets_for(key).in_play(battle, unit, Room(700, 520)).boxes}
        assert ("sharpshooters" in words) == knows


def test_boxes_in_a_table_are_clicked_in_the_window(tmp_path, start):
    player = start(script(tmp_path))
    player.show_sheet("Pike")
    player.click_box("sheet.guns.1.powder.marked", 1)
    player.click_box("sheet.guns.2.lost")
    fore, aft = player.unit("Pike").rows
    assert (fore.marked, aft.is_lost, player.sheet.arrangement != "whole page") == ({"powder": 2}, True, True)
