"""The table's own modifiers and markers between two phones and the laptop."""

from desks import desk_at
from phone_client import Seated

from recordsheet.engine.actions.table_rules import SetMarker, SetModifier
from recordsheet.engine.state.markers import NOTES, marker_key
from recordsheet.engine.state.table_rules import TableMarker, TableModifier
from recordsheet.files.library.library import BUILT_IN
from recordsheet.web.table.table import Table

TICKS = "The table's modifiers"


def seated():
    live = desk_at("example-combat").live
    live.play(SetModifier(name="Flare", modifier=TableModifier(name="Flare", value=-1)))
    live.play(SetMarker(name="Smoke", marker=TableMarker(name="Smoke", targeted=2, reminder="It drifts.")))
    table = Table(live, BUILT_IN)
    return live, Seated(table, "Rebels"), Seated(table, "UN")


def test_a_marker_from_one_phone_reaches_the_shot_that_another_is_choosing(qapp):
    live, rebels, un = seated()
    un.aim("Prescott B", "Mason #2")
    assert not un.choose(TICKS, "Flare: 1 easier")
    smoke = {"do": "mark", "field": marker_key("Smoke"), "text": "yes", "was": "no"}
    assert un.send(unit=un.unit("Mason #2")["id"], **smoke)
    assert not rebels.send(unit=rebels.unit("Mason #2")["id"], **smoke)
    assert un.labels(TICKS) == ["Flare: 1 easier"]
    assert un.labels("Markers") == ["Smoke on target: 2 harder"]
    assert un.control(TICKS)["ticked"] and un.control("Markers")["ticked"]
    assert "Smoke" in [trouble["text"] for trouble in un.unit("Mason #2")["troubles"]]
    assert not un.go()
    assert live.history.bookmark.pending[0].action["ticked"] == ["modifier:flare"]
    rebels.aim("Mason #2", "Prescott B")
    assert rebels.control("Reminder")["text"] == "Smoke on Mason #2: It drifts."


def test_a_phone_writes_its_own_units_notes(qapp):
    live, rebels, un = seated()
    notes = {"do": "mark", "field": NOTES, "text": "Low on fuel.", "was": ""}
    assert un.send(unit=un.unit("Mason #1")["id"], **notes)
    assert not rebels.send(unit=rebels.unit("Mason #1")["id"], **notes)
    assert live.battle.unit(1).notes == "Low on fuel."
