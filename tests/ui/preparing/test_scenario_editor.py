"""Writing, saving and printing a scenario in the window."""

import pdfplumber
import pytest
from player import Player
from PySide6.QtWidgets import QLabel, QLineEdit, QPlainTextEdit
from scenarios import GAMES, scenario_file

from recordsheet.files.library.library import BUILT_IN
from recordsheet.files.scripts.forces import named_start
from recordsheet.files.scripts.opening import identify

SECRETS = ("The mill is mined", "Stop the scout", "Cross by the weir", "Burn the barn", "Find the cache")


@pytest.fixture(params=GAMES)
def player(request, qtbot, tmp_path):
    player = Player(qtbot, str(scenario_file(tmp_path, request.param)))
    player.menu("Battle", "Scenario…")
    yield player
    player.leave()


def secrets_shown(player):
    texts = [widget.text() for kind in (QLabel, QLineEdit) for widget in player.top.findChildren(kind)]
    texts += [widget.toPlainText() for widget in player.top.findChildren(QPlainTextEdit)]
    return [secret for secret in SECRETS if any(secret in text for text in texts)]


def retype(player, name, text):
    player.find(name).setFocus()
    player.press("Ctrl+A")
    player.type(text)


def test_a_side_sees_its_secrets_only_when_it_asks_and_a_fault_gives_none_away(player):
    for page in ("The game", "Reserves", "Referee", "South", "North"):
        player.click(page)
        assert secrets_shown(player) == []
    player.click("Uncover this page")
    assert secrets_shown(player) == ["The mill is mined", "Stop the scout"]
    retype(player, "Points", "Burn the barn")
    player.click("South")
    player.click("Apply")
    assert player.sees("needs mending") and secrets_shown(player) == []
    player.click("Uncover this page")
    player.click("Apply")
    assert player.sees('Objective 1: points: "Burn the barn" is not a number')
    player.press("Esc")
    assert player.sees("There are changes here") and player.find("Points").text() == "Burn the barn"
    player.click("Cancel")
    assert not player.dialogs() and len(player.history) == 0


def test_a_scenario_is_written_saved_and_started_again(player, tmp_path):
    old_picture = player.battle.scenario.picture
    player.click("Add an objective")
    player.type("Take the hill\t5")
    player.choose("Who may score it", "South")
    player.click("Secret")
    (tmp_path / "notes.png").write_text("notes")
    player.click("Choose a set-up picture…")
    player.give_file(tmp_path / "notes.png")
    assert player.sees("this is not a picture")
    player.click("Choose a set-up picture…")
    player.give_file(tmp_path / "map.png")
    player.click("Reserves")
    player.fill("Scout arrives", "3")
    player.click("South")
    player.click("Uncover this page")
    retype(player, "Briefing", "Go left.\nThen right.")
    player.click("Save as scenario")
    assert player.sees("New battle, Play a scenario") and secrets_shown(player) == []
    player.click("Apply")
    written = player.battle.scenario
    hill = written.objective(5)
    assert (hill.name, hill.points, hill.side, hill.secret) == ("Take the hill", 5, "South", True)
    assert (written.side("South").briefing, len(player.history)) == ("Go left.\nThen right.", 1)
    assert written.picture not in ("", old_picture)

    player.menu("File", "Battle from saved forces…")
    player.find("Forces and scenarios").setCurrentRow(0)
    player.click("Start")
    assert (len(player.history), player.battle.scenario, player.unit("Scout").arrives) == (0, written, 3)
    player.menu("Battle", "Scenario…")
    player.click("Save to a file…")
    player.give_file(tmp_path / "sent.toml")
    sent = identify(str(tmp_path / "sent.toml"), BUILT_IN)
    assert (named_start(sent), sent.pictures) == (player.battle, player.history.pictures)


@pytest.mark.parametrize("from_editor", [True, False])
def test_hand_outs_print_the_secrets_that_their_preview_leaves_out(player, tmp_path, from_editor):
    if from_editor:
        player.click("Print hand-outs…")
    else:
        player.press("Esc")
        player.menu("File", "Print…")
        player.click("Hand-outs")
    preview = " ".join(box.text for page in player.top.preview.canvas.pages for box in page)
    assert "Orders for South" in preview and not any(secret in preview for secret in SECRETS)
    player.choose("Which", "Side: South")
    player.click("Save as PDF…")
    player.give_file(tmp_path / "south.pdf")
    with pdfplumber.open(tmp_path / "south.pdf") as pdf:
        text = " ".join(page.extract_text() for page in pdf.pages)
    assert [secret for secret in SECRETS if secret in text] == ["Cross by the weir", "Burn the barn"]


def test_the_title_becomes_the_battles_own(player):
    retype(player, "Title", "Barn fight")
    player.click("Apply")
    assert "Barn fight" in player.window.windowTitle()


def test_the_editor_comes_back_after_each_set_of_hand_outs(player, tmp_path):
    editor = player.top
    retype(player, "Title", "Barn fight")
    for name, which in (("south", "Side: South"), ("umpire", "The umpire's, with every secret")):
        player.click("Print hand-outs…")
        player.choose("Which", which)
        player.click("Save as PDF…")
        player.settle()
        assert len(player.dialogs()) == 1 and not editor.isVisible()
        player.give_file(tmp_path / f"{name}.pdf")
        player.settle()
        assert player.dialogs() == [editor] and player.sees(f"{name}.pdf")


def test_a_saved_scenario_is_replaced_from_the_editor_and_is_offered_to_play(player, home):
    player.click("Save as scenario")
    player.click("Reserves")
    player.fill("Scout arrives", "3")
    player.click("Save as scenario")
    player.click("Replace it")
    player.click("Cancel")
    written = player.battle
    (home / "library" / "scenarios" / "torn.toml").write_text("units = [")
    player.menu("File", "New battle", "Play a scenario…")
    scenarios = player.find("Scenarios")
    assert scenarios.item(0).text().endswith("yours") and secrets_shown(player) == []
    scenarios.setCurrentRow(scenarios.count() - 1)
    assert player.sees("torn.toml") and not player.find("Start").isEnabled()
    scenarios.setCurrentRow(0)
    player.click("Start")
    assert (len(player.history), player.battle.scenario, player.unit("Scout").arrives) == (0, written.scenario, 3)
    assert player.battle.scenario.picture in player.history.pictures
