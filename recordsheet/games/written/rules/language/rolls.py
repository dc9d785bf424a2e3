"""What a roll asks for, and what its faces come to."""

from collections.abc import Generator, Sequence
from typing import NamedTuple

from recordsheet.games.written.rules.language.formulas import Scope, count_of, holds, number_of, refusal_at
from recordsheet.games.written.rules.language.limits import MOST_DICE, MOST_FACES
from recordsheet.games.written.rules.language.tree import Number, Plain, Roll
from recordsheet.games.written.rules.language.values import as_number, bounded
from recordsheet.text.errors import Refusal


class Handful(NamedTuple):
    """Dice that are thrown together."""

    dice: int
    is_reroll: bool


def faces_of(roll: Roll, scope: Scope) -> Sequence[Plain]:
    """Give the faces of the roll's die, each as likely as the next."""
    if isinstance(roll.die, str):
        return scope.game.dice[roll.die].faces
    sides = count_of(roll.die, scope)
    if not 1 <= sides <= MOST_FACES:
        raise refusal_at(roll, f"a die has from 1 side to the limit of {MOST_FACES:,}, and this has {sides:,}.")
    return range(1, sides + 1)


def dice_in(roll: Roll, scope: Scope) -> int:
    """Give the number of dice that the roll begins with."""
    return within_limit(roll, count_of(roll.number, scope))


def within_limit(roll: Roll, dice: int) -> int:
    if dice > MOST_DICE:
        raise refusal_at(roll, f"{dice:,} dice are past the limit of {MOST_DICE:,} in one roll.")
    return dice


def is_rerolled(roll: Roll, face: Plain, scope: Scope) -> bool:
    return roll.reroll is not None and holds(roll.reroll, scope.naming("die", face))


def adds_a_die(roll: Roll, face: Plain, scope: Scope) -> bool:
    return roll.again is not None and holds(roll.again, scope.naming("die", face))


def worth(roll: Roll, face: Plain, scope: Scope) -> tuple[Number, ...]:
    """Give what one die that is kept adds to each of the roll's counts."""
    with_die = scope.naming("die", face)
    return tuple(as_number(face) if count.each is None else number_of(count.each, with_die) for count in roll.counts)


def throwing(roll: Roll, scope: Scope) -> Generator[Handful, Sequence[Plain], list[Plain]]:
    """Ask for the dice, their rerolls, and then the same for those that `again` adds. Return the faces that stand."""
    standing: list[Plain] = []
    dice = dice_in(roll, scope)
    while dice:
        faces = list((yield Handful(dice, is_reroll=False)))
        if places := [place for place, face in enumerate(faces) if is_rerolled(roll, face, scope)]:
            for place, face in zip(places, (yield Handful(len(places), is_reroll=True)), strict=True):
                faces[place] = face
        standing += faces
        dice = sum(adds_a_die(roll, face, scope) for face in faces)
        within_limit(roll, len(standing) + dice)
    return standing


def kept(roll: Roll, faces: Sequence[Plain], scope: Scope) -> Sequence[Plain]:
    if roll.keep is None:
        return faces
    return sorted(faces, key=as_number, reverse=roll.keeps_highest)[: count_of(roll.keep, scope)]


def totals(roll: Roll, faces: Sequence[Plain], scope: Scope) -> dict[str, Number]:
    """Give each number that the standing faces come to, by its name."""
    each = [worth(roll, face, scope) for face in kept(roll, faces, scope)]
    sums: list[Number] = [sum(die[place] for die in each) for place in range(len(roll.counts))]
    if roll.modifier is not None:
        sums[0] += number_of(roll.modifier, scope)
    try:
        return {count.name: bounded(total) for count, total in zip(roll.counts, sums, strict=True)}
    except Refusal as cause:
        raise refusal_at(roll, cause) from None
