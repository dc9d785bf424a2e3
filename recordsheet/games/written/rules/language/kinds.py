"""Finds the kind of value that a formula gives, and the names and kinds in it that are wrong."""

import math
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from recordsheet.games.written.rules.language import definition as model
from recordsheet.games.written.rules.language import tree
from recordsheet.games.written.rules.language.formulas import FUNCTIONS, THROUGH
from recordsheet.games.written.rules.language.limits import DEEPEST_FORMULA, MOST_MISTAKES
from recordsheet.games.written.rules.language.mistakes import Mistake, as_plain_number, instead
from recordsheet.games.written.rules.language.tracks import TRACK_PARTS
from recordsheet.games.written.rules.language.tree import Formula, Plain
from recordsheet.games.written.rules.language.values import LOST
from recordsheet.text.words import fold, listed, nearest, quoted


class Kind(NamedTuple):
    sort: Literal["number", "switch", "word", "mixed", "track", "unit", "row", "list", "unknown"]
    """A table or a die with both numbers and words is `mixed`. What is `unknown` has had its mistake told."""
    words: tuple[str, ...] | None = None
    """The folded words that it can be, where those are known."""
    list: str = ""

    @property
    def is_number(self) -> bool:
        return self.sort in ("number", "switch", "mixed", "track", "unknown")

    @property
    def is_word(self) -> bool:
        return self.sort in ("word", "mixed", "unknown")

    def __str__(self) -> str:
        names = {"switch": "true or false", "mixed": "a number or a word", "row": f"a row of {self.list}"}
        return names.get(self.sort, f"a {self.sort}")


NUMBER, SWITCH, WORD, TRACK, UNIT, UNKNOWN = (
    Kind("number"),
    Kind("switch"),
    Kind("word"),
    Kind("track"),
    Kind("unit"),
    Kind("unknown"),
)
_OTHER_WORDS = {
    "floor": "down",
    "ceil": "up",
    "ceiling": "up",
    "int": "down",
    "yes": "true",
    "no": "false",
    "attacker": "unit",
    "self": "unit",
    "defender": "target",
    "enemy": "target",
}


class Known(NamedTuple):
    """The names that a formula may use."""

    names: Mapping[str, Kind]
    own: Kind | None = None
    """The unit or row whose figures are named alone."""
    doubtful: Collection[str] = ()
    """Names that the rules set somewhere, but not certainly before this line."""


def kind_of_values(values: Iterable[Plain]) -> Kind:
    values = list(values)
    words = tuple(dict.fromkeys(fold(value) for value in values if isinstance(value, str)))
    if not words:
        return UNKNOWN if not values else SWITCH if all(isinstance(value, bool) for value in values) else NUMBER
    return Kind("word" if all(isinstance(value, str) for value in values) else "mixed", words)


def joined(first: Kind, second: Kind) -> Kind | None:
    """Give the kind of what may be either, or None if they cannot stand for one another."""
    if first == second or UNKNOWN in (first, second):
        return first if first == second else UNKNOWN
    if first.sort == second.sort == "word":
        return Kind("word", first.words and second.words and tuple(dict.fromkeys(first.words + second.words)))
    if "mixed" in (first.sort, second.sort) and all(each.is_number or each.is_word for each in (first, second)):
        return Kind("mixed")
    return NUMBER if first.is_number and second.is_number else None


def _among_several(formula: tree.Binary) -> str:
    """Say what to write in place of `die == 5 or 6`, which would always be true, or nothing if it is not like that."""
    values: list[str] = []
    first: Formula = formula
    while isinstance(first, tree.Binary) and first.operator in ("and", "or"):
        other = first.right
        while isinstance(other, tree.Binary) and other.operator == "and":
            other = other.left
        if isinstance(other, tree.Constant) and not isinstance(other.value, bool):
            values.insert(0, other.text)
            first = first.left
        else:
            first = first.right
    if not (values and isinstance(first, tree.Binary) and first.operator in ("==", "!=")):
        return ""
    among = f"{'not ' if first.operator == '!=' else ''}{first.left.text} in [{', '.join([first.right.text, *values])}]"
    return f"To compare with several values, write: {among}"


class Kinds:
    def __init__(self, game: model.Definition) -> None:
        self.game = game
        self.mistakes: list[Mistake] = []
        self._tables = {
            key: kind_of_values(cell for row in table.cells for cell in row) for key, table in game.tables.items()
        }
        self._formulas: dict[tuple[str, str], tuple[Kind, int]] = {}
        """The kind and the depth of each formula on the sheet, by its list and its key."""
        self._unfinished: list[tuple[str, str]] = []
        self._depth = self._deepest = 0

    def wrong(self, node: tree.Node, advice: str, words: str = "") -> Kind:
        self.mistakes.append(Mistake(node.line, words or node.text, advice))
        return UNKNOWN

    def of(self, formula: Formula, known: Known) -> Kind:
        """Give a formula's kind, where a track means its boxes left."""
        kind = self.of_place(formula, known)
        return NUMBER if kind == TRACK else kind

    def of_place(self, formula: Formula, known: Known) -> Kind:
        if len(self.mistakes) > MOST_MISTAKES or not self._reaches(self._depth + 1, formula):
            return UNKNOWN
        self._depth += 1
        kind = self._kind(formula, known)
        self._depth -= 1
        return kind

    def _reaches(self, depth: int, node: tree.Node) -> bool:
        if depth > DEEPEST_FORMULA:
            self.wrong(node, f"With the formulas that it names, this is past the limit of {DEEPEST_FORMULA} levels.")
            return False
        self._deepest = max(self._deepest, depth)
        return True

    def number(self, formula: Formula, known: Known, needed: str = "a number") -> None:
        kind = self.of(formula, known)
        dressed = [word for word in kind.words or () if as_plain_number(word)]
        if dressed and (kind.sort == "word" or len(dressed) == len(kind.words or ())):
            cause = f"This can give the word {quoted(dressed[0])}, and {needed} is needed here."
            self.wrong(formula, f"{cause} {as_plain_number(dressed[0])}")
        elif not kind.is_number:
            text = formula.text
            advice = {
                "word": f'Compare it, as in {text} == "{(kind.words or ["large"])[0]}", or look it up in a table.',
                "list": f"Go through it, as in sum(1 for row in {text} if not row.lost).",
            }.get(kind.sort) or f"Name one of its figures, as in {text}.{next(iter(self.figures(kind)), 'speed')}."
            if isinstance(formula, tree.Constant):
                advice = "Take off the quotes if it is a name or a number."
            self.wrong(
                formula, f"{quoted(getattr(formula, 'value', text))} is {kind}, and {needed} is needed here. {advice}"
            )

    def condition(self, formula: Formula, known: Known) -> None:
        self.number(formula, known, "true or false")

    def row_of(self, formula: Formula, known: Known) -> Kind:
        kind = self.of(formula, known)
        if kind.sort == "list":
            return Kind("row", list=kind.list)
        if kind != UNKNOWN:
            owner = "" if known.own else "unit."
            lists = [owner + key for key, each in self.game.sheet.items() if isinstance(each, model.ListFigure)]
            self.wrong(formula, f"{quoted(formula.text)} is {kind}, and a list is needed here. {instead('', lists)}")
        return UNKNOWN

    def figures(self, owner: Kind) -> Mapping[str, model.Figure]:
        rows = self.game.sheet.get(owner.list) if owner.list else None
        return {**rows.figures, "lost": LOST} if isinstance(rows, model.ListFigure) else self.game.sheet

    def of_figure(self, figure: model.Figure | model.Ask, owner: Kind, node: tree.Node) -> Kind:
        match figure:
            case model.NumberFigure():
                return NUMBER
            case model.SwitchFigure():
                return SWITCH
            case model.ChoiceFigure():
                return Kind("word", tuple(map(fold, figure.words)))
            case model.TextFigure():
                return WORD
            case model.TrackFigure():
                return TRACK
            case model.ListFigure():
                return Kind("list", list=fold(figure.key))
            case model.PickRows():
                return Kind("list" if figure.many else "row", list=figure.list)
        return self._of_sheet_formula(figure, owner, node) if figure.formula.line else UNKNOWN

    def _of_sheet_formula(self, figure: model.FormulaFigure, owner: Kind, node: tree.Node) -> Kind:
        key = (owner.list, figure.key)
        if key in self._unfinished:
            circle = " needs ".join(name for _, name in [*self._unfinished[self._unfinished.index(key) :], key])
            return self.wrong(node, f"This goes round in a circle: {circle}. Make one of them a plain number.")
        if key not in self._formulas:
            self._unfinished.append(key)
            outer, self._deepest = self._deepest, self._depth
            kind = self.of(figure.formula, Known({}, owner))
            if not (kind.is_number or kind.is_word):
                kind = self.wrong(
                    figure.formula, f"This gives {kind}. Make it give a number, a word, or true or false."
                )
            self._formulas[self._unfinished.pop()] = (kind, self._deepest - self._depth)
            self._deepest = max(outer, self._deepest)
        kind, depth = self._formulas[key]
        return kind if kind != UNKNOWN and self._reaches(self._depth + depth, node) else UNKNOWN

    def _kind(self, formula: Formula, known: Known) -> Kind:
        match formula:
            case tree.Constant():
                return kind_of_values([formula.value])
            case tree.Name():
                return self._name(formula, known)
            case tree.Member():
                return self.member(formula, self.of_place(formula.owner, known))
            case tree.Binary("==" | "!="):
                self._comparison(formula, known)
                return SWITCH
            case tree.Binary("and" | "or") if advice := _among_several(formula):
                return self.wrong(formula, advice)
            case tree.Binary(sign):
                for side in (formula.left, formula.right):
                    (self.condition if sign in ("and", "or") else self.number)(side, known)
                return NUMBER if sign in "+-*/" else SWITCH
            case tree.Unary(sign):
                (self.number if sign == "-" else self.condition)(formula.operand, known)
                return NUMBER if sign == "-" else SWITCH
            case tree.Conditional():
                self.condition(formula.condition, known)
                first, second = self.of(formula.then, known), self.of(formula.otherwise, known)
                advice = f"This is {first} on one side of its if, and {second} on the other. Make them alike."
                return joined(first, second) or self.wrong(formula, advice)
            case tree.RowNamed():
                if not self.of(formula.name, known).is_word:
                    self.wrong(formula.name, f'Pick a row by its name, as in {formula.rows.text}["First"].')
                return self.row_of(formula.rows, known)
            case tree.Call():
                return self._call(formula, known)
            case tree.Through(function):
                row = self.row_of(formula.rows, known)
                inner = known._replace(names={**known.names, formula.name: row})
                self.number(formula.each, inner)
                if formula.condition:
                    self.condition(formula.condition, inner)
                if function == tree.SOME_ROWS:
                    return row if row == UNKNOWN else Kind("list", list=row.list)
                if function not in THROUGH:
                    advice = f"{quoted(function)} cannot go through a list. {instead(function, THROUGH)}"
                    return self.wrong(formula, advice, function)
                return SWITCH if function in ("any", "all") else NUMBER

    def _name(self, formula: tree.Name, known: Known) -> Kind:
        name, text = formula.name, formula.text
        if name in known.names or not name:
            return known.names.get(name, UNKNOWN)
        owners = [known.own, UNIT] if known.own else []
        for owner in owners:
            if name in self.figures(owner) or name == "name":
                return WORD if name == "name" else self.of_figure(self.figures(owner)[name], owner, formula)
        usable = [*known.names, *(key for owner in owners for key in self.figures(owner))]
        choices = [each for each in self.game.sheet.values() if isinstance(each, model.ChoiceFigure)]
        if name in known.doubtful:
            return self.wrong(formula, f"{quoted(text)} may have no value yet. Set it above, outside any if or loop.")
        if known.own and name in ("unit", "target", "turn"):
            advice = "This formula names the unit's figures alone, as in hull.left."
        elif name in self.game.sheet:
            advice = f"Say whose it is: unit.{text} or target.{text}."
        elif name in self.game.tables:
            advice = f"It is a table, so say what to look up, as in {text}(3)."
        elif name in self.game.dice or re.fullmatch("d[0-9]+", name):
            advice = f"Dice need a line of their own. Write roll result = {text} first, and then use result."
        elif name == "die":
            advice = "It is the face of a die only in a roll's reroll, again and count."
        elif any(name in map(fold, choice.words) for choice in choices):
            advice = f'Put it in quotes: "{text}".'
        elif name in _OTHER_WORDS:
            advice = f"Write {_OTHER_WORDS[name]} instead."
        elif nearest(name, usable[:300]) or known.own:
            advice = instead(name, usable)
        elif near := nearest(name, self.game.sheet):
            advice = f"Write unit.{near} instead."
        else:
            advice = "Set it on a line above, add it to the action's ask, or put it in quotes if it is a word."
        return self.wrong(formula, f"{quoted(text)} means nothing here. {advice}")

    def member(self, formula: tree.Member, owner: Kind) -> Kind:
        name, whose = formula.name, formula.owner.text
        written = formula.text.rpartition(".")[2].strip()
        if owner == UNKNOWN:
            return UNKNOWN
        if owner == TRACK:
            if name in TRACK_PARTS:
                return NUMBER
            return self.wrong(formula, f"A track has no {quoted(written)}. {instead(name, TRACK_PARTS)}", written)
        if owner.sort == "list":
            advice = f'Pick one row, as in {whose}["First"].{written}, or go through them with for.'
            return self.wrong(formula, f"{quoted(whose)} is a whole list. {advice}")
        if owner.sort not in ("unit", "row"):
            return self.wrong(formula, f"{quoted(whose)} is {owner}, which has no parts. Take out .{written}.")
        figures = self.figures(owner)
        if name in figures or name == "name":
            return WORD if name == "name" else self.of_figure(figures[name], owner, formula)
        advice = instead(name, [figure.key for figure in figures.values()])
        return self.wrong(formula, f"{whose} has no {quoted(written)}. {advice}", written)

    def _comparison(self, formula: tree.Binary, known: Known) -> None:
        left, right = self.of(formula.left, known), self.of(formula.right, known)
        if joined(left, right) is None:
            sides = f"{formula.left.text} is {left} and {formula.right.text} is {right}"
            words = left.words if isinstance(formula.right, tree.Constant) else None
            advice = instead("", [f'"{word}"' for word in words]) if words else "Compare two things of one kind."
            self.wrong(formula, f"These are never equal, since {sides}. {advice}")
        elif left.words and right.words:
            self.among(formula.right, left.words, formula.left.text)
            if not isinstance(formula.right, tree.Constant):
                self.among(formula.left, right.words, formula.right.text)

    def among(self, formula: Formula, words: Collection[str], what: str) -> None:
        """See that each word that a formula gives outright is one of these."""
        if isinstance(formula, tree.Conditional):
            self.among(formula.then, words, what)
            self.among(formula.otherwise, words, what)
        elif isinstance(formula, tree.Constant) and isinstance(word := formula.value, str) and fold(word) not in words:
            self.wrong(formula, f"{what} is never {quoted(word)}. {instead(word, words)}", word)

    def _call(self, formula: tree.Call, known: Known) -> Kind:
        name, arguments = formula.name, formula.arguments
        if name in FUNCTIONS:
            for argument in arguments:
                self.number(argument, known)
            if name == "remainder":
                if len(arguments) != 2:
                    self.wrong(formula, "remainder takes two numbers, as in remainder(wounds, 3).")
            elif (name in THROUGH) != (len(arguments) > 1):
                takes = (
                    f"two numbers or more, as in {name}(1, hits)"
                    if name in THROUGH
                    else f"one number, as in {name}(hits / 2)"
                )
                self.wrong(formula, f"{name} takes {takes}.")
            return NUMBER
        if name in THROUGH:
            return self.wrong(formula, f"{name} goes through a list, as in {name}(gun.shots for gun in unit.guns).")
        kinds = [self.of(argument, known) for argument in arguments]
        if (table := self.game.tables.get(name)) is None:
            advice = instead(_OTHER_WORDS.get(name, name), [*self.game.tables, *FUNCTIONS])
            written = formula.text.partition("(")[0].strip()
            return self.wrong(formula, f"There is no table or function called {quoted(written)}. {advice}", written)
        axes = {"row": table.rows} | ({"column": table.columns} if table.columns else {})
        if table.rows and len(arguments) != len(axes):
            self.wrong(
                formula, f"{table.key} takes {listed(f'a {axis}' for axis in axes)}: {table.key}({', '.join(axes)})"
            )
        elif table.rows:
            for argument, kind, (axis, headings) in zip(arguments, kinds, axes.items(), strict=True):
                self._key(argument, kind, headings, f"A {axis} of {table.key}", table.line)
        return self._tables[name]

    def _key(self, argument: Formula, kind: Kind, headings: Sequence[model.Heading], what: str, line: int) -> None:
        words = [fold(heading.text) for heading in headings]
        ranges = [heading for heading in headings if heading.word is None]
        if kind.sort == "word" and isinstance(argument, tree.Constant):
            self.among(argument, words, what)
            return
        fits = {
            "word": set(kind.words) & set(words) if kind.words else len(ranges) < len(headings),
            "number": ranges or any(heading.odds is not None for heading in headings),
            "switch": ranges or {"true", "false"} & set(words),
        }.get(kind.sort, kind.is_number)
        if not fits:
            advice = f"{what} is picked by {listed(map(quoted, words[:6]), 'or')}. Use one of those."
            if kind == NUMBER:
                advice = f'{what} that a number picks is written like "3", "2-5", "up to 12", "25+" or "3:1".'
            self.wrong(argument, f"{quoted(argument.text)} is {kind} that the table does not have. {advice}")
        elif kind == NUMBER:
            for first, second in pairwise(ranges):
                if first.upper is None or first.upper >= (math.inf if second.upper is None else second.upper):
                    advice = f"{quoted(second.text)} is never reached after {quoted(first.text)}. Go from low to high."
                    if re.fullmatch(r"[1-9] ?(-|to) ?1", fold(second.text)):
                        advice = f'{quoted(second.text)} is read as a range. Write odds with a colon, as in "3:1".'
                    self.mistakes.append(Mistake(line, second.text, advice))
