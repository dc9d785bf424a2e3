"""In Initiative the sides draw chits in turn, and put each on a unit."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Sequence
from typing import ClassVar

from recordsheet.engine.actions import objectives
from recordsheet.engine.actions.action import TableAction
from recordsheet.engine.actions.procedure import Draft, Procedure, choose, throw
from recordsheet.engine.dice.pool import Pool, Remaining
from recordsheet.engine.dice.requests import Choice, Die, Roll
from recordsheet.games.shellshock.rules.battle import Battle
from recordsheet.games.shellshock.rules.unit import REACTION_CHIT, Unit, chit_name
from recordsheet.text.errors import Refusal
from recordsheet.text.messages import (
    Message,
    Reference,
    list_of,
    say,
    sentences,
)
from recordsheet.text.words import listed

_MOST_CHITS_LISTED = 24


class Initiative(TableAction, frozen=True, kw_only=True, tag="initiative", omit_defaults=True):
    names_blips: ClassVar[bool] = True
    among: tuple[int, ...] = ()
    """The units that were in play as the draw began, or none to mean all. Any that came on since draw last."""


def chits(units: int) -> list[int]:
    """List the chits in the order of movement."""
    return [*range(1, units), REACTION_CHIT]


def smallest_sides(battle: Battle) -> list[str]:
    sizes = Counter(unit.side for unit in battle.in_play())
    fewest = min(sizes.values(), default=0)
    return [side for side, size in sizes.items() if size == fewest]


def toss_face(battle: Battle, side: str) -> int:
    """A toss knows a side by its first unit in sight, which stays the same when sides are renamed, added or removed."""
    return next((unit.id for unit in battle.units.values() if unit.side == side and not unit.is_hidden), 0)


def draws(battle: Battle, first: str) -> Iterator[str]:
    """Give the side that makes each draw. They take turns, smallest first, until each has a chit for every unit."""
    sizes = Counter(unit.side for unit in battle.in_play())
    order = sorted(sizes, key=lambda side: (side != first, sizes[side]))
    rounds = 0
    while order:
        yield from order
        rounds += 1
        order = [side for side in order if sizes[side] > rounds]


def answers_for(battle: Battle, order: Sequence[Unit], first: str | None) -> dict[str, int]:
    """Give draws that leave these units with chits 1, 2 and so on, and the last with R."""
    if sorted(unit.id for unit in order) != [unit.id for unit in battle.in_play()]:
        raise Refusal(f"name each unit in play once: {listed(unit.name for unit in battle.in_play())}.")
    tied = smallest_sides(battle)
    if first is not None and first not in tied:
        raise Refusal(f"the side with the fewest units draws first, and that is {listed(tied, 'or')}.")
    first = first or tied[0]
    answers = {"toss": toss_face(battle, first)}
    waiting: dict[str, deque[tuple[int, Unit]]] = defaultdict(deque)
    for chit, unit in zip(chits(len(order)), order, strict=True):
        waiting[unit.side].append((chit, unit))
    for count, side in enumerate(draws(battle, first), 1):
        chit, unit = waiting[side].popleft()
        answers |= {f"chits:{count}": chit, f"place:{count}": unit.id}
    return answers


def draw_chits(draft: Draft[Battle], action: Initiative) -> Procedure[Message]:
    battle = draft.battle
    if not battle.in_play():
        raise Refusal("there are no units in play.")
    if battle.has_chits:
        draft.warn("This turn's chits have already been drawn.")
    for unit in battle.units.values():
        draft.put(unit.with_activity(chit=None))
    # A reserve that comes on in mid-draw must not hand the chits that are already drawn to other sides.
    among = set(action.among)
    at_the_start = battle.but(units={unit.id: unit for unit in battle.in_play() if unit.id in among} or battle.units)
    late = [unit.side for unit in battle.in_play() if unit.id not in at_the_start.units]
    first = yield from _first_side(draft, at_the_start)
    cup = Pool({chit: chit_name(chit) for chit in chits(len(battle.in_play()))})
    waiting = _units_by_side(battle)
    placed = {}
    for count, side in enumerate([*draws(at_the_start, first), *late], 1):
        is_drawn = len(cup.left) > 1
        chit = yield from _draw(battle, side, count, cup, waiting[side])
        cup.take(chit)
        unit_id = yield from _place(side, count, chit, waiting[side])
        placed[chit] = waiting[side].take(unit_id)
        if is_drawn:
            draft.conclude("{unit:short}", unit=placed[chit])
        draft.explain("Chit {chit} goes on {unit}.", chit=chit_name(chit), unit=placed[chit])
        draft.put(battle.unit(unit_id).with_activity(chit=chit))
    draft.battle = draft.battle.but(has_chits=True, phase="movement" if battle.phase == "initiative" else battle.phase)
    order = list_of((placed[chit] for chit in chits(len(placed))), most=12)
    return say("The chits are drawn, {side} first, and the order is {order}.", side=first, order=order)


def arrive(draft: Draft[Battle], action: objectives.Arrive) -> Message:
    """Bring reserves on. Once the chits are drawn, and until movement is over, each takes the next number."""
    told = [objectives.arrive(draft, action)]
    if draft.battle.has_chits and draft.battle.phase in {"initiative", "movement"}:
        for unit in map(draft.battle.unit, action.units):
            if unit.in_play and unit.activity.chit is None:
                chit = 1 + max(other.activity.chit or 0 for other in draft.battle.units.values())
                draft.put(unit.with_activity(chit=chit))
                told.append(say("{unit} takes chit {chit}.", unit=unit, chit=chit))
    return sentences(*told)


def _units_by_side(battle: Battle) -> dict[str, Pool[Reference]]:
    names: dict[str, dict[int, Reference]] = defaultdict(dict)
    for unit in sorted(battle.in_play(), key=lambda unit: unit.blip):
        names[unit.side][unit.id] = unit.reference
    return {side: Pool(units) for side, units in names.items()}


def _first_side(draft: Draft[Battle], battle: Battle) -> Procedure[str]:
    tied = smallest_sides(battle)
    if len(tied) == 1:
        draft.explain("The side with the fewest units draws first: {side}.", side=tied[0])
        return tied[0]
    sides = {toss_face(battle, side): side for side in tied}
    coin = Die("toss", len(tied), names=sides)
    typing = f"Type the winner, {listed(tied, 'or')}, or let the app toss."
    toss = Roll("toss", say("Toss"), "The sides are equal.", (coin,), "Who draws first?", how_to_type=typing)
    return sides[(yield from throw(toss)).total]


def _draw(battle: Battle, side: str, count: int, cup: Pool[str], waiting: Pool[Reference]) -> Procedure[int]:
    if len(cup.left) == 1:
        return cup.left[0]
    die = Die(f"chits:{count}", len(cup.left), names=Remaining(cup), owner=side)
    first = waiting.left[0]
    place = Choice(f"place:{count}", say("on"), Remaining(waiting), first)
    typing = f"Type the chit that is on {battle.unit(first).public_name}"
    typing += ", or a chit and another unit's initials." if len(waiting.left) > 1 else "."
    prompt = f"Left in the cup: {listed(map(chit_name, cup.left))}." if len(cup.left) <= _MOST_CHITS_LISTED else ""
    title = say("Chit for {side}", side=side)
    draw = Roll("chits", title, prompt, (die,), "Draw a chit", then=place, how_to_type=typing)
    return (yield from throw(draw)).total


def _place(side: str, count: int, chit: int, waiting: Pool[Reference]) -> Procedure[int]:
    first = waiting.left[0]
    if len(waiting.left) == 1:
        return first
    title, prompt = say("Who gets chit {chit}?", chit=chit_name(chit)), "Choose a unit that has no chit yet."
    return (yield from choose(Choice(f"place:{count}", title, Remaining(waiting), first, prompt, owner=side)))
