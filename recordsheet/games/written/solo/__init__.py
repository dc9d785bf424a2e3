"""The solo opponent's advice for a written game."""

from typing import Any

from recordsheet.engine.actions.action import Action
from recordsheet.games.written.rules.battle import ActionAt, Battle
from recordsheet.games.written.rules.game import WrittenGame
from recordsheet.games.written.rules.language.usage import MODIFIER
from recordsheet.games.written.rules.unit import Row, WrittenUnit
from recordsheet.games.written.solo.trials import WrittenTrials
from recordsheet.solo.general import GeneralAdvice
from recordsheet.solo.situation import Situation


class WrittenAdvice(GeneralAdvice):
    def phase(self, battle: Battle) -> int:
        return battle.place_of(battle.phase)

    def actors(self, situation: Situation[Any]) -> list[WrittenUnit]:
        battle: Battle = situation.battle
        own = (unit for unit in battle.units.values() if unit.side == situation.side)
        return [unit for unit in own if battle.can_act(unit) and not battle.has_surrendered(unit)]

    def with_modifier(self, action: Action, modifier: int) -> Action:
        if isinstance(action, ActionAt) and MODIFIER in action.definition.ask:
            return action.but(asked=action.asked | {MODIFIER: modifier})
        return super().with_modifier(action, modifier)

    def without_secrets(self, battle: Battle, side: str) -> Battle:
        covered = [unit for unit in battle.units.values() if unit.covered]
        return battle.with_units(map(_with_usual_secrets, covered)) if covered else battle


def _with_usual_secrets(unit: WrittenUnit) -> WrittenUnit:
    """Put the sheet's defaults in place of its secret figures. Everybody can see whether it is out."""
    usage = unit.usage

    def public(part: WrittenUnit | Row, within: str) -> dict[str, object]:
        tables: dict[str, dict[str, Any]] = {"built": part.built, "changed": part.changed, "marked": part.marked}
        return {
            name: {key: value for key, value in table.items() if not usage.is_secret(within, key)}
            for name, table in tables.items()
        }

    rows = tuple(row.but(**public(row, row.of)) for row in unit.rows if not usage.is_secret("", row.of))
    blank = unit.but(**public(unit, ""), rows=rows, joined_at=None)
    return blank.withdrawing(True) if unit.is_out and not blank.is_out else blank


def make(game: WrittenGame) -> WrittenAdvice:
    return WrittenAdvice(WrittenTrials(game), game.definition.phases)
