"""A short scenario for each game, in which every secret has words that appear nowhere else."""

BRIEFINGS = {"North": "The ford is mined.", "South": "Fog comes at dusk."}
OBJECTIVES = {"North": ("Silence the courier", "317 points"), "South": ("Burn the orchard", "419 points")}

UMPIRES_SECRETS = """
umpire_notes = "The miller informs."
events = [
  { turn = 1, side = "South", text = "A runner comes." },
  { turn = 2, side = "South", text = "The radio dies." },
  { turn = 1, secret = true, text = "The mines are live." },
  { turn = 50, text = "The dam bursts." },
]"""

_SCENARIO = """
format = 1
game = "{game}"
title = "The ford"
turns = 2
sides = [
  {{ name = "North", player = "Blue", briefing = "{North}"{north_cards} }},
  {{ name = "South", briefing = "{South}"{south_cards} }},
]
objectives = [
  {{ name = "Hold the ford", points = 2, each_turn = true }},
  {{ name = "Silence the courier", side = "North", points = 317, secret = true, destroy = "Bravo" }},
  {{ name = "Burn the orchard", side = "South", points = 419, secret = true }},
]
"""
_ELEMENTS = {"Alpha": "average", "Able": "veteran", "Bravo": "average", "Baker": "average"}


def _unit(name, rest):
    return f'[[units]]\nname = "{name}"\nside = "{"North" if name[0] == "A" else "South"}"\n{rest}\n'


def script_for(folder, game):
    if game == "shellshock":
        cards = {"north_cards": "", "south_cards": ""}
        units = [_unit(name, 'design = "Wallace"\ngunnery = 8') for name in ("Alpha", "Bravo", "Baker")]
    else:
        cards = {"north_cards": ", cards = 2", "south_cards": ", cards = 1"}
        units = [_unit(name, f'quality = "{quality}"\nfigures = ["AK12"]') for name, quality in _ELEMENTS.items()]
    path = folder / f"{game}.toml"
    path.write_text(_SCENARIO.format(game=game, **BRIEFINGS, **cards) + "".join(units))
    return path


HIDDEN = {"North": "Ambusher", "South": "Bushwhacker"}


def hiding_script_for(folder, game, sides=tuple(HIDDEN)):
    """Give that scenario with a reserve hidden by each of these sides, and objectives that name South's."""
    path = script_for(folder, game)
    kit = 'design = "Prescott-9t"' if game == "shellshock" else 'figures = ["L85A2", "L85A2"]'
    text = path.read_text() + "".join(_unit(HIDDEN[side], f"{kit}\narrives = 1\nhidden = true") for side in sides)
    if "South" in sides:
        hunts = """
  { name = "Hunt Bushwhacker", points = 5, destroy = "Bushwhacker" },
  { name = "Trap Bushwhacker", side = "North", points = 7, secret = true, destroy = "Bushwhacker" },"""
        text = text.replace("419, secret = true },", f"419, secret = true }},{hunts}")
    path.write_text(text)
    return path


# An umpire's scenario

NOTES, FOR_NORTH, FOR_UMPIRE, LATER = "The miller informs.", "HQ wants you back.", "Mortars are due.", "The dam bursts."
STORY, RULES, FIRST, SECOND = "A patrol is missing.", "Nobody swims.", "A dog barks.", "The fog lifts."
END_TURN = {"shellshock": "end turn", "ultracombat": "end phase"}

_KITS = {"shellshock": 'design = "Wallace"', "ultracombat": 'quality = "average", figures = ["M4", "M4", "M4"]'}


def umpired_file(folder, game, steps=""):
    path = folder / "mill.toml"
    path.write_text(f"""
game = "{game}"
title = "The mill"
turns = 4
story = "{STORY}"
special_rules = "{RULES}"
umpire_notes = "{NOTES}"
sides = [{{ name = "North", briefing = "Find them." }}, {{ name = "South", briefing = "Lie low." }}]
events = [
    {{ turn = 3, text = "{LATER}" }},
    {{ turn = 1, text = "{FIRST}" }},
    {{ turn = 2, text = "{SECOND}" }},
    {{ turn = 2, side = " north", text = "{FOR_NORTH}" }},
    {{ turn = 2, secret = true, text = "{FOR_UMPIRE}" }},
]
units = [
    {{ name = "Alpha", side = "North", {_KITS[game]} }},
    {{ name = "Picket", side = "South", {_KITS[game]} }},
]
steps = [{steps}]
""")
    return path


def found_in(text):
    return {words for words in (NOTES, FOR_NORTH, FOR_UMPIRE, LATER, FIRST, SECOND) if words in text}
