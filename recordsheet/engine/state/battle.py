"""What every game's battle, units and actions have in common."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from hashlib import sha256
from typing import Annotated, Generic, Self

from msgspec import Meta
from typing_extensions import TypeVar

from recordsheet.engine.state.past_battles import PastBattle, PastBattles
from recordsheet.engine.state.record import Record, blank_record
from recordsheet.engine.state.scenario import Scenario, Scored
from recordsheet.engine.state.service import Service
from recordsheet.engine.state.table_rules import Marked, TableMarkers, TableModifiers
from recordsheet.text.errors import Refusal
from recordsheet.text.limits import MOST_UNITS, ROWS, Label, Name, Prose, Small
from recordsheet.text.messages import Reference
from recordsheet.text.reading import PRIVATE
from recordsheet.text.words import fold, look_up, unused_names


class Numbered(Record, frozen=True, kw_only=True):
    """A name that was numbered only because another side had it."""

    own: Name
    given: Name


class Deployed(Record, frozen=True, kw_only=True):
    """The part of a unit that says whose it is, whether it is on the table, and who can see it."""

    id: int
    name: Name
    side: Name
    reserve: bool = False
    """A reserve has yet to come on to the table."""
    arrives: Small = 0
    """The turn from which a reserve may come on, or 0 if the scenario does not say."""
    hidden: bool = False
    """Whether the scenario keeps it from the other sides while it is in reserve."""
    withdrawn: bool = False
    """It has left the table by choice. It is not lost, and goes on to the next battle."""
    unseen: bool = False
    """Whether the enemy sees only a blip where it is."""
    blip: int = 0
    """The number of that blip, which it gets as it joins a battle in sight of the table."""
    masked: bool = False
    """Set on a stand-in, which is shown in place of a blip's unit and is never played."""

    @property
    def is_hidden(self) -> bool:
        return self.hidden and self.reserve

    @property
    def is_blip(self) -> bool:
        return self.unseen and not self.is_hidden

    @property
    def is_concealed(self) -> bool:
        """Say whether it is kept from the enemy, as a hidden reserve or as a blip."""
        return self.is_hidden or self.unseen

    @property
    def blip_name(self) -> str:
        return f"Blip {self.blip}"

    @property
    def public_name(self) -> str:
        return self.blip_name if self.is_blip else self.name

    def in_sight(self) -> Self:
        return self.but(unseen=False, blip=0)

    def blank(self) -> Self:
        """Give a unit with no figures, under this one's public name. A game adds what the table can see of a blip."""
        return blank_record(type(self), id=self.id, name=self.public_name, side=self.side)

    @property
    def go_so_far(self) -> str:
        """Say what the table has seen a blip do in this turn, such as "Moved", if its game keeps track of that."""
        return ""

    def unlinked_from(self, ids: Collection[int]) -> Self:
        """Give the unit without any tie to these blips that would tell what they are."""
        return self

    def in_reserve(self, reserve: bool) -> Self:
        return self.but(reserve=reserve)


class Unit(Deployed, frozen=True, kw_only=True):
    joined_at: int | None = None
    """Its worth as it joined, which is kept once an edit in mid-game changes that."""
    numbered: Numbered | None = None
    force: Label = ""
    """The title of the saved force that it came from, if any."""
    markers: Annotated[tuple[Marked, ...], ROWS] = ()
    """Those that players have put on it."""
    notes: Prose = ""
    service: Service = Service()

    @property
    def own_name(self) -> str:
        """Give the name that it has when no other side is there."""
        return self.numbered.own if self.numbered and self.numbered.given == self.name else self.name

    @property
    def reference(self) -> Reference:
        return Reference("unit", self.id, self.name, self.side if self.is_concealed else None)

    @property
    def worth(self) -> int:
        """Give what it counts for in its side's force, before any damage in this battle."""
        return 1

    @property
    def list_price(self) -> int:
        """Give what its design costs, with nothing that a player adds."""
        return self.worth

    @property
    def is_unpriced(self) -> bool:
        """Say whether its game has prices, and its design has none."""
        return False

    @property
    def crew_names(self) -> list[str]:
        """List the names that players have given to its people."""
        return []

    @property
    def damage_markers(self) -> Mapping[str, bool]:
        """Name the markers that its damage puts on it until that is repaired, and say whether each counts yet."""
        return {}

    @property
    def fielded(self) -> int:
        return self.worth if self.joined_at is None else self.joined_at

    @property
    def lost(self) -> int:
        """Give how much of what it fielded is gone."""
        return self.fielded if self.is_out else 0

    def stand_in(self) -> Self:
        """Give what the enemy sees of a blip. It is made from nothing, so a new field can never show through it."""
        blip = self.blank().but(unseen=True, blip=self.blip, masked=True, joined_at=0, arrives=self.arrives)
        return blip.in_reserve(self.reserve).withdrawing(self.withdrawn)

    @property
    def survives(self) -> bool:
        raise NotImplementedError

    @property
    def is_out(self) -> bool:
        """Say whether it is out of this battle, as one may be that survives for the next."""
        return not (self.masked or self.survives)

    @property
    def is_gone(self) -> bool:
        """Say whether it takes no more part in this battle."""
        return self.is_out or self.withdrawn

    @property
    def is_away(self) -> bool:
        """Say whether it is gone, or has yet to come."""
        return self.is_gone or self.reserve

    @property
    def is_to_come(self) -> bool:
        return self.reserve and not self.is_gone

    def withdrawing(self, withdrawn: bool) -> Self:
        return self.but(withdrawn=withdrawn)

    @property
    def strength(self) -> float:
        """Give its strength, from 1 when it is whole to 0 when it is finished."""
        raise NotImplementedError

    def undamaged(self) -> Self:
        raise NotImplementedError

    def carried_on(self) -> Self:
        """Give the unit as it comes to its next battle, with its damage and with nothing of this scenario."""
        return self.on_hand().but(markers=(), joined_at=None)

    def on_hand(self) -> Self:
        """Give the unit without the scenario's turn of arrival, and in plain sight."""
        unit = self.in_reserve(False) if self.arrives else self
        return unit.withdrawing(False).in_sight().but(arrives=0, hidden=False)

    def hiding(self) -> Self:
        """Give the unit as a hidden reserve that may come on at once."""
        return self.in_reserve(True).but(arrives=1, hidden=True)

    def as_new(self) -> Self:
        """Give another unit that is built and fitted out like this one, and to which nothing has happened."""
        unit = self.withdrawing(False).in_sight() if self.reserve else self.on_hand()
        return unit.undamaged().but(
            name=self.own_name, markers=(), numbered=None, joined_at=None, force="", service=Service()
        )

    @property
    def is_damaged(self) -> bool:
        return self.strength < 1

    @property
    def has_spent_ammo(self) -> bool:
        return False

    def renumbered(self, ids: Mapping[int, int]) -> Self:
        """Number the unit for another battle, given the new id of each unit that goes with it."""
        return self.but(id=ids[self.id])


U = TypeVar("U", bound=Unit, default=Unit)


class Moment(Record, frozen=True, kw_only=True):
    """A moment says when something happened, such as in the combat part of turn 2."""

    period: str
    """The game's word for its rounds of play."""
    number: int
    part: str = ""

    @property
    def turn(self) -> str:
        return f"{self.period.title()} {self.number}"

    def __str__(self) -> str:
        return f"{self.turn} · {self.part.title()}" if self.part else self.turn


class Retired(Record, frozen=True, kw_only=True):
    """The highest ids that have left the battle.

    A new unit or row counts on from there, so none is used twice.
    """

    unit: int = 0
    row: int = 0


class HouseRules(Record, frozen=True, kw_only=True):
    """A game adds its own to those that every game has."""

    hide_odds: bool = False
    # A file gives these two beside its `house_rules`, and not inside them.
    modifiers: Annotated[TableModifiers, PRIVATE] = ()
    markers: Annotated[TableMarkers, PRIVATE] = ()


class Battle(Record, Generic[U], frozen=True, kw_only=True):
    units: Annotated[dict[int, U], Meta(max_length=MOST_UNITS)] = {}
    is_over: bool = False
    retired: Retired = Retired()
    house_rules: HouseRules = HouseRules()
    scenario: Scenario = Scenario()
    scored: tuple[Scored, ...] = ()
    out_of_time: bool = False
    """Whether the last turn has been played, or time has been called."""
    removed_in_hiding: dict[int, Name] = {}
    """The side of each unit that was removed while it was hidden, by its id. The log goes on hiding it."""
    renamings: tuple[tuple[Name, Name], ...] = ()
    """Each old and new name of a side, in order. A secret in the log follows its side through them."""
    last_blip: int = 0
    """The highest number that a blip has had, so that none is used twice."""
    past_battles: PastBattles = ()
    """The records that the sides brought with them."""
    from_the_top: bool = False
    """Whether it was set up to be played from the first phase. A worked example opens ready for a shot instead."""

    @property
    def has_begun(self) -> bool:
        """Say whether play has begun. Until it has, the units are still being fitted out."""
        return False

    @property
    def may_have_secrets(self) -> bool:
        """Any scenario counts, so that the answer itself tells nobody what is in it."""
        return self.scenario != Scenario() or any(unit.is_concealed for unit in self.units.values())

    def has_shown(self, unit_id: int, turn: int) -> bool:
        """Say whether a game's own secret about this unit, from this turn, may now be read by everybody."""
        return False

    def unit(self, unit_id: int) -> U:
        if unit_id not in self.units:
            raise Refusal("that unit is not in the battle.")
        return self.units[unit_id]

    def with_unit(self, unit: U) -> Self:
        return self.with_units([unit])

    def with_units(self, units: Iterable[U]) -> Self:
        """Add or replace these units, keeping the table in the order of its ids. Each new blip gets its number."""
        given = {unit.id: unit for unit in units}
        table, last_blip = self.units | given, self.last_blip
        if blips := [unit for unit in given.values() if unit.unseen and unit.is_blip]:
            last_blip = max(last_blip, *(unit.blip for unit in blips))
            for unit in _shuffled([unit for unit in blips if not unit.blip]):
                last_blip += 1
                table[unit.id] = unit.but(blip=last_blip)
        if len(table) > len(self.units):
            table = dict(sorted(table.items()))
        return self.but(units=table, last_blip=last_blip)

    def without(self, unit_id: int) -> Self:
        return self.but(units={key: unit for key, unit in self.units.items() if key != unit_id})

    def joining(self, units: Sequence[U]) -> tuple[U, ...]:
        """Give these units names that no unit here has."""
        names = unused_names((unit.name for unit in units), (unit.name for unit in self.units.values()))
        here = [(unit.side, unit.own_name) for unit in self.units.values()]
        own_names = unused_in_side([(unit.side, unit.name) for unit in units], here)
        return tuple(
            unit.but(name=name, numbered=None if name == own else Numbered(own=own, given=name))
            for unit, name, own in zip(units, names, own_names, strict=True)
        )

    def under_own_names(self, units: Sequence[U]) -> tuple[U, ...]:
        """Give one side's units without the numbers that told them from another side's."""
        names = unused_names((unit.own_name for unit in units), ())
        return tuple(unit.but(name=name, numbered=None) for unit, name in zip(units, names, strict=True))

    def sides(self) -> list[str]:
        return list(dict.fromkeys(unit.side for unit in self.units.values()))

    def solo_sides(self) -> list[str]:
        """List the sides that Recordsheet plays."""
        solo = {side.name for side in self.scenario.sides if side.solo}
        return [side for side in self.sides() if side in solo] if solo else []

    def side(self, name: str) -> str:
        return look_up(name, {side: side for side in self.sides()}, "side")

    def team_of(self, side: str) -> str:
        """Name a side's team, or else the side itself."""
        return self.scenario.team_of(side)

    def are_friends(self, side: str, other: str) -> bool:
        return side == other or self.team_of(side) == self.team_of(other)

    def teams(self) -> dict[str, list[str]]:
        """List the sides of each team."""
        teams = defaultdict(list)
        for side in self.sides():
            teams[self.team_of(side)].append(side)
        return dict(teams)

    def with_side_renamed(self, side: str, name: str) -> Self:
        """Rename a side. A game that keeps a side's name outside its units adds to this."""
        renamed = self.with_units(unit.but(side=name) for unit in self.units.values() if unit.side == side)
        scored = tuple(each.but(side=name) if each.side == side else each for each in self.scored)
        past = tuple(each.but(side=name) if each.side == side else each for each in self.past_battles)
        removed = {key: name if owner == side else owner for key, owner in self.removed_in_hiding.items()}
        scenario = self.scenario.with_side_renamed(side, name)
        return renamed.but(scenario=scenario, scored=scored, past_battles=past, removed_in_hiding=removed)

    def record_of(self, side: str) -> tuple[PastBattle, ...]:
        return tuple(battle for battle in self.past_battles if battle.side == side)

    def with_records(self, battles: Sequence[PastBattle]) -> Self:
        """Take in the records of forces that join. A side that already has one keeps its own."""
        known = {battle.side for battle in self.past_battles}
        return self.but(past_battles=(*self.past_battles, *(each for each in battles if each.side not in known)))

    def passengers(self, vehicle: U) -> list[U]:
        """List the units that ride in this one."""
        return []

    def next_id(self) -> int:
        return max([self.retired.unit, *self.units]) + 1

    def has_surrendered(self, unit: U) -> bool:
        return False

    def standing_sides(self) -> set[str]:
        """Give the sides that can still fight."""
        return {unit.side for unit in self.units.values() if not (unit.is_gone or self.has_surrendered(unit))}

    def standing_teams(self) -> set[str]:
        return {self.team_of(side) for side in self.standing_sides()}


def unused_in_side(wanted: Sequence[tuple[str, str]], taken: Sequence[tuple[str, str]]) -> list[str]:
    """Number each name that its own side already has. Each pair is a side and a name."""

    def by_side(pairs: Sequence[tuple[str, str]]) -> dict[str, list[str]]:
        names = defaultdict(list)
        for side, name in pairs:
            names[fold(side)].append(name)
        return names

    used = by_side(taken)
    free = {side: iter(unused_names(names, used[side])) for side, names in by_side(wanted).items()}
    return [next(free[fold(side)]) for side, _ in wanted]


def _shuffled(blips: Sequence[U]) -> list[U]:
    """Mix each side's new blips, so that their numbers do not follow the list of its force.

    The names decide the order, so a scenario gives the same numbers as its hand-outs each time that it is begun.
    """
    mixed: list[U] = []
    for side in dict.fromkeys(unit.side for unit in blips):
        own = [unit for unit in blips if unit.side == side]
        names = sorted(unit.name for unit in own)
        places = {name: sha256(ascii((name, names)).encode()).digest() for name in names}
        mixed += sorted(own, key=lambda unit: places[unit.name])
    return mixed
