"""What a game provides for the window, and the registry of games."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from msgspec import Struct
from PySide6.QtWidgets import QDialog

from recordsheet.engine.battle import Action
from recordsheet.engine.history import History
from recordsheet.games import part_of
from recordsheet.ui.form import Form


class Chip(Struct, frozen=True):
    """A small button on a unit's card, which hands the unit to a form."""

    text: str
    hint: str
    form: type[Form]
    role: str
    index: int = 0
    ready: bool = True


class Card(Struct, frozen=True):
    """A unit at a glance, for the roster and the table display."""

    badge: str
    status: str
    strength: float
    """From 0 to 1."""
    condition: str
    out: bool = False
    chips: Sequence[Chip] = ()


class Stage(Struct, frozen=True):
    """Where play stands, for the turn bar and the table display."""

    title: str
    phase: int
    prompt: str
    next_label: str
    next_action: Action | None
    """None where the players have first to fill in this phase's form."""


class GameCommand(Struct, frozen=True):
    menu: str
    text: str
    shortcut: str
    action: Callable[[Any, Any, Callable[[type[Form]], Any]], Action]
    """Given the battle, the unit whose sheet is showing, and a way to get at a form."""


class GameScreen(Struct, frozen=True):
    forms: Sequence[type[Form]]
    phases: Sequence[tuple[str, type[Form]]]
    go_to_phase: Callable[[int], Action | None]
    stage: Callable[[Any], Stage]
    form_for: Callable[[History[Any]], type[Form]]
    """The form that players most likely want now."""
    card: Callable[[Any, Any], Card]
    commands: Sequence[GameCommand]
    set_up: Mapping[str, tuple[str, str]]
    """The figures that players most often set as a unit joins, by field key: a caption, and what a blank means."""
    cost: Callable[[Sequence[Any]], int]
    cost_name: str
    """What a force is measured in."""
    match_ups: Callable[[Any, Any, list[str]], QDialog] | None = None
    """Given a parent, the library and the names of any designs to start with."""
    group: str = ""
    """What players call the units that share a page, where several do."""


def screen_for(key: str) -> GameScreen:
    screen: GameScreen = part_of(key, "ui").SCREEN
    return screen
