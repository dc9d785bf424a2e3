"""Names keys as the player's own keyboard does."""

import re
import sys

ON_A_MAC = sys.platform == "darwin"

# Qt gives a Mac's Command key the work of Ctrl. Apple writes Shift before it, with no plus signs.
_MAC_NAMES = {"Ctrl+Shift+": "⇧⌘", "Ctrl+": "⌘", "Ctrl": "⌘", "Shift+": "⇧"}
MODIFIER = re.compile("|".join(map(re.escape, _MAC_NAMES)))


def with_local_keys(text: str) -> str:
    """Every label or hint that names a key goes through this. It is never for a player's own text."""
    return MODIFIER.sub(lambda found: _MAC_NAMES[found[0]], text) if ON_A_MAC else text
