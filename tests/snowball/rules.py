"""A kid hits on a d6 that reaches their aim, and goes home after as many hits as their warmth."""

from typing import Annotated, Self

from msgspec import Meta

from recordsheet.engine.actions import edits
from recordsheet.engine.actions.action import Action, AimedAction, TableAction
from recordsheet.engine.actions.odds import Forecaster, Odds
from recordsheet.engine.actions.procedure import Draft, Procedure, throw, verdict
from recordsheet.engine.dice.requests import Answers, Roll, dice
from recordsheet.engine.game import Game
from recordsheet.engine.state import battle
from recordsheet.engine.state.battle import Moment, Unit
from recordsheet.engine.state.fields import Field, attribute, no_such_field
from recordsheet.engine.state.house_rules import HIDE_ODDS, HouseRule
from recordsheet.engine.state.score import is_decided
from recordsheet.text.limits import Count

# These bounds guard the files, the spreadsheets and the sheet alike.
Aim = Annotated[int, Meta(ge=1, le=6)]
Warmth = Annotated[int, Meta(ge=1, le=10)]


class Kid(Unit, frozen=True, kw_only=True):
    aim: Aim
    warmth: Warmth
    hits: Count = 0

    @property
    def survives(self) -> bool:
        return self.hits < self.warmth

    @property
    def strength(self) -> float:
        return max(0, 1 - self.hits / self.warmth)

    def undamaged(self) -> Self:
        return self.but(hits=0)


class HouseRules(battle.HouseRules, frozen=True, kw_only=True):
    packed_snow: bool = False


class Battle(battle.Battle[Kid], frozen=True, kw_only=True):
    house_rules: HouseRules = HouseRules()
    turn: int = 1

    def standing_sides(self) -> set[str]:
        return {kid.side for kid in self.units.values() if kid.survives}


class Fire(AimedAction, frozen=True, kw_only=True, tag="fire"):
    pass


class EndTurn(TableAction, frozen=True, kw_only=True, tag="end turn"):
    pass


class AddKids(Action, frozen=True, kw_only=True, tag="add"):
    units: tuple[Kid, ...]


def damage_of_a_hit(battle: Battle) -> int:
    return 2 if battle.house_rules.packed_snow else 1


def fire(draft: Draft[Battle], action: Fire) -> Procedure[str]:
    kid, target = draft.battle.unit(action.unit), draft.battle.unit(action.target)
    if not kid.survives:
        draft.warn(f"{kid.name} has gone home.")
    die = yield from throw(Roll("hit", "To hit, 1d6", f"{kid.name} needs {kid.aim} or more.", dice("hit", 1, 6)))
    hit = yield from verdict("hits", "It hits", die.total >= kid.aim)
    damage = damage_of_a_hit(draft.battle) if hit else 0
    after = target.but(hits=min(target.warmth, target.hits + damage))
    draft.put(after)
    # The report counts these three facts.
    draft.facts.update(hit=hit, damage=damage, kill=target.survives and not after.survives)
    return f"{kid.name} {'hits' if hit else 'misses'} {target.name}."


def end_turn(draft: Draft[Battle], action: EndTurn) -> str:
    battle = draft.battle
    draft.battle = battle.but(is_over=True) if is_decided(battle) else battle.but(turn=battle.turn + 1)
    return f"Turn {battle.turn} ends."


def field(battle: Battle, kid: Kid, key: str) -> Field[Kid]:
    if key not in {"name", "side", "aim", "warmth", "hits"}:
        raise no_such_field(key)
    return attribute(key, kid, key, lambda changed: changed, built=key != "hits")


def odds(battle: Battle, action: Action, answers: Answers) -> Odds | None:
    if not isinstance(action, Fire):
        return None
    hit = (7 - battle.unit(action.unit).aim) / 6
    target, damage = battle.unit(action.target), damage_of_a_hit(battle)
    kill = hit if target.survives and target.hits + damage >= target.warmth else 0
    headlines = [("to hit", hit), ("sent home", kill)]
    return Odds(headlines, hit=hit, kill=kill, damage=hit * damage, json={"hit": hit, "kill": kill})


SNOWBALL = Game(
    key="snowball",
    title="Snowball",
    rules=1,
    battle_type=Battle,
    attack=Fire,
    procedures={
        **edits.PROCEDURES,
        Fire: fire,
        EndTurn: end_turn,
        AddKids: lambda draft, action: edits.add_units(draft, action.units),
    },
    field=field,
    summary=lambda kid: {"Hits": str(kid.hits)},
    moment=lambda battle: Moment(period="turn", number=battle.turn),
    forecaster=lambda: Forecaster(odds, lambda battle, action: (), kill_name="sent home", damage_name="hits"),
    house_rules=(HouseRule("packed_snow", "Packed snow", "Every hit counts as two."), HIDE_ODDS),
)
