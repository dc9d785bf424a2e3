"""This module tells a battle as it finally stood, without its set-up or its corrections."""

from collections.abc import Callable
from itertools import groupby

from recordsheet.engine.edits import Corrected, Remark, sets_up
from recordsheet.engine.entries import Entry, kind_of
from recordsheet.engine.history import History
from recordsheet.engine.photos import PlacePhoto, RemovePhoto

_BOOKKEEPING = {kind_of(Corrected), kind_of(PlacePhoto), kind_of(RemovePhoto)}

Retell = Callable[[Entry], Entry]
"""It gives an entry as its readers may hear it, which in mid-game is without its secrets."""


def in_full(entry: Entry) -> Entry:
    return entry


def first_played(history: History) -> int:
    """Count the entries of set-up, which are all that come before anything is played."""
    playing = (place for place, entry in enumerate(history) if entry.stands and not sets_up(entry.action))
    return next(playing, len(history))


def story_of(history: History, retell: Retell = in_full) -> list[tuple[str, list[Entry]]]:
    """Give each turn's name with its entries. A remark is the players' own, so it is told even during set-up."""
    set_up = first_played(history)
    told = (
        retell(entry)
        for place, entry in enumerate(history)
        if entry.stands
        and entry.action["do"] not in _BOOKKEEPING
        and (place >= set_up or entry.action["do"] == kind_of(Remark))
    )
    return [(turn, list(entries)) for turn, entries in groupby(told, lambda entry: entry.moment.turn)]
