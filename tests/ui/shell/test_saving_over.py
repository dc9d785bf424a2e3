"""The window writes over a player's file only after it has kept a copy."""

from recordsheet.files.battle.file import read_battle


def test_a_battle_that_is_saved_over_is_kept(cli, player, tmp_path):
    cli("play", "pisky", "--save", tmp_path / "mine.battle")
    player.menu("File", "Save as…")
    player.give_file(tmp_path / "mine.battle")
    assert player.sees('kept in the folder "earlier"')
    player.click("Replace it")
    assert read_battle(tmp_path / "mine.battle").game.key == "shellshock"
    assert read_battle(tmp_path / "earlier" / "mine.battle").game.key == "ultracombat"


def test_another_kinds_ending_is_refused_and_another_name_is_asked_for(player, tmp_path):
    (tmp_path / "own.csv").write_text("mine")
    player.menu("File", "Save as…")
    player.give_file(tmp_path / "own.csv")
    assert player.sees("is the ending of a table")
    player.click("Choose another name…")
    player.give_file(tmp_path / "own.battle")
    assert player.path == tmp_path / "own.battle" and (tmp_path / "own.csv").read_text() == "mine"


def test_a_script_offers_an_encoding_for_the_design_that_it_names(start, tmp_path):
    (tmp_path / "own.toml").write_bytes('name = "Барсук"'.encode("koi8-r"))
    (tmp_path / "a.toml").write_text('game = "shellshock"\nunits = [{ name = "A", side = "Red", design = "own.toml" }]')
    player = start(tmp_path / "a.toml")
    player.click("Choose its encoding…")
    player.choose("Encoding", "Cyrillic (koi8-r)")
    player.click("Open it")
    assert player.unit("A").design.name == "Барсук"
