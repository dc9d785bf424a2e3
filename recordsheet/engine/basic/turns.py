"""A battle that counts its turns, and the actions that end a turn or give up the game."""

from typing import Any, Generic

from recordsheet.engine.actions.action import Action, SideAction, TableAction
from recordsheet.engine.actions.objectives import close_turn, with_scores
from recordsheet.engine.actions.procedure import Draft, Procedure
from recordsheet.engine.actions.results import Result
from recordsheet.engine.state.battle import Battle, Moment, U
from recordsheet.engine.state.score import is_decided
from recordsheet.text.messages import Message, say, sentences


class BasicBattle(Battle[U], Generic[U], frozen=True, kw_only=True):
    turn: int = 1
    surrendered: tuple[int, ...] = ()
    """The ids of the units that were still fighting when their side gave up."""

    @property
    def has_begun(self) -> bool:
        return self.turn > 1

    def has_surrendered(self, unit: U) -> bool:
        return unit.id in self.surrendered


class EndTurn(TableAction, frozen=True, kw_only=True, tag="end turn"):
    pass


class Concede(SideAction, frozen=True, kw_only=True, tag="concede"):
    pass


def moment(battle: BasicBattle[Any]) -> Moment:
    return Moment(period="turn", number=battle.turn)


def end_turn(draft: Draft[Any], _: Action) -> Procedure[Message]:
    """Score the objectives, and then begin the next turn or end the game."""
    scores = yield from close_turn(draft)
    battle = draft.battle
    if scores:
        draft.result = with_scores(Result(headline=say("Turn {turn} ends", turn=battle.turn)), scores)
    ends = is_decided(battle) and not battle.is_over
    draft.battle = battle.but(is_over=True) if ends else battle.but(turn=battle.turn + 1)
    return sentences(say("Turn {turn} ends.", turn=battle.turn), *scores)


def concede(draft: Draft[Any], action: Concede) -> Message:
    """The side's units leave the fight with their sheets as they are."""
    battle = draft.battle
    side = battle.side(action.side)
    yielding = {unit.id for unit in battle.units.values() if unit.side == side and not unit.is_gone}
    battle = battle.but(surrendered=tuple(sorted({*battle.surrendered, *yielding})))
    draft.battle = battle.but(is_over=is_decided(battle))
    draft.result = Result(headline=say("Surrender of {side:short}", side=side), weight="harm")
    return say("The fight is given up by {side}.", side=side)
