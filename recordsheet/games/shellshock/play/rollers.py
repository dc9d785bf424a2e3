"""Says which side throws each of Shellshock's rolls."""

from recordsheet.engine.procedure import Draft
from recordsheet.engine.requests import Roll
from recordsheet.games.shellshock.rules.aim import Attack
from recordsheet.games.shellshock.rules.battle import Battle
from recordsheet.games.shellshock.rules.movement import Move


def whose(draft: Draft[Battle]) -> str:
    action, battle = draft.action, draft.before
    if isinstance(action, Move):
        return battle.unit(action.unit).side
    if not isinstance(action, Attack):
        return ""
    attacker, defender = battle.unit(action.unit).side, battle.unit(action.target).side
    purpose = draft.request.purpose if isinstance(draft.request, Roll) else ""
    if purpose == "explosions":
        return f"{defender}, then {attacker}"
    return defender if purpose in {"pam", "marks"} else attacker
