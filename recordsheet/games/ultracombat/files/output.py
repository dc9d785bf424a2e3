"""Gives what `--json` says of Ultracombat's steps and elements."""

from recordsheet.engine.log.entries import Entry
from recordsheet.games.ultracombat.rules.element import Element
from recordsheet.games.ultracombat.rules.morale import morale_modifier


def step_json(entry: Entry) -> dict[str, object]:
    return {"needs": entry.facts["needs"]} if "needs" in entry.facts else {}


def unit_json(element: Element) -> dict[str, object]:
    return {
        "figures": len(element.standing),
        "status": element.state,
        "suppression": element.condition.suppression,
        "morale_markers": element.condition.morale_markers,
        "morale_modifier": morale_modifier(element),
    }
