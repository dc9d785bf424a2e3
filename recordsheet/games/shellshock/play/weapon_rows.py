"""The firer's weapons in the fire form: which fire, with what, and what the dice must show."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from recordsheet.games.shellshock.rules.aim import Shot, WeaponChoice, usual_round
from recordsheet.games.shellshock.rules.design import Weapon, WeaponClass, class_name
from recordsheet.games.shellshock.rules.unit import Barrel, Unit
from recordsheet.play.forms.controls import Control, Item, Note, Number, OneOf, Option, Row, SomeOf, row
from recordsheet.text.errors import Refusal
from recordsheet.text.limits import Amount

_MOST_IN_A_ROW = 4
_MOST_WITH_BOXES = 12
"""More weapons of a kind than this share one row, and are counted rather than ticked."""


class Mode(NamedTuple):
    ammo: str | None
    fire_as: WeaponClass | None


class Reach(NamedTuple):
    is_close: bool
    """Whether the range is too short for indirect fire."""
    is_far: bool
    """Whether it is too long for melee."""


class WeaponRow:
    """Weapons that are alike share a row, with a box for each."""

    def __init__(
        self, number: int, unit: Unit, barrels: Sequence[Barrel], chosen: Mapping[str, WeaponChoice], *, counted: bool
    ) -> None:
        self._id, self._unit, self.barrels = f"weapon_{number}", unit, barrels
        self.weapon = weapon = barrels[0].weapon
        names = [weapon.name, *(f"{weapon.name} {place}" for place in range(2, len(barrels) + 1))]
        self.boxes = SomeOf(
            self._id,
            weapon.name,
            share=0,
            options=[Option(barrel.key, "", name) for barrel, name in zip(barrels, names, strict=True)],
            ticked=frozenset(barrel.key for barrel in barrels if barrel.key in chosen),
        )
        self.count = Number(f"{self._id}_count", f"Of {len(barrels)}")
        self.count.set(len(self.boxes.ticked))
        first = next((chosen[barrel.key] for barrel in barrels if barrel.key in chosen), WeaponChoice(barrel=""))
        usual = usual_round(unit, weapon, counted=counted)
        wanted = Mode(first.ammo or (usual.name if usual else None), first.fire_as or weapon.usual_class)
        modes = _modes(unit, weapon, counted=counted)
        self.mode = OneOf(
            f"{self._id}_fires", f"{weapon.name} fires", share=0, look="list", captioned=False, options=modes
        )
        self.mode.set(wanted if any(mode.value == wanted for mode in modes) else modes[0].value)
        self.mode.shown = len(modes) > 1
        self._set_aside: frozenset[str] = frozenset()
        """These were ticked until the range became too short or too long for them."""

    @property
    def is_indirect(self) -> bool:
        return self.mode.value is not None and self.mode.value.fire_as == "indirect"

    def _wrong_range(self, reach: Reach) -> str:
        is_melee = self.weapon.kind == "melee" or (
            self.mode.value is not None and self.mode.value.fire_as == "physical"
        )
        if reach.is_far and is_melee:
            return "too far"
        return "too close" if reach.is_close and self.is_indirect else ""

    def suit_range(self, reach: Reach) -> None:
        """Put down what cannot be used at this range. It comes back, since a range of 23 is typed by way of 2."""
        if self._wrong_range(reach):
            self._set_aside |= self.boxes.ticked
            self.boxes.ticked = frozenset()
        else:
            self.boxes.ticked |= self._set_aside
            self._set_aside = frozenset()
        self.count.set(len(self.boxes.ticked))

    def choices(self) -> list[WeaponChoice]:
        return [self.choice_of(barrel) for barrel in self.boxes.chosen()]

    def choice_of(self, barrel: str) -> WeaponChoice:
        ammo, fire_as = self.mode.value or Mode(None, None)
        return WeaponChoice(barrel=barrel, ammo=ammo, fire_as=None if fire_as == self.weapon.usual_class else fire_as)

    def has(self, control: Control) -> bool:
        return any(control is own for own in (self.boxes, self.count, self.mode))

    def changed(self, control: Control) -> None:
        self._set_aside = frozenset()
        if control is self.count:
            with suppress(Refusal):  # The boxes stay as they were while a number is half typed.
                self.boxes.ticked = frozenset(self._ready()[: self.count.whole(Amount)])
        elif control is self.mode and not self.boxes.ticked:
            self.tick_one_more()

    def tick_one_more(self, *, most: int | None = None) -> None:
        """Tick the next one that is ready. After the last, or the most that may fire, clear them all."""
        following = [barrel for barrel in self._ready() if barrel not in self.boxes.ticked][:1]
        has_room = most is None or len(self.boxes.ticked) < most
        self.boxes.ticked = self.boxes.ticked.union(following) if following and has_room else frozenset()
        self._set_aside = frozenset()
        self.count.set(len(self.boxes.ticked))

    def _ready(self) -> list[str]:
        fit = [barrel.key for barrel in self.barrels if not self._unit.unfit(barrel)]
        return fit or [barrel.key for barrel in self.barrels]

    def row(self, shot: Shot | None, hits: Collection[str] | None, seat: int, reach: Reach) -> Row:
        working, must_show, hint = "", " ", ""
        if shot is not None:
            working = "A figure is blank" if shot.dv is None else str(shot.working)
            must_show = " " if shot.dv is None else f"{shot.must_show}+"
            hint = f"{shot.name}: {shot.listed_dsp or 'no D/S/P'}. {working}"
        state, tone = self._state(hits)
        owner = self._unit.seat_of(self.weapon)
        if owner is not None and owner != seat and not state:
            state, tone = f"{self._unit.seat_name(owner)}'s", "warning" if self.boxes.ticked else "soft"
        if (wrong_range := self._wrong_range(reach)) and not state:
            state, tone = wrong_range, "warning" if self.boxes.ticked else "soft"
        needs = Note(f"{self._id}_needs", f"{self.weapon.name}: the dice must show", 0, text=must_show, look="big")
        needs.tone = "" if self.boxes.ticked else "soft"
        needs.shown = bool(self.boxes.ticked) or not wrong_range
        return row(
            self.boxes if len(self.barrels) <= _MOST_IN_A_ROW else self.count,
            Item(f"{self._id}_name", self.weapon.name, share=4, state=state, tone=tone),
            self.mode,
            needs,
            boxed=True,
            hint=hint,
            below=working if self.boxes.ticked else "",
        )

    def _state(self, hits: Collection[str] | None) -> tuple[str, str]:
        if hits is not None and self.boxes.ticked:
            return ("miss", "soft") if self.boxes.ticked.isdisjoint(hits) else ("hit", "good")
        unfit = [reason for barrel in self.barrels if (reason := self._unit.unfit(barrel))]
        if len(unfit) == len(self.barrels):
            return unfit[0], "warning"
        return f"{len(unfit)} {max(unfit)}" if unfit else "", "warning"


def _modes(unit: Unit, weapon: Weapon, *, counted: bool) -> list[Option[Mode]]:
    loaded = unit.rounds_for(weapon, counted=counted)
    rounds: dict[str | None, str] = {}
    if not weapon.ammo or (weapon.dsp and not loaded):
        rounds[None] = "Plain"
    for round_ in weapon.ammo:
        rounds[round_.name] = round_.name if round_ in loaded else f"{round_.name} (none)"
    classes = weapon.fires_as or (None,)
    modes = []
    for fire_as in classes:
        for ammo, label in rounds.items():
            words = [label] if len(rounds) > 1 else []
            if len(classes) > 1:
                words.append(class_name(fire_as or ""))
            modes.append(Option(Mode(ammo, fire_as), ", ".join(words)))
    return modes


def weapon_rows(unit: Unit, seat: int, choices: Sequence[WeaponChoice], *, counted: bool) -> list[WeaponRow]:
    """The other seats' weapons come last. They stay on the form, because firing one is only warned of."""
    alike: dict[object, list[Barrel]] = {}
    for barrel in sorted(unit.barrels(), key=lambda barrel: not unit.may_fire(seat, barrel.weapon)):
        weapon = barrel.weapon
        sort = weapon.name, weapon.dsp, weapon.kind, weapon.fires_as, unit.seat_of(weapon)
        alike.setdefault(sort, []).append(barrel)
    groups = []
    for barrels in alike.values():
        size = _MOST_IN_A_ROW if len(barrels) <= _MOST_WITH_BOXES else len(barrels)
        groups += [barrels[first : first + size] for first in range(0, len(barrels), size)]
    chosen = {choice.barrel: choice for choice in choices}
    return [WeaponRow(number, unit, group, chosen, counted=counted) for number, group in enumerate(groups, 1)]
