"""Shellshock battles that are far larger than the example."""

from random_play import example

from recordsheet.games.shellshock.rules.aim import Attack, WeaponChoice
from recordsheet.games.shellshock.rules.design import Weapon
from recordsheet.games.shellshock.rules.notation import Dsp


def crowd(count):
    start = example("shellshock").start
    models = list(start.units.values())
    return start.with_units(models[key % 7].but(id=key, name=f"Unit {key}") for key in range(1, count + 1))


def arsenal(barrels, kind="gun"):
    """Unit 1 has this many barrels, in weapons of 100, and fires them all at unit 7."""
    battle = crowd(7)
    weapon = Weapon(name="Gun", kind=kind, classes=("ballistic",), dsp=Dsp(1, 0, 0), count=100, intercept=5)
    weapons = tuple(weapon.but(id=key, name=f"Gun {key}") for key in range(1, barrels // 100 + 1))
    firer = battle.unit(1).but(design=battle.unit(1).design.but(weapons=weapons), stores=())
    choices = tuple(WeaponChoice(barrel=barrel.key) for barrel in firer.barrels())
    return battle.with_unit(firer), Attack(unit=1, target=7, facing="front", range=1, weapons=choices)
