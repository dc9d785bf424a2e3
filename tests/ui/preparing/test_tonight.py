"""Starting a built-in scenario from the window."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from recordsheet.engine.log.history import History
from recordsheet.engine.reports.posting import summary_as_markdown
from recordsheet.engine.state.score import ending_in_words
from recordsheet.files.battle.file import read_battle
from recordsheet.files.scripts.opening import built_in_scenarios
from recordsheet.games.ultracombat.rules.sides import UseCard
from recordsheet.sheets.reports.report import report_pages


def choose(player, title):
    (item,) = player.top.list.findItems(title, Qt.MatchFlag.MatchStartsWith)
    player.top.list.setCurrentItem(item)


def test_the_first_start_offers_the_scenarios_and_gives_no_secret_away(start):
    player = start(None)
    player.click("Play a scenario…")
    rows = player.top.list
    assert rows.visualItemRect(rows.item(1)).top() >= rows.sizeHintForRow(0)
    for script in built_in_scenarios():
        choose(player, script.title)
        assert player.sees(script.say)
        assert not player.find("Set-up diagram", QLabel).pixmap().isNull()
        scenario = script.start.scenario
        secrets = [side.briefing for side in scenario.sides] + [o.name for o in scenario.objectives if o.secret]
        assert not any(map(player.sees, secrets))
    choose(player, "Cold Ford")
    assert player.sees("It lasts 5 turns, with 2 units for Rebels and 2 units for UN.")
    player.press("Return")
    assert player.unit("Wallace").reserve and player.battle.scenario.turns == 5


@pytest.mark.parametrize("title", ["Relay Raid", "Pisky"])
def test_a_scenario_from_the_menu_is_a_plain_battle_that_keeps_its_diagram(start, title):
    player = start()
    player.menu("File", "New battle", "Play a scenario…")
    choose(player, title)
    player.click("Start")
    assert player.view.guide is None and len(player.history) == 0
    assert title in player.window.windowTitle()
    kept = read_battle(player.path)
    assert kept.pictures[kept.battle.scenario.picture].startswith(b"\x89PNG")


def test_piskys_second_squad_is_offered_in_its_phase_and_the_game_ends_on_time(start):
    player = start("pisky")
    player.click("Play all steps")
    for phase in range(1, 6):
        assert player.unit("Sierra 1.0").reserve == (phase <= 4)
        if phase == 4:
            player.press("Ctrl+I")
            player.click(player.panel.rows.field("bring_on"))
        player.press("Ctrl+E")
        player.type("r\n\n\n" if phase == 1 else "\n\n\n")
    player.type("y\ny\n")
    assert not any(unit.reserve for unit in player.battle.units.values())
    assert ending_in_words(player.battle) == "The game is over: victory to Russia, by 2 points to 0."


def test_the_turn_bar_stops_asking_for_cards_once_they_are_drawn(start):
    player = start("pisky")
    assert player.view.bar.prompt.text().startswith("Draw cards: 1 for US and 1 for Russia. US and Russia to pick.")
    player.live.play(UseCard(side="US", name="Smoke", play=False))
    assert player.view.bar.prompt.text().startswith("Draw cards: 1 for Russia. US")
    player.live.play(UseCard(side="Russia", name="Smoke", play=False))
    assert player.view.bar.prompt.text().startswith("US and Russia to pick.")


def test_the_report_names_the_players(start):
    player = start("pisky")
    scenario = player.battle.scenario
    battle = player.battle.but(scenario=scenario.but(sides=(scenario.side("US").but(player="Zoë"),)))
    history = History(player.live.game, battle)
    assert {"US (Zoë)", "Russia"} <= {box.text for box in report_pages(history, "Pisky")[0]}
    assert "## US (Zoë): " in summary_as_markdown(history, "Pisky")
