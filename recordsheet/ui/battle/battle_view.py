"""One open battle in the window. It draws its desk's view on the turn bar, roster, sheet, log and side panel."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QDockWidget, QMainWindow, QStackedWidget, QWidget

from recordsheet.engine.actions.edits import sets_up
from recordsheet.engine.state.fields import Field
from recordsheet.engine.state.viewer import EVERYTHING, SHARED, Viewer
from recordsheet.files.library.library import Library
from recordsheet.files.scripts.script import Script
from recordsheet.play.desks.desk import Desk
from recordsheet.play.desks.guide import Guide, Saying
from recordsheet.play.forms.score_form import ScoreAdvisor
from recordsheet.play.session.change import Change
from recordsheet.play.session.live import LiveBattle
from recordsheet.sheets.boxes import Box
from recordsheet.sheets.games import sheets_for
from recordsheet.text.errors import Refusal
from recordsheet.text.keys import with_local_keys
from recordsheet.text.words import capital
from recordsheet.ui.battle.briefing_dialog import briefings_to_offer
from recordsheet.ui.battle.hidden_reserves import HiddenReserves
from recordsheet.ui.battle.log import Log
from recordsheet.ui.battle.result_panel import ResultPanel
from recordsheet.ui.battle.roster import Roster
from recordsheet.ui.battle.sheet_pane import SheetPane
from recordsheet.ui.battle.turn_bar import TurnBar
from recordsheet.ui.battle.under_way import UnderWayLines
from recordsheet.ui.dice.side_panel import SidePanel
from recordsheet.ui.sheet.sheet_editor import SheetEditor
from recordsheet.ui.widgets import settings, theme
from recordsheet.ui.widgets.banner import Banner
from recordsheet.ui.widgets.controls import CLICK_CONTEXT, Button, OneLine, set_look
from recordsheet.ui.widgets.layouts import across, down


class BattleView(QWidget):
    drawn = Signal()
    briefing_wanted = Signal()

    def __init__(self, live: LiveBattle, library: Library, script: Script | None, parent: QWidget):
        super().__init__(parent)
        self.keeps_secrets = settings.keeps_secrets()
        self.live, self.script = live, script
        self.desk = Desk(live, viewer=SHARED if self.keeps_secrets else EVERYTHING)
        self.guide = Guide(script, self.desk) if script and script.steps else None
        self.view = self.desk.view()
        self._saying: Saying | None = None
        self.bar = TurnBar([phase.title for phase in live.game_play.phases])
        self.roster, self.log = Roster(self.figure), Log(lambda position: self.desk.overview().log_line(position))
        self.sheet, self.side = SheetEditor(live, library), SidePanel(self.desk)
        self.pane, self.result = SheetPane(self.sheet), ResultPanel()
        self._is_cramped: bool | None = None
        self.trouble, self.story, self.notice = Banner("Saving"), Banner("Guide"), Banner("Notice")
        self.reserves = HiddenReserves(self.desk, self._draw)
        self.under_way = UnderWayLines(lambda serial: self.run(partial(self._take_up, serial)))
        self._lay_out()
        self._connect()
        self.log.show_entries(self.desk.overview().log_length)
        self._draw()

    def leave(self) -> None:
        """Stop following the battle, which may go on in another view."""
        self.dock.hide()  # A floating panel must give up the caret before it is deleted.
        self.live.listeners.remove(self._follow)
        self.desk.leave()
        self.desk.listeners.clear()
        if self.guide is not None:
            self.guide.leave()

    def _lay_out(self) -> None:
        # Containers are made from the outside in, since Qt restyles all that is in a widget whenever it is moved.
        docks = self._docks = QMainWindow(self)
        docks.setWindowFlags(Qt.WindowType.Widget)
        self._besides = OneLine(tone="soft", size=12)
        self._log_link = Button("Whole log", self.switch_log, look="link", hint="F7")
        self._log_link.setProperty("low", True)
        self._briefing = Button("Briefing", self.briefing_wanted.emit, hint=with_local_keys("Ctrl+Shift+B"))
        self.log.hide()
        news = down(self.under_way, self.result, across((self._besides, 1), self._log_link), gap=0, margin=(3, 0))
        middle = down(self.trouble, self.story, self.notice, self.reserves, (self.pane, 3), (self.log, 2), news, gap=0)
        columns = QWidget(docks)
        columns.setLayout(
            across(down((self.roster, 1), down(self._briefing, margin=(6, 2)), gap=0), (middle, 1), gap=0)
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
        is_cramped = theme.is_cramped(self)
        if is_cramped != self._is_cramped:
            self._is_cramped, panel = is_cramped, theme.px(300 if is_cramped else 340)
            self.roster.setFixedWidth(theme.px(88 if is_cramped else 232))
            self.side.setMinimumWidth(panel)
            for holder in (self._beside, self.dock):
                holder.updateGeometry()  # Or the old least width may still hold the panel open.
            self.bar.give_way(is_cramped)
            self._docks.resizeDocks([self.dock], [panel], Qt.Orientation.Horizontal)

    def figure(self, unit_id: int, width: float, height: float) -> list[Box]:
        battle = self.sheet.battle
        unit = battle.units.get(unit_id)
        return sheets_for(self.live.game.key).figure(battle, unit, width, height) if unit else []

    def keep_secrets(self, keeps: bool) -> None:
        self.keeps_secrets = keeps
        self.reserves.cover()
        self._draw()

    def _viewer(self) -> Viewer:
        """A guided example plays both sides, and explains what each of them does."""
        is_guided = self.guide is not None and self.guide.running
        return replace(SHARED, reserves_of=self.reserves.side) if self.keeps_secrets and not is_guided else EVERYTHING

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

    def _connect(self) -> None:
        desk = self.desk
        self.live.listeners.append(self._follow)
        desk.listeners.append(self._draw)
        self.side.action.odds.shaded.connect(self._shade)
        self.side.action.refused.connect(self.refuse)
        self.roster.chosen.connect(desk.show_unit)
        self.roster.picked.connect(self._pick)
        self.log.opened.connect(self._look_back)
        self.log.correct.connect(partial(desk.panel.correct_open_entry, "change"))
        self.log.strike.connect(partial(desk.panel.correct_open_entry, "strike"))
        self.log.escaped.connect(desk.panel.back_to_now)
        self.roster.opened.connect(self.open_unit)
        self.roster.score_wanted.connect(self._show_score)
        self.result.correct.connect(self._correct_result)
        self.sheet.picked.connect(self._picked_on_the_sheet)
        self.sheet.escaped.connect(self.pane.close_unit)
        self.sheet.escaped.connect(desk.panel.back_to_now)
        self.sheet.looked_up.connect(self._look_back)
        self.sheet.refused.connect(self.refuse)
        self.sheet.edited.connect(self._edited)
        self.bar.phase_chosen.connect(lambda place: self.run(partial(desk.go_to_phase, place)))
        self.bar.went_on.connect(partial(self.run, desk.next_phase))

    def tell(self, message: str, trouble: bool = False) -> None:
        self.notice.say(message, trouble=trouble)

    def refuse(self, message: str) -> None:
        self.tell(capital(message), trouble=True)

    def run(self, command: Callable[[], object]) -> None:
        """Keep what is being typed on the sheet, carry out a command, and show any refusal above the sheet."""
        try:
            self.sheet.settle()
            command()
        except Refusal as refusal:
            self.refuse(str(refusal))

    def show_beside(self, panel: QWidget | None) -> None:
        """Put another panel in place of the dice, or with None bring them back."""
        if self._other_panel is not None:
            self._beside.removeWidget(self._other_panel)
            self._other_panel.deleteLater()
        self._other_panel = panel
        if panel is not None:
            self._beside.addWidget(panel)
        self._beside.setCurrentWidget(panel or self.side)
        self.bar.show_play(panel is None)
        if panel is None:
            self.pane.show_usual()
        else:
            self.pane.arrange("whole page")
        self._draw()

    def show_form(self, form_id: str) -> None:
        self._back_to_the_dice()
        self.side.activateWindow()  # A floating panel is a window of its own.
        self.desk.show_form(form_id)

    def _show_score(self) -> None:
        if self._other_panel is None and ScoreAdvisor in self.live.game_play.advisors:
            self.run(partial(self.show_form, ScoreAdvisor.id))

    def _back_to_the_dice(self) -> None:
        if self._other_panel is not None:
            self.show_beside(None)

    def _pick(self, unit_id: int, part: str) -> None:
        if self._other_panel is None:
            self.run(partial(self.desk.panel.pick_unit, unit_id, part))
        else:
            self.desk.show_unit(unit_id)

    def _picked_on_the_sheet(self, unit_id: int, part: str) -> None:
        if self.sheet.arrangement == "board":
            self.open_unit(unit_id)
        else:
            self._pick(unit_id, part)

    def open_unit(self, unit_id: int) -> None:
        self.desk.show_unit(unit_id)
        self.pane.open_unit()
        self.sheet.canvas.setFocus()

    def _take_up(self, serial: int) -> None:
        self._back_to_the_dice()
        self.desk.take_up(serial)

    def _correct_result(self) -> None:
        if self.view.result is not None:
            self._back_to_the_dice()
            self.run(partial(self.desk.panel.correct, self.view.result.position))

    def insert_shot(self) -> None:
        if self.desk.panel.position is None and self.log.isHidden():
            self.switch_log()  # The player has first to pick its place there.
        self.desk.panel.insert_shot()

    def _look_back(self, position: int) -> None:
        self._back_to_the_dice()
        self.desk.panel.look_back(position)

    def step_unit(self, step: int) -> None:
        units = [unit.id for side in self.view.sides for unit in side.units]
        if self.view.unit_id is not None:
            self.desk.show_unit(units[(units.index(self.view.unit_id) + step) % len(units)])

    def next_pane(self) -> None:
        panes = [pane for pane in (self.roster, self.sheet, self.log, self.side) if not pane.isHidden()]
        focus = QApplication.focusWidget()
        here = next((place for place, pane in enumerate(panes) if focus and pane.isAncestorOf(focus)), -1)
        pane = panes[(here + 1) % len(panes)]
        pane.activateWindow()
        if pane is self.side:
            self.desk.panel.back_to_now()
        else:
            (self.sheet.canvas if pane is self.sheet else pane).setFocus(Qt.FocusReason.ShortcutFocusReason)

    def offer_from_the_start(self, what: str) -> None:
        """Offer to move the latest entry back, if anything has been played before it."""
        history = self.live.history
        if any(not sets_up(entry.action) for _, entry in history.standing_backwards()):

            def review() -> None:
                self.notice.hide()
                self._back_to_the_dice()
                self.desk.panel.correct(len(history) - 1, "from the start")

            self.notice.say(f"{what} applies from now on.", {"Apply it from the start": review})

    def _edited(self, field: Field | None) -> None:
        if warnings := self.desk.redactor().log.entry(self.live.history[-1]).warnings:
            self.refuse(" ".join(warnings))
        elif field is not None and field.built:
            self.offer_from_the_start(f"The new {field.label.removeprefix('new ')}")

    def _follow(self, change: Change) -> None:
        if change.battle or self.log.entries.count != self.desk.overview().log_length:
            self.log.show_entries(self.desk.overview().log_length)
        if change.battle:
            is_own = change.by == self.desk.role.by
            self.notice.hide()
            self.reserves.follow(change)
            if is_own and change.finished is not None and change.finished.result is not None:
                self.pane.close_unit()
            if self.guide is None or self.guide.saying is None:
                self.story.hide()

    def _draw(self) -> None:
        if self.desk.viewer != self._viewer():
            self.desk.viewer = self._viewer()
            self.log.show_entries(self.desk.overview().log_length)
        self._briefing.setVisible(self._other_panel is None and bool(briefings_to_offer(self.live, self.desk.viewer)))
        self.sheet.viewer, unit = self.desk.viewer, self.desk.unit
        if unit is None or unit.id != self.sheet.unit_id:
            self.sheet.settle()
        view = self.view = self.desk.view()
        for part in (self.side, self.bar):
            part.setProperty(CLICK_CONTEXT, self.desk.panel.progress)
        self.side.show_view(view)
        battle, were = self.desk.shown_battle, self.sheet.battle.units
        changed = [unit.id for unit in battle.units.values() if unit is not were.get(unit.id)]
        self.log.fold(view.set_up)
        self.log.mark(view.position)
        self.under_way.show_actions(view.under_way)
        self.result.show_result(view.result)
        self.result.setVisible(self._other_panel is None)
        self._besides.setText(view.besides)
        set_look(self._besides, "tone", "warning" if view.besides_warns else "soft")
        # The sheet comes after all that may take some of its room, so that it is laid out only once.
        self.sheet.show_unit(battle, view.unit_id, read_only=view.in_the_past)
        self.roster.show_sides(view.sides, view.unit_id, changed, playing=self._other_panel is None)
        self.bar.show_stage(view.stage, looking_back=view.in_the_past, is_over=battle.is_over)
        self._shade()
        self._show_guide()
        self.drawn.emit()

    def _shade(self) -> None:
        shown = (unit for side in self.view.sides for unit in side.units if unit.id == self.view.unit_id)
        shades = self.side.action.odds.shades if any(u.role == "Target" for u in shown) else {}
        if shades != self.sheet.canvas.shades:
            self.sheet.canvas.shades = shades
            self.sheet.canvas.update()

    def _show_guide(self) -> None:
        if self.guide is None or self.guide.saying is self._saying:
            return
        saying = self._saying = self.guide.saying
        if saying is None:
            self.story.hide()
            return
        self.story.say(saying.text, saying.offers, trouble=saying.trouble, closes=not saying.offers)
        if saying.offers:
            self.story.focus_first()
