"""Words how a force stands in its campaign: its damage, its record, and what carrying it on has done."""

from collections import Counter
from collections.abc import Sequence

from recordsheet.engine.state.battle import Unit
from recordsheet.engine.state.hidden import as_known_to_all
from recordsheet.engine.state.past_battles import PastBattle
from recordsheet.files.scripts.campaigns import Carried
from recordsheet.text.words import counted, listed, some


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


def can_fight(carried: Carried) -> bool:
    return any(not unit.is_out for unit in as_known_to_all(carried.force).units.values())


def what_was_saved(carried: Sequence[Carried]) -> str:
    """Say which forces were saved, without revealing whether they have hidden reserves."""
    each = [f"{side.title} ({counted(len(as_known_to_all(side.force).units), 'unit')})" for side in carried]
    sentences = [f"{listed(each)} are saved among your forces."]
    sentences += [f"{side.title} has nobody fit to fight." for side in carried if not can_fight(side)]
    if recalled := [name for side in carried for name in side.recalled]:
        sentences.append(f"What was removed from the battle but not lost stays with its force: {some(recalled)}.")
    if carried[0].force.past_battles[-1].result == "unfinished":
        sentences.append(
            "The game is not over, so it is listed as unfinished. For a result, call time and do this again."
        )
    if earlier := next((side.earlier for side in carried if side.earlier), None):
        sentences.append(f"What they replace is kept in {earlier.parent}.")
    return " ".join(sentences)
