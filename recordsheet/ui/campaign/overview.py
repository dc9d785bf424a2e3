"""The home's first page: the standings with their plot, what no longer adds up, and the battles fought."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from recordsheet.campaign.chronicle import story_of
from recordsheet.campaign.state import Campaign, Snag, words
from recordsheet.campaign.story import score_of, told
from recordsheet.sheets.campaign.plot import points_plot
from recordsheet.ui.campaign.organiser import Organiser
from recordsheet.ui.campaign.parts import Drawing, Rebuilt, heading
from recordsheet.ui.widgets import theme
from recordsheet.ui.widgets.controls import Button, Label, OneLine
from recordsheet.ui.widgets.layouts import Part, across, down, holding
from recordsheet.ui.widgets.table import Column, Row, Table

_FIGURES = ("P", "W", "D", "L", "Byes", "Objectives")
_LEAST_ROWS, _MOST_ROWS, _MOST_SNAGS = 7, 10, 30
_ROOM_FOR_THE_PLOT, _SNAG_HEIGHT, _SNAGS_IN_VIEW = 720, 48, 2.5


class Overview(QWidget):
    player_wanted = Signal(str)

    def __init__(self, organiser: Organiser) -> None:
        super().__init__()
        self._organiser = organiser
        columns = [
            Column("", is_figure=True),
            Column("Player", stretches=True, bold=True),
            *(Column(title, is_figure=True) for title in _FIGURES),
            Column("Points", is_figure=True, bold=True),
        ]
        self._standings = Table("Standings", columns, "Nobody has joined yet.")
        self._standings.opened.connect(lambda: self.player_wanted.emit(self._standings.key))
        self._plot, self._headline, self._has_plot = Drawing(), OneLine(tone="soft"), False
        self._plot_card = holding(down(self._plot, margin=8), "card")
        self._snags = Rebuilt()
        self._snags_card = holding(down(heading("What no longer adds up"), (self._snags, 1), margin=8), "trouble")
        columns = [
            Column("Round"),
            Column("Result", stretches=True, bold=True),
            Column("Score"),
            Column("Battle", stretches=True),
            Column("Date"),
        ]
        when_empty = "No battle has been fought yet. Drop battles' files here to bring them in."
        self._battles = Table("Battles fought", columns, when_empty)
        open_one = organiser.safely(lambda: organiser.battles.open(str(self._battles.key)))
        self._battles.opened.connect(open_one)
        self._open = Button("Open the battle", open_one, hint="To read it, or to correct it")
        self._lay_out()

    def _lay_out(self) -> None:
        organiser = self._organiser
        story = Button("Story page…", organiser.safely(organiser.post_story), hint="To print, or to post to the club")
        bring = Button("Bring in battles…", organiser.battles.ask_for_files, hint="You can also drop their files here")
        self._snags_card.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self._upper = holding(across((self._standings, 5), (self._plot_card, 4), gap=8))
        self.setLayout(
            down(
                across(Label("Standings", size=15, bold=True), (self._headline, 1), story, gap=10),
                (self._upper, 3),
                self._snags_card,
                across((heading("Battles fought"), 1), self._open, bring),
                (self._battles, 2),
                margin=(4, 8),
            )
        )

    def show_campaign(self, campaign: Campaign) -> None:
        story, ids = story_of(campaign), {player.name: player.id for player in campaign.players.values()}
        self._headline.setText(story.headline if story.results else "A win is 3 points, and a draw is 1.")
        self._standings.show_rows(
            [
                Row(
                    ids[r.player],
                    [place, r.player, r.played, r.won, r.drawn, r.lost, story.byes[r.player], r.objectives, r.points],
                )
                for place, r in enumerate(story.table, 1)
            ]
        )
        self._standings.setColumnHidden(2 + _FIGURES.index("Byes"), not story.byes)
        self._upper.setMaximumHeight(self._standings.height_for(min(_MOST_ROWS, max(_LEAST_ROWS, len(ids)))))
        self._plot.draw(f"Points by round. {story.headline}", partial(points_plot, story))
        self._has_plot = bool(story.results)
        self._fit_plot()
        troubled = {snag.entry for snag in campaign.snags}
        rows = [
            Row(
                each.id,
                [each.round or "–", told(each.result), score_of(each.result), each.result.title, each.result.date],
                "bad" if each.entry in troubled else "",
            )
            for each in reversed(campaign.battles.values())
        ]
        self._battles.show_rows(rows, chooses_one=True)
        self._open.setEnabled(bool(rows))
        self._snags.show_parts([self._snag(campaign, snag) for snag in campaign.snags[:_MOST_SNAGS]])
        self._snags.setFixedHeight(theme.px(_SNAG_HEIGHT * min(_SNAGS_IN_VIEW, len(campaign.snags))))
        self._snags_card.setVisible(bool(campaign.snags))

    def _snag(self, campaign: Campaign, snag: Snag) -> Part:
        live, safely = self._organiser.live, self._organiser.safely
        buttons = [Button("Let it stand", safely(partial(live.accept, snag)), look="small")]
        # A whole battle is too much to lose by one click here. The log can strike it out.
        if all(battle.entry != snag.entry for battle in campaign.battles.values()):
            buttons.append(Button("Take it back", safely(partial(live.strike, snag.entry)), look="small"))
        text = words(snag.text)
        for button in buttons:
            button.setAccessibleDescription(text)
        return across((Label(text, wrap=True), 1), *buttons)

    def _fit_plot(self) -> None:
        self._plot_card.setVisible(self._has_plot and self.width() >= theme.px(_ROOM_FOR_THE_PLOT))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_plot()
