"""A battle as a list of entries, with every revision of that list and a cursor for undo."""

from bisect import bisect_left, bisect_right, insort
from collections.abc import Iterable, Mapping, Sequence
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from recordsheet.engine.actions.action import Action
from recordsheet.engine.actions.photos import ERASED, MOST_PICTURE_BYTES, picture_name
from recordsheet.engine.actions.procedure import B, Draft, Supply, attempt
from recordsheet.engine.dice.requests import Answers
from recordsheet.engine.game import Game
from recordsheet.engine.log.entries import REFEREE, Entry, entry_for
from recordsheet.engine.log.entry_list import EntryList
from recordsheet.engine.log.fixture import Fixture
from recordsheet.engine.log.pending import Pending, Ready
from recordsheet.engine.log.photo_album import photos_in
from recordsheet.engine.log.solo_notes import Note
from recordsheet.engine.state.effects import apply
from recordsheet.text.errors import Refusal
from recordsheet.text.limits import LARGEST_FIGURE, Budget
from recordsheet.text.messages import Message

_POSITION = attrgetter("position")


class Revision(Struct, frozen=True, forbid_unknown_fields=True, gc=False):
    """The parent's first `keep` entries, then `added`. Entries and revisions are numbered from 1; 0 is the set-up."""

    parent: int
    keep: int
    added: tuple[int, ...]


class TakenBack(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """A line of the log that tells of an entry that was undone, of dice that were dropped, or of a refused Undo."""

    position: int
    """How many entries come before it."""
    text: Message
    revision: int = 0
    pending: int = 0
    """If Redo brings back this pending action or that revision, the line goes."""
    discloses: bool = False

    @property
    def heading(self) -> str:
        return "Taken back" if self.revision or self.pending else "Undo refused"


class Bookmark(Struct, forbid_unknown_fields=True):
    """The small part of a history that changes in place."""

    cursor: int = 0
    head: int = 0
    """The revision that Redo leads towards."""
    pending: list[Pending] = []
    """In the order of their latest answers."""
    set_aside: list[Pending] = []
    """What Undo or Cancel has taken away, for Redo to bring back."""
    taken_back: list[TakenBack] = []
    """In the order of their positions."""
    undone_by: str = ""
    """Who last undid an entry."""
    ready: list[Ready] = []
    last_pending: int = 0
    """The counter that their ids come from."""
    last_serial: int = 0
    table: str = ""
    """The name under which a laptop keeps the phones' links for this battle. It lets nobody in."""
    receipts: dict[str, int] = {}
    """The number of each phone's latest command. It is saved along with what that did, so none counts twice."""
    budget: Budget = 0
    """What each side may spend, or 0 for no limit."""
    title: str = ""
    """The title that its file was named after. The file's name adds a date, and lacks some characters."""
    played_on: str = ""
    """The day on which play began, as 2026-03-14, or nothing if that is not known."""
    fixture: Fixture | None = None
    """Its place in the campaign that it was begun from. A scenario that is saved from it has none."""
    solo_notes: list[Note] = []
    solo_seed: int = 0
    """It is drawn once, so that the solo opponent decides the same after the battle is reopened."""
    player_throws: bool = False
    """Whether the player would rather throw the solo opponent's dice."""

    def move_to(self, cursor: int) -> None:
        self.cursor = cursor
        if self.fixture is not None:
            self.fixture = self.fixture.but(moves=min(self.fixture.moves + 1, LARGEST_FIGURE))


class History(EntryList[B]):
    def __init__(
        self,
        game: Game[B],
        start: B,
        all_entries: Sequence[Entry] = (),
        revisions: Sequence[Revision] = (),
        bookmark: Bookmark | None = None,
        pictures: Mapping[str, bytes] | None = None,
    ) -> None:
        self.game = game
        self.start = start
        self.all_entries = list(all_entries)
        self.revisions = list(revisions)
        self.bookmark = bookmark or Bookmark()
        self.pictures = dict(pictures or {})
        """Every picture that the battle has held, by name. One that is taken out stays for Undo until it is erased."""
        self._ids: list[int] = []
        self._dropped: list[list[int]] = []
        line = self._line_to(self.bookmark.head)
        done = line.index(self.bookmark.cursor) + 1 if self.bookmark.cursor else 0
        for revision in line[:done]:
            self._enter(self.revisions[revision - 1])
        self._to_redo = line[done:][::-1]
        self.battle = apply(start, (effect for entry in self for effect in entry.effects))

    def attempt(self, action: Action, answers: Answers | None = None, supply: Supply | None = None) -> Draft[B]:
        return attempt(self.game, self.battle, action, answers or Answers(), supply)

    def play(self, action: Action, answers: Answers | None = None, supply: Supply | None = None) -> Entry:
        return self.record(self.attempt(action, answers, supply))

    def record(self, draft: Draft[B], by: str = REFEREE, helpers: Iterable[str] = ()) -> Entry:
        if draft.before is not self.battle:  # Or its effects would undo whatever has happened since it was begun.
            draft = self.attempt(draft.action, draft.answers)
        if draft.request is not None:
            raise Refusal(f"this still needs an answer: {draft.request.title}.")
        entry = entry_for(draft, self.battle, by, helpers)
        self.revise(len(self), [entry], draft.battle)
        return entry

    def revise(self, keep: int, entries: Sequence[Entry], battle: B) -> None:
        """Make a revision of the first `keep` entries and then these, which lead to this battle."""
        known = {id(self.all_entries[entry - 1]): entry for entry in self._ids[keep:]}
        added = []
        for entry in entries:
            if id(entry) not in known:
                self.all_entries.append(entry)
            added.append(known.get(id(entry), len(self.all_entries)))
        self.revisions.append(Revision(self.bookmark.cursor, keep, tuple(added)))
        self._enter(self.revisions[-1])
        self._to_redo.clear()
        self.bookmark.cursor = self.bookmark.head = len(self.revisions)
        self.bookmark.set_aside.clear()
        self.battle = battle

    def keep_picture(self, picture: bytes) -> str:
        """Keep a picture with the battle, and give the name by which to refer to it."""
        name = picture_name(picture)
        if sum(map(len, (self.pictures | {name: picture}).values())) > MOST_PICTURE_BYTES:
            raise Refusal(f"a battle holds at most {MOST_PICTURE_BYTES // 2**20} MiB of pictures in all.")
        self.pictures[name] = picture
        return name

    def photos(self) -> dict[str, int]:
        """Give each photo's turn, by its picture's name. One that was damaged in the file is not in `pictures`."""
        photos = photos_in(self, self.game.moment(self.battle).number)
        return {name: turn for name, turn in photos.items() if self.pictures.get(name) != ERASED}

    def pending(self, pending_id: int) -> Pending | None:
        return next((pending for pending in self.bookmark.pending if pending.id == pending_id), None)

    def keep(self, pending: Pending) -> None:
        if self.pending(pending.id) is None:
            self.bookmark.set_aside.clear()
        if not pending.serial and pending.correcting is None:
            self.bookmark.last_serial += 1
            pending = pending.but(serial=self.bookmark.last_serial)
        self.drop(pending.id)
        self.bookmark.pending.append(pending)
        self.bookmark.last_pending = max(self.bookmark.last_pending, pending.id)

    def drop(self, pending_id: int) -> None:
        self.bookmark.pending = [pending for pending in self.bookmark.pending if pending.id != pending_id]

    def set_aside(self, pending: Pending) -> None:
        self.drop(pending.id)
        self.bookmark.set_aside.append(pending.but(since=self.bookmark.cursor))

    @property
    def can_undo(self) -> bool:
        return bool(self.bookmark.cursor or any(pending.by == REFEREE for pending in self.bookmark.pending))

    @property
    def can_redo(self) -> bool:
        return bool(self._to_redo or self._just_set_aside())

    def undo(self) -> None:
        """Take back whichever came last: one of the referee's half-finished actions, or a revision."""
        if pending := self.newest_pending(REFEREE):
            self.set_aside(pending)
        else:
            self.undo_revision()

    def newest_pending(self, by: str) -> Pending | None:
        """Give the half-finished action that this player answered last, unless an entry has followed it."""
        own = (pending for pending in reversed(self.bookmark.pending) if pending.by == by)
        return next((pending for pending in own if pending.since >= self.bookmark.cursor), None)

    def taken_back_before(self, position: int) -> list[TakenBack]:
        lines = self.bookmark.taken_back
        return lines[bisect_left(lines, position, key=_POSITION) : bisect_right(lines, position, key=_POSITION)]

    def note_taken_back(self, line: TakenBack) -> None:
        insort(self.bookmark.taken_back, line, key=_POSITION)

    def just_added(self) -> Entry | None:
        """Give the last entry, if the latest revision did nothing but add it."""
        revision = self.revisions[self.bookmark.cursor - 1] if self.bookmark.cursor else None
        return self[-1] if revision and len(revision.added) == 1 and not self._dropped[-1] else None

    def just_undone(self) -> Entry | None:
        """Give the entry that Redo would add, if it would do nothing else."""
        revision = self.revisions[self._to_redo[-1] - 1] if self._to_redo and not self._just_set_aside() else None
        adds_one = revision is not None and len(revision.added) == 1 and revision.keep == len(self)
        return self.all_entries[revision.added[0] - 1] if revision and adds_one else None

    def undo_revision(self) -> None:
        if self.bookmark.cursor:
            revision = self.revisions[self.bookmark.cursor - 1]
            self.battle = self._swapped(revision.added, self._dropped[-1])
            self._ids[revision.keep :] = self._dropped.pop()
            self._to_redo.append(self.bookmark.cursor)
            self.bookmark.move_to(revision.parent)
            lines = self.bookmark.taken_back
            lines[:] = [replace(line, position=min(line.position, len(self))) for line in lines]

    def redo(self) -> None:
        lines = self.bookmark.taken_back
        if aside := self._just_set_aside():
            self.bookmark.set_aside.remove(aside)
            self.bookmark.pending.append(aside)
            lines[:] = [line for line in lines if line.pending != aside.id]
        elif self._to_redo:
            revision = self.revisions[self._to_redo[-1] - 1]
            self.battle = self._swapped(self._ids[revision.keep :], revision.added)
            self._enter(revision)
            self.bookmark.move_to(self._to_redo.pop())
            lines[:] = [line for line in lines if line.revision != self.bookmark.cursor]

    def _just_set_aside(self) -> Pending | None:
        here = [pending for pending in self.bookmark.set_aside if pending.since == self.bookmark.cursor]
        return here[-1] if here else None

    def _enter(self, revision: Revision) -> None:
        self._dropped.append(self._ids[revision.keep :])
        self._ids[revision.keep :] = revision.added

    def _line_to(self, revision: int) -> list[int]:
        line = []
        while revision:
            line.append(revision)
            parent = self.revisions[revision - 1].parent
            if not 0 <= parent < revision:
                raise ValueError(f"revision {revision} does not follow an earlier one")
            revision = parent
        return line[::-1]
