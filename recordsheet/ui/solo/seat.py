"""Seats the opponent in one battle's window. It decides whether the card or the player's forms are showing."""

from collections.abc import Mapping
from contextlib import suppress
from math import ceil

from PySide6.QtCore import QTimer

from recordsheet.engine.log.entries import is_solo
from recordsheet.engine.state.record import kind_of
from recordsheet.play.session.solo_card import Card
from recordsheet.solo.steps import Act, Ask, Look, Order
from recordsheet.solo.table.dealer import Dealer
from recordsheet.text.errors import Refusal
from recordsheet.ui.battle.battle_view import BattleView
from recordsheet.ui.solo.card_panel import CardPanel
from recordsheet.ui.widgets.banner import Banner


class Seat:
    def __init__(self, view: BattleView, dealer: Dealer) -> None:
        self._view, self._desk, self._dealer = view, view.desk, dealer
        self.panel = CardPanel(self._answer, self._play_by_hand, self.put_aside)
        self._strip = Banner("Recordsheet is waiting")
        self._card: Card | None = None
        self._is_aside = False
        self._sides = view.live.left_to_recordsheet
        self._offered: set[int] = set()
        """The opponent's actions that have been opened in the form, by their serial numbers."""
        view.side.make_room_for(self.panel, self._strip)
        view.drawn.connect(self._draw)
        view.form_wanted.connect(self.put_aside)
        self._draw()

    def put_aside(self) -> None:
        self._is_aside = self._card is not None
        self._draw()

    def _bring_back(self) -> None:
        self._is_aside = False
        self._desk.panel.back_to_now()
        if self._dealer.is_held:
            self._desk.cancel()
            self._dealer.hold(False)
        self.panel.take_caret()

    def _offer_other_units(self) -> None:
        """The forms offer Recordsheet's units only while a player has to play them."""
        self._sides, forms = self._desk.live.left_to_recordsheet, self._desk.forms
        with self._desk.command():
            forms.reset([key for key, form in forms.opened.items() if not form.touched])

    def _draw(self) -> None:
        if self._sides != self._desk.live.left_to_recordsheet:
            self._offer_other_units()  # That draws everything again.
            return
        dealer, desk, was, card = self._dealer, self._desk, self._card, self._dealer.card
        is_new = card is not None and (was is None or was.name != card.name)
        self._card = card
        if is_new or card is None:
            # It does not snatch away a form that the player is half-way through.
            self._is_aside = is_new and (was is None or self._is_aside) and self._is_busy()
        if card is not None and not (dealer.is_thinking and card.name):
            self.panel.show_card(card, can_be_played=self._can_be_played())
        is_showing = card is not None and not self._is_aside and not desk.panel.in_the_past
        if card is None and (seconds := self.panel.lingers_for()):
            QTimer.singleShot(ceil(1_000 * seconds), self.panel, self._draw)
            return
        self._view.side.show_card(is_showing)
        self._show_strip(is_showing)
        if is_new and is_showing and (unit := self._concerned()) and unit != desk.panel.unit_id:
            desk.show_unit(unit)
        elif card is None and not dealer.is_thinking:
            self._open_its_dice()

    def _is_busy(self) -> bool:
        form = self._desk.form
        return form.touched and not form.under_way

    def _show_strip(self, is_showing: bool) -> None:
        if self._dealer.is_held:
            self._strip.say(
                "You are playing this step for Recordsheet.", {"Give it back": self._bring_back}, closes=False
            )
        elif self._card is not None and not is_showing:
            self._strip.say("It is Recordsheet's go.", {"Show its card": self._bring_back}, closes=False)
        else:
            self._strip.hide()

    def _concerned(self) -> int:
        """Give the unit whose sheet goes with the card. A sheet that has just been shot at stays, with its damage."""
        step = self._dealer.decision.step if self._dealer.decision else None
        if isinstance(step, Act) and step.action and step.action.parties.target:
            return step.action.parties.target
        history = self._desk.live.history
        has_a_result = len(history) and history[-1].result is not None
        return step.unit if isinstance(step, Order) or (isinstance(step, Look | Ask) and not has_a_result) else 0

    def _open_its_dice(self) -> None:
        """Put an action of the opponent's in the form, once it waits for the player."""
        desk, live = self._desk, self._desk.live
        for pending in live.history.bookmark.pending:
            is_due = is_solo(pending.by) and pending.serial not in self._offered and not live.pending.awaited(pending)
            if is_due and not (desk.panel.in_the_past or desk.form.under_way):
                self._offered.add(pending.serial)
                desk.take_up(pending.serial)
                return

    def _answer(self, name: str, key: str, details: Mapping[str, int], typed: str) -> None:
        if self._dealer.decision is not None:
            self._view.run(lambda: self._dealer.answer(name, key, details, typed))

    def _can_be_played(self) -> bool:
        step = self._dealer.decision.step if self._dealer.decision else None
        return isinstance(step, Look | Ask) or (isinstance(step, Order | Act) and step.action is not None)

    def _play_by_hand(self) -> None:
        if self._dealer.decision is None:
            return
        step, desk = self._dealer.decision.step, self._desk
        with desk.command(), suppress(Refusal):
            self._dealer.hold(True)
            action = step.action if isinstance(step, Order | Act) else None
            kind = type(action) if action else desk.live.game.attack
            if form_id := kind and desk.live.game_play.form_making(kind_of(kind)):
                desk.forms.reset([form_id])
                with desk.choosing(desk.show_form(form_id)) as form:
                    is_open = action and action.secret_of is None and not action.parties.table
                    if action and is_open:
                        form.use(action)
                    elif isinstance(step, Look | Ask) and form.advisor.take_actor(step.unit):
                        form.changed()
