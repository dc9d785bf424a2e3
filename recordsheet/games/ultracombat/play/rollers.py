"""Says which side throws each of Ultracombat's rolls."""

from recordsheet.engine.procedure import Draft
from recordsheet.engine.requests import Roll
from recordsheet.games.ultracombat.rules.aim import Attack
from recordsheet.games.ultracombat.rules.battle import Battle
from recordsheet.games.ultracombat.rules.spotting import Spot


def whose(draft: Draft[Battle]) -> str:
    roll, action, battle = draft.request, draft.action, draft.before
    if not isinstance(roll, Roll):
        return ""
    if roll.purpose == "morale":
        # A morale die is keyed by the element that tests.
        return battle.unit(int(roll.dice[0].key.removeprefix("morale:"))).side
    if roll.purpose == "roll_off":
        return "Each side"
    if isinstance(action, Attack | Spot):
        return battle.unit(action.target if roll.purpose == "save" else action.unit).side
    return ""
