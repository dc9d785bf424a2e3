"""Defines the steps of a Shellshock script, and the actions that they stand for."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated

from msgspec import Meta, field

from recordsheet.engine.actions.off_table import OFF_TABLE
from recordsheet.engine.state.fields import Row, next_id, position
from recordsheet.engine.state.record import Record
from recordsheet.files.games import Plan, Planner
from recordsheet.files.scripts.steps import (
    HANDFUL,
    D6s,
    D10s,
    DiceStep,
    Step,
    action_of,
    named_unit,
    plain_steps,
    step_for,
)
from recordsheet.files.scripts.table_rules import Ticks, with_ticks
from recordsheet.games.shellshock.files.designs import munitions
from recordsheet.games.shellshock.files.units import Stock
from recordsheet.games.shellshock.rules.aim import Attack, OffTableStrike, WeaponChoice
from recordsheet.games.shellshock.rules.attack import HoldFire
from recordsheet.games.shellshock.rules.battle import Battle
from recordsheet.games.shellshock.rules.damage import PERCENT_STEP
from recordsheet.games.shellshock.rules.design import Facing, WeaponClass
from recordsheet.games.shellshock.rules.initiative import Initiative, answers_for, toss_face
from recordsheet.games.shellshock.rules.movement import Move
from recordsheet.games.shellshock.rules.notation import WrittenDsp
from recordsheet.games.shellshock.rules.turn import EndTurn, GoToPhase, Surrender
from recordsheet.games.shellshock.rules.unit import Unit
from recordsheet.text.errors import Refusal, at
from recordsheet.text.limits import MANY, ROWS, Count, Inches, Modifier, Name
from recordsheet.text.words import look_up

Pair = Annotated[tuple[Annotated[int, Meta(ge=1, le=10)], ...], Meta(min_length=2, max_length=2)]


class WrittenWeapon(Record, frozen=True, kw_only=True):
    name: Name
    ammo: Name | None = None
    fire_as: WeaponClass | None = field(default=None, name="class")


class FireDice(Record, frozen=True, kw_only=True):
    hit: Annotated[int, Meta(ge=2, le=1_000)] | D10s = ()
    spread: D6s = ()
    pam: D10s = ()
    marks: D6s = ()
    damage: D6s = ()
    location: Annotated[int, Meta(ge=1, le=100)] | None = None
    explosions: Annotated[tuple[Pair, ...], HANDFUL] = ()


class Rulings(Record, frozen=True, kw_only=True):
    hit: bool | dict[Name, bool] | None = None
    percent: Count | None = None
    lost: dict[Name, bool] = {}
    explodes: dict[Name, bool] = {}
    destroyed: bool | None = None


class FireStep(DiceStep, frozen=True, kw_only=True, tag="fire"):
    unit: Name
    crew: Name | None = None
    target: Name
    facing: Facing
    range: Inches
    weapons: Annotated[tuple[Name | WrittenWeapon, ...], Meta(min_length=1, max_length=200)]
    spread: Count = 0
    modifier: Modifier = 0
    modifiers: Ticks = ()
    without: Ticks = ()
    spotter: Name | None = None
    spotter_crew: Name | None = None
    pam: Count | None = None
    marks: Count | None = None
    lucky: bool | None = None
    rulings: Rulings = Rulings()
    dice: FireDice = FireDice()


class OffTableStep(DiceStep, frozen=True, kw_only=True, tag=OFF_TABLE):
    target: Name
    facing: Facing
    weapon: Name
    ammo: Name | None = None
    dsp: WrittenDsp = None
    pam: Count | None = None
    marks: Count | None = None
    dice: FireDice = FireDice()


class MoveDice(Record, frozen=True, kw_only=True):
    slip: D6s = ()


class MoveRulings(Record, frozen=True, kw_only=True):
    slips: Annotated[tuple[bool, ...], ROWS] = ()


class MoveKeys(DiceStep, frozen=True, kw_only=True):
    """The keys of a move besides those of its action."""

    rulings: MoveRulings = MoveRulings()
    dice: MoveDice = MoveDice()


class InitiativeStep(Step, frozen=True, kw_only=True, tag="initiative"):
    order: Annotated[tuple[Name, ...], MANY] = ()
    first: Name | None = None


class HoldFireStep(Step, frozen=True, kw_only=True, tag="hold fire"):
    unit: Name
    crew: Name | None = None


def _seat(unit: Unit, name: str | None, key: str = "crew") -> int | None:
    with at(key):
        return None if name is None else look_up(name, {unit.seat_name(seat): seat for seat in unit.seats}, "seat")


def _picks(unit: Unit, weapons: tuple[str | WrittenWeapon, ...]) -> Iterator[WeaponChoice]:
    taken: set[str] = set()
    barrels = unit.barrels()
    for given in weapons:
        written = WrittenWeapon(name=given) if isinstance(given, str) else given
        name = look_up(written.name, {barrel.weapon.name: barrel.weapon.name for barrel in barrels}, "weapon")
        alike = [barrel for barrel in barrels if barrel.weapon.name == name]
        barrel = min(alike, key=lambda barrel: (barrel.key in taken, bool(unit.unfit(barrel))))
        taken.add(barrel.key)
        rounds = {round_.name: round_.name for round_ in barrel.weapon.ammo}
        ammo = written.ammo and look_up(written.ammo, rounds, f"{name} round")
        yield WeaponChoice(barrel=barrel.key, ammo=ammo, fire_as=written.fire_as)


def _fire(step: FireStep, battle: Battle, _: Stock) -> Plan:
    unit, target = named_unit(battle, step.unit), named_unit(battle, step.target, "target")
    spotter = named_unit(battle, step.spotter, "spotter") if step.spotter else None
    if step.spotter_crew and not spotter:
        raise Refusal("spotter_crew: name his unit as the spotter too.")
    with at("weapons"):
        picks = tuple(_picks(unit, step.weapons))
    attack = Attack(
        unit=unit.id,
        seat=_seat(unit, step.crew) or unit.seats[0],
        target=target.id,
        facing=step.facing,
        range=step.range,
        weapons=picks,
        spread=step.spread,
        modifier=step.modifier,
        spotter=spotter.id if spotter else None,
        spotter_seat=_seat(spotter, step.spotter_crew, "spotter_crew") if spotter else None,
    )
    attack = with_ticks(attack, battle, step.modifiers, step.without)
    choices = {"pam": step.pam, "marks": step.marks, "lucky": step.lucky}
    with at("rulings"):
        rulings = _rulings(step.rulings, picks, unit, target)
    return Plan(attack, {key: int(value) for key, value in choices.items() if value is not None}, rulings)


def _rulings(rulings: Rulings, picks: tuple[WeaponChoice, ...], firer: Unit, target: Unit) -> dict[str, dict[str, int]]:
    if (rulings.percent or 0) % PERCENT_STEP:
        raise Refusal(f"percent: {rulings.percent} is not a multiple of {PERCENT_STEP}.")
    whole = {"percent": rulings.percent, "destroyed": rulings.destroyed}
    found = {name: {name: int(ruled)} for name, ruled in whole.items() if ruled is not None}
    fired: dict[str, list[str]] = {}
    for pick in picks:
        fired.setdefault(firer.barrel(pick.barrel).weapon.name, []).append(pick.barrel)
    for name, hits in (rulings.hit if isinstance(rulings.hit, dict) else dict.fromkeys(fired, rulings.hit)).items():
        if hits is not None:
            barrels = look_up(name, fired, "weapon in this attack")
            found[f"hit.{name}"] = {f"hits:{barrel}": int(hits) for barrel in barrels}
    for result, by_letter in (("lost", rulings.lost), ("explodes", rulings.explodes)):
        for letter, ruled in by_letter.items():
            found[f"{result}.{letter}"] = {f"{result}:{target.design.lettered(letter).id}": int(ruled)}
    return found


def _off_table(step: OffTableStep, battle: Battle, stock: Stock) -> Plan:
    target = named_unit(battle, step.target, "target")
    known = munitions(stock.library, stock.designs.values(), stock.stores.values())
    # A weapon that has only rounds fires its first, unless the step names one.
    first_rounds = {name.rpartition(" (")[0]: each for name, each in reversed(known.items()) if name.endswith(")")}
    with at("weapon"):
        name = f"{step.weapon} ({step.ammo})" if step.ammo else step.weapon
        weapon = look_up(name, first_rounds | known, "weapon").weapon
    strike = OffTableStrike(
        target=target.id, facing=step.facing, weapon=weapon.but(dsp=weapon.dsp if step.dsp is None else step.dsp)
    )
    return Plan(strike, {key: count for key, count in (("pam", step.pam), ("marks", step.marks)) if count is not None})


def _move(step: MoveKeys, battle: Battle, _: Stock) -> Plan:
    rulings = {f"slips.{turn}": {f"slips:{turn}": int(slips)} for turn, slips in enumerate(step.rulings.slips, 1)}
    return Plan(action_of(step, battle), {}, rulings)


def _initiative(step: InitiativeStep, battle: Battle, _: Stock) -> Plan:
    with at("first"):
        first = step.first and battle.side(step.first)
    if not step.order:
        return Plan(Initiative(), {"toss": toss_face(battle, first)} if first else {})
    order = [named_unit(battle, name, "order") for name in step.order]
    with at("order"):
        return Plan(Initiative(), answers_for(battle, order, first))


def _hold_fire(step: HoldFireStep, battle: Battle, _: Stock) -> Plan:
    unit = named_unit(battle, step.unit)
    return Plan(HoldFire(unit=unit.id, seat=_seat(unit, step.crew)))


STEPS: Mapping[type, Planner[Battle, Stock]] = {
    FireStep: _fire,
    OffTableStep: _off_table,
    step_for(Move, MoveKeys): _move,
    InitiativeStep: _initiative,
    HoldFireStep: _hold_fire,
    **plain_steps(EndTurn, GoToPhase, Surrender),
}


def stored_field(battle: Battle, unit: Unit, key: str) -> str:
    """A script names an item by its letter, and a seat, a bin or a hard-point by its number. The sheet goes by ids."""

    def id_of(number: str, rows: Sequence[Row]) -> int:
        index = position(number, rows, or_next=True)
        return rows[index].id if index < len(rows) else next_id(rows, battle.retired.row)

    match key.split("."):
        case ["hits", letter]:
            return next((f"hits.{item.id}" for item in unit.design.equipment if item.letter == letter.upper()), "")
        case ["design", ("crew" | "hardpoints") as table, number]:
            return f"design.{table}.{id_of(number, getattr(unit, table))}"
        case [("crew" | "bins") as table, number, figure]:
            return f"{table}.{id_of(number, getattr(unit, table))}.{figure}"
        case ["design", "bins", number]:
            return f"bins.{id_of(number, unit.bins)}.round"
        case ["stores", store, "on", number]:
            return f"stores.{store}.on.{id_of(number, unit.hardpoints)}"
    return ""
