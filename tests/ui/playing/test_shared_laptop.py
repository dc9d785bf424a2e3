"""Two opponents share the window, with the table display open beside it."""

import pytest
from paper_checks import checked_pages
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QAbstractButton, QLabel, QLineEdit
from secret_games import BRIEFINGS, OBJECTIVES, script_for

SECRETS = [*BRIEFINGS.values(), *OBJECTIVES["North"], *OBJECTIVES["South"], "Ruse", "Goes next", "ahead of Baker"]


def on_screen(player):
    kinds = (QLabel, QLineEdit, QAbstractButton)
    texts = [widget.text() for kind in kinds for widget in player.window.findChildren(kind) if widget.isVisible()]
    texts += [box.text for page in player.view.sheet.canvas.pages for box in page]
    return " | ".join([*texts, player.window.tools.display.accessibleDescription()])


def given_away(text):
    return {secret for secret in SECRETS if secret in text}


def opened(start, tmp_path, game):
    player = start(script_for(tmp_path, game))
    player.press("F9")
    return player


def with_a_card_and_a_pick(start, tmp_path):
    player = opened(start, tmp_path, "ultracombat")
    player.menu("Battle", "Cards")
    player.type("Ruse\n")
    player.press("Ctrl+I")
    player.type("able\tbaker\t")
    assert player.find("South picks").text() == "Covered"
    assert not given_away(on_screen(player))
    player.click("Go on")
    assert player.battle.names(player.battle.picked) == ["Baker"] and player.battle.cards
    return player


@pytest.mark.parametrize("game", ["shellshock", "ultracombat"])
def test_a_briefing_is_covered_until_its_side_asks(start, tmp_path, game):
    player = opened(start, tmp_path, game)
    player.click("Briefing")
    assert player.sees("Hold the ford: 2 points") and player.sees("Blue plays North")
    assert not given_away(on_screen(player))
    for side in BRIEFINGS:
        player.click(f"Show the briefing of {side}")
        assert given_away(on_screen(player)) == {BRIEFINGS[side], *OBJECTIVES[side]}
        assert player.sees("Secret objective 1")
    player.click("Close")
    player.press("Ctrl+Shift+B")
    assert player.sees("How to win") and not given_away(on_screen(player))
    player.click("Close")


def test_the_briefing_shows_the_picture_that_came_with_the_script(start, tmp_path):
    image = QImage(300, 200, QImage.Format.Format_RGB32)
    image.fill(0x00FF00)
    image.save(str(tmp_path / "table.png"))
    script = script_for(tmp_path, "shellshock")
    script.write_text(script.read_text().replace("turns = 2", 'turns = 2\npicture = "table.png"'))
    player = start(script)
    player.click("Briefing")
    assert player.find("The table's set-up").pixmap().toImage().pixelColor(50, 50).green() > 240
    player.click("Close")


def test_cards_and_picks_are_covered_until_the_setting_is_switched_off(start, tmp_path):
    player = with_a_card_and_a_pick(start, tmp_path)
    player.menu("Battle", "Cards")
    player.menu("Edit", "Copy the log as text")
    assert not given_away(on_screen(player) + QGuiApplication.clipboard().text())
    assert player.sees("Then the average pick of South.")
    player.click("Show the cards of North")
    assert given_away(on_screen(player)) == {"Ruse"}
    assert not given_away(player.window.tools.display.accessibleDescription())
    player.menu("Battle", "Keep each side's secrets")
    assert given_away(on_screen(player)) == {"Ruse", "Goes next", "ahead of Baker"}
    assert "Goes next" in player.window.tools.display.accessibleDescription()


def test_paper_made_in_mid_game_holds_no_secret(start, tmp_path, cli):
    player = with_a_card_and_a_pick(start, tmp_path)
    for command, expected in (("print", "A covered card"), ("report", "A card is held by North")):
        assert cli(command, player.path, "-o", tmp_path / "out.pdf").status == 0
        text = " ".join(checked_pages(tmp_path / "out.pdf"))
        assert expected in text and not given_away(text)
    assert not given_away(cli("play", player.path).out)
    assert "Ruse" in cli("play", player.path, "--as", "Referee").out


def test_a_guided_example_shows_both_sides(start):
    player = start()
    player.menu("Help", "Guided examples", "Ultracombat")
    player.click("Next")
    assert "Contact!" in player.view.desk.overview().log_line(0).text
    player.click("Take over")
    assert "Contact!" not in player.view.desk.overview().log_line(0).text


def test_escape_leaves_a_covered_pick_as_it_was(start, tmp_path):
    player = opened(start, tmp_path, "ultracombat")
    player.press("Ctrl+I")
    player.type("able\tbaker\t")
    picks = player.form.draft.action
    player.find("South picks").setFocus()
    player.press("Down", "Down", "Esc")
    assert (player.form.draft.action, player.find("South picks").text()) == (picks, "Covered")
