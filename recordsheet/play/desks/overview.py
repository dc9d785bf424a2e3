"""What one role sees of the battle at one moment: the stage, the sides, the news, the log and the dice under way."""

from collections.abc import Mapping
from functools import cached_property
from itertools import islice, takewhile

from msgspec.structs import replace

from recordsheet.engine.actions.objectives import Arrive
from recordsheet.engine.actions.results import Result, marker_troubles
from recordsheet.engine.actions.rulings import Ruling
from recordsheet.engine.log.entries import StoredAction
from recordsheet.engine.log.pending import Pending
from recordsheet.engine.log.timetable import events_before, moment_of, told
from recordsheet.engine.log.worded import WordedEntry
from recordsheet.engine.state.battle import Battle, Unit
from recordsheet.engine.state.hidden import hidden_reserves
from recordsheet.engine.state.record import kind_of
from recordsheet.engine.state.score import standings
from recordsheet.engine.state.viewer import Viewer
from recordsheet.play.briefing import Briefing, EventNews, event_news
from recordsheet.play.desks import news, permissions, wording
from recordsheet.play.desks.pending_action import PendingAction
from recordsheet.play.desks.permissions import Undoable
from recordsheet.play.desks.redactor import Redactor
from recordsheet.play.desks.roles import Role
from recordsheet.play.desks.view import LogLine, SideView, UnitView
from recordsheet.play.games import Stage, UnitCommand, UnitSummary
from recordsheet.play.session.change import Change
from recordsheet.play.session.disclosed import as_disclosed
from recordsheet.play.session.live import LiveBattle
from recordsheet.play.session.readiness import step_of

_MOST_ARRIVALS = 3
_MOST_RECALLED = 200


class Overview:
    """Each part is worked out when it is first wanted. It holds until the next change."""

    def __init__(self, live: LiveBattle, role: Role, viewer: Viewer) -> None:
        self._live, self._role = live, role
        self.redactor = Redactor(live.game_play, as_disclosed(live), viewer)

    @cached_property
    def battle(self) -> Battle:
        return self.redactor.battle(self._live.battle)

    @cached_property
    def step(self) -> str:
        return step_of(self._live.history, self._live.game_play)

    @cached_property
    def stage(self) -> Stage:
        return self.stage_in(None)

    def stage_in(self, form_id: str | None) -> Stage:
        """Say where play stands, for somebody with this form open."""
        play = self._live.game_play
        stage = play.stage(self.battle) if form_id is None else play.stage_at(self.battle, form_id)
        stage, reminder = self._titled(stage, self._live.battle), play.reminder(self._live.history)
        return replace(stage, prompt=f"{reminder} {stage.prompt}", reminder=reminder) if reminder else stage

    def past_stage(self, battle: Battle) -> Stage:
        return self._titled(self._live.game_play.stage(self.redactor.battle(battle)), battle)

    def _titled(self, stage: Stage, battle: Battle) -> Stage:
        stage, turns = self.redactor.stage(stage, battle), battle.scenario.turns
        return replace(stage, title=f"{stage.title} of {turns}") if turns else stage

    def sides(self, whole: Battle, roles: Mapping[int, str]) -> list[SideView]:
        """List the sides of this battle, which may be a past one or a draft's."""
        live, redactor = self._live, self.redactor
        battle, play = redactor.battle(whole), live.game_play
        unit_summary = redactor.unit_summary if hidden_reserves(live.battle) or whole.last_blip else play.unit_summary
        by_side: dict[str, list[Unit]] = {}
        for unit in battle.units.values():
            by_side.setdefault(unit.side, []).append(unit)
        sides, score = [], standings(battle, live.game.worth_name, redactor.viewer.sees)
        for side, units in by_side.items():
            views = [
                UnitView(
                    unit.id,
                    unit.name,
                    _marked(unit_summary(battle, unit), unit),
                    redactor.price([unit]),
                    roles.get(unit.id, ""),
                )
                for unit in units
            ]
            sides.append(SideView(side, redactor.price(units), views, score[side]))
        return sides

    def briefings(self) -> list[Briefing]:
        return self.redactor.briefings(self._live.game.moment(self._live.battle))

    def events(self) -> EventNews:
        """A side's private rulings stay in view with this turn's events, or the next entry would bury them."""
        battle, history, side = self._live.battle, self._live.history, self._role.side
        now = self._live.game.moment(battle)
        events = event_news(battle, now, self.redactor.viewer)
        if not side or battle.is_over:
            return events
        recent = (entry for _, entry in islice(history.standing_backwards(), _MOST_RECALLED))
        this_turn = takewhile(lambda entry: entry.moment.number == now.number, recent)
        own = [each for each in this_turn if each.action["do"] == kind_of(Ruling) and each.action.get("side") == side]
        return replace(events, now=[*events.now, *map(self.redactor.log.text, reversed(own))])

    # The news and the log

    @cached_property
    def latest_result(self) -> int | None:
        return news.latest_result(self._live.history)

    def result_at(self, position: int | None) -> Result[str] | None:
        history = self._live.history
        return None if position is None else self.redactor.log.entry(history[position], with_working=False).result

    def besides(self) -> tuple[str, bool]:
        return news.besides(self._live.history, self.latest_result, self.redactor.log)

    def lines_before(self, position: int) -> list[tuple[str, str]]:
        """List the heading and the text of each event, and of what was taken back, just before an entry."""
        history = self._live.history
        events = events_before(history, position, self.redactor.viewer)
        return [(moment_of(event, history).turn, told(event)) for event in events] + [
            (line.heading, self.redactor.log.words(line.text)) for line in history.taken_back_before(position)
        ]

    def entry(self, position: int) -> WordedEntry:
        return self.redactor.log.entry(self._live.history[position], with_working=False)

    def log_line(self, position: int) -> LogLine | None:
        """A log can be very long, so its lines are asked for one by one rather than put in the view."""
        entry = self.entry(position) if position < len(self._live.history) else None
        above = self.lines_before(position)
        return wording.log_row(position, entry, [text for _, text in above], above[-1][0] if above else "")

    @property
    def log_length(self) -> int:
        """Whatever follows the last entry has a row of its own."""
        history = self._live.history
        return len(history) + bool(self.lines_before(len(history)))

    # What there is to do

    def under_way(self, but: int = 0) -> list[PendingAction]:
        """List what has been begun, in an order that no answer changes. A correction is the laptop's own affair."""
        kept = [each for each in self._live.history.bookmark.pending if each.correcting is None and each.id != but]
        kept = [each for each in kept if self.redactor.viewer.may_read(self._live.game.action(each.action).secret_of)]
        kept.sort(key=lambda pending: pending.serial)
        return [PendingAction(self._live, pending, self._role, self.redactor.viewer) for pending in kept]

    @cached_property
    def pending_actions(self) -> list[PendingAction]:
        return self.under_way()

    def undoable(self) -> Undoable | None:
        has_disclosed = any(each.has_disclosed for each in self.pending_actions)
        return permissions.undoable(self._live.history, self._role, self.redactor.log, has_disclosed=has_disclosed)

    def redoable(self) -> Undoable | None:
        return permissions.redoable(self._live.history, self._role, self.redactor.log)

    @cached_property
    def reopened(self) -> Pending | None:
        return permissions.reopened(self._live.history, self._role)

    @cached_property
    def waits_for(self) -> list[str]:
        return list(dict.fromkeys(self._live.game_play.waits_for(self._live.battle)))

    @cached_property
    def played_this_turn(self) -> list[StoredAction]:
        turn = self._live.game.moment(self._live.battle).number
        recent = (entry for _, entry in islice(self._live.history.standing_backwards(), _MOST_RECALLED))
        return [entry.action for entry in takewhile(lambda entry: entry.moment.number == turn, recent)]

    @cached_property
    def usual_form(self) -> str:
        play = self._live.game_play
        due = (each for each in play.advisors if self._role.side and each.is_due(self._live.history, self._role.side))
        if advisor := next(due, None):
            return advisor.id
        form, step = play.phases[self.stage.phase].form, self.stage.next_action
        if step is None or (isinstance(step, play.ends_turn) and play.form_making(kind_of(type(step))) == form):
            return form
        return play.likeliest_form(self._live.history)

    @cached_property
    def arrivals(self) -> list[Arrive]:
        """List the ways in which this role's reserves may come on now, as the game groups them."""
        battle, turn = self._live.battle, self._live.game.moment(self._live.battle).number
        own = [] if battle.is_over else [unit for unit in battle.units.values() if self._role.acts_for(unit.side)]
        due = [unit for unit in own if unit.is_to_come and unit.arrives <= turn][:_MOST_ARRIVALS]
        commands = [command for command in self._live.game_play.commands if isinstance(command, UnitCommand)]
        actions = [command.action(battle, unit) for unit in due for command in commands]
        return list(dict.fromkeys(action for action in actions if isinstance(action, Arrive)))


def _marked(summary: UnitSummary, unit: Unit) -> UnitSummary:
    """Add a unit's markers to its troubles, after the bad ones."""
    if summary.out or not (markers := marker_troubles(unit)):
        return summary
    return replace(summary, troubles=sorted([*markers, *summary.troubles], key=lambda each: each.tone != "bad"))


class SharedOverviews:
    """Keeps one overview for all the remote desks of each role, until the next change."""

    def __init__(self, live: LiveBattle) -> None:
        self._live = live
        self._made: dict[Role, Overview] = {}
        live.listeners.append(self._forget)

    def __getitem__(self, role: Role) -> Overview:
        if role not in self._made:
            self._made[role] = Overview(self._live, role, role.viewer)
        return self._made[role]

    def close(self) -> None:
        self._live.listeners.remove(self._forget)

    def _forget(self, _: Change) -> None:
        self._made.clear()
