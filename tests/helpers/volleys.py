"""A game file with one attack, for trying the odds, and the same attack in icepool."""

import json
from itertools import product

import icepool

from recordsheet.engine.dice.requests import Answers
from recordsheet.files.disk import home
from recordsheet.files.library.library import Library
from recordsheet.files.scripts.opening import identify
from recordsheet.files.scripts.playback import Playback
from recordsheet.games.written.files.shelf import GAMES, key_of_file
from recordsheet.games.written.rules.language.definition import SwitchFigure

_GAME = """
[game]
name = "Volleys"
out = "hull.left == 0"

[sheet]
skill = {{ number = 3 }}
armor = {{ track = 2 }}
hull = {{ track = 60 }}
guns = {{ list = {{ power = {{ number = 1 }}, ammo = {{ track = 2 }} }} }}

[dice]
halves = [0.5, 1, 1.5]
wide = [1, 1000, 1000000]

[actions.attack]
target = "enemy"
rules = '''
{rules}
'''

[[designs]]
name = "First"
guns = [{{ name = "Bow" }}, {{ name = "Stern" }}]

[[designs]]
name = "Second"
guns = [{{ name = "Bow" }}, {{ name = "Stern" }}]
"""
_SCRIPT = """
game = "game.toml"
units = [{{ name = "A", side = "X", design = "First" }}, {{ name = "B", side = "Y", design = "Second" }}]
steps = [{{ do = "attack", unit = "A", target = "{target}" }}]
"""
SIXTY_DICE = """\
roll hits = 60d6, count die >= unit.skill
roll wounds = hits d6, count die >= 4
target rolls saved = wounds d6, count die >= 5
mark wounds - saved on target.hull"""


def game_with(rules):
    return _GAME.format(rules=rules)


def script_for(folder, game, target="B"):
    (folder / "game.toml").write_text(game, "utf-8")
    (path := folder / "attack.toml").write_text(_SCRIPT.format(target=target), "utf-8")
    return path


def last_step(path):
    """Give a script's game, its first battle and its last action."""
    playback = Playback(script := identify(str(path), Library(home() / "library")))
    battle = playback.history.battle
    return playback.history.game, battle, playback.plan(script.steps[-1], battle)[0]


def odds_of(game, battle, action):
    return game.forecaster().odds(battle, action, Answers())


def sixty_dice_in_icepool():
    """Each die is made anew, since icepool keeps the sums that it has worked out."""
    hit, wound, unsaved = (icepool.Die([int(face >= needs) for face in range(1, 7)]) for needs in (3, 4, 3))
    return ((60 @ hit) @ wound) @ unsaved


def every_attack(path):
    """Give each action with a target, between every two of a game's designs, with its switches off and then on."""
    game = GAMES[key_of_file(path)]
    units = [
        f"{{ name = '{side}{place}', side = '{side}', design = {json.dumps(design.name)} }}"
        for side in "XY"
        for place, design in enumerate(game.definition.designs)
    ]
    (script := home() / "every design.toml").write_text(f"game = '{path}'\nunits = [{', '.join(units)}]", "utf-8")
    battle = Playback(identify(str(script), Library(home() / "library"))).history.battle
    sides = [[unit.id for unit in battle.units.values() if unit.side == side] for side in "XY"]
    for action in (action for action in game.own_actions if action.definition.target):
        switches = [key for key, ask in action.definition.ask.items() if isinstance(ask, SwitchFigure)]
        for unit, target, is_on in product(*sides, {False, bool(switches)}):
            yield game, battle, action(unit=unit, target=target, asked=dict.fromkeys(switches, is_on))
