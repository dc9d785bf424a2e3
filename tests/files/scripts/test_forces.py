from random import Random

import pytest
from random_play import example, play_one

from recordsheet.files.games import files_for
from recordsheet.files.library.library import BUILT_IN
from recordsheet.files.scripts.forces import survivors, write_force
from recordsheet.files.scripts.opening import identify
from recordsheet.games import game_keys


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("game", game_keys())
def test_survivors_saved_as_a_force_reopen_with_all_their_damage(tmp_path, game, seed):
    history, rng = example(game), Random(seed)
    for _ in range(25):
        play_one(history, rng)
    for side in history.battle.sides():
        force = survivors(history.battle, side)
        write_force(tmp_path / "force.toml", files_for(game), side, list(force.units.values()))
        reopened = identify(str(tmp_path / "force.toml"), BUILT_IN).start
        describe = [history.game.summary, files_for(game).unit_json]
        assert [[say(unit) for say in describe] for unit in reopened.units.values()] == [
            [say(unit) for say in describe] for unit in force.units.values()
        ]
