"""Makes the panes of a battle's window, and lays them out."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QDockWidget, QMainWindow, QStackedWidget, QWidget

from recordsheet.engine.state.battle import Battle
from recordsheet.files.library.library import Library
from recordsheet.play.desks.desk import Desk
from recordsheet.sheets.boxes import Box
from recordsheet.sheets.games import sheets_for
from recordsheet.text.errors import Refusal
from recordsheet.text.keys import with_local_keys
from recordsheet.text.words import capital
from recordsheet.ui.battle.closing_screen import ClosingScreen
from recordsheet.ui.battle.hidden_reserves import HiddenReserves
from recordsheet.ui.battle.log import Log
from recordsheet.ui.battle.result_panel import ResultPanel
from recordsheet.ui.battle.roster import Roster
from recordsheet.ui.battle.sheet_pane import SheetPane
from recordsheet.ui.battle.turn_bar import TurnBar
from recordsheet.ui.battle.umpire_strips import Events, UmpiresView
from recordsheet.ui.battle.under_way import UnderWayLines
from recordsheet.ui.dice.side_panel import SidePanel
from recordsheet.ui.sheet.sheet_editor import SheetEditor
from recordsheet.ui.widgets import theme
from recordsheet.ui.widgets.banner import Banner
from recordsheet.ui.widgets.controls import Button, OneLine
from recordsheet.ui.widgets.layouts import across, down


class BattleLayout(QWidget):
    briefing_wanted = Signal()
    campaign_wanted = Signal()

    def __init__(
        self, desk: Desk, library: Library, parent: QWidget, redraw: Callable[[], None], take_up: Callable[[int], None]
    ) -> None:
        super().__init__(parent)
        self.desk, self.live = desk, desk.live
        self.bar = TurnBar([phase.title for phase in desk.live.game_play.phases])
        self.roster, self.log = Roster(self.figure), Log(lambda position: desk.overview().log_line(position))
        self.sheet, self.side = SheetEditor(desk.live, library), SidePanel(desk)
        self.pane, self.result = SheetPane(self.sheet), ResultPanel()
        self.closing = ClosingScreen(is_of_a_campaign=desk.live.history.bookmark.fixture is not None)
        self._is_cramped: bool | None = None
        self.trouble, self.story, self.notice = Banner("Saving"), Banner("Guide"), Banner("Notice")
        self.reserves = HiddenReserves(desk, redraw)
        self.events = Events(self.briefing_wanted.emit)
        self.umpire = UmpiresView(redraw, self.briefing_wanted.emit)
        self.under_way = UnderWayLines(lambda serial: self.run(partial(take_up, serial)))
        self._lay_out()

    def _lay_out(self) -> None:
        # Containers are made from the outside in, since Qt restyles all that is in a widget whenever it is moved.
        docks = self._docks = QMainWindow(self)
        docks.setWindowFlags(Qt.WindowType.Widget)
        self._besides = OneLine(tone="soft", size=12)
        self._log_link = Button("Whole log", self.switch_log, look="link", hint="F7")
        self._log_link.setProperty("low", True)
        self._briefing = Button("Briefing", self.briefing_wanted.emit, hint=with_local_keys("Ctrl+Shift+B"))
        self._verdict = Button("Verdict", hint="Back to the closing screen")
        campaign = Button("Campaign", self.campaign_wanted.emit, hint=with_local_keys("Ctrl+Shift+C"))
        if self.live.history.bookmark.fixture is None:
            campaign.hide()
        self.log.hide()
        news = down(self.under_way, self.result, across((self._besides, 1), self._log_link), gap=0, margin=(3, 0))
        middle = down(
            self.trouble,
            self.story,
            self.notice,
            self.reserves,
            self.umpire,
            self.events,
            (self.pane, 3),
            (self.closing, 3),
            (self.log, 2),
            news,
            gap=0,
        )
        columns = QWidget(docks)
        columns.setLayout(
            across(
                down((self.roster, 1), down(self._verdict, self._briefing, campaign, margin=(6, 2)), gap=0),
                (middle, 1),
                gap=0,
            )
        )
        self.dock = QDockWidget("Dice", docks)
        self._beside = QStackedWidget(self.dock)
        self._beside.addWidget(self.side)
        self._other_panel: QWidget | None = None
        self.dock.setWidget(self._beside)
        features = QDockWidget.DockWidgetFeature
        self.dock.setFeatures(features.DockWidgetFloatable | features.DockWidgetMovable)
        self.dock.topLevelChanged.connect(self._dress_dock)
        self._dress_dock(False)
        docks.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        docks.setCentralWidget(columns)
        docks.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, self.dock)
        self.setLayout(down(self.bar, (docks, 1), gap=0))

    def resizeEvent(self, event: QResizeEvent) -> None:
        """In a narrow window the roster and the panel give way to the sheet."""
        self.bar.give_way(self.width())
        is_cramped = theme.is_cramped(self)
        if is_cramped != self._is_cramped:
            self._is_cramped, panel = is_cramped, theme.px(300 if is_cramped else 340)
            self.roster.setFixedWidth(theme.px(88 if is_cramped else 232))
            self.side.setMinimumWidth(panel)
            for holder in (self._beside, self.dock):
                holder.updateGeometry()  # Or the old least width may still hold the panel open.
            self._docks.resizeDocks([self.dock], [panel], Qt.Orientation.Horizontal)

    def figure(self, unit_id: int, width: float, height: float, battle: Battle | None = None) -> list[Box]:
        battle = battle or self.sheet.battle
        unit = battle.units.get(unit_id)
        return sheets_for(self.live.game.key).figure(battle, unit, width, height) if unit else []

    def switch_log(self) -> None:
        self.log.setVisible(self.log.isHidden())
        self._log_link.setText("Whole log" if self.log.isHidden() else "Hide the log")
        if self.log.isHidden():
            self.desk.panel.back_to_now()
        else:
            self.log.setFocus(Qt.FocusReason.ShortcutFocusReason)

    def _dress_dock(self, floating: bool) -> None:
        # Docked, it needs no title bar, and a small screen needs the room.
        self.dock.setTitleBarWidget(None if floating else QWidget())  # type: ignore[arg-type]

    def refuse(self, message: str) -> None:
        self.notice.refuse(capital(message))

    def run(self, command: Callable[[], object]) -> None:
        """Keep what is being typed on the sheet, carry out a command, and show any refusal above the sheet."""
        try:
            self.sheet.settle()
            command()
        except Refusal as refusal:
            self.refuse(str(refusal))

    def next_pane(self) -> None:
        panes = [pane for pane in (self.roster, self.sheet, self.closing, self.log, self.side) if pane.isVisible()]
        focus = QApplication.focusWidget()
        here = next((place for place, pane in enumerate(panes) if focus and pane.isAncestorOf(focus)), -1)
        pane = panes[(here + 1) % len(panes)]
        pane.activateWindow()
        if pane is self.side:
            self.desk.panel.back_to_now()
        else:
            (self.sheet.canvas if pane is self.sheet else pane).setFocus(Qt.FocusReason.ShortcutFocusReason)
