"""Shellshock's advice to the solo opponent."""

from random import Random

import pytest
from reading import worded
from solo_games import Alone
from table import Table

from recordsheet.engine.actions.procedure import attempt
from recordsheet.engine.dice.requests import Answers
from recordsheet.engine.log.solo_notes import Goal
from recordsheet.games.shellshock.rules.aim import Attack, WeaponChoice
from recordsheet.games.shellshock.rules.chances.odds import action_odds
from recordsheet.games.shellshock.rules.game import SHELLSHOCK
from recordsheet.games.shellshock.rules.movement import Move
from recordsheet.games.shellshock.rules.turn import EndTurn, GoToPhase, Surrender
from recordsheet.games.shellshock.solo import gunnery
from recordsheet.games.shellshock.solo.steering import Course, order_for
from recordsheet.solo.steps import NEAREST_ENEMY, Act, Ask, Look, Order, Seen
from recordsheet.solo.table.wording import CardWriter
from recordsheet.text.messages import say

PODS = ["Type V", "Type V", "Type V", "Type I", "Type I"]


def table(red, blue, **keys):
    """Each force is a list of designs, or of a design and more of the unit's keys."""
    units = [
        {"name": f"{side} {number}", "side": side, "gunnery": 3}
        | ({"design": each} if isinstance(each, str) else {"design": each[0], **each[1]})
        for side, force in (("Red", red), ("Blue", blue))
        for number, each in enumerate(force, 1)
    ]
    return Table("shellshock", units, **keys)


def solo(set_up, temper="steady", phase="combat", doomed=False):
    """Red is the opponent. In the Combat phase, everybody has moved."""
    moved = (unit.with_activity(moved=phase == "combat") for unit in set_up.battle.units.values())
    moved = (unit.with_damage(destroyed=True) if doomed and unit.side == "Red" else unit for unit in moved)
    return Alone(set_up.script, start=set_up.battle.with_units(moved).but(phase=phase), Red=temper)


def shot(game, target="Blue 1", inches=5, **details):
    """Give what it does once it is told that it sees this target, and no other."""
    while isinstance((decision := game.opponent.decide()).step, Look):
        asked = any(each.target == game[target].id for each in decision.step.candidates)
        game.opponent.take(decision, Seen(game[target].id, inches, details) if asked else None)
    return decision.step.action


def fired(game, attack):
    unit = game.live.battle.unit(attack.unit)
    return [each.ammo or unit.barrel(each.barrel).weapon.name for each in attack.weapons]


def lose(set_up, name, letter):
    unit = set_up[name]
    item = unit.design.lettered(letter)
    set_up.edit(name, f"hits.{item.id}", str(item.hits))
    set_up.step("end turn")


@pytest.mark.parametrize("rules", [{}, {"single_average_die": True}, {"armor_overflow": False}])
@pytest.mark.parametrize("target", ["Mason", "Bulldog-GS", "Bison-GP"])
def test_the_odds_that_it_goes_by_are_the_exact_ones(target, rules):
    battle = table([("Mason", {"stores": PODS})], [target], house_rules=rules).battle
    options = gunnery.options(battle, Attack(unit=1, target=2, facing="left", range=14, weapons=()))
    assert len(options) > 3
    for attack, harm, _ in options:
        odds = action_odds(battle, attack, Answers())
        assert (harm.hit, harm.kill) == pytest.approx((odds.hit, odds.kill))


@pytest.mark.parametrize(
    ("target", "facing", "inches", "weapons"),
    [
        ("Prescott-9t", "front", 5, ["HEP"]),
        ("Prescott-9t", "front", 15, ["HEP", "100mm grenade launcher"]),
        (("Mason", {}), "left", 5, ["Sabot"]),
    ],
)
def test_it_suits_its_round_to_the_armor_and_its_weapons_to_the_range(target, facing, inches, weapons):
    game = solo(table([("Mason", {"bins": ["Ball", "Sabot", "HEP"][: 2 if facing == "left" else 3]})], [target]))
    assert fired(game, shot(game, inches=inches, facing=facing)) == weapons


def test_it_spends_pods_that_help_a_kill_and_keeps_them_from_a_long_shot():
    def pods(target, inches):
        game = solo(table([("Mason", {"stores": PODS})], [target]))
        return sum(name.startswith("Type") for name in fired(game, shot(game, inches=inches)))

    assert pods("Mason", 5) >= 2
    assert pods(("Mason", {"piloting": 12}), 70) == 0


def test_a_doomed_unit_fires_back_with_all_its_stores():
    set_up = table([("Mason", {"stores": PODS})], [("Mason", {"piloting": 8})])
    game = solo(set_up, doomed=True)
    assert len(shot(game, inches=70).weapons) == 2 + len(PODS)


def test_it_leaves_a_destroyed_enemy_alone():
    set_up = table(["Mason"], ["Prescott-9t", "Prescott-9t"])
    set_up.edit("Blue 1", "destroyed", "yes")
    game = solo(set_up)
    assert [each.target for each in game.until(Look).step.candidates] == [game["Blue 2"].id]


def test_it_does_not_strip_armor_that_leads_nowhere():
    set_up = table([("Mason", {"stores": ["Type V"], "bins": []})], ["Mason"], house_rules={"armor_overflow": False})
    bare = Attack(unit=1, target=2, facing="front", range=5, weapons=())
    unarmed = set_up.battle.with_unit(set_up["Red 1"].with_activity(fired=("w1.1",)))
    assert gunnery.options(unarmed, bare) == ()
    assert gunnery.options(unarmed.but(house_rules=unarmed.house_rules.but(armor_overflow=True)), bare)


def test_a_locked_turret_fires_at_what_is_ahead_with_no_warning():
    set_up = table(["Prescott-9t"], ["Prescott-9t"])
    lose(set_up, "Red 1", "T")
    game = solo(set_up)
    assert "in front of it" in str(game.until(Look).step.how)
    assert not attempt(SHELLSHOCK, game.live.battle, shot(game), Answers()).warnings


def test_a_spare_crewman_spots_for_a_friend_that_sees_nothing():
    game = solo(table([("Mason", {"bins": [], "gunnery": 0}), ("Prescott-9t", {"gunnery": 8})], ["Prescott-9t"]))
    spotted = []
    while (decision := game.opponent.decide()) and not spotted:
        step = decision.step
        sees = isinstance(step, Look) and (step.unit == game["Red 1"].id or step.spotter)
        game.opponent.take(decision, Seen(game["Blue 1"].id, 15) if sees else game.answer(None))
        spotted = [step.action] if isinstance(step, Act) and getattr(step.action, "spotter", None) else []
        if game.history.bookmark.pending and not spotted:
            game.opponent.catch_up()
    assert (spotted[0].unit, spotted[0].spotter) == (game["Red 2"].id, game["Red 1"].id)


def test_the_half_inch_scale_halves_its_bands_and_its_moves():
    set_up = table(["Bison-GP"], ["Mason"], house_rules={"half_inch_scale": True})
    assert solo(set_up).until(Look).step.candidates[0].bands[:2] == (5.9, 11.9)
    order = solo(set_up, "bold", "movement").until(Order).step
    assert (order.action.speed, order.inches) == (6, 3)


def test_it_asks_about_the_tables_own_modifiers():
    game = solo(table(["Bison-GP"], ["Mason"], modifiers=[{"name": "Hull down", "value": 3}]))
    _, tick = game.until(Look).step.candidates[0].details
    assert shot(game, **{tick.key: True}).ticked == (tick.key,)


def test_a_unit_whose_move_was_not_recorded_is_asked_about_again():
    game = solo(table(["Bison-GP"], [("Mason", {"piloting": 30})]))
    game.opponent.take(game.until(Look), None)
    game.live.pending.declare(EndTurn(), "referee", ())
    game.live.pending.declare(Move(unit=1, speed=0), "referee", ())
    game.live.pending.declare(GoToPhase(phase="combat"), "referee", ())
    assert isinstance(game.opponent.decide().step, Look)


@pytest.mark.parametrize("design", ["Mason", "Prescott-9t", "Bulldog-GS", "Bison-GP", "Wallace"])
@pytest.mark.parametrize("half", [False, True])
def test_no_order_breaks_a_limit_or_risks_a_slip(design, half):
    battle, rng = table([design], ["Mason"], house_rules={"half_inch_scale": half}).battle, Random(1)
    for _ in range(150):
        unit = battle.unit(1).but(piloting=rng.choice([0, 8]), carried=float(rng.randint(0, 12)))
        unit = unit.but(speed=rng.randint(0, unit.max_speed))
        goal = rng.choice([None, NEAREST_ENEMY, Goal(kind="objective", id=1)])
        course = Course(goal=goal, to_go=rng.randint(0, 40), away=rng.random() < 0.2, why=say(""))
        order = order_for(now := battle.with_unit(unit), unit, course)
        draft = attempt(SHELLSHOCK, now, order.action, Answers())
        assert (draft.request, list(draft.warnings)) == (None, [])
        assert order.straight_first <= order.at_least <= order.inches == draft.facts["moved"] / (1 + half)


def test_it_asks_the_way_to_an_objective_once_and_stops_there():
    objectives = [{"name": "Hill", "points": 1, "each_turn": True}]
    game, speeds = solo(table(["Prescott-9t"], ["Mason"], objectives=objectives), phase="movement"), []
    game.opponent.take(game.until(Ask), 24)
    for turn in range(1, 6):
        decision = game.opponent.decide()
        game.opponent.take(decision)
        speeds.append(decision.step.action.speed)
        game.live.pending.declare(EndTurn(), "referee", ())
        (pending,) = game.history.bookmark.pending
        game.live.pending.give(pending.id, Answers().given({"holds:1": int(turn > 2)}), "referee")
        game.live.pending.declare(GoToPhase(phase="movement"), "referee", ())
    assert sum(speeds) >= 24
    assert (max(speeds), speeds[-1]) == (12, 0)


FORD = {"name": "Ford", "points": 2, "each_turn": True}


def next_movement(game):
    """End the turn with nobody scoring."""
    game.live.pending.declare(EndTurn(), "referee", ())
    while game.history.bookmark.pending:
        game.answer_for_the_table()
    game.live.pending.declare(GoToPhase(phase="movement"), "referee", ())


def told_the_way(inches, speed, turns=5, objectives=(FORD,)):
    set_up = table([("Prescott-9t", {"speed": speed})], ["Mason"], turns=turns, objectives=list(objectives))
    game = solo(set_up, phase="movement")
    game.opponent.take(game.until(Ask), inches)
    return game


@pytest.mark.parametrize(
    ("speed", "inches", "what", "how"),
    [
        (8, 24, "Move it 14″ towards", ["stop as soon as it is wholly there", "cannot stop in less than 2″"]),
        (0, 24, "Move it 6″ towards", ["stop as soon as it is wholly there"]),
        (14, 6, "Move it 8″ towards", ["run straight on if it gets there"]),
    ],
)
def test_an_order_gives_one_distance_and_says_where_on_the_objective_it_ends(speed, inches, what, how):
    game = told_the_way(inches, speed)
    card = CardWriter(game.live, "Red").card_for(game.opponent.decide().step).card
    stops = [line for line in card.how if "stop" in line or "nearest part" in line]
    assert card.what.startswith(what)
    assert all(words in line for words, line in zip(how, stops, strict=True))


def test_after_an_overruled_order_it_asks_the_way_again_and_stops_if_it_is_there():
    game = told_the_way(6, speed=8)
    game.opponent.overrule(game.until(Order))
    game.step()
    next_movement(game)
    decision = game.opponent.decide()
    assert isinstance(decision.step, Ask)
    game.opponent.take(decision, 0)
    assert game.opponent.decide().step.action.speed == 0


def test_it_does_not_hand_over_the_place_that_it_holds_for_one_a_little_richer():
    game = told_the_way(0, speed=0, turns=2, objectives=[FORD, {"name": "Mill", "points": 3, "side": "Red"}])
    game.step()
    next_movement(game)
    step = game.opponent.decide().step
    assert game.live.battle.scenario.objectives[0].id == step.goal.id


def test_in_the_last_turn_it_does_not_brake_short_of_its_objective():
    early, last = (told_the_way(12, speed=7, turns=turns).opponent.decide().step for turns in (5, 1))
    assert early.inches < 12 <= last.inches


def test_two_free_turns_are_told_as_one_deed():
    game = solo(table(["Bison-GP"], ["Mason"]), phase="movement")
    game.live.pending.declare(Move(unit=1, speed=0, turns_after=(0, 0)), "referee", ())
    assert "makes 2 turns and moves" in worded(game.history[-1]).text


def test_the_tempers_move_differently():
    set_up = table(["Prescott-9t", "Prescott-9t"], ["Prescott-9t"])
    bold, careful = (solo(set_up, temper, "movement").until(Order).step for temper in ("bold", "careful"))
    assert bold.stop_at < 12 < careful.stop_at
    set_up.edit("Red 1", "armor.front", "0")
    bold, careful = (solo(set_up, temper, "movement").until(Order).step for temper in ("bold", "careful"))
    assert (bold.away, bold.hides, careful.away, careful.hides) == (False, False, True, True)


def test_it_hides_once_its_lead_cannot_be_caught():
    set_up = table(["Mason"], ["Mason"], turns=3, objectives=[{"name": "Bridge", "points": 2}])
    assert isinstance(solo(set_up, phase="movement").opponent.decide().step, Ask)
    set_up.step("score", side="Red", objective="Bridge")
    assert [solo(set_up, temper, "movement").until(Order).step.hides for temper in ("bold", "steady")] == [False, True]


def test_it_goes_round_a_close_enemy_that_has_moved():
    game = solo(table(["Bison-GP"], [("Mason", {"piloting": 30})]))
    game.opponent.take(game.until(Look), Seen(game["Blue 1"].id, 5))
    game.live.pending.declare(EndTurn(), "referee", ())
    game.live.pending.declare(GoToPhase(phase="movement"), "referee", ())
    assert not game.until(Order).step.flank
    game.live.pending.declare(Move(unit=game["Blue 1"].id, speed=0), "referee", ())
    assert game.until(Order).step.flank


def test_the_last_chit_goes_to_the_unit_that_must_touch_its_enemy():
    set_up, last = table(["Wallace", "Mason"], ["Mason"]), []
    for seed in range(12):
        game = Alone(set_up.script, seed)
        game.until(Order)
        if {game["Red 1"].activity.chit, game["Red 2"].activity.chit} == {0, 1}:
            last.append(game["Red 1"].activity.chit)
    assert set(last) == {0}


@pytest.mark.parametrize(("doomed", "marks"), [(False, 2), (True, 0)])
def test_it_fires_its_marks_unless_it_is_already_lost(doomed, marks):
    set_up = table(["Bulldog-GS"], [("Mason", {"stores": PODS})])
    game = solo(set_up, doomed=doomed)
    pods = (WeaponChoice(barrel="s1"), WeaponChoice(barrel="s2"))
    game.live.pending.declare(Attack(unit=2, target=1, facing="front", range=5, weapons=pods), "Blue", ())
    (pending,) = game.history.bookmark.pending
    game.live.pending.give(pending.id, Answers().given({"hit:1": 9, "hit:2": 9}), "Blue")
    game.step()
    draft = game.live.pending.draft(pending.id) if game.history.bookmark.pending else game.live
    assert draft.battle.unit(1).marks_used == marks


def test_it_accepts_a_surrender():
    game = solo(table(["Mason"], ["Mason"]))
    game.live.pending.declare(Surrender(side="Blue"), "Blue", ())
    assert game.step().action == Surrender(side="Blue", answer="accepted")


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules",
    ["phased_combat", "single_average_die", "cumulative_internal", "counted_ammo", "half_inch_scale", "hide_odds"],
)
def test_a_whole_game_ends_with_no_warning_under_each_house_rule(rules):
    force = [("Mason", {"stores": PODS}), "Prescott-9t", "Bulldog-GS", "Wallace"]
    set_up = table(force, force, house_rules={rules: True})
    loaded = [unit.but(bins=tuple(each.but(rounds=1) for each in unit.bins)) for unit in set_up.battle.units.values()]
    game = Alone(set_up.script, start=set_up.battle.with_units(loaded)).play_out()
    assert [worded(entry).warnings for entry in game.history if worded(entry).warnings] == []
    assert any(entry.action["do"] == "fire" for entry in game.history)


def test_the_solo_step_fires_at_the_weaker_of_two_facings():
    set_up = table(["Prescott-9t"], ["Mason", "Mason"])
    sees = [{"target": "Blue 1", "range": 9, "facing": "front"}, {"target": "Blue 2", "range": 14.5, "facing": "Rear"}]
    attack = set_up.plan("solo", unit="Red 1", sees=sees)[0]
    assert (attack.target, attack.facing, attack.range) == (set_up["Blue 2"].id, "rear", 14.5)


def test_it_fires_at_a_blank_sheet_but_not_at_a_blip():
    set_up = table(["Prescott-9t"], [("Mason", {"unseen": True}), "Hulk"], designs=[{"name": "Hulk"}])
    assert isinstance(solo(set_up, phase="movement").until(Order).step.action, Move)
    game = solo(set_up)
    assert [each.target for each in game.until(Look).step.candidates] == [game["Blue 2"].id]
    assert shot(game, "Blue 2").target == game["Blue 2"].id
    assert "%" not in str(game.opponent.decide().step.why)


def test_it_keeps_its_fire_for_a_blip_that_may_yet_show_itself():
    game = solo(table(["Prescott-9t"], [("Mason", {"unseen": True})]))
    game.opponent.catch_up()
    assert game.live.battle.can_fire(game["Red 1"])


def test_an_overruled_order_gives_way_to_another_that_the_rules_allow():
    game = solo(table([("Prescott-9t", {"speed": 12})], ["Mason"]), phase="movement")
    game.opponent.overrule(game.until(Order))
    game.opponent.take(second := game.opponent.decide())
    assert (second.step.action.speed, worded(game.history[-1]).warnings) == (6, ())
