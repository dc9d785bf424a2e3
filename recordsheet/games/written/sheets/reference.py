"""The quick reference: a game's `about`, dice, tables and actions, on paper."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from recordsheet.engine.state.battle import HouseRules
from recordsheet.games.written.rules.game import WrittenGame
from recordsheet.games.written.rules.language.definition import ActionDefinition, Definition, Table
from recordsheet.games.written.rules.language.document import Entry
from recordsheet.games.written.rules.telling import text_of
from recordsheet.sheets import fonts
from recordsheet.sheets.boxes import PAD, Block, Box, beside, row, rule, stack
from recordsheet.sheets.kit import table_rules
from recordsheet.sheets.pages import GAP, INSET, WIDTH, Page, Section, paginate
from recordsheet.text.words import capital, fold_key

_INNER = WIDTH - 2 * INSET
_HALF = (WIDTH - GAP) / 2
_SIZE = 8.5
_WIDEST_COLUMN, _ROOMY_COLUMN = 170.0, 90.0
_TALLEST_PAIR = 300.0
_INDENT, _DEEPEST = 3.0, 200.0
_TARGETS = {"enemy": "at an enemy", "friend": "at a friend", "any": "at any unit"}


def reference(game: WrittenGame, house_rules: HouseRules) -> list[Page]:
    definition, file = game.definition, Entry.of_file(game.text).value
    parts: list[Section | Block] = [
        _heading(f"{game.title} at a glance"),
        Section("The game", "dark", _overview(definition)),
        *_tables(list(definition.tables.values())),
    ]
    for action in definition.actions.values():
        rules = _rules(_part(file, "actions", action.key, "rules"))
        parts.append(Section(action.title, "red" if action.target else "green", [*_terms(action), *rules]))
    parts.append(Section("End of the turn", "brown", _rules(_part(file, "game", "end_of_turn"))))
    return paginate([*parts, *table_rules(house_rules, game.plus_makes)], partial(_heading, game.title))


def _heading(text: str) -> Block:
    return row([Box(text, WIDTH, size=16, bold=True)], 20)


def _part(file: Mapping[str, Any], *path: str) -> str:
    """Give a text from the game file as it was written, with its comments."""
    found: Any = file
    for name in path:
        found = found.get(name) or next((each for key, each in found.items() if fold_key(key) == fold_key(name)), {})
    return found or ""


def _lines(text: str, indent: float = 0, ink: str = "ink", hang: float = 0) -> list[Block]:
    """Give a block for each line, so that a page may end anywhere."""
    width = _INNER - indent - hang
    return [
        beside((indent + (hang if place else 0), row([Box(line, width, size=_SIZE, ink=ink)], 0)))
        for place, line in enumerate(fonts.wrapped(text, width - 2 * PAD - 0.1, _SIZE, False))
    ]


def _overview(game: Definition) -> list[Block]:
    facts = [
        ("Phases", ", ".join(game.phases)),
        ("Out when", game.out.text if game.out else ""),
        ("Losses", "A unit that is out still acts until the turn ends." if game.simultaneous else ""),
        *((f"{capital(die.key)} die", ", ".join(map(text_of, die.faces))) for die in game.dice.values()),
    ]
    rows = [line for paragraph in game.about.splitlines() for line in _lines(paragraph)]
    for label, text in facts:
        if text.strip():
            first, *rest = _lines(text, _ROOMY_COLUMN)
            name = row([Box(label, _ROOMY_COLUMN, size=_SIZE, bold=True, shrinks=False)], 0)
            rows += [stack([rule(_INNER, 3) if rows else Block(), beside((0, name), (0, first))]), *rest]
    return rows


def _terms(action: ActionDefinition) -> list[Block]:
    terms = [
        f"in the {action.phase} phase" if action.phase else "in any phase",
        _TARGETS.get(action.target, ""),
        {None: "", 1: "once a turn"}.get(action.per_turn, f"{action.per_turn} times a turn"),
    ]
    asks = f" Asks for: {', '.join(ask.title for ask in action.ask.values())}." if action.ask else ""
    return [*_lines(f"{capital(', '.join(filter(None, terms)))}.{asks}", ink="soft"), rule(_INNER, 3)]


def _rules(text: str) -> list[Block]:
    rows = []
    for line in text.expandtabs(4).strip("\n").splitlines():
        indent = min(_DEEPEST, _INDENT * (len(line) - len(line.lstrip())))
        ink = "soft" if line.lstrip().startswith("#") else "ink"
        rows += _lines(line.strip(), indent, ink, hang=20) if line.strip() else [Block(4)]
    return rows


def _tables(tables: list[Table]) -> Iterator[Section | Block]:
    """Lay out the tables, with small ones two abreast."""
    while tables:
        pair = [next(_table(table, _HALF)) for table in tables[:2] if sum(_widths(table)) <= _HALF - 2 * INSET]
        if len(pair) == 2 and (height := max(each.height for each in pair)) < _TALLEST_PAIR:
            yield beside((0, pair[0].framed(_HALF, height)), (_HALF + GAP, pair[1].framed(_HALF, height)))
            del tables[:2]
        else:
            yield from _table(tables.pop(0), WIDTH)


def _texts(table: Table) -> list[list[str]]:
    """Give a table's lines, of which the first is its heads."""
    lines = ([key.text, *map(text_of, cells)] for key, cells in zip(table.rows, table.cells, strict=True))
    return [["", *([column.text for column in table.columns] or [""])], *lines]


def _widths(table: Table) -> list[float]:
    columns = zip(*_texts(table), strict=True)
    return [min(_WIDEST_COLUMN, max(fonts.width(text, _SIZE, True) for text in column) + 12) for column in columns]


def _table(table: Table, width: float) -> Iterator[Section]:
    """Lay out a table. Columns that the width cannot take go in further sections, with the rows' keys again."""
    (heads, *lines), widths, inside = _texts(table), _widths(table), width - 2 * INSET
    bands = [[0]]
    for column in range(1, len(widths)):
        if sum(widths[each] for each in bands[-1]) + widths[column] > inside:
            bands.append([0])
        bands[-1].append(column)
    title = capital(table.key.replace("_", " "))
    for band in bands:
        spare = min(_ROOMY_COLUMN, (inside - sum(widths[each] for each in band)) / len(band))
        columns = [(each, widths[each] + spare) for each in band]
        above = partial(_line, heads, columns, are_heads=True) if table.columns else Block
        first, *rest = (_line(line, columns, "" if place % 2 else "tint") for place, line in enumerate(lines))
        name = Box(title.upper(), inside, size=8, bold=True, ink="on colour")
        yield Section(title, "blue", [stack([above(), first]), *rest], title_box=name, heads=above)


def _line(
    texts: Sequence[str], columns: Sequence[tuple[int, float]], fill: str = "", *, are_heads: bool = False
) -> Block:
    boxes = [
        Box(texts[place], wide, size=_SIZE, bold=are_heads or not place, align="centre", shrinks=False)
        for place, wide in columns
    ]
    return row(boxes, behind=Box(fill=fill))
