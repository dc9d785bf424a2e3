"""A script's `solo` step."""

import pytest

GIANTS = """
game = "furnace-giants"
modifiers = [{ name = "Smoke", value = 4 }]
units = [
    { name = "Tom", side = "Guild", design = "Bellwether" },
    { name = "Spark", side = "Union", design = "Stoker" },
    { name = "Ember", side = "Union", design = "Stoker" },
]
"""
FLEETS = """
game = "cloud-fleets"
units = [
    { name = "Tom", side = "Crown", design = "Frigate" },
    { name = "Spark", side = "League", design = "Cutter" },
    { name = "Ember", side = "League", design = "Cutter" },
]
"""


@pytest.fixture
def solo(cli, tmp_path):
    def play(sees, *flags, script=GIANTS, before=""):
        path = tmp_path / "solo.toml"
        path.write_text(f'{script}steps = [{before}{{ do = "solo", unit = "Tom", sees = [{sees}] }}]')
        return cli("play", path, "--json", *(flags or ("--seed", 1)))

    return play


def last(run):
    assert run.status == 0, run.err
    return run.json["steps"][-1]


@pytest.mark.parametrize("worse", ["range = 20", "range = 5, cover = true", "range = 5, modifiers = ['smoke']"])
@pytest.mark.parametrize("names", [("Spark", "Ember"), ("Ember", "Spark")])
def test_it_takes_the_better_shot(solo, worse, names):
    step = last(solo(f'{{ target = "{names[0]}", {worse} }}, {{ Target = "{names[1].lower()}", range = 5 }}'))
    assert (step["target"], step["warnings"]) == (names[1], [])


@pytest.mark.parametrize("sees", ["", '{ target = "Spark", range = 25 }', '{ target = "Tom", range = 1 }'])
def test_it_holds_its_fire_with_no_enemy_in_reach(solo, sees):
    step = last(solo(sees))
    assert (step["target"], step["text"]) == (None, "Tom holds its fire.")


def test_it_passes_over_a_wreck(solo):
    wreck = '{ do = "edit", unit = "Spark", field = "hull", value = 0 }, '
    sees = '{ target = "Spark", range = 1 }, { target = "Ember", range = 24 }'
    assert last(solo(sees, script=FLEETS, before=wreck))["target"] == "Ember"


def test_it_finishes_what_is_hurt(solo):
    hurt = '{ do = "edit", unit = "Ember", field = "hull", value = 2 }, '
    sees = '{ target = "Spark", range = 9 }, { target = "Ember", range = 9 }'
    assert last(solo(sees, script=FLEETS, before=hurt))["target"] == "Ember"


def test_it_fires_only_the_guns_that_bear(solo):
    assert last(solo('{ target = "Spark", range = 20, guns = ["upper deck"] }', script=FLEETS))["target"] is None
    assert last(solo('{ target = "Spark", range = 20, guns = ["chaser"] }', script=FLEETS))["target"] == "Spark"


def test_its_dice_come_from_the_seed(solo):
    sees = '{ target = "Spark", range = 5 }'
    runs = [solo(sees, "--seed", seed, script=FLEETS).out for seed in (1, 1, 2, 3, 4)]
    assert runs[0] == runs[1] and len(set(runs)) > 1
    assert "needs" in solo(sees, "--as", "Crown").err


@pytest.mark.parametrize(
    ("sees", "error"),
    [
        ("{ range = 3 }", '"target" is missing'),
        ('{ target = "Sparc" }', "Sparc"),
        ('{ target = "Spark", rang = 3 }', "rang"),
        ('{ target = "Spark", range = -1 }', "range"),
        ('{ target = "Spark", facing = "under" }', "under"),
        ('{ target = "Spark", modifiers = ["Fog"] }', "Fog"),
    ],
)
def test_a_mistake_is_named(solo, sees, error):
    run = solo(sees)
    assert run.status and "step 1: sees: no. 1" in run.err and error in run.err


def test_a_temper_is_read_in_any_case_and_a_wrong_one_is_named(solo):
    assert solo("", script=f'{GIANTS}sides = [{{ name = "Guild", solo = " Bold" }}]\n').status == 0
    wrong = solo("", script=f'{GIANTS}sides = [{{ name = "Guild", solo = "rash" }}]\n')
    assert '"rash" is not bold, careful or steady.' in wrong.err
