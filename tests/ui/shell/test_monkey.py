"""A short run of the monkey, and faults planted to show that it can fail."""

import sys

import monkey
import pytest

pytestmark = pytest.mark.slow

PLANTING = """
import ctypes, gc, sys, time
sys.path.insert(0, {tests!r})
import monkey_hands
from PySide6.QtCore import QTimer
from recordsheet.engine.log.history import History

def at_the_start(fault):
    made = monkey_hands.Hands.__init__
    monkey_hands.Hands.__init__ = lambda *arguments: (made(*arguments), QTimer.singleShot(0, fault))[0]

def lose_the_units():
    gc.unfreeze()
    for history in [thing for thing in gc.get_objects() if type(thing) is History]:
        history.battle = history.battle.but(units=dict())

reopening = sys.argv[1] == "0"
{fault}
monkey_hands.main()
"""
FAULTS = {
    "a signal": (
        "at_the_start(lambda: ctypes.string_at(0))",
        "access violation" if sys.platform == "win32" else "Segmentation fault",
    ),
    "an error": ("at_the_start(lambda: 1 / 0)", "ZeroDivisionError"),
    "a hang": ("sys.argv[3] = '1'; at_the_start(lambda: QTimer.singleShot(0, lambda: time.sleep(600)))", "Timeout"),
    "an early end": ("at_the_start(monkey_hands.QApplication.exit)", "the program ended with 0"),
    "a lost file": (
        "if reopening: import shutil; shutil.rmtree('data'); sys.argv.append('files/played.battle')",
        "the battle reopened with another log",
    ),
    "a lost unit": (
        "if reopening: at_the_start(lose_the_units)",
        "the battle reopened in another state",
    ),
}


@pytest.mark.parametrize("seed", range(len(monkey.EXAMPLES)))
def test_the_program_survives_the_monkey(seed):
    outcome = monkey.run(1000, seed)
    assert not outcome.failures, "\n".join(outcome.failures)
    assert outcome.events == 1000
    assert len(outcome.windows) >= 8


@pytest.mark.parametrize("name", FAULTS)
def test_the_monkey_notices(name):
    fault, words = FAULTS[name]
    outcome = monkey.run(3, 0, hands=("-c", PLANTING.format(tests=str(monkey.HERE), fault=fault)))
    assert len(outcome.failures) == 1
    assert words in outcome.failures[0]
