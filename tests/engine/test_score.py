"""Scenarios are played as scripts, and judged by what `play --json` says."""

import pytest
import tomlkit

ARMOR = [
    {"name": "Wallace", "side": "North", "design": "Wallace", "gunnery": 8},
    {"name": "Bison", "side": "South", "design": "Bison-GP"},
    {"name": "Prescott", "side": "South", "design": "Prescott-9t"},
]
FOOT = [
    {"name": "Alpha", "side": "North", "figures": ["M4"] * 4},
    {"name": "Bravo", "side": "South", "figures": ["M4"] * 4},
    {"name": "Charlie", "side": "South", "figures": ["M4"] * 2},
]
UNITS = {"shellshock": ARMOR, "ultracombat": FOOT}
END = {"shellshock": {"do": "end turn"}, "ultracombat": {"do": "end phase"}}
GIVE_UP = {"shellshock": {"do": "surrender", "answer": "accepted"}, "ultracombat": {"do": "concede"}}
HILL = {"name": "Hill", "points": 2, "each_turn": True}
FLAG = {"name": "Flag", "points": 3}
TIME = {"do": "call time"}
WRECK = {"do": "edit", "unit": "Bison", "field": "destroyed", "value": "yes"}

each_game = pytest.mark.parametrize("game", list(UNITS))


def score(objective, side):
    return {"do": "score", "objective": objective, "side": side}


def with_reserve(game):
    return [*UNITS[game][:2], {**UNITS[game][2], "arrives": 2}]


@pytest.fixture
def play(cli, tmp_path):
    def run(game, *steps, **keys):
        path = tmp_path / "scenario.toml"
        script = {"game": game, "units": UNITS[game], "objectives": [HILL, FLAG], **keys, "steps": list(steps)}
        path.write_text(tomlkit.dumps(script))
        played = cli("play", path, "--json")
        return played.json or played.err

    return run


def points(played):
    return [side["points"] for side in played["sides"].values()]


def warnings(played):
    return [warning for step in played["steps"] for warning in step["warnings"]]


@each_game
def test_the_game_ends_with_its_last_turn_and_more_points_win(play, game):
    first = [score("Hill", "South"), END[game]]
    second = [score("hill", "north"), score("Flag", "North"), END[game]]
    midway, ended = play(game, *first, turns=2), play(game, *first, *second, turns=2)
    assert (midway["over"], midway["winner"], points(midway)) == (False, None, [0, 2])
    assert (ended["over"], ended["winner"], points(ended), warnings(ended)) == (True, "North", [5, 2], [])
    assert ended["steps"][-1]["text"].endswith("victory to North, by 5 points to 2.")


@each_game
def test_calling_time_with_nothing_between_the_sides_is_a_draw(play, game):
    played = play(game, TIME)
    assert (played["over"], played["winner"]) == (True, None)
    assert "it is a draw" in played["steps"][0]["text"]


def test_calling_time_plays_out_the_turns_end_and_the_smaller_share_lost_wins(play):
    played = play("shellshock", WRECK, TIME)
    assert played["winner"] == "North" and not played["units"]["Bison"]["in_play"]
    bison, prescott = (played["units"][name]["ecv"] for name in ("Bison", "Prescott"))
    assert played["sides"]["South"] == {"points": 0, "fielded": bison + prescott, "lost": bison}


@each_game
def test_a_side_that_gives_up_loses_whatever_its_points_and_its_reserves_go_with_it(play, game):
    played = play(game, score("Flag", "South"), GIVE_UP[game] | {"side": "South"}, units=with_reserve(game))
    assert (played["over"], played["winner"]) == (True, "North")
    assert played["sides"]["South"]["lost"] == played["sides"]["South"]["fielded"] > 0


def test_a_side_with_a_reserve_to_come_is_not_wiped_out(play):
    played = play("shellshock", WRECK, END["shellshock"], units=with_reserve("shellshock"))
    assert not played["over"] and not played["units"]["Prescott"]["in_play"]


@each_game
def test_a_reserve_that_comes_early_gets_a_warning(play, game):
    name = UNITS[game][2]["name"]
    arrive = {"do": "arrive", "units": [name]}
    assert warnings(play(game, END[game], arrive, units=with_reserve(game))) == []
    (early,) = warnings(play(game, arrive, units=with_reserve(game)))
    assert early.startswith(f"{name} is not due until")


def test_an_objective_to_destroy_scores_by_itself_for_the_enemy_and_follows_corrections(play):
    hunt = [{"name": "Hunt", "points": 4, "destroy": "bison"}]
    assert points(play("shellshock", WRECK, objectives=hunt)) == [4, 0]
    assert points(play("shellshock", WRECK, {"do": "strike", "step": 1}, objectives=hunt)) == [0, 0]
    again = play("shellshock", WRECK, score("Hunt", "North"), objectives=hunt)
    assert points(again) == [4, 0] and "scores by itself" in warnings(again)[0]


@each_game
def test_scoring_twice_or_out_of_turn_counts_with_a_warning(play, game):
    twice = play(game, score("Flag", "North"), END[game], score("Flag", "North"))
    assert points(twice) == [6, 0] and "already scored" in warnings(twice)[0]
    assert "already scored" in warnings(play(game, score("Hill", "North"), score("Hill", "South")))[0]
    not_theirs = play(game, score("Flag", "South"), objectives=[FLAG | {"side": "North"}])
    assert warnings(not_theirs) == ['Only North may score "Flag".']
    late = play(game, TIME, score("Flag", "South"))
    assert late["winner"] == "South" and warnings(late) == ["The game was already over."]


def test_the_log_never_names_a_secret_objective(play):
    secret = [FLAG | {"secret": True, "side": "North"}]
    played = play("shellshock", score("Flag", "North"), score("Flag", "South"), objectives=secret)
    assert len(warnings(played)) == 2 and "Flag" not in str(played["steps"])


def test_a_unit_counts_as_it_joined(play):
    better = {"do": "edit", "unit": "Wallace", "field": "piloting", "value": 30}
    before, after = play("shellshock"), play("shellshock", better)
    assert after["units"]["Wallace"]["ecv"] > before["units"]["Wallace"]["ecv"]
    assert after["sides"] == before["sides"]
    all_along = play("shellshock", better | {"from_start": True})
    assert all_along["sides"]["North"]["fielded"] == after["units"]["Wallace"]["ecv"]


def test_figures_that_fell_in_an_earlier_battle_are_neither_fielded_nor_lost(play):
    units = [FOOT[0] | {"damage": {"fallen": [1]}}, *FOOT[1:]]
    sides = play("ultracombat", units=units)["sides"]
    assert sides == {"North": {"points": 0, "fielded": 3, "lost": 0}, "South": {"points": 0, "fielded": 6, "lost": 0}}


@pytest.mark.parametrize(
    ("keys", "steps", "named"),
    [
        ({"sides": [{"name": "East"}]}, [], 'no side called "East"'),
        ({"objectives": [FLAG | {"side": "East"}]}, [], 'no side called "East"'),
        ({"objectives": [FLAG | {"destroy": "Yak"}]}, [], 'no unit called "Yak"'),
        ({"objectives": [FLAG, FLAG]}, [], 'two objectives are called "Flag"'),
        ({"turns": 0}, [], "turns"),
        ({}, [score("Ford", "North")], 'no objective called "Ford"'),
        ({}, [score("Flag", "East")], 'no side called "East"'),
        ({}, [{"do": "arrive", "units": ["Yak"]}], 'no unit called "Yak"'),
    ],
)
def test_wrong_scenario_input_is_named(play, keys, steps, named):
    assert named in play("shellshock", *steps, **keys)
