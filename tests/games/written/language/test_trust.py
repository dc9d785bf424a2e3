"""Each limit allows its edge and refuses one more, by name, in a process with little time and memory."""

import subprocess
import sys
from functools import partial

import pytest

from recordsheet.games.written.rules.language import limits, rolls
from recordsheet.games.written.rules.language.formulas import Scope, Work, evaluate
from recordsheet.games.written.rules.language.reader import read_game
from recordsheet.text.errors import Refusal

START = '[game]\nname = "Edge"\n'


def read(text):
    return read_game(START + text)


def rules(*lines):
    return read("end_of_turn = '''\n" + "\n".join(lines) + "'''")


def many(pattern, count, between="\n"):
    return between.join(pattern.format(place, place + 1) for place in range(count))


def work_out(formula, times=1):
    game = rules(f"x = {formula}")
    scope = Scope(game, work=Work())
    for _ in range(times):
        evaluate(game.end_of_turn[0].value, scope)


def explode(dice):
    game = rules("roll x = d6, again if die == 6")
    throwing = rolls.throwing(game.end_of_turn[0], Scope(game))
    next(throwing)
    for _ in range(dice - 1):
        throwing.send([6])


EDGES = [
    (limits.MOST_CHARACTERS, lambda n: read("#" * (n - len(START)))),
    (limits.LONGEST_RULES, lambda n: rules((many("x = {:05}", n // 10) + " " * 10)[:n])),
    (limits.LONGEST_LINE, lambda n: rules("x" * (n - 2) + "=1")),
    (limits.LONGEST_TEXT, lambda n: read(f"about = '{'a' * n}'")),
    (limits.DEEPEST_BLOCK, lambda n: rules(*(" " * depth + "if true:" for depth in range(n)), " " * n + "stop")),
    (limits.MOST_BRANCHES, lambda n: rules("if true:", " stop", *["elif true:", " stop"] * n)),
    (limits.DEEPEST_FORMULA, lambda n: work_out("abs(" * (n - 1) + "1" + ")" * (n - 1))),
    (limits.DEEPEST_FORMULA, lambda n: read("[sheet]\nf0.number = 1\n" + many("f{1}.formula = 'f{0}'", n))),
    (limits.MOST_FIGURES, lambda n: read("[sheet]\n" + many("f{}.number = 1", n))),
    (limits.MOST_NAMES, lambda n: rules(many("x{} = 1", n))),
    (
        limits.MOST_ROWS,
        lambda n: read("[sheet]\nl.list = {}\n[[designs]]\nname = 'A'\n" + many("[[designs.l]]\nname = '{}'", n)),
    ),
    (limits.MOST_TABLE_ROWS, lambda n: read("[tables.t.rows]\n" + many("{} = 1", n))),
    (limits.MOST_FACES, lambda n: read(f"[dice]\nbig = {[1] * n}")),
    (limits.MOST_FACES, lambda n: rules(f"roll x = d{n}")),
    (limits.MOST_DICE, lambda n: rules(f"roll x = {n}d6")),
    (limits.MOST_DICE, explode),
    (limits.LONGEST_TRACK, lambda n: read(f"[sheet]\nhull.track = {n}")),
    (limits.LARGEST_NUMBER, lambda n: read(f"[sheet]\nx.number = {-n}")),
    (limits.LARGEST_NUMBER, lambda n: work_out(f"{n - 2} + 2")),
    (limits.FINEST_FRACTION, lambda n: work_out(f"1 / 1000000000 / 1000000000 / {n - 10**18 + 1}")),
    (limits.MOST_WORK, partial(work_out, "1")),
]
FLOODS = [
    "x = " + "[" * 400_000,
    "x = " + "9" * 400_000,
    "a." * 200_000 + "a = 1",
    "end_of_turn = '''" + "?\n" * 45_000 + "'''",
    "end_of_turn = '''" + many("x = unit.nothing{}", 4_000) + "'''",
    "cost = '" + "(" * 60 + "1" + " in [1, 2, 3])" * 60 + "'",
    "cost = '" + "-" * 990 + "1'",
    "[sheet]\n" + many("f{0}.formula = 'f{1} + f{1}'", 199),
    many("key{} = 1", 30_000),
    "x = " + "a " * 200_000,
    "x = " + '"\\' * 200_000,
    "x = " + '"""x\\' * 90_000,
]


def try_every_limit():
    for limit, attempt in EDGES:
        attempt(limit)
        with pytest.raises(Refusal, match=f"limit of (1 in )?{limit:,}"):
            attempt(limit + 1)
    for flood in FLOODS:
        with pytest.raises(Refusal) as refused:
            read(flood)
        assert len(str(refused.value)) < 30_000


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="The caps are Linux's.")
def test_each_limit_holds_at_its_edge_under_a_cap_on_time_and_memory():
    code = (
        "import resource, runpy; resource.setrlimit(resource.RLIMIT_AS, (2**29, 2**29)); "
        f"resource.setrlimit(resource.RLIMIT_CPU, (60, 60)); runpy.run_path({__file__!r})['try_every_limit']()"
    )
    ended = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert ended.returncode == 0, ended.stderr
