"""Guards the files that are at a path which a player names for an output."""

import sqlite3
from collections.abc import Sequence
from pathlib import Path

from recordsheet.files.battle.file import is_campaign
from recordsheet.files.battle.journal import settle_journal
from recordsheet.files.earlier import is_worth_keeping, keep_if_there
from recordsheet.text.errors import Refusal
from recordsheet.text.words import listed

_KINDS = {
    ".battle": "a battle",
    ".campaign": "a campaign",
    ".toml": "a design or a script",
    ".pdf": "a PDF",
    **dict.fromkeys((".csv", ".tsv", ".xlsx", ".xls", ".ods"), "a table"),
    **dict.fromkeys((".md", ".txt", ".json"), "a text file"),
    **dict.fromkeys((".png", ".jpg", ".jpeg", ".webp", ".tif", ".tiff", ".gif", ".bmp"), "a picture"),
}


def refuse_other_ending(path: Path, endings: Sequence[str]) -> None:
    """A folder has no endings. One that is no kind's, as in "Red vs. Blue", is just part of the name."""
    ending = path.suffix.lower()
    if ending in _KINDS and ending not in endings:
        advice = f"This one must end in {listed(endings, 'or')}" if endings else "Name a folder"
        raise Refusal(f"{path}: {ending} is the ending of {_KINDS[ending]}, so nothing was written. {advice}.")


def make_way(path: Path) -> Path | None:
    """Keep a copy of whatever work is at this path, which may be a battle, and give the copy's path."""
    if is_worth_keeping(path):
        if is_campaign(path):
            raise Refusal(f"{path}: a campaign is never written over. Choose another name.")
        try:
            settle_journal(path)  # A battle that was cut off in mid-save is whole only once this is done.
        except (sqlite3.Error, OSError) as error:
            raise Refusal(f"{path}: it was cut off in mid-save, and cannot be mended: {error}.") from None
    return keep_if_there(path)
