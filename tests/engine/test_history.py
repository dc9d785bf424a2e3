from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from random_play import ACTIONS, example, play_one
from reading import worded
from table import Duel

from recordsheet.engine.actions.edits import Edit, Edits, Remark, RemoveUnit
from recordsheet.engine.actions.procedure import app_dice
from recordsheet.engine.dice.requests import Roll
from recordsheet.engine.log.corrections import Correction
from recordsheet.engine.log.history import History, TakenBack
from recordsheet.files.battle.file import BattleFile, read_battle
from recordsheet.games import game_keys
from recordsheet.text.messages import say

every_game = pytest.mark.parametrize("game", game_keys())
SEEDS = st.integers(0, 2**32)
MOVES = st.lists(
    st.sampled_from(["play", "play", "play", "undo", "redo", "correct", "strike"]), min_size=5, max_size=40
)


def exactly(history):
    """Unlike ==, this sees the order of tables too."""
    return msgspec.json.encode([history.battle, list(history)])


def correct(history, rng, strike=False):
    position = rng.randrange(len(history))
    action = ACTIONS[history.game.key](history.battle_after(position), rng)
    replacing = Correction.replacing(history, position, action, history[position].answers)
    correction = Correction.striking(history, position) if strike else replacing
    asked_again = set()

    def supply(request, answers):
        """An old answer is replaced only where it no longer fits, as a 9 does not fit a d6."""
        asked_again.update(
            [die.key for die in request.missing(answers)] if isinstance(request, Roll) else [request.key]
        )
        return app_dice(rng)(request, answers)

    assert correction.work_out(supply) is None
    correction.commit()
    return asked_again


def make(move, history, rng):
    if move in ("undo", "redo"):
        getattr(history, move)()
    elif move == "play" or not len(history):
        play_one(history, rng)
    else:
        correct(history, rng, strike=move == "strike")


@pytest.mark.slow
@every_game
@settings(max_examples=40)
@given(seed=SEEDS, moves=MOVES)
def test_undo_and_redo_restore_the_exact_state(game, seed, moves):
    history, rng = example(game), Random(seed)
    seen = {0: exactly(history)}
    for move in [*moves, *["undo"] * len(moves), *["redo"] * len(moves)]:
        make(move, history, rng)
        assert seen.setdefault(history.bookmark.cursor, exactly(history)) == exactly(history)


@pytest.mark.slow
@every_game
@settings(max_examples=25)
@given(seed=SEEDS, moves=MOVES)
def test_a_reopened_battle_equals_the_saved_one_and_can_still_be_undone(game, tmp_path_factory, seed, moves):
    history, rng = example(game), Random(seed)
    file = BattleFile.create(tmp_path_factory.mktemp("saved") / "a.battle", history)
    for move in moves:
        make(move, history, rng)
        file.save()
    reopened = read_battle(file.path)
    for move in ["redo", *["undo"] * len(moves)]:
        assert exactly(reopened) == exactly(history)
        make(move, reopened, rng)
        make(move, history, rng)


@pytest.mark.slow
@every_game
@settings(max_examples=40)
@given(seed=SEEDS, count=st.integers(1, 25), strike=st.booleans())
def test_a_corrected_battle_equals_one_played_that_way_from_the_start(game, seed, count, strike):
    history, rng = example(game), Random(seed)
    thrown = [play_one(history, rng).answers.values for _ in range(count)]
    asked_again = correct(history, rng, strike)
    afresh = History(history.game, history.start)
    for entry in history:
        if entry.stands:
            assert afresh.play(history.game.action(entry.action), entry.answers) == entry
    assert afresh.battle == history.battle
    for before, entry in zip(thrown, history, strict=False):
        lost = {key for key, value in before.items() if entry.answers.values.get(key) != value}
        assert lost <= asked_again


@every_game
def test_opening_a_battle_never_runs_the_rules(game, tmp_path, monkeypatch):
    history, rng = example(game), Random(3)
    for _ in range(20):
        play_one(history, rng)
    BattleFile.create(tmp_path / "a.battle", history)
    for action in list(history.game.procedures):
        monkeypatch.setitem(history.game.procedures, action, None)
    assert read_battle(tmp_path / "a.battle").battle == history.battle


@every_game
def test_undoing_a_removal_puts_the_unit_back_in_its_place(game):
    history = example(game)
    history.play(RemoveUnit(unit=2))
    history.undo()
    assert list(history.battle.units) == list(history.start.units)


def test_a_hand_edit_to_armor_survives_an_earlier_correction():
    duel = Duel(gun=(20, 0, 0))
    duel.hit()
    duel.edit("Blue", "armor.front", 95)
    duel.step("strike", step=1)
    assert duel["Blue"].armor("front") == 115


def test_an_entry_whose_unit_has_gone_stands_idle_and_comes_back_with_it():
    duel = Duel(gun=(20, 0, 0))
    duel.history.play(Remark(text="A place to correct."))
    duel.hit()
    Correction.replacing(duel.history, 0, RemoveUnit(unit=2), duel.history[0].answers).commit()
    assert "no longer applies" in worded(duel.history[1]).warnings[0]
    Correction.striking(duel.history, 0).commit()
    assert duel["Blue"].armor("front") == 100


def test_a_figure_changed_from_the_start_replaces_earlier_edits_of_it():
    duel = Duel(gun=(20, 0, 0))
    duel.edit("Blue", "design.front.ballistic", 11)
    duel.hit()
    duel.step("edit", unit="Blue", field="design.front.ballistic", value=19, from_start=True)
    assert duel["Blue"].armor("front") == 120
    assert [entry.action["do"] for entry in duel.playback.entries()] == ["edit", "fire", "correction"]


def test_a_figure_changed_from_the_start_goes_back_no_further_than_its_row():
    history = example("shellshock")
    history.play(Edit(unit=1, field="speed", text="1"))
    row = len(history.battle.unit(1).design.weapons) + 1
    history.play(Edits(edits=(Edit(unit=1, field=f"design.weapons.{row}.name", text="Pop gun"),)))
    history.play(Remark(text="Play goes on."))
    history.play(Edit(unit=1, field=f"design.weapons.{row}.count", text="2"))
    assert Correction.from_the_start(history, 3).keep == 2


def test_lines_of_what_was_taken_back_are_found_by_position_in_the_order_that_they_came():
    history = example("shellshock")
    history = History(history.game, history.start)
    lines = [TakenBack(position=position, text=say(word)) for position, word in ((2, "a"), (0, "b"), (2, "c"))]
    for line in lines:
        history.note_taken_back(line)
    assert [history.taken_back_before(position) for position in range(4)] == [[lines[1]], [], lines[::2], []]
