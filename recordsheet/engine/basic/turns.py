"""A battle that counts its turns, and the action that ends one."""

from typing import Any, Generic

from recordsheet.engine.actions.action import Action, TableAction
from recordsheet.engine.actions.objectives import close_turn, with_scores
from recordsheet.engine.actions.procedure import Draft, Procedure
from recordsheet.engine.actions.results import Result
from recordsheet.engine.state.battle import Battle, Moment, U
from recordsheet.engine.state.score import is_decided
from recordsheet.text.messages import Message, say, sentences


class BasicBattle(Battle[U], Generic[U], frozen=True, kw_only=True):
    turn: int = 1

    @property
    def has_begun(self) -> bool:
        return self.turn > 1

    def standing_sides(self) -> set[str]:
        return {unit.side for unit in self.units.values() if not unit.is_out}


class EndTurn(TableAction, frozen=True, kw_only=True, tag="end turn"):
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
