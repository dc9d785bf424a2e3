"""An entry: one action as it was played. Entries never change."""

from collections.abc import Iterable
from typing import Any

from recordsheet.engine.actions.procedure import B, Draft
from recordsheet.engine.actions.results import Result
from recordsheet.engine.dice.requests import Answers
from recordsheet.engine.state.battle import Moment
from recordsheet.engine.state.effects import Effect, effects_between
from recordsheet.engine.state.record import Record, plain
from recordsheet.text.messages import Message

StoredAction = dict[str, Any]
"""An action as JSON. It is only given its type when it has to be played again."""

REFEREE = "referee"
SCRIPT = "script"
_SOLO = " (solo)"


class Entry(Record, frozen=True, kw_only=True, omit_defaults=True):
    action: StoredAction
    answers: Answers = Answers()
    moment: Moment
    rules: int
    """The number of the game's rules that played it."""
    by: str = ""
    """Who made it, or nothing if that is not known."""
    helpers: tuple[str, ...] = ()
    """Whoever else gave one of its answers."""
    renamings: int = 0
    """How many of the battle's renamings of sides came before it."""
    text: Message
    working: tuple[Message, ...] = ()
    warnings: tuple[Message, ...] = ()
    result: Result[Message] | None = None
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


def entry_for(draft: Draft[B], before: B, by: str, helpers: Iterable[str] = ()) -> Entry:
    return Entry(
        action=plain(draft.action),
        answers=draft.answers,
        moment=draft.moment,
        rules=draft.game.rules,
        by=by,
        helpers=tuple(sorted(set(helpers) - {by})),
        renamings=len(before.renamings),
        text=draft.sentence,
        working=tuple(draft.working),
        warnings=tuple(draft.warnings),
        result=draft.result,
        facts=plain(draft.facts),
        overruled=draft.overruled,
        discloses=draft.discloses,
        effects=tuple(effects_between(before, draft.battle)),
    )


def solo_name(side: str) -> str:
    """Give what the log calls Recordsheet when it plays this side."""
    return f"{side}{_SOLO}"


def is_solo(by: str) -> bool:
    return by.endswith(_SOLO)


def maker(by: str) -> str:
    """Say who made an entry."""
    return {REFEREE: "the laptop", SCRIPT: "the script"}.get(by, by)
