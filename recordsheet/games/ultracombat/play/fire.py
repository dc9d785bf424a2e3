"""Ultracombat's fire form: weapons or melee, aim, the AP cost and the number needed."""

from collections.abc import Iterable

from recordsheet.engine.actions.procedure import Draft
from recordsheet.engine.log.history import History
from recordsheet.engine.state.table_rules import in_words
from recordsheet.games.ultracombat.play.element_advisor import ElementAdvisor
from recordsheet.games.ultracombat.play.memory import fire_modifiers
from recordsheet.games.ultracombat.rules import aim, fire_limits
from recordsheet.games.ultracombat.rules.aim import Attack
from recordsheet.games.ultracombat.rules.battle import Battle
from recordsheet.games.ultracombat.rules.element import Barrel, Element
from recordsheet.games.ultracombat.rules.spotting import Spot
from recordsheet.play.desks.view import DICE
from recordsheet.play.forms.advisor import chosen_unit
from recordsheet.play.forms.controls import Control, Number, Option, Row, SomeOf, Switch, row
from recordsheet.play.forms.table_ticks import TableTicks
from recordsheet.text.limits import Count, Modifier
from recordsheet.text.words import capital, shortened

_LONGEST_NAME = 14


class FireAdvisor(ElementAdvisor[Attack]):
    id = "fire"
    title = "Fire"
    shortcut = "Ctrl+F"
    makes = (Attack,)
    actor_label = "Firer"
    doing = "Firing"

    def __init__(self, history: History[Battle], battle: Battle) -> None:
        super().__init__(history, battle)
        self.acting.runs_on, self.target.runs_on = (self.target.id, DICE), (DICE,)
        self.weapons = SomeOf[str]("weapons", "Weapons", columns=2, captioned=True)
        # They are worded as the table's own are, which come next.
        ticks = [
            Option(name, f"{capital(name)}: {in_words(value, history.game.plus_makes)}", capital(name))
            for name, value in aim.MODIFIERS.items()
        ]
        self.modifiers = SomeOf("modifiers", "Modifiers", options=ticks, share=3)
        self.table = TableTicks(self)
        self.melee = Switch("melee", "Melee")
        self.extra_ap, self.modifier = Number("aim", "Aim, in AP"), Number("modifier", "Modifier", signed=True)

    def can_act(self, element: Element) -> bool:
        return super().can_act(element) or bool(fire_limits.free_targets(self.battle, element))

    def target_order(self, other: Element) -> tuple[bool, ...]:
        return *super().target_order(other), self.element is None or other.id not in self.element.spotted

    def rows(self, draft: Draft[Battle] | None) -> list[Row]:
        self.offer_units()
        self.weapons.label = f"{self.with_tick_keys('Weapons')}, with their dice and AP"
        self.weapons.enabled = not self.melee.on
        attack, element = draft.action if draft else None, self.element
        needed = self.needed_row(None)
        if isinstance(attack, Attack) and element is not None:
            cost = aim.cost(attack, element, self.battle.house_rules)
            needed = self.needed_row(aim.hit_needed(attack, self.battle), cost)
        return [
            row(self.acting, self.target),
            row(self.weapons),
            row(self.modifiers),
            *self.table.rows(self.acting.value, self.target.value),
            row(self.extra_ap, self.modifier, self.melee),
            needed,
            *self.loose_ends(),
            row(self.table.opener),
            *self.table.maker_rows(),
        ]

    def summary(self, draft: Draft[Battle]) -> str:
        attack = draft.action
        assert isinstance(attack, Attack)
        verb = "fights" if attack.melee else "fires at"
        firer = self.battle.unit(attack.unit)
        told = f"{firer.name} {verb} {self.battle.unit(attack.target).name}"
        return self.with_weapons(told, [firer.barrel(key).weapon.name for key in attack.weapons])

    def needs(self, draft: Draft[Battle]) -> str:
        assert isinstance(draft.action, Attack)
        return aim.hit_needed(draft.action, self.battle).must_show

    def action(self) -> Attack:
        attack = Attack(
            unit=chosen_unit(self.battle, self.acting).id,
            target=chosen_unit(self.battle, self.target).id,
            weapons=() if self.melee.on else self.weapons.chosen(),
            melee=self.melee.on,
            modifiers=self.modifiers.chosen(),
            aim=self.extra_ap.whole(Count),
            modifier=self.modifier.whole(Modifier),
        )
        return self.table.on(attack)

    def load(self, action: Attack) -> None:
        self.acting.set(action.unit)
        self.target.set(action.target)
        self._show_shot(action)

    def _show_shot(self, attack: Attack) -> None:
        self._show_weapons(attack.weapons)
        self.melee.on = attack.melee
        self.modifiers.ticked = frozenset(attack.modifiers)
        self.extra_ap.set(attack.aim)
        self.modifier.set(attack.modifier)
        self.table.load(attack)

    def _show_weapons(self, ticked: Iterable[str]) -> None:
        element = self.element
        # Heavy weapons come first, and like goes with like, so that a handful of dice is typed in groups.
        barrels = sorted(
            element.barrels() if element else [], key=lambda b: (b.weapon.grenade, -b.weapon.ap, b.weapon.id)
        )
        self.weapons.options = [_option(element, barrel) for barrel in barrels] if element else []
        self.weapons.ticked = frozenset(ticked)

    def refresh(self) -> None:
        super().refresh()
        self._show_weapons(self.weapons.chosen())

    def changed(self, control: Control) -> None:
        super().changed(control)
        self.table.changed(control)
        if control is self.weapons and self.weapons.just_ticked is not None and self.element is not None:
            self._put_down_others(self.element, self.element.barrel(self.weapons.just_ticked))

    def _put_down_others(self, element: Element, taken_up: Barrel) -> None:
        """A launcher puts its carrier's rifle down, and a grenade all the guns. They can be ticked again."""
        if taken_up.weapon.grenade:
            self.weapons.ticked = frozenset([taken_up.key])
        elif taken_up.weapon.instead_of_rifle:
            his_own = {barrel.key for barrel in element.barrels() if barrel.figure == taken_up.figure}
            self.weapons.ticked -= his_own - {taken_up.key}

    def tick(self, place: int) -> None:
        if place < len(self.weapons.options):
            self.weapons.take(self.weapons.options[place].value)
            self.changed(self.weapons)

    def fill_in(self) -> None:
        target = self._last_target()
        if self.element is not None and not self.element.ap_left:
            free = fire_limits.free_targets(self.battle, self.element)
            target = free[0] if free and target not in free else target
        if target is None:
            super().fill_in()
        else:
            self.target.set(target.id)
            self.follow_target()

    def _last_target(self) -> Element | None:
        """Give what the element has just spotted, or else what it last fired at, if that is still in play."""
        if self.element is None:
            return None
        last: Attack | Spot | None = self.latest(Attack, unit=self.element.id)
        if len(self.history) and self.history[-1].facts.get("spotted"):
            last = self.latest(Spot, unit=self.element.id) or last
        target = self.battle.units.get(last.target) if last else None
        return target if target and target.in_play else None

    def follow_target(self) -> None:
        element, enemy, rules = self.element, self.enemy, self.battle.house_rules
        if element is None or enemy is None:
            self._show_weapons(())
            return
        last = self.latest(Attack, unit=element.id, target=enemy.id)
        guns = {
            barrel.key
            for barrel in element.barrels()
            if not (element.condition.has_lost(barrel) or barrel.weapon.grenade)
        }
        again = tuple(key for key in last.weapons if key in guns) if last else ()
        if aim.cost(Attack(unit=0, target=0, weapons=again), element, rules) > element.ap_left:
            again = ()
        weapons = again or fire_limits.usual_weapons(element, enemy, rules)
        self._show_shot(Attack(unit=0, target=0, weapons=weapons, modifiers=fire_modifiers(self.history, enemy)))


def _option(element: Element, barrel: Barrel) -> Option[str]:
    weapon = barrel.weapon
    short = shortened(weapon.name, _LONGEST_NAME)
    detail = "lost" if element.condition.has_lost(barrel) else f"{weapon.dice}d, {weapon.ap} AP"
    places = {figure.id: place for place, figure in enumerate(element.figures, 1)}
    carrier = f" of figure {places[barrel.figure]}" if barrel.figure else ""
    return Option(barrel.key, f"{short}\n{detail}", f"{weapon.name}{carrier}")
