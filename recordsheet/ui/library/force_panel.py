"""Builds a force on the ordinary sheets: its cost against a budget and the other side, refits, and saving."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import QWidget

from recordsheet.engine.edits import Refit
from recordsheet.engine.history import History
from recordsheet.files.disk import file_name
from recordsheet.files.games import files_for
from recordsheet.files.scripts import forces
from recordsheet.files.scripts.script import Script
from recordsheet.text.errors import Refusal, at
from recordsheet.text.limits import Budget, Name
from recordsheet.text.reading import read
from recordsheet.text.words import unused_name
from recordsheet.ui.widgets.controls import Button, Label, NumberField, Options, Segments, TextField, captioned
from recordsheet.ui.widgets.dialogs import ask_to_save
from recordsheet.ui.widgets.layouts import STRETCH, across, down, holding, scrolling

if TYPE_CHECKING:
    from recordsheet.ui.shell.window import Window


class ForcePanel(QWidget):
    def __init__(self, window: "Window") -> None:
        super().__init__()
        self._window, self._view, self._opened = window, window.view, window.view.opened
        self._files = files_for(self._opened.game.key)
        self.title, self.budget = TextField("Name to save as"), NumberField("Budget", Budget)
        self.budget.setPlaceholderText("none")
        self.budget.set_value(self._view.script.budget if self._view.script else 0)
        self.total, self.balance, self.oddities = (
            Label(size=17, bold=True, wrap=True),
            Label(wrap=True),
            Label(tone="warning", size=12, wrap=True),
        )
        self.saved, self.scope = (
            Options("Saved loadouts and forces"),
            Segments("Refit", {False: "This unit", True: "The whole side"}),
        )
        self._saved_as = ""
        self._scripts: dict[Path, Script] = {}
        self._lay_out()
        self._list_saved()
        self.budget.textEdited.connect(self._show)
        self.saved.activated.connect(self._show)
        self._view.shown.connect(self._show)
        self._show()

    def _button(self, text: str, run: Callable[[], object], look: str = "") -> Button:
        return Button(text, self._window.guarded(run), look=look)

    def _lay_out(self) -> None:
        tools, button = self._window.tools, self._button
        refits = [button(name, partial(self._refit, name)) for name in self._opened.game.refits]
        body = down(
            holding(down(self.total, self.balance, margin=8, gap=2), "card"),
            across(
                (captioned(self.budget), 1),
                down(STRETCH, across(button("Add units…", tools.add_units), button("Copy unit", self._copy))),
            ),
            across((captioned(self.saved), 1), down(STRETCH, button("Add it", self._add_saved))),
            captioned(self.scope),
            across(*refits),
            Label(
                "To do it piece by piece, click the marks on the sheet or type over its figures.",
                tone="soft",
                size=11,
                wrap=True,
            ),
            captioned(self.title),
            across(button("Save force", self._save_force), button("Save loadout", self._save_loadout)),
            across(button("Save scenario", self._save_scenario), button("Export to a file…", self._export)),
            self.oddities,
            STRETCH,
        )
        foot = across(
            button("Start a battle", self._start, "primary"),
            button("Back to the dice", lambda: self._view.show_beside(None)),
        )
        self.setLayout(down((scrolling(holding(body)), 1), foot, margin=10))

    @property
    def _side(self) -> str:
        return str(self._view.unit.side) if self._view.unit else forces.USUAL_SIDES[0]

    @property
    def _usual_name(self) -> str:
        """A saved force that was opened keeps its name. A new one is offered a name that replaces none."""
        if self._view.script is not None and not self._view.script.steps:
            return self._view.script.title
        return self._saved_as or unused_name(self._side, (script.title for script in self._scripts.values()))

    def _units(self, side: str | None = None) -> list[Any]:
        return [unit for unit in self._opened.battle.units.values() if unit.side == (side or self._side)]

    def _list_saved(self) -> None:
        found = forces.saved(self._window.library, "loadouts", "forces")
        self._scripts = {path: s for path, s in found.items() if isinstance(s, Script) and s.files is self._files}
        labels = {path: f"{script.title} ({path.parent.name[:-1]})" for path, script in self._scripts.items()}
        self.saved.offer({None: "Choose one to compare or add" if labels else "None saved yet", **labels})

    def _show(self) -> None:
        screen, battle = self._view.game_screen, self._opened.battle
        cost = screen.cost(self._units())
        self.total.setText(f"{self._side}: {cost:,} {screen.cost_name}")
        self.title.setPlaceholderText(self._usual_name)
        others = {side: screen.cost(self._units(side)) for side in battle.sides()[:8] if side != self._side}
        if script := self._scripts.get(self.saved.value()):
            others[script.title] = screen.cost(list(script.start.units.values()))
        try:
            budget = self.budget.value()
            lines = [
                _compared(cost, other, name)
                for name, other in ([("the budget", budget)] * bool(budget) + [*others.items()])
            ]
            self.balance.say("\n".join(lines), "bad" if 0 < budget < cost else "")
        except Refusal as refusal:
            self.balance.say(str(refusal), "bad")
        self.oddities.say("\n".join(list(self._opened.game.oddities(self._view.unit))[:4]) if self._view.unit else "")

    def _chosen(self, *, whole_side: bool) -> list[Any]:
        if self._view.unit is None:
            raise Refusal("there are no units yet.")
        return self._units() if whole_side else [self._view.unit]

    def _join(self, units: Sequence[Any], side: str) -> None:
        self._view.play(self._files.add(forces.joined(self._opened.battle, units, side)))

    def _copy(self) -> None:
        self._join(self._chosen(whole_side=False), self._side)

    def _add_saved(self) -> None:
        if (script := self._scripts.get(self.saved.value())) is None:
            raise Refusal("choose a saved loadout or force first.")
        is_loadout = self.saved.value().parent.name == "loadouts"
        side = self._side if is_loadout else forces.side_for(script, self._opened.battle, apart=False)
        self._join(list(script.start.units.values()), side)

    def _refit(self, name: str) -> None:
        self._view.play(Refit(refit=name, units=tuple(unit.id for unit in self._chosen(whole_side=self.scope.value()))))

    def _name(self, usual: str) -> str:
        with at("Name"):
            return str(read(Name, self.title.text().strip() or usual))

    def _save(self, kind: str, title: str, units: Sequence[Any], **keys: Any) -> None:
        existing = forces.saved_path(self._window.library, kind, self._files.game.key, title)

        def save() -> None:
            path = existing or forces.new_path(kind, title)
            forces.write_force(path, self._files, title, units, **keys)
            self._window.library.keep_parts(self._files, units)
            if kind == "forces":
                self._saved_as = title
                if len(self._opened.battle.sides()) == 1:
                    self._opened.retitle(title)
            self._list_saved()
            self._view.tell(f"{title} is saved, as {path}.")

        if existing:
            self._view.notice.say(
                f"You already have {title} among your {kind}.", {"Replace it": self._window.guarded(save)}
            )
        else:
            save()

    def _save_force(self) -> None:
        self._save("forces", self._name(self._usual_name), self._chosen(whole_side=True), budget=self.budget.value())

    def _save_loadout(self) -> None:
        (unit,) = self._chosen(whole_side=False)
        self._save("loadouts", self._name(unit.name), [unit.undamaged()])

    def _everything(self) -> dict[str, Any]:
        self._chosen(whole_side=True)
        battle = self._opened.battle
        title = self._name(" against ".join(battle.sides())[:200])
        return {
            "title": title,
            "units": list(battle.units.values()),
            "budget": self.budget.value(),
            "house_rules": battle.house_rules,
        }

    def _save_scenario(self) -> None:
        self._save("scenarios", **self._everything())

    def _export(self) -> None:
        keys = self._everything()

        def write(path: Path) -> None:
            forces.write_force(path, self._files, **keys)
            self._view.tell(f"{path} carries its designs, so it opens on any machine.")

        ask_to_save(
            self._window,
            "Export",
            "Forces and scenarios (*.toml)",
            f"{file_name(keys['title'])}.toml",
            self._window.guarded(write),
        )

    def _start(self) -> None:
        if len(self._opened.battle.sides()) < 2:
            raise Refusal("a battle needs a second side. Add its units, or add a saved force.")
        self._window.opener.begin(History(self._opened.game, self._opened.battle), self._everything()["title"])


def _compared(cost: int, other: int, name: str) -> str:
    gap = f"{abs(cost - other):,} {'over' if cost > other else 'under'}" if cost != other else "Level with"
    return f"{gap} {name} ({other:,})"
