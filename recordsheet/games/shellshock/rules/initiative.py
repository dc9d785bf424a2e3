"""Initiative: the sides draw chits in turn, and put each on a unit."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from recordsheet.engine.battle import Action
from recordsheet.engine.procedure import Draft, Procedure, choose, throw
from recordsheet.engine.requests import Choice, Die, Roll
from recordsheet.games.shellshock.rules.battle import Battle
from recordsheet.games.shellshock.rules.unit import REACTION_CHIT, Unit, chit_name
from recordsheet.text.errors import Refusal
from recordsheet.text.words import listed, some


class Initiative(Action, frozen=True, kw_only=True, tag="initiative"):
    pass


def chits(units: int) -> list[int]:
    """In the order of movement."""
    return [*range(1, units), REACTION_CHIT]


def smallest_sides(battle: Battle) -> list[str]:
    sizes = Counter(unit.side for unit in battle.in_play())
    return [side for side, size in sizes.items() if size == min(sizes.values())]


def draws(battle: Battle, first: str) -> Iterator[str]:
    """The side that makes each draw. They take turns, smallest first, until each has a chit for every unit."""
    sizes = Counter(unit.side for unit in battle.in_play())
    order = sorted(sizes, key=lambda side: (side != first, sizes[side]))
    for round_of_draws in zip_longest(*([side] * sizes[side] for side in order)):
        yield from filter(None, round_of_draws)


def answers_for(battle: Battle, order: Sequence[Unit], first: str | None) -> dict[str, int]:
    """Draws that leave these units with chits 1, 2 and so on, and the last with R."""
    if sorted(unit.id for unit in order) != [unit.id for unit in battle.in_play()]:
        raise Refusal(f"name each unit in play once: {listed(unit.name for unit in battle.in_play())}.")
    tied = smallest_sides(battle)
    if first is not None and first not in tied:
        raise Refusal(f"the side with the fewest units draws first, and that is {listed(tied, 'or')}.")
    first = first or tied[0]
    answers = {"toss": battle.sides().index(first)}
    waiting = list(zip(chits(len(order)), order, strict=True))
    for count, side in enumerate(draws(battle, first), 1):
        chit, unit = waiting.pop(next(place for place, (_, unit) in enumerate(waiting) if unit.side == side))
        answers |= {f"chits:{count}": chit, f"place:{count}": unit.id}
    return answers


def draw_chits(draft: Draft[Battle], _: Initiative) -> Procedure[str]:
    battle = draft.battle
    if not battle.in_play():
        raise Refusal("there are no units in play.")
    if battle.has_chits:
        draft.warn("This turn's chits have already been drawn.")
    for unit in battle.units.values():
        draft.put(unit.with_activity(chit=None))
    first = yield from _first_side(draft)
    cup = chits(len(battle.in_play()))
    waiting = {side: {unit.id: unit.name for unit in battle.in_play() if unit.side == side} for side in battle.sides()}
    placed = {}
    for count, side in enumerate(draws(battle, first), 1):
        chit = yield from _draw(side, count, cup)
        cup.remove(chit)
        unit_id = yield from _place(side, count, chit, waiting[side])
        placed[chit] = waiting[side].pop(unit_id)
        draft.explain(f"Chit {chit_name(chit)} goes on {placed[chit]}.")
        draft.put(draft.battle.unit(unit_id).with_activity(chit=chit))
    draft.battle = draft.battle.but(has_chits=True, phase="movement" if battle.phase == "initiative" else battle.phase)
    order = [placed[chit] for chit in chits(len(placed))]
    return f"The chits are drawn, {first} first, and the order is {some(order, most=12)}."


def _first_side(draft: Draft[Battle]) -> Procedure[str]:
    tied, sides = smallest_sides(draft.battle), draft.battle.sides()
    if len(tied) == 1:
        draft.explain(f"The side with the fewest units draws first: {tied[0]}.")
        return tied[0]
    coin = Die("toss", len(tied), names={sides.index(side): side for side in tied})
    prompt = f"The sides are equal. Type the winner, {listed(tied, 'or')}, or let the app toss."
    return sides[(yield from throw(Roll("toss", "Toss", prompt, (coin,), "Who draws first?"))).total]


def _draw(side: str, count: int, cup: Sequence[int]) -> Procedure[int]:
    if len(cup) == 1:
        return cup[0]
    die = Die(f"chits:{count}", len(cup), names={chit: chit_name(chit) for chit in cup})
    left = f" Left in the cup: {listed(die.names.values())}." if len(cup) <= 24 else ""
    prompt = f"Type the chit drawn by hand, or let the app draw.{left}"
    return (yield from throw(Roll("chits", f"Chit for {side}", prompt, (die,), f"{side}: draw a chit"))).total


def _place(side: str, count: int, chit: int, waiting: dict[int, str]) -> Procedure[int]:
    first = next(iter(waiting))
    if len(waiting) == 1:
        return first
    prompt = f"{side}: choose a unit, or type its initials."
    return (
        yield from choose(Choice(f"place:{count}", f"Chit {chit_name(chit)} goes on", dict(waiting), first, prompt))
    )
