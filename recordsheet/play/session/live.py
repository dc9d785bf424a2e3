"""The live battle is the only writer of the game in progress. Each command saves, and then announces a change."""

from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from random import Random, SystemRandom

from recordsheet.engine.actions.action import Action
from recordsheet.engine.actions.edits import RenameSide, sets_up
from recordsheet.engine.actions.photos import PlacePhoto, RemovePhoto
from recordsheet.engine.actions.procedure import Draft, Supply, app_dice
from recordsheet.engine.actions.undo_request import AskToUndo
from recordsheet.engine.dice.requests import Answers, Request, Roll
from recordsheet.engine.dice.typed_dice import retake, take
from recordsheet.engine.log.entries import REFEREE, Entry, maker
from recordsheet.engine.log.history import Bookmark, History, TakenBack
from recordsheet.engine.log.pending import Correcting, How, Pending
from recordsheet.engine.state.battle import Battle
from recordsheet.engine.state.hidden import as_known_to_all
from recordsheet.engine.state.record import kind_of, plain
from recordsheet.files.battle.keeper import BATTLES, Keeper, Rescue
from recordsheet.files.scripts.campaigns import veterans
from recordsheet.files.scripts.forces import named_start
from recordsheet.files.scripts.playback import Playback
from recordsheet.files.scripts.script import Script
from recordsheet.play.games import play_for
from recordsheet.play.session.change import Change
from recordsheet.play.session.owners import acting_side, answerers, dice_of
from recordsheet.play.session.taking_back import line_for_dropping, line_for_undo
from recordsheet.play.session.under_way import Ticket, UnderWay, name_of
from recordsheet.text.errors import Refusal
from recordsheet.text.messages import Narrator


class StillUnderWay(Refusal):
    """Refuses an action because of a half-finished one."""

    def __init__(self, pending_id: int, message: str) -> None:
        super().__init__(message)
        self.pending_id = pending_id


class LiveBattle:
    def __init__(self, keeper: Keeper, rng: Random | None = None) -> None:
        self.keeper = keeper
        self.history, self.game = keeper.history, keeper.history.game
        self.game_play = play_for(self.game.key)
        self.under_way = UnderWay(self.history)
        self.rng = rng or SystemRandom()
        self.listeners: list[Callable[[Change], object]] = []
        self.came_from: LiveBattle | None = None
        """The battle that was left in order to build this force."""
        self.is_force = False
        """While a force has one side, its title and its file go by that side's name."""

    @classmethod
    def new(cls, history: History, title: str, rng: Random | None = None, folder: str = BATTLES) -> "LiveBattle":
        history.bookmark.table = ""  # A copy of a battle is another battle, with links of its own.
        return cls(Keeper(history, title, folder), rng)

    @classmethod
    def of(cls, script: Script, rng: Random | None = None) -> "LiveBattle":
        return cls.new(script.history_from(named_start(script)), script.title, rng)

    @classmethod
    def open(cls, path: Path, rng: Random | None = None, folder: str = BATTLES) -> "LiveBattle":
        return cls(Keeper.open(path, folder), rng)

    @property
    def battle(self) -> Battle:
        return self.history.battle

    @property
    def budget(self) -> int:
        return self.history.bookmark.budget

    def set_budget(self, budget: int) -> None:
        self.history.bookmark.budget = budget
        self.save()

    # Actions

    def attempt(self, action: Action) -> Draft:
        """Work out an action without changing anything."""
        self._check(action)
        return self.history.attempt(action)

    def _check(self, action: Action) -> None:
        """Refuse to close a turn or an activation while dice are under way, since they would land in the next."""
        play = self.game_play
        play.check(self.battle, action)
        if not isinstance(action, (*play.ends_turn, *play.ends_step)):
            return
        rivals = self._rivals(action)
        for pending in self.history.bookmark.pending:
            form = play.form_making(pending.action["do"])
            if form and pending.correcting is None and pending not in rivals:
                raise StillUnderWay(
                    pending.id,
                    f"dice are still under way in {form}, begun by {maker(pending.by)}. Finish or cancel that first.",
                )

    def settle_before(self, action: Action, by: str) -> None:
        """Record any dice that this player has left at a last question, since he is playing on without answering it."""
        for pending, draft in self._left_unanswered(action, by):
            self._record(pending, draft)

    def _left_unanswered(self, action: Action, by: str) -> Iterator[tuple[Pending, Draft]]:
        if sets_up(plain(action)):
            return
        play = self.game_play
        sides = play.sides_for(self.battle, action) or [acting_side(self.battle, action)]
        for pending in list(self.history.bookmark.pending):
            draft = (
                None if pending.correcting or pending.action == plain(action) else self.under_way.by_default(pending)
            )
            if draft is not None and (
                by == pending.by == REFEREE or set(answerers(self.under_way.draft(pending))) & set(sides)
            ):
                yield pending, draft

    def play(self, action: Action, by: str = REFEREE) -> Entry:
        """Play an action that needs no dice."""
        self.settle_before(action, by)
        draft = self.attempt(action)
        with self._changing(by, finished=draft):
            return self.history.record(draft, by)

    def play_steps(self, script: Script, first: int, end: int) -> None:
        """Play a run of a script's steps, on a battle that stands just before the first of them."""
        playback = Playback(script)
        playback.play_all(but_last=len(script.steps) - first)
        playback.history = self.history
        with self._changing(REFEREE):
            playback.play_all(but_last=len(script.steps) - end)

    def undo(self, by: str = REFEREE) -> None:
        """Take back this player's half-finished action if that came last, or else the latest revision."""
        if pending := self.history.newest_pending(by):
            self._set_aside(pending, by)
        else:
            self.take_back(by)

    def take_back(self, by: str) -> None:
        """Undo the last entry, and leave alone whatever others have begun since."""
        line = line_for_undo(self.history, by)
        with self._changing(by):
            self.history.undo_revision()
            self._log(line)

    def _log(self, line: TakenBack | None) -> None:
        if line is not None:
            self.history.bookmark.taken_back.append(line)

    def redo(self, by: str = REFEREE) -> None:
        with self._changing(by):
            self.history.redo()

    # Photos

    def add_photo(self, picture: bytes, turn: int, by: str = REFEREE) -> str:
        """Put a picture with a turn, and give its name."""
        name = self.history.keep_picture(picture)
        self.move_photo(name, turn, by)
        return name

    def move_photo(self, name: str, turn: int, by: str = REFEREE) -> None:
        self.play(PlacePhoto(picture=name, turn=turn), by)

    def remove_photo(self, name: str, by: str = REFEREE) -> None:
        self.play(RemovePhoto(picture=name), by)

    # Half-finished actions

    def begin(self, action: Action, answers: Answers | None = None, by: str = REFEREE) -> int:
        """Begin an action that may need dice, and give its id."""
        return self.under_way.begin(action, answers or Answers(), by)

    def declare(self, action: Action, by: str, app_rolls_for: Collection[str] = ()) -> int:
        """Begin an action for the whole table to see and answer, and give its id. It may be over at once.

        If the table does it together, and it has been begun already, this joins in that one.
        """
        self.settle_before(action, by)
        self.attempt(action)
        begun = self._rivals(action)
        pending = begun[0] if begun else self.under_way[self.begin(action, by=by)]
        if begun and (advisor := self.game_play.advisor_making(pending.action["do"])):
            pending = pending.but(action=plain(advisor.joined(self.battle, self.game.action(pending.action), action)))
        self._go_on(pending.but(declared=True).leaving_to_the_app(app_rolls_for), finishes=True)
        return pending.id

    def _rivals(self, action: Action) -> list[Pending]:
        """List whatever is under way that would do this same thing over again."""
        if not action.parties.table:
            return []
        ends_turn = self.game_play.ends_turn
        kinds = {kind_of(kind) for kind in (ends_turn if isinstance(action, ends_turn) else [type(action)])}
        kept = self.history.bookmark.pending
        return [pending for pending in kept if pending.correcting is None and pending.action["do"] in kinds]

    def awaited(self, pending: Pending) -> list[str]:
        """List the sides whose phones have yet to add their part of an action."""
        advisor = self.game_play.advisor_making(pending.action["do"])
        if advisor is None or pending.by == REFEREE or not pending.declared or pending.answers.values:
            return []
        return advisor.awaited(self.battle, self.game.action(pending.action))

    def give(self, pending_id: int, answers: Answers, by: str, app_rolls_for: Collection[str] = ()) -> None:
        """Go on with these answers in place of those that a pending action had."""
        pending = self.under_way[pending_id]
        self._go_on(
            pending.but(answers=answers).crediting(by, pending).leaving_to_the_app(app_rolls_for), finishes=True
        )

    def commit(self, pending_id: int) -> None:
        """Settle a pending action's choices, so that what follows from them may be shown."""
        self._go_on(self.under_way[pending_id].but(declared=True), finishes=True)

    def take_back_dice(self, pending_id: int, keys: Collection[str]) -> None:
        pending = self.under_way[pending_id]
        self._update(pending.but(answers=pending.answers.without(keys), declared=True))

    def draft(self, pending_id: int) -> Draft:
        pending = self.under_way[pending_id]
        if pending.correcting is not None:
            return self.under_way.draft(pending)
        self._check(self.game.action(pending.action))
        return self.under_way.draft(pending)

    def choose(self, pending_id: int, action: Action) -> None:
        """Change what a pending action means to do. Its dice stay."""
        pending = self.under_way[pending_id]
        if plain(action) != pending.action:
            self._update(pending.but(action=plain(action)))

    def answer(
        self, ticket: Ticket, given: str | Mapping[str, int], narrator: Narrator | None = None, *, finishes: bool = True
    ) -> bool:
        """Answer as a player types it, or with values by key. One that comes twice or too late gives False."""

        def added(request: Request, answers: Answers) -> Answers:
            return take(request, given, answers, narrator) if isinstance(given, str) else answers.given(given)

        return self._reply(ticket, added, finishes)

    def roll(self, ticket: Ticket, *, finishes: bool = True) -> bool:
        """Let the app answer one request."""

        def rolled(request: Request, answers: Answers) -> Answers:
            if (supplied := app_dice(self.rng)(request, answers)) is None:
                raise Refusal("the app cannot know this one. Type it.")
            return supplied

        return self._reply(ticket, rolled, finishes)

    def roll_all(self, pending_id: int) -> None:
        """Let the app roll all that is left. It stops at anything that a player must decide."""
        pending = self.under_way[pending_id]
        if (waiting := self.under_way.waiting(pending)) is not None:
            rolled = self.under_way.answered(pending, waiting.answers, self._dice_alone(waiting.request))
            pending = rolled.crediting(REFEREE, pending)
        self._go_on(pending, finishes=True)

    def _dice_alone(self, asked: Request | None) -> Supply:
        """Roll the dice, but not those that a player may withhold, unless he is being asked for them now."""
        dice = app_dice(self.rng, deciding=False)

        def supply(request: Request, answers: Answers) -> Answers | None:
            is_unseen = isinstance(request, Roll) and request.is_optional and request != asked
            return None if is_unseen else dice(request, answers)

        return supply

    def retype(self, pending_id: int, roll: Roll, typed: str) -> None:
        """Replace the dice of a roll that has been made. With nothing typed, the app rolls it again."""
        pending = self.under_way[pending_id]
        self._update(pending.but(answers=roll.thrown_by_app(retake(roll, typed, pending.answers), self.rng)))

    def overrule(self, pending_id: int, key: str, value: int | None) -> None:
        """Change a choice or a result. None leaves it to the rules again."""
        pending = self.under_way[pending_id]
        answers = pending.answers.without([key]) if value is None else pending.answers.given({key: value})
        self._update(pending.but(answers=answers))

    def note(self, pending_id: int, text: str) -> None:
        pending = self.under_way[pending_id]
        self._update(pending.but(answers=pending.answers.but(note=" ".join(text.split()))))

    def finish(self, pending_id: int) -> None:
        """Apply what has all its answers. A changed entry first goes on to have the later ones worked out."""
        self._finish(self.under_way[pending_id])

    def cancel(self, pending_id: int, by: str = REFEREE) -> None:
        """Drop a pending action. Redo brings its dice back."""
        kept = self.history.pending(pending_id)
        self.under_way.drop(pending_id)
        if kept is not None:
            self._set_aside(kept, by)

    def _set_aside(self, pending: Pending, by: str) -> None:
        with self._changing(pending.by, pending=pending.id):
            self._log_dropping(pending, by)
            self.history.set_aside(pending)

    def _log_dropping(self, pending: Pending, by: str, *, always: bool = False) -> None:
        if pending.correcting is None and not isinstance(self.game.action(pending.action), AskToUndo):
            with suppress(Refusal):  # Its units have left the battle.
                self._log(line_for_dropping(self.history, pending, self.under_way.draft(pending), by, always=always))

    def correct(self, position: int, how: How, by: str = REFEREE) -> int:
        """Begin a correction of the entry at this position, and give its id."""
        entry = self.history[position]
        correcting = Correcting(entry=self.history.number_at(position), how=how, reviewing=how != "change")
        return self.under_way.begin(self.game.action(entry.action), entry.answers, by, correcting)

    def insert(self, position: int, action: Action, by: str = REFEREE) -> int:
        """Begin a forgotten action that belongs before the entry at this position, and give its id."""
        correcting = Correcting(entry=self.history.number_at(position), how="insert")
        return self.under_way.begin(action, Answers(), by, correcting)

    def _reply(self, ticket: Ticket, added: Callable[[Request, Answers], Answers], finishes: bool) -> bool:
        pending = self.under_way.get(ticket.pending)
        waiting = self.under_way.waiting(pending) if pending else None
        if pending is None or waiting is None or waiting.request is None:
            return False
        if name_of(waiting.request, waiting.answers) != ticket.request:
            return False
        answered = self.under_way.answered(pending, added(waiting.request, waiting.answers))
        self._go_on(answered.crediting(REFEREE, pending), finishes)
        return True

    def _go_on(self, pending: Pending, finishes: bool) -> None:
        """The last die applies an action. A correction always waits to be looked at."""
        if self.awaited(pending):
            self._update(pending)
            return
        if pending.app_rolls_for:
            supply = dice_of(pending.app_rolls_for, self.under_way.draft(pending), self.rng)
            pending = self.under_way.answered(pending, pending.answers, supply)
        if finishes and pending.correcting is None and self.under_way.waiting(pending) is None:
            self._finish(pending)
        else:
            self._update(pending)

    def _finish(self, pending: Pending) -> None:
        if pending.correcting is None:
            self._apply(pending)
        elif pending.correcting.reviewing:
            with self._changing(pending.by, pending=pending.id):
                self.under_way.correction(pending).commit(by=pending.by)
                self.under_way.drop(pending.id)
        else:
            self._update(pending.but(correcting=pending.correcting.but(reviewing=True)))

    def _apply(self, pending: Pending) -> None:
        action = self.game.action(pending.action)
        if isinstance(action, AskToUndo):
            self._answer_undo_request(pending, action)
            return
        if any(other.id != pending.id for other, _ in self._left_unanswered(action, pending.by)):
            self._update(pending.but(declared=True))
            self.settle_before(action, pending.by)
            self._go_on(self.under_way[pending.id], finishes=True)
            return
        self._check(action)
        self._record(pending, self.under_way.draft(pending))

    def _record(self, pending: Pending, draft: Draft) -> None:
        with self._changing(pending.by, pending=pending.id, finished=draft):
            self.history.record(draft, pending.by, pending.given_by.values())
            self.under_way.drop(pending.id)

    def _answer_undo_request(self, pending: Pending, request: AskToUndo) -> None:
        draft = self.under_way.draft(pending)
        with self._changing(pending.by, pending=pending.id):
            self.under_way.drop(pending.id)
            if not draft.facts["allowed"]:
                self._log(TakenBack(position=len(self.history), text=draft.sentence))
        if draft.facts["allowed"] and request.revision == self.history.bookmark.cursor:
            self.take_back(pending.by)

    def _update(self, pending: Pending) -> None:
        was_kept = self.under_way.is_kept(pending.id)
        self.under_way.update(pending)
        if was_kept or self.under_way.is_kept(pending.id):
            self._announce(Change(by=pending.by, pending=pending.id, rescue=self.keeper.save()))

    # The file

    def save(self) -> None:
        self._announce(Change(by=REFEREE, rescue=self.keeper.save()))

    def name_table(self, name: str) -> None:
        """Save the name under which the laptop keeps this battle's links."""
        self.history.bookmark.table = name
        self.save()

    def check_file(self) -> None:
        """Make sure that the file still holds this game, and try again if the last save failed."""
        trouble = self.keeper.trouble
        if self.keeper.path is not None or trouble:
            rescue = self.keeper.save()
            if rescue is not None or trouble != self.keeper.trouble:
                self._announce(Change(by=REFEREE, rescue=rescue))

    def save_as(self, path: Path) -> None:
        self._announce(Change(by=REFEREE, rescue=self.keeper.save_as(path)))

    def close(self) -> None:
        self.keeper.close()
        if self.came_from is not None:
            self.came_from.close()

    # Forces

    def begin_force(self, history: History, title: str) -> "LiveBattle":
        """Leave this battle open, and go off to build a force."""
        force = LiveBattle.new(history, title, self.rng)
        force.is_force = True
        force.came_from, self.came_from = self.came_from, None
        if force.came_from is None:
            force.came_from = self
        else:
            self.close()
        return force

    def name_empty_force(self, name: str) -> None:
        """Name a force that has no unit yet to bear its name."""
        self.is_force = True
        if self.battle.past_battles:  # It has lost all its units, and its record must follow the name.
            self.play(RenameSide(side=self.battle.past_battles[0].side, name=name))
        self.keeper.rename(name)
        self._announce(Change(by=REFEREE))

    def retitle(self, title: str) -> None:
        if title != self.keeper.title:
            self.keeper.rename(title)
            self._announce(Change(by=REFEREE))

    def carry_on(self, side: str) -> "LiveBattle":
        force = veterans(self.history, self.keeper.title, side)
        if not as_known_to_all(force).units:
            raise Refusal("this side has no survivors. Show a sheet of the side to carry on.")
        return self.begin_force(History(self.game, force, bookmark=Bookmark(budget=self.budget)), f"{side}, survivors")

    def back_to_play(self) -> "LiveBattle":
        """Give the battle to play on with. A force of one side is no battle, so that is the one that was left."""
        if self.came_from is not None and len(self.battle.sides()) < 2:
            return self.leave_force()
        if self.came_from is not None:
            self.came_from.close()
            self.came_from = None
        self.is_force = False
        return self

    def leave_force(self) -> "LiveBattle":
        """Close this force, and give the battle that was left for it."""
        left, self.came_from = self.came_from, None
        assert left is not None
        self.close()
        return left

    @contextmanager
    def _changing(self, by: str, *, pending: int | None = None, finished: Draft | None = None) -> Iterator[None]:
        before, cursor = self.battle.units, self.history.bookmark.cursor
        sides = self.battle.sides() if self.is_force else []
        for rival in self._rivals(finished.action) if finished else ():
            if rival.id != pending:  # Or the next turn would end too, as soon as that one had its answers.
                if rival.answers.values:
                    self._log_dropping(rival, by, always=True)
                self.under_way.drop(rival.id)
        yield
        if self.is_force:
            self._follow_name(sides)
        after = self.battle.units
        units = frozenset(key for key in before.keys() | after.keys() if before.get(key) is not after.get(key))
        self.under_way.follow(by, units)
        for request in [each for each in self.history.bookmark.pending if each.action["do"] == kind_of(AskToUndo)]:
            if request.action["revision"] != self.history.bookmark.cursor:
                self.under_way.drop(request.id)
        rescue: Rescue | None = self.keeper.save()
        moved = cursor != self.history.bookmark.cursor
        self._announce(Change(by=by, battle=moved, units=units, pending=pending, finished=finished, rescue=rescue))

    def _follow_name(self, sides_before: list[str]) -> None:
        sides = self.battle.sides()
        if len(sides) == 1 and sides != sides_before and sides[0] != self.keeper.title:
            self.keeper.rename(sides[0])

    def _announce(self, change: Change) -> None:
        for listener in list(self.listeners):
            listener(change)
