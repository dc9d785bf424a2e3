"""The .campaign file, which has a battle's tables and is kept by the same code."""

import operator
from functools import reduce
from pathlib import Path
from typing import Any

import msgspec

from recordsheet.campaign.entries import Entry, TakenIn, stored_entries
from recordsheet.campaign.ledger import Bookmark, Ledger, Opening
from recordsheet.engine.game import Game
from recordsheet.engine.log.history import Revision
from recordsheet.files.battle.file import LogFile
from recordsheet.files.battle.keeper import FileKeeper
from recordsheet.files.battle.kinds import Kind
from recordsheet.files.battle.migrations import FORMAT
from recordsheet.files.battle.restoring import FAULTS, Damaged, GameRow, decoded, rescue, whole_revisions
from recordsheet.files.battle.rows import BOOKMARK, GAME, START, Rows
from recordsheet.files.disk import home, make_folder, unused_path
from recordsheet.text.errors import Refusal

CAMPAIGNS = "campaigns"
MOST_ENTRIES = 50_000


class DamagedCampaign(Damaged):
    """`live.rescued` goes on from what could be read, in a new file."""

    def __init__(self, message: str, ledger: Ledger) -> None:
        super().__init__(message)
        self.ledger = ledger


def entry_decoder(game: Game) -> msgspec.json.Decoder[Entry]:
    kinds: list[Any] = list(stored_entries(game.unit_type, type(game.battle_type().house_rules)).values())
    return msgspec.json.Decoder(reduce(operator.or_, kinds))


def opening_type(game: Game) -> type[Opening]:
    generic: Any = Opening
    kind: type[Opening] = generic[type(game.battle_type().house_rules)]
    return kind


def _restore(rows: Rows) -> Ledger:
    if max(len(rows.entries), len(rows.revisions)) > MOST_ENTRIES:
        raise Refusal(f"it has too many entries: the most is {MOST_ENTRIES:,}.")
    try:
        game = msgspec.json.decode(rows.battle[GAME], type=GameRow).files_unless_newer("campaign").game
        opening = msgspec.json.decode(rows.battle[START], type=opening_type(game))
    except FAULTS as error:
        raise Damaged(f"the campaign is damaged, and its set-up cannot be read ({error}).") from None
    faults, attached = list(rows.faults), rows.pictures.whole
    entries = decoded(rows.entries, "entries", entry_decoder(game).decode, faults)
    revisions = decoded(rows.revisions, "revisions", msgspec.json.Decoder(Revision).decode, faults)
    whole = whole_revisions(revisions, len(entries))
    bookmark = Bookmark("Campaign", whole, whole)
    try:
        bookmark = msgspec.json.decode(rows.battle[BOOKMARK], type=Bookmark)
        if not faults and whole == len(revisions) and 0 <= bookmark.cursor <= bookmark.head <= whole:
            return Ledger(game, opening, bookmark, entries, revisions, attached)
    except FAULTS:
        pass
    rescued = rescue(
        lambda last: Ledger(game, opening, Bookmark(bookmark.title, last, last), entries, revisions[:last], attached),
        min(whole, bookmark.cursor),
    )
    place = f" at {faults[0]}" if faults else ""
    message = f"the campaign is damaged{place}. Its first {len(rescued.campaign.log)} entries can be read."
    raise DamagedCampaign(message, rescued)


def _attachments(ledger: Ledger) -> set[str]:
    return {name for entry in ledger.all_entries if isinstance(entry, TakenIn) for name in (entry.copy, entry.picture)}


class CampaignFile(LogFile[Ledger]):
    kind = Kind[Ledger](
        noun="campaign",
        formats={FORMAT},
        up_to_date=lambda rows, stored_format: rows,
        restore=_restore,
        pictures_named=_attachments,
    )


class CampaignKeeper(FileKeeper[Ledger, CampaignFile]):
    _file_type = CampaignFile
    _ours = "this one"

    @staticmethod
    def _title_at(path: Path, history: Ledger) -> str:
        return history.bookmark.title

    def _new_path(self) -> Path:
        return unused_path(make_folder(home() / self._folder), self.title, CampaignFile.kind.suffix)
