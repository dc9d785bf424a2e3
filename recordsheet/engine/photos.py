"""This module covers photos of the table. An entry names its picture, and the history keeps the bytes apart."""

import hashlib
from collections.abc import Iterable

from recordsheet.engine.battle import Action
from recordsheet.engine.entries import Entry, kind_of
from recordsheet.engine.procedure import Draft
from recordsheet.text.errors import Refusal

MOST_PICTURE_BYTES = 256 * 2**20
"""This is for all of a battle's pictures together, and leaves half of the largest file for the game itself."""
ERASED = b""
"""This stands for the bytes of a picture that was out of the battle when the battle was closed."""


class PlacePhoto(Action, frozen=True, kw_only=True, tag="photo"):
    """This action puts a photo with a turn. One that is in the battle already moves there."""

    picture: str
    turn: int


class RemovePhoto(Action, frozen=True, kw_only=True, tag="remove photo"):
    picture: str


def picture_name(picture: bytes) -> str:
    """Name a picture by its bytes, so that it is stored once however often it is added."""
    return hashlib.sha256(picture).hexdigest()


def place_photo(draft: Draft, action: PlacePhoto) -> str:
    period = draft.moment.period
    if action.turn < 1:
        raise Refusal(f"there is no {period} {action.turn}.")
    return f"A photo is put with {period} {action.turn}."


def remove_photo(_: Draft, __: RemovePhoto) -> str:
    return "A photo is taken out."


def placed_in(entries: Iterable[Entry]) -> set[str]:
    """Name every photo that these entries have put with a turn, whatever became of it."""
    placing = kind_of(PlacePhoto)
    return {entry.action["picture"] for entry in entries if entry.action["do"] == placing}


def photos_in(entries: Iterable[Entry], last_turn: int) -> dict[str, int]:
    """Give each photo's turn by its picture's name, in the order of the turns."""
    turns: dict[str, int] = {}
    for entry in entries:
        if entry.stands and entry.action["do"] == kind_of(PlacePhoto):
            # A correction may have taken its turn away.
            turns[entry.action["picture"]] = min(entry.action["turn"], last_turn)
        elif entry.stands and entry.action["do"] == kind_of(RemovePhoto):
            turns.pop(entry.action["picture"], None)
    return dict(sorted(turns.items(), key=lambda photo: photo[1]))
