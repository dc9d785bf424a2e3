"""Tracks which of a record's figures are guesses.

A record lists them in `assumed` as dotted keys, each covering all that lies under it. In memory a key names rows by
id (`weapons.3.dsp`), which renaming cannot break. In a file it names them as players do (`weapons.Dart.dsp`).
"""

from collections.abc import Iterator, Sequence
from typing import Annotated, Protocol, Self, TypeVar

from msgspec import Meta

from recordsheet.engine.state.record import Record
from recordsheet.text.errors import Refusal, at
from recordsheet.text.reading import PRIVATE
from recordsheet.text.words import fold_key, quoted, suggest

Id = Annotated[int, PRIVATE]
Guesses = Annotated[tuple[Annotated[str, Meta(max_length=500)], ...], Meta(max_length=10_000)]


class HasGuesses(Protocol):
    @property
    def assumed(self) -> tuple[str, ...]: ...
    def but(self, **changes: object) -> Self: ...


G = TypeVar("G", bound=HasGuesses)


def is_assumed(record: HasGuesses, key: str) -> bool:
    while key and key not in record.assumed:
        key = key.rpartition(".")[0]
    return bool(key)


def confirmed(record: G, key: str) -> G:
    """Give the record with this figure no longer a guess. Its neighbours under a shared key stay guesses."""
    kept: list[str] = []
    for guess in record.assumed:
        if key.startswith(f"{guess}."):
            kept += _neighbours(record, key, guess.count(".") + 1)
        elif not f"{guess}.".startswith(f"{key}."):
            kept.append(guess)
    return record.but(assumed=tuple(kept))


def stored_keys(record: object, typed_keys: Sequence[str]) -> tuple[str, ...]:
    """Give the keys in memory for those that a player wrote."""
    known = dict(_all_keys(record, "", "")) if typed_keys else {}
    if any(typed not in known for typed in typed_keys):
        known |= {_folded(written): key for written, key in known.items()}
    for typed in typed_keys:
        if typed not in known and _folded(typed) not in known:
            raise Refusal(f"{quoted(typed)} is not a figure on this sheet.{suggest(typed, known)}")
    return tuple(known.get(typed) or known[_folded(typed)] for typed in typed_keys)


def with_stored_guesses(record: G) -> G:
    with at("assumed"):
        return record.but(assumed=stored_keys(record, record.assumed))


def _folded(key: str) -> str:
    return ".".join(fold_key(part) for part in key.removesuffix(".").split("."))


def written_keys(record: object, guesses: Sequence[str]) -> tuple[str, ...]:
    """Give the record's guesses as a file names them. Those whose rows have gone are left out."""
    written = {key: name for name, key in _all_keys(record, "", "")}
    return tuple(written[guess] for guess in guesses if guess in written)


def _parts(node: object) -> Iterator[tuple[str, str, object]]:
    """Give each part's key in memory, its key in a file, and its value."""
    if isinstance(node, Record):
        for name, written in zip(node.__struct_fields__, node.__struct_encode_fields__, strict=True):
            if name not in {"id", "assumed"}:
                yield name, written, getattr(node, name)
    elif isinstance(node, dict):
        yield from ((str(key), str(key), value) for key, value in node.items())
    elif type(node) is tuple:
        for position, row in enumerate(node, 1):
            yield str(getattr(row, "id", position)), getattr(row, "label", str(position)), row


def _all_keys(node: object, written_so_far: str, so_far: str) -> Iterator[tuple[str, str]]:
    for key, written, value in _parts(node):
        yield written_so_far + written, so_far + key
        yield from _all_keys(value, f"{written_so_far}{written}.", f"{so_far}{key}.")


def _neighbours(node: object, key: str, from_depth: int) -> Iterator[str]:
    names = key.split(".")
    for depth, wanted in enumerate(names):
        parts = {name: value for name, _, value in _parts(node)}
        if depth >= from_depth:
            yield from (".".join([*names[:depth], name]) for name in parts if name != wanted)
        node = parts.get(wanted)
