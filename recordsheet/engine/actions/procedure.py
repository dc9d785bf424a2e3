"""Runs a procedure against the answers so far.

Typed dice, app dice, scripts and tests all come through here.
"""

from collections.abc import Callable, Generator, Mapping, Sequence
from random import Random
from typing import Any, Generic, Protocol

from msgspec import Struct
from typing_extensions import TypeVar

from recordsheet.engine.actions import veil
from recordsheet.engine.actions.action import Action, AimedAction, ModifiedAction, SetUpAction
from recordsheet.engine.actions.results import Result, Thrown, with_ending
from recordsheet.engine.dice.requests import YES_OR_NO, Answers, Blank, Choice, Request, Roll, Throw
from recordsheet.engine.dice.typed_dice import faces_of, read_back
from recordsheet.engine.state.battle import Battle, Moment, Unit
from recordsheet.engine.state.between_battles import BetweenBattles
from recordsheet.engine.state.fields import Field
from recordsheet.engine.state.house_rules import HouseRule
from recordsheet.engine.state.markers import reminders
from recordsheet.engine.state.score import ending, is_decided
from recordsheet.engine.state.table_rules import Plus, modifier_key
from recordsheet.text.messages import Given, Message, Secret, Value, list_of, say, sentences

_OVER = "over"

T = TypeVar("T")
B = TypeVar("B", bound=Battle[Any], default=Battle)
"""A game's own kind of battle. Code that serves every game leaves it out, and sees what they all have."""

Procedure = Generator[Request, int | Throw | None, T]
Supply = Callable[[Request, Answers], Answers | None]
"""A supply is given an open request and its answers so far. It adds to them, or gives None to leave it open."""


class Reply(Struct):
    """A request that has its answer, and what came of it."""

    request: Request
    value: int | Throw
    outcome: Message | None = None
    line: Message | None = None
    """What the working says of it, if it is a roll."""
    hits: Sequence[bool] = ()
    """Which of a roll's dice hit, where each does so by itself."""

    @property
    def overruled(self) -> bool:
        request = self.request
        return isinstance(request, Choice) and request.manner == "result" and self.value != request.default


class Draft(Generic[B]):
    """An entry in the making: the battle with the effects so far, and the working behind them."""

    def __init__(self, game: "Rulebook[B]", before: B, action: Action, answers: Answers) -> None:
        self.game = game
        self.before = before
        self.action = action
        self.answers = answers
        self.moment = game.moment(before)
        self.replies: list[Reply] = []
        self.working: list[Message] = []
        self.sums: list[Message] = []
        self.warnings: list[Message] = []
        self.facts: dict[str, object] = {}
        self.request: Request | None = None
        """What it waits for, or None once it has its sentence."""
        self.sentence: Message = say("")
        self.result: Result | None = None
        """A procedure sets this if its action deserves a result card. The dice and sums are added to it afterwards."""
        self.discloses = False
        """A procedure sets this if it shows somebody a secret, which no Undo can make him forget."""
        self.to_take_off: list[Message] = []
        """The markers that have run out, as jobs for the players."""
        self.uncovered: list[Unit] = []
        """The blips that it has lifted, as they were."""
        self._battle = before
        self._changed_units: list[Unit] = []
        self._warned: set[Message] = set()

    @property
    def battle(self) -> B:
        if self._changed_units:
            self.battle = self._battle.with_units(self._changed_units)
        return self._battle

    @battle.setter
    def battle(self, battle: B) -> None:
        self._battle = battle
        self._changed_units = []

    @property
    def overruled(self) -> bool:
        return any(reply.overruled for reply in self.replies)

    def put(self, unit: Unit) -> None:
        """Add or replace a unit. The table of units is copied once for a run of these, when the battle is next read."""
        self._changed_units.append(unit)

    def explain(self, template: Message | str, /, **values: Given) -> None:
        """Add a line to the working, given as a message or as the template and values of one."""
        self.working.append(_message(template, values))

    def show_sum(self, template: Message | str, /, **values: Given) -> None:
        """Put a sum on the result card, unless it is there already."""
        if (line := _message(template, values)) not in self.sums:
            self.sums.append(line)

    def warn(self, template: Message | str, /, **values: Given) -> None:
        warning = _message(template, values)
        if warning not in self._warned:
            self._warned.add(warning)
            self.warnings.append(warning)

    def conclude(self, template: Message | str, /, **values: Given) -> None:
        """Say in a few words what came of the latest roll."""
        if reply := self._latest_roll():
            reply.outcome = _message(template, values)

    def mark_hits(self, hits: Sequence[bool]) -> None:
        """Say which dice of the latest roll hit."""
        if reply := self._latest_roll():
            reply.hits = hits

    def _latest_roll(self) -> Reply | None:
        return next((reply for reply in reversed(self.replies) if isinstance(reply.request, Roll)), None)


def _message(template: Message | str, values: Mapping[str, Given]) -> Message:
    return say(template, **values) if isinstance(template, str) else template


class Rulebook(Protocol[B]):
    """What a procedure may ask of its game. `Game` says what each of these is."""

    @property
    def rules(self) -> int: ...
    @property
    def attack(self) -> type[AimedAction] | None: ...
    @property
    def procedures(self) -> Mapping[type[Action], Callable[[Draft[B], Any], Procedure[Message] | Message]]: ...
    @property
    def moment(self) -> Callable[[B], Moment]: ...
    @property
    def plus_makes(self) -> Plus: ...
    def field(self, battle: B, unit: Unit, key: str) -> Field: ...
    @property
    def after_edit(self) -> Callable[[Draft[B], Unit, Unit], None]: ...
    @property
    def between_battles(self) -> BetweenBattles[Any]: ...
    @property
    def house_rules(self) -> Sequence[HouseRule]: ...


def throw(roll: Roll) -> Procedure[Throw]:
    thrown = yield roll
    assert isinstance(thrown, Throw)
    return thrown


def choose(choice: Choice | Blank) -> Procedure[int]:
    chosen = yield choice
    assert isinstance(chosen, int)
    return chosen


def result(key: str, title: Message, value: int, options: Mapping[int, Value]) -> Procedure[int]:
    """Give a result of the rules, unless the players overrule it."""
    return (yield from choose(Choice(key, title, options, value, manner="result")))


def verdict(key: str, title: Message, value: bool) -> Procedure[bool]:
    return bool((yield from result(key, title, int(value), YES_OR_NO)))


def first_to_refuse(sides: Sequence[str], purpose: str, question: Message, prompt: Value) -> Procedure[str]:
    """Ask each side in turn, and name the first that says no. If all agree, give nothing."""
    for place, side in enumerate(sides, 1):
        if not (yield from choose(Choice(f"{purpose}:{place}", question, YES_OR_NO, 1, prompt, owner=side))):
            return side
    return ""


def _played(draft: Draft[B]) -> Procedure[Message]:
    """Run the action's procedure. If that ends a game with secrets, every side must agree before they show."""
    veil.lift_for_attack(draft, is_the_attack=type(draft.action) is draft.game.attack)
    procedure = draft.game.procedures[type(draft.action)](draft, draft.action)
    sentence = procedure if isinstance(procedure, Message) else (yield from procedure)
    veil.lift_what_shows(draft)
    before, ended = draft.before, draft.battle
    if before.is_over or not ended.is_over or not before.may_have_secrets:
        return sentence
    uncovered, draft.uncovered = draft.uncovered, []
    draft.battle = before
    question, prompt = say("Is the game over?"), say("Once every side agrees, all the secrets show.")
    if refuser := (yield from first_to_refuse(before.sides(), _OVER, question, prompt)):
        draft.result, draft.working, draft.warnings, draft.facts = None, [], [], {}
        draft.to_take_off = []
        return say("{side} does not agree that the game is over, so nothing changes.", side=refuser)
    draft.battle, draft.discloses, draft.uncovered = ended, True, uncovered
    return sentence


def agreeing_it_is_over(supply: Supply | None) -> Supply:
    """Say yes for every side that is asked whether the game is over, and leave all else to `supply`."""

    def agreeing(request: Request, answers: Answers) -> Answers | None:
        if isinstance(request, Choice) and request.key.startswith(f"{_OVER}:"):
            return answers.given({request.key: 1})
        return supply(request, answers) if supply else None

    return agreeing


def attempt(game: Rulebook[B], battle: B, action: Action, answers: Answers, supply: Supply | None = None) -> Draft[B]:
    """Play the action from its start, as far as the answers reach. It changes nothing and may be run again."""
    # The draft has its own table of answers, which grows in place, since a copy for every die would be slow.
    draft = Draft(game, battle, action, answers.but(values=dict(answers.values)))
    rolled = set(answers.rolled)
    _run(draft, _played(draft), supply, rolled)
    veil.cover_words(draft)
    draft.answers = draft.answers.but(rolled=tuple(sorted(rolled)))
    return draft


def _run(draft: Draft[B], procedure: Procedure[Message], supply: Supply | None, rolled: set[str]) -> None:
    """Answer the procedure's requests, until it ends or has one that nobody answers."""
    value = None
    while True:
        try:
            request = procedure.send(value)
        except StopIteration as end:
            _finish(draft, end.value)
            return
        while (value := _answer(request, draft.answers)) is None:
            if supply is None or not _ask(supply, request, draft.answers, rolled):
                draft.request = request
                return
        _record(draft, Reply(request, value), rolled)


def _ask(supply: Supply, request: Request, answers: Answers, rolled: set[str]) -> bool:
    """Add the supply's answer to `answers` and `rolled`, and say whether it had one."""
    own = {key: answers.values[key] for key in _keys_of(request, answers) if key in answers.values}
    supplied = supply(request, Answers(values=own, rolled=tuple(sorted(rolled.intersection(own)))))
    if supplied is None:
        return False
    for key in own.keys() - supplied.values.keys():
        del answers.values[key]
    answers.values.update(supplied.values)
    rolled.difference_update(own)
    rolled.update(supplied.rolled)
    return True


def _keys_of(request: Request, answers: Answers) -> list[str]:
    if not isinstance(request, Roll):
        return [request.key]
    keys = request.keys(answers)
    if request.open_ended:
        # A re-roll that is not needed now may be needed again, once the missing dice are thrown.
        keys += [key for key in answers.values if key.startswith(f"{request.purpose}:")]
    return keys


def app_dice(rng: Random, *, deciding: bool = True) -> Supply:
    """Roll every roll and take every choice as it comes filled in. Without `deciding`, stop at any choice."""

    def supply(request: Request, answers: Answers) -> Answers | None:
        if isinstance(request, Roll):
            return request.thrown_by_app(answers, rng)
        if isinstance(request, Choice) and request.default is not None and deciding:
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


def _record(draft: Draft[B], reply: Reply, rolled: set[str]) -> None:
    draft.replies.append(reply)
    request = reply.request
    if isinstance(request, Roll):
        by_app = any(die.key in rolled for die in request.dice)
        faces = read_back(request, draft.answers)
        if by_app:
            reply.line = say("{roll}: {faces} (by the app).", roll=request.title, faces=faces)
        else:
            reply.line = say("{roll}: {faces}.", roll=request.title, faces=faces)
        draft.explain(reply.line)
    elif isinstance(request, Choice) and reply.overruled and request.default is not None:
        ruled, by_rules = request.options[draft.answers.values[request.key]], request.options[request.default]
        draft.explain(
            "Ruling. {title}: {ruled}, where the rules say {by_rules}.",
            title=request.title,
            ruled=ruled,
            by_rules=by_rules,
        )


def _verdict(battle: Battle[Any]) -> Message | None:
    """A verdict counts secret points, so a preview of it, or one that has been undone, must not be read."""
    verdict = ending(battle)
    if verdict is None or not any(objective.secret for objective in battle.scenario.objectives):
        return verdict
    return say("{verdict}", verdict=Secret("", verdict, say("The game ends.")))


def _review_ending(draft: Draft[B]) -> None:
    """A score, or a unit that joins or is ruled back into play, after the end can change it."""
    if not is_decided(draft.battle) and len(draft.battle.standing_teams()) > 1:
        draft.battle = draft.battle.but(is_over=False)
    if ending(draft.battle) != ending(draft.before):
        draft.explain(_verdict(draft.battle) or say("Two sides can fight again, so the game goes on."))
        draft.result = with_ending(draft.result, draft.battle)


def _tell_of_markers(draft: Draft[B]) -> None:
    """Remind the table of the markers on the unit that acted, and of those that have run out."""
    actor = None if isinstance(draft.action, SetUpAction) else draft.before.units.get(draft.action.parties.actor)
    jobs = [*(reminders(draft.before.house_rules, actor) if actor else ()), *draft.to_take_off]
    draft.working += jobs
    if draft.to_take_off and draft.result is None:
        draft.result = Result(headline=say("{turn} ends", turn=draft.moment.turn))
    if jobs and draft.result is not None:
        as_jobs = (say("{job:unstopped}", job=job) for job in jobs)
        draft.result = draft.result.but(on_the_table=(*draft.result.on_the_table, *as_jobs))


def _warn_of_lost_ticks(draft: Draft[B]) -> None:
    """A correction may take away a modifier that a later shot had ticked."""
    for key in draft.action.ticked if isinstance(draft.action, ModifiedAction) else ():
        if all(modifier_key(each.name) != key for each in draft.before.house_rules.modifiers):
            draft.warn("The table has no modifier {name} here, so it is not counted.", name=key.partition(":")[2])


def _finish(draft: Draft[B], sentence: Message) -> None:
    _tell_of_markers(draft)
    _warn_of_lost_ticks(draft)
    if draft.before.is_over:
        _review_ending(draft)
    elif draft.battle.is_over:
        sentence, draft.result = sentences(sentence, _verdict(draft.battle)), with_ending(draft.result, draft.battle)
    if draft.result is not None:
        dice = tuple(
            Thrown(faces=faces_of(reply.request, draft.answers, reply.hits), outcome=reply.outcome or say(""))
            for reply in draft.replies
            if isinstance(reply.request, Roll)
        )
        draft.result = draft.result.but(dice=dice, sums=tuple(draft.sums))
    remarks: list[Value] = [say("by ruling")] if draft.overruled else []
    remarks += [draft.answers.note] if draft.answers.note else []
    draft.sentence = (
        say("{sentence:unstopped} ({remarks}).", sentence=sentence, remarks=list_of(remarks, ": "))
        if remarks
        else sentence
    )
    if (side := draft.action.secret_of) is not None:
        _keep_for(draft, side)


def _keep_for(draft: Draft[B], side: str) -> None:
    """Cover all that a private action says. The others learn only that there was one."""

    def kept(words: Message, cover: Message | None = None) -> Message:
        return say("{words}", words=Secret(side, words, cover))

    whole = draft.sentence
    draft.sentence = kept(whole, say("The umpire makes a private ruling."))
    draft.working, draft.warnings = [*map(kept, draft.working)], [*map(kept, draft.warnings)]
    if card := draft.result:
        draft.result = Result(headline=kept(card.headline, say("A private ruling")), detail=kept(whole))
