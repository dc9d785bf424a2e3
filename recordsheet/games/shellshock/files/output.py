"""Gives what `--json` says of Shellshock's steps and units."""

from recordsheet.engine.log.entries import Entry
from recordsheet.games.shellshock.rules.design import FACINGS
from recordsheet.games.shellshock.rules.unit import Unit

_FACTS = {"fire": ("internal", "percent"), "off-table strike": ("internal", "percent"), "move": ("moved", "slips")}


def step_json(entry: Entry) -> dict[str, object]:
    return {key: _tidy(entry.facts.get(key, 0)) for key in _FACTS.get(entry.action["do"], ())}


def unit_json(unit: Unit) -> dict[str, object]:
    return {
        "armor": {facing: unit.armor(facing) for facing in FACINGS},
        "crossed": list(unit.damage.crossed),
        "lost": sorted(item.letter for item in unit.lost_items()),
        "destroyed": unit.damage.destroyed,
        "in_play": unit.in_play,
        "speed": unit.speed,
        "straight": _tidy(unit.straight),
        "ecv": unit.ecv,
    }


def _tidy(figure: float) -> float:
    return int(figure) if figure == int(figure) else figure
