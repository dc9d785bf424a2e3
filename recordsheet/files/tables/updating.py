"""Lays what a table says over a design that is already there, so that only the table's own figures change."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from recordsheet.files.toml import Table
from recordsheet.text.words import fold, fold_key

_ASSUMED = "assumed"
_LABELS = ("letter", "name")
"""A record in a list is known by the first of these keys that it has."""


def updated(old: Table, new: Table, whole: Collection[str] = ()) -> Table:
    """Give the old keys with the new ones over them. The keys in `whole` are replaced, and not added to."""
    table = dict(old)
    for key, value in new.items():
        if key in whole or key not in old:
            table[key] = value
        elif key not in _LABELS:  # A name keeps its spelling.
            table[key] = _updated_value(old[key], value)
    guesses: Any = old.get(_ASSUMED)
    if guesses and _ASSUMED not in new:
        table[_ASSUMED] = list(_still_assumed(guesses, old, new, table))
    return table


def _updated_value(old: object, new: object) -> object:
    if isinstance(old, dict) and isinstance(new, dict):
        spellings = {fold(key): key for key in old}
        # A round that is only named keeps its figures.
        given: Table = {spellings.get(fold(key), str(key)): value for key, value in new.items()}
        return updated(
            old, {key: value for key, value in given.items() if value != "" or not isinstance(old.get(key), list)}
        )
    if _is_records(old) and _is_records(new):
        assert isinstance(old, list) and isinstance(new, list)
        records = {fold(_label(record)): record for record in old}
        changed = [updated(records.get(fold(_label(record)), {}), record) for record in new]
        return list((records | {fold(_label(record)): record for record in changed}).values())
    return new


def _is_records(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(row, dict) for row in value)


def _label(record: Mapping[str, object]) -> str:
    return next((str(record[key]) for key in _LABELS if key in record), "")


def _keys(value: Any, prefix: str = "") -> Iterator[tuple[str, str, bool]]:
    """Give each dotted key as `assumed` writes it, the key that it lies under, and whether it is a single figure."""
    if isinstance(value, dict):
        parts = [(key, part) for key, part in value.items() if key not in (*_LABELS, _ASSUMED)]
    else:
        parts = [(_label(record), record) for record in value] if _is_records(value) else []
    for name, part in parts:
        key = f"{prefix}.{name}" if prefix else name
        yield key, prefix, not (isinstance(part, dict) or _is_records(part))
        yield from _keys(part, key)


def _still_assumed(guesses: list[str], old: Table, new: Table, table: Table) -> Iterator[str]:
    """List the figures that are still guesses, which are those that the table does not give."""
    is_figure = {fold_key(key): is_single for key, _, is_single in _keys(new)}
    before, now = ({fold_key(key) for key, _, _ in _keys(each)} for each in (old, table))
    waiting = list(guesses)
    while waiting:
        guess = waiting.pop(0)
        key = fold_key(guess)
        above = key.rpartition(".")[0]
        if key in is_figure:
            waiting += [part for part, under, _ in _keys(table) if fold_key(under) == key]
        elif key in now or (key not in before and (not above or above in now) and not is_figure.get(above)):
            yield guess
