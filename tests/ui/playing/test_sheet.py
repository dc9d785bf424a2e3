import pytest
from PySide6.QtWidgets import QApplication
from table import DATA


@pytest.mark.parametrize(
    ("key", "typed", "read", "expected"),
    [
        ("name", "Железо <b>", lambda u: u.name, "Железо <b>"),
        ("side", "un", lambda u: u.side, "UN"),
        ("crew.2.name", "Ace", lambda u: u.crew[1].name, "Ace"),
        ("crew.2.gunnery", "6", lambda u: u.crew[1].gunnery, 6),
        ("design.crew.4", "loader", lambda u: (u.design.crew[3], len(u.crew)), ("loader", 4)),
        ("dv.left.energy", "9", lambda u: (u.dv("left", "energy"), u.dv("right", "energy")), (9, 9)),
        ("armor.left", "50", lambda u: (u.armor("left"), u.armor("right")), (50, 96)),
        ("armor.front", "-20", lambda u: u.armor("front"), 130),
        ("design.rear.armor", "70", lambda u: u.armor("rear"), 70),
        ("design.weapons.2.dsp", "6 5 4", lambda u: u.design.weapons[1].dsp, (6, 5, 4)),
        (
            "design.weapons.2.class",
            "ind, small arms",
            lambda u: u.design.weapons[1].classes,
            ("indirect", "small_arms"),
        ),
        ("design.weapons.1.name", "Big gun", lambda u: u.design.items("weapon")[0].weapon, "Big gun"),
        ("design.weapons.1.ammo.1.name", "APFSDS", lambda u: u.bins[0].round, "APFSDS"),
        ("design.weapons.3.name", "hvc", lambda u: u.design.weapons[2].classes, ("energy",)),
        ("design.weapons.2.name", "", lambda u: len(u.design.weapons), 1),
        ("bins.3.round", "sab", lambda u: u.bins[2].round, "Sabot"),
        ("bins.1.round", "empty", lambda u: u.bins[0].round, ""),
        ("bins.1.round", "", lambda u: [item.bin for item in u.design.items("ammo")], [1, 2]),
        ("design.hardpoints.3", "10", lambda u: u.design.hardpoints, (20, 5, 10)),
        ("design.speeds.new", "14 9 0", lambda u: (u.turn_number(14), u.design.kreigs[14]), (9, 0)),
        ("design.percent_row.1", "6", lambda u: u.design.percent_row[:2], (6, 15)),
        ("design.equipment.1.hits", "3", lambda u: u.design.equipment[0].hits, 3),
        ("design.equipment.1.role", "fu", lambda u: u.design.equipment[0].role, "fuel"),
    ],
)
def test_a_figure_is_edited_in_place_and_undone(player, key, typed, read, expected):
    before = player.battle
    player.edit(key, typed)
    assert read(player.battle.unit(1)) == expected
    player.press("Ctrl+Z")
    assert player.battle == before


@pytest.mark.parametrize(
    ("key", "typed", "cause"),
    [
        ("piloting", "lots", "is not a number"),
        ("armor.front", "151", "more than its full armor"),
        ("name", "wallace", "two units are called"),
        ("design.kill_points", "0", "the least is 1"),
        ("design.weapons.2.dsp", "6/5", "takes three numbers"),
    ],
)
def test_bad_input_names_the_cause_and_changes_nothing(player, key, typed, cause):
    player.edit(key, typed)
    assert player.sees(cause)
    assert len(player.history) == 0
    player.press("Esc")


def test_every_box_on_every_built_in_sheet_has_a_field_that_takes_its_own_text(player):
    for unit in player.battle.units.values():
        player.show_sheet(unit.name)
        for box in player.sheet.live:
            field = player.history.game.field(player.battle, unit, box.field or box.toggle[0])
            if field.text and not field.as_stored:
                assert (
                    player.history.game.field(player.battle, field.write(field.text), box.field or box.toggle[0]).text
                    == field.text
                )


def test_raising_piloting_updates_every_dv_in_play(player):
    def in_play():
        return [
            int(box.text) for box in player.sheet.live if box.field.endswith(("ballistic", "small_arms")) and box.bold
        ]

    player.whole_page()
    before = in_play()
    player.edit("piloting", "5")
    assert in_play() == [dv + 2 for dv in before] and len(before) == 8


def test_loading_a_pod_updates_the_slots_and_the_ecv_and_overloading_warns(player):
    def texts():
        return [box.text for box in player.sheet.canvas.pages[0]]

    player.whole_page()
    player.edit("stores.5.on.2", "")
    assert "0 of" in texts() and "13,562" in texts()
    player.edit("stores.6.on.2", "type v")
    assert "5 of" in texts() and "13,842" in texts()
    player.edit("stores.7.on.2", "Type I")
    assert player.sees("has 5 slots, and holds 10")


def test_clicks_mark_cells_and_hit_boxes_and_typing_letters_a_cell(player):
    player.click_box("crossed.22")
    player.type("w\n")
    player.click_box("hits.2", 1)
    unit = player.battle.unit(1)
    assert (unit.damage.crossed, unit.design.chart()[22].letter, unit.damage.hits) == ((22,), "W", {2: 2})
    player.click_box("crossed.22")
    assert not player.battle.unit(1).damage.crossed


def test_the_assumed_mark_goes_from_just_the_figure_that_is_typed(player):
    assert player.boxes("design.rear.armor")[0].assumed
    player.edit("design.rear.armor", "60")
    assert not player.boxes("design.rear.armor")[0].assumed
    assert player.boxes("design.rear.penetration")[0].assumed


def test_tab_walks_the_fields_and_the_sheet_works_by_keyboard_alone(player):
    player.press("F5", "F6", "F6")
    player.type("Anvil\tHammer\t")
    assert (player.battle.unit(1).name, player.battle.unit(1).design.name) == ("Anvil", "Hammer")


def test_a_row_of_figures_and_a_pasted_block_are_each_one_entry(player):
    player.whole_page()
    player.edit("dv.front.ballistic", "3 4 - 6")  # Its Piloting adds 2 to each.
    front = player.battle.unit(1).design.front
    assert (front.ballistic, front.indirect, front.energy, front.missile) == (1, 2, 6, 4)
    QApplication.clipboard().setText("23\t24\r\n25\t26\r\n27\t28\r\n")
    player.click_box("dv.front.energy")
    player.press("Ctrl+V")
    design = player.battle.unit(1).design
    assert [(face.energy, face.missile) for face in (design.front, design.side, design.rear)] == [
        (21, 22),
        (23, 24),
        (25, 26),
    ]
    assert len(player.history) == 2


def test_a_design_figure_changed_in_play_can_apply_from_the_start(player):
    player.type("pb\tm2\t\t23\n53\n111\n")
    player.edit("dv.front.energy", "14")
    player.click("Apply it from the start")
    player.click("Apply correction")
    assert player.unit("Mason #2").armor("front") == 150


def test_an_earlier_edit_can_be_reverted_alone(player):
    player.edit("piloting", "7")
    player.edit("speed", "3")
    player.click_entry("Piloting")
    player.click("Revert")
    player.click("Apply correction")
    assert (player.battle.unit(1).piloting, player.battle.unit(1).speed) == (3, 3)


def test_a_new_battle_takes_units_from_the_library_and_a_file_and_they_are_renamed_and_removed(player):
    player.menu("File", "New battle", "Shellshock")
    player.click("Add units…")
    player.type("mason\n\n")
    player.click("From a design file…")
    player.give_file(DATA / "badger.toml")
    player.menu("Unit", "Rename")
    player.type("Brock\n")
    player.show_sheet("Mason")
    player.menu("Unit", "Remove")
    assert [unit.name for unit in player.battle.units.values()] == ["Mason #2", "Brock"]


def test_twelve_units_fit_the_roster_on_a_small_screen(player):
    player.press("Ctrl+U")
    player.type("bison\n\n\n\n\n")
    player.click("Done")
    assert len(player.battle.units) == 12
    assert player.view.roster.verticalScrollBar().maximum() == 0
    assert (player.window.width(), player.window.height()) == (1280, 720)


def test_a_tag_names_the_unit_once_its_heading_has_scrolled_away(player):
    player.whole_page()
    tags = []
    for place in (200, 0):
        player.sheet.verticalScrollBar().setValue(place)
        tags.append(player.sheet.canvas.tag)
    assert tags == ["Mason #1", ""]


def test_clicking_a_surrendered_stamp_brings_the_unit_back_and_the_game_goes_on(player):
    player.menu("Unit", "Its side offers to surrender")
    player.click("Accept")
    assert player.sees("victory to UN") and player.view.view.unit("Mason #1").summary.status == "Surrendered"
    player.click("See the sheets")
    player.click_box("surrendered")
    player.choose_from_popup("Clear this mark")
    assert player.unit("Mason #1").in_play and "victory" not in player.view.bar.prompt.text()
