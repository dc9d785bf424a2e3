"""The Internal Chart: location, hits, crew, explosions and other losses. Steps 11 to 15."""

from collections.abc import Collection, Sequence
from functools import reduce
from itertools import chain, filterfalse, islice

from recordsheet.engine.actions.blanks import fill_in
from recordsheet.engine.actions.procedure import Draft, Procedure, throw, verdict
from recordsheet.engine.actions.results import outcome_of
from recordsheet.engine.dice.requests import Die, Roll
from recordsheet.games.shellshock.rules.aim import AnyAttack
from recordsheet.games.shellshock.rules.battle import Battle, HouseRules
from recordsheet.games.shellshock.rules.design import Item, Role
from recordsheet.games.shellshock.rules.notation import CELLS
from recordsheet.games.shellshock.rules.unit import Unit
from recordsheet.text.messages import Message, Value, list_of, say, sum_of
from recordsheet.text.words import runs, signed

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


def item_name(unit: Unit, item: Item) -> Value:
    """Name an item. A bin goes by what it holds, and by its number too if another holds the same."""
    if item.role == "ammo" and item.bin and item.bin <= len(unit.bins) and (held := unit.bins[item.bin - 1].round):
        if sum(bin_.round == held for bin_ in unit.bins) > 1:
            return say("{round} bin {number}", round=held, number=item.bin)
        return say("{round} bin", round=held)
    return item.mention


def item_words(unit: Unit, item: Item) -> Value:
    """Name an item inside a sentence: "turret", but "HVC" and "Sabot bin" as they are written."""
    name = item_name(unit, item)
    return name.lower() if isinstance(name, str) and name[1:].islower() and name[1:2].isalpha() else name


def hits_taken(unit: Unit, item: Item, hits: int) -> Message:
    return say("{hits:spelled} {hits:hit|hits} on the {item}", hits=hits, item=item_words(unit, item))


def losses(was: Unit, now: Unit, lost: Sequence[Item]) -> list[Message]:
    """Say that the unit loses these items, and what new hits it takes on those that survive."""
    told = [say("loses its {items}", items=list_of((item_words(now, item) for item in lost), most=6))] if lost else []
    survived = [
        hits_taken(now, item, now.hits_on(item) - was.hits_on(item))
        for item in now.design.equipment
        if now.hits_on(item) > was.hits_on(item) and not now.has_lost(item)
    ]
    return [*told, say("takes {hits}", hits=list_of(survived, most=4))] if survived else told


def clauses(deeds: Sequence[Message]) -> Message:
    """Join what one unit does, as in "loses its turret, and is destroyed"."""
    return reduce(lambda first, then: say("{first}, and {then}", first=first, then=then), deeds)


def locate(draft: Draft[Battle], attack: AnyAttack, percent: int) -> Procedure[tuple[list[Message], Message | None]]:
    """Cross off the span. Return words for what was lost, and the cause of the unit's end if this ends it."""
    if len(draft.battle.unit(attack.target).damage.crossed) == len(CELLS):
        draft.explain("No cell is left open.")
        return [], None
    prompt = f"{percent}% crosses off {span_length(percent)} cells, from the roll upward. 00 is 100."
    title = say("Location, d100")
    roll = yield from throw(Roll("location", title, prompt, (Die("location", 100),), "Roll the location"))
    before = draft.battle.unit(attack.target)
    lost = yield from _cross_off(draft, attack.target, roll.total, percent)
    return losses(before, draft.battle.unit(attack.target), lost), (yield from _fatal_loss(draft, attack, lost))


def _cross_off(draft: Draft[Battle], target_id: int, location: int, percent: int) -> Procedure[list[Item]]:
    target = draft.battle.unit(target_id)
    cells, hits = span(target.damage.crossed, location, percent), hits_each(percent)
    draft.facts["span"] = cells
    in_full = say("{percent}%: cells {cells}", percent=percent, cells=list_of(runs(cells), ", "))
    draft.conclude(outcome_of(in_full, say("{percent}%: {count} cells", percent=percent, count=len(cells))))
    draft.explain(
        "The span is cells {cells}, with {hits:# hit|# hits} on each item.", cells=list_of(runs(cells)), hits=hits
    )
    lost = []
    kept_open: set[int] = set()
    for item in items_in(target, cells):
        name = say("{item:capital} ({letter})", item=item_name(target, item), letter=item.letter)
        if (yield from verdict(f"lost:{item.id}", say("{item} is lost", item=name), is_lost_to(target, item, percent))):
            lost.append(item)
            target = target.with_hits(item, item.hits)
            draft.explain(
                "{item} is lost, and locks forward." if item.role == "turret" else "{item} is lost.", item=name
            )
            if item.marker:
                draft.explain("By a house rule, {unit} gets the marker {marker}.", unit=target, marker=item.marker)
        else:
            kept_open.update(item.cells)
            target = target.with_hits(item, min(item.hits - 1, target.hits_on(item) + hits))
            draft.explain(
                "{item} survives with {taken} of {hits} hits. Its cells stay open.",
                item=name,
                taken=target.hits_on(item),
                hits=item.hits,
            )
    draft.put(target.with_damage(crossed=tuple(sorted({*target.damage.crossed, *(set(cells) - kept_open)}))))
    return lost


def _fatal_loss(draft: Draft[Battle], attack: AnyAttack, lost: Sequence[Item]) -> Procedure[Message | None]:
    target, roles = draft.battle.unit(attack.target), {item.role for item in lost}
    if "crew" in roles and target.has_lost_all("crew"):
        draft.explain("All the crew are lost.")
        return say("the loss of its crew")
    for item in lost:
        bonus = explosion_bonus(target, item, draft.battle.house_rules)
        if bonus is not None and (yield from _roll_explosion(draft, attack, item, bonus)):
            return say("a fuel explosion") if item.role == "fuel" else say("an ammo explosion")
    for role in KEEPS_AIRCRAFT_UP:
        if role in roles and target.has_lost_all(role):
            yield from fill_in(draft, target.id, "design.kind")
            if draft.battle.unit(target.id).design.kind == "air":
                draft.explain("An aircraft cannot fly with no {part}.", part=say(role))
                return say("the loss of its {part}", part=say(role))
            draft.explain("With no {part}, its speed drops to 0 when the loss takes effect.", part=say(role))
    return None


def _roll_explosion(draft: Draft[Battle], attack: AnyAttack, item: Item, bonus: int) -> Procedure[bool]:
    firer, target = draft.battle.units.get(attack.parties.actor), draft.battle.unit(attack.target)
    name = item_name(target, item)
    throwers = {"defender": target.side, "attacker": firer.side if firer else ""}
    pair = tuple(Die(f"explosions:{item.id}:{who}", 10, say(who), owner=side) for who, side in throwers.items())
    adds = f" ({signed(bonus)})" if bonus else ""
    other = firer.name if firer else "the umpire"
    prompt = f"Roll a d10 each, for {target.name}{adds} and for {other}. The defender wins ties."
    title = say("{item:capital}, 2d10", item=name)
    defender, attacker = (yield from throw(Roll("explosions", title, prompt, pair, f"The {name} is hit"))).faces
    title = say("{item:capital} explodes", item=name)
    blown = yield from verdict(f"explodes:{item.id}", title, explodes(defender, bonus, attacker))
    outcome = say("it explodes") if blown else say("no explosion")
    draft.conclude(outcome)
    total = sum_of([(say("Defender"), defender), (say("ammo bonus"), bonus)])
    draft.explain("{sum} against {attacker}: {outcome}.", sum=total, attacker=attacker, outcome=outcome)
    return blown
