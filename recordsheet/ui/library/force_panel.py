"""Builds a force on the ordinary sheets: its cost against a budget and the other side, refits, and saving."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from recordsheet.engine.battle import HouseRules, Unit
from recordsheet.engine.edits import Refit
from recordsheet.engine.history import History
from recordsheet.files.disk import file_name
from recordsheet.files.games import files_for
from recordsheet.files.library.library import Library
from recordsheet.files.scripts import forces
from recordsheet.files.scripts.script import Script
from recordsheet.play.desk import Desk
from recordsheet.text.errors import Refusal, at
from recordsheet.text.limits import Budget, Name
from recordsheet.text.reading import read
from recordsheet.text.words import unused_name
from recordsheet.ui.widgets.banner import Banner
from recordsheet.ui.widgets.controls import Button, Label, NumberField, Options, Segments, TextField, captioned
from recordsheet.ui.widgets.dialogs import ask_to_save
from recordsheet.ui.widgets.layouts import STRETCH, across, down, holding, scrolling


class ForcePanel(QWidget):
    units_wanted = Signal()
    started = Signal(object, str)
    """It gives the history and the title of a battle to begin."""
    left = Signal()

    def __init__(
        self,
        desk: Desk,
        library: Library,
        script: Script | None,
        notice: Banner,
        run: Callable[[Callable[[], object]], None],
    ) -> None:
        """`run` carries out a command, and shows any refusal."""
        super().__init__()
        self._desk, self._live, self._library = desk, desk.live, library
        self._script, self._notice, self._run = script, notice, run
        self._files = files_for(self._live.game.key)
        self.title, self.budget = TextField("Name to save as"), NumberField("Budget", Budget)
        self.budget.setPlaceholderText("none")
        self.budget.set_value(self._script.budget if self._script else 0)
        self.total, self.balance, self.oddities = (
            Label(size=17, bold=True, wrap=True),
            Label(wrap=True),
            Label(tone="warning", size=12, wrap=True),
        )
        self.saved: Options[Path | None] = Options("Saved loadouts and forces")
        self.scope = Segments("Refit", {False: "This unit", True: "The whole side"})
        self._saved_as = ""
        self._scripts: dict[Path | None, Script] = {}
        self._lay_out()
        self._list_saved()
        self.budget.textEdited.connect(self.show_force)
        self.saved.activated.connect(self.show_force)
        self.show_force()

    def _button(self, text: str, run: Callable[[], object], look: str = "") -> Button:
        return Button(text, partial(self._run, run), look=look)

    def _lay_out(self) -> None:
        button = self._button
        refits = [button(name, partial(self._refit, name)) for name in self._live.game.refits]
        body = down(
            holding(down(self.total, self.balance, margin=8, gap=2), "card"),
            across(
                (captioned(self.budget), 1),
                down(STRETCH, across(button("Add units…", self.units_wanted.emit), button("Copy unit", self._copy))),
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
            button("Back to the dice", self.left.emit),
        )
        self.setLayout(down((scrolling(holding(body)), 1), foot, margin=10))

    @property
    def _side(self) -> str:
        return str(self._desk.unit.side) if self._desk.unit else forces.USUAL_SIDES[0]

    @property
    def _usual_name(self) -> str:
        """A saved force that was opened keeps its name. A new one is offered a name that replaces none."""
        if self._script is not None and not self._script.steps:
            return self._script.title
        return self._saved_as or unused_name(self._side, (script.title for script in self._scripts.values()))

    def _units(self, side: str | None = None) -> list[Unit]:
        return [unit for unit in self._live.battle.units.values() if unit.side == (side or self._side)]

    def _list_saved(self) -> None:
        found = forces.saved(self._library, "loadouts", "forces")
        self._scripts = {path: s for path, s in found.items() if isinstance(s, Script) and s.files is self._files}
        labels: dict[Path | None, str] = {
            path: f"{script.title} ({path.parent.name[:-1]})" for path, script in self._scripts.items() if path
        }
        self.saved.offer({None: "Choose one to compare or add" if labels else "None saved yet", **labels})

    def show_force(self) -> None:
        play, battle = self._live.game_play, self._live.battle
        cost = play.cost(self._units())
        self.total.setText(f"{self._side}: {cost:,} {play.cost_name}")
        self.title.setPlaceholderText(self._usual_name)
        others = {side: play.cost(self._units(side)) for side in battle.sides()[:8] if side != self._side}
        if script := self._scripts.get(self.saved.value()):
            others[script.title] = play.cost(list(script.start.units.values()))
        try:
            budget = self.budget.value()
            lines = [
                _compared(cost, other, name)
                for name, other in ([("the budget", budget)] * bool(budget) + [*others.items()])
            ]
            self.balance.say("\n".join(lines), "bad" if 0 < budget < cost else "")
        except Refusal as refusal:
            self.balance.say(str(refusal), "bad")
        self.oddities.say("\n".join(list(self._live.game.oddities(self._desk.unit))[:4]) if self._desk.unit else "")

    def _chosen(self, *, whole_side: bool) -> list[Unit]:
        if self._desk.unit is None:
            raise Refusal("there are no units yet.")
        return self._units() if whole_side else [self._desk.unit]

    def _join(self, units: Sequence[Unit], side: str) -> None:
        self._desk.play(self._files.add(forces.joined(self._live.battle, units, side)))

    def _copy(self) -> None:
        self._join(self._chosen(whole_side=False), self._side)

    def _add_saved(self) -> None:
        path = self.saved.value()
        if path is None:
            raise Refusal("choose a saved loadout or force first.")
        script, is_loadout = self._scripts[path], path.parent.name == "loadouts"
        side = self._side if is_loadout else forces.side_for(script, self._live.battle, apart=False)
        self._join(list(script.start.units.values()), side)

    def _refit(self, name: str) -> None:
        self._desk.play(Refit(refit=name, units=tuple(unit.id for unit in self._chosen(whole_side=self.scope.value()))))

    def _name(self, usual: str) -> str:
        with at("Name"):
            return str(read(Name, self.title.text().strip() or usual))

    def _save(
        self, kind: str, title: str, units: Sequence[Unit], budget: int = 0, house_rules: HouseRules | None = None
    ) -> None:
        existing = forces.saved_path(self._library, kind, self._files.game.key, title)

        def save() -> None:
            path = existing or forces.new_path(kind, title)
            forces.write_force(path, self._files, title, units, budget=budget, house_rules=house_rules)
            self._library.keep_parts(self._files, units)
            if kind == "forces":
                self._saved_as = title
                if len(self._live.battle.sides()) == 1:
                    self._live.retitle(title)
            self._list_saved()
            self._notice.say(f"{title} is saved, as {path}.")

        if existing:
            self._notice.say(f"You already have {title} among your {kind}.", {"Replace it": partial(self._run, save)})
        else:
            save()

    def _save_force(self) -> None:
        self._save("forces", self._name(self._usual_name), self._chosen(whole_side=True), budget=self.budget.value())

    def _save_loadout(self) -> None:
        (unit,) = self._chosen(whole_side=False)
        self._save("loadouts", self._name(unit.name), [unit.undamaged()])

    def _whole_title(self) -> str:
        self._chosen(whole_side=True)
        return self._name(" against ".join(self._live.battle.sides())[:200])

    def _save_scenario(self) -> None:
        battle = self._live.battle
        self._save(
            "scenarios", self._whole_title(), list(battle.units.values()), self.budget.value(), battle.house_rules
        )

    def _export(self) -> None:
        battle, title, budget = self._live.battle, self._whole_title(), self.budget.value()

        def write(path: Path) -> None:
            units = list(battle.units.values())
            forces.write_force(path, self._files, title, units, budget=budget, house_rules=battle.house_rules)
            self._notice.say(f"{path} carries its designs, so it opens on any machine.")

        name = f"{file_name(title)}.toml"
        ask_to_save(self, "Export", "Forces and scenarios (*.toml)", name, lambda path: self._run(partial(write, path)))

    def _start(self) -> None:
        if len(self._live.battle.sides()) < 2:
            raise Refusal("a battle needs a second side. Add its units, or add a saved force.")
        self.started.emit(History(self._live.game, self._live.battle), self._whole_title())


def _compared(cost: int, other: int, name: str) -> str:
    gap = f"{abs(cost - other):,} {'over' if cost > other else 'under'}" if cost != other else "Level with"
    return f"{gap} {name} ({other:,})"
