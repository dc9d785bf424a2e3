import pytest

from recordsheet.games import check_game_file

GAME = """
[game]
name = "Carts"
[sheet]
load = { number = 0 }
wheels = { list = { size = { number = 1 } } }
[actions.bump]
TARGET
rules = '''
RULES
'''
[[examples]]
units = [
    { name = "A", side = "East" },
    { name = "B", side = "West", wheels = [{ name = "Wee" }, { name = "Big", size = 5 }, { name = "Huge", size = 9 }] },
]
steps = [{ do = "bump", unit = "A", target = "B", choices = { CHOICES } }]
expect = { B = { load = LOAD } }
"""
LOSE = "for each in target.wheels:\n    each.lost = each.size > 1\n"


def checked(folder, rules, load=0, choices="", target='target = "enemy"'):
    text = GAME.replace("RULES", rules).replace("LOAD", str(load)).replace("CHOICES", choices).replace("TARGET", target)
    (folder / "carts.toml").write_text(text, "utf-8")
    return check_game_file(folder / "carts.toml", None)


@pytest.mark.parametrize(
    ("rules", "choices", "load"),
    [
        ("choose w from target.wheels if w.size > 1\ntarget.load = w.size", "", 5),
        ("choose w from target.wheels if w.size > 1\ntarget.load = w.size", 'w = ["Huge"]', 9),
        ("choose w from target.wheels if w.size > 9\ntarget.load = w.size", "", 0),
        (LOSE + "choose w from target.wheels if w.lost\ntarget.load = w.size", "", 5),
        (LOSE + "choose w from target.wheels if W.Lost and w.size > 1\ntarget.load = w.size", 'w = ["Huge"]', 9),
        (LOSE + "choose w from target.wheels if w.size > 1\ntarget.load = w.size", "", 0),
        (LOSE + "choose w from target.wheels if w.size > 1 and not w.lost\ntarget.load = w.size", "", 0),
        (LOSE + 'choose w from target.wheels if w.size > target.wheels["Big"].lost\ntarget.load = w.size', "", 0),
        ('target chooses plan from ["hold", "run"]\ntarget.load = 1 + (plan == "run")', "", 1),
        ('target chooses plan from ["hold", "run"]\ntarget.load = 1 + (plan == "run")', 'plan = ["RUN"]', 2),
        ("choose spent from [2, 4]\ntarget.load = spent", 'spent = ["4"]', 4),
        ("target.load = remainder(17, 5)", "", 2),
        ("target.load = 1 +  # why\n    # and why\n    2\n    + 4", "", 7),
        ("if true and\n    1 < 2:\n    target.load = max(1,\n        3)", "", 3),
    ],
)
def test_the_rules_come_out_as_written(tmp_path, rules, choices, load):
    lines, status = checked(tmp_path, rules, load, choices)
    assert status == 0, lines


@pytest.mark.parametrize(
    ("rules", "advice"),
    [
        ('choose plan from ["hold", "run"]\ntarget.load = 1 + (plan == "rum")', "Write hold or run"),
        ("choose w from target.wheels if w.sise > 1", "size"),
        ("choose w from target.load if true", "a list is needed"),
        ("target.load = remainder(3)", "takes two numbers"),
        ("target.load = remainder(3, target.load)", "divided by 0"),
        ("target.load = 1 +\nunit.load = 2", "Something is missing"),
    ],
)
def test_a_mistake_is_explained(tmp_path, rules, advice):
    lines, status = checked(tmp_path, rules)
    assert status == 2 and advice in lines[0]


def test_only_an_action_with_a_target_can_ask_it_to_choose(tmp_path):
    assert "has no target" in checked(tmp_path, 'target chooses plan from ["hold"]', target="")[0][0]
