"""What a desk is looking at: a form, a past entry or its correction, with one unit's sheet and the caret."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from recordsheet.engine.log.pending import How, Pending
from recordsheet.engine.state.battle import Battle, Unit
from recordsheet.engine.state.hidden import masking
from recordsheet.engine.state.record import kind_of
from recordsheet.play.desks.open_form import OpenForm
from recordsheet.play.desks.open_forms import OpenForms
from recordsheet.play.desks.redactor import Redactor
from recordsheet.play.desks.review import Review
from recordsheet.play.desks.view import DICE, Caret
from recordsheet.play.forms.advisor import TARGET
from recordsheet.play.forms.question_form import QuestionForm
from recordsheet.play.session.live import LiveBattle
from recordsheet.text.errors import Refusal


class Notifier:
    def __init__(self) -> None:
        self.listeners: list[Callable[[], object]] = []
        self._commands_running = 0

    @contextmanager
    def command(self) -> Iterator[None]:
        """Tell the listeners once, at the end of whatever is done inside."""
        self._commands_running += 1
        try:
            yield
        finally:
            self._commands_running -= 1
            if not self._commands_running:
                for listener in list(self.listeners):
                    listener()


class Panel:
    def __init__(
        self, live: LiveBattle, by: str, forms: OpenForms, redactor: Callable[[], Redactor], notifier: Notifier
    ) -> None:
        self._live, self._by, self._forms, self._redactor, self._command = live, by, forms, redactor, notifier.command
        self.form_id = live.game_play.likeliest_form(live.history)
        self.position: int | None = None
        """The past entry that is open."""
        self.correction: OpenForm | Review | None = None
        self.unit_id: int | None = None
        self.caret = Caret()
        self._past: Battle | None = None
        self._last_picked = (0, 0)
        """The unit that was last clicked, and the revision at which it was."""

    @property
    def form(self) -> OpenForm:
        """Give the form that takes choices now, which may be one that corrects a past entry."""
        return self.correction if isinstance(self.correction, OpenForm) else self._forms[self.form_id]

    @property
    def dice(self) -> OpenForm | Review:
        """Give whatever takes dice now."""
        return self.correction or self._forms[self.form_id]

    @property
    def in_the_past(self) -> bool:
        return self.correction is not None or self._past is not None

    @property
    def battle(self) -> Battle:
        """Give the battle for the sheets to show, with its secrets still in it."""
        return self._past if self._past is not None and self.correction is None else self.dice.battle

    @property
    def unit(self) -> Unit | None:
        """Give the unit whose sheet is showing, which for a covered blip is its stand-in."""
        units, unseen = self.battle.units, self._redactor().unseen
        if unseen:
            units = masking(self.battle, unseen).units
        return units.get(self.unit_id or 0) or next(iter(units.values()), None)

    @property
    def progress(self) -> str:
        """Name how far play has got here. It changes with each entry and each answer, but not with a form's choices."""
        dice = self.dice
        return f"{self._live.history.bookmark.cursor} {self.position} {type(dice).__name__} {len(dice.answers.values)}"

    def show_form(self, form_id: str, *, takes_caret: bool = True) -> OpenForm:
        with self._command():
            self.leave_the_past()
            if form_id != self.form_id and self.form_id in self._forms.opened:
                self._forms.opened[self.form_id].put_away()
            self.form_id = form_id
            if takes_caret:
                self.move_caret(self.form.caret())
            if self.form.may_start:
                self.show_concerned_unit()
            return self.form

    def pick_unit(self, unit_id: int, part: str = "") -> None:
        """Show a unit that was clicked, and hand it to the form.

        An enemy becomes the target if a part of its figure was clicked, once the player has begun on the form, or
        during an activation. Any other unit becomes the one that acts, and so does the target at a second click.
        """
        with self._command():
            self.unit_id = unit_id
            if self.in_the_past or self.form.under_way:
                return
            form, unit = self.form, self._live.battle.unit(unit_id)
            actor, is_target = form.advisor.actor(), form.advisor.roles().get(unit_id) == TARGET
            is_enemy = actor is not None and not self._live.battle.are_friends(actor.side, unit.side)
            click = unit_id, self._live.history.bookmark.cursor
            is_aiming = form.touched or form.advisor.is_actors_go()
            if is_enemy and (part or (is_aiming and not (is_target and self._last_picked == click))):
                form.advisor.take_target(unit_id, part)
            elif not form.advisor.take_actor(unit_id):
                return
            self._last_picked = click
            if unit_id in form.advisor.hidden_units():
                self.unit_id = None
            form.changed()
            following = form.advisor.after_a_click()
            self.move_caret(following.id if following else DICE)

    def return_to(self, pending: Pending) -> None:
        form_id = self._live.game_play.form_making(pending.action["do"])
        if pending.correcting is None:
            self._forms[form_id or QuestionForm.id].take_up(pending.id)
            self.show_form(form_id or QuestionForm.id)
            return
        try:
            self.position = self._live.history.position_of(pending.correcting.entry)
        except Refusal:  # Its entry has gone, and so there is nothing left to correct.
            self.forget_the_past()
            self._live.under_way.drop(pending.id)
            return
        if pending.correcting.reviewing or form_id is None:
            self.correction = Review(self._live, pending.id, self._redactor)
            self.move_caret(DICE)
        else:
            self.correction = self._forms.new(form_id)
            self.correction.take_up(pending.id)
            self.move_caret(self.correction.caret())
            self.show_concerned_unit()

    def show_concerned_unit(self) -> None:
        self.unit_id = next(iter(self.form.roles()), self.unit_id)

    def move_caret(self, control_id: str, *, insists: bool = True) -> None:
        self.caret = Caret(self.caret.number + 1, control_id, insists)

    # The past

    def look_back(self, position: int) -> None:
        if position >= len(self._live.history):
            self.back_to_now()
            return
        with self._command():
            self.leave_the_past()
            self.position, self._past = position, self._live.history.battle_after(position + 1)
            parties = self._live.game.parties(self._live.history[position].action)
            if (shown := parties.target or parties.actor) in masking(self._past, self._redactor().unseen).units:
                self.unit_id = shown

    def back_to_now(self) -> None:
        self.show_form(self.form_id)

    def correct(self, position: int, how: How = "change") -> None:
        if (how == "change" and self.form_of(position) is None) or self._is_correcting(position, how):
            return
        with self._command():
            self.leave_the_past()
            self.return_to(self._live.under_way[self._live.pending.correct(position, how, self._by)])

    def _is_correcting(self, position: int, how: How) -> bool:
        pending = self._live.under_way.get(self.correction.pending_id) if self.correction else None
        return bool(pending and pending.correcting and (self.position, pending.correcting.how) == (position, how))

    def correct_open_entry(self, how: How) -> None:
        if self.position is not None:
            self.correct(self.position, how)

    def insert_shot(self) -> None:
        """Open the form for a forgotten shot, which goes before the entry that is open."""
        position, attack = self.position, self._live.game.attack
        form_id = self._live.game_play.form_making(kind_of(attack)) if attack else None
        if position is None or form_id is None:
            raise Refusal("open the log, and click the entry that the forgotten shot came before.")
        if self._is_correcting(position, "insert") or self.form.is_inserting:
            return
        with self._command():
            self.leave_the_past()
            form = self._forms.new(form_id)
            form.ready_to_insert(position)
            self.position, self.correction = position, form
            self.move_caret(form.caret())
            self.show_concerned_unit()

    def correct_last(self) -> None:
        for position, _ in self._live.history.standing_backwards():
            if self.form_of(position) is not None:
                self.correct(position)
                return
        raise Refusal("nothing has been played that could be corrected.")

    def form_of(self, position: int) -> str | None:
        """Name the form that corrects an entry. A private one has none here, since the form would show its words."""
        stored = self._live.history[position].action
        form_id = self._live.game_play.form_making(stored["do"])
        is_open = form_id is not None and self._redactor().viewer.may_read(self._live.game.action(stored).secret_of)
        return form_id if is_open else None

    def leave_the_past(self) -> None:
        """Go back to the present, and cancel any correction."""
        correction = self.correction
        self.forget_the_past()
        if correction is not None:
            self._live.pending.cancel(correction.pending_id)

    def forget_the_past(self) -> None:
        self.correction = self.position = self._past = None
