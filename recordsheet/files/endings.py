"""Refuses an output whose name ends as another kind of file's does."""

from collections.abc import Sequence
from pathlib import Path

from recordsheet.text.errors import Refusal
from recordsheet.text.words import listed

_KINDS = {
    ".battle": "a battle",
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
