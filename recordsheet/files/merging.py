"""Brings a TOML document up to date while leaving alone all that has not changed, comments above all."""

from collections.abc import Mapping, MutableMapping

import tomlkit
from tomlkit.container import Container
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, InlineTable, Table

from recordsheet.files.toml import ByName
from recordsheet.text.toml import STRING_OR_COMMENT
from recordsheet.text.words import fold, fold_key

_LONG_LINE = 100
_ROW_NAMES = ("letter", "name")


def merged_toml(old: str, table: Mapping[str, object]) -> str:
    try:
        document = tomlkit.parse(old.rstrip("\n") + "\n" if old else "")
    except TOMLKitError:
        document = tomlkit.document()
    _merge(document, table, top=True)
    text = tomlkit.dumps(document)
    kept = set(_comments(text))
    orphans = [comment for comment in _comments(old) if comment not in kept]
    return "\n".join([text.rstrip("\n"), *([""] if orphans else []), *orphans, ""])


def _comments(text: str) -> list[str]:
    return [found[0].strip() for found in STRING_OR_COMMENT.finditer(text) if found[0].startswith("#")]


def _merge(old: MutableMapping[str, object], new: Mapping[str, object], *, top: bool = False) -> None:
    if isinstance(new, ByName):
        _merge_names(old, new)
        return
    spelling = {fold_key(key): key for key in old}
    for gone in spelling.keys() - {fold_key(key) for key in new}:
        del _container(old)[spelling[gone]]
    # Plain keys first, since a key after a heading would belong to that heading.
    for key, value in sorted(new.items(), key=lambda pair: _has_heading(pair[1], top=top)):
        name = spelling.get(fold_key(key), key)
        was = old.get(name)
        in_place = _is_one_block(old, name)
        if in_place and isinstance(was, Table) and isinstance(value, Mapping):
            _merge(was, value)
        elif in_place and isinstance(was, AoT) and isinstance(value, list) and _has_heading(value, top=True):
            _merge_rows(was, value)
        elif _differs(was, value):
            if not in_place:
                _container(old).pop(name, None)
            old[name] = _item(value, top=top)


def _container(table: MutableMapping[str, object]) -> Container:
    """Give a table's items. The table itself cannot remove a section that is written apart from it."""
    container = table.value if isinstance(table, Table) else table
    assert isinstance(container, Container)
    return container


def _is_one_block(table: MutableMapping[str, object], name: str) -> bool:
    """Say whether a key is written in one place, under its own name. tomlkit cannot safely edit any other."""
    blocks = [item for key, item in _container(table).body if key is not None and key.key == name]
    return len(blocks) == 1 and not (isinstance(blocks[0], Table) and blocks[0].is_super_table())


def _merge_names(old: MutableMapping[str, object], new: ByName) -> None:
    """Write the names afresh, from the first one that is spelled or placed differently."""
    in_place = 0
    for was, name in zip(old, new, strict=False):
        if was != name:
            break
        in_place += 1
    for name in list(old)[in_place:]:
        del _container(old)[name]
    for name, value in new.items():
        if _differs(old.get(name), value):
            old[name] = _inline(value)


def _differs(was: object, value: object) -> bool:
    return repr(was.unwrap() if hasattr(was, "unwrap") else was) != repr(value)


def _merge_rows(old: AoT, new: list[Mapping[str, object]]) -> None:
    named = {_row_name(row): row for row in old}
    rows = [named.pop(_row_name(row), None) for row in new]
    renamed = iter(named.values())
    rows = [row if row is not None else next(renamed, tomlkit.table()) for row in rows]
    for row, values in zip(rows, new, strict=True):
        _merge(row, values)
    if [id(row) for row in rows] != [id(row) for row in old]:
        old.clear()
        for row in rows:
            old.append(row)


def _row_name(row: Mapping[str, object]) -> tuple[str, ...]:
    return tuple(fold(str(value)) for name in _ROW_NAMES for key, value in row.items() if fold_key(key) == name)


def _has_heading(value: object, *, top: bool) -> bool:
    if isinstance(value, Mapping):
        return top and not all(name.isdecimal() for name in value)
    is_rows = isinstance(value, list) and bool(value) and all(isinstance(row, Mapping) for row in value)
    return is_rows and (top or len(repr(value)) > _LONG_LINE)


def _item(value: object, *, top: bool) -> object:
    if not (isinstance(value, Mapping | list) and _has_heading(value, top=top)):
        return _inline(value)
    if isinstance(value, Mapping):
        table = tomlkit.table()
        _merge(table, value)
        return table
    rows = tomlkit.aot()
    for row in value:
        rows.append(_item(row, top=True))
    return rows


def _inline(value: object) -> object:
    if isinstance(value, Mapping):
        table: InlineTable = tomlkit.inline_table()
        table.update({key: _inline(row) for key, row in value.items()})
        return table
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(_inline(row) for row in value)
        return array.multiline(len(repr(value)) > _LONG_LINE)
    return value
