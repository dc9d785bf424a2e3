"""What passes between a campaign and the battle that is being played for it."""

import pytest
from organising import call_time, campaign_of, fight, league, show_force
from PySide6.QtWidgets import QScrollArea, QTableView

from recordsheet.engine.actions.edits import Edit
from recordsheet.engine.actions.withdrawal import Withdraw

pytestmark = pytest.mark.slow


@pytest.fixture
def playing(player):
    league(player, ["Ann", "Bob"]).click("Next battle…")
    player.click("Play it here")
    return player


def first_unit(player, place):
    return next(unit for unit in player.battle.units.values() if unit.side == player.battle.sides()[place])


def finish(player):
    call_time(player.live)
    player.settle()


def test_a_modifier_that_was_made_in_play_can_be_kept(playing):
    playing.press("Ctrl+F")
    playing.click("New modifier")
    playing.type("Snow\t1\n")
    finish(playing)
    playing.click("Bring into the campaign")
    assert playing.sees("house rules: Snow") and not campaign_of(playing).house_rules.modifiers
    playing.click("Keep for later battles")
    fight(playing)
    assert [each.name for each in playing.battle.house_rules.modifiers] == ["Snow"]
    assert not playing.sees("Made in play")


def test_the_closing_screen_comes_back_after_a_shot_is_corrected(playing):
    playing.press("Ctrl+F")
    playing.type("\t\t\t20\n2 2\n")
    finish(playing)
    playing.click("Bring into the campaign")
    playing.click("Open the battle")
    playing.click_entry("misses")
    playing.click("Correct")
    playing.click("Left")
    playing.click("Continue")
    playing.click("Apply correction")
    playing.click("Bring into the campaign")
    assert playing.sees("has replaced its earlier copy")


def test_a_unit_that_was_destroyed_just_before_the_enemy_left_is_a_wreck(playing):
    playing.press("Ctrl+F")
    playing.type("\t\t\t20\n2 2\n")
    victim, leavers = first_unit(playing, 0), playing.battle.sides()[1]
    playing.live.play(Edit(unit=victim.id, field="destroyed", text="yes"))
    for unit in [each for each in playing.battle.units.values() if each.side == leavers]:
        playing.history.play(Withdraw(unit=unit.id), supply=lambda ask, given: given.given({ask.key: ask.default}))
    battle = playing.battle
    assert battle.is_over and battle.unit(victim.id).in_play
    assert playing.live.game_play.unit_summary(battle, battle.unit(victim.id)).status == "Wrecked"


def test_the_organiser_ends_the_campaign_and_reopens_it(player):
    league(player, ["Ann", "Bob", "Cy"]).click("Pair round 1")
    fight(player)
    assert not player.find("Standings", QTableView).isColumnHidden(6)
    player.click("End the campaign")
    assert player.sees("The campaign is over. Ann and Cy share the title") and not player.sees("pair round 2")
    player.press("Ctrl+Shift+B")
    assert player.sees("click Reopen the campaign") and not player.dialogs()
    player.click("Reopen the campaign")
    assert player.sees("pair round 2") and not player.sees("the title")


@pytest.mark.parametrize("name", ["Salvage Prescott Wing", "Repair", "Gunnery for Pilot", "Gunnery for Gunner"])
def test_what_was_bought_stays_under_the_pointer(player, name):
    player.window.resize(1366, 768)
    fight(league(player, ["Ann", "Bob"]))
    show_force(player, "Ann")
    button = player.find(name)
    next(area for area in player.window.findChildren(QScrollArea) if area.isAncestorOf(button)).ensureWidgetVisible(
        button
    )
    pointer = button.mapTo(player.window, button.rect().center())
    for _ in range(4):  # That is more than can be had of any.
        under = player.window.childAt(pointer)
        assert under.accessibleName() == name
        if under.isEnabled():
            player.click(under)
    assert not under.isEnabled()
    player.click("Undo")
    assert player.find(name).isEnabled()
