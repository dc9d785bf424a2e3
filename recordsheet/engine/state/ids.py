"""Ids that have left the battle are retired, so that a correction can never take a newcomer for what had them."""

from collections.abc import Iterator

from recordsheet.engine.state.battle import Battle, Retired, U
from recordsheet.engine.state.record import Record


def retired_between(before: Battle[U], after: Battle[U]) -> Retired:
    """Count as retired whatever either battle has retired, and every unit and row that only the first one has."""
    units = [before.retired.unit, after.retired.unit]
    rows = [before.retired.row, after.retired.row]
    for unit in before.units.values():
        now = after.units.get(unit.id)
        if now is None:
            units.append(unit.id)
            rows += [row_id for _, row_id in _rows(unit)]
        elif now is not unit:
            rows += [row_id for _, row_id in set(_rows(unit)) - set(_rows(now))]
    return Retired(unit=max(units), row=max(rows))


def _rows(record: Record, path: tuple[str | int, ...] = ()) -> Iterator[tuple[tuple[str | int, ...], int]]:
    """Find every row with an id, such as a weapon or an item, along with the path of its table."""
    for name in record.__struct_fields__:
        value = getattr(record, name)
        if isinstance(value, Record):
            yield from _rows(value, (*path, name))
        elif isinstance(value, tuple):
            for row in value:
                if isinstance(row, Record) and hasattr(row, "id"):
                    yield (*path, name), row.id
                    yield from _rows(row, (*path, name, row.id))
