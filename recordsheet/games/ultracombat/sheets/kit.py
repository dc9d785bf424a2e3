"""This module covers Ultracombat's paper kit."""

from collections.abc import Iterable

from recordsheet.games.ultracombat.rules.battle import Battle
from recordsheet.games.ultracombat.rules.element import Element, Figure, Vehicle, Weapon
from recordsheet.games.ultracombat.rules.morale import PER_MARKER, PER_SUPPRESSION
from recordsheet.games.ultracombat.rules.options import HOUSE_RULES
from recordsheet.games.ultracombat.rules.spotting import OF_SPOTTER, OF_TARGET, bonuses
from recordsheet.games.ultracombat.sheets.sheet import pages
from recordsheet.sheets import kit
from recordsheet.sheets.pages import Page
from recordsheet.text.words import signed

_MARKERS = (
    (signed(PER_SUPPRESSION), "suppression", "red", 18),
    (signed(PER_MARKER), "morale", "blue", 18),
    *((name, "status", "ink", 9) for name in ("Hesitant", "Pinned")),
    *((name, "", "green", 9) for name in ("Gone firm", "Activated")),
    *((name, "vehicle", "brown", 3) for name in ("Spalling", "Mobility Kill", "Mission Kill")),
)


def blank_sheets(_: Battle) -> Iterable[Page]:
    """Lay out roomy elements, and then take their figures away."""
    room = "m" * 6
    weapons = tuple(Weapon(id=key, name=room) for key in range(1, 5))
    team = Element(
        id=1,
        name=room,
        side=room,
        squad=room,
        rank="junior nco",
        weapons=weapons,
        shared=(1,),
        figures=tuple(Figure(id=key) for key in range(1, 5)),
    )
    carrier = team.but(figures=(), vehicle=Vehicle(armor=10))
    elements = [(carrier if key == 4 else team).but(id=key) for key in range(1, 5)]
    return kit.blanked(pages(Battle().with_units(elements), elements))


def reference(battle: Battle) -> Iterable[Page]:
    rules = battle.house_rules
    table, per_ap = bonuses(rules)
    of_target, of_spotter = (
        ", ".join(f"{name} {signed(table[name])}" for name in group) for group in (OF_TARGET, OF_SPOTTER)
    )
    twenty = "only if no die hits" if rules.twenty_only_on_miss else "and the other dice still count (A)"
    first = (
        "The first attack costs 1 AP." if rules.first_attack_one_ap else "A volley costs the sum of its weapons' AP."
    )
    save = "against every hit, before its status roll" if rules.save_first else "against Combat Ineffective"
    phase = [
        (
            "Tests",
            "Roll a d20 at or under the number. A 1 always succeeds. A 20 always fails and costs all remaining AP; "
            f"in a volley it does so {twenty}.",
        ),
        (
            "Order",
            "Draw cards. Each side picks an element; the better quality goes first. Equals roll off, and the "
            "higher chooses. Repeat until all have activated.",
        ),
        (
            "Morale",
            "Test on activating with any marker, or when pinned or hesitant (A): −6 per suppression marker, −1 per "
            "morale marker, −2 per casualty. A pass clears markers and status. A failure pins it and ends its "
            "activation (A). A pinned element with an enemy within 4 inches surrenders; check when it fails (A).",
        ),
        (
            "Action points",
            "3 AP. For 1 AP: move 6 inches (12 by APC), embark (A), disembark, go to ground, try to spot, or as a "
            "leader tell of an enemy. A leader may give his AP away, or split his team for 3.",
        ),
    ]
    spotting = [
        (
            "The test",
            f"Spot a target before firing at it. A 1 gives the AP back. Each extra AP is {signed(per_ap)} (A).",
        ),
        ("Target", f"{of_target} (A)"),
        ("Spotter", of_spotter),
    ]
    firing = [
        (
            "Cost",
            f"{first} A second attack costs at least 2, and a second grenade 4. Melee costs 1, with a die per "
            "figure (A).",
        ),
        (
            "To hit",
            "Firearms, with cover −6, gone to ground −4, and +4 for each AP of aim. Each suppression weapon gives "
            "a marker, hit or miss.",
        ),
        (
            "Status, d20",
            "1–6 Hesitant: it crawls, at −4 to Spot, Firearms and Melee. 7–12 Pinned: no actions. 13+ Combat "
            "Ineffective: a figure falls and the rest are pinned. A hit rolled as a 1 is Combat Ineffective, with "
            "no save.",
        ),
        ("Save", f"Body armor saves on 12 or less {save}: he is knocked prone, for one morale marker."),
    ]
    armor = [
        (
            "Save",
            "Only weapons with penetration do harm (A). Beating the armor by 5 or more allows no save (A) and adds "
            "5 to damage. Otherwise it saves on 10 + armor − penetration (A). An open top adds 4 to damage.",
        ),
        ("1–5 Spalling", "A suppression marker. Roll again: on 1–15 the crew have 2 AP from now on."),
        ("6–10 Mobility", "A suppression marker. It can fire, but never moves again."),
        ("11–15 Mission", "It is out of action, and everyone aboard bails out."),
        ("16+ Catastrophic", "Everyone aboard dies."),
    ]
    topics = [
        ("The combat phase", "dark", phase),
        ("Spotting", "green", spotting),
        ("Firing", "red", firing),
        ("Vehicles", "brown", armor),
    ]
    return kit.reference("Ultracombat", topics, HOUSE_RULES, rules)


def markers_and_counters(battle: Battle) -> Iterable[Page]:
    markers = [kit.piece(big, small, colour) for big, small, colour, count in _MARKERS for _ in range(count)]
    return kit.cut_outs("Markers and element counters", [*markers, *kit.counters(battle)])


KIT = {"Blank cards": blank_sheets, "Rules reference": reference, "Markers and counters": markers_and_counters}
