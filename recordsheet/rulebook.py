"""Everything that a small game imports. It loads neither Qt nor numpy."""

from recordsheet.engine.actions.action import (
    Action,
    AimedAction,
    ModifiedAction,
    SideAction,
    TableAction,
    UnitAction,
    UnitId,
)
from recordsheet.engine.actions.procedure import Draft, Procedure, choose, throw, verdict
from recordsheet.engine.actions.table_rules import table_modifier
from recordsheet.engine.basic.game import basic_game
from recordsheet.engine.basic.turns import BasicBattle, EndTurn, end_turn
from recordsheet.engine.basic.unit import BasicUnit, Figure, Marker, Track
from recordsheet.engine.dice.requests import Choice, Die, Roll, dice
from recordsheet.engine.state.battle import HouseRules
from recordsheet.engine.state.house_rules import HouseRule
from recordsheet.text.errors import Refusal
from recordsheet.text.limits import Count, Inches, Label, Modifier
from recordsheet.text.messages import Message, list_of, say, sentences

__all__ = [
    "Action",
    "AimedAction",
    "BasicBattle",
    "BasicUnit",
    "Choice",
    "Count",
    "Die",
    "Draft",
    "EndTurn",
    "Figure",
    "HouseRule",
    "HouseRules",
    "Inches",
    "Label",
    "Marker",
    "Message",
    "ModifiedAction",
    "Modifier",
    "Procedure",
    "Refusal",
    "Roll",
    "SideAction",
    "TableAction",
    "Track",
    "UnitAction",
    "UnitId",
    "basic_game",
    "choose",
    "dice",
    "end_turn",
    "list_of",
    "say",
    "sentences",
    "table_modifier",
    "throw",
    "verdict",
]
