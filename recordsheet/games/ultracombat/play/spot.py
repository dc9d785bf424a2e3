"""Spotting, with a tick box for each modifier. Those that the battle knows come ticked."""

from recordsheet.engine.actions.procedure import Draft
from recordsheet.engine.log.history import History
from recordsheet.games.ultracombat.play.element_advisor import ElementAdvisor, modifier_options
from recordsheet.games.ultracombat.play.memory import concealment, heights
from recordsheet.games.ultracombat.rules.battle import Battle
from recordsheet.games.ultracombat.rules.element import Element
from recordsheet.games.ultracombat.rules.spotting import (
    OF_SPOTTER,
    OF_TARGET,
    Spot,
    bonuses,
    known_modifiers,
    spot_needed,
)
from recordsheet.play.desks.view import DICE
from recordsheet.play.forms.advisor import chosen_unit
from recordsheet.play.forms.controls import Note, Number, Row, SomeOf, row
from recordsheet.text.limits import Count, Modifier
from recordsheet.text.words import signed, some


class SpotAdvisor(ElementAdvisor[Spot]):
    id = "spot"
    title = "Spot"
    shortcut = "Ctrl+L"
    makes = (Spot,)
    actor_label = "Spotter"
    doing = "Spotting"

    def __init__(self, history: History[Battle], battle: Battle) -> None:
        super().__init__(history, battle)
        self.acting.runs_on, self.target.runs_on = (self.target.id, DICE), (DICE,)
        self.of_target = SomeOf(
            "the_target", "The target", options=modifier_options(OF_TARGET), columns=1, captioned=True
        )
        self.of_spotter = SomeOf(
            "the_spotter", "The spotter", options=modifier_options(OF_SPOTTER), columns=1, captioned=True
        )
        self.extra_ap, self.modifier = Number("extra_ap", "Extra AP"), Number("modifier", "Modifier", signed=True)

    def target_order(self, other: Element) -> tuple[bool, ...]:
        element = self.element
        seen, told = (other.id in element.spotted, other.id in element.told) if element else (False, False)
        return *super().target_order(other), seen, not told

    def rows(self, draft: Draft[Battle] | None) -> list[Row]:
        self.offer_units()
        values, per_ap = bonuses(self.battle.house_rules)
        self.of_target.options = modifier_options({name: values[name] for name in OF_TARGET})
        self.of_target.label = self.with_tick_keys("The target")
        self.extra_ap.placeholder = f"{signed(per_ap)} each"
        needed = self.needed_row(None)
        if draft is not None and isinstance(spot := draft.action, Spot):
            needed = self.needed_row(spot_needed(spot, self.battle), 1 + spot.extra_ap)
        seen = some(self.battle.names(self.element.spotted), most=8) if self.element else ""
        return [
            row(self.acting, self.target),
            row(self.of_target, self.of_spotter),
            row(self.extra_ap, self.modifier),
            needed,
            row(Note("sightings", "Sightings", text=f"It has spotted {seen}." if seen else "", look="small")),
            *self.loose_ends(),
        ]

    def summary(self, draft: Draft[Battle]) -> str:
        spot = draft.action
        assert isinstance(spot, Spot)
        return f"{self.battle.unit(spot.unit).name} looks for {self.battle.unit(spot.target).name}"

    def needs(self, draft: Draft[Battle]) -> str:
        assert isinstance(draft.action, Spot)
        return spot_needed(draft.action, self.battle).must_show

    def action(self) -> Spot:
        return Spot(
            unit=chosen_unit(self.battle, self.acting).id,
            target=chosen_unit(self.battle, self.target).id,
            modifiers=self.of_target.chosen() + self.of_spotter.chosen(),
            extra_ap=self.extra_ap.whole(Count),
            modifier=self.modifier.whole(Modifier),
        )

    def load(self, action: Spot) -> None:
        self.acting.set(action.unit)
        self.target.set(action.target)
        self.of_target.ticked = self.of_spotter.ticked = frozenset(action.modifiers)
        self.extra_ap.set(action.extra_ap)
        self.modifier.set(action.modifier)

    def tick(self, place: int) -> None:
        boxes = [(control, option) for control in (self.of_target, self.of_spotter) for option in control.options]
        if place < len(boxes):
            control, option = boxes[place]
            control.take(option.value)

    def follow_target(self) -> None:
        if self.element is None or self.enemy is None:
            return
        judged = (*concealment(self.history, self.enemy), *heights(self.history, self.element, self.enemy))
        known = known_modifiers(self.battle, self.element, self.enemy)
        self.load(Spot(unit=self.element.id, target=self.enemy.id, modifiers=(*known, *judged)))
