"""This module covers the Internal Chart: location, hits, crew, explosions and other losses. Steps 11 to 15."""

from collections.abc import Collection, Sequence
from itertools import chain, filterfalse, islice

from recordsheet.engine.actions.blanks import fill_in
from recordsheet.engine.actions.procedure import Draft, Procedure, throw, verdict
from recordsheet.engine.actions.results import outcome_of
from recordsheet.engine.dice.requests import Die, Roll
from recordsheet.games.shellshock.rules.aim import Attack
from recordsheet.games.shellshock.rules.battle import Battle, HouseRules
from recordsheet.games.shellshock.rules.design import Item, Role
from recordsheet.games.shellshock.rules.notation import CELLS
from recordsheet.games.shellshock.rules.unit import Unit
from recordsheet.text.words import capital, counted, listed, runs, signed, some, spelled, summed

KEEPS_AIRCRAFT_UP: tuple[Role, ...] = ("fuel", "engine")


def span_length(percent: int) -> int:
    return percent + 1


def span(crossed: Collection[int], location: int, percent: int) -> list[int]:
    """List open cells from the roll upward, wrapping from 100 to 1."""
    closed = set(crossed)
    upward = chain(CELLS[location - 1 :], CELLS[: location - 1])
    return list(islice(filterfalse(closed.__contains__, upward), span_length(percent)))


def hits_each(percent: int) -> int:
    return max(1, percent // 10)


def items_in(unit: Unit, cells: Sequence[int]) -> list[Item]:
    """List the items in the order of the cells. A lost item's cells count as empty."""
    chart = unit.design.chart()
    found = {chart[cell].id: chart[cell] for cell in cells if cell in chart}
    return [item for item in found.values() if not unit.has_lost(item)]


def is_lost_to(unit: Unit, item: Item, percent: int) -> bool:
    return unit.hits_on(item) + hits_each(percent) >= item.hits


def explosion_bonus(unit: Unit, item: Item, rules: HouseRules) -> int | None:
    """Give what the defender adds to his die when this item is lost, or None if it cannot explode."""
    if item.role == "fuel":
        return 0
    if item.role != "ammo":
        return None
    loaded = item.bin is None or (
        item.bin <= len(unit.bins) and unit.bin_is_loaded(item.bin - 1, counted=rules.counted_ammo)
    )
    return unit.design.ammo_bonus if loaded else None


def explodes(defender: int, bonus: int, attacker: int) -> bool:
    return defender + bonus < attacker


def item_name(unit: Unit, item: Item) -> str:
    """Name an item. A bin goes by what it holds, and by its number too if another holds the same."""
    if item.role == "ammo" and item.bin and item.bin <= len(unit.bins) and (held := unit.bins[item.bin - 1].round):
        return f"{held} bin {item.bin}" if sum(bin_.round == held for bin_ in unit.bins) > 1 else f"{held} bin"
    return item.title


def item_words(unit: Unit, item: Item) -> str:
    """Name an item inside a sentence: "turret", but "HVC" and "Sabot bin" as they are written."""
    name = item_name(unit, item)
    is_plain = name == item.title and name[1:].islower() and name[1:2].isalpha()
    return name.lower() if is_plain else name


def surviving_hits(was: Unit, now: Unit) -> list[str]:
    """Tell of the new hits on items that are not lost, as in "one hit on the turret"."""
    return [
        f"{spelled(now.hits_on(item) - was.hits_on(item), 'hit')} on the {item_words(now, item)}"
        for item in now.design.equipment
        if now.hits_on(item) > was.hits_on(item) and not now.has_lost(item)
    ]


def locate(draft: Draft[Battle], attack: Attack, percent: int) -> Procedure[tuple[list[str], str]]:
    """Cross off the span. Return words for what was lost, and the cause of the unit's end if this ends it."""
    if len(draft.battle.unit(attack.target).damage.crossed) == len(CELLS):
        draft.explain("No cell is left open.")
        return [], ""
    prompt = f"{percent}% crosses off {span_length(percent)} cells, from the roll upward. 00 is 100."
    roll = yield from throw(Roll("location", "Location, d100", prompt, (Die("location", 100),), "Roll the location"))
    before = draft.battle.unit(attack.target)
    lost = yield from _cross_off(draft, attack.target, roll.total, percent)
    target = draft.battle.unit(attack.target)
    losses = [f"loses its {some([item_words(target, item) for item in lost], most=6)}"] if lost else []
    if survived := surviving_hits(before, target):
        losses.append(f"takes {some(survived)}")
    return losses, (yield from _fatal_loss(draft, attack, lost))


def _cross_off(draft: Draft[Battle], target_id: int, location: int, percent: int) -> Procedure[list[Item]]:
    target = draft.battle.unit(target_id)
    cells, hits = span(target.damage.crossed, location, percent), hits_each(percent)
    draft.facts["span"] = cells
    draft.conclude(outcome_of(f"{percent}%: cells {', '.join(runs(cells))}", f"{percent}%: {len(cells)} cells"))
    draft.explain(f"The span is cells {listed(runs(cells))}, with {counted(hits, 'hit')} on each item.")
    lost = []
    kept_open: set[int] = set()
    for item in items_in(target, cells):
        name = f"{capital(item_name(target, item))} ({item.letter})"
        if (yield from verdict(f"lost:{item.id}", f"{name} is lost", is_lost_to(target, item, percent))):
            lost.append(item)
            target = target.with_hits(item, item.hits)
            draft.explain(f"{name} is lost{', and locks forward' if item.role == 'turret' else ''}.")
        else:
            kept_open.update(item.cells)
            target = target.with_hits(item, min(item.hits - 1, target.hits_on(item) + hits))
            draft.explain(f"{name} survives with {target.hits_on(item)} of {item.hits} hits. Its cells stay open.")
    draft.put(target.with_damage(crossed=tuple(sorted({*target.damage.crossed, *(set(cells) - kept_open)}))))
    return lost


def _fatal_loss(draft: Draft[Battle], attack: Attack, lost: Sequence[Item]) -> Procedure[str]:
    target, roles = draft.battle.unit(attack.target), {item.role for item in lost}
    if "crew" in roles and target.has_lost_all("crew"):
        draft.explain("All the crew are lost.")
        return "the loss of its crew"
    for item in lost:
        bonus = explosion_bonus(target, item, draft.battle.house_rules)
        if bonus is not None and (yield from _roll_explosion(draft, attack, item, bonus)):
            return f"{'a fuel' if item.role == 'fuel' else 'an ammo'} explosion"
    for role in KEEPS_AIRCRAFT_UP:
        if role in roles and target.has_lost_all(role):
            yield from fill_in(draft, target.id, "design.kind")
            if draft.battle.unit(target.id).design.kind == "air":
                draft.explain(f"An aircraft cannot fly with no {role}.")
                return f"the loss of its {role}"
            draft.explain(f"With no {role}, its speed drops to 0 when the loss takes effect.")
    return ""


def _roll_explosion(draft: Draft[Battle], attack: Attack, item: Item, bonus: int) -> Procedure[bool]:
    firer, target = draft.battle.unit(attack.unit), draft.battle.unit(attack.target)
    name = item_name(target, item)
    throwers = {"defender": target.side, "attacker": firer.side}
    pair = tuple(Die(f"explosions:{item.id}:{who}", 10, who, owner=side) for who, side in throwers.items())
    adds = f" ({signed(bonus)})" if bonus else ""
    prompt = f"Roll a d10 each: {target.name}{adds}, then {firer.name}. The defender wins ties."
    roll = yield from throw(Roll("explosions", f"{capital(name)}, 2d10", prompt, pair, f"The {name} is hit"))
    defender, attacker = roll.faces
    blown = yield from verdict(f"explodes:{item.id}", f"{capital(name)} explodes", explodes(defender, bonus, attacker))
    outcome = "it explodes" if blown else "no explosion"
    draft.conclude(outcome)
    draft.explain(f"{summed([('Defender', defender), ('ammo bonus', bonus)])} against {attacker}: {outcome}.")
    return blown
