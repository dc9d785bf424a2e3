"""Battles and designs of a game file, in any number."""

from functools import cache
from itertools import count
from random import Random

from barges import GAME

from recordsheet.engine.actions.procedure import app_dice
from recordsheet.engine.basic.turns import EndTurn
from recordsheet.engine.log.history import History
from recordsheet.files.games import files_for
from recordsheet.files.library.library import Library
from recordsheet.games import key_of_text

_versions = count()
_LASTING = GAME.replace("track = 6", "track = 200").replace(", secret = true", "")  # A secret would hide the odds.


def set_up(units):
    files = files_for(key_of_text(_LASTING))
    (design,) = files.designs
    fleet = (files.units_of(design, key, "AB"[key % 2])[0].but(name=f"Scow {key}") for key in range(1, units + 1))
    return History(files.game, files.game.battle_type().with_units(fleet))


def playing(units, entries):
    """Each unit shoots at the next, and then the turn ends."""
    history, dice = set_up(units), app_dice(Random(1))
    while len(history) < entries:
        unit = (len(history) + 1) % (units + 1)
        history.play(history.game.attack(unit=unit, target=unit % units + 1) if unit else EndTurn(), supply=dice)
    return history


played = cache(playing)


def reading(designs):
    """Give the work of reading a game file with so many designs, and listing them. No two texts are the same."""
    more = "".join(
        f'[[designs]]\nname = "Boat {number}"\nhull = 8\nguns = [{{ name = "Fore", shots = 2 }}]\n'
        for number in range(designs - 1)
    )

    def read():
        assert len(Library().listings(key_of_text(f"{GAME}{more}# {next(_versions)}"))) == designs

    return read
