"""What Ultracombat's forms share: an element that acts, and often an enemy."""

from collections.abc import Mapping
from typing import Any

from recordsheet.engine.history import History
from recordsheet.games.ultracombat.rules.battle import Battle
from recordsheet.games.ultracombat.rules.d20 import BEST, WORST, Needed
from recordsheet.games.ultracombat.rules.element import Element
from recordsheet.text.words import signed
from recordsheet.ui.form import Form
from recordsheet.ui.widgets.controls import Label, TickBox
from recordsheet.ui.widgets.layouts import across, holding


class ElementForm(Form):
    guarded = True
    battle: Battle
    role = ""

    def __init__(self, history: History, battle: Battle, actor: str) -> None:
        super().__init__(history, battle)
        self.actor = self.unit_picker(actor, self._actor_order)
        self.actor.passes_dice = True
        self.target = self.unit_picker("Target", self.target_order)
        self.sum, self.needs = Label(tone="soft", size=12, wrap=True), Label(size=19, bold=True)
        self.needs_card = holding(across((self.sum, 1), self.needs, margin=(8, 3)), "card")
        self.watch(self.actor, then=self.fill_in)
        self.watch(self.target, then=self.follow_target)

    @property
    def element(self) -> Element | None:
        return self.battle.units.get(self.actor.last_value)

    @property
    def enemy(self) -> Element | None:
        return self.battle.units.get(self.target.last_value)

    def _actor_order(self, other: Element) -> tuple[bool, ...]:
        return not other.in_play, other.id not in self.battle.active, not other.ap_left, other.activity.activated

    def target_order(self, other: Element) -> tuple[bool, ...]:
        """The likeliest first."""
        element = self.element
        return not other.in_play, element is not None and other.side == element.side, other.aboard is not None

    def fill_in(self) -> None:
        """Given the element, fill in the likeliest rest."""
        self.target.set_value(min(self.battle.units.values(), key=self.target_order).id if self.battle.units else None)
        self.follow_target()

    def follow_target(self) -> None:
        """Given the target too."""

    def ready(self, done: Any | None) -> None:
        last = self.battle.units.get(self.history[-1].action.get("unit", 0)) if len(self.history) else None
        element = last if last and last.id in self.battle.active else self.element
        self.actor.set_value(element and element.id)
        if element is None or element not in self.battle.acting() or not element.ap_left:
            self.actor.set_value(
                min(self.battle.units.values(), key=self._actor_order).id if self.battle.units else None
            )
        self.fill_in()

    def refresh(self) -> None:
        if self.element is None:
            self.ready(None)
        for picker in (self.actor, self.target):
            picker.set_value(picker.last_value)

    def take(self, role: str, unit_id: int, index: int) -> None:
        if role == "target":
            self.target.set_value(unit_id)
            self.follow_target()
        else:
            self.actor.set_value(unit_id)
            self.fill_in()
        self.target.setFocus()

    def roles(self) -> Mapping[int, str]:
        named = {self.target.last_value: "Target", self.actor.last_value: self.role}
        return {key: role for key, role in named.items() if key in self.battle.units}

    def show_needed(self, needed: Needed | None, cost: int = 0) -> None:
        element = self.element
        self.sum.setText(
            f"{needed} = {needed.number}\nIt costs {cost} AP, of {element.ap_left} left." if needed and element else ""
        )
        self.needs.setText(f"{min(WORST - 1, max(BEST, needed.number))} or less" if needed else "")
        self.needs.setAccessibleName(f"Number needed: {self.needs.text()}")


def modifier_box(name: str, value: int) -> TickBox:
    return TickBox(f"{name.capitalize()} {signed(value)}", name.capitalize())
