"""Orders: moving, going to ground, embarking, giving AP, telling of an enemy and the rest."""

from collections.abc import Mapping
from typing import Any

from recordsheet.engine.history import History
from recordsheet.engine.procedure import Draft
from recordsheet.games.ultracombat.rules.battle import Battle
from recordsheet.games.ultracombat.rules.element import Element
from recordsheet.games.ultracombat.rules.orders import KINDS, Order
from recordsheet.games.ultracombat.ui.element_form import ElementForm
from recordsheet.text.limits import Count
from recordsheet.ui.widgets.controls import Label, NumberField, Segments, captioned
from recordsheet.ui.widgets.layouts import across, down

_LABELS = {kind: kind.capitalize() for kind in KINDS} | {
    "give": "Give AP",
    "tell": "Tell of enemy",
    "split": "Split team",
}
_WITH_ANOTHER = {"embark", "give", "tell", "clear sighting"}
_WITH_AP = {"move", "give"}


class OrderForm(ElementForm):
    title = "Orders"
    shortcut = "Ctrl+M"
    actions_made = (Order,)
    role = "Acting"

    def __init__(self, history: History, battle: Battle) -> None:
        super().__init__(history, battle, "Element")
        self.order = Segments("Order", _LABELS, columns=3)
        self.target.setAccessibleName("Who")
        self.ap = NumberField("AP", Count, 1)
        self._other_box, self._ap_box = captioned(self.target), captioned(self.ap)
        self.cost = Label(tone="soft", size=12, wrap=True)
        self.setLayout(
            down(
                captioned(self.actor), captioned(self.order), across((self._other_box, 3), (self._ap_box, 1)), self.cost
            )
        )
        self.watch(self.order, then=super().fill_in)
        self.watch(self.ap)

    def target_order(self, other: Element) -> tuple[bool, ...]:
        element, kind = self.element, self.order.value()
        if element is None:
            return ()
        if kind == "embark":
            return other.side != element.side, not other.in_play, other.vehicle is None
        if kind == "give":
            is_done = other.activity.activated and other.id not in self.battle.active
            return (
                not other.in_play,
                not element.commands(other),
                is_done,
                other.vehicle is not None,
                other.activity.given > 0,
            )
        return other.id not in element.spotted, not other.in_play

    def fill_in(self) -> None:
        element = self.element
        self.order.set_value("disembark" if element and element.aboard and not element.rank else "move")
        self.ap.clear()
        super().fill_in()

    def action(self) -> Order:
        kind = self.order.value()
        other = self.picked(self.target).id if kind in _WITH_ANOTHER else None
        return Order(
            unit=self.picked(self.actor).id, order=kind, other=other, ap=self.ap.value() if kind in _WITH_AP else 1
        )

    def load(self, action: Order) -> None:
        self.actor.set_value(action.unit)
        self.order.set_value(action.order)
        self.target.set_value(action.other)
        self.ap.set_value(action.ap)

    def take(self, role: str, unit_id: int, index: int) -> None:
        super().take(role, unit_id, index)
        self.focus_first()

    def show_draft(self, draft: Draft[Any] | None) -> None:
        self._other_box.setVisible(self.order.value() in _WITH_ANOTHER)
        self._ap_box.setVisible(self.order.value() in _WITH_AP)
        self.cost.say(" ".join(draft.working) if draft else "")

    def roles(self) -> Mapping[int, str]:
        return {self.element.id: self.role} if self.element else {}
