"""The live odds under a form, and the best shots that it could take instead."""

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame

from recordsheet.engine.actions.odds import Alternative, Odds, percent, ranked
from recordsheet.engine.game import Game
from recordsheet.play.desks.open_form import OddsQuestion
from recordsheet.text.words import capital
from recordsheet.ui.widgets.background import Background
from recordsheet.ui.widgets.controls import Button, Label, OneLine, Segments, tip
from recordsheet.ui.widgets.layouts import STRETCH, across, clear_layout, down, holding

if TYPE_CHECKING:
    from recordsheet.ui.widgets.plots import BarPlot

_MOST_RANKED = 5
_CENTRE = Qt.AlignmentFlag.AlignCenter


def _work_out(game: Game, question: OddsQuestion) -> Odds | None:
    return game.forecaster().odds(question.battle, question.action, question.answers)


def _has_more(odds: Odds) -> bool:
    return bool(odds.bars or odds.details or odds.headlines[2:])


class OddsPanel(QFrame):
    """It shows two figures. The rest is in `more`, which its owner puts wherever there is room to scroll."""

    chosen = Signal(object)
    shaded = Signal()
    grew = Signal()
    """More of it has come into view, at the player's request."""

    def __init__(self, game: Game) -> None:
        super().__init__()
        self.setProperty("look", "card")
        self._game = game
        self.odds: Odds | None = None
        self._question: OddsQuestion | None = None
        self._plot: BarPlot | None = None
        self.figures = [(Label(size=17, bold=True), OneLine(tone="soft", size=12)) for _ in range(2)]
        for label in (label for pair in self.figures for label in pair):
            label.setAlignment(_CENTRE)
        self.message, self.details = Label(tone="soft", size=12, wrap=True), Label(size=12, wrap=True)
        self._links = {
            name: Button(name, self._show_more, look="link") for name in ("Best shot", "Each item", "Shade chart")
        }
        for link in self._links.values():
            link.setCheckable(True)
        self._rank_by = Segments("Rank by", {False: "By kill chance", True: "By damage"})
        self._rank_by.chosen.connect(self._show_more)
        self._ranking, self._plot_place = down(gap=2), down()
        self._best = holding(down(self._rank_by, self._ranking, gap=3))
        headlines = across(*((down(*pair, gap=0), 1) for pair in self.figures))
        self._more_link = Button("More odds", self._open_or_shut, look="link")
        self._more_link.setCheckable(True)
        headlines.addWidget(self._more_link)
        self.setLayout(down(headlines, self.message, gap=0, margin=(4, 1)))
        self._others = Label(size=12, wrap=True)
        links = across(*self._links.values(), STRETCH, gap=0)
        self.more = holding(
            down(self._others, self._plot_place, links, self.details, self._best, gap=0, margin=4), "card"
        )
        self.more.hide()
        self.working = Background(self, self._show_odds, self._refused)
        self.ranking = Background(self, self._show_ranking, self._refused)
        self.hide()

    @property
    def shades(self) -> Mapping[str, float]:
        """Give each cell's chance, scaled so that the likeliest is full."""
        shades = self.odds.shades if self.odds and self._links["Shade chart"].isChecked() else {}
        highest = max(shades.values(), default=0)
        return {key: chance / highest for key, chance in shades.items()} if highest else {}

    def ask(self, question: OddsQuestion | None) -> None:
        if question is not None and question == self._question:
            return
        self._question, self.odds = question, None
        self._blank()
        self.working.ask(partial(_work_out, self._game, question) if question else None)
        self.ranking.ask(None)
        if question is None:
            self.hide()
            self.more.hide()

    def _blank(self) -> None:
        """The old answer goes at once, but its room stays, so that nothing jumps."""
        for figure, caption in self.figures:
            figure.setText("…" if figure.text() else "")
            caption.setText(" " if caption.text() else "")
        if self._plot is not None:
            self._plot.getPlotItem().hide()
        self._others.setText("…")
        self.details.say("")
        clear_layout(self._ranking)

    def _refused(self, reason: str) -> None:
        self._show_odds(Odds(()))
        self.message.say(capital(reason))

    def _show_odds(self, odds: Odds | None) -> None:
        self.odds = odds
        self.setVisible(odds is not None)
        if odds is None:
            self.more.hide()
            return
        self.message.say("")
        foremost = odds.foremost or [*odds.headlines[:1], *odds.headlines[1:][-1:]]
        others = [headline for headline in odds.headlines if headline not in foremost]
        self._others.say("\n".join(f"{capital(name)}: {percent(chance)}" for name, chance in others))
        for place, (figure, caption) in enumerate(self.figures):
            name, chance = foremost[place] if place < len(foremost) else ("", 0)
            figure.say(percent(chance) if name else "")
            figure.setAccessibleName(f"{percent(chance)} {name}")
            figure.setToolTip(tip(f"{chance:.4%}"))
            caption.say(name)
        self._more_link.setVisible(_has_more(odds))
        for link, applies in zip(self._links.values(), (odds.bars, odds.details, odds.shades), strict=True):
            link.setVisible(bool(applies))
        self._show_more()

    def _open_or_shut(self) -> None:
        self._show_more()
        self.grew.emit()

    def _show_plot(self, odds: Odds) -> None:
        if self._plot is None and odds.bars:
            from recordsheet.ui.widgets.plots import BarPlot  # pyqtgraph is slow to load.

            self._plot = BarPlot()
            self._plot_place.addWidget(self._plot)
        if self._plot is not None:
            self._plot.setVisible(bool(odds.bars))
            self._plot.getPlotItem().show()
            if odds.bars:
                self._plot.show_chances(odds.bars_title, odds.bars)

    def _show_more(self) -> None:
        odds, question = self.odds, self._question
        if odds is None or question is None:
            return
        is_open = self._more_link.isChecked() and _has_more(odds)
        self.more.setVisible(is_open)
        if is_open:
            self._show_plot(odds)
        listed = ", ".join(
            f"{name} {percent(chance)}" for name, chance in sorted(odds.details, key=lambda one: -one[1])
        )
        self.details.say(f"{odds.details_title}: {listed}." if listed and self._links["Each item"].isChecked() else "")
        self._best.setVisible(wanted := is_open and bool(odds.bars) and self._links["Best shot"].isChecked())
        clear_layout(self._ranking)
        self.ranking.ask(
            partial(ranked, self._game.forecaster(), question.battle, question.action, by_damage=self._rank_by.value())
            if wanted
            else None
        )
        self.shaded.emit()

    def _show_ranking(self, alternatives: list[Alternative]) -> None:
        forecaster = self._game.forecaster()
        for place, one in enumerate(alternatives[:_MOST_RANKED], 1):
            figures = f"{percent(one.odds.kill)} kill · {one.odds.damage:.3g} damage"
            use = Button(
                "Use",
                partial(self.chosen.emit, one.action),
                hint=f"Kill: {forecaster.kill_name}. Damage: {forecaster.damage_name}.",
            )
            use.setAccessibleName(f"Use shot {place}")
            self._ranking.addWidget(
                holding(
                    across(
                        (
                            down(
                                Label(figures, bold=True, size=12, wrap=True),
                                Label(one.label, size=12, wrap=True),
                                gap=0,
                            ),
                            1,
                        ),
                        use,
                    )
                )
            )
        if not alternatives:
            self._ranking.addWidget(Label("It has nothing left that it may fire.", tone="soft"))
        self.grew.emit()
