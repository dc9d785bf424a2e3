"""Puts entries into words for one viewer."""

from typing import Any

from msgspec import Struct

from recordsheet.engine.actions.edits import sets_up
from recordsheet.engine.actions.objectives import SCENARIO_IS_SET
from recordsheet.engine.actions.results import Result, worded_result
from recordsheet.engine.log.entries import REFEREE, Entry
from recordsheet.engine.state.battle import Battle, Moment
from recordsheet.engine.state.viewer import EVERYTHING, Viewer, ViewerNarrator
from recordsheet.text.messages import Value, say


class WordedEntry(Struct, frozen=True, kw_only=True):
    """An entry as one viewer may read it."""

    moment: Moment
    by: str
    text: str
    working: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    result: Result[str] | None = None
    struck: bool = False
    stands: bool = True
    is_withheld: bool = False
    """Whether it is all about a hidden reserve. It then reads as any change to the scenario's secrets does."""


class LogReader:
    """Words the messages and the entries of a battle for one viewer."""

    def __init__(self, battle: Battle[Any], viewer: Viewer = EVERYTHING) -> None:
        # A unit that has played and is hidden again was seen by all. Setting one up was not.
        self.narrator = ViewerNarrator(battle, viewer, hidden_unit=say("[a hidden unit]"))
        self._of_set_up = ViewerNarrator(battle, viewer)

    def words(self, value: Value) -> str:
        return self.narrator.words(value)

    def text(self, entry: Entry) -> str:
        """Give an entry's sentence alone, which is quicker than wording all of it."""
        return self._narrator_for(entry).words(entry.text) or self.words(SCENARIO_IS_SET)

    def entry(self, entry: Entry, *, with_working: bool = True) -> WordedEntry:
        narrator = self._narrator_for(entry)
        if not (told := narrator.each([entry.text])):
            return WordedEntry(
                moment=entry.moment,
                by=REFEREE,
                text=self.words(SCENARIO_IS_SET),
                struck=entry.struck,
                stands=entry.stands,
                is_withheld=True,
            )
        return WordedEntry(
            moment=entry.moment,
            by=entry.by,
            text=told[0],
            working=narrator.each(entry.working) if with_working else (),
            warnings=narrator.each(entry.warnings),
            result=worded_result(entry.result, narrator) if entry.result and entry.stands else None,
            struck=entry.struck,
            stands=entry.stands,
        )

    def _narrator_for(self, entry: Entry) -> ViewerNarrator:
        return (self._of_set_up if sets_up(entry.action) else self.narrator).as_of(entry.renamings)
