"""Plays script steps without the window, so that a rule's test reads like a page of a game."""

from pathlib import Path

from msgspec.structs import replace
from reading import worded

from recordsheet.files.library.library import BUILT_IN
from recordsheet.files.scripts.opening import identify
from recordsheet.files.scripts.playback import Playback
from recordsheet.files.scripts.script import read_script, read_step
from recordsheet.files.toml import read_toml
from recordsheet.games.ultracombat.files.output import unit_json

DATA = Path(__file__).parents[1] / "data"


def played(name):
    playback = Playback(identify(str(name), BUILT_IN))
    playback.play_all()
    return playback


class Table:
    def __init__(self, game, units, **keys):
        self.script = read_script({"game": game, "units": units, **keys}, DATA / "test.toml", BUILT_IN, "test")
        self.playback = Playback(self.script)
        self.history = self.playback.history

    @property
    def battle(self):
        return self.history.battle

    def __getitem__(self, name):
        return next(unit for unit in self.battle.units.values() if unit.name == name)

    def plan(self, do, **keys):
        return self.playback.plan(read_step(self.script.files, {"do": do, **keys}), self.battle)

    def step(self, do, **keys):
        done = self.playback.script.steps[: len(self.playback.positions)]
        self.playback.script = replace(self.script, steps=(*done, read_step(self.script.files, {"do": do, **keys})))
        self.playback.play_step()
        return worded(self.history[-1])

    def edit(self, unit, field, value):
        return self.step("edit", unit=unit, field=field, value=value)


class Duel(Table):
    """Red fires at Blue. Both are Badgers, and Red also has a test gun of any D/S/P that hits on 10."""

    def __init__(self, gun=(0, 0, 1), red=(), blue=(), target=(), **house_rules):
        badger = read_toml(DATA / "badger.toml")
        firer = badger | {
            "name": "Firer",
            "weapons": [*badger["weapons"], {"name": "Gun", "class": "ballistic", "dsp": list(gun)}],
        }
        built = {key: value for key, value in (badger | dict(target)).items() if value is not None}
        units = [
            {"name": "Red", "side": "North", "design": "Firer", **dict(red)},
            {"name": "Blue", "side": "South", "design": "Badger", **dict(blue)},
        ]
        super().__init__("shellshock", units, designs=[firer, built], house_rules=house_rules)

    def fire(self, dice=(), **keys):
        shot = {"unit": "Red", "target": "Blue", "facing": "front", "range": 0, "weapons": ["Gun"]}
        return self.step("fire", **shot | keys, dice={"hit": [9, 9], **dict(dice)})

    def hit(self, dice=(), **keys):
        """With damage dice of 1, so that the gun's D/S/P is the blow."""
        return self.fire({"damage": [1, 1, 1], **dict(dice)}, **keys)


class Skirmish(Table):
    """Red's veterans, with their NCO, against Blue's patrol and its carrier."""

    def __init__(self, patrol=(), carrier=(), penetration=6, **house_rules):
        units = [
            {"name": "NCO", "side": "Red", "quality": "veteran", "rank": "nco", "figures": ["AK12"]},
            {"name": "Team", "side": "Red", "quality": "veteran", "figures": ["PKP", "AK12+UGL", "DMR", "Gun+AK12"]},
            {"name": "Patrol", "side": "Blue", "figures": ["M4", "M4", "M240"], **dict(patrol)},
            {"name": "Carrier", "side": "Blue", "vehicle": {"armor": 4, **dict(carrier)}},
            {"name": "Rider", "side": "Blue", "figures": ["M4"], "aboard": "Carrier"},
        ]
        gun = {"name": "Gun", "ap": 1, "dice": 2, "penetration": penetration}
        super().__init__("ultracombat", units, weapons=[gun], house_rules=house_rules)

    def fire(self, weapons=("AK12",), target="Patrol", keys=(), **dice):
        return self.step("fire", unit="Team", target=target, weapons=list(weapons), dice=dice, **dict(keys))

    def shell(self, hit=(5, 19), keys=(), **dice):
        return self.fire(["Gun"], "Carrier", keys, hit=list(hit), **dice)

    def spot(self, face, **keys):
        return self.step("spot", unit="Team", target="Patrol", dice={"spot": face}, **keys)

    def state(self, name="Patrol"):
        return tuple(unit_json(self[name]).values())
