"""The wording of messages, apart from any battle."""

import msgspec
import pytest

from recordsheet.text import messages
from recordsheet.text.messages import Fitted, Message, Narrator, Reference, Secret, list_of, say, sum_of, tally_of


@pytest.mark.parametrize(
    ("message", "words"),
    [
        (say("{n:# hit|# hits}", n=1), "1 hit"),
        (say("{n:# hit|# hits}", n=2.5), "2.5 hits"),
        (say("{all} {all:is|are} out", all=list_of("AB")), "A and B are out"),
        (say("{all}", all=list_of("ABCDEF", most=4)), "A, B, C and 3 more"),
        (say("{all}", all=list_of("ABC", "or")), "A, B or C"),
        (say("{n:signed} {m:spelled} {big:,}", n=-2, m=3, big=12000), "−2 three 12,000"),
        (say("{word:capital}", word=say("left")), "Left"),
        (say("{terms}", terms=sum_of([("Base", 11), ("range", 0), ("cover", -2)])), "Base 11 − cover 2"),
        (say("{names}", names=tally_of(["AK", "AK", "RPG"])), "2 × AK and RPG"),
        (say("{fit}", fit=Fitted("a long wording", "brief", 5)), "brief"),
        (say("{name} fires", name="{name} {0} %s"), "{name} {0} %s fires"),
    ],
)
def test_a_message_is_worded_and_reads_back_from_json(message, words):
    assert str(message) == words
    assert msgspec.json.decode(msgspec.json.encode(message), type=Message) == message


class Outsider(Narrator):
    def name(self, reference):
        return None if reference.secret_of else reference.name

    def may_read(self, secret):
        return False


def test_what_a_viewer_may_not_know_of_is_covered_or_left_out():
    seen, hidden = Reference("unit", 1, "Scout"), Reference("unit", 2, "Ambush", "South")
    lines = [
        say("{units} {units:joins|join}.", units=list_of([seen, hidden])),
        say("{unit} is edited.", unit=hidden),
        say("South holds {card}.", card=Secret("South", "Smoke", say("a card"))),
    ]
    assert Outsider().each(lines) == ("Scout joins.", "South holds a card.")
    assert Narrator().each(lines) == ("Scout and Ambush join.", "Ambush is edited.", "South holds Smoke.")


def test_a_catalogue_can_reorder_a_sentence(monkeypatch):
    monkeypatch.setattr(messages, "CATALOGUE", {"{a} hits {b}.": "{b} is hit by {a}."})
    assert str(say("{a} hits {b}.", a="Red", b="Blue")) == "Blue is hit by Red."
