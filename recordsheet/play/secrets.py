"""Leaves out of what a client is shown all that it may not see. A game adds its own secrets through `GamePlay`."""

from collections.abc import Mapping

from msgspec.structs import replace

from recordsheet.engine.battle import Battle, Unit
from recordsheet.engine.edits import Refit, sets_up, who_is_refitted, who_joins
from recordsheet.engine.entries import REFEREE, Entry, kind_of
from recordsheet.engine.hidden import hidden_ids, leaving_out, units_named
from recordsheet.engine.objectives import SCENARIO_IS_SET, Arrive, SetScenario
from recordsheet.engine.requests import Answers, Choice, Request
from recordsheet.engine.typed_dice import take
from recordsheet.play.advisor import Advisor, Veil
from recordsheet.play.briefing import Briefing, briefings
from recordsheet.play.controls import Control, Offer
from recordsheet.play.games import GamePlay, Glance, Stage
from recordsheet.play.sight import EVERYTHING, Sight
from recordsheet.play.view import FormView, MadeChoice, Prompt, ThrownRoll, Trail


class Screen:
    """Like a referee's screen, it stands between a battle and one sight. It comes down when the game is over."""

    def __init__(self, play: GamePlay, now: Battle, sight: Sight) -> None:
        self._play, self._now = play, now
        self.sight = EVERYTHING if now.ending else sight
        self._secrets = None if self.sight.everything else play.secrets
        self.unseen = hidden_ids(now, self.sight.sees_reserves)
        """These are the hidden reserves of other sides, which are left out of the past as well as the present."""

    def briefings(self, period: str) -> list[Briefing]:
        return [briefing for briefing in briefings(self._now, period) if self.sight.sees(briefing.side)]

    def without_unseen(self, battle: Battle) -> Battle:
        return leaving_out(battle, self.unseen)

    def glance(self, battle: Battle, unit: Unit) -> Glance:
        """Give a unit at a glance, marked if the other sides cannot see it."""
        glance = self._play.glance(battle, unit)
        if unit.is_hidden and not self._now.ending:
            return replace(glance, status=f"Hidden · {glance.status}")
        return glance

    def form(self, form: FormView) -> FormView:
        """Take out of another's form the offers to bring on what this sight cannot see."""

        def tells(control: Control) -> bool:
            action = control.action if isinstance(control, Offer) else None
            return isinstance(action, Arrive) and not self.unseen.isdisjoint(action.units)

        if not self.unseen:
            return form
        return replace(form, rows=[row for row in form.rows if not any(map(tells, row.controls))])

    def battle(self, battle: Battle) -> Battle:
        """Give a battle for the roster and the sheets to draw. It keeps its scenario, which they do not show."""
        if self._gives_the_score_away(battle):
            battle = battle.but(ending="")
        battle = self.without_unseen(battle)
        return self._secrets.battle(battle, self.sight) if self._secrets else battle

    def stage(self, stage: Stage, battle: Battle) -> Stage:
        known = self._secrets.known(battle, self.sight) if self._secrets else ""
        return replace(stage, prompt=f"{stage.prompt} {known}") if known else stage

    def veil(self, entry: Entry) -> Veil:
        """Give what covers the secrets in anything that is said of this entry."""
        return (self._secrets.veil(self._now, entry, self.sight) if self._secrets else None) or str

    def entry(self, entry: Entry) -> Entry:
        """Give an entry for its words to be shown. Its action and effects are still whole, so it is never sent."""
        if self.unseen and sets_up(entry.action) and not self.unseen.isdisjoint(units_named(entry.action)):
            return self._without_hidden_reserves(entry)
        veil = self.veil(entry)
        if veil is str:
            return entry
        return entry.but(
            text=veil(entry.text), working=tuple(map(veil, entry.working)), warnings=tuple(map(veil, entry.warnings))
        )

    def _without_hidden_reserves(self, entry: Entry) -> Entry:
        """Tell only of the other units. With none, it reads as any change to the scenario's secrets does."""
        named, kind = sorted(units_named(entry.action) - self.unseen), entry.action["do"]
        seen = [self._now.units[key] for key in named if key in self._now.units]
        entry = entry.but(working=(), warnings=(), result=None)
        if seen and kind == "add":
            return entry.but(text=who_joins(seen))
        if seen and kind == kind_of(Refit):
            return entry.but(text=who_is_refitted(entry.action["refit"], seen))
        return entry.but(action={"do": kind_of(SetScenario)}, text=SCENARIO_IS_SET, by=REFEREE)

    def previewed(self, entry: Entry, outcome: Battle) -> Entry:
        """Give an entry of a correction that would lead to this outcome, with the secrets of both courses covered."""
        entry = Screen(self._play, outcome.but(ending=""), self.sight).entry(self.entry(entry))
        return entry.but(text=self.without_verdict(entry.text, outcome))

    def without_verdict(self, text: str, outcome: Battle) -> str:
        return text.replace(outcome.ending, "The game ends.") if self._gives_the_score_away(outcome) else text

    def _gives_the_score_away(self, outcome: Battle) -> bool:
        """A verdict counts the secret objectives, so it is not shown while it could still be cancelled."""
        has_secrets = any(objective.secret for objective in outcome.scenario.objectives)
        return bool(outcome.ending) and has_secrets and not self.sight.everything


def covered_form(form: FormView, advisor: Advisor) -> FormView:
    """Give a form as it is shown to those who are filling it in."""
    if not advisor.takes_secrets:
        return form
    veil = advisor.veil()
    return replace(
        form,
        rows=[replace(row, controls=[advisor.covered(control) for control in row.controls]) for row in form.rows],
        warnings=[veil(warning) for warning in form.warnings],
        trail=veiled_trail(form.trail, veil),
        prompt=veiled_prompt(form.prompt, veil),
    )


def closed_form(form: FormView) -> FormView:
    """Give a form that takes secrets as it is shown to everybody else."""
    return replace(form, rows=(), warnings=(), trail=(), note="", prompt=Prompt(form.title, ""))


def veiled_request(request: Request | None, veil: Veil) -> Request | None:
    if veil is str or not isinstance(request, Choice):
        return request
    return replace(request, options={value: veil(label) for value, label in request.options.items()})


def as_offered(given: str | Mapping[str, int], request: Request | None, veil: Veil) -> str | Mapping[str, int]:
    """Read a typed choice by the words that it was offered in, so that even a refusal names no secret."""
    if veil is str or not (isinstance(request, Choice) and isinstance(given, str) and given.strip()):
        return given
    return take(request, given, Answers()).values


def veiled_prompt(prompt: Prompt, veil: Veil) -> Prompt:
    options = [(value, veil(label)) for value, label in prompt.options]
    return replace(
        prompt, heading=veil(prompt.heading), text=veil(prompt.text), hint=veil(prompt.hint), options=options
    )


def veiled_trail(trail: Trail, veil: Veil) -> Trail:
    def veiled(line: ThrownRoll | MadeChoice) -> ThrownRoll | MadeChoice:
        if isinstance(line, ThrownRoll):
            return replace(line, title=veil(line.title), outcome=veil(line.outcome), words=veil(line.words))
        options = {value: veil(label) for value, label in line.options.items()}
        return replace(line, title=veil(line.title), options=options)

    return [veiled(line) for line in trail]
