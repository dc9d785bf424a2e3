"""Finds what the rest of the rules still need, so that the odds can forget all else."""

from recordsheet.games.written.rules.language import tree
from recordsheet.games.written.rules.language.definition import Definition, FormulaFigure, every_figure
from recordsheet.games.written.rules.language.usage import names_in

Needed = frozenset[str]
"""Names, and the keys of figures. A key has a dot before it, since a name may be spelled like one."""


class Needs:
    def __init__(self, game: Definition) -> None:
        self._formulas: dict[str, list[tree.Formula]] = {}
        for (_, key), figure in every_figure(game.sheet).items():
            if isinstance(figure, FormulaFigure):
                self._formulas.setdefault(key, []).append(figure.formula)
        self._known: dict[tuple[int, Needed], list[Needed]] = {}

    def figures(self, keys: set[str]) -> Needed:
        """Give these figures, with all that their formulas rest on."""
        found: set[str] = set()
        while keys := keys - found:
            found |= keys
            keys = names_in(*(formula for key in keys for formula in self._formulas.get(key, ())))
        return frozenset(f".{key}" for key in found)

    def through(self, block: tree.Block, after: Needed) -> list[Needed]:
        """Give what is needed before each statement, and then after the last."""
        if (id(block), after) not in self._known:
            needed = [after]
            for statement in reversed(block):
                needed.append(self._before(statement, needed[-1]))
            self._known[id(block), after] = needed[::-1]
        return self._known[id(block), after]

    def between_rounds(self, loop: tree.For | tree.Repeat, after: Needed) -> Needed:
        again = self.through(loop.body, frozenset())[0]
        return after | (again - {loop.name} if isinstance(loop, tree.For) else again)

    def _before(self, statement: tree.Statement, after: Needed) -> Needed:
        match statement:
            case tree.Let() | tree.Choose():
                return after - {statement.name} | self._used(statement)
            case tree.Roll():
                return after - {count.name for count in statement.counts} | self._used(statement)
            case tree.If():
                then, otherwise = (self.through(block, after)[0] for block in (statement.then, statement.otherwise))
                return then | otherwise | self._used(statement.condition)
            case tree.For():
                return self.between_rounds(statement, after) | self._used(statement.rows)
            case tree.Repeat():
                return self.between_rounds(statement, after) | self._used(statement.times)
            case tree.Say():
                return after
        return after | self._used(statement)

    def _used(self, node: tree.Node) -> Needed:
        nodes = list(tree.walk(node))
        keys = {each.name for each in nodes if isinstance(each, tree.Member)}
        return self.figures(keys) | {each.name for each in nodes if isinstance(each, tree.Name)}
