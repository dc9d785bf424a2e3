"""A small game file with every kind of figure, and scripts for it."""

GAME = """
[game]
name = "Barges"
phases = ["Row", "Shoot"]
out = "hull.left == 0"
cost = "hull.size + sum(gun.shots for gun in guns)"
simultaneous = true
end_of_turn = '''
if unit.leaks > 0:
    roll flood = unit.leaks d6, count die >= 4
    mark flood on unit.hull
'''

[sheet]
motto = { text = "" }
crew = { choice = ["steady", "tipsy", "sharpshooters"], secret = true }
aim = { formula = "1 if crew == \\"sharpshooters\\" else 0" }
leaks = { number = 0, min = 0, max = 2 }
sail = { switch = false }
plates = { track = 2 }
hull = { track = 6, rows = 2 }
pace = { formula = "3 - hull.rows_lost" }
guns = { list = { shots = { number = 1 }, powder = { track = 3 } } }

[dice]
omen = ["gull", "gull", "eel"]
swing = [-1, 0, 0, 1]

[actions.shoot]
phase = "Shoot"
target = "enemy"
per_turn = 1
ask = { far = { number = 0 }, guns = { some_of = "unit.guns" } }
rules = '''
needs = 4 + far - unit.aim
for gun in guns:
    mark 1 on gun.powder
    roll hits = gun.shots d6, reroll if die == 1, count die >= needs
    mark hits on target.plates then target.hull
'''

[actions.strike]
target = "enemy"
rules = '''
target rolls luck = 2 omen, count die == "eel"
if luck > 0:
    target chooses part from target.guns
    part.lost = true
    target.leaks = target.leaks + 5
    say "{unit} spikes the {part} of {target}, crying {unit.motto}"
'''

[actions.drift]
phase = "Row"
rules = '''
roll way = 2 swing + unit.pace / 2
say "{unit} drifts {way}"
'''

[[designs]]
name = "Scow"
guns = [{ name = "Fore", shots = 2 }, { name = "Aft" }]

[[examples]]
title = "One hit"
units = [{ name = "A", side = "X", design = "Scow" }, { name = "B", side = "Y" }]
steps = [{ do = "shoot", unit = "A", target = "B", dice = { hits = [4, 2, 3] } }]
expect = { B = { plates = 1 } }
"""

SET_UP = """
game = "barges.toml"
units = [
    { name = "Otter", side = "Mill", design = "Scow", crew = "sharpshooters", motto = "{unit} <b>" },
    { name = "Pike", side = "Weir", design = "Scow" },
]
"""


def script(folder, *steps, game=GAME):
    """Write the game and a script with these steps, each the inside of a TOML table."""
    (folder / "barges.toml").write_text(game, "utf-8")
    path = folder / "race.toml"
    path.write_text(SET_UP + "steps = [" + ", ".join(f"{{ {step} }}" for step in steps) + "]", "utf-8")
    return path


def shot(dice, more=""):
    return f'do = "shoot", unit = "Otter", target = "Pike", dice = {{ hits = {dice} }}{more}'
