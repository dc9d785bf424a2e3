"""What Recordsheet buys between the battles of a campaign."""

from clubs import barge_club, begun, holed, state_of, timed_out

from recordsheet.campaign import market
from recordsheet.campaign.entries import Advanced, JobDone, Recruited, Salvaged
from recordsheet.files.library.library import BUILT_IN
from recordsheet.solo.table.campaigning import spend


def after_a_battle(folder, **boxes):
    """Recordsheet plays Ann, and has yet to spend."""
    live, (ann, bob) = barge_club(folder, ("Ann", "Bob"))
    live.hand_over(ann, "steady")
    live.take_in([timed_out(holed(begun(live, ann, bob), **boxes))])
    return live, ann, bob


def bought(live, kind):
    return [entry for entry in live.campaign.log.values() if isinstance(entry, kind)]


def test_it_salvages_learns_and_refits_in_one_step_for_undo(tmp_path):
    live, ann, _ = after_a_battle(tmp_path, Ann_1=1, Bob_1=6)
    before, wrecks = state_of(live), market.salvage(live.campaign, ann)
    spend(live, BUILT_IN)
    assert len(bought(live, Salvaged)) == len(wrecks) == 1 and not market.salvage(live.campaign, ann)
    assert len({each.unit for each in bought(live, Advanced)}) == len(bought(live, Advanced)) == 2
    assert bought(live, JobDone) and not market.jobs(live.campaign, ann)
    assert {each.player for each in bought(live, Salvaged | Advanced | JobDone | Recruited)} == {ann}
    assert not live.campaign.snags
    live.undo()
    assert state_of(live) == before


def test_it_recruits_no_further_than_a_tenth_past_its_first_price(tmp_path):
    live, ann, _ = after_a_battle(tmp_path, Ann_1=6, Ann_2=6)
    live.grant(ann, 1000)
    spend(live, BUILT_IN)
    player = live.campaign.player(ann)
    assert bought(live, Recruited) and 9 < live.campaign.price_of(player.units.values()) <= 1.1 * 18
    before = state_of(live)
    spend(live, BUILT_IN)
    assert state_of(live) == before


def test_it_buys_nothing_that_it_cannot_afford(tmp_path):
    live, ann, _ = after_a_battle(tmp_path, Ann_1=6, Ann_2=5)
    live.grant(ann, -live.campaign.player(ann).funds)
    spend(live, BUILT_IN)
    assert not bought(live, Recruited | JobDone) and live.campaign.player(ann).funds == 0
    assert market.jobs(live.campaign, ann)


def test_it_waits_while_its_force_is_at_a_battle(tmp_path):
    live, ann, bob = after_a_battle(tmp_path, Ann_1=1, Bob_1=6)
    begun(live, ann, bob)
    spend(live, BUILT_IN)
    assert not bought(live, Salvaged | Advanced | JobDone | Recruited)
