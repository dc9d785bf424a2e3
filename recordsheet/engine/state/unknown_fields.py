"""Finds the fields in stored JSON that its type does not have, whatever else is wrong with it."""

from msgspec import inspect

from recordsheet.text.reading import shape_of


def check_field_names(kind: object, stored: object) -> None:
    """Raise ValueError for an unknown field. A figure that play has taken past its limit is let through."""
    _check(shape_of(kind), stored)


def _check(shape: inspect.Type, stored: object) -> None:
    match shape, stored:
        case inspect.Metadata(type=inner), _:
            _check(inner, stored)
        case inspect.UnionType(types=options), _:
            for option in options:
                _check(option, stored)
        case inspect.StructType(fields=fields, tag_field=tag_field, tag=tag), dict(row) if row.get(tag_field) == tag:
            known = {field.encode_name: field.type for field in fields}
            for name, value in row.items():
                if name in known:
                    _check(known[name], value)
                elif name != tag_field:
                    raise ValueError(f"an entry names the unknown field `{name}`")
        case inspect.DictType(value_type=inner), dict(rows):
            for row in rows.values():
                _check(inner, row)
        case inspect.CollectionType(item_type=inner), list(items) | tuple(items):
            for item in items:
                _check(inner, item)
        case inspect.TupleType(item_types=inners), list(items) | tuple(items):
            for inner, item in zip(inners, items, strict=False):
                _check(inner, item)
