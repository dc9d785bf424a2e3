from random import Random

import pytest
from random_play import example, play_one

from recordsheet.files.forces import survivors, write_force
from recordsheet.files.games import GAME_KEYS, files_for
from recordsheet.files.library import BUILT_IN
from recordsheet.files.opening import identify


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("game", GAME_KEYS)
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
