"""A game file is read whole, and each mistake is told with its line and what to write instead."""

import re
import subprocess
import sys
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from random_games import game_files

from recordsheet.games.written.rules.language import rolls
from recordsheet.games.written.rules.language.formulas import Scope, count_of, evaluate
from recordsheet.games.written.rules.language.mistakes import Mistakes
from recordsheet.games.written.rules.language.reader import read_game
from recordsheet.games.written.rules.language.tracks import Track, marking
from recordsheet.text.errors import Refusal

GAME = """\
[game]
name = "Boats"
phases = ["Move", "Fire"]
out = "hull.left == 0"

[sheet]
crew = { choice = ["regular", "green"] }
fires = { number = 0, min = 0, max = 3 }
speed = { formula = "6 - hull.rows_lost" }
hull = { track = 12, rows = 3 }
guns = { list = { shots = { number = 1 } } }

[dice]
fate = ["blank", "skull"]

[tables.to_hit]
columns = ["green", "regular"]
rows = { "up to 6" = [6, 5], "7-12" = [8, 7], "13-24" = [10, 9] }

[[designs]]
name = "Tug"
hull = 4
guns = [
    { name = "Bow" },
    { name = "Stern", shots = 2 },
]

[[designs]]
name = "Barge"
crew = "GREEN"

[actions.fire]
phase = "Fire"
target = "enemy"
ask = { range = { number = 12 }, guns = { some_of = "unit.guns" } }
rules = '''
stop
'''
"""
FIRST_RULE = GAME.split("\n").index("stop") + 1
FUZZ = settings(max_examples=60)


def with_rules(rules):
    return GAME.replace("stop", rules.replace(" | ", "\n"))


def mistakes_in(text):
    with pytest.raises(Mistakes) as refused:
        read_game(text)
    return refused.value.mistakes


def first_rule(rules):
    game = read_game(with_rules(rules))
    return game.actions["fire"].rules[0], Scope(game, {"range": Fraction(25, 2)})


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("1 + 2 * 3 - -1", 8),
        ("1 / 3 * 3 == 1 and 0.1 + 0.2 == 0.3", True),
        ("round(5 / 2) * 10 + round(-5 / 2)", 28),
        ("up(range) + down(range) + abs(-1) + min(1, 2) + MAX(1, 2, 3)", 30),
        ("true + true", 2),
        ("not 1 > 2 and 2 > 3 or false", False),
        ("1 if false else 2 if true else 1 / 0", 2),
        ('"Big" == “BIG”', True),
        ('to_hit(range, "Green") + to_hit(-1, "regular") + to_hit(12, "regular")', 22),
        ("2 in [1, 2, 3] and not 4 in [1, 2]", True),
        ("6 ÷ 4 × 2 − 1 ≥ 2", True),
    ],
)
def test_formulas_are_exact(formula, value):
    rule, scope = first_rule(f"x = {formula}")
    assert evaluate(rule.value, scope) == value


@pytest.mark.parametrize(
    ("formula", "cause"),
    [('to_hit(25, "green")', 'to_hit has no row for "25"'), ("1 / (2 - 2)", "divided by 0"), ("range", r"up\(range\)")],
)
def test_what_cannot_be_worked_out_names_its_line_and_cause(formula, cause):
    rule, scope = first_rule(f"mark {formula} on target.hull")
    with pytest.raises(Refusal, match=f"line {FIRST_RULE} .*{cause}"):
        count_of(rule.amount, scope)


@pytest.mark.parametrize(
    ("roll", "handfuls", "totals"),
    [
        ("2d6 - 1 + 3", [[2, 5]], {"x": 9}),
        ("3d6, highest 2", [[2, 5, 4]], {"x": 9}),
        ("3 d(2 * 4), lowest 1", [[8, 5, 4]], {"x": 4}),
        ("0d6 + 1", [], {"x": 1}),
        ("3d6, reroll if die == 1, again if die == 6, count die >= 4", [[1, 6, 1], [6, 1], [1, 4], [5]], {"x": 4}),
        ('2 fate + 1, count die == "blank", count die == "skull" as Y', [["skull", "skull"]], {"x": 1, "y": 2}),
    ],
)
def test_a_roll_asks_for_its_dice_in_order_and_adds_them_up(roll, handfuls, totals):
    rule, scope = first_rule(f"roll x = {roll}")
    throwing, faces = rolls.throwing(rule, scope), None
    for handful in handfuls:
        assert throwing.send(faces).dice == len(handful)
        faces = handful
    with pytest.raises(StopIteration) as ended:
        throwing.send(faces)
    assert rolls.totals(rule, ended.value.value, scope) == totals


def test_the_first_rows_of_a_track_are_longer_and_an_empty_row_is_never_lost():
    assert [Track(7, marked, 3).rows_lost for marked in range(8)] == [0, 0, 0, 1, 1, 2, 2, 3]
    assert [Track(2, marked, 3).rows_lost for marked in range(3)] == [0, 1, 2]


def test_what_one_track_cannot_take_goes_on_to_the_next():
    tracks = [Track(3, 1), Track(5, 1)]
    assert marking(tracks, 4) == [Track(3, 3), Track(5, 3)]
    assert marking(tracks, 9, clears=True) == [Track(3), Track(5)]
    assert marking(tracks, -2) == tracks


def test_a_design_is_spelled_as_the_sheet_is():
    assert [design.values for design in read_game(GAME).designs] == [
        {"hull": 4, "guns": [{"name": "Bow"}, {"name": "Stern", "shots": 2}]},
        {"crew": "green"},
    ]


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("    ", "\t"),
        lambda text: (
            text.replace(" ", "\xa0").replace("unit}\xa0burns", "unit} burns").replace("up\xa0to\xa0", "up to ")
        ),
        lambda text: text.replace("\n", "  \n"),
        lambda text: re.sub(r'"([^"]*)"', r"“\1”", text).replace("'''", "‘’’"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(saved):
    text = with_rules('if unit.crew == "green": |     if range > 2: |         say "{unit} burns" |     stop')

    def meaning(text):
        return re.sub(r"text='[^']*'", "", repr(read_game(text)))

    assert meaning(saved(text)) == meaning(text)


def test_letter_case_matters_nowhere():
    text = with_rules('for gun in guns: |     roll x = gun.shots d6, count die > to_hit(range, "green")')
    assert repr(read_game(text.upper())).lower() == repr(read_game(text)).lower()


def test_a_figure_under_its_own_heading_keeps_its_spelling():
    assert read_game(GAME + "[sheet.Top_Speed]\nnumber = 3").sheet["top_speed"].key == "Top_Speed"


@pytest.mark.parametrize(
    "rules",
    [
        "if range > 1: |     x = 1 | else: |     stop | mark x on target.hull",
        'mood = "calm" | repeat 2: |     if mood == "angry": |         stop |     mood = "angry"',
        "roll die = d6 | count = die | roll d1 = count d6 | unit.fires += d1",
        'gun = target.guns["Bow"] | gun.lost = max(each.shots for each in guns) > 1',
        "roll x = 2d6, again if die == 6, count 1 as thrown | y = x == 1 or thrown == 2 or true",
        'say "{unit.guns["Bow"].shots} # shots" # and a "comment"',
    ],
)
def test_sound_rules_have_no_mistakes(rules):
    assert read_game(with_rules(rules)).actions["fire"].rules


@pytest.mark.parametrize(
    ("rules", "line", "words", "advice"),
    [
        ("if range = 3: |     stop", 0, "=", "Write =="),
        ("if range > 3 |     stop", 0, "if range > 3", "if range > 3:"),
        ("if range > 3 then |     stop", 0, "then", "Write a colon"),
        ("if range > 3: stop", 0, "stop", "next line"),
        ("if range > 3: | stop", 0, "if range > 3:", "four more spaces"),
        ("if range > 3: |     stop |   stop |   stop", 2, "stop", "indented wrongly"),
        ("x = 1 |     y = 2 |     z = y", 1, "y = 2", "indented wrongly"),
        ("else: |     stop", 0, "else:", "has no if"),
        ("if true: |     x = 1 | else if false: |     x = 2 | else: |     x = 3 | y = x", 2, "else if", "Write elif"),
        ("if range > 3: |     x = 1 | y = x", 2, "x", "may have no value yet"),
        ("for gun in guns: |     stop | y = gun.shots", 2, "gun", "may have no value yet"),
        ("x = 1 | repeat 2: |     x = unit", 2, "x", "another name"),
        ("for each gun in guns: |     x = gun.shots", 0, "each", "Leave out"),
        ("roll x = d 6 | y = x", 0, "d 6", "Write d6"),
        ("roll x = range + 1 d6", 0, "range + 1", "(range + 1)"),
        ("roll x = 2d6, count 4+", 0, "4+", "die >= 4"),
        ("roll x = 2d6, count 6s", 0, "count 6s", "Write count die == 6"),
        ("roll x = 2d6, count 5's and 6's as y", 0, "count 5's and 6's", "count die in [5, 6]"),
        ("roll x = 2d6, count >= 4", 0, "count >= 4", "count die >= 4"),
        ("roll x = 2d6, count 4 or more", 0, "4 or more", "count die >= 4"),
        ("roll x = 2d6, count 6", 0, "6", "count die == 6"),
        ("roll x = 2d6, count sixes", 0, "sixes", "count die == 6"),
        ("roll x = 2 fate, count skulls", 0, "skulls", 'count die == "skull"'),
        ("roll x = 2d6, reroll 1s", 0, "reroll 1s", "reroll if die == 1"),
        ("roll x = 2d6, again if 6", 0, "6", "again if die == 6"),
        ("roll x = 2d6, count die == 4 or 5 or 6", 0, "die == 4 or 5 or 6", "die in [4, 5, 6]"),
        ('x = unit.crew == "green" or "regular"', 0, 'unit.crew == "green" or "regular"', 'in ["green", "regular"]'),
        ("x = range != 1 and 2", 0, "range != 1 and 2", "not range in [1, 2]"),
        ("x = range == 1 or 2 and turn > 1", 0, "range == 1 or 2 and turn > 1", "range in [1, 2]"),
        ('if range > 12" and range < 36": |     stop', 0, '12"', "Write 12 in place"),
        ("x = 30cm", 0, "30cm", "Write 30 in place"),
        ("x = 3+", 0, "3+", "Write 3 in place"),
        ("roll x = 2d6, highest 1, again if die == 6", 0, "again", "cannot have both"),
        ("roll x = 2 fate", 0, "roll x = 2 fate", 'count die == "blank"'),
        ('roll x = fate, count die == "skul"', 0, "skul", '"skull"'),
        ("x = 2d6", 0, "2d6", "roll result = 2d6"),
        ("x = unit.hul", 0, "hul", 'Write "hull"'),
        ("x = 2x", 0, "2x", "Write 2 *"),
        ("x = (1 + 2", 0, "(", "missing )"),
        ("x = hull", 0, "hull", "unit.hull"),
        ("x = unit.crew + 1", 0, "unit.crew", "is a word"),
        ("x = unit.crew == green", 0, "green", "in quotes"),
        ("x = to_hit(range)", 0, "to_hit(range)", "to_hit(row, column)"),
        ("x = floor(range)", 0, "floor", '"down"'),
        ("x = 1 < range < 3", 0, "1 < range < 3", "1 < range and range < 3"),
        ("fires = 1", 0, "fires", "unit.fires"),
        ("unit.hull = 3", 0, "unit.hull", "mark 1 on unit.hull"),
        ("unit.speed = 3", 0, "unit.speed", "worked out"),
        ("mark 2 on target", 0, "target", "target.hull"),
        ("mrak 2 on target.hull", 0, "mrak", "Write mark"),
        ('say "{unti} fires"', 0, "unti", '"unit"'),
    ],
)
def test_one_slip_in_the_rules_is_one_mistake(rules, line, words, advice):
    (mistake,) = mistakes_in(with_rules(rules))
    assert (mistake.line, mistake.words) == (FIRST_RULE + line, words)
    assert advice in mistake.advice


@pytest.mark.parametrize(
    ("right", "wrong", "advice"),
    [
        ('"Boats"', "Boats", 'Put "Boats" in quotes'),
        ('"Boats"', '"Boats', "never closed"),
        ('name = "Boats"', 'name: "Boats"', "then ="),
        ('"Fire"]', '"Fire"', "A ] is missing"),
        ('"hull.left == 0"', "hull.left == 0", "formula in quotes"),
        ("max = 3 }", "max = 3", "A } is missing"),
        ("[6, 5]", "[6+, 5+]", "Write 6 in place of 6+"),
        ("[6, 5]", "[6, -]", 'Put "-" in quotes'),
        ('"up to 6"', "1:2", 'Put "1:2" in quotes'),
        ('"up to 6"', '"up to 6""', 'inch mark: "up to 6"'),
        ("number = 12", "switch = no", "Write false"),
        ("number = 12", "switch = Yes", "Write true"),
        ("number = 12", 'number = 12", max = 36"', 'Write 12 in place of 12"'),
        ("hull = 4", 'fires = "3+"', "Write 3 in place of 3+"),
        ("hull = 4", "hull = 2d6", "Only the rules throw dice"),
        ("[sheet]", "[sheets]", 'Write "sheet"'),
        ("{ track = 12,", "{ trak = 12,", 'Write "track"'),
        ("{ number = 0, min = 0, max = 3 }", "8", "{ number = 8 }"),
        ("6 - hull.rows_lost", "speed + 1", "speed needs speed"),
        ("[6, 5]", "[6]", "1 value for 2 columns"),
        ("hull = 4", "hul = 4", 'Write "hull"'),
        ("hull = 4", "fires = 4", "Write 3 or less"),
        ("hull = 4", "speed = 4", "worked out"),
        ("shots = 2", 'shots = "2"', "no quotes"),
        ('"Barge"', '"Barge"\nCrew = "green"', "capitals make no difference"),
        ('"GREEN"', '"grean"', 'Write "green"'),
        ('phase = "Fire"', 'phase = "Fier"', 'Write "Fire"'),
        ('"unit.guns"', '"unit.gun"', 'Write "unit.guns"'),
    ],
)
def test_one_slip_in_the_toml_is_one_mistake_on_its_line(right, wrong, advice):
    (mistake,) = mistakes_in(GAME.replace(right, wrong))
    assert mistake.line == GAME[: GAME.index(right)].count("\n") + 1 + 2 * wrong.count("\n")
    assert advice in mistake.advice


@pytest.mark.parametrize("others", ['["8+", "-"]', "[8, 7]"])
def test_a_tables_3_plus_is_explained_where_it_is_counted_with(others):
    text = with_rules('roll x = d6, count die >= to_hit(range, "green")').replace("[6, 5]", '["6+", "5+"]')
    text = text.replace("[8, 7]", others).replace("[10, 9]", others)
    (mistake,) = mistakes_in(text)
    assert "Write 6 in place of 6+" in mistake.advice


@pytest.mark.parametrize("columns", ['["1:2", "3 : 2"]', '["1:2 or less", "1.5:1+"]'])
@pytest.mark.parametrize(("odds", "cell"), [("1 / 9", 6), ("1 / 2", 6), ("149 / 100", 6), ("3 / 2", 5), ("40", 5)])
def test_odds_round_down_to_a_column(columns, odds, cell):
    game = read_game(with_rules(f"x = to_hit(1, {odds})").replace('["green", "regular"]', columns))
    assert evaluate(game.actions["fire"].rules[0].value, Scope(game)) == cell


def test_odds_with_a_dash_are_explained():
    (mistake,) = mistakes_in(with_rules("x = to_hit(1, range)").replace('["green", "regular"]', '["1-1", "2-1"]'))
    assert "with a colon" in mistake.advice


def test_rules_that_are_never_closed_are_told_where_they_begin():
    (mistake,) = mistakes_in(GAME.replace("stop\n'''", "stop\n[actions.ram]\nrules = '''\nstop\n'''"))
    assert (mistake.line, mistake.words) == (FIRST_RULE - 1, "'''")


def test_two_spellings_of_one_key_are_a_mistake():
    (mistake,) = mistakes_in(GAME.replace("[sheet]", "[sheet]\narmor.track = 1\narmour.track = 2"))
    assert (mistake.line, mistake.words) == (8, "armour")


def test_a_missing_target_is_told_once():
    (mistake,) = mistakes_in(with_rules("target rolls x = d6 | mark x on target.hull").replace('target = "enemy"', ""))
    assert 'target = "enemy"' in mistake.advice


def test_all_mistakes_come_at_once_in_the_order_of_their_lines():
    text = (
        with_rules("x = unit.hul | if x = 1: |     mark 1 on unit")
        .replace('"Boats"', "Boats")
        .replace("hull = 4", "hul = 4")
    )
    assert [mistake.line for mistake in mistakes_in(text)] == [2, 22, FIRST_RULE, FIRST_RULE + 1, FIRST_RULE + 2]


def test_lark_is_loaded_only_when_a_file_is_read():
    code = "import sys, recordsheet.games.written.rules.language.reader; print('lark' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


def gives_a_game_or_clear_mistakes(text):
    try:
        return bool(read_game(text).name)
    except Mistakes as refused:
        lines = len(re.findall("[\r\n]", text)) + 1
        is_clear = not re.search("Traceback|[Tt]oken|[Pp]arser|<class", str(refused))
        return (
            is_clear and refused.mistakes and all(1 <= each.line <= lines and each.advice for each in refused.mistakes)
        )


WORDS = "unit target guns fate die d6 if else elif for in not roll mark say count as sum name list true nan 1.5"
MARKS = "''' [] {} 1979-05-27 [game] [[designs]] [[examples]]"
SCRAPS = st.sampled_from([*"()[]{}\"'=,.:+-*/#\n\t\\“0", "\n    ", *WORDS.split(), *MARKS.split()])
EDITS = st.tuples(st.integers(0, 999), st.integers(0, 2), SCRAPS)


@FUZZ
@given(game_files(again=True))
def test_random_games_have_no_mistakes(text):
    assert read_game(text).actions["attack"].rules


@FUZZ
@given(game_files(again=True), st.lists(EDITS, min_size=1, max_size=4))
def test_a_damaged_file_gives_a_game_or_clear_mistakes(text, edits):
    pieces = re.findall(r"\w+|\W", text)
    for place, length, scrap in edits:
        start = place * len(pieces) // 1000
        pieces[start : start + length] = [scrap]
    assert gives_a_game_or_clear_mistakes("".join(pieces))


@FUZZ
@given(st.text() | st.lists(SCRAPS).map(" ".join))
def test_any_text_gives_a_game_or_clear_mistakes(text):
    assert gives_a_game_or_clear_mistakes(text)
    assert gives_a_game_or_clear_mistakes(with_rules(text))
