import pytest
from clubs import barge_club, begun, club, holed, timed_out

from recordsheet.campaign.chronicle import story_of
from recordsheet.campaign.live import LiveCampaign
from recordsheet.campaign.organising import ending
from recordsheet.campaign.story import Mention, place_of, told
from recordsheet.text.errors import Refusal
from recordsheet.web.campaign.encoding import league_view


def test_rounds_have_their_battles_their_byes_and_what_is_to_come():
    live, (ann, bob, *_) = club(names=("Ann", "Bob", "Cat", "Dev", "Eve"), saves=False)
    live.take_in([timed_out(begun(live, ann, bob))])
    first, _ = live.pair_round().tables
    live.take_in([timed_out(begun(live, *first.players))])
    story = story_of(live.campaign)
    assert [(each.title, [*map(told, each.results)], [*each.to_play], each.bye) for each in story.rounds] == [
        ("Opening", ["Ann drew with Bob"], [], ""),
        ("Round 1", ["Ann drew with Cat"], [("Bob", "Dev")], "Eve"),
    ]
    assert (story.progress, story.points["Ann"]) == ("5 players and 2 battles, during round 1", [0, 1, 2])
    assert [place_of(result.but(title=f"The ford, {result.title}")) for result in story.results] == ["The ford"] * 2


def test_battles_that_nobody_paired_still_fall_into_rounds():
    live, (ann, bob, cat, dev) = club(saves=False)
    for pair in ((ann, bob), (ann, cat), (dev, bob)):
        live.take_in([timed_out(begun(live, *pair))])
    assert [(each.number, len(each.results)) for each in story_of(live.campaign).rounds] == [(1, 1), (2, 2)]


def test_the_veterans_and_the_dead_are_named(tmp_path):
    live, (ann, bob, *_) = barge_club(tmp_path)
    live.take_in([timed_out(holed(begun(live, ann, bob, title="The lock"), Bob_1=6))])
    assert story_of(live.campaign).veterans == []
    live.take_in([timed_out(holed(begun(live, ann, bob, title="The weir"), Ann_2=6))])
    story = story_of(live.campaign)
    assert story.veterans == [Mention("Ann 1", "Ann", "2 battles"), Mention("Bob 2", "Bob", "2 battles")]
    assert story.dead == [
        Mention("Ann 2", "Ann", "Lost in The weir, after 2 battles"),
        Mention("Bob 1", "Bob", "Lost in The lock"),
    ]


@pytest.mark.parametrize("rate", [3, 0])
def test_a_bye_scores_once_its_round_has_a_result(rate):
    live, _ = club(names=("Ann", "Bob", "Cat"), saves=False)
    live.set_rates(live.campaign.rates.but(bye=rate))
    (table,) = live.pair_round().tables
    assert [row.points for row in story_of(live.campaign).table] == [0, 0, 0]
    live.take_in([timed_out(begun(live, *table.players))])
    story = story_of(live.campaign)
    assert story.table == live.campaign.standings()
    assert {row.player: (row.played, row.points) for row in story.table} == {
        "Ann": (1, 1),
        "Bob": (1, 1),
        "Cat": (0, rate),
    }
    assert (story.points["Cat"], story.rounds[0].bye_reward) == ([0, rate], ", for 3 points" if rate else "")
    assert not rate or story.headline == "Cat leads with 3 points, 2 ahead of Ann and Bob."
    assert story.byes == {"Cat": 1} and [rank.byes for rank in league_view(story).ranks].count(1) == 1


def test_an_ended_campaign_names_its_champion_and_stays_ended_when_it_is_opened_again(tmp_path):
    live, (ann, bob, *_) = barge_club(tmp_path)
    with pytest.raises(Refusal, match="no champion"):
        live.record(ending(live.campaign))
    live.pair_round()
    live.take_in([timed_out(holed(begun(live, ann, bob), Bob_1=6, Bob_2=6))])
    live.record(ending(live.campaign))
    live.keeper.close()
    live = LiveCampaign.open(live.keeper.path)
    story = story_of(live.campaign)
    assert story.headline.startswith("Ann is the champion with 3 points") and not story.rounds[0].to_play
    assert story.progress.endswith("ended after round 1")
    for command in (lambda: ending(live.campaign), live.pair_round, lambda: begun(live, ann, bob)):
        with pytest.raises(Refusal, match="is over"):
            command()
    live.undo()
    assert story_of(live.campaign).headline.startswith("Ann leads")
    live.keeper.close()
