"""An unseen unit is a numbered blip to the enemy, until it is spotted, fires, is hit or is revealed."""

from itertools import permutations

import pytest
from table import Table

from recordsheet.engine.actions.blips import Conceal, Reveal
from recordsheet.engine.actions.objectives import SetScenario
from recordsheet.engine.log.worded import LogReader
from recordsheet.engine.state.hidden import as_seen_by_all
from recordsheet.engine.state.score import standings
from recordsheet.engine.state.viewer import PUBLIC, Viewer
from recordsheet.files.battle.file import write_battle
from recordsheet.files.library.library import BUILT_IN
from recordsheet.files.scripts.forces import survivors, write_force, write_scenario
from recordsheet.files.scripts.opening import identify
from recordsheet.play.preparing.set_up import as_set_up
from recordsheet.text.errors import Refusal


def ambush(**keys):
    units = [
        {"name": "Alpha", "side": "North", "figures": ["M4"]},
        {"name": "Lurker", "side": "South", "figures": ["M4", "M4"], "unseen": True},
        {"name": "Picket", "side": "South", "figures": ["M4"]},
        {"name": "Truck", "side": "South", "vehicle": {"armor": 1}, "unseen": True},
        {"name": "Ally", "side": "East", "figures": ["M4"]},
    ]
    return Table("ultracombat", units, **keys)


def tanks(**keys):
    units = [
        {"name": "Alpha", "side": "North", "design": "Wallace"},
        {"name": "Lurker", "side": "South", "design": "Wallace", "unseen": True, **keys},
    ]
    return Table("shellshock", units)


def last(table, viewer=PUBLIC):
    return LogReader(table.battle, viewer).entry(table.history[-1])


def names(battle):
    return [unit.name for unit in battle.units.values()]


def test_blips_follow_their_side_and_count_for_nothing_in_the_score():
    battle = ambush().battle
    assert names(as_seen_by_all(battle)) == ["Alpha", "Picket", "Blip 1", "Blip 2", "Ally"]
    assert standings(battle, "figures")["South"].losses == "lost 0 of 1 figures"


def numbers(battle):
    return {unit.name: unit.blip for unit in battle.units.values() if unit.blip}


def squad(*names, **keys):
    units = [{"name": name, "side": "South", "figures": ["M4"], **keys} for name in names]
    return Table("ultracombat", [{"name": "Scout", "side": "North", "figures": ["M4"]}, *units])


def test_a_units_place_in_its_force_does_not_tell_its_number():
    forces = [[f"{name} {count}" for name in "ABC"] for count in range(60)]
    orders = {tuple(numbers(squad(*names, unseen=True).battle).values()) for names in forces}
    assert orders == set(permutations((1, 2, 3)))


def test_the_editor_gives_the_numbers_that_its_scenario_will_give_in_any_order():
    table = squad(*"ABCDEF")
    table.history.play(SetScenario(scenario=table.battle.scenario, unseen=dict.fromkeys(range(2, 8), True)))
    assert numbers(table.battle) == numbers(squad(*"FEDCBA", unseen=True).battle)


def test_blips_that_arrive_together_are_shuffled_and_told_of_by_their_numbers():
    table = squad(*"ABCD", unseen=True, arrives=1, hidden=True)
    table.step("arrive", units=[*"ABCD"])
    assert numbers(table.battle) == numbers(squad(*"ABCD", unseen=True).battle) != {"A": 1, "B": 2, "C": 3, "D": 4}
    assert last(table).text == "Reinforcements arrive: Blip 1, Blip 2, Blip 3 and Blip 4."


def test_only_its_side_and_its_allies_read_what_a_blip_does():
    table = ambush(sides=[{"name": "South", "team": "Reds"}, {"name": "East", "team": "Reds"}])
    table.step("move", unit="Truck")
    for side in ("South", "East"):
        assert last(table, Viewer(side=side)).text == "Truck moves up to 12 inches."
    seen = last(table, Viewer(side="North"))
    assert (seen.text, seen.working) == ("Blip 2 acts.", ())


def test_a_reveal_opens_the_past_and_its_number_is_not_used_again():
    table = ambush()
    table.step("move", unit="Truck")
    table.step("reveal", unit="Truck")
    assert last(table).text == "South reveals a unit. Blip 2 is Truck."
    assert table.history[-1].discloses
    assert LogReader(table.battle, PUBLIC).text(table.history[0]) == "Truck moves up to 12 inches."
    table.history.play(Conceal(unit=table["Picket"].id))
    assert table["Picket"].blip == 3
    assert last(table).text == "The scenario is set."
    assert table.step("reveal", unit="Alpha").warnings == ("Alpha was not unseen.",)


def test_spotting_counts_what_is_under_the_blip_and_lifts_it():
    table = ambush()
    table.step("spot", unit="Alpha", target="Lurker", dice={"spot": [18]})
    assert table["Lurker"].unseen
    assert last(table).text == "Alpha fails to spot Blip 1."
    table.step("spot", unit="Alpha", target="Truck", dice={"spot": [18]})
    assert last(table).text == "Alpha spots Truck. Blip 2 is Truck."
    assert last(table).result.on_the_table == ("Put Truck in place of Blip 2",)


def test_a_blip_may_spot_and_stay_unseen_but_not_fire():
    table = ambush()
    table.step("spot", unit="Lurker", target="Alpha", dice={"spot": [2]})
    assert (last(table).text, last(table).result) == ("Blip 1 acts.", None)
    table.step("fire", unit="Lurker", target="Alpha", weapons=["M4"], dice={"hit": [19]})
    assert last(table).text.endswith("and misses. Blip 1 is Lurker.")


def test_a_miss_leaves_a_blip_and_a_near_miss_lifts_one_that_has_gone_to_ground():
    table = ambush()
    table.step("go to ground", unit="Lurker")
    table.step("fire", unit="Alpha", target="Lurker", weapons=["M4"], dice={"hit": [13]})
    assert (last(table).text, last(table).warnings) == (
        "Alpha attacks Blip 1 and misses.",
        ("Blip 1 has not been spotted.",),
    )
    table.step("fire", unit="Alpha", target="Lurker", weapons=["M4"], dice={"hit": [12]})
    assert last(table).text.endswith("and misses. Blip 1 is Lurker.")


def test_a_shot_that_needs_the_targets_figures_lifts_it_even_if_it_misses():
    table = tanks()
    gun = table["Alpha"].design.weapons[0].name
    table.step("fire", unit="Alpha", target="Lurker", facing="front", range=9, weapons=[gun], dice={"hit": [1, 2]})
    assert not table["Lurker"].unseen
    assert "Blip 1 has not been spotted." in last(table).warnings


def test_a_passenger_in_plain_sight_gives_its_vehicle_away_and_an_unseen_one_does_not():
    table = ambush()
    table.step("embark", unit="Lurker", vehicle="Truck")
    assert table["Truck"].unseen
    assert not any(unit.aboard for unit in as_seen_by_all(table.battle).units.values())
    table.step("embark", unit="Picket", vehicle="Truck")
    assert not table["Truck"].unseen and table["Lurker"].unseen
    table.history.play(Conceal(unit=table["Truck"].id))
    assert table["Picket"].unseen


def test_a_hidden_reserve_takes_no_number_until_it_comes_on_as_a_blip():
    table = tanks(arrives=1, hidden=True)
    assert (names(as_seen_by_all(table.battle)), table.battle.last_blip) == (["Alpha"], 0)
    with pytest.raises(Refusal, match="Bring it on first"):
        table.history.attempt(Reveal(unit=2))
    table.step("arrive", units=["Lurker"])
    assert last(table).text == "Reinforcements arrive: Blip 1."


def test_a_pair_that_leaves_a_blip_has_its_own_and_keeps_it_when_the_other_is_revealed():
    table = ambush()
    table.step("split into pairs", unit="Lurker")
    assert (table["Lurker"].blip, table["Lurker #2"].blip) == (1, 3)
    table.step("reveal", unit="Lurker")
    assert LogReader(table.battle, PUBLIC).text(table.history[0]) == "Blip 1 acts."


def test_a_battles_file_gives_no_odds_of_a_shot_at_a_blip(cli, tmp_path):
    table = ambush()
    table.step("fire", unit="Alpha", target="Lurker", weapons=["M4"], dice={"hit": [19]})
    write_battle(tmp_path / "shot.battle", table.history)
    assert "concerns a blip" in cli("odds", tmp_path / "shot.battle").err


def test_only_a_marker_that_changes_a_shot_at_it_shows_on_a_blip():
    table = ambush(markers=[{"name": "Smoke", "targeted": -2}])
    for marker in ("Smoke", "Has the codes"):
        table.step("mark", unit="Lurker", marker=marker)
    assert "codes" not in last(table).text
    assert [each.name for each in as_seen_by_all(table.battle).unit(2).markers] == ["Smoke"]


@pytest.mark.parametrize("make", [ambush, tanks])
def test_it_is_kept_in_a_scenario_and_not_in_a_force(tmp_path, make):
    table = make()
    write_scenario(tmp_path / "s.toml", table.script.files, "S", as_set_up(table.history), {})
    write_force(tmp_path / "f.toml", table.script.files, "F", [table["Lurker"]])
    assert "Blip 1" in names(as_seen_by_all(identify(str(tmp_path / "s.toml"), BUILT_IN).start))
    assert "unseen" not in (tmp_path / "f.toml").read_text()
    assert not any(unit.unseen for unit in survivors(table.battle, "South").units.values())
