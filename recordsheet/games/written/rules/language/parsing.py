"""Turns the text of formulas and rules into syntax trees, and goes on past each mistake."""

import re
from collections.abc import Container, Iterable
from fractions import Fraction
from typing import Any, cast

from msgspec import Struct
from msgspec.structs import replace

from recordsheet.games.written.rules.language import tree
from recordsheet.games.written.rules.language.limits import DEEPEST_BLOCK, DEEPEST_FORMULA, LONGEST_LINE, MOST_BRANCHES
from recordsheet.games.written.rules.language.mistakes import Mistake, Mistakes, note
from recordsheet.games.written.rules.language.slips import code_in, slip_in
from recordsheet.games.written.rules.language.tree import Block, Formula, Statement
from recordsheet.games.written.rules.language.values import bounded, shown
from recordsheet.text.errors import Refusal
from recordsheet.text.words import fold, quoted

UNREAD = tree.Name("")
"""Stands for a formula whose mistake has been told, so that nothing more is said of it."""

_SIGNS = {"−": "-", "–": "-", "—": "-", "×": "*", "÷": "/", "≤": "<=", "≥": ">=", "≠": "!="}
_JOINT = r"(?i)(?:[-+*/,−–×÷]|\b(?:and|or)\b)"
_RUNS_ON, _CARRIES_ON = re.compile(f"{_JOINT}$"), re.compile(_JOINT)
_OPENERS = ("if", "elif", "else", "for", "repeat")


def read_formula(text: str, line: int, mistakes: list[Mistake]) -> Formula:
    try:
        return _Builder(text.strip(), line).whole_formula()
    except Mistakes as found:
        note(mistakes, *found.mistakes)
        return UNREAD


class _Line(Struct):
    number: int
    text: str
    verb: str
    """The word that opens a block, if this line does."""
    statements: Block
    inside: "list[_Line]" = []


def read_rules(lines: Iterable[tuple[int, str]], dice: Container[str], mistakes: list[Mistake]) -> Block:
    """Read numbered lines of rules. `dice` has the folded names of the game's own dice."""
    from recordsheet.games.written.rules.language.grammar import Margins  # lark is slow to load.

    margins, top = Margins(), list[_Line]()
    blocks = [top]
    for number, written in _joined(lines):
        text = written.strip()
        step, lines_up = margins.step(re.sub(r"[^\t]", " ", written[: written.index(text)]))
        del blocks[len(blocks) + min(step, 0) :]
        above = blocks[-1][-1] if blocks[-1] else None
        if step > 0:
            blocks.append(above.inside if above and above.verb else blocks[-1])
        if not lines_up or (step > 0 and above and not above.verb and above.statements):
            advice = "Line it up with the rest of its block. Only a line that ends in a colon begins a new one."
            mistakes.append(Mistake(number, text, f"{quoted(text)} is indented wrongly. {advice}"))
        if len(blocks) > DEEPEST_BLOCK + 1:
            mistakes.append(Mistake(number, text, f"Blocks are nested past the limit of {DEEPEST_BLOCK}."))
            return ()
        blocks[-1].append(_read_line(text, number, dice, mistakes))
    return _block(top, 0, mistakes)


def _joined(lines: Iterable[tuple[int, str]]) -> list[tuple[int, str]]:
    """Leave out blank lines and comments, and join each statement that runs on to an indented line."""
    joined: list[tuple[int, str]] = []
    for number, written in lines:
        if not (text := written.strip()) or text.startswith("#"):
            continue
        first, above = joined[-1] if joined else (number, "")
        if above and max(len(above), len(text)) <= LONGEST_LINE and _margin(written) > _margin(above):
            code = code_in(above)
            if not code.endswith(":") and (_RUNS_ON.search(code) or _CARRIES_ON.match(text)):
                joined[-1] = first, f"{above[: len(code)]} {text}"
                continue
        joined.append((number, written))
    return joined


def _margin(written: str) -> int:
    spaced = written.replace("\t", "    ")
    return len(spaced) - len(spaced.lstrip())


def _read_line(text: str, number: int, dice: Container[str], mistakes: list[Mistake]) -> _Line:
    try:
        verb, statement = _Builder(text, number, dice).whole_statement()
        return _Line(number, text, verb if verb in _OPENERS else "", (statement,))
    except Mistakes as found:
        note(mistakes, *found.mistakes)
    # Keep what the line was meant to open and to name, or the lines below would seem wrong too.
    meant = re.sub(r"^(else\s*if|elsif)\b", "elif", fold(text[:LONGEST_LINE])).replace("otherwise", "else")
    verb = re.split(r"\W", meant)[0]
    if loop := re.match(r"for (?:each |every )?(\w+)", meant):
        return _Line(number, text, "for", (tree.For(loop[1], UNREAD, ()),))
    if verb in (*_OPENERS, "while") or meant.endswith(":"):
        return _Line(number, text, verb if verb in _OPENERS else "if", (tree.If(UNREAD, ()),))
    names = re.findall(r"(?<![\w.])(\w+) ?[=:]|\b(?:as|chooses?) (\w+)", meant)
    return _Line(number, text, "", tuple(tree.Let(first or second, UNREAD) for first, second in names))


def _block(lines: list[_Line], branches: int, mistakes: list[Mistake]) -> Block:
    """Put each block inside the line that opens it, and join each `elif` and `else` to its `if`."""
    chains: list[list[_Line]] = []
    for line in lines:
        if line.verb and not line.inside and line.statements[0].line:
            advice = f"Nothing is indented under {quoted(line.text)}. Put four more spaces before the lines it covers."
            mistakes.append(Mistake(line.number, line.text, advice))
        if line.verb in ("elif", "else"):
            if chains and chains[-1][-1].verb in ("if", "elif"):
                chains[-1].append(line)
                continue
            advice = f"This {line.verb} has no if. Line it up under its if, with only indented lines between them."
            mistakes.append(Mistake(line.number, line.text, advice))
        chains.append([line])
    block: list[Statement] = []
    for chain in chains:
        if (deeper := branches + len(chain) - 1) > MOST_BRANCHES:
            advice = f"This is past the limit of {MOST_BRANCHES} branches after an if. Use a table instead."
            mistakes.append(Mistake(chain[-1].number, chain[-1].text, advice))
            continue
        rest: Block = ()
        for line in reversed(chain):
            inside = _block(line.inside, deeper, mistakes)
            match line.statements:
                case _ if line.verb == "else":
                    rest = inside
                case [tree.If() as opener]:
                    rest = (replace(opener, then=inside, otherwise=rest),)
                case [tree.For() | tree.Repeat() as loop]:
                    rest = (replace(loop, body=inside),)
                case _:
                    rest = line.statements
        block += rest
    return tuple(block)


class _Builder:
    """Builds the nodes of one line from what the grammar makes of it."""

    def __init__(self, text: str, line: int, dice: Container[str] = ()) -> None:
        self._text, self._line, self._dice = text, line, dice
        self._nodes = 0

    def whole_formula(self) -> Formula:
        return self._formula(self._parsed("formula"))

    def whole_statement(self) -> tuple[str, Statement]:
        parsed = self._parsed("statement")
        return parsed.data, self._statement(parsed)

    def _wrong(self, words: str, advice: str) -> Mistakes:
        return Mistakes([Mistake(self._line, words, advice)])

    def _parsed(self, start: str) -> Any:
        from recordsheet.games.written.rules.language.grammar import parse  # lark is slow to load.

        if len(self._text) > LONGEST_LINE:
            raise self._wrong(self._text, f"This is past the limit of {LONGEST_LINE:,} characters. Split it up.")
        parsed = parse(self._text, start)
        if isinstance(parsed, int):
            raise Mistakes([slip_in(self._text, parsed, self._line, is_statement=start == "statement")])
        return parsed

    def _at(self, parsed: Any) -> dict[str, Any]:
        return {"line": self._line, "text": self._text[parsed.meta.start_pos : parsed.meta.end_pos]}

    def _number(self, digits: str) -> tree.Constant:
        try:
            return tree.Constant(bounded(Fraction(digits)), line=self._line, text=str(digits))
        except Refusal as cause:
            raise self._wrong(digits, f"{quoted(digits)} cannot be used, since {cause}") from None

    def _formula(self, parsed: Any, depth: int = 1) -> Formula:
        at, parts = self._at(parsed), parsed.children
        self._nodes += 1
        if depth > DEEPEST_FORMULA or self._nodes > 2 * LONGEST_LINE:
            raise self._wrong(self._text, f"This formula is past the limit of {DEEPEST_FORMULA} levels. Split it up.")

        def inner(position: int) -> Formula:
            return self._formula(parts[position], depth + 1)

        match parsed.data:
            case "name":
                return tree.Name(fold(str(parts[0])), **at)
            case "number":
                return self._number(str(parts[0]))
            case "member":
                return tree.Member(inner(0), fold(str(parts[1])), **at)
            case "binary":
                return tree.Binary(_SIGNS.get(parts[1], str(parts[1])), inner(0), inner(2), **at)
            case "words":
                return tree.Constant(parts[0][1:-1], **at)
            case "true" | "false":
                return tree.Constant(parsed.data == "true", **at)
            case "and" | "or":
                return tree.Binary(str(parsed.data), inner(0), inner(1), **at)
            case "not":
                return tree.Unary("not", inner(0), **at)
            case "sign":
                return inner(1) if parts[0] == "+" else tree.Unary("-", inner(1), **at)
            case "conditional":
                return tree.Conditional(inner(1), inner(0), inner(2), **at)
            case "row":
                return tree.RowNamed(inner(0), inner(1), **at)
            case "call":
                return tree.Call(fold(str(parts[0])), tuple(map(inner, range(1, len(parts)))), **at)
            case "through":
                condition = inner(4) if parts[4:] else None
                return tree.Through(fold(str(parts[0])), inner(1), fold(str(parts[2])), inner(3), condition, **at)
        among = tree.Binary("==", inner(0), inner(1), **at)
        for position in range(2, len(parts)):
            among = tree.Binary("or", among, tree.Binary("==", inner(0), inner(position), **at), **at)
        return among

    def _statement(self, parsed: Any) -> Statement:
        at, parts = self._at(parsed), parsed.children
        match parsed.data:
            case "assign" | "adjust":
                place, value = self._formula(parts[0]), self._formula(parts[-1])
                if parsed.data == "adjust":
                    sign = "+" if parts[1] == "+" else "-"
                    value = tree.Binary(sign, place, value, line=self._line, text=f"{place.text} {sign} {value.text}")
                if isinstance(place, tree.Name):
                    return tree.Let(place.name, value, place.text, **at)
                if isinstance(place, tree.Member):
                    return tree.Change(place, value, **at)
                advice = "Before the = write a name, or a figure such as target.shaken."
                raise self._wrong(place.text, f"{quoted(place.text)} cannot be set. {advice}")
            case "roll":
                return replace(self._roll(str(parts[-3]), *parts[-2:]), by_target=self._is_target(parts[:-3]), **at)
            case "mark" | "clear":
                amount, *tracks = map(self._formula, parts)
                return tree.Mark(amount, tuple(tracks), parsed.data == "clear", **at)
            case "if" | "elif":
                return tree.If(self._formula(parts[0]), (), **at)
            case "for":
                return tree.For(fold(str(parts[0])), self._formula(parts[1]), (), **at)
            case "repeat":
                return tree.Repeat(self._formula(parts[0]), (), **at)
            case "choose":
                return replace(self._choice(str(parts[-2]), parts[-1]), by_target=self._is_target(parts[:-2]), **at)
            case "say" | "warn":
                return tree.Say(self._said(parts[0][1:-1]), parsed.data == "warn", **at)
        return tree.Stop(**at)  # An `else` has no node of its own, and `_block` puts its lines in place of this.

    def _choice(self, name: str, offer: Any) -> tree.Choose | tree.Decide:
        if offer.data == "options":
            options = [cast("tree.Constant", self._formula(option)) for option in offer.children]
            values = {fold(shown(option.value)): option.value for option in options}
            return tree.Decide(fold(name), options[0], name, tuple(values.values()))
        if offer.data != "some_rows":
            return tree.Choose(fold(name), self._formula(offer), spelled=name)
        rows, condition = map(self._formula, offer.children)
        some = tree.Through(tree.SOME_ROWS, tree.Constant(1), fold(name), rows, condition, **self._at(offer))
        names_lost = any(tree.is_lost_of(node, fold(name)) for node in tree.walk(condition))
        return tree.Choose(fold(name), some, spelled=name, offers_lost=names_lost)

    def _is_target(self, who: list[str]) -> bool:
        if who and fold(who[0]) not in ("unit", "target"):
            raise self._wrong(str(who[0]), f"Write target or unit in place of {quoted(who[0])}.")
        return bool(who) and fold(who[0]) == "target"

    def _said(self, words: str) -> tuple[str | Formula, ...]:
        parts: list[str | Formula] = []
        for position, part in enumerate(re.split(r"\{([^{}]*)\}", words)):
            if position % 2:
                if not part.strip():
                    raise self._wrong("{" + part + "}", "Put a name between the braces, as in {unit}.")
                parts.append(_Builder(part.strip(), self._line).whole_formula())
            elif brace := re.search("[{}]", part):
                raise self._wrong(brace[0], f"This {brace[0]} has no partner. Write a name like this: {{unit}}")
            elif part:
                parts.append(part)
        return tuple(parts)

    def _roll(self, name: str, dice: Any, clauses: Any) -> tree.Roll:
        first, *rest = dice.children
        number: Formula = self._number("1")
        if rest and getattr(rest[0], "data", "") == "die":
            number, first = self._formula(first), rest.pop(0)
        modifier: Formula | None = None
        for sign, parsed in zip(rest[::2], rest[1::2], strict=True):
            term = self._formula(parsed)
            at: dict[str, Any] = {"line": self._line, "text": self._text[rest[0].start_pos : parsed.meta.end_pos]}
            if modifier is None:
                modifier = term if sign == "+" else tree.Unary("-", term, **at)
            else:
                modifier = tree.Binary("+" if sign == "+" else "-", modifier, term, **at)
        given: dict[str, Formula] = {}
        others = []
        for clause in clauses.children:
            formula, at = self._formula(clause.children[0]), self._at(clause)
            if clause.children[1:]:
                other = str(clause.children[1])
                others.append(tree.Count(fold(other), formula, other, **at))
            elif clause.data in given:
                advice = "Name this one by adding: as others" if clause.data == "count" else "Join the two into one."
                raise self._wrong(at["text"], f"This roll has {clause.data} twice. {advice}")
            else:
                given[clause.data] = formula
        if len(clash := [word for word in ("highest", "lowest", "again") if word in given]) > 1:
            raise self._wrong(clash[1], f"A roll cannot have both {clash[0]} and {clash[1]}. Take one out.")
        counts = (tree.Count(fold(name), given.get("count"), name, line=self._line, text=name), *others)
        keep = given.get("highest") or given.get("lowest")
        reroll, again = given.get("reroll"), given.get("again")
        return tree.Roll(counts, number, self._die(first), modifier, reroll, again, keep, "lowest" not in given)

    def _die(self, parsed: Any) -> str | Formula:
        if parsed.data in ("name", "die", "call"):
            name, *sides = parsed.children
            if not sides:
                numbered = fold(name) not in self._dice and re.fullmatch("d([0-9]+)", fold(name))
                return self._number(numbered[1]) if numbered else fold(str(name))
            if fold(name) == "d" and len(sides) == 1:
                return self._formula(sides[0])
        words = self._at(parsed)["text"]
        raise self._wrong(words, f"{quoted(words)} needs a die after it, as in 2d6 or (shots + 1) d6.")
