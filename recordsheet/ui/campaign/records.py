"""The two pages that look back: the roll of the dead, and the log of all that has been done."""

from PySide6.QtWidgets import QWidget

from recordsheet.campaign.state import Campaign, words
from recordsheet.ui.campaign.organiser import Organiser
from recordsheet.ui.campaign.parts import heading
from recordsheet.ui.widgets.controls import Button, hint
from recordsheet.ui.widgets.layouts import across, down
from recordsheet.ui.widgets.table import Column, Row, Table


class RollPage(QWidget):
    def __init__(self) -> None:
        super().__init__()
        columns = [
            Column("Name", stretches=True, bold=True),
            Column("Player"),
            Column("Fate"),
            Column("Battle", stretches=True),
            Column("Date"),
            Column("Unit's battles", is_figure=True),
            Column("Unit's kills", is_figure=True),
        ]
        self._roll = Table("Roll of the dead", columns, "Nobody has fallen.")
        self.setLayout(down(heading("The roll of the dead"), (self._roll, 1), margin=(4, 8)))

    def show_campaign(self, campaign: Campaign) -> None:
        rows = []
        for place, each in enumerate(campaign.fallen):
            name = f"{each.name}, of {each.unit}" if each.unit else each.name
            where = [campaign.player(each.player).name, each.fate, each.battle, each.date]
            rows.append(Row(place, [name, *where, len(each.service.battles), each.service.kills]))
        self._roll.show_rows(rows[::-1])


class LogPage(QWidget):
    def __init__(self, organiser: Organiser) -> None:
        super().__init__()
        self._log = Table("Campaign log", [Column("Date"), Column("Entry", stretches=True)], "Nothing is done yet.")
        strike = organiser.safely(lambda: organiser.live.strike(int(str(self._log.key))))
        self._strike = Button("Strike it out", strike)
        about = hint("Striking an entry out takes it back, and keeps all that came after it.")
        self.setLayout(down(heading("The log"), (self._log, 1), across((about, 1), self._strike), margin=(4, 8)))

    def show_campaign(self, campaign: Campaign) -> None:
        rows = [
            Row(number, [entry.date, f"{words(entry.text)} (struck out)"], "soft")
            if number in campaign.struck
            else Row(number, [entry.date, words(entry.text)])
            for number, entry in reversed(campaign.log.items())
        ]
        self._log.show_rows(rows, chooses_one=True)
        self._strike.setEnabled(bool(rows))
