"""A link belongs to a role, whatever its side is called."""

from desks import desk_at

from recordsheet.engine.actions.edits import RemoveUnit, RenameSide
from recordsheet.play.desks.roles import REFEREE, SPECTATOR, Role
from recordsheet.web.links import Links, keep_links, recall_links


def test_no_two_roles_have_one_name():
    sides = ["Referee", "referee", "SPECTATOR", "Referee (side)", "Referee (side) (side)", "UN"]
    names = [role.name for role in (*(Role("side", side) for side in sides), REFEREE, SPECTATOR)]
    assert len(set(names)) == len(names)
    assert names[:3] + names[-3:] == [
        "Referee (side)",
        "referee (side)",
        "SPECTATOR (side)",
        "UN",
        "Referee",
        "Spectator",
    ]


def test_a_side_called_referee_keeps_its_link_and_is_told_from_the_referee(shared, join):
    link = shared.window.phones.sharing.links()[Role("side", "UN")]
    shared.live.play(RenameSide(side="UN", name="Referee"))
    assert shared.window.phones.sharing.links()[Role("side", "Referee")] == link
    side, referee = join(shared, "Referee (side)").view["overview"], join(shared, "Referee").view["overview"]
    assert [(each["role"], each["side"]) for each in (side, referee)] == [
        ("Referee (side)", "Referee"),
        ("Referee", ""),
    ]


def followed():
    live, links = desk_at("example-combat").live, Links()
    links.follow(live.battle)
    live.listeners.append(lambda _: links.follow(live.battle))
    return live, links, {side: link.key for side, link in links.sides.items()}


def test_a_side_that_takes_the_name_of_one_that_left_does_not_take_its_link():
    live, links, keys = followed()
    for unit in [unit for unit in live.battle.units.values() if unit.side == "Rebels"]:
        live.play(RemoveUnit(unit=unit.id))
    live.play(RenameSide(side="UN", name="Rebels"))
    assert links.sides["Rebels"].key == keys["UN"]
    live.undo()
    assert {side: link.key for side, link in links.sides.items()} == keys


def test_a_side_that_has_lost_its_first_unit_keeps_its_link_when_it_is_renamed(home):
    live, links, keys = followed()
    live.play(RemoveUnit(unit=links.sides["UN"].first_unit))
    live.play(RenameSide(side="UN", name="Blue"))
    keep_links("table", links)
    assert recall_links("table").keys()[Role("side", "Blue")] == keys["UN"]
