"""What the checker lets through is played, or is refused in words."""

import re
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from random_games import game_files
from reading import worded

from recordsheet.files.library.library import BUILT_IN
from recordsheet.files.scripts.playback import Playback
from recordsheet.files.scripts.script import read_script
from recordsheet.games.written.rules.language.limits import MOST_ACTION_DICE, MOST_STATEMENTS, MOST_WORK
from recordsheet.text.errors import Refusal

SWAPS = [
    *("unit", "target", "turn", "aimed", "die", "value1", "value2", "hull", "size", "guns", "lost", "name", "left"),
    *('"small"', "unit.guns", 'unit.guns["Bow"]', "target.hull", "0", "0.5", "-3", "999999999", "fate", "max", "any"),
]
SMALL = """\
[game]
name = "Edge"
[sheet]
guns = {{ list = {{}} }}
[actions.attack]
target = "enemy"
rules = '''{}'''
[[designs]]
name = "First"
guns = [{{ name = "Bow" }}, {{ name = "Stern" }}]
[[designs]]
name = "Second"
"""


def attack(text, folder):
    (folder / "game.toml").write_text(text, "utf-8")
    script = {
        "game": "game.toml",
        "units": [{"name": "A", "side": "East", "design": "First"}, {"name": "B", "side": "West", "design": "Second"}],
        "steps": [{"do": "attack", "unit": "A", "target": "B"}],
    }
    playback = Playback(read_script(script, folder / "script.toml", BUILT_IN, "test"), rng=Random(1))
    playback.play_all()
    return worded(playback.history[-1])


@settings(max_examples=40)
@given(game_files(again=True), st.randoms(use_true_random=False))
def test_a_game_with_a_word_swapped_is_played_or_refused(tmp_path, text, rng):
    assert attack(text, tmp_path)
    words = list(re.compile(r"\w+").finditer(text, text.index("'''"), text.rindex("'''")))
    for word in rng.sample(words, 5):
        with suppress(Refusal):
            assert attack(text[: word.start()] + rng.choice(SWAPS) + text[word.end() :], tmp_path)


def test_an_action_plays_statements_up_to_the_limit(tmp_path):
    assert attack(SMALL.format(f"repeat {MOST_STATEMENTS - 1}:\n x = 1"), tmp_path)
    with pytest.raises(Refusal, match=f"limit of {MOST_STATEMENTS:,} statements"):
        attack(SMALL.format(f"repeat {MOST_STATEMENTS}:\n x = 1"), tmp_path)


@pytest.mark.parametrize(
    ("rules", "limit"),
    [
        (f"repeat {MOST_ACTION_DICE // 100}:\n roll x = 100d6\nroll y = d6", f"{MOST_ACTION_DICE:,} dice"),
        ("repeat 9999:\n x = " + "sum(" * 12 + "1" + " for gun in unit.guns)" * 12, f"{MOST_WORK:,} steps"),
    ],
)
def test_a_loop_cannot_get_round_the_other_limits(tmp_path, rules, limit):
    with pytest.raises(Refusal, match=f"limit of {limit}"):
        attack(SMALL.format(rules), tmp_path)
