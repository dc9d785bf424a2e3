from collections import Counter
from random import Random

import icepool
import pytest
from table import Skirmish
from walk import walk

from recordsheet.engine.actions.odds import ranked
from recordsheet.engine.actions.procedure import app_dice, attempt
from recordsheet.games.ultracombat.rules.chances.best_shot import FORECASTER
from recordsheet.games.ultracombat.rules.game import ULTRACOMBAT


def planned(game, do="fire", **keys):
    action, answers = game.plan(do, **keys)
    return action, answers, FORECASTER.odds(game.battle, action, answers)


def weigh(outcomes, target):
    found = Counter()
    for draft, chance in outcomes:
        after = draft.battle.unit(target.id)
        found.update(
            {
                "hit": chance * draft.facts["hit"],
                "kill": chance * after.is_out,
                "damage": chance * draft.facts["damage"],
            }
        )
        found[str(after.casualties - target.casualties)] += chance
    return found


def as_weighed(odds):
    return {"hit": odds.hit, "damage": odds.damage} | odds.json.get("casualties", {"kill": odds.kill})


@pytest.mark.slow
@pytest.mark.parametrize(
    ("setting", "target", "weapons"),
    [
        ({}, "Patrol", ["DMR"]),
        ({"save_first": True}, "Patrol", ["DMR"]),
        ({"patrol": {"body_armor": False, "damage": {"fallen": [1, 2]}}}, "Patrol", ["PKP"]),
        ({"carrier": {"open_topped": True}}, "Carrier", ["Gun"]),
    ],
)
def test_the_odds_match_a_walk_of_the_real_procedure(setting, target, weapons):
    def alike(dice, throw):
        kind = dice[0].key.split(":")[0] if target == "Carrier" else ""
        rounded = {"hit": lambda f: 2 if f <= 4 else 19, "save": lambda f: 1 if f <= 8 else 19, "spalling": lambda f: 1}
        return tuple(map(rounded.get(kind, int), throw))

    game = Skirmish(**setting)
    action, answers, odds = planned(game, unit="Team", target=target, weapons=weapons, modifier=-10)
    walked = weigh(walk(ULTRACOMBAT, game.battle, action, answers, same=alike), game[target])
    assert as_weighed(odds) == pytest.approx({key: walked[key] for key in as_weighed(odds)}, abs=1e-9)


def test_a_volley_matches_icepool():
    def falls(bonus):
        return icepool.map(
            lambda hit, status, save: int(hit == 1 or (hit <= 8 and status + bonus >= 13 and save > 12)),
            *[icepool.d20] * 3,
        )

    die = (4 @ falls(0) + falls(4)).map(lambda count: min(3, count))
    odds = planned(Skirmish(), unit="Team", target="Patrol", weapons=["PKP", "UGL", "DMR"], modifiers=["cover"])[2]
    assert odds.json["casualties"] == pytest.approx(
        {str(count): float(die.probability(count)) for count in die}, abs=1e-9
    )


@pytest.mark.slow
@pytest.mark.parametrize(("target", "weapons"), [("Patrol", ["PKP", "UGL", "DMR"]), ("Carrier", ["Gun", "PKP"])])
def test_seeded_play_on_a_damaged_target_agrees(target, weapons):
    game, rng, plays = Skirmish(patrol={"damage": {"fallen": [1]}}), Random(5), 3000
    game.edit("Carrier", "damage", "mobility kill")
    action, answers, odds = planned(game, unit="Team", target=target, weapons=weapons)
    seen = weigh(
        ((attempt(ULTRACOMBAT, game.battle, action, answers, app_dice(rng)), 1 / plays) for _ in range(plays)),
        game[target],
    )
    assert as_weighed(odds) == pytest.approx({key: seen[key] for key in as_weighed(odds)}, abs=0.04)


def test_spotting_and_morale_keep_their_sure_1_and_20():
    game = Skirmish(patrol={"damage": {"suppression": 3}})
    assert planned(game, "spot", unit="Team", target="Carrier")[2].headlines == [("to spot", 0.95)]
    assert planned(game, "pick", units=["Patrol"])[2].headlines == [("morale: Patrol", 0.05)]


def test_the_best_shot_at_a_vehicle_is_the_gun_with_all_the_aim_that_ap_allow():
    game = Skirmish()
    action = planned(game, unit="Team", target="Carrier", weapons=["AK12"], modifiers=["cover"])[0]
    best = ranked(FORECASTER, game.battle, action, by_damage=False)
    assert best[0].label.startswith("Gun") and best[0].action.aim == 2
    assert not any(game.history.attempt(one.action).warnings for one in best)


def test_the_command_gives_the_odds_of_piskys_last_volley(cli):
    printed = cli("odds", "pisky", "--json").json
    assert (printed["hit"], sum(printed["casualties"].values())) == pytest.approx((1 - 0.8**5, 1))


@pytest.mark.parametrize("save_first", [False, True])
def test_the_chance_of_a_pin_is_what_every_fall_of_the_dice_gives(save_first):
    game = Skirmish(patrol={"figures": ["M4", "M4"]}, save_first=save_first)
    action, answers, odds = planned(game, unit="Team", target="Patrol", weapons=["DMR"], modifier=-10)
    falls = walk(ULTRACOMBAT, game.battle, action, answers)
    pinned = sum(chance for draft, chance in falls if draft.battle.unit(action.target).status == "pinned")
    assert dict(odds.foremost) == pytest.approx({"to pin": pinned, "for a casualty": odds.kill})
