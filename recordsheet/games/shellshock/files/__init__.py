"""Reads and writes Shellshock's designs and scripts."""

from recordsheet.files.disk import resource
from recordsheet.files.games import GameFiles
from recordsheet.games.shellshock.files import designs, forces, migrations, output, steps, units, usual_words
from recordsheet.games.shellshock.rules.design import Design
from recordsheet.games.shellshock.rules.game import SHELLSHOCK

FILES = GameFiles(
    game=SHELLSHOCK,
    resources=resource("shellshock"),
    example="example-combat",
    set_up_type=units.SetUp,
    stock=units.stock,
    build_units=units.build_units,
    steps=steps.STEPS,
    stored_field=steps.stored_field,
    read_design=designs.read_design,
    design_of=designs.design_of,
    design_type=Design,
    usual_words=usual_words.USUAL_WORDS,
    force_table=forces.force_table,
    describe=designs.describe,
    units_of=designs.units_of,
    parts_type=designs.Parts,
    parts=designs.parts,
    stocked_parts=units.Stock.parts,
    parts_of=designs.parts_of,
    step_json=output.step_json,
    unit_json=output.unit_json,
    format=2,
    migrations={1: migrations.to_format_2},
)
