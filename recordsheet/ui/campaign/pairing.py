"""Changes a round's pairings. Each player gets a table and a team, and those who share both are allies."""

from PySide6.QtWidgets import QWidget

from recordsheet.campaign.entries import Table
from recordsheet.campaign.live import LiveCampaign
from recordsheet.campaign.state import Round
from recordsheet.text.errors import Refusal
from recordsheet.text.words import listed
from recordsheet.ui.campaign.forms import Form
from recordsheet.ui.campaign.wording import pairing_in_words
from recordsheet.ui.widgets.controls import Label, OneLine, Options, hint
from recordsheet.ui.widgets.dialogs import fit_within
from recordsheet.ui.widgets.layouts import STRETCH, across, down, holding, scrolling

_BYE, _AWAY = -1, -2
_SIDES = "ABCDEF"


class PairingDialog(Form):
    def __init__(self, parent: QWidget, live: LiveCampaign, paired: Round) -> None:
        super().__init__(parent, f"Pairings for round {paired.number}")
        self._live, self._number = live, paired.number
        places = dict.fromkeys(paired.byes, (_BYE, 0))
        for number, table in enumerate(paired.tables):
            places |= {player: (number, side) for side, team in enumerate(table.sides) for player in team}
        players = [each for each in live.campaign.players.values() if not each.retired or each.id in places]
        tables = {number: f"Table {number + 1}" for number in range(max(1, len(players) // 2))}
        self._places: dict[str, tuple[Options[int], Options[int]]] = {}
        rows = []
        for player in players:
            at = Options(f"Table for {player.name}", tables | {_BYE: "Bye", _AWAY: "Not playing"})
            side = Options(f"Team for {player.name}", {place: f"Team {name}" for place, name in enumerate(_SIDES)})
            self._places[player.id] = at, side
            for options, value in zip((at, side), places.get(player.id, (_AWAY, 0)), strict=True):
                options.set_value(value)
                options.activated.connect(self._show)
            rows.append(across((OneLine(player.name, bold=True), 3), (at, 4), (side, 2)))
        self._outcome = Label(size=14, wrap=True)
        outcome = scrolling(holding(down(self._outcome, STRETCH, margin=10), "card"))
        both = across((scrolling(holding(down(*rows, STRETCH))), 3), (outcome, 2), gap=12)
        about = hint("For a team game, put the players at one table, and give allies the same team.")
        self.lay_out([about, (both, 1)], "Apply", self._apply)
        fit_within(self, parent, 760, 170 + 38 * max(4, len(players)))
        self._show()

    def _chosen(self) -> tuple[dict[int, Table], list[str]]:
        seated: dict[int, dict[int, list[str]]] = {}
        for player, (at, side) in self._places.items():
            seated.setdefault(at.value(), {}).setdefault(side.value(), []).append(player)
        tables = {
            number + 1: Table(sides=tuple(tuple(team) for _, team in sorted(sides.items())))
            for number, sides in sorted(seated.items())
            if number >= 0
        }
        return tables, [player for team in seated.get(_BYE, {}).values() for player in team]

    def _show(self) -> None:
        campaign, (tables, byes) = self._live.campaign, self._chosen()
        for at, side in self._places.values():
            side.setEnabled(at.value() >= 0)
        lines = [
            f"Table {number}: {pairing_in_words(campaign, table)}{'' if table.sides[1:] else ', with no opponent'}"
            for number, table in tables.items()
        ]
        lines += [f"Bye: {listed(campaign.player(bye).name for bye in byes)}"] if byes else []
        self._outcome.setText("\n\n".join(lines))

    def _apply(self) -> None:
        tables, byes = self._chosen()
        for number, table in tables.items():
            if len(table.sides) < 2:
                raise Refusal(f"table {number} has only one team. Give it an opponent, or move its players.")
        self._live.change_round(self._number, list(tables.values()), byes)
