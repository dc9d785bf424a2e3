"""The pages of the scenario editor. Each control writes what is typed straight into the draft."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QLabel, QLayout, QPlainTextEdit, QScrollArea, QWidget

from recordsheet.engine.state.battle import Unit
from recordsheet.play.preparing.scenario_draft import GAME, RESERVES, Page, ScenarioDraft, TypedObjective
from recordsheet.sheets.pictures import decoded, set_up_picture
from recordsheet.text.errors import Refusal
from recordsheet.text.words import capital
from recordsheet.ui.widgets import theme
from recordsheet.ui.widgets.controls import Button, Label, Options, TextField, TickBox, captioned, hint
from recordsheet.ui.widgets.layouts import STRETCH, Part, across, down, holding


def text_field(name: str, holder: object, key: str, placeholder: str = "") -> TextField:
    field = TextField(name, placeholder)
    field.setText(getattr(holder, key))
    field.textChanged.connect(partial(setattr, holder, key))
    return field


def text_area(name: str, holder: object, key: str) -> QWidget:
    editor = QPlainTextEdit(getattr(holder, key))
    editor.setAccessibleName(name)
    editor.setTabChangesFocus(True)
    editor.setMinimumHeight(theme.px(120))
    editor.textChanged.connect(lambda: setattr(holder, key, editor.toPlainText()))
    return holding(down(hint(name), (editor, 1), gap=1))


def scroll_to(row: QWidget) -> None:
    """Bring a new row into view, once the page has made room for it."""
    if area := row.window().findChild(QScrollArea):
        QTimer.singleShot(20, row, partial(area.ensureWidgetVisible, row))


class ObjectiveRow(QWidget):
    def __init__(self, draft: ScenarioDraft, objective: TypedObjective) -> None:
        super().__init__()
        self._draft, self._objective = draft, objective
        self.name = text_field("Objective", objective, "name")
        self._side = Options("Who may score it", {"": "Any side"} | {side: side for side in draft.sides})
        self._side.set_value(objective.side)
        targets: dict[int | None, str] = {None: "No unit"}
        targets |= {unit.id: f"{unit.name} ({unit.side})" for unit in draft.targets_on(objective.page)}
        targets.setdefault(objective.destroy, "A unit that has left")
        self._destroy = Options("Unit to destroy", targets)
        self._destroy.set_value(objective.destroy)
        self._each_turn, self._secret = TickBox(f"Each {draft.period}"), TickBox("Secret")
        self._each_turn.setChecked(objective.each_turn)
        self._secret.setChecked(objective.secret)
        for options in (self._side, self._destroy):
            options.currentIndexChanged.connect(self._keep)
        for box in (self._each_turn, self._secret):
            box.toggled.connect(self._keep)
        self.setLayout(
            across(
                (captioned(self.name), 6),
                (captioned(text_field("Points", objective, "points")), 1),
                (captioned(self._side), 2),
                (captioned(self._destroy), 3),
                down(STRETCH, across(self._each_turn, self._secret, Button("Remove", self._remove))),
            )
        )

    def _keep(self) -> None:
        objective = self._objective
        objective.side, objective.destroy = self._side.value(), self._destroy.value()
        objective.each_turn, objective.secret = self._each_turn.isChecked(), self._secret.isChecked()

    def _remove(self) -> None:
        self._draft.objectives.remove(self._objective)
        self.hide()
        self.deleteLater()


class ObjectiveList(QWidget):
    def __init__(self, draft: ScenarioDraft, page: Page) -> None:
        super().__init__()
        self._draft, self._page = draft, page
        self._rows = down(*(ObjectiveRow(draft, objective) for objective in draft.objectives_on(page)))
        self._trouble = Label(tone="bad")
        heading = Label("Objectives" if page == GAME else "Secret objectives", size=15, bold=True)
        self._button = Button("Add an objective" if page == GAME else "Add a secret objective", self._add)
        self.setLayout(down(across(heading, self._button, self._trouble, STRETCH, gap=12), self._rows))

    def _add(self) -> None:
        try:
            row = ObjectiveRow(self._draft, self._draft.add_objective(self._page))
        except Refusal as refusal:
            self._trouble.say(capital(str(refusal)))
            return
        self._rows.addWidget(row)
        row.show()
        row.name.setFocus()
        scroll_to(row)


def game_page(
    draft: ScenarioDraft, choose_picture: Callable[[], object], drop_picture: Callable[[], object]
) -> QLayout:
    limit = captioned(text_field(f"{capital(draft.period)} limit", draft, "turns", "none"))
    drop = Button("Take the picture out", drop_picture)
    drop.setEnabled(bool(draft.picture))
    choices = down(limit, Button("Choose a set-up picture…", choose_picture), drop, STRETCH)
    about = "One with a unit to destroy scores by itself. One that you mark secret moves to its side's page."
    return down(across(choices, (_picture(draft), 1), gap=16), ObjectiveList(draft, GAME), hint(about), STRETCH, gap=10)


def _picture(draft: ScenarioDraft) -> QLabel:
    label = hint("There is no picture of the table's set-up.")
    label.setAccessibleName("Set-up picture")
    if draft.picture:
        try:
            image = decoded(set_up_picture(draft.picture_bytes()))
        except Refusal as refusal:
            label.say(str(refusal), "bad")
            return label
        keeping, smoothly = Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
        label.setPixmap(QPixmap.fromImage(image.scaled(theme.px(480), theme.px(170), keeping, smoothly)))
    return label


def reserves_page(draft: ScenarioDraft) -> QLayout:
    rows: list[Part] = [
        hint(f"Give the {draft.period} from which each reserve may come on. Leave the others blank."),
        hint("The other sides cannot see a hidden reserve. A blip is on the table, and its enemies see only a number."),
        hint("While secrets are kept, both move to their own side's page."),
    ]
    units = draft.arrivals_on(RESERVES)
    for side in dict.fromkeys(unit.side for unit in units):
        rows.append(Label(side, size=15, bold=True, wrap=True))
        rows += [_arrival(draft, unit) for unit in units if unit.side == side]
    if not draft.battle.units:
        rows.append(Label("There are no units yet. Add them from the Unit menu, and each side gets a page here."))
    return down(*rows, STRETCH)


def _arrival(draft: ScenarioDraft, unit: Unit) -> QLayout:
    field = TextField(f"{unit.name} arrives", "reserve" if unit.reserve and not unit.arrives else "on the table")
    field.setFixedWidth(theme.px(110))
    field.setText(draft.arrivals[unit.id])
    field.textChanged.connect(partial(draft.arrivals.__setitem__, unit.id))
    hidden = TickBox("Hide", f"{unit.name} is hidden")
    hidden.setChecked(draft.hidden[unit.id])
    hidden.toggled.connect(partial(draft.hidden.__setitem__, unit.id))
    unseen = TickBox("Blip", f"{unit.name} is unseen")
    unseen.setChecked(draft.unseen[unit.id])
    unseen.toggled.connect(partial(draft.unseen.__setitem__, unit.id))
    return across(field, hidden, unseen, (Label(unit.name, wrap=True), 1), gap=10)


def covered_page(page: Page, uncover: Callable[[], object]) -> QLayout:
    """Lay out the cover of a secret page, which looks the same whatever lies under it."""
    if page.side:
        about = f"This page has the player, briefing and other secrets of {page.side}. Others should look away."
    else:
        about = (
            "This page has the umpire's notes, his timetable of events and his secret objectives. Players look away."
        )
    words = Label(about, size=15, wrap=True)
    words.setAlignment(Qt.AlignmentFlag.AlignCenter)
    button = Button("Uncover this page", uncover, look="primary")
    return down(STRETCH, words, across(STRETCH, button, STRETCH), STRETCH, gap=12)


def secret_page(draft: ScenarioDraft, page: Page, cover: Callable[[], object]) -> QLayout:
    covering = Button("Cover this page", cover)
    side = draft.sides[page.side]
    top: list[Part] = [(captioned(text_field("Player", side, "player")), 2)]
    top.append((captioned(text_field("Team", side, "team", "none: give allies the same name")), 2))
    if draft.live.game.has_cards:
        top.append((captioned(text_field(f"Cards each {draft.period}", side, "cards", "0")), 1))
    briefing = text_area("Briefing", side, "briefing")
    reserves: list[Part] = [_arrival(draft, unit) for unit in draft.arrivals_on(page)]
    if reserves:
        reserves.insert(0, Label(f"Hidden reserves and blips, with any {draft.period} of arrival", size=15, bold=True))
    heading = across(*top, STRETCH, down(STRETCH, covering))
    return down(heading, (briefing, 1), ObjectiveList(draft, page), *reserves, gap=10)
