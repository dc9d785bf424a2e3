"""The briefing: what everybody may read, beside each side's own part, which is covered until that side asks."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QDialog, QLabel, QWidget

from recordsheet.engine.state.battle import Battle
from recordsheet.engine.state.hidden import hidden_ids, leaving_out
from recordsheet.engine.state.score import HOW_TO_WIN
from recordsheet.engine.state.viewer import Viewer
from recordsheet.play.briefing import (
    Briefing,
    briefings,
    events_so_far,
    public_objectives,
    public_terms,
    story_and_rules,
    umpires_briefing,
)
from recordsheet.play.session.live import LiveBattle
from recordsheet.sheets.pictures import decoded, set_up_picture
from recordsheet.text.errors import Refusal
from recordsheet.text.words import shortened
from recordsheet.ui.widgets import theme
from recordsheet.ui.widgets.controls import Button, Label, literal
from recordsheet.ui.widgets.dialogs import fit_within
from recordsheet.ui.widgets.layouts import across, down, holding, scrolling

_COVERED = "This is covered. The other players look away while it is read."
_MOST_BLANKS = 8


def has_a_briefing(live: LiveBattle, viewer: Viewer) -> bool:
    """Neither hidden reserves nor events count, since the answer would tell of them."""
    battle = leaving_out(live.battle, hidden_ids(live.battle, viewer.sees_reserves))
    battle = battle.but(scenario=battle.scenario.but(events=()))
    return bool(story_and_rules(battle) or _briefings(live, battle))


def _briefings(live: LiveBattle, battle: Battle) -> list[Briefing]:
    return briefings(battle, live.game.moment(battle), live.game.secrets_of if live.game.secret_figures else None)


def _to_offer(live: LiveBattle) -> list[Briefing]:
    """Every side and the umpire have a cover in every battle, so that no cover tells what is under it."""
    battle = live.battle
    blanks = {side: Briefing(side, "", ()) for side in battle.sides()[:_MOST_BLANKS]}
    sides = blanks | {briefing.side: briefing for briefing in _briefings(live, battle)}
    return [*sides.values(), umpires_briefing(battle, live.game.moment(battle))]


class BriefingDialog(QDialog):
    def __init__(self, parent: QWidget, live: LiveBattle, viewer: Viewer) -> None:
        super().__init__(parent)
        self.setWindowTitle("Briefing")
        fit_within(self, parent, 980, 640)
        self._briefings, self._viewer, self._is_over = _to_offer(live), viewer, live.battle.is_over
        if viewer.everything:
            self._briefings.insert(0, self._briefings.pop())
        self._open: Briefing | None = None
        self._texts = [Label(size=14, wrap=True) for _ in self._briefings]
        self._buttons = [Button("", partial(self._switch, briefing)) for briefing in self._briefings]
        cards = [
            holding(down(_heading(briefing.side or "The umpire"), across(button, None), text, margin=10), "card")
            for briefing, button, text in zip(self._briefings, self._buttons, self._texts, strict=True)
        ]
        public = scrolling(holding(down(*_public_part(live, viewer, self.width() // 2 - theme.px(50)), None, margin=6)))
        private = scrolling(holding(down(*cards, None, gap=10, margin=6)))
        close = Button("Close", self.accept)
        self.setLayout(down(across((public, 1), (private, 1)), across(None, close), margin=10))
        self._draw()
        # For a player whose own part is open, a stray key must not uncover the enemy's.
        (close if any(button.isHidden() for button in self._buttons) else self._buttons[0]).setFocus()

    def _switch(self, briefing: Briefing) -> None:
        """Only one side's part is open at a time."""
        self._open = None if self._open is briefing else briefing
        self._draw()

    def _draw(self) -> None:
        for briefing, button, text in zip(self._briefings, self._buttons, self._texts, strict=True):
            is_known = self._viewer.sees(briefing.side) or bool(self._is_over and briefing.side)
            is_open = briefing is self._open or is_known
            what = f"the briefing of {shortened(briefing.side)}" if briefing.side else "the umpire's notes"
            button.setVisible(not is_known)
            button.setText(literal(f"{'Cover' if is_open else 'Show'} {what}"))
            if is_open:
                text.say(
                    "\n\n".join(filter(None, [briefing.text, *briefing.objectives])) or "There is nothing here.", "ink"
                )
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
    for heading, text in story_and_rules(battle):
        parts += [_heading(heading), Label(text, size=14, wrap=True)]
    if events := events_so_far(battle, live.game.moment(battle)):
        parts += [_heading("Events so far"), Label("\n".join(events), size=14, wrap=True)]
    if story_and_rules(battle) or events:
        parts.append(_heading("The game"))
    if battle.scenario.picture:
        parts.append(_picture(live.history.pictures.get(battle.scenario.picture), width))
    parts += [Label(line, size=14, wrap=True) for line in public_terms(battle, live.game.moment(battle).period)]
    if objectives := public_objectives(battle):
        parts += [_heading("Objectives"), *(Label(line, size=14, wrap=True) for line in objectives)]
    parts += [_heading("How to win"), Label(HOW_TO_WIN, size=14, wrap=True)]
    if live.game.about:
        parts += [_heading("The game's rules"), Label(live.game.about, size=14, wrap=True)]
    return parts
