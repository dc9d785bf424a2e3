"""Builds elements from the keys of a script or a squad file, and turns them back."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated

from msgspec import Meta, field

from recordsheet.engine.state.assumed import Guesses, stored_keys, with_stored_guesses
from recordsheet.engine.state.record import Record
from recordsheet.engine.state.service import Service
from recordsheet.engine.state.table_rules import MarkerNames
from recordsheet.files.games import NO_SIDE, Shelf
from recordsheet.files.scripts.script import check_hidden
from recordsheet.games.ultracombat.rules.element import (
    MOST_FIGURES,
    Condition,
    Element,
    Figure,
    Quality,
    Rank,
    Status,
    Vehicle,
    VehicleDamage,
    Weapon,
)
from recordsheet.games.ultracombat.rules.fields.figure_fields import JOINER, UNARMED, issuing, weapon_names
from recordsheet.text.errors import Refusal, at
from recordsheet.text.limits import ROWS, Count, Label, Name, Prose, Small, Turn
from recordsheet.text.words import fold, look_up, quoted, refuse_twins

GRENADES = "Hand grenade"
_KEPT_AS_WRITTEN = ("name", "quality", "rank", "body_armor", "vehicle", "spot", "firearms", "melee", "morale", "ap")
Loadout = Annotated[str, Meta(max_length=2_000)]
Weapons = Annotated[tuple[Weapon, ...], Meta(max_length=5_000)]


class WrittenDamage(Record, frozen=True, kw_only=True):
    """What an element brings from an earlier battle."""

    fallen: Annotated[tuple[Annotated[int, Meta(ge=1, le=MOST_FIGURES)], ...], ROWS] = ()
    status: Status = "ready"
    vehicle: VehicleDamage = "ready"
    injured_crew: bool = False
    suppression: Small = 0
    morale_markers: Small = 0


class WrittenElement(Record, frozen=True, kw_only=True):
    name: Name
    quality: Quality = "average"
    rank: Rank | None = None
    figures: Annotated[tuple[Loadout, ...], Meta(max_length=MOST_FIGURES)] | None = None
    figure_names: Annotated[tuple[Label, ...], Meta(max_length=MOST_FIGURES)] = ()
    body_armor: bool = True
    vehicle: Vehicle | None = None
    shared: Annotated[tuple[Name, ...], ROWS] | None = field(default=None, name="weapons")
    spot: Count | None = None
    firearms: Count | None = None
    melee: Count | None = None
    morale: Count | None = None
    ap: Count | None = None
    team: Label = ""
    aboard: Label = ""
    assumed: Guesses = ()
    own_weapons: Weapons = ()
    """For an element whose weapon differs from another's of the same name."""


class WrittenUnit(WrittenElement, frozen=True, kw_only=True):
    side: Name
    squad: Label = ""
    reserve: bool = False
    arrives: Turn | None = None
    hidden: bool = False
    notes: Prose = ""
    markers: MarkerNames = ()
    unseen: bool = False
    kills: Small = 0
    damage: WrittenDamage = WrittenDamage()
    service: Service = Service()


class Parts(Record, frozen=True, kw_only=True):
    weapons: Weapons = ()


def checked_weapons(weapons: Sequence[Weapon]) -> dict[str, Weapon]:
    with at("weapons"):
        refuse_twins((weapon.name for weapon in weapons), "weapons")
        for weapon in weapons:
            if JOINER in weapon.name or fold(weapon.name) == UNARMED:
                raise Refusal(f"{quoted(weapon.name)} cannot be a weapon's name, since figures are written with it.")
        return {weapon.name: with_stored_guesses(weapon) for weapon in weapons}


def over(known: Mapping[str, Weapon], own: Sequence[Weapon]) -> dict[str, Weapon]:
    """Give the known weapons, with these in place of any of the same name."""
    replaced = {fold(weapon.name) for weapon in own}
    return {name: weapon for name, weapon in known.items() if fold(name) not in replaced} | checked_weapons(own)


def library_weapons(library: Shelf) -> dict[str, Weapon]:
    weapons: dict[str, Weapon] = {}
    for parts in library.parts("ultracombat"):
        assert isinstance(parts, Parts)
        weapons = over(weapons, parts.weapons)
    return weapons


def build(written: WrittenElement, element_id: int, known: Mapping[str, Weapon]) -> Element:
    """Build an element. Its team and vehicle are left for `linked`, which sees the other elements."""
    if written.vehicle is not None and written.figures:
        raise Refusal('it has both "figures" and "vehicle". Passengers are elements of their own, with "aboard".')
    element = Element(id=element_id, side=NO_SIDE, **{key: getattr(written, key) for key in _KEPT_AS_WRITTEN})
    if written.own_weapons:
        known = over(known, written.own_weapons)
    names = dict(enumerate(written.figure_names, 1))
    for number, loadout in enumerate(written.figures or (), 1):
        with at(f"figures: no. {number}"):
            element, ids = issuing(element, _named(weapon_names(loadout), known))
        element = element.but(figures=(*element.figures, Figure(id=number, name=names.get(number, ""), weapons=ids)))
    with at("weapons"):
        usual = [GRENADES] if written.vehicle is None else []
        element, ids = issuing(element, _named(usual if written.shared is None else written.shared, known))
    with at("assumed"):
        element = element.but(
            shared=ids, assumed=tuple("shared" if k == "weapons" else k for k in stored_keys(element, written.assumed))
        )
    return _in_battle(element, written) if isinstance(written, WrittenUnit) else element


def _named(names: Iterable[str], known: Mapping[str, Weapon]) -> list[Weapon]:
    return [look_up(name, known, "weapon") for name in names]


def _in_battle(element: Element, written: WrittenUnit) -> Element:
    if written.vehicle is None and written.figures is None:
        raise Refusal('it needs "figures" or "vehicle".')
    check_hidden(written.hidden, written.arrives)
    damage = written.damage
    if max(damage.fallen, default=0) > len(element.figures):
        raise Refusal(f"damage: fallen: there is no figure {max(damage.fallen)}.")
    condition = Condition(**{key: getattr(damage, key) for key in damage.__struct_fields__})
    element = element.but(side=written.side, squad=written.squad, kills=written.kills, hidden=written.hidden)
    element = element.but(reserve=written.reserve or written.arrives is not None, arrives=written.arrives or 0)
    element = element.but(unseen=written.unseen, condition=condition.but(fallen=tuple(sorted(set(damage.fallen)))))
    element = element.at_least("eliminated") if element.figures and not element.standing else element
    return element.but(old_condition=element.condition, missing=element.condition.fallen, service=written.service)


def linked(
    written: Sequence[WrittenElement], elements: Sequence[Element], others: Iterable[Element] = ()
) -> tuple[Element, ...]:
    ids = {element.name: element.id for element in (*others, *elements)}
    found = []
    for spec, element in zip(written, elements, strict=True):
        links = {}
        for key, name in (("team", spec.team), ("aboard", spec.aboard)):
            with at(f"{element.name}: {key}"):
                links[key] = look_up(name, ids, "element") if name else None
        found.append(element.but(**{key: None if link == element.id else link for key, link in links.items()}))
    return tuple(found)


def as_written(element: Element, names: Mapping[int, str], known: Mapping[str, Weapon]) -> WrittenElement:
    """Do the reverse of `build`, given each element's name by id."""
    shared = tuple(weapon.name for weapon in element.carried(element.shared))
    named = [figure.name for figure in element.figures]
    return WrittenElement(
        **{key: getattr(element, key) for key in _KEPT_AS_WRITTEN},
        figures=None if element.vehicle else tuple(element.loadout(figure) or UNARMED for figure in element.figures),
        figure_names=tuple(named) if any(named) else (),
        shared=None if shared == (() if element.vehicle else (GRENADES,)) else shared,
        team=names.get(element.team or 0, ""),
        aboard=names.get(element.aboard or 0, ""),
        assumed=element.assumed,
        own_weapons=tuple(w.but(id=0) for w in element.weapons if known.get(w.name) != w.but(id=0)),
    )


def gathered_weapons(elements: Iterable[Element]) -> dict[str, Weapon]:
    """Gather every weapon by name, from the first element that has it. A file carries them all, to open anywhere."""
    found: dict[str, Weapon] = {}
    for weapon in (weapon for element in elements for weapon in element.weapons):
        found.setdefault(fold(weapon.name), weapon.but(id=0))
    return {weapon.name: weapon for weapon in found.values()}
