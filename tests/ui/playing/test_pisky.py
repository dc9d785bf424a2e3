"""Ultracombat through the real window."""

import pytest
from reading import worded
from table import played

from recordsheet.engine.state.effects import effects_between
from recordsheet.games.ultracombat.files.output import unit_json


@pytest.fixture
def player(start):
    return start("pisky")


def order(player, element, keys):
    player.press("Ctrl+M")
    player.type(f"{element}\t{keys}\n")


def needs(player):
    return int(player.form.control("number_needed").text.split()[0])


def spot(player, target, face, *boxes):
    player.press("Ctrl+L")
    player.fill("Target", f"{target}\t")
    for box in boxes:
        player.click(box)
    needed = needs(player)
    player.fill("Dice", f"{face}\n")
    return needed


def test_pisky_plays_with_the_published_dice_and_the_command_line_agrees(player, cli):
    player.click("Cards")
    player.type("Con\n")
    player.type("Def\n")
    player.press("Ctrl+I")
    player.press("Ctrl+I")
    player.type("\n17 2\n\n")
    order(player, "s21", "m")
    order(player, "s21", "gi")
    order(player, "s21", "gi")
    for team in ("s22", "s23"):
        for keys in ("d", "m\t2", "go"):
            order(player, team, keys)
    player.press("F8")
    assert player.sees("NCO has 3 AP")

    numbers = [spot(player, "s20", 1, "Concealed")]
    assert player.sees("NCO has 3 AP")
    order(player, "nco", "t")
    order(player, "nco", "gi\thvy\t2")
    player.type("\n\n")
    numbers.append(spot(player, "s20", 7))
    player.click("Cover")
    player.fill("Aim, in AP", "1\n")
    assert player.sees("It costs 4 AP, of 4 left")
    numbers.append(needs(player))
    player.type("11\n10\n\n\n")
    numbers.append(spot(player, "s22", 5, "Concealed"))
    player.click("Cover")
    numbers.append(needs(player))
    player.fill("Dice", "6 17 16 14 2")
    assert player.sees("Reads as UGL 6 and 17, AK12 16 and 14, DMR 2")
    player.type("\n13\n6\n")

    assert numbers == [16, 19, 12, 8, 4]
    assert not any(worded(entry).warnings for entry in player.history)
    units = {unit.name: unit_json(unit) for unit in player.battle.units.values()}
    assert units["Sierra 2.0"]["status"] == "mission kill"
    assert (units["Sierra 2.2"]["figures"], units["Sierra 2.2"]["morale_modifier"]) == (4, -7)
    printed = cli("play", "pisky", "--json").json["units"]
    assert printed == {name: unit | {"markers": [], "withdrawn": False} for name, unit in units.items()}
    assert [(e.path, bytes(e.old)) for e in effects_between(player.battle, played("pisky").history.battle)] == []


def test_the_next_phase_brings_reinforcements_morale_tests_and_a_choice_of_casualty(player):
    player.click("Play all steps")
    player.press("Ctrl+E")
    player.type("\n\n\n")  # Nobody scores any of the three objectives.
    player.show_sheet("Sierra 1.1")
    player.menu("Unit", "Bring it on, with its squad")
    assert "Sierra 1.1 is not due until phase 4." in worded(player.history[-1]).warnings
    assert not any(unit.reserve for unit in player.battle.units.values())
    player.press("Ctrl+I")
    assert player.sees("Sierra 2.2 must test morale, on 5")
    player.type("\n9 3\n\n6\nn\n")
    assert player.unit("Sierra 2.2").status == "pinned"
    player.press("Ctrl+F")
    player.type("s23\thvy\t")
    player.click("Melee")
    player.fill("Dice", "1 19 19 19\n")
    player.click("1. PKP")
    assert [player.unit("HVY").loadout(figure) for figure in player.unit("HVY").standing] == [
        "RPG18+AK12",
        "AK12",
        "AK12",
    ]


@pytest.mark.parametrize(
    ("key", "typed", "read", "expected"),
    [
        ("quality", "nov", lambda e: (e.skill("spot"), e.skill("morale")), (14, 10)),
        ("firearms", "15", lambda e: (e.skill("firearms"), e.is_guess("firearms")), (15, False)),
        ("figures.3.weapons", "m4+at4", lambda e: e.barrels()[4].weapon.penetration, 20),
        ("figures.5.weapons", "Sling", lambda e: len(e.figures), 5),
        ("figures.1.weapons", "", lambda e: [w.name for w in e.weapons], ["M4", "UGL", "Hand grenade"]),
        ("weapons.1.dice", "3", lambda e: e.weapons[0].dice, 3),
        ("suppression", "2", lambda e: unit_json(e)["morale_modifier"], -12),
        ("status", "pin", lambda e: e.status, "pinned"),
        ("ap_left", "5", lambda e: e.ap_left, 5),
        ("aboard", "", lambda e: e.aboard, None),
        ("spotted", "hvy; lgt", lambda e: len(e.spotted), 2),
    ],
)
def test_a_card_is_edited_in_place(player, key, typed, read, expected):
    player.show_sheet("Sierra 2.2")
    player.edit(key, typed)
    for question in player.dialogs():  # It asks what a sling counts as.
        question.reject()
    assert read(player.unit("Sierra 2.2")) == expected


def test_clicks_mark_casualties_and_markers_and_the_morale_test_adds_them_up(player):
    player.show_sheet("Sierra 2.2")
    player.click_box("figures.2.fallen")
    player.click_box("morale_markers", 2)
    assert "12 − 4 = 8" in [box.text for box in player.sheet.canvas.pages[0]]


def test_a_squad_with_its_own_weapon_is_saved_to_the_library_and_fielded_twice(player):
    player.show_sheet("HVY")
    player.edit("figures.3.weapons", "Crossbow")
    player.press("Esc")
    player.menu("Unit", "Save its squad to the library")
    player.menu("File", "New battle", "Ultracombat")
    player.click("Add units…")
    player.type("crossbow\n\n")
    player.click("Done")
    name = "Russian squad variant"  # The library's own squad keeps its name.
    assert [element.squad for element in player.battle.units.values()] == [name] * 3 + [f"{name} #2"] * 3
    assert not player.unit("NCO").commands(player.unit("HVY #2"))


def test_the_team_member_that_spots_is_offered_the_shot(player):
    player.press("Ctrl+I")
    player.type("\n17 2\n\n")
    player.press("Ctrl+L")
    player.click_unit("Sierra 2.3")
    player.click_unit("LGT")
    player.type("5\n")
    assert (player.find("Firer").text(), player.find("Target").text()) == ("Sierra 2.3", "LGT")


def test_the_target_stays_in_view_when_a_volley_ends_the_activation(player):
    player.press("Ctrl+I")
    player.type("\n17 2\n\n")
    for element in player.battle.acting():
        player.show_sheet(element.name)
        player.edit("ap_left", "3" if element.name == "Sierra 2.3" else "0")
    player.press("Ctrl+F")
    player.click_unit("Sierra 2.3")
    player.fill("Target", "lgt\t")
    player.fill("Dice", " ".join("20" for _ in player.form.draft.request.dice) + "\n")
    assert (player.form.advisor.title, player.view.desk.unit.name) == ("Orders", "LGT")


def test_during_an_activation_a_click_on_an_enemy_aims_at_it_shot_after_shot(player):
    player.press("Ctrl+I")
    player.type("\n17 2\n\n")
    player.press("Ctrl+F")
    firer = player.find("Firer").text()
    player.click_unit("LGT")
    assert (player.find("Firer").text(), player.find("Target").text()) == (firer, "LGT")
    player.type(" ".join("19" for _ in player.form.draft.request.dice) + "\n")
    assert player.history[-1].action["target"] == player.unit("LGT").id
    player.press("Ctrl+F")
    player.click_unit("LGT")
    assert player.unit(player.find("Firer").text()).side == "US"
    player.click_unit("LGT")
    assert player.find("Firer").text() == "LGT"
