"""The odds of a game file are those of playing out every fall of its dice."""

import json
from collections import defaultdict

import icepool
import pytest
from barges import script, shot
from hypothesis import given, settings
from hypothesis import strategies as st
from random_games import game_files
from table import played
from volleys import SIXTY_DICE, game_with, last_step, odds_of, script_for, sixty_dice_in_icepool

from recordsheet.engine.basic.outcomes import outcomes
from recordsheet.engine.dice.requests import Answers
from recordsheet.engine.reports.report import report_on
from recordsheet.engine.state.viewer import PUBLIC, Viewer
from recordsheet.text.errors import Refusal


def assert_as_played(path):
    game, battle, action = last_step(path)
    before = battle.unit(action.target)
    hit = kill = damage = 0
    marked = {key: defaultdict(float) for key in before.tracks()}
    for chance, draft in outcomes(game, battle, action, Answers()):
        after = draft.battle.unit(action.target)
        hit += chance * (after != before)
        kill += chance * after.is_out
        damage += chance * draft.facts["damage"]
        for key, track in after.tracks().items():
            marked[key][str(max(0, track.marked - before.tracks()[key].marked))] += chance
    found = odds_of(game, battle, action)
    assert (found.hit, found.kill, found.damage) == pytest.approx((hit, kill, damage), abs=1e-11)
    assert found.json["marked"] == {key: pytest.approx(dict(each), abs=1e-12) for key, each in marked.items()}


def hull_marked(folder, rules):
    marked = odds_of(*last_step(script_for(folder, game_with(rules)))).json["marked"]["hull"]
    return [marked.get(str(boxes), 0) for boxes in range(61)]


def chances_of(die):
    return [float(die.clip(0, 60).probability(boxes)) for boxes in range(61)]


@settings(max_examples=60)
@given(game=game_files(most_dice=4), target=st.sampled_from("BBBA"))
def test_random_games_have_the_odds_of_every_fall_of_their_dice(tmp_path, game, target):
    assert_as_played(script_for(tmp_path, game, target))


@pytest.mark.parametrize(
    "rules",
    [
        "for g in target.guns:\n    roll a = d2\n    g.lost = a == 1\n"
        "choose g from target.guns if g.lost\ng.lost = false\nmark 1 on target.hull",
        "roll a = 3 halves + 0.5, count die * 2 as b\nmark up(a) + b on target.armor then target.hull",
        "roll a = 3 wide\nmark down(a / 1000) on target.hull",
        "roll a = d3\nroll a = a d(a + 1) + a, lowest a - 1\nmark a on target.hull",
        "roll a = d3\nrepeat a:\n    roll b = d3\n    if b == a:\n        stop\n    mark b + a on target.hull",
        "a = 0\nrepeat 3:\n    mark a on target.hull\n    roll a = d3",
        "roll a = d3\nrepeat a:\n    choose gun from target.guns\n    gun.lost = true\nmark 1 on target.hull",
        "roll a = d2\ntarget.skill = target.skill + a\nroll b = d2\ntarget.skill = target.skill - b",
        "roll skill = d2\nunit.skill = skill\nroll skill = d2\nmark unit.skill + skill on target.hull",
        'roll a = d2\ngun = target.guns["Bow" if a == 1 else "Stern"]\nmark a on gun.ammo\n'
        'mark target.guns["Stern"].ammo on target.hull',
        "roll a = d6\nroll b = d6\nmark a - b + (a > 3) - 0.5 + 0.5 on target.armor then target.hull",
    ],
)
def test_rules_that_random_games_lack(tmp_path, rules):
    assert_as_played(script_for(tmp_path, game_with(rules)))


def test_sixty_dice_to_hit_then_to_wound_then_saved(tmp_path):
    assert hull_marked(tmp_path, SIXTY_DICE) == pytest.approx(chances_of(sixty_dice_in_icepool()), rel=1e-9, abs=0)


@pytest.mark.parametrize(
    ("roll", "die"),
    [
        ("4d6, again if die == 6", lambda: 4 @ icepool.d6.explode(depth=20)),
        (
            "3d6, reroll if die == 1, again if die > 4",
            lambda: 3 @ icepool.d6.reroll([1], depth=1).explode([5, 6], depth=25),
        ),
        ("3d6, again if die == 6, count die == 6 as b, count die == 1 as c", lambda: 3 @ icepool.d6.explode(depth=20)),
        ("20d10, highest 5", lambda: icepool.d10.highest(20, 5)),
        ("9d6, reroll if die < 3, lowest 4", lambda: icepool.d6.reroll([1, 2], depth=1).lowest(9, 4)),
    ],
)
def test_large_and_endless_rolls_leave_out_less_than_a_trillionth(tmp_path, roll, die):
    found = hull_marked(tmp_path, f"roll a = {roll}\nmark a on target.hull")
    assert found == pytest.approx(chances_of(die()), abs=1e-12)
    assert sum(found) == pytest.approx(1, abs=1e-12)


def test_names_that_are_done_with_do_not_multiply_the_cases(tmp_path):
    rules = "\n".join(f"roll a{place} = d6\nmark a{place} > 3 on target.hull" for place in range(40))
    assert hull_marked(tmp_path, rules) == pytest.approx(chances_of(40 @ icepool.Die([0, 1])), abs=1e-12)


@pytest.mark.parametrize(
    "rules",
    [
        "roll a = d1000\nroll b = d1000\nroll c = d1000\nmark min(a, b, c) on target.hull",
        "roll a = 1000d1000\nmark a on target.hull",
        "roll a = 1000d1000, highest 500\nmark a on target.hull",
        "roll a = d2\nif a == 1:\n    repeat 1000000000:\n        stop",
    ],
)
def test_odds_that_would_take_too_long_say_so(tmp_path, rules):
    with pytest.raises(Refusal, match="too long: they are past the limit of 1,000,000 steps"):
        hull_marked(tmp_path, rules)


def test_a_shot_without_odds_is_still_played(tmp_path, cli):
    path = script_for(tmp_path, game_with("roll a = 200d1000\nmark a on target.hull"))
    with pytest.raises(Refusal, match="too long"):
        odds_of(*last_step(path))
    assert json.loads(cli("play", path, "--seed", "1", "--json").out)["units"]["B"]["hull"] == 0


def test_a_fall_that_cannot_be_played_names_its_line(tmp_path):
    with pytest.raises(Refusal, match=r"line 20 .*Write up\(a / 2\)"):
        hull_marked(tmp_path, "roll a = d6\nmark a / 2 on target.hull")


def test_the_command_prints_hit_kill_and_marked(tmp_path, cli):
    path = script_for(tmp_path, game_with("roll a = d4\nmark 31 * (a - 2) on target.armor then target.hull"))
    assert json.loads(cli("odds", path, "--json").out) == {
        "hit": 0.5,
        "kill": 0.25,
        "marked": {"armor": {"0": 0.5, "2": 0.5}, "hull": {"0": 0.5, "29": 0.25, "60": 0.25}},
    }


def test_a_report_in_mid_game_leaves_out_odds_that_rest_on_a_secret(tmp_path):
    playback = played(script(tmp_path, shot([4, 2, 3])))
    for viewer, unrated in ((Viewer(side="Mill"), 0), (Viewer(side="Weir"), 1), (PUBLIC, 1)):
        luck = report_on(playback.history, viewer).luck["Mill"]
        assert (luck.unrated, luck.hits > 0) == (unrated, not unrated)
