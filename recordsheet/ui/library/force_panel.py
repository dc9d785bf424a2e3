"""Builds a force on the ordinary sheets: its cost against a budget and the other side, refits, and saving."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from recordsheet.engine.actions.edits import AddUnits, BringRecords, Edit, Refit
from recordsheet.engine.log.history import Bookmark, History
from recordsheet.engine.state.battle import Unit
from recordsheet.engine.state.hidden import as_known_to_all
from recordsheet.files.disk import file_name
from recordsheet.files.games import files_for
from recordsheet.files.library.library import Library
from recordsheet.files.scripts import forces
from recordsheet.files.scripts.records import brought_by
from recordsheet.files.scripts.script import Script
from recordsheet.play.desks.desk import Desk
from recordsheet.play.preparing.forces import compared, warnings_for
from recordsheet.play.preparing.records import condition, record_in_brief, record_lines
from recordsheet.play.preparing.set_up import for_a_new_battle, unplayed_fixture
from recordsheet.text.errors import Refusal, at
from recordsheet.text.limits import Name
from recordsheet.text.reading import read
from recordsheet.text.words import capital, unused_name
from recordsheet.ui.library.budget_field import BudgetField
from recordsheet.ui.library.chosen_side import ChosenSide
from recordsheet.ui.widgets.banner import Banner
from recordsheet.ui.widgets.controls import Button, Label, Options, Segments, TextField, captioned
from recordsheet.ui.widgets.dialogs import ask_to_save
from recordsheet.ui.widgets.layouts import STRETCH, across, down, holding, scrolling
from recordsheet.ui.widgets.sorting import in_order

_MOST_ODDITIES = 4
_LATEST_BATTLES = 3


class ForcePanel(QWidget):
    units_wanted = Signal()
    started = Signal(object, str)
    """Gives the history and the title of a battle to begin."""
    left = Signal()

    def __init__(
        self, desk: Desk, library: Library, notice: Banner, run: Callable[[Callable[[], object]], None]
    ) -> None:
        """`run` carries out a command, and shows any refusal."""
        super().__init__()
        self._desk, self._live, self._library = desk, desk.live, library
        self._side = ChosenSide(desk)
        self._notice, self._run = notice, run
        self._files, self._play = files_for(self._live.game.key), self._live.game_play
        self.name, self.budget = TextField("Force name"), BudgetField(self._live)
        self.group_name = TextField(f"{capital(self._play.group)} name", "none")
        self.title = TextField("Name for a loadout or scenario", "the unit's, or the sides'")
        self.total, self.balance = Label(size=17, bold=True, wrap=True), Label(wrap=True)
        self.warnings = Label(tone="warning", size=12, wrap=True)
        self.record = Label(tone="soft", size=12, wrap=True)
        self.saved: Options[Path | None] = Options("Saved loadouts and forces")
        self.scope = Segments("Refit", {False: "This unit", True: "The whole side"})
        self._scripts: dict[Path | None, Script] = {}
        self._named: Unit | None = None
        """The unit whose side and group the two name fields were filled from."""
        self._lay_out()
        self._list_saved()
        self.name.editingFinished.connect(partial(self._run, self._keep_names))
        self.group_name.editingFinished.connect(partial(self._run, self._keep_names))
        self.budget.textEdited.connect(self.show_force)
        self.saved.activated.connect(self.show_force)
        self.show_force()

    def _button(self, text: str, command: Callable[[], object], look: str = "") -> Button:
        def keep_names_and_run() -> None:
            # A click leaves the caret where it was, so a name may still be half-way in.
            self._keep_names()
            command()

        return Button(text, partial(self._run, keep_names_and_run), look=look)

    def _lay_out(self) -> None:
        button = self._button
        refits = [button(name, partial(self._refit, name)) for name in self._live.game.between_battles.refits()]
        hint = "To do it piece by piece, click the marks on the sheet or type over its figures."
        body = down(
            across((captioned(self.name), 2), (captioned(self.budget), 1)),
            holding(down(self.total, self.balance, self.record, self.warnings, margin=8, gap=2), "card"),
            across(button("Add units…", self.units_wanted.emit), button("Copy unit", self._side.copy_unit)),
            *([captioned(self.group_name)] if self._play.group_name_field else []),
            across((captioned(self.saved), 1), down(STRETCH, button("Add it", self._add_saved))),
            captioned(self.scope),
            across(*refits),
            Label(hint, tone="soft", size=12, wrap=True),
            across(button("Save force", self._save_force), button("Export to a file…", self._export)),
            captioned(self.title),
            across(button("Save loadout", self._save_loadout), button("Save scenario", self._save_scenario)),
            STRETCH,
        )
        foot = across(button("Start a battle", self._start, "primary"), button("Back to the dice", self.left.emit))
        self.setLayout(down((scrolling(holding(body)), 1), foot, margin=10))

    def _keep_names(self) -> None:
        """Rename the side and the group, if new names have been typed for them."""
        unit = self._live.battle.units.get(self._named.id) if self._named else None
        name = self.name.text().strip() if self.name.isModified() else ""
        group = self.group_name.text().strip() if self.group_name.isModified() else None
        self.name.setModified(False)
        self.group_name.setModified(False)
        try:
            if unit is not None and group is not None and group != self._side.group_of(unit):
                self._live.play(Edit(unit=unit.id, field=self._play.group_name_field, text=group))
            if name:
                self._side.rename(unit, name)
        finally:
            self.show_force()

    def _list_saved(self) -> None:
        found = forces.saved(self._library, "loadouts", "forces")
        self._scripts = {path: s for path, s in found.items() if isinstance(s, Script) and s.files is self._files}
        by_title = in_order(self._scripts.items(), lambda saved: saved[1].title)
        labels: dict[Path | None, str] = {
            path: f"{script.title} ({path.parent.name[:-1]})" for path, script in by_title if path
        }
        self.saved.offer({None: "Choose one to compare or add" if labels else "None saved yet", **labels})

    def show_force(self) -> None:
        self.budget.catch_up()
        self._show_names()
        self._show_balance()
        self._show_record()
        unit = self._desk.unit
        odd = list(self._live.game.oddities(unit))[:_MOST_ODDITIES] if unit else []
        self.warnings.say("\n".join(dict.fromkeys([*warnings_for(self._play, self._side.units()), *odd])))

    def _show_record(self) -> None:
        record = self._live.battle.record_of(self._side.name)
        lines = [
            f"{condition(self._side.units())} · {record_in_brief(record)}",
            *record_lines(record[-_LATEST_BATTLES:]),
        ]
        self.record.say("\n".join(lines) if record else "")

    def _show_names(self) -> None:
        if self.name.isModified() or self.group_name.isModified():
            return
        unit = self._named = self._desk.unit
        self.name.setText(self._side.name)
        self.group_name.setEnabled(unit is not None)
        self.group_name.setText(self._side.group_of(unit) if unit and self._play.group_name_field else "")

    def _show_balance(self) -> None:
        play, cost = self._play, self._play.cost(self._side.units())
        self.total.setText(f"{self._side.name}: {play.price(self._side.units())}")
        try:
            budget = self.budget.value()
        except Refusal as refusal:
            self.balance.say(str(refusal), "bad")
            return
        others = {"the budget": budget} if budget else {}
        others |= {
            side: play.cost(self._side.units(side)) for side in self._side.seen().sides()[:8] if side != self._side.name
        }
        if script := self._scripts.get(self.saved.value()):
            others[script.title] = play.cost(list(as_known_to_all(script.start).units.values()))
        lines = [compared(cost, other, name) for name, other in others.items()]
        self.balance.say("\n".join(lines), "bad" if 0 < budget < cost else "")

    def _add_saved(self) -> None:
        path = self.saved.value()
        if path is None:
            raise Refusal("choose a saved loadout or force first.")
        script, is_loadout = self._scripts[path], path.parent.name == "loadouts"
        side = self._side.name if is_loadout else forces.side_for(script, self._live.battle, apart=False)
        sides_before = self._live.battle.sides()
        saved = [unit.as_new() if is_loadout else unit for unit in script.start.units.values()]
        units = forces.joined(self._live.battle, saved, side)
        self._desk.play(AddUnits(units=units))
        # A force that only reinforces a side does not give it its past.
        if record := tuple(past for past in brought_by(script.start, units) if past.side not in sides_before):
            self._desk.play(BringRecords(battles=record))

    def _refit(self, name: str) -> None:
        self._desk.play(
            Refit(refit=name, units=tuple(unit.id for unit in self._side.chosen(whole_side=self.scope.value())))
        )

    def _name(self, usual: str) -> str:
        with at("Name"):
            return str(read(Name, self.title.text().strip() or usual))

    def _save(self, kind: str, title: str, units: Sequence[Unit], budget: int = 0) -> None:
        existing = forces.saved_path(self._library, kind, self._files.game.key, title)

        def save() -> None:
            path = existing or forces.new_path(kind, title)
            if kind == "scenarios":
                self._write_scenario(path, title, budget)
            else:
                battles = () if kind == "loadouts" else self._live.battle.past_battles
                forces.write_force(path, self._files, title, units, budget=budget, battles=battles)
            self._library.keep_parts(self._files, [unit for unit in units if not unit.is_hidden])
            self._list_saved()
            self._notice.say(f"{title} is saved, as {path}.")

        if existing:
            offers = {"Replace it": partial(self._run, save)}
            if kind == "forces":
                offers["Keep both"] = partial(self._run, self._save_under_a_new_name)
            self._notice.say(f"You already have {title} among your {kind}.", offers)
        else:
            save()

    def _save_force(self) -> None:
        self._side.chosen(whole_side=True)
        self._save(
            "forces",
            self._side.name,
            forces.side_as_a_force(self._live.battle, self._side.name),
            budget=self.budget.value(),
        )

    def _save_under_a_new_name(self) -> None:
        taken = [*(script.title for script in self._scripts.values()), *self._live.battle.sides()]
        self._side.rename(self._desk.unit, unused_name(self._side.name, taken))
        self._save_force()

    def _save_loadout(self) -> None:
        (unit,) = self._side.chosen(whole_side=False)
        self._save("loadouts", self._name(unit.own_name), [unit.in_reserve(False).as_new()])

    def _whole_title(self) -> str:
        self._side.chosen(whole_side=True)
        return self._name(" against ".join(self._side.seen().sides())[:200])

    def _save_scenario(self) -> None:
        self._save("scenarios", self._whole_title(), list(self._live.battle.units.values()), self.budget.value())

    def _write_scenario(self, path: Path, title: str, budget: int) -> None:
        forces.write_scenario(path, self._files, title, self._live.battle, self._live.history.pictures, budget=budget)

    def _export(self) -> None:
        battle, title, budget = self._live.battle, self._whole_title(), self.budget.value()

        def write(path: Path) -> None:
            if forces.is_scenario(battle):
                self._write_scenario(path, title, budget)
            else:
                units = list(battle.units.values())
                forces.write_force(
                    path,
                    self._files,
                    title,
                    units,
                    budget=budget,
                    house_rules=battle.house_rules,
                    battles=battle.past_battles,
                )
            self._notice.say(f"{path} carries its designs, so it opens on any machine.")

        name = f"{file_name(title)}.toml"
        ask_to_save(self, "Export", "Forces and scenarios (*.toml)", name, lambda path: self._run(partial(write, path)))

    def _start(self) -> None:
        battle = for_a_new_battle(self._live.history)
        if len(battle.sides()) < 2:
            raise Refusal("a battle needs a second side. Add its units, or add a saved force.")
        bookmark = Bookmark(budget=self.budget.value(), fixture=unplayed_fixture(self._live.history))
        history = History(self._live.game, battle, bookmark=bookmark, pictures=self._live.history.pictures)
        self.started.emit(history, self._whole_title())
