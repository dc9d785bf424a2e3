"""Turns a history into rows and back again, and rescues what it can of damaged rows."""

from collections.abc import Callable, Sequence
from typing import Protocol, TypeVar

import msgspec
from msgspec.structs import replace

from recordsheet.engine.game import Game
from recordsheet.engine.log.entries import Entry
from recordsheet.engine.log.history import Bookmark, History, Revision
from recordsheet.engine.state.effects import check_names
from recordsheet.engine.state.record import Record
from recordsheet.files.battle.migrations import FORMAT, MIGRATIONS, migrated
from recordsheet.files.battle.pictures import Pictures, stripped
from recordsheet.files.battle.rows import BOOKMARK, GAME, START, Rows
from recordsheet.files.games import GameFiles, files_for
from recordsheet.games import key_of_text, name_of
from recordsheet.text.errors import Refusal, at

T = TypeVar("T")

FAULTS = (ValueError, LookupError, TypeError, AttributeError, RecursionError, msgspec.MsgspecError)
"""What reading damaged rows, or applying damaged effects, can raise."""


class Damaged(Refusal):
    """A battle's file is damaged, and has been left as it is. `rescued` is what could be read, if anything."""

    def __init__(self, message: str, rescued: History | None = None) -> None:
        super().__init__(message)
        self.rescued = rescued


class Logged(Protocol):
    """A history or a campaign's ledger. Entries and revisions are only added to, and the bookmark changes in place."""

    pictures: dict[str, bytes]

    @property
    def game(self) -> Game: ...
    @property
    def start(self) -> msgspec.Struct: ...
    @property
    def all_entries(self) -> Sequence[msgspec.Struct]: ...
    @property
    def revisions(self) -> Sequence[Revision]: ...
    @property
    def bookmark(self) -> msgspec.Struct: ...


class GameRow(Record, frozen=True, kw_only=True, omit_defaults=True):
    game: str
    format: int
    text: str = ""
    """The game file, if the game was read from one."""

    @classmethod
    def of(cls, game: Game) -> "GameRow":
        files = files_for(game.key)
        return cls(game=name_of(game.key), format=files.format, text=files.text)

    @property
    def files(self) -> GameFiles:
        with at("the game file inside it" if self.text else ""):
            return files_for(key_of_text(self.text) if self.text else self.game)

    def files_unless_newer(self, noun: str) -> GameFiles:
        files = self.files
        if self.format > files.format:
            raise Refusal(
                f"the {noun} is in {files.game.title} format {self.format}, from a newer Recordsheet. "
                f"This one reads format {files.format}."
            )
        return files


def rows_of(history: Logged) -> Rows:
    rows = rows_since(history, 0, 0)
    rows.battle[:0] = [msgspec.json.encode(GameRow.of(history.game)), msgspec.json.encode(history.start)]
    rows.pictures = Pictures(dict(history.pictures))
    return rows


def rows_since(history: Logged, entries: int, revisions: int) -> Rows:
    """Encode only what a save adds: the bookmark, and the entries and revisions after the first so many."""
    return Rows(
        battle=[msgspec.json.encode(history.bookmark)],
        entries=[msgspec.json.encode(entry) for entry in history.all_entries[entries:]],
        revisions=[msgspec.json.encode(revision) for revision in history.revisions[revisions:]],
    )


def up_to_date(rows: Rows, stored_format: int) -> Rows:
    """Migrate first what all games share, and then what is the game's own. Rows that need nothing are returned."""
    try:
        rows = migrated(rows, [MIGRATIONS[step] for step in range(stored_format, FORMAT)])
        stored = msgspec.json.decode(rows.battle[GAME], type=GameRow)
        files = stored.files_unless_newer("battle")
        rows = migrated(rows, [files.migrations[step] for step in range(stored.format, files.format)])
        return rows if stored_format == FORMAT else _with_stripped_pictures(rows)
    except FAULTS:
        raise Damaged("the battle is damaged, and its set-up cannot be read.") from None


def _with_stripped_pictures(rows: Rows) -> Rows:
    """Take the metadata out of every picture. Each keeps the name by which the entries know it."""
    bare = {name: stripped(picture) for name, picture in rows.pictures.whole.items()}
    return replace(rows, pictures=replace(rows.pictures, whole=bare))


def restore(rows: Rows) -> History:
    """Build the history from rows that are up to date, or raise `Damaged` with what can be read."""
    try:
        game = msgspec.json.decode(rows.battle[GAME], type=GameRow).files.game
        start = msgspec.json.decode(rows.battle[START], type=game.battle_type)
    except FAULTS as error:
        raise Damaged(f"the battle is damaged, and its set-up cannot be read ({error}).") from None
    faults, pictures = list(rows.faults), rows.pictures.whole
    entries = decoded(rows.entries, "entries", lambda body: _entry(game, body), faults)
    revisions = decoded(rows.revisions, "revisions", msgspec.json.Decoder(Revision).decode, faults)
    whole = whole_revisions(revisions, len(entries))
    bookmark = Bookmark(whole, whole)
    try:
        bookmark = msgspec.json.decode(rows.battle[BOOKMARK], type=Bookmark)
        if not faults and whole == len(revisions):
            return History(game, start, entries, revisions, bookmark, pictures)
    except FAULTS:
        pass
    rescued = rescue(
        lambda last: History(game, start, entries, revisions[:last], Bookmark(last, last), pictures),
        min(whole, bookmark.cursor),
    )
    rescued.bookmark.fixture = bookmark.fixture
    place = f" at {faults[0]}" if faults else ""
    raise Damaged(f"the battle is damaged{place}. Its first {len(rescued)} entries can be read.", rescued)


_ENTRY = msgspec.json.Decoder(Entry)


def _entry(game: Game, body: bytes) -> Entry:
    """Decode and check an entry. Undone ones are checked too, so that Redo never meets an unknown name."""
    entry = _ENTRY.decode(body)
    game.check_names(entry.action)
    for effect in entry.effects:
        check_names(game.battle_type, effect)
    return entry


def decoded(bodies: list[bytes], table: str, decode: Callable[[bytes], T], faults: list[str]) -> list[T]:
    found: list[T] = []
    try:
        for body in bodies:
            found.append(decode(body))
    except FAULTS as error:
        faults.append(f"row {len(found) + 1} of its {table} table ({error})")
    return found


def whole_revisions(revisions: list[Revision], entries: int) -> int:
    """Count the first revisions that name only entries and parents that are there."""
    lengths = [0]
    for revision in revisions:
        fits = 0 <= revision.parent < len(lengths) and 0 <= revision.keep <= lengths[revision.parent]
        if not (fits and all(1 <= entry <= entries for entry in revision.added)):
            break
        lengths.append(revision.keep + len(revision.added))
    return len(lengths) - 1


def rescue(history_to: Callable[[int], T], last: int) -> T:
    """Find the latest revision, up to this one, whose effects can all be applied."""
    rescued, low, high = history_to(0), 1, max(0, last)
    trying = high
    while low <= high:
        try:
            rescued, low = history_to(trying), trying + 1
        except FAULTS:
            high = trying - 1
        trying = (low + high) // 2
    return rescued
