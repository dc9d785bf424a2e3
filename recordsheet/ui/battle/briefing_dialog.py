"""The briefing: what everybody may read, beside each side's own part, which is covered until that side asks."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QDialog, QLabel, QWidget

from recordsheet.engine.state.hidden import hidden_ids, leaving_out
from recordsheet.engine.state.score import HOW_TO_WIN
from recordsheet.engine.state.viewer import Viewer
from recordsheet.play.briefing import Briefing, briefings, public_objectives, public_terms
from recordsheet.play.session.live import LiveBattle
from recordsheet.sheets.pictures import decoded, set_up_picture
from recordsheet.text.errors import Refusal
from recordsheet.text.words import shortened
from recordsheet.ui.widgets import theme
from recordsheet.ui.widgets.controls import Button, Label, literal
from recordsheet.ui.widgets.dialogs import fit_within
from recordsheet.ui.widgets.layouts import across, down, holding, scrolling

_COVERED = "This is covered. The other players look away while it is read."


def briefings_to_offer(live: LiveBattle, viewer: Viewer) -> list[Briefing]:
    """A briefing that has only hidden reserves in it is left out, since its cover would tell of them."""
    battle, period = live.battle, live.game.moment(live.battle).period
    secrets_of = live.game.secrets_of if live.game.secret_figures else None
    found = briefings(battle, period, secrets_of)
    if unseen := hidden_ids(battle, viewer.sees_reserves):
        known = {briefing.side for briefing in briefings(leaving_out(battle, unseen), period, secrets_of)}
        return [briefing for briefing in found if briefing.side in known]
    return found


class BriefingDialog(QDialog):
    def __init__(self, parent: QWidget, live: LiveBattle, viewer: Viewer) -> None:
        super().__init__(parent)
        self.setWindowTitle("Briefing")
        fit_within(self, parent, 980, 640)
        self._briefings, self._viewer = briefings_to_offer(live, viewer), viewer
        self._open: Briefing | None = None
        self._texts = [Label(size=14, wrap=True) for _ in self._briefings]
        self._buttons = [Button("", partial(self._switch, briefing)) for briefing in self._briefings]
        cards = [
            holding(down(_heading(briefing.side), across(button, None), text, margin=10), "card")
            for briefing, button, text in zip(self._briefings, self._buttons, self._texts, strict=True)
        ]
        nothing = [] if cards else [Label("No side has a briefing or a secret objective.", tone="soft", wrap=True)]
        public = scrolling(holding(down(*_public_part(live, viewer, self.width() // 2 - theme.px(50)), None, margin=6)))
        private = scrolling(holding(down(*cards, *nothing, None, gap=10, margin=6)))
        self.setLayout(down(across((public, 1), (private, 1)), across(None, Button("Close", self.accept)), margin=10))
        self._draw()
        if self._buttons:
            self._buttons[0].setFocus()

    def _switch(self, briefing: Briefing) -> None:
        """Only one side's part is open at a time."""
        self._open = None if self._open is briefing else briefing
        self._draw()

    def _draw(self) -> None:
        for briefing, button, text in zip(self._briefings, self._buttons, self._texts, strict=True):
            is_open = briefing is self._open or self._viewer.sees(briefing.side)
            button.setVisible(not self._viewer.sees(briefing.side))
            button.setText(literal(f"{'Cover' if is_open else 'Show'} the briefing of {shortened(briefing.side)}"))
            if is_open:
                text.say("\n\n".join(filter(None, [briefing.text, *briefing.objectives])), "ink")
            else:
                text.say(_COVERED, "soft")


def _heading(text: str) -> Label:
    return Label(text, size=16, bold=True, wrap=True)


def _picture(stored: bytes | None, width: int) -> QLabel:
    try:
        image = decoded(set_up_picture(stored))
    except Refusal as refusal:
        return Label(str(refusal), tone="bad", wrap=True)
    picture = QLabel()
    picture.setAccessibleName("The table's set-up")
    smoothly = Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
    picture.setPixmap(QPixmap.fromImage(image.scaled(width, theme.px(320), *smoothly)))
    return picture


def _public_part(live: LiveBattle, viewer: Viewer, width: int) -> list[QWidget]:
    battle = leaving_out(live.battle, hidden_ids(live.battle, viewer.sees_reserves))
    parts: list[QWidget] = [_heading(live.keeper.title)]
    if battle.scenario.picture:
        parts.append(_picture(live.history.pictures.get(battle.scenario.picture), width))
    parts += [Label(line, size=14, wrap=True) for line in public_terms(battle, live.game.moment(battle).period)]
    if objectives := public_objectives(battle):
        parts += [_heading("Objectives"), *(Label(line, size=14, wrap=True) for line in objectives)]
    return [*parts, _heading("How to win"), Label(HOW_TO_WIN, size=14, wrap=True)]
