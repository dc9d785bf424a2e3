"""A kid hits on a d6 that reaches their aim, and goes home after as many hits as their warmth."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta

from recordsheet.rulebook import (
    BasicBattle,
    BasicUnit,
    Count,
    Draft,
    Figure,
    HouseRule,
    HouseRules,
    Message,
    ModifiedAction,
    Procedure,
    Roll,
    Track,
    basic_game,
    dice,
    say,
    table_modifier,
    throw,
    verdict,
)


class Kid(BasicUnit, frozen=True, kw_only=True):
    aim: Annotated[int, Meta(ge=1, le=6)] = 4
    warmth: Annotated[int, Meta(ge=1, le=10)] = 2
    hits: Count = 0

    sheet = (Figure("aim"), Track("hits", size="warmth"))


class SnowRules(HouseRules, frozen=True, kw_only=True):
    packed_snow: bool = False


class Battle(BasicBattle[Kid], frozen=True, kw_only=True):
    house_rules: SnowRules = SnowRules()


class Fire(ModifiedAction, frozen=True, kw_only=True, tag="fire"):
    behind_a_wall: bool = False


def fire(draft: Draft[Battle], action: Fire) -> Procedure[Message]:
    kid, target = draft.battle.unit(action.unit), draft.battle.unit(action.target)
    needs = kid.aim + action.behind_a_wall + table_modifier(draft, action)
    prompt = say("{kid} needs {needs} or more.", kid=kid, needs=needs)
    die = yield from throw(Roll("hit", say("To hit, 1d6"), prompt, dice("hit", 1, 6)))
    if not (yield from verdict("hits", say("It hits"), die.total >= needs)):
        return say("{kid} misses {target}.", kid=kid, target=target)
    draft.put(target.marking("hits", 2 if draft.battle.house_rules.packed_snow else 1))
    return say("{kid} hits {target}.", kid=kid, target=target)


GAME = basic_game(
    "snowball",
    Battle,
    {Fire: fire},
    house_rules=[HouseRule("packed_snow", "Packed snow", "Every hit counts as two.")],
    plus_makes="harder",
    resources=Path(__file__).parent,
)
