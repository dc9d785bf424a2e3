"""Allies, and units that leave the table, in every game."""

import pdfplumber
import pytest
from table import Skirmish, Table

from recordsheet.engine.actions.objectives import CallTime
from recordsheet.engine.dice.requests import Answers
from recordsheet.engine.reports.report import report_on
from recordsheet.engine.state.score import outcome, score_in_a_line, team_tallies, winner
from recordsheet.files.battle.file import write_battle
from recordsheet.play.closing import closing
from recordsheet.play.games import play_for
from recordsheet.play.preparing.set_up import for_a_new_battle
from recordsheet.play.session.readiness import Readiness

KITS = {
    "shellshock": ({"design": "Wallace"}, {"do": "fire", "facing": "front", "range": 5, "weapons": ["Scythe"]}),
    "ultracombat": ({"figures": ["M4", "M4"]}, {"do": "fire", "weapons": ["M4"]}),
    "Barrow Raiders": ({"design": "Poachers"}, {"do": "shoot"}),
}
ALLIES = [{"name": "North", "team": "Allies"}, {"name": "East", "team": " allies "}]


@pytest.fixture(params=KITS)
def game(request):
    return request.param


def three_sides(game, sides=ALLIES, **keys):
    units = {"Alpha": "North", "Bravo": "East", "Picket": "South", "Guard": "South"}
    return Table(
        game, [{"name": name, "side": side, **KITS[game][0]} for name, side in units.items()], sides=sides, **keys
    )


def warnings_of_a_shot(table, game, unit, target):
    action, _ = table.plan(**KITS[game][1], unit=unit, target=target)
    return " ".join(map(str, table.history.attempt(action, Answers()).warnings))


def test_firing_at_an_ally_gets_a_warning_that_an_enemy_does_not(game):
    assert "Bravo" in warnings_of_a_shot(three_sides(game), game, "Alpha", "Bravo")
    assert "Bravo" not in warnings_of_a_shot(three_sides(game, sides=[]), game, "Alpha", "Bravo")


def test_a_team_wins_together_once_its_enemy_has_left_the_table(game):
    table = three_sides(game)
    table.step("withdraw", unit="Bravo")
    table.step("withdraw", unit="Picket")
    assert not table.battle.is_over
    assert table.step("withdraw", unit="Guard").text.endswith("victory to Allies, since South withdrew.")
    assert [outcome(table.battle, side) for side in table.battle.sides()] == ["won", "won", "lost"]
    assert [tally.lost for tally in team_tallies(table.battle).values()] == [0, 0]
    assert closing(table.history).teams[0].startswith("Allies (North and East): lost 0 of")
    assert report_on(table.history).forces[1].fates[0].text.startswith("Withdrew in ")
    assert [unit.is_away for unit in for_a_new_battle(table.history).units.values()] == [False] * 4
    table.step("arrive", units=["Guard"])
    assert not table.battle.is_over
    assert not table["Guard"].is_away


def test_a_withdrawn_unit_neither_acts_nor_is_aimed_at_without_a_warning(game):
    table = three_sides(game)
    table.step("withdraw", unit="Picket")
    assert play_for(table.history.game.key).unit_summary(table.battle, table["Picket"]).status == "Withdrawn"
    assert "Picket has withdrawn." in warnings_of_a_shot(table, game, "Picket", "Bravo")
    assert "Picket has withdrawn." in warnings_of_a_shot(table, game, "Alpha", "Picket")


def test_allies_add_up_their_points(game):
    goals = [{"name": name, "points": points} for name, points in {"Ford": 2, "Mill": 2, "Hill": 3}.items()]
    table = three_sides(game, objectives=goals)
    for goal, side in {"Ford": "North", "Mill": "East", "Hill": "South"}.items():
        table.step("score", objective=goal, side=side)
    assert score_in_a_line(table.battle) == "Allies ahead: 4\N{EN DASH}3 on points"
    table.step("call time")
    assert winner(table.battle) == "Allies"


def test_a_unit_to_destroy_counts_once_for_its_enemies_and_never_for_its_friends():
    goals = [{"name": name, "points": points, "destroy": name} for name, points in {"Picket": 3, "Bravo": 1}.items()]
    table = three_sides("shellshock", objectives=goals)
    for name in ("Picket", "Bravo"):
        table.edit(name, "destroyed", True)
    assert {team: tally.points for team, tally in team_tallies(table.battle).items()} == {"Allies": 3, "South": 1}


def test_a_side_may_join_another_by_its_name_and_stays_with_it_when_that_is_renamed():
    battle = three_sides("shellshock", sides=[{"name": "East", "team": "north"}]).battle
    assert battle.are_friends("North", "East")
    assert battle.with_side_renamed("North", "Up").teams() == {"Up": ["Up", "East"], "South": ["South"]}


def test_a_withdrawn_unit_draws_no_chit_and_does_not_surrender_with_its_side():
    table = three_sides("shellshock")
    assert "Remove chit 3" in table.step("withdraw", unit="Picket").result.on_the_table
    table.step("end turn")
    assert [unit.name for unit in table.battle.to_move()] == ["Alpha", "Bravo", "Guard"]
    table.step("surrender", side="South", answer="accepted")
    assert (table["Picket"].lost, table["Guard"].surrendered, winner(table.battle)) == (0, True, "Allies")


def test_passengers_leave_with_their_vehicle_and_one_that_left_alone_is_no_longer_in_it():
    table = Skirmish()
    assert table.step("withdraw", unit="Carrier").text == "Carrier withdraws, with Rider aboard."
    assert [element.name for element in table.battle.to_activate() if element.side == "Blue"] == ["Patrol"]
    table = Skirmish()
    table.step("withdraw", unit="Rider")
    assert table.battle.passengers(table["Carrier"]) == []


def test_a_reserve_keeps_its_side_in_the_game_until_it_too_is_withdrawn(game):
    units = [("Alpha", "North", {}), ("Picket", "South", {}), ("Late", "South", {"arrives": 2})]
    table = Table(game, [{"name": name, "side": side, **KITS[game][0], **more} for name, side, more in units])
    table.step("withdraw", unit="Picket")
    assert not table.battle.is_over
    table.step("withdraw", unit="Late")
    assert winner(table.battle) == "North"


def test_nobody_waits_for_a_side_that_is_out_of_the_fight(game):
    table = three_sides(game)
    readiness = Readiness(table.history, play_for(table.history.game.key))
    assert readiness.awaited(CallTime()) == ["North", "East", "South"]
    table.step("withdraw", unit="Bravo")
    assert readiness.awaited(CallTime()) == ["North", "South"]


def test_a_game_files_unit_that_has_surrendered_acts_with_a_warning():
    table = three_sides("Barrow Raiders")
    table.step("concede", side="East")
    assert "Bravo has surrendered." in warnings_of_a_shot(table, "Barrow Raiders", "Bravo", "Picket")


@pytest.mark.slow
@pytest.mark.parametrize("layout", ["page", "roster", "handouts"])
def test_paper_says_which_unit_has_withdrawn(cli, tmp_path, game, layout):
    table = three_sides(game)
    table.step("withdraw", unit="Picket")
    write_battle(tmp_path / "left.battle", table.history)
    cli("print", tmp_path / "left.battle", "-o", tmp_path / "left.pdf", "--layout", layout)
    with pdfplumber.open(tmp_path / "left.pdf") as pdf:
        assert sum(page.extract_text().lower().count("withdrawn") for page in pdf.pages) == 1
