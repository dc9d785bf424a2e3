"""Shellshock's paper kit."""

from collections.abc import Iterable

from recordsheet.games.shellshock.rules.battle import Battle
from recordsheet.games.shellshock.rules.design import Design, Item, Store, Weapon
from recordsheet.games.shellshock.rules.game import SHELLSHOCK
from recordsheet.games.shellshock.rules.initiative import chits
from recordsheet.games.shellshock.rules.options import HOUSE_RULES
from recordsheet.games.shellshock.rules.unit import Unit, chit_name
from recordsheet.games.shellshock.sheets.paper.layouts import whole
from recordsheet.sheets import kit
from recordsheet.sheets.pages import Page

_FEWEST_CHITS = 12


def blank_sheet(battle: Battle) -> Iterable[Page]:
    """Lay out a roomy design, and then take its figures away."""
    room = "m" * 4
    design = Design(
        name=room,
        ecv=10_000,
        crew=(room,) * 3,
        bins=(room,) * 3,
        pam=True,
        marks=4,
        weapons=tuple(Weapon(id=key, name=room * 2) for key in range(1, 5)),
        equipment=tuple(Item(id=key, letter="M", name=room * 2, hits=3) for key in range(1, 15)),
    )
    stores = tuple(Store(id=key, name="mmmm") for key in range(1, 5))
    unit = Unit.fresh(0, room * 2, room, design).but(stores=stores)
    return kit.blanked(whole(unit, battle))


def reference(battle: Battle) -> Iterable[Page]:
    rules = battle.house_rules
    losses = (
        "Losses take effect at once, and units may fire while moving."
        if rules.phased_combat
        else "Mark damage at once, but a unit keeps its weapons and its life until Aftermath."
    )
    dice = (
        "One average die multiplies D, S and P."
        if rules.single_average_die
        else "Three average dice: damage is D × red, shock is S × white, penetration is P × blue."
    )
    overflow = ", and damage that the armor cannot take (A)" if rules.armor_overflow else ""
    points = (
        "Points add up from attack to attack for the kill."
        if rules.cumulative_internal
        else "Each attack stands alone (A)."
    )
    turn = [
        (
            "1 Initiative",
            "For N units use chits 1 to N−1 and R. The smaller side draws first; sides take turns to draw one and "
            "put it on a unit.",
        ),
        ("2 Movement", "In chit order, with R last."),
        ("3 Reaction", "Turn turrets."),
        ("4 Combat", f"In any order. Each crewman attacks once, and each weapon fires once (A). {losses}"),
        ("Seats", "A weapon with a seat is that crewman's. Any seat may fire one that has none (A)."),
        ("5 Aftermath", "Losses take effect. Remove wrecks, and as many of the highest chits."),
    ]
    movement = [
        (
            "Speed",
            "Declare it first. It changes by no more than the acceleration, in braking too (A). Each point buys an "
            "inch.",
        ),
        (
            "Costs",
            "An inch of drift costs 2. An inch of incline costs 1 for walkers and 2 on treads; 1 for aircraft, and 2 "
            "for the rest (A).",
        ),
        (
            "Turning",
            "First go straight for the turn number; straight distance, with drift (A), carries over, and starts the "
            "game at the unit's speed (A). For each inch short, rounded up, roll a d6: "
            "any die below the slip number is a slip.",
        ),
        (
            "Piloting",
            "Each point above MSRP adds 1 to every DV. Below MSRP, halve DVs and top speed, rounding down (A), and "
            "double turn numbers.",
        ),
    ]
    attack = [
        (
            "To hit",
            "Roll 2d10 once for all the crewman's weapons, adding and re-rolling 10s, and add Gunnery. Each weapon "
            "needs the DV for its class, plus 1 per full 12 inches. Dice of 2 to 4 always miss.",
        ),
        ("Spread", "Rocket pods may take N off each of D, S and P, to add N d6 to their own roll (A)."),
        ("Lucky shot", "Two 10s on the first dice double D/S/P, after spread and before defences (A)."),
        (
            "PAM pod",
            "One d10 per 2 kreigs. A die that reaches the intercept number stops the first missile still flying (A).",
        ),
        ("Marks", "Each takes d6 − 1 off the rockets' pooled figures: P first, then S, then D."),
        (
            "Limits",
            "Indirect fire needs 12 inches. Two grenade launchers fire alone, or one with other weapons. Melee "
            "meets the Physical DV, and reaches 1 inch (A).",
        ),
    ]
    harm = [
        ("Damage roll", f"Pool all that hit. {dice} Damage comes off that facing's armor."),
        (
            "Internal points",
            f"Add the shock above the Shock Threshold, the penetration above the Penetration value{overflow}. {points}",
        ),
        (
            "Percentage",
            "Reaching the kill points destroys the unit. Otherwise take the highest step of the Internal % row "
            "that is reached.",
        ),
        ("Location", "Roll d100. The span is the percentage + 1 open cells from there upward, wrapping from 100 to 1."),
        (
            "Hits",
            "Each item in the span takes a hit per full 10%, and at least one (A). Cross off the span, but not the "
            "cells of items that survive (A).",
        ),
        (
            "Explosions",
            "For each fuel tank or loaded bin just lost, both players roll a d10. The defender adds his ammo bonus "
            "for a bin but not for fuel (A), and wins ties. If he loses, the unit is destroyed.",
        ),
        (
            "Other losses",
            "Losing all crew destroys the unit. A lost turret locks forward. With no fuel or no engine (A), an "
            "aircraft is destroyed and a ground unit stops (A).",
        ),
    ]
    topics = [
        ("The turn", "dark", turn),
        ("Movement", "green", movement),
        ("An attack", "red", attack),
        ("Damage", "brown", harm),
    ]
    return kit.reference("Shellshock", topics, HOUSE_RULES, rules, SHELLSHOCK.plus_makes)


def chits_and_counters(battle: Battle) -> Iterable[Page]:
    drawn = [kit.piece(chit_name(chit), "initiative") for chit in chits(max(_FEWEST_CHITS, len(battle.units)))]
    return kit.cut_outs("Initiative chits and unit counters", [*drawn, *kit.counters(battle)])


KIT = {"Blank sheet": blank_sheet, "Rules reference": reference, "Chits and counters": chits_and_counters}
