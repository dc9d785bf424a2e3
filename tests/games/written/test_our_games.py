"""The games that come with the program, and those in the manual."""

import re
from pathlib import Path

import pytest

from recordsheet.files.disk import resource
from recordsheet.games import check_game_file

DOCS = Path(__file__).parents[3] / "docs"
OURS = sorted(resource("written", "games").glob("*.toml"))


def blocks_in(page):
    return re.findall(r"```toml\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)


def checked(folder, *blocks):
    path = folder / "tin-tanks.toml"
    path.write_text("\n".join(blocks), "utf-8")
    return check_game_file(path, None)


def assert_every_example_is_right(text, lines, status):
    assert status == 0, lines
    assert sum(line.endswith("comes out as expected.") for line in lines) == text.count("[[examples]]") > 0


@pytest.mark.parametrize("path", OURS, ids=lambda path: path.stem)
def test_the_examples_in_our_games_come_out_as_expected(path):
    assert_every_example_is_right(path.read_text("utf-8"), *check_game_file(path, None))


def test_the_tutorial_leads_to_each_of_our_games():
    named = re.findall(r"\| `(.*\.toml)` \|", (DOCS / "your-own-game.md").read_text("utf-8"))
    assert sorted(named) == [path.name for path in OURS]


def test_the_examples_in_the_reference_come_out_as_expected(tmp_path):
    blocks = blocks_in("game-files.md")
    assert_every_example_is_right("".join(blocks), *checked(tmp_path, *blocks))


def test_the_tutorials_game_has_no_mistakes_after_each_step(tmp_path):
    *steps, _ = blocks_in("your-own-game.md")
    assert {checked(tmp_path, *steps[:done])[1] for done in range(1, len(steps))} == {0}
    assert_every_example_is_right("".join(steps), *checked(tmp_path, *steps))


def test_the_tutorials_mistake_is_explained(tmp_path):
    *steps, _ = blocks_in("your-own-game.md")
    (mistake, _), status = checked(tmp_path, "\n".join(steps).replace("on target.hull", "on target.hul"))
    assert status == 2 and re.search(r"line \d+.*Write .*hull", mistake)


def test_the_tutorials_shot_is_played_in_the_window(tmp_path, start):
    *steps, script = blocks_in("your-own-game.md")
    checked(tmp_path, *steps)
    (tmp_path / "skirmish.toml").write_text(script, "utf-8")
    player = start(tmp_path / "skirmish.toml")
    player.click_unit("Rex")
    player.click_unit("Pip")
    player.type("10\n2 4 5 6\n1 3 6\n")
    sheet = player.unit("Pip").sheet
    assert (sheet.value("hull").left, sheet.value("stunned")) == (3, True)


@pytest.mark.parametrize("name", ["high-beacon", "kings-barrow", "four-ways", "coal-yard"])
def test_the_first_attack_of_each_scenario_is_played_in_the_window(start, name):
    player = start(name)
    first, *others = player.battle.units.values()
    player.click_unit(first.name)
    player.click_unit(next(unit.name for unit in others if unit.side != first.side))
    for _ in range(8):
        if not player.history:
            player.press("Return")
    assert len(player.history) == 1
