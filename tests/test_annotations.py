"""From Python 3.14, an annotation is worked out after its whole class, so any name in the class can hide another."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


def statements_of(block):
    """The statements that run in a class's own scope, those under an `if` or a `try` too."""
    for node in ast.iter_child_nodes(block):
        if isinstance(node, ast.stmt):
            yield node
        if not isinstance(node, (*FUNCTIONS, ast.ClassDef)):
            yield from statements_of(node)


def names_given_by(statement):
    if isinstance(statement, FUNCTIONS):
        return {statement.name}
    if isinstance(statement, ast.AnnAssign):
        # A field with no default counts too, since a Struct gives every field a slot of that name.
        return names_in([statement.target], ast.Store)
    if isinstance(statement, ast.Assign):
        return names_in(statement.targets, ast.Store)
    return set()


def annotations_of(statement):
    if isinstance(statement, ast.AnnAssign):
        return [statement.annotation]
    if isinstance(statement, FUNCTIONS):
        parameters = [node for node in ast.walk(statement.args) if isinstance(node, ast.arg)]
        annotations = [statement.returns, *(parameter.annotation for parameter in parameters)]
        return [annotation for annotation in annotations if annotation is not None]
    return []


def names_in(expressions, use):
    nodes = [node for expression in expressions for node in ast.walk(expression)]
    return {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, use)}


def hidden_names(source):
    """Each field or method that has a name which its class's annotations use, as `Class.name`."""
    hidden = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.ClassDef):
            given, used = set(), set()
            for statement in statements_of(node):
                given |= names_given_by(statement)
                used |= names_in(annotations_of(statement), ast.Load)
            hidden += [f"{node.name}.{name}" for name in sorted(given & used)]
    return hidden


@pytest.mark.slow
def test_no_field_or_method_hides_a_name_that_its_class_uses_in_annotations():
    modules = sorted((ROOT / "recordsheet").rglob("*.py"))
    assert modules
    hidden = [f"{path.relative_to(ROOT)}: {name}" for path in modules for name in hidden_names(path.read_text("utf-8"))]
    assert hidden == []


@pytest.mark.parametrize(
    ("lines", "hidden"),
    [
        (["modifier: aim.Modifier", "aim: int = 0"], ["Step.aim"]),
        (["date: date"], ["Step.date"]),
        (["kind: type", "type = 1"], ["Step.type"]),
        (["def names(self) -> list[str]: ...", "def list(self): ..."], ["Step.list"]),
        (["def mark(self, *, boxes: set[int]): ...", "if True:", "    def set(self): ..."], ["Step.set"]),
        (["modifier: rules.aim", "aim: int = 0"], []),
        (["modifier: aim.Modifier", "def fire(self, aim):", "    aim = 1"], []),
    ],
)
def test_the_search_tells_a_hidden_name_from_a_harmless_one(lines, hidden):
    assert hidden_names("\n    ".join(["class Step:", *lines])) == hidden
