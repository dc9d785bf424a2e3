"""Tells a battle as it finally stood, without its set-up or its corrections."""

from collections.abc import Iterator
from itertools import groupby

from msgspec.structs import replace

from recordsheet.engine.actions.edits import Corrected, Remark
from recordsheet.engine.actions.photos import PlacePhoto, RemovePhoto
from recordsheet.engine.actions.rulings import Ruling
from recordsheet.engine.log.history import History
from recordsheet.engine.log.timetable import events_before, first_played, moment_of, told
from recordsheet.engine.log.worded import LogReader, WordedEntry
from recordsheet.engine.state.record import kind_of
from recordsheet.engine.state.viewer import EVERYTHING, Viewer

_BOOKKEEPING = {kind_of(Corrected), kind_of(PlacePhoto), kind_of(RemovePhoto)}
_OWN_WORDS = {kind_of(Remark), kind_of(Ruling)}
"""These are told even during set-up."""


def story_of(history: History, viewer: Viewer = EVERYTHING) -> list[tuple[str, list[WordedEntry]]]:
    """Give each turn's name with its events and its entries."""
    return [(turn, list(lines)) for turn, lines in groupby(_told(history, viewer), lambda entry: entry.moment.turn)]


def _told(history: History, viewer: Viewer) -> Iterator[WordedEntry]:
    set_up, reader = first_played(history), LogReader(history.battle, viewer)
    for place in range(len(history) + 1):
        for event in events_before(history, place, viewer):
            yield WordedEntry(moment=moment_of(event, history), by="", text=told(event))
        if place < len(history) and (entry := history[place]).stands:
            kind = entry.action["do"]
            if kind not in _BOOKKEEPING and (place >= set_up or kind in _OWN_WORDS):
                worded = reader.entry(entry, with_working=False)
                yield replace(worded, result=None) if kind in _OWN_WORDS else worded  # A ruling tells its own dice.


def dice_of(entry: WordedEntry) -> str:
    """Tell each roll of an entry with what it did, or give nothing if it had none."""
    rolls = [
        " ".join(face.text for face in thrown.faces) + (f" ({thrown.outcome})" if thrown.outcome else "")
        for thrown in (entry.result.dice if entry.result else ())
    ]
    return f"Dice: {', '.join(rolls)}." if rolls else ""
