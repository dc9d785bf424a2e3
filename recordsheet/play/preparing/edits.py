"""Turns what a player types on a sheet, or picks from the library, into actions."""

from collections.abc import Mapping

from recordsheet.engine.actions.edits import Edit
from recordsheet.engine.game import Game
from recordsheet.engine.state.battle import Battle, Unit
from recordsheet.engine.state.fields import Field
from recordsheet.engine.state.hidden import as_known_to_all
from recordsheet.engine.state.parts import part_named
from recordsheet.engine.state.record import plain
from recordsheet.files.games import Design, files_for
from recordsheet.files.library.library import Library
from recordsheet.text.errors import at
from recordsheet.text.limits import Name
from recordsheet.text.reading import read
from recordsheet.text.words import capital, fold


def parts_for(game: Game, library: Library, field: Field, unit: Unit) -> Mapping[str, object]:
    """Give the library's parts that this field can name."""
    return files_for(game.key).parts(library, field.catalogue, unit) if field.catalogue else {}


def typed_edit(game: Game, library: Library, battle: Battle, unit_id: int, key: str, text: str) -> Edit:
    unit = battle.unit(unit_id)
    field = game.field(battle, unit, key)
    part = part_named(text, field, parts_for(game, library, field, unit))
    if field.choices and not field.catalogue and text.strip():
        starts = [choice for choice in field.choices if fold(choice).startswith(fold(text))]
        text = starts[0] if len(starts) == 1 else text
    with at(capital(field.label)):
        stored = field.as_stored(text) if field.as_stored else text
    return Edit(
        unit=unit_id, field=key, text=stored, part=plain(part), retired_row=battle.retired.row, has_row=field.has_row
    )


def as_joining(game: Game, battle: Battle, design: Design, side: str, typed: Mapping[str, str]) -> tuple[Unit, ...]:
    """Build a design's units as they would join this battle, with any figures typed over by their keys."""
    with at("Side"):
        units = as_known_to_all(battle).joining(
            files_for(game.key).units_of(design, battle.next_id(), read(Name, side))
        )
    for key, text in typed.items():
        fields = [game.field(battle, unit, key) for unit in units]
        with at(capital(fields[0].label)):
            units = tuple(field.write(text) for field in fields)
    return units
