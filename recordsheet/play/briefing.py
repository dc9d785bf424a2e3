"""Puts a scenario into words: the part that everybody may read, and each side's own."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from recordsheet.engine.actions.objectives import secret_number
from recordsheet.engine.log.timetable import events_between, timetabled
from recordsheet.engine.state.battle import Battle, Moment, Unit
from recordsheet.engine.state.hidden import as_known_to, blips, hidden_reserves
from recordsheet.engine.state.scenario import Objective
from recordsheet.engine.state.score import team_terms
from recordsheet.engine.state.viewer import EVERYTHING, Viewer
from recordsheet.text.words import counted, cut_short, listed

_LONGEST_NEXT = 140


class Briefing(Struct, frozen=True):
    """What one side alone may read."""

    side: str
    """The umpire's has none."""
    text: str
    objectives: Sequence[str]


class EventNews(Struct, frozen=True):
    now: Sequence[str] = ()
    """The events of this turn that the viewer may read."""
    to_come: str = ""
    """The next event, for the umpire alone."""


def briefings(battle: Battle, now: Moment, secrets_of: Callable[[list[Unit]], str] | None = None) -> list[Briefing]:
    """Give a briefing for each side that has anything to read. A view takes them from its `Redactor`."""
    scenario, period = battle.scenario, now.period
    in_hiding = hidden_reserves(battle) or blips(battle)
    if not (secrets_of or scenario.events or scenario.sides or scenario.objectives or in_hiding):
        return []
    found = []
    for side in _sides(battle):
        # A secret objective that belongs to no side is the referee's, and is in nobody's briefing.
        known = as_known_to(battle, side)
        own = [goal for goal in known.scenario.objectives if goal.secret and goal.side == side]
        figures = secrets_of([unit for unit in battle.units.values() if unit.side == side]) if secrets_of else ""
        events = "\n".join(events_so_far(battle, now, side))
        text = "\n\n".join(
            filter(None, [scenario.side(side).briefing, _in_hiding(battle, side, period), figures, events])
        )
        briefing = Briefing(side, text, [_secret(known, goal) for goal in own])
        if briefing.text or briefing.objectives:
            found.append(briefing)
    return found


def umpires_briefing(battle: Battle, now: Moment) -> Briefing:
    """Give the umpire's notes, his whole timetable, and the secret objectives that belong to no side."""
    events = events_between(battle, EVERYTHING)
    past = [timetabled(event, now.period) for event in events if event.turn <= now.number]
    later = [timetabled(event, now.period) for event in events[len(past) :]]
    own = [_secret(battle, goal) for goal in battle.scenario.objectives if goal.secret and not goal.side]
    lists = (("To come:", later), ("So far:", past))
    timetable = ["\n".join([heading, *lines]) for heading, lines in lists if lines]
    return Briefing("", "\n\n".join(filter(None, [battle.scenario.umpire_notes, *timetable, *own])), ())


def events_so_far(battle: Battle, now: Moment, side: str | None = None) -> list[str]:
    """List the events that have happened for this side alone, or with None those for everybody."""
    events = events_between(battle, EVERYTHING, last=now.number)
    return [timetabled(event, now.period) for event in events if event.secret_of == side]


def event_news(battle: Battle, now: Moment, viewer: Viewer) -> EventNews:
    if battle.is_over or not battle.scenario.events:
        return EventNews()
    lines = [timetabled(event, now.period) for event in events_between(battle, viewer, now.number, now.number)]
    later = events_between(battle, viewer, now.number + 1) if viewer.everything else []
    if not later:
        return EventNews(lines)
    more = f" ({len(later) - 1} more to come)" if len(later) > 1 else ""
    return EventNews(lines, f"Next event. {cut_short(timetabled(later[0], now.period), _LONGEST_NEXT)}{more}")


def story_and_rules(battle: Battle) -> list[tuple[str, str]]:
    """Give the heading and the text of each that the scenario has."""
    parts = ("The story", battle.scenario.story), ("Special rules", battle.scenario.special_rules)
    return [(heading, text) for heading, text in parts if text]


def public_terms(battle: Battle, period: str) -> list[str]:
    """Tell how long the game lasts, and who plays each side."""
    turns = battle.scenario.turns
    lines = [f"The game ends with {period} {turns}." if turns else f"There is no limit on {period}s."]
    lines += team_terms(battle)
    for side in battle.scenario.sides:
        if side.player:
            lines.append(f"{side.player} plays {side.name}.")
        if side.cards:
            lines.append(f"{side.name} draws {counted(side.cards, 'card')} each {period}.")
    return lines


def public_objectives(battle: Battle) -> list[str]:
    return [
        f"{_in_words(battle, goal)}{f' Only {goal.side} may score it.' if goal.side else ''}"
        for goal in battle.scenario.objectives
        if not goal.secret
    ]


def _sides(battle: Battle) -> list[str]:
    named = [side.name for side in battle.scenario.sides] + [goal.side for goal in battle.scenario.objectives]
    return [side for side in dict.fromkeys([*battle.sides(), *named]) if side]


def _in_hiding(battle: Battle, side: str, period: str) -> str:
    own = [f"{unit.name} (from {period} {unit.arrives})" for unit in hidden_reserves(battle) if unit.side == side]
    unseen = [f"{unit.name} is {unit.blip_name}" for unit in blips(battle) if unit.side == side]
    lines = {"Hidden in reserve": own, "Unseen on the table": unseen}
    return "\n".join(f"{heading}: {listed(units)}." for heading, units in lines.items() if units)


def _secret(battle: Battle, objective: Objective) -> str:
    return f"Secret objective {secret_number(battle, objective)}. {_in_words(battle, objective)}"


def _in_words(battle: Battle, objective: Objective) -> str:
    worth = counted(objective.points, "point")
    if target := battle.units.get(objective.destroy or 0):
        return f"{objective.name}: {worth}, when {target.name} is out."
    return f"{objective.name}: {worth}{' each time' if objective.each_turn else ''}."
