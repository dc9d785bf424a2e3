"""The driver, with the advice that any game file gets."""

from random import Random

import pytest
from solo_games import Alone
from table import Table

from recordsheet import games
from recordsheet.engine.actions.handing_over import HandOver
from recordsheet.engine.actions.objectives import CallTime
from recordsheet.engine.basic.turns import Concede, EndTurn
from recordsheet.engine.dice.requests import Answers, Roll
from recordsheet.engine.log.entries import REFEREE
from recordsheet.files.library.library import BUILT_IN
from recordsheet.files.scripts.opening import identify
from recordsheet.play.session.live import LiveBattle
from recordsheet.solo.opponent import Opponent
from recordsheet.solo.steps import OWN_EDGE, Act, Look, Order, Ready, Refer, Seen, look_in
from recordsheet.solo.table.dealer import Dealer
from recordsheet.solo.table.wording import CardWriter
from recordsheet.text.errors import Refusal

FILES = ("kings-barrow", "four-ways", "high-beacon", "coal-yard")


def unit(name, design, **keys):
    return {"name": name, "side": {"D": "Dead", "R": "Raiders", "G": "Ghouls"}[name[0]], "design": design, **keys}


def barrow(*more, temper="steady", **keys):
    units = [unit("Dead bows", "Grave Archers"), unit("Red", "Poachers"), unit("Rust", "Poachers"), *more]
    return Alone(Table("barrow-raiders", units, **keys).script, Dead=temper)


def players_action(game, do, **keys):
    table = Table("barrow-raiders", [])
    table.history.battle = game.live.battle
    return table.plan(do, **keys)[0]


def seen_at(game, name, inches):
    game.opponent.take(game.until(Look), Seen(game[name].id, inches))


@pytest.mark.slow
@pytest.mark.parametrize("name", FILES)
def test_it_plays_both_sides_to_the_end_with_no_warning_and_the_same_way_twice(name):
    game = Alone(name).play_out()
    assert any(game.live.game.parties(entry.action).target for entry in game.history)
    assert [entry.warnings for entry in game.history if entry.warnings] == []
    assert Alone(name).play_out().steps == game.steps


def test_it_plays_a_game_that_is_made_from_the_defaults(monkeypatch):
    monkeypatch.setitem(games.PACKAGES, "snowball", "snowball")
    units = [{"name": "Mittens", "side": "Hill"}, {"name": "Scarf", "side": "Pond"}]
    game = Alone(Table("snowball", units).script).play_out()
    look = next(filter(None, map(look_in, game.steps)))
    assert [detail.label for detail in look.candidates[0].details] == ["Behind a wall"]
    assert game["Mittens"].is_out or game["Scarf"].is_out


def test_it_asks_in_bands_that_are_cut_where_its_odds_change():
    look = look_in(barrow().until(Look).step)
    assert [each.bands for each in look.candidates] == [(1, 9, 18)] * 2


def test_one_answer_is_enough_and_the_shot_is_logged_under_its_own_name():
    game = barrow()
    seen_at(game, "Rust", 7.5)
    shot = game.step()
    assert (shot.action.target, shot.action.asked["range"]) == (game["Rust"].id, 9)
    for pending in game.history.bookmark.pending:
        game.live.pending.roll_all(pending.id)
    assert game.history[-1].by == "Dead (solo)"


def test_it_defends_at_once():
    game = barrow()
    fight = players_action(game, "fight", unit="Red", target="Dead bows")
    game.live.pending.declare(fight, "Raiders (phone)", ["Raiders"])
    assert game.history.bookmark.pending
    game.opponent.catch_up()
    assert game.history[-1].helpers == ("Dead (solo)",)


def test_the_player_may_throw_its_dice():
    game = barrow()
    game.opponent.leave_dice_to_player(True)
    seen_at(game, "Red", 5)
    game.step()
    asked = game.opponent.catch_up()
    assert isinstance(asked.step, Refer) and isinstance(asked.step.request, Roll)
    with pytest.raises(Refusal):
        game.opponent.take(asked, "9 9 9 9 9")
    game.opponent.take(asked, "2 2 2 2 2")
    assert (game.history[-1].action["do"], game.history[-1].answers.rolled) == ("shoot", ())


def test_it_is_ready_but_never_ends_the_turn_under_the_player():
    game = barrow()
    game.opponent.take(game.until(Look), None)
    assert game.opponent.catch_up() is None
    assert (game.live.battle.turn, list(game.live.readiness.sides_ready_for(EndTurn()))) == (1, ["Dead"])
    game.live.get_ready(EndTurn(), "Raiders", "Raiders (phone)")
    assert game.live.battle.turn == 2


def test_it_agrees_when_the_player_calls_time():
    game = barrow()
    game.live.get_ready(CallTime(), "Raiders", "Raiders (phone)")
    game.opponent.catch_up()
    assert game.live.battle.is_over


def test_after_an_undo_it_waits_to_be_asked_and_remembers_what_it_was_told():
    game = barrow()
    game.opponent.leave_dice_to_player(True)
    seen_at(game, "Red", 5)
    shot = game.step()
    game.opponent.take(game.opponent.catch_up(), "2 2 2 2 2")
    game.opponent.leave_dice_to_player(False)
    game.live.undo()
    assert game.opponent.catch_up().step == shot and len(game.history) == 0


def test_it_still_defends_at_once_when_the_player_has_undone_something():
    game = barrow()
    game.live.play(EndTurn())
    game.live.undo()
    game.live.pending.declare(players_action(game, "fight", unit="Red", target="Dead bows"), REFEREE, ["Raiders"])
    game.opponent.catch_up()
    assert [entry.action["do"] for entry in game.history] == ["fight"]


def test_dice_that_are_taken_back_are_not_thrown_again_unasked():
    game = barrow()
    pending = game.live.pending.declare(players_action(game, "fight", unit="Red", target="Dead bows"), REFEREE)
    dice = game.live.pending.draft(pending).request.dice
    game.live.pending.give(pending, Answers(values={die.key: 5 if die is dice[0] else 2 for die in dice}), REFEREE)
    saves = game.step()
    game.live.pending.take_back_dice(pending, [die.key for die in saves.request.dice])
    assert game.opponent.catch_up().step == saves


def test_with_no_player_an_undone_turn_is_not_ended_again_unasked():
    game = Alone(Table("barrow-raiders", [unit("Dead", "Poachers"), unit("Red", "Poachers")]).script)
    while game.live.battle.turn == 1:
        game.step()
    game.live.undo()
    game.opponent.catch_up()
    assert game.live.battle.turn == 1


def test_what_it_was_told_follows_undo_and_redo():
    game = barrow()
    game.live.play(EndTurn())
    seen_at(game, "Red", 5)
    shot = game.opponent.decide().step
    game.live.undo()
    assert isinstance(game.opponent.decide().step, Order)
    game.live.redo()
    assert game.opponent.decide().step == shot


def test_a_tap_can_be_taken_back():
    game = barrow()
    look = game.until(Look)
    game.opponent.take(look, None)
    game.opponent.go_back()
    assert game.opponent.decide().step == look.step


def test_an_overruled_shot_gives_way_to_the_next_best():
    game = barrow()
    seen_at(game, "Red", 5)
    game.opponent.overrule(game.opponent.decide())
    seen_at(game, "Rust", 5)
    assert game.opponent.decide().step.action.target == game["Rust"].id


def test_a_stale_decision_and_a_wrong_answer_are_refused():
    game = barrow()
    look = game.until(Look)
    for wrong in (Seen(game["Dead bows"].id, 5), Seen(game["Red"].id, 50), Seen(game["Red"].id, 5, {"cover": 7}), 3):
        with pytest.raises(Refusal):
            game.opponent.take(look, wrong)
    game.opponent.take(look, None)
    with pytest.raises(Refusal, match="moved on"):
        game.opponent.take(look, None)


def test_what_it_was_told_survives_a_restart():
    live = LiveBattle.of(identify("kings-barrow", BUILT_IN), Random(1))
    live.play(HandOver(side=live.battle.sides()[0], solo="bold"))
    opponent = Opponent(live)
    while not look_in((decision := opponent.catch_up()).step):
        opponent.take(decision)
    first = look_in(decision.step).candidates[0]
    opponent.take(decision, Seen(first.target, first.bands[0]))
    step, path = opponent.decide().step, live.keeper.path
    live.close()
    again = LiveBattle.open(path)
    assert isinstance(step, Act) and Opponent(again).decide().step == step
    again.close()


def test_a_side_is_handed_over_and_taken_back():
    game = barrow()
    game.live.play(HandOver(side="raiders", solo="careful"))
    assert game.opponent.sides == ["Dead", "Raiders"]
    game.live.play(HandOver(side="Dead"))
    assert game.opponent.decide().side == "Raiders"
    game.live.undo()
    assert game.opponent.sides == ["Dead", "Raiders"]


def test_it_does_not_aim_at_an_ally():
    sides = [{"name": "Dead", "team": "Night"}, {"name": "Ghouls", "team": "Night"}]
    game = barrow(unit("Gnaw", "Cutthroats"), sides=sides)
    assert {each.target for each in look_in(game.until(Look).step).candidates} == {game["Red"].id, game["Rust"].id}


def test_it_brings_on_a_reserve_when_that_is_due():
    game = barrow(unit("Dead guard", "Barrow Guard", arrives=2, hidden=True))
    game.until(Order)
    assert game["Dead guard"].reserve
    game.live.play(EndTurn())
    game.until(Order)
    assert not game["Dead guard"].reserve


def test_it_makes_for_its_secret_objective_and_scores_it():
    game = barrow(objectives=[{"name": "The bell", "points": 3, "side": "Dead", "secret": True}])
    assert game.opponent.decide().step.goal.kind == "objective"
    game.opponent.take(game.opponent.decide())
    game.live.pending.declare(EndTurn(), REFEREE)
    game.opponent.take(game.opponent.catch_up(), arrived=True)
    assert (game.live.battle.turn, game.live.battle.scored) == (2, ())
    game.live.pending.declare(EndTurn(), REFEREE)
    asked = game.opponent.catch_up()
    game.opponent.take(asked, game["Dead bows"].id)
    assert [each.side for each in game.live.battle.scored] == ["Dead"]


def test_it_stands_still_to_shoot_at_what_it_had_in_good_range():
    game = barrow()
    seen_at(game, "Red", 5)
    game.live.play(EndTurn())
    assert game.opponent.decide().step.goal is None
    seen_at(game, "Red", 5)
    assert "moved" not in game.opponent.decide().step.action.asked


def test_one_card_has_the_move_and_the_question_and_one_tap_answers_both():
    game = barrow()
    dealer = Dealer(game.live, lambda thought: None)
    dealer.wake()
    dealer.deal(dealer.opponent.decide())
    card = dealer.card
    assert card.what.startswith("Move it 5") and card.lines[-1].keys[0].label == "Done, with no target"
    dealer.answer(card.name, card.lines[0].keys[1].id, {"cover": 1}, "")
    assert dealer.opponent.decide().step.action.asked == {"range": 9, "cover": True, "moved": True}


def card_for(game):
    return CardWriter(game.live, "Dead").card_for(game.opponent.decide().step).card


def test_archers_are_not_asked_about_a_charge_and_get_nothing_for_one():
    game = barrow()
    assert [each.label for each in card_for(game).details] == ["Target in cover"]
    seen_at(game, "Red", 1)
    action = game.opponent.decide().step.action
    assert (action.definition.key, action.asked) == ("fight", {"charging": False})


def test_a_band_that_may_run_is_told_its_move_and_stays_in_a_fight():
    card = card_for(
        Alone(Table("barrow-raiders", [unit("Dead", "Bone Walkers"), unit("Red", "Poachers")]).script, Dead="steady")
    )
    how = " ".join(card.how)
    assert "as far as the rules allow" in card.what and "Its move is 5″" in how and "it stays" in how
    assert [(each.label, each.usual) for each in card.details] == [("Charging", 1), ("Target in cover", 0)]


def test_odds_that_were_worked_out_for_one_band_do_not_make_its_twin_rally():
    bands = [unit("Dead", "Bone Walkers"), unit("Red", "Poachers"), unit("Rogues", "Sellswords")]
    for order in (bands, bands[::-1], [bands[1], bands[0], bands[2]]):
        game = Alone(Table("barrow-raiders", order).script, Dead="steady")
        assert isinstance(game.opponent.decide().step, Order)


def test_it_rallies_a_shaken_band():
    game = Alone(Table("barrow-raiders", [unit("Dead", "Poachers", shaken=True), unit("Red", "Poachers")]).script)
    assert type(game.step("Dead").action).definition.key == "rally"


@pytest.mark.parametrize(("temper", "gives_up"), [("bold", False), ("steady", False), ("careful", True)])
def test_only_the_careful_give_up_at_one_to_six(temper, gives_up):
    more = [unit(f"Rook {number}", "Poachers") for number in range(5)]
    step = barrow(*more, temper=temper).opponent.decide().step
    assert (step.action == Concede(side="Dead")) == gives_up


@pytest.mark.parametrize(("temper", "pulls_back"), [("bold", 0), ("steady", 1), ("careful", 2)])
def test_tempers_differ_in_when_they_pull_back(temper, pulls_back):
    hurt = [unit(f"Dead {left}", "Bone Walkers") for left in (1, 3)]
    table = Table("barrow-raiders", [*hurt, unit("Dead 8", "Bone Walkers"), unit("Red", "Poachers")])
    for left in (1, 3):
        table.edit(f"Dead {left}", "figures", left)
    game = Alone(table.script, start=table.battle, Dead=temper)
    while not isinstance(game.opponent.decide().step, Ready):
        decision = game.opponent.decide()
        game.steps.append(decision.step)
        game.opponent.take(decision)
    assert sum(step.goal == OWN_EDGE for step in game.steps if isinstance(step, Order)) == pulls_back


def test_tempers_differ_in_how_near_they_go_and_whether_they_hide():
    script = Table("cloud-fleets", [unit("Dead", "Monitor"), unit("Red", "Frigate")]).script
    bold, careful = (Alone(script, Dead=temper).step() for temper in ("bold", "careful"))
    assert bold.stop_at < careful.stop_at
    assert (bold.cover, bold.keeps_off, careful.cover, careful.keeps_off) == (False, False, True, True)
