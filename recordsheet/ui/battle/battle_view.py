"""One open battle in the window. It draws its desk's view on the turn bar, roster, sheet, log and side panel."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from recordsheet.engine.actions.edits import sets_up
from recordsheet.engine.log.entries import is_solo
from recordsheet.engine.state.battle import Battle
from recordsheet.engine.state.fields import Field
from recordsheet.engine.state.viewer import EVERYTHING, SHARED, Viewer
from recordsheet.files.library.library import Library
from recordsheet.files.scripts.script import Script
from recordsheet.play.desks.desk import Desk
from recordsheet.play.desks.guide import Guide, Saying
from recordsheet.play.desks.view import FormView
from recordsheet.play.forms.advisor import TARGET
from recordsheet.play.forms.score_form import ScoreAdvisor
from recordsheet.play.session.change import Change
from recordsheet.play.session.live import LiveBattle
from recordsheet.ui.battle.battle_layout import BattleLayout
from recordsheet.ui.battle.briefing_dialog import has_a_briefing
from recordsheet.ui.widgets import settings
from recordsheet.ui.widgets.controls import CLICK_CONTEXT, set_look


class BattleView(BattleLayout):
    drawn = Signal()
    form_wanted = Signal()

    def __init__(self, live: LiveBattle, library: Library, script: Script | None, parent: QWidget):
        keeps_secrets = settings.keeps_secrets()
        desk = Desk(live, viewer=_usual_viewer(live.battle, keeps_secrets))
        guide = Guide(script, desk) if script and script.steps else None
        super().__init__(desk, library, parent, redraw=self._draw, take_up=self._take_up)
        self.keeps_secrets, self.script, self.guide = keeps_secrets, script, guide
        self.view = self.desk.view()
        self._saying: Saying | None = None
        self._wants_sheets = False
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

    def keep_secrets(self, keeps: bool) -> None:
        self.keeps_secrets = keeps
        self.reserves.cover()
        self.umpire.cover()

    def _viewer(self) -> Viewer:
        """A guided example plays both sides, and explains what each of them does."""
        if self.umpire.is_on:
            return EVERYTHING
        is_guided = self.guide is not None and self.guide.running
        viewer = _usual_viewer(self.live.battle, self.keeps_secrets and not is_guided)
        return viewer if viewer.everything else replace(viewer, reserves_of=self.reserves.side)

    def _connect(self) -> None:
        desk = self.desk
        self.live.listeners.append(self._follow)
        desk.listeners.append(self._draw)
        self.side.action.odds.shaded.connect(self._shade)
        self.side.action.refused.connect(self.refuse)
        self.story.digit_typed.connect(self.side.action.type_where_wanted)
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
        self.sheet.secret_wanted.connect(self.briefing_wanted)
        self.sheet.refused.connect(self.refuse)
        self.sheet.edited.connect(self._edited)
        self._verdict.clicked.connect(lambda: self._switch_closing(sheets=False))
        for signal in (self.closing.sheets_wanted, self.roster.chosen, self.roster.picked, self.pane.arranged):
            signal.connect(lambda *_: self._switch_closing(sheets=True))
        self.bar.phase_chosen.connect(lambda place: self.run(partial(self.go_on, partial(desk.go_to_phase, place))))
        self.bar.went_on.connect(partial(self.run, partial(self.go_on, desk.next_phase)))

    def go_on(self, command: Callable[[], object]) -> None:
        """One key too many must not rob the solo opponent of its go."""
        dealer = self.live.dealer
        if dealer is None or (dealer.card is None and not dealer.is_thinking):
            command()
            return

        def anyway() -> None:
            self.notice.hide()
            self.run(command)
            self.form_wanted.emit()

        self.notice.say("Recordsheet has not finished its go.", {"Go on without it": anyway})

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
        self.form_wanted.emit()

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
            self._wants_sheets = True
            self.desk.show_unit(units[(units.index(self.view.unit_id) + step) % len(units)])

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
            if (self.guide is None or self.guide.saying is None) and not is_solo(change.by):
                self.story.hide()

    def _draw(self) -> None:
        if self.desk.viewer != self._viewer():
            was = self.desk.viewer
            self.desk.viewer = self._viewer()
            if was.everything and self.desk.form.advisor.is_the_umpires:  # It may hold a private ruling.
                self.desk.show_form(self.live.game_play.likeliest_form(self.live.history))
            self.log.show_entries(self.desk.overview().log_length)
        self._briefing.setVisible(self._other_panel is None and has_a_briefing(self.live, self.desk.viewer))
        self.sheet.viewer, unit = self.desk.viewer, self.desk.unit
        if unit is None or unit.id != self.sheet.unit_id:
            self.sheet.settle()
        old, view = self.view, self.desk.view()
        self.view = view
        if (old.position, old.form, old.unit_id) != (view.position, view.form, view.unit_id):
            self.notice.drop_refusal()
        for part in (self.side, self.bar):
            part.setProperty(CLICK_CONTEXT, self.desk.panel.progress)
        self.side.show_view(view)
        self.reserves.offer_what_is_needed()
        battle, were = self.desk.shown_battle, self.sheet.battle.units
        changed = [unit.id for unit in battle.units.values() if unit is not were.get(unit.id)]
        self.log.fold(view.set_up)
        self.log.mark(view.position)
        self.events.show_events(view.events.now)
        self.umpire.show_events(view.events)
        self.under_way.show_actions(view.under_way)
        self.result.show_result(view.result)
        self._show_closing()
        self._besides.setText(view.besides)
        set_look(self._besides, "tone", "warning" if view.besides_warns else "soft")
        # The sheet comes after all that may take some of its room, so that it is laid out only once.
        self.sheet.show_unit(battle, view.unit_id, read_only=view.in_the_past)
        self.roster.show_sides(view.sides, view.unit_id, changed, playing=self._other_panel is None)
        self.bar.show_view(view, is_over=battle.is_over)
        self._shade()
        self._show_guide()
        self.drawn.emit()

    def _switch_closing(self, *, sheets: bool) -> None:
        self._wants_sheets = sheets
        self._show_closing()

    def _show_closing(self) -> None:
        """Once the game is over, the closing screen covers the sheets until somebody asks for one."""
        is_rolling = isinstance(self.view.panel, FormView) and self.view.panel.under_way and not self.view.in_the_past
        self._wants_sheets = self.live.battle.is_over and (self._wants_sheets or is_rolling)
        is_playing = self._other_panel is None
        has_ended = is_playing and self.view.closing is not None
        covers = has_ended and not self._wants_sheets
        self.closing.show_closing(self.view.closing)
        self.pane.setVisible(not covers)
        self.result.setVisible(is_playing and not covers)
        self.closing.setVisible(covers)
        self._verdict.setVisible(has_ended and not covers)

    def _shade(self) -> None:
        shown = (unit for side in self.view.sides for unit in side.units if unit.id == self.view.unit_id)
        shades = self.side.action.odds.shades if any(u.role == TARGET for u in shown) else {}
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


def _usual_viewer(battle: Battle, keeps_secrets: bool) -> Viewer:
    """Recordsheet's own secrets are always kept. A side that faces it alone has nobody to hide its own from."""
    if not (solo := battle.solo_sides()):
        return SHARED if keeps_secrets else EVERYTHING
    players = [side for side in battle.sides() if side not in solo]
    return replace(SHARED, side=players[0]) if len(players) == 1 else SHARED
