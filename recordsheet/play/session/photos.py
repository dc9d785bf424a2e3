"""Adds, moves and removes the photos of a battle."""

from recordsheet.engine.actions.photos import PlacePhoto, RemovePhoto
from recordsheet.play.session.live import LiveBattle


def add_photo(live: LiveBattle, picture: bytes, turn: int) -> str:
    """Put a picture with a turn, and give its name."""
    name = live.history.keep_picture(picture)
    move_photo(live, name, turn)
    return name


def move_photo(live: LiveBattle, name: str, turn: int) -> None:
    live.play(PlacePhoto(picture=name, turn=turn))


def remove_photo(live: LiveBattle, name: str) -> None:
    live.play(RemovePhoto(picture=name))
