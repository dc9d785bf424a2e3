"""Seats phones around a laptop's battle, with no server between."""

from desks import desk_at
from phone_client import Seated

from recordsheet.engine.state.viewer import SHARED
from recordsheet.files.library.library import BUILT_IN
from recordsheet.web.table.table import Table


def seated(name, *roles, steps=0):
    laptop = desk_at(name, steps=steps)
    laptop.viewer, table = SHARED, Table(laptop.live, BUILT_IN)
    return laptop, *(Seated(table, role) for role in roles)


def headings(phone):
    return [question["heading"] for question in phone.questions]


def at_the_missile():
    laptop, rebels, un = seated("example-combat", "Rebels", "UN", steps=23)
    un.aim("Bulldog", "Mason #2", "8")
    for row in un.view["form"]["rows"]:
        if (boxes := row["controls"][0])["label"] == "Bolo missile":
            assert not un.send(do="choose", form="fire", control=boxes["id"], option=boxes["options"][0]["value"])
    assert not any([un.go(), un.answer(9, 9)])
    return laptop, rebels, un
