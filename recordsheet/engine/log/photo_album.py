"""Finds in a log which photos a battle has."""

from collections.abc import Iterable

from recordsheet.engine.actions.photos import PlacePhoto, RemovePhoto
from recordsheet.engine.log.entries import Entry
from recordsheet.engine.state.record import kind_of


def placed_in(entries: Iterable[Entry]) -> set[str]:
    """Name every photo that these entries have put with a turn, whatever became of it."""
    placing = kind_of(PlacePhoto)
    return {entry.action["picture"] for entry in entries if entry.action["do"] == placing}


def photos_in(entries: Iterable[Entry], last_turn: int) -> dict[str, int]:
    """Give each photo's turn by its picture's name, in the order of the turns."""
    turns: dict[str, int] = {}
    for entry in entries:
        if entry.stands and entry.action["do"] == kind_of(PlacePhoto):
            # A correction may have taken its turn away.
            turns[entry.action["picture"]] = min(entry.action["turn"], last_turn)
        elif entry.stands and entry.action["do"] == kind_of(RemovePhoto):
            turns.pop(entry.action["picture"], None)
    return dict(sorted(turns.items(), key=lambda photo: photo[1]))
