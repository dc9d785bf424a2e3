"""Ultracombat's paper kit."""

from collections.abc import Iterable

from recordsheet.games.ultracombat.rules.battle import Battle
from recordsheet.games.ultracombat.rules.morale import PER_MARKER, PER_SUPPRESSION
from recordsheet.games.ultracombat.sheets.printed import blank_cards
from recordsheet.games.ultracombat.sheets.reference import reference
from recordsheet.sheets import kit
from recordsheet.sheets.pages import Page
from recordsheet.text.words import signed

_MARKERS = (
    (signed(PER_SUPPRESSION), "suppression", "red", 18),
    (signed(PER_MARKER), "morale", "blue", 18),
    *((name, "status", "ink", 9) for name in ("Hesitant", "Pinned")),
    *((name, "", "green", 9) for name in ("Gone firm", "Activated")),
    *((name, "vehicle", "brown", 3) for name in ("Spalling", "Mobility Kill", "Mission Kill")),
)


def markers_and_counters(battle: Battle) -> Iterable[Page]:
    markers = [kit.piece(big, small, colour) for big, small, colour, count in _MARKERS for _ in range(count)]
    return kit.cut_outs("Markers and element counters", [*markers, *kit.counters(battle)])


KIT = {"Blank cards": blank_cards, "Rules reference": reference, "Markers and counters": markers_and_counters}
