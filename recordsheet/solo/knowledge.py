"""What one side knows of the table, from what it has been told and from what has been played."""

from collections.abc import Iterable
from copy import copy

from msgspec import Struct
from msgspec.structs import astuple

from recordsheet.engine.actions.action import Action
from recordsheet.engine.log.solo_notes import Goal, Note, Sighting, Told

Pair = tuple[int, int]
OVERRULED = "no "
"""Begins the topic of an action that the player would not have."""


class Knowledge(Struct):
    turn: int = 0
    fresh: dict[Pair, Sighting] = {}
    """By unit and target, while neither has moved."""
    latest: dict[Pair, Sighting] = {}
    """The last time that each was seen, however long ago."""
    heard: dict[Pair, tuple[int, Sighting]] = {}
    """The last word on each, seen or not, with its turn."""
    last_looks: dict[int, Sighting] = {}
    """The last thing that was told of each unit's view."""
    answers: dict[tuple[int, str], Told] = {}
    """By unit and topic, in this turn."""
    played: list[Action] = []
    """The actions of its own team's units in this turn."""
    goals: dict[int, Goal] = {}
    """What each unit was last sent towards."""
    visited: set[int] = set()
    """The objectives that one of its units may have reached."""
    moved: set[int] = set()
    """The units that it has sent somewhere in this turn."""
    memos: dict[tuple[int, str], Told] = {}
    """Like `answers`, but the last of each from any turn."""

    def sighting(self, unit: int, target: int) -> Sighting | None:
        return self.fresh.get((unit, target))

    def sees(self, unit: int, target: int) -> bool:
        sighting = self.sighting(unit, target)
        return sighting is not None and sighting.seen

    def last_range(self, unit: int, target: int) -> float | None:
        """Give the last range that is known between two units, whichever of them looked."""
        known = (self.latest.get(pair) for pair in ((unit, target), (target, unit)))
        return next((each.inches for each in known if each and each.inches is not None), None)

    def answer(self, unit: int, topic: str) -> Told | None:
        return self.answers.get((unit, topic))

    def has_done(self, unit: int, topic: str) -> bool:
        return (unit, topic) in self.answers

    def has_been_overruled(self, unit: int) -> bool:
        return any(key == unit and topic.startswith(OVERRULED) for key, topic in self.answers)

    def copy(self) -> "Knowledge":
        return Knowledge(*map(copy, astuple(self)))

    def begin_turn(self, turn: int, *, all_move: bool) -> None:
        if turn != self.turn:
            self.turn, self.answers, self.played, self.moved = turn, {}, [], set()
            if all_move:
                self.fresh = {}

    def forget(self, moved: Iterable[int]) -> None:
        if ids := set(moved):
            self.fresh = {pair: each for pair, each in self.fresh.items() if ids.isdisjoint(pair)}

    def learn(self, sightings: Iterable[Sighting]) -> None:
        for each in sightings:
            self.fresh[each.unit, each.target] = self.last_looks[each.unit] = each
            self.heard[each.unit, each.target] = self.turn, each
            if each.seen:
                self.latest.pop((each.unit, each.target), None)  # The table keeps the order in which they were told.
                self.latest[each.unit, each.target] = each

    def glean(self, sightings: Iterable[Sighting]) -> None:
        """Learn what an action shows, and keep what is known about a pair of which it says nothing."""
        for each in sightings:
            known = self.sighting(each.unit, each.target)
            if known is None or not known.seen:
                self.learn([each])
            else:
                inches = known.inches if each.inches is None else each.inches
                self.learn([each.but(inches=inches, details=known.details | each.details)])

    def take(self, note: Note) -> None:
        self.forget(note.moved)
        self.learn(note.sightings)
        if note.topic:
            self.answers[note.unit, note.topic] = self.memos[note.unit, note.topic] = note.answer
        for unit in note.moved:
            self.goals.pop(unit, None)
            if note.towards:
                self.goals[unit] = note.towards
        self.moved.update(note.moved if not note.stayed else ())
        if note.towards and note.towards.kind == "objective" and not note.fell_short:
            self.visited.add(note.towards.id)
