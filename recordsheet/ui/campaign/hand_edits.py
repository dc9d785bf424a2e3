"""Lets the battle's own editors work on a campaign's force, or on its house rules."""

from PySide6.QtWidgets import QDialog, QWidget

from recordsheet.campaign.live import LiveCampaign
from recordsheet.engine.actions.edits import RemoveUnit
from recordsheet.engine.game import Game
from recordsheet.engine.log.history import History
from recordsheet.engine.state.battle import Battle
from recordsheet.files.battle.keeper import Keeper
from recordsheet.files.library.library import Library
from recordsheet.play.session.change import Change
from recordsheet.play.session.live import LiveBattle
from recordsheet.text.errors import Refusal
from recordsheet.text.words import capital
from recordsheet.ui.sheet.sheet_editor import SheetEditor
from recordsheet.ui.widgets import theme
from recordsheet.ui.widgets.controls import Button, Label, hint
from recordsheet.ui.widgets.dialogs import fit_within
from recordsheet.ui.widgets.layouts import across, down, holding
from recordsheet.ui.widgets.table import Column, Row, Table


class _NoFile(Keeper):
    def save(self) -> None:
        """The campaign keeps what comes of it."""


def scratch_battle(game: Game, battle: Battle) -> LiveBattle:
    return LiveBattle(_NoFile(History(game, battle), ""))


class HandEditor(QDialog):
    """Each edit goes into the campaign as it is made."""

    def __init__(
        self, parent: QWidget, live: LiveCampaign, library: Library, player_id: str, force: Battle, unit_id: int | None
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"Edit {live.campaign.player(player_id).force} by hand")
        self._live, self._player_id, self._saved = live, player_id, force
        self._scratch = scratch_battle(live.campaign.game, force)
        self._scratch.listeners.append(self._keep)
        self._units = Table("Units", [Column("Unit", stretches=True)])
        self._units.chosen.connect(self._show_sheet)
        self._sheet, self._message = SheetEditor(self._scratch, library), Label(wrap=True)
        self._sheet.refused.connect(lambda text: self._message.say(capital(text), "bad"))
        self._remove = Button("Remove the unit", self._remove_unit)
        about = hint("Type over any figure. Nothing here costs funds, and the campaign's Undo takes each edit back.")
        side = holding(down((self._units, 1), self._remove, about))
        side.setFixedWidth(theme.px(220))
        foot = across((self._message, 1), Button("Done", self.accept, look="primary"))
        self.setLayout(down((across(side, (self._sheet, 1), gap=8), 1), foot, margin=12))
        fit_within(self, parent, 1100, 760)
        self._list_units()
        self._units.choose(unit_id)

    def _list_units(self) -> None:
        units = self._scratch.battle.units
        self._units.show_rows([Row(key, [unit.name]) for key, unit in units.items()], chooses_one=True)
        self._remove.setEnabled(bool(units))
        self._sheet.show_unit(self._scratch.battle, self._unit_id)

    @property
    def _unit_id(self) -> int | None:
        return key if isinstance(key := self._units.key, int) else None

    def _show_sheet(self) -> None:
        self._sheet.settle()
        self._sheet.show_unit(self._scratch.battle, self._unit_id)

    def _remove_unit(self) -> None:
        self._sheet.settle()
        self._scratch.play(RemoveUnit(unit=self._unit_id or 0))

    def _keep(self, _: Change) -> None:
        try:
            self._live.edit_force(self._player_id, self._scratch.battle, self._saved)
        except Refusal as refusal:
            self._message.say(capital(str(refusal)), "bad")
        else:
            self._saved = self._scratch.battle
            self._message.say(" ".join(map(str, self._scratch.history[-1].warnings)), "warning")
        self._list_units()

    def done(self, result: int) -> None:
        self._sheet.settle()
        super().done(result)
