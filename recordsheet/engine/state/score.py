"""Works out who is ahead, and who has won. Neither publisher gives a way to score, so this one is ours."""

from collections import Counter
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Any

from msgspec import Struct

from recordsheet.engine.state.battle import Battle
from recordsheet.engine.state.scenario import Objective
from recordsheet.text.messages import Message, say
from recordsheet.text.words import counted

HOW_TO_WIN = (
    "A side that is wiped out or gives up loses. Otherwise more points win, then the smaller share lost, "
    "and then it is a draw. This way of scoring is Recordsheet's own."
)


class Tally(Struct, frozen=True):
    """One side's score."""

    points: int
    fielded: int
    lost: int

    @property
    def share_lost(self) -> Fraction:
        return Fraction(self.lost, self.fielded) if self.fielded else Fraction(0)


def times_scored(battle: Battle[Any], objective: Objective, side: str) -> int:
    claimed = sum((scored.objective, scored.side) == (objective.id, side) for scored in battle.scored)
    return max(claimed, int(has_destroyed(battle, objective, side)))


def has_destroyed(battle: Battle[Any], objective: Objective, side: str) -> bool:
    """Say whether the unit that an objective names is out, and counts for this side."""
    target = battle.units.get(objective.destroy or 0)
    if target is None or not target.is_out:
        return False
    return bool(side == objective.side if objective.side else side != target.side)


def points_of(battle: Battle[Any], side: str, objectives: Iterable[Objective]) -> int:
    return sum(objective.points * times_scored(battle, objective, side) for objective in objectives)


def tallies(battle: Battle[Any]) -> dict[str, Tally]:
    """Give each side's whole score, secret objectives and all."""
    fielded: Counter[str] = Counter()
    lost: Counter[str] = Counter()
    for unit in battle.units.values():
        fielded[unit.side] += unit.fielded
        lost[unit.side] += unit.lost
    objectives = battle.scenario.objectives
    return {side: Tally(points_of(battle, side, objectives), fielded[side], lost[side]) for side in fielded}


class Standing(Struct, frozen=True):
    """One side's score as the table is told it."""

    points: str
    """It is empty in a battle with no objectives."""
    losses: str
    share_lost: str

    @property
    def in_words(self) -> str:
        return ", ".join(filter(None, [self.points, self.losses]))


def standings(
    battle: Battle[Any], worth_name: str, sees: Callable[[str], bool] = lambda side: False
) -> dict[str, Standing]:
    """A jump in the score would give a secret objective away, so it counts only for whoever `sees` its side's."""
    known = [each for each in battle.scenario.objectives if battle.is_over or not each.secret or sees(each.side)]
    told = {}
    for side, tally in tallies(battle).items():
        points = points_of(battle, side, known)
        told[side] = Standing(
            points=counted(points, "point") if battle.scenario.objectives else "",
            losses=f"lost {tally.lost:,} of {tally.fielded:,} {worth_name}",
            share_lost=f"{float(tally.share_lost):.0%} lost",
        )
    return told


def secrets_scored(battle: Battle[Any]) -> list[Message]:
    """Name the secret objectives that were scored, once the game is over."""
    secrets = [objective for objective in battle.scenario.objectives if objective.secret and battle.is_over]
    return [
        say(
            "{side} scored {objective}, for {points:# point|# points}.",
            side=side,
            objective=objective,
            points=objective.points * times,
        )
        for objective in secrets
        for side in battle.sides()
        if (times := times_scored(battle, objective, side))
    ]


def winner(battle: Battle[Any]) -> str | None:
    """Name the side that has won. There is none while the game goes on, or after a draw."""
    return _verdict(battle)[0] if battle.is_over else None


def is_decided(battle: Battle[Any]) -> bool:
    """Say whether the game should end: its time is up, or no two sides can still fight."""
    return battle.out_of_time or (len(battle.sides()) > 1 and len(battle.standing_sides()) < 2)


def ending(battle: Battle[Any]) -> Message | None:
    """Say how the game ended, or give None while it goes on."""
    return _verdict(battle)[1] if battle.is_over else None


def ending_in_words(battle: Battle[Any]) -> str:
    return str(ending(battle) or "")


def _verdict(battle: Battle[Any]) -> tuple[str | None, Message]:
    standing = battle.standing_sides()
    if len(battle.sides()) < 2:
        return None, say("The game is over.")
    if not standing:
        return None, say("The game is over, with no unit left.")
    if len(standing) == 1:
        (side,) = standing
        return side, say("The game is over: victory to {side}.", side=side)
    rivals = [(side, tally) for side, tally in tallies(battle).items() if side in standing]
    rivals.sort(key=lambda rival: (-rival[1].points, rival[1].share_lost))
    (side, best), (_, second) = rivals[:2]
    if best.points > second.points:
        return side, say(
            "The game is over: victory to {side}, by {best:# point|# points} to {second}.",
            side=side,
            best=best.points,
            second=second.points,
        )
    if best.share_lost < second.share_lost:
        return side, say("The game is over: victory to {side}, which lost the smaller share of its force.", side=side)
    return None, say("The game is over, and it is a draw.")
