"""Two battles that differ only in another side's secret get the same decisions."""

import pytest
from simulate import script_of
from solo_games import Alone
from table import Table

from recordsheet import games
from recordsheet.engine.state.scenario import Objective
from recordsheet.games.ultracombat.rules.activation import Pick
from recordsheet.games.ultracombat.rules.battle import Card
from recordsheet.solo.opponent import Opponent
from recordsheet.solo.steps import Act, Look, Seen, look_in

SCENARIOS = ("cold-ford", "market-square", "kings-barrow", "four-ways", "high-beacon", "coal-yard", "snowball")
STEPS = 70


def with_an_enemy(battle, side, place, **keys):
    """Add a copy of one of the units that began the game. `place` says which."""
    like = [unit for unit in battle.units.values() if not getattr(unit, "aboard", None)][place].undamaged()
    enemy = next(each for each in battle.sides() if each != side)
    return battle.with_unit(like.in_reserve(False).but(id=900, name=f"Secret {place}", side=enemy, **keys))


def hidden_reserve(battle, side, variant):
    if variant == 0:
        return battle
    battle = with_an_enemy(battle, side, -1)
    return battle.with_unit(battle.unit(900).hiding())


def blip(battle, side, variant):
    battle = with_an_enemy(battle, side, -1, unseen=True, hidden=False, arrives=0)
    own = next(unit for unit in battle.units.values() if unit.side == side)
    if variant and hasattr(own, "figures"):  # A blip's table can see how an element stands and moves.
        return battle.with_unit(battle.unit(900).but(name="Other", quality="elite"))
    if variant:
        under = battle.unit(900)
        other = own.undamaged().in_reserve(False).but(id=900, name="Other", side=under.side, unseen=True, arrives=0)
        played = {key: getattr(under, key) for key in ("activity", "in_play") if key in under.__struct_fields__}
        return battle.with_unit(other.but(blip=under.blip, hidden=False, **played))
    return battle


def secret_objective(battle, side, variant):
    enemy = next(each for each in battle.sides() if each != side)
    own = next(unit for unit in battle.units.values() if unit.side == side)
    goals = [Objective(id=90, name="Secret", points=50, side=enemy, secret=True, destroy=own.id)] * variant
    goals += [Objective(id=91, name="The umpire's", points=50, secret=True, destroy=own.id)] * variant
    return battle.but(scenario=battle.scenario.but(objectives=(*battle.scenario.objectives, *goals)))


def card(battle, side, variant):
    enemy = next(each for each in battle.sides() if each != side)
    return battle.but(cards=(*battle.cards, Card(side=enemy, name=("Ambush", "Sniper")[variant])))


def pick(battle, side, variant):
    """Have one or another of the enemy's elements wait as his pick. Only its quality is known to all."""
    waiting = [each for each in battle.to_activate() if each.side != side and each.id not in battle.active]
    alike = [each.id for each in waiting if each.quality == waiting[-1].quality]
    if not (battle.active and alike):
        return battle
    own = [key for key in battle.picked if battle.unit(key).side == side]
    return battle.but(picked=(*own, alike[-variant]))


def compare(game, secret):
    """Play on, and before each step put both forms of the secret to a new opponent."""
    side, kinds, has_differed = game.live.battle.sides()[0], set(), False
    for _ in range(STEPS):
        true, found = game.history.battle, []
        has_differed |= secret(true, side, 0) != secret(true, side, 1)
        for variant in (0, 1):
            game.history.battle = secret(true, side, variant)
            (situation,) = (puzzle := Opponent(game.live).puzzle(side)).situations
            decision = puzzle.solve()
            found.append((situation.battle, situation.knowledge, decision and decision.step))
        game.history.battle = true
        assert found[0] == found[1]
        kinds.add(type(found[0][-1]))
        game.step() or game.answer_for_the_table()
        if game.live.battle.is_over:
            break
    assert Act in kinds
    assert has_differed


@pytest.mark.slow
@pytest.mark.parametrize("secret", [hidden_reserve, blip, secret_objective])
@pytest.mark.parametrize("name", SCENARIOS)
def test_a_secret_that_every_game_has(monkeypatch, name, secret):
    monkeypatch.setitem(games.PACKAGES, "snowball", "snowball")
    kids = [{"name": "Mittens", "side": "Hill", "aim": 3}, {"name": "Scarf", "side": "Pond"}]
    compare(Alone(Table("snowball", kids, turns=9).script if name == "snowball" else script_of(name)), secret)


@pytest.mark.slow
@pytest.mark.parametrize("secret", [card, pick])
def test_ultracombats_own_secrets(secret):
    compare(Alone("market-square"), secret)


def test_it_picks_the_same_whatever_the_player_has_just_picked():
    picks = set()
    for place in range(3):
        game = Alone("market-square", **{script_of("market-square").start.sides()[0]: "steady"})
        own = [each for each in game.live.battle.to_activate() if each.side not in game.opponent.sides]
        game.live.pending.declare(Pick(units=(own[place].id,)), "the player")
        while not isinstance(getattr(step := game.opponent.decide().step, "action", None), Pick):
            game.step()
        picks.add(step.action)
    assert len(picks) == 1


GAME = """
[game]
name = "Masks"
out = "life.left == 0"
[sheet]
guard = { number = 3, secret = %s }
life = { track = 3 }
[actions.strike]
target = "enemy"
rules = '''
roll blow = d6
if blow > target.guard:
    mark 1 on target.life
'''
[[designs]]
name = "Mask"
"""


@pytest.mark.parametrize(("secret", "different"), [("true", 1), ("false", 2)])
def test_a_secret_figure_does_not_sway_it_as_an_open_one_does(tmp_path, secret, different):
    (path := tmp_path / "masks.toml").write_text(GAME % secret)
    decisions = []
    for guards in ((1, 5), (5, 1)):
        units = [
            {"name": f"Mask {n}", "side": "Gold", "design": "Mask", "guard": each} for n, each in enumerate(guards)
        ]
        game = Alone(Table(str(path), [*units, {"name": "Own", "side": "Iron", "design": "Mask"}]).script, Iron="bold")
        look = game.until(Look)
        game.opponent.take(look, Seen(look_in(look.step).candidates[0].target))
        decisions.append(repr((look.step, game.opponent.decide().step)))
    assert len(set(decisions)) == different
