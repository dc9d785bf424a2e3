"""Photos of the table. An entry names its picture, and the history keeps the bytes apart."""

import hashlib

from recordsheet.engine.actions.action import SetUpAction
from recordsheet.engine.actions.procedure import Draft
from recordsheet.text.errors import Refusal
from recordsheet.text.messages import Message, say

MOST_PICTURE_BYTES = 256 * 2**20
"""The limit for all of a battle's pictures together. It leaves half of the largest file for the game itself."""
ERASED = b""
"""Stands for the bytes of a picture that was out of the battle when the battle was closed."""


class PlacePhoto(SetUpAction, frozen=True, kw_only=True, tag="photo"):
    """Puts a photo with a turn. One that is in the battle already moves there."""

    picture: str
    turn: int


class RemovePhoto(SetUpAction, frozen=True, kw_only=True, tag="remove photo"):
    picture: str


def picture_name(picture: bytes) -> str:
    """Name a picture by its bytes, so that it is stored once however often it is added."""
    return hashlib.sha256(picture).hexdigest()


def place_photo(draft: Draft, action: PlacePhoto) -> Message:
    period = draft.moment.period
    if action.turn < 1:
        raise Refusal(f"there is no {period} {action.turn}.")
    return say("A photo is put with {period} {turn}.", period=say(period), turn=action.turn)


def remove_photo(_: Draft, __: RemovePhoto) -> Message:
    return say("A photo is taken out.")
