"""Reads and writes Ultracombat's designs and scripts."""

from recordsheet.files.disk import resource
from recordsheet.files.games import GameFiles
from recordsheet.games.ultracombat.files import (
    blanks,
    designs,
    elements,
    forces,
    migrations,
    output,
    steps,
    units,
    usual_words,
)
from recordsheet.games.ultracombat.rules.game import ULTRACOMBAT

FILES = GameFiles(
    game=ULTRACOMBAT,
    resources=resource("ultracombat"),
    example="pisky",
    set_up_type=units.SetUp,
    stock=units.stock,
    build_units=units.build_units,
    steps=steps.STEPS,
    read_design=designs.read_design,
    design_of=designs.design_of,
    design_table=designs.design_table,
    design_type=designs.WrittenSquad,
    usual_words=usual_words.USUAL_WORDS,
    spelled_out=usual_words.spelled_out,
    force_table=forces.force_table,
    describe=designs.describe,
    blanks=blanks.BLANKS,
    units_of=designs.units_of,
    parts_type=elements.Parts,
    parts=lambda library, *_: designs.known_weapons(library),
    stocked_parts=lambda weapons, *_: weapons,
    parts_of=designs.parts_of,
    step_json=output.step_json,
    unit_json=output.unit_json,
    format=3,
    migrations={1: migrations.to_format_2, 2: migrations.to_format_3},
)
