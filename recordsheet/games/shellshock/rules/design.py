"""A design is one Shellshock unit as built. Its fields are also the keys of a design file. None is a blank figure."""

from collections.abc import Mapping
from typing import Annotated, Literal, get_args

from msgspec import Meta, field

from recordsheet.engine.state.assumed import Guesses, Id
from recordsheet.engine.state.record import Record
from recordsheet.games.shellshock.rules.notation import Cells, WrittenDsp
from recordsheet.text.errors import Refusal
from recordsheet.text.limits import ROWS, Amount, Count, Label, Modifier, Name, Positive, Small
from recordsheet.text.messages import Value, say
from recordsheet.text.reading import notation, read
from recordsheet.text.words import fold, look_up, quoted, refuse_twins

Kind = Literal["treaded", "wheeled", "hover", "walker", "air", "infantry"]
WeaponClass = Literal["ballistic", "indirect", "energy", "missile", "physical", "small_arms"]
WeaponKind = Literal["gun", "grenade launcher", "rocket pod", "missile", "melee"]
Role = Literal["crew", "ammo", "fuel", "engine", "turret", "weapon", "other"]
Facing = Literal["front", "left", "right", "rear"]

CLASSES: tuple[WeaponClass, ...] = get_args(WeaponClass)
FACINGS: tuple[Facing, ...] = get_args(Facing)
POD_SLOTS = 5
FACE_OF = {"front": "front", "left": "side", "right": "side", "rear": "rear"}

_USUAL_CLASS: dict[WeaponKind | None, WeaponClass] = {
    "grenade launcher": "indirect",
    "rocket pod": "ballistic",
    "missile": "missile",
    "melee": "physical",
}

BySpeed = Annotated[dict[Annotated[Small, Meta(title="at speed")], Small], ROWS]
_RoundsByName = Annotated[dict[Name, WrittenDsp], ROWS]


def class_name(weapon_class: str) -> str:
    return weapon_class.replace("_", " ").title()


def _read_letter(value: object) -> str:
    letter = str(read(Name, value)).upper()
    if len(letter) > 2 or not letter.isalnum():
        raise Refusal(f"{quoted(value)} is not a chart letter. Use one or two letters or digits.")
    return letter


Letter = Annotated[str, notation(_read_letter, str)]


class Face(Record, frozen=True, kw_only=True):
    armor: Amount | None = None
    penetration: Amount | None = None
    ballistic: Small | None = None
    indirect: Small | None = None
    energy: Small | None = None
    missile: Small | None = None
    physical: Small | None = None
    small_arms: Small | None = None


class Round(Record, frozen=True, kw_only=True):
    id: Id = 0
    name: Name
    dsp: WrittenDsp = None

    @property
    def label(self) -> str:
        return self.name


def _read_rounds(value: object) -> tuple[Round, ...]:
    rounds = read(_RoundsByName, value)
    return tuple(Round(id=place, name=name, dsp=dsp) for place, (name, dsp) in enumerate(rounds.items(), 1))


def _write_rounds(rounds: tuple[Round, ...]) -> dict[str, list[int]]:
    return {round_.name: [] if round_.dsp is None else list(round_.dsp) for round_ in rounds}


class Weapon(Record, frozen=True, kw_only=True):
    id: Id = 0
    name: Name
    kind: WeaponKind | None = "gun"
    classes: Annotated[tuple[WeaponClass, ...], Meta(max_length=6)] = field(default=(), name="class")
    dsp: WrittenDsp = None
    ammo: Annotated[tuple[Round, ...], notation(_read_rounds, _write_rounds, written_as=_RoundsByName)] = ()
    count: Annotated[int, Meta(ge=1, le=100)] = 1
    intercept: Small | None = None
    seat: Label = ""
    """The seat that fires it. Any seat may fire a weapon that has none."""

    @property
    def label(self) -> str:
        return self.name

    @property
    def fires_as(self) -> tuple[WeaponClass, ...]:
        """Give its classes, the usual one first."""
        return self.classes or ((_USUAL_CLASS[self.kind],) if self.kind in _USUAL_CLASS else ())

    @property
    def usual_class(self) -> WeaponClass | None:
        return next(iter(self.fires_as), None)

    @property
    def used_once(self) -> bool:
        return self.kind in {"rocket pod", "missile"}

    def round(self, name: str) -> Round | None:
        return next((round_ for round_ in self.ammo if fold(round_.name) == fold(name)), None)


class Store(Weapon, frozen=True, kw_only=True):
    """A pod or missile for a hard-point."""

    kind: WeaponKind | None = "rocket pod"
    count: Annotated[int, Meta(ge=1, le=1)] = 1
    """A second pod is a second store."""
    slots: Small = POD_SLOTS
    ecv: Amount = 0
    assumed: Guesses = ()
    hardpoint: Id = 0
    """The place of its hard-point on the sheet, from 0."""


class Item(Record, frozen=True, kw_only=True):
    """A piece of equipment on the Internal Chart."""

    id: Id = 0
    letter: Letter
    name: Label = ""
    cells: Cells = ()
    hits: Annotated[int, Meta(ge=1, le=100)] = 1
    role: Role = "other"
    bin: Annotated[int, Meta(ge=1, le=200)] | None = None
    weapon: Label = ""
    marker: Label = ""
    """The marker that its unit has while it is lost. No published rule gives one, so players set it."""

    @property
    def label(self) -> str:
        return self.letter

    @property
    def title(self) -> str:
        return str(self.mention)

    @property
    def mention(self) -> Value:
        """Its title, for use in a message."""
        return self.name or say("item {letter}", letter=self.letter)


class Design(Record, frozen=True, kw_only=True):
    name: Name
    kind: Kind | None = None
    msrp: Count = 0
    ecv: Amount = 0
    shock: Amount | None = None
    kill_points: Positive | None = None
    percent_row: Annotated[tuple[Positive, ...], Meta(max_length=20)] = ()
    ammo_bonus: Modifier = 0
    crew: Annotated[tuple[Name, ...], ROWS] = ("pilot",)
    bins: Annotated[tuple[Label, ...], ROWS] = ()
    hardpoints: Annotated[tuple[Small, ...], ROWS] = ()
    stores_seat: Label = ""
    """The seat that fires what the hard-points carry."""
    pam: bool = False
    marks: Count = 0
    acceleration: Small | None = None
    max_speed: Small | None = None
    slip: Small | None = None
    turn_numbers: BySpeed = {}
    kreigs: BySpeed = {}
    assumed: Guesses = ()
    front: Face = Face()
    side: Face = Face()
    rear: Face = Face()
    weapons: Annotated[tuple[Weapon, ...], ROWS] = ()
    equipment: Annotated[tuple[Item, ...], ROWS] = ()

    def face(self, facing: Facing) -> Face:
        face: Face = getattr(self, FACE_OF[facing])
        return face

    def chart(self) -> dict[int, Item]:
        return {cell: item for item in self.equipment for cell in item.cells}

    def lettered(self, letter: str) -> Item:
        return look_up(letter, {item.letter: item for item in self.equipment}, "letter")

    def items(self, role: Role) -> list[Item]:
        return [item for item in self.equipment if item.role == role]

    def seat_called(self, name: str) -> str:
        """Give a seat's name as the crew list spells it. A blank stays blank."""
        return look_up(name, {seat: seat for seat in self.crew}, "seat") if name.strip() else ""

    def firer_of(self, weapon: Weapon) -> int | None:
        """Give the place in the crew list of the seat that fires it, or None if any may.

        A store may name a seat that this design lacks.
        """
        if weapon.seat:
            for place, seat in enumerate(self.crew):
                if fold(seat) == fold(weapon.seat):
                    return place
        return (
            self.crew.index(self.stores_seat) if isinstance(weapon, Store) and self.stores_seat in self.crew else None
        )

    def round_names(self) -> list[str]:
        return list(dict.fromkeys(round_.name for weapon in self.weapons for round_ in weapon.ammo))

    def points_row(self) -> tuple[int, ...]:
        """Give the points that reach 5%, 10% and so on.

        With no row of its own, each step is a tenth of its kill points.
        """
        if self.percent_row or self.kill_points is None:
            return self.percent_row
        return tuple(-(-tenths * self.kill_points // 10) for tenths in range(1, 10))

    def checked(self) -> "Design":
        """Give the design, unless it contradicts itself. Blanks are no fault."""
        refuse_twins(self.crew, "seats")
        refuse_twins((weapon.name for weapon in self.weapons), "weapons")
        refuse_twins((item.letter for item in self.equipment), "chart letters")
        owners: dict[int, Item] = {}
        for item in self.equipment:
            for cell in item.cells:
                if owners.setdefault(cell, item) is not item:
                    raise Refusal(f"cell {cell} is given to both {owners[cell].letter} and {item.letter}.")
        for weapon in self.weapons:
            refuse_twins((round_.name for round_ in weapon.ammo), "rounds")
        return self


def at_speed(table: Mapping[int, int], speed: int) -> int | None:
    """Give the highest row not above the speed, or else the lowest row."""
    return table[max((row for row in table if row <= speed), default=min(table))] if table else None
