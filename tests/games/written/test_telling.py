"""What a game file's actions ask and tell, in a player's words."""

from random import Random

import pytest
from volleys import game_with, last_step, script_for

from recordsheet.engine.actions.procedure import app_dice
from recordsheet.engine.dice.requests import Answers
from recordsheet.engine.log.history import History

TABLES = """
[tables.to_hit]
rows = { "up to 2" = 5, "3-4" = 4 }

[tables.combat]
columns = ["1:1", "2:1", "3:1"]
rows = { 1 = ["Ar", "Ex", "De"] }
"""
LONG = "The shot goes a very long way wide of everything that anybody could see"


def played(folder, rules, game=None):
    game, battle, action = last_step(script_for(folder, (game or game_with(rules)) + TABLES))
    return History(game, battle).attempt(action, Answers(), app_dice(Random(1)))


@pytest.mark.parametrize(
    ("roll", "prompt"),
    [
        ("2d6", "Roll 2d6."),
        ("unit.skill d6, count die >= unit.skill", "Roll 3d6. Each die needs 3 or more."),
        ("d(2 * 5), count die < 4", "Roll 1d10. It needs under 4."),
        ("2d6, count 5 <= die", "Roll 2d6. Each die needs 5 or more."),
        ("2d6, count die in [2, 4]", "Roll 2d6. Each die needs 2 or 4."),
        ("2d6, count (die >= 4) + (die == 6)", "Roll 2d6. For hits, a die scores 1 on 4 or 5 and 2 on 6."),
        ("2d6, count die == 6 as big_ones", "Roll 2d6. A roll of 6 counts for big ones."),
        ("2d6, reroll if die == 1 and turn == 1", "Roll 2d6. A roll of 1 gets a reroll."),
        ("2d6, reroll if die == 1 and turn == 2, again if die == 6", "Roll 2d6. A roll of 6 adds a die."),
        ("3d6 - unit.skill, highest 2", "Roll 3d6. The highest 2 will be kept. 3 will be taken off."),
        ("2 halves + 1", "Roll 2 halves dice. 1 will be added."),
    ],
)
def test_a_roll_is_asked_for_in_plain_words(tmp_path, roll, prompt):
    assert str(played(tmp_path, f"roll hits = {roll}").replies[0].request.prompt) == prompt


@pytest.mark.parametrize(
    ("rules", "lines"),
    [
        ("x = combat(1, 11 / 4)", ["Combat table, row 1, column 2:1 (for 2.75): Ex."]),
        ('if combat(1, "3:1") == "De":\n    stop', ["Combat table, row 1, column 3:1: De."]),
        ("roll x = 5d6, count die >= to_hit(unit.skill)", ["To hit table, row 3-4 (for 3): 4."]),
        ("mark to_hit(1) if turn == 1 else to_hit(4) on target.hull", ["To hit table, row up to 2 (for 1): 5."]),
        ("roll x = 0d6, count die >= to_hit(9)", []),
    ],
)
def test_the_working_names_each_row_and_column_that_was_used(tmp_path, rules, lines):
    assert [str(line) for line in played(tmp_path, rules).working if " table, " in str(line)] == lines


@pytest.mark.parametrize(
    ("rules", "headline", "detail"),
    [
        ('say "{unit} misses"\nsay "{target} laughs"', "A misses", "B laughs."),
        ('say "Pinned!"\ntarget.skill = 2', "Pinned!", "Attack: A at B. B: Skill is now 2."),
        (f'say "{LONG}"', LONG, f"{LONG}. Attack: A at B."),
        ('say "{unit} hits"\nmark 1 on target.hull', "B: 1 box marked", "A hits."),
        ("x = 1", "B: no boxes marked", "Nothing changes."),
    ],
)
def test_a_card_with_no_boxes_marked_leads_with_what_was_said(tmp_path, rules, headline, detail):
    card = played(tmp_path, rules).result
    assert (str(card.headline), str(card.detail)) == (headline, detail)


@pytest.mark.parametrize(("rules", "warnings"), [("gun.lost = false", []), ("gun.power = 2", ["A has lost its Bow."])])
def test_picking_a_lost_row_warns_unless_it_is_to_be_repaired(tmp_path, rules, warnings):
    game = game_with(rules).replace("rules =", 'ask = { gun = { one_of = "unit.guns" } }\nrules =')
    draft = played(tmp_path, rules, game.replace('"Bow" }, { name = "Stern"', '"Bow", lost = true'))
    assert list(map(str, draft.warnings)) == warnings
