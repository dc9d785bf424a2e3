"""Encodes a role's overview and log. All of that role's phones share the result."""

from collections.abc import Mapping
from functools import cached_property

import msgspec

from recordsheet.engine.log.entries import is_solo
from recordsheet.engine.state.battle import Unit
from recordsheet.engine.state.score import HOW_TO_WIN, leader, score_in_a_line
from recordsheet.play.briefing import public_objectives, public_terms, story_and_rules
from recordsheet.play.closing import closing
from recordsheet.play.desks import wording
from recordsheet.play.desks.news import THINKING, whose_go
from recordsheet.play.desks.overview import Overview
from recordsheet.play.desks.roles import Role
from recordsheet.play.desks.view import UnitView
from recordsheet.play.session.live import LiveBattle
from recordsheet.sheets.games import sheets_for
from recordsheet.web.table import views
from recordsheet.web.table.aliases import Aliases

LOG_PAGE = 30
_UNSAVED = "The laptop cannot save the battle. Look at its screen."

Stamps = dict[int, tuple[Unit, int]]
"""Each unit as a role last saw it, and the revision at which it was first seen so."""


class RoleEncoder:
    def __init__(self, live: LiveBattle, role: Role, seen: Overview, here: Mapping[Role, int], stamps: Stamps) -> None:
        self._live, self._role, self._seen, self.here, self._stamps = live, role, seen, here, stamps
        self.aliases = Aliases(seen.battle)

    @cached_property
    def overview(self) -> msgspec.Raw:
        live, history, role, seen = self._live, self._live.history, self._role, self._seen
        position = seen.latest_result
        # What Recordsheet plays straight after a result must not sweep it away unread.
        since = range(len(history) if position is None else position + 1, len(history))
        result, is_last = seen.result_at(position), position is not None and all(is_solo(history[p].by) for p in since)
        besides, warns = seen.besides()
        latest = None
        if result and role.kind == "spectator":
            result = msgspec.structs.replace(result, on_the_table=())
        if result and position is not None:
            latest = views.Latest(entry=position + 1, result=result, is_last=is_last)
        overview = views.Overview(
            title=live.keeper.title,
            role=role.name,
            side=role.side,
            may_act=role.kind != "spectator",
            when=f"{seen.stage.title} · {live.game_play.phases[seen.stage.phase].title}",
            turn=live.game.moment(live.battle).number,
            prompt=self._prompt(),
            score=score_in_a_line(live.battle),
            closing=closing(history),
            is_over=bool(live.battle.is_over),
            has_briefing=bool(seen.briefings() or story_and_rules(live.battle)),
            events=seen.events(),
            revision=history.bookmark.cursor,
            taken_back=len(history.bookmark.taken_back),
            latest=latest,
            besides=besides if warns or not is_last else "",
            besides_warns=warns,
            undo=seen.undoable(),
            redo=seen.redoable(),
            sides=self._sides(),
            trouble=_UNSAVED if live.keeper.trouble else live.dealer.trouble if live.dealer else "",
            card=live.dealer.card if live.dealer else None,
            is_thinking=live.dealer is not None and live.dealer.is_thinking,
            last_card=live.dealer.last_card if live.dealer and role.kind != "spectator" else "",
        )
        return msgspec.Raw(msgspec.json.encode(overview))

    def _prompt(self) -> str:
        dealer = self._live.dealer
        if self._role.kind == "spectator":
            return ""
        if dealer and dealer.is_slow:
            return THINKING
        whose = whose_go(self._live) if self._role.side else ""
        return whose if whose and dealer and dealer.card else f"{whose} {self._seen.stage.prompt}".strip()

    def _sides(self) -> list[views.Side]:
        first = next(iter(self._seen.battle.units.values()), None)
        has_figures = first is not None and bool(
            sheets_for(self._live.game.key).figure(self._seen.battle, first, 48, 48)
        )
        lead = None if self._live.battle.is_over else leader(self._live.battle)
        sides = [
            views.Side(
                name=side.name,
                team=side.standing.team,
                colour=place,
                score=side.standing.in_words,
                lead=str(lead.why) if lead and lead.is_of(side.name, side.standing) else "",
                secret_points=side.standing.secret_points,
                phones=self.here.get(Role("side", side.name)),
                units=[self._unit(unit, has_figure=has_figures) for unit in side.units],
                solo=self._live.battle.scenario.side(side.name).solo,
            )
            for place, side in enumerate(self._seen.sides(self._live.battle, {}))
        ]
        return sorted(sides, key=lambda side: side.name != self._role.side)

    def _unit(self, unit: UnitView, *, has_figure: bool) -> views.Unit:
        return views.Unit(
            id=self.aliases.of(unit.id),
            name=unit.name,
            badge=unit.summary.badge[:3],
            status=unit.summary.status_and_chit,
            troubles=tuple(unit.summary.troubles),
            is_out=unit.summary.out,
            figure=self._stamp(self._seen.battle.unit(unit.id)) if has_figure else "",
        )

    def _stamp(self, unit: Unit) -> str:
        """A stamp changes whenever the unit does, so a phone fetches each of its figures only once."""
        known, revision = self._stamps.get(unit.id, (None, 0))
        if known is not unit:
            revision = revision if known == unit else self._live.history.bookmark.cursor
            self._stamps[unit.id] = unit, revision
        return str(revision)

    def _lines_before(self, position: int) -> list[views.Entry]:
        return [
            views.Entry(number=position + 1, when=heading, text=text, tone="warning", by="", result=None)
            for heading, text in reversed(self._seen.lines_before(position))
        ]

    def log(self, before: int) -> views.Log:
        """Give a page of the entries before the one with this number, or with 0 the latest."""
        history, battle = self._live.history, self._seen.battle
        end = min(before - 1, len(history)) if before else len(history)
        entries = self._lines_before(end) if end == len(history) else []
        for position in reversed(range(max(0, end - LOG_PAGE), end)):
            entry = self._seen.entry(position)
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
            entries += self._lines_before(position)
        period = self._live.game.moment(battle).period
        return views.Log(
            entries=entries,
            story=[views.Passage(heading=heading, text=text) for heading, text in story_and_rules(battle)],
            terms=[*public_terms(battle, period), *public_objectives(battle), HOW_TO_WIN],
            briefings=self._seen.briefings(),
            has_picture=bool(battle.scenario.picture),
            rules=self._live.game.about,
        )
