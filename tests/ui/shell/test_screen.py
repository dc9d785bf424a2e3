"""The screen tells the table what is happening, at a laptop's size."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible

from recordsheet.games.shellshock.rules.design import FACINGS

MASON = "Mason #2"


def resize(player, width, height):
    player.view.story.hide()
    player.window.resize(width, height)
    player.settle()
    player.settle()


def play_attacks(player, count):
    script = player.view.script
    attacks = [place for place, step in enumerate(script.steps) if step.__struct_config__.tag == "fire"]
    player.live.play_steps(script, 0, attacks[count - 1] + 1)
    player.settle()


def texts(player):
    return [box.text for box in player.sheet.canvas.pages[0] if box.text]


def least_text(canvas):
    return min(box.size * canvas.zoom for box in canvas.pages[0] if box.text)


def cells(player):
    return [player.sheet.canvas.rect_of(box) for box in player.sheet.live if box.cell]


@pytest.mark.parametrize("attacks", [1, 6, 10])
def test_every_unit_of_the_example_fits_a_small_laptop_whole(player, attacks):
    play_attacks(player, attacks)
    resize(player, 1280, 680)
    for unit in player.battle.units.values():
        player.show_sheet(unit.name)
        wanted = [
            *(f"armor.{facing}" for facing in FACINGS),
            *(f"design.weapons.{w.id}.name" for w in unit.design.weapons),
        ]
        assert all(map(player.boxes, wanted)) and len(cells(player)) == 100
        assert player.sheet.verticalScrollBar().maximum() == player.sheet.horizontalScrollBar().maximum() == 0, (
            unit.name
        )
        assert least_text(player.sheet.canvas) >= 12
        assert not any(box.adds_row for box in player.sheet.live)


def test_in_a_narrow_window_the_roster_and_the_panel_give_way(player):
    wide = player.view.roster.width(), player.view.side.width()
    resize(player, 960, 540)
    assert (player.window.width(), player.window.height()) == (960, 540)
    assert player.view.roster.width() < wide[0] and player.view.side.width() < wide[1]
    assert min(min(cell.width(), cell.height()) for cell in cells(player)) >= 20
    assert player.sheet.horizontalScrollBar().maximum() == 0


def test_big_controls_make_the_cells_big_too(player):
    player.menu("View", "Big controls for touch")
    assert min(min(cell.width(), cell.height()) for cell in cells(player)) >= 43


def test_the_chart_has_1_at_the_bottom_and_its_parts_keep_their_names(player):
    first, *_, last = cells(player)
    assert first.top() > last.top() and first.left() < last.left()
    sheet = QAccessible.queryAccessibleInterface(player.sheet.canvas)
    names = " | ".join(sheet.child(place).text(QAccessible.Text.Name) for place in range(len(player.sheet.live)))
    assert "cell 23 |" in names and "front armor" in names


def test_a_new_attack_by_mouse_takes_four_clicks(player):
    player.click_unit("Prescott B")
    player.click_facing(MASON, "left")
    player.click("12+")
    player.click("Roll all")
    action = player.history[0].action if len(player.history) else player.history.bookmark.pending[0].action
    assert (action["unit"], action["target"]) == (player.unit("Prescott B").id, player.unit(MASON).id)
    assert (action["facing"], action["range"], player.clicks, player.keystrokes) == ("left", 12, 4, 0)
    assert len(player.history) == 1


def test_a_facing_of_the_large_figure_is_aimed_at_too(player):
    player.click_unit("Bison")
    player.show_sheet(MASON)
    player.click_part(MASON, "right")
    assert (player.form.control("facing").value, player.view.view.unit(MASON).role) == ("right", "Target")


def test_the_sheet_the_roster_and_the_table_display_tell_damage_in_the_same_words(player):
    play_attacks(player, 6)
    player.show_sheet(MASON)
    player.press("F9")
    roster = player.view.roster
    assert "Turret locks at Aftermath" in texts(player)
    assert "Turret locks at Aftermath" in player.window.tools.display.accessibleDescription()
    assert "No Sabot" in roster.index_of(player.unit(MASON).id).data(Qt.ItemDataRole.AccessibleTextRole)


def test_the_sheet_tells_the_truth_in_both_arrangements(player):
    engine = player.battle.unit(1).design.items("engine")[0]
    assert "of 12" in " ".join(texts(player))
    player.click_box(f"hits.{engine.id}", engine.hits - 1)
    assert "Immobile" in texts(player) and "of 12" not in " ".join(texts(player)) and "Taken" not in texts(player)
    player.whole_page()
    assert "Immobile" in texts(player) and not {"Maximum speed", "Taken"} & set(texts(player))


def test_the_result_card_stays_until_the_next_result_and_can_be_corrected(player):
    play_attacks(player, 3)
    card = player.view.result
    assert card.result.weight == "kill" and "Prescott B" in card.accessibleDescription()
    killing = card.result
    player.edit("speed", "1")
    assert card.result == killing and player.sees("Latest: ")
    player.click("Correct")
    assert player.sees("Correcting entry")


def test_the_whole_log_is_one_key_away_with_its_set_up_folded_and_its_kills_bold(player):
    for speed in "123":
        player.edit("speed", speed)
    player.press("Ctrl+F")
    player.type("w\tbi\t\t\n=9\n333\n")
    player.press("F7")
    log = player.view.log
    assert [log.isRowHidden(row) for row in range(4)] == [False, True, True, False]
    assert log.entries.index(3, 1).data(Qt.ItemDataRole.FontRole).bold()
    player.click(log.viewport(), log.visualRect(log.entries.index(0, 1)).center())
    assert not any(log.isRowHidden(row) for row in range(4))


def test_the_table_display_shows_the_shot_as_it_happens(player):
    player.press("F9")
    player.window.activateWindow()
    player.press("Ctrl+F")
    display = player.window.tools.display
    player.type("pb\tm2\t\t23\n")
    assert (
        "Prescott B fires at Mason #2" in display.accessibleDescription() and "Needs" in display.accessibleDescription()
    )
    player.type("53\n")
    assert "HVC hits" in display.accessibleDescription()
    player.type("111\n")
    assert player.view.result.result.headline in display.accessibleDescription()


def test_the_board_has_every_element_and_a_click_opens_one(start):
    player = start("pisky")
    player.click("Play all steps")
    resize(player, 1280, 680)
    on_the_table = {unit.name for unit in player.battle.units.values() if not unit.reserve}
    assert on_the_table | {"Tests at 5", "1 suppression", "Mission Kill"} <= set(texts(player))
    assert "Sierra 1.2" not in texts(player) and least_text(player.sheet.canvas) >= 12
    assert player.sheet.verticalScrollBar().maximum() == 0
    player.click_part("Sierra 2.0", "element")
    assert player.boxes("damage") and "Ready" not in texts(player) and least_text(player.sheet.canvas) >= 12
    player.press("Esc")
    assert "Tests at 5" in texts(player) and "HVY" in texts(player)


def test_reserves_fold_away_in_the_roster(start):
    player = start("pisky")
    roster = player.view.roster

    def names():
        return [row.name for row in roster.rows.rows]

    assert "Sierra 1.2" not in names()
    player.click(roster.viewport(), roster.visualRect(roster.rows.index(names().index("Show 4 reserves"))).center())
    assert "Sierra 1.2" in names()
