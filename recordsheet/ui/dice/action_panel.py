"""A form with its dice: carries one action from the first choice to the last roll."""

from random import Random
from typing import Any

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from recordsheet.engine.battle import Action
from recordsheet.engine.procedure import Draft, Supply, app_dice, attempt
from recordsheet.engine.requests import Answers, Choice, Roll
from recordsheet.text.errors import Refusal
from recordsheet.text.words import capital
from recordsheet.ui.dice.dice_pad import DicePad
from recordsheet.ui.dice.keypad import Keypad
from recordsheet.ui.dice.odds_panel import OddsPanel
from recordsheet.ui.dice.trail import Trail
from recordsheet.ui.form import Form
from recordsheet.ui.widgets import theme
from recordsheet.ui.widgets.controls import ENTER_KEYS, Button, Label, TextField, starts_dice
from recordsheet.ui.widgets.layouts import STRETCH, across, down, holding, scrolling


class ActionPanel(QWidget):
    progressed = Signal()
    """The player changed a choice or gave an answer, and `draft` has followed."""
    finished = Signal(object)
    cancelled = Signal()

    def __init__(self, form: Form, rng: Random, *, correcting: bool = False) -> None:
        """When correcting, the last die does not apply the result, and every result is open to a ruling."""
        super().__init__()
        self.form, self._rng, self._correcting = form, rng, correcting
        self.answers = Answers()
        self.draft: Draft[Any] | None = None
        self.touched = correcting
        self._done: Draft[Any] | None = None
        self._build()
        form.changed.connect(self._form_changed)
        self.trail.retype.connect(self._retype)
        self.trail.chose.connect(self._chose)
        self.pad.answered.connect(self._answered)
        self.pad.entered_blank.connect(self._entered_blank)
        self.pad.typing.connect(self._touch)
        self.pad.field.backed_up.connect(self._back_up)
        self.odds.ranked.connect(lambda: QTimer.singleShot(20, self, self._scroll_to_ranking))
        self.odds.chosen.connect(self._use)
        self._note.textEdited.connect(self._noted)

    def _build(self) -> None:
        self.warnings, self._caption = Label(tone="warning", size=12, wrap=True), Label(tone="soft", size=11)
        self.trail, self.pad = Trail(), DicePad(self._rng)
        self.odds = OddsPanel(self.form.history.game)
        self._overrule = Button("Overrule", self._show, hint="Rule otherwise on any result so far")
        self._overrule.setCheckable(True)
        self._overrule.setChecked(self._correcting)
        self._note = TextField("Note", "A note on the ruling, if you like")
        self._note.setMaxLength(500)
        self.roll_this = Button("Roll this", self._roll_this)
        self.roll_all = Button("Roll all", self.finish, look="primary", hint="Let the app roll all that is left")
        self._cancel = Button("Cancel", self.cancelled.emit, hint="Drop these dice. Redo brings them back")
        upper = down(
            self.form, self.warnings, self._caption, self.trail, self._note, self.odds, STRETCH, gap=4, margin=(10, 4)
        )
        self._upper = scrolling(holding(upper))
        buttons = across(*((b, 1) for b in (self.roll_this, self.roll_all, self._overrule, self._cancel)), gap=4)
        keypad = [Keypad(self.pad.field)] if theme.for_touch() else []
        self.setLayout(down((self._upper, 1), down(self.pad, *keypad, buttons, margin=(10, 0)), gap=4))
        self.layout().setContentsMargins(0, 0, 0, 8)  # type: ignore[union-attr]

    @property
    def under_way(self) -> bool:
        return bool(self.answers.values)

    def show_battle(self, battle: Any) -> None:
        self.form.battle = battle
        self.form.refresh()
        self._done = None
        self._work_out()

    def load(self, battle: Any, action: Action, answers: Answers) -> None:
        self.form.battle = battle
        self.form.load(action)
        self.answers, self.touched, self._done = answers, True, None
        self._note.setText(answers.note)
        self._work_out()

    def ready(self, battle: Any, done: Draft[Any] | None = None) -> None:
        """Set up the next action. The dice of the one just done stay in view until the player moves on."""
        self.form.battle = battle
        self.form.ready(done.action if done else None)
        self.answers, self.touched, self._done = Answers(), False, done
        self._overrule.setChecked(False)
        self._note.clear()
        self._upper.verticalScrollBar().setValue(0)
        self._work_out()

    def show_last_dice(self, done: Draft[Any]) -> None:
        """Of another form's action, which has handed over to this one."""
        if not self.touched:
            self._done = done
            self._show()

    def take_focus(self) -> None:
        if self.under_way or not self.form.focus_first():
            self.pad.field.setFocus()

    def give(self, answers: Answers) -> None:
        self._answered(answers)

    def finish(self) -> None:
        self.pad.field.setFocus()
        self._advance(
            self.answers, app_dice(self._rng, judging=False), applies=not self._correcting or self._is_complete
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and not event.isAutoRepeat():
            if (
                self._is_complete
                and (self.touched or not self.form.guarded)
                and not (self._correcting or self.under_way)
            ):
                self.finish()
            else:
                (self.form.missing() or self.pad.field).setFocus()
        elif starts_dice(event.text()):
            field = self.form.missing() or self.pad.field
            field.setFocus()
            field.insert(event.text())
        elif event.key() == Qt.Key.Key_Escape and self.pad.retyping:
            self._show()
        else:
            super().keyPressEvent(event)

    @property
    def _is_complete(self) -> bool:
        return self.draft is not None and self.draft.request is None

    def _touch(self) -> None:
        if self.draft is None and (field := self.form.missing()) is not None:
            typed = self.pad.field.text()
            field.setFocus()
            field.insert(typed)
        if not self.touched:
            self._advance(self.answers)

    def _form_changed(self) -> None:
        self._advance(self.answers)

    def _use(self, action: Action) -> None:
        self.form.load(action)
        self.pad.field.setFocus()
        self._upper.verticalScrollBar().setValue(0)
        self._advance(self.answers)

    def _noted(self, text: str) -> None:
        self._advance(self.answers.but(note=" ".join(text.split())))

    def _chose(self, key: str, value: int | None) -> None:
        self._advance(self.answers.without([key]) if value is None else self.answers.given({key: value}))

    def _answered(self, answers: Answers) -> None:
        waits = self._correcting or self.pad.retyping or self._overrule.isChecked()
        self._advance(answers, applies=not waits)

    def _roll_this(self) -> None:
        self.pad.field.setFocus()
        self.pad.roll()

    def _entered_blank(self) -> None:
        if self.draft is None:
            return
        if self.form.guarded and not self.touched:
            self.pad.reading.say("Nothing is chosen yet. Change something, type the dice, or use Roll this.", "warning")
        elif self.pad.request is None:
            self.finish()
        else:
            self.pad.roll()

    def _retype(self, roll: Roll | None) -> None:
        if roll is not None and self._done is None:
            self.pad.ask(roll, self.answers, retyping=True)
            self.pad.field.setFocus()

    def _back_up(self) -> None:
        rolls = [step.request for step in self.draft.replies if isinstance(step.request, Roll)] if self.draft else []
        before = rolls.index(self.pad.request) if self.pad.retyping and self.pad.request in rolls else len(rolls)
        if before:
            self._retype(rolls[before - 1])

    def _advance(self, answers: Answers, supply: Supply | None = None, *, applies: bool = False) -> None:
        self.answers, self.touched, self._done = answers, True, None
        problem = self._attempt(supply)
        if applies and self._is_complete:
            self.finished.emit(self.draft)
        else:
            self._show(problem)
            self.progressed.emit()

    def _work_out(self) -> None:
        self._show(self._attempt(None))

    def _attempt(self, supply: Supply | None) -> str:
        try:
            self.draft = attempt(self.form.history.game, self.form.battle, self.form.action(), self.answers, supply)
        except Refusal as refusal:
            self.draft = None
            return capital(str(refusal))
        self.answers = self.draft.answers
        return ""

    def _show(self, problem: str | None = None) -> None:
        if problem is None:
            problem = self._attempt(None)
        draft, done = self.draft, self._done
        self.form.show_draft(draft)
        self.warnings.say("\n".join(f"Warning: {warning}" for warning in (draft.warnings if draft else ())))
        self._caption.say("The last dice" if done and any(isinstance(s.request, Roll) for s in done.replies) else "")
        source = done or draft
        steps, rulings = source.replies if source else [], self._overrule.isChecked()
        self.trail.show_steps(steps, source.answers if source else self.answers, rulings=rulings, rolls_only=bool(done))
        self.trail.setEnabled(done is None)
        self._note.setVisible(rulings)
        if draft is None:
            self.pad.tell("Nothing to play" if self.form.battle.ending else "Not ready yet", problem)
        elif draft.request is None:
            self.pad.tell("Nothing to roll", draft.sentence, f"Enter: {self._verb.lower()}.")
        else:
            self.pad.ask(draft.request, self.answers)
        self._show_buttons()
        self.odds.ask(self.form.battle, draft.action if draft else None, self.answers)
        if self.under_way and not self._correcting and self.pad.field.hasFocus():
            QTimer.singleShot(0, self, self._scroll_to_end)

    @property
    def _verb(self) -> str:
        return "Continue" if self._correcting else self.form.verb

    def _show_buttons(self) -> None:
        request = self.draft.request if self.draft else None
        self.roll_this.setEnabled(isinstance(request, Roll | Choice))
        self.roll_all.setEnabled(self.draft is not None)
        self.roll_all.setText(self._verb if self._is_complete else "Roll all")
        self._cancel.setEnabled(self.touched)

    def _scroll_to_ranking(self) -> None:
        self._upper.ensureVisible(0, self.odds.geometry().bottom(), 0, 4)

    def _scroll_to_end(self) -> None:
        self._upper.ensureVisible(0, self.trail.geometry().bottom(), 0, 4)
