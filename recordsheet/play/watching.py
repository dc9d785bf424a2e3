"""Shows an action that is under way to somebody who did not begin it, with its secrets covered."""

from msgspec.structs import replace

from recordsheet.engine.pending import Pending
from recordsheet.play import wording
from recordsheet.play.live import LiveBattle
from recordsheet.play.open_form import OpenForm
from recordsheet.play.question_form import QuestionForm
from recordsheet.play.secrets import Screen, covered_form
from recordsheet.play.view import Elsewhere, FormView, Prompt, ThrownRoll
from recordsheet.text.words import capital, listed, shortened


def under_way_at_the_table(live: LiveBattle) -> list[Pending]:
    """List what has been begun, in an order that no answer changes. A correction is the laptop's own affair."""
    kept = live.history.bookmark.pending
    return sorted((pending for pending in kept if pending.correcting is None), key=lambda pending: pending.id)


def watch(live: LiveBattle, pending: Pending, screen: Screen) -> tuple[OpenForm, FormView]:
    """Put an action in a form of its own, and give that with as much of its view as the screen lets through."""
    advisor = (live.game_play.advisor_making(pending.action["do"]) or QuestionForm)(live.history, live.battle)
    advisor.sight = screen.sight
    form = OpenForm(live, advisor, pending.by)
    form.take_up(pending.id)
    view = covered_form(form.view(), advisor)
    heading = advisor.heading(form.draft) if form.draft else capital(pending.action["do"])
    view = replace(view, rows=(), summary=view.summary or heading)
    if awaited := live.awaited(pending):
        prompt = Prompt(f"Waiting for {listed(map(shortened, awaited))}", "")
        return form, replace(view, prompt=prompt, warnings=(), trail=())
    if form.draft is not None:
        text = screen.without_verdict(view.prompt.text, form.draft.battle)
        view = replace(view, prompt=replace(view.prompt, text=text))
    return form, view


def elsewhere(live: LiveBattle, pending: Pending, screen: Screen) -> Elsewhere:
    _, view = watch(live, pending, screen)
    return Elsewhere(
        id=pending.id,
        by=wording.maker(pending.by),
        summary=view.summary,
        needs=view.needs,
        # A roll's name is for typing it again, and may have the id of a secret pick in it.
        trail=[replace(line, name="") for line in view.trail if isinstance(line, ThrownRoll)],
        asking=view.prompt.heading,
    )
