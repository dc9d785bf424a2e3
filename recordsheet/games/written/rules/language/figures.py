"""Reads a sheet's figures, what an action asks, and the values that a design gives them."""

import re
from collections.abc import Collection, Mapping
from typing import Any

from recordsheet.games.written.rules.language import definition as model
from recordsheet.games.written.rules.language.definition import Ask, Figure
from recordsheet.games.written.rules.language.document import Entry
from recordsheet.games.written.rules.language.limits import LONGEST_TRACK, MOST_FIGURES, MOST_ROWS, MOST_TABLE_ROWS
from recordsheet.games.written.rules.language.mistakes import instead
from recordsheet.games.written.rules.language.parsing import UNREAD, read_formula
from recordsheet.games.written.rules.language.tree import Formula
from recordsheet.games.written.rules.language.values import LOST, shown
from recordsheet.text.words import capital, fold, fold_key, listed, quoted, twins

_IN_FORMULAS = ("and", "or", "not", "if", "else", "for", "in", "true", "false")
_TAKEN_ON_A_SHEET = ("name", "side", "design", "in_play")
NOT_ON_A_SHEET = (*_IN_FORMULAS, *_TAKEN_ON_A_SHEET)
_TAKEN_IN_A_STEP = ("do", "unit", "target", "turn", "dice", "choices")
_IN_A_ROW = ("number", "switch", "choice", "text", "track", "formula")
_ASKED = ("number", "switch", "choice", "one_of", "some_of")
_EXTRAS = {"number": ("min", "max"), "track": ("rows",)}


def check_name(entry: Entry, taken: Collection[str] = ()) -> None:
    """See that a formula could use an entry's key."""
    if not re.fullmatch(r"[^\W\d]\w{0,99}", entry.key):
        better = re.sub(r"^[\d_]+|_+$", "", re.sub(r"\W+", "_", entry.key))[:40] or "speed"
        entry.wrong(f"{quoted(entry.key)} cannot be a name. Write one word that begins with a letter, like {better}.")
    elif fold(entry.key) in (*_IN_FORMULAS, *taken):
        entry.wrong(f"{quoted(entry.key)} already has a meaning here. Choose another name, like its_{entry.key}.")


def formula_in(entry: Entry) -> Formula:
    if isinstance(entry.value, int | float):
        return read_formula(shown(entry.plain()), entry.line, entry.mistakes)
    lines = [line for line in entry.numbered_lines() if line[1].strip()]
    if not lines:
        if isinstance(entry.value, str):
            entry.wrong(f'{quoted(entry.key)} is blank. Write a formula, such as "2 + 3", or take it out.')
        return UNREAD
    return read_formula("\n".join(text.strip() for _, text in lines), lines[0][0], entry.mistakes)


def names_in(entry: Entry, example: str) -> tuple[str, ...]:
    """Read a list of words, which are all different."""
    found: dict[str, str] = {}
    for item in entry.items(example, MOST_TABLE_ROWS):
        if (name := item.name()) and fold(name) in found:
            item.wrong(f"{quoted(name)} is in this list twice. Take one out.", name)
        found.setdefault(fold(name), name)
    return tuple(found.values())


def read_sheet(entry: Entry, *, is_row: bool = False) -> dict[str, Figure]:
    kinds, taken = (_IN_A_ROW, ("name", "lost")) if is_row else ((*_IN_A_ROW, "list"), _TAKEN_ON_A_SHEET)
    return {key: _figure(each, kinds, taken) for key, each in _figures_in(entry).items()}


def read_asks(entry: Entry, sheet: Mapping[str, Figure], *, has_target: bool) -> dict[str, Ask]:
    asks = {key: _figure(each, _ASKED, _TAKEN_IN_A_STEP) for key, each in _figures_in(entry).items()}
    owners = ("unit", "target") if has_target else ("unit",)
    lists = [f"{owner}.{key}" for owner in owners for key, each in sheet.items() if isinstance(each, model.ListFigure)]
    for key, ask in asks.items():
        if isinstance(ask, model.PickRows) and (written := f"{ask.owner}.{ask.list}") not in lists:
            advice = instead(written, lists) if ask.owner in owners else 'Give the action target = "enemy".'
            if not is_unread(sheet.get(ask.list)):
                entry.named()[key].wrong(f"{quoted(written)} is no list that this action has. {advice}", written)
            asks[key] = model.FormulaFigure(key=ask.key, formula=UNREAD)
    return asks


def is_unread(figure: object) -> bool:
    return isinstance(figure, model.FormulaFigure) and figure.formula is UNREAD


def _figures_in(entry: Entry) -> dict[str, Entry]:
    found = entry.named("{ speed = { number = 6 } }")
    spellings: dict[str, Entry] = {}
    for each in found.values():  # Scripts take "armour" and "armor" for one key.
        if (first := spellings.setdefault(fold_key(each.key), each)) is not each:
            each.wrong(capital(twins(first.key, each.key, "figures")))
    if len(found) > MOST_FIGURES:
        entry.wrong(f"{quoted(entry.key)} has {len(found):,} figures, which is past the limit of {MOST_FIGURES}.")
    return found


def _figure(entry: Entry, kinds: tuple[str, ...], taken: Collection[str]) -> Any:
    """Read a figure of one of these kinds. One that cannot be read is an unread formula."""
    check_name(entry, taken)
    unread = model.FormulaFigure(key=entry.key, formula=UNREAD)
    if not isinstance(entry.value, dict):
        guess = {bool: "switch = false", str: 'text = ""', list: 'choice = ["a", "b"]'}.get(type(entry.value))
        guess = guess or f"number = {entry.value}"
        entry.wrong(f"{quoted(entry.key)} needs its kind, as in: {entry.key} = {{ {guess} }}")
        return unread
    written = [fold_key(key) for key in entry.value]
    given = [kind for kind in kinds if kind in written]
    if len(given) != 1:
        first = next(iter(entry.value), "")
        if given:
            entry.wrong(f"{quoted(entry.key)} can be of only one kind. Keep {listed(given, 'or')}.")
        elif "list" in written and kinds == _IN_A_ROW:
            entry.wrong(f"A list holds no list. Move {quoted(entry.key)} out to the sheet.")
        else:
            entry.wrong(f"{quoted(first or entry.key)} is no kind of figure here. {instead(first, kinds)}", first)
        return unread
    (kind,) = given
    parts = entry.parts((kind, *_EXTRAS.get(kind, ()), "label", "group", "help", "secret"))
    main = parts[kind]
    main.key = entry.key
    common: dict[str, Any] = {key: parts[key].text() for key in ("label", "group", "help") if key in parts}
    common |= {"key": entry.key, "line": entry.line, "secret": "secret" in parts and parts["secret"].switch()}
    match kind:
        case "number":
            least, most = (parts[key].number() if key in parts else None for key in ("min", "max"))
            figure = model.NumberFigure(default=main.number(), min=least, max=most, **common)
            if least is not None and most is not None and least > most:
                entry.wrong(f"The min of {quoted(entry.key)} is above its max. Swap them.")
            else:
                _value(figure, main)
            return figure
        case "switch":
            return model.SwitchFigure(default=main.switch(), **common)
        case "choice":
            if main.value == []:
                entry.wrong(f'{quoted(entry.key)} has nothing to choose from. List its words: ["small", "large"]')
            words = names_in(main, '["small", "large"]')
            return model.ChoiceFigure(words=words, **common) if words else unread
        case "text":
            return model.TextFigure(default=main.text(), **common)
        case "track":
            rows = parts["rows"].whole(1, LONGEST_TRACK) if "rows" in parts else 1
            return model.TrackFigure(default=main.whole(0, LONGEST_TRACK), rows=rows, **common)
        case "formula":
            return model.FormulaFigure(formula=formula_in(main), **common)
        case "list":
            return model.ListFigure(figures=read_sheet(main, is_row=True), **common)
    owner, _, key = (part.strip() for part in fold(main.name()).partition("."))
    if owner in ("unit", "target"):
        return model.PickRows(owner="unit" if owner == "unit" else "target", list=key, many=kind == "some_of", **common)
    if owner:
        main.wrong(f'Say whose list it is, as in "unit.{key or owner}".', main.value)
    return unread


def read_named(
    entry: Entry, figures: Mapping[str, Figure], what: str, most: int | None = None
) -> list[tuple[int, dict[str, Any]]]:
    """Read designs, or the rows of a list. Give the line of each, and its values with its `name`."""
    found, names = [], dict[str, str]()
    for item in entry.items("[[designs]]" if what == "design" else '[{ name = "First" }]', most):
        given = item.named('{ name = "First" }')
        name = given.pop("name").name() if (has_name := "name" in given) else ""
        if not has_name and isinstance(item.value, dict):
            item.wrong(f'This {what} needs a name. Add: name = "First"', "")
        elif name and fold(name) in names:
            item.wrong(capital(twins(names[fold(name)], name, f"{what}s")), name)
        names[fold(name)] = name
        values = {"name": name}
        for key, each in given.items():
            if figure := figures.get(key):
                values[figure.key] = _value(figure, each)
            else:
                known = [figure.key for figure in figures.values()]
                each.wrong(f"The sheet has no {quoted(each.key)} for this {what}. {instead(key, known)}")
        found.append((item.line, values))
    return found


def _value(figure: Figure, entry: Entry) -> Any:
    """Check a value against its figure, and give it as plain TOML."""
    match figure:
        case model.NumberFigure():
            before, value = len(entry.mistakes), entry.number()
            if len(entry.mistakes) == before:
                if figure.min is not None and value < figure.min:
                    entry.wrong(
                        f"{quoted(figure.key)} is below its min. Write {shown(figure.min)} or more.", entry.value
                    )
                if figure.max is not None and value > figure.max:
                    entry.wrong(
                        f"{quoted(figure.key)} is above its max. Write {shown(figure.max)} or less.", entry.value
                    )
            return value if isinstance(value, int) else entry.value
        case model.SwitchFigure():
            return entry.switch()
        case model.ChoiceFigure():
            return entry.word(figure.words)
        case model.TextFigure():
            return entry.text()
        case model.TrackFigure():
            return entry.whole(0, LONGEST_TRACK)
        case model.ListFigure():
            return [values for _, values in read_named(entry, {**figure.figures, "lost": LOST}, "row", MOST_ROWS)]
    if not is_unread(figure):
        entry.wrong(f"{quoted(figure.key)} is worked out by its formula, so it cannot be given. Take it out.")
    return None
