import shutil

import pytest
import tomlkit
from clubs import begun, club, timed_out

from recordsheet.campaign.live import LiveCampaign
from recordsheet.files.battle.file import read_battle, write_battle

TIME = {"do": "call time"}
DESIGNS = {"shellshock": {"design": "Mason"}, "ultracombat": {"quality": "average", "figures": ["M4"]}}


def scores(side):
    return {"do": "score", "objective": "Hill", "side": side}


@pytest.fixture
def script(tmp_path):
    def write(name, players, *steps, game="ultracombat", teams=(), **keys):
        sides = [{"name": side, "player": player} for side, player in zip("ABCD", players, strict=False)]
        for side, team in zip(sides, teams, strict=False):
            side["team"] = team
        units = [{"name": f"Unit {side['name']}", "side": side["name"], **DESIGNS[game]} for side in sides]
        hill = [{"name": "Hill", "points": 2}]
        table = {"game": game, **keys, "sides": sides, "objectives": hill, "units": units, "steps": list(steps)}
        (tmp_path / f"{name}.toml").write_text(tomlkit.dumps(table), "utf-8")
        return tmp_path / f"{name}.toml"

    return write


@pytest.fixture
def table(cli):
    def run(*files):
        ran = cli("standings", *files, "--json")
        assert ran.status == 0, ran.err
        return [tuple(row.values()) for row in ran.json["standings"]], ran.err

    return run


@pytest.fixture
def saved(cli):
    def save(script, name):
        assert cli("play", script, "--save", script.with_name(f"{name}.battle")).status == 0
        return script.with_name(f"{name}.battle")

    return save


def test_players_are_ranked_across_games_in_any_letter_case(script, cli):
    first = script("first", ["Ann", "Bob"], scores("A"), TIME)
    second = script("second", [" ANN ", ""], TIME, game="shellshock")
    assert cli("standings", first, second, "--json").json == {
        "standings": [
            {"player": "Ann", "played": 2, "won": 1, "drawn": 1, "lost": 0, "points": 4},
            {"player": "B", "played": 1, "won": 0, "drawn": 1, "lost": 0, "points": 1},
            {"player": "Bob", "played": 1, "won": 0, "drawn": 0, "lost": 1, "points": 0},
        ]
    }
    assert cli("standings", first).out.splitlines()[1].split() == ["1", "1", "1", "0", "0", "3", "2–0", "Ann"]


def test_ties_go_to_objective_points_and_then_to_the_name(script, table):
    wide = script("wide", ["Zoe", "Abe"], scores("A"), TIME)
    close = [{"do": "concede", "side": "B"}]
    rows, _ = table(script("close", ["cat", "Eve"], *close), script("too", ["Bea", "dan"], *close), wide)
    assert [row[0] for row in rows] == ["Zoe", "Bea", "cat", "dan", "Eve", "Abe"]


def test_a_team_wins_together_and_one_player_with_two_sides_has_played_once(script, table):
    rows, _ = table(script("teams", ["Ann", "Bob", "Cy", "cy"], scores("B"), TIME, teams=["N", "N", "S", "S"]))
    assert rows == [("Ann", 1, 1, 0, 0, 3), ("Bob", 1, 1, 0, 0, 3), ("Cy", 1, 0, 0, 1, 0)]


def test_an_unfinished_battle_is_left_out_with_a_notice(script, table):
    rows, notices = table(script("half", ["Ann", "Bob"], scores("A")))
    assert rows == []
    assert "half.toml is left out, because it is unfinished." in notices


def test_a_battle_counts_once_under_any_name(script, saved, table):
    game = script("game", ["Ann", "Bob"], scores("A"), TIME)
    rows, notices = table(game, game, shutil.copy(game, game.with_name("renamed.toml")), saved(game, "saved"))
    assert rows == [("Ann", 1, 1, 0, 0, 3), ("Bob", 1, 0, 0, 1, 0)]
    assert notices.count("it is a second copy of") == 3


@pytest.mark.parametrize("order", [1, -1])
def test_the_corrected_copy_is_the_one_that_counts(script, saved, table, order):
    old = saved(script("old", ["Ann", "Bob"], scores("A"), TIME), "old")
    mended = {"do": "correct", "step": 1, "with": {"side": "B"}}
    new = saved(script("new", ["Ann", "Bob"], scores("A"), TIME, mended), "new")
    rows, notices = table(*[old, new][::order])
    assert rows == [("Bob", 1, 1, 0, 0, 3), ("Ann", 1, 0, 0, 1, 0)]
    assert "old.battle is left out, because it is an older copy" in notices


def test_two_games_of_one_scenario_both_count(script, table):
    one = script("one", ["Ann", "Bob"], scores("A"), TIME)
    two = script("two", ["Ann", "Bob"], scores("A"), scores("B"), TIME)
    assert table(one, two) == ([("Ann", 2, 1, 1, 0, 4), ("Bob", 2, 0, 1, 1, 1)], "")


def test_games_that_went_alike_are_told_apart_by_their_titles_or_days(script, saved, table):
    scripts = [script(title, ["Ann", "Bob"], TIME, title=title) for title in ("one", "two")]
    battles = [saved(scripts[0], day) for day in ("2026-03-14", "2026-03-21")]
    for path in battles:
        history = read_battle(path)
        history.bookmark.played_on = path.stem
        write_battle(path, history)
    assert table(*scripts) == table(*battles) == ([("Ann", 2, 0, 2, 0, 2), ("Bob", 2, 0, 2, 0, 2)], "")


def test_missing_dice_need_a_seed(script, cli):
    shot = script("shot", ["Ann", "Bob"], {"do": "fire", "unit": "Unit A", "target": "Unit B", "weapons": ["M4"]}, TIME)
    refused = cli("standings", shot)
    assert (refused.status, refused.out) == (2, "")
    assert "shot.toml: step 1" in refused.err
    assert len(cli("standings", shot, "--seed", 1, "--json").json["standings"]) == 2


def test_names_are_read_in_the_encoding_that_is_given(script, table):
    path = script("old", ["Łukasz", "Bob"], scores("A"), TIME)
    path.write_bytes(path.read_text("utf-8").encode("cp1250"))
    assert table(path, "--encoding", "cp1250")[0][0][0] == "Łukasz"


def test_a_file_that_is_no_battle_is_refused_by_name(tmp_path, cli):
    (tmp_path / "bad.battle").write_bytes(b"nothing")
    refused = cli("standings", tmp_path / "bad.battle")
    assert refused.status == 2
    assert "bad.battle" in refused.err


def test_a_campaign_brings_its_players_and_each_of_its_battles_once(tmp_path, script, table):
    live, (ann, bob, *_) = club()
    battles = [timed_out(begun(live, ann, bob)) for _ in range(2)]
    live.take_in(battles)
    write_battle(tmp_path / "first.battle", battles[0])
    rows, notices = table(
        tmp_path / "first.battle", live.keeper.path, script("more", ["cat", "Eve"], scores("A"), TIME)
    )
    assert [row[:2] for row in rows] == [("Cat", 1), ("Ann", 2), ("Bob", 2), ("Dev", 0), ("Eve", 1)]
    assert "first.battle is left out, because it is a second copy of" in notices


def test_the_battle_that_a_campaign_grew_from_counts_once(script, saved, table):
    path = saved(script("game", ["Ann", "Bob"], scores("A"), TIME), "game")
    live = LiveCampaign.from_battle(read_battle(path), "Game", "War")
    assert table(path, live.keeper.path)[0] == [("Ann", 1, 1, 0, 0, 3), ("Bob", 1, 0, 0, 1, 0)]
