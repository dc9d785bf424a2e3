"""Turns what a player types or pastes on a sheet into an edit."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from recordsheet.engine.edits import Edit, Edits
from recordsheet.engine.entries import plain
from recordsheet.engine.fields import Field
from recordsheet.engine.game import Game
from recordsheet.files.games import files_for
from recordsheet.files.library.library import Library
from recordsheet.sheets.boxes import Box
from recordsheet.text.errors import Refusal, at
from recordsheet.text.words import capital, counted, fold

_ROW_OF_FIGURES = re.compile(r"(?:[+−-]?[0-9]+|-)(?:\s+(?:[+−-]?[0-9]+|-))+")


class TypedEdits:
    def __init__(self, game: Game, library: Library) -> None:
        self._game, self._library = game, library

    def parts(self, field: Field[Any], unit: Any) -> Mapping[str, Any]:
        return files_for(self._game.key).parts(self._library, field.catalogue, unit) if field.catalogue else {}

    def edit(self, battle: Any, unit_id: int, key: str, text: str) -> Edit:
        unit = battle.unit(unit_id)
        field = self._game.field(battle, unit, key)
        known = {fold(name): part for name, part in self.parts(field, unit).items()}
        part = known.get(fold(text))
        if field.joiner:
            names = [" ".join(name.split()) for name in text.split(field.joiner) if name.strip()]
            part = {"parts": [known.get(fold(name), {"name": name}) for name in names]}
            part = part if any(fold(name) in known for name in names) else None
        if field.choices and not field.catalogue and text.strip():
            starts = [choice for choice in field.choices if fold(choice).startswith(fold(text))]
            text = starts[0] if len(starts) == 1 else text
        with at(capital(field.label)):
            stored = field.as_stored(text) if field.as_stored else text
        part = None if part is None else plain(part)
        return Edit(unit=unit_id, field=key, text=stored, part=part, retired_row=battle.retired.row)

    def is_row_of_figures(self, text: str) -> bool:
        return bool(_ROW_OF_FIGURES.fullmatch(text.strip()))

    def along(self, battle: Any, stops: Sequence[Box], text: str) -> tuple[Edits, Box]:
        """Figures with spaces between them go into one field after another, and a dash skips one."""
        figures = text.split()
        if len(figures) > len(stops):
            raise Refusal(f"there is room for {counted(len(stops), 'figure')} from here, not {len(figures)}.")
        pairs = [(box, figure) for box, figure in zip(stops, figures, strict=False) if figure != "-"]
        return self._all(battle, pairs), stops[len(figures) - 1]

    def block(self, battle: Any, stops: Sequence[Box], text: str) -> tuple[Edits, Box]:
        """Each row of a pasted block goes along one row of the sheet, starting under the first field."""
        first = stops[0]
        rows: dict[float, list[Box]] = {}
        for box in stops:
            if box.y >= first.y and box.x + box.w > first.x + 1:
                rows.setdefault(box.y, []).append(box)
        rows = {y: boxes for y, boxes in rows.items() if boxes[0].x < first.x + 2 * first.w + 20}
        lines = [line.split("\t") for line in text.strip("\r\n").splitlines()]
        pairs = []
        for number, cells in enumerate(lines, 1):
            boxes = rows[sorted(rows)[number - 1]] if number <= len(rows) else []
            if len(cells) > len(boxes):
                raise Refusal(
                    f"row {number} of what was pasted has {len(cells)} cells, and the sheet has {len(boxes)}."
                )
            pairs += [(box, cell) for box, cell in zip(boxes, cells, strict=False) if cell.strip()]
        return self._all(battle, pairs), pairs[-1][0] if pairs else first

    def _all(self, battle: Any, pairs: Sequence[tuple[Box, str]]) -> Edits:
        return Edits(edits=tuple(self.edit(battle, box.unit, box.field, text) for box, text in pairs))
