"""Sets up a campaign's next battle: the scenario, who takes which side with which units, and how the prices compare."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QWidget

from recordsheet.campaign import next_battle
from recordsheet.campaign.entries import Table
from recordsheet.campaign.next_battle import Entrant, Plan, Question
from recordsheet.campaign.state import Campaign
from recordsheet.files.library.library import Library
from recordsheet.files.scripts import forces
from recordsheet.files.scripts.opening import built_in_scenarios
from recordsheet.files.scripts.script import Script
from recordsheet.text.errors import Refusal
from recordsheet.text.words import capital, listed, shortened
from recordsheet.ui.campaign.forms import Form
from recordsheet.ui.campaign.joining import of_game
from recordsheet.ui.campaign.parts import Rebuilt
from recordsheet.ui.campaign.wording import balance_in_words
from recordsheet.ui.widgets import settings, theme
from recordsheet.ui.widgets.controls import Button, Label, Options, TextField, TickBox, captioned, hint
from recordsheet.ui.widgets.dialogs import fit_within
from recordsheet.ui.widgets.layouts import STRETCH, Part, across, down, holding

_MOST_SEATS = 8


class _Seat(QFrame):
    """One player's place in the battle."""

    changed = Signal()

    def __init__(self, campaign: Campaign, number: int, player_id: str, team: int) -> None:
        super().__init__()
        self.setProperty("look", "card")
        self._campaign, self.team = campaign, team
        players = {player.id: player.name for player in campaign.players.values()}
        self.player = Options(f"Player {number}", {"": "Nobody"} | players)
        self.player.set_value(player_id)
        self.side: Options[str] = Options(f"Side of player {number}")
        self._ticks: dict[int, TickBox] = {}
        self._units = Rebuilt()
        choices = down(captioned(self.player), captioned(self.side))
        self.setLayout(down(choices, (self._units, 1), margin=8))
        self.player.activated.connect(self._list_units)
        self.side.activated.connect(self._side_chosen)
        self._list_units()

    def offer_sides(self, sides: dict[str, str]) -> None:
        self.side.offer(sides)
        self.side.setCurrentIndex(min(self.team, len(sides) - 1))

    def _side_chosen(self) -> None:
        self.team = self.side.currentIndex()
        self.changed.emit()

    def _list_units(self) -> None:
        campaign, chosen = self._campaign, self.player.value()
        self._ticks, rows = {}, []
        for unit in campaign.player(chosen).known_units if chosen else ():
            tick = self._ticks[unit.id] = TickBox(shortened(unit.name, 30), unit.name)
            tick.setMinimumWidth(1)
            tick.setChecked(True)
            tick.toggled.connect(self.changed)
            worn = "damaged · " if unit.is_damaged else ""
            rows.append(across((tick, 1), Label(f"{worn}{campaign.price_of([unit]):,}", tone="soft", size=12)))
        self._units.show_parts(rows, gap=0)
        self.changed.emit()

    def going(self) -> frozenset[int]:
        return frozenset(key for key, tick in self._ticks.items() if tick.isChecked())


class NextBattleDialog(Form):
    def __init__(
        self,
        parent: QWidget,
        campaign: Campaign,
        library: Library,
        table: Table,
        outlets: tuple[Callable[[Plan], object], Callable[[Plan], object]],
        from_file: Callable[[], object],
        brought: Script | None = None,
    ) -> None:
        """The outlets play the battle here and save it as a file. `brought` is the scenario that `from_file` found."""
        super().__init__(parent, "Next battle")
        self._campaign = campaign
        found = [*forces.saved(library, "scenarios").values(), *built_in_scenarios()]
        self._scripts = [None, *([brought] if brought else []), *of_game(campaign.game.key, found)]
        titles = [script.title if script else "None: a straight fight" for script in self._scripts]
        self._scenario = Options("Scenario", dict(enumerate(titles)))
        self._scenario.set_value(int(brought is not None))
        self._title, self._about = TextField("Title", "the scenario and the players"), hint()
        self._seats: list[_Seat] = []
        self._seat_row, self._prices, self._questions = across(gap=8), Rebuilt(), Rebuilt()
        self._secrets: Options[str] = Options("Secret objectives")
        self._targets: dict[int, str] = {}
        self._another = Button("Add a player", self._add_another, hint="For a team game, or a third side")
        self._lay_out(outlets, from_file)
        for team, players in enumerate(table.sides):
            for player in players:
                self._add_seat(player, team)
        self._scenario.activated.connect(self._follow_scenario)
        self._secrets.activated.connect(self._follow_seats)
        self._follow_scenario()
        fit_within(self, parent, 1000, 700)

    def _lay_out(
        self, outlets: tuple[Callable[[Plan], object], Callable[[Plan], object]], from_file: Callable[[], object]
    ) -> None:
        def ask_for_file() -> None:
            self.reject()
            from_file()

        file = down(STRETCH, Button("From a file…", ask_for_file, hint="A scenario that is not among your own"))
        self._secrets_row = captioned(self._secrets)
        lower = holding(across((self._prices, 1), (down(self._secrets_row, (self._questions, 1)), 1), gap=12))
        lower.setMaximumHeight(theme.px(170))
        top = holding(across((captioned(self._scenario), 1), file, (captioned(self._title), 1)))
        top.setFixedHeight(top.sizeHint().height())
        here, elsewhere = (partial(self._hand_over, outlet) for outlet in outlets)
        save = Button("Save as a file…", partial(self.finish, elsewhere), hint="To play it on another laptop")
        parts: list[Part] = [top, self._about, (self._seat_row, 3), (lower, 2)]
        self.lay_out(parts, "Play it here", here, save, aside=self._another)

    def _add_seat(self, player_id: str, team: int) -> None:
        seat = _Seat(self._campaign, len(self._seats) + 1, player_id, team)
        seat.changed.connect(self._follow_seats)
        self._seats.append(seat)
        self._seat_row.addWidget(seat, 1)
        self._another.setEnabled(len(self._seats) < min(_MOST_SEATS, len(self._campaign.players)))

    def _add_another(self) -> None:
        seated = [seat.player.value() for seat in self._seats]
        free = (player.id for player in self._campaign.active_players if player.id not in seated)
        self._add_seat(next(free, ""), len(self._seats) % 2)
        self._seats[-1].player.setFocus()
        self._offer_sides()

    @property
    def _script(self) -> Script | None:
        return self._scripts[self._scenario.value()]

    def _follow_scenario(self) -> None:
        script, self._targets = self._script, {}
        kept = "A side that nobody takes keeps the scenario's own units."
        self._about.say(f"{shortened(script.say, 400)} {kept}".strip() if script else "")
        sides = next_battle.sides_of(script) if script and settings.keeps_secrets() else []
        # Every side is offered, so that the list tells nobody who has a secret.
        self._secrets.offer({"": "Covered"} | {side: f"Show those of {side}" for side in sides})
        self._secrets.set_value("")
        self._secrets_row.setVisible(bool(sides))
        self._offer_sides()

    def _offer_sides(self) -> None:
        teams = [f"Team {letter}" for letter in "ABCDEFGH"[: len(self._seats)]]
        sides = (next_battle.sides_of(self._script) if self._script else []) or teams
        for seat in self._seats:
            seat.offer_sides({side: side for side in sides})
        self._follow_seats()

    def _plan(self) -> Plan:
        seats = [seat for seat in self._seats if seat.player.value()]
        sides = [seat.side.value() for seat in seats]
        entrants = tuple(
            # With no scenario, a player who has no ally is no team.
            Entrant(
                player=seat.player.value(),
                side=side if self._script or sides.count(side) > 1 else "",
                units=seat.going(),
            )
            for seat, side in zip(seats, sides, strict=True)
        )
        return Plan(entrants=entrants, scenario=self._script, targets=self._targets, title=self._title.text())

    def _follow_seats(self) -> None:
        self.message.hide()
        try:
            self._show_prices()
            self._ask_questions()
        except Refusal as refusal:
            self._prices.show_parts([])
            self._questions.show_parts([])
            self.message.say(capital(str(refusal)), "bad")

    def _show_prices(self) -> None:
        campaign, plan = self._campaign, self._plan()
        prices, cards = {side: price.amount for side, price in next_battle.prices(campaign, plan).items()}, []
        for side, price in prices.items():
            who = listed(campaign.player(each.player).name for each in plan.entrants if each.side == side)
            figure = Label(f"{price:,} {campaign.game.between_battles.measure}", size=20, bold=True, wrap=True)
            name = Label(shortened(f"{side}: {who}" if who else side, 80), wrap=True)
            cards.append((holding(down(name, figure, STRETCH, gap=2, margin=8), "card"), 1))
        self._prices.show_parts(
            [hint("Prices, with damage allowed for"), across(*cards), Label(balance_in_words(prices), wrap=True)]
        )

    def _ask_questions(self) -> None:
        questions = next_battle.questions(self._campaign, self._plan())
        for question in questions:
            tags = [*(unit.service.tag for unit in question.choices), ""]
            if self._targets.get(question.objective.id) not in tags:
                self._targets[question.objective.id] = tags[0]
        uncovered = self._secrets.value()
        shown = [
            question
            for question in questions
            if not (question.objective.secret and settings.keeps_secrets()) or question.objective.side == uncovered
        ]
        rows = [self._question(question) for question in shown]
        if uncovered and not any(question.objective.secret for question in shown):
            rows.append(hint(f"No secret objective of {uncovered} names a unit."))
        self._questions.show_parts(rows)

    def _question(self, question: Question) -> Part:
        key, units = question.objective.id, {unit.service.tag: unit.name for unit in question.choices}
        name = f'Which unit of {question.side} does "{question.objective.name}" mean?'
        options = Options(name, units | {"": "None: leave this objective out"})
        options.set_value(self._targets[key])
        options.activated.connect(lambda: self._targets.update({key: options.value()}))
        return captioned(options, hint(name))

    def _hand_over(self, outlet: Callable[[Plan], object]) -> None:
        plan = self._plan()
        next_battle.set_up(self._campaign, plan, 0)  # Any refusal shows here, where it can be put right.
        self.hide()
        outlet(plan)
