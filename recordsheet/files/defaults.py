"""The default designs, scripts, forces and JSON, which follow from a game's unit and actions."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import asdict

from recordsheet.engine.actions.edits import PROCEDURES
from recordsheet.engine.actions.objectives import CallTime
from recordsheet.engine.basic.game import BasicGame
from recordsheet.engine.basic.unit import BasicUnit, Track, label_for
from recordsheet.engine.state import markers
from recordsheet.engine.state.battle import Battle
from recordsheet.engine.state.fields import shown
from recordsheet.engine.state.record import Record, plain
from recordsheet.engine.state.service import Service
from recordsheet.engine.state.table_rules import MarkerNames
from recordsheet.files.disk import files_in, resource
from recordsheet.files.games import Description, Design, Folder, GameFiles, Plan, SetUp, Shelf
from recordsheet.files.record_types import extended, key_like
from recordsheet.files.scripts.script import build_each, check_hidden
from recordsheet.files.scripts.steps import DiceStep, action_of, step_for
from recordsheet.files.toml import Table
from recordsheet.files.writing import written
from recordsheet.text.errors import Refusal, at
from recordsheet.text.limits import MANY, Name, Prose, Turn
from recordsheet.text.reading import read
from recordsheet.text.words import look_up, quoted


class NamedDesign(Record, frozen=True, kw_only=True):
    """A game's design adds its unit's design fields to this."""

    name: Name


class WrittenUnit(Record, frozen=True, kw_only=True):
    """A game's written unit adds its unit's fields to this. Each that is given overrides the design."""

    name: Name
    side: Name
    design: Annotated[str, Meta(max_length=2_000)] = ""
    arrives: Turn | None = None
    hidden: bool = False
    unseen: bool = False
    service: Service = Service()
    notes: Prose = ""
    markers: MarkerNames = ()


class AnswerKeys(DiceStep, frozen=True, kw_only=True):
    """The keys of a step besides those of its action. Each answers requests by their keys."""

    dice: dict[Name, Any] = {}
    choices: dict[Name, int] = {}
    rulings: dict[Name, bool] = {}


class Stock(Struct):
    """Finds the designs that a script's units name, in its folder or in the library."""

    game: BasicGame
    design_type: type[NamedDesign]
    folder: Folder
    library: Shelf
    found: dict[str, Design] = {}

    def design(self, name: str) -> NamedDesign:
        if name not in self.found:
            self.found[name] = self.folder.design(name) or look_up(name, self.library.designs(self.game.key), "design")
        if not isinstance(design := self.found[name], self.design_type):
            raise Refusal(f"{name} is not a {self.game.title} design.")
        return design


def default(game: BasicGame) -> GameFiles[Any, Any, Any, Any, Any]:
    unit_type, resources = game.unit_type, game.resources or resource(game.key)
    design_type = extended(NamedDesign, (key_like(each, each.type) for each in unit_type.design_fields()))
    set_up_type = _set_up_type(game)
    own_actions = [action for action in game.actions if action not in {*PROCEDURES, CallTime}]
    return GameFiles(
        game=game,
        resources=resources,
        example=next((path.stem for path in files_in(resources / "scenarios", ".toml")), ""),
        set_up_type=set_up_type,
        stock=lambda _, folder, library: Stock(game, design_type, folder, library),
        build_units=lambda units, battle, stock: build_each(units, battle.next_id(), partial(_build, stock)),
        steps={step_for(action, AnswerKeys): _plan for action in own_actions},
        design_type=design_type,
        read_design=lambda table, _: read(design_type, table),
        design_of=lambda units: design_type(**{key: asdict(units[0])[key] for key in design_type.__struct_fields__}),
        describe=_describe,
        units_of=lambda design, unit_id, side: (unit_type(id=unit_id, side=side, **asdict(design)),),
        force_table=_force_table,
        unit_json=_unit_json,
    )


def _set_up_type(game: BasicGame) -> type[SetUp]:
    own = (*game.unit_type.design_fields(), *game.unit_type.play_fields())
    unit: Any = extended(WrittenUnit, ((each.name, each.type | None, None) for each in own))
    usual_rules = game.battle_type().house_rules
    keys = ("house_rules", type(usual_rules), usual_rules), ("units", Annotated[tuple[unit, ...], MANY], ())
    return extended(SetUp, keys)


def _plan(step: AnswerKeys, battle: Battle[Any], _: Stock) -> Plan:
    answers = {**step.choices, **step.rulings}
    return Plan(action_of(step, battle), rulings={key: {key: int(value)} for key, value in answers.items()})


def _build(stock: Stock, unit: WrittenUnit, unit_id: int) -> BasicUnit:
    check_hidden(unit.hidden, unit.arrives)
    with at("design"):
        values = asdict(stock.design(unit.design)) if unit.design else {}
    values |= {
        key: value for key, value in asdict(unit).items() if key not in {"design", "markers"} and value is not None
    }
    for each in stock.game.unit_type.design_fields():
        if each.required and each.name not in values:
            raise Refusal(f"{quoted(each.name)} is missing.")
    return stock.game.unit_type(id=unit_id, **values).in_reserve(unit.arrives is not None)


def _describe(design: NamedDesign) -> Description:
    figures = ", ".join(
        f"{label_for(key)} {text}" for key, value in asdict(design).items() if key != "name" and (text := shown(value))
    )
    return Description("unit", figures, figures)


def _force_table(units: Sequence[BasicUnit]) -> Table:
    """Spell out each unit, so that the force opens where its designs are not known."""
    rows = []
    for unit in units:
        values, fresh = plain(unit), plain(unit.undamaged())
        keys = ["name", "side", *(each.name for each in unit.design_fields())]
        keys += [each.name for each in unit.play_fields() if values[each.name] != fresh[each.name]]
        keys += ["arrives"] if unit.reserve and unit.arrives else []
        keys += ["hidden"] if unit.is_hidden else []
        keys += ["unseen"] if unit.unseen else []
        service = {"service": written(unit.service)} if unit.service != Service() else {}
        marks = {key: plain(value) for key, value in markers.as_written(unit).items() if value}
        rows.append({key: values[key] for key in keys if values[key] is not None} | marks | service)
    return {"units": rows}


def _unit_json(unit: BasicUnit) -> Mapping[str, object]:
    """Give each figure of the sheet by its key. A track gives its boxes left."""
    figures = {
        figure.key: figure.boxes(unit) - figure.marked(unit) if isinstance(figure, Track) else figure.of(unit)
        for figure in unit.sheet
    }
    return {"in_play": not unit.is_away, **figures}
