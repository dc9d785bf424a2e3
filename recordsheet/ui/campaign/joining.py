"""Adds a player, with a saved force, a side from one of our scenarios, or no units yet."""

from collections.abc import Callable, Iterator
from random import Random

from PySide6.QtWidgets import QWidget

from recordsheet.campaign.live import LiveCampaign
from recordsheet.engine.state.battle import Battle
from recordsheet.engine.state.hidden import as_known_to_all
from recordsheet.files.library.library import Library
from recordsheet.files.scripts import forces
from recordsheet.files.scripts.opening import built_in_scenarios
from recordsheet.files.scripts.script import Script
from recordsheet.games import name_of
from recordsheet.play.preparing.records import record_in_brief
from recordsheet.solo.table.campaigning import rivals_price, starting_force
from recordsheet.text.errors import Refusal
from recordsheet.text.words import counted, some, unused_name
from recordsheet.ui.campaign.forms import Form
from recordsheet.ui.campaign.wording import condition_of
from recordsheet.ui.solo.tempers import PLAYERS
from recordsheet.ui.widgets.controls import Button, Options, TextField, captioned, hint
from recordsheet.ui.widgets.sorting import in_order

_OUR_NAME = "Recordsheet"


def of_game(game: str, found: list[Script | Refusal]) -> list[Script]:
    ours = [each for each in found if isinstance(each, Script) and name_of(each.files.game.key) == name_of(game)]
    return in_order(ours, lambda script: script.title)


class JoinDialog(Form):
    def __init__(
        self,
        parent: QWidget,
        live: LiveCampaign,
        library: Library,
        from_file: Callable[[str], object],
        name: str = "",
        brought: Script | None = None,
    ) -> None:
        """`from_file` is given the name that has been typed so far, and `brought` is the force that it found."""
        super().__init__(parent, "Add a player")
        self._live, self._library = live, library
        saved = list(forces.saved(library, "forces").values())
        own = [brought] if brought else of_game(live.campaign.game.key, saved)
        self._forces: list[tuple[str, Script | Battle | None]] = [
            ("No units yet: choose them from the library next", None),
            *((script.title, script) for script in own),
            *_ready_made(live.campaign.game.key),
        ]
        self._name, self._title = TextField("Player"), TextField("Force name")
        self._name.setText(name)
        self._force = Options("Force", {place: label for place, (label, _) in enumerate(self._forces)})
        self._force.set_value(int(brought is not None))
        self._force.activated.connect(self._describe)
        self._who = Options("Played by", PLAYERS)
        self._who.activated.connect(self._describe)
        self._about = hint()
        self._about.setMinimumHeight(3 * self._about.fontMetrics().lineSpacing())

        def ask_for_file() -> None:
            self.reject()
            from_file(self._name.text())

        unread = [hint(f"Cannot be read: {each}") for each in saved if isinstance(each, Refusal)][:2]
        parts = [captioned(self._name), captioned(self._force), self._about, captioned(self._title)]
        parts += [captioned(self._who), *unread]
        self.lay_out(parts, "Add", self._join, aside=Button("Force from a file…", ask_for_file))
        self._describe()

    def _describe(self) -> None:
        label, force = self._forces[self._force.value()]
        self._title.setPlaceholderText(label if isinstance(force, Script) else "the player's name")
        self._name.setPlaceholderText(_OUR_NAME if self._who.value() else "")
        if force is None and self._who.value() and rivals_price(self._live.campaign):
            self._about.setText("Recordsheet picks a force from the library, at the price of the dearest one here.")
            return
        if force is None:
            self._about.setText("Units are free until the force has fought its first battle.")
            return
        start, campaign = force.start if isinstance(force, Script) else force, self._live.campaign
        units = list(as_known_to_all(start).units.values())
        price = f"{campaign.price_of(units):,} {campaign.game.between_battles.measure}"
        facts = [counted(len(units), "unit"), price, condition_of(campaign, units), record_in_brief(start.past_battles)]
        self._about.setText(f"{' · '.join(facts)}\n{some([unit.name for unit in units], most=6)}")

    def _join(self) -> None:
        force, name = self._forces[self._force.value()][1], self._name.text()
        campaign, solo = self._live.campaign, self._who.value()
        if solo:
            name = name.strip() or unused_name(_OUR_NAME, [player.name for player in campaign.players.values()])
            force = force or starting_force(campaign, self._library, Random())
        self._live.join(name, force, self._title.text().strip() or ("" if isinstance(force, Script) else name), solo)


def _ready_made(game: str) -> Iterator[tuple[str, Battle]]:
    for script in of_game(game, list(built_in_scenarios())):
        start = as_known_to_all(script.start)
        for side in start.sides():
            yield f"{side}, from {script.title}", forces.survivors(start, side)
