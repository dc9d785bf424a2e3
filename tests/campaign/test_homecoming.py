"""What comes home from a battle, and what does not."""

import re

import pytest
from clubs import begun, club, timed_out

from recordsheet.campaign import market
from recordsheet.campaign.chronicle import story_of
from recordsheet.engine.actions.edits import Edit
from recordsheet.engine.state.service import Outing
from recordsheet.sheets.service import battle_in_words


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


def test_the_roll_names_only_crew_who_have_names():
    live, (ann, bob, *_) = club(saves=False)
    force = live.campaign.force_of(bob)
    units = [unit.but(crew=(unit.crew[0].but(name="Voss"), *unit.crew[1:])) for unit in force.units.values()]
    live.edit_force(bob, force.with_units(units))
    battle = begun(live, ann, bob, title="The ford")
    for side in battle.battle.sides():
        edited(battle, side, "destroyed", "yes")
    live.take_in([timed_out(battle)])
    assert [each.text for each in story_of(live.campaign).dead] == [
        "Lost in The ford, with Voss (pilot)",
        "Lost in The ford",
    ]


@pytest.mark.parametrize(
    ("opponent", "told"),
    [("Dev and Cleo", ""), ("Cleo", ""), ("Cle", ", against Cle"), ("The Hares", ", against The Hares")],
)
def test_a_service_record_names_the_opponents_once(opponent, told):
    title = "Cold Ford, Ann and Bob v Cleo and Dev"
    assert battle_in_words(Outing(title=title, opponent=opponent, result="won")) == f"{title}{told}: won."


def test_every_working_groups_its_thousands():
    live, (ann, bob, *_) = club(saves=False)
    battle = edited(begun(live, ann, bob), "Ann's Own", "armor.front", "-20")
    for unit in [unit for unit in battle.battle.units.values() if unit.side == "Bob's Own"]:
        battle.play(Edit(unit=unit.id, field="destroyed", text="yes", mid_game=True))
    live.take_in([timed_out(battle)])
    offers = [*market.jobs(live.campaign, ann), *market.salvage(live.campaign, ann)]
    workings = " ".join(str(each.working) for each in (*offers, *live.campaign.player(ann).accounts))
    assert "half of its design" in workings and not re.search(r"\d{4}", workings)
