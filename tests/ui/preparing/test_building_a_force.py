"""Prices, budgets, warnings, blanks and names while a force is built, through the window."""

from pathlib import Path

import pdfplumber
import pytest
from PySide6.QtWidgets import QScrollArea

from recordsheet.files.battle.file import read_battle
from recordsheet.ui.library.force_panel import ForcePanel
from recordsheet.ui.widgets import settings


def retype(player, name, text):
    player.click(name)
    player.press("Ctrl+A")
    player.type(text)


def add(player, *designs):
    for design in designs:
        retype(player, "Search", f"{design}\n")


def new_force(player, game, *designs):
    player.menu("File", "New force", game)
    player.click("Add units…")
    add(player, *designs)
    player.click("Done")


def chosen_row(player):
    return player.find("Designs").currentItem().text()


def texts(view):
    return [box.text for page in view.canvas.pages for box in page]


def recent():
    return [Path(path).stem.partition(" ")[2] for path in settings.recent()]


def printed(path):
    with pdfplumber.open(path) as pdf:
        return pdf.pages[0].extract_text()


def weapon(element, name):
    return next(weapon for weapon in element.weapons if weapon.name == name)


def test_a_unit_has_one_price_in_the_library_the_dialog_the_roster_and_the_sheet(player):
    player.menu("Library", "Browse…")
    player.type("mason")
    listed = chosen_row(player)
    player.click("Close")
    player.menu("File", "New force", "Shellshock")
    player.click("Add units…")
    player.type("mason\n")
    unit = player.unit("Mason")
    price = f"{unit.design.ecv + unit.crew_ecv:,}"
    assert unit.crew_ecv and price in listed and chosen_row(player) == listed
    assert player.sees(f"Mason joins at {price} ECV")
    player.click("Done")
    assert price in texts(player.sheet) and price in player.view.view.sides[0].cost


def test_the_price_follows_the_skills_and_is_set_against_the_budget_before_the_unit_joins(player):
    player.menu("File", "New force", "Shellshock")
    retype(player, "Budget", "20000")
    player.click("Add units…")
    player.type("mason")
    untrained = chosen_row(player)
    retype(player, "Gunnery", "4")
    row, preview = chosen_row(player), texts(player.top.browser.previews[0])
    player.click("Add")
    cost = player.unit("Mason").ecv
    assert f"{cost:,}" in row and f"{cost:,}" in preview and row != untrained
    assert player.sees(f"Force 1: {cost:,} ECV · {20_000 - cost:,} under the budget")
    assert player.sees(f"which makes {2 * cost:,} · {2 * cost - 20_000:,} over the budget")
    retype(player, "Gunnery", "ace")
    assert player.sees('"ace"') and not player.sees("joins at")
    retype(player, "Budget", "30000")
    player.click("Done")
    assert player.find("Budget").text() == "30000" and player.sees("under the budget (30,000)")


def test_empty_hard_points_are_warned_of_on_joining_in_the_panel_and_at_the_start(player):
    player.menu("File", "New force", "Shellshock")
    player.click("Add units…")
    add(player, "mason")
    assert player.sees("Mason's hard-points 1 and 2 are empty.")
    player.top.side.setCurrentText("Blue")
    add(player, "wallace")
    player.click("Done")
    player.show_sheet("Mason")
    player.edit("stores.1.on.1", "Type V")
    assert player.sees("Mason's hard-point 2 is empty.")
    player.click("Start a battle")
    assert "Mason's hard-point 2 is empty." in player.view.notice.label.text()
    player.show_sheet("Mason")
    player.edit("stores.2.on.2", "Type V")
    player.menu("Battle", "Forces and budget")
    assert not player.sees("Mason's hard-point")


def test_a_squad_is_built_from_blanks_and_renamed_all_at_once(player):
    player.menu("File", "New force", "Ultracombat")
    player.click("Add units…")
    retype(player, "Squad", "Militia")
    add(player, "blank leader")
    assert player.sees("Force 1: 1 figure") and chosen_row(player).startswith("Blank leader\n1 figure ")
    add(player, "blank team", "blank team")
    retype(player, "Squad", "Motor pool")
    add(player, "blank vehicle")
    player.click("Done")
    leader, team, second, vehicle = player.battle.units.values()
    assert [len(element.figures) for element in (leader, team, second)] == [1, 4, 4]
    assert leader.commands(team) and leader.commands(second) and vehicle.vehicle is not None

    def squads():
        return [element.squad for element in player.battle.units.values()]

    player.show_sheet("Team")
    retype(player, "Squad name", "Alpha\n")
    assert squads() == ["Alpha"] * 3 + ["Motor pool"]
    player.show_sheet("Leader")
    player.edit("squad_name", "Bravo")
    assert squads() == ["Bravo"] * 3 + ["Motor pool"] and player.find("Squad name").text() == "Bravo"
    player.menu("Edit", "Undo")
    player.edit("squad", "HQ")
    assert squads() == ["HQ", "Alpha", "Alpha", "Motor pool"]
    assert read_battle(player.path).battle == player.battle


def test_an_unknown_weapon_asks_what_it_counts_as_and_a_known_one_does_not(player):
    new_force(player, "Ultracombat", "blank team")
    player.edit("figures.1.weapons", "Rifle+M240")
    assert not player.dialogs()
    player.edit("figures.2.weapons", "AK12+RPG7")
    assert player.sees("What does RPG7 count as?")
    assert player.find("Counts as").currentItem().text() == "RPG18 · 3 AP, 1 die, penetration 20"
    player.type("\n")
    rpg = weapon(player.unit("Team"), "RPG7")
    assert (rpg.ap, rpg.penetration, rpg.assumed) == (3, 20, ())
    assert not player.dialogs() and not player.sees("counts as a rifle")


def test_each_unknown_weapon_is_asked_about_and_one_left_unanswered_keeps_its_warning(player):
    new_force(player, "Ultracombat", "blank team")
    player.edit("figures.1.weapons", "Sten+Minimi 2")
    assert player.sees("What does Sten count as?")
    player.click("I will type its figures")
    assert player.sees("What does Minimi 2 count as?")
    player.click("It counts as this")
    team = player.unit("Team")
    assert weapon(team, "Minimi 2").dice == 2 and player.sees("Team's Sten has no figures, so it counts as a rifle")
    player.edit(f"weapons.{weapon(team, 'Sten').id}.dice", "2")
    assert not player.dialogs() and not player.sees("counts as a rifle")


def test_the_designer_asks_about_an_unknown_weapon_too(player):
    player.menu("Library", "New design", "Ultracombat")
    designer = player.top
    player.edit("figures.1.weapons", "RPG7")
    (question,) = [dialog for dialog in player.dialogs() if dialog is not designer]
    player.click(question.list.viewport(), question.list.visualItemRect(question.list.item(0)).center())
    question.list.doubleClicked.emit(question.list.currentIndex())
    assert weapon(designer.design.elements[0], "RPG7").penetration == 20
    designer.accept()


def test_a_script_that_hands_out_an_unknown_weapon_still_plays_with_a_warning(cli, tmp_path):
    script = tmp_path / "script.toml"
    script.write_text(
        'game = "ultracombat"\nunits = [{name = "A", side = "Red", figures = ["M4"]}]\n'
        'steps = [{do = "edit", unit = "A", field = "figures.1.weapons", value = "RPG7"}]'
    )
    played = cli("play", script, "--json")
    assert played.status == 0 and "RPG7 has no figures" in played.json["steps"][0]["warnings"][0]


def test_forces_that_nobody_named_still_have_names_of_their_own(player):
    for number in (1, 2):
        new_force(player, "Shellshock", "mason")
        assert player.battle.sides() == [f"Force {number}"]
    assert recent() == ["Force 2", "Force 1"]


def test_a_new_name_reaches_the_sheet_the_title_recent_and_the_paper(player, start, cli, home, tmp_path):
    new_force(player, "Shellshock", "mason", "wallace")
    retype(player, "Force name", "Iron Guard")
    player.click("Save force")
    assert player.battle.sides() == ["Iron Guard"] and "Iron Guard" in texts(player.sheet)
    assert player.window.windowTitle().startswith("Iron Guard") and recent() == ["Iron Guard"]
    assert list((home / "battles").iterdir()) == [player.path]
    cli("print", home / "library" / "forces" / "Iron Guard.toml", "-o", tmp_path / "force.pdf")
    assert "Iron Guard" in printed(tmp_path / "force.pdf")
    player.menu("Edit", "Undo")
    assert player.battle.sides() == recent() == ["Force 1"] == [player.find("Force name").text()]
    assert read_battle(player.path).battle == player.battle


def test_a_force_can_be_named_before_it_has_units_and_a_file_that_the_player_named_stays(player, tmp_path):
    player.menu("File", "New force", "Shellshock")
    retype(player, "Force name", "Hill")
    player.click("Add units…")
    add(player, "mason")
    player.click("Done")
    assert player.battle.sides() == ["Hill"]
    player.live.save_as(tmp_path / "mine.battle")
    retype(player, "Force name", "Dale\n")
    assert player.path == tmp_path / "mine.battle" and read_battle(player.path).battle.sides() == ["Dale"]


def test_a_force_saved_twice_can_be_kept_beside_the_first(player, home):
    new_force(player, "Shellshock", "mason")
    player.click("Save force")
    player.click("Save force")
    player.click("Keep both")
    assert sorted(path.stem for path in (home / "library" / "forces").iterdir()) == ["Force 1", "Force 1 #2"]


def test_a_force_file_whose_side_is_red_opens_and_prints_under_its_title(start, cli, tmp_path):
    force = tmp_path / "old.toml"
    force.write_text('game = "shellshock"\ntitle = "Hussars"\nunits = [{name = "A", side = "Red", design = "Mason"}]')
    assert start(force).battle.sides() == ["Hussars"]
    cli("print", force, "-o", tmp_path / "force.pdf")
    assert "Hussars" in printed(tmp_path / "force.pdf")


def test_a_side_renamed_in_play_keeps_its_cards_and_cannot_take_the_other_sides_name(start):
    player = start("pisky")
    player.click("Play all steps")
    side = player.battle.cards[0].side
    other = next(name for name in player.battle.sides() if name != side)
    player.show_sheet(next(unit.name for unit in player.battle.units.values() if unit.side == side))
    player.menu("Battle", "Forces and budget")
    retype(player, "Force name", f"{other}\n")
    assert player.sees("Two sides are called") and player.find("Force name").text() == side
    retype(player, "Force name", "Task force\n")
    assert set(player.battle.sides()) == {"Task force", other} and player.battle.cards[0].side == "Task force"


@pytest.mark.parametrize(("game", "design"), [("Shellshock", "mason"), ("Ultracombat", "us squad")])
def test_the_panel_fits_in_300_pixels_even_with_a_long_name(player, game, design):
    new_force(player, game, design)
    retype(player, "Force name", "W" * 120 + "\n")
    panel = player.window.findChild(ForcePanel)
    area = panel.findChild(QScrollArea)
    around = panel.width() - area.width() + area.verticalScrollBar().sizeHint().width()
    assert panel.minimumSizeHint().width() <= 300 and area.widget().minimumSizeHint().width() + around <= 300


def test_a_unit_from_a_design_file_is_warned_of_its_empty_hard_points_too(player, tmp_path):
    (tmp_path / "rack.toml").write_text('name = "Rack"\nhardpoints = [2]')
    player.press("Ctrl+U")
    player.click("From a design file…")
    player.give_file(tmp_path / "rack.toml")
    assert player.sees("Rack's hard-point 1 is empty.")


def test_the_battle_that_was_left_still_waits_after_the_text_size_changes(start):
    player = start("example-combat")
    battle = player.live
    player.menu("File", "New force", "Shellshock")
    player.menu("View", "Text size", "100%")
    player.menu("Battle", "Forces and budget")
    player.click("Back to the dice")
    assert player.live is battle
