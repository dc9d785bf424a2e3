"""Corrections: change a past entry, and work out the later ones again with the dice already thrown."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from typing import Generic

from recordsheet.engine.actions.action import Action
from recordsheet.engine.actions.edits import Corrected, Edit, Edits, SetHouseRule, sets_up
from recordsheet.engine.actions.procedure import B, Draft, Supply, agreeing_it_is_over, attempt
from recordsheet.engine.actions.results import Statement
from recordsheet.engine.dice.requests import Answers
from recordsheet.engine.log.entries import REFEREE, Entry, entry_for
from recordsheet.engine.log.history import History
from recordsheet.engine.log.pending import Pending
from recordsheet.engine.state.effects import Effect, apply
from recordsheet.engine.state.hidden import hidden_ids
from recordsheet.engine.state.ids import retired_between
from recordsheet.engine.state.markers import marker_names
from recordsheet.engine.state.record import plain
from recordsheet.text.errors import Refusal
from recordsheet.text.messages import Message, say

_INSERTED = 0
"""Stands for the number of an inserted entry, which has none until it is in the history."""


class Correction(Generic[B]):
    """A new course for the battle from one entry on. Nothing changes until `commit`."""

    def __init__(self, history: History[B], keep: int, plan: Sequence[Entry], summary: Message) -> None:
        self.history = history
        self.keep = keep
        self.plan = list(plan)
        self.summary = summary
        self.done: list[Entry] = []
        self.given: dict[int, Answers] = {}
        """The answers of the entries that have needed more, by the entries' numbers."""
        self._numbers = [history.number_at(place) for place in range(keep, len(history))]
        self._begun_at = history.bookmark.cursor
        self.battle = history.battle_after(keep)

    @classmethod
    def resuming(cls, history: History[B], pending: Pending) -> "Correction[B]":
        """Begin a half-finished correction again, on the battle as it now stands."""
        assert pending.correcting is not None
        position = history.position_of(pending.correcting.entry)
        if pending.correcting.how == "change":
            correction = cls.replacing(history, position, history.game.action(pending.action), pending.answers)
        elif pending.correcting.how == "insert":
            action = history.game.action(pending.action)
            correction = cls.inserting(history, position, action, pending.answers, pending.by)
        elif pending.correcting.how == "strike":
            correction = cls.striking(history, position)
        else:
            correction = cls.from_the_start(history, position)
        for place, number in enumerate(correction._numbers):
            if number in pending.correcting.later:
                correction._give(place, pending.correcting.later[number])
        return correction

    @classmethod
    def replacing(cls, history: History[B], position: int, action: Action, answers: Answers) -> "Correction[B]":
        first, *later = _tail(history, position)
        changed = first.but(action=plain(action), answers=answers, struck=False)
        return cls(history, position, [changed, *later], say("entry {number} is changed", number=position + 1))

    @classmethod
    def inserting(
        cls, history: History[B], position: int, action: Action, answers: Answers, by: str
    ) -> "Correction[B]":
        """Put a forgotten action before the entry at this position."""
        moment, rules = history[position].moment, history.game.rules
        unplayed = Entry(action=plain(action), answers=answers, moment=moment, rules=rules, by=by, text=say(""))
        correction = cls(
            history,
            position,
            [unplayed, *_tail(history, position)],
            say("entry {number} is inserted", number=position + 1),
        )
        correction._numbers.insert(0, _INSERTED)
        return correction

    @classmethod
    def striking(cls, history: History[B], position: int) -> "Correction[B]":
        """Strike an entry out, or bring back one that is struck out."""
        first, *later = _tail(history, position)
        if first.struck:
            summary = say("entry {number} is brought back", number=position + 1)
        else:
            summary = say("entry {number} is struck out", number=position + 1)
        return cls(history, position, [first.but(struck=not first.struck), *later], summary)

    @classmethod
    def from_the_start(cls, history: History[B], position: int) -> "Correction[B]":
        """Move an edit or a house rule back to the first moment at which it could have been made."""
        moved = history[position]
        action = history.game.action(moved.action)
        keep = _earliest(history, position, action)
        between = [_giving_way(history, history[place], action) for place in range(keep, position)]
        plan = [moved, *between, *_tail(history, position + 1)]
        correction = cls(history, keep, plan, say("entry {number} applies from the start", number=position + 1))
        correction._numbers.insert(0, correction._numbers.pop(position - keep))
        return correction

    def work_out(self, supply: Supply | None = None) -> Draft[B] | None:
        """Go on as far as the answers reach, and return the entry that waits for more, if any."""
        game = self.history.game
        if self.history.battle.is_over:  # The secrets are open already.
            supply = agreeing_it_is_over(supply)
        while len(self.done) < len(self.plan):
            old = self.plan[len(self.done)]
            if old.struck:
                self.done.append(old.but(effects=(), warnings=(), facts={}) if old.effects else old)
                continue
            try:
                draft = attempt(game, self.battle, game.action(old.action), old.answers, supply)
            except Refusal as refusal:
                why = say("This no longer applies: {reason}", reason=say(str(refusal)))
                self.done.append(old.but(effects=(), facts={}, warnings=(why,), lapsed=True))
                continue
            if draft.answers != old.answers:
                self.answer(draft.answers)
            if draft.request is not None:
                return draft
            new = entry_for(draft, self.battle, old.by, old.helpers)
            stored = self._stored(len(self.done))
            self.done.append(stored if stored is not None and new == stored else new)
            self.battle = draft.battle
        return None

    @property
    def waiting(self) -> Entry:
        return self.plan[len(self.done)]

    def answer(self, answers: Answers) -> None:
        self._give(len(self.done), answers)

    def _give(self, place: int, answers: Answers) -> None:
        self.plan[place] = self.plan[place].but(answers=answers)
        self.given[self._numbers[place]] = answers

    @property
    def is_stale(self) -> bool:
        return self._begun_at != self.history.bookmark.cursor

    def changes(self, unseen: Collection[int] = ()) -> dict[str, list[str]]:
        """Say what will be different on each sheet, by the unit's name. The `unseen` units are left out."""
        before, after, summary = self.history.battle.units, self.battle.units, self.history.game.summary
        found: dict[str, list[str]] = {}
        for key in sorted((before.keys() | after.keys()) - set(unseen)):
            if key not in after:
                found[before[key].name] = ["leaves the battle"]
            elif key not in before:
                found[after[key].name] = ["is back in the battle"]
            elif before[key] != after[key]:
                was, now = (
                    {**summary(unit), "Its markers": ", ".join(marker_names(unit)), "Its notes": unit.notes}
                    for unit in (before[key], after[key])
                )
                lines = _differences(was, now)
                found[after[key].name] = lines or ["small changes to its record"]
        return found

    def reworded(self) -> list[Entry]:
        """List the later entries that now read differently, or that carry a new warning, after any inserted one."""
        first = 0 if self._numbers[:1] == [_INSERTED] else 1
        pairs = zip(self.plan[first:], self.done[first:], strict=False)
        return [
            new
            for old, new in pairs
            if str(old.text) != str(new.text) or set(map(str, new.warnings)) - set(map(str, old.warnings))
        ]

    def commit(self, warnings: Sequence[Message] = (), by: str = REFEREE) -> None:
        if self.is_stale:
            raise Refusal("the battle has moved on since this correction was begun.")
        if self.work_out() is not None:
            raise Refusal("the correction still needs an answer.")
        units, hidden = (
            self.history.battle.units | self.battle.units,
            hidden_ids(self.history.battle) | hidden_ids(self.battle),
        )
        changed = [
            unit
            for key, unit in units.items()
            if key not in hidden and self.history.battle.units.get(key) != self.battle.units.get(key)
        ]
        if len(changed) == 1:
            text = say("Correction: {summary}, and the sheet of {unit} changes.", summary=self.summary, unit=changed[0])
        elif changed:
            text = say("Correction: {summary}, and {count} sheets change.", summary=self.summary, count=len(changed))
        else:
            text = say("Correction: {summary}, and no sheet changes.", summary=self.summary)
        closing = Corrected(text=text, retired=retired_between(self.history.battle, self.battle))
        note = attempt(self.history.game, self.battle, closing, Answers())
        note.warnings += warnings
        self.history.revise(self.keep, [*self.done, entry_for(note, self.battle, by)], note.battle)

    def _stored(self, place: int) -> Entry | None:
        number = self._numbers[place]
        return None if number == _INSERTED else self.history.all_entries[number - 1]


def _differences(was: Mapping[str, str | Statement], now: Mapping[str, str | Statement]) -> list[str]:
    lines = []
    for label, value in now.items():
        if value == was.get(label):
            continue
        if isinstance(value, Statement):
            lines.append(value.text)
        else:
            lines.append(f"{label}: {was.get(label) or 'blank'} → {value or 'blank'}")
    return lines


def _tail(history: History[B], position: int) -> list[Entry]:
    return [history[place] for place in range(position, len(history))]


def _giving_way(history: History[B], entry: Entry, moved: Action) -> Entry:
    """Stop an entry from typing over a figure or a house rule that now applies from before it."""
    if entry.struck or not sets_up(entry.action):
        return entry
    action = history.game.action(entry.action)
    if isinstance(action, SetHouseRule) and isinstance(moved, SetHouseRule):
        return entry.but(struck=True) if action.rule == moved.rule else entry
    if not (isinstance(action, Edit | Edits) and isinstance(moved, Edit)):
        return entry
    edits = action.edits if isinstance(action, Edits) else (action,)
    kept = [edit for edit in edits if (edit.unit, edit.field) != (moved.unit, moved.field)]
    kept = [edit for edit in kept if not (edit.unit == moved.unit and _covers(history, moved, edit))]
    if not kept:
        return entry.but(struck=True)
    if len(kept) < len(edits):
        return entry.but(action=plain(Edits(edits=tuple(kept))))
    if any(edit.unit == moved.unit and _covers(history, edit, moved) for edit in edits):
        # A wider edit, such as the Gunnery of every seat, is followed by the one figure again.
        return entry.but(action=plain(Edits(edits=(*edits, moved))))
    return entry


def _covers(history: History[B], wide: Edit, narrow: Edit) -> bool:
    battle = history.battle
    try:
        return narrow.field in history.game.field(battle, battle.unit(wide.unit), wide.field).covers
    except Refusal:
        return False


def _earliest(history: History[B], position: int, action: Action) -> int:
    if not isinstance(action, Edit):
        return 0
    # The figure can only have come into being with its unit, or with an edit that added its row.
    unit, battle, pending = ("units", action.unit), history.start, list[Effect]()
    for keep in range(position):
        if keep:
            entry = history[keep - 1]
            pending += entry.effects
            if not (sets_up(entry.action) and any(effect.path[:2] == unit for effect in entry.effects)):
                continue
        battle, pending = apply(battle, pending), []
        with suppress(Refusal):
            attempt(history.game, battle, action, Answers())
            return keep
    return position
