"""The figures of a unit's design that a player can type over.

Each key is also that figure's key in `assumed`, except that a seat or a hard-point is there known by its place.
"""

from collections.abc import Callable

from msgspec.structs import replace

from recordsheet.engine.state.assumed import confirmed
from recordsheet.engine.state.fields import (
    Field,
    attribute,
    index_of,
    no_such_field,
    position,
    row_id,
    shown,
    toggled,
    with_row,
)
from recordsheet.games.shellshock.rules.damage import PERCENT_STEP
from recordsheet.games.shellshock.rules.design import CLASSES, Design, class_name
from recordsheet.games.shellshock.rules.fields.chart_fields import chart_field, item_field
from recordsheet.games.shellshock.rules.fields.weapon_fields import design_weapon_field, seat_field
from recordsheet.games.shellshock.rules.unit import Crewman, Hardpoint, Unit
from recordsheet.text.errors import Refusal
from recordsheet.text.limits import MOST_ROWS, Name, Positive, Small
from recordsheet.text.reading import read
from recordsheet.text.words import fold

Put = Callable[[Design], Unit]

_FIGURES = {
    "name": "design name",
    "kind": "kind",
    "msrp": "MSRP",
    "ecv": "design ECV",
    "shock": "Shock Threshold",
    "kill_points": "kill points",
    "ammo_bonus": "ammo bonus",
    "pam": "PAM pod",
    "marks": "number of Mark pods",
    "acceleration": "acceleration",
    "max_speed": "maximum speed",
    "slip": "slip number",
}
_BLANK_IS_ZERO = {"msrp", "ecv", "ammo_bonus", "marks"}
_FACE_FIGURES = {"armor": "full armor", "penetration": "Penetration"} | {c: f"{class_name(c)} DV" for c in CLASSES}
_TABLES = {"turn_numbers": "turn number", "kreigs": "kreigs"}


def design_field(unit: Unit, key: str, retired: int) -> Field[Unit]:
    def put(design: Design) -> Unit:
        return unit.but(design=confirmed(design.checked(), guess_key(unit, key)))

    return replace(_field(unit, key, put, retired), built=True)


def guess_key(unit: Unit, key: str) -> str:
    """Give the key by which the design's `assumed` knows this figure."""
    match key.split("."):
        case [("crew" | "hardpoints") as table, row]:
            return f"{table}.{index_of(getattr(unit, table), row_id(row)) + 1}"
    return key


def without_place(design: Design, table: str, index: int) -> Design:
    """Take a seat, a bin or a hard-point out of its list. The guesses after it move up with their rows."""
    rows = getattr(design, table)
    moved = {f"{table}.{number + 1}": f"{table}.{number}" for number in range(index + 1, len(rows))}
    guesses = tuple(moved.get(guess, guess) for guess in design.assumed if guess != f"{table}.{index + 1}")
    return design.but(assumed=guesses, **{table: with_row(rows, index, None)})


def _field(unit: Unit, key: str, put: Put, retired: int) -> Field[Unit]:
    design = unit.design
    match key.split("."):
        case [name] if name in _FIGURES:
            field = attribute(_FIGURES[name], design, name, put)
            return replace(field, write=lambda text: field.write(text or "0")) if name in _BLANK_IS_ZERO else field
        case [("front" | "side" | "rear") as face, name] if name in _FACE_FIGURES:
            label = f"{face} {_FACE_FIGURES[name]}"
            return attribute(label, getattr(design, face), name, lambda changed: put(design.but(**{face: changed})))
        case [table, speed] if table in _TABLES:
            return _by_speed(design, table, read(Small, speed), put)
        case ["speeds", speed]:
            return _speed_column(design, speed, put)
        case ["percent_row", step]:
            return _percent_column(design, step, put)
        case ["crew", seat]:
            return _seat(unit, row_id(seat), put)
        case ["stores_seat"]:
            return seat_field("seat for stores", design.stores_seat, design, lambda s: put(design.but(stores_seat=s)))
        case ["hardpoints", hardpoint]:
            return _hardpoint(unit, row_id(hardpoint), put)
        case ["weapons", *rest]:
            return design_weapon_field(unit, rest, put)
        case ["equipment", item, name]:
            return item_field(unit, item, name, put)
        case ["chart", cell]:
            return chart_field(unit, cell, retired)
    raise no_such_field(f"design.{key}")


def _sorted_table(rows: dict[int, int]) -> dict[int, int]:
    if len(rows) > MOST_ROWS:
        raise Refusal(f"the most that a sheet holds is {MOST_ROWS} speeds.")
    return dict(sorted(rows.items()))


def _by_speed(design: Design, table: str, speed: int, put: Put) -> Field[Unit]:
    rows: dict[int, int] = getattr(design, table)

    def write(text: str) -> Unit:
        others = {row: value for row, value in rows.items() if row != speed}
        return put(design.but(**{table: _sorted_table(others | ({speed: read(Small, text)} if text.strip() else {}))}))

    return Field(f"{_TABLES[table]} at speed {speed}", shown(rows.get(speed)), write)


def _speed_column(design: Design, key: str, put: Put) -> Field[Unit]:
    """Make the field for the speed that heads a column of both tables. The key "new" adds a column."""
    if key == "new":

        def add(text: str) -> Unit:
            speed, *figures = [read(Small, part) for part in text.split() or [""]]
            if not 1 <= len(figures) <= 2:
                raise Refusal("type a speed and its turn number, then its kreigs if it has any, such as 8 6 3.")
            rows = zip(_TABLES, figures, strict=False)
            return put(design.but(**{t: _sorted_table({**getattr(design, t), speed: value}) for t, value in rows}))

        return Field("new speed column", "", add, hint="A speed, its turn number and any kreigs, such as 8 6 3")
    old = read(Small, key)

    def move(text: str) -> Unit:
        new = read(Small | None, text)
        if new != old and any(new in getattr(design, table) for table in _TABLES):
            raise Refusal(f"there is already a column for speed {new}.")
        tables = {}
        for table in _TABLES:
            rows = {new if speed == old else speed: value for speed, value in getattr(design, table).items()}
            tables[table] = _sorted_table({speed: value for speed, value in rows.items() if speed is not None})
        return put(design.but(**tables))

    return Field("speed column", str(old), move, hint="Clear it to remove the column")


def _percent_column(design: Design, step: str, put: Put) -> Field[Unit]:
    row = design.points_row()
    index = position(step, row, or_next=len(row) < 20)

    def write(text: str) -> Unit:
        # A row worked out from the kill points is a guess, and its other steps stay so.
        guesses = ("percent_row",) if row and not design.percent_row else ()
        typed = tuple(read(Positive, figure) for figure in text.split())
        changed = (*row[:index], *typed, *row[index + len(typed) :]) if typed else row[:index]
        if len(changed) > 20:
            raise Refusal("the row ends at 100%.")
        guesses = () if index == 0 and len(typed) >= len(row) else guesses
        return put(design.but(percent_row=changed, assumed=(*design.assumed, *guesses) if changed else design.assumed))

    text = str(row[index]) if index < len(row) else ""
    return Field(f"points for {(index + 1) * PERCENT_STEP}%", text, write, hint="Clear it to end the row here")


def _seat(unit: Unit, seat: int, put: Put) -> Field[Unit]:
    seats, index = unit.design.crew, index_of(unit.crew, seat)
    old = seats[index] if index < len(seats) else ""

    def write(text: str) -> Unit:
        if text.strip():
            name = read(Name, text)
            items = tuple(
                item.but(name=name) if item.role == "crew" and old and fold(item.name) == fold(old) else item
                for item in unit.design.equipment
            )
            changed = put(unit.design.but(crew=with_row(seats, index, name), equipment=items))
            return _reseated(changed, old, name) if old else changed.but(crew=(*unit.crew, Crewman(id=seat)))
        if len(seats) == 1 and old:
            raise Refusal("a unit needs at least its pilot.")
        changed = unit.but(design=without_place(unit.design, "crew", index), crew=with_row(unit.crew, index, None))
        return _reseated(changed, old, "").with_activity(acted=toggled(unit.activity.acted, seat, False))

    hint = "Clear it to remove the seat" if old else "Such as gunner"
    return Field(f"seat {index + 1}", old, write, hint=hint, row=f"the {old}'s seat")


def _reseated(unit: Unit, old: str, new: str) -> Unit:
    """A seat's weapons and stores follow its name, and are anyone's once it is gone."""

    def following(seat: str) -> str:
        return new if fold(seat) == fold(old) else seat

    weapons = tuple(weapon.but(seat=following(weapon.seat)) for weapon in unit.design.weapons)
    return unit.but(
        design=unit.design.but(weapons=weapons, stores_seat=following(unit.design.stores_seat)),
        stores=tuple(store.but(seat=following(store.seat)) for store in unit.stores),
    )


def _hardpoint(unit: Unit, hardpoint: int, put: Put) -> Field[Unit]:
    sizes, index = unit.design.hardpoints, index_of(unit.hardpoints, hardpoint)

    def write(text: str) -> Unit:
        slots = read(Small | None, text)
        if slots is not None:
            changed = put(unit.design.but(hardpoints=with_row(sizes, index, slots)))
            return changed.but(hardpoints=with_row(unit.hardpoints, index, Hardpoint(id=hardpoint)))
        if any(store.hardpoint == index for store in unit.stores):
            raise Refusal("unload its stores first.")
        return unit.but(
            design=without_place(unit.design, "hardpoints", index),
            hardpoints=with_row(unit.hardpoints, index, None),
            stores=tuple(store.but(hardpoint=store.hardpoint - (store.hardpoint > index)) for store in unit.stores),
        )

    text, name = str(sizes[index]) if index < len(sizes) else "", f"hard-point {index + 1}"
    return Field(f"size of {name}", text, write, hint="Its slots. Clear it to remove the hard-point", row=name)
