"""A desk is one client's place at the table. The window has one, and so has each phone."""

from collections.abc import Iterator
from contextlib import contextmanager

from recordsheet.engine.actions.action import Action
from recordsheet.engine.dice.requests import Answers
from recordsheet.engine.state.battle import Battle, Unit
from recordsheet.engine.state.record import kind_of
from recordsheet.engine.state.viewer import Viewer
from recordsheet.play.desks import permissions, wording
from recordsheet.play.desks.follower import Follower
from recordsheet.play.desks.moves import Moves
from recordsheet.play.desks.open_form import OpenForm
from recordsheet.play.desks.open_forms import OpenForms
from recordsheet.play.desks.overview import Overview, SharedOverviews
from recordsheet.play.desks.panel import Notifier, Panel
from recordsheet.play.desks.redactor import Redactor
from recordsheet.play.desks.review import Review
from recordsheet.play.desks.roles import LAPTOP, Role
from recordsheet.play.desks.view import View
from recordsheet.play.desks.view_builder import build_view
from recordsheet.play.forms.controls import Offer
from recordsheet.play.forms.question_form import QuestionForm
from recordsheet.play.games import BLIP_COMMANDS, FormCommand, UnitCommand
from recordsheet.play.session.live import LiveBattle
from recordsheet.play.session.order import StillUnderWay
from recordsheet.text.errors import Refusal


class Desk:
    """The window sends its desk commands, and draws `view` whenever the listeners are told.

    A remote desk is one that is given `shared` overviews. It plays through `moves`, listens to nothing, and catches up
    only when it is next asked something.
    """

    def __init__(
        self, live: LiveBattle, role: Role = LAPTOP, viewer: Viewer | None = None, shared: SharedOverviews | None = None
    ) -> None:
        self.live, self.role, self._shared = live, role, shared
        self.viewer = viewer or role.viewer
        """Whose secrets it shows. A shared laptop acts as the referee, and yet shows none."""
        notifier = Notifier()
        self.listeners, self.command = notifier.listeners, notifier.command
        self.forms = OpenForms(live, role, lambda: self.redactor().viewer, is_remote=shared is not None)
        self.moves = Moves(live, role, self.forms, self.overview)
        self.panel = Panel(live, role.by, self.forms, self.redactor, notifier)
        self._follower = None if shared else Follower(live, role.by, self.forms, self.panel, notifier)

    def leave(self) -> None:
        if self._follower:
            self._follower.stop()
        self.forms.close()

    # What is showing

    def overview(self) -> Overview:
        return self._shared[self.role] if self._shared else Overview(self.live, self.role, self.viewer)

    def redactor(self) -> Redactor:
        return self.overview().redactor

    @property
    def form(self) -> OpenForm:
        return self.panel.form

    @property
    def dice(self) -> OpenForm | Review:
        return self.panel.dice

    @property
    def shown_battle(self) -> Battle:
        return self.redactor().battle(self.panel.battle)

    @property
    def unit(self) -> Unit | None:
        return self.panel.unit

    def view(self, onlooker: Viewer | None = None) -> View:
        """Give what the desk shows, or what it shows to somebody who only looks on, such as the table display."""
        overview = Overview(self.live, self.role, onlooker or self.viewer)
        return build_view(self.live, overview, self.panel, to_an_onlooker=onlooker is not None)

    # Forms

    def show_unit(self, unit_id: int) -> None:
        with self.command():
            self.panel.unit_id = unit_id

    def show_form(self, form_id: str, *, takes_caret: bool = True) -> OpenForm:
        return self.panel.show_form(form_id, takes_caret=takes_caret)

    def begin(self, form_id: str, **choices: object) -> OpenForm:
        """Open a form, and type these choices into it in order."""
        with self.command(), self.choosing(self.show_form(form_id)) as form:
            for key, typed in choices.items():
                form.type_in(key, str(typed))
            return form

    def show_action(self, action: Action, answers: Answers) -> OpenForm | None:
        form_id = self.live.game_play.form_making(kind_of(type(action)))
        if form_id is None and self.live.history.attempt(action, answers).request is None:
            return None
        form_id = form_id or QuestionForm.id
        with self.command():
            self.forms[form_id].load(action, answers)
            return self.show_form(form_id)

    @contextmanager
    def choosing(self, form: OpenForm | None = None) -> Iterator[OpenForm]:
        """Give the form to make choices in. Afterwards the sheet goes to the unit that they concern."""
        with self.command():
            yield form or self.form
            self.panel.show_concerned_unit()

    @contextmanager
    def rolling(self) -> Iterator[None]:
        """Give dice inside this. The sheet first goes to the unit that they concern, where their damage will show."""
        with self.command():
            if isinstance(self.dice, OpenForm) and self.form.may_start:
                self.panel.show_concerned_unit()
            yield

    def reading(self, typed: str) -> tuple[str, str]:
        """Say how dice that are being typed would be understood, and in which tone."""
        dice = self.dice
        if dice.request is None:
            return "", ""
        return wording.reading(dice.request, dice.answers, typed, dice.narrator, retyping=dice.is_retyping)

    def press(self, offer_id: str, form_id: str | None = None) -> None:
        """Press one of a form's own buttons."""
        offer = (self.forms[form_id] if form_id else self.form).control(offer_id)
        if not isinstance(offer, Offer) or offer.action is None:
            raise Refusal(f"there is nobody for {offer.label} yet.")
        self.play(offer.action)

    def take_up(self, serial: int) -> None:
        """Open an action that a phone has begun. Whichever of the two answers first counts."""
        pending = next((each for each in self.live.history.bookmark.pending if each.serial == serial), None)
        if pending is None:
            raise Refusal("that has already been finished or cancelled.")
        with self.command():
            self.panel.return_to(pending)

    def cancel(self) -> None:
        """Drop the dice or the correction that is under way."""
        with self.command():
            if not self.panel.in_the_past:
                self.live.pending.cancel(self.form.pending_id, self.role.by)
                self.forms.reset([self.panel.form_id])
            self.show_form(self.panel.form_id)

    def undo(self) -> None:
        """Take back the last thing done here. A phone's half-finished action goes only if it is open here."""
        pending = None if self.panel.in_the_past else self.form.pending
        if pending is not None and permissions.undo_cancels(self.role, pending):
            self.cancel()
        else:
            self.live.undo(self.role.by)

    # Actions from outside the forms

    def play(self, action: Action) -> None:
        """Play an action at once, or open it in its form if it needs dice. One that is under way keeps its answers."""
        with self.command():
            if begun := self.live.order.repeats_of(action):
                self.panel.return_to(begun[0])
                if self.form.draft and self.form.draft.request is None:
                    self.form.go_on()
                return
            self.live.settle_before(action, self.role.by)
            try:
                draft = self.live.attempt(action)
            except StillUnderWay as refusal:
                self.panel.return_to(self.live.under_way[refusal.pending_id])
                raise
            # Calling time asks what ending the turn does, so either takes over the other's answers.
            endings = self.live.order.duplicates_of(action) if isinstance(action, self.live.game_play.ends_turn) else []
            if draft.request is None:
                self.live.play(action, self.role.by)
            elif (form := self.show_action(action, endings[-1].answers if endings else Answers())) and form.sealed:
                form.go_on()
            elif form and form.is_recordsheets_to_answer:
                self.live.pending.commit(form.pending_id)

    def run(self, command: UnitCommand | FormCommand) -> None:
        if isinstance(command, FormCommand):
            self.press(command.offer, command.form)
        else:
            unit = self.chosen_unit(may_be_covered=command.menu == "battle" or command in BLIP_COMMANDS)
            self.play(command.action(self.redactor().without_unseen(self.live.battle), unit))

    def chosen_unit(self, *, may_be_covered: bool = False) -> Unit:
        if self.unit and self.unit.masked and not may_be_covered:
            raise Refusal(f"{self.unit.name} is covered. Its side can uncover it with Battle ▸ Hidden reserves.")
        unit = self.live.battle.units.get(self.unit.id) if self.unit else None
        if unit is None:
            raise Refusal("there is no unit yet. Add one from the Unit menu.")
        return unit

    def next_phase(self) -> None:
        stage = self.live.game_play.stage_at(self.live.battle, self.panel.form_id)
        if stage.next_action is None:
            place, form = self.live.game_play.stage(self.live.battle).phase, self.form
            is_open = not self.panel.in_the_past and self.panel.form_id == self.live.game_play.phases[place].form
            if is_open and form.draft and (form.sealed or form.draft.request is None):
                with self.rolling():
                    form.go_on()
            else:
                self.go_to_phase(place)
            return
        with self.command():
            entries = len(self.live.history)
            self.play(stage.next_action)
            # The form may have been ahead of the battle or behind it, and must now catch up.
            if len(self.live.history) > entries and self._follower:
                self._follower.show_likeliest()

    def go_to_phase(self, place: int) -> None:
        play = self.live.game_play
        with self.command():
            action = play.phases[place].action
            if action is not None and place != play.stage(self.live.battle).phase:
                self.play(action)
            self.show_form(play.phases[place].form)
