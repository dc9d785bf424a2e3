"""Words the steps of an attack for the foot of a sheet, under the battle's house rules."""

from recordsheet.games.shellshock.rules.battle import HouseRules
from recordsheet.games.shellshock.sheets.paper.pen import LEAST_SIZE
from recordsheet.sheets.boxes import Block, Box, beside, row, stack
from recordsheet.sheets.pages import Section

_NUMBER = 10.0


def attack_steps(rules: HouseRules) -> list[str]:
    inches = "12″, with each measured inch as two" if rules.half_inch_scale else "12″"
    dice = (
        "multiply each by one average die"
        if rules.single_average_die
        else "roll three average dice: D × red, S × white, P × blue"
    )
    overflow = ", plus damage beyond the armor (A)" if rules.armor_overflow else ""
    adding = "Points add up towards Kill." if rules.cumulative_internal else "Each attack stands alone (A)."
    when = "at once" if rules.phased_combat else "at Aftermath"
    return [
        f"Each crewman attacks once. A weapon needs its class's DV, +1 per full {inches}. Roll 2d10 once, add and "
        "re-roll 10s, and add Gunnery. Dice of 2 to 4 miss. For Indirect fire, another unit's crewman may spot "
        "in place of his attack (A).",
        "Spreading pods by N takes N off each of D/S/P, and adds N d6, for the pods only (A). A roll of 10, 10 doubles "
        "D/S/P, after spread and before defences (A).",
        "A PAM pod rolls a d10 per 2 kreigs; one that reaches the intercept stops the first missile flying (A). Each "
        "Mark takes d6 − 1 off rockets: P, then S, then D.",
        f"Add up the D/S/P that hit, and {dice}. Damage comes off the facing's armor.",
        f"Internal points are shock over the Threshold, plus penetration over the facing's{overflow}. Reaching Kill "
        f"destroys; otherwise take the highest % reached. {adding}",
        "Roll d100, and span % + 1 open cells upward, wrapping at 100. Each item there takes a hit per full 10%, at "
        "least 1 (A). Cross off the span, but not items that survive (A).",
        "For each fuel tank or loaded bin lost, both roll a d10. The defender adds Ammo roll for a bin, nothing for "
        "fuel (A), and wins ties. If he loses, the unit is destroyed.",
        "Losing all crew destroys it. A lost turret locks forward. Losing the last fuel, or engine (A), destroys an "
        f"aircraft, and stops a ground unit (A). Losses count {when}.",
    ]


def in_brief(rules: HouseRules) -> str:
    """Word the commonest steps for a half page, which has room for no more."""
    inches = "6″ measured" if rules.half_inch_scale else "12″"
    dice = "one average die" if rules.single_average_die else "red/white/blue"
    overflow = " + damage beyond the armor (A)" if rules.armor_overflow else ""
    return (
        f"To hit, 2d10 + Gunnery must reach DV + 1 per full {inches}. 10s add and roll again; dice of 2 to 4 miss. "
        f"Multiply D/S/P by {dice}; damage comes off armor. "
        f"Points are shock over Threshold + penetration over Pen.{overflow}. The span is "
        "% + 1 open cells up from d100, wrapping; items in it take a hit per full 10%, at least 1 (A). Lost fuel or "
        "ammo explodes if the attacker's d10 beats yours (+ Ammo roll for a bin). No crew left destroys it. "
        "(A) is assumed."
    )


def steps(rules: HouseRules, width: float) -> Section:
    wide = width / 2 - 2
    blocks = [_step(place, text, wide) for place, text in enumerate(attack_steps(rules), 1)]
    half = len(blocks) // 2
    both = beside((0, stack(blocks[:half])), (width - wide, stack(blocks[half:])))
    return Section("An attack", "dark", [both], "(A) marks our assumption, not the publisher's rule")


def _step(place: int, text: str, width: float) -> Block:
    numeral = row([Box(str(place), _NUMBER, size=LEAST_SIZE, bold=True)], 0)
    words = row([Box(text, width - _NUMBER, size=LEAST_SIZE, shrinks=False)], 0)
    return beside((0, numeral), (_NUMBER, words))
