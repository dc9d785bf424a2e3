"""The built-in scenarios, their diagrams, and the simulation that weighs them."""

import tomllib
from pathlib import Path

import diagrams
import pytest
from layouts import LAYOUTS
from msgspec.structs import replace
from PySide6.QtGui import QImage
from simulate import RESOURCES, path_of, script_of, simulate

from recordsheet.engine.state.scenario import Scenario
from recordsheet.engine.state.score import winner
from recordsheet.files.library.library import BUILT_IN
from recordsheet.files.scripts.opening import built_in_scenarios
from recordsheet.files.scripts.playback import Playback


def test_every_scenario_on_offer_has_a_layout():
    assert sorted(script.source for script in built_in_scenarios()) == sorted(LAYOUTS)


@pytest.mark.parametrize("name", LAYOUTS)
def test_a_secret_objective_is_named_for_its_place_on_the_diagram(name):
    """The name is all that a lone player is told of where the opponent's model must go."""
    secret = [each.name for each in script_of(name).start.scenario.objectives if each.secret and each.destroy is None]
    assert [each for each in secret if LAYOUTS[name].places[each].lower() not in each.lower()] == []


@pytest.mark.slow
@pytest.mark.parametrize("name", LAYOUTS)
def test_either_side_wins_in_simulation_by_the_rules(name):
    games = simulate(name, 16, seed=0)
    battles = [game.battle for game in games]
    start = script_of(name).start
    assert {winner(battle) for battle in battles} >= set(start.sides())
    assert [warning for game in games for warning in game.warnings if "turret is locked" not in warning] == []
    by_hand = {objective.id for objective in start.scenario.objectives if objective.destroy is None}
    assert {scored.objective for battle in battles for scored in battle.scored} == by_hand


def test_a_seed_plays_the_same_game_again():
    first, again, other = (simulate("cold-ford", 1, seed)[0].battle for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("name", LAYOUTS)
def test_a_scenario_briefs_both_sides_and_says_what_is_ours(name):
    script = script_of(name)
    scenario = script.start.scenario
    assert "Recordsheet's own" in script.say and scenario.turns
    for side in script.start.sides():
        briefing = scenario.side(side).briefing
        assert any(objective.secret and objective.side == side for objective in scenario.objectives)
        assert "You hold a place if" in briefing
        period = script.files.game.moment(script.start).period
        for unit in script.start.units.values():
            if unit.side == side and unit.reserve:
                assert f"in {period} {unit.arrives}" in briefing


@pytest.mark.parametrize("name", ["market-square", "pump-house"])
def test_the_elements_of_our_scenarios_are_the_librarys(name):
    script = script_of(name)

    def build_of(element):
        return element.quality, element.rank, element.vehicle, [barrel.weapon for barrel in element.barrels()]

    designs = BUILT_IN.designs("ultracombat").values()
    known = [(e.name, build_of(e)) for design in designs for e in script.files.units_of(design, 1, "Any")]
    assert [e.name for e in script.start.units.values() if (e.name, build_of(e)) not in known] == []


def test_piskys_orders_change_nothing_in_its_steps():
    script = script_of("pisky")
    with_orders, without = Playback(script), Playback(replace(script, start=script.start.but(scenario=Scenario())))
    with_orders.play_all()
    without.play_all()
    assert with_orders.entries() == without.entries()


@pytest.mark.parametrize("name", LAYOUTS)
def test_a_diagram_is_small_grey_and_can_be_drawn_again(name, qapp):
    (picture,) = script_of(name).pictures.values()
    kept, drawn = QImage.fromData(picture), diagrams.draw(name)
    assert kept.isGrayscale() and len(picture) < 30_000
    # Letters differ with the machine's fonts, so this compares a corner of each piece of ground.
    scale = diagrams.scale_of(LAYOUTS[name])
    for _, _, area in LAYOUTS[name].features:
        corner = round(diagrams.SIDE_MARGIN + area.left * scale), round(diagrams.END_MARGIN + area.top * scale), 12, 12
        assert kept.copy(*corner) == drawn.copy(*corner)


def test_the_package_takes_every_file_of_the_scenarios():
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))
    patterns = project["tool"]["setuptools"]["package-data"]["recordsheet.resources"]
    shipped = {path for pattern in patterns for path in RESOURCES.glob(pattern)}
    assert {path_of(name).with_suffix(suffix) for name in LAYOUTS for suffix in (".toml", ".png")} <= shipped
