"""Shellshock's designs and scripts."""

from recordsheet.files.games import GameFiles
from recordsheet.files.shellshock import designs, forces, output, steps, units
from recordsheet.files.writing import written
from recordsheet.shellshock.design import Design
from recordsheet.shellshock.game import SHELLSHOCK
from recordsheet.shellshock.turn import AddUnits

FILES = GameFiles(
    game=SHELLSHOCK,
    example="example-combat",
    set_up_type=units.SetUp,
    stock=units.stock,
    units=units.units,
    steps=steps.STEPS,
    stored_field=steps.stored_field,
    read_design=designs.read_design,
    design_of=designs.design_of,
    design_table=written,
    design_type=Design,
    force_table=forces.force_table,
    describe=designs.describe,
    units_of=designs.units_of,
    add=lambda joining: AddUnits(units=joining),
    parts_type=designs.Parts,
    parts=designs.parts,
    parts_of=designs.parts_of,
    step_json=output.step_json,
    unit_json=output.unit_json,
)
