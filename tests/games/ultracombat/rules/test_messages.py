"""What the rules say follows an element's name, and a game that ends stays in its last phase."""

from random import Random

import pytest
from random_play import example, play_one

from recordsheet.engine.actions.edits import Edit
from recordsheet.engine.actions.procedure import app_dice
from recordsheet.engine.dice.requests import Answers
from recordsheet.engine.log.worded import LogReader
from recordsheet.engine.state.viewer import PUBLIC
from recordsheet.games.ultracombat.rules.activation import EndPhase, MoraleTest, Pick
from recordsheet.games.ultracombat.rules.aim import Attack


@pytest.mark.parametrize("seed", range(5))
def test_no_entry_keeps_the_name_that_an_element_had(seed):
    history, rng = example("ultracombat"), Random(seed)
    for key in history.battle.units:
        history.play(Edit(unit=key, field="name", text=f"Old {key}"))
    played = [play_one(history, rng) for _ in range(100)]
    for key in history.battle.units:
        history.play(Edit(unit=key, field="name", text=f"New {key}"))
    log = str([LogReader(history.battle).entry(entry) for entry in played])
    assert "New " in log and "Old " not in log


def test_a_wipe_out_leaves_the_battle_in_the_phase_that_ended():
    history = example("ultracombat")
    history.play(EndPhase(), supply=app_dice(Random(1)))
    for element in history.battle.units.values():
        if element.side == history.battle.sides()[0]:
            history.play(Edit(unit=element.id, field="status", text="eliminated"))
    history.play(EndPhase(), supply=app_dice(Random(1)))
    assert (history.battle.is_over, history.battle.phase) == (True, 2)


def test_only_a_keyboard_is_told_how_to_type_a_volley():
    history = example("ultracombat")
    firer = next(element for element in history.battle.units.values() if len(element.figures) > 1)
    target = next(element for element in history.battle.units.values() if element.side != firer.side)
    roll = history.attempt(Attack(unit=firer.id, target=target.id, melee=True), Answers()).request
    assert roll.how_to_type == f"With spaces, in this order: {len(firer.figures)} for melee."
    assert "spaces" not in str(roll.prompt)


def test_a_pick_that_has_activated_before_is_covered_while_it_waits():
    history = example("ultracombat")
    first = next(element for element in history.battle.in_play() if element.quality == "veteran")
    others = (history.battle.leader_of(element) for element in history.battle.in_play())
    second = next(element for element in others if element.side != first.side)
    history.play(Edit(unit=second.id, field="quality", text="novice"))
    history.play(MoraleTest(unit=second.id), supply=app_dice(Random(1)))
    entry = history.play(Pick(units=(first.id, second.id)), supply=app_dice(Random(1)))
    read = LogReader(history.battle, PUBLIC).entry(entry)
    assert f"The novice pick of {second.side} has already activated in this phase." in read.warnings
    assert second.name not in str(read)
