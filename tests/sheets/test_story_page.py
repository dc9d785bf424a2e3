from random import Random

import pytest
from msgspec.structs import replace
from paper_checks import checked_pages
from PySide6.QtGui import QImage

from recordsheet.campaign.pairings import pairings
from recordsheet.campaign.standings import Result, SideResult, standings
from recordsheet.campaign.story import Mention, Round, Story, told
from recordsheet.sheets.campaign.page import save_story, story_pages
from recordsheet.sheets.campaign.plot import points_plot
from recordsheet.text.errors import Refusal

pytestmark = pytest.mark.usefixtures("qapp")

NAMES = ["Ann", "Bob", "Cyril", "Dilys", "Émile", "Farida", "Gus", "Hanna"]
TITLES = ["The bridge at Orlo", "Night patrol", "Hold the ridge", "Convoy"]


def league(count, rounds, tail=""):
    rng = Random(count)
    players = [f"{NAMES[n % 8]}{f' {n // 8 + 1}' if n > 7 else ''}{tail}" for n in range(count)]
    played, results, byes = [], [], []
    for number in range(1, rounds + 2):
        offer = pairings([row.player for row in standings(results, players)], results, byes)
        fought = []
        for pair in offer.pairs if number <= rounds else ():
            points = rng.randrange(5), rng.randrange(5)
            sides = (
                SideResult(side=name, player=name, team=name, points=own, outcome=outcome(own, other))
                for name, own, other in zip(pair, points, points[::-1], strict=True)
            )
            fought.append(Result(title=rng.choice(TITLES) + tail, date=f"2026-03-{number:02}", sides=tuple(sides)))
        played.append(Round(number, fought, offer.bye, () if fought else offer.pairs))
        results += fought
        byes.append(offer.bye)
    units = range(count * rounds // 3)
    return Story(
        title="The Orlo salient" + tail,
        game="Shellshock",
        forces={player: f"{place + 4}th Lancers{tail}" for place, player in enumerate(players)},
        rounds=played,
        veterans=[Mention(f"Bulldog {n}{tail}", rng.choice(players), "3 battles and 4 kills") for n in units],
        dead=[Mention(f"Mason {n}{tail}", rng.choice(players), f"Lost in Convoy{tail}") for n in units],
    )


def outcome(own, other):
    return "won" if own > other else "lost" if own < other else "drawn"


def pages_of(story, tmp_path, paper="a4"):
    assert save_story(tmp_path / "story.PDF", story, paper) == ""
    return checked_pages(tmp_path / "story.PDF")


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_small_campaign_is_all_on_one_page(tmp_path, paper):
    story = league(4, 3)
    (page,) = pages_of(story, tmp_path, paper)
    wanted = [story.headline, *map(told, story.results), story.rounds[-1].still_to_come, "Bulldog 3", "Mason 3"]
    assert [words for words in wanted if words not in page] == []


@pytest.mark.slow
@pytest.mark.parametrize(("count", "rounds"), [(2, 0), (2, 30), (12, 2), (13, 2), (40, 3), (45, 1)])
@pytest.mark.parametrize("tail", ["", " Featherstonehaugh-Cholmondeley" * 5])
def test_any_league_fits_and_nothing_is_lost(tmp_path, count, rounds, tail):
    story = league(count, rounds, tail)
    pages = pages_of(story, tmp_path)
    assert "STANDINGS" in pages[0]
    assert "THE STORY SO FAR" in pages[0]
    if not tail:
        wanted = [*story.forces, *map(told, story.results), *(each.name for each in story.dead)]
        assert [words for words in wanted if words not in "".join(pages)] == []


def test_the_plot_rises_with_each_players_points():
    story = league(4, 3)
    lines = [box.points for box in points_plot(story, 500, 2_000).boxes if box.points][::-1]
    per_point = (lines[0][0][1] - lines[0][-1][1]) / story.table[0].points
    assert [[round((line[0][1] - y) / per_point) for _, y in line] for line in lines] == list(story.points.values())
    assert [points[-1] for points in story.points.values()] == [row.points for row in story.table]


def test_teams_and_draws_are_told_in_a_line():
    def game(*sides):
        return Result(title="", sides=tuple(SideResult(side=n, player=n, team=t, outcome=o) for n, t, o in sides))

    assert told(game(("Cy", "S", "lost"), ("Ann", "N", "won"), ("Bob", "N", "won"))) == "Ann and Bob beat Cy"
    three = game(("Cy", "C", "lost"), ("Ann", "A", "drawn"), ("Bob", "B", "drawn"))
    assert told(three) == "Ann drew with Bob, ahead of Cy"


def test_it_is_saved_as_a_picture_but_as_nothing_else(tmp_path):
    save_story(tmp_path / "story.png", league(4, 3))
    assert QImage(str(tmp_path / "story.png")).width() == 1_400
    with pytest.raises(Refusal, match=r"must end in \.pdf or \.png"):
        save_story(tmp_path / "story.doc", league(4, 3))


def test_a_long_line_about_the_dead_wraps_and_byes_have_a_column(tmp_path):
    story = league(5, 2)
    text = "Lost in Cold Ford, Ann and Bob v Cleo and Dev, after 3 battles, with Ode (gunner) and Voss (pilot)"
    rounds = [replace(each, bye_points={each.bye: 3}) for each in story.rounds_fought]
    story = replace(story, rounds=rounds, dead=[Mention("Mason", "Ann", text)] * 9)
    boxes = story_pages(story)[0]
    assert any(box.text == "Byes" for box in boxes) and any(
        box.text.endswith("(pilot)") and box.text != text for box in boxes
    )
    assert all(box.text != "Byes" for box in story_pages(league(4, 2))[0])
    save_story(tmp_path / "story.pdf", story)
    assert checked_pages(tmp_path / "story.pdf")
