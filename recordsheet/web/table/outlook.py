"""An outlook is what one role sees of the battle at one moment. All of that role's phones share it."""

import zlib
from collections.abc import Mapping
from functools import cached_property

import msgspec

from recordsheet.engine.actions.edits import sets_up
from recordsheet.engine.actions.objectives import Arrive
from recordsheet.engine.state.battle import Unit
from recordsheet.engine.state.score import HOW_TO_WIN
from recordsheet.play.briefing import public_objectives, public_terms
from recordsheet.play.desks import news, wording
from recordsheet.play.desks.redactor import Redactor
from recordsheet.play.desks.showing import sides_of, stage_now
from recordsheet.play.desks.view import UnitView
from recordsheet.play.desks.watching import under_way_at_the_table
from recordsheet.play.games import UnitCommand
from recordsheet.play.session.live import LiveBattle
from recordsheet.play.session.taking_back import needs_consent
from recordsheet.sheets.games import sheets_for
from recordsheet.web.roles import Role
from recordsheet.web.table import views
from recordsheet.web.table.buttons import step_of
from recordsheet.web.table.questions import Watched

LOG_PAGE = 30
_MOST_ARRIVALS = 3


class Stamps:
    """A unit's stamp changes whenever the unit does, so a phone fetches each of its figures only once."""

    def __init__(self) -> None:
        self._known: dict[int, tuple[Unit, str]] = {}

    def of(self, unit: Unit) -> str:
        if unit.id not in self._known or self._known[unit.id][0] is not unit:
            self._known[unit.id] = unit, f"{zlib.crc32(msgspec.json.encode(unit)):x}"
        return self._known[unit.id][1]


class Outlook:
    def __init__(self, live: LiveBattle, role: Role, here: Mapping[Role, int], stamps: Stamps) -> None:
        self._live, self._role, self._here, self._stamps = live, role, here, stamps
        self.redactor = Redactor(live.game_play, live.battle, role.viewer)
        self.battle = self.redactor.battle(live.battle)
        self.stage, self.step = stage_now(live, self.redactor), step_of(live)

    @cached_property
    def waits_for(self) -> list[str]:
        return list(dict.fromkeys(self._live.game_play.waits_for(self._live.battle)))

    @cached_property
    def usual_form(self) -> str:
        play = self._live.game_play
        due = (each for each in play.advisors if self._role.side and each.is_due(self._live.history, self._role.side))
        if advisor := next(due, None):
            return advisor.title
        if self.stage.next_action is None:
            return play.phases[self.stage.phase].form
        return play.likeliest_form(self._live.history)

    @cached_property
    def arrivals(self) -> list[Arrive]:
        """List the ways in which this side's reserves may come on now, as the game groups them."""
        battle, turn = self._live.battle, self._live.game.moment(self._live.battle).number
        own = [] if battle.is_over else [unit for unit in battle.units.values() if unit.side == self._role.side]
        due = [unit for unit in own if unit.reserve and unit.arrives <= turn and not unit.is_out][:_MOST_ARRIVALS]
        commands = [command for command in self._live.game_play.commands if isinstance(command, UnitCommand)]
        actions = [command.action(battle, unit) for unit in due for command in commands]
        return list(dict.fromkeys(action for action in actions if isinstance(action, Arrive)))

    @cached_property
    def watched(self) -> list[Watched]:
        return [Watched(self._live, each, self._role, self.redactor) for each in under_way_at_the_table(self._live)]

    @cached_property
    def overview(self) -> msgspec.Raw:
        live, history, role = self._live, self._live.history, self._role
        position = news.latest_result(history)
        result = None if position is None else self.redactor.log.entry(history[position], with_working=False).result
        besides, warns = news.besides(history, position, self.redactor.log)
        is_last = position == len(history) - 1
        latest = (
            views.Latest(entry=position + 1, result=result, is_last=is_last)
            if result and position is not None
            else None
        )
        overview = views.Overview(
            title=live.keeper.title,
            role=role.name,
            side=role.side,
            may_act=role.kind != "spectator",
            when=f"{self.stage.title} · {live.game_play.phases[self.stage.phase].title}",
            prompt=self.stage.prompt,
            is_over=bool(live.battle.is_over),
            has_briefing=bool(self.redactor.briefings(live.game.moment(live.battle).period)),
            revision=history.bookmark.cursor,
            taken_back=len(history.bookmark.taken_back),
            latest=latest,
            besides=besides if warns or not is_last else "",
            besides_warns=warns,
            undo=self.undoable(),
            sides=self._sides(),
            trouble="The laptop cannot save the battle. Look at its redactor." if live.keeper.trouble else "",
        )
        return msgspec.Raw(msgspec.json.encode(overview))

    def undoable(self) -> views.Undoable | None:
        history, role = self._live.history, self._role
        entry = history.just_added()
        if entry is None or not (
            role.by in {entry.by, *entry.helpers} or (role.kind == "referee" and not sets_up(entry.action))
        ):
            return None
        has_been_seen = any(each.discloses for each in self.watched)
        asks = role.kind == "side" and (needs_consent(history, entry) or has_been_seen)
        return views.Undoable(revision=history.bookmark.cursor, text=self.redactor.log.text(entry), asks=asks)

    def _sides(self) -> list[views.Side]:
        first = next(iter(self.battle.units.values()), None)
        has_figures = first is not None and bool(sheets_for(self._live.game.key).figure(self.battle, first, 48, 48))
        sides = [
            views.Side(
                name=side.name,
                colour=place,
                score=side.standing.in_words,
                phones=self._here.get(Role("side", side.name), 0),
                units=[self._unit(unit, has_figure=has_figures) for unit in side.units],
            )
            for place, side in enumerate(sides_of(self._live, self._live.battle, self.redactor, {}))
        ]
        return sorted(sides, key=lambda side: side.name != self._role.side)

    def _unit(self, unit: UnitView, *, has_figure: bool) -> views.Unit:
        return views.Unit(
            id=unit.id,
            name=unit.name,
            badge=unit.glance.badge[:3],
            status=unit.glance.status,
            troubles=tuple(unit.glance.troubles),
            is_out=unit.glance.out,
            figure=self._stamps.of(self.battle.unit(unit.id)) if has_figure else "",
        )

    def _taken_back(self, position: int) -> list[views.Entry]:
        lines = reversed(self._live.history.taken_back_before(position))
        return [
            views.Entry(
                number=position + 1,
                when=line.heading,
                text=self.redactor.log.words(line.text),
                tone="warning",
                by="",
                result=None,
            )
            for line in lines
        ]

    def log(self, before: int) -> views.Log:
        """Give a page of the entries before the one with this number, or with 0 the latest."""
        history, battle = self._live.history, self.battle
        end = min(before - 1, len(history)) if before else len(history)
        entries = self._taken_back(end) if end == len(history) else []
        for position in reversed(range(max(0, end - LOG_PAGE), end)):
            entry = self.redactor.log.entry(history[position], with_working=False)
            line = wording.log_line(position, entry)
            entries.append(
                views.Entry(
                    number=position + 1,
                    when=line.when,
                    text=line.text,
                    tone=line.tone,
                    by=line.by,
                    result=entry.result,
                )
            )
            entries += self._taken_back(position)
        period = self._live.game.moment(battle).period
        return views.Log(
            entries=entries,
            terms=[*public_terms(battle, period), *public_objectives(battle), HOW_TO_WIN],
            briefings=self.redactor.briefings(period),
            has_picture=bool(battle.scenario.picture),
        )
