"""The types are made at run time, as they would be for a game that is read from a file."""

from pathlib import Path
from typing import Literal

from msgspec import defstruct

from recordsheet import rulebook
from recordsheet.rulebook import Choice, Count, Figure, Marker, Roll, Track, dice, say


def record(base, fields=(), tag=None, **attributes):
    return defstruct(base.__name__, fields, bases=(base,), tag=tag, kw_only=True, namespace=attributes)


Boat = record(
    rulebook.BasicUnit,
    [
        ("guns", Count),
        ("size", Literal["small", "large"], "small"),
        ("captain", rulebook.Label, ""),
        ("ram", bool, False),
        ("armor", Count, 4),
        ("hull", Count, 12),
        ("armor_lost", Count, 0),
        ("hull_lost", Count, 0),
        ("burning", bool, False),
        ("speed", Count, 0),
    ],
    sheet=(
        *(Figure(key, group="Ship") for key in ("guns", "size", "ram", "captain")),
        Figure("worth", "Points", "Ship"),
        Marker("speed", group="Condition"),
        Marker("burning", "On fire", "Condition"),
        Track("armor_lost", "Armor", "Condition", size="armor"),
        Track("hull_lost", "Hull", "Condition", size="hull"),
    ),
    worth=property(lambda boat: 5 * boat.guns + boat.hull),
)
Battle = record(rulebook.BasicBattle, [("units", dict[int, Boat], {})])
Broadside = record(
    rulebook.AimedAction,
    [
        ("range", rulebook.Inches),
        ("modifier", rulebook.Modifier, 0),
        ("shot", Literal["solid", "shell"], "solid"),
        ("hindrances", tuple[Literal["smoke", "swell"], ...], ()),
        ("raking", bool, False),
    ],
    "broadside",
)
Signal = record(rulebook.SideAction, [("to", tuple[rulebook.UnitId, ...]), ("words", rulebook.Label, "")], "signal")
Ram = record(rulebook.AimedAction, tag="ram")


def broadside(draft, action):
    """Each gun hits on 4 or more. Unless the target braces, the hits do a d6 more."""
    boat, target = draft.battle.unit(action.unit), draft.battle.unit(action.target)
    braces = yield from rulebook.choose(Choice("braces", say("Brace?"), {1: say("yes"), 0: say("no")}, 0))
    thrown = yield from rulebook.throw(Roll("hit", say("To hit"), "", dice("hit", boat.guns, 6)))
    damage = sum(face + action.modifier - len(action.hindrances) >= 4 for face in thrown.faces)
    if damage and not braces:
        damage += (yield from rulebook.throw(Roll("more", say("More damage"), "", dice("more", 1, 6)))).total
    through = max(0, damage - (target.armor - target.armor_lost))
    draft.put(target.marking("armor_lost", damage).marking("hull_lost", through))
    return say("{boat} does {damage} damage to {target}.", boat=boat, target=target, damage=damage)


def ram(draft, action):
    thrown = yield from rulebook.throw(Roll("ram", say("Ramming"), "", dice("ram", 1, 6), open_ended=True))
    draft.put(draft.battle.unit(action.target).marking("hull_lost", thrown.total))
    return say("{boat} rams.", boat=draft.battle.unit(action.unit))


def signal(draft, action):
    return say("{side} signals {boats}.", side=action.side, boats=rulebook.list_of(map(draft.battle.unit, action.to)))


def end_turn(draft, action):
    for boat in draft.battle.units.values():
        draft.put(boat.marking("hull_lost", int(boat.burning)))
    return (yield from rulebook.end_turn(draft, action))


ACTIONS = {Broadside: broadside, Ram: ram, Signal: signal, rulebook.EndTurn: end_turn}
GAME = rulebook.basic_game("gunboats", Battle, ACTIONS, worth_name="points", resources=Path(__file__).parent)
