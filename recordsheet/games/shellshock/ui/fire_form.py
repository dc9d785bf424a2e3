"""Shellshock's fire dialog: who fires what, at which facing of whom, from how far."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from PySide6.QtGui import QKeySequence, QShortcut

from recordsheet.engine.history import History
from recordsheet.engine.procedure import Draft
from recordsheet.games.shellshock.rules.aim import Attack, WeaponChoice, aim
from recordsheet.games.shellshock.rules.attack import HoldFire
from recordsheet.games.shellshock.rules.battle import Battle
from recordsheet.games.shellshock.rules.design import FACINGS
from recordsheet.games.shellshock.rules.fire_limits import same_weapons, usual_weapons
from recordsheet.games.shellshock.rules.unit import Unit
from recordsheet.games.shellshock.ui.weapon_rows import WeaponRows
from recordsheet.text.errors import Refusal
from recordsheet.text.limits import Count, Inches, Modifier
from recordsheet.text.words import signed
from recordsheet.ui.form import Form
from recordsheet.ui.widgets.controls import Button, Label, NumberField, Segments, captioned
from recordsheet.ui.widgets.layouts import STRETCH, across, down, holding
from recordsheet.ui.widgets.picker import Picker


class FireForm(Form):
    title = "Fire"
    shortcut = "Ctrl+F"
    actions_made = (Attack,)
    guarded = True
    battle: Battle

    def __init__(self, history: History, battle: Battle) -> None:
        super().__init__(history, battle)
        self.firer = Picker("Firer", self._crewmen, self._crewman)
        self.firer.passes_dice = True
        self.target = self.unit_picker("Target", lambda unit: (not self._is_enemy(unit), unit.damage.destroyed))
        self.facing = Segments("Facing", {facing: facing.title() for facing in FACINGS})
        self.range, self.modifier = NumberField("Range", Inches, None), NumberField("Modifier", Modifier)
        self.range.setPlaceholderText("inches")
        self.weapons = WeaponRows()
        self.spread = NumberField("Spread", Count)
        self.spotter = self.unit_picker("Spotter", self._is_enemy, nobody="Nobody")
        self._spotter_seat: int | None = None
        self._usual = False
        self._spread_box, self._spotter_box = captioned(self.spread), captioned(self.spotter)
        self._lay_out()
        self.watch(self.firer, then=self._recall)
        self.watch(self.target, then=self._recall_range)
        self.watch(self.spotter, then=self._forget_spotter_seat)
        self.watch(self.range, then=self._suit_range)
        self.watch(self.facing, self.modifier, self.spread)
        self.weapons.changed.connect(self._weapons_picked)
        for number in range(1, 10):
            QShortcut(QKeySequence(f"Ctrl+{number}"), self, partial(self._tick, number - 1))

    def _lay_out(self) -> None:
        hold = [
            Button("Hold fire", partial(self._request_hold, False), look="link", hint="This crewman holds fire (F3)"),
            Button("All hold", partial(self._request_hold, True), look="link", hint="His whole unit holds fire (F4)"),
        ]
        self._holds = holding(across(*hold, gap=0))
        heads = across(
            Label("Weapons (Ctrl+1, 2…)", tone="soft", size=11), STRETCH, Label("Dice must show", tone="soft", size=11)
        )
        self.setLayout(
            down(
                across((captioned(self.firer), 4), (captioned(self.target), 3)),
                across((captioned(self.facing), 7), (captioned(self.range), 2), (captioned(self.modifier), 2)),
                heads,
                self.weapons,
                across((self._spread_box, 1), (self._spotter_box, 2), STRETCH, down(STRETCH, self._holds)),
                gap=3,
            )
        )

    @property
    def _unit(self) -> Unit | None:
        chosen = self.firer.last_value
        unit = self.battle.units.get(chosen[0]) if chosen else None
        return unit if unit and chosen[1] < len(unit.crew) else None

    def _is_enemy(self, unit: Unit) -> bool:
        return unit.in_play and (self._unit is None or unit.side != self._unit.side)

    def _crewmen(self) -> dict[tuple[int, int], str]:
        """Those who have still to fire come first, so that initials find the next one."""
        free = {unit.id: unit.seats_to_fire() for unit in self.battle.units.values()}
        seats = [(unit.id, seat) for unit in self.battle.units.values() for seat in range(len(unit.crew))]
        seats.sort(key=lambda key: (not self.battle.units[key[0]].in_play, key[1] not in free[key[0]]))
        return {key: self._crewman(key).rpartition(", ")[0] + " (done)" * (key[1] not in free[key[0]]) for key in seats}

    def _crewman(self, key: tuple[int, int]) -> str:
        unit, seat = self.battle.units.get(key[0]), key[1]
        if unit is None or seat >= len(unit.crew):
            return ""
        who = " ".join(filter(None, [unit.seat_name(seat), unit.crew[seat].name]))
        return f"{unit.name} · {who}, {signed(unit.crew[seat].gunnery)}"

    def action(self) -> Attack:
        if self.firer.value() is None or self._unit is None:
            raise Refusal("choose a firer." if self.battle.units else "add some units first, from the Unit menu.")
        picks = self.weapons.picks()
        target = self.picked(self.target)
        if self.missing() is not None:
            raise Refusal("type the range.")
        spotter = self.spotter.value() if self._is_indirect(picks) else None
        return self._attack(picks, target.id, self.range.value() if self.range.text().strip() else 0.0).but(
            spread=self.spread.value() if self._has_pods(picks) else 0,
            spotter=spotter or None,
            spotter_seat=self._spotter_seat if spotter else None,
        )

    def _attack(self, picks: Sequence[WeaponChoice], target: int, inches: float) -> Attack:
        unit, seat = self.firer.last_value
        facing, modifier = self.facing.value(), self.modifier.value()
        return Attack(
            unit=unit, seat=seat, target=target, facing=facing, range=inches, weapons=tuple(picks), modifier=modifier
        )

    def _has_pods(self, picks: Sequence[WeaponChoice]) -> bool:
        return any(self._unit and self._unit.barrel(pick.barrel).weapon.kind == "rocket pod" for pick in picks)

    def _is_indirect(self, picks: Sequence[WeaponChoice]) -> bool:
        unit = self._unit
        return unit is not None and any(
            (pick.fire_as or unit.barrel(pick.barrel).weapon.usual_class) == "indirect" for pick in picks
        )

    def missing(self) -> NumberField | None:
        picks, unit = self.weapons.picks(), self._unit
        melee = bool(picks) and all(unit and unit.barrel(pick.barrel).weapon.kind == "melee" for pick in picks)
        return None if melee or unit is None or self.range.text().strip() else self.range

    def _suit_range(self) -> None:
        """Until the player picks weapons himself, those that need a longer range are left out."""
        if self._unit is not None and self._usual:
            self._show_weapons(usual_weapons(self._unit, self.battle.house_rules, self._inches()))

    def _inches(self) -> float | None:
        try:
            return float(self.range.value())
        except Refusal:
            return None

    def _weapons_picked(self) -> None:
        self._usual = False
        self.changed.emit()

    def hold(self, *, whole: bool) -> HoldFire:
        if self._unit is None:
            raise Refusal("choose a firer.")
        return HoldFire(unit=self._unit.id, seat=None if whole else self.firer.last_value[1])

    def _request_hold(self, whole: bool) -> None:
        if self._unit is not None:
            self.requested.emit(self.hold(whole=whole))

    def load(self, action: Attack) -> None:
        self.firer.set_value((action.unit, action.seat))
        self._load_shot(action, action.weapons)
        self.spotter.set_value(action.spotter or 0)
        self._spotter_seat, self._usual = action.spotter_seat, False

    def _load_shot(self, action: Attack, picks: Sequence[WeaponChoice]) -> None:
        self.target.set_value(action.target)
        self.facing.set_value(action.facing)
        self.range.set_value(action.range)
        self.modifier.set_value(action.modifier)
        self.spread.set_value(action.spread)
        self._show_weapons(picks)

    def _show_weapons(self, picks: Sequence[WeaponChoice]) -> None:
        self.weapons.show_weapons(self._unit, picks, counted=self.battle.house_rules.counted_ammo)

    def refresh(self) -> None:
        if self._unit is None:
            self.ready(None)
            return
        for picker in (self.firer, self.target, self.spotter):
            picker.set_value(picker.last_value)
        self._show_weapons(self.weapons.picks())

    def ready(self, done: Attack | None) -> None:
        """The next crewman with a shot to take, in this unit if it has one, and otherwise in the next."""
        units, start = list(self.battle.units.values()), self._unit.id if self._unit else 0
        onward = [unit for unit in units if unit.id >= start] + [unit for unit in units if unit.id < start]
        unit = next((u for u in onward if u.can_fire), None)
        unit = unit or next((u for u in onward if u.seats_to_fire()), onward[0] if onward else None)
        self.firer.set_value(unit and (unit.id, next(iter(unit.seats_to_fire()), 0)))
        self._recall()

    def _recall(self) -> None:
        """The crewman's last shot, or else his unit's last target, with the weapons that are ready."""
        unit = self._unit
        self.spotter.set_value(0)
        if unit is None:
            self._show_weapons(())
            return
        own = self.latest(Attack, unit=unit.id, seat=self.firer.last_value[1])
        last, counted = own or self.latest(Attack, unit=unit.id), self.battle.house_rules.counted_ammo
        picks = same_weapons(unit, own.weapons, counted=counted) if own else ()
        self._usual = not picks
        if (
            last is not None
            and last.target in self.battle.units
            and not self.battle.units[last.target].damage.destroyed
        ):
            self._load_shot(last if own else last.but(spread=0, modifier=0), picks)
            self._suit_range()
            return
        enemies = (
            other for other in self.battle.units.values() if self._is_enemy(other) and not other.damage.destroyed
        )
        self.target.set_value(next((other.id for other in enemies), None))
        self.facing.set_value("front")
        for field in (self.range, self.modifier, self.spread):
            field.clear()
        self._show_weapons(picks)
        self._suit_range()

    def _recall_range(self) -> None:
        last = self._unit and self.latest(Attack, unit=self._unit.id, target=self.target.last_value)
        if last and not self.range.text():
            self.range.set_value(last.range)

    def _forget_spotter_seat(self) -> None:
        self._spotter_seat = None

    def _tick(self, place: int) -> None:
        if self._unit is not None and place < len(self.weapons.rows):
            self.weapons.rows[place].tick_one_more(self._unit)

    def take(self, role: str, unit_id: int, index: int) -> None:
        if role == "target":
            self.target.set_value(unit_id)
        else:
            self.firer.set_value((unit_id, index))
            self._recall()
        self.range.setFocus()
        self.range.selectAll()

    def show_draft(self, draft: Draft[Any] | None) -> None:
        picks = self.weapons.picks()
        self._spread_box.setVisible(self._has_pods(picks))
        self._spotter_box.setVisible(self._is_indirect(picks))
        self._holds.setVisible(self.battle is self.history.battle)
        try:
            inches = self.range.value() if self.range.text().strip() else 0.0
            one_each = [row.picks(all_of_them=True)[0] for row in self.weapons.rows]
            shots = aim(self._attack(one_each, self.picked(self.target).id, inches), self.battle) if one_each else []
        except Refusal:
            shots = []
        for place, row in enumerate(self.weapons.rows):
            row.show_shot(shots[place] if shots else None, draft.facts.get("hits") if draft else None)

    def roles(self) -> Mapping[int, str]:
        named = {self.target.last_value: "Target", self._unit and self._unit.id: "Firing"}
        return {key: role for key, role in named.items() if key in self.battle.units}
