"""The umpire's part of the scenario editor: the story and special rules, and his own notes and timetable."""

from collections.abc import Callable

from PySide6.QtWidgets import QLayout, QWidget

from recordsheet.play.preparing.scenario_draft import REFEREE, ScenarioDraft, TypedEvent
from recordsheet.text.errors import Refusal
from recordsheet.text.words import capital, shortened
from recordsheet.ui.scenario.pages import ObjectiveList, scroll_to, text_area, text_field
from recordsheet.ui.widgets import theme
from recordsheet.ui.widgets.controls import Button, Label, Options, captioned, hint
from recordsheet.ui.widgets.layouts import STRETCH, across, down


class EventRow(QWidget):
    def __init__(self, draft: ScenarioDraft, event: TypedEvent) -> None:
        super().__init__()
        self._draft, self._event = draft, event
        self.turn = text_field(capital(draft.period), event, "turn")
        readers: dict[str | None, str] = {None: "Everybody"}
        readers |= {side: f"{shortened(side)} alone" for side in (*draft.sides, event.secret_of) if side}
        self._readers = Options("Who reads it", readers | {"": "The umpire alone"})
        self._readers.set_value(event.secret_of)
        self._readers.currentIndexChanged.connect(self._keep)
        text = text_field("What happens", event, "text")
        text.setCursorPosition(0)
        self.setLayout(
            across(
                (captioned(self.turn), 1),
                (captioned(text), 10),
                (captioned(self._readers), 3),
                down(STRETCH, Button("Remove", self._remove)),
            )
        )

    def _keep(self) -> None:
        self._event.secret_of = self._readers.value()

    def _remove(self) -> None:
        self._draft.events.remove(self._event)
        self.hide()
        self.deleteLater()


class EventList(QWidget):
    def __init__(self, draft: ScenarioDraft) -> None:
        super().__init__()
        self._draft = draft
        self._rows = down(*(EventRow(draft, event) for event in draft.events))
        self._trouble = Label(tone="bad")
        heading = across(
            Label("Events", size=15, bold=True), Button("Add an event", self._add), self._trouble, STRETCH, gap=12
        )
        about = hint(f"Each is shown as its {draft.period} begins. Until then, only the umpire knows of it.")
        self.setLayout(down(heading, about, self._rows))

    def _add(self) -> None:
        try:
            row = EventRow(self._draft, self._draft.add_event())
        except Refusal as refusal:
            self._trouble.say(capital(str(refusal)))
            return
        self._rows.addWidget(row)
        row.show()
        row.turn.setFocus()
        scroll_to(row)


def story_page(draft: ScenarioDraft) -> QLayout:
    return down(
        hint("Every player reads these, in the briefing, on his phone and on his hand-out."),
        (text_area("The story", draft, "story"), 1),
        (text_area("Special rules", draft, "special_rules"), 1),
        gap=10,
    )


def referee_page(draft: ScenarioDraft, cover: Callable[[], object]) -> QLayout:
    notes = text_area("The umpire's notes", draft, "umpire_notes")
    notes.setMaximumHeight(theme.px(140))
    return down(
        across(STRETCH, Button("Cover this page", cover)),
        notes,
        EventList(draft),
        ObjectiveList(draft, REFEREE),
        STRETCH,
        gap=10,
    )
