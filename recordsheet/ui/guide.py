"""Steps through a script on the real sheets and forms, one roll at a time."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from recordsheet.engine.entries import Entry
from recordsheet.engine.procedure import Draft, attempt
from recordsheet.engine.requests import Answers, Choice, Roll
from recordsheet.files.scripts.playback import Playback
from recordsheet.files.scripts.script import Script
from recordsheet.text.errors import Refusal
from recordsheet.ui.dice.action_panel import ActionPanel
from recordsheet.ui.dice.side_panel import SidePanel
from recordsheet.ui.open_battle import OpenBattle
from recordsheet.ui.widgets.banner import Banner


class _Point(Struct, frozen=True):
    """Where the script stands before one of its steps, or at its end."""

    battle: Any
    length: int
    reached_by: Entry | None


class Guide:
    """It keeps no place of its own. It finds its place from the battle, so Undo and the player's own dice just work."""

    def __init__(self, script: Script, opened: OpenBattle, side: SidePanel, banner: Banner) -> None:
        self._script, self._opened, self._side, self._banner = script, opened, side, banner
        self._points: list[_Point] = []
        self._fault = ""
        self._panel: ActionPanel | None = None
        self.running = False
        self._step: int | None = None

    def start(self) -> None:
        self._rehearse()
        self.running = True
        self._introduce()

    def stop(self) -> None:
        self.running = False
        self._banner.hide()

    def play_rest(self) -> None:
        self._rehearse()
        self.stop()
        if (step := self._place()) is None:
            self._banner.say("The battle has gone its own way, so the script's steps no longer fit it.")
            return
        self._play(step, len(self._points) - 1)
        if self._fault:
            self._banner.say(f"The steps stop here. {self._fault}", trouble=True)

    def follow_battle(self) -> None:
        if not self.running:
            return
        step, entry = self._place(), self._opened.history[-1] if len(self._opened.history) else None
        if step is None:
            self.running = False
            self._banner.say("You have taken over. The battle is yours from here.")
        elif entry is not None and entry.answers.values and step - 1 == self._step:
            self._say(step - 1, entry.text, self._introduce)
        else:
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
        history = self._opened.history
        here = (step for step, p in enumerate(self._points) if p.length == len(history) and p.battle == history.battle)
        return next(here, None)

    def _play(self, first: int, end: int) -> None:
        playback = Playback(self._script)
        playback.play_all(but_last=len(self._script.steps) - first)
        playback.history = self._opened.history
        playback.play_all(but_last=len(self._script.steps) - end)
        self._opened.announce()

    def _introduce(self) -> None:
        step = self._step = self._place()
        if step is None:
            return
        if step == len(self._points) - 1:
            self.running = False
            ending = f"The steps stop here. {self._fault}" if self._fault else "That was the last step."
            self._banner.say(f"{ending} Play on, undo, or click any entry in the log to look back.")
            return
        entry, game = self._points[step + 1].reached_by, self._opened.game
        assert entry is not None
        action = game.action(entry.action)
        whole = attempt(game, self._opened.battle, action, entry.answers)
        self._panel = self._side.show_action(action, _choices_made_beforehand(whole))
        self._say(step, self._script.steps[step].say or entry.text, lambda: self._go_on(step, entry))

    def _say(self, step: int, text: str, go_on: Callable[[], None]) -> None:
        offers = {"Next": go_on, "Back": self._back, "Play the rest": self.play_rest, "Take over": self.stop}
        self._banner.say(f"Step {step + 1} of {len(self._script.steps)}. {text}", offers, closes=False)
        self._banner.focus_first()

    def _back(self) -> None:
        self._step = None
        self._opened.undo()

    def _go_on(self, step: int, entry: Entry) -> None:
        panel = self._panel
        request = panel.draft.request if panel and panel.draft else None
        if panel is None or request is None:
            self._play(step, step + 1)
            return
        if not panel.answers.values.items() <= entry.answers.values.items():
            self._side.show_action(self._opened.game.action(entry.action), Answers())
            self._say(step, "Those were not the script's dice, so they are put back.", self._introduce)
            return
        keys = request.keys(entry.answers) if isinstance(request, Roll) else [request.key]
        given = {key: entry.answers.values[key] for key in keys if key in entry.answers.values}
        if not given:
            self.running = False
            self._banner.say("The script has no dice for this roll, so the battle is yours from here.")
            return
        panel.give(panel.answers.given(given))
        if panel.under_way and panel.draft and isinstance(panel.draft.request, Choice):
            self._go_on(step, entry)


def _choices_made_beforehand(whole: Draft[Any]) -> Answers:
    asked = {key for step in whole.replies for key in _keys_asked_for(step.request, whole.answers)}
    needed = {step.request.key for step in whole.replies if isinstance(step.request, Choice)}
    return whole.answers.without(key for key in whole.answers.values if key in asked or key not in needed)


def _keys_asked_for(request: object, answers: Answers) -> list[str]:
    if isinstance(request, Roll):
        return request.keys(answers)
    return [request.key] if isinstance(request, Choice) and request.waits else []
