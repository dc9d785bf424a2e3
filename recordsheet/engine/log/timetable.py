"""Says which of a scenario's events have happened, and where each stands in the log.

An event is no entry. It is worked out from the turn, so Undo and corrections move it, and no gap tells of a secret one.
"""

import math

from recordsheet.engine.actions.edits import sets_up
from recordsheet.engine.actions.rulings import Ruling
from recordsheet.engine.log.history import History
from recordsheet.engine.state.battle import Battle, Moment
from recordsheet.engine.state.record import kind_of
from recordsheet.engine.state.scenario import Event
from recordsheet.engine.state.viewer import EVERYTHING, Viewer
from recordsheet.text.words import shortened


def events_between(battle: Battle, viewer: Viewer, first: int = 1, last: float = math.inf) -> list[Event]:
    """List the events of these turns that the viewer may read, in the order of their turns."""
    viewer = EVERYTHING if battle.is_over else viewer
    due = (event for event in battle.scenario.events if first <= event.turn <= last)
    return sorted((event for event in due if viewer.may_read(event.secret_of)), key=lambda event: event.turn)


def events_before(history: History, position: int, viewer: Viewer) -> list[Event]:
    """List the events whose turn began just before this entry. Those of the first turn follow the set-up."""
    if not history.battle.scenario.events:
        return []
    if position < len(history) and not history[position].stands:
        return []
    now = history[position].moment if position < len(history) else history.game.moment(history.battle)
    start = _first_told(history)
    if position < start:
        return []
    earlier = (history[place] for place in reversed(range(start, position)))
    before = next((entry.moment.number for entry in earlier if entry.stands), 0)
    return events_between(history.battle, viewer, before + 1, now.number)


def first_played(history: History) -> int:
    """Count the entries of set-up, which are all that come before anything is played."""
    playing = (place for place, entry in enumerate(history) if entry.stands and not sets_up(entry.action))
    return next(playing, len(history))


def _first_told(history: History) -> int:
    start = first_played(history)
    return next((place for place in range(start) if history[place].action["do"] == kind_of(Ruling)), start)


def moment_of(event: Event, history: History) -> Moment:
    return Moment(period=history.game.moment(history.battle).period, number=event.turn)


def readers(event: Event) -> str:
    """Say who alone may read an event, or nothing if all may."""
    if event.secret_of is None:
        return ""
    return f"for {shortened(event.side) or 'the umpire'} alone"


def told(event: Event) -> str:
    return f"Event{readers(event) and ' '}{readers(event)}: {event.text}"


def timetabled(event: Event, period: str) -> str:
    return f"{period.title()} {event.turn}{readers(event) and ', '}{readers(event)}: {event.text}"
