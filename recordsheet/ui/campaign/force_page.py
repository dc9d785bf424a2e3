"""One player's force between battles: its units with their sheets, its accounts and its record."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QStackedLayout, QWidget

from recordsheet.campaign.state import Campaign, Player, words
from recordsheet.engine.state.battle import Unit
from recordsheet.engine.state.hidden import as_known_to_all
from recordsheet.engine.state.service import Service
from recordsheet.play.preparing.records import record_in_brief
from recordsheet.sheets.games import sheets_for
from recordsheet.text.words import capital, listed, shortened
from recordsheet.ui.campaign.forms import ask_for_a_grant, ask_for_names, ask_who_plays
from recordsheet.ui.campaign.organiser import Organiser
from recordsheet.ui.campaign.parts import Rebuilt
from recordsheet.ui.campaign.wording import can_advance
from recordsheet.ui.sheet.unit_sheet import UnitSheet
from recordsheet.ui.widgets import settings
from recordsheet.ui.widgets.controls import Button, Label, OneLine, Segments, hint
from recordsheet.ui.widgets.layouts import STRETCH, across, down, holding
from recordsheet.ui.widgets.table import Column, Row, Table

_MOST_UNIT_ROWS = 6


class ForcePage(QWidget):
    changed = Signal()
    """Another unit is chosen, or the hidden reserves are uncovered."""

    def __init__(self, organiser: Organiser) -> None:
        super().__init__()
        self._organiser, game = organiser, organiser.live.campaign.game
        self.player_id, self.is_uncovered = "", False
        self._name, self._about = Label(size=17, bold=True), OneLine(tone="soft")
        figures = [Column(title, is_figure=True) for title in ("Battles", "Kills", "Experience", "Price")]
        columns = [Column("Unit", stretches=True, bold=True), Column("Needs", stretches=True), *figures]
        self.units = Table("Units", columns, "This force has no units. Recruit adds some from the library.")
        self.units.chosen.connect(self.changed)
        self.units.opened.connect(self._for_player(self._edit))
        self.sheet = UnitSheet(game)
        self.sheet.arrange("in play" if sheets_for(game.key).in_play else "whole page")
        figures = [Column("Amount", is_figure=True), Column("Balance", is_figure=True, bold=True)]
        columns = [Column("What", stretches=True), Column("Working", stretches=True), *figures]
        self._accounts = Table("Accounts", columns, "A force earns its first funds from its first battle.")
        self._accounts.chosen.connect(self._show_working)
        self._working = Label(wrap=True)
        figures = [Column("Kills", is_figure=True), Column("Losses", is_figure=True)]
        columns = [Column("Date"), Column("Battle", stretches=True), Column("Result", stretches=True), *figures]
        self._record = Table("Record", columns, "This force has not fought yet.")
        self._record.chosen.connect(self._show_experience)
        self._earned = Rebuilt()
        columns = [*columns[:3], figures[0], Column("Wounds", stretches=True)]
        self._history = Table("History", columns, "This unit has not fought yet.")
        self._advances = Label(wrap=True)
        self._lay_out()

    def _for_player(self, command: Callable[[str], object]) -> Callable[[], None]:
        return self._organiser.safely(lambda: command(self.player_id))

    def _lay_out(self) -> None:
        organiser = self._organiser
        tabs = Segments("Part of the force", dict(enumerate(("Sheet", "History", "Accounts", "Battles"))), look="tab")
        grant = self._for_player(lambda player: ask_for_a_grant(organiser.host, organiser.live, player))
        pages = QStackedLayout()
        pages.addWidget(self.sheet)
        pages.addWidget(holding(down((self._history, 1), self._advances)))
        pages.addWidget(holding(down((self._accounts, 1), across((self._working, 1), Button("Give or fine…", grant)))))
        pages.addWidget(holding(down((self._record, 1), (self._earned, 1))))
        tabs.chosen.connect(lambda: pages.setCurrentIndex(tabs.value()))
        more = Button("More", lambda: self._offer_more(more))
        top = across(
            self._name,
            (self._about, 1),
            Button("Edit by hand…", self._for_player(self._edit), hint="Names, stores or any figure, at no cost"),
            Button("Print…", self._for_player(lambda player: organiser.print_force(player, self._has_secrets))),
            more,
        )
        self.setLayout(down(top, self.units, across((tabs, 1), STRETCH), (pages, 1), margin=(4, 8)))

    def _edit(self, player_id: str) -> None:
        self._organiser.edit_by_hand(player_id, self.unit_id, self._has_secrets)

    def _offer_more(self, button: Button) -> None:
        organiser, menu = self._organiser, QMenu(self)
        live, is_retired = organiser.live, organiser.live.campaign.player(self.player_id).retired
        commands: dict[str, Callable[[str], object]] = {
            "Rename the player or the force…": lambda player: ask_for_names(organiser.host, live, player),
            "Who plays it…": lambda player: ask_who_plays(organiser.host, live, player),
            "Save the force as a file…": organiser.export_force,
            "Come back" if is_retired else "Retire": lambda player: live.retire(player, not is_retired),
        }
        if settings.keeps_secrets():  # Every force has this, so that it gives nothing away.
            commands[f"{'Cover' if self.is_uncovered else 'Show'} any hidden reserves"] = self._switch_cover
        for text, command in commands.items():
            menu.addAction(text, self._for_player(command))
        menu.aboutToHide.connect(menu.deleteLater)
        menu.popup(button.mapToGlobal(button.rect().bottomLeft()))

    def _switch_cover(self, _: str) -> None:
        self.is_uncovered = not self.is_uncovered
        self.changed.emit()

    @property
    def _has_secrets(self) -> bool:
        return self.is_uncovered or not settings.keeps_secrets()

    @property
    def reader(self) -> str:
        """Give the player whose secrets may be read here, if any."""
        return self.player_id if self._has_secrets else ""

    @property
    def unit_id(self) -> int | None:
        key = self.units.key
        return key[1] if isinstance(key, tuple) else None

    def show_force(self, campaign: Campaign, player_id: str) -> None:
        self.is_uncovered = self.is_uncovered and player_id == self.player_id
        self.player_id, player, force = player_id, campaign.player(player_id), campaign.force_of(player_id)
        force = force if self._has_secrets else as_known_to_all(force)
        self._name.setText(shortened(player.force))
        self._about.setText(f"{player.name} · " * (player.name != player.force) + record_in_brief(player.record))
        rows = [_unit_row(campaign, player, unit) for unit in force.units.values()]
        self.units.show_rows(rows, chooses_one=True)
        self.units.setFixedHeight(self.units.height_for(max(2, min(_MOST_UNIT_ROWS, len(rows)))))
        self.sheet.show_unit(force, self.unit_id, read_only=True)
        lines = [
            Row(place, [words(line.text, self.reader), words(line.working, self.reader), line.amount, line.balance])
            for place, line in enumerate(player.accounts)
        ]
        self._accounts.show_rows(lines[::-1], chooses_one=True)
        self._show_working()
        battles = [
            Row(place, [past.date, past.title, _result(past.result, past.opponent), past.kills, past.losses])
            for place, past in enumerate(player.record)
        ]
        self._record.show_rows(battles[::-1], chooses_one=True)
        self._show_experience()
        self._show_history(force.units.get(self.unit_id or 0))

    def _show_history(self, unit: Unit | None) -> None:
        service = unit.service if unit else Service()
        rows = [
            Row(place, [each.date, each.title, _result(each.result, each.opponent), each.kills, each.wounds])
            for place, each in enumerate(service.battles)
        ]
        self._history.show_rows(rows[::-1])
        people = self._organiser.live.campaign.game.between_battles.people(unit) if unit else ()
        names = {person.who: f" ({person.name})" for person in people if person.who}
        taken = listed(advance.name + names.get(advance.who, "") for advance in service.advances)
        self._advances.say(f"Advances: {taken}" if taken else "")

    def _show_experience(self) -> None:
        campaign, place = self._organiser.live.campaign, self._record.key
        battle = (
            campaign.battles.get(campaign.player(self.player_id).record[place].mark) if isinstance(place, int) else None
        )
        lines = [Label(words(line, self.reader), wrap=True) for line in battle.experience] if battle else []
        self._earned.show_parts([hint("The experience that every side earned in it"), *lines] if lines else [], gap=2)

    def _show_working(self) -> None:
        """Give the chosen line in full, since the table may cut it short."""
        cells = next((row.cells for row in self._accounts.rows if row.key == self._accounts.key), None)
        self._working.setText(f"{cells[0]}\n{capital(str(cells[1]))}" if cells else "")


def _result(outcome: str, opponent: str) -> str:
    return capital(f"{outcome} against {opponent}" if opponent else outcome)


def _unit_row(campaign: Campaign, player: Player, unit: Unit) -> Row:
    service, needs = unit.service, [job.name for job in campaign.game.between_battles.jobs(unit)]
    needs += ["an advance"] if can_advance(campaign, unit) else []
    experience = sum(each.points - each.overspent for each in service.experience)
    name = f"{unit.name} (hidden)" if unit.is_hidden else unit.name
    figures = [len(service.battles), service.kills, experience, campaign.price_of([unit])]
    return Row((player.id, unit.id), [name, capital(", ".join(needs).lower()), *figures])
