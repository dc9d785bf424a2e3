"""Moves the laptop's panel on after each change in the battle. A remote desk has no follower, and so can sleep."""

from recordsheet.engine.actions.edits import Edit
from recordsheet.engine.actions.procedure import Draft
from recordsheet.engine.actions.table_rules import SetMarker, SetModifier
from recordsheet.engine.state.record import kind_of
from recordsheet.play.desks.open_forms import OpenForms
from recordsheet.play.desks.panel import Notifier, Panel
from recordsheet.play.forms.question_form import QuestionForm
from recordsheet.play.session.change import Change
from recordsheet.play.session.live import LiveBattle

_LEAVE_THE_FORM = {kind_of(Edit), kind_of(SetModifier), kind_of(SetMarker)}
"""A player may do these in the middle of choosing a shot."""


class Follower:
    def __init__(self, live: LiveBattle, by: str, forms: OpenForms, panel: Panel, notifier: Notifier) -> None:
        self._live, self._by, self._forms, self._panel, self._notifier = live, by, forms, panel, notifier
        self._likeliest, self._turn = panel.form_id, live.game.moment(live.battle).turn
        own = forms.own_pending()
        self._known = {pending.id for pending in own}
        live.listeners.append(self._follow)
        if own:
            panel.return_to(own[-1])
        else:
            panel.move_caret(panel.form.caret())

    def stop(self) -> None:
        self._live.listeners.remove(self._follow)

    def show_likeliest(self) -> None:
        if self._panel.form_id != self._likeliest and not self._panel.form.under_way:
            self._panel.show_form(self._likeliest)

    def _follow(self, change: Change) -> None:
        panel = self._panel
        with self._notifier.command():
            own = self._forms.own_pending()
            open_ids = {form.pending_id for form in [*self._forms.opened.values(), panel.correction] if form}
            returned = [pending for pending in own if pending.id not in self._known | open_ids]
            self._known = {pending.id for pending in own}
            # Noted first, because a form that catches up with the battle moves on to another action.
            form = self._forms.opened.get(panel.form_id)
            done = change.finished if form and change.pending == form.pending_id else None
            if change.battle:
                self._reset_forms(change)
            self._follow_correction(change)
            if change.battle:
                self._follow_battle(change, done)
            else:
                self._follow_dice(change)
            if panel.form_id == QuestionForm.id and self._forms[panel.form_id].pending is None:
                panel.form_id = self._likeliest
            if returned and change.pending is None:  # Redo has brought it back.
                panel.leave_the_past()
                panel.return_to(returned[-1])

    def _is_from_elsewhere(self, change: Change) -> bool:
        return change.finished is not None and change.by != self._by

    def _is_own_move(self, change: Change) -> bool:
        history = self._live.history
        return change.by == self._by and not (len(history) and history[-1].action["do"] in _LEAVE_THE_FORM)

    def _reset_forms(self, change: Change) -> None:
        """Only the form in view keeps its choices, and not once its action has gone or the player has played on."""
        for form_id, form in self._forms.opened.items():
            is_gone = bool(form.pending_id) and form.pending is None
            if form_id != self._panel.form_id or is_gone or (self._is_own_move(change) and not form.under_way):
                self._forms.reset([form_id])

    def _follow_correction(self, change: Change) -> None:
        panel, correction = self._panel, self._panel.correction
        if correction is not None and not correction.pending_id and not change.battle:
            return  # A shot to insert is still being chosen.
        if correction is None and self._is_from_elsewhere(change):
            return  # One more entry at the end is no reason to stop reading an earlier one.
        pending = self._live.under_way.get(correction.pending_id) if correction else None
        if correction is None or pending is None or pending.correcting is None:
            if correction is not None or (change.battle and panel.in_the_past):
                panel.forget_the_past()
                panel.move_caret(panel.form.caret())
        elif change.battle and not self._live.under_way.is_kept(pending.id):
            panel.leave_the_past()
        elif change.battle or pending.correcting.reviewing:
            panel.return_to(pending)
        elif change.pending == pending.id:
            correction.work_out()

    def _follow_dice(self, change: Change) -> None:
        gone = []
        for form_id, form in self._forms.opened.items():
            if form.pending_id and form.pending is None:
                gone.append(form_id)
            elif form.pending_id == change.pending and change.by != self._by:
                form.follow_elsewhere()
            elif form.pending_id == change.pending or (form.pending_id and not form.under_way):
                form.work_out()
        self._forms.reset(gone)
        if self._panel.form_id in gone and not self._panel.in_the_past:
            self._panel.move_caret(self._panel.form.caret(), insists=False)

    def _follow_battle(self, change: Change, done: Draft | None) -> None:
        live, panel, form = self._live, self._panel, self._forms[self._panel.form_id]
        was = self._turn, self._likeliest
        self._turn, self._likeliest = live.game.moment(live.battle).turn, live.game_play.likeliest_form(live.history)
        moves_on = was != (self._turn, self._likeliest) or (self._is_own_move(change) and form.advisor.hands_over())
        if moves_on and not (form.under_way or (form.touched and self._is_from_elsewhere(change))):
            panel.form_id = self._likeliest
        if panel.in_the_past:
            return
        is_another = panel.form is not form
        if done is None and self._is_from_elsewhere(change):
            if is_another:
                panel.move_caret(panel.form.caret(), insists=False)
            return  # The sheet stays where it is, since somebody may be typing on it.
        if done is not None or is_another or not form.touched:
            panel.move_caret(panel.form.caret(), insists=done is not None)
        if done is not None and done.action.parties.target:
            panel.unit_id = done.action.parties.target  # The target's sheet stays in view, with the damage on it.
        elif done is not None or (is_another and not panel.form.advisor.needs_a_touch):
            panel.show_concerned_unit()
