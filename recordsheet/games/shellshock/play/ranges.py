"""A range that has been measured holds until one of the two units moves, or the turn ends."""

from itertools import islice

from recordsheet.engine.log.history import History
from recordsheet.engine.state.record import kind_of
from recordsheet.games.shellshock.rules.aim import Attack
from recordsheet.games.shellshock.rules.battle import Battle
from recordsheet.games.shellshock.rules.movement import Move
from recordsheet.games.shellshock.rules.turn import EndTurn
from recordsheet.play.forms.advisor import RECALL_DEPTH

_TELLING = {kind_of(Attack), kind_of(Move), kind_of(EndTurn)}


def measured_range(history: History[Battle], one: int, other: int | None) -> float | None:
    """Give the range of the latest attack between these two, whichever of them fired, if it still holds."""
    pair = {one, other}
    for _, entry in islice(history.standing_backwards(), RECALL_DEPTH):
        if entry.action["do"] not in _TELLING:
            continue
        match history.game.action(entry.action):
            case EndTurn():
                return None
            case Move() as move if move.unit in pair and move.speed:
                return None
            case Attack() as attack if {attack.unit, attack.target} == pair:
                return attack.range
    return None
