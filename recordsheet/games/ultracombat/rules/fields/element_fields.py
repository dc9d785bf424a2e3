"""Every figure on an element's card by its key, and what a hand edit to it does."""

from msgspec.structs import replace

from recordsheet.engine.actions.procedure import Draft
from recordsheet.engine.actions.results import Statement
from recordsheet.engine.state.assumed import confirmed
from recordsheet.engine.state.fields import Field, attribute, no_such_field, shown
from recordsheet.engine.state.hidden import as_known_to_all
from recordsheet.games.ultracombat.rules.battle import Battle
from recordsheet.games.ultracombat.rules.element import SKILLS, Element, Vehicle
from recordsheet.games.ultracombat.rules.fields.figure_fields import (
    figure_field,
    shared_field,
    unknown_weapons,
    weapon_field,
)
from recordsheet.games.ultracombat.rules.fields.oddities import counts_as_a_rifle
from recordsheet.games.ultracombat.rules.morale import morale_modifier
from recordsheet.games.ultracombat.rules.vehicles import empty_wreck, set_down_on_surrender
from recordsheet.text.errors import Refusal
from recordsheet.text.limits import Count, Small
from recordsheet.text.reading import read
from recordsheet.text.words import listed, look_up

_BUILT = {"quality": "quality", "rank": "rank", "body_armor": "body armor"}
_PLAIN = {
    "name": "name",
    "side": "side",
    "squad": "squad",
    "kills": "number of kills",
    "reserve": "waiting as a reinforcement",
    "moving": "moving",
    "gone_to_ground": "gone to ground",
    "fired_suppression": "fired a suppression weapon",
}
_VEHICLE = {"armor": "armor", "open_topped": "open top", "turret": "turret", "turret_armor": "turret armor"}
_MARKERS = {"suppression": "suppression markers", "morale_markers": "morale markers"}


def field(battle: Battle, element: Element, key: str) -> Field[Element]:
    def put(changed: Element) -> Element:
        return confirmed(changed, key)

    match key.split("."):
        case [name] if name in _BUILT | _PLAIN:
            return attribute((_BUILT | _PLAIN)[name], element, name, put, built=name in _BUILT)
        case [name] if name in (*SKILLS, "ap"):
            made = attribute("AP" if name == "ap" else name.title(), element, name, put, built=True)
            text = str(element.own_ap if name == "ap" else element.skill(name))  # type: ignore[arg-type]
            return replace(made, text=text, hint="Clear it to go by the quality")
        case ["squad_name"]:
            return _squad_name(battle, element)
        case ["vehicle"]:
            return _is_vehicle(element)
        case ["vehicle", name] if name in _VEHICLE and element.vehicle:
            return attribute(_VEHICLE[name], element.vehicle, name, lambda v: put(element.but(vehicle=v)), built=True)
        case ["figures", figure, name]:
            return figure_field(element, figure, name, battle.retired.row)
        case ["shared"]:
            return shared_field(element, battle.retired.row)
        case ["weapons", weapon, name]:
            return weapon_field(element, weapon, name)
        case [("team" | "aboard") as link]:
            return _link(battle, element, link)
        case [("spotted" | "told") as sightings]:
            return _sightings(battle, element, sightings)
        case [name]:
            return _in_play(element, name)
    raise no_such_field(key)


def after_edit(draft: Draft[Battle], before: Element, element: Element) -> None:
    if element.condition.vehicle != before.condition.vehicle:
        for line in empty_wreck(draft, element.id):
            draft.explain("{fate}.", fate=line)
    if element.condition.status != before.condition.status:
        set_down_on_surrender(draft, element.id)
    if element.weapons != before.weapons:
        already = {weapon.name for weapon in unknown_weapons(before)}
        for weapon in unknown_weapons(element):
            if weapon.name not in already:
                draft.warn(counts_as_a_rifle(element, weapon))


def summary(element: Element) -> dict[str, str | Statement]:
    standing = listed(element.figure_name(figure) for figure in element.standing)
    return {
        "Status": "withdrawn" if element.withdrawn else "waiting to arrive" if element.reserve else element.state,
        "Figures": Statement(f"still standing: {standing}" if standing else "no figure is left"),
        "Crew": Statement("its crew are injured" if element.condition.injured_crew else "its crew are unhurt"),
        "Suppression markers": str(element.condition.suppression),
        "Morale markers": str(element.condition.morale_markers),
        "Morale modifier": str(morale_modifier(element)),
        "AP left": str(element.ap_left),
        "Activated": Statement("it has activated" if element.activity.activated else "it has yet to activate"),
        "Enemies spotted": str(len(element.spotted)),
        "Aboard": Statement("it is not aboard a vehicle" if element.aboard is None else "it is aboard a vehicle"),
        "Kills": str(element.kills),
    }


def _in_play(element: Element, name: str) -> Field[Element]:
    def put(condition: object) -> Element:
        return element.but(condition=condition)

    if name == "injured_crew":
        return attribute("injured crew", element.condition, name, put)
    if name in {"status", "damage"}:
        made = attribute(name, element.condition, "vehicle" if name == "damage" else name, put)
        return replace(made, write=lambda text: made.write("ready" if text.strip().lower() in {"", "none"} else text))
    if name == "activated":
        return attribute("activated", element.activity, name, lambda changed: element.but(activity=changed))
    if name in _MARKERS:
        return _markers(element, name)
    if name != "ap_left":
        raise no_such_field(name)

    def write(text: str) -> Element:
        left = read(Count, text)
        given = max(element.activity.given, left - element.own_ap)
        return element.with_activity(given=given, spent=element.own_ap + given - left, fumbled=False)

    return Field("AP left", str(element.ap_left), write)


def _markers(element: Element, name: str) -> Field[Element]:
    """Markers are kept as a difference, so that the edit means the same after an earlier volley is corrected."""
    count: int = getattr(element.condition, name)
    return Field(
        f"number of {_MARKERS[name]}",
        str(count),
        lambda text: element.with_condition(**{name: max(0, count + read(int, text))}),
        as_stored=lambda text: f"{read(Small, text or '0') - count:+}",
    )


def _squad_name(battle: Battle, element: Element) -> Field[Element]:
    """Rename the whole squad, whereas `squad` moves one element to another."""
    mates = [other for other in battle.squad_of(element) if other.id != element.id]
    made = attribute("squad's name", element, "squad", lambda changed: changed, hint="For every element of the squad")
    return replace(made, others=lambda changed: [mate.but(squad=changed.squad) for mate in mates])


def _is_vehicle(element: Element) -> Field[Element]:
    def write(text: str) -> Element:
        if not read(bool, text):
            return element.but(vehicle=None).with_condition(vehicle="ready", injured_crew=False)
        if element.figures:
            raise Refusal("a vehicle has no figures. Clear them first.")
        return element.but(vehicle=element.vehicle or Vehicle())

    return Field("being a vehicle", shown(element.vehicle is not None), write, ("yes", "no"), built=True)


def _link(battle: Battle, element: Element, link: str) -> Field[Element]:
    known = battle if element.is_concealed else as_known_to_all(battle)

    def fits(other: Element) -> bool:
        if link == "team":
            return bool(other.rank) and other.side == element.side
        return bool(other.vehicle) and battle.are_friends(other.side, element.side)

    fitting = {other.name: other.id for other in known.units.values() if other.id != element.id and fits(other)}

    def write(text: str) -> Element:
        what = "leader" if link == "team" else "vehicle"
        return element.but(**{link: look_up(text, fitting, f"{what} on its side") if text.strip() else None})

    label = "team leader" if link == "team" else "vehicle that it is aboard"
    return Field(label, listed(battle.names([getattr(element, link) or 0])), write, tuple(fitting), "Clear it for none")


def _sightings(battle: Battle, element: Element, name: str) -> Field[Element]:
    known = as_known_to_all(battle).units.values()
    enemies = {other.name: other.id for other in known if not battle.are_friends(other.side, element.side)}

    def write(text: str) -> Element:
        keys = {look_up(part.strip(), enemies, "enemy") for part in text.split(";") if part.strip()}
        return element.but(**{name: tuple(sorted(keys))})

    label = "list of enemies spotted" if name == "spotted" else "list of enemies told of"
    return Field(label, "; ".join(battle.names(getattr(element, name))), write, tuple(enemies), "With ; between names")
