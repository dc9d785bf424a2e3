"""Reads the text of a game file."""

import re
from collections.abc import Callable, Container, Mapping
from fractions import Fraction
from typing import Any, cast

from recordsheet.games.written.rules.language import definition as model
from recordsheet.games.written.rules.language.advances import read_advances
from recordsheet.games.written.rules.language.checker import check
from recordsheet.games.written.rules.language.definition import Definition, Figure, Heading
from recordsheet.games.written.rules.language.document import Entry
from recordsheet.games.written.rules.language.figures import (
    check_name,
    formula_in,
    names_in,
    read_asks,
    read_named,
    read_sheet,
)
from recordsheet.games.written.rules.language.formulas import FUNCTIONS, THROUGH
from recordsheet.games.written.rules.language.limits import MOST_FACES, MOST_STATEMENTS, MOST_TABLE_ROWS
from recordsheet.games.written.rules.language.mistakes import Mistakes, instead
from recordsheet.games.written.rules.language.parsing import read_rules
from recordsheet.games.written.rules.language.tree import Block
from recordsheet.games.written.rules.language.values import shown
from recordsheet.text.words import capital, counted, fold, fold_key, quoted

_NUMBER = r"([-+]?[0-9]{1,10}(?:\.[0-9]{1,9})?)"
_CLOSED = re.compile(rf"(?:up to |{_NUMBER} ?(?:-|to) ?)?{_NUMBER}(?: or less)?")
_OPEN = re.compile(rf"{_NUMBER}(?: ?\+| or more)")
_ODDS = re.compile(rf"{_NUMBER} ?: ?{_NUMBER}(?: ?\+| or more| or less)?")


def read_game(text: str) -> Definition:
    """Read and check a game, or raise `Mistakes` with all that is wrong with it."""
    file = Entry.of_file(text)
    if not any(fold(key) == "game" and isinstance(value, dict) for key, value in file.value.items()):
        file.wrong('A game file needs a line that says [game], and under it: name = "My game"', "")
        raise Mistakes(file.mistakes)
    parts = file.parts(("game", "sheet", "dice", "tables", "actions", "designs", "advances", "examples", "format"))
    if "format" in parts and parts["format"].value != 1:
        parts["format"].wrong("This Recordsheet reads only format 1. The file may be from a newer one.")
    sheet = read_sheet(parts["sheet"]) if "sheet" in parts else {}

    def named(part: str) -> dict[str, Entry]:
        return parts[part].named(f"[{part}.first]") if part in parts else {}

    dice = {key: _die(entry) for key, entry in named("dice").items()}
    about: dict[str, Any] = _about(parts["game"], dice)
    designs = read_named(parts["designs"], sheet, "design") if "designs" in parts else []
    design_names = {fold(values["name"]): values["name"] for _, values in designs}
    examples = parts["examples"].items("[[examples]]") if "examples" in parts else []
    game = Definition(
        sheet=sheet,
        dice=dice,
        tables={key: _table(entry) for key, entry in named("tables").items()},
        actions={key: _action(entry, sheet, dice, about.get("phases")) for key, entry in named("actions").items()},
        designs=tuple(
            model.DesignDefinition(name=values.pop("name"), values=values, line=line) for line, values in designs
        ),
        advances=read_advances(parts["advances"], sheet) if "advances" in parts else (),
        examples=tuple(_example(entry, sheet, design_names) for entry in examples),
        **about,
    )
    if mistakes := file.mistakes + check(game):
        raise Mistakes(mistakes)
    return game


def _rules(entry: Entry, dice: Container[str]) -> Block:
    return read_rules(entry.numbered_lines(), dice, entry.mistakes)


def _about(entry: Entry, dice: Container[str]) -> dict[str, Any]:
    readers: dict[str, Callable[[Entry], object]] = {
        "name": Entry.name,
        "about": Entry.text,
        "phases": lambda part: names_in(part, '["Move", "Fire"]'),
        "out": formula_in,
        "cost": formula_in,
        "simultaneous": Entry.switch,
        "plus_makes": lambda part: part.word(("harder", "easier")) or "",
        "end_of_turn": lambda part: _rules(part, dice),
    }
    parts = entry.parts(list(readers))
    if "name" not in parts:
        entry.wrong('The game needs a name. Under [game], add: name = "My game"')
    if "phases" in parts and parts["phases"].value == []:
        del parts["phases"]
    return {"name": ""} | {key: readers[key](part) for key, part in parts.items() if part.value != "" or key == "name"}


def _die(entry: Entry) -> model.NamedDie:
    check_name(entry)
    if entry.value == []:
        entry.wrong(f"{quoted(entry.key)} has no faces. List them, as in [2, 3, 3, 4, 4, 5].")
    return model.NamedDie(entry.key, tuple(face.plain() for face in entry.items("[2, 3, 3, 4, 4, 5]", MOST_FACES)))


def _heading(text: str) -> Heading:
    if closed := _CLOSED.fullmatch(fold(text)):
        upper = Fraction(closed[2])
        return Heading(text, upper=upper.numerator if upper.denominator == 1 else upper)
    if (odds := _ODDS.fullmatch(fold(text))) and Fraction(odds[2]):
        return Heading(text, fold(text), odds=Fraction(odds[1]) / Fraction(odds[2]))
    return Heading(text, None if _OPEN.fullmatch(fold(text)) else fold(text))


def _table(entry: Entry) -> model.Table:
    check_name(entry, (*FUNCTIONS, *THROUGH))
    example = '{ "up to 6" = 4, "7+" = 5 }'
    before = len(entry.mistakes)
    parts = entry.parts(("rows", "columns"), f"{{ rows = {example} }}")
    rows = list(parts["rows"].named(example).values()) if "rows" in parts else []
    columns: dict[str, Heading] = {}
    for column in parts["columns"].items('["near", "far"]', MOST_TABLE_ROWS) if "columns" in parts else []:
        if fold(text := shown(column.plain())) in columns:
            column.wrong(f"The column {quoted(text)} is there twice. Take one out.", text)
        columns[fold(text)] = _heading(text)
    if len(rows) > MOST_TABLE_ROWS:
        entry.wrong(f"{quoted(entry.key)} has {len(rows):,} rows, which is past the limit of {MOST_TABLE_ROWS:,}.")
    if len(entry.mistakes) > before or any(part.is_told for part in (entry, *parts.values())):
        return model.Table(key=entry.key, rows=(), cells=())
    if not rows:
        entry.wrong(f"The table {quoted(entry.key)} needs rows, as in: rows = {example}")
    cells = []
    for row in rows:
        if not columns and isinstance(row.value, list):
            row.wrong(f'The row {quoted(row.key)} has a list. Give it one value, or add: columns = ["near", "far"]')
            return model.Table(key=entry.key, rows=(), cells=())
        items = row.items("[4, 5]") if columns else [row]
        if columns and isinstance(row.value, list) and len(items) != len(columns):
            has, needs = counted(len(items), "value"), counted(len(columns), "column")
            row.wrong(f"The row {quoted(row.key)} has {has} for {needs}. Give one for each column.")
        cells.append(tuple(item.plain() for item in items))
    headings = tuple(_heading(row.key) for row in rows)
    return model.Table(
        key=entry.key, rows=headings, columns=tuple(columns.values()), cells=tuple(cells), line=entry.line
    )


def _action(
    entry: Entry, sheet: Mapping[str, Figure], dice: Container[str], phases: tuple[str, ...] | None
) -> model.ActionDefinition:
    if fold_key(entry.key) in ("phase", "end_turn", ""):
        entry.wrong(f"{quoted(entry.key)} is a step of every game. Give this action another name.")
    parts = entry.parts(("title", "phase", "target", "per_turn", "ask", "rules"), f"[actions.{entry.key}]")
    parts = {key: part for key, part in parts.items() if part.value != ""}
    if "phase" in parts and phases is None:
        parts.pop("phase").wrong('The game has no phases. Under [game], list them: phases = ["Move", "Fire"]')
    target = (parts["target"].word(("enemy", "friend", "any")) or "any") if "target" in parts else ""
    return model.ActionDefinition(
        key=entry.key,
        title=parts["title"].name() if "title" in parts else capital(entry.key.replace("_", " ")),
        phase=parts["phase"].word(phases) if "phase" in parts and phases else "",
        target=cast("Any", target),
        per_turn=parts["per_turn"].whole(1, MOST_STATEMENTS) if "per_turn" in parts else None,
        ask=read_asks(parts["ask"], sheet, has_target=bool(target)) if "ask" in parts else {},
        rules=_rules(parts["rules"], dice) if "rules" in parts else (),
        line=entry.line,
    )


def _example(entry: Entry, sheet: Mapping[str, Figure], designs: Mapping[str, str]) -> model.Example:
    """Check an example's shape and its names. Its steps are checked as they are played."""
    parts = entry.parts(("title", "units", "steps", "expect"))
    units = parts["units"].items('[{ name = "Anvil", side = "North" }]') if "units" in parts else []
    steps = parts["steps"].items('[{ do = "end turn" }]') if "steps" in parts else []
    for step in steps:
        step.named('{ do = "end turn" }')
    for unit in units:
        design = unit.named('{ name = "Anvil", side = "North" }').get("design")
        if design and fold(design.name()) not in designs:
            design.word(designs.values())
    for expected in parts["expect"].named("{ Anvil = { hull = 9 } }").values() if "expect" in parts else []:
        for key, figure in expected.named("{ hull = 9 }").items():
            if key not in sheet and key not in ("in_play", "name", "side"):
                figure.wrong(f"The sheet has no {quoted(figure.key)} to expect. {instead(key, [*sheet, 'in_play'])}")
    return model.Example(
        title=parts["title"].name() if "title" in parts else f"The example on line {entry.line}",
        units=[unit.value for unit in units],
        steps=[step.value for step in steps],
        expect=parts["expect"].value if "expect" in parts else {},
        line=entry.line,
    )
