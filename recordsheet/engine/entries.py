"""An entry: one action as it was played. Entries never change."""

from collections.abc import Iterable
from typing import Any

import msgspec

from recordsheet.engine.battle import Moment
from recordsheet.engine.effects import Effect, effects_between
from recordsheet.engine.procedure import B, Draft
from recordsheet.engine.record import Record
from recordsheet.engine.requests import Answers
from recordsheet.engine.results import Result

StoredAction = dict[str, Any]
"""An action as JSON. It is only given its type when it has to be played again."""

REFEREE = "referee"
SCRIPT = "script"


class Entry(Record, frozen=True, kw_only=True, omit_defaults=True):
    action: StoredAction
    answers: Answers = Answers()
    moment: Moment
    rules: int
    """The number of the game's rules that played it."""
    by: str = ""
    """Who made it. Format 1 did not say."""
    helpers: tuple[str, ...] = ()
    """Whoever else gave one of its answers."""
    text: str
    working: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    result: Result | None = None
    facts: dict[str, Any] = {}
    effects: tuple[Effect, ...] = ()
    overruled: bool = False
    discloses: bool = False
    """Whether it showed somebody a secret."""
    struck: bool = False
    lapsed: bool = False
    """Whether a correction has left it with nothing to do, as when its target is no longer in the battle."""

    def __post_init__(self) -> None:
        if not isinstance(self.action.get("do"), str):
            raise ValueError("an entry must say what kind of action it is")

    @property
    def stands(self) -> bool:
        """Whether it is part of the game as it finally went."""
        return not (self.struck or self.lapsed)


def plain(value: object) -> Any:
    """Give a value as it reads back from JSON, so that an entry is the same before and after saving."""
    return msgspec.json.decode(msgspec.json.encode(value))


def kind_of(action: type[Record]) -> str:
    """Give the `do` of an action, or of a script's step."""
    return str(action.__struct_config__.tag)


def entry_for(draft: Draft[B], before: B, by: str, helpers: Iterable[str] = ()) -> Entry:
    return Entry(
        action=plain(draft.action),
        answers=draft.answers,
        moment=draft.moment,
        rules=draft.game.rules,
        by=by,
        helpers=tuple(sorted(set(helpers) - {by})),
        text=draft.sentence,
        working=tuple(draft.working),
        warnings=tuple(draft.warnings),
        result=draft.result,
        facts=plain(draft.facts),
        overruled=draft.overruled,
        discloses=draft.discloses,
        effects=tuple(effects_between(before, draft.battle)),
    )
