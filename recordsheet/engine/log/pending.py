"""A half-finished action or correction, as it is kept in the battle's file."""

from collections.abc import Collection
from typing import Literal

from recordsheet.engine.dice.requests import Answers
from recordsheet.engine.log.entries import StoredAction
from recordsheet.engine.state.record import Record

How = Literal["change", "strike", "from the start", "insert"]


class Correcting(Record, frozen=True, kw_only=True):
    entry: int
    """The number of the entry among all that the history has ever had, which no later change can move.

    An insertion goes before this entry.
    """
    how: How
    reviewing: bool = False
    """Whether the change itself is settled, and the later entries are being worked out again."""
    later: dict[int, Answers] = {}
    """The dice that those entries have newly needed, by their numbers."""


class Ready(Record, frozen=True, kw_only=True):
    """One side's word that it is ready for an action which the sides take together."""

    side: str
    by: str
    action: StoredAction
    step: str
    """The step of play in which it holds good."""


class Pending(Record, frozen=True, kw_only=True):
    id: int
    serial: int = 0
    """Its number among those that the table has been shown. Ids have gaps, since every open form takes one."""
    by: str
    since: int
    """The revision at which it had its latest answer. Undo reaches it after all that has happened since."""
    action: StoredAction
    answers: Answers = Answers()
    correcting: Correcting | None = None
    declared: bool = False
    """Whether the table has been told of it before its first answer, as it is when a phone begins it."""
    app_rolls_for: tuple[str, ...] = ()
    """The sides that have left their dice in it to the app."""
    given_by: dict[str, str] = {}
    """Who gave each answer, by its key, where that was not the one who began it."""
    agreed_by: dict[str, str] = {}
    """The sides that were ready for it, each with whoever spoke for it."""
    overtaken: bool = False
    """Whether somebody else has changed one of its units since it was begun."""

    @property
    def has_begun(self) -> bool:
        return self.declared or bool(self.answers.values)

    def crediting(self, by: str, earlier: "Pending") -> "Pending":
        """Note who gave the answers that are new since `earlier`."""
        values, before = self.answers.values, earlier.answers.values
        givers = self.given_by | {key: by for key, value in values.items() if before.get(key) != value}
        return self.but(given_by={key: giver for key, giver in givers.items() if key in values and giver != self.by})

    def leaving_to_the_app(self, sides: Collection[str]) -> "Pending":
        return self.but(app_rolls_for=tuple(sorted({*self.app_rolls_for, *sides})))
