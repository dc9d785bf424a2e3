"""Reads the advances that a game file names for its campaigns."""

from collections.abc import Mapping

from recordsheet.games.written.rules.language import definition as model
from recordsheet.games.written.rules.language.definition import AdvanceDefinition, Figure
from recordsheet.games.written.rules.language.document import Entry
from recordsheet.games.written.rules.language.figures import is_unread
from recordsheet.games.written.rules.language.limits import MOST_FIGURES
from recordsheet.games.written.rules.language.mistakes import instead
from recordsheet.text.words import capital, fold, quoted, twins

_EXAMPLE = '{ name = "Crack shots", figure = "skill", by = 1 }'
_MOST_TIMES = 10


def read_advances(entry: Entry, sheet: Mapping[str, Figure]) -> tuple[AdvanceDefinition, ...]:
    found: dict[str, AdvanceDefinition] = {}
    for item in entry.items("[[advances]]", MOST_FIGURES):
        parts = item.parts(("name", "figure", "by", "most"), _EXAMPLE)
        if "name" in parts and "figure" in parts:
            advance = _advance(parts, sheet)
            if (first := found.setdefault(fold(advance.name), advance)) is not advance:
                parts["name"].wrong(capital(twins(first.name, advance.name, "advances")), advance.name)
        elif isinstance(item.value, dict):
            item.wrong(f"An advance needs a name and a figure, as in {_EXAMPLE}", "")
    return tuple(found.values())


def _advance(parts: Mapping[str, Entry], sheet: Mapping[str, Figure]) -> AdvanceDefinition:
    given = parts["figure"].name()
    within, _, key = (part.strip() for part in fold(given).rpartition("."))
    places = model.every_figure(sheet)
    figure = places.get((within, key))
    by = parts["by"].number() if "by" in parts else 1
    if figure is None:
        known = [".".join(filter(None, place)) for place in places]
        if given and not is_unread(sheet.get(within)):
            parts["figure"].wrong(f"The sheet has no {quoted(given)} to advance. {instead(fold(given), known)}", given)
    elif not (isinstance(figure, model.NumberFigure | model.TrackFigure) or is_unread(figure)):
        parts["figure"].wrong(f"An advance changes a number or a track, and {quoted(given)} is neither.", given)
    elif figure.secret or (within and sheet[within].secret):
        parts["figure"].wrong(
            f"Everybody sees a unit's advances, so none can change the secret {quoted(given)}.", given
        )
    elif "by" in parts and parts["by"].value == 0:
        parts["by"].wrong("An advance by 0 changes nothing. Write 1, or -1 if lower is better.")
    elif isinstance(figure, model.TrackFigure) and by % 1:
        parts["by"].wrong(f"{quoted(given)} is a track, so it grows by a whole number of boxes.")
    most = parts["most"].whole(1, _MOST_TIMES) if "most" in parts else 2
    return AdvanceDefinition(name=parts["name"].name(), within=within, figure=key, by=by, most=most)
