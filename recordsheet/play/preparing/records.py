"""Words how a force stands: its damage and its record."""

from collections import Counter
from collections.abc import Sequence

from recordsheet.engine.state.battle import Unit
from recordsheet.engine.state.past_battles import PastBattle
from recordsheet.text.words import counted


def condition(units: Sequence[Unit]) -> str:
    if not units:
        return "No units left"
    damaged, short = sum(unit.is_damaged for unit in units), sum(unit.has_spent_ammo for unit in units)
    parts = [f"{damaged} of {len(units)} damaged"] if damaged else []
    parts += [f"{short} of {len(units)} to re-arm"] if short else []
    return ", ".join(parts) or "Fresh"


def record_in_brief(record: Sequence[PastBattle]) -> str:
    if not record:
        return "no battles yet"
    results = Counter(battle.result for battle in record)
    tally = ", ".join(f"{count} {result}" for result, count in results.items())
    return f"{counted(len(record), 'battle')}: {tally} · {counted(sum(battle.kills for battle in record), 'kill')}"


def record_lines(record: Sequence[PastBattle]) -> list[str]:
    lines = []
    for battle in record:
        result = f"{battle.result} against {battle.opponent}" if battle.opponent else battle.result
        toll = f"{counted(battle.kills, 'kill')}, {counted(battle.losses, 'unit')} lost"
        lines.append(" · ".join(filter(None, [battle.date, battle.title, result, toll])))
    return lines
