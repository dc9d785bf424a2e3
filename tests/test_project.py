import ast
import os
import runpy
import subprocess
import sys
import tomllib
from collections import Counter
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from PySide6.QtWidgets import QApplication

from recordsheet.files.games import files_for
from recordsheet.games import game_keys
from recordsheet.sheets.paper import start_qt

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
NEWEST_PYTHON = runpy.run_path(str(ROOT / "run.py"))["NEWEST_PYTHON"]
MOST_FILES = 20
MOST_METHODS = 26


def supported_pythons():
    oldest, newest = (int(version.split(".")[1]) for version in (PROJECT["requires-python"], NEWEST_PYTHON))
    return [f"3.{minor}" for minor in range(oldest, newest + 1)]


def pinned_versions(constraints, package, python):
    pins = [Requirement(line) for line in constraints.splitlines() if not line.startswith("#")]
    return [
        specifier.version
        for pin in pins
        if canonicalize_name(pin.name) == canonicalize_name(package)
        if pin.marker is None or pin.marker.evaluate({"python_version": python})
        for specifier in pin.specifier
    ]


def output_of_ci_script(name, **environment):
    command = [sys.executable, ROOT / ".ci" / name]
    return subprocess.check_output(command, env={**os.environ, **environment}, text=True)


@pytest.mark.parametrize("python", supported_pythons())
def test_each_dependency_has_one_pin_that_its_floor_allows(python):
    constraints = (ROOT / "constraints.txt").read_text("utf-8")
    for dependency in map(Requirement, PROJECT["dependencies"] + PROJECT["optional-dependencies"]["dev"]):
        versions = pinned_versions(constraints, dependency.name, python)
        assert len(versions) == 1, dependency.name
        assert versions[0] in dependency.specifier, dependency.name


def test_the_lowest_environment_has_each_dependency_at_its_floor():
    constraints = output_of_ci_script("floors.py")
    for dependency in map(Requirement, PROJECT["dependencies"]):
        (floor,) = [specifier.version for specifier in dependency.specifier if specifier.operator == ">="]
        assert pinned_versions(constraints, dependency.name, supported_pythons()[0]) == [floor]


def test_ci_says_that_it_skips_the_newest_python_without_micromamba(tmp_path):
    said = output_of_ci_script("newest_python.py", PATH=str(tmp_path))
    assert "skipped, because micromamba is not installed" in said


def test_the_workflow_tests_the_oldest_and_the_newest_python():
    oldest, *_, newest = supported_pythons()
    assert f'python: ["{oldest}", "{newest}"]' in (ROOT / ".github/workflows/tests.yml").read_text("utf-8")


@pytest.mark.parametrize("game", game_keys())
def test_the_manual_names_every_step_key_and_house_rule(game):
    manual = "".join(page.read_text("utf-8") for page in (ROOT / "docs").glob("*.md"))
    files = files_for(game)
    words = [word for step in files.steps for word in (step.__struct_config__.tag, *step.__struct_encode_fields__)]
    assert [
        word for word in [*words, *files.game.battle_type().house_rules.__struct_fields__] if f"`{word}`" not in manual
    ] == []


def source_and_test_files():
    files = [path for top in ("recordsheet", "tests") for path in (ROOT / top).rglob("*") if path.is_file()]
    names = [path.relative_to(ROOT) for path in files if not path.name.startswith(".")]
    return [name for name in names if "__pycache__" not in name.parts and not name.is_relative_to("tests/released")]


def test_no_folder_has_too_many_files():
    counts = Counter(name.parent.as_posix() for name in source_and_test_files() if name.name != "__init__.py")
    assert {folder: count for folder, count in counts.items() if count > MOST_FILES} == {}


def test_no_class_has_too_many_methods():
    counts = {
        f"{path.relative_to(ROOT).as_posix()}: {node.name}": len(
            {each.name for each in node.body if isinstance(each, ast.FunctionDef | ast.AsyncFunctionDef)}
        )
        for path in (ROOT / "recordsheet").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.ClassDef)
    }
    assert {name: count for name, count in counts.items() if count > MOST_METHODS} == {}


def test_printing_in_one_test_leaves_a_later_one_able_to_open_a_window():
    start_qt()
    assert isinstance(QApplication.instance(), QApplication)
