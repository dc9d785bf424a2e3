"""Spotting, with a tick box for each modifier. Those that the battle knows come ticked."""

from typing import Any

from PySide6.QtGui import QKeySequence, QShortcut

from recordsheet.engine.history import History
from recordsheet.engine.procedure import Draft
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
from recordsheet.games.ultracombat.ui.element_form import ElementForm, modifier_box
from recordsheet.text.limits import Count, Modifier
from recordsheet.text.words import signed, some
from recordsheet.ui.widgets.controls import Label, NumberField, captioned
from recordsheet.ui.widgets.layouts import STRETCH, across, down


class SpotForm(ElementForm):
    title = "Spot"
    shortcut = "Ctrl+L"
    actions_made = (Spot,)
    role = "Spotting"

    def __init__(self, history: History, battle: Battle) -> None:
        super().__init__(history, battle, "Spotter")
        self.boxes = {name: modifier_box(name, value) for name, value in (OF_TARGET | OF_SPOTTER).items()}
        self.extra_ap, self.modifier = NumberField("Extra AP", Count), NumberField("Modifier", Modifier)
        self.sightings = Label(tone="soft", size=12, wrap=True)
        numbers = across(captioned(self.extra_ap), captioned(self.modifier))
        of_target = down(
            Label("The target (Ctrl+1, 2…)", tone="soft", size=11), *(self.boxes[n] for n in OF_TARGET), gap=0
        )
        of_spotter = down(
            Label("The spotter", tone="soft", size=11), *(self.boxes[n] for n in OF_SPOTTER), numbers, STRETCH, gap=0
        )
        who = across((captioned(self.actor), 1), (captioned(self.target), 1))
        self.setLayout(down(who, across((of_target, 1), (of_spotter, 1)), self.needs_card, self.sightings, gap=4))
        self.watch(*self.boxes.values(), self.extra_ap, self.modifier)
        for number, box in enumerate(list(self.boxes.values())[:9], 1):
            QShortcut(QKeySequence(f"Ctrl+{number}"), self, box.click)

    def target_order(self, other: Element) -> tuple[bool, ...]:
        element = self.element
        seen, told = (other.id in element.spotted, other.id in element.told) if element else (False, False)
        return *super().target_order(other), seen, not told

    def action(self) -> Spot:
        return Spot(
            unit=self.picked(self.actor).id,
            target=self.picked(self.target).id,
            modifiers=tuple(name for name, box in self.boxes.items() if box.isChecked()),
            extra_ap=self.extra_ap.value(),
            modifier=self.modifier.value(),
        )

    def load(self, action: Spot) -> None:
        self.actor.set_value(action.unit)
        self.target.set_value(action.target)
        for name, box in self.boxes.items():
            box.setChecked(name in action.modifiers)
        self.extra_ap.set_value(action.extra_ap)
        self.modifier.set_value(action.modifier)

    def follow_target(self) -> None:
        """What only the players can judge stays as it was for this pair's last try."""
        if self.element is None or self.enemy is None:
            return
        last = self.latest(Spot, unit=self.element.id, target=self.enemy.id)
        judged = {"concealed", "hidden", "higher", "lower"} & set(last.modifiers if last else ())
        ticked = {*known_modifiers(self.battle, self.element, self.enemy), *judged}
        for name, box in self.boxes.items():
            box.setChecked(name in ticked)
        self.extra_ap.clear()
        self.modifier.clear()

    def show_draft(self, draft: Draft[Any] | None) -> None:
        table, per_ap = bonuses(self.battle.house_rules)
        self.boxes["fired suppression"].setText(f"Fired suppression {signed(table['fired suppression'])}")
        self.extra_ap.setPlaceholderText(f"{signed(per_ap)} each")
        spot = draft.action if draft and isinstance(draft.action, Spot) else None
        self.show_needed(spot_needed(spot, self.battle) if spot else None, 1 + spot.extra_ap if spot else 0)
        seen = some(self.battle.names(self.element.spotted), most=8) if self.element else ""
        self.sightings.say(f"It has spotted {seen}." if seen else "")
