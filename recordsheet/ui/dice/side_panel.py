"""The panel on the right: a tab for each of the game's forms, and in their place a past entry or its correction."""

from collections.abc import Mapping
from random import Random
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QStackedLayout, QWidget

from recordsheet.engine.battle import Action
from recordsheet.engine.corrections import Correction
from recordsheet.engine.entries import kind_of
from recordsheet.engine.procedure import Draft
from recordsheet.engine.requests import Answers
from recordsheet.text.errors import Refusal
from recordsheet.ui.dice.action_panel import ActionPanel
from recordsheet.ui.dice.correction_panel import CorrectionPanel
from recordsheet.ui.dice.entry_panel import EntryPanel
from recordsheet.ui.form import Form
from recordsheet.ui.games import Chip, GameScreen
from recordsheet.ui.open_battle import OpenBattle
from recordsheet.ui.widgets.controls import Label, Segments
from recordsheet.ui.widgets.layouts import down, holding, tab_within


class SidePanel(QWidget):
    viewed = Signal(object)
    """What the sheets should show has changed. With it comes a unit to bring into view, or None."""
    landed = Signal(int)
    """An attack on this unit is saved, and the form has yet to be set up for the next."""
    requested = Signal(object)
    shaded = Signal()

    def __init__(self, opened: OpenBattle, screen: GameScreen, rng: Random) -> None:
        super().__init__()
        self._opened, self._screen, self._rng = opened, screen, rng
        self._panels: dict[type[Form], ActionPanel] = {}
        self._stale: set[type[Form]] = set()
        self._recording: Draft[Any] | None = None
        self._suggested = screen.form_for(opened.history)
        self._unfinished = dict(opened.history.bookmark.unfinished)
        self.position: int | None = None
        """The past entry that is open."""
        self._past: QWidget | None = None
        self._past_battle: Any = None
        self.tabs = Segments("What to do", {form: form.title for form in screen.forms}, look="tab")
        self._stack = QStackedLayout()
        self.setLayout(down(self.tabs, (self._stack, 1), gap=2))
        self.tabs.chosen.connect(lambda: self.show_form(self.tabs.value(), focus=not self._tabs_have_focus()))
        waiting = [form for form in screen.forms if set(form.kinds()) & self._unfinished.keys()]
        self.show_form(waiting[0] if waiting else self._suggested, focus=False)

    @property
    def current(self) -> ActionPanel:
        return self.panel(self.tabs.value())

    @property
    def in_the_past(self) -> bool:
        return self._past is not None

    @property
    def shown_battle(self) -> Any:
        if self.in_the_past:
            return self._past_battle
        panel = self.current
        return panel.draft.battle if panel.draft and panel.under_way else self._opened.battle

    def roles(self) -> Mapping[int, str]:
        return {} if self.in_the_past else self.current.form.roles()

    def panel(self, form: type[Form]) -> ActionPanel:
        if form not in self._panels:
            panel = self._panels[form] = ActionPanel(form(self._opened.history, self._opened.battle), self._rng)
            panel.progressed.connect(lambda: self._progressed(panel))
            panel.finished.connect(self._finish)
            panel.cancelled.connect(lambda: self._cancel(panel))
            panel.odds.shaded.connect(self.shaded)
            panel.form.requested.connect(self.requested)
            self._stack.addWidget(panel)
            self._stale.add(form)
        if form in self._stale:
            self._stale.remove(form)
            self._resume(self._panels[form])
        return self._panels[form]

    def form_of(self, kind: str) -> type[Form] | None:
        return next((form for form in self._screen.forms if kind in form.kinds()), None)

    def show_form(self, form: type[Form], *, focus: bool = True) -> ActionPanel:
        self._drop_past()
        self.tabs.set_value(form)
        panel = self.panel(form)
        self._stack.setCurrentWidget(panel)
        if focus:
            panel.take_focus()
        self.viewed.emit(self._watched(panel) if panel.touched or not form.guarded else None)
        return panel

    def show_action(self, action: Action, answers: Answers) -> ActionPanel | None:
        if (form := self.form_of(kind_of(type(action)))) is None:
            return None
        self.panel(form).load(self._opened.battle, action, answers)
        return self.show_form(form)

    def take_chip(self, chip: Chip, unit_id: int) -> None:
        form = self.show_form(chip.form, focus=False).form
        form.take(chip.role, unit_id, chip.index)
        form.changed.emit()

    def follow_battle(self) -> None:
        """After any change to the history."""
        history, panel, done = self._opened.history, self.current, self._recording
        had_focus = self.isAncestorOf(self.window().focusWidget() or self) or self.in_the_past
        self._drop_past()
        self._stale = set(self._panels) - {type(panel.form)}
        before, self._unfinished = self._unfinished, dict(history.bookmark.unfinished)
        target = getattr(done.action, "target", None) if done else None
        if target is not None:
            self.landed.emit(target)
        if done is not None:
            panel.ready(history.battle, done)
        elif panel.touched and before == self._unfinished and not self._fills_in_again(panel):
            panel.show_battle(history.battle)
        else:
            self._resume(panel)
        suggested, was = self._screen.form_for(history), self._suggested
        self._suggested = suggested
        returned = [self.form_of(kind) for kind in self._unfinished.keys() - before.keys()]
        wanted = next(filter(None, returned), suggested if suggested is not was and not panel.under_way else None)
        if wanted is not None and wanted is not type(panel.form):
            following = self.show_form(wanted, focus=had_focus)
            if done is not None and target is not None:
                following.show_last_dice(done)
                self.viewed.emit(target)
            return
        self._stack.setCurrentWidget(panel)
        if done is not None or (had_focus and not panel.touched):
            panel.take_focus()
        if done is None:
            self.viewed.emit(None)
        else:
            # After a shot the target's sheet stays in view, with the damage on it.
            self.viewed.emit(target or self._watched(panel))

    def look_back(self, position: int) -> None:
        entry = self._opened.history[position]
        if not isinstance(self._past, EntryPanel):
            panel = EntryPanel()
            panel.correct.connect(self.correct)
            panel.strike.connect(self.strike)
            panel.closed.connect(self.back_to_now)
            self._show_past(panel)
        assert isinstance(self._past, EntryPanel)
        self.position = position
        self._past.show_entry(position, entry)
        self._past.allow_correcting(self.form_of(entry.action.get("do", "")) is not None)
        subject = entry.action.get("target", entry.action.get("unit"))
        self._preview(self._opened.history.battle_after(position + 1), subject)

    def back_to_now(self) -> None:
        self.show_form(self.tabs.value())

    def correct(self) -> None:
        history, position = self._opened.history, self.position
        if position is None or (form := self.form_of(history[position].action["do"])) is None:
            return
        before, entry = history.battle_after(position), history[position]
        panel = ActionPanel(form(history, before), self._rng, correcting=True)
        panel.load(before, history.game.action(entry.action), entry.answers)
        panel.progressed.connect(
            lambda: self._preview(panel.draft.battle if panel.draft else before, self._watched(panel))
        )
        panel.finished.connect(lambda d: self.review(Correction.replacing(history, position, d.action, d.answers)))
        panel.cancelled.connect(self.back_to_now)
        heading = Label(f"Correcting entry {position + 1}", size=15, bold=True)
        self._show_past(holding(down(down(heading, margin=(10, 4)), (panel, 1), gap=0)))
        panel.take_focus()
        panel.progressed.emit()

    def strike(self) -> None:
        if self.position is not None:
            self.review(Correction.striking(self._opened.history, self.position))

    def review(self, correction: Correction) -> None:
        panel = CorrectionPanel(correction, self._rng)
        panel.previewed.connect(self._preview)
        panel.applied.connect(lambda: self._opened.correct(correction))
        panel.cancelled.connect(self.back_to_now)
        self._show_past(panel)
        panel.work_out()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.in_the_past:
            self.back_to_now()
        else:
            super().keyPressEvent(event)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        # Tab stays among the dice, since the way back would lead through every field of the sheet. F6 leaves.
        return tab_within(self, forwards=forwards) or super().focusNextPrevChild(forwards)

    def _tabs_have_focus(self) -> bool:
        return any(button.hasFocus() for button in self.tabs.buttons)

    def _fills_in_again(self, panel: ActionPanel) -> bool:
        """A choice made before a turn ended, or before its crewman held fire, is no longer the likeliest."""
        history = self._opened.history
        return not panel.under_way and (not len(history) or history[-1].action["do"] != "edit")

    def _resume(self, panel: ActionPanel) -> None:
        history = self._opened.history
        for kind in panel.form.kinds():
            if unfinished := history.bookmark.unfinished.get(kind):
                try:
                    panel.load(history.battle, history.game.action(unfinished.action), unfinished.answers)
                except Refusal:
                    panel.ready(history.battle)
                    panel.give(unfinished.answers)  # Its unit has gone, but its dice can serve another.
                return
        panel.ready(history.battle)

    def _watched(self, panel: ActionPanel) -> int | None:
        return next(iter(panel.form.roles()), None)

    def _progressed(self, panel: ActionPanel) -> None:
        if panel.draft is not None:
            self._opened.keep_unfinished(panel.draft.action, panel.answers, in_place_of=panel.form.kinds())
            self._unfinished = dict(self._opened.history.bookmark.unfinished)
        self.viewed.emit(self._watched(panel))

    def _finish(self, draft: Draft[Any]) -> None:
        self._recording = draft
        try:
            self._opened.record(draft)
        finally:
            self._recording = None

    def _cancel(self, panel: ActionPanel) -> None:
        for kind in panel.form.kinds():
            self._opened.set_aside(kind)
        panel.ready(self._opened.battle)
        panel.take_focus()
        self.viewed.emit(None)

    def _preview(self, battle: Any, unit_id: object = None) -> None:
        self._past_battle = battle
        self.viewed.emit(unit_id)

    def _show_past(self, panel: QWidget) -> None:
        old = self._past
        self._stack.addWidget(panel)
        self._stack.setCurrentWidget(panel)
        self.tabs.hide()
        if old is not None:
            self._stack.removeWidget(old)
            old.deleteLater()
        self._past = panel

    def _drop_past(self) -> None:
        if self._past is not None:
            self._past.hide()
            self._past.deleteLater()
            self.tabs.show()
        self._past = self.position = None
