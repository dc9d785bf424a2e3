"""The live battle and its desks, with no window."""

import subprocess
import sys
from pathlib import Path
from random import Random

import pytest
from desks import desk_at, desk_for, give

from recordsheet.engine.actions.edits import Edit, Remark, RemoveUnit
from recordsheet.engine.actions.objectives import SetScenario
from recordsheet.engine.log.corrections import Correction
from recordsheet.engine.log.history import History
from recordsheet.engine.state.scenario import Scenario
from recordsheet.files.scripts.forces import survivors
from recordsheet.games import game_keys
from recordsheet.games.shellshock.rules.turn import EndTurn, Surrender
from recordsheet.games.ultracombat.rules.activation import EndPhase
from recordsheet.games.ultracombat.rules.sides import Concede
from recordsheet.play.desks.desk import Desk
from recordsheet.play.preparing.forces import begin_force
from recordsheet.play.session.live import LiveBattle
from recordsheet.play.session.open_battles import OpenBattles
from recordsheet.text.errors import Refusal


@pytest.fixture
def desk():
    desk = desk_at("example-combat")
    yield desk
    desk.live.close()


def aim(desk, firer="Prescott B", target="Mason #2"):
    return desk.begin("fire", firer=firer, target=target, range=23)


def armor(desk, name):
    return desk.live.battle.unit(desk.view().unit(name).id).armor("front")


def after_a_crash(desk):
    desk.live.close()
    return Desk(LiveBattle.open(desk.live.keeper.path, Random(1)))


@pytest.mark.slow
@pytest.mark.parametrize("game", game_keys())
def test_an_example_is_played_from_first_to_last_without_qt(game):
    playing = subprocess.run(
        [sys.executable, Path(__file__).parents[1] / "helpers" / "desks.py", game], capture_output=True, text=True
    )
    assert playing.stdout == "It ends as the script does, and Qt was never imported.\n", playing.stderr


def test_a_shot_is_chosen_and_rolled_by_name(desk):
    shot = aim(desk)
    give(desk, "5 3")
    assert shot.request.purpose == "damage"
    assert desk.view().unit("Mason #2").role == "Target"


def test_a_change_says_what_it_touched(desk):
    changes = []
    desk.live.listeners.append(changes.append)
    shot = aim(desk).pending_id
    give(desk, "5 3", "1 1 1")
    assert [(change.battle, change.pending, change.units) for change in changes] == [
        (False, shot, set()),
        (True, shot, {desk.view().unit(name).id for name in ("Prescott B", "Mason #2")}),
    ]


def test_ending_a_turn_is_checked_whoever_asks(desk):
    desk.play(Surrender(side="UN"))
    with pytest.raises(Refusal, match="accept or refuse the surrender first"):
        desk.play(EndTurn())
    desk.press("accept")
    with pytest.raises(Refusal, match="the game is over"):
        desk.play(EndTurn())
    assert "game is over" in desk.view().panel.prompt.text


def test_no_phase_is_ended_once_the_game_is_over():
    desk = desk_at("pisky")
    desk.play(Concede(side=desk.live.battle.sides()[0]))
    give(desk, "yes", "yes")
    with pytest.raises(Refusal, match="the game is over"):
        desk.play(EndPhase())


def test_dice_typed_in_either_half_of_a_correction_outlast_a_crash(desk):
    aim(desk)
    give(desk, "2 2")
    desk.panel.correct(0)
    desk.form.back_up()
    give(desk, "5 3")
    desk = after_a_crash(desk)
    assert desk.view().panel.correcting == "Correcting entry 1"
    give(desk, "1 1 1", "")
    desk = after_a_crash(desk)
    assert "Front armor: 150 → 145" in desk.view().panel.text
    give(desk, "")
    assert armor(desk, "Mason #2") == 145 and not desk.live.history.bookmark.pending


def test_dice_that_a_later_entry_newly_needs_outlast_a_crash():
    desk = desk_at("example-combat", played=True)
    desk.panel.correct(9, "strike")
    before = desk.view().panel.prompt.heading
    give(desk, "5 7")
    waiting = desk.view().panel
    assert waiting.prompt.heading != before
    assert after_a_crash(desk).view().panel == waiting


def test_undo_of_a_later_entry_keeps_older_dice(desk):
    aim(desk)
    give(desk, "5 3")
    desk.play(Remark(text="Tea."))
    desk.live.undo()
    assert (desk.live.battle.turn, desk.form.answers.values) == (1, {"hit:1": 5, "hit:2": 3})
    desk.live.undo()
    assert not desk.form.under_way
    desk.live.redo()
    assert desk.form.under_way


def test_two_shots_begun_together_both_count(desk):
    other, whole = desk_for(desk.live, "Rebels"), armor(desk, "Bison")
    aim(desk)
    aim(other, "Mason #1", "Bison")
    give(desk, "5 3")
    give(other, "9 9")
    give(desk, "1 1 1")
    other.form.go_on()
    assert [entry.by for entry in desk.live.history] == ["referee", "Rebels (phone)"]
    assert armor(desk, "Mason #2") == 145 and armor(desk, "Bison") < whole


def test_a_draft_made_on_an_older_battle_does_not_erase_what_came_between(desk):
    history = desk.live.history
    drafts = [history.attempt(Edit(unit=key, field="speed", text="3")) for key in (1, 2)]
    for draft in drafts:
        history.record(draft)
    assert [history.battle.unit(key).speed for key in (1, 2)] == [3, 3]


def test_a_correction_is_worked_out_again_when_the_battle_moves_on(desk):
    aim(desk)
    give(desk, "5 3", "1 1 1")
    stale, correction = Correction.striking(desk.live.history, 0), desk.live.pending.correct(0, "strike")
    desk.live.under_way.waiting(desk.live.under_way[correction])
    desk.live.play(Edit(unit=1, field="speed", text="3"))
    with pytest.raises(Refusal, match="moved on"):
        stale.commit()
    desk.live.pending.finish(correction)
    assert (armor(desk, "Mason #2"), desk.live.battle.unit(1).speed) == (150, 3)


def test_an_answer_that_comes_twice_or_too_late_does_no_harm(desk):
    tickets = []
    aim(desk)
    for dice in ("5 3", "1 1 1"):
        tickets.append(desk.form.prompt().ticket)
        assert desk.live.pending.answer(tickets[-1], dice)
        assert not any(desk.live.pending.answer(ticket, dice) for ticket in tickets)
    assert len(desk.live.history) == 1 and not desk.form.under_way


def test_dice_whose_target_has_gone_can_serve_another(desk):
    aim(desk)
    give(desk, "5 3")
    desk.play(RemoveUnit(unit=desk.view().unit("Mason #2").id))
    assert desk.form.draft is None
    desk.form.type_in("target", "Mason #1")
    give(desk, "1 1 1")
    assert armor(desk, "Mason #1") == 145


def test_a_remembered_range_does_not_follow_to_another_target(desk):
    aim(desk)
    give(desk, "2 2")
    desk.play(EndTurn())
    form = desk.begin("fire", firer="Prescott B", target="Wallace")
    assert (form.control("range").text, form.draft) == ("", None)


def pick(desk, name, part=""):
    desk.panel.pick_unit(desk.view().unit(name).id, part)


def test_a_target_picked_in_the_roster_stays_in_the_spot_form():
    desk = desk_at("pisky")
    desk.show_form("spot")
    pick(desk, "NCO")
    pick(desk, "Sierra 2.0")
    assert (desk.view().form, desk.view().unit("Sierra 2.0").role) == ("spot", "Target")


@pytest.mark.parametrize(
    ("example", "name", "part"), [("pisky", "NCO", "figures"), ("example-combat", "Bison", "left")]
)
def test_a_unit_is_never_set_to_fire_at_itself(example, name, part):
    desk = desk_at(example)
    desk.show_form("fire")
    pick(desk, name)
    pick(desk, name, part)
    roles = {role: desk.live.battle.unit(key) for key, role in desk.form.advisor.roles().items()}
    assert roles["Firing"].name == name and roles["Firing"].side != roles["Target"].side


def test_a_second_click_on_the_target_makes_it_the_firer(desk):
    for name, role in (("Wallace", "Firing"), ("Bison", "Target"), ("Bison", "Firing")):
        pick(desk, name)
        assert desk.view().unit(name).role == role


def test_a_new_phase_leaves_the_last_ones_fire_form():
    desk = desk_at("pisky", played=True)
    desk.begin("fire", actor="HVY", target="Sierra 2.3")
    desk.live.play(SetScenario(scenario=Scenario()))  # With no objectives, the phase ends without a question.
    desk.play(EndPhase())
    assert desk.view().form == "pick" and not desk.show_form("fire").touched


def test_going_back_from_a_force_returns_to_the_battle_that_was_left(desk):
    aim(desk)
    give(desk, "5 3", "1 1 1")
    battles, force = (
        OpenBattles(),
        begin_force(History(desk.live.game, survivors(desk.live.battle, "Rebels")), "Rebels", None),
    )
    battles.show(desk.live)
    battles.show(force)
    assert force.battle.sides() == ["Rebels"]
    assert battles.back_to_play() is desk.live


def test_many_weapons_of_a_kind_are_counted_rather_than_ticked(desk):
    desk.play(Edit(unit=1, field="design.weapons.1.count", text="100"))
    form = desk.begin("fire", firer="Mason #1", range=5, weapon_1_count=7)
    assert sum(choice.barrel.startswith("w1.") for choice in form.draft.action.weapons) == 7
