"""The designs, scripts, forces and JSON of a written game."""

from functools import partial
from typing import Annotated, Any

from msgspec import Struct

from recordsheet.files.disk import resource
from recordsheet.files.games import Folder, GameFiles, SetUp, Shelf
from recordsheet.files.record_types import extended
from recordsheet.files.scripts.script import build_each, check_hidden
from recordsheet.games import name_of
from recordsheet.games.written.files.designs import Design, Designs, sheet_json
from recordsheet.games.written.files.steps import steps_of, stored_field
from recordsheet.games.written.rules.game import WrittenGame
from recordsheet.games.written.rules.unit import WrittenUnit
from recordsheet.text.errors import Refusal, at
from recordsheet.text.limits import MANY
from recordsheet.text.words import look_up


class Stock(Struct):
    """Finds the designs that a script's units name, in its folder, in the library or in the game file."""

    game: WrittenGame
    folder: Folder
    library: Shelf
    found: dict[str, Design] = {}
    listed: dict[str, Any] = {}

    def design(self, name: str) -> Design:
        if name not in self.found:
            if not (design := self.folder.design(name, self.game.key)):
                self.listed = self.listed or self.library.designs(self.game.key)
                design = look_up(name, self.listed, "design")
            if not isinstance(design, Design):
                raise Refusal(f"{name} is not a {self.game.title} design.")
            self.found[name] = design
        return self.found[name]


def make(game: WrittenGame) -> GameFiles[Any, Any, Any, Any, Any]:
    designs = Designs(game.unit_type)
    unit: Any = designs.written_unit
    own = []
    for design in game.definition.designs:
        with at(f"line {design.line}"):
            own.append(designs.from_game_file(design))
    return GameFiles(
        game=game,
        text=game.text,
        resources=resource("written", name_of(game.key)),
        example="",
        designs=own,
        blanks={"Blank unit": {"name": "Unit"}},
        set_up_type=extended(SetUp, [("units", Annotated[tuple[unit, ...], MANY], ())]),
        stock=lambda _, folder, library: Stock(game, folder, library),
        build_units=lambda units, battle, stock: build_each(units, battle.next_id(), partial(_build, designs, stock)),
        steps=steps_of(game),
        stored_field=stored_field,
        design_type=designs.design_type,
        read_design=lambda table, _: designs.read(table),
        design_table=designs.table,
        design_of=designs.design_of,
        describe=designs.describe,
        units_of=lambda design, unit_id, side: (designs.unit(design, unit_id, side),),
        force_table=lambda units: {"units": list(map(designs.unit_table, units))},
        unit_json=lambda unit: {"in_play": not unit.is_away, **sheet_json(unit.sheet)},
    )


def _build(designs: Designs, stock: Stock, record: Any, unit_id: int) -> WrittenUnit:
    # A figure of the game's own may have taken any of these keys.
    arrives, hidden = getattr(record, "arrives", None), getattr(record, "hidden", False)
    check_hidden(hidden, arrives)
    with at("design"):
        design = stock.design(record.design) if record.design else None
    unit = designs.from_script(record, design, unit_id).but(unseen=getattr(record, "unseen", False))
    return unit.but(arrives=arrives or 0, hidden=hidden, reserve=arrives is not None)
