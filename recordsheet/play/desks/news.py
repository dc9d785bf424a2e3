"""Finds in the history what the table should be told now."""

from itertools import islice
from typing import NamedTuple

from recordsheet.engine.actions.action import Action
from recordsheet.engine.actions.edits import sets_up
from recordsheet.engine.actions.rulings import Ruling
from recordsheet.engine.log.entries import StoredAction
from recordsheet.engine.log.history import History
from recordsheet.engine.log.worded import LogReader
from recordsheet.engine.state.record import kind_of
from recordsheet.play.desks.view import FormView, View
from recordsheet.play.forms.advisor import FIRING
from recordsheet.play.session.live import LiveBattle
from recordsheet.text.words import capital, shortened, some

THINKING = "Recordsheet is thinking…"
_SEARCHED = 200


def latest_result(history: History) -> int | None:
    """Give the position of the latest entry that has a result card."""
    recent = islice(history.standing_backwards(), _SEARCHED)
    return next((position for position, entry in recent if entry.result), None)


def besides(history: History, result: int | None, reader: LogReader) -> tuple[str, bool]:
    """Tell of the latest entry other than the one on the card, and say whether that is a warning.

    The latest entry's warnings come before all else, since the form that showed them has moved on.
    """
    if taken_back := history.taken_back_before(len(history)):
        return reader.words(taken_back[-1].text), True
    for place, (position, entry) in enumerate(history.standing_backwards()):
        if place == 0 and entry.warnings and (warnings := reader.entry(entry, with_working=False).warnings):
            return f"Warning: {' '.join(warnings)}", True
        if position != result:
            is_earlier = result is not None and position < result
            return f"{'Before that' if is_earlier else 'Latest'}: {reader.text(entry)}", False
    return "", False


def set_up_length(history: History) -> int:
    """Count the entries before the first that was played. While nothing has been played, none counts."""
    return next((position for position, entry in enumerate(history) if _is_play(entry.action)), 0)


def _is_play(action: StoredAction) -> bool:
    return not sets_up(action) or action["do"] == kind_of(Ruling)


class ReadyLine(NamedTuple):
    """A step that some sides are ready for, and others are not."""

    action: Action
    label: str
    ready: list[str]
    awaited: list[str]

    @property
    def text(self) -> str:
        ready, awaited = some([*map(shortened, self.ready)]), some([*map(shortened, self.awaited)])
        return f"{self.label}: {ready} ready, waiting for {awaited}."


def ready_lines(live: LiveBattle) -> list[ReadyLine]:
    lines = []
    for action in live.readiness.actions():
        if not live.order.duplicates_of(action):
            stage = live.game_play.stage(live.battle)
            label = stage.next_label if action == stage.next_action else capital(kind_of(type(action)))
            ready = [*live.readiness.sides_ready_for(action)]
            lines.append(ReadyLine(action, label, ready, live.readiness.awaited(action)))
    return lines


def what_is_wanted(view: View) -> str:
    """Say who is next and what they are to do. Dice that are under way come before what the phase asks for."""
    return view.whose_go if view.card else f"{view.whose_go} {_wanted(view)}".lstrip()


def whose_go(live: LiveBattle) -> str:
    dealer = live.dealer
    if dealer is None or live.battle.is_over or not live.left_to_recordsheet:
        return ""
    if dealer.is_slow:
        return THINKING
    return "It is Recordsheet's go. Follow its card." if dealer.card else "Your go."


def _wanted(view: View) -> str:
    form = view.panel if isinstance(view.panel, FormView) else None
    if form is not None and form.prompt.ticket and (form.under_way or (form.touched and form.summary)):
        return _asking(view.stage.reminder, form.prompt.heading, form.summary)
    if view.under_way:
        return _asking(view.stage.reminder, view.under_way[0].asking, view.under_way[0].summary)
    if not view.stage.anyone_may_fire:
        return view.stage.prompt
    firers = ((side, unit) for side in view.sides for unit in side.units if unit.role == FIRING)
    opening = next(
        (f"{shortened(side.name)} to fire {shortened(unit.name)}." for side, unit in firers), "Choose who fires."
    )
    return f"{opening} {view.stage.prompt}"


def _asking(*parts: str) -> str:
    return " ".join(part if part.endswith((".", "?")) else f"{part}." for part in parts if part)
