"""Shellshock's fire form: who fires what, at which facing of whom, and from how far."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from recordsheet.engine.history import History
from recordsheet.engine.procedure import Draft
from recordsheet.games.shellshock.play.weapon_rows import WeaponRow, weapon_rows
from recordsheet.games.shellshock.rules.aim import Attack, Shot, WeaponChoice, aim
from recordsheet.games.shellshock.rules.attack import HoldFire
from recordsheet.games.shellshock.rules.battle import Battle
from recordsheet.games.shellshock.rules.design import FACINGS, Facing
from recordsheet.games.shellshock.rules.fire_limits import same_weapons, usual_weapons
from recordsheet.games.shellshock.rules.unit import Unit
from recordsheet.play.advisor import Advisor, chosen_unit, unit_options
from recordsheet.play.controls import Control, Note, Number, Offer, OneOf, Option, Row, row
from recordsheet.text.errors import Refusal
from recordsheet.text.limits import Count, Inches, Modifier
from recordsheet.text.words import signed

HOLD_FIRE, HOLD_ALL = "Hold fire", "All hold"
_NOBODY = 0


class Firer(NamedTuple):
    unit: int
    seat: int


class FireAdvisor(Advisor[Battle, Attack]):
    title = "Fire"
    shortcut = "Ctrl+F"
    makes = (Attack,)
    needs_a_touch = True

    def __init__(self, history: History[Battle], battle: Battle) -> None:
        super().__init__(history, battle)
        self.firer = OneOf[Firer]("Firer", share=4, passes_dice=True)
        self.target = OneOf[int]("Target", share=3)
        facings = [Option(facing, facing.title()) for facing in FACINGS]
        self.facing = OneOf[Facing]("Facing", share=7, look="buttons", options=facings, value="front")
        self.range = Number("Range", share=2, blank=None, placeholder="inches")
        self.modifier, self.spread = Number("Modifier", share=2), Number("Spread")
        self.spotter = OneOf[int]("Spotter", share=2, value=_NOBODY)
        self.weapons: list[WeaponRow] = []
        self._spotter_seat: int | None = None
        self._weapons_are_usual = False
        """Until the player picks weapons himself, they follow the range."""
        self._range_is_recalled = False

    @property
    def _unit(self) -> Unit | None:
        firer = self.firer.value
        unit = self.battle.units.get(firer.unit) if firer else None
        return unit if firer and unit and firer.seat < len(unit.crew) else None

    @property
    def _seat(self) -> int:
        return self.firer.value.seat if self.firer.value else 0

    def _is_enemy(self, other: Unit) -> bool:
        return other.in_play and (self._unit is None or other.side != self._unit.side)

    def _choices(self) -> tuple[WeaponChoice, ...]:
        return tuple(choice for weapons in self.weapons for choice in weapons.choices())

    def _firing(self) -> list[WeaponRow]:
        return [weapons for weapons in self.weapons if weapons.boxes.ticked]

    # The controls

    def rows(self, draft: Draft[Battle] | None) -> list[Row]:
        self.firer.options = _firers(self.battle)
        self.target.options = unit_options(self.battle, lambda unit: (not self._is_enemy(unit), unit.damage.destroyed))
        self.spread.shown, self.spotter.shown = self._has_pods(), self._is_indirect()
        self.spotter.options = [Option(_NOBODY, "Nobody"), *unit_options(self.battle, lambda u: (self._is_enemy(u),))]
        hitting = draft.facts.get("hits") if draft else None
        hits = set(hitting) if isinstance(hitting, list | tuple) else None
        shots = self._one_shot_each()
        return [
            row(self.firer, self.target),
            row(self.facing, self.range, self.modifier),
            row(
                Note("Weapons", text="Weapons (Ctrl+1, 2…)", look="small"),
                Note("Needs", text="Dice must show", look="small", share=0),
            ),
            *(weapons.row(shots[place] if shots else None, hits) for place, weapons in enumerate(self.weapons)),
            row(self.spread, self.spotter, *self._holds()),
        ]

    def _holds(self) -> list[Offer]:
        unit = self._unit
        one = Offer(HOLD_FIRE, hint="This crewman holds fire (F3)", look="link", share=0, shown=self.is_now)
        whole = Offer(HOLD_ALL, hint="His whole unit holds fire (F4)", look="link", share=0, shown=self.is_now)
        if unit is not None:
            one.action, whole.action = HoldFire(unit=unit.id, seat=self._seat), HoldFire(unit=unit.id, seat=None)
        return [one, whole]

    def _one_shot_each(self) -> Sequence[Shot]:
        """Aim the first weapon of every row, ticked or not, so that each shows what it would need."""
        try:
            return aim(self._attack([w.choice_of(w.barrels[0].key) for w in self.weapons]), self.battle)
        except Refusal:
            return []

    def _has_pods(self) -> bool:
        return any(weapons.weapon.kind == "rocket pod" for weapons in self._firing())

    def _is_indirect(self) -> bool:
        return any(weapons.mode.value and weapons.mode.value.fire_as == "indirect" for weapons in self._firing())

    def first(self) -> Control:
        return self.firer

    def missing(self) -> Control | None:
        firing = self._firing()
        is_melee = bool(firing) and all(weapons.weapon.kind == "melee" for weapons in firing)
        return self.range if self.range.is_empty and self._unit is not None and not is_melee else None

    def roles(self) -> Mapping[int, str]:
        named = {self.target.value or 0: "Target", self._unit.id if self._unit else 0: "Firing"}
        return {key: role for key, role in named.items() if key in self.battle.units}

    # The action

    def action(self) -> Attack:
        attack = self._attack(self._choices())
        if self.missing() is not None:
            raise Refusal("type the range.")
        spotter = self.spotter.chosen() if self._is_indirect() else None
        return attack.but(
            spread=self.spread.whole(Count) if self._has_pods() else 0,
            spotter=spotter or None,
            spotter_seat=self._spotter_seat if spotter else None,
        )

    def _attack(self, weapons: Sequence[WeaponChoice]) -> Attack:
        if self.firer.chosen() is None or self._unit is None:
            raise Refusal("choose a firer." if self.battle.units else "add some units first, from the Unit menu.")
        return Attack(
            unit=self._unit.id,
            seat=self._seat,
            target=chosen_unit(self.battle, self.target).id,
            facing=self.facing.value or "front",
            range=0.0 if self.range.is_empty else self.range.decimal(Inches),
            weapons=tuple(weapons),
            modifier=self.modifier.whole(Modifier),
        )

    def load(self, action: Attack) -> None:
        self.firer.set(Firer(action.unit, action.seat))
        self._show_shot(action, action.weapons)
        self.spotter.set(action.spotter or _NOBODY)
        self._spotter_seat, self._weapons_are_usual, self._range_is_recalled = action.spotter_seat, False, False

    def _show_shot(self, attack: Attack, weapons: Sequence[WeaponChoice]) -> None:
        self.target.set(attack.target)
        self.facing.set(attack.facing)
        self.range.set(attack.range)
        self.modifier.set(attack.modifier)
        self.spread.set(attack.spread)
        self._show_weapons(weapons)

    def _show_weapons(self, choices: Sequence[WeaponChoice]) -> None:
        unit = self._unit
        self.weapons = weapon_rows(unit, choices, counted=self.battle.house_rules.counted_ammo) if unit else []

    # What is likeliest

    def ready(self) -> None:
        """Go to the next crewman with a shot to take, in this unit if it has one, and otherwise in the next."""
        start = self._unit.id if self._unit else 0
        onward = sorted(self.battle.units.values(), key=lambda unit: unit.id < start)
        self._choose_firer_among(onward)

    def _choose_firer_among(self, units: Sequence[Unit]) -> None:
        unit = next((unit for unit in units if self.battle.can_fire(unit)), None)
        unit = unit or min(units, key=lambda unit: not unit.seats_to_fire(), default=None)
        self.firer.set(Firer(unit.id, min(unit.seats_to_fire(), default=0)) if unit else None)
        self._recall_shot()

    def refresh(self) -> None:
        if self._unit is None:
            self.ready()
        else:
            self._show_weapons(self._choices())

    def changed(self, control: Control) -> None:
        if control is self.firer:
            self._recall_shot()
        elif control is self.target:
            self._recall_range()
        elif control is self.spotter:
            self._spotter_seat = None
        elif control is self.range:
            self._range_is_recalled = False
            self._suit_weapons_to_range()
        for weapons in self.weapons:
            if weapons.has(control):
                weapons.changed(control)
                self._weapons_are_usual = False

    def tick(self, place: int) -> None:
        if place < len(self.weapons):
            self.weapons[place].tick_one_more()
            self._weapons_are_usual = False

    def actor(self) -> Unit | None:
        return self._unit

    def take_actor(self, unit_id: int) -> bool:
        unit = self.battle.unit(unit_id)
        if self.battle.can_fire(unit):
            self._choose_firer_among([unit])
        return self.battle.can_fire(unit)

    def take_target(self, unit_id: int, part: str) -> None:
        self.target.set(unit_id)
        if part:
            self.facing.take(part)
        self._recall_range()

    def after_a_click(self) -> Control:
        return self.range

    def _recall_shot(self) -> None:
        """Fill in the crewman's last shot, or else his unit's last target, with the weapons that are ready."""
        unit = self._unit
        self.spotter.set(_NOBODY)
        if unit is None:
            self._show_weapons(())
            return
        own = self.latest(Attack, unit=unit.id, seat=self._seat)
        last = own or self.latest(Attack, unit=unit.id)
        weapons = same_weapons(unit, own.weapons, counted=self.battle.house_rules.counted_ammo) if own else ()
        self._weapons_are_usual, self._range_is_recalled = not weapons, True
        target = self.battle.units.get(last.target) if last else None
        if last is not None and target is not None and not target.damage.destroyed:
            self._show_shot(last if own else last.but(spread=0, modifier=0), weapons)
        else:
            enemies = (other for other in self.battle.units.values() if self._is_enemy(other))
            self.target.set(next((other.id for other in enemies if not other.damage.destroyed), None))
            self.facing.set("front")
            self.range.text = self.modifier.text = self.spread.text = ""
            self._show_weapons(weapons)
        self._suit_weapons_to_range()

    def _recall_range(self) -> None:
        """A range that was recalled belongs to one target. One that the player typed is his to change."""
        if self._unit is not None and (self._range_is_recalled or self.range.is_empty):
            last = self.latest(Attack, unit=self._unit.id, target=self.target.value)
            self.range.set(last.range if last else None)
            self._range_is_recalled = True
            self._suit_weapons_to_range()

    def _suit_weapons_to_range(self) -> None:
        if self._unit is None or not self._weapons_are_usual:
            return
        try:
            inches = self.range.decimal(Inches)
        except Refusal:
            inches = None
        self._show_weapons(usual_weapons(self._unit, self.battle.house_rules, inches))


def _firers(battle: Battle) -> list[Option[Firer]]:
    """List every crewman. Those who have yet to fire come first, so that initials find the next one."""
    waiting: list[Option[Firer]] = []
    done: list[Option[Firer]] = []
    for unit in sorted(battle.units.values(), key=lambda unit: not unit.in_play):
        free = unit.seats_to_fire()
        for seat, crewman in enumerate(unit.crew):
            who = f"{unit.name} · {unit.seat_name(seat)} {crewman.name}".strip()
            with_gunnery = f"{who}, {signed(crewman.gunnery)}"
            if seat in free:
                waiting.append(Option(Firer(unit.id, seat), who, with_gunnery))
            else:
                done.append(Option(Firer(unit.id, seat), f"{who} (done)", with_gunnery))
    return waiting + done
