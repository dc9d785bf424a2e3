"""Finds the blips that have been lifted by dice which are still under way."""

from contextlib import suppress

from recordsheet.engine.state.battle import Battle
from recordsheet.engine.state.hidden import blips, uncovering
from recordsheet.play.session.live import LiveBattle
from recordsheet.text.errors import Refusal


def lifted_so_far(live: LiveBattle) -> frozenset[int]:
    """A blip that fires shows from the moment that its shot is declared, since the enemy may have dice to throw."""
    lifted: set[int] = set()
    for pending in live.history.bookmark.pending if blips(live.battle) else ():
        if pending.correcting is None and pending.has_begun and not live.pending.awaited(pending):
            with suppress(Refusal):
                lifted |= {unit.id for unit in live.under_way.draft(pending).uncovered}
    return frozenset(lifted)


def as_disclosed(live: LiveBattle) -> Battle:
    return uncovering(live.battle, lifted_so_far(live))
