"""The firer's weapons in the fire dialog: which fire, with what, and what the dice must show."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QWidget

from recordsheet.games.shellshock.rules.aim import Shot, WeaponChoice, usual_round
from recordsheet.games.shellshock.rules.design import class_name
from recordsheet.games.shellshock.rules.unit import Barrel, Unit
from recordsheet.ui.widgets import theme
from recordsheet.ui.widgets.controls import Label, OneLine, Options, TickBox, tip
from recordsheet.ui.widgets.layouts import across, down

_MOST_IN_A_ROW = 4


class WeaponRow(QFrame):
    """Weapons that are alike share a row, with a box for each."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("look", "card")
        self.barrels: Sequence[Barrel] = ()
        self.boxes = [TickBox() for _ in range(_MOST_IN_A_ROW)]
        self.name, self.sum = OneLine(bold=True), OneLine(tone="soft", size=11)
        self.mode = Options("")
        self.mode.setFixedWidth(theme.px(92))
        self.state, self.must_show = Label(size=11, bold=True), Label(size=19, bold=True)
        self.must_show.setMinimumWidth(theme.px(40))
        self.must_show.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        words = down(across((self.name, 1), self.state), self.sum, gap=0)
        self.setLayout(across(across(*self.boxes, gap=0), (words, 1), self.mode, self.must_show, gap=3, margin=(4, 1)))
        for box in self.boxes:
            box.setFixedWidth(theme.target(28))
            box.clicked.connect(self.changed)
        self.mode.activated.connect(self._mode_chosen)
        self._unfit = ""

    def show_weapon(
        self, unit: Unit, barrels: Sequence[Barrel], picks: Sequence[WeaponChoice], *, counted: bool
    ) -> None:
        weapon, chosen = barrels[0].weapon, {pick.barrel: pick for pick in picks}
        self.barrels = barrels
        self.name.setText(weapon.name)
        for place, box in enumerate(self.boxes):
            box.setVisible(place < len(barrels))
            box.setChecked(place < len(barrels) and barrels[place].key in chosen)
            box.setAccessibleName(weapon.name if place == 0 else f"{weapon.name} {place + 1}")
        unfit = [unit.unfit(barrel) for barrel in barrels]
        self._unfit = unfit[0] if all(unfit) else f"{sum(map(bool, unfit))} {max(unfit)}" if any(unfit) else ""
        modes = _modes(unit, barrels[0], counted=counted)
        self.mode.offer(modes)
        self.mode.setVisible(len(modes) > 1)
        self.mode.setAccessibleName(f"{weapon.name} fires")
        pick = next((chosen[barrel.key] for barrel in barrels if barrel.key in chosen), WeaponChoice(barrel=""))
        usual = usual_round(unit, weapon, counted=counted)
        self.mode.set_value((pick.ammo or (usual and usual.name), pick.fire_as or weapon.usual_class))

    def picks(self, *, all_of_them: bool = False) -> list[WeaponChoice]:
        ammo, fire_as = self.mode.value()
        usual = fire_as == self.barrels[0].weapon.usual_class
        ticked = (
            barrel for barrel, box in zip(self.barrels, self.boxes, strict=False) if all_of_them or box.isChecked()
        )
        return [WeaponChoice(barrel=barrel.key, ammo=ammo, fire_as=None if usual else fire_as) for barrel in ticked]

    def show_shot(self, shot: Shot | None, hits: Sequence[str] | None) -> None:
        known = shot is not None and shot.dv is not None
        self.sum.setText(shot.sum(less_gunnery=True) if shot and known else "A figure is blank" if shot else "")
        self.must_show.setText(f"{shot.must_show}+" if shot and known else "")
        self.must_show.setAccessibleName(f"{self.name.text()}: the dice must show {self.must_show.text()}")
        self.must_show.say(self.must_show.text() or " ", "" if self.picks() else "soft")
        self.setToolTip(tip(f"{shot.name}: {shot.listed_dsp or 'no D/S/P'}. {self.sum.text()}") if shot else "")
        if hits is not None and self.picks():
            hit = any(pick.barrel in hits for pick in self.picks())
            self.state.say("hit" if hit else "miss", "good" if hit else "soft")
        else:
            self.state.say(self._unfit, "warning")

    def tick_one_more(self, unit: Unit) -> None:
        """Ticks the next one that is ready. After the last, it clears them all."""
        pairs = list(zip(self.barrels, self.boxes, strict=False))
        ready = [box for barrel, box in pairs if not unit.unfit(barrel)] or [box for _, box in pairs]
        following = next((box for box in ready if not box.isChecked()), None)
        for box in [following] if following else self.boxes:
            box.setChecked(following is not None)
        self.changed.emit()

    def _mode_chosen(self) -> None:
        self.boxes[0].setChecked(self.boxes[0].isChecked() or not self.picks())
        self.changed.emit()


def _modes(unit: Unit, barrel: Barrel, *, counted: bool) -> dict[Any, str]:
    weapon = barrel.weapon
    loaded = unit.rounds_for(weapon, counted=counted)
    rounds = [(round_.name, round_.name if round_ in loaded else f"{round_.name} (none)") for round_ in weapon.ammo]
    plain: list[tuple[str | None, str]] = [(None, "Plain")] if not rounds or (weapon.dsp and not loaded) else []
    options, classes = [*plain, *rounds], weapon.fires_as or (None,)
    return {
        (ammo, fire_as): ", ".join([label] * (len(options) > 1) + [class_name(fire_as or "")] * (len(classes) > 1))
        for fire_as in classes
        for ammo, label in options
    }


class WeaponRows(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._layout = down(gap=3)
        self.setLayout(self._layout)
        self._kept: list[WeaponRow] = []
        self.rows: list[WeaponRow] = []

    def show_weapons(self, unit: Unit | None, picks: Sequence[WeaponChoice], *, counted: bool) -> None:
        groups: list[list[Barrel]] = []
        for barrel in unit.barrels() if unit else ():
            alike = (g for g in groups if len(g) < _MOST_IN_A_ROW and _look(g[0]) == _look(barrel))
            if (group := next(alike, None)) is None:
                groups.append(group := [])
            group.append(barrel)
        while len(self._kept) < len(groups):
            self._kept.append(row := WeaponRow())
            row.changed.connect(self.changed)
            self._layout.addWidget(row)
        self.rows = self._kept[: len(groups)]
        for place, row in enumerate(self._kept):
            row.setVisible(place < len(groups))
            if unit and place < len(groups):
                row.show_weapon(unit, groups[place], picks, counted=counted)

    def picks(self) -> tuple[WeaponChoice, ...]:
        return tuple(pick for row in self.rows for pick in row.picks())


def _look(barrel: Barrel) -> object:
    return barrel.weapon.name, barrel.weapon.dsp, barrel.weapon.kind, barrel.weapon.fires_as
