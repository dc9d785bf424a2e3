"""Works out who is ahead, and who has won. Neither publisher gives a way to score, so this one is ours."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from recordsheet.engine.state.battle import Battle
from recordsheet.engine.state.hidden import as_seen_by_all
from recordsheet.engine.state.past_battles import Outcome
from recordsheet.engine.state.scenario import Objective
from recordsheet.text.messages import Message, list_of, say
from recordsheet.text.words import counted, shortened, some

HOW_TO_WIN = (
    "A side that is wiped out, withdraws or gives up loses. Otherwise more points win, then the smaller share lost, "
    "and then it is a draw. This way of scoring is Recordsheet's own."
)


class Tally(Struct, frozen=True):
    """The score of one side, or of one team."""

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
    return bool(side == objective.side if objective.side else not battle.are_friends(side, target.side))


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


def team_points(battle: Battle[Any], sides: Sequence[str], objectives: Iterable[Objective]) -> int:
    """Add up the points of a team's sides. A unit is destroyed only once, however many of them it counts for."""
    return sum(
        objective.points * (max if objective.destroy else sum)(times_scored(battle, objective, side) for side in sides)
        for objective in objectives
    )


def team_tallies(battle: Battle[Any]) -> dict[str, Tally]:
    own = tallies(battle)
    return {
        team: Tally(
            team_points(battle, sides, battle.scenario.objectives),
            sum(own[side].fielded for side in sides),
            sum(own[side].lost for side in sides),
        )
        for team, sides in battle.teams().items()
    }


class Standing(Struct, frozen=True):
    """One side's score as the table is told it."""

    points: str
    """It is empty in a battle with no objectives."""
    losses: str
    share_lost: str
    secret_points: str = ""
    """What its secret objectives will add at the end. Only those who may see them are told."""
    team: str = ""
    """It is empty for a side that has no team, or whose team has its name."""

    @property
    def in_words(self) -> str:
        return ", ".join(filter(None, [self.points, self.losses]))

    def titled(self, side: str) -> str:
        return f"{side} · {self.team}" if self.team else side


def _in_public(battle: Battle[Any]) -> Battle[Any]:
    """A jump in the score would give a secret away, so secret objectives and hidden units count only at the end."""
    if battle.is_over:
        return battle
    known = tuple(objective for objective in battle.scenario.objectives if not objective.secret)
    return as_seen_by_all(battle.but(scenario=battle.scenario.but(objectives=known)))


def standings(
    battle: Battle[Any], worth_name: str, sees: Callable[[str], bool] = lambda side: False
) -> dict[str, Standing]:
    """Give the score that is the same for everybody. Whoever `sees` a side's secrets gets its secret points apart."""
    secrets = [each for each in battle.scenario.objectives if each.secret and sees(each.side) and not battle.is_over]
    public, told = tallies(_in_public(battle)), {}
    for side in battle.sides():
        tally, unseen = public.get(side, Tally(0, 0, 0)), points_of(battle, side, secrets)
        told[side] = replace(
            _standing(battle, tally, worth_name),
            secret_points=counted(unseen, "secret point") if unseen else "",
            team="" if (team := battle.team_of(side)) == side else team,
        )
    return told


def _standing(battle: Battle[Any], tally: Tally, worth_name: str) -> Standing:
    return Standing(
        points=counted(tally.points, "point") if battle.scenario.objectives else "",
        losses=f"lost {tally.lost:,} of {tally.fielded:,} {worth_name}",
        share_lost=f"{float(tally.share_lost):.0%} lost",
    )


def team_scores(battle: Battle[Any], worth_name: str) -> list[str]:
    """Give a line with the public score of each team that has several sides."""
    public = _in_public(battle)
    teams = {team: sides for team, sides in public.teams().items() if len(sides) > 1}
    score = team_tallies(public) if teams else {}
    return [
        f"{shortened(team)} ({some([*map(shortened, sides)])}): {_standing(battle, score[team], worth_name).in_words}"
        for team, sides in teams.items()
    ]


def team_terms(battle: Battle[Any]) -> list[str]:
    """Say who is allied with whom."""
    teams = as_seen_by_all(battle).teams().items()
    return [f"{some(sides)} win or lose together, as {team}." for team, sides in teams if len(sides) > 1]


class Lead(Struct, frozen=True):
    side: str
    """The team, where the side that leads has one."""
    why: Message
    """A phrase that follows "leads" or "wins", such as "by 3 points to 1"."""

    def is_of(self, side: str, standing: Standing) -> bool:
        return self.side == (standing.team or side)


def leader(battle: Battle[Any]) -> Lead | None:
    """Say who leads by what everybody can see, and why. Once the game is over, that is the winner."""
    battle = _in_public(battle)
    standing = battle.standing_teams()
    if len(battle.teams()) < 2 or not standing:
        return None
    if len(standing) == 1:
        fates = (_fate(battle, side) for side in battle.sides() if battle.team_of(side) not in standing)
        return Lead(min(standing), say("since {fates}", fates=list_of(fates, most=4)))
    rivals = [(side, tally) for side, tally in team_tallies(battle).items() if side in standing]
    rivals.sort(key=lambda rival: (-rival[1].points, rival[1].share_lost))
    (side, best), (_, second) = rivals[:2]
    if best.points > second.points:
        return Lead(side, say("by {best:# point|# points} to {second}", best=best.points, second=second.points))
    return Lead(side, say("by losing the smaller share of its force")) if best.share_lost < second.share_lost else None


def lead_in_words(battle: Battle[Any]) -> str:
    """Say who leads in public, or nothing once the game is over."""
    if battle.is_over or len(_in_public(battle).teams()) < 2:
        return ""
    lead = leader(battle)
    return str(
        say("In the lead: {side:short}, {why}.", side=lead.side, why=lead.why) if lead else say("No side leads.")
    )


def score_in_a_line(battle: Battle[Any]) -> str:
    """Give the leader and the public score, or nothing once the game is over. Losses are told where they decide."""
    public = team_tallies(_in_public(battle))
    if battle.is_over or len(public) < 2:
        return ""
    lead = leader(battle)
    ranked = sorted(public.items(), key=lambda rival: (-rival[1].points, rival[1].share_lost))
    points = "\N{EN DASH}".join(str(tally.points) for _, tally in ranked)
    if lead is None:
        return f"No side leads: {points} on points" if battle.scenario.objectives else "No side leads"
    told = [f"{points} on points"] if battle.scenario.objectives else []
    if ranked[0][1].points == ranked[1][1].points:
        told.append(" to ".join(f"{float(tally.share_lost):.0%}" for _, tally in ranked) + " lost")
    return f"{shortened(lead.side)} ahead: {', '.join(told)}"


def _fate(battle: Battle[Any], side: str) -> Message:
    """Say how a side came to be out of the fight."""
    units = [unit for unit in battle.units.values() if unit.side == side]
    surrendered = sum(battle.has_surrendered(unit) for unit in units)
    withdrawn = sum(unit.withdrawn and not unit.is_out for unit in units)
    lost = len(units) - surrendered - withdrawn
    if lost == len(units):
        return say("{side} lost every unit", side=side)
    if withdrawn and surrendered:
        return say("{side} withdrew {count:# unit|# units} and surrendered", side=side, count=withdrawn)
    if withdrawn and lost:
        return say("{side} lost {lost:# unit|# units} and withdrew the rest", side=side, lost=lost)
    if withdrawn:
        return say("{side} withdrew", side=side)
    if lost:
        return say("{side} lost {lost:# unit|# units} and surrendered the rest", side=side, lost=lost)
    return say("{side} surrendered", side=side)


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
    """Name the team that has won, or else the side. There is none while the game goes on, or after a draw."""
    lead = leader(battle) if battle.is_over else None
    return lead.side if lead else None


def outcome(battle: Battle[Any], side: str) -> Outcome:
    """Say how the battle went for a side, which is as it went for its team."""
    if not battle.is_over:
        return "unfinished"
    team, standing = battle.team_of(side), battle.standing_teams()
    if (best := winner(battle)) is not None:
        return "won" if best == team else "lost"
    if standing == {team}:
        return "won"
    return "lost" if standing and team not in standing else "drawn"


def is_decided(battle: Battle[Any]) -> bool:
    """Say whether the game should end: its time is up, or no two enemies can still fight."""
    return battle.out_of_time or (len(battle.teams()) > 1 and len(battle.standing_teams()) < 2)


def ending(battle: Battle[Any]) -> Message | None:
    """Say how the game ended, or give None while it goes on."""
    if not battle.is_over:
        return None
    if lead := leader(battle):
        return say("The game is over: victory to {side}, {why}.", side=lead.side, why=lead.why)
    if len(battle.teams()) < 2:
        return say("The game is over.")
    if not battle.standing_sides():
        return say("The game is over, with no unit left.")
    return say("The game is over, and it is a draw.")


def ending_in_words(battle: Battle[Any]) -> str:
    return str(ending(battle) or "")
