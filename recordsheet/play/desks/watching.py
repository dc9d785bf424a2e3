"""Shows an action that is under way to somebody who did not begin it, with its secrets covered."""

from msgspec.structs import replace

from recordsheet.engine.log.entries import maker
from recordsheet.engine.log.pending import Pending
from recordsheet.play.desks.open_form import OpenForm
from recordsheet.play.desks.redactor import Redactor, covered_form
from recordsheet.play.desks.view import Elsewhere, FormView, Prompt, ThrownRoll
from recordsheet.play.forms.question_form import QuestionForm
from recordsheet.play.session.live import LiveBattle
from recordsheet.text.words import capital, listed, shortened


def under_way_at_the_table(live: LiveBattle) -> list[Pending]:
    """List what has been begun, in an order that no answer changes. A correction is the laptop's own affair."""
    kept = live.history.bookmark.pending
    return sorted((pending for pending in kept if pending.correcting is None), key=lambda pending: pending.id)


def watch(live: LiveBattle, pending: Pending, redactor: Redactor) -> tuple[OpenForm, FormView]:
    """Put an action in a form of its own, and give that with as much of its view as the redactor lets through."""
    advisor = (live.game_play.advisor_making(pending.action["do"]) or QuestionForm)(live.history, live.battle)
    advisor.viewer = redactor.viewer
    form = OpenForm(live, advisor, pending.by)
    form.take_up(pending.id)
    view = covered_form(form.view(), advisor)
    heading = advisor.heading(form.draft) if form.draft else capital(pending.action["do"])
    view = replace(view, rows=(), summary=view.summary or heading)
    if awaited := live.pending.awaited(pending):
        prompt = Prompt(f"Waiting for {listed(map(shortened, awaited))}", "")
        return form, replace(view, prompt=prompt, warnings=(), trail=())
    return form, view


def elsewhere(live: LiveBattle, pending: Pending, redactor: Redactor) -> Elsewhere:
    _, view = watch(live, pending, redactor)
    return Elsewhere(
        id=pending.id,
        by=maker(pending.by),
        summary=view.summary,
        needs=view.needs,
        # A roll's name is for typing it again, and may have the id of a secret pick in it.
        trail=[replace(line, name="") for line in view.trail if isinstance(line, ThrownRoll)],
        asking=view.prompt.heading,
    )
