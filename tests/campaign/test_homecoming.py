"""What comes home from a battle, and what does not."""

import pytest
from clubs import begun, club, timed_out

from recordsheet.campaign.chronicle import story_of
from recordsheet.engine.actions.edits import Edit


def edited(history, side, field, text):
    unit = next(unit for unit in history.battle.units.values() if unit.side == side and not unit.reserve)
    history.play(Edit(unit=unit.id, field=field, text=text, mid_game=True))
    return history


@pytest.mark.parametrize("game", ["shellshock", "ultracombat"])
def test_a_kill_that_is_corrected_away_leaves_the_later_ones_and_no_warning(game):
    live, (ann, bob, *_) = club(game)
    first = timed_out(edited(begun(live, ann, bob), "Ann's Own", "kills", "1"))
    live.take_in([first])
    live.take_in([timed_out(edited(begun(live, ann, bob), "Ann's Own", "kills", "3"))])
    live.take_in([edited(first, "Ann's Own", "kills", "0")])
    assert sum(unit.kills for unit in live.campaign.player(ann).units.values()) == 2
    assert live.campaign.snags == []


def test_an_element_that_surrenders_is_a_prisoner_and_not_dead():
    live, (ann, bob, *_) = club("ultracombat", saves=False)
    before = len(live.campaign.player(ann).units)
    live.take_in([timed_out(edited(begun(live, ann, bob, title="The farm"), "Ann's Own", "status", "surrendered"))])
    assert [each.fate for each in live.campaign.fallen] == ["Taken prisoner"]
    assert [each.text for each in story_of(live.campaign).dead] == ["Taken prisoner in The farm"]
    assert len(live.campaign.player(ann).units) == before - 1


def test_a_shellshock_unit_that_surrenders_comes_home():
    live, (ann, bob, *_) = club(saves=False)
    before = len(live.campaign.player(ann).units)
    live.take_in([timed_out(edited(begun(live, ann, bob), "Ann's Own", "surrendered", "yes"))])
    assert (len(live.campaign.player(ann).units), live.campaign.fallen) == (before, [])
