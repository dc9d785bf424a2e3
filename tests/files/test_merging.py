"""A file that is saved again says the new figures and keeps its comments, however oddly it was laid out."""

import tomllib
from random import Random

import pytest

from recordsheet.files.merging import merged_toml
from recordsheet.files.toml import ByName

KEYS = ['name = "a"', "armor.front = 1", "armor.rear = 2", "move = {a = 1}", "move.b.c = 2", "# mine", "weapons = []"]
SECTIONS = [
    "[armor]\nfront = 1",
    "[armor.extra]\nq = 1",
    "[move]\na = 2",
    "[move.b]\nc = 1",
    '[[weapons]]\nname = "g"',
    '[[weapons]]\nname = "h"\nammo.he = 1',
    "[weapons.ammo]\nhe = 2",
    '[[weapons.modes]]\nname = "m"',
    '[[items]]\nname = "i"',
]


def odd_file(rng):
    while True:
        text = "\n".join(rng.sample(KEYS, rng.randint(0, 4)) + rng.sample(SECTIONS, rng.randint(0, 4)))
        try:
            tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            continue
        return text + rng.choice(["", "\n"])


def new_figures(rng):
    def some(**keys):
        return {key: value for key, value in rng.sample(list(keys.items()), len(keys)) if rng.random() < 0.7}

    rows = [{"name": "m" * rng.choice([1, 120])}]
    names = rng.sample("ghk", rng.randint(0, 3))
    weapons = [{"name": name} | some(ammo=ByName(some(he=1, ap=2)), range=3, modes=rows) for name in names]
    armor = some(front=1, rear=3, extra=some(q=1, z={"y": 2}), layers=rows)
    return some(name="a", cost=2, armor=armor, move=some(a=1, b={"c": 2}), weapons=weapons, items=[{"name": "i"}])


@pytest.mark.slow
def test_any_layout_takes_any_figures_and_keeps_its_comment():
    rng = Random(1)
    for _ in range(600):
        old, figures = odd_file(rng), new_figures(rng)
        new = merged_toml(old, figures)
        assert tomllib.loads(new) == figures, old
        assert ("# mine" in new) == ("# mine" in old)
