"""Random but plausible play in each game, for the tests that hold for all of them."""

from recordsheet.engine.actions.edits import Edit
from recordsheet.engine.actions.procedure import app_dice
from recordsheet.engine.log.history import History
from recordsheet.files.games import files_for
from recordsheet.files.library.library import BUILT_IN
from recordsheet.files.scripts.opening import identify
from recordsheet.games.shellshock.rules.aim import Attack, WeaponChoice
from recordsheet.games.shellshock.rules.attack import HoldFire
from recordsheet.games.shellshock.rules.design import FACINGS
from recordsheet.games.shellshock.rules.initiative import Initiative
from recordsheet.games.shellshock.rules.movement import Move
from recordsheet.games.shellshock.rules.turn import EndTurn
from recordsheet.games.ultracombat.rules import activation
from recordsheet.games.ultracombat.rules.aim import Attack as Volley
from recordsheet.games.ultracombat.rules.orders import KINDS, Order
from recordsheet.games.ultracombat.rules.sides import UseCard
from recordsheet.games.ultracombat.rules.spotting import Spot


def shellshock_action(battle, rng):
    unit, target = rng.sample(list(battle.units.values()), 2)
    barrels = rng.sample(unit.barrels(), rng.randint(1, min(3, len(unit.barrels()))))
    attack = Attack(
        unit=unit.id,
        seat=rng.choice(unit.seats),
        target=target.id,
        facing=rng.choice(FACINGS),
        range=rng.uniform(0, 30),
        weapons=tuple(WeaponChoice(barrel=barrel.key) for barrel in barrels),
        spread=rng.randint(0, 1),
    )
    others = [
        Move(unit=unit.id, speed=rng.randint(0, 12), turns_after=(1.0, 2.5)[: rng.randint(0, 2)]),
        Edit(unit=unit.id, field="armor.front", text="-7"),
        Edit(unit=unit.id, field="piloting", text=str(rng.randint(0, 6))),
        Edit(unit=unit.id, field=f"crossed.{rng.randint(1, 100)}", text="yes"),
        HoldFire(unit=unit.id),
        EndTurn(),
        Initiative() if any(unit.in_play for unit in battle.units.values()) else EndTurn(),
    ]
    return attack if rng.random() < 0.6 else rng.choice(others)


def ultracombat_action(battle, rng):
    element, other = rng.sample(list(battle.units.values()), 2)
    barrels = rng.sample(element.barrels(), rng.randint(1, min(4, len(element.barrels()))))
    volley = Volley(unit=element.id, target=other.id, weapons=tuple(b.key for b in barrels), aim=rng.randint(0, 1))
    others = [
        Spot(unit=element.id, target=other.id, modifiers=("concealed",)),
        Order(unit=element.id, order=rng.choice(KINDS), other=other.id),
        Edit(unit=element.id, field="suppression", text="+1"),
        activation.Pick(units=(element.id, other.id)),
        activation.Done(),
        activation.EndPhase(),
        UseCard(side=element.side, name="Defence", play=rng.random() < 0.5),
    ]
    return volley if rng.random() < 0.5 else rng.choice(others)


ACTIONS = {"shellshock": shellshock_action, "ultracombat": ultracombat_action}


def example(game):
    return History(files_for(game).game, identify(files_for(game).example, BUILT_IN).start)


def play_one(history, rng):
    return history.play(ACTIONS[history.game.key](history.battle, rng), supply=app_dice(rng))
