"""The rules at a glance, and the page that goes with a battle's cards."""

from recordsheet.games.ultracombat.rules.battle import Battle
from recordsheet.games.ultracombat.rules.game import ULTRACOMBAT
from recordsheet.games.ultracombat.rules.options import HOUSE_RULES
from recordsheet.games.ultracombat.rules.spotting import OF_SPOTTER, OF_TARGET, bonuses
from recordsheet.games.ultracombat.sheets.card_parts import broken, line, tick, to_write_on, word
from recordsheet.sheets import kit
from recordsheet.sheets.boxes import Block, flow
from recordsheet.sheets.pages import INSET, WIDTH, Page, Section
from recordsheet.text.words import signed

_INNER = WIDTH - 2 * INSET
_PHASES, _BLANK_CARDS = 15, 3
_SIZE, _LINE = 9.0, 15.0


def reference(battle: Battle) -> list[Page]:
    return kit.reference("Ultracombat", _topics(battle), HOUSE_RULES, battle.house_rules, ULTRACOMBAT.plus_makes)


def table_pages(battle: Battle) -> list[Page]:
    """Lay out the rules, with a place for what belongs to no element: the phase, and the cards that each side holds."""
    rows = [*_phases(battle), *(one for side in battle.sides() for one in _hand(battle, side))]
    record = Section("Phases, and Tactic and Doctrine cards", "blue", rows, "Cross off each when it is played")
    return kit.reference(
        "Ultracombat", _topics(battle), HOUSE_RULES, battle.house_rules, ULTRACOMBAT.plus_makes, [record]
    )


def _phases(battle: Battle) -> list[Block]:
    numbers = range(battle.phase, battle.phase + _PHASES)
    phases = [line([tick(False), word(str(number))], _LINE) for number in numbers]
    return flow([line([word("Phase", size=_SIZE, bold=True)], _LINE), *phases], _INNER, 4)


def _hand(battle: Battle, side: str) -> list[Block]:
    def words(text: str, *, bold: bool) -> list[str]:
        return [box.text for box in broken(text, _INNER - 20, size=_SIZE, bold=bold)]

    blocks = [line([word(text, size=_SIZE, bold=True)], _LINE) for text in words(side, bold=True)]
    for card in (card for card in battle.cards if card.side == side):
        first, *rest = words(card.name, bold=False)
        blocks.append(line([tick(card.played), word(first, size=_SIZE)], _LINE))
        blocks += [line([word(text, size=_SIZE)], _LINE) for text in rest]
    blocks += [line([tick(False), to_write_on(100)], _LINE) for _ in range(_BLANK_CARDS)]
    return flow(blocks, _INNER, 4)


def _topics(battle: Battle) -> list[kit.Topic]:
    rules = battle.house_rules
    table, per_ap = bonuses(rules)
    of_target, of_spotter = (
        ", ".join(f"{name} {signed(table[name])}{' (A)' * (name == 'fired suppression')}" for name in group)
        for group in (OF_TARGET, OF_SPOTTER)
    )
    twenty = "it does so only if no die hits" if rules.twenty_only_on_miss else "the other dice still count"
    first = (
        "The first attack costs 1 AP." if rules.first_attack_one_ap else "A volley costs the sum of its weapons' AP."
    )
    save = "against every hit, before its status roll" if rules.save_first else "against Combat Ineffective"
    pinned = "It tests at once." if rules.pinned_tests_at_once else "It loses its activation, and tests in the next."
    hesitant = "calls for a test too" if rules.hesitant_tests else "lasts to the end of its next activation (A)"
    halts = "" if rules.moving_after_unloading else ", sets passengers down"
    phase = [
        (
            "Tests",
            "Roll a d20 at or under the number. A 1 always succeeds. A 20 always fails, and costs all remaining AP: in "
            f"spotting by the rules, and in other tests too (A). In a volley, {twenty} (A).",
        ),
        (
            "Order",
            "Draw cards. Each side picks an element, and tells only its quality. Veteran goes before "
            "Average, and Average before Novice. Equals roll off on d20, and the higher chooses. A team activates "
            "with its NCO. Repeat until all have activated.",
        ),
        (
            "Morale",
            "Test on activating with any marker, or if pinned in an earlier phase: −6 per suppression marker, −1 per "
            "morale marker, −2 per casualty. A pass clears markers and status (A). A failure pins it and ends "
            "its activation (A). A pinned element with an enemy within 4 inches surrenders; check when it fails (A).",
        ),
        ("Pinned this phase", pinned),
        (
            "Action points",
            "3 AP. For 1 AP: move 6 inches (12 by APC), embark (A), disembark, go to ground, try to spot, or as a "
            "leader tell of an enemy. A leader may give his AP away, or split his team for 3. An element is moving "
            f"until it next activates{halts} or goes to ground (A). A fireteam splits into pairs for free (A).",
        ),
    ]
    spotting = [
        (
            "The test",
            f"Spot a target before firing at it. A 1 gives the AP back. Each extra AP is {signed(per_ap)} (A). A "
            "sighting lasts until the players clear it (A).",
        ),
        ("Target", of_target),
        ("Spotter", of_spotter),
    ]
    firing = [
        (
            "Cost",
            f"{first} A second attack costs at least 2, and a second grenade 4 (A). Melee costs 1, with a die "
            "per figure (A).",
        ),
        (
            "To hit",
            "Firearms, with cover −6, gone to ground (or gone firm) −4, and +4 for each AP of aim. Suppression fire "
            "gives a marker, hit or miss: one for each such weapon, and to a vehicle too (A). A UGL's carrier "
            "fires it or his rifle.",
        ),
        (
            "Status, d20",
            "1–6 Hesitant: it crawls, at −4 to Spot, Firearms and Melee but not Morale (A). "
            f"Being hesitant {hesitant}. "
            "7–12 Pinned: no actions. 13+ Combat "
            "Ineffective: a figure falls and the rest are pinned. A hit rolled as a 1 is Combat Ineffective, with "
            "no save.",
        ),
        ("Save", f"Body armor saves on 12 or less {save}: he is knocked prone, for one morale marker."),
    ]
    armor = [
        (
            "Save",
            "Only weapons with penetration do harm (A). Beating the armor by 5 or more allows no save (A) and adds "
            "5 to damage. Otherwise it saves on 10 + armor − penetration (A). An open top adds 4 to damage. "
            "A hit rolled as a 1 is an ordinary hit (A). Roll a d20 for damage.",
        ),
        ("1–5 Spalling", "A suppression marker. Roll again: on 1–15 the crew have 2 AP from now on."),
        ("6–10 Mobility", "A suppression marker. It can fire, but never moves again."),
        ("11–15 Mission", "It is out of action, and everyone aboard bails out."),
        ("16+ Catastrophic", "Everyone aboard dies."),
    ]
    return [
        ("The combat phase", "dark", phase),
        ("Spotting", "green", spotting),
        ("Firing", "red", firing),
        ("Vehicles", "brown", armor),
    ]
