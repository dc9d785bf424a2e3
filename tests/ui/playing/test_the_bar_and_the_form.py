"""The turn bar and the form agree, and asking again for what is under way loses nothing."""

from itertools import product

import pytest
from desks import desk_at, desk_for, give
from PySide6.QtWidgets import QLabel, QLineEdit

from recordsheet.engine.actions.edits import Edit
from recordsheet.engine.actions.objectives import CallTime
from recordsheet.games.shellshock.rules.turn import EndTurn
from recordsheet.games.ultracombat.rules.activation import EndPhase
from recordsheet.play.desks.news import what_is_wanted
from recordsheet.play.desks.view import MadeChoice
from recordsheet.sheets import fonts
from recordsheet.sheets.boxes import PAD
from recordsheet.text.errors import Refusal
from recordsheet.ui.battle.unit_card import unit_card
from recordsheet.ui.dice.trail import ChoiceRow
from recordsheet.ui.widgets import theme

TANKS = """game = "shellshock"
units = [
    { name = "Wallace", side = "North", design = "Wallace" },
    { name = "Bison", side = "South", design = "Bison-GP" },
]
"""


def edit(desk, name, field, text):
    unit = next(unit for unit in desk.live.battle.units.values() if unit.name == name)
    desk.play(Edit(unit=unit.id, field=field, text=text))


def pick(desk, uk, russia):
    return desk.begin("pick", UK_picks=uk, Russia_picks=russia)


def with_alpha_pinned(*, since_last_phase):
    desk = desk_at("market-square")
    edit(desk, "Russian Alpha", "status", "pinned")
    if since_last_phase:
        desk.play(EndPhase())
        while desk.live.battle.phase == 1:
            give(desk, "")
    return desk


@pytest.mark.parametrize("again", [lambda player: player.press("Ctrl+E"), lambda player: player.press("F8")])
def test_ending_the_turn_again_keeps_the_answers_so_far(start, again):
    player = start("cold-ford")
    player.press("Ctrl+E")
    player.type("un\n")
    answers, question = player.form.answers, player.panel.pad.heading.text()
    again(player)
    assert answers.values and (player.form.answers, player.panel.pad.heading.text()) == (answers, question)


def test_calling_time_keeps_the_answers_given_for_the_end_of_the_turn():
    desk = desk_at("cold-ford")
    desk.play(EndTurn())
    give(desk, "un")
    question = desk.form.prompt().heading
    desk.play(CallTime())
    assert desk.form.prompt().heading == question
    while not desk.live.battle.scored:
        give(desk, "y" if "game over" in desk.form.prompt().heading else "")
    assert desk.live.battle.scored[0].side == "UN" and not desk.live.history.bookmark.pending


def test_ending_the_activation_again_keeps_the_morale_die():
    desk = with_alpha_pinned(since_last_phase=True)
    pick(desk, "UK NCO", "Russian Alpha").go_on()
    desk.next_phase()
    give(desk, "20")
    desk.next_phase()
    assert desk.form.prompt().heading.startswith("Russia: Is an enemy within")


def test_correcting_the_same_entry_again_keeps_what_was_changed():
    desk = desk_at("example-combat", played=True)
    desk.panel.correct_last()
    desk.form.note("It was in cover.")
    desk.panel.correct_last()
    assert desk.form.answers.note == "It was in cover."


def test_inserting_a_shot_again_keeps_its_choices():
    desk = desk_at("example-combat", played=True)
    desk.panel.look_back(len(desk.live.history) - 1)
    desk.panel.insert_shot()
    desk.form.type_in("range", "37")
    desk.panel.insert_shot()
    assert desk.form.control("range").text == "37"


@pytest.mark.parametrize("answers", [("20", "y"), ("20", "n"), ()])
def test_the_pick_form_follows_a_pick_that_cannot_act(answers):
    desk = with_alpha_pinned(since_last_phase=bool(answers))
    pick(desk, "UK NCO", "Russian Alpha" if answers else "Russian Bravo").go_on()
    if not answers:
        edit(desk, "Russian Bravo", "status", "pinned")
    desk.next_phase()
    give(desk, *answers)
    view = desk.view()
    assert (view.form, view.phase) == ("pick", "Pick") and "UK and Russia to pick" in what_is_wanted(view)


def test_make_the_picks_goes_on_with_covered_picks(start):
    player = start("market-square")
    player.click("Make the picks")
    assert player.form.advisor.title == "Pick" and not len(player.history)
    player.click_unit("UK NCO")
    player.click_unit("Russian Alpha")
    player.click("Make the picks")
    assert player.battle.names(player.battle.active) == ["UK NCO"]


def test_a_phase_opens_on_cards_until_each_side_has_drawn(start):
    player = start("market-square")
    for name in ("Contact!", "Defence"):
        assert player.form.advisor.title == "Cards" and player.view.bar.prompt.text().startswith("Draw cards")
        player.type(f"{name}\n")
    assert player.form.advisor.title == "Pick" and not player.sees("Draw cards")


def test_the_reminder_to_draw_stays_through_the_roll_off_which_a_refusal_names():
    desk = desk_at("market-square")
    pick(desk, "UK NCO", "Russian NCO")
    give(desk, "17 2")
    assert desk.form.under_way and what_is_wanted(desk.view()).startswith("Draw cards")
    with pytest.raises(Refusal, match='UK must first answer "Who goes first\\?"'):
        desk.play(EndPhase())


def test_a_scenarios_turn_opens_on_initiative_though_the_last_had_no_chits():
    desk = desk_at("cold-ford")
    desk.play(EndTurn())
    while desk.live.battle.turn == 1:
        give(desk, "")
    assert (desk.view().form, desk.view().phase) == ("initiative", "Initiative")


def test_once_chits_have_been_used_every_turn_opens_on_initiative(tmp_path):
    (tmp_path / "tanks.toml").write_text(TANKS)
    desk = desk_at(tmp_path / "tanks.toml")
    desk.show_form("initiative")
    while not desk.live.battle.has_chits:
        give(desk, "")
    for turn in (2, 3):
        desk.play(EndTurn())
        assert (desk.live.battle.turn, desk.view().form) == (turn, "initiative")


def test_the_fire_form_says_when_no_enemy_is_left(tmp_path):
    (tmp_path / "tanks.toml").write_text(TANKS)
    desk = desk_at(tmp_path / "tanks.toml")
    edit(desk, "Bison", "destroyed", "yes")
    view = desk.begin("fire", firer="Wallace").view()
    assert (view.prompt.text, view.missing) == ("No enemy is left to fire at.", "")


def test_a_choice_that_was_made_shows_its_whole_question_and_answer(qtbot):
    row = ChoiceRow()
    qtbot.addWidget(row)
    title = "Who scores secret objective 1 of Russia?"
    row.show_choice(MadeChoice("status", title, {0: "Pinned", 1: "Combat Ineffective"}, 1, None, False))
    row.resize(theme.px(300), row.heightForWidth(theme.px(300)))
    row.show()
    label = row.findChild(QLabel)
    assert label.wordWrap() and label.height() >= label.heightForWidth(label.width())
    assert row.options.width() >= row.options.fontMetrics().horizontalAdvance("Combat Ineffective") + 20


@pytest.mark.parametrize(("name", "form"), [("cold-ford", "move"), ("pisky", "spot")])
def test_the_roster_cuts_nothing_off_beside_a_role(start, name, form):
    player = start(name)
    if name == "pisky":
        player.press("Ctrl+I")
        player.type("\n17 2\n\n")
        player.view.desk.show_form(form)
    else:
        player.view.desk.go_to_phase(1)
    units = [unit for side in player.view.view.sides for unit in side.units if unit.role]
    assert units
    for unit, width in product(units, range(170, 260, 10)):
        boxes = unit_card(unit, "ink", lambda *_: [], width, 58)
        line = next(box for box in boxes if box.text.startswith(unit.role))
        assert fonts.width(line.text, line.size, bold=True) + 2 * PAD <= line.w


def test_a_save_s_die_says_that_the_figure_is_saved():
    desk = desk_at("market-square")
    desk.begin("fire", actor="UK NCO", target="Russian Alpha")
    give(desk, "2", "19", "2")
    desk.panel.correct_last()
    assert "saved, knocked prone" in [getattr(line, "outcome", "") for line in desk.form.view().trail]


@pytest.mark.parametrize("ending", [EndPhase(), CallTime()])
def test_nobody_is_told_to_draw_cards_while_the_phase_is_being_ended(ending):
    desk = desk_at("market-square")
    desk.play(ending)
    assert "Draw cards" not in what_is_wanted(desk.view())
    desk.cancel()
    assert what_is_wanted(desk.view()).startswith("Draw cards")
    desk.live.pending.declare(ending, "UK")
    assert "Draw cards" not in desk_for(desk.live, "Russia").overview().stage.prompt


def test_a_refusal_goes_once_the_player_has_done_what_it_said_and_other_notices_stay(player):
    player.view.guide.play_rest()
    player.menu("Edit", "Insert a forgotten shot")
    assert player.sees("Open the log, and click the entry")
    player.click_entry("Prescott")
    assert not player.sees("Open the log, and click the entry")
    player.view.notice.say("The PDF could not be saved.", trouble=True)
    player.menu("Edit", "Insert a forgotten shot")
    assert player.sees("The PDF could not be saved.")


def test_ultracombats_own_ticks_are_worded_as_the_tables_are(start):
    player = start("market-square")
    player.press("Ctrl+F")
    assert player.find("Cover").text() == "Cover: 6 harder"


@pytest.mark.parametrize("typed_first", ["", "9"])
def test_dice_that_follow_a_click_on_a_choice_go_to_the_dice(start, typed_first):
    player = start("coal-yard")
    player.view.show_form("fire")
    field = player.find("Range" if typed_first else "Unit", QLineEdit)
    field.setFocus()
    player.type(typed_first)
    before = field.text()
    player.click("behind")
    player.type("4")
    assert (field.text(), player.panel.pad.field.text()) == (before, "4")
