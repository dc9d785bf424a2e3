"""Steps through a script on the real sheets and forms, with each attack one roll at a time."""

from collections.abc import Callable, Mapping

from msgspec import Struct

from recordsheet.engine.actions.procedure import Draft
from recordsheet.engine.dice.requests import Answers, Choice, Request, Roll
from recordsheet.engine.log.entries import Entry
from recordsheet.engine.state.battle import Battle
from recordsheet.files.scripts.playback import Playback
from recordsheet.files.scripts.script import Script
from recordsheet.play.desks.desk import Desk
from recordsheet.play.desks.open_form import OpenForm
from recordsheet.play.session.change import Change
from recordsheet.text.errors import Refusal

_MOST_TOLD_AT_ONCE = 600
"""The steps between two attacks are told and played together, up to this many characters."""


class Saying(Struct, frozen=True):
    """What the guide is saying, and what it offers to do next."""

    text: str
    offers: Mapping[str, Callable[[], object]] = {}
    trouble: bool = False


class _Point(Struct, frozen=True):
    """Where the script stands before one of its steps, or at its end."""

    battle: Battle
    length: int
    reached_by: Entry | None


class Guide:
    """It keeps no place of its own. It finds its place from the battle, so Undo and the player's own dice just work."""

    def __init__(self, script: Script, desk: Desk) -> None:
        self._script, self._desk, self._live = script, desk, desk.live
        self.running = False
        self.saying: Saying | None = None
        self._points: list[_Point] = []
        self._fault = ""
        self._form: OpenForm | None = None
        self._step: int | None = None
        self._live.listeners.append(self._follow)

    def leave(self) -> None:
        self._live.listeners.remove(self._follow)

    def start(self) -> None:
        self._rehearse()
        self.running = True
        self._introduce()

    def stop(self) -> None:
        self._end(None)

    def play_rest(self) -> None:
        self._rehearse()
        self.stop()
        if (step := self._place()) is None:
            self._end(Saying("The battle has gone its own way, so the script's steps no longer fit it."))
            return
        self._play(step, len(self._points) - 1)
        if self._fault:
            self._end(Saying(f"The steps stop here. {self._fault}", trouble=True))

    def _end(self, saying: Saying | None) -> None:
        with self._desk.command():
            self.running, self.saying = False, saying

    def _follow(self, change: Change) -> None:
        if change.pending is not None and not change.battle:
            return
        if not self.running:
            if change.battle and self.saying is not None:
                self._end(None)
            return
        step, history = self._place(), self._live.history
        if step is None:
            self._end(Saying("You have taken over. The battle is yours from here."))
        elif change.battle and len(history) and history[-1].answers.values and step - 1 == self._step:
            self._say(step - 1, str(history[-1].text), self._introduce)
        elif change.battle or self._step is None:
            self._introduce()

    def _rehearse(self) -> None:
        if self._points:
            return
        playback = Playback(self._script)
        while True:
            history = playback.history
            self._points.append(_Point(history.battle, len(history), history[-1] if len(history) else None))
            if playback.next_step is None:
                return
            try:
                playback.play_step()
            except Refusal as refusal:
                self._fault = str(refusal)
                return

    def _place(self) -> int | None:
        history = self._live.history
        for step, point in enumerate(self._points):
            if point.length == len(history) and point.battle == history.battle:
                return step
        return None

    def _play(self, first: int, end: int) -> None:
        with self._desk.command():
            if self._form is not None:
                self._live.pending.cancel(self._form.pending_id)
            self._live.play_steps(self._script, first, end)

    def _introduce(self) -> None:
        step = self._step = self._place()
        if step is None:
            return
        if step == len(self._points) - 1:
            ending = f"The steps stop here. {self._fault}" if self._fault else "That was the last step."
            self._end(Saying(f"{ending} Play on, undo, or click any entry in the log to look back."))
            return
        entry = self._points[step + 1].reached_by
        assert entry is not None
        action = self._live.game.action(entry.action)
        with self._desk.command():
            whole = self._live.history.attempt(action, entry.answers)
            self._form = self._desk.show_action(action, _choices_made_beforehand(whole))
            if self._live.game.is_attack(entry.action):
                self._say(step, self._words(step), lambda: self._go_on(step, entry))
            else:
                run = self._run_from(step)
                self._say(step, " ".join(map(self._words, run)), lambda: self._play_run(run), last=run[-1])

    def _words(self, step: int) -> str:
        entry = self._points[step + 1].reached_by
        assert entry is not None
        return self._script.steps[step].say or str(entry.text)

    def _run_from(self, first: int) -> range:
        """Give this step, and those after it that come before the next attack and can be told in one go."""
        length = 0
        for step, point in enumerate(self._points[first + 1 :], first):
            length += len(self._words(step))
            is_attack = point.reached_by is not None and self._live.game.is_attack(point.reached_by.action)
            if is_attack or length > _MOST_TOLD_AT_ONCE:
                return range(first, max(step, first + 1))
        return range(first, len(self._points) - 1)

    def _play_run(self, run: range) -> None:
        self._step = None
        self._play(run.start, run.stop)

    def _say(self, step: int, text: str, go_on: Callable[[], None], last: int = 0) -> None:
        steps = f"Steps {step + 1} to {last + 1}" if last > step else f"Step {step + 1}"
        offers = {"Next": go_on, "Back": self._back, "Play the rest": self.play_rest, "Take over": self.stop}
        with self._desk.command():
            self.saying = Saying(f"{steps} of {len(self._script.steps)}. {text}", offers)

    def _back(self) -> None:
        self._step = None
        self._live.undo()

    def _go_on(self, step: int, entry: Entry) -> None:
        form = self._form
        request, ticket = (form.request, form.prompt().ticket) if form else (None, None)
        if form is None or request is None or ticket is None:
            self._play(step, step + 1)
            return
        scripted = entry.answers.values
        if not form.answers.values.items() <= scripted.items():
            self._desk.show_action(self._live.game.action(entry.action), Answers())
            self._say(step, "Those were not the script's dice, so they are put back.", self._introduce)
            return
        keys = request.keys(entry.answers) if isinstance(request, Roll) else [request.key]
        given = {key: scripted[key] for key in keys if key in scripted}
        if not given:
            self._end(Saying("The script has no dice for this roll, so the battle is yours from here."))
            return
        with self._desk.command():
            form.answer(ticket, given)
            if form.under_way and self._step == step == self._place() and isinstance(form.request, Choice):
                self._go_on(step, entry)


def _choices_made_beforehand(whole: Draft) -> Answers:
    asked = {key for reply in whole.replies for key in _keys_asked_for(reply.request, whole.answers)}
    needed = {reply.request.key for reply in whole.replies if isinstance(reply.request, Choice)}
    return whole.answers.without(key for key in whole.answers.values if key in asked or key not in needed)


def _keys_asked_for(request: Request, answers: Answers) -> list[str]:
    if isinstance(request, Roll):
        return request.keys(answers)
    return [request.key] if isinstance(request, Choice) and request.waits else []
