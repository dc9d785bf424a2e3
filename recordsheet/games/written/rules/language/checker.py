"""Checks the names and kinds of a whole game, before anything is played."""

from collections import Counter
from collections.abc import Mapping

from recordsheet.games.written.rules.language import definition as model
from recordsheet.games.written.rules.language import tree
from recordsheet.games.written.rules.language.kinds import (
    NUMBER,
    SWITCH,
    TRACK,
    UNIT,
    UNKNOWN,
    Kind,
    Kinds,
    Known,
    joined,
    kind_of_values,
)
from recordsheet.games.written.rules.language.limits import MOST_DICE, MOST_FACES, MOST_MISTAKES, MOST_NAMES
from recordsheet.games.written.rules.language.mistakes import Mistake, instead
from recordsheet.games.written.rules.language.usage import MODIFIER, Usage, names_in, takes_modifier
from recordsheet.text.words import fold, quoted

_Names = dict[str, Kind]
_NO_TARGET = 'This action has no target. Above its rules, add: target = "enemy"'
_GIVEN = ("unit", "target", "turn")
_FACES = ("ones", "twos", "threes", "fours", "fives", "sixes", "sevens", "eights", "nines", "tens")


def check(game: model.Definition) -> list[Mistake]:
    kinds = Kinds(game)
    for key, figure in game.sheet.items():
        kinds.of_figure(figure, UNIT, tree.Node(line=figure.line))
        for inner in figure.figures.values() if isinstance(figure, model.ListFigure) else ():
            kinds.of_figure(inner, Kind("row", list=key), tree.Node(line=inner.line))
    if game.out:
        kinds.condition(game.out, Known({}, UNIT))
    kinds.number(game.cost, Known({}, UNIT))
    _Rules(kinds, game.end_of_turn).check(
        {}, no_target="The end of a turn has no target. Write unit, or leave target out."
    )
    for action in game.actions.values():
        asked = {key: kinds.of_figure(ask, UNIT, tree.Node(line=ask.line)) for key, ask in action.ask.items()}
        asked = ({MODIFIER: NUMBER} if action.target and takes_modifier(action) else {}) | asked
        _Rules(kinds, action.rules).check(asked, no_target="" if action.target else _NO_TARGET)
    if not kinds.mistakes and (secret := sorted(names_in(game.cost) & Usage(game).secret_names)):
        advice = "Every side sees a cost, so this one would give a secret away. Leave the figure out of the cost."
        kinds.wrong(game.cost, advice, secret[0])
    return kinds.mistakes


class _Rules:
    """Follows every path through one action's rules, with the names that are certainly set at each line."""

    def __init__(self, kinds: Kinds, rules: tree.Block) -> None:
        self._kinds, self._rules = kinds, rules
        nodes = list(tree.walk(*rules))
        self._set = Counter(
            node.name for node in nodes if isinstance(node, tree.Let | tree.Count | tree.For | tree.Choose)
        )
        self._aimed = [node for node in nodes if _names_the_target(node)]
        self._read = {node.name for node in nodes if isinstance(node, tree.Name)}

    def check(self, given: Mapping[str, Kind], *, no_target: str) -> None:
        """`no_target` is the advice to give if the rules have no target, but name one."""
        if no_target and self._aimed:
            self._kinds.wrong(self._aimed[0], no_target, "target")
        if len(self._set) > MOST_NAMES:
            self._kinds.wrong(self._rules[0], f"These rules are past the limit of {MOST_NAMES} names for values.")
            return
        # A word that is set again may be any word by the time that a loop comes round.
        names = {name: kind._replace(words=None) if name in self._set else kind for name, kind in given.items()}
        self._block(self._rules, names | {"unit": UNIT, "target": UNIT, "turn": NUMBER})

    def _block(self, block: tree.Block, names: _Names) -> bool:
        """Check a block and add the names that it sets. Say whether play can reach its end."""
        goes_on = True
        for statement in block:
            if len(self._kinds.mistakes) <= MOST_MISTAKES:
                goes_on &= self._statement(statement, names)
        return goes_on

    def _statement(self, statement: tree.Statement, names: _Names) -> bool:
        kinds, known = self._kinds, Known(names, doubtful=self._set)
        match statement:
            case tree.Decide(name):
                self._name(statement, name, kind_of_values(statement.options), names)
            case tree.Let(name):
                self._name(statement, name, kinds.of(statement.value, known), names)
                is_figure = isinstance(kinds.game.sheet.get(name), model.SimpleFigure)
                if is_figure and statement.line and name not in self._read and "" not in self._read:
                    advice = f"This changes no sheet. Say whose it is: unit.{statement.spelled}"
                    kinds.wrong(statement, advice, statement.spelled)
            case tree.Change():
                self._change(statement, known)
            case tree.Roll():
                self._roll(statement, known)
                for count in statement.counts:
                    self._name(count, count.name, NUMBER, names)
            case tree.Mark():
                self._mark(statement, known)
            case tree.If():
                return self._if(statement, names, known)
            case tree.For():
                inner = dict(names)
                self._name(statement, statement.name, kinds.row_of(statement.rows, known), inner)
                self._block(statement.body, inner)
            case tree.Repeat():
                kinds.number(statement.times, known)
                self._block(statement.body, dict(names))
            case tree.Choose():
                self._name(statement, statement.name, kinds.row_of(statement.rows, known), names)
            case tree.Say():
                for part in statement.parts:
                    if not isinstance(part, str):
                        kinds.of(part, known)
        return not isinstance(statement, tree.Stop)

    def _name(self, node: tree.Node, name: str, kind: Kind, names: _Names) -> None:
        if name in _GIVEN:
            if node.line:
                self._kinds.wrong(node, f"{quoted(name)} already has a meaning. Choose another name.", name)
            return
        kind = kind._replace(words=None) if self._set[name] > 1 else kind
        if joined(names.get(name, kind), kind) is None:
            advice = f"{quoted(name)} is {names[name]} above, and {kind} here. Give this one another name."
            kind = self._kinds.wrong(node, advice, name)
        names[name] = kind

    def _if(self, statement: tree.If, names: _Names, known: Known) -> bool:
        self._kinds.condition(statement.condition, known)
        branches = [(block, dict(names)) for block in (statement.then, statement.otherwise)]
        ends = [inner for block, inner in branches if self._block(block, inner)]
        for name, kind in ends[0].items() if ends else ():
            if name in ends[-1]:
                other = ends[-1][name]
                if (either := joined(kind, other)) is None and name in self._read:
                    advice = f"{quoted(name)} is {kind} in one branch, and {other} in another. Make them alike."
                    self._kinds.wrong(statement, advice)
                names[name] = either or UNKNOWN
        return bool(ends)

    def _change(self, statement: tree.Change, known: Known) -> None:
        kinds, place = self._kinds, statement.place
        owner, value = kinds.of_place(place.owner, known), kinds.of(statement.value, known)
        if (kind := kinds.member(place, owner)) == UNKNOWN:
            return
        figure = kinds.figures(owner).get(place.name)
        if TRACK in (owner, kind):
            track = place.owner.text if owner == TRACK else place.text
            kinds.wrong(place, f"A track cannot be set. Write mark 1 on {track}, or clear 1 on {track}.")
        elif isinstance(figure, model.FormulaFigure):
            kinds.wrong(place, f"{quoted(place.text)} is worked out by its formula. Change the figures that it uses.")
        elif not isinstance(figure, model.SimpleFigure):
            kinds.wrong(place, f"{quoted(place.text)} cannot be set. Set a number, a switch, a choice or a text.")
        elif joined(kind, value) is None or (kind == SWITCH and value == NUMBER):
            words = instead("", [f'"{word}"' for word in kind.words]) if kind.words else f"Give it {kind}."
            kinds.wrong(statement.value, f"{place.text} is {kind}, and {statement.value.text} is {value}. {words}")
        elif kind.words:
            kinds.among(statement.value, kind.words, place.text)

    def _mark(self, statement: tree.Mark, known: Known) -> None:
        kinds = self._kinds
        kinds.number(statement.amount, known)
        seen = set()
        for track in statement.tracks:
            if (kind := kinds.of_place(track, known)) not in (TRACK, UNKNOWN):
                tracks = [key for key, each in kinds.figures(kind).items() if isinstance(each, model.TrackFigure)]
                owner = track.text if kind.sort in ("unit", "row") else "target" if self._aimed else "unit"
                advice = instead(track.text, [f"{owner}.{key}" for key in tracks])
                kinds.wrong(track, f"{quoted(track.text)} is {kind}, and only a track has boxes. {advice}")
            elif fold(track.text) in seen:
                kinds.wrong(track, f"{quoted(track.text)} is in this line twice. Take one out.")
            seen.add(fold(track.text))

    def _roll(self, roll: tree.Roll, known: Known) -> None:
        kinds, face = self._kinds, NUMBER
        if not isinstance(roll.die, str):
            kinds.number(roll.die, known)
            if not 1 <= _constant(roll.die) <= MOST_FACES:
                kinds.wrong(roll.die, f"A die has from 1 side to the limit of {MOST_FACES:,}. Write one like d6.")
        elif die := kinds.game.dice.get(roll.die):
            face = kind_of_values(die.faces)
        else:
            advice = instead(roll.die, [*kinds.game.dice, "d6", "d10"])
            if roll.die in known.names:
                advice = f"To roll that many dice, write {roll.die} d6."
            face = kinds.wrong(roll, f"There is no die called {quoted(roll.die)}. {advice}", roll.die)
        if _constant(roll.number) > MOST_DICE:
            kinds.wrong(roll.number, f"This is past the limit of {MOST_DICE:,} dice in one roll.")
        for formula in filter(None, (roll.number, roll.modifier, roll.keep)):
            kinds.number(formula, known)
        with_die = known._replace(names={**known.names, "die": face})
        clauses = [
            ("reroll if", roll.reroll),
            ("again if", roll.again),
            *(("count", each.each) for each in roll.counts),
        ]
        for clause, test in clauses:
            if test and (meant := _faces_meant(test, face, clause, known)):
                kinds.wrong(test, f"Compare the die with it, like this: {clause} {meant}")
            elif test:
                (kinds.number if clause == "count" else kinds.condition)(test, with_die)
        if face.words and (roll.keep or roll.counts[0].each is None):
            advice = f'Count them instead, by adding: , count die == "{face.words[0]}"'
            kinds.wrong(roll, f"The faces of {roll.die} have words, which cannot be added or ranked. {advice}")
        for name, times in Counter(count.name for count in roll.counts).items():
            if times > 1:
                kinds.wrong(roll, f"This roll gives {quoted(name)} twice. Give each number its own name.", name)


def _faces_meant(test: tree.Formula, face: Kind, clause: str, known: Known) -> str:
    """Give the comparison that a clause such as `count 6` or `reroll if ones` stands for, if it is one of those."""
    match test:
        case tree.Constant(value) if not isinstance(value, bool) and (clause, value) != ("count", 1):
            return f"die == {test.text}"  # But `count 1` is how to count the dice themselves.
        case tree.Name(name) if name not in known.names and name not in known.doubtful:
            if words := [word for word in face.words or () if name in (word, f"{word}s")]:
                return f'die == "{words[0]}"'
            return f"die == {_FACES.index(name) + 1}" if name in _FACES else ""
        case tree.Binary("and" | "or", tree.Constant() as first, tree.Constant() as second):
            return "" if isinstance(first.value, bool) else f"die in [{first.text}, {second.text}]"
        case tree.Binary("or", tree.Constant() as first, tree.Name(name)) if name not in known.names:
            sign = {"more": ">=", "higher": ">=", "less": "<=", "lower": "<="}.get(name)
            return f"die {sign} {first.text}" if sign else ""
    return ""


def _names_the_target(node: tree.Node) -> bool:
    return (
        node.by_target
        if isinstance(node, tree.Roll | tree.Choose | tree.Decide)
        else isinstance(node, tree.Name) and node.name == "target"
    )


def _constant(formula: tree.Formula) -> tree.Number:
    """Give the number that a formula is outright, or else 1."""
    return formula.value if isinstance(formula, tree.Constant) and not isinstance(formula.value, str) else 1
