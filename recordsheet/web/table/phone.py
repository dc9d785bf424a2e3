"""One phone's place at the table: the form that it is filling in, and the actions that it has begun."""

from collections.abc import Collection

from msgspec.structs import replace

from recordsheet.engine.actions.action import Action
from recordsheet.engine.state.record import kind_of
from recordsheet.engine.state.score import ending_in_words
from recordsheet.play.desks.open_form import OddsQuestion, OpenForm
from recordsheet.play.session.live import LiveBattle
from recordsheet.text.errors import Refusal
from recordsheet.text.words import shortened, some
from recordsheet.web.commands import Choose, FormCommand, Press, Show
from recordsheet.web.roles import Role
from recordsheet.web.table import forms, views
from recordsheet.web.table.buttons import Buttons
from recordsheet.web.table.outlook import Outlook
from recordsheet.web.table.questions import Watched

MOST_UNDER_WAY = 12
"""Each one is worked out again after every change, so they must not pile up."""


class Phone:
    """It catches up with the battle only when it is next asked something, so one that sleeps costs nothing."""

    def __init__(self, live: LiveBattle, role: Role) -> None:
        self._live, self.role = live, role
        self.buttons = Buttons(live, role)
        self.begun: set[int] = set()
        self._forms: dict[str, OpenForm] = {}
        self._followed: dict[str, tuple[int, str]] = {}
        """This gives the revision and the step of play that each form last caught up with."""
        self._chosen_title = ""
        """This is the form that the player has opened or begun on. Otherwise it shows the usual one."""
        self._step = ""

    def leave(self) -> None:
        for form in self._forms.values():
            form.let_go()

    # Commands

    def fill_in(self, command: FormCommand, outlook: Outlook) -> None:
        if command.form not in self._tabs():
            raise Refusal("this game has no such form.")
        form = self._form(command.form, outlook)
        if isinstance(command, Choose):
            forms.choose(form, command)
        elif not isinstance(command, Show):
            forms.fill(form, command)
        self._chosen_title, self._step = command.form, outlook.step

    def press(self, command: Press, outlook: Outlook) -> None:
        self.view(outlook, ())  # After the laptop has been started again, this is what it has been shown.
        action = self.buttons.pressed(command.button)
        if sum(each.pending.by == self.role.by for each in outlook.watched) >= MOST_UNDER_WAY:
            raise Refusal(f"{self.role.name} has {MOST_UNDER_WAY} actions under way. Finish one or cancel one first.")
        sides = [side for side in self._live.battle.sides() if command.app_rolls and self.role.acts_for(side)]
        self.begun = {key for key in self.begun if self._live.under_way.is_kept(key)}
        self.begun.add(self._live.pending.declare(action, self.role.by, sides))
        self._followed.clear()
        self._chosen_title = ""

    def go_back_to(self, action: Action, outlook: Outlook) -> None:
        """Put a shot that was cancelled back in its form, since most likely only one thing in it was wrong."""
        title = self._live.game_play.form_making(kind_of(type(action)))
        if title and not action.parties.table:
            self._form(title, outlook).use(action)
            self._chosen_title, self._step = title, outlook.step

    def odds_question(self, outlook: Outlook) -> OddsQuestion | None:
        title = self._title(outlook)
        return self._form(title, outlook).odds_question() if title else None

    # Its form

    def _tabs(self) -> list[str]:
        return [] if self.role.kind == "spectator" else [each.title for each in self._live.game_play.advisors]

    def _title(self, outlook: Outlook) -> str:
        """Name the form to show, or nothing while there is nothing for this role to do."""
        if self._chosen_title and self._step != outlook.step and not self._form(self._chosen_title, outlook).touched:
            self._chosen_title = ""
        if self._chosen_title:
            return self._chosen_title
        has_to_wait = outlook.waits_for and not any(map(self.role.acts_for, outlook.waits_for))
        return "" if has_to_wait or outlook.battle.is_over or not self._tabs() else outlook.usual_form

    def _form(self, title: str, outlook: Outlook) -> OpenForm:
        live = self._live
        if title not in self._forms:
            advisor = live.game_play.advisor(title)(live.history, live.battle)
            advisor.acts_for, advisor.at_a_keyboard = self.role.side, False
            self._forms[title] = OpenForm(live, advisor, self.role.by)
        form, followed = self._forms[title], self._followed.get(title)
        now = live.history.bookmark.cursor, outlook.step
        form.advisor.viewer = outlook.redactor.viewer
        if followed != now:
            self._followed[title] = now
            is_for_one_step = form.draft is not None and form.draft.action.parties.table
            if followed is None or not form.touched or (is_for_one_step and followed[1] != outlook.step):
                form.ready()
            else:
                form.refresh()
        elif form.pending is not None:
            form.work_out()  # It may have to wait for the dice that others have under way.
        return form

    # Its view

    def view(self, outlook: Outlook, begun_by_others: Collection[int]) -> views.View:
        title = self._title(outlook)
        form = self._form(title, outlook) if title else None
        shown = forms.form_view(form, self.buttons) if form else None
        return views.View(
            overview=outlook.overview,
            tabs=self._tabs(),
            form=shown,
            waiting="" if shown else _waiting(outlook),
            next=self._next(outlook, form.draft.action if form and form.draft else None, shown) if shown else None,
            reserves=self._reserves(outlook, shown),
            under_way=[replace(each.view, opens=self._opens(each, begun_by_others)) for each in outlook.watched],
        )

    def _next(self, outlook: Outlook, in_the_form: Action | None, form: views.Form) -> views.Button | None:
        """Offer the turn bar's button, unless the form has one that does as much."""
        stage = outlook.stage
        if stage.next_action is None or outlook.battle.is_over or (in_the_form and in_the_form.parties.table):
            return None
        name = self.buttons.offer(stage.next_action)
        return views.Button(name=name, label=stage.next_label) if name and not _offers(form, name) else None

    def _reserves(self, outlook: Outlook, form: views.Form | None) -> list[views.Button]:
        """These stay in view, because the other side may move the turn on before this one has brought them on."""
        buttons = []
        for arrival in outlook.arrivals:
            names = some([self._live.battle.unit(key).name for key in arrival.units], most=2)
            buttons.append(views.Button(name=self.buttons.offer(arrival), label=f"Bring on {names}"))
        return [button for button in buttons if not (form and _offers(form, button.name))]

    def _opens(self, watched: Watched, begun_by_others: Collection[int]) -> bool:
        """A phone turns to its own actions and to what others ask of it, and leaves a team-mate's shot to him."""
        pending = watched.pending
        if self.role.kind == "spectator" or watched.awaits_us:
            return False
        if pending.id in self.begun or watched.is_common:
            return True
        if pending.by == self.role.by:
            return pending.id not in begun_by_others
        return watched.view.question is not None and not (
            watched.acting_side and self.role.acts_for(watched.acting_side)
        )


def _offers(form: views.Form, button: str) -> bool:
    return any(control.button == button for row in form.rows for control in row.controls)


def _waiting(outlook: Outlook) -> str:
    if outlook.battle.is_over:
        return ending_in_words(outlook.battle)
    return (
        f"Waiting for {some([*map(shortened, outlook.waits_for)])}" if outlook.waits_for else "Waiting for the players"
    )
