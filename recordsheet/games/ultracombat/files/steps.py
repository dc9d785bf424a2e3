"""Defines the steps of an Ultracombat script, and the actions that they stand for."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Literal, cast

from msgspec import Meta

from recordsheet.engine.actions.off_table import OFF_TABLE
from recordsheet.engine.state.record import Record, kind_of
from recordsheet.engine.state.table_rules import named
from recordsheet.files.games import Plan, Planner
from recordsheet.files.scripts.steps import D20s, DiceStep, Step, action_of, named_unit, plain_steps, step_for
from recordsheet.files.scripts.table_rules import Ticks, with_ticks
from recordsheet.games.ultracombat.files.units import Stock
from recordsheet.games.ultracombat.rules import aim, spotting
from recordsheet.games.ultracombat.rules.activation import Done, EndPhase, Pick
from recordsheet.games.ultracombat.rules.aim import FireModifier
from recordsheet.games.ultracombat.rules.battle import Battle
from recordsheet.games.ultracombat.rules.element import VEHICLE_DAMAGE, Barrel, Element, Figure
from recordsheet.games.ultracombat.rules.infantry import STATUS_NAMES
from recordsheet.games.ultracombat.rules.orders import Kind, Order
from recordsheet.games.ultracombat.rules.pairs import SplitIntoPairs, usual_pair
from recordsheet.games.ultracombat.rules.sides import Concede, UseCard
from recordsheet.text.errors import Refusal, at
from recordsheet.text.limits import ROWS, Count, Label, Modifier, Name
from recordsheet.text.words import fold_key, look_up

Names = Annotated[tuple[Name, ...], ROWS]
Effect = Literal[
    "hesitant", "pinned", "combat ineffective", "spalling", "mobility kill", "mission kill", "catastrophic kill"
]


class FireDice(Record, frozen=True, kw_only=True):
    hit: D20s = ()
    status: D20s = ()
    save: D20s = ()
    damage: D20s = ()
    spalling: D20s = ()


class FireRulings(Record, frozen=True, kw_only=True):
    """Each holds for every die of the attack."""

    hit: bool | None = None
    result: Effect | None = None
    saved: bool | None = None


class MeleeStep(DiceStep, frozen=True, kw_only=True, tag="melee"):
    unit: Name
    target: Name
    modifiers: Ticks = ()
    without: Ticks = ()
    aim: Count = 0
    modifier: Modifier = 0
    falls: Annotated[tuple[Name, ...], ROWS] = ()
    location: Literal["hull", "turret"] | None = None
    rulings: FireRulings = FireRulings()
    dice: FireDice = FireDice()


class FireStep(MeleeStep, frozen=True, kw_only=True, tag="fire"):
    weapons: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=200)]


class OffTableStep(DiceStep, frozen=True, kw_only=True, tag=OFF_TABLE):
    target: Name
    weapon: Name
    hits: aim.Hits = 1
    falls: Names = ()
    location: Literal["hull", "turret"] | None = None
    dice: FireDice = FireDice()


class SpotDice(Record, frozen=True, kw_only=True):
    spot: D20s = ()


class SpotRulings(Record, frozen=True, kw_only=True):
    spotted: bool | None = None


class SpotKeys(DiceStep, frozen=True, kw_only=True):
    """The keys of an attempt to spot besides those of its action."""

    without: Annotated[tuple[spotting.SpotModifier, ...], ROWS] = ()
    rulings: SpotRulings = SpotRulings()
    dice: SpotDice = SpotDice()


class ActivationDice(Record, frozen=True, kw_only=True):
    roll_off: D20s = ()
    morale: D20s = ()


class ActivationRulings(Record, frozen=True, kw_only=True):
    passes: dict[Name, bool] = {}


class DoneStep(DiceStep, frozen=True, kw_only=True, tag="done"):
    enemy_near: Names = ()
    rulings: ActivationRulings = ActivationRulings()
    dice: ActivationDice = ActivationDice()


class PickStep(DoneStep, frozen=True, kw_only=True, tag="pick"):
    units: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=200)]
    first: Name | None = None


class _OrderStep(Step, frozen=True, kw_only=True):
    unit: Name


class MoveStep(_OrderStep, frozen=True, kw_only=True, tag="move"):
    ap: Count = 1


class GroundStep(_OrderStep, frozen=True, kw_only=True, tag="go to ground"):
    pass


class EmbarkStep(_OrderStep, frozen=True, kw_only=True, tag="embark"):
    vehicle: Name


class DisembarkStep(_OrderStep, frozen=True, kw_only=True, tag="disembark"):
    pass


class GiveStep(_OrderStep, frozen=True, kw_only=True, tag="give"):
    to: Name
    ap: Count = 1


class TellStep(_OrderStep, frozen=True, kw_only=True, tag="tell"):
    target: Name


class ClearSightingStep(TellStep, frozen=True, kw_only=True, tag="clear sighting"):
    pass


class SplitStep(_OrderStep, frozen=True, kw_only=True, tag="split"):
    pass


class PairsStep(_OrderStep, frozen=True, kw_only=True, tag="split into pairs"):
    figures: Names = ()
    name: Label = ""


class SurrenderStep(_OrderStep, frozen=True, kw_only=True, tag="surrender"):
    pass


class DrawCardStep(Step, frozen=True, kw_only=True, tag="draw card"):
    side: Name
    card: Name


class PlayCardStep(DrawCardStep, frozen=True, kw_only=True, tag="play card"):
    pass


def _barrels(element: Element, names: tuple[str, ...]) -> list[Barrel]:
    """Launchers find their carriers first, so that the rifles go to the figures who are free."""
    barrels = element.barrels()
    weapons = [look_up(name, {b.weapon.name: b.weapon for b in barrels}, "weapon") for name in names]
    chosen: dict[int, Barrel] = {}
    for place in sorted(range(len(names)), key=lambda place: -weapons[place].ap):
        busy = {barrel.figure for barrel in chosen.values()}
        alike = (barrel for barrel in barrels if barrel.weapon == weapons[place])
        chosen[place] = min(
            alike, key=lambda b: (b in chosen.values(), element.condition.has_lost(b), b.figure in busy)
        )
    return [chosen[place] for place in range(len(names))]


def _named_figures(element: Element, names: tuple[str, ...], among: Sequence[Figure], what: str) -> Iterator[int]:
    """Give the id of a different figure for each position, loadout or name."""
    left = list(among)
    for name in names:
        known = {str(place): figure for place, figure in enumerate(element.figures, 1) if figure in left}
        known |= {label: figure for figure in left for label in (element.loadout(figure), figure.name) if label}
        left.remove(figure := look_up(name, known, what))
        yield figure.id


def _who_falls(target: Element, names: tuple[str, ...]) -> Iterator[tuple[str, int]]:
    for casualty, figure in enumerate(_named_figures(target, names, target.standing, "standing figure"), 1):
        yield f"falls:{casualty}", figure


def _parted(names: Ticks, battle: Battle) -> tuple[set[FireModifier], list[str]]:
    """Part the game's own ticks from the table's. A table's modifier hides the game's of the same name."""
    own = {fold_key(name): name for name in aim.MODIFIERS if not named(battle.house_rules.modifiers, name)}
    return {own[key] for key in map(fold_key, names) if key in own}, [n for n in names if fold_key(n) not in own]


def _attack(step: MeleeStep, battle: Battle, _: Stock) -> Plan:
    element, target = named_unit(battle, step.unit), named_unit(battle, step.target, "target")
    with at("weapons"):
        barrels = _barrels(element, step.weapons) if isinstance(step, FireStep) else []
    (ticked, table_ticked), (unticked, table_unticked) = _parted(step.modifiers, battle), _parted(step.without, battle)
    attack = aim.Attack(
        unit=element.id,
        target=target.id,
        weapons=tuple(barrel.key for barrel in barrels),
        melee=not barrels,
        modifiers=tuple(sorted({*aim.known_modifiers(target), *ticked} - unticked)),
        aim=step.aim,
        modifier=step.modifier,
    )
    attack = with_ticks(attack, battle, table_ticked, table_unticked, own=list(aim.MODIFIERS))
    keys = [shot.key for shot in aim.shots(attack, element)]

    def for_every_die(request: str, value: int) -> dict[str, int]:
        return {f"{request}:{key}": int(value) for key in keys}

    ruled = {
        ("hit", "hits"): step.rulings.hit,
        ("saved", "saves"): step.rulings.saved,
        ("result", "effect"): _effect(step.rulings.result, target),
    }
    rulings = {name: for_every_die(request, value) for (name, request), value in ruled.items() if value is not None}
    answers = for_every_die("location", step.location == "turret") if step.location else {}
    with at("falls"):
        return Plan(attack, answers | dict(_who_falls(target, step.falls)), rulings)


def _off_table(step: OffTableStep, battle: Battle, weapons: Stock) -> Plan:
    target = named_unit(battle, step.target, "target")
    with at("weapon"):
        strike = aim.OffTableStrike(target=target.id, weapon=look_up(step.weapon, weapons, "weapon"), hits=step.hits)
    answers = {f"location:{shot.key}": int(step.location == "turret") for shot in strike.shots if step.location}
    with at("falls"):
        return Plan(strike, answers | dict(_who_falls(target, step.falls)))


def _effect(name: str | None, target: Element) -> int | None:
    results = dict(enumerate(VEHICLE_DAMAGE)) if target.vehicle else STATUS_NAMES
    found = next((value for value, result in results.items() if result.lower() == name), None)
    if name is not None and found is None:
        raise Refusal(f"rulings: result: {name} is not something that can happen to {target.name}.")
    return found


def _spot(step: SpotKeys, battle: Battle, _: Stock) -> Plan:
    spot = cast(spotting.Spot, action_of(step, battle))
    known = spotting.known_modifiers(battle, battle.unit(spot.unit), battle.unit(spot.target))
    ticked = {*known, *spot.modifiers} - {*step.without}
    spot = spot.but(modifiers=tuple(name for name in spotting.OF_TARGET | spotting.OF_SPOTTER if name in ticked))
    return Plan(spot, {}, {} if step.rulings.spotted is None else {"spotted": {"spotted": int(step.rulings.spotted)}})


def _activation(step: DoneStep, battle: Battle, _: Stock) -> Plan:
    answers = {f"enemy_near:{named_unit(battle, name, 'enemy_near').id}": 1 for name in step.enemy_near}
    rulings = {
        f"passes.{name}": {f"passes:{named_unit(battle, name, 'rulings').id}": int(passes)}
        for name, passes in step.rulings.passes.items()
    }
    if not isinstance(step, PickStep):
        return Plan(Done(), answers, rulings)
    if step.first is not None:
        first = battle.leader_of(named_unit(battle, step.first, "first"))
        answers[f"first:{first.quality}"] = first.id
    return Plan(Pick(units=tuple(named_unit(battle, name, "units").id for name in step.units)), answers, rulings)


def _order(step: _OrderStep, battle: Battle, _: Stock) -> Plan:
    order = Order(unit=named_unit(battle, step.unit).id, order=cast(Kind, kind_of(type(step))))
    match step:
        case MoveStep():
            order = order.but(ap=step.ap)
        case EmbarkStep():
            order = order.but(other=named_unit(battle, step.vehicle, "vehicle").id)
        case GiveStep():
            order = order.but(other=named_unit(battle, step.to, "to").id, ap=step.ap)
        case TellStep():
            order = order.but(other=named_unit(battle, step.target, "target").id)
    return Plan(order)


def _pairs(step: PairsStep, battle: Battle, _: Stock) -> Plan:
    element = named_unit(battle, step.unit)
    with at("figures"):
        figures = tuple(_named_figures(element, step.figures, element.figures, "figure")) or usual_pair(element)
    return Plan(SplitIntoPairs(unit=element.id, figures=figures, new_unit=battle.next_id(), name=step.name))


def _card(step: DrawCardStep, *_: object) -> Plan:
    return Plan(UseCard(side=step.side, name=step.card, play=isinstance(step, PlayCardStep)))


_ORDERS = (
    MoveStep,
    GroundStep,
    EmbarkStep,
    DisembarkStep,
    GiveStep,
    TellStep,
    ClearSightingStep,
    SplitStep,
    SurrenderStep,
)

STEPS: Mapping[type, Planner[Battle, Stock]] = {
    FireStep: _attack,
    MeleeStep: _attack,
    OffTableStep: _off_table,
    step_for(spotting.Spot, SpotKeys): _spot,
    PickStep: _activation,
    DoneStep: _activation,
    **dict.fromkeys(_ORDERS, _order),
    PairsStep: _pairs,
    DrawCardStep: _card,
    PlayCardStep: _card,
    **plain_steps(EndPhase, Concede),
}
