"""Orders: moving, going to ground, embarking, giving AP, telling of an enemy and the rest."""

from collections.abc import Mapping
from typing import Literal

from recordsheet.engine.actions.procedure import Draft
from recordsheet.engine.log.history import History
from recordsheet.games.ultracombat.play.element_advisor import ElementAdvisor
from recordsheet.games.ultracombat.play.likely_orders import likeliest_order, possible_orders, same_again
from recordsheet.games.ultracombat.play.memory import fire_modifiers
from recordsheet.games.ultracombat.rules.activation import Done, EndPhase
from recordsheet.games.ultracombat.rules.aim import Attack
from recordsheet.games.ultracombat.rules.battle import Battle
from recordsheet.games.ultracombat.rules.element import Element
from recordsheet.games.ultracombat.rules.fire_limits import free_targets, usual_weapons
from recordsheet.games.ultracombat.rules.orders import KINDS, Kind, Order, why_ap_are_wasted
from recordsheet.games.ultracombat.rules.pairs import PAIR, SplitIntoPairs, usual_pair
from recordsheet.play.forms.advisor import chosen_unit
from recordsheet.play.forms.controls import Control, Note, Number, Offer, OneOf, Option, Row, SomeOf, row
from recordsheet.text.errors import Refusal
from recordsheet.text.limits import Count
from recordsheet.text.words import listed, shortened, unused_name

Choice = Kind | Literal["pairs"]
"""The form offers the orders, and splitting into buddy pairs, which is an action of its own."""

_LABELS = {"pairs": "Split into pairs", "give": "Give AP", "tell": "Tell of enemy", "split": "Split team"}
_WITH_ANOTHER = {"embark", "give", "tell", "clear sighting"}
_WITH_AP = {"move", "give"}
_MOST_AP_BUTTONS = 5


def _label(kind: Choice) -> str:
    return _LABELS.get(kind, kind.capitalize())


def _free_shot(history: History[Battle], element: Element) -> Offer:
    battle = history.battle
    target = free_targets(battle, element)[0]
    weapons = usual_weapons(element, target, battle.house_rules)
    attack = Attack(unit=element.id, target=target.id, weapons=weapons, modifiers=fire_modifiers(history, target))
    return Offer(f"free_shot_{element.id}", f"Fire {shortened(element.name)}'s free shot", action=attack)


class OrderAdvisor(ElementAdvisor[Order | SplitIntoPairs]):
    id = "orders"
    title = "Orders"
    shortcut = "Ctrl+M"
    makes = (Order, SplitIntoPairs)
    actor_label = "Element"
    doing = "Acting"

    def __init__(self, history: History[Battle], battle: Battle) -> None:
        super().__init__(history, battle)
        self.order = OneOf[Choice]("order", "Order", look="buttons", columns=3)
        self.other_orders = OneOf[Choice | None]("other_orders", "Other orders", look="list", captioned=False)
        self.target = OneOf[int]("who", "Who", share=3)
        self.quick_ap = OneOf[int]("ap_to_spend", "AP to spend", look="buttons", share=3)
        self.ap = Number("ap", "AP", blank=1)
        self._end = Offer("end_the_activation", "End the activation", action=Done(), stands_in=True)
        self.leaving = SomeOf[int]("who_leaves", "Who leaves", columns=2, captioned=True)
        self._loaded_split: SplitIntoPairs | None = None

    @property
    def _kind(self) -> Choice | None:
        return self.order.value

    @property
    def _possible(self) -> list[Kind]:
        return possible_orders(self.battle, self.element) if self.element else []

    def _actor_order(self, other: Element) -> tuple[bool, ...]:
        """A vehicle is often driven by its leader, so those on foot are likelier to have orders."""
        return *super()._actor_order(other), other.vehicle is not None

    def target_order(self, other: Element) -> tuple[bool, ...]:
        element = self.element
        if element is None:
            return ()
        if self._kind == "embark":
            return not self.is_friend(other), not other.in_play, other.vehicle is None, other.side != element.side
        if self._kind == "give":
            is_wasted = bool(why_ap_are_wasted(self.battle, other))
            has_had_some = other.activity.given > 0
            return not element.commands(other), is_wasted, other.vehicle is not None, has_had_some
        return other.id not in element.spotted, not other.in_play

    def is_likely_target(self, other: Element) -> bool:
        return other is not self.element and not any(self.target_order(other)[:2])

    def rows(self, draft: Draft[Battle] | None) -> list[Row]:
        self.offer_units()
        self._offer_orders()
        self._offer_ap()
        self._offer_figures()
        self.target.shown = self._kind in _WITH_ANOTHER
        cost = Note("cost", "Cost", text=" ".join(self.narrator.each(draft.working)) if draft else "", look="small")
        return [
            row(self.acting),
            *([row(self.order)] if self.order.options else []),
            row(self.target),
            *([row(self.leaving)] if self._kind == "pairs" else []),
            row(self.quick_ap, self.ap),
            row(self.other_orders),
            row(cost),
            *(self._shortcuts() if self.is_now else []),
            *self.loose_ends(),
        ]

    def _offer_orders(self) -> None:
        """An order that was asked for from the list joins the buttons, after those that were there."""
        offered: list[Choice] = [*self._possible]
        if self._kind is not None and self._kind not in offered:
            offered.append(self._kind)
        self.order.options = [Option(kind, _label(kind)) for kind in offered]
        every: list[Choice] = [*KINDS]
        if self.element is not None and len(self.element.figures) > PAIR:
            every.insert(0, "pairs")
        rest = [Option[Choice | None](kind, _label(kind)) for kind in every if kind not in offered]
        self.other_orders.options = [Option(None, "Other orders…"), *rest]
        self.other_orders.set(None)

    def _offer_figures(self) -> None:
        element = self.element
        self.leaving.options = []
        if element is not None:
            places = enumerate(element.figures, 1)
            self.leaving.options = [Option(one.id, f"{place}. {element.figure_name(one)}") for place, one in places]

    def _offer_ap(self) -> None:
        self.quick_ap.shown = self.ap.shown = self._kind in _WITH_AP
        amounts = set(range(1, min(self.element.ap_left if self.element else 0, _MOST_AP_BUTTONS) + 1))
        try:
            chosen = self.ap.whole(Count)
        except Refusal:  # The prompt says what is wrong with it.
            chosen = 1
        self.quick_ap.options = [Option(ap, f"{ap} AP") for ap in sorted({chosen, *amounts})]
        self.quick_ap.set(chosen)

    def _shortcuts(self) -> list[Row]:
        element, offers = self.element, []
        if element is not None and (same := same_again(self.history, element)):
            model, orders = same
            label = f"The same as {shortened(model.name)}"
            told = listed(_label(order.order).lower() for order in orders.orders)
            offers.append(Offer("the_same", label, action=orders, hint=f"{element.name}: {told}"))
        if self.is_spent:
            offers += [
                _free_shot(self.history, other) for other in self.battle.acting() if free_targets(self.battle, other)
            ]
            is_the_last = not (self.battle.mid_activation or self.battle.to_activate())
            self._end.label = "End the phase" if is_the_last else "End the activation"
            self._end.action = EndPhase() if is_the_last else Done()
            offers.append(self._end)
        return [row(offer) for offer in offers]

    def action(self) -> Order | SplitIntoPairs:
        element = chosen_unit(self.battle, self.acting)
        if self._kind is None:
            reason = "can give no order now" if element.ap_left else "has no AP left"
            raise Refusal(f"{element.name} {reason}.")
        if self._kind == "pairs":
            return self._split(element)
        return Order(
            unit=element.id,
            order=self._kind,
            other=chosen_unit(self.battle, self.target).id if self._kind in _WITH_ANOTHER else None,
            ap=self.ap.whole(Count) if self._kind in _WITH_AP else 1,
        )

    def _split(self, element: Element) -> SplitIntoPairs:
        figures = tuple(figure.id for figure in element.figures if figure.id in self.leaving.ticked)
        if self._loaded_split is not None and self._loaded_split.unit == element.id:
            return self._loaded_split.but(figures=figures)
        name = unused_name(element.name, (other.name for other in self.history.battle.units.values()))
        if self._loaded_split is not None:
            return self._loaded_split.but(unit=element.id, figures=figures, name=name)
        # The id comes from the battle as it now stands, since a correction's own battle lies in the past.
        return SplitIntoPairs(unit=element.id, figures=figures, new_unit=self.history.battle.next_id(), name=name)

    def ready(self) -> None:
        self._loaded_split = None
        super().ready()

    def load(self, action: Order | SplitIntoPairs) -> None:
        self.acting.set(action.unit)
        if isinstance(action, SplitIntoPairs):
            self.order.set("pairs")
            self.leaving.ticked, self._loaded_split = frozenset(action.figures), action
            return
        self.leaving.ticked = frozenset(usual_pair(self.element) if self.element else ())
        self.order.set(action.order)
        self.target.set(action.other)
        self.ap.set(action.ap)

    def fill_in(self) -> None:
        element = self.element
        self.order.set(likeliest_order(self.history, element, self._possible) if element else None)
        self.ap.text = ""
        self.leaving.ticked = frozenset(usual_pair(element) if element else ())
        self._suggest_who()

    def _suggest_who(self) -> None:
        """Where nobody could use a gift of AP, nobody is suggested."""
        super().fill_in()
        if self._kind == "give" and self.enemy is not None and not self.is_likely_target(self.enemy):
            self.target.set(None)

    def changed(self, control: Control) -> None:
        if control is self.other_orders and self.other_orders.value is not None:
            self.order.set(self.other_orders.value)
            self._suggest_who()
        elif control is self.quick_ap:
            self.ap.set(self.quick_ap.value)
        elif control is self.order:
            self._suggest_who()
        else:
            super().changed(control)

    def first(self) -> Control:
        return self._end if self.is_spent and self.is_now else self.acting

    def actor(self) -> None:
        """An order has no enemy to aim at, so every click chooses who acts."""

    def roles(self) -> Mapping[int, str]:
        return {self.element.id: self.doing} if self.element else {}
