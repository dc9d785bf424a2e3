"""What Ultracombat's forms share: an element that acts, and often an enemy."""

from collections.abc import Iterable, Mapping
from typing import ClassVar, TypeVar

from recordsheet.engine.log.history import History
from recordsheet.games.ultracombat.play.loose_ends import loose_ends
from recordsheet.games.ultracombat.rules.battle import Battle
from recordsheet.games.ultracombat.rules.d20 import Needed
from recordsheet.games.ultracombat.rules.element import Element
from recordsheet.play.forms.advisor import TARGET, A, Advisor, unit_options
from recordsheet.play.forms.controls import Control, Note, OneOf, Option, Row, row
from recordsheet.text.words import signed

M = TypeVar("M", bound=str)


class ElementAdvisor(Advisor[Battle, A]):
    needs_a_touch = True
    actor_label: ClassVar[str]
    doing: ClassVar[str]

    def __init__(self, history: History[Battle], battle: Battle) -> None:
        super().__init__(history, battle)
        self.acting = OneOf[int]("actor", self.actor_label, passes_dice=True)
        self.target = OneOf[int]("target", "Target")

    @property
    def element(self) -> Element | None:
        return self.battle.units.get(self.acting.value or 0)

    @property
    def enemy(self) -> Element | None:
        return self.battle.units.get(self.target.value or 0)

    def offer_units(self) -> None:
        elements = self.battle.units.values()
        self.acting.options = unit_options(self.own(elements), self._actor_order, is_likely=self._may_well_act)
        self.target.options = unit_options(elements, self.target_order, is_likely=self.is_likely_target)

    def _may_well_act(self, other: Element) -> bool:
        return other.id in self.battle.active if self.battle.mid_activation else other.in_play

    def is_likely_target(self, other: Element) -> bool:
        return other.in_play and other.aboard is None and not self.is_friend(other)

    def is_friend(self, other: Element) -> bool:
        return self.element is not None and self.battle.are_friends(self.element.side, other.side)

    def _actor_order(self, other: Element) -> tuple[bool, ...]:
        return (
            not other.in_play,
            other.id not in self.battle.active,
            not other.ap_left,
            not self.can_act(other),
            other.activity.activated,
        )

    def can_act(self, element: Element) -> bool:
        return bool(element.ap_left) and not element.activity.fumbled

    def target_order(self, other: Element) -> tuple[bool, ...]:
        """Each thing that is true of an element makes it a less likely target."""
        return other is self.element, not other.in_play, self.is_friend(other), other.aboard is not None

    def fill_in(self) -> None:
        """Fill in the likeliest rest, given the element."""
        likeliest = min(self.battle.units.values(), key=self.target_order, default=None)
        self.target.set(likeliest.id if likeliest and likeliest is not self.element else None)
        self.follow_target()

    def follow_target(self) -> None:
        """Fill in the likeliest rest, given the target too."""

    def ready(self) -> None:
        last = self.history[-1].action.get("unit") if len(self.history) else None
        if last in {element.id for element in self.own(self.battle.acting())}:
            self.acting.set(last)
        if self.element is None or self.element not in self.battle.acting() or not self.can_act(self.element):
            self._choose_actor_among(self.own(self.battle.units.values()))
        self.acting.set(self.acting.value)
        self.fill_in()

    def _choose_actor_among(self, elements: Iterable[Element]) -> None:
        likeliest = min(elements, key=self._actor_order, default=None)
        self.acting.set(likeliest.id if likeliest else None)

    def refresh(self) -> None:
        if self.element is None:
            self.ready()

    def changed(self, control: Control) -> None:
        if control is self.acting:
            self.fill_in()
        elif control is self.target:
            self.follow_target()

    def actor(self) -> Element | None:
        return self.element

    def is_actors_go(self) -> bool:
        return self.element is not None and self.element.id in self.battle.active and not self.is_spent

    def take_actor(self, unit_id: int) -> bool:
        element = self.battle.unit(unit_id)
        is_done = element.activity.activated and unit_id not in self.battle.active and not element.activity.interrupted
        if not element.in_play or is_done:
            return False
        self.acting.set(unit_id)
        self.fill_in()
        return True

    def take_target(self, unit_id: int, part: str) -> None:
        self.target.set(unit_id)
        self.follow_target()

    def first(self) -> Control:
        return self.acting

    def roles(self) -> Mapping[int, str]:
        named = {self.target.value or 0: TARGET, self.acting.value or 0: self.doing}
        return {key: role for key, role in named.items() if key in self.battle.units}

    @property
    def is_spent(self) -> bool:
        return bool(self.battle.active) and not any(element.ap_left for element in self.battle.acting())

    def hands_over(self) -> bool:
        return self.battle.tracked and self.is_spent

    def loose_ends(self) -> list[Row]:
        return loose_ends(self.battle, self.element) if self.is_now else []

    def needed_row(self, needed: Needed | None, cost: int = 0) -> Row:
        working, number = Note("sum", "Sum", look="small"), Note("number_needed", "Number needed", look="big", share=0)
        if needed is not None and self.element is not None:
            total = f"{needed} = {needed.number}" if needed.number == needed.face else str(needed.working)
            working.text = f"{total}\nIt costs {cost} AP, of {self.element.ap_left} left."
            number.text = needed.must_show
        return row(working, number, boxed=True)


def modifier_options(values: Mapping[M, int]) -> list[Option[M]]:
    def label(name: str) -> str:
        return "Suppressing" if name == "fired suppression" else name.capitalize()  # Or its number is cut off.

    return [Option(name, f"{label(name)} {signed(value)}", name.capitalize()) for name, value in values.items()]
