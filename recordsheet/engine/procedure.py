"""Runs a procedure against the answers so far. Typed dice, app dice, scripts and tests all come through here."""

from collections.abc import Callable, Generator, Mapping, Sequence
from random import Random
from typing import Any, Generic, Protocol

from msgspec import Struct
from typing_extensions import TypeVar

from recordsheet.engine.battle import Action, Battle, Moment, Unit
from recordsheet.engine.fields import Field
from recordsheet.engine.house_rules import HouseRule
from recordsheet.engine.requests import YES_OR_NO, Answers, Blank, Choice, Request, Roll, Throw
from recordsheet.engine.typed_dice import read_back

T = TypeVar("T")
B = TypeVar("B", bound=Battle[Any], default=Battle)
"""A game's own kind of battle. Code that serves every game leaves it out, and sees what they all have."""

Procedure = Generator[Request, Any, T]
Supply = Callable[[Request, Answers], Answers | None]
"""Answers a request that is still open, or gives None to leave it to the players."""


class Reply(Struct):
    """A request that has its answer, and what came of it."""

    request: Request
    value: int | Throw
    outcome: str = ""

    @property
    def overruled(self) -> bool:
        request = self.request
        return isinstance(request, Choice) and request.manner == "result" and self.value != request.default


class Draft(Struct, Generic[B]):
    """An entry in the making: the battle with the effects so far, and the working behind them."""

    game: "Rulebook[B]"
    before: B
    battle: B
    action: Action
    answers: Answers
    moment: Moment
    replies: list[Reply] = []
    working: list[str] = []
    warnings: list[str] = []
    facts: dict[str, Any] = {}
    request: Request | None = None
    """What it waits for, or None once it has its sentence."""
    sentence: str = ""

    @property
    def overruled(self) -> bool:
        return any(reply.overruled for reply in self.replies)

    def put(self, unit: Unit) -> None:
        self.battle = self.battle.with_unit(unit)

    def explain(self, line: str) -> None:
        self.working.append(line)

    def warn(self, warning: str) -> None:
        if warning not in self.warnings:
            self.warnings.append(warning)

    def conclude(self, outcome: str) -> None:
        """Say in a few words what came of the latest roll."""
        rolls = [reply for reply in self.replies if isinstance(reply.request, Roll)]
        if rolls:
            rolls[-1].outcome = outcome


class Rulebook(Protocol[B]):
    """What a procedure may ask of its game. `Game` says what each of these is."""

    @property
    def rules(self) -> int: ...
    @property
    def procedures(self) -> Mapping[type[Action], Callable[[Draft[B], Any], Procedure[str] | str]]: ...
    @property
    def moment(self) -> Callable[[B], Moment]: ...
    @property
    def field(self) -> Callable[[B, Any, str], Field[Any]]: ...
    @property
    def after_edit(self) -> Callable[[Draft[B], Any, Any], None]: ...
    @property
    def refits(self) -> Mapping[str, Callable[[Any], Any]]: ...
    @property
    def house_rules(self) -> Sequence[HouseRule]: ...


def throw(roll: Roll) -> Procedure[Throw]:
    thrown: Throw = yield roll
    return thrown


def choose(choice: Choice | Blank) -> Procedure[int]:
    chosen: int = yield choice
    return chosen


def result(key: str, title: str, value: int, options: Mapping[int, str]) -> Procedure[int]:
    """A result of the rules, unless the players overrule it."""
    return (yield from choose(Choice(key, title, options, value, manner="result")))


def verdict(key: str, title: str, value: bool) -> Procedure[bool]:
    return bool((yield from result(key, title, int(value), YES_OR_NO)))


def attempt(game: Rulebook[B], battle: B, action: Action, answers: Answers, supply: Supply | None = None) -> Draft[B]:
    """Play the action from its start, as far as the answers reach. It changes nothing and may be run again."""
    draft = Draft(game, battle, battle, action, answers, game.moment(battle))
    procedure = game.procedures[type(action)](draft, action)
    if isinstance(procedure, str):
        return _finished(draft, procedure)
    value = None
    while True:
        try:
            request = procedure.send(value)  # type: ignore[arg-type, unused-ignore]
        except StopIteration as end:
            return _finished(draft, end.value)
        while (value := _answer(request, draft.answers)) is None:
            if supply is None or (supplied := supply(request, draft.answers)) is None:
                draft.request = request
                return draft
            draft.answers = supplied
        _record(draft, Reply(request, value))


def app_dice(rng: Random, *, judging: bool = True) -> Supply:
    """Rolls every roll and takes every choice as it comes filled in. Without `judging`, it stops at a judged one."""

    def supply(request: Request, answers: Answers) -> Answers | None:
        if isinstance(request, Roll):
            return request.thrown_by_app(answers, rng)
        if isinstance(request, Choice) and request.default is not None and (judging or request.manner != "judged"):
            return answers.given({request.key: request.default})
        return None

    return supply


def _answer(request: Request, answers: Answers) -> int | Throw | None:
    given = answers.values
    if isinstance(request, Blank):
        return given.get(request.key)
    if isinstance(request, Choice):
        if request.key in given and request.accepts(given[request.key]):
            return given[request.key]
        return None if request.waits else request.default
    if request.missing(answers):
        return None
    if request.total_key in given:
        return Throw((), given[request.total_key])
    faces = tuple(given[die.key] for die in request.all_dice(answers))
    return Throw(faces, sum(faces))


def _record(draft: Draft[B], reply: Reply) -> None:
    draft.replies.append(reply)
    request = reply.request
    if isinstance(request, Roll):
        by_app = any(die.key in draft.answers.rolled for die in request.dice)
        draft.explain(f"{request.title}: {read_back(request, draft.answers)}{' (by the app)' if by_app else ''}.")
    elif isinstance(request, Choice) and reply.overruled and request.default is not None:
        ruled, by_rules = request.options[draft.answers.values[request.key]], request.options[request.default]
        draft.explain(f"Ruling. {request.title}: {ruled}, where the rules say {by_rules}.")


def _review_ending(draft: Draft[B]) -> None:
    """A unit that joins, or is ruled back into play, after the end can change it."""
    battle = draft.battle
    ending = "" if len(battle.standing_sides()) > 1 else battle.victory() or battle.ending
    if ending != battle.ending:
        draft.battle = battle.but(ending=ending)
        draft.explain(ending or "Two sides can fight again, so the game goes on.")


def _finished(draft: Draft[B], sentence: str) -> Draft[B]:
    if draft.battle.ending:
        _review_ending(draft)
    remarks = ["by ruling"] if draft.overruled else []
    remarks += [draft.answers.note] if draft.answers.note else []
    draft.sentence = f"{sentence.removesuffix('.')} ({': '.join(remarks)})." if remarks else sentence
    return draft
