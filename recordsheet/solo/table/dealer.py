"""Turns the opponent's decisions into cards, and the table's answers into its moves. The window gives it a thread."""

from collections.abc import Callable, Mapping
from itertools import takewhile

from msgspec.structs import replace

from recordsheet.engine.dice.requests import Roll
from recordsheet.engine.log.entries import is_solo
from recordsheet.play.desks.questions import digest
from recordsheet.play.session.change import Change
from recordsheet.play.session.live import LiveBattle
from recordsheet.play.session.solo_card import Card, CardKey
from recordsheet.solo.opponent import Decision, Opponent
from recordsheet.solo.steps import Act, Order, Ready, Refer, Seen, look_in
from recordsheet.solo.table.wording import ARRIVED, CardWriter, Dealt, with_details
from recordsheet.text.errors import Refusal
from recordsheet.text.words import capital

OVERRULE, BACK = CardKey("overrule", "I can't do that"), CardKey("back", "Back")
Thought = Callable[[], Decision | None]
_BY = "the solo card"
_LARGEST_SEED = 2**31


class Dealer:
    """After each change it hands a thought to `think`, and whoever works that out calls `deal` or `fail`."""

    def __init__(self, live: LiveBattle, think: Callable[[Thought | None], object]) -> None:
        mark = live.history.bookmark
        mark.solo_seed = mark.solo_seed or live.rng.randrange(1, _LARGEST_SEED)
        self._live, self._think, self.opponent = live, think, Opponent(live, mark.solo_seed)
        self.card: Card | None = None
        self.trouble = ""
        self.decision: Decision | None = None
        self.is_thinking = self.is_slow = False
        self._dealt: Dealt | None = None
        self._thought_of: object = None
        self._held_at: int | None = None
        live.dealer = self
        live.listeners.insert(0, self._follow)  # Those who draw must find it thinking already.

    def leave(self) -> None:
        self._live.listeners.remove(self._follow)
        self._live.dealer = None
        self._think(None)

    @property
    def is_held(self) -> bool:
        return self._held_at == self._live.history.bookmark.cursor

    def hold(self, is_held: bool) -> None:
        """Stand back until the next entry, while the player takes this step by hand."""
        self._held_at = self._live.history.bookmark.cursor if is_held else None
        self.wake()
        self._announce()

    def _follow(self, change: Change) -> None:
        live = self._live
        if change.battle and live.history.can_redo:  # What it had chosen in secret was for a moment that is undone.
            for pending in [each for each in live.history.bookmark.pending if is_solo(each.by)]:
                if live.pending.awaited(pending):
                    live.under_way.drop(pending.id)
        if not self.is_held:
            self._held_at = None
        if self._thought_of != self.opponent.stamp:
            self.wake()

    def wake(self) -> None:
        """Think afresh. The last card stays in view meanwhile, and takes no answer."""
        self._thought_of, self.decision, self._dealt, self.trouble = self.opponent.stamp, None, None, ""
        self.is_thinking = bool(self.opponent.sides) and not self.is_held
        if not self.is_thinking:
            self.card, self.is_slow = None, False
            self._think(None)
            return
        try:
            thought: Thought = self.opponent.puzzle().solve
        except Exception as error:  # It must not stop the other listeners, so it is raised as the thought's own.
            thought = failing(error)
        self._think(thought)

    def show_thinking(self) -> None:
        """Say that it is slow to decide. That replaces a card which has been answered, but never a player's form."""
        if self.is_thinking and not self.is_slow:
            self.is_slow = True
            self.card = self.card and Card(whose=self.card.whose, model="Thinking…", what="")
            self._announce()

    def deal(self, decision: Decision | None) -> None:
        if decision is not None and decision.stamp != self.opponent.stamp:
            return
        if decision is not None and self._needs_no_tap(decision):
            self.opponent.take(decision)
            if decision.stamp == self.opponent.stamp:
                raise Refusal("its last step changed nothing.")
            return
        if decision is None or (isinstance(decision.step, Refer) and isinstance(decision.step.request, Roll)):
            self.card = None  # The forms ask for any dice.
        else:
            self._dealt = CardWriter(self._live, decision.side).card_for(decision.step)
            self.decision, self.card = decision, self._finished(self._dealt.card, decision)
        self.is_thinking = self.is_slow = False
        self._announce()

    def fail(self, error: Exception) -> None:
        why = capital(str(error)) if isinstance(error, Refusal) else f"Something went wrong ({type(error).__name__})."
        self.trouble = f"Recordsheet cannot decide. {why} Play this step for it on the laptop, and it will try again."
        self.card = self.decision = self._dealt = None
        self.is_thinking = self.is_slow = False
        self._held_at = self._live.history.bookmark.cursor
        self._announce()

    def _announce(self) -> None:
        self._live.announce(Change(by=_BY))

    def _needs_no_tap(self, decision: Decision) -> bool:
        """It waits before it would put another result in place of one of its own."""
        step, live = decision.step, self._live
        if isinstance(step, Ready) and live.readiness.awaited(step.action) not in ([], [decision.side]):
            return decision.at_once
        action = step.action if isinstance(step, Act | Ready) else None
        if decision.at_once and action is not None and self._has_a_fresh_result():
            draft = live.history.attempt(action)
            return draft.result is None and (
                draft.request is None or bool(action.parties.table and action.parties.units)
            )
        return decision.at_once

    def _has_a_fresh_result(self) -> bool:
        """Say whether it has attacked, and nobody has played or tapped since."""
        history = self._live.history
        if self.opponent.can_go_back or history.bookmark.pending:
            return False
        own = takewhile(lambda each: is_solo(each[1].by), history.standing_backwards())
        latest = next((entry for _, entry in own if entry.result), None)
        return latest is not None and bool(history.game.parties(latest.action).target)

    def _finished(self, card: Card, decision: Decision) -> Card:
        step, mark = decision.step, self._live.history.bookmark
        may_overrule = isinstance(step, Order | Act) and bool(step.action or step.topic) and not decision.at_once
        others = [OVERRULE] * may_overrule + [BACK] * self.opponent.can_go_back
        notes = [note.revision for note in mark.solo_notes].count(mark.cursor)
        dice = [(each.serial, len(each.answers.values)) for each in mark.pending]
        return replace(card, name=digest(mark.cursor, notes, dice, card), others=others)

    @property
    def last_card(self) -> str:
        if self.card or self.is_thinking or self.is_held or not self.opponent.can_go_back:
            return ""
        mark = self._live.history.bookmark
        return digest(mark.cursor, len(mark.solo_notes))

    def answer(self, name: str, key: str, details: Mapping[str, int], typed: str) -> None:
        """Take an answer from the laptop or a phone. Only the first for each card counts."""
        if key == BACK.id and name and name == self.last_card:
            self.opponent.go_back()
            return
        card, decision, dealt = self.card, self.decision, self._dealt
        if card is None or decision is None or dealt is None or name != card.name:
            raise Refusal("that card has been answered already.")
        if key == OVERRULE.id and OVERRULE in card.others:
            self.opponent.overrule(decision)
        elif key == BACK.id:
            self.opponent.go_back()
        elif card.figure:
            self.opponent.take(decision, typed.strip() or None)
        elif key not in dealt.answers:
            raise Refusal("that is not one of the answers on this card.")
        else:
            answer, look = dealt.answers[key], look_in(decision.step)
            if isinstance(answer, Seen) and look:
                answer = with_details(look, answer, details)
            self.opponent.take(decision, answer, arrived=bool(details.get(ARRIVED)))

    def undo(self) -> bool:
        """Take back the last tap if it made no entry, or its action that is under way. Say whether there was one."""
        mark = self._live.history.bookmark
        if self.opponent.can_go_back:
            self.opponent.go_back()
        elif mark.pending and is_solo(mark.pending[-1].by) and not self._live.pending.awaited(mark.pending[-1]):
            self._live.pending.cancel(mark.pending[-1].id)
        else:
            return False
        return True


def failing(error: Exception) -> Thought:
    def thought() -> None:
        raise error

    return thought
