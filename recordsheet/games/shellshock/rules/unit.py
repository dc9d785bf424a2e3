"""A unit in play: its design, crew and stores, and what has happened to it."""

from collections.abc import Iterable
from functools import cached_property
from typing import Annotated, NamedTuple, Self

from recordsheet.engine.actions.withdrawal import has_withdrawn
from recordsheet.engine.state import battle
from recordsheet.engine.state.fields import index_of, next_id
from recordsheet.engine.state.record import Record
from recordsheet.games.shellshock.rules.design import (
    FACINGS,
    Design,
    Facing,
    Item,
    Role,
    Round,
    Store,
    Weapon,
    WeaponClass,
    at_speed,
)
from recordsheet.text.errors import Refusal
from recordsheet.text.limits import ROWS, Count, Label, Small
from recordsheet.text.messages import Message, Value, say
from recordsheet.text.words import fold

REACTION_CHIT = 0


def chit_name(chit: int) -> str:
    return "R" if chit == REACTION_CHIT else str(chit)


def piloting_cost(skill: int) -> int:
    return (8 * (skill + 4) ** 3 + 5) // 10 + 200


def gunnery_cost(skill: int) -> int:
    # Whole numbers throughout, because `round` sends halves to the even side and ECV sends them up.
    return ((skill + 4) ** 3 + 1) // 2 + 100


# A design only lists its seats, bins and hard-points. A unit has a row with an id for each, in the same order, and
# actions name them by those ids.


class Crewman(Record, frozen=True, kw_only=True):
    id: int
    """The id of his seat."""
    name: Label = ""
    gunnery: Count = 0


class Hardpoint(Record, frozen=True, kw_only=True):
    id: int


class Bin(Record, frozen=True, kw_only=True):
    id: int
    round: Label = ""
    rounds: Small | None = None
    """How many it was loaded with, where they are counted."""
    fired: int = 0

    @property
    def left(self) -> int | None:
        return None if self.rounds is None else max(0, self.rounds - self.fired)


class ArmorLost(Record, frozen=True, kw_only=True):
    front: int = 0
    left: int = 0
    right: int = 0
    rear: int = 0


class Damage(Record, frozen=True, kw_only=True):
    armor: ArmorLost = ArmorLost()
    crossed: tuple[int, ...] = ()
    hits: dict[int, int] = {}
    """Keyed by the item's id."""
    internal: int = 0
    destroyed: bool = False


class Activity(Record, frozen=True, kw_only=True):
    """What a unit has done this turn."""

    chit: int | None = None
    moved: bool = False
    acted: tuple[int, ...] = ()
    """The ids of the seats that have attacked, spotted or held fire."""
    fired: tuple[str, ...] = ()
    kreigs_spent: int = 0


class Barrel(NamedTuple):
    """One thing that can be fired: a gun of a pair, a pod or a missile."""

    key: str
    weapon: Weapon

    @property
    def field(self) -> str:
        return f"{'stores' if isinstance(self.weapon, Store) else 'design.weapons'}.{self.weapon.id}"


class _AsBuilt(battle.Unit, frozen=True, kw_only=True):
    """The part of a unit that is settled before play: its design, crew and stores, and what follows from them."""

    design: Design
    piloting: Count
    crew: tuple[Crewman, ...]
    bins: tuple[Bin, ...]
    hardpoints: tuple[Hardpoint, ...]
    stores: Annotated[tuple[Store, ...], ROWS] = ()

    @property
    def below_msrp(self) -> bool:
        return self.piloting < self.design.msrp

    def dv(self, facing: Facing, weapon_class: WeaponClass) -> int | None:
        base: int | None = getattr(self.design.face(facing), weapon_class)
        if base is None:
            return None
        return base // 2 if self.below_msrp else base + self.piloting - self.design.msrp

    @property
    def max_speed(self) -> int | None:
        top = self.design.max_speed
        return top // 2 if top is not None and self.below_msrp else top

    def turn_number(self, speed: int) -> int | None:
        listed = at_speed(self.design.turn_numbers, speed)
        return listed * 2 if listed is not None and self.below_msrp else listed

    @property
    def crew_ecv(self) -> int:
        return piloting_cost(self.piloting) + sum(gunnery_cost(crewman.gunnery) for crewman in self.crew)

    @property
    def stores_ecv(self) -> int:
        return sum(store.ecv for store in self.stores)

    @property
    def ecv(self) -> int:
        return self.design.ecv + self.stores_ecv + self.crew_ecv

    @property
    def worth(self) -> int:
        return self.ecv

    @property
    def list_price(self) -> int:
        return self.design.ecv

    @property
    def is_unpriced(self) -> bool:
        return not self.design.ecv

    @property
    def seats(self) -> list[int]:
        """List the ids of its seats, the pilot's first."""
        return [crewman.id for crewman in self.crew]

    def _place_of_seat(self, seat: int) -> int:
        place = index_of(self.crew, seat)
        if place == len(self.crew):
            raise Refusal(f"{self.name} no longer has that seat.")
        return place

    def crewman(self, seat: int) -> Crewman:
        return self.crew[self._place_of_seat(seat)]

    @property
    def crew_names(self) -> list[str]:
        return [crewman.name for crewman in self.crew if crewman.name]

    def seat_name(self, seat: int) -> str:
        return self.design.crew[self._place_of_seat(seat)]

    def seat_of(self, weapon: Weapon) -> int | None:
        """Give the seat that fires it, or None if any may."""
        place = self.design.firer_of(weapon)
        return None if place is None else self.crew[place].id

    def may_fire(self, seat: int, weapon: Weapon) -> bool:
        return self.seat_of(weapon) in {None, seat}

    def who(self, seat: int) -> Value:
        """Name a crewman as the log does."""
        return self.reference if self.seats == [seat] else say("{unit}'s {seat}", unit=self, seat=self.seat_name(seat))

    def seat_among(self, seat: int, items: Iterable[Item]) -> bool:
        """Say whether one of these crew items is this seat. An item that is named for no seat is all of them."""
        names = {fold(item.name) for item in items}
        return fold(self.seat_name(seat)) in names or not names.issubset(map(fold, self.design.crew))

    def slots_used(self, hardpoint: int) -> int:
        return sum(store.slots for store in self.stores if store.hardpoint == hardpoint)

    def loading(self, store: Store) -> Self:
        """Put the store on the first hard-point that has room, or else on the last."""
        sizes = self.design.hardpoints
        with_room = (index for index, size in enumerate(sizes) if self.slots_used(index) + store.slots <= size)
        hardpoint = next(with_room, max(0, len(sizes) - 1))
        return self.but(stores=(*self.stores, store.but(id=next_id(self.stores, retired=0), hardpoint=hardpoint)))


class _InPlay(_AsBuilt, frozen=True, kw_only=True):
    """Adds what play changes: speed, damage, and what has been used."""

    speed: Small = 0
    carried: float | None = None
    """The straight distance that it carries over, or None before its first move."""
    spent: tuple[str, ...] = ()
    marks_used: int = 0
    kills: Small = 0
    damage: Damage = Damage()
    old_damage: Damage = Damage()
    """The damage as the turn began, so that what is new can stand out."""
    disabled: tuple[int, ...] = ()
    """The items whose loss has taken effect."""
    in_play: bool = True
    surrendered: bool = False
    activity: Activity = Activity()

    @property
    def go_so_far(self) -> str:
        return "Done" if self.activity.acted else "Moved" if self.activity.moved else ""

    def blank(self) -> Self:
        """Its chit is on the table for all to see, and so is whether it has had its go."""
        seen = Activity(chit=self.activity.chit, moved=self.activity.moved, acted=(1,) if self.activity.acted else ())
        return (
            super().blank().but(design=Design(name=self.public_name), piloting=0, crew=(Crewman(id=1),), activity=seen)
        )

    @property
    def straight(self) -> float:
        return float(self.speed) if self.carried is None else self.carried

    @property
    def kreigs_left(self) -> int:
        return max(0, (at_speed(self.design.kreigs, self.speed) or 0) - self.activity.kreigs_spent)

    @property
    def marks_left(self) -> int:
        return max(0, self.design.marks - self.marks_used)

    @property
    def survives(self) -> bool:
        return not self.damage.destroyed

    @property
    def is_out(self) -> bool:
        return bool(self.fate)

    @property
    def fate(self) -> str:
        if self.damage.destroyed:
            return "destroyed"
        return "surrendered" if self.surrendered else ""

    @property
    def strength(self) -> float:
        """Give the share of its armor that is left, and 0 once it is destroyed."""
        full = sum(self.design.face(facing).armor or 0 for facing in FACINGS)
        left = sum(self.armor(facing) or 0 for facing in FACINGS)
        if self.damage.destroyed:
            return 0
        return left / full if full else 1

    def armor(self, facing: Facing) -> int | None:
        full = self.design.face(facing).armor
        return None if full is None else max(0, full - int(getattr(self.damage.armor, facing)))

    def with_damage(self, **changes: object) -> Self:
        return self.but(damage=self.damage.but(**changes))

    def with_activity(self, **changes: object) -> Self:
        return self.but(activity=self.activity.but(**changes))

    def losing_armor(self, facing: Facing, points: int) -> Self:
        lost = max(0, getattr(self.damage.armor, facing) + points)
        return self.with_damage(armor=self.damage.armor.but(**{facing: lost}))

    def with_hits(self, item: Item, hits: int) -> Self:
        others = {key: taken for key, taken in self.damage.hits.items() if key != item.id}
        return self.with_damage(hits=dict(sorted({**others, item.id: hits}.items())) if hits else others)

    def hits_on(self, item: Item) -> int:
        return self.damage.hits.get(item.id, 0)

    def has_lost(self, item: Item) -> bool:
        return self.hits_on(item) >= item.hits

    def lost_items(self) -> list[Item]:
        return [item for item in self.design.equipment if self.has_lost(item)]

    @property
    def damage_markers(self) -> dict[str, bool]:
        """Like any other loss, it counts only once it has taken effect."""
        lost = (
            [item for item in self.design.equipment if item.marker and self.has_lost(item)] if self.damage.hits else []
        )
        return {
            item.marker: item.id in self.disabled for item in sorted(lost, key=lambda item: item.id in self.disabled)
        }

    def has_lost_all(self, role: Role) -> bool:
        items = self.design.items(role)
        return bool(items) and all(self.has_lost(item) for item in items)

    def losses_in_effect(self, role: Role) -> list[Item]:
        return [item for item in self.design.items(role) if item.id in self.disabled and self.has_lost(item)]

    @property
    def immobile(self) -> bool:
        needs: tuple[Role, ...] = ("fuel", "engine")
        return any(0 < len(self.design.items(role)) == len(self.losses_in_effect(role)) for role in needs)

    def with_losses_in_effect(self) -> Self:
        unit = self.but(disabled=tuple(item.id for item in self.lost_items()), in_play=not self.is_away)
        return unit.but(speed=0) if unit.immobile else unit

    def is_dead(self, seat: int) -> bool:
        return self.seat_among(seat, self.losses_in_effect("crew"))


class _Armed(_InPlay, frozen=True, kw_only=True, dict=True):
    """Adds what the unit can still fire, and who can fire it."""

    # A unit never changes, so these tables are made once. With them, a question about one barrel needs no search.

    @cached_property
    def _barrels(self) -> dict[str, Barrel]:
        built = [Barrel(f"w{gun.id}.{n}", gun) for gun in self.design.weapons for n in range(1, gun.count + 1)]
        loaded = [Barrel(f"s{store.id}", store) for store in self.stores]
        return {barrel.key: barrel for barrel in built + loaded}

    @cached_property
    def _lost_weapons(self) -> set[str]:
        return {fold(item.weapon) for item in self.losses_in_effect("weapon")}

    @cached_property
    def _uses(self) -> dict[str, str]:
        return dict.fromkeys(self.activity.fired, "fired") | dict.fromkeys(self.spent, "used")

    @cached_property
    def _attacks_left(self) -> dict[bool, int]:
        """Keyed by whether rounds are counted."""
        seats = set(self.seats_to_fire())
        left = {}
        for counted in (False, True):
            owners = self._owners_of_ready_weapons(counted=counted) if seats else []
            left[counted] = min(len(seats), len(seats.intersection(owners)) + owners.count(None))
        return left

    def _owners_of_ready_weapons(self, *, counted: bool) -> list[int | None]:
        fit = (barrel.weapon for barrel in self.barrels() if not self.unfit(barrel))
        return [self.seat_of(weapon) for weapon in fit if self.has_ammo(weapon, counted=counted)]

    def attacks_left(self, *, counted: bool) -> int:
        """Count the attacks that it can still make this turn. Each needs a crewman, and a weapon of his own."""
        return self._attacks_left[counted]

    def seats_to_fire(self) -> list[int]:
        seats = self.seats if self.in_play else ()
        return [seat for seat in seats if seat not in self.activity.acted and not self.is_dead(seat)]

    def armed_seats(self, *, counted: bool) -> list[int]:
        """List the seats that have yet to fire, and have something to fire."""
        owners = set(self._owners_of_ready_weapons(counted=counted))
        return [seat for seat in self.seats_to_fire() if seat in owners or None in owners]

    def barrels(self) -> list[Barrel]:
        return list(self._barrels.values())

    def barrel(self, key: str) -> Barrel:
        if key not in self._barrels:
            raise Refusal(f"{self.name} no longer has one of these weapons.")
        return self._barrels[key]

    def has_spent(self, key: str) -> bool:
        return self._uses.get(key) == "used"

    def unfit(self, barrel: Barrel) -> str:
        """Say in one word why it should not fire: "lost", "used" or "fired". A barrel that is fit gives nothing."""
        if not isinstance(barrel.weapon, Store) and fold(barrel.weapon.name) in self._lost_weapons:
            return "lost"
        return self._uses.get(barrel.key, "")

    def has_ammo(self, weapon: Weapon, *, counted: bool) -> bool:
        return bool(not weapon.ammo or weapon.dsp or self.bins_for(weapon, counted=counted))

    def bin_is_loaded(self, index: int, *, counted: bool) -> bool:
        bin_ = self.bins[index]
        return bool(bin_.round) and not (counted and bin_.left == 0)

    def bins_for(self, weapon: Weapon, *, counted: bool) -> list[int]:
        """List the bins that can feed this weapon, in order."""
        gone = {item.bin for item in self.losses_in_effect("ammo")}
        return [
            index
            for index, bin_ in enumerate(self.bins)
            if index + 1 not in gone and self.bin_is_loaded(index, counted=counted) and weapon.round(bin_.round)
        ]

    def rounds_for(self, weapon: Weapon, *, counted: bool) -> set[Round | None]:
        return {weapon.round(self.bins[index].round) for index in self.bins_for(weapon, counted=counted)}


class Unit(_Armed, frozen=True, kw_only=True):
    """A whole unit. It adds how one enters a battle, waits in reserve, and goes on to the next."""

    @classmethod
    def fresh(cls, unit_id: int, name: str, side: str, design: Design) -> "Unit":
        return cls(
            id=unit_id,
            name=name,
            side=side,
            design=design,
            piloting=design.msrp,
            crew=tuple(Crewman(id=key) for key, _ in enumerate(design.crew, 1)),
            bins=tuple(Bin(id=key, round=round_) for key, round_ in enumerate(design.bins, 1)),
            hardpoints=tuple(Hardpoint(id=key) for key, _ in enumerate(design.hardpoints, 1)),
        )

    def undamaged(self) -> "Unit":
        return self.but(
            bins=tuple(bin_.but(fired=0) for bin_ in self.bins),
            carried=None,
            spent=(),
            marks_used=0,
            damage=Damage(),
            old_damage=Damage(),
            disabled=(),
            in_play=not (self.reserve or self.withdrawn),
            surrendered=False,
            activity=Activity(),
        )

    def as_new(self) -> "Unit":
        return super().as_new().but(kills=0, speed=0)

    @property
    def absence(self) -> Message:
        """Say why a unit that is not in play should not act."""
        if self.withdrawn:
            return has_withdrawn(self)
        if self.is_to_come:
            return say("{unit} has not arrived yet.", unit=self)
        return say("{unit} is out of play.", unit=self)

    def in_reserve(self, reserve: bool) -> "Unit":
        if reserve == self.reserve:
            return self
        return self.but(reserve=reserve, in_play=not (reserve or self.is_gone))

    def withdrawing(self, withdrawn: bool) -> "Unit":
        if withdrawn == self.withdrawn:
            return self
        return self.but(withdrawn=withdrawn, in_play=not (withdrawn or self.reserve or self.fate))

    def carried_on(self) -> "Unit":
        gone = {item.bin for item in self.lost_items() if item.role == "ammo"}
        bins = tuple(bin_.but(round="") if number in gone else bin_ for number, bin_ in enumerate(self.bins, 1))
        unit = super().carried_on().but(reserve=False, surrendered=False, old_damage=self.damage)
        return unit.but(bins=bins, speed=0, carried=None, activity=Activity()).with_losses_in_effect()

    @property
    def is_damaged(self) -> bool:
        return self.damage != Damage()

    @property
    def has_spent_ammo(self) -> bool:
        return bool(self.spent or self.marks_used or any(bin_.fired for bin_ in self.bins))
