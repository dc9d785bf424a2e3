"""Players may change the house rules. Our assumptions stand where the publisher is silent."""

from msgspec import Struct

BY_TYPING = "Type over the figure on the sheet."
BY_RULING = "Use Overrule in the dice panel, or correct the entry in the log."
ONLY_A_WARNING = "It is only a warning: play on."


class HouseRule(Struct, frozen=True):
    key: str
    """Its name in the battle's `house_rules`, and in a script."""
    title: str
    explanation: str


HIDE_ODDS = HouseRule("hide_odds", "Hide the odds", "For players who would rather not know before they roll.")


class Assumption(Struct, frozen=True):
    """A rule of ours where the published sources are silent."""

    topic: str
    rule: str
    otherwise: str
    """How players can play it otherwise."""
