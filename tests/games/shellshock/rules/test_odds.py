from collections import Counter
from random import Random

import icepool_odds
import pytest
from crowds import arsenal
from table import DATA, Duel
from walk import walk

from recordsheet.engine.actions.odds import ranked
from recordsheet.engine.actions.procedure import app_dice, attempt
from recordsheet.games.shellshock.rules.chances.best_shot import FORECASTER
from recordsheet.games.shellshock.rules.chances.match_ups import match_up
from recordsheet.games.shellshock.rules.game import SHELLSHOCK
from recordsheet.text.errors import Refusal

SHOT = {"unit": "Red", "target": "Blue", "facing": "front", "range": 0, "weapons": ["Gun"]}
FEW_FACES = {"single_average_die": True, "single_die_faces": [1, 2, 2]}


def planned(duel, **keys):
    action, answers = duel.plan("fire", **SHOT | keys)
    return action, answers, FORECASTER.odds(duel.battle, action, answers)


def alike(dice, throw):
    """With modifier −20 all that counts of the dice to hit is a miss, a lucky shot, or neither."""
    if dice[0].key == "hit:1":
        return (1, 1) if sum(throw) <= 4 else throw if throw == (10, 10) else (5, 5)
    if dice[0].key.startswith("explosions"):
        return min(10, 10 + throw[0] - throw[1]), min(10, 10 + throw[1] - throw[0])
    return (1,) * len(throw) if dice[0].key.startswith("hit:") else throw


def weigh(outcomes, target):
    found = Counter()
    for draft, chance in outcomes:
        after = draft.battle.unit(target.id)
        found.update({"hit": chance * draft.facts["hit"], "kill": chance * after.damage.destroyed})
        found[str(draft.facts["internal"])] += chance
        found.update({item.letter: chance for item in after.lost_items() if not target.has_lost(item)})
        found.update({f"design.chart.{cell}": chance for cell in draft.facts.get("span", ())})
    return found


def as_weighed(odds):
    return {"hit": odds.hit, "kill": odds.kill, **odds.json["internal"], **odds.shades} | {
        name[0]: chance for name, chance in odds.details
    }


@pytest.mark.slow
@pytest.mark.parametrize(
    "setting",
    [
        {"gun": (0, 0, 20), "blue": {"damage": {"crossed": "95-100, 1-20, 41-44", "hits": {"T": 1, "P": 1}}}},
        {"gun": (0, 0, 22), "target": {"kind": "air"}, "blue": {"bins": ["", ""], "damage": {"hits": {"E": 2}}}},
        {
            "gun": (10, 14, 0),
            "cumulative_internal": True,
            "blue": {"damage": {"internal": 40, "armor_lost": {"front": 110}}},
        },
    ],
)
def test_the_chart_odds_match_a_walk_of_the_real_procedure(setting):
    duel = Duel(**setting, **FEW_FACES)
    action, answers, odds = planned(duel, modifier=-20)
    walked = weigh(walk(SHELLSHOCK, duel.battle, action, answers, same=alike), duel["Blue"])
    assert 0 < odds.kill < odds.hit
    assert as_weighed(odds) == pytest.approx({key: walked[key] for key in as_weighed(odds)}, abs=1e-9)


@pytest.mark.slow
@pytest.mark.parametrize(
    "keys",
    [
        {"weapons": ["Gun", "Dart"], "modifier": 9, "pam": 1},
        {"weapons": ["Type I", "Gun"], "modifier": 4, "spread": 1, "marks": 1},
    ],
)
def test_tens_spread_and_defences_match_a_walk_of_the_real_procedure(keys):
    def tail(dice, throw):
        # Once two 10s are on the table every weapon hits, so later dice need not be told apart.
        return (
            (1,) * len(throw)
            if (dice[0].key not in {"hit:1", "hit:3"} and dice[0].key[:3] == "hit")
            or (len(dice) == 2 and dice[0].key == "hit:3")
            else tuple(sorted(throw))
        )

    target = {"equipment": [], "shock": 1, "kill_points": 1}
    duel = Duel(
        gun=(0, 1, 0), red={"stores": ["Type I"]}, target=target, single_average_die=True, single_die_faces=[1, 2]
    )
    action, answers, odds = planned(duel, **keys)
    walked = weigh(walk(SHELLSHOCK, duel.battle, action, answers, same=tail), duel["Blue"])
    assert as_weighed(odds) == pytest.approx({key: walked[key] for key in as_weighed(odds)}, abs=1e-9)


def test_three_weapons_match_icepool():
    odds = planned(
        Duel(gun=(9, 7, 5), red={"gunnery": 2}),
        weapons=["Gun", "140mm cannon", "Grenade launcher"],
        range=50,
        facing="rear",
    )[2]
    die = icepool_odds.internal_points([(13, (9, 7, 5)), (13, (6, 4, 10)), (16, (4, 3, 2))], 2, (40, 22, 8))
    assert odds.json["internal"] == pytest.approx(
        {str(points): float(die.probability(points)) for points in die}, abs=1e-9
    )


@pytest.mark.slow
def test_seeded_play_on_a_damaged_target_with_pam_and_marks_agrees():
    damage = {"armor_lost": {"left": 50}, "crossed": "30-47", "hits": {"T": 1, "G": 1}}
    duel, rng, plays = Duel(gun=(2, 2, 3), red={"stores": ["Type I"] * 2}, blue={"damage": damage}), Random(5), 4000
    action, answers, odds = planned(
        duel, weapons=["Gun", "Dart", "Type I", "Type I"], facing="left", spread=1, range=40
    )
    drafts = ((attempt(SHELLSHOCK, duel.battle, action, answers, app_dice(rng)), 1 / plays) for _ in range(plays))
    seen = weigh(drafts, duel["Blue"])
    for key, chance in as_weighed(odds).items():
        assert abs(seen[key] - chance) <= 4.5 * (chance * (1 - chance) / plays) ** 0.5 + 2 / plays, key


def test_the_odds_name_a_blank_figure_only_if_it_matters():
    assert planned(Duel(gun=(1, 0, 0), target={"shock": None, "kill_points": None}))[2].kill == 0
    with pytest.raises(Refusal, match="Blue's Shock Threshold"):
        planned(Duel(gun=(1, 1, 0), target={"shock": None}))


def test_the_best_shot_suits_the_round_to_the_target_and_breaks_no_limit():
    for target, round_ in (({"shock": 1}, "HEP"), ({"shock": 500}, "Sabot")):
        duel = Duel(gun=(0, 0, 0), target=target)
        best = ranked(FORECASTER, duel.battle, planned(duel)[0], by_damage=False)
        assert round_ in best[0].label
        assert not any(duel.history.attempt(one.action).warnings for one in best)


def test_a_match_up_falls_with_range_and_agrees_with_the_fire_dialog():
    duel = Duel(gun=(0, 0, 0))
    lines = match_up(duel["Blue"].design, duel["Blue"].design, "rear", 0)
    shot = planned(duel, facing="rear", range=24, weapons=[{"name": "140mm cannon", "ammo": "HEP"}, "Grenade launcher"])
    assert list(lines) == ["Sabot", "HEP"] and lines["HEP"][2] == pytest.approx(shot[2].kill)
    assert lines["HEP"][1:] == sorted(lines["HEP"][1:], reverse=True)


def test_the_command_gives_the_odds_of_the_last_step(cli, tmp_path):
    script = (DATA / "skirmish.toml").read_text("utf-8").replace('"badger.toml"', repr(str(DATA / "badger.toml")))
    assert "The odds need a fire step" in cli("odds", DATA / "skirmish.toml").err
    (tmp_path / "shot.toml").write_text(script.rpartition("[[steps]]")[0], "utf-8")
    printed = cli("odds", tmp_path / "shot.toml", "--json").json
    assert list(printed) == ["hit", "kill", "internal"] and "0" in printed["internal"]
    assert (printed["hit"], sum(printed["internal"].values())) == pytest.approx((0.94, 1))
    assert "0.940000  to hit" in cli("odds", tmp_path / "shot.toml").out


def test_the_best_shot_of_a_huge_arsenal_weighs_few_sets_and_fires_all_that_may_fire():
    battle, attack = arsenal(2_000, "missile")
    firer = battle.unit(attack.unit)
    first, *rest = firer.design.weapons
    too_near = first.but(classes=("indirect",))
    launchers = first.but(id=99, name="Launcher", kind="grenade launcher", count=3)
    battle = battle.with_unit(firer.but(design=firer.design.but(weapons=(too_near, launchers, *rest))))
    found = FORECASTER.alternatives(battle, attack)
    assert sorted(len(other.weapons) for _, other in found) == [2, 1_801, 1_801, 1_901]
