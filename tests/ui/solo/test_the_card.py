import subprocess
import sys
import threading

import pytest
from lone_player import answer, card_of, play_solo, take_a_step, until_it_asks
from PySide6.QtWidgets import QPushButton

from recordsheet.engine.actions.edits import Edit
from recordsheet.engine.log.entries import is_solo
from recordsheet.solo import thinking
from recordsheet.ui.battle.briefing_dialog import BriefingDialog
from recordsheet.ui.solo import card_panel


@pytest.mark.parametrize("title", ["Cold Ford", "The Pump House", "The Coal Yard"])
def test_a_scenario_is_played_to_its_end_from_the_keyboard(player, title):
    play_solo(player, title)
    for step in range(1_500):
        if player.battle.is_over:
            break
        has_a_card = bool(take_a_step(player, step))
        assert not player.live.dealer.trouble
        assert player.battle.is_over or player.sees("It is Recordsheet's go" if has_a_card else "Your go")
    own = [entry for entry in player.history if is_solo(entry.by)]
    assert player.battle.is_over and any(entry.result for entry in own)
    assert not any(entry.warnings for entry in own)


def test_the_player_has_his_chosen_side_and_sees_only_its_secrets(player):
    play_solo(player, "Cold Ford", "UN", "Bold")
    assert [(side.name, side.solo) for side in player.battle.scenario.sides] == [("Rebels", "bold"), ("UN", "")]
    player.click("Briefing")
    assert player.sees("Search the mill") and not player.sees("Destroy Prescott Lead")
    assert player.window.findChild(BriefingDialog).focusWidget().text() == "Close"
    player.click("Close")
    player.menu("Battle", "Keep each side's secrets")
    assert [briefing.side for briefing in player.view.view.briefings] == ["UN"]


def test_an_order_names_the_model_the_move_and_the_reason_here_and_on_the_display(player):
    card = play_solo(player, "The Coal Yard")
    assert card.model == "Long Tom" and card.what.startswith("Move it 6″ towards") and card.why
    assert all(map(player.sees, (card.model, card.what, card.why))) and not player.panel.isVisible()
    player.menu("View", "Table display", "In a window")
    assert "Move it 6″" in player.window.tools.display.accessibleDescription()


def test_the_briefing_has_the_rules_that_an_order_refers_to(player):
    play_solo(player, "The King's Barrow")
    assert player.sees("Ground slows and blocks them")
    player.click("Briefing")
    assert player.sees("It runs up to its move and 3 inches more.")
    player.click("Close")


def test_an_order_that_also_asks_offers_each_answer_once(player):
    play_solo(player, "The King's Barrow")
    card = until_it_asks(player)
    labels = [key.label for line in card.lines for key in line.keys]
    shown = [
        each.accessibleName() for each in player.window.solo.seat.panel.findChildren(QPushButton) if each.isVisible()
    ]
    assert card.what.startswith("Move it") and [name for name in shown if name in labels] == labels


def test_a_second_press_does_not_answer_the_next_card(player, monkeypatch):
    play_solo(player, "The Coal Yard")
    player.type("\n")
    monkeypatch.setattr(card_panel, "SETTLING_S", 60)
    second = card_of(player)
    player.type("\n")
    player.click("Done (Enter)")
    assert card_of(player) == second and second.model == "Spark"


def test_a_second_press_on_its_last_card_plays_nothing_in_the_players_form(player, monkeypatch, qtbot):
    play_solo(player, "The Coal Yard")
    answer(player)
    answer(player)
    player.type("\n")
    monkeypatch.setattr(card_panel, "SETTLING_S", 2)
    assert card_of(player) is None
    player.type("\n")
    assert not player.form.touched and len(player.history) == 0
    qtbot.waitUntil(player.panel.isVisible)


def test_undo_drops_the_pick_that_it_has_made_since(player):
    play_solo(player, "The Pump House")
    while card_of(player) or not (len(player.history) and player.history.bookmark.pending) or player.form.under_way:
        take_a_step(player)
    entries = len(player.history)
    player.press("Ctrl+Z")
    card_of(player)
    assert len(player.history) == entries - 1 and not player.history.bookmark.pending


def test_a_tap_is_undone_and_an_order_is_overruled(player):
    first = play_solo(player, "The Coal Yard")
    assert answer(player) != first
    player.press("Ctrl+Z")
    assert card_of(player) == first
    player.click("I can't do that")
    assert card_of(player).what != first.what
    player.press("Backspace")
    assert card_of(player) == first


def test_a_shot_takes_the_details_given_and_stays_undone(player):
    play_solo(player, "The Coal Yard")
    until_it_asks(player)
    player.choose("Facing", "Behind")
    shot = answer(player)
    entries = len(player.history)
    answer(player)
    assert "behind" in str(player.history[-1].action) and shot.model in player.view.result.result.headline
    player.press("Ctrl+Z")
    assert card_of(player).what == shot.what and len(player.history) == entries


def test_the_player_takes_one_shot_for_it_and_it_goes_on(player):
    play_solo(player, "The Coal Yard")
    until_it_asks(player)
    shot = answer(player)
    player.click("Let me play this one")
    assert player.form.advisor.actor().name == shot.model and card_of(player) is None
    player.click("Roll all")
    assert player.history[-1].by == "referee" and player.history[-1].result and card_of(player)


def test_the_players_own_forms_offer_only_his_units(player):
    play_solo(player, "The Coal Yard")
    player.press("Esc")
    assert player.panel.isVisible()
    assert {unit.side for unit in player.form.advisor.own(player.battle.units.values())} == {"Guild"}
    player.click("Show its card")
    assert not player.panel.isVisible()


def test_next_phase_warns_while_it_has_not_finished(player):
    play_solo(player, "The Coal Yard")
    player.press("F8")
    assert len(player.history) == 0 and player.sees("has not finished its go")
    player.click("Go on without it")
    assert len(player.history) == 1


def test_a_side_is_handed_over_and_taken_back_in_mid_game(start):
    player = start("coal-yard")
    player.menu("Battle", "Who plays…")
    player.choose("Who plays Guild", "Recordsheet, careful")
    player.click("Apply")
    assert card_of(player).whose == "Recordsheet plays Guild"
    player.menu("Battle", "Who plays…")
    player.choose("Who plays Guild", "A player")
    player.click("Apply")
    assert card_of(player) is None and player.panel.isVisible() and not player.sees("Your go")
    assert player.form.advisor.own(player.battle.units.values()) == list(player.battle.units.values())


def test_the_player_may_throw_its_dice(player):
    play_solo(player, "The Coal Yard")
    player.menu("Battle", "Who plays…")
    player.click("I throw Recordsheet's dice")
    player.click("Apply")
    until_it_asks(player)
    answer(player)
    assert answer(player) is None and player.sees("Union: Aim")
    player.type("1 1\n")
    assert "misses" in player.view.result.result.headline and not player.history[-1].answers.rolled


def test_editing_the_scenario_leaves_recordsheet_its_side(player):
    play_solo(player, "The Coal Yard")
    player.menu("Battle", "Scenario…")
    player.click("Apply")
    assert player.battle.solo_sides() == ["Union"]


def test_it_carries_on_with_the_same_card_after_a_restart(start):
    player = start()
    play_solo(player, "The Coal Yard")
    card, path = answer(player), player.path
    player.menu("File", "Examples", "Shellshock example")
    assert player.live.dealer is None
    assert card_of(start(path)) == card


def test_a_slow_thought_leaves_the_window_free_and_is_dropped_if_stale(player, monkeypatch, qtbot):
    play_solo(player, "The Coal Yard")
    may_go_on, think = threading.Event(), thinking.next_step
    monkeypatch.setattr(thinking, "next_step", lambda *given: may_go_on.wait(60) and think(*given))
    player.type("\n")
    qtbot.waitUntil(lambda: player.sees("Thinking…"))
    player.live.play(Edit(unit=player.unit("Spark").id, field="name", text="Ember"))
    may_go_on.set()
    assert card_of(player).model == "Ember"


def test_an_error_in_its_thinking_is_shown_and_play_goes_on_by_hand(player, monkeypatch):
    play_solo(player, "The Coal Yard")
    with monkeypatch.context() as patch:
        patch.setattr(thinking, "next_step", lambda *_: 1 / 0)
        assert answer(player) is None
    assert player.sees("Recordsheet cannot decide") and player.find("Copy the details") and player.panel.isVisible()
    assert "Union" in {unit.side for unit in player.form.advisor.own(player.battle.units.values())}
    player.press("F8")
    assert card_of(player) and not player.sees("Recordsheet cannot decide")


def test_its_pick_is_covered_until_the_player_has_made_his(player):
    play_solo(player, "The Pump House")
    player.menu("Battle", "Pick")
    assert list(player.form.advisor.picks) == ["France"] and player.form.sealed
    player.press("Ctrl+R")
    card_of(player)
    action = player.form.pending.action if player.form.under_way else player.history[-1].action
    assert {player.battle.unit(key).side for key in action["units"]} == {"France", "Russia"}


@pytest.mark.slow
def test_a_battle_with_no_solo_side_loads_none_of_the_opponent():
    code = (
        "import sys; from PySide6.QtWidgets import QApplication; app = QApplication([]);"
        "from recordsheet.ui.shell.window import Window; window = Window('example-combat');"
        "print([name for name in sys.modules if name.startswith(('recordsheet.solo', 'recordsheet.ui.solo'))])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
