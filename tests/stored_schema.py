"""Derives from the types what a .battle and a .campaign store. Run it to write the snapshot of the current format.

A record is named by the first place where it is stored, such as `state.units[]`, so that a class may be renamed or
moved without changing the snapshot.
"""

import ast
import json
import lzma
import sqlite3
from contextlib import closing
from pathlib import Path

import msgspec
from msgspec import inspect

import recordsheet
from recordsheet.campaign import ledger
from recordsheet.campaign.entries import stored_entries
from recordsheet.engine.log.entries import Entry
from recordsheet.engine.log.history import Bookmark, Revision
from recordsheet.engine.state.battle import Unit
from recordsheet.files.battle.migrations import FORMAT
from recordsheet.files.games import files_for
from recordsheet.games import game_keys, key_of_text

RELEASED = Path(__file__).parent / "released"
CURRENT_SNAPSHOT = RELEASED / f"format-{FORMAT}" / "schema.json"

_WRITTEN = """
game = { name = "Any" }
sheet = { hull = { track = 1 } }
actions = { alone = { rules = "stop" }, aimed = { target = "any", rules = "stop" } }
"""
"""Every game that is written in a file is stored in the same shape."""

_LIMITS = ("gt", "ge", "lt", "le", "multiple_of", "min_length", "max_length", "pattern")


def stored_types():
    """Give the types at the top of a file: those that all games share, and then each game's own."""
    parts = {"file": {"entry": Entry, "revision": Revision, "bookmark": Bookmark}}
    games = {key: files_for(key).game for key in game_keys()} | {"written": files_for(key_of_text(_WRITTEN)).game}
    for key, game in games.items():
        actions = {f"action {kind}": action for kind, action in game.stored_actions.items()}
        parts[key] = {"state": game.battle_type, **dict(sorted(actions.items()))}
    # A campaign's units and house rules are those of its game, which are listed above.
    entries = {f"entry {kind}": entry for kind, entry in sorted(stored_entries(Unit).items())}
    parts["campaign"] = {"opening": ledger.Opening, "bookmark": ledger.Bookmark, **entries}
    return parts


def current_schema():
    schema = {part: records_of(tops) for part, tops in stored_types().items()}
    for game in game_keys():
        schema[game]["facts"] = {key: {"type": {"plain": "any"}} for key in sorted(fact_keys(game))}
    return schema


def fact_keys(game):
    """Find the keys that a game's source writes into `facts`, since no type lists them."""
    package = Path(recordsheet.__file__).parent
    sources = [path for path in package.rglob("*.py") if game in path.relative_to(package).parts]
    keys = set()
    for source in sources:
        for node in ast.walk(ast.parse(source.read_bytes())):
            match node:
                case ast.Subscript(value=ast.Attribute(attr="facts"), slice=ast.Constant(value=key), ctx=ast.Store()):
                    keys.add(key)
                case ast.Call(func=ast.Attribute(value=ast.Attribute(attr="facts"), attr="update")):
                    keys.update(keyword.arg for keyword in node.keywords)
    return keys


def records_of(tops):
    """Describe these named types, and every record inside them, field by field."""
    names = {kind: name for name, kind in tops.items()}
    records = {}

    def record(info, place):
        name = names.setdefault(info.cls, place)
        if name not in records:
            records[name] = fields = {}
            if info.tag_field:
                fields[info.tag_field] = {"type": {"values": [info.tag]}}
            for field in sorted(info.fields, key=lambda field: field.encode_name):
                kind = described(field.type, f"{name}.{field.encode_name}")
                fields[field.encode_name] = {"type": kind, **_default(field)}
                if field.name != field.encode_name:
                    fields[field.encode_name]["in an effect"] = field.name
        if info.array_like:
            return {"record": name, "order": [field.encode_name for field in info.fields]}
        return {"record": name}

    def described(info, place):
        match info:
            case inspect.Metadata():
                return described(info.type, place)
            case inspect.StructType():
                return record(info, f"{place}({info.tag})" if info.tag else place)
            case inspect.UnionType():
                return {"either": [described(member, place) for member in info.types]}
            case inspect.LiteralType():
                return {"values": list(info.values)}
            case inspect.EnumType():
                return {"values": [member.value for member in info.cls]}
            case inspect.DictType():
                rows = described(info.value_type, f"{place}[]")
                return {"table": rows, "by": described(info.key_type, place), **_limits(info)}
            case inspect.TupleType():
                return {"row": [described(item, f"{place}[{at}]") for at, item in enumerate(info.item_types)]}
            case inspect.NamedTupleType():
                return {"row": [described(field.type, place) | {"name": field.name} for field in info.fields]}
            case inspect.CollectionType():
                return {"list": described(info.item_type, f"{place}[]"), **_limits(info)}
        plain = type(info).__name__.removesuffix("Type").lower()
        return {"plain": plain, **_limits(info)}

    for name, kind in tops.items():
        record(inspect.type_info(kind), name)
    return dict(sorted(records.items()))


def _limits(info):
    return {limit: getattr(info, limit) for limit in _LIMITS if getattr(info, limit, None) is not None}


def _default(field):
    if field.required:
        return {}
    value = field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
    # An empty Raw, as on the side of an effect where there was no row, is stored by leaving it out.
    return {"default": json.loads(msgspec.json.encode(value) or '"(left out)"')}


def lines_of(schema):
    """Give one line for each field, so that two schemas can be compared at a glance."""
    return {
        f"{part}: {record}: {field}: {json.dumps(about, sort_keys=True)}"
        for part, records in schema.items()
        for record, fields in records.items()
        for field, about in fields.items()
    }


def as_text(value, depth=0):
    """Write a schema as JSON, with one field on each line."""
    if depth == 3 or not value:
        return json.dumps(value)
    rows = [f"{'  ' * (depth + 1)}{json.dumps(key)}: {as_text(row, depth + 1)}" for key, row in value.items()]
    return "{\n" + ",\n".join(rows) + f"\n{'  ' * depth}}}"


def stored_rows(path):
    """Read a fixture's rows as plain JSON, without the program."""
    with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as connection:
        tables = {
            table: [json.loads(body) for (body,) in connection.execute(f"SELECT body FROM {table} ORDER BY id")]
            for table in ("battle", "entries", "revisions")
        }
    game, start, bookmark = tables.pop("battle")
    return {"game": game, "start": start, "bookmark": bookmark, **tables}


def stored_states(path, after):
    """List the states that are kept beside a fixture: the set-up, and then one after each "entry" or "revision"."""
    with lzma.open(path.with_suffix(f".after-each-{after}.jsonl.xz")) as lines:
        return [json.loads(line) for line in lines]


def stored_showing(path):
    """Read what the release showed of a fixture: to each viewer, of each half-finished action, and as JSON."""
    return json.loads(lzma.decompress(path.with_suffix(".shown.json.xz").read_bytes()))


if __name__ == "__main__":
    CURRENT_SNAPSHOT.parent.mkdir(exist_ok=True)
    CURRENT_SNAPSHOT.write_text(as_text(current_schema()) + "\n", encoding="utf-8", newline="\n")
    print(f"Wrote {CURRENT_SNAPSHOT}")
