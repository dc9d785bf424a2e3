"""An Ultracombat battle: its elements, its house rules, the cards, and whose activation it is."""

from collections.abc import Sequence
from typing import Annotated, Self

from msgspec import Meta

from recordsheet.engine.state import battle
from recordsheet.engine.state.battle import Moment, Numbered, unused_in_side
from recordsheet.engine.state.record import Record
from recordsheet.games.ultracombat.rules.element import Element
from recordsheet.text.limits import Name
from recordsheet.text.words import unused_names

MOST_CARDS = 1_000


class HouseRules(battle.HouseRules, frozen=True, kw_only=True):
    save_first: bool = False
    first_attack_one_ap: bool = False
    twenty_only_on_miss: bool = False
    swap_spotting_bonuses: bool = False
    pinned_tests_at_once: bool = False
    hesitant_tests: bool = False
    moving_after_unloading: bool = False


class Card(Record, frozen=True, kw_only=True):
    side: Name
    name: Name
    played: bool = False


class Battle(battle.Battle[Element], frozen=True, kw_only=True):
    house_rules: HouseRules = HouseRules()
    phase: int = 1
    active: tuple[int, ...] = ()
    """The element that is activating, or a leader and his team."""
    picked: tuple[int, ...] = ()
    """The elements that were picked with it, and go next."""
    tracked: bool = False
    """Whether the players use the app to pick. If they do not, nobody is warned of acting out of turn."""
    has_spotting: bool = False
    """Whether they have used it to spot."""
    cards: Annotated[tuple[Card, ...], Meta(max_length=MOST_CARDS)] = ()

    def in_play(self) -> list[Element]:
        return [element for element in self.units.values() if element.in_play]

    def has_surrendered(self, unit: Element) -> bool:
        return unit.condition.status == "surrendered"

    @property
    def has_begun(self) -> bool:
        return self.phase > 1 or any(element.activity.activated for element in self.units.values())

    @property
    def may_have_secrets(self) -> bool:
        return super().may_have_secrets or any(not card.played for card in self.cards) or bool(self.picked)

    def has_shown(self, unit_id: int, turn: int) -> bool:
        """A pick is a secret until it activates, or its phase ends."""
        has_activated = unit_id in self.units and self.units[unit_id].activity.activated
        return self.phase > turn or (has_activated and unit_id not in self.picked)

    @property
    def follows_sightings(self) -> bool:
        return self.tracked or self.has_spotting

    def acting(self) -> list[Element]:
        return [self.units[key] for key in self.active if key in self.units and self.units[key].in_play]

    @property
    def mid_activation(self) -> bool:
        """An element with no AP left is done, so the next pick need not wait for anyone to say so.

        A blip waits, or the enemy would learn how many AP it has.
        """
        return bool(self.picked) or any(element.ap_left or element.is_blip for element in self.acting())

    def interrupted(self) -> list[Element]:
        return [element for element in self.in_play() if element.activity.interrupted and element.ap_left]

    def leader_of(self, element: Element) -> Element:
        """Give the leader that it activates with, or else itself. A team falls apart when its leader is out."""
        leader = self.units.get(element.team or 0)
        return leader if leader is not None and leader.in_play else element

    def fire_team_of(self, element: Element) -> list[Element]:
        leader = self.leader_of(element)
        return [leader, *(other for other in self.in_play() if other.team == leader.id != other.id)]

    def to_activate(self) -> list[Element]:
        """List one element for each team, and every other element that has neither had its turn nor lost it."""
        waiting = [element for element in self.in_play() if not element.activity.activated]
        able = [element for element in waiting if not self.loses_activation(element)]
        # A pinned leader is still picked for the rest of his team.
        to_pick = {e.id if (leader := self.leader_of(e)).activity.activated else leader.id for e in able}
        return [element for element in waiting if element.id in to_pick]

    def loses_activation(self, element: Element) -> bool:
        return element.is_newly_pinned and not self.house_rules.pinned_tests_at_once

    def passengers(self, vehicle: Element) -> list[Element]:
        """A hidden reserve is not on the table, so it rides only in a vehicle that is hidden too."""
        aboard = (element for element in self.units.values() if element.aboard == vehicle.id)
        aboard = (element for element in aboard if element.withdrawn == vehicle.withdrawn)
        return [element for element in aboard if vehicle.is_hidden or not element.is_hidden]

    def names(self, keys: Sequence[int]) -> list[str]:
        return [self.units[key].name for key in keys if key in self.units]

    def without(self, unit_id: int) -> Self:
        """Nothing goes on pointing at it."""

        def others(keys: tuple[int, ...]) -> tuple[int, ...]:
            return tuple(key for key in keys if key != unit_id)

        unlinked = (
            element.but(
                team=None if element.team == unit_id else element.team,
                aboard=None if element.aboard == unit_id else element.aboard,
                spotted=others(element.spotted),
                told=others(element.told),
            )
            for element in self.units.values()
            if element.id != unit_id
        )
        return super().without(unit_id).with_units(unlinked).but(active=others(self.active), picked=others(self.picked))

    def with_side_renamed(self, side: str, name: str) -> Self:
        cards = tuple(card.but(side=name) if card.side == side else card for card in self.cards)
        return super().with_side_renamed(side, name).but(cards=cards)

    def squad_of(self, element: Element) -> list[Element]:
        """List its squad, itself among them. A side's elements that have no squad go together."""
        return [other for other in self.units.values() if (other.side, other.squad) == (element.side, element.squad)]

    def joining(self, units: Sequence[Element]) -> tuple[Element, ...]:
        """A second squad of a kind is a squad of its own, with its own NCO."""
        taken = {element.squad for element in self.units.values()}
        squads = list(dict.fromkeys(element.squad for element in units if element.squad))
        given = dict(zip(squads, unused_names(squads, taken), strict=True))
        wanted = list(dict.fromkeys((element.side, element.squad) for element in units if element.squad))
        here = [(element.side, element.own_squad) for element in self.units.values()]
        own_names = dict(zip(wanted, unused_in_side(wanted, here), strict=True))

        def in_its_squad(element: Element) -> Element:
            name, own = given.get(element.squad, ""), own_names.get((element.side, element.squad), "")
            return element.but(squad=name, squad_numbered=None if name == own else Numbered(own=own, given=name))

        return super().joining([in_its_squad(element) for element in units])

    def under_own_names(self, units: Sequence[Element]) -> tuple[Element, ...]:
        """A squad stays together, even with an element that was moved into it later."""
        own = {element.squad: element.own_squad for element in units if element.own_squad != element.squad}
        others = {element.squad for element in units} - own.keys()
        names = dict(zip(own, unused_names(own.values(), others), strict=True))
        in_squads = [
            element.but(squad=names.get(element.squad, element.squad), squad_numbered=None) for element in units
        ]
        return super().under_own_names(in_squads)


def moment(battle: Battle) -> Moment:
    return Moment(period="phase", number=battle.phase)
