"""Whether this player types a roll as its total or as its dice. It is kept from one start to the next."""

from recordsheet.ui.widgets import settings

TOTALS, DICE = "totals", "dice"
MEANINGS = {TOTALS: "Is a total of twelve", DICE: "Is a 1 and a 2", "": "Ask the next time"}
_KEY = "typed_rolls"


def recall() -> str:
    """Give the habit, or nothing while it is not known."""
    habit = str(settings.recall(_KEY, ""))
    return habit if habit in MEANINGS else ""


def remember(habit: str) -> None:
    settings.remember(_KEY, habit)
