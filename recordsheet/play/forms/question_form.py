"""The form for an action that has no choices of its own, and yet asks something, as a surrender may."""

from typing import Any

from recordsheet.engine.actions.action import Action
from recordsheet.engine.actions.procedure import Draft
from recordsheet.play.forms.advisor import Advisor
from recordsheet.play.forms.controls import Note, Row, row
from recordsheet.text.errors import Refusal
from recordsheet.text.words import shortened


class QuestionForm(Advisor[Any, Action]):
    id = "question"
    title = "Question"
    makes = ()
    has_a_tab = False

    _action: Action | None = None

    def load(self, action: Action) -> None:
        self._action = action

    def ready(self) -> None:
        self._action = None

    def action(self) -> Action:
        if self._action is None:
            raise Refusal("nothing is being asked.")
        return self._action

    def heading(self, draft: Draft[Any]) -> str:
        side = draft.action.parties.side
        return f"{super().heading(draft)}: {shortened(side)}" if side else super().heading(draft)

    def rows(self, draft: Draft[Any] | None) -> list[Row]:
        return [row(Note("heading", "Heading", text=self.heading(draft) if draft else "", look="heading"))]
