"""An umpire's scenario for each game, in which every secret has words that appear nowhere else."""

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
