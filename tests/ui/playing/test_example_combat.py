"""The published example, through the real window, by keyboard."""

import pytest
from reading import worded
from table import played

from recordsheet.games.shellshock.files.output import unit_json

MASON, PRESCOTT = "Mason #2", "Prescott A"


def aim(player, firer, target, inches, weapons, facing="f", modes=(), fields=()):
    """Weapons are counts for each row of the list."""
    player.press("Ctrl+F")
    player.type(f"{firer}\t{target}\t{facing}\t{inches}")
    for number, (row, count) in enumerate(zip(player.form.advisor.weapons, weapons, strict=True), 1):
        for _ in range(5):
            if len(row.choices()) != count:
                player.press(f"Ctrl+{number}")
    for name, text in (*modes, *fields):
        player.fill(name, text)
    needs = [player.panel.rows.field(f"weapon_{row}_needs").text() for row, count in enumerate(weapons, 1) if count]
    player.tab_to("Dice")
    return needs


def check(player, blow=None, internal=0, percent=0, span=None):
    facts = player.history[-1].facts
    assert not worded(player.history[-1]).warnings
    assert (facts.get("blow"), facts["internal"], facts["percent"]) == (blow, internal, percent)
    assert facts.get("span") == (span and list(span))


def first_turn_of_fire(player):
    assert aim(player, "pb", "m2", 23, [1, 1, 1]) == ["9+", "6+", "11+"]
    player.type("5 3\n4 6 5\n23\n5 7\n")
    check(player, [20, 30, 50], 13, 5, range(23, 29))
    assert player.unit(MASON).armor("front") == 130
    assert unit_json(player.unit(MASON))["lost"] == ["I", "Q", "X"]
    assert not player.unit(MASON).damage.destroyed

    assert aim(player, "pa", "m2", 25, [1, 0, 1], modes=[("120mm cannon fires", "i")], fields=[("Spotter", "pb")]) == [
        "12+",
        "12+",
    ]
    player.type("=10\n")
    check(player)
    assert player.unit("Prescott B").seats_to_fire() == [2]

    assert aim(player, "m2", "pb", 23, [1, 1, 0, 0], modes=[("170mm cannon fires", "h")]) == ["8+", "11+"]
    player.type("49\n332\n82\n")
    check(player, [48, 57, 10], 41, 45, [*range(82, 101), *range(1, 28)])
    assert player.unit("Prescott B").armor("front") == 60
    assert "loss of its crew" in worded(player.history[-1]).text


def second_turn_of_fire(player):
    assert aim(player, "pa", "m2", 10, [1, 1, 0], modes=[("120mm cannon fires", "b")]) == ["8+", "5+"]
    player.type("=3\n")
    check(player)

    assert aim(player, "bi", "m2", 10, [1, 1, 0]) == ["8+", "5+"]
    player.type("=8\n535\n")
    check(player, [90, 3, 30])
    assert player.unit(MASON).armor("front") == 40

    assert aim(player, "bu", "m2", 8, [1, 1], facing="r") == ["5+", "5+"]
    player.type("99\n")
    assert player.sees("has 5 kreigs left")
    player.type("27\n354\n22\n")
    check(player, [18, 30, 48], 35, 20, [22, *range(29, 49)])

    assert aim(player, "m2g", "pa", 10, [1, 0, 0, 0]) == ["7+"]
    player.type("=6\n")
    check(player)
    assert "HEP" in worded(player.history[-1]).text

    assert aim(player, "m2c", "bu", 8, [0, 0, 0, 2], fields=[("Spread", "1")]) == ["16+"]
    player.type("56\n6\n54\n")
    check(player)
    assert "Marks stop the rockets" in worded(player.history[-1]).text

    assert aim(player, "m1g", "pa", 12, [1, 0, 0, 0]) == ["8+"]
    player.type("00\n88\n323\n")
    check(player, [42, 20, 72], 51)
    assert (player.unit(PRESCOTT).armor("front"), player.unit(PRESCOTT).damage.destroyed) == (66, True)

    assert aim(player, "m1c", "bu", 8, [0, 0, 0, 2], fields=[("Spread", "1")]) == ["16+"]
    player.type("67\n4\n121\n68\n69\n")
    check(player, [0, 12, 0], 9, 20, range(68, 89))
    assert "fuel explosion" in worded(player.history[-1]).text


def last_blow(player):
    assert aim(player, "w", "bi", 0, [1]) == ["5+"]
    player.type("=9\n333\n")
    check(player, [36, 36, 60], 68)


def test_the_eleven_attacks_give_the_published_results_and_the_command_line_agrees(player, cli):
    for turn in (first_turn_of_fire, second_turn_of_fire, last_blow):
        turn(player)
        player.press("Ctrl+E")
    units = {unit.name: unit_json(unit) for unit in player.battle.units.values()}
    assert [name for name, unit in units.items() if unit["in_play"]] == ["Mason #1", MASON, "Wallace"]
    assert units[MASON]["armor"] == {"front": 40, "left": 96, "right": 78, "rear": 60}
    assert (units[MASON]["crossed"], units[MASON]["lost"]) == (list(range(22, 49)), ["I", "Q", "T", "X"])
    assert player.unit("Mason #1").damage == player.unit("Wallace").damage == player.history.start.unit(1).damage
    printed = cli("play", "example-combat", "--json").json
    unmoved = {"speed": 0, "straight": 0}
    assert {name: unit | unmoved for name, unit in printed["units"].items()} == {
        n: u | unmoved | {"markers": [], "withdrawn": False} for n, u in units.items()
    }
    assert [step["internal"] for step in printed["steps"] if "internal" in step] == [
        13,
        0,
        41,
        0,
        0,
        35,
        0,
        0,
        51,
        9,
        68,
    ]


def test_the_three_turns_play_with_the_published_chits_distances_and_slips(player):
    player.press("Ctrl+I")
    player.type("1\n2\n4\n3\nr\n5 bi\n")
    player.type("\n\t\t2\n\t\t2\n\n11\t\t\t1\n16\t2 7\n4\n8\n")
    assert player.battle.phase == "reaction"
    player.press("F8")
    first_turn_of_fire(player)
    player.press("F8")
    assert player.sees("Prescott B is a wreck")
    player.type("\n")

    player.type("un\n2bi\n1\n5bu\n3\nr\n")
    player.type("5\n5\n5\n5\n14\t6 5\n45\n\t4 3\n361\n")
    second_turn_of_fire(player)
    player.press("Ctrl+E")

    player.show_sheet("Bison")
    player.menu("Unit", "Its side offers to surrender")
    player.click("Refuse")
    player.press("Ctrl+M", "Shift+Tab")
    player.type("w\t\n")
    last_blow(player)
    player.press("Ctrl+E")
    moves = [(entry.facts["moved"], entry.facts["slips"]) for entry in player.history if entry.action["do"] == "move"]
    assert moves[:7] == [(0, 0), (6, 0), (6, 0), (0, 0), (10, 0), (16, 0), (8, 0)]
    assert moves[7:] == [(5, 0), (5, 0), (5, 0), (5, 0), (14, 0), (8, 1), (5, 0)]
    assert player.battle == played("example-combat").history.battle
    assert player.sees("victory to Rebels")


def test_the_first_attack_takes_at_most_seventeen_keystrokes(player):
    player.type("pbm223\n534652357\n")
    assert "Sabot bin" in worded(player.history[-1]).text
    check(player, [20, 30, 50], 13, 5, range(23, 29))
    assert player.history[-1].answers.rolled == ()
    assert player.keystrokes <= 17
    assert player.clicks == 0


def test_repeating_a_shot_in_a_later_turn_takes_three_clicks(player):
    player.type("pb\tm2\tl\t24\n22\nbi\tw\t\t5\n22\n")
    first = player.history[0].action
    player.press("Ctrl+E")
    player.click_unit("Prescott B")
    player.click("24+")
    player.click("Roll all")
    assert player.history[-1].action == first
    assert player.history[-1].answers.rolled
    assert player.clicks == 3


@pytest.fixture
def ended(player):
    player.click("Play all steps")
    return player


def test_correcting_attack_one_to_a_miss_asks_for_one_roll_and_undoes_in_one(ended):
    published = ended.battle
    ended.click_entry("Prescott B's pilot hits")
    ended.click("Correct")
    ended.click("To hit, 2d10: 5 and 3. 8: HVC hits")
    ended.type("2 3\n\n")
    assert ended.sees("The Sabot bin is hit")
    ended.type("5 7\n")
    assert ended.sees("Front armor: 40 → 60")
    assert ended.battle == published
    ended.type("\n")
    mason = ended.unit(MASON)
    assert (mason.armor("front"), mason.damage.crossed, mason.in_play) == (60, tuple(range(22, 43)), True)
    assert "X" in unit_json(mason)["lost"]
    assert worded(ended.history[-1]).text.startswith("Correction: entry 10")
    ended.press("Ctrl+Z")
    assert ended.battle == published


def test_a_correction_can_change_the_facing_and_keeps_the_dice(ended):
    ended.click_entry("Bison hits")
    ended.click("Correct")
    ended.click("Left")
    ended.tab_to("Dice")
    assert ended.sees("Roll the location")
    ended.type("1\n\n")
    ended.click("Apply correction")
    assert (ended.unit(MASON).armor("front"), ended.unit(MASON).armor("left")) == (130, 6)


def test_a_crossed_cell_a_lost_item_and_armor_say_which_attacks_did_it(ended):
    ended.show_sheet(MASON)
    ended.click_box("armor.front")
    assert ended.sees("Prescott B's pilot hits") and ended.sees("Bison hits") and not ended.sees("Bulldog hits")
    ended.press("Esc")
    ended.click_box("hits.6")
    ended.choose_from_popup("Bulldog hits")
    ended.click("Back to now")
    ended.show_sheet(MASON)
    ended.click_box("crossed.24")
    ended.choose_from_popup("Prescott B's pilot hits")
    assert ended.boxes("armor.front")[0].text == "130"
