"""The bar along the top: the turn, its phases, who acts next, who leads, and whether the battle is saved."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame

from recordsheet.play.desks.news import what_is_wanted
from recordsheet.play.desks.view import View
from recordsheet.text.keys import with_local_keys
from recordsheet.text.words import capital, shortened
from recordsheet.ui.widgets import theme
from recordsheet.ui.widgets.controls import Button, Label, literal, tip
from recordsheet.ui.widgets.layouts import across

_LONGEST_SIDE, _ROOMY, _MOST_LINES = 16, 1_270, 4


class TurnBar(QFrame):
    phase_chosen = Signal(int)
    went_on = Signal()
    phones_wanted = Signal()

    def __init__(self, phases: Sequence[str]) -> None:
        super().__init__()
        self.setProperty("look", "bar")
        self._playing, self._last_save = True, ("", "")
        self.turn, self.prompt, self.saved = Label(size=17, bold=True), Label(bold=True, wrap=True), Label(size=12)
        self.lead = Label(size=12, bold=True)
        self.lead.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.prompt.setMaximumHeight(_MOST_LINES * self.prompt.fontMetrics().lineSpacing() + 2)
        self.prompt.setAccessibleDescription("What is next")
        self.phases = [Button(name, partial(self.phase_chosen.emit, p), look="pill") for p, name in enumerate(phases)]
        for button in self.phases:
            button.setCheckable(True)
        self._next = Button("", self.went_on.emit, hint="F8")
        self._phones = Button("Phones", self.phones_wanted.emit, hint="Let the players join from their phones")
        self._commands = across(self._phones, gap=4)
        self._buttons: list[Button] = []
        self._is_cramped = False
        # Two lines of the prompt move nothing below, and the bar gives way rather than hold the window open.
        self.setMinimumSize(1, theme.px(42))
        phase_row = across(*self.phases, gap=3)
        self.setLayout(
            across(
                self.turn,
                phase_row,
                self._next,
                (self.prompt, 1),
                self.lead,
                self.saved,
                self._commands,
                gap=10,
                margin=(12, 3),
            )
        )

    def show_commands(self, commands: Sequence[QAction]) -> None:
        for command in commands:
            self._buttons.append(self._button_for(command))
            self._commands.addWidget(self._buttons[-1])

    def give_way(self, width: int) -> None:
        """In a narrow window, leave the prompt its room. Only this phase and the first two commands stay."""
        self._is_cramped = width < theme.px(_ROOMY)
        for button in self._buttons[2:]:
            button.setVisible(not self._is_cramped)
        self._show_phases()
        self.updateGeometry()  # Or the bar keeps the height that the prompt needed while it was squeezed.

    def _show_phases(self) -> None:
        for button in self.phases:
            button.setVisible(self._playing and (button.isChecked() or not self._is_cramped))

    def _button_for(self, command: QAction) -> Button:
        keys = with_local_keys(command.shortcut().toString())
        button = Button(command.text().removesuffix("…"), command.trigger, hint=keys)
        button.setEnabled(command.isEnabled())
        command.enabledChanged.connect(button.setEnabled)
        return button

    def show_view(self, view: View, *, is_over: bool) -> None:
        stage, lead = view.stage, view.lead
        self.turn.setText(stage.title)
        prompt = what_is_wanted(view) if self._playing else "Building a force. Save it on the right."
        self.prompt.setText("Looking back. Esc returns to now." if view.in_the_past else prompt)
        self.prompt.setToolTip(tip(self.prompt.text()))
        leading = f"In the lead:\n{shortened(lead.side, _LONGEST_SIDE)}" if lead else "No side\nleads"
        self.lead.say(leading if self._playing and len(view.sides) > 1 and not is_over else "")
        self.lead.setToolTip(tip(capital(str(lead.why)) if lead else ""))
        self._next.setText(literal(stage.next_label))
        self._next.setEnabled(not is_over)
        for place, button in enumerate(self.phases):
            button.setChecked(place == stage.phase)
        self._show_phases()

    def show_play(self, playing: bool) -> None:
        """While a force is being built there is no turn to speak of, and what is saved is only a draft of it."""
        self._playing = playing
        for part in (self.turn, self._next, self._phones):
            part.setVisible(playing)
        self.show_saved(*self._last_save)

    def show_phones(self, joined: int | None, asleep: int) -> None:
        """Show how many phones are in touch and how many asleep, or with None that sharing is off."""
        counts = [str(joined)] if joined or not asleep else []
        counts += [f"{asleep} asleep"] if asleep else []
        self._phones.setText("Phones" if joined is None else f"Phones: {' + '.join(counts)}")

    def show_saved(self, place: str, trouble: str) -> None:
        self._last_save, done = (place, trouble), "Saved" if self._playing else "Draft kept"
        self.saved.say("Not saved" if trouble else done if place else "", "bad" if trouble else "good")
        self.saved.setToolTip(tip(trouble or place))
