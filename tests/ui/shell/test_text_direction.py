import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextLayout, QTextOption

from recordsheet.play.desks.view import LogLine
from recordsheet.text.direction import left_to_right
from recordsheet.ui.battle.log import Log
from recordsheet.ui.widgets.controls import Label, OneLine

SENTENCE = "מרכבה, נמר: 7 attacks left."
WORDS = ["מרכבה", "נמר", "7", "attacks", "left"]


def as_seen(text):
    """List the words from left to right, as Qt lays them out."""
    layout, option = QTextLayout(text), QTextOption()
    option.setTextDirection(Qt.LayoutDirection.LayoutDirectionAuto)
    layout.setTextOption(option)
    layout.beginLayout()
    line = layout.createLine()
    line.setLineWidth(2000)
    layout.endLayout()
    return sorted(WORDS, key=lambda word: line.cursorToX(text.index(word) + len(word) // 2)[0])


@pytest.mark.parametrize("kind", [Label, OneLine])
def test_a_hebrew_name_does_not_reverse_a_label(qapp, kind):
    assert as_seen(SENTENCE) != WORDS
    label = kind()
    label.say(SENTENCE)
    assert as_seen(label.text()) == as_seen(kind(SENTENCE).text()) == WORDS


def test_a_hebrew_name_does_not_reverse_the_log(qapp):
    log = Log(lambda _: LogLine(when="Turn 1", text=SENTENCE, tone="ink"))
    log.show_entries(1)
    assert as_seen(log.entries.index(0, 1).data()) == WORDS


@pytest.mark.parametrize("text", ["Mason fires.", "Žižka fires.", "מרכבה 4", left_to_right(SENTENCE)])
def test_text_that_is_already_in_order_is_left_alone(text):
    assert left_to_right(text) == text
