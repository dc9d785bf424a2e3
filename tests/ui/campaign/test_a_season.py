"""A campaign run from its home, as the manual tells it."""

import pdfplumber
import pytest
from organising import call_time, campaign_of, cells, fight, league, member, points, show_force
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication

from recordsheet.engine.state.rates import Rates
from recordsheet.games import game_keys, library_titles, title_of
from recordsheet.ui.campaign.rates import RATES

pytestmark = pytest.mark.slow


def test_four_players_over_three_rounds(player, tmp_path):
    league(player)
    assert player.sees("pair round 1") and player.window.windowTitle().startswith("Winter league")
    player.click("House rules…")
    rule = next(rule for rule in player.live.game.house_rules if rule.key == "hide_odds")
    player.click(rule.title)
    player.click("Apply")
    player.click("Pair round 1")
    assert player.sees("set up the next battle, Ann v Bob")
    fight(player)
    assert player.battle.house_rules.hide_odds
    fight(player)
    assert points(player) == {"Ann": 3, "Cy": 3, "Bob": 0, "Dee": 0} and player.sees("Round 1 is over")

    show_force(player, "Ann")
    funds = member(player, "Ann").funds
    player.click("Repair")
    assert member(player, "Ann").funds < funds and not member(player, "Ann").units[1].is_damaged
    player.click("Salvage Prescott Wing")
    player.click("Accounts")
    assert cells(player, "Accounts")[0][3] == str(member(player, "Ann").funds)
    show_force(player, "Bob")
    player.click("Recruit…")
    player.type("prescott\n")
    player.click("Done")
    assert len(member(player, "Bob").units) == 2 and member(player, "Bob").accounts[-1].amount < 0

    player.click("Overview")
    player.click("Pair round 2")
    player.click("Change the pairings…")
    for name, side in {"Ann": "A", "Dee": "A", "Bob": "B", "Cy": "B"}.items():
        player.choose(f"Table for {name}", "Table 1")
        player.choose(f"Team for {name}", f"Team {side}")
    player.click("Apply")
    assert player.sees("Ann and Dee v Bob and Cy")
    fight(player)
    assert player.battle.are_friends("Ann", "Dee") and points(player) == {"Ann": 6, "Cy": 3, "Dee": 3, "Bob": 0}
    show_force(player, "Ann")
    skill = member(player, "Ann").units[1].crew[0].gunnery
    player.click("Gunnery for Pilot")
    assert member(player, "Ann").units[1].crew[0].gunnery == skill + 1
    player.click("History")
    assert len(cells(player, "History")) == 2 and player.sees("Advances: Gunnery (Pilot)")

    player.click("Overview")
    player.click("Pair round 3")
    fight(player)
    fight(player)
    before = points(player)
    player.find("Battles fought").selectRow(4)
    player.click("Open the battle")
    player.click_entry("estroyed")
    player.click("Revert")
    player.click("Apply correction")
    player.click("Bring into the campaign")
    assert (points(player)["Ann"], points(player)["Bob"]) == (before["Ann"] - 2, before["Bob"] + 1)
    assert player.sees("What no longer adds up") and player.sees("Ann salvages Prescott Wing")
    while campaign_of(player).snags:
        player.click("Let it stand")
    assert not player.sees("no longer adds up")

    player.click("Story page…")
    player.click("Copy as a picture")
    assert not QGuiApplication.clipboard().image().isNull()
    player.click("Save as PDF…")
    player.give_file(tmp_path / "story.pdf")
    with pdfplumber.open(tmp_path / "story.pdf") as pdf:
        assert "Ann and Dee beat Bob and Cy" in pdf.pages[0].extract_text()
    player.click("The dead")
    assert any(row[0].startswith("Prescott") for row in cells(player, "Roll of the dead"))


@pytest.mark.parametrize("place", range(4))
def test_every_game_has_a_home(player, tmp_path, place):
    games = [*map(title_of, game_keys()[:2]), *library_titles().values()]
    league(player, ["Ann"], games[place])
    player.click("Add a player…")
    player.type("Bob\n")
    assert player.sees("Choose units for Bob")
    show_force(player, "Bob")
    player.click("Recruit…")
    player.type("\n")
    player.click("Done")
    assert member(player, "Bob").units and member(player, "Bob").funds == 0
    player.click("Overview")
    player.click("Next battle…")
    player.choose("Scenario", player.find("Scenario").itemText(1))
    player.click("Play it here")
    assert {"Ann", "Bob"} <= set(player.battle.sides()) and player.battle.scenario.objectives
    call_time(player.live)
    player.click("Bring into the campaign")
    show_force(player, "Ann")
    assert member(player, "Ann").funds > 0
    player.click("Print…")
    player.click("Save as PDF…")
    player.give_file(tmp_path / "force.pdf")
    with pdfplumber.open(tmp_path / "force.pdf") as pdf:
        assert member(player, "Ann").units[1].name in pdf.pages[0].extract_text()


def test_a_round_is_set_up_and_refitted_by_keys_alone(player):
    player.menu("Campaign", "New campaign…")
    player.type("League\n")
    for name in ("Ann", "Bob"):
        player.press("Ctrl+U")
        player.type(f"{name}\t")
        player.press("Down", "Return")
    player.press("F8", "Ctrl+Shift+B")
    player.tab_to("Wallace")
    player.press("Space", "Return")
    assert [unit.own_name for unit in player.battle.units.values()] == ["Mason", "Mason", "Wallace"]
    player.edit("armor.front", "-20")
    call_time(player.live)
    player.view.closing.setFocus()
    player.press("Return", "Ctrl+2")
    player.tab_to("Repair")
    player.press("Return", "Return")
    assert [type(entry).__name__ for entry in campaign_of(player).log.values()][-2:] == ["TakenIn", "JobDone"]
    player.tab_to("Players")
    player.press("Down")
    assert len(cells(player, "Units")) == 2 and player.window.campaigns.home.force.player_id == member(player, "Bob").id
    player.press("Esc")
    assert player.sees("Standings")


def test_undo_and_redo_name_their_step_and_overspending_only_warns(player):
    fight(league(player, ["Ann", "Bob"]))
    show_force(player, "Ann")
    player.click("Recruit…")
    player.type("mason")
    assert player.sees("overspent by")
    player.type("\n")
    player.click("Done")
    assert member(player, "Ann").funds < 0 and player.sees("Overspent")
    player.menu("Edit", "Undo: Ann recruits Mason")
    assert player.sees("Taken back: Ann recruits Mason.") and member(player, "Ann").funds > 0
    player.click("Redo")
    player.click("Accounts")
    player.click("Give or fine…")
    player.type("lots\n")
    assert player.sees("Amount")
    player.press("Ctrl+A")
    player.type("50,000\tPainted army\n")
    assert "Painted army" in cells(player, "Accounts")[0][0] and not player.sees("Overspent")
    player.click("Log")
    player.click("Strike it out")
    assert member(player, "Ann").funds < 0


def test_the_club_changes_every_rate(player):
    assert [key for rates in RATES.values() for key in rates] == list(Rates.__struct_fields__)
    fight(league(player, ["Ann", "Bob"]))
    player.click("Rates…")
    player.press("Ctrl+A")
    player.type("50")
    player.click("Work out every battle and purchase so far again, at these rates")
    player.click("Apply")
    assert str(member(player, "Ann").accounts[0].working).startswith("50% of")


def test_an_objective_asks_which_unit_and_a_secret_one_is_covered(player, tmp_path):
    (tmp_path / "raid.toml").write_text("""game = "shellshock"
title = "Raid"
units = [{ name = "Van", side = "North", design = "Mason" }, { name = "Guard", side = "South", design = "Mason" }]
objectives = [
  { name = "Stop the van", points = 2, side = "South", destroy = "Van" },
  { name = "Revenge", points = 1, side = "North", destroy = "Guard", secret = true },
]""")
    league(player, ["Ann", "Bob"]).drop(tmp_path / "raid.toml")
    assert not player.sees("Revenge") and player.sees("The gap is")
    player.choose('Which unit of North does "Stop the van" mean?', "Wallace")
    player.choose("Secret objectives", "Show those of North")
    player.choose('Which unit of South does "Revenge" mean?', "Prescott Wing")
    player.choose("Player 2", "Ann")
    player.choose("Secret objectives", "Covered")
    player.click("Play it here")
    assert player.sees("Ann can take only one side") and not player.sees("Revenge")
    player.choose("Player 2", "Bob")
    player.click("Play it here")
    targets = [player.battle.unit(objective.destroy).name for objective in player.battle.scenario.objectives]
    assert targets == ["Wallace", "Prescott Wing"]


def test_a_force_is_edited_by_hand_renamed_and_exported(player, tmp_path):
    show_force(league(player, ["Ann", "Bob"]), "Ann")
    player.click("Edit by hand…")
    player.edit("name", "Old Faithful")
    player.click("Done")
    assert cells(player, "Units")[0][0] == "Old Faithful"
    player.click("More")
    player.choose_from_popup("Rename")
    player.type("Anne\tIron Guard\n")
    player.click("More")
    player.choose_from_popup("Save the force")
    player.give_file(tmp_path / "guard.toml")
    player.drop(tmp_path / "guard.toml")
    player.type("Cy\n")
    assert (member(player, "Cy").force, member(player, "Cy").units[1].name) == ("Iron Guard #2", "Old Faithful")
    assert QApplication.activePopupWidget() is None
