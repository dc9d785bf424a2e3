"""Shellshock's fire form: who fires what, at which facing of whom, and from how far."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from recordsheet.engine.actions.procedure import Draft
from recordsheet.engine.log.history import History
from recordsheet.games.shellshock.play.ranges import measured_range
from recordsheet.games.shellshock.play.weapon_rows import Reach, WeaponRow, weapon_rows
from recordsheet.games.shellshock.rules.aim import INCHES_PER_POINT, Attack, Shot, WeaponChoice, aim, numbers_needed
from recordsheet.games.shellshock.rules.attack import HoldFire
from recordsheet.games.shellshock.rules.battle import Battle
from recordsheet.games.shellshock.rules.design import FACINGS, Facing
from recordsheet.games.shellshock.rules.fire_limits import (
    LEAST_INDIRECT_RANGE,
    MELEE_REACH,
    same_weapons,
    usual_weapons,
)
from recordsheet.games.shellshock.rules.unit import Unit
from recordsheet.play.desks.view import DICE
from recordsheet.play.forms.advisor import FIRING, TARGET, Advisor, chosen_unit, unit_options
from recordsheet.play.forms.controls import Control, Note, Number, Offer, OneOf, Option, Row, row
from recordsheet.play.forms.table_ticks import TableTicks
from recordsheet.text.errors import Refusal
from recordsheet.text.limits import Count, Inches, Modifier
from recordsheet.text.words import capital, listed

HOLD_FIRE, HOLD_ALL = "hold_fire", "all_hold"
_NOBODY = 0
_FEET = 5
_MOST_SEAT_BUTTONS = 6


class Firer(NamedTuple):
    unit: int
    seat: int


class ShotControls(Advisor[Battle, Attack]):
    """The controls of a shot, and the attack that they add up to."""

    def __init__(self, history: History[Battle], battle: Battle) -> None:
        super().__init__(history, battle)
        self.firer = OneOf[Firer]("firer", "Firer", captioned=False, passes_dice=True)
        self.firer.runs_on = ("target", "range", "facing")
        self.seat = OneOf[int]("seat", "Seat", look="buttons", columns=3, captioned=False, tab_stop=False)
        self.target = OneOf[int]("target", "Target", captioned=False, runs_on=("range", "facing"))
        facings = [Option(facing, facing.title()) for facing in FACINGS]
        self.facing = OneOf[Facing]("facing", "Facing", look="buttons", options=facings, value="front", captioned=False)
        self.facing.runs_on = ("range",)
        self.range = Number("range", "Range", blank=None, placeholder="inches", captioned=False)
        self.foot = OneOf[int]("foot", "Inches, to the foot", share=4, look="buttons", captioned=False, tab_stop=False)
        self.foot.runs_on = (DICE,)
        self.modifier, self.spread = Number("modifier", "Modifier", signed=True), Number("spread", "Spread")
        self.spotter = OneOf[int]("spotter", "Spotter", share=2, value=_NOBODY, passes_dice=True, runs_on=(DICE,))
        self.table = TableTicks(self)
        self.weapons: list[WeaponRow] = []
        self._spotter_seat: int | None = None
        self._weapons_are_usual = False
        """Until the player picks weapons himself, they follow the range."""
        self._range_is_recalled = False

    @property
    def _unit(self) -> Unit | None:
        firer = self.firer.value
        unit = self.battle.units.get(firer.unit) if firer else None
        return unit if firer and unit and firer.seat in unit.seats else None

    @property
    def _seat(self) -> int:
        return self.firer.value.seat if self.firer.value else 0

    def _is_enemy(self, other: Unit) -> bool:
        return other.in_play and (self._unit is None or not self.battle.are_friends(other.side, self._unit.side))

    @property
    def _has_nobody_to_fire_at(self) -> bool:
        enemies = filter(self._is_enemy, self.battle.units.values())
        return self.target.value is None and all(enemy.damage.destroyed for enemy in enemies)

    def _choices(self) -> tuple[WeaponChoice, ...]:
        return tuple(choice for weapons in self.weapons for choice in weapons.choices())

    def _firing(self) -> list[WeaponRow]:
        return [weapons for weapons in self.weapons if weapons.boxes.ticked]

    @property
    def _inches(self) -> float | None:
        try:
            return self.range.decimal(Inches)
        except Refusal:
            return None

    @property
    def _inches_to_a_foot(self) -> int:
        return INCHES_PER_POINT // self.battle.house_rules.scale

    @property
    def _reach(self) -> Reach:
        inches = self._inches
        if inches is None:
            return Reach(is_close=False, is_far=False)
        return Reach(
            is_close=inches * self.battle.house_rules.scale < LEAST_INDIRECT_RANGE, is_far=inches > MELEE_REACH
        )

    # The controls

    def rows(self, draft: Draft[Battle] | None) -> list[Row]:
        units = self.battle.units.values()
        self.firer.options = _firers(self.own(units))
        self.target.options = unit_options(
            units, lambda unit: (not self._is_enemy(unit), unit.damage.destroyed), is_likely=self._is_enemy
        )
        self.spread.shown, self.spotter.shown = self._has_pods(), self._is_indirect()
        self.spotter.options = [Option(_NOBODY, "Nobody"), *unit_options(units, lambda unit: (self._is_enemy(unit),))]
        hitting = draft.facts.get("hits") if draft else None
        hits = set(hitting) if isinstance(hitting, list | tuple) else None
        shots = self._one_shot_each()
        self._offer_seats()
        self._offer_feet()
        extras = self.modifier, self.spread, self.spotter
        who = [row(self.firer), row(self.seat), row(self.target)]
        heading = row(Note("weapons", "Weapons", text=self.with_tick_keys("Weapons"), look="small"), *self._holds())
        if self.at_a_keyboard:  # Typing runs on from the firer to the target.
            who = [row(self.firer, Note("at", "At", text="at", look="small", share=0), self.target), row(self.seat)]
        return [
            *who,
            row(self.facing),
            row(self.range, self.foot),
            *self.table.rows(self._unit.id if self._unit else None, self.target.value),
            *([heading] if self.at_a_keyboard else []),
            *(
                weapons.row(
                    shots[place] if shots and self.target.value not in self.covered_blips else None,
                    hits,
                    self._seat,
                    self._reach,
                )
                for place, weapons in enumerate(self.weapons)
            ),
            *([row(*extras), row(self.table.opener)] if self.spotter.shown else [row(*extras, self.table.opener)]),
            *self.table.maker_rows(),
            *([] if self.at_a_keyboard else [row(*self._holds())]),
        ]

    def _offer_seats(self) -> None:
        unit = self._unit
        seats = unit.seats if unit else []
        self.seat.options = [Option(seat, capital(unit.seat_name(seat))) for seat in seats] if unit else []
        self.seat.shown = 1 < len(seats) <= _MOST_SEAT_BUTTONS
        self.seat.set(self._seat)

    def _offer_feet(self) -> None:
        step, inches = self._inches_to_a_foot, self._inches
        self.foot.options = [Option(foot, f"{foot * step}+") for foot in range(_FEET)]
        self.foot.set(None if inches is None else int(inches // step))

    def _holds(self) -> list[Offer]:
        unit = self._unit
        one = Offer(
            HOLD_FIRE, "Hold fire", hint="This crewman holds fire (F3)", look="link", share=0, shown=self.is_now
        )
        whole = Offer(
            HOLD_ALL, "All hold", hint="His whole unit holds fire (F4)", look="link", share=0, shown=self.is_now
        )
        one.stands_in = not self._firing()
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
        return any(weapons.is_indirect for weapons in self._firing())

    def missing(self) -> Control | None:
        firing = self._firing()
        is_melee = bool(firing) and all(weapons.weapon.kind == "melee" for weapons in firing)
        has_a_shot = self._unit is not None and not self._has_nobody_to_fire_at
        return self.range if self.range.is_empty and has_a_shot and not is_melee else None

    def roles(self) -> Mapping[int, str]:
        named = {self.target.value or 0: TARGET, self._unit.id if self._unit else 0: FIRING}
        return {key: role for key, role in named.items() if key in self.battle.units}

    def summary(self, draft: Draft[Battle]) -> str:
        attack = draft.action
        assert isinstance(attack, Attack)
        told = f"{self.battle.unit(attack.unit).name} fires at {self.battle.unit(attack.target).name}'s {attack.facing}"
        return self.with_weapons(told, [str(shot.name) for shot in aim(attack, self.battle)])

    def needs(self, draft: Draft[Battle]) -> str:
        assert isinstance(draft.action, Attack)
        shots = [shot for shot in aim(draft.action, self.battle) if shot.dv is not None]
        numbers = {str(shot.name): f"{shot.must_show}+" for shot in shots}
        if self.at_a_keyboard or len(set(numbers.values())) < 2:
            return numbers_needed(shots)
        return listed(numbers.values())  # A phone's summary has just named the weapons, in this order.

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
        if self._has_nobody_to_fire_at:
            raise Refusal("no enemy is left to fire at.")
        attack = Attack(
            unit=self._unit.id,
            seat=self._seat,
            target=chosen_unit(self.battle, self.target).id,
            facing=self.facing.value or "front",
            range=0.0 if self.range.is_empty else self.range.decimal(Inches),
            weapons=tuple(weapons),
            modifier=self.modifier.whole(Modifier),
        )
        return self.table.on(attack)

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
        self.table.load(attack)
        self.spread.set(attack.spread)
        self._show_weapons(weapons)

    def _show_weapons(self, choices: Sequence[WeaponChoice]) -> None:
        unit = self._unit
        counted = self.battle.house_rules.counted_ammo
        self.weapons = weapon_rows(unit, self._seat, choices, counted=counted) if unit else []


class FireAdvisor(ShotControls):
    """Fills in the likeliest shot, and whatever follows from each choice."""

    id = "fire"
    title = "Fire"
    shortcut = "Ctrl+F"
    makes = (Attack,)
    needs_a_touch = True

    def ready(self) -> None:
        """Go to the next crewman with a shot to take, in this unit if it has one, and otherwise in the next."""
        start = self._unit.id if self._unit else 0
        onward = sorted(self.own(self.battle.units.values()), key=lambda unit: unit.id < start)
        self._choose_firer_among(onward)

    def first(self) -> Control:
        return self.firer

    def _choose_firer_among(self, units: Sequence[Unit]) -> None:
        unit = next((unit for unit in units if self.battle.can_fire(unit)), None)
        unit = unit or min(units, key=lambda unit: not unit.seats_to_fire(), default=None)
        if unit is None:
            self.firer.set(None)
        else:
            seats = unit.armed_seats(counted=self.battle.house_rules.counted_ammo) or unit.seats_to_fire()
            self.firer.set(Firer(unit.id, (seats or unit.seats)[0]))
        self._recall_shot()

    def refresh(self) -> None:
        if self._unit is None:
            self.ready()
        else:
            choices, inches = self._choices(), self._inches
            self._show_weapons(choices)
            if self._range_is_recalled:
                self._recall_range()
            if inches == self._inches and not self._weapons_are_usual:  # What he ticked in spite of the range stays.
                self._show_weapons(choices)

    def changed(self, control: Control) -> None:
        self.table.changed(control)
        if control is self.firer:
            self._recall_shot()
        elif control is self.seat:
            self._change_seat()
        elif control is self.foot:
            self._take_foot()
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

    def _change_seat(self) -> None:
        """Another crewman takes the same shot, so the target, facing and range stay. He brings his own weapons."""
        unit = self._unit
        if unit is not None and self.seat.value is not None:
            self.firer.set(Firer(unit.id, self.seat.value))
            if any(unit.seat_of(barrel.weapon) is not None for barrel in unit.barrels()):
                self._weapons_are_usual = True
                self._suit_weapons_to_range()

    def _take_foot(self) -> None:
        step, inches, foot = self._inches_to_a_foot, self._inches, self.foot.value or 0
        if inches is None or inches // step != foot:
            self.range.set(foot * step)
        self.changed(self.range)

    def tick(self, place: int) -> None:
        if place < len(self.weapons):
            weapons = self.weapons[place]
            # Beside other weapons a crewman may fire only one launcher, so the key puts it down again.
            has_company = any(other is not weapons for other in self._firing())
            is_limited = weapons.weapon.kind == "grenade launcher" and has_company
            weapons.tick_one_more(most=1 if is_limited else None)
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

    def _recall_shot(self) -> None:
        """Fill in the crewman's last shot, or his unit's last target, or else whoever last fired at it."""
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
            incoming = self.latest(Attack, target=unit.id)
            attacker = incoming.unit if incoming else _NOBODY
            enemies = sorted(filter(self._is_enemy, self.battle.units.values()), key=lambda other: other.id != attacker)
            self.target.set(next((other.id for other in enemies if not other.damage.destroyed), None))
            self.facing.set("front")
            self.range.text = self.modifier.text = self.spread.text = ""
            self._show_weapons(weapons)
        self.table.load(None)  # A flare that lit the last shot may be out by now.
        self._recall_range()

    def _recall_range(self) -> None:
        """A range that was recalled belongs to one target. One that the player typed is his to change."""
        if self._unit is not None and (self._range_is_recalled or self.range.is_empty):
            self.range.set(measured_range(self.history, self._unit.id, self.target.value) if self.is_now else None)
            self._range_is_recalled = True
            self._suit_weapons_to_range()

    def _suit_weapons_to_range(self) -> None:
        if self._unit is not None and self._weapons_are_usual:
            self._show_weapons(usual_weapons(self._unit, self._seat, self.battle.house_rules, self._inches))
        for weapons in self.weapons:
            weapons.suit_range(self._reach)


def _firers(units: Sequence[Unit]) -> list[Option[Firer]]:
    """List every crewman. Those who have yet to fire come first, so that initials find the next one."""
    waiting: list[Option[Firer]] = []
    done: list[Option[Firer]] = []
    for unit in sorted(units, key=lambda unit: not unit.in_play):
        free = unit.seats_to_fire()
        for place, crewman in enumerate(unit.crew):
            seat = crewman.id
            # The first seat goes unnamed, so that the p of "m2pa" begins the target and does not mean the pilot.
            who = f"{unit.name} · {unit.seat_name(seat)}" if place else unit.name
            who = f"{who} {crewman.name}".strip()
            in_the_field = unit.name if len(unit.crew) <= _MOST_SEAT_BUTTONS else who
            if seat in free:
                waiting.append(Option(Firer(unit.id, seat), who, in_the_field, unit.id, unit.in_play, part=seat))
            else:
                done.append(
                    Option(Firer(unit.id, seat), f"{who} (done)", in_the_field, unit.id, is_likely=False, part=seat)
                )
    return waiting + done
