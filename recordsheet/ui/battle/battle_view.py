"""One open battle in the window: turn bar, roster, sheet, log and side panel, kept in step."""

from collections.abc import Sequence
from random import Random
from typing import Any

from PySide6.QtCore import QCoreApplication, QEvent, Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QDockWidget, QMainWindow, QSplitter, QStackedWidget, QWidget

from recordsheet.engine.battle import Action
from recordsheet.engine.corrections import Correction
from recordsheet.engine.edits import sets_up
from recordsheet.engine.fields import Field
from recordsheet.files.library.library import Library
from recordsheet.files.scripts.script import Script
from recordsheet.text.errors import Refusal
from recordsheet.text.words import capital
from recordsheet.ui.battle.log import Log
from recordsheet.ui.battle.roster import Roster
from recordsheet.ui.battle.turn_bar import TurnBar
from recordsheet.ui.dice.side_panel import SidePanel
from recordsheet.ui.form import Form
from recordsheet.ui.games import screen_for
from recordsheet.ui.guide import Guide
from recordsheet.ui.open_battle import OpenBattle
from recordsheet.ui.sheet.sheet_editor import SheetEditor
from recordsheet.ui.widgets import theme
from recordsheet.ui.widgets.banner import Banner
from recordsheet.ui.widgets.layouts import down, holding


class BattleView(QWidget):
    shown = Signal()

    def __init__(
        self, opened: OpenBattle, library: Library, rng: Random, commands: Sequence[QAction], script: Script | None
    ):
        super().__init__()
        self.opened, self.script, self.game_screen = opened, script, screen_for(opened.game.key)
        self.unit_id: int | None = None
        self.bar = TurnBar([name for name, _ in self.game_screen.phases], commands)
        self.roster, self.log = Roster(self.game_screen), Log(opened.history)
        self.sheet = SheetEditor(opened, library)
        self.side = SidePanel(opened, self.game_screen, rng)
        self.trouble, self.story, self.notice = Banner("Saving"), Banner("Guide"), Banner("Notice")
        self.guide = Guide(script, opened, self.side, self.story) if script and script.steps else None
        self._lay_out()
        self._connect()
        self._show(next(iter(self.side.roles()), None) if self.side.current.under_way else None)

    def _lay_out(self) -> None:
        middle = QSplitter(Qt.Orientation.Vertical)
        middle.addWidget(holding(down(self.trouble, self.story, self.notice, (self.sheet, 1), gap=0)))
        middle.addWidget(self.log)
        columns = QSplitter()
        columns.addWidget(self.roster)
        columns.addWidget(middle)
        for splitter, stretchy, sizes in ((middle, 0, [500, theme.px(96)]), (columns, 1, [theme.px(262), 600])):
            splitter.setStretchFactor(stretchy, 1)
            splitter.setSizes(sizes)
            splitter.setChildrenCollapsible(False)
        self.dock = QDockWidget("Dice")
        self._beside = QStackedWidget()
        self._beside.addWidget(self.side)
        self.dock.setWidget(self._beside)
        self.dock.setFeatures(
            QDockWidget.DockWidgetFeature.DockWidgetFloatable | QDockWidget.DockWidgetFeature.DockWidgetMovable
        )
        self.dock.topLevelChanged.connect(self._dress_dock)
        self._dress_dock(False)
        self.side.setMinimumWidth(theme.px(384))
        docks = QMainWindow()
        docks.setWindowFlags(Qt.WindowType.Widget)
        docks.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        docks.setCentralWidget(columns)
        docks.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, self.dock)
        docks.resizeDocks([self.dock], [theme.px(384)], Qt.Orientation.Horizontal)
        self.setLayout(down(self.bar, (docks, 1), gap=0))

    def _dress_dock(self, floating: bool) -> None:
        # Docked, it needs no title bar, and a small screen needs the room.
        self.dock.setTitleBarWidget(None if floating else QWidget())  # type: ignore[arg-type]

    def _connect(self) -> None:
        self.opened.changed.connect(self._follow_battle)
        self.side.viewed.connect(self._show)
        self.side.landed.connect(self._paint_result)
        self.side.shaded.connect(self._shade)
        self.side.requested.connect(self.play)
        self.roster.chosen.connect(self._show)
        for signal in (self.log.opened, self.sheet.looked_up):
            signal.connect(self._back_to_the_dice)
        self.roster.chip_clicked.connect(self.side.take_chip)
        self.log.opened.connect(self.side.look_back)
        self.log.correct.connect(self.side.correct)
        self.log.doubleClicked.connect(self.side.correct)
        self.log.strike.connect(self.side.strike)
        self.log.escaped.connect(self.side.back_to_now)
        self.sheet.escaped.connect(self.side.back_to_now)
        self.sheet.looked_up.connect(self.side.look_back)
        self.sheet.refused.connect(self.refuse)
        self.sheet.edited.connect(self._edited)
        self.bar.phase_chosen.connect(self._go_to_phase)
        self.bar.went_on.connect(self.go_on)

    @property
    def unit(self) -> Any:
        return self.opened.battle.units.get(self.unit_id)

    def tell(self, message: str, trouble: bool = False) -> None:
        self.notice.say(message, trouble=trouble)

    def refuse(self, message: str) -> None:
        self.tell(capital(message), trouble=True)

    def play(self, action: Action) -> None:
        self.sheet.settle()
        try:
            draft = self.opened.history.attempt(action)
            if draft.request is None:
                self.opened.record(draft)
            else:
                self.side.show_action(action, draft.answers)
        except Refusal as refusal:
            self.refuse(str(refusal))

    def go_on(self) -> None:
        stage = self.game_screen.stage(self.opened.battle)
        if stage.next_action is None:
            self._go_to_phase(stage.phase)
        else:
            self.play(stage.next_action)

    def show_beside(self, panel: QWidget | None) -> None:
        """Put another panel in place of the dice, or with None bring them back."""
        if (old := self._beside.widget(1)) is not None:
            self._beside.removeWidget(old)
            old.deleteLater()
        if panel is not None:
            self._beside.addWidget(panel)
        self._beside.setCurrentWidget(panel or self.side)
        self.bar.show_play(panel is None)
        self.roster.with_chips = panel is None
        self._show()

    def _back_to_the_dice(self) -> None:
        if self._beside.count() > 1:
            self.show_beside(None)

    def show_form(self, form: type[Form]) -> None:
        self._back_to_the_dice()
        self.side.show_form(form)
        self.side.activateWindow()  # A floating panel is a window of its own.

    def show_unit(self, unit_id: int) -> None:
        self._show(unit_id)

    def step_unit(self, step: int) -> None:
        units = [row for row in self.roster.rows.rows if isinstance(row, int)]
        if self.unit_id in units:
            self._show(units[(units.index(self.unit_id) + step) % len(units)])

    def next_pane(self) -> None:
        panes = [self.roster, self.sheet, self.log, self.side]
        focus = QApplication.focusWidget()
        here = next((place for place, pane in enumerate(panes) if focus and pane.isAncestorOf(focus)), -1)
        pane = panes[(here + 1) % len(panes)]
        if pane is self.side:
            self.side.back_to_now()
        else:
            (self.sheet.canvas if pane is self.sheet else pane).setFocus(Qt.FocusReason.ShortcutFocusReason)
        pane.activateWindow()

    def offer_from_the_start(self, what: str, count: int = 1) -> None:
        """For the latest entries, if anything has been played before them."""
        history = self.opened.history
        if count == 1 and any(not sets_up(history[back].action) for back in range(len(history) - 1, -1, -1)):

            def review() -> None:
                self.notice.hide()
                self.side.review(Correction.from_the_start(history, len(history) - 1))

            self.notice.say(f"{what} applies from now on.", {"Apply it from the start": review})

    def _edited(self, field: Field[Any] | None) -> None:
        if warnings := self.opened.history[-1].warnings:
            self.refuse(" ".join(warnings))
        elif field is not None and field.built:
            self.offer_from_the_start(f"The new {field.label.removeprefix('new ')}")

    def _go_to_phase(self, phase: int) -> None:
        action = self.game_screen.go_to_phase(phase)
        if action is not None and phase != self.game_screen.stage(self.opened.battle).phase:
            self.play(action)
        self.show_form(self.game_screen.phases[phase][1])

    def _follow_battle(self) -> None:
        self.notice.hide()
        self.log.follow_battle()
        if self.guide is None or not self.guide.running:
            self.story.hide()
        self.side.follow_battle()
        if self.guide is not None:
            self.guide.follow_battle()

    def _paint_result(self, unit_id: int) -> None:
        """The sheet and the log are what players wait for, so they do not wait for the rest of the window."""
        if unit_id == self.unit_id:
            self.sheet.show_unit(self.opened.battle, unit_id)
            QCoreApplication.sendPostedEvents(self.window(), QEvent.Type.UpdateRequest)

    def _shade(self) -> None:
        is_target = self.side.roles().get(self.unit_id or 0) == "Target"
        shades = self.side.current.odds.shades if is_target else {}
        if shades != self.sheet.canvas.shades:
            self.sheet.canvas.shades = shades
            self.sheet.canvas.update()

    def _show(self, unit_id: object = None) -> None:
        battle, past = self.side.shown_battle, self.side.in_the_past
        if unit_id in battle.units and unit_id != self.unit_id:
            self.sheet.settle()
            battle = self.side.shown_battle
        candidates = (unit_id, self.unit_id, next(iter(battle.units), None))
        self.unit_id = next((key for key in candidates if isinstance(key, int) and key in battle.units), None)
        self.sheet.show_unit(battle, self.unit_id, read_only=past)
        self.roster.show_battle(battle, self.unit_id, self.side.roles() if self._beside.count() == 1 else {})
        self._shade()
        self.log.mark(self.side.position)
        stage = self.game_screen.stage(battle if past else self.opened.battle)
        self.bar.show_stage(stage)
        if past:
            self.bar.prompt.setText("Looking back. Esc returns to now.")
        self.shown.emit()
