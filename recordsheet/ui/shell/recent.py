"""Names the recent files for their menu."""

from collections.abc import Sequence
from pathlib import Path

from recordsheet.text.words import fold


def recent_labels(paths: Sequence[str]) -> list[str]:
    """Give each file's name, and with a name that comes twice, as much of its folder as tells the two apart."""
    files = [Path(path) for path in paths]
    labels = []
    for file in files:
        namesakes = [other for other in files if other is not file and fold(other.name) == fold(file.name)]
        labels.append(f"{file.name}, in {_own_folders(file, namesakes)}" if namesakes else file.name)
    return labels


def _own_folders(file: Path, namesakes: Sequence[Path]) -> Path:
    folders = file.parent.parts
    for depth in range(1, len(folders)):
        if all(other.parent.parts[-depth:] != folders[-depth:] for other in namesakes):
            return Path(*folders[-depth:])
    return file.parent
