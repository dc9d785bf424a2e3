"""Gives a side the battle as it may see it, and what it knows of the table."""

from typing import Any

from recordsheet.engine.log.entries import Entry
from recordsheet.engine.log.history import History
from recordsheet.engine.log.solo_notes import Note
from recordsheet.engine.state.battle import Battle, Retired
from recordsheet.engine.state.hidden import hidden_ids
from recordsheet.engine.state.viewer import Viewer
from recordsheet.play.desks.redactor import Redactor
from recordsheet.play.games import GamePlay
from recordsheet.solo.advice import Advice
from recordsheet.solo.knowledge import Knowledge


def as_seen(advice: Advice[Any], play: GamePlay, battle: Battle, side: str) -> Battle:
    """Redact a battle as for the side's phone, and also take out what a phone is simply not shown."""
    seen = Redactor(play, battle, Viewer(side=side)).battle(battle)
    scenario = seen.scenario
    objectives = tuple(goal for goal in scenario.objectives if not goal.secret or goal.side == side)
    known = {goal.id for goal in objectives}
    sides = tuple(each.but(briefing="") for each in scenario.sides)
    seen = seen.but(
        scenario=scenario.but(objectives=objectives, sides=sides, umpire_notes="", events=()),
        scored=tuple(each for each in seen.scored if each.objective in known),
        retired=Retired(),
        removed_in_hiding={},
    )
    cleaned: Battle = advice.without_secrets(seen, side)
    return cleaned


def standing_notes(history: History) -> list[Note]:
    """List the notes that no Undo has taken back."""
    line, revision = {0}, history.bookmark.cursor
    while revision:
        line.add(revision)
        revision = history.revisions[revision - 1].parent
    return [note for note in history.bookmark.solo_notes if note.revision in line]


class Memory:
    """Reads the log and the notes in the order in which they came. An Undo or a correction starts it again."""

    def __init__(self, advice: Advice[Any], history: History, side: str) -> None:
        self._advice, self._history, self._side = advice, history, side
        self._start_again(set())

    def _start_again(self, unseen: set[int]) -> None:
        self._knowledge, self._unseen = Knowledge(), unseen
        self._notes: list[Note] = []
        self._position = self._revision = 0

    def knowledge(self) -> Knowledge:
        history, battle = self._history, self._history.battle
        notes = [note for note in standing_notes(history) if battle.are_friends(note.side, self._side)]
        unseen = hidden_ids(battle, lambda side: side == self._side)
        if unseen != self._unseen or notes[: len(self._notes)] != self._notes or not self._has_only_grown():
            self._start_again(unseen)
        for note in notes[len(self._notes) :]:
            self._read_to(min(note.position, len(history)))
            self._begin_turn(note.turn)
            self._knowledge.take(note)
        self._read_to(len(history))
        self._notes, self._revision = notes, history.bookmark.cursor
        known = self._knowledge.copy()
        known.begin_turn(history.game.moment(battle).number, all_move=not self._advice.moves_are_recorded)
        return known

    def _has_only_grown(self) -> bool:
        revision = self._history.bookmark.cursor
        while revision > self._revision and self._history.revisions[revision - 1].keep >= self._position:
            revision = self._history.revisions[revision - 1].parent
        return revision == self._revision

    def _begin_turn(self, turn: int) -> None:
        self._knowledge.begin_turn(turn, all_move=not self._advice.moves_are_recorded)

    def _read_to(self, end: int) -> None:
        for position in range(self._position, end):
            if (entry := self._history[position]).stands:
                self._read(entry)
        self._position = max(self._position, end)

    def _read(self, entry: Entry) -> None:
        battle, action = self._history.battle, self._history.game.action(entry.action)
        self._begin_turn(entry.moment.number)
        actor = battle.units.get(action.parties.actor)
        if actor and actor.id in self._unseen:  # What a blip did is a secret, so it may have moved.
            self._knowledge.forget([actor.id])
            return
        self._knowledge.forget([*self._advice.moved_by(action), *self._advice.also_moved(entry, battle)])
        self._knowledge.glean(self._advice.sightings_in(action))
        if actor and battle.are_friends(actor.side, self._side):
            self._knowledge.played.append(action)
