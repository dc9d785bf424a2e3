"""The forms that one desk has open. Each catches up with the battle when it is next asked for."""

from collections.abc import Callable, Iterable

from recordsheet.engine.log.pending import Pending
from recordsheet.engine.state.viewer import Viewer
from recordsheet.play.desks.open_form import OpenForm
from recordsheet.play.desks.roles import Role
from recordsheet.play.session.live import LiveBattle


def step_of(live: LiveBattle) -> str:
    """Name the step of play, such as one phase or one activation."""
    stage = live.game_play.stage(live.battle)
    return f"{stage.title} {stage.phase} {stage.step}"


class OpenForms:
    def __init__(self, live: LiveBattle, role: Role, viewer: Callable[[], Viewer], *, is_remote: bool) -> None:
        self._live, self._role, self._viewer, self._is_remote = live, role, viewer, is_remote
        self.opened: dict[str, OpenForm] = {}
        """Those that have been asked for, by id. They may be behind the battle."""
        self._caught_up: dict[str, tuple[int, object]] = {}
        """The revision and the period at which each last caught up."""

    def __getitem__(self, form_id: str) -> OpenForm:
        if form_id not in self.opened:
            self.opened[form_id] = self.new(form_id)
        form, last = self.opened[form_id], self._caught_up.get(form_id)
        form.look_with(self._viewer())
        revision = self._live.history.bookmark.cursor
        if last is None or last[0] != revision:
            period = self._period()
            self._caught_up[form_id] = revision, period
            if last is not None and self._keeps_choices(form, is_new_period=period != last[1]):
                form.refresh()
            else:
                self._fill_in(form)
        elif self._is_remote and form.pending is not None:
            form.work_out()  # It may have to wait for the dice that others have under way.
        return form

    def new(self, form_id: str) -> OpenForm:
        """Make a form that is not among the open ones, as a correction needs."""
        advisor = self._live.game_play.advisor(form_id)(self._live.history, self._live.battle)
        advisor.viewer, advisor.acts_for, advisor.at_a_keyboard = self._viewer(), self._role.side, not self._is_remote
        return OpenForm(self._live, advisor, self._role.by)

    def reset(self, form_ids: Iterable[str]) -> None:
        """Have these forms filled in afresh when they are next asked for."""
        for form_id in form_ids:
            self._caught_up.pop(form_id, None)

    def close(self) -> None:
        for form in self.opened.values():
            form.let_go()

    def own_pending(self) -> list[Pending]:
        return [pending for pending in self._live.history.bookmark.pending if pending.by == self._role.by]

    def _period(self) -> object:
        battle = self._live.battle
        return step_of(self._live) if self._is_remote else (self._live.game.moment(battle).turn, battle.is_over)

    def _keeps_choices(self, form: OpenForm, *, is_new_period: bool) -> bool:
        """The laptop's choices last for a turn. A remote desk's last longer, unless they are for the table's step."""
        expires = not self._is_remote or (form.draft is not None and form.draft.action.parties.table)
        return form.under_way or (form.touched and not (is_new_period and expires))

    def _fill_in(self, form: OpenForm) -> None:
        """Go back to any dice that wait in this form, or else fill in the likeliest action."""
        for pending in [] if self._is_remote else reversed(self.own_pending()):
            if pending.correcting is None and pending.action["do"] in form.advisor.kinds():
                form.take_up(pending.id)
                return
        form.ready()
