"""Builds the window's view from an overview of the battle and what the panel has open."""

from msgspec.structs import replace

from recordsheet.engine.state.hidden import blips
from recordsheet.engine.state.score import leader
from recordsheet.play.closing import closing
from recordsheet.play.desks import news, wording
from recordsheet.play.desks.overview import Overview
from recordsheet.play.desks.panel import Panel
from recordsheet.play.desks.redactor import Redactor, closed_form, covered_form
from recordsheet.play.desks.review import Review
from recordsheet.play.desks.view import EntryView, FormView, ResultView, ReviewView, View
from recordsheet.play.session.live import LiveBattle


def build_view(live: LiveBattle, overview: Overview, panel: Panel, *, to_an_onlooker: bool) -> View:
    redactor, form, battle, unit, in_the_past = (
        overview.redactor,
        panel.form,
        panel.battle,
        panel.unit,
        panel.in_the_past,
    )
    is_public = to_an_onlooker and not redactor.viewer.everything
    # The umpire's own form may tell anything, so the table is shown its dice as it is shown a phone's.
    is_the_umpires = is_public and form.advisor.viewer.everything
    is_closed = is_the_umpires or (is_public and form.advisor.takes_secrets)
    # The laptop may have a side's blips uncovered, and its form then tells of them.
    covered_here = redactor.unseen - form.advisor.covered_blips if to_an_onlooker else set()
    concerns = {*form.roles(), *(blip.id for blip in form.blips_at_work)} if covered_here else set()
    is_for_all = form.draft is not None and form.draft.action.parties.table
    is_closed |= any(blip.id in covered_here and (is_for_all or blip.id in concerns) for blip in blips(live.battle))
    stage = overview.past_stage(battle) if in_the_past else overview.stage_in(panel.form_id)
    if form.draft is not None and isinstance(form.draft.action, live.game_play.ends_turn):
        # The reminder is for the start of a turn, and this one is being ended.
        stage = replace(stage, reminder="", prompt=stage.prompt.removeprefix(stage.reminder).lstrip())
    shown = _panel_view(live, redactor, panel)
    besides, warns = ("", False) if in_the_past else overview.besides()
    if not in_the_past and (ready := news.ready_lines(live)):
        besides, warns = " ".join([*(line.text for line in ready), *([besides] if warns else [])]), True
    card = live.dealer.card if live.dealer and not in_the_past else None
    return View(
        stage=stage,
        phase=live.game_play.phases[stage.phase].title,
        sides=overview.sides(battle, {} if in_the_past or is_closed or card else form.roles()),
        unit_id=None if is_closed or unit is None or (unit.id in redactor.unseen and not unit.masked) else unit.id,
        form=panel.form_id,
        panel=closed_form(shown) if is_closed and isinstance(shown, FormView) else shown,
        in_the_past=in_the_past,
        position=panel.position,
        entries=len(live.history),
        set_up=news.set_up_length(live.history),
        result=_result_view(overview, panel),
        besides=besides,
        besides_warns=warns,
        caret=panel.caret,
        briefings=overview.briefings(),
        events=overview.events(),
        under_way=[each.view for each in overview.under_way(but=0 if is_the_umpires else form.pending_id)],
        lead=leader(redactor.battle(battle)),
        closing=None if in_the_past else closing(live.history),
        whose_go="" if in_the_past else news.whose_go(live),
        card=card,
    )


def _result_view(overview: Overview, panel: Panel) -> ResultView | None:
    """Give the card of the entry that is being looked at, or else the latest."""
    position = overview.latest_result if panel.position is None else panel.position
    result = overview.result_at(position)
    if position is None or result is None:
        return None
    return ResultView(result, position, panel.form_of(position) is not None and not panel.in_the_past)


def _panel_view(live: LiveBattle, redactor: Redactor, panel: Panel) -> FormView | EntryView | ReviewView:
    position, correction, heading = panel.position, panel.correction, ""
    if isinstance(correction, Review):
        return correction.view(redactor)
    if position is not None and correction is None:
        stored = live.history[position]
        entry = redactor.log.entry(stored)
        can_correct = panel.form_of(position) is not None and not entry.is_withheld
        kind = "" if entry.is_withheld else stored.action["do"]
        return wording.entry_view(position, entry, kind, can_correct=can_correct)
    if position is not None and correction is not None:
        heading = f"{'Inserting a shot before' if correction.is_inserting else 'Correcting'} entry {position + 1}"
    return redactor.form(covered_form(panel.form.view(heading), panel.form.advisor))
