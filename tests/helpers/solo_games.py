"""Plays against the solo opponent with no table: its questions get made-up answers."""

from random import Random

from simulate import Unsaved, script_of

from recordsheet.engine.dice.requests import Choice
from recordsheet.play.session.live import LiveBattle
from recordsheet.solo.opponent import Opponent
from recordsheet.solo.steps import Ask, Refer, Seen, look_in


class Alone:
    """`tempers` names the solo sides. With none, Recordsheet plays every side."""

    def __init__(self, script, seed=1, start=None, **tempers):
        script = script_of(script) if isinstance(script, str) else script
        start = start or script.start
        for side, temper in (tempers or dict.fromkeys(start.sides(), "steady")).items():
            start = start.but(scenario=start.scenario.with_solo(side, temper))
        self.history = script.history_from(start.but(from_the_top=True))
        self.live = LiveBattle(Unsaved(self.history, script.title, ""), Random(seed))
        self.opponent, self.rng, self.steps = Opponent(self.live, seed), Random(seed), []

    def __getitem__(self, name):
        return next(unit for unit in self.live.battle.units.values() if unit.name == name)

    def answer(self, step):
        if (look := look_in(step)) and self.rng.random() < 0.8:
            seen = self.rng.choice(look.candidates)
            return Seen(seen.target, self.rng.choice(seen.bands or [None]))
        if isinstance(step, Ask):
            return self.rng.choice(list(step.options))
        if isinstance(step, Refer) and isinstance(step.request, Choice):
            return step.request.default
        return None

    def step(self, side=""):
        """Take its next step, and give that."""
        if decision := self.opponent.decide(side):
            self.opponent.take(decision, self.answer(decision.step))
            self.steps.append(decision.step)
            return decision.step
        return None

    def until(self, kind, side=""):
        """Play on, and give the first decision of this kind without taking it."""
        for _ in range(500):
            decision = self.opponent.decide(side)
            assert decision, f"it never came to {kind}"
            if isinstance(decision.step, kind) or isinstance(look_in(decision.step), kind):
                return decision
            self.step(side)
        raise AssertionError("it goes on for ever")

    def answer_for_the_table(self):
        """A question that is no side's own, such as who scores, gets its default."""
        (pending,) = self.history.bookmark.pending
        draft = self.live.pending.draft(pending.id)
        self.live.pending.give(pending.id, draft.answers.given({draft.request.key: draft.request.default}), "referee")

    def play_out(self):
        while not self.live.battle.is_over:
            assert len(self.steps) < 5_000, "it goes on for ever"
            self.step() or self.answer_for_the_table()
        return self
