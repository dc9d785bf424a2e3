"""Answers what the rules ask in mid-action: who gets a chit, and how many PAM shots and Marks to fire."""

from math import ceil

from recordsheet.engine.dice.requests import Choice
from recordsheet.games.shellshock.rules import defences
from recordsheet.games.shellshock.rules.aim import Attack, Shot, aim, is_lucky
from recordsheet.games.shellshock.rules.battle import Battle
from recordsheet.games.shellshock.rules.unit import REACTION_CHIT, Unit
from recordsheet.games.shellshock.solo.gunnery import only_strikes
from recordsheet.games.shellshock.solo.steering import speeds
from recordsheet.solo.situation import Asked, Situation

_PAM_SHOTS_FOR_A_MISSILE = 3
_POINTS_OF_A_POOR_MARK = 2


def unit_for_chit(situation: Situation[Battle], asked: Asked[Battle], choice: Choice) -> int:
    """The later the chit, the more its unit gains from seeing the others move."""
    battle = situation.battle
    chit = asked.answers.values.get(choice.key.replace("place", "chits"), 1)
    lateness = 1 if chit == REACTION_CHIT else (chit - 1) / len(battle.in_play())
    units = sorted(map(battle.unit, choice.options), key=lambda unit: _need_to_move_late(battle, unit))
    return units[min(len(units) - 1, int(lateness * len(units)))].id


def _need_to_move_late(battle: Battle, unit: Unit) -> tuple[bool, int]:
    return only_strikes(battle, unit) and not unit.immobile, speeds(unit)[-1]


def defence(situation: Situation[Battle], asked: Asked[Battle], choice: Choice) -> int | None:
    """Fire enough to be safe from this attack, and keep the rest if another could come."""
    attack, most = asked.action, max(choice.options)
    if not isinstance(attack, Attack):
        return most
    battle = asked.battle
    if battle.unit(attack.target).damage.destroyed:
        return 0
    missiles, pods, _ = defences.by_defence(aim(attack, battle))
    if choice.key == "pam":
        enough = _PAM_SHOTS_FOR_A_MISSILE * len(missiles)
    else:
        enough = ceil(_rocket_points(asked, pods) / _POINTS_OF_A_POOR_MARK) + 1
    kind = "missile" if choice.key == "pam" else "rocket pod"
    enemies = (unit for unit in battle.in_play() if not battle.are_friends(unit.side, situation.side))
    more_to_come = any(
        unit.masked or any(each.weapon.kind == kind and not unit.unfit(each) for each in unit.barrels())
        for unit in enemies
    )
    return min(most, enough) if more_to_come else most


def _rocket_points(asked: Asked[Battle], pods: list[Shot]) -> int:
    faces = [asked.answers.values.get(f"hit:{die}", 0) for die in (1, 2)]
    return sum(defences.pooled(pods, lucky=is_lucky(faces)))
