"""Hiding a reserve in the scenario editor, and looking at it and bringing it on at a shared laptop."""

import pytest
from player import Player
from scenarios import GAMES, scenario_file
from searching import roster, words_in
from secret_games import hiding_script_for


@pytest.mark.parametrize("game", GAMES)
def test_a_tick_hides_a_reserve_and_moves_it_to_its_sides_page(qtbot, tmp_path, game):
    player = Player(qtbot, str(scenario_file(tmp_path, game)))
    player.menu("Battle", "Scenario…")
    player.click("Reserves")
    player.click("Guard is hidden")
    player.click("Apply")
    assert player.sees("Guard: only a reserve can be hidden")
    player.click("Guard is hidden")
    player.click("Relief is hidden")
    player.click("Apply")
    assert player.unit("Relief").is_hidden and roster(player) == ["Guard", "Scout"]

    player.menu("Battle", "Scenario…")
    assert "Relief" not in words_in(player.top)
    player.click("Reserves")
    assert "Relief" not in words_in(player.top)
    player.click("South")
    player.click("Uncover this page")
    player.click("Relief is hidden")
    player.click("Apply")
    assert roster(player) == ["Guard", "Scout", "Relief"]
    player.leave()


@pytest.mark.parametrize("game", GAMES)
def test_a_side_asks_to_see_its_own_and_brings_one_on(qtbot, tmp_path, game):
    player = Player(qtbot, str(hiding_script_for(tmp_path, game)))
    in_the_open = roster(player)
    for command, closing in (("Briefing…", "Close"), ("Scenario…", "Cancel")):
        player.menu("Battle", command)
        assert "Bushwhacker" not in words_in(player.top)
        player.click(closing)
    player.menu("Battle", "Hidden reserves…")
    assert "Bushwhacker" not in words_in(player.window)
    player.click("Show those of South")
    assert roster(player) == [*in_the_open, "Bushwhacker"]
    assert player.view.sheet.unit_id == player.unit("Bushwhacker").id
    player.click("Cover them")
    assert roster(player) == in_the_open and player.view.sheet.unit_id != player.unit("Bushwhacker").id
    assert "Bushwhacker" not in words_in(player.window)

    player.menu("Battle", "Hidden reserves…")
    player.click("Show those of South")
    player.menu("Unit", "Bring it on" if game == "shellshock" else "Bring it on, with its squad")
    assert not player.unit("Bushwhacker").reserve and not player.view.reserves.isVisible()
    assert roster(player) == [*in_the_open, "Bushwhacker"]
    player.menu("Edit", "Undo")
    assert roster(player) == in_the_open
    player.leave()
