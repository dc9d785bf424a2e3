"""No output destroys a file of the player's."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from recordsheet.files.games import files_for
from recordsheet.files.library.library import BUILT_IN, Library, read_listing


@pytest.mark.parametrize(
    ("command", "name"),
    [
        (["print", "pisky", "-o"], "mine.battle"),
        (["print", "pisky", "-o"], "mine.TOML"),
        (["report", "pisky", "-o"], "mine.battle"),
        (["play", "pisky", "--save"], "mine.csv"),
        (["play", "pisky", "--save"], "mine.pdf"),
        (["export", "Mason", "-o"], "mine.battle"),
    ],
)
def test_another_kinds_ending_is_refused(cli, tmp_path, command, name):
    assert cli(*command, tmp_path / name).status == 2 and not (tmp_path / name).exists()
    (tmp_path / name).write_text("mine")
    result = cli(*command, tmp_path / name)
    assert result.status == 2 and "must end in" in result.err
    assert (tmp_path / name).read_text() == "mine" and not (tmp_path / "earlier").exists()


def test_a_battle_that_is_saved_over_is_kept(cli, tmp_path):
    path, copy = tmp_path / "mine.battle", tmp_path / "earlier" / "mine.battle"
    assert not cli("play", "pisky", "--save", path).err
    result = cli("play", "example-combat", "--save", path)
    assert result.status == 0 and str(copy) in result.err
    assert [cli("play", each, "--json").json["game"] for each in (path, copy)] == ["shellshock", "ultracombat"]


@pytest.mark.parametrize(
    ("command", "name"),
    [
        (["export", "Mason", "-o"], "own.csv"),
        (["export", "--template", "shellshock", "-o"], "own.xlsx"),
        (["report", "pisky", "-o"], "own.md"),
        (["print", "pisky", "-o"], "own"),
    ],
)
def test_each_file_that_is_written_over_is_kept(cli, tmp_path, command, name):
    for text in ("first", "second"):
        (tmp_path / name).write_text(text)
        result = cli(*command, tmp_path / name)
        assert result.status == 0 and "is kept as" in result.err
    assert {path.read_text() for path in (tmp_path / "earlier").iterdir()} == {"first", "second"}


def test_a_pdf_is_printed_again_with_no_copy(cli, tmp_path):
    assert [cli("print", "pisky", "-o", tmp_path / "a.pdf").err for _ in range(2)] == ["", ""]
    assert not (tmp_path / "earlier").exists()


def test_nothing_is_written_if_the_copy_cannot_be_made(cli, tmp_path):
    (tmp_path / "own.csv").write_text("mine")
    (tmp_path / "earlier").write_text("in the way")
    assert cli("export", "Mason", "-o", tmp_path / "own.csv").status == 2
    assert (tmp_path / "own.csv").read_text() == "mine"


def test_the_library_keeps_each_version_of_a_design_once(tmp_path):
    library = Library(tmp_path)
    for price in (1, 1, 2, 1, 3):
        library.save("shellshock", files_for("shellshock").read_design({"name": "Stoat", "ecv": price}, BUILT_IN))
    assert sorted(read_listing(path, BUILT_IN).design.ecv for path in (tmp_path / "earlier").iterdir()) == [1, 2]
    assert [listing.design.ecv for listing in library.own_listings()] == [3]


def test_a_battle_that_was_cut_off_in_mid_save_is_kept_whole(cli, tmp_path):
    source, path = tmp_path / "source.battle", tmp_path / "mine.battle"
    before = cli("play", "pisky", "--json", "--save", source).json["units"]
    with closing(sqlite3.connect(source)) as connection:
        connection.execute("PRAGMA cache_size = 1")  # So that half of the change reaches the file.
        connection.execute("DELETE FROM entries")
        connection.execute("CREATE TABLE filler AS SELECT zeroblob(1000000)")
        shutil.copy(source, path)
        shutil.copy(f"{source}-journal", f"{path}-journal")
    assert cli("play", "example-combat", "--save", path).status == 0
    assert cli("play", tmp_path / "earlier" / "mine.battle", "--json").json["units"] == before
