"""A message that was altered by hand is refused or reads harmlessly."""

import json
import sqlite3
import zlib
from contextlib import closing

import pytest
from table import played

from recordsheet.files.battle.file import write_battle
from recordsheet.text.messages import UNREADABLE


def nested(depth, before, after):
    return f'{before * depth}["message", ""]{after * depth}'


def filled(template, value):
    return json.dumps(["message", template, {"x": value}])


@pytest.fixture
def play_with(tmp_path, cli):
    def play(text):
        path = tmp_path / "a.battle"
        write_battle(path, played("example-combat").history)
        with closing(sqlite3.connect(path)) as connection, connection:
            (body,) = connection.execute("SELECT body FROM entries WHERE id = 2").fetchone()
            body = json.dumps(json.loads(body) | {"text": "ALTERED"}).replace('"ALTERED"', text)
            connection.execute("REPLACE INTO entries VALUES (2, ?, ?)", [body, zlib.crc32(body.encode())])
        return cli("play", path, "--json")

    return play


REFUSED = {
    "a bare sentence": '"Words."',
    "no template": '["message", 5]',
    "an unknown part": filled("{x}", ["novel", 1]),
    "nothing in a hole": filled("{x}", None),
    "a table in a hole": filled("{x}", {"a": 1}),
    "an unknown kind of reference": filled("{x}", ["reference", "novel", 1, "A"]),
    "too deep to decode": nested(100_000, '["message", "{x}", {"x": ', "}]"),
}
HARMLESS = {
    "an unknown form": (filled("{x:novel}", "words"), "Words"),
    "a width": (filled("{x:999999999999}", 5), "5"),
    "words for a number": (filled("{x:signed} {x:.0%} {x:# hit|# hits}", "a"), "A A a hits"),
    "a number for words": (filled("{x:short} {x:was} {x:spelled}", -2.5), "-2.5 -2.5 -2.5"),
    "an attribute": (filled("<{x.__class__}{y}{}>", "a"), "<>"),
    "an open brace": (filled("{x", 1), "{x"),
    "an enormous number": (filled("{x:.1f}", 10**400), UNREADABLE),
    "too deep to word": (nested(400, '["message", "{x}", {"x": ', "}]"), UNREADABLE),
    "holes that multiply": (nested(30, '["message", "{x}{x}{x}", {"x": ', "}]"), UNREADABLE),
    "a joiner that multiplies": (filled("{x}", ["list", [""] * 50_000, " " * 50_000]), UNREADABLE),
}


@pytest.mark.parametrize("fault", REFUSED)
def test_a_message_of_the_wrong_shape_is_refused_by_its_row(play_with, fault):
    outcome = play_with(REFUSED[fault])
    assert outcome.status != 0 and "row 2 of its entries table" in outcome.out + outcome.err


@pytest.mark.parametrize("fault", HARMLESS)
def test_a_message_that_makes_no_sense_reads_harmlessly(play_with, fault):
    text, words = HARMLESS[fault]
    assert play_with(text).json["steps"][1]["text"] == words
