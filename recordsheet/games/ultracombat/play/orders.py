"""Orders: moving, going to ground, embarking, giving AP, telling of an enemy and the rest."""

from collections.abc import Mapping

from recordsheet.engine.history import History
from recordsheet.engine.procedure import Draft
from recordsheet.games.ultracombat.play.element_advisor import ElementAdvisor
from recordsheet.games.ultracombat.rules.battle import Battle
from recordsheet.games.ultracombat.rules.element import Element
from recordsheet.games.ultracombat.rules.orders import KINDS, Kind, Order
from recordsheet.play.advisor import chosen_unit
from recordsheet.play.controls import Control, Note, Number, OneOf, Option, Row, row
from recordsheet.text.limits import Count

_LABELS = {"give": "Give AP", "tell": "Tell of enemy", "split": "Split team"}
_WITH_ANOTHER = {"embark", "give", "tell", "clear sighting"}
_WITH_AP = {"move", "give"}


class OrderAdvisor(ElementAdvisor[Order]):
    title = "Orders"
    shortcut = "Ctrl+M"
    makes = (Order,)
    actor_label = "Element"
    doing = "Acting"

    def __init__(self, history: History[Battle], battle: Battle) -> None:
        super().__init__(history, battle)
        orders = [Option(kind, _LABELS.get(kind, kind.capitalize())) for kind in KINDS]
        self.order = OneOf[Kind]("Order", look="buttons", columns=3, options=orders)
        self.target = OneOf[int]("Who", share=3)
        self.ap = Number("AP", blank=1)

    @property
    def _kind(self) -> Kind:
        return self.order.value or "move"

    def target_order(self, other: Element) -> tuple[bool, ...]:
        element = self.element
        if element is None:
            return ()
        if self._kind == "embark":
            return other.side != element.side, not other.in_play, other.vehicle is None
        if self._kind == "give":
            is_done = other.activity.activated and other.id not in self.battle.active
            has_had_some = other.activity.given > 0
            return not other.in_play, not element.commands(other), is_done, other.vehicle is not None, has_had_some
        return other.id not in element.spotted, not other.in_play

    def rows(self, draft: Draft[Battle] | None) -> list[Row]:
        self.offer_units()
        self.target.shown, self.ap.shown = self._kind in _WITH_ANOTHER, self._kind in _WITH_AP
        cost = Note("Cost", text=" ".join(draft.working) if draft else "", look="small")
        return [row(self.acting), row(self.order), row(self.target, self.ap), row(cost)]

    def action(self) -> Order:
        return Order(
            unit=chosen_unit(self.battle, self.acting).id,
            order=self._kind,
            other=chosen_unit(self.battle, self.target).id if self._kind in _WITH_ANOTHER else None,
            ap=self.ap.whole(Count) if self._kind in _WITH_AP else 1,
        )

    def load(self, action: Order) -> None:
        self.acting.set(action.unit)
        self.order.set(action.order)
        self.target.set(action.other)
        self.ap.set(action.ap)

    def fill_in(self) -> None:
        element = self.element
        self.order.set("disembark" if element and element.aboard and not element.rank else "move")
        self.ap.text = ""
        super().fill_in()

    def changed(self, control: Control) -> None:
        if control is self.order:
            super().fill_in()
        else:
            super().changed(control)

    def actor(self) -> None:
        """An order has no enemy to aim at, so every click chooses who acts."""

    def roles(self) -> Mapping[int, str]:
        return {self.element.id: self.doing} if self.element else {}
