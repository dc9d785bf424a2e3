"""The campaign's small dialogs, each of which asks for a few things and carries out one command."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QDialog, QWidget

from recordsheet.campaign.entries import Funds
from recordsheet.campaign.live import LiveCampaign
from recordsheet.engine.log.history import History
from recordsheet.files.games import files_for
from recordsheet.files.library.club_rules import new_battle
from recordsheet.games import find_game, game_keys, library_titles, name_of, title_of
from recordsheet.text.errors import Refusal, at
from recordsheet.text.reading import read
from recordsheet.text.words import capital, refuse_twins
from recordsheet.ui.solo.tempers import PLAYERS
from recordsheet.ui.widgets import theme
from recordsheet.ui.widgets.controls import Button, Label, Options, TextField, captioned, hint
from recordsheet.ui.widgets.dialogs import present
from recordsheet.ui.widgets.layouts import STRETCH, Part, across, down

_MOST_NAMES_ASKED = 6


class Form(QDialog):
    """It stays open, with all that was typed, while its command is refused."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setMinimumWidth(min(theme.px(440), parent.width()))
        self.message = Label(wrap=True)
        self.message.hide()

    def lay_out(
        self, parts: Sequence[Part], answer: str, command: Callable[[], object], *others: Button, aside: Part = STRETCH
    ) -> None:
        first = Button(answer, lambda: self.finish(command), look="primary")
        first.setDefault(True)
        buttons = across(aside, STRETCH, first, *others, Button("Cancel", self.reject))
        self.setLayout(down(*parts, self.message, buttons, gap=10, margin=12))

    def finish(self, command: Callable[[], object]) -> None:
        try:
            command()
        except Refusal as refusal:
            self.message.say(capital(str(refusal)), "bad")
        else:
            self.accept()


def _filled(name: str, text: str) -> TextField:
    field = TextField(name)
    field.setText(text)
    return field


def ask_for_a_campaign(parent: QWidget, likeliest_game: str, begin: Callable[[LiveCampaign], object]) -> None:
    form, title = Form(parent, "New campaign"), TextField("Title", "such as Winter league")
    games = Options("Game", {key: title_of(key) for key in game_keys()} | library_titles())
    games.set_value(name_of(likeliest_game))

    def start() -> None:
        game = files_for(find_game(games.value())).game
        begin(LiveCampaign.new(game, title.text(), new_battle(game).house_rules))

    about = hint("A campaign is one file, which is saved as you go. The players and their forces come next.")
    form.lay_out([captioned(title), captioned(games), about], "Start", start)
    present(form)


def ask_to_carry_on(
    parent: QWidget, history: History, battle_title: str, begin: Callable[[LiveCampaign], object]
) -> None:
    form, title = Form(parent, "Start a campaign"), TextField("Title", "such as Winter league")
    battle = history.battle
    names = {
        side: _filled(f"Who plays {side}", battle.scenario.side(side).player or side)
        for side in battle.sides()[:_MOST_NAMES_ASKED]
    }

    def start() -> None:
        refuse_twins((field.text() for field in names.values()), "players")
        players = {side: field.text() for side, field in names.items()}
        begin(LiveCampaign.from_battle(history, battle_title, title.text(), players=players))

    about = hint("Each side's survivors become a player's force, and this battle is the first. Others can join later.")
    form.lay_out([captioned(title), *map(captioned, names.values()), about], "Start", start)
    present(form)


def ask_for_a_title(parent: QWidget, live: LiveCampaign) -> None:
    form, title = Form(parent, "Rename the campaign"), _filled("Title", live.campaign.title)
    form.lay_out([captioned(title)], "Rename", lambda: live.retitle(title.text()))
    title.selectAll()
    present(form)


def ask_for_names(parent: QWidget, live: LiveCampaign, player_id: str) -> None:
    form, player = Form(parent, "Rename"), live.campaign.player(player_id)
    name, force = _filled("Player", player.name), _filled("Force name", player.force)
    form.lay_out(
        [captioned(name), captioned(force)], "Rename", lambda: live.rename(player_id, name.text(), force.text())
    )
    name.selectAll()
    present(form)


def ask_who_plays(parent: QWidget, live: LiveCampaign, player_id: str) -> None:
    player = live.campaign.player(player_id)
    form, who = Form(parent, f"Who plays {player.force}"), Options("Played by", PLAYERS)
    who.set_value(player.solo)
    about = hint("Recordsheet plays the force in the battles that are set up from now on, and spends its funds.")
    form.lay_out([captioned(who), about], "Apply", lambda: live.hand_over(player_id, who.value()))
    present(form)


def ask_for_a_grant(parent: QWidget, live: LiveCampaign, player_id: str) -> None:
    form = Form(parent, f"Give or fine {live.campaign.player(player_id).name}")
    amount, reason = TextField("Amount", "such as 50, or -50 for a fine"), TextField("Reason", "such as Painted army")

    def grant() -> None:
        with at("Amount"):
            figure = read(Funds, amount.text().strip() or "0")
        if not figure:
            raise Refusal("type an amount, with a minus sign for a fine.")
        live.grant(player_id, figure, reason.text())

    form.lay_out([captioned(amount), captioned(reason)], "Apply", grant)
    present(form)
