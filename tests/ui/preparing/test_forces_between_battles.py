"""What a unit, a force and a budget keep or leave behind between battles, through the window."""

import pdfplumber
import pytest
from organising import call_time
from PySide6.QtWidgets import QLabel
from secret_games import hiding_script_for

from recordsheet.engine.actions.edits import Edit
from recordsheet.files.library.library import BUILT_IN, Library
from recordsheet.files.scripts import forces

GAMES = ("shellshock", "ultracombat")
KIT = {"shellshock": 'design = "Mason"', "ultracombat": 'figures = ["M4", "M4"], squad = "Rifles"'}
MARK = {"shellshock": ("armor.front", "-20"), "ultracombat": ("figures.1.fallen", "yes")}
KILL = {"shellshock": ("destroyed", "yes"), "ultracombat": ("status", "eliminated")}
EXAMPLES = {"shellshock": "example-combat", "ultracombat": "pisky"}


def saved(home):
    return {script.title: script for script in forces.saved(Library(home / "library"), "forces").values()}


def names(script):
    return [unit.name for unit in script.start.units.values()]


def rows(player):
    listed = player.find("Forces and scenarios")
    return {listed.item(row).text().split(" · ")[0]: listed.item(row) for row in range(listed.count())}


def retype(player, name, text):
    player.click(name)
    player.press("Ctrl+A", "Del")
    player.type(text)


def edit(player, name, field, text):
    player.live.play(Edit(unit=player.unit(name).id, field=field, text=text))


def north_against_south(start, home, game, budgets=(500, 500)):
    """Each force has a One and a Two, so South's are numbered in the battle."""
    (home / "library" / "forces").mkdir(parents=True)
    for side, budget in zip(("North", "South"), budgets, strict=True):
        units = ", ".join(f'{{name = "{name}", side = "{side}", {KIT[game]}}}' for name in ("One", "Two"))
        text = f'game = "{game}"\ntitle = "{side}"\nbudget = {budget}\nunits = [{units}]'
        (home / "library" / "forces" / f"{side}.toml").write_text(text)
    player = start()
    player.menu("File", "Battle from saved forces…")
    for row in rows(player).values():
        row.setSelected(True)
    player.click("Start")
    return player


def carry_on(player):
    """Calls time and starts a campaign, and gives its players by their forces' names."""
    if not player.battle.is_over:
        call_time(player.live)
    player.menu("Campaign", "Start a campaign from this battle…")
    player.type("League\n")
    return {each.force: each for each in player.window.campaigns.home.live.campaign.players.values()}


@pytest.mark.parametrize("game", GAMES)
def test_a_copy_and_a_loadout_have_nothing_of_what_the_original_went_through(start, game):
    player = start(EXAMPLES[game])
    player.click("Play all steps")
    player.menu("Battle", "Forces and budget")
    original = max(player.battle.units.values(), key=lambda unit: unit.kills)
    assert original.kills
    player.show_sheet(original.name)
    player.click("Save loadout")
    player.click("Copy unit")
    player.choose("Saved loadouts and forces", f"{original.name} (loadout)")
    player.click("Add it")
    for unit in list(player.battle.units.values())[-2:]:
        assert unit.id != original.id and unit.undamaged() == unit and unit.in_play
        assert (unit.kills, unit.arrives, unit.joined_at, getattr(unit, "speed", 0)) == (0, 0, None, 0)


def test_a_battle_from_saved_forces_opens_at_initiative_and_reopens_there(start, home):
    player = north_against_south(start, home, "shellshock")
    assert player.view.view.phase == "Initiative"
    path = player.path
    player.menu("File", "New battle", "Shellshock")
    assert player.view.view.phase == "Initiative"
    player.window.opener.open(str(path))
    assert player.view.view.phase == "Initiative" and player.battle.units


@pytest.mark.parametrize("game", GAMES)
def test_start_a_battle_in_mid_game_begins_a_first_turn_with_the_survivors(start, game):
    player = start(EXAMPLES[game])
    player.live.play_steps(player.view.script, 0, 13)
    alive = {unit.name: unit.is_damaged for unit in player.battle.units.values() if unit.survives}
    assert player.battle.has_begun
    player.menu("Battle", "Forces and budget")
    player.click("Start a battle")
    assert not player.battle.has_begun and not player.battle.scored
    assert {unit.name: unit.is_damaged for unit in player.battle.units.values()} == alive
    assert all(unit.activity == type(unit.activity)() for unit in player.battle.units.values())


def test_an_altered_mason_is_kept_beside_ours(player):
    library, ours = player.window.host.library, BUILT_IN.design("shellshock", "Mason")
    player.menu("Unit", "Save it to the library")
    assert player.sees("Mason is in your library already") and not library.own_listings()
    player.edit("design.front.armor", "222")
    player.menu("Unit", "Save it to the library")
    assert library.design("shellshock", "Mason") == ours
    assert library.design("shellshock", "Mason variant").front.armor == 222


def test_an_altered_mason_in_a_saved_force_leaves_ours_its_name(player, home):
    player.edit("design.front.armor", "222")
    player.menu("Battle", "Forces and budget")
    player.click("Save force")
    altered, ours, _ = saved(home)["Rebels"].start.units.values()
    assert ours.design == BUILT_IN.design("shellshock", "Mason")
    assert (altered.design.name, altered.design.front.armor) == ("Mason #2", 222)


def test_an_altered_squad_is_kept_beside_ours_and_a_namesake_of_ones_own_is_asked_about(start):
    player = start("pisky")
    library, ours = player.window.host.library, BUILT_IN.design("ultracombat", "Russian squad")
    player.show_sheet("HVY")
    edit(player, "HVY", "firearms", "19")
    player.menu("Unit", "Save its squad to the library")
    assert library.design("ultracombat", "Russian squad") == ours
    assert 19 in [element.firearms for element in library.design("ultracombat", "Russian squad variant").elements]
    player.menu("Unit", "Save it to the library")
    edit(player, "HVY", "firearms", "18")
    player.menu("Unit", "Save it to the library")
    player.click("Keep both")
    assert [library.design("ultracombat", name).elements[0].firearms for name in ("HVY", "HVY variant")] == [19, 18]


def test_a_new_design_does_not_take_the_name_of_ours_unasked(player):
    player.menu("Library", "New design", "Shellshock")
    player.type("Mason\n")
    player.press("Ctrl+S")
    assert player.sees("Mason is one of our designs") and not player.window.host.library.own_listings()
    player.click("Use mine in its place")
    assert [listing.name for listing in player.window.host.library.own_listings()] == ["Mason"]
    player.click("Close")


@pytest.mark.parametrize("game", ["Shellshock", "Ultracombat"])
def test_an_unfinished_design_is_printed_from_the_library(player, tmp_path, game):
    player.menu("Library", "New design", game)
    player.type("Stoat\n")
    player.press("Ctrl+S")
    player.click("Close")
    player.menu("Library", "Browse…")
    player.click(game)
    retype(player, "Search", "stoat")
    player.click("Print…")
    player.click("Save as PDF…")
    player.give_file(tmp_path / "stoat.pdf")
    with pdfplumber.open(tmp_path / "stoat.pdf") as pdf:
        assert "Stoat" in pdf.pages[0].extract_text()


@pytest.mark.parametrize("game", GAMES)
def test_a_force_whose_units_were_all_renamed_is_still_that_force(start, home, game):
    player = north_against_south(start, home, game)
    for old, new in (("One", "Ace"), ("Two", "Deuce"), ("One #2", "Trey")):
        edit(player, old, "name", new)
    player.menu("Battle", "Forces and budget")
    player.click("Start a battle")
    edit(player, "Ace", *MARK[game])
    assert {title: [unit.name for unit in each.units.values()] for title, each in carry_on(player).items()} == {
        "North": ["Ace", "Deuce"],
        "South": ["Trey", "Two"],
    }


@pytest.mark.parametrize("game", GAMES)
def test_a_number_that_only_told_a_unit_from_the_enemys_is_not_saved(start, home, game):
    player = north_against_south(start, home, game)
    player.show_sheet("One #2")
    player.menu("Battle", "Forces and budget")
    player.click("Copy unit")
    assert player.unit("One #3").side == "South"
    edit(player, "One", *MARK[game])
    player.click("Save force")
    player.click("Replace it")
    for force in (saved(home)["South"].start, carry_on(player)["South"]):
        assert [unit.name for unit in force.units.values()] == ["One", "Two", "One #2"]
        assert getattr(force.units[1], "squad", "Rifles") == "Rifles"


@pytest.mark.parametrize("game", GAMES)
def test_a_game_marked_by_hand_is_carried_on_and_a_removed_unit_is_kept_or_counted(start, home, game):
    player = north_against_south(start, home, game)
    edit(player, "One", *KILL[game])
    edit(player, "Two #2", *MARK[game])
    for name in ("One", "Two #2"):
        player.show_sheet(name)
        player.menu("Unit", "Remove")
    north, south = carry_on(player).values()
    assert [(unit.name, unit.is_damaged) for unit in south.units.values()] == [("One", False), ("Two", True)]
    assert [unit.name for unit in north.units.values()] == ["Two"]
    assert [(force.record[0].kills, force.record[0].losses) for force in (north, south)] == [(0, 1), (1, 0)]


@pytest.mark.parametrize("game", GAMES)
def test_the_budget_goes_wherever_the_battle_goes(start, home, game):
    player = north_against_south(start, home, game)

    def shown():
        player.menu("Battle", "Forces and budget")
        return player.find("Budget").text()

    def reopen():
        path = player.path
        player.menu("File", "New battle", "Shellshock")
        assert player.live.budget == 0
        player.window.opener.open(str(path))
        player.settle()

    assert shown() == "500"
    retype(player, "Budget", "700")
    reopen()
    assert shown() == "700"
    player.click("Add units…")
    retype(player, "Budget", "900")
    player.click("Done")
    reopen()
    assert shown() == "900"
    player.click("Start a battle")
    assert shown() == "900"
    assert saved(home)["North"].budget == 500
    retype(player, "Budget", "")
    reopen()
    assert player.live.budget == 0


def test_forces_built_to_different_budgets_have_none_in_common(start, home):
    assert north_against_south(start, home, "shellshock", (500, 600)).live.budget == 0


@pytest.mark.parametrize("game", GAMES)
def test_nothing_about_forces_depends_on_a_hidden_reserve(start, tmp_path, monkeypatch, game):
    def all_that_is_shown(hiding):
        folder = tmp_path / str(len(hiding))
        folder.mkdir()
        monkeypatch.setenv("RECORDSHEET_HOME", str(folder))
        script = hiding_script_for(folder, game, hiding)
        # A hidden reserve that has the name of a design must not change that design's preview.
        design = {"shellshock": "Mason", "ultracombat": "Leader"}[game]
        script.write_text(script.read_text().replace("Ambusher", design))
        player, shown = start(script), []

        def look():
            shown.append([label.text() for label in player.top.findChildren(QLabel) if label.isVisible()])
            shown.append([(side.cost, [unit.name for unit in side.units]) for side in player.view.view.sides])

        edit(player, "Baker", *KILL[game])
        player.menu("Unit", "Add units…")
        player.type({"shellshock": "mason", "ultracombat": "blank leader"}[game])
        look()
        shown.append([box.text for page in player.top.browser.previews[0].canvas.pages for box in page])
        player.click("Done")
        player.show_sheet("Alpha")
        player.menu("Battle", "Forces and budget")
        player.click("Save force")
        player.menu("File", "Battle from saved forces…")
        shown.append([row.text() for row in rows(player).values()])
        player.click("Cancel")
        player.menu("Battle", "Forces and budget")
        player.choose("Saved loadouts and forces", "North (force)")
        look()
        player.click("Save force")
        player.click("Replace it")
        player.click("Start a battle")
        look()
        assert [unit.name for unit in player.battle.units.values() if unit.is_hidden] == [design] * len(hiding)
        return repr(shown).replace(repr(str(folder))[1:-1], "")

    assert all_that_is_shown(("North",)) == all_that_is_shown(())


def test_the_notice_of_a_new_battle_does_not_name_a_hidden_reserve(start, tmp_path):
    script = hiding_script_for(tmp_path, "shellshock")
    script.write_text(script.read_text().replace("Prescott-9t", "Mason"))
    player = start(script)
    player.menu("Battle", "Forces and budget")
    player.click("Start a battle")
    assert player.unit("Ambusher").is_hidden and not player.sees("Ambusher")
