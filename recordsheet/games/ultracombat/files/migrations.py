"""Brings an older Ultracombat battle up to today's format."""

from recordsheet.files.battle.rows import START
from recordsheet.files.games import PlainRows

FORMAT_1_READINGS = ("pinned_tests_at_once", "hesitant_tests", "moving_after_unloading")
"""These house rules are how format 1 read the rules."""


def to_format_2(rows: PlainRows) -> None:
    """The readings hold from the set-up, so that a correction plays every entry as it was first played."""
    rows.battle[START].setdefault("house_rules", {}).update(dict.fromkeys(FORMAT_1_READINGS, True))
