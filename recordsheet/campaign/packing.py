"""Packs a whole battle into one of a campaign's attachments, and gets it out again. Its photos are left behind."""

import zlib

import msgspec

from recordsheet.campaign.entries import TakenIn
from recordsheet.campaign.ledger import Ledger
from recordsheet.engine.actions.photos import ERASED
from recordsheet.engine.log.history import History
from recordsheet.engine.log.photo_album import placed_in
from recordsheet.files.battle.migrations import FORMAT
from recordsheet.files.battle.restoring import FAULTS, restore, rows_of, up_to_date
from recordsheet.files.battle.rows import Rows
from recordsheet.text.errors import Refusal, at

LARGEST_UNPACKED = 2**27

_Packed = tuple[int, list[bytes], list[bytes], list[bytes]]


def packed(history: History) -> bytes:
    rows = rows_of(history)
    whole = msgspec.msgpack.encode((FORMAT, rows.battle, rows.entries, rows.revisions))
    if len(whole) > LARGEST_UNPACKED:
        raise Refusal(f"the battle is too large for a campaign: the most is {LARGEST_UNPACKED // 2**20} MiB.")
    return zlib.compress(whole)


def unpacked(ledger: Ledger, taken: TakenIn) -> History:
    with at(taken.result.title):
        try:
            whole = zlib.decompressobj().decompress(ledger.pictures[taken.copy], LARGEST_UNPACKED)
            stored_format, *tables = msgspec.msgpack.decode(whole, type=_Packed)
        except (*FAULTS, zlib.error):
            raise Refusal(
                "the campaign's copy of this battle is damaged. Its result still counts, "
                "and taking in the battle's own file again mends the copy."
            ) from None
        history = restore(up_to_date(Rows(tables[0], tables[1], tables[2]), min(max(stored_format, 1), FORMAT)))
    history.pictures = dict.fromkeys(placed_in(history.all_entries), ERASED)
    if taken.picture in ledger.pictures:
        history.pictures[history.battle.scenario.picture] = ledger.pictures[taken.picture]
    return history
