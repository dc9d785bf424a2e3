from random import Random

import pytest
from random_play import example, play_one
from reading import worded

from recordsheet.files.games import files_for
from recordsheet.files.library.library import BUILT_IN
from recordsheet.files.scripts.forces import survivors, write_force
from recordsheet.files.scripts.opening import identify
from recordsheet.files.scripts.playback import Playback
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


def test_a_weapon_that_a_script_hands_out_has_the_figures_of_the_library_or_the_script(tmp_path):
    script = tmp_path / "script.toml"
    script.write_text(
        'game = "ultracombat"\nweapons = [{name = "Sten", dice = 3}]\n'
        'units = [{name = "A", side = "Red", figures = ["M4"]}]\n'
        'steps = [{do = "edit", unit = "A", field = "figures.1.weapons", value = "RPG18+Sten"}]'
    )
    playback = Playback(identify(str(script), BUILT_IN))
    playback.play_all()
    weapons = {weapon.name: weapon for weapon in playback.history.battle.unit(1).weapons}
    assert (weapons["RPG18"].penetration, weapons["Sten"].dice, worded(playback.history[0]).warnings) == (20, 3, ())


def test_a_store_that_a_script_loads_by_an_edit_is_the_librarys(tmp_path):
    script = tmp_path / "script.toml"
    script.write_text(
        'game = "shellshock"\nunits = [{name = "A", side = "Red", design = "Mason"}, '
        '{name = "B", side = "Red", design = "Mason", stores = ["Type V"]}]\n'
        'steps = [{do = "edit", unit = "A", field = "stores.1.on.1", value = "Type V"}]'
    )
    playback = Playback(identify(str(script), BUILT_IN))
    playback.play_all()
    edited, loaded = playback.history.battle.units.values()
    assert edited.stores == loaded.stores and edited.stores[0].dsp
