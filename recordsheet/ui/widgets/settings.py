"""What the window remembers from one start to the next."""

from pathlib import Path

from PySide6.QtCore import QSettings

from recordsheet.files.disk import home

_MOST_RECENT = 10


def _store() -> QSettings:
    return QSettings(str(home() / "settings.ini"), QSettings.Format.IniFormat)


def recall(key: str, default: object = None) -> object:
    return _store().value(key, default)


def remember(key: str, value: object) -> None:
    _store().setValue(key, value)


def keeps_secrets() -> bool:
    return recall("secrets", "kept") == "kept"


def remember_place(key: str, path: Path) -> None:
    """Note where a campaign or one of its battles is kept, by its id."""
    remember(_place_key(key), str(path.resolve()))


def place_of(key: str) -> Path | None:
    place = recall(_place_key(key))
    return Path(str(place)) if place else None


def _place_key(key: str) -> str:
    return f"places/{key.encode().hex()}"  # An id comes from a file, and may hold any character.


def recent() -> list[str]:
    """List the paths of recent battles and scripts, the latest first."""
    paths = recall("recent") or []
    return [str(path) for path in paths] if isinstance(paths, list) else [str(paths)]


def forget_recent(path: str) -> None:
    remember("recent", [other for other in recent() if other != path])


def add_recent(path: str, instead_of: str = "") -> None:
    kept = [other for other in recent() if other != instead_of]
    remember("recent", list(dict.fromkeys([path, *kept]))[:_MOST_RECENT])
