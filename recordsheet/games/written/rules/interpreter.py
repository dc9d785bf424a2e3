"""Plays a block of rules as a procedure."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import cast

from recordsheet.engine.actions.procedure import Draft, Procedure, choose, throw
from recordsheet.engine.dice.requests import Choice, Die, Roll
from recordsheet.games.written.rules.battle import Battle
from recordsheet.games.written.rules.language import rolls, tree
from recordsheet.games.written.rules.language.formulas import (
    Scope,
    Work,
    count_of,
    evaluate,
    holds,
    locate,
    refusal_at,
    rows_of,
    rows_offered,
)
from recordsheet.games.written.rules.language.limits import (
    LARGEST_NUMBER,
    MOST_ACTION_DICE,
    MOST_STATEMENTS,
)
from recordsheet.games.written.rules.language.tracks import Track, marking
from recordsheet.games.written.rules.language.usage import formulas_worked_out, names_in, own_parts
from recordsheet.games.written.rules.language.values import Value, shown
from recordsheet.games.written.rules.prompts import RollPrompt
from recordsheet.games.written.rules.telling import UNKNOWN, kept_for, table_used
from recordsheet.games.written.rules.unit import UnitSheet, WrittenUnit
from recordsheet.text import messages
from recordsheet.text.errors import Refusal
from recordsheet.text.messages import Message, list_of, say
from recordsheet.text.words import capital, fold_key

_FOR_A_SECRET = "this cannot be worked out. It rests on a secret figure, so check that figure against this line."
_MOST_SUMS = 6
"""A result card has the first of an action's sums, and the working has them all."""


class Interpreter:
    """One playing of some rules for one unit. `units` has the sheets as the rules have left them."""

    def __init__(self, draft: Draft[Battle], units: Iterable[WrittenUnit], place: str = "") -> None:
        """`place` goes into the key of every die and choice, where one entry plays the rules for many units."""
        self._draft = draft
        self.units = {unit.id: unit for unit in units}
        self.names: dict[str, Value] = {"turn": draft.before.turn}
        self.said: list[Message] = []
        self.has_named_unit = False
        self._scope = Scope(draft.before.definition, self.names, work=Work())
        self._aside = Scope(draft.before.definition, self.names, work=Work())
        """For what is worked out only to be told, which must not use up the action's own steps."""
        self._place = [place]
        self._rows_in_hand: list[UnitSheet] = []
        self._asked = Counter[str]()
        self._secret_of: dict[str, set[str]] = {}
        """The sides whose secrets went into each name."""
        self._secrets_read: set[str] = set()
        self._steering: set[str] = set()
        """The sides whose secrets picked the branch that is being played."""
        self._usage = next(iter(self.units.values())).usage
        self._statements = self._dice = 0

    def sheet(self, unit_id: int) -> UnitSheet:
        return UnitSheet(self.units, unit_id, on_read=self._note_read)

    def _note_read(self, sheet: UnitSheet, key: str) -> None:
        if sheet.is_secret(key):
            self._secrets_read.add(sheet.unit.side)

    def play(self, block: tree.Block) -> Procedure[bool]:
        """Play some statements, and say whether the action goes on after them."""
        for statement in block:
            self._statements += 1
            if self._statements > MOST_STATEMENTS:
                raise refusal_at(statement, f"this is past the limit of {MOST_STATEMENTS:,} statements in one action.")
            try:
                self._explain_tables(statement)
                goes_on = yield from self._statement(statement)
            except Refusal:
                # Anybody may be shown a refusal, and its cause could name a secret's value.
                if self._secrets_in(*own_parts(statement)):
                    raise refusal_at(statement, _FOR_A_SECRET) from None
                raise
            if not goes_on:
                return False
        return True

    def _explain_tables(self, statement: tree.Statement) -> None:
        """Put each row and column that a statement is about to use into the working."""
        tables, work = self._scope.game.tables, cast("Work", self._aside.work)
        for formula in formulas_worked_out(statement) if tables else ():
            if any(isinstance(node, tree.Call) and node.name in tables for node in tree.walk(formula)):
                work.lookups = []
                with suppress(Refusal):  # The statement tells of it, if it comes to need this value.
                    sides = self._traced(formula, self._aside)[1] | self._steering
                    for line in dict.fromkeys(map(table_used, work.lookups)):
                        self._draft.explain("{line}", line=kept_for(sides, line))
                work.lookups = None

    def _secrets_in(self, *nodes: tree.Node) -> bool:
        names = names_in(*nodes)
        return bool(names & self._usage.secret_names) or any(map(self._sides_behind, names))

    def _sides_behind(self, name: str) -> set[str]:
        """Name the sides whose secrets a name holds. A row of a secret list is one too."""
        value = self.names.get(name)
        rows = [row for row in (value if isinstance(value, tuple) else (value,)) if isinstance(row, UnitSheet)]
        return {row.unit.side for row in rows if row.row_id and row.is_secret("name")} | self._secret_of.get(
            name, set()
        )

    def _branch(self, choice: tree.If) -> Procedure[bool]:
        """Play one branch. Where a secret picks it, the names that either branch sets are secret too."""
        branch = choice.then if holds(choice.condition, self._scope) else choice.otherwise
        outer = self._steering
        sides = self._steering = outer | (self._traced(choice.condition)[1] if self._usage.secret_names else set())
        goes_on = yield from self.play(branch)
        self._steering = outer
        for node in tree.walk(choice) if sides else ():
            if isinstance(node, tree.Let):
                self._secret_of[node.name] = self._secret_of.get(node.name, set()) | sides
        return goes_on

    def _statement(self, statement: tree.Statement) -> Procedure[bool]:
        match statement:
            case tree.Decide():
                yield from self._decide(statement)
            case tree.Let():
                self._let(statement)
            case tree.Change():
                self._change(statement)
            case tree.Mark():
                self._mark(statement)
            case tree.Say():
                self._say(statement)
            case tree.Roll():
                yield from self._roll(statement)
            case tree.Choose():
                return (yield from self._choose(statement))
            case tree.If():
                return (yield from self._branch(statement))
            case tree.For():
                for row in cast("Sequence[UnitSheet]", rows_of(statement.rows, self._scope)):
                    self.names[statement.name], self._secret_of[statement.name] = row, set()
                    self._rows_in_hand.append(row)
                    goes_on = yield from self._play_at(str(row.row_id), statement.body)
                    self._rows_in_hand.pop()
                    if not goes_on:
                        return False
            case tree.Repeat():
                for time in range(count_of(statement.times, self._scope) if statement.body else 0):
                    if not (yield from self._play_at(f"x{time + 1}", statement.body)):
                        return False
            case tree.Stop():
                return False
        return True

    def _play_at(self, place: str, block: tree.Block) -> Procedure[bool]:
        self._place.append(place)
        goes_on = yield from self.play(block)
        self._place.pop()
        return goes_on

    def _key(self, name: str) -> str:
        """Name a request by the row or the repeat that it is for, so that a correction leaves each its own dice."""
        key = f"{fold_key(name)}:{'.'.join(self._place)}"
        self._asked[key] += 1
        return f"{key}:{self._asked[key]}"

    def _traced(self, formula: tree.Formula, scope: Scope | None = None) -> tuple[Value, set[str]]:
        """Work out a formula, and name the sides whose secrets went into it."""
        self._secrets_read = set()
        value = evaluate(formula, scope or self._scope)
        if not self._usage.secret_names:
            return value, set()
        sides = self._secrets_read.union(*map(self._sides_behind, names_in(formula)))
        if not sides and names_in(formula) & self._usage.secret_formulas:
            sides = {each.side for each in self.units.values()}
        return value, sides

    def _worded(self, formula: tree.Formula) -> messages.Value:
        value, sides = self._traced(formula)
        return kept_for(sides, _words(value), UNKNOWN)

    def _let(self, let: tree.Let) -> None:
        value, sides = self._traced(let.value)
        terms = [
            say("{sign}{term}", sign=sign, term=term.text)
            if isinstance(term, tree.Constant)
            else say("{sign}{term} [{value}]", sign=sign, term=_bracketed(term), value=self._worded(term))
            for sign, term in _terms(let.value)
        ]
        name, total = let.spelled or let.name, kept_for(sides, _words(value), UNKNOWN)
        if isinstance(let.value, tree.Constant):
            line = say("{name} = {value}.", name=name, value=total)
        else:
            working = list_of(terms, " ") if len(terms) > 1 else let.value.text
            line = say("{name} = {working} = {value}.", name=name, working=working, value=total)
        line = say("{line}", line=kept_for(self._steering, line)) if self._steering else line
        self._draft.explain(line)
        if len(self._draft.sums) < _MOST_SUMS and not self._steering:
            self._draft.show_sum(self._in_brief(let, terms, total) if len(terms) > 1 else line)
        self.names[let.name], self._secret_of[let.name] = value, sides | self._steering

    def _in_brief(self, let: tree.Let, terms: Sequence[Message], total: messages.Value) -> Message:
        """Give a sum for the result card, without the terms that add nothing. One that is secret always stays."""
        traced = (self._traced(term) for _, term in _terms(let.value))
        counting = [
            term for term, (value, sides) in zip(terms, traced, strict=True) if value or sides or term is terms[0]
        ]
        form = "{name} = {working} = {value}." if counting[1:] else "{name} = {value}."
        return say(form, name=let.spelled or let.name, working=list_of(counting, " "), value=total)

    def _change(self, change: tree.Change) -> None:
        (sheet, key), value = _located(change.place, self._scope), evaluate(change.value, self._scope)
        try:
            self.units[sheet.unit.id] = sheet.with_value(key, value)
        except Refusal as cause:
            raise refusal_at(change, cause) from None

    def _mark(self, mark: tree.Mark) -> None:
        boxes = count_of(mark.amount, self._scope)
        for sheet, key in [_located(track, self._scope) for track in mark.tracks]:
            was = cast("Track", sheet.stored(key))
            (now,) = marking([was], boxes, clears=mark.clears)
            self.units[sheet.unit.id] = sheet.with_marked(key, now.marked)
            boxes -= abs(now.marked - was.marked)

    def _say(self, line: tree.Say) -> None:
        parts = [part if isinstance(part, str) else self._worded(part) for part in line.parts]
        is_stopped = bool(parts) and isinstance(parts[-1], str) and parts[-1].rstrip().endswith((".", "!", "?"))
        message = say("{words}" if is_stopped else "{words}.", words=list_of(parts, ""))
        if line.warns:
            self._draft.warn(message)
        elif parts:
            self.said.append(message)
            self.has_named_unit |= self._acting(by_target=False).reference in parts

    def _acting(self, *, by_target: bool) -> WrittenUnit:
        return cast("UnitSheet", self.names["target" if by_target else "unit"]).unit

    def _title(self, name: str, unit: WrittenUnit) -> Message:
        about = list_of([unit, *map(_words, self._rows_in_hand[-1:])], ", ")
        return say("{name} ({about})", name=capital(name.replace("_", " ")), about=about)

    def _roll(self, roll: tree.Roll) -> Procedure[None]:
        unit, key, scope = self._acting(by_target=roll.by_target), self._key(roll.name), self._scope
        title, faces = self._title(roll.counts[0].spelled or roll.name, unit), rolls.faces_of(roll, scope)
        prompt = RollPrompt(
            roll, faces, self._aside, lambda formula: self._traced(formula, self._aside), self._secrets_in
        )
        by_code = _coded(faces) if isinstance(roll.die, str) else {}
        codes = {face: code for code, face in by_code.items()}
        names = {code: shown(face) for code, face in by_code.items()}
        all_codes = tuple(codes[face] for face in faces) if codes else ()
        throwing, wave = rolls.throwing(roll, scope), 0
        try:
            handful = next(throwing)
            while True:
                self._dice += handful.dice
                if self._dice > MOST_ACTION_DICE:
                    raise refusal_at(roll, f"this is past the limit of {MOST_ACTION_DICE:,} dice in one action.")
                wave += not handful.is_reroll
                stem = f"{key}:{wave}{'r' if handful.is_reroll else ''}"
                dice = tuple(
                    Die(f"{stem}:{place}", len(faces), faces=all_codes, names=names, owner=unit.side)
                    for place in range(1, handful.dice + 1)
                )
                form = "{roll}, rerolled" if handful.is_reroll else "{roll}, added dice" if wave > 1 else "{roll}"
                asking = prompt.asking(handful)
                thrown = yield from throw(Roll(fold_key(roll.name), say(form, roll=title), asking, dice))
                handful = throwing.send([by_code.get(code, code) for code in thrown.faces])
        except StopIteration as end:
            self._count(roll, end.value, prompt)

    def _count(self, roll: tree.Roll, faces: Sequence[tree.Plain], prompt: RollPrompt) -> None:
        totals = rolls.totals(roll, faces, self._scope)
        # The dice are thrown in the open, so a total would give away a secret that is added to them.
        sides = self._traced(roll.modifier)[1] if roll.modifier else set()
        self.names.update(totals)
        self._secret_of |= {name: sides if name == roll.name else set() for name in totals}
        told = [
            say(
                "{name} = {value}",
                name=count.spelled or count.name,
                value=kept_for(self._secret_of[count.name], shown(totals[count.name]), UNKNOWN),
            )
            for count in roll.counts
        ]
        if list(totals.values()) != list(faces):  # The working has the faces already.
            self._draft.explain("{totals}.", totals=list_of(told, ", "))
        if faces:
            needed = prompt.needed(roll.counts[0].each)
            self._draft.conclude(say("{total}, on {needed}", total=told[0], needed=needed) if needed else told[0])

    def _choose(self, line: tree.Choose) -> Procedure[bool]:
        name = line.spelled or line.name
        rows = {row.row_id: row for row in cast("Sequence[UnitSheet]", rows_offered(line, self._scope))}
        if not rows:
            self._draft.warn("Nothing is left to choose for {name}, so the action ends there.", name=name)
            return False
        options: Mapping[int, messages.Value] = {
            key: _words(row, say("row {place}", place=place)) for place, (key, row) in enumerate(rows.items(), 1)
        }
        self.names[line.name] = rows[(yield from self._ask(line, options))]
        return True

    def _decide(self, line: tree.Decide) -> Procedure[None]:
        self.names[line.name] = line.options[(yield from self._ask(line, dict(enumerate(map(shown, line.options)))))]

    def _ask(self, line: tree.Choose | tree.Decide, options: Mapping[int, messages.Value]) -> Procedure[int]:
        unit = self._acting(by_target=line.by_target)
        title = self._title(line.spelled or line.name, unit)
        chosen = yield from choose(Choice(self._key(line.name), title, options, next(iter(options)), owner=unit.side))
        self._secret_of[line.name] = set()
        self._draft.explain("{title}: {chosen}.", title=title, chosen=options[chosen])
        return chosen


def _words(value: Value, cover: messages.Value = UNKNOWN) -> messages.Value:
    if isinstance(value, tuple) and value:
        return list_of(map(_words, value))
    if not isinstance(value, UnitSheet):
        return shown(value)
    if not value.row_id:
        return value.unit.reference
    return kept_for([value.unit.side] if value.is_secret("name") else [], value.name, cover)


def _terms(formula: tree.Formula) -> Iterator[tuple[str, tree.Formula]]:
    if isinstance(formula, tree.Binary) and formula.operator in ("+", "-"):
        yield from _terms(formula.left)
        yield "+ " if formula.operator == "+" else "− ", formula.right
    else:
        yield "", formula


def _bracketed(term: tree.Formula) -> str:
    is_loose = isinstance(term, tree.Conditional) or (isinstance(term, tree.Binary) and term.operator not in ("*", "/"))
    return f"({term.text})" if is_loose else term.text


def _coded(faces: Iterable[tree.Plain]) -> dict[int, tree.Plain]:
    """Give each face the number that an entry stores. A whole number is itself, and the others lie past any number."""
    distinct = enumerate(dict.fromkeys(faces), LARGEST_NUMBER + 1)
    return {int(face) if isinstance(face, int) else code: face for code, face in distinct}


def _located(place: tree.Formula, scope: Scope) -> tuple[UnitSheet, str]:
    return cast("tuple[UnitSheet, str]", locate(place, scope))
