"""What the opponent knows of who can see whom, and what it asks when it does not."""

from collections.abc import Iterator
from math import inf

from recordsheet.engine.actions.action import Action
from recordsheet.engine.log.entries import Entry
from recordsheet.engine.log.solo_notes import Sighting, Told
from recordsheet.games.ultracombat.rules import spotting
from recordsheet.games.ultracombat.rules.aim import Attack, known_modifiers
from recordsheet.games.ultracombat.rules.battle import Battle
from recordsheet.games.ultracombat.rules.element import Element
from recordsheet.games.ultracombat.rules.orders import Order, Orders
from recordsheet.games.ultracombat.rules.spotting import Spot, SpotModifier
from recordsheet.games.ultracombat.solo import menace
from recordsheet.games.ultracombat.solo.menace import Situation
from recordsheet.games.ultracombat.solo.volleys import CONTACT, COVER, GROUNDED, NEAR, can_hurt
from recordsheet.solo.steps import Candidate, Detail

_VIEW = "view"
_VIEWS: dict[Told, tuple[SpotModifier, ...]] = {
    "level": (),
    "from above": ("higher",),
    "from below": ("lower",),
    "hidden": ("hidden",),
}


def targets(situation: Situation, element: Element) -> list[Element]:
    """List the enemies on the table that it has a weapon for."""
    weapons = menace.weapons_left(element, element.condition.fallen)
    on_foot = (enemy for enemy in situation.enemies if enemy.aboard not in situation.battle.units)
    return [enemy for enemy in on_foot if any(can_hurt(weapon, enemy) for weapon in weapons)]


def known(situation: Situation, element: Element, target: Element) -> Sighting | None:
    """Give a sighting that says all that a shot needs, or that there is no shot."""
    sighting = situation.knowledge.sighting(element.id, target.id)
    if sighting is None or not sighting.seen or COVER in sighting.details:
        return sighting
    # Cover goes with the target, as it does on the players' own form.
    cover = _cover_in(situation.knowledge.fresh, situation, target)
    return None if cover is None else sighting.but(details={**sighting.details, COVER: cover})


def _cover_in(sightings: dict[tuple[int, int], Sighting], situation: Situation, target: Element) -> bool | None:
    of_it = (sightings.get((friend.id, target.id)) for friend in situation.own)
    return next((bool(each.details[COVER]) for each in of_it if each and COVER in each.details), None)


def likely_cover(situation: Situation, target: Element) -> bool:
    knowledge = situation.knowledge
    told = (_cover_in(sightings, situation, target) for sightings in (knowledge.fresh, knowledge.latest))
    return next((cover for cover in told if cover is not None), target.vehicle is None)


def candidate(situation: Situation, element: Element, target: Element) -> Candidate:
    if situation.is_scripted:  # A step names every modifier that applies.
        return Candidate(
            target.id,
            (),
            (
                Detail(COVER, "Target in cover", (False, True), False),
                Detail(GROUNDED, "Gone to ground", (False, True), bool(known_modifiers(target))),
            ),
        )
    details = [Detail(COVER, "Target in cover", (False, True), likely_cover(situation, target))]
    if target.id not in element.spotted:
        details.append(Detail(_VIEW, "Seen", tuple(_VIEWS), "level"))
    can_close = element.vehicle is None and target.vehicle is None
    return Candidate(target.id, (CONTACT, NEAR, inf) if can_close else (), tuple(details))


def spot_at(situation: Situation, element: Element, sighting: Sighting) -> Spot:
    battle = situation.battle
    view = _VIEWS.get(sighting.details.get(_VIEW, "level"), ())
    concealed: tuple[SpotModifier, ...] = ("concealed",) if sighting.details.get(COVER) and "hidden" not in view else ()
    modifiers = spotting.known_modifiers(battle, element, battle.units[sighting.target])
    return Spot(unit=element.id, target=sighting.target, modifiers=(*modifiers, *concealed, *view))


def is_in_contact(situation: Situation, element: Element) -> bool:
    """Say whether it can see an enemy that is still dangerous, as far as is known."""
    seen = (enemy for enemy in targets(situation, element) if situation.knowledge.sees(element.id, enemy.id))
    return any(not menace.is_held_down(enemy, situation.battle) for enemy in seen)


def sightings_in(action: Action) -> Iterator[Sighting]:
    """Whoever looks for an element or attacks it has a line of sight, and that runs both ways."""
    if isinstance(action, Attack | Spot):
        cover = not {"cover", "concealed", "hidden"}.isdisjoint(action.modifiers)
        inches = CONTACT if isinstance(action, Attack) and action.melee else None
        yield Sighting(unit=action.unit, target=action.target, inches=inches, details={COVER: cover})
        yield Sighting(unit=action.target, target=action.unit, inches=inches)


def moved_by(action: Action) -> list[int]:
    orders = action.orders if isinstance(action, Orders) else [action] if isinstance(action, Order) else []
    return [order.unit for order in orders if order.order in {"move", "embark", "disembark"}]


def driven_in(entry: Entry, battle: Battle) -> list[int]:
    """Name the vehicle that a passenger has moved. He may have got out since, so the entry's effects count too."""
    started = {
        effect.path[1] for effect in entry.effects if effect.path[2:] == ("moving",) and bytes(effect.new) == b"true"
    }
    driver = battle.units.get(entry.action["unit"]) if entry.action.get("order") == "move" else None
    return [key for key in battle.units if key in started or (driver and driver.aboard == key)]
