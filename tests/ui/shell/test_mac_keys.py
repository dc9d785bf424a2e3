"""On a Mac, whatever names a key says ⌘, as the menus do."""

import ast
import re
from pathlib import Path

import pytest
from PySide6.QtWidgets import QAbstractButton, QLabel, QWidget

from recordsheet.text import keys
from recordsheet.text.keys import with_local_keys
from recordsheet.ui.widgets.manual import Manual

PACKAGE = Path(__file__).parents[3] / "recordsheet"


@pytest.fixture
def on_a_mac(monkeypatch):
    monkeypatch.setattr(keys, "ON_A_MAC", True)


def words_in(window):
    widgets = window.findChildren(QWidget)
    texts = [widget.text() for widget in widgets if isinstance(widget, QLabel | QAbstractButton)]
    return " ".join(texts + [widget.toolTip() + widget.accessibleName() for widget in widgets])


@pytest.mark.parametrize(
    ("text", "for_a_mac"),
    [("Weapons (Ctrl+1, 2…)", "Weapons (⌘1, 2…)"), ("Ctrl+Shift+B", "⇧⌘B"), ("Ctrl-click", "⌘-click"), ("F8", "F8")],
)
def test_keys_are_named_as_each_system_names_them(monkeypatch, text, for_a_mac):
    monkeypatch.setattr(keys, "ON_A_MAC", False)
    assert with_local_keys(text) == text
    monkeypatch.setattr(keys, "ON_A_MAC", True)
    assert with_local_keys(text) == for_a_mac


@pytest.mark.parametrize("example", ["example-combat", "pisky"])
def test_no_form_or_hint_says_ctrl(on_a_mac, start, example):
    player, seen = start(example), ""
    for form in player.live.game_play.advisors:
        player.menu("Battle", form.title)
        seen += words_in(player.window)
    player.menu("Library", "Browse…")
    seen += words_in(player.top)
    player.press("Esc")
    assert "Ctrl" not in seen
    assert "Weapons (⌘1, 2…)" in seen and "⇧⌘B" in seen and "⌘-click" in seen


def test_the_manual_says_the_same(on_a_mac, player):
    text = Manual(player.window, "window.md").browser.toPlainText()
    assert "⌘F" in text and "Ctrl" not in text


def test_a_players_own_text_is_left_alone(on_a_mac, player):
    player.edit("name", "Ctrl+Z")
    assert "Ctrl+Z" in words_in(player.window)


def sentences_that_name_ctrl(path):
    """Finds each text that names the key, except a docstring, a bare shortcut and what goes through the function."""
    nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
    passed = [node.value for node in nodes if isinstance(node, ast.Expr)]
    excused = {node for node in passed if isinstance(node, ast.Constant)}
    for call in nodes:
        if isinstance(call, ast.Call) and getattr(call.func, "id", "") == "with_local_keys":
            excused.update(ast.walk(call))
    texts = [str(node.value) for node in nodes if isinstance(node, ast.Constant) and node not in excused]
    return [text for text in texts if "Ctrl" in text and not re.fullmatch(r"Ctrl(\+\S*)?", text)]


@pytest.mark.slow
def test_every_sentence_that_names_ctrl_goes_through_the_one_function():
    assert [text for path in PACKAGE.rglob("*.py") for text in sentences_that_name_ctrl(path)] == []
