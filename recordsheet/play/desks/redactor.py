"""Leaves out of what a viewer is shown all that he may not see. A game adds its own secrets through `GamePlay`."""

from collections.abc import Sequence

from msgspec.structs import replace

from recordsheet.engine.actions.objectives import Arrive
from recordsheet.engine.log.worded import LogReader
from recordsheet.engine.state.battle import Battle, Moment, Unit
from recordsheet.engine.state.hidden import leaving_out, masking
from recordsheet.engine.state.viewer import Viewer
from recordsheet.play.briefing import Briefing, briefings, umpires_briefing
from recordsheet.play.desks.view import FormView, Prompt
from recordsheet.play.forms.advisor import Advisor
from recordsheet.play.forms.controls import Control, Offer
from recordsheet.play.games import GamePlay, Stage, UnitSummary


class Redactor:
    """Takes one viewer's unknown secrets out of battles and forms. Once the game is over, it takes out nothing."""

    def __init__(self, play: GamePlay, now: Battle, viewer: Viewer) -> None:
        self._play, self._now = play, now
        self._is_umpire = viewer.everything
        """The end of the game opens all but the umpire's notes."""
        self.log = LogReader(now, viewer)
        self.viewer, self.unseen = self.log.narrator.viewer, self.log.narrator.unseen
        self._secrets = None if self.viewer.everything else play.secrets

    def briefings(self, now: Moment) -> list[Briefing]:
        own = [briefing for briefing in briefings(self._now, now) if self.viewer.sees(briefing.side)]
        umpires = umpires_briefing(self._now, now) if self._is_umpire else None
        return [umpires, *own] if umpires and umpires.text else own

    def without_unseen(self, battle: Battle) -> Battle:
        return leaving_out(battle, self.unseen)

    def unit_summary(self, battle: Battle, unit: Unit) -> UnitSummary:
        """Give a unit at a glance, marked if the other sides cannot see it."""
        unit_summary = self._play.unit_summary(battle, unit)
        if unit.masked:
            seen = " · ".join(filter(None, ["Unseen", unit.go_so_far]))
            return replace(unit_summary, status=unit_summary.status if unit.is_away else seen, troubles=())
        if unit.is_blip and not self._now.is_over:
            return replace(unit_summary, status=f"{unit.blip_name} · {unit_summary.status}", blip=unit.blip_name)
        if unit.is_hidden and not self._now.is_over:
            return replace(unit_summary, status=f"Hidden · {unit_summary.status}")
        return unit_summary

    def price(self, units: Sequence[Unit]) -> str:
        known = [unit for unit in units if not unit.masked]
        if len(known) == len(units):
            return self._play.price(units)
        return f"{self._play.price(known)} in sight" if known else ""

    def form(self, form: FormView) -> FormView:
        """Take out of another's form the offers to bring on what this viewer cannot see."""

        def tells(control: Control) -> bool:
            action = control.action if isinstance(control, Offer) else None
            return isinstance(action, Arrive) and not self.unseen.isdisjoint(action.units)

        if not self.unseen:
            return form
        return replace(form, rows=[row for row in form.rows if not any(map(tells, row.controls))])

    def battle(self, battle: Battle) -> Battle:
        """Give a battle for the roster and the sheets to draw. It keeps its scenario, which they do not show."""
        if battle.is_over and not self.viewer.everything and any(goal.secret for goal in battle.scenario.objectives):
            battle = battle.but(is_over=False)  # It is only a preview, and its verdict would count the secret points.
        battle = masking(battle, self.unseen)
        return self._secrets.battle(battle, self.viewer) if self._secrets else battle

    def stage(self, stage: Stage, battle: Battle) -> Stage:
        known = self._secrets.known(battle, self.viewer) if self._secrets else ""
        return replace(stage, prompt=f"{stage.prompt} {known}") if known else stage


def covered_form(form: FormView, advisor: Advisor) -> FormView:
    """Give a form as it is shown to those who are filling it in."""
    if not advisor.takes_secrets:
        return form
    rows = [replace(row, controls=[advisor.covered(control) for control in row.controls]) for row in form.rows]
    return replace(form, rows=rows)


def closed_form(form: FormView) -> FormView:
    """Give a form that takes secrets as it is shown to everybody else."""
    return replace(form, rows=(), warnings=(), trail=(), summary="", needs="", note="", prompt=Prompt(form.title, ""))
