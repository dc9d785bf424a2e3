"""The forms that one desk has open. Each catches up with the battle when it is next asked for."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from recordsheet.engine.log.pending import Pending
from recordsheet.engine.state.record import plain
from recordsheet.engine.state.viewer import Viewer
from recordsheet.play.desks.open_form import OpenForm
from recordsheet.play.desks.roles import Role
from recordsheet.play.session.disclosed import lifted_so_far
from recordsheet.play.session.live import LiveBattle
from recordsheet.play.session.readiness import step_of


class _Place(NamedTuple):
    """Where play stood when a form last caught up."""

    revision: int
    entries: int
    turn: object
    step: str


class OpenForms:
    def __init__(self, live: LiveBattle, role: Role, viewer: Callable[[], Viewer], *, is_remote: bool) -> None:
        self._live, self._role, self._viewer, self._is_remote = live, role, viewer, is_remote
        self.opened: dict[str, OpenForm] = {}
        """Those that have been asked for, by id. They may be behind the battle."""
        self._caught_up: dict[str, _Place] = {}
        self.lapsed = ""
        """The title of a form whose choices have been dropped because play moved on."""

    def __getitem__(self, form_id: str) -> OpenForm:
        if form_id not in self.opened:
            self.opened[form_id] = self.new(form_id)
        form, last = self.opened[form_id], self._caught_up.get(form_id)
        form.look_with(self._viewer())
        if last is None or last.revision != self._live.history.bookmark.cursor:
            now = self._caught_up[form_id] = self._place()
            if last is not None and self._keeps_choices(form, last, now):
                form.refresh()
            else:
                self.lapsed = form.advisor.title if last is not None and form.touched else self.lapsed
                self._fill_in(form)
        elif self._is_remote and form.pending is not None:
            form.work_out()  # It may have to wait for the dice that others have under way.
        return form

    def new(self, form_id: str) -> OpenForm:
        """Make a form that is not among the open ones, as a correction needs."""
        advisor = self._live.game_play.advisor(form_id)(self._live.history, self._live.battle)
        advisor.acts_for, advisor.at_a_keyboard = self._role.side, not self._is_remote
        advisor.look_with(self._viewer(), lifted_so_far(self._live))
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

    def _place(self) -> _Place:
        live, history = self._live, self._live.history
        step = step_of(history, live.game_play) if self._is_remote else ""
        turn = live.game.moment(live.battle).turn, live.battle.is_over
        return _Place(history.bookmark.cursor, len(history), turn, step)

    def _keeps_choices(self, form: OpenForm, last: _Place, now: _Place) -> bool:
        """Choices last for a turn. A remote desk's go sooner if they were for one step, or another desk played them."""
        if form.under_way:
            return True
        if not form.touched or last.turn != now.turn:
            return False
        if not self._is_remote or form.draft is None:
            return True
        if form.draft.action.parties.table:
            return last.step == now.step
        action = plain(form.draft.action)
        return all(self._live.history[position].action != action for position in range(last.entries, now.entries))

    def _fill_in(self, form: OpenForm) -> None:
        """Go back to any dice that wait in this form, or else fill in the likeliest action."""
        for pending in [] if self._is_remote else reversed(self.own_pending()):
            if pending.correcting is None and pending.action["do"] in form.advisor.kinds():
                form.take_up(pending.id)
                return
        form.ready()
        if self._role.side and (begun := self.own_part_of(form)):
            form.use(self._live.game.action(begun.action))
            form.touched = False

    def own_part_of(self, form: OpenForm) -> Pending | None:
        """Find the action of this form that has this side's part, and still waits for another side's."""
        for pending in self._live.order.duplicates_of(form.draft.action) if form.draft else ():
            if (awaited := self._live.pending.awaited(pending)) and self._role.side not in awaited:
                return pending
        return None
