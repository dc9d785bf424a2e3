"""Resolving a shot in the real window: what it costs, what is remembered, and what fits in the panel."""

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QScrollArea

from recordsheet.games.shellshock.rules.unit import REACTION_CHIT
from recordsheet.ui.dice import habit


def shown_range(player):
    return player.find("Range").text()


def aim_again(player, keys):
    player.press("Ctrl+F")
    player.type(keys + "\t")
    return shown_range(player)


def ticked(player):
    return [len(weapons.choices()) for weapons in player.form.advisor.weapons]


def lit_phase(player):
    return next(button.text() for button in player.view.bar.phases if button.isChecked())


@pytest.mark.parametrize(
    ("keys", "summary", "seat", "inches"),
    [
        ("pbm223", "Prescott B fires at Mason #2's front", 1, 23),
        ("m2pbl7", "Mason #2 fires at Prescott B's left", 1, 7),
        ("m2gbire14", "Mason #2 fires at Bison's rear", 2, 14),
        ("bulldog\twallace\tr\t8", "Bulldog fires at Wallace's right", 1, 8),
    ],
)
def test_typing_runs_on_from_field_to_field(player, keys, summary, seat, inches):
    player.type(keys)
    action = player.form.draft.action
    assert (player.form.view().summary, action.seat, action.range) == (summary, seat, inches)


def test_a_letter_that_fits_nowhere_stays_where_it_was_typed(player):
    player.type("pbz")
    assert player.sees("Firer: nothing matches")


def test_a_new_attack_takes_four_clicks(player):
    player.click_unit("Bison")
    player.view.desk.panel.pick_unit(player.unit("Wallace").id, "left")
    player.click("24+")
    player.click("Roll all")
    action = player.history[0].action
    assert (action["unit"], action["facing"], action["range"]) == (player.unit("Bison").id, "left", 24)


def test_a_seat_button_changes_the_crewman_and_keeps_the_shot(player):
    player.type("m1bil14")
    player.click("Commander")
    action = player.form.draft.action
    assert (action.seat, action.facing, action.range) == (3, "left", 14)


def test_the_foot_buttons_follow_the_field_and_the_scale_and_leave_the_caret_with_the_dice(player):
    player.type("pbm223")
    assert player.find("12+").isChecked()
    player.click("12+")
    assert shown_range(player) == "23"
    player.menu("Battle", "House rules…")
    player.click(next(b for b in player.top.findChildren(QAbstractButton) if "half" in b.text().lower()))
    player.click("Apply")
    player.press("Ctrl+F")
    player.type("pbm2\t")
    player.click("18+")
    assert player.sees("Energy 8 + range 3")
    player.type("22\n")
    assert player.history[-1].action["range"] == 18


def test_a_range_holds_either_way_round_until_one_of_the_pair_moves(player):
    player.type("pbm223\n22\n")
    assert (aim_again(player, "m2pb"), aim_again(player, "m2pa"), aim_again(player, "m1pb")) == ("23", "", "")
    for mover, expected in (("bi8", "23"), ("m2\t0", "23"), ("pb8", "")):
        player.press("Ctrl+M", "Shift+Tab")
        player.type(f"{mover}\n")
        assert player.history[-1].action["do"] == "move"
        assert aim_again(player, "m2pb") == expected


def test_a_range_from_an_earlier_turn_is_never_filled_in(player):
    player.type("pbm223\n22\n")
    player.press("Ctrl+E")
    assert aim_again(player, "pb") == ""


def test_the_number_needed_is_the_same_in_the_form_the_prompt_and_the_view(player):
    assert (player.form.view().summary, player.form.view().needs) == ("", "")
    player.type("pbm223")
    assert player.panel.rows.field("weapon_2_needs").text() == "6+"
    assert player.form.view().needs == "6+ with HVC, 9+ with 120mm cannon, 11+ with Grenade launcher"
    assert player.sees("6+ with HVC")


def test_a_spotting_roll_that_only_a_20_fails_says_19_everywhere(start):
    player = start("pisky")
    player.press("Ctrl+L")
    player.type("hvys20")
    player.fill("Modifier", "20")
    view = player.form.view()
    assert (view.summary, view.needs) == ("HVY looks for Sierra 2.0", "19 or less")
    assert "19 or less" in view.prompt.text
    assert view.prompt.heading.startswith(player.unit("HVY").side)


def test_each_roll_says_whose_it_is_and_roll_all_leaves_the_defence_to_the_defender(player):
    player.type("bum28")
    player.press("Ctrl+2")
    player.fill("Modifier", "-30")
    assert player.sees("UN: Roll 2d10 to hit")
    player.click("Roll all")
    assert player.sees("Rebels: Roll 2d10 for the PAM pod") and not len(player.history)
    player.click("Roll all")
    assert len(player.history) == 1


def test_roll_all_never_places_a_chit(player):
    player.press("Ctrl+I", "Ctrl+R", "Ctrl+R")
    assert list(player.form.answers.values) == ["chits:1"]
    assert not player.find("Roll all").isEnabled() and not player.find("Roll this").isEnabled()


def test_chits_from_a_real_cup_take_one_entry_each(player):
    player.press("Ctrl+I")
    player.type("4 w")
    assert player.sees("Reads as 4 on Wallace")
    player.type("\n2\n1\n6bi\nr\n3\n")
    chits = {unit.name: unit.activity.chit for unit in player.battle.units.values()}
    assert [chits[name] for name in ("Mason #1", "Prescott A", "Prescott B", "Wallace", "Bulldog", "Bison")] == [
        *range(1, 7)
    ]


@pytest.mark.parametrize(("key", "values"), [("t", {"hit:total": 12}), ("d", {"hit:1": 1, "hit:2": 2})])
def test_twelve_is_asked_about_once_and_the_habit_outlasts_the_window(start, key, values):
    def dice(player):
        return player.history[0].answers.values if len(player.history) else player.form.answers.values

    first = start()
    first.type("pbm223\n12\n\n")
    assert first.sees("A total of 12, or 1 and 2?") and not dice(first)
    first.type(key)
    assert dice(first) == values
    second = start()
    second.type("pbm223\n12\n")
    assert dice(second) == values


def test_the_habit_is_changed_in_the_menu_and_the_reading_is_large(player):
    habit.remember(habit.DICE)
    player.menu("Edit", "A roll typed as 12", "Is a total of twelve")
    player.type("pbm223\n8")
    reading = player.panel.pad.reading
    assert (reading.text(), reading.font().pixelSize()) == ("Reads as a total of 8.", 17)
    player.type("\n465\n2")
    assert player.sees("Reads as 2.")


def test_a_launcher_is_put_down_while_it_is_too_close_even_if_it_fired_last_time(player):
    player.type("pbm223\n22\n")
    player.press("Ctrl+E", "Ctrl+F")
    player.type("pbm28")
    assert ticked(player) == [1, 1, 0] and player.sees("too close")
    player.type("0")
    assert ticked(player) == [1, 1, 1]
    player.press("Ctrl+3")
    assert ticked(player) == [1, 1, 0]


def test_the_wheel_changes_no_round(player):
    player.type("pbm223")
    rounds, before = player.find("120mm cannon fires"), player.form.draft.action
    middle = QPointF(rounds.rect().center())
    keys = (Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier)
    turn = QWheelEvent(middle, middle, QPoint(), QPoint(0, -120), *keys, Qt.ScrollPhase.NoScrollPhase, False)
    QApplication.sendEvent(rounds, turn)
    assert player.form.draft.action == before and not turn.isAccepted()


@pytest.mark.parametrize("picking", ["pa", "pa\n", "pa\t"])
def test_dice_typed_after_a_spotter_go_to_the_dice(player, picking):
    player.type("pbm223")
    player.fill("Spotter", f"{picking}22\n")
    assert player.history[0].action["spotter"] == player.unit("Prescott A").id


@pytest.mark.parametrize(
    ("example", "phases"),
    [
        (
            "example-combat",
            {"Initiative": "Initiative", "Move": "Movement", "Fire": "Combat", "Aftermath": "Aftermath"},
        ),
        ("pisky", {"Cards": "Cards", "Pick": "Pick", "Spot": "Activation", "Fire": "Activation"}),
    ],
)
def test_the_turn_bar_shows_the_phase_of_the_open_form(start, example, phases):
    player = start(example)
    for form, phase in phases.items():
        player.menu("Battle", form)
        assert lit_phase(player) == phase


def test_next_phase_goes_on_from_the_form_that_is_open(player):
    player.type("pbm223\n22\n")
    player.press("Ctrl+M", "F8")
    assert (lit_phase(player), player.form.advisor.title) == ("Reaction", "Fire")


@pytest.mark.parametrize(("example", "keys"), [("example-combat", "m1pb23\n56\n"), ("pisky", "s22hvy")])
def test_every_form_fits_300_pixels_with_whole_odds_and_no_small_text(start, qtbot, example, keys):
    player = start(example)
    side = player.view.side
    side.setFixedSize(300, 460)
    player.press("Ctrl+F")
    player.type(keys)
    qtbot.waitUntil(lambda: player.panel.odds.odds is not None, timeout=60_000)
    player.settle()
    odds = player.panel.odds
    assert odds.height() >= odds.minimumSizeHint().height() and side.rect().contains(odds.geometry())
    assert not player.panel.findChild(QScrollArea).isAncestorOf(odds)
    player.click("More odds")
    for advisor in reversed(player.live.game_play.advisors):
        player.menu("Battle", advisor.title)
        area = player.panel.findChild(QScrollArea)
        assert area.widget().width() <= area.viewport().width(), advisor.title
        assert player.panel.minimumSizeHint().width() <= 300
        assert all(label.font().pixelSize() >= 12 for label in side.findChildren(QLabel))
        assert not [b.text() for b in side.findChildren(QAbstractButton) if len(b.text()) == 1 and b.text().isalpha()]


def test_a_list_is_picked_from_by_arrows_or_by_a_click_that_keeps_the_keys_in_the_window(player):
    player.type("pb\tm")
    player.press("Down")
    player.press("Down")
    player.type("\n")
    assert player.form.advisor.target.value == player.unit("Mason #2").id
    player.click("Target")
    suggestions = player.find("Suggestions")
    player.click(suggestions.viewport(), suggestions.visualRect(suggestions.model().index(2, 0)).center())
    player.type("9")
    assert (player.find("Target").text(), shown_range(player)) == ("Wallace", "9")
    assert not suggestions.isVisible()


SIX_A_SIDE = {
    "Rebels": [("Mason", "Mason"), ("Wallace", "Wallace")],
    "UN": [("Prescott", "Prescott-9t"), ("Bison", "Bison-GP")],
}
# The toss, and then the chits 7, 2, 11, 5, 1, R, 9, 4, 10, 3 and 8.
CHITS = ["", "721151", "r", "941038"]
MOVES = ["6", "8", "", "10", "5", "", "9", "8\t4", "7", "", "10", "6\t\t2"]
# Firer, target, facing and range. Five of the thirteen answer an earlier shot, and so need no target and no measuring.
ATTACKS = [
    ("m1", "p1", "", "23"),
    ("m2", "p2", "l", "18"),
    ("m3", "b1", "", "30"),
    ("w1", "b2", "", "1"),
    ("w2", "p3", "r", "1"),
    ("w3", "b3", "", "1"),
    ("p1", "", "", ""),
    ("p2", "", "", ""),
    ("b1", "", "", ""),
    ("b2", "", "", ""),
    ("p3", "", "l", ""),
    ("b3", "m2", "", "26"),
    ("m1", "p2", "", "25"),
]


def six_a_side(folder):
    units = [
        f'[[units]]\nname = "{name} {number}"\nside = "{side}"\ndesign = "{design}"\nspeed = 6\n'
        + ('stores = ["Type V"]\n' if design == "Mason" else "")
        for side, kinds in SIX_A_SIDE.items()
        for name, design in kinds
        for number in (1, 2, 3)
    ]
    path = folder / "six.toml"
    path.write_text("\n".join(['game = "shellshock"', *units]))
    return path


def test_a_six_a_side_turn_takes_at_most_120_keys(start, tmp_path):
    """The chits come from a real cup, every unit moves, and the app rolls for thirteen attacks."""
    player = start(six_a_side(tmp_path))
    player.press("Ctrl+I")
    player.type("".join(f"{entry}\n" for entry in CHITS + MOVES))
    for attack in ATTACKS:
        entries = len(player.history)
        player.type("".join(attack))
        if not player.form.advisor.action().weapons:
            player.press("Ctrl+3")  # The guns have fired, so this crewman takes a missile.
        player.press("Ctrl+R")
        if player.form.under_way:
            player.press("Ctrl+R")  # The defender agrees to use his PAM pod.
        assert len(player.history) == entries + 1
    player.press("Ctrl+E")
    kinds = [entry.action["do"] for entry in player.history]
    assert kinds == ["initiative", *["move"] * 12, *["fire"] * 13, "end turn"]
    ranges = [entry.action["range"] for entry in player.history if entry.action["do"] == "fire"]
    drawn = player.history[0].answers.values
    assert [drawn[f"chits:{count}"] for count in range(1, 12)] == [7, 2, 11, 5, 1, REACTION_CHIT, 9, 4, 10, 3, 8]
    shots = [entry.action for entry in player.history if entry.action["do"] == "fire"]
    assert [(shot["unit"], shot["target"]) for shot in shots[6:11]] == [(s["target"], s["unit"]) for s in shots[:5]]
    assert shots[10]["facing"] == "left"
    assert ranges == [23, 18, 30, 1, 1, 1, 23, 18, 30, 1, 1, 26, 25]
    assert player.keystrokes <= 120 and player.clicks == 0


def test_a_scythe_is_ticked_only_within_its_reach(player):
    player.type("wallace\tbison\tf\t1")
    assert ticked(player) == [1]
    player.type("2")
    assert ticked(player) == [0] and player.sees("too far")
    player.press("Ctrl+1")
    assert ticked(player) == [1] and player.sees("Melee needs a range")
