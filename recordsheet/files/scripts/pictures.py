"""Reads a scenario's picture, from the script's own folder or from inside the script, and writes it into one."""

import base64
import os
from pathlib import Path, PureWindowsPath

from recordsheet.engine.actions.photos import picture_name
from recordsheet.files.disk import in_any_case, read_bytes
from recordsheet.files.pictures import NotAPicture, without_metadata
from recordsheet.files.toml import Table, take_key
from recordsheet.text.errors import Refusal, at
from recordsheet.text.limits import Prose
from recordsheet.text.reading import read
from recordsheet.text.words import quoted

LARGEST_PICTURE = 10 * 2**20


def take_picture(table: Table, folder: Path, notices: list[str]) -> dict[str, bytes]:
    """Remove a script's keys for its picture, and give the picture's pixels by its name, if it has a picture."""
    name, data = take_key(table, "picture", ""), take_key(table, "picture_data")
    with at("picture"):
        name = read(Prose, name)
    if name and data is not None:
        raise Refusal('"picture" and "picture_data" are both given. A scenario has one picture, so take one out.')
    if data is not None:
        with at("picture_data"):
            return _bare(_unpacked(data), notices)
    if not name:
        return {}
    with at("picture"), at(quoted(name)):
        return _bare(read_bytes(_inside(folder, name), LARGEST_PICTURE), notices)


def _inside(folder: Path, name: str) -> Path:
    """A script may come from a stranger, and must not reach the player's other files."""
    written = PureWindowsPath(name)  # This knows both kinds of slash, and drives too.
    if written.anchor:
        raise Refusal("this is a full path. Put the picture in the script's folder, and give its path from there.")
    if ".." in written.parts:
        raise Refusal('a path with ".." may lead out of the script\'s folder. Put the picture in that folder.')
    path = Path(os.path.realpath(in_any_case(folder, written.parts)))
    if not path.is_relative_to(os.path.realpath(folder)):
        raise Refusal("this is a link that leads out of the script's folder. Put the picture itself there.")
    return path


def _unpacked(data: object) -> bytes:
    text = take_key(data, "base64") if isinstance(data, dict) else None
    if not isinstance(text, str):
        raise Refusal('this must be a table, with the picture as text in its key "base64".')
    if isinstance(data, dict) and data:
        raise Refusal(f"{quoted(next(iter(data)))} is not a known key here. Put it above [picture_data].")
    try:
        picture = base64.b64decode("".join(text.split()), validate=True)
    except ValueError:
        raise Refusal("this is not base64, so the file has been damaged or cut short.") from None
    if len(picture) > LARGEST_PICTURE:
        raise Refusal(f"the picture is too large: the most is {LARGEST_PICTURE // 2**20} MiB.")
    return picture


def _bare(picture: bytes, notices: list[str]) -> dict[str, bytes]:
    """One that cannot be decoded would keep its metadata, so it is left out. The scenario can be played without it."""
    try:
        return {picture_name(picture): without_metadata(picture)}
    except NotAPicture:
        raise
    except Refusal as refusal:
        notices.append(f"The set-up picture is left out: {refusal}")
        return {}


def packed(picture: bytes) -> str:
    """Give the picture as TOML. It is a table so that it can come last, out of a reader's way."""
    return f"\n[picture_data]\nbase64 = '''\n{base64.encodebytes(picture).decode()}'''\n" if picture else ""
