"""The fields of these records are the keys of Snowball's designs and scripts."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from msgspec.structs import asdict

from recordsheet.engine.state.record import Record
from recordsheet.files import games
from recordsheet.files.games import Description, GameFiles, Plan
from recordsheet.files.scripts.script import build_each
from recordsheet.files.scripts.steps import D6s, Step, named_unit
from recordsheet.files.toml import Table
from recordsheet.files.writing import written
from recordsheet.text.limits import MANY, Count, Name
from recordsheet.text.reading import read
from snowball.rules import SNOWBALL, AddKids, Aim, Battle, EndTurn, Fire, HouseRules, Kid, Warmth


class Design(Record, frozen=True, kw_only=True):
    """Each field is also a column in a spreadsheet."""

    name: Name
    aim: Aim = 4
    warmth: Warmth = 2


class WrittenKid(Design, frozen=True, kw_only=True):
    side: Name
    hits: Count = 0


class SetUp(games.SetUp, frozen=True, kw_only=True):
    house_rules: HouseRules = HouseRules()
    units: Annotated[tuple[WrittenKid, ...], MANY] = ()


class Dice(Record, frozen=True, kw_only=True):
    hit: D6s = ()


class FireStep(Step, frozen=True, kw_only=True, tag="fire"):
    unit: Name
    target: Name
    dice: Dice = Dice()


class EndTurnStep(Step, frozen=True, kw_only=True, tag="end turn"):
    pass


def plan_fire(step: FireStep, battle: Battle, stock: None) -> Plan:
    kid, target = named_unit(battle, step.unit), named_unit(battle, step.target, "target")
    return Plan(Fire(unit=kid.id, target=target.id), {})


def starting_units(set_up: SetUp, stock: None) -> tuple[Kid, ...]:
    return build_each(set_up.units, 1, lambda kid, unit_id: Kid(id=unit_id, **asdict(kid)))


def design_of(kids: Sequence[Kid]) -> Design:
    return Design(name=kids[0].name, aim=kids[0].aim, warmth=kids[0].warmth)


def force_table(kids: Sequence[Kid]) -> Table:
    units = tuple(WrittenKid(**asdict(design_of([kid])), side=kid.side, hits=kid.hits) for kid in kids)
    return written(SetUp(units=units))


FILES = GameFiles(
    game=SNOWBALL,
    resources=Path(__file__).parent,
    example="snow-day",
    set_up_type=SetUp,
    stock=lambda set_up, folder, library: None,  # A script spells out each kid, so it draws on nothing.
    starting_units=starting_units,
    steps={FireStep: plan_fire, EndTurnStep: lambda step, battle, stock: Plan(EndTurn(), {})},
    design_type=Design,
    read_design=lambda table, library: read(Design, table),
    design_table=written,
    design_of=design_of,
    describe=lambda design: Description("kid", f"aim {design.aim}", "kid"),
    units_of=lambda design, unit_id, side: (Kid(id=unit_id, side=side, **asdict(design)),),
    force_table=force_table,
    add=lambda kids: AddKids(units=kids),
    unit_json=lambda kid: {"hits": kid.hits},
)
