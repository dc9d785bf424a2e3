"""Plays the solo sides of a live battle. The window, the phones and the test table all call this."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from recordsheet.engine.actions.action import Action
from recordsheet.engine.actions.procedure import Draft
from recordsheet.engine.dice.requests import Answers, Choice, Request, Roll
from recordsheet.engine.dice.typed_dice import take
from recordsheet.engine.log.entries import solo_name
from recordsheet.engine.log.pending import Pending
from recordsheet.engine.log.solo_notes import Note
from recordsheet.play.session import owners
from recordsheet.play.session.live import LiveBattle
from recordsheet.play.session.under_way import Ticket
from recordsheet.solo import thinking
from recordsheet.solo.advice import Advice, advice_for
from recordsheet.solo.aiming import sightings_from
from recordsheet.solo.seeing import Memory, as_seen, standing_notes
from recordsheet.solo.situation import Asked, Begun, Situation, overruling
from recordsheet.solo.steps import Act, Answer, Ask, Look, Order, Ready, Refer, Reply, Seen, Step
from recordsheet.solo.tempers import TEMPERS
from recordsheet.text.errors import Refusal

_MOST_NOTES = 2_000
_MOST_ANSWERS = 50


class Decision(Struct, frozen=True):
    side: str
    step: Step
    stamp: object
    """Tells the state of play that it was made for."""
    at_once: bool
    """Whether to take it without waiting for a tap."""


class Puzzle(Struct, frozen=True):
    """All that thinking needs, apart from the live battle."""

    advice: Advice[Any]
    situations: Sequence[Situation[Any]]
    stamp: object
    is_paused: bool
    """Whether something has just been undone."""
    has_players: bool
    answered: frozenset[Ticket]

    def solve(self) -> Decision | None:
        """Decide, on any thread. What needs no tap comes first, whichever side's it is."""
        first = None
        for situation in self.situations:
            if step := thinking.next_step(self.advice, situation):
                decision = Decision(situation.side, step, self.stamp, self._needs_no_tap(situation, step))
                if decision.at_once:
                    return decision
                first = first or decision
        return first

    def _needs_no_tap(self, situation: Situation[Any], step: Step) -> bool:
        """What a player has taken back is not done again until he asks. Being ready changes nothing by itself."""
        if isinstance(step, Reply) and situation.asked:
            return Ticket(step.pending, _name_for(situation.side, step.request)) not in self.answered
        if isinstance(step, Ready):
            return self.has_players or not self.is_paused
        return isinstance(step, Act) and step.at_once and not self.is_paused


def _name_for(side: str, request: Request) -> str:
    return f"{side} {[die.key for die in request.dice] if isinstance(request, Roll) else request.key}"


class Opponent:
    def __init__(self, live: LiveBattle, seed: int = 0) -> None:
        self._live, self._history, self._seed = live, live.history, seed
        self._memories: dict[str, Memory] = {}
        self._answered: list[Ticket] = []

    @property
    def sides(self) -> list[str]:
        return self._live.battle.solo_sides()

    @property
    def player_throws(self) -> bool:
        return self._history.bookmark.player_throws

    def leave_dice_to_player(self, leave: bool) -> None:
        self._history.bookmark.player_throws = leave
        self._live.save()

    # Deciding

    def puzzle(self, side: str = "") -> Puzzle:
        """Take what every solo side sees, or just this one."""
        situations = [self._situation(each) for each in self.sides if side in {"", each}]
        has_players = not self._live.battle.standing_sides() <= set(self.sides)
        answered = frozenset(each for each in self._answered if self._history.pending(each.pending))
        return Puzzle(self._advice, situations, self.stamp, self._history.can_redo, has_players, answered)

    def decide(self, side: str = "") -> Decision | None:
        return self.puzzle(side).solve()

    @property
    def stamp(self) -> object:
        mark = self._history.bookmark
        return mark.cursor, tuple(mark.pending), tuple(mark.solo_notes[-1:]), tuple(mark.ready), mark.player_throws

    @property
    def _advice(self) -> Advice[Any]:
        return advice_for(self._live.game.key)

    def _situation(self, side: str) -> Situation[Any]:
        live, ready = self._live, self._history.bookmark.ready
        if side not in self._memories:
            self._memories[side] = Memory(self._advice, self._history, side)
        begun = [(each, tuple(live.pending.awaited(each))) for each in self._history.bookmark.pending]
        asked = (self._asked(each, side) for each, awaited in begun if not awaited)
        return Situation(
            game=live.game,
            play=live.game_play,
            battle=as_seen(self._advice, live.game_play, live.battle, side),
            side=side,
            temper=TEMPERS[live.battle.scenario.side(side).solo],
            knowledge=self._memories[side].knowledge(),
            seed=self._seed,
            asked=next(filter(None, asked), None),
            under_way=tuple(Begun(each.action["do"], awaited) for each, awaited in begun),
            ready_for=tuple(live.game.action(each.action) for each in ready if each.side == side),
            others_ready_for=tuple(live.game.action(each.action) for each in ready if each.side != side),
            player_throws=self.player_throws,
        )

    def _waiting(self, pending: Pending) -> Draft | None:
        try:
            return None if pending.correcting else self._live.under_way.waiting(pending)
        except Refusal:  # Its units have left the battle.
            return None

    def _asked(self, pending: Pending, side: str) -> Asked[Any] | None:
        draft = self._waiting(pending)
        if draft is None or draft.request is None:
            return None
        sides = owners.answerers(draft)
        is_open = not sides and isinstance(draft.request, Roll) and pending.by == solo_name(side)
        if side not in sides and not is_open:
            return None
        parties = draft.action.parties
        last = draft.replies[-1].request if draft.replies else None
        is_open = isinstance(last, Choice) and last.manner == "count" and last.key not in draft.answers.values
        return Asked(
            count=last if isinstance(last, Choice) and is_open and last.owner == side else None,
            pending=pending.id,
            request=draft.request,
            action=None if parties.table and parties.units else draft.action,
            answers=draft.answers,
            battle=as_seen(self._advice, self._live.game_play, draft.battle, side),
        )

    # Playing

    def take(self, decision: Decision, answer: Answer = None, *, arrived: bool = False) -> None:
        """Carry a decision out. For an order, the player has moved the model. A question needs its answer."""
        self._check(decision)
        side, cursor = decision.side, self._history.bookmark.cursor
        match step := decision.step:
            case Order() if answer is None or isinstance(answer, Seen):
                told = sightings_from(step.then, answer) if step.then else ()
                self._play(side, step.action)
                moved = (step.unit, *step.along) if step.goal or step.face else ()
                towards = None if step.away else step.goal
                self._note(
                    side,
                    cursor,
                    unit=step.unit,
                    topic=step.topic,
                    answer=step.memo,
                    moved=moved,
                    towards=towards,
                    sightings=told,
                    stayed=step.goal is None,
                    fell_short=step.asks_arrival and not arrived,
                )
            case Act():
                self._play(side, step.action)
                if step.topic:
                    self._note(side, cursor, unit=step.unit, topic=step.topic)
            case Look() if answer is None or isinstance(answer, Seen):
                self._note(side, unit=step.unit, topic=step.topic, sightings=sightings_from(step, answer))
            case Ask() if isinstance(answer, int | str) and answer in step.options:
                self._note(side, unit=step.unit, topic=step.topic, answer=answer, towards=step.about)
            case Reply(request=Choice(manner="count") as count, value=int(value)):
                answers = self._live.under_way[step.pending].answers.given({count.key: value})
                self._live.pending.give(step.pending, answers, solo_name(side))
            case Reply():
                self._answer(side, step.pending, step.value)
            case Refer() if not isinstance(answer, Seen):
                self._answer(side, step.pending, answer)
            case Ready():
                self._live.get_ready(step.action, side, solo_name(side))
            case _:
                raise Refusal("that is not an answer to this question.")

    def overrule(self, decision: Decision) -> None:
        """Forbid an order or an action for this turn, so that it does the next best thing."""
        self._check(decision)
        step = decision.step
        if not isinstance(step, Order | Act):
            raise Refusal("only an order or an action can be overruled.")
        if step.action:
            self._note(decision.side, unit=step.action.parties.actor, topic=overruling(step.action))
        if step.topic:
            self._note(decision.side, unit=step.unit, topic=step.topic)

    def catch_up(self) -> Decision | None:
        """Take every step that needs no tap, and give the first that does."""
        while (decision := self.decide()) and decision.at_once:
            self.take(decision)
        return decision

    @property
    def can_go_back(self) -> bool:
        """Say whether the last thing that happened was a tap on the card which made no entry."""
        notes, mark = standing_notes(self._history), self._history.bookmark
        return bool(notes) and notes[-1].revision == mark.cursor and not (mark.pending or notes[-1].with_an_entry)

    def go_back(self) -> None:
        """Take back that tap."""
        if not self.can_go_back:
            raise Refusal("something has been played since. Undo that first.")
        last = standing_notes(self._history)[-1]
        self._history.bookmark.solo_notes = [note for note in self._history.bookmark.solo_notes if note is not last]
        self._live.save()

    def _check(self, decision: Decision) -> None:
        if decision.stamp != self.stamp:
            raise Refusal("play has moved on since that card was shown.")

    def _play(self, side: str, action: Action | None) -> None:
        live = self._live
        if action is None:
            return
        if not owners.may_play(live.game_play, live.battle, action, side):
            raise Refusal(f"that is not for {side} to play.")
        live.readiness.withdraw(side)
        live.pending.declare(action, solo_name(side), () if self.player_throws else (side,))

    def _answer(self, side: str, pending_id: int, given: int | str | None) -> None:
        draft = self._live.under_way.draft(self._live.under_way[pending_id])
        answers = self._answers(side, draft, given)
        if draft.request and not (isinstance(draft.request, Roll) and draft.request.missing(answers)):
            self._answered = [*self._answered[-_MOST_ANSWERS:], Ticket(pending_id, _name_for(side, draft.request))]
        self._live.pending.give(pending_id, answers, solo_name(side))

    def _answers(self, side: str, draft: Draft, given: int | str | None) -> Answers:
        request, answers = draft.request, draft.answers
        assert request is not None
        if isinstance(request, Roll) and given is None:
            own = [die for die in request.missing(answers) if owners.owner_of(die, draft) in {"", side}]
            return answers.given({die.key: die.throw(self._live.rng) for die in own}, rolled=True)
        if isinstance(request, Choice) and isinstance(given, int) and request.accepts(given):
            return answers.given({request.key: given})
        if given is None:
            raise Refusal("the app cannot know this one.")
        return take(request, str(given), answers, None)

    def _note(self, side: str, began_at: int | None = None, **told: Any) -> None:
        history, mark = self._history, self._history.bookmark
        turn = history.game.moment(history.battle).number
        told["with_an_entry"] = began_at not in (None, mark.cursor)
        note = Note(side=side, revision=mark.cursor, position=len(history), turn=turn, **told)
        mark.solo_notes = [*standing_notes(history)[-_MOST_NOTES:], note]
        self._live.save()
