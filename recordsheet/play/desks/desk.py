"""A desk is one client's place at the table: the forms that it has open, and the sheet or entry that it looks at.

The window has one. It sends the desk commands, and draws the desk's view whenever it is told that this has changed.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from recordsheet.engine.actions.action import Action
from recordsheet.engine.actions.edits import Edit
from recordsheet.engine.dice.requests import Answers
from recordsheet.engine.log.entries import REFEREE
from recordsheet.engine.log.pending import How, Pending
from recordsheet.engine.state.battle import Battle, Unit
from recordsheet.engine.state.record import kind_of
from recordsheet.engine.state.viewer import EVERYTHING, Viewer
from recordsheet.play.desks import wording
from recordsheet.play.desks.open_form import OpenForm
from recordsheet.play.desks.redactor import Redactor
from recordsheet.play.desks.review import Review
from recordsheet.play.desks.showing import Showing
from recordsheet.play.desks.view import DICE, Caret, LogLine, View
from recordsheet.play.forms.advisor import TARGET
from recordsheet.play.forms.controls import Offer
from recordsheet.play.forms.question_form import QuestionForm
from recordsheet.play.games import FormCommand, UnitCommand
from recordsheet.play.session.change import Change
from recordsheet.play.session.live import LiveBattle
from recordsheet.play.session.order import StillUnderWay
from recordsheet.text.errors import Refusal


class Desk:
    def __init__(self, live: LiveBattle, role: str = REFEREE, viewer: Viewer = EVERYTHING) -> None:
        self.live, self.role = live, role
        self.viewer = viewer
        """Whose secrets it shows. A shared laptop acts as the referee, and yet shows none."""
        self.listeners: list[Callable[[], object]] = []
        self.position: int | None = None
        """The past entry that is open."""
        self.correction: OpenForm | Review | None = None
        self._past: Battle | None = None
        self._forms: dict[str, OpenForm] = {}
        self._out_of_date: set[str] = set()
        self._likeliest = self._title = live.game_play.likeliest_form(live.history)
        self._turn = live.game.moment(live.battle).turn
        self._unit_id: int | None = None
        self._last_picked = 0
        self._caret = Caret()
        self._commands_running = 0
        self._known = {pending.id for pending in self._own_pending()}
        live.listeners.append(self._follow)
        if self._known:
            self._return_to(self._own_pending()[-1])
        else:
            self._move_caret(self.form.caret())

    def leave(self) -> None:
        self.live.listeners.remove(self._follow)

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

    # What is showing

    def redactor(self, viewer: Viewer | None = None) -> Redactor:
        return Redactor(self.live.game_play, self.live.battle, viewer or self.viewer)

    @property
    def form(self) -> OpenForm:
        """Give the form that takes choices now, which may be one that corrects a past entry."""
        return self.correction if isinstance(self.correction, OpenForm) else self._form(self._title)

    @property
    def dice(self) -> OpenForm | Review:
        """Give whatever takes dice now."""
        return self.correction or self._form(self._title)

    @property
    def in_the_past(self) -> bool:
        return self.correction is not None or self._past is not None

    @property
    def shown_battle(self) -> Battle:
        return self.redactor().battle(self._whole_battle())

    def _whole_battle(self) -> Battle:
        return self._past if self._past is not None and self.correction is None else self.dice.battle

    @property
    def unit(self) -> Unit | None:
        """Give the unit whose sheet is showing."""
        units, unseen = self._whole_battle().units, self.redactor().unseen
        if self._unit_id in units and self._unit_id not in unseen:
            return units[self._unit_id]
        return next((unit for unit in units.values() if unit.id not in unseen), None)

    def log_line(self, position: int) -> LogLine | None:
        """A log can be very long, so its lines are asked for one by one rather than put in the view."""
        history, log = self.live.history, self.redactor().log
        entry = log.entry(history[position], with_working=False) if position < len(history) else None
        above = history.taken_back_before(position)
        heading = above[-1].heading if above else ""
        return wording.log_row(position, entry, log.narrator.each(line.text for line in above), heading)

    @property
    def log_length(self) -> int:
        """What was taken back after the last entry has a row of its own."""
        history = self.live.history
        return len(history) + bool(history.taken_back_before(len(history)))

    def view(self, onlooker: Viewer | None = None) -> View:
        """Give what the desk shows, or what it shows to somebody who only looks on, such as the table display."""
        unit = self.unit
        showing = Showing(
            live=self.live,
            role=self.role,
            redactor=self.redactor(onlooker),
            title=self._title,
            form=self.form,
            correction=self.correction,
            position=self.position,
            in_the_past=self.in_the_past,
            battle=self._whole_battle(),
            unit_id=unit.id if unit else None,
            caret=self._caret,
        )
        return showing.view(to_an_onlooker=onlooker is not None)

    # Forms

    def show_unit(self, unit_id: int) -> None:
        with self.command():
            self._unit_id = unit_id

    def show_form(self, title: str, *, takes_caret: bool = True) -> OpenForm:
        with self.command():
            self._leave_the_past()
            if title != self._title and self._title in self._forms:
                self._forms[self._title].put_away()
            self._title = title
            if takes_caret:
                self._move_caret(self.form.caret())
            if self.form.touched or not self.form.advisor.needs_a_touch:
                self._watch()
            return self.form

    def begin(self, title: str, **choices: object) -> OpenForm:
        """Open a form, and type these choices into it in order."""
        with self.command(), self.choosing(self.show_form(title)) as form:
            for key, typed in choices.items():
                form.type_in(key.replace("_", " "), str(typed))
            return form

    def show_action(self, action: Action, answers: Answers) -> OpenForm | None:
        title = self.live.game_play.form_making(kind_of(type(action)))
        if title is None and self.live.history.attempt(action, answers).request is None:
            return None
        title = title or QuestionForm.title
        with self.command():
            self._form(title).load(action, answers)
            return self.show_form(title)

    @contextmanager
    def choosing(self, form: OpenForm | None = None) -> Iterator[OpenForm]:
        """Give the form to make choices in. Afterwards the sheet goes to the unit that they concern."""
        with self.command():
            yield form or self.form
            self._watch()

    @contextmanager
    def rolling(self) -> Iterator[None]:
        """Give dice inside this. The sheet first goes to the unit that they concern, where their damage will show."""
        with self.command():
            if isinstance(self.dice, OpenForm) and (self.form.touched or not self.form.advisor.needs_a_touch):
                self._watch()
            yield

    def reading(self, typed: str) -> tuple[str, str]:
        """Say how dice that are being typed would be understood, and in which tone."""
        dice = self.dice
        return (
            wording.reading(dice.request, dice.answers, typed, dice.narrator, retyping=dice.is_retyping)
            if dice.request
            else ("", "")
        )

    def overrule(self, key: str, value: int | None) -> None:
        with self.choosing() as form:
            form.touch()
            self.live.pending.overrule(form.pending_id, key, value)
            form.work_out()

    def note(self, text: str) -> None:
        with self.choosing() as form:
            if form.pending is not None:
                form.touch()
                self.live.pending.note(form.pending_id, text)
                form.work_out()

    def pick_unit(self, unit_id: int, part: str = "") -> None:
        """Show a unit that was clicked, and hand it to the form.

        An enemy becomes the target if a part of its figure was clicked, or once the player has begun on the form. Any
        other unit becomes the one that acts, and so does the target at a second click.
        """
        with self.command():
            self._unit_id = unit_id
            if self.in_the_past or self.form.under_way:
                return
            form, unit = self.form, self.live.battle.unit(unit_id)
            actor, is_target = form.advisor.actor(), form.advisor.roles().get(unit_id) == TARGET
            is_enemy = actor is not None and actor.side != unit.side
            if is_enemy and (part or (form.touched and not (is_target and self._last_picked == unit_id))):
                form.advisor.take_target(unit_id, part)
            elif not form.advisor.take_actor(unit_id):
                return
            self._last_picked = unit_id
            if unit_id in form.advisor.hidden_units():
                self._unit_id = None
            form.changed()
            following = form.advisor.after_a_click()
            self._move_caret(following.key if following else DICE)

    def press(self, key: str, title: str | None = None) -> None:
        """Press one of a form's own buttons."""
        offer = (self._form(title) if title else self.form).control(key)
        if not isinstance(offer, Offer) or offer.action is None:
            raise Refusal(f"there is nobody for {key} yet.")
        self.play(offer.action)

    def take_up(self, pending_id: int) -> None:
        """Open an action that a phone has begun. Whichever of the two answers first counts."""
        with self.command():
            self._return_to(self.live.under_way[pending_id])

    def cancel(self) -> None:
        """Drop the dice or the correction that is under way."""
        with self.command():
            if not self.in_the_past:
                self.live.pending.cancel(self.form.pending_id, self.role)
                self._set_up(self.form)
            self.show_form(self._title)

    def undo(self) -> None:
        """Take back the last thing done here. A phone's half-finished action goes only if it is open here."""
        pending = None if self.in_the_past else self.form.pending
        if pending is not None and pending.by != self.role and self.role in pending.given_by.values():
            self.cancel()
        else:
            self.live.undo(self.role)

    # Actions from outside the forms

    def play(self, action: Action) -> None:
        """Play an action at once, or open it in its form if it needs dice."""
        with self.command():
            self.live.settle_before(action, self.role)
            try:
                draft = self.live.attempt(action)
            except StillUnderWay as refusal:
                self.take_up(refusal.pending_id)
                raise
            if draft.request is None:
                self.live.play(action, self.role)
            elif (form := self.show_action(action, Answers())) and form.advisor.sealed():
                form.go_on()

    def run(self, command: UnitCommand | FormCommand) -> None:
        if isinstance(command, FormCommand):
            self.press(command.offer, command.form)
        else:
            self.play(command.action(self.redactor().without_unseen(self.live.battle), self.chosen_unit()))

    def chosen_unit(self) -> Unit:
        unit = self.live.battle.units.get(self.unit.id) if self.unit else None
        if unit is None:
            raise Refusal("there is no unit yet. Add one from the Unit menu.")
        return unit

    def next_phase(self) -> None:
        stage = self.live.game_play.stage_at(self.live.battle, self._title)
        if stage.next_action is None:
            self.go_to_phase(self.live.game_play.stage(self.live.battle).phase)
            return
        with self.command():
            entries = len(self.live.history)
            self.play(stage.next_action)
            # The form may have been ahead of the battle or behind it, and must now catch up.
            if len(self.live.history) > entries and self._title != self._likeliest and not self.form.under_way:
                self.show_form(self._likeliest)

    def go_to_phase(self, place: int) -> None:
        play = self.live.game_play
        with self.command():
            action = play.phases[place].action
            if action is not None and place != play.stage(self.live.battle).phase:
                self.play(action)
            self.show_form(play.phases[place].form)

    # The past

    def look_back(self, position: int) -> None:
        if position >= len(self.live.history):
            self.back_to_now()
            return
        with self.command():
            self._leave_the_past()
            self.position, self._past = position, self.live.history.battle_after(position + 1)
            parties = self.live.game.parties(self.live.history[position].action)
            if (shown := parties.target or parties.actor) and shown not in self.redactor().unseen:
                self._unit_id = shown

    def back_to_now(self) -> None:
        self.show_form(self._title)

    def correct(self, position: int, how: How = "change") -> None:
        if how == "change" and self._form_of(position) is None:
            return
        with self.command():
            self._leave_the_past()
            self._return_to(self.live.under_way[self.live.pending.correct(position, how, self.role)])

    def correct_open_entry(self, how: How) -> None:
        if self.position is not None:
            self.correct(self.position, how)

    def insert_shot(self) -> None:
        """Open the form for a forgotten shot, which goes before the entry that is open."""
        position, attack = self.position, self.live.game.attack
        title = self.live.game_play.form_making(kind_of(attack)) if attack else None
        if position is None or title is None:
            raise Refusal("open the log, and click the entry that the forgotten shot came before.")
        with self.command():
            self._leave_the_past()
            form = self._new_form(title)
            form.ready_to_insert(position)
            self.position, self.correction = position, form
            self._move_caret(form.caret())
            self._watch()

    def correct_last(self) -> None:
        for position, _ in self.live.history.standing_backwards():
            if self._form_of(position) is not None:
                self.correct(position)
                return
        raise Refusal("nothing has been played that could be corrected.")

    def _form_of(self, position: int) -> str | None:
        return self.live.game_play.form_making(self.live.history[position].action["do"])

    def _leave_the_past(self) -> None:
        correction, self.correction, self.position, self._past = self.correction, None, None, None
        if correction is not None:
            self.live.pending.cancel(correction.pending_id)

    # Following the battle

    def _own_pending(self) -> list[Pending]:
        return [pending for pending in self.live.history.bookmark.pending if pending.by == self.role]

    def _form(self, title: str) -> OpenForm:
        if title not in self._forms:
            self._forms[title] = self._new_form(title)
            self._out_of_date.add(title)
        self._forms[title].look_with(self.redactor().viewer)
        if title in self._out_of_date:
            self._out_of_date.remove(title)
            self._set_up(self._forms[title])
        return self._forms[title]

    def _new_form(self, title: str) -> OpenForm:
        advisor = self.live.game_play.advisor(title)(self.live.history, self.live.battle)
        advisor.viewer = self.redactor().viewer
        return OpenForm(self.live, advisor, self.role)

    def _set_up(self, form: OpenForm) -> None:
        """Go back to any dice that wait for this form, or else fill in the likeliest action."""
        for pending in reversed(self._own_pending()):
            if pending.correcting is None and pending.action["do"] in form.advisor.kinds():
                form.take_up(pending.id)
                return
        form.ready()

    def _return_to(self, pending: Pending) -> None:
        title = self.live.game_play.form_making(pending.action["do"])
        if pending.correcting is None:
            self._form(title or QuestionForm.title).take_up(pending.id)
            self.show_form(title or QuestionForm.title)
            return
        try:
            self.position = self.live.history.position_of(pending.correcting.entry)
        except Refusal:  # Its entry has gone, and so there is nothing left to correct.
            self.correction = self.position = self._past = None
            self.live.under_way.drop(pending.id)
            return
        if pending.correcting.reviewing or title is None:
            self.correction = Review(self.live, pending.id, self.redactor)
            self._move_caret(DICE)
        else:
            self.correction = self._new_form(title)
            self.correction.take_up(pending.id)
            self._move_caret(self.correction.caret())
            self._watch()

    def _follow(self, change: Change) -> None:
        with self.command():
            own = self._own_pending()
            open_ids = {form.pending_id for form in [*self._forms.values(), self.correction] if form is not None}
            returned = [pending for pending in own if pending.id not in self._known | open_ids]
            self._known = {pending.id for pending in own}
            self._follow_correction(change)
            if change.battle:
                self._follow_battle(change)
            else:
                self._follow_dice(change)
            if self._title == QuestionForm.title and self._form(self._title).pending is None:
                self._title = self._likeliest
            if returned and change.pending is None:  # Redo has brought it back.
                self._leave_the_past()
                self._return_to(returned[-1])

    def _is_from_elsewhere(self, change: Change) -> bool:
        return change.finished is not None and change.by != self.role

    def _follow_correction(self, change: Change) -> None:
        if self.correction is not None and not self.correction.pending_id and not change.battle:
            return  # A shot to insert is still being chosen.
        if self.correction is None and self._is_from_elsewhere(change):
            return  # One more entry at the end is no reason to stop reading an earlier one.
        pending = self.live.under_way.get(self.correction.pending_id) if self.correction else None
        if self.correction is None or pending is None or pending.correcting is None:
            if self.correction is not None or (change.battle and self.in_the_past):
                self.correction = self.position = self._past = None
                self._move_caret(self.form.caret())
        elif change.battle and not self.live.under_way.is_kept(pending.id):
            self._leave_the_past()
        elif change.battle or pending.correcting.reviewing:
            self._return_to(pending)
        elif change.pending == pending.id:
            self.correction.work_out()

    def _follow_dice(self, change: Change) -> None:
        for title, form in self._forms.items():
            if form.pending_id and form.pending is None:
                self._out_of_date.add(title)
            elif form.pending_id == change.pending and change.by != self.role:
                form.follow_elsewhere()
            elif form.pending_id == change.pending or (form.pending_id and not form.under_way):
                form.work_out()
        if self._title in self._out_of_date and not self.in_the_past:
            self._move_caret(self.form.caret(), insists=False)

    def _follow_battle(self, change: Change) -> None:
        history, form = self.live.history, self._forms.get(self._title) or self._form(self._title)
        turn, self._turn = self._turn, self.live.game.moment(history.battle).turn
        is_new_turn = turn != self._turn
        done = change.finished if change.pending == form.pending_id else None
        self._out_of_date = set(self._forms) - {self._title}
        # A choice made before a turn ended, or before its crewman held fire, is no longer the likeliest.
        played = change.by == self.role and not (len(history) and history[-1].action["do"] == kind_of(Edit))
        is_gone = bool(form.pending_id) and form.pending is None
        if done is not None or is_gone:
            self._set_up(form)
        elif form.under_way or (form.touched and not (is_new_turn or played)):
            form.refresh()
        else:
            self._set_up(form)
        was, self._likeliest = self._likeliest, self.live.game_play.likeliest_form(history)
        is_in_use = form.under_way or (form.touched and self._is_from_elsewhere(change))
        if (is_new_turn or was != self._likeliest or (played and form.advisor.hands_over())) and not is_in_use:
            self._title = self._likeliest
        if self.in_the_past:
            return
        if done is None and self._is_from_elsewhere(change):
            if self.form is not form:
                self._move_caret(self.form.caret(), insists=False)
            return  # The sheet stays where it is, since somebody may be typing on it.
        target = done.action.parties.target if done else 0
        if done is not None or self.form is not form or not form.touched:
            self._move_caret(self.form.caret(), insists=done is not None)
        if target:
            self._unit_id = target  # The target's sheet stays in view, with the damage on it.
        elif done is not None or (self.form is not form and not self.form.advisor.needs_a_touch):
            self._watch()

    def _watch(self) -> None:
        self._unit_id = next(iter(self.form.roles()), self._unit_id)

    def _move_caret(self, key: str, *, insists: bool = True) -> None:
        self._caret = Caret(self._caret.number + 1, key, insists)
