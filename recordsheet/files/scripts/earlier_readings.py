"""Keeps a script playing whose dice were written for an earlier release's reading of the rules."""

from msgspec.structs import replace

from recordsheet.files.scripts.playback import Playback
from recordsheet.files.scripts.script import Script
from recordsheet.text.errors import Refusal
from recordsheet.text.words import listed


def with_readings_that_fit(script: Script) -> Script:
    """Switch the earlier readings on, but only for a script that plays to its end with them and not without."""
    readings, rules = script.files.earlier_readings, script.start.house_rules
    if not readings or any(getattr(rules, key) for key in readings) or _plays_through(script):
        return script
    notice = f"{script.source} fits only an earlier reading of the rules, so it is played with {listed(readings)} on."
    start = script.start.but(house_rules=rules.but(**dict.fromkeys(readings, True)))
    earlier = replace(script, start=start, own_notices=(*script.own_notices, notice))
    return earlier if _plays_through(earlier) else script


def _plays_through(script: Script) -> bool:
    try:
        Playback(script).play_all()
    except Refusal:
        return False
    return True
