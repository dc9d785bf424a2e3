import shutil
from itertools import permutations

import barges
import pytest
from clubs import barge_club, begun, club, fought, holed, named, state_of, timed_out
from random_play import example

from recordsheet.campaign import market
from recordsheet.campaign.live import LiveCampaign
from recordsheet.campaign.state import words
from recordsheet.engine.actions.edits import AddUnits, Edit, Remark, RemoveUnit
from recordsheet.engine.actions.photos import PlacePhoto
from recordsheet.engine.log.corrections import Correction
from recordsheet.engine.state.score import winner
from recordsheet.files.battle.file import read_battle, write_battle
from recordsheet.files.games import files_for
from recordsheet.files.library.library import BUILT_IN
from recordsheet.files.scripts.opening import identify
from recordsheet.games import bringing_up_to_date, game_keys
from recordsheet.text.errors import Refusal


def sent(history, path):
    write_battle(path, history)
    return path


def verdicts(live, *battles, **options):
    return [arrival.verdict for arrival in live.take_in(battles, **options)]


def troubles(live):
    return [(snag.trouble, words(snag.text)) for snag in live.campaign.snags]


def corrected(history, position, **changes):
    entry = history[position]
    correction = Correction.replacing(
        history, position, history.game.action(entry.action).but(**changes), entry.answers
    )
    assert correction.work_out() is None
    correction.commit()
    return history


@pytest.mark.slow
@pytest.mark.parametrize("forgotten", [False, True])
def test_any_order_gives_the_same_campaign(tmp_path, forgotten):
    """Ann fights twice with the same barges. A campaign that is put back from a backup knows of neither battle."""
    live, (ann, bob, cat, _) = barge_club(tmp_path)
    shutil.copy(live.keeper.path, kept := tmp_path / "kept.campaign")
    first, second = timed_out(holed(begun(live, ann, bob), Ann_1=2)), timed_out(holed(begun(live, ann, cat), Ann_1=4))
    files = [sent(first, tmp_path / "1.battle"), sent(second, tmp_path / "2.battle")]
    files.append(sent(corrected(first, 0, text="6"), tmp_path / "3.battle"))
    if not forgotten:
        shutil.copy(live.keeper.path, kept)
    states = []
    for order in permutations(files):
        for drops in ([order], [[each] for each in order]):
            copy = LiveCampaign.open(shutil.copy(kept, tmp_path / "copy.campaign"))
            for drop in drops:
                copy.take_in(drop)
            states.append(state_of(copy))
            copy.keeper.close()
    assert all(state == states[0] for state in states)
    assert troubles(copy) == [("lost", "Ann v Cat was fought with Ann 1, which Ann no longer had by then.")]


def test_what_does_not_belong_is_explained_and_changes_nothing(tmp_path):
    (live, (ann, bob, *_)), (other, others) = barge_club(tmp_path), barge_club(tmp_path)
    battle = holed(begun(live, ann, bob), Bob_1=2)
    early = sent(battle, tmp_path / "early.battle")
    assert verdicts(live, early) == ["unfinished"]
    done = sent(timed_out(battle), tmp_path / "done.battle")
    assert verdicts(live, done, done) == ["taken", "same"]
    (junk := tmp_path / "junk.battle").write_text("A shopping list")
    strangers = [timed_out(begun(other, *others[:2])), timed_out(example("ultracombat")), junk, other.keeper.path]
    before = live.keeper.path.read_bytes()
    arrivals = live.take_in([early, done, *strangers, tmp_path / "missing.battle"])
    assert [each.verdict for each in arrivals] == ["older", "same", "foreign", "foreign", *["refused"] * 3]
    assert "another campaign, The Cut" in arrivals[2].text and "is a campaign" in arrivals[5].text
    assert live.keeper.path.read_bytes() == before


def test_a_correction_that_is_undone_is_the_later_copy_and_a_fork_needs_insisting(tmp_path):
    live, (ann, bob, *_) = barge_club(tmp_path)
    first = sent(timed_out(holed(begun(live, ann, bob), Bob_1=2)), tmp_path / "first.battle")
    battle = corrected(read_battle(first), 0, text="6")
    second = sent(battle, tmp_path / "second.battle")
    assert verdicts(live, second) == ["taken"] and live.campaign.fallen
    battle.undo()
    assert verdicts(live, battle) + verdicts(live, second) == ["corrected", "older"] and not live.campaign.fallen
    fork = corrected(read_battle(first), 0, text="3")
    fork.play(Remark(text="Longer, but not later"))
    assert verdicts(live, fork) + verdicts(live, fork, insist=True) == ["forked", "corrected"]
    assert len(live.campaign.battles) == 1


def test_a_correction_changes_the_standings_and_says_what_no_longer_adds_up(tmp_path):
    live, (ann, bob, cat, _) = barge_club(tmp_path)
    (arrival,) = live.take_in([timed_out(holed(begun(live, ann, bob), Bob_1=6))])
    scow = files_for(live.campaign.game.key).designs[0]
    live.buy(*market.salvage(live.campaign, ann), market.advances(live.campaign, ann)[0])
    live.buy(*[market.recruit(live.campaign, ann, scow)] * 3)
    live.take_in([timed_out(begun(live, ann, cat))])
    before, entries = state_of(live), len(live.campaign.log)
    assert not live.campaign.snags and live.campaign.standings()[0].player == "Ann"

    assert verdicts(live, corrected(live.battle(arrival.battle), 0, unit=1)) == ["corrected"]
    assert live.campaign.standings()[0].player == "Bob" and len(live.campaign.log) == entries + 1
    assert [kind for kind, _ in troubles(live)] == ["void", "void", "overspent", "lost"]
    assert [each.name for each in live.campaign.fallen] == ["Ann 1"] and "Bob 1" in named(live, bob)
    live.undo()
    assert state_of(live) == before


def test_a_correction_reaches_through_a_later_battle(tmp_path):
    live, (ann, bob, cat, _) = barge_club(tmp_path)
    first = timed_out(holed(begun(live, ann, bob), Ann_1=1))
    live.take_in([first])
    live.take_in([timed_out(begun(live, ann, cat))])
    live.buy(*market.jobs(live.campaign, ann))
    live.take_in([corrected(first, 0, text="5")])
    assert [kind for kind, _ in troubles(live)] == ["changed", "price"]
    assert [each.wounds for each in named(live, ann)["Ann 1"].service.battles] == ["Hull −5", ""]


def test_an_advance_for_a_man_who_is_now_dead_is_pointed_out():
    live, (ann, bob, *_) = club()
    force = live.campaign.force_of(ann)
    design = force.unit(1).design
    seat = next(item for item in design.equipment if item.role == "crew")
    pilot, *rest = (item for item in design.equipment if item is not seat)
    items = (seat.but(name="Gunner"), pilot.but(name="Pilot", role="crew", bin=None, weapon=""), *rest)
    live.edit_force(ann, force.with_unit(force.unit(1).but(design=design.but(equipment=items))))
    live.take_in([battle := timed_out(begun(live, ann, bob))])
    live.buy(next(offer for offer in market.advances(live.campaign, ann) if (offer.unit, offer.who) == (1, 2)))
    battle.play(Edit(unit=1, field=f"hits.{seat.id}", text="1"))
    live.take_in([battle])
    assert troubles(live) == [
        ("void", "Gunner of Mason #1 takes an advance: Gunnery. He was dead by then, so it has no effect.")
    ]
    assert [(each.name, each.unit) for each in live.campaign.fallen] == [("Gunner", "Mason #1")]


def test_a_unit_that_is_lent_does_not_join_and_one_taken_off_stays_at_home(tmp_path):
    live, (ann, bob, *_) = barge_club(tmp_path)
    battle = begun(live, ann, bob)
    battle.play(AddUnits(units=(battle.battle.unit(1).but(id=9, name="Loan"),)))
    battle.play(RemoveUnit(unit=2))
    (arrival,) = live.take_in([timed_out(battle)])
    assert "does not join its force: Loan" in arrival.text
    assert {name: len(unit.service.battles) for name, unit in named(live, ann).items()} == {"Ann 1": 1, "Ann 2": 0}


def test_a_battle_comes_out_whole_but_for_its_photos(tmp_path):
    live, (ann, bob, *_) = barge_club(tmp_path)
    battle = holed(begun(live, ann, bob), Bob_1=2)
    battle.play(PlacePhoto(picture=battle.keep_picture(b"A private photo"), turn=1))
    (arrival,) = live.take_in([timed_out(battle)])
    out = read_battle(sent(live.battle(arrival.battle), tmp_path / "out.battle"))
    assert (list(out), out.battle, out.photos()) == (list(battle), battle.battle, {})
    assert verdicts(live, out) == ["same"]


def test_a_battle_that_was_brought_up_to_a_new_game_file_is_taken_in(tmp_path):
    live, (ann, bob, *_) = barge_club(tmp_path)
    newer = barges.GAME.replace("sail = {", "oars = { track = 2 }\nsail = {")
    key = identify(str(barges.script(tmp_path, game=newer)), BUILT_IN).files.game.key
    correction = bringing_up_to_date(holed(begun(live, ann, bob), Ann_1=2), key)
    correction.work_out()
    correction.commit()
    correction.history.play(Edit(unit=1, field="sheet.oars.marked", text="1"))
    assert verdicts(live, timed_out(correction.history)) == ["taken"]
    live.buy(*market.jobs(live.campaign, ann))
    assert not live.campaign.snags and not named(live, ann)["Ann 1"].is_damaged
    assert verdicts(live, timed_out(begun(live, ann, bob))) == ["taken"]


@pytest.mark.parametrize("game", game_keys())
def test_a_campaign_grows_from_a_finished_battle_and_knows_its_file_again(game):
    with pytest.raises(Refusal, match="finished battle"):
        LiveCampaign.from_battle(example(game), "First", "Winter")
    battle = fought(example(game), steps=15)
    live = LiveCampaign.from_battle(battle, "First", "Winter")
    players = list(live.campaign.players.values())
    assert [each.force for each in players] == battle.battle.sides() and not live.campaign.snags
    assert [len(each.units) for each in players] == [
        sum(unit.survives and unit.side == each.force for unit in battle.battle.units.values()) for each in players
    ]
    assert [each.force for each in players if each.record[-1].result == "won"] == [
        *filter(None, [winner(battle.battle)])
    ]
    assert verdicts(live, battle, fought(example(game), seed=2, steps=15)) == ["same", "foreign"]
    battle.play(Remark(text="A fine game"))
    assert verdicts(live, battle) == ["corrected"] and battle.bookmark.fixture is None
