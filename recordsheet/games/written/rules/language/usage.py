"""What a game's rules do with its figures: which they change, and which give a secret away."""

from collections.abc import Mapping

from recordsheet.games.written.rules.language import tree
from recordsheet.games.written.rules.language.definition import (
    ActionDefinition,
    Definition,
    Figure,
    FormulaFigure,
    ListFigure,
    NumberFigure,
    PickRows,
    every_figure,
)

MODIFIER = "modifier"


def names_in(*nodes: tree.Node) -> set[str]:
    return {node.name for node in tree.walk(*nodes) if isinstance(node, tree.Name | tree.Member)}


def own_parts(statement: tree.Statement) -> tuple[tree.Node, ...]:
    """Give what a statement works out, without any block under it."""
    match statement:
        case tree.If(condition=part) | tree.For(rows=part) | tree.Repeat(times=part):
            return (part,)
    return (statement,)


def formulas_worked_out(statement: tree.Statement) -> list[tree.Formula]:
    """Give the formulas that a statement works out once. Of a roll's `die >= needs`, that is `needs`."""
    match statement:
        case tree.Roll():
            clauses = [statement.reroll, statement.again, *(count.each for count in statement.counts)]
            limits = [compared[1] for clause in clauses if (compared := die_against(clause))]
            parts: list[object] = [statement.number, statement.die, statement.modifier, statement.keep, *limits]
        case _:
            parts = list(tree.children(statement))
    return [part for part in parts if isinstance(part, tree.Formula)]


def die_against(clause: tree.Formula | None) -> tuple[str, tree.Formula] | None:
    """Give the sign and the other side of a clause such as `die >= needs`."""
    match clause:
        case tree.Binary("<" | "<=" | ">" | ">=" | "==" as sign, tree.Name("die"), limit):
            return None if "die" in names_in(limit) else (sign, limit)
    return None


def _is_a_unit(formula: tree.Formula) -> bool:
    return isinstance(formula, tree.Name) and formula.name in ("unit", "target")


class Usage:
    def __init__(self, game: Definition) -> None:
        rules = [*game.end_of_turn, *(line for action in game.actions.values() for line in action.rules)]
        places = [node.place for node in tree.walk(*rules) if isinstance(node, tree.Change)]
        self.changed = {place.name for place in places}
        """The keys of the figures that some rule sets."""
        self.changed_in_rows = {place.name for place in places if not _is_a_unit(place.owner)}
        """The same without those set as `unit.heat` or `target.heat`, since a row may have a `heat` of its own."""
        figures = every_figure(game.sheet)
        self._secret = _secret_places(figures)
        self.secret_names = {key for _, key in self._secret}
        self.secret_formulas = {
            key for (_, key), figure in figures.items() if figure.secret and isinstance(figure, FormulaFigure)
        }
        self._out_rests_on = {"target"} if game.out and names_in(game.out) & self.secret_names else set()
        self.lists = {key for key, figure in game.sheet.items() if isinstance(figure, ListFigure)}

    def secrets_behind(self, action: ActionDefinition) -> set[str]:
        """Say whose secret figures an action's outcome may rest on: its `unit`'s, its `target`'s, or both."""
        if not self.secret_names:
            return set()
        found = set(self._out_rests_on)
        for node in tree.walk(*action.rules):
            if isinstance(node, tree.Member) and node.name in self.secret_names:
                owner = node.owner.name if isinstance(node.owner, tree.Name) else ""
                found |= {owner} if owner in ("unit", "target") else {"unit", "target"}
        return found | {
            ask.owner for ask in action.ask.values() if isinstance(ask, PickRows) and self.is_secret("", ask.list)
        }

    def shows_a_secret_at_once(self, action: ActionDefinition) -> bool:
        """Say whether a secret figure decides what an action does, or which dice it asks for, before any are thrown."""
        secret = self.secret_names | {
            key for key, ask in action.ask.items() if isinstance(ask, PickRows) and self.is_secret("", ask.list)
        }
        for statement in action.rules if secret else ():
            for node in tree.walk(statement):
                match node:
                    case tree.Let() if names_in(node) & secret:
                        secret.add(node.name)
                    case tree.Roll(number=number, die=die):
                        if names_in(number, number if isinstance(die, str) else die) & secret:
                            return True
                    case tree.Mark() | tree.Change() if self._out_rests_on:
                        return True
                    case tree.If() | tree.For() | tree.Repeat() | tree.Choose() | tree.Mark() | tree.Change():
                        if names_in(*own_parts(node)) & secret:
                            return True
            if isinstance(statement, tree.Roll):
                break
        return False

    def is_secret(self, within: str, key: str) -> bool:
        """`within` is the key of a list, or is empty for a unit's own figure."""
        return (within, key) in self._secret or ("", within) in self._secret


def _secret_places(figures: Mapping[tuple[str, str], Figure]) -> set[tuple[str, str]]:
    """Find the secret figures. A formula that names one is secret too, since it would give that away."""
    secret = {place for place, figure in figures.items() if figure.secret}
    named = {place: names_in(each.formula) for place, each in figures.items() if isinstance(each, FormulaFigure)}
    while True:
        keys = {key for _, key in secret}
        if not (more := {place for place, names in named.items() if names & keys} - secret):
            return secret
        secret |= more


def takes_modifier(action: ActionDefinition) -> bool:
    """Say whether an action's rules read the table's sum as `modifier`, and do not use that name for something else."""
    nodes = [node for node in tree.walk(*action.rules) if getattr(node, "name", "") == MODIFIER]
    is_own = any(isinstance(node, tree.Let | tree.Count | tree.For | tree.Choose) for node in nodes)
    is_a_number = MODIFIER not in action.ask or isinstance(action.ask[MODIFIER], NumberFigure)
    return is_a_number and not is_own and any(isinstance(node, tree.Name) for node in nodes)
