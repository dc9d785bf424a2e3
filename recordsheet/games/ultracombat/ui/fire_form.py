"""Ultracombat's fire dialog: weapons or melee, aim, the AP cost and the number needed."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QGridLayout, QWidget

from recordsheet.engine.history import History
from recordsheet.engine.procedure import Draft
from recordsheet.games.ultracombat.rules import aim, fire_limits
from recordsheet.games.ultracombat.rules.aim import Attack
from recordsheet.games.ultracombat.rules.battle import Battle
from recordsheet.games.ultracombat.rules.element import Barrel, Element
from recordsheet.games.ultracombat.rules.spotting import Spot
from recordsheet.games.ultracombat.ui.element_form import ElementForm, modifier_box
from recordsheet.text.limits import Count, Modifier
from recordsheet.ui.widgets.controls import Label, NumberField, TickBox, captioned, literal, tip
from recordsheet.ui.widgets.layouts import across, down

_LONGEST_NAME = 14


class FireForm(ElementForm):
    title = "Fire"
    shortcut = "Ctrl+F"
    actions_made = (Attack,)
    role = "Firing"

    def __init__(self, history: History, battle: Battle) -> None:
        super().__init__(history, battle, "Firer")
        self.barrels: Sequence[Barrel] = ()
        self.weapon_boxes: list[TickBox] = []
        self._weapons, self._grid = QWidget(), QGridLayout()
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(0)
        self._weapons.setLayout(self._grid)
        self.boxes = {name: modifier_box(name, value) for name, value in aim.MODIFIERS.items()}
        self.melee = TickBox("Melee")
        self.aim, self.modifier = NumberField("Aim, in AP", Count), NumberField("Modifier", Modifier)
        self.setLayout(
            down(
                across((captioned(self.actor), 1), (captioned(self.target), 1)),
                Label("Weapons (Ctrl+1, 2…), with their dice and AP", tone="soft", size=11),
                self._weapons,
                across(*self.boxes.values(), self.melee, gap=0),
                across(captioned(self.aim), captioned(self.modifier)),
                self.needs_card,
                gap=4,
            )
        )
        self.watch(*self.boxes.values(), self.melee, self.aim, self.modifier)
        for number in range(1, 10):
            QShortcut(QKeySequence(f"Ctrl+{number}"), self, partial(self._tick, number - 1))

    def target_order(self, other: Element) -> tuple[bool, ...]:
        return *super().target_order(other), self.element is None or other.id not in self.element.spotted

    def action(self) -> Attack:
        return Attack(
            unit=self.picked(self.actor).id,
            target=self.picked(self.target).id,
            weapons=() if self.melee.isChecked() else self._ticked(),
            melee=self.melee.isChecked(),
            modifiers=tuple(name for name, box in self.boxes.items() if box.isChecked()),
            aim=self.aim.value(),
            modifier=self.modifier.value(),
        )

    def _ticked(self) -> tuple[str, ...]:
        """In the order of the boxes, which is the order of the dice."""
        return tuple(
            barrel.key for barrel, box in zip(self.barrels, self.weapon_boxes, strict=False) if box.isChecked()
        )

    def load(self, action: Attack) -> None:
        self.actor.set_value(action.unit)
        self.target.set_value(action.target)
        self._load_shot(action)

    def _load_shot(self, attack: Attack) -> None:
        self._show_weapons(attack.weapons)
        self.melee.setChecked(attack.melee)
        for name, box in self.boxes.items():
            box.setChecked(name in attack.modifiers)
        self.aim.set_value(attack.aim)
        self.modifier.set_value(attack.modifier)

    def refresh(self) -> None:
        super().refresh()
        self._show_weapons(self._ticked())

    def fill_in(self) -> None:
        last = self.element and self.latest(Attack, unit=self.element.id)
        if self.element and len(self.history) and self.history[-1].facts.get("spotted"):
            last = self.latest(Spot, unit=self.element.id) or last  # What it has just spotted is the likeliest target.
        if last and last.target in self.battle.units and self.battle.units[last.target].in_play:
            self.target.set_value(last.target)
            self.follow_target()
        else:
            super().fill_in()

    def follow_target(self) -> None:
        element, enemy = self.element, self.enemy
        if element is None or enemy is None:
            self._show_weapons(())
            return
        last = self.latest(Attack, unit=element.id, target=enemy.id)
        standing = {
            barrel.key for barrel in element.barrels() if not (element.has_lost(barrel) or barrel.weapon.grenade)
        }
        again = tuple(key for key in last.weapons if key in standing) if last else ()
        if aim.cost(Attack(unit=0, target=0, weapons=again), element, self.battle.house_rules) > element.ap_left:
            again = ()
        cover: tuple[aim.FireModifier, ...] = ("cover",) if last and "cover" in last.modifiers else ()
        weapons = again or fire_limits.usual_weapons(element, enemy, self.battle.house_rules)
        self._load_shot(Attack(unit=0, target=0, weapons=weapons, modifiers=(*cover, *aim.known_modifiers(enemy))))

    def _show_weapons(self, ticked: Sequence[str]) -> None:
        element = self.element
        # Heavy weapons first, and like with like, so that a handful of dice is typed in groups.
        barrels = element.barrels() if element else []
        self.barrels = sorted(barrels, key=lambda b: (b.weapon.grenade, -b.weapon.ap, b.weapon.id))
        while len(self.weapon_boxes) < len(self.barrels):
            self.weapon_boxes.append(box := TickBox())
            box.setMinimumWidth(1)
            self.watch(box, then=partial(self._carrier_chooses, len(self.weapon_boxes) - 1))
            self._grid.addWidget(box, *divmod(len(self.weapon_boxes) - 1, 2))
        for place, box in enumerate(self.weapon_boxes):
            box.setVisible(place < len(self.barrels))
            if element and place < len(self.barrels):
                self._label(box, element, self.barrels[place])
                box.setChecked(self.barrels[place].key in ticked)

    def _label(self, box: TickBox, element: Element, barrel: Barrel) -> None:
        weapon, places = barrel.weapon, {figure.id: place for place, figure in enumerate(element.figures, 1)}
        name = weapon.name if len(weapon.name) <= _LONGEST_NAME else f"{weapon.name[: _LONGEST_NAME - 1]}…"
        figures = "lost" if element.has_lost(barrel) else f"{weapon.dice}d, {weapon.ap} AP"
        carrier = f" of figure {places[barrel.figure]}" if barrel.figure else ""
        box.setText(literal(f"{name} · {figures}"))
        box.setAccessibleName(f"{weapon.name}{carrier}")
        box.setToolTip(tip(f"{weapon.name}{carrier}"))

    def _carrier_chooses(self, place: int) -> None:
        """Ticking a launcher puts its carrier's rifle down, and a grenade all the guns. They can be ticked again."""
        barrel = self.barrels[place]
        if (barrel.weapon.instead_of_rifle or barrel.weapon.grenade) and self.weapon_boxes[place].isChecked():
            for other, box in zip(self.barrels, self.weapon_boxes, strict=False):
                box.setChecked(
                    box.isChecked()
                    and (other is barrel or (other.figure != barrel.figure and not barrel.weapon.grenade))
                )

    def _tick(self, place: int) -> None:
        if place < len(self.barrels):
            self.weapon_boxes[place].click()

    def show_draft(self, draft: Draft[Any] | None) -> None:
        attack, element = draft.action if draft else None, self.element
        self._weapons.setEnabled(not self.melee.isChecked())
        if isinstance(attack, Attack) and element is not None:
            self.show_needed(aim.hit_needed(attack, element), aim.cost(attack, element, self.battle.house_rules))
        else:
            self.show_needed(None)
