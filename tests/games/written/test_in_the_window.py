"""A game file in the library goes wherever a built-in game does, and what its author wrote stays text."""

import csv
from xml.etree import ElementTree

import openpyxl
import pytest
from barges import GAME, SET_UP, script, shot
from desks import desk_at
from paper_checks import checked_pages
from phone_client import Seated
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel
from reading import worded

from recordsheet.files.disk import home
from recordsheet.files.library.library import Library
from recordsheet.files.scripts.opening import identify
from recordsheet.games import find_game
from recordsheet.web.table.table import Table

SINKING = shot([6, 6, 6])
MARKUP = "=1+1 <b>&amp;{x}"


@pytest.fixture
def game_file():
    path = home() / "library" / "games" / "barges.toml"
    path.parent.mkdir(parents=True)
    path.write_text(GAME, "utf-8")
    return path


def designs():
    return Library(home() / "library").designs(find_game("barges"))


def played_out(start, path):
    player = start(path)
    player.view.guide.play_rest()
    player.settle()
    return player


def test_a_design_is_made_exported_and_imported(game_file, player, tmp_path):
    player.menu("Library", "New design", "Barges")
    player.edit("name", "Punt")
    player.edit("sheet.hull.size", "4")
    player.click("Save to library")
    player.click("Close")
    player.menu("Library", "Browse…")
    player.choose("Game files", "Barges")
    assert [listing.name for listing in player.top.browser.selection()] == ["Punt"]
    player.click("Close")
    assert designs()["Punt"].values["hull"] == 4
    player.menu("Library", "Export my designs…")
    player.give_file(table := tmp_path / "mine.csv")
    table.write_text(table.read_text("utf-8-sig").replace(",4", ",5"), "utf-8")
    player.window.opener.open(str(table))
    player.settle()
    assert player.top.list.item(0).text() == "Punt (would change yours)"
    player.click("Tick them all")
    player.click("Add the ticked ones")
    assert designs()["Punt"].values["hull"] == 5


def test_a_players_own_table_is_imported_for_the_game_that_he_picks(game_file, player, tmp_path):
    (table := tmp_path / "boats.csv").write_text("Name,Hull,Crew\nSkiff,3,tipsy\n")
    player.window.opener.open(str(table))
    player.settle()
    player.choose("Game", "Barges")
    player.click("Add the ticked ones")
    assert (designs()["Skiff"].values["hull"], designs()["Skiff"].values["crew"]) == (3, "tipsy")


def test_a_design_fits_again_once_its_game_file_is_mended(game_file):
    library = Library(home() / "library")
    (home() / "library" / "punt.toml").write_text('game = "barges"\nname = "Punt"\noars = 2')
    assert "Punt" not in library.designs(find_game("barges"))
    game_file.write_text(GAME.replace("[sheet]", "[sheet]\noars = { number = 0 }"), "utf-8")
    assert library.design(find_game("barges"), "Punt").values["oars"] == 2


def test_two_forces_are_built_and_meet_in_a_scenario(game_file, player):
    for name in ("Mill", "Weir"):
        player.menu("File", "New force", "Barges")
        player.click("Add units…")
        player.type("scow\n")
        player.click("Done")
        player.click("Force name")
        player.press("Ctrl+A")
        player.type(name)
        player.click("Save force")
        assert player.sees(f"{name}: 9 points")
    player.menu("File", "Battle from saved forces…")
    player.top.list.selectAll()
    player.click("Start")
    assert (player.live.game.title, player.battle.sides()) == ("Barges", ["Mill", "Weir"])
    player.menu("Battle", "Scenario…")
    player.fill("Title", "Regatta")
    player.click("Save as scenario")
    player.click("Apply")
    player.menu("File", "Battle from saved forces…")
    assert "Barges scenario · 2 units · 18 points" in player.top.list.item(2).text()
    player.top.list.setCurrentRow(2)
    player.click("Start")
    assert (player.live.game.title, len(player.battle.units)) == ("Barges", 2)


def test_a_shot_has_a_card_with_its_sums_and_can_be_corrected(start, tmp_path):
    player = played_out(start, script(tmp_path, shot([2, 3, 6])))
    card = worded(player.history[0]).result
    assert card.sums == ("needs = 4 − unit.aim [1] = 3.",)
    assert [roll.outcome for roll in card.dice] == ["hits = 1, on 3 or more"] * 2
    assert player.view.view.result.result.dice[0].outcome == "hits = 1, on ? or more"
    player.press("Ctrl+K")
    player.fill("Far", "3\n")
    while player.view.desk.panel.correction is not None and player.keystrokes < 30:
        player.type("\n")
    assert player.unit("Pike").marked == {"plates": 1}


def test_each_side_reads_its_secret_figures_in_its_briefing(start, tmp_path):
    player = start(script(tmp_path))
    player.menu("Battle", "Briefing…")
    assert not player.sees("sharpshooters")
    player.click("Show the briefing of Mill")
    assert player.sees("Otter: Crew sharpshooters, Aim 1.")
    player.click("Close")


@pytest.mark.parametrize("is_edited", [False, True])
def test_a_game_ends_with_a_report_and_is_carried_on(game_file, start, tmp_path, is_edited):
    player = played_out(start, script(tmp_path, SINKING, 'do = "call time"'))
    assert player.sees("Victory to Mill") or player.sees("A draw")
    player.click("Read the report")
    player.press("Esc")
    player.click("Start a campaign…")
    player.type("Regatta\n")
    game = player.live.game.key
    if is_edited:
        game_file.write_text(GAME.replace("needs = 4", "needs = 5"), "utf-8")
    player.click("Forces")
    player.click("Overview")
    player.click("Next battle…")
    player.click("Play it here")
    assert player.live.game.key == game
    assert type(player.unit("Pike")) is player.live.game.unit_type
    assert (player.unit("Pike").marked, player.battle.turn) == ({"plates": 2, "hull": 1}, 1)


def test_phones_get_ready_for_each_phase_and_see_the_end(tmp_path, qapp):
    path = script(tmp_path)
    path.write_text("turns = 1" + path.read_text("utf-8"), "utf-8")
    live = desk_at(path).live
    table = Table(live, Library())
    mill, weir = Seated(table, "Mill"), Seated(table, "Weir")
    assert not mill.get_ready()
    assert (live.battle.phase_title, "Mill" in weir.view["ready"][0]["text"]) == ("Row", True)
    assert not weir.get_ready()
    assert (live.battle.phase_title, mill.view["form"]["id"]) == ("Shoot", "shoot")
    assert not any([mill.go(), mill.answer(6, 6), mill.answer(6)])
    assert "hits = 2, on 3 or more" in repr(mill.view)
    assert "hits = 2, on ? or more" in repr(weir.view)
    assert not any([mill.get_ready(), weir.get_ready()])
    assert live.battle.is_over
    assert "Victory to Mill" in repr(weir.view) or "A draw" in repr(weir.view)


def marked_up(folder):
    """Write a game in which each name that an author gives, and a `say`, looks like markup and like a formula."""
    said = "say \"=1+1 <b>&amp; {unit}\"\n'''\n\n[actions.strike]"
    game = GAME.replace("'''\n\n[actions.strike]", said).replace('"Fore"', f'"{MARKUP}"')
    game = game.replace("[actions.shoot]", f'[actions.shoot]\ntitle = "{MARKUP}"').replace('"Row"', f'"{MARKUP}"')
    game = game.replace('"Barges"', f'"{MARKUP}"').replace("{ track = 2 }", f'{{ track = 2, label = "{MARKUP}" }}')
    path = script(folder, SINKING, game=game.replace('"Scow"', f'"{MARKUP}"'))
    path.write_text(path.read_text("utf-8").replace(SET_UP, SET_UP.replace("Scow", MARKUP)), "utf-8")
    return path


def test_an_authors_words_stay_text_in_the_window_and_on_a_phone(start, tmp_path):
    player = played_out(start, marked_up(tmp_path))
    assert worded(player.history[0]).text == "=1+1 <b>&amp; Otter."
    player.press("Ctrl+F")
    player.click_entry("Otter")
    labels = [label for label in player.window.findChildren(QLabel) if "<b>&" in label.text()]
    assert labels and {label.textFormat() for label in labels} == {Qt.TextFormat.PlainText}
    player.menu("Battle", MARKUP.replace("&", ""))
    table = Table(player.live, Library())
    mill = Seated(table, "Mill")
    otter = mill.unit("Otter")["id"]
    assert MARKUP in [figure.text for figure in table.sheet(mill.seat, otter, 360).figures]
    picture = ElementTree.fromstring(table.sheet_picture(mill.seat[0], otter, 360, is_dark=False))
    assert len(picture) and not picture.findall(".//{*}b")


def test_an_authors_words_stay_text_on_paper_and_in_a_table(tmp_path, cli):
    path = marked_up(tmp_path)
    for command, words in (("print", MARKUP), ("report", "=1+1 <b>&amp;")):
        assert cli(command, path, "-o", tmp_path / f"{command}.pdf").status == 0
        assert words in repr(checked_pages(tmp_path / f"{command}.pdf"))
    for ending in ("csv", "xlsx"):
        assert cli("export", tmp_path / "barges.toml", "-o", tmp_path / f"t.{ending}").status == 0
    cells = [cell for row in openpyxl.load_workbook(tmp_path / "t.xlsx").active for cell in row]
    assert {cell.data_type for cell in cells if cell.value == MARKUP} == {"s"}
    texts = [cell for row in csv.reader((tmp_path / "t.csv").read_text("utf-8-sig").splitlines()) for cell in row]
    assert any(MARKUP in text for text in texts) and not any(text.startswith("=") for text in texts)


@pytest.mark.parametrize("name", ["coal-yard", "four-ways", "high-beacon", "kings-barrow"])
def test_a_scenario_of_one_of_our_game_files_is_listed_found_by_name_and_saved(player, name):
    ours = identify(name.upper(), Library())
    player.menu("File", "New battle", "Play a scenario…")
    (item,) = player.top.list.findItems(f"{ours.title} · {ours.files.game.title}", Qt.MatchFlag.MatchExactly)
    player.top.list.setCurrentItem(item)
    player.click("Start")
    assert player.battle.units == ours.start.units
    player.menu("Battle", "Scenario…")
    player.click("Save as scenario")
    player.click("Apply")
    (path,) = (home() / "library" / "scenarios").glob("*.toml")
    saved = identify(str(path), Library())
    assert (saved.start.units, saved.start.scenario) == (ours.start.units, ours.start.scenario)


def test_a_lost_row_is_repaired_and_the_card_says_so(start, tmp_path):
    rules = """[actions.mend]
rules = '''
choose gun from unit.guns if gun.lost
roll work = 2d6, reroll if die == 1, count die >= 3
gun.lost = work == 0
say "{unit} works on its {gun} until the light is gone"
'''
"""
    lose = 'do = "edit", unit = "Otter", field = "guns.Aft.lost", value = true'
    player = played_out(start, script(tmp_path, lose, game=GAME.replace("[actions.drift]", rules + "[actions.drift]")))
    player.menu("Battle", "Mend")
    player.fill("Unit", "Otter\n")
    player.type("\n")
    assert player.sees("Enter alone takes Aft.")
    player.type("\n")
    assert player.sees("Roll 2d6. Each die needs 3 or more.")
    player.type("4 2\n")
    assert not any(row.is_lost for row in player.unit("Otter").sheet.rows("guns"))
    assert player.view.view.result.result.headline == "Otter works on its Aft until the light is gone"


def test_the_first_number_is_typed_straight_after_the_target_is_clicked(start, tmp_path):
    player = start(script(tmp_path))
    player.press("Ctrl+F")
    player.click_unit("Otter")
    player.click_unit("Pike")
    assert player.window.focusWidget().accessibleName() == "Far"
    player.type("3\n")
    player.press("Ctrl+R")
    assert player.history[-1].action["asked"]["far"] == 3


@pytest.mark.parametrize("whole_page", [False, True])
def test_a_click_on_a_covered_figure_leads_to_the_briefing_and_uncovers_nothing_yet(start, tmp_path, whole_page):
    player = start(script(tmp_path))
    player.show_sheet("Otter")
    if whole_page:
        player.whole_page()
    canvas = player.sheet.canvas
    box = next(box for page in canvas.pages for box in page if box.text == "?")
    player.click(canvas, canvas.rect_of(box).center())
    assert player.top.windowTitle() == "Briefing" and not player.sees("sharpshooters")
    player.click("Show the briefing of Mill")
    assert player.sees("Otter: Crew sharpshooters, Aim 1.")
    player.click("Close")


def test_a_side_gives_up_from_its_phone_and_loses(tmp_path, qapp):
    live = desk_at(script(tmp_path)).live
    table = Table(live, Library())
    mill, weir = Seated(table, "Mill"), Seated(table, "Weir")
    (button,) = weir.view["give_up"]
    assert not weir.send(do="press", button=button["name"])
    assert "sharpshooters" not in repr(weir.view)
    for phone in (mill, weir):
        assert not phone.answer(phone.questions[0]["options"].index("yes"))
    for phone in (mill, weir):
        closing = phone.view["overview"]["closing"]
        assert (closing["headline"], closing["why"]) == ("Victory to Mill", "Since Weir surrendered.")
        assert phone.view["give_up"] == []


def test_a_side_gives_up_on_the_laptop_and_undo_takes_it_back(start, tmp_path):
    player = start(script(tmp_path))
    player.show_sheet("Otter")
    player.menu("Unit", "Its side gives up")
    player.type("\n\n")
    assert player.sees("Victory to Weir")
    player.press("Ctrl+Z")
    assert (player.battle.is_over, player.battle.standing_sides()) == (False, {"Mill", "Weir"})


def test_two_sides_play_on_when_a_third_gives_up(tmp_path, qapp):
    path = script(tmp_path, 'do = "concede", side = "lock"')
    path.write_text(path.read_text("utf-8").replace("units = [", 'units = [{ name = "Eel", side = "Lock" },'), "utf-8")
    live = desk_at(path, played=True).live
    battle, eel = live.battle, next(unit for unit in live.battle.units.values() if unit.name == "Eel")
    assert (battle.is_over, battle.standing_sides()) == (False, {"Mill", "Weir"})
    assert live.game_play.unit_summary(battle, eel).status == "Surrendered"
    mill = Seated(Table(live, Library()), "Mill")
    assert not mill.show("Shoot") and mill.labels("Target")[0] == "Pike"


def test_a_game_may_have_its_own_action_called_concede(tmp_path, qapp):
    game = GAME.replace("[actions.drift]", "[actions.concede]")
    live = desk_at(
        script(tmp_path, 'do = "concede", unit = "Otter", dice = { way = [1, 1] }', game=game), played=True
    ).live
    assert "Otter drifts" in worded(live.history[0]).text and not live.battle.is_over
