"""Turns what a desk has open into its view."""

from msgspec import Struct
from msgspec.structs import replace

from recordsheet.engine.state.battle import Battle, Unit
from recordsheet.engine.state.hidden import hidden_reserves
from recordsheet.engine.state.score import standings
from recordsheet.play.desks import news, wording
from recordsheet.play.desks.open_form import OpenForm
from recordsheet.play.desks.redactor import Redactor, closed_form, covered_form
from recordsheet.play.desks.review import Review
from recordsheet.play.desks.view import Caret, EntryView, FormView, ResultView, ReviewView, SideView, UnitView, View
from recordsheet.play.desks.watching import elsewhere, under_way_at_the_table
from recordsheet.play.games import Stage
from recordsheet.play.session.live import LiveBattle


class Showing(Struct, frozen=True, kw_only=True):
    """This is what a desk has open at one moment. `Desk` says what each part is."""

    live: LiveBattle
    role: str
    redactor: Redactor
    title: str
    form: OpenForm
    correction: OpenForm | Review | None
    position: int | None
    in_the_past: bool
    battle: Battle
    """It still has its secrets, so it reaches the view only through the redactor."""
    unit_id: int | None
    caret: Caret

    def view(self, *, to_an_onlooker: bool) -> View:
        history, redactor = self.live.history, self.redactor
        is_closed = to_an_onlooker and not redactor.viewer.everything and self.form.advisor.takes_secrets
        stage, panel, result = self._stage(), self._panel(), news.latest_result(history)
        besides, warns = ("", False) if self.in_the_past else news.besides(history, result, redactor.log)
        return View(
            role=self.role,
            stage=stage,
            phase=self.live.game_play.phases[stage.phase].title,
            sides=sides_of(
                self.live, self.battle, redactor, {} if self.in_the_past or is_closed else self.form.roles()
            ),
            unit_id=None if is_closed or self.unit_id in redactor.unseen else self.unit_id,
            form=self.title,
            panel=closed_form(panel) if is_closed and isinstance(panel, FormView) else panel,
            in_the_past=self.in_the_past,
            position=self.position,
            entries=len(history),
            set_up=news.set_up_length(history),
            result=self._result(result),
            besides=besides,
            besides_warns=warns,
            caret=self.caret,
            briefings=redactor.briefings(self.live.game.moment(self.battle).period),
            elsewhere=[
                elsewhere(self.live, pending, redactor)
                for pending in under_way_at_the_table(self.live)
                if pending.id != self.form.pending_id
            ],
        )

    def _stage(self) -> Stage:
        if self.in_the_past:
            return _titled(self.live.game_play.stage(self.redactor.battle(self.battle)), self.battle, self.redactor)
        return stage_now(self.live, self.redactor, self.title)

    def _has_a_form(self, position: int) -> bool:
        return self.live.game_play.form_making(self.live.history[position].action["do"]) is not None

    def _result(self, latest: int | None) -> ResultView | None:
        """Give the card of the entry that is being looked at, or else the latest."""
        position = latest if self.position is None else self.position
        result = (
            None
            if position is None
            else self.redactor.log.entry(self.live.history[position], with_working=False).result
        )
        if position is None or result is None:
            return None
        return ResultView(result, position, self._has_a_form(position) and not self.in_the_past)

    def _panel(self) -> FormView | EntryView | ReviewView:
        if isinstance(self.correction, Review):
            return self.correction.view(self.redactor)
        if self.position is None:
            return self._form_view("")
        if self.correction is not None:
            doing = "Inserting a shot before" if self.correction.is_inserting else "Correcting"
            return self._form_view(f"{doing} entry {self.position + 1}")
        can_correct = self._has_a_form(self.position)
        stored = self.live.history[self.position]
        entry = self.redactor.log.entry(stored)
        kind = "" if entry.is_withheld else stored.action["do"]
        return wording.entry_view(self.position, entry, kind, can_correct=can_correct and not entry.is_withheld)

    def _form_view(self, heading: str) -> FormView:
        form = self.form
        return self.redactor.form(covered_form(form.view(heading), form.advisor))


def stage_now(live: LiveBattle, redactor: Redactor, form: str | None = None) -> Stage:
    """Say where play stands, for somebody with this form open if one is named."""
    play, covered = live.game_play, redactor.battle(live.battle)
    stage = _titled(play.stage(covered) if form is None else play.stage_at(covered, form), live.battle, redactor)
    reminder = play.reminder(live.history)
    return replace(stage, prompt=f"{reminder} {stage.prompt}") if reminder else stage


def _titled(stage: Stage, battle: Battle, redactor: Redactor) -> Stage:
    stage, turns = redactor.stage(stage, battle), battle.scenario.turns
    return replace(stage, title=f"{stage.title} of {turns}") if turns else stage


def sides_of(live: LiveBattle, whole: Battle, redactor: Redactor, roles: dict[int, str]) -> list[SideView]:
    battle, play = redactor.battle(whole), live.game_play
    glance = redactor.glance if hidden_reserves(live.battle) else play.glance
    by_side: dict[str, list[Unit]] = {}
    for unit in battle.units.values():
        by_side.setdefault(unit.side, []).append(unit)
    sides, score = [], standings(battle, live.game.worth_name, redactor.viewer.sees)
    for side, units in by_side.items():
        views = [
            UnitView(unit.id, unit.name, glance(battle, unit), play.price([unit]), roles.get(unit.id, ""))
            for unit in units
        ]
        sides.append(SideView(side, play.price(units), views, score[side]))
    return sides
