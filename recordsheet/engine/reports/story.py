"""Tells a battle as it finally stood, without its set-up or its corrections."""

from itertools import groupby

from recordsheet.engine.actions.edits import Corrected, Remark, sets_up
from recordsheet.engine.actions.photos import PlacePhoto, RemovePhoto
from recordsheet.engine.log.history import History
from recordsheet.engine.log.worded import LogReader, WordedEntry
from recordsheet.engine.state.record import kind_of
from recordsheet.engine.state.viewer import EVERYTHING, Viewer

_BOOKKEEPING = {kind_of(Corrected), kind_of(PlacePhoto), kind_of(RemovePhoto)}


def first_played(history: History) -> int:
    """Count the entries of set-up, which are all that come before anything is played."""
    playing = (place for place, entry in enumerate(history) if entry.stands and not sets_up(entry.action))
    return next(playing, len(history))


def story_of(history: History, viewer: Viewer = EVERYTHING) -> list[tuple[str, list[WordedEntry]]]:
    """Give each turn's name with its entries. A remark is the players' own, so it is told even during set-up."""
    set_up, reader = first_played(history), LogReader(history.battle, viewer)
    told = (
        reader.entry(entry, with_working=False)
        for place, entry in enumerate(history)
        if entry.stands
        and entry.action["do"] not in _BOOKKEEPING
        and (place >= set_up or entry.action["do"] == kind_of(Remark))
    )
    return [(turn, list(entries)) for turn, entries in groupby(told, lambda entry: entry.moment.turn)]


def dice_of(entry: WordedEntry) -> str:
    """Tell each roll of an entry with what it did, or give nothing if it had none."""
    rolls = [
        " ".join(face.text for face in thrown.faces) + (f" ({thrown.outcome})" if thrown.outcome else "")
        for thrown in (entry.result.dice if entry.result else ())
    ]
    return f"Dice: {', '.join(rolls)}." if rolls else ""
