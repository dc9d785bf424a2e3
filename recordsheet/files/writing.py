"""Turns records back into the keys and values of a player's file, and writes them as TOML."""

from collections.abc import Mapping
from pathlib import Path

import msgspec
from msgspec import inspect as shapes

from recordsheet.engine.state.assumed import written_keys
from recordsheet.files.disk import write_text
from recordsheet.files.earlier import holds, keep_if_there
from recordsheet.files.text import read_text
from recordsheet.files.toml import PICTURE_DATA, ByName, Table
from recordsheet.text.errors import Refusal
from recordsheet.text.reading import is_private, shape_of
from recordsheet.text.toml import tidied


def written(record: msgspec.Struct) -> Table:
    """Give the table that `read` would make this record from. Keys at their defaults are left out."""
    shape = shape_of(record.__class__)
    assert isinstance(shape, shapes.StructType)
    table: Table = {}
    for field in shape.fields:
        value = getattr(record, field.name)
        default = field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
        if value != default and not is_private(field.type):
            table[field.encode_name] = _written(
                field.type, written_keys(record, value) if field.name == "assumed" else value
            )
    return {key: value for key, value in table.items() if not (key == "assumed" and not value)}


def _written(shape: shapes.Type | None, value: object) -> object:
    if isinstance(shape, shapes.Metadata) and (writer := (shape.extra or {}).get("write")):
        notation = writer(value)
        return ByName(notation) if isinstance(notation, dict) else notation
    if isinstance(value, msgspec.Struct):
        return written(value)
    if isinstance(value, dict):
        table = {str(key): _written(None, row) for key, row in value.items()}
        return ByName(table) if all(isinstance(key, str) for key in value) else table
    if isinstance(value, tuple):
        return [_written(None, row) for row in value]
    return "" if value is None else value


def write_toml(path: Path, table: Mapping[str, object], like: Path | None = None, *, picture: str = "") -> Path | None:
    """Write a table, keeping the comments, order and spelling of the file that is there, or else of `like`.

    A file that this changes is first copied into `earlier`, and the copy's path is returned.
    `picture` is a scenario's, already as TOML, because tomlkit is slow over so much text.
    """
    from recordsheet.files.merging import merged_toml  # tomlkit is slow to load.

    model = path if path.is_file() else like
    try:
        old = tidied(PICTURE_DATA.sub("", read_text(model).text)) if model else ""
    except Refusal:
        old = ""
    text = merged_toml(old, table) + picture
    copy = None if holds(path, text.encode()) else keep_if_there(path)
    write_text(path, text)
    return copy
