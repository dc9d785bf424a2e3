"""Pinning, hesitation, unloading and buddy pairs, and the earlier readings that released files keep."""

import shutil

import pytest
from stored_schema import RELEASED
from table import Skirmish, played

from recordsheet.engine.log.corrections import Correction
from recordsheet.engine.log.history import History
from recordsheet.files.battle.file import read_battle
from recordsheet.games.ultracombat.files.migrations import FORMAT_1_READINGS
from recordsheet.games.ultracombat.rules.activation import EndPhase, Pick
from recordsheet.games.ultracombat.rules.spotting import known_modifiers
from recordsheet.play.desks.desk import Desk
from recordsheet.play.session.live import LiveBattle
from recordsheet.text.errors import Refusal

HESITANT, PINNED = 3, 9
FIRETEAM = {"figures": ["M4+UGL", "M4", "M240", "DMR"]}


def shaken(status, weapon="AK12", **keys):
    game = Skirmish(**keys)
    game.fire([weapon], hit=[5, 19] if weapon == "PKP" else [5], status=[status])
    return game


@pytest.mark.parametrize("weapon", ["AK12", "PKP"])
def test_an_element_pinned_in_this_phase_loses_its_activation_and_tests_in_the_next(weapon):
    game = shaken(PINNED, weapon)
    assert game["Patrol"] not in game.battle.to_activate()
    assert "loses its activation" in game.step("pick", units=["Patrol"]).text
    assert (game["Patrol"].status, game["Patrol"].ap_left) == ("pinned", 0)
    game.step("end phase")
    assert "passes" in game.step("pick", units=["Patrol"], dice={"morale": [2]}).text
    assert (game["Patrol"].status, game["Patrol"].ap_left) == ("ready", 3)


def test_being_pinned_again_costs_this_phase_too():
    game = shaken(PINNED, patrol={"damage": {"status": "pinned"}})
    assert "loses its activation" in game.step("pick", units=["Patrol"]).text


def test_a_pinned_leader_is_still_picked_for_his_team():
    game = shaken(PINNED, patrol={"rank": "nco"})
    game.edit("Rider", "team", "Patrol")
    assert game["Patrol"] in game.battle.to_activate()
    game.step("pick", units=["Patrol"])
    assert (game["Patrol"].ap_left, game["Rider"].ap_left) == (0, 3)


@pytest.mark.parametrize(("status", "rule"), [(PINNED, "pinned_tests_at_once"), (HESITANT, "hesitant_tests")])
def test_a_house_rule_brings_the_test_back(status, rule):
    game = shaken(status, **{rule: True})
    game.step("pick", units=["Patrol"], dice={"morale": [2]})
    assert (game["Patrol"].status, game["Patrol"].ap_left) == ("ready", 3)


@pytest.mark.parametrize("ending", [{"do": "done"}, {"do": "end phase"}, {"do": "pick", "units": ["NCO"]}])
def test_hesitant_calls_for_no_test_and_ends_with_the_next_activation(ending):
    game = shaken(HESITANT)
    game.step("pick", units=["Patrol"])
    assert "crawls" in game.step("move", unit="Patrol", ap=3).text
    game.step(**ending)
    assert game["Patrol"].status == "ready"


def test_an_element_made_hesitant_after_it_activates_stays_so_into_the_next_phase():
    game = Skirmish()
    game.step("pick", units=["Patrol"])
    game.fire(hit=[5], status=[HESITANT])
    game.step("end phase")
    assert game["Patrol"].status == "hesitant"


@pytest.mark.parametrize("still_moving", [False, True])
def test_a_vehicle_that_sets_passengers_down_has_stopped(still_moving):
    game = Skirmish(moving_after_unloading=still_moving)
    game.step("move", unit="Carrier")
    game.step("disembark", unit="Rider")
    assert ("moving" in known_modifiers(game.battle, game["Team"], game["Carrier"])) == still_moving


def test_pisky_gives_16_and_20_with_nothing_unticked():
    playback = played("pisky")
    assert not any(getattr(step, "without", ()) for step in playback.script.steps)
    assert [entry.facts["needs"] for entry in playback.entries() if entry.action["do"] == "spot"] == [16, 20, 8]


@pytest.mark.parametrize("path", sorted(RELEASED.glob("format-1/**/ultracombat*.battle")), ids=lambda path: path.name)
def test_a_format_1_battle_corrects_as_it_began(path, tmp_path):
    history = read_battle(shutil.copyfile(path, tmp_path / path.name))
    for battle in (history.start, history.battle):
        assert all(getattr(battle.house_rules, key) for key in FORMAT_1_READINGS)
    again = Correction(history, 0, list(history), "nothing changes")
    assert again.work_out() is None
    assert again.changes() == {}


def test_a_format_1_battle_plays_on_as_it_began(tmp_path):
    history = read_battle(shutil.copyfile(RELEASED / "format-1" / "ultracombat.battle", tmp_path / "old.battle"))
    history.play(EndPhase())
    battle = history.battle
    element = next(e for e in battle.to_activate() if e.figures and battle.fire_team_of(e) == [e])
    for status in ("pinned", "hesitant"):
        hit = element.with_condition(status=status, suppression=0, morale_markers=0)
        draft = History(history.game, battle.with_unit(hit)).attempt(Pick(units=(element.id,)))
        assert draft.request.purpose == "morale"


SCRIPT = """
game = "ultracombat"
units = [{ name = "A", side = "Red", figures = ["M4"] }, { name = "B", side = "Blue", figures = ["M4"] }]
steps = [
    { do = "fire", unit = "A", target = "B", weapons = ["M4"], dice = { hit = [5], status = [9] } },
    { do = "pick", units = ["B"], dice = { morale = FIRST } },
    { do = "end phase" },
    { do = "pick", units = ["B"], dice = { morale = SECOND } },
]
"""


def test_a_script_for_the_old_readings_stops_until_it_names_them_as_the_changelog_says(cli, tmp_path):
    script = SCRIPT.replace("FIRST", "[2]").replace("SECOND", "[]")
    path = tmp_path / "script.toml"
    path.write_text(script, encoding="utf-8")
    stopped = cli("play", path)
    assert (stopped.status, '"morale" needs 1 more die' in stopped.err) == (2, True)
    path.write_text(script + "[house_rules]\n" + "".join(f"{key} = true\n" for key in FORMAT_1_READINGS), "utf-8")
    assert cli("play", path).status == 0


def test_each_pair_keeps_its_own_figures_and_what_the_fireteam_knew():
    game = Skirmish(patrol={**FIRETEAM, "damage": {"fallen": [4], "suppression": 1}})
    game.spot([5])
    game.step("move", unit="Patrol")
    new_id, whole = game.battle.next_id(), game["Patrol"]
    assert not game.step("split into pairs", unit="Patrol", name="Gunners").warnings
    first, second = game["Patrol"], game["Gunners"]
    assert [[e.loadout(figure) for figure in e.figures] for e in (first, second)] == [["M4+UGL", "M4"], ["M240", "DMR"]]
    assert [(e.casualties, e.condition.suppression, e.ap_left) for e in (first, second)] == [(0, 1, 2), (1, 1, 2)]
    assert game["Team"].spotted == game.battle.active == (first.id, new_id)
    assert (first.fielded + second.fielded, first.lost + second.lost) == (whole.fielded, whole.lost)


@pytest.mark.parametrize(
    ("unit", "figures", "why"),
    [("Carrier", [], "too few figures"), ("Patrol", ["1", "2", "3"], "some to stay"), ("Patrol", ["RPG18"], "RPG18")],
)
def test_a_split_that_makes_no_two_elements_is_refused(unit, figures, why):
    with pytest.raises(Refusal, match=why):
        Skirmish().step("split into pairs", unit=unit, figures=figures)


def test_a_pair_keeps_its_id_through_corrections_and_nobody_else_gets_it():
    game = Skirmish(patrol=FIRETEAM)
    game.step("add", units=[{"name": "Late", "side": "Red", "figures": ["AK12"]}])
    game.step("split into pairs", unit="Patrol", figures=["M4", "DMR"], name="Pair")
    game.fire(target="Pair", hit=[5], status=[PINNED])
    pair = game["Pair"]
    game.step("strike", step=1)
    assert game["Pair"] == pair
    game.step("strike", step=2)
    assert (len(game["Patrol"].figures), game["Patrol"].status) == (4, "ready")
    assert game.battle.next_id() > pair.id
    game.step("strike", step=2)
    assert game["Pair"] == pair


def test_the_orders_form_splits_a_fireteam_and_then_another():
    game = Skirmish(patrol=FIRETEAM)
    desk = Desk(LiveBattle.new(game.history, "Test"))
    for name in ("Patrol", "Team"):
        form = desk.show_action(*game.plan("move", unit=name))
        form.view()
        form.choose("other_orders", "pairs")
        assert "Who leaves" in [control.label for row in form.view().rows for control in row.controls]
        desk.dice.enter()
    assert [len(game[name].figures) for name in ("Patrol", "Patrol #2", "Team", "Team #2")] == [2, 2, 2, 2]
