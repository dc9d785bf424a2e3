"""Ultracombat's forms at a desk with no window."""

import pytest
from desks import give
from reading import worded
from table import Skirmish

from recordsheet.play.desks.desk import Desk
from recordsheet.play.forms.controls import Offer
from recordsheet.play.session.live import LiveBattle
from recordsheet.text.errors import Refusal


def desk_for(table):
    return Desk(LiveBattle.new(table.history, "Test"))


def offers(desk):
    controls = [control for row in desk.form.view().rows for control in row.controls]
    return {control.label: control.id for control in controls if isinstance(control, Offer) and control.shown}


def volley(table, target, *weapons):
    desk = desk_for(table)
    attack, _ = table.plan("fire", unit="Team", target=target, weapons=list(weapons))
    desk.play(attack)
    return desk


def test_status_dice_and_saves_are_typed_together_and_stored_as_if_one_by_one():
    together, singly = Skirmish(), Skirmish()
    desk = volley(together, "Patrol", "AK12", "AK12", "DMR")
    give(desk, "5 5 5")
    assert desk.reading("15 4 16") == ("Reads as 15, 4 and 16.", "good")
    with pytest.raises(Refusal, match="takes 3 dice, not 4"):
        give(desk, "15 4 16 2")
    give(desk, "15 4 16", "3 7")
    give(volley(singly, "Patrol", "AK12", "AK12", "DMR"), "5 5 5", "15", "3", "4", "16", "7")
    assert together["Patrol"].condition.morale_markers == 2
    assert together.history[-1] == singly.history[-1]


def test_a_vehicles_saves_and_damage_dice_are_typed_together():
    table = Skirmish()
    give(volley(table, "Carrier", "Gun"), "5 5", "19 18", "7 12")
    assert table["Carrier"].status == "mission kill"


def test_each_roll_says_whose_it_is():
    desk, headings = volley(Skirmish(), "Patrol", "AK12"), []
    for face in ("5", "15", "3"):
        headings.append(desk.form.prompt().heading)
        give(desk, face)
    assert headings == ["Red: Roll 1d20 to hit", "Red: Roll a d20 for the AK12's status", "Blue: Roll a d20 to save"]


@pytest.mark.parametrize("form_id", ["spot", "fire"])
@pytest.mark.parametrize(("modifier", "shown"), [(9, "19 or less"), (-30, "1 or less")])
def test_the_form_and_the_dice_show_one_number(form_id, modifier, shown):
    form = desk_for(Skirmish()).begin(form_id, actor="Team", modifier=modifier)
    assert form.control("number_needed").text == shown
    assert f"needs {shown}" in form.prompt().text


def test_cover_and_concealment_hold_for_any_enemy_until_the_target_moves():
    table = Skirmish()
    table.spot(19, modifiers=["concealed", "higher"])
    table.fire(keys={"modifiers": ["cover"]}, hit=[19])

    def ticked():
        desk = desk_for(table)
        spot = desk.begin("spot", actor="NCO", target="Patrol").draft.action
        fire = desk.begin("fire", actor="NCO", target="Patrol").draft.action
        return {*spot.modifiers, *fire.modifiers} & {"concealed", "cover", "higher"}

    table.step("end phase")
    assert ticked() == {"concealed", "cover"}
    table.step("move", unit="Patrol")
    assert ticked() == set()


def test_a_vehicle_that_is_driven_leaves_its_cover():
    table = Skirmish()
    table.shell(hit=(19, 19), keys={"modifiers": ["cover"]})
    assert desk_for(table).begin("fire", actor="Team", target="Carrier").draft.action.modifiers == ("cover",)
    table.step("move", unit="Rider")
    assert desk_for(table).begin("fire", actor="Team", target="Carrier").draft.action.modifiers == ()


def test_the_free_shot_is_offered_after_the_last_ap_goes_on_spotting():
    table = Skirmish()
    table.step("pick", units=["Team"])
    table.spot(5, extra_ap=2)
    desk = desk_for(table)
    assert (desk.form.advisor.title, desk.view().phase) == ("Fire", "Activation")
    assert (desk.form.draft.facts["ap"], worded(desk.form.draft).warnings) == (0, [])


def test_the_free_shot_is_offered_once_after_the_last_ap_goes_on_an_order():
    table = Skirmish()
    table.step("pick", units=["Team"])
    table.spot(5)
    table.step("move", unit="Team", ap=2)
    desk = desk_for(table)
    desk.press(offers(desk)["Fire Team's free shot"])
    give(desk, " ".join("19" for _ in desk.form.request.dice))
    assert (table.history[-1].facts["ap"], worded(table.history[-1]).warnings) == (0, ())
    assert list(offers(desk)) == ["End the activation"]


def test_a_skipped_morale_test_can_be_rolled_once():
    table = Skirmish()
    table.edit("Patrol", "suppression", 2)
    table.step("move", unit="Patrol")
    desk = desk_for(table)
    desk.press(offers(desk)["Roll Patrol's morale test"])
    assert desk.form.prompt().text.startswith("It needs 1 or less")
    give(desk, "2", "no")
    assert table["Patrol"].status == "pinned"
    assert "Roll Patrol's morale test" not in offers(desk)


@pytest.mark.parametrize("by_button", [True, False])
def test_an_interrupted_activation_is_taken_up_again(by_button):
    table = Skirmish()
    table.step("pick", units=["Team"])
    table.step("move", unit="Team")
    table.step("move", unit="Patrol", ap=3)
    desk = desk_for(table)
    if by_button:
        desk.press(offers(desk)["Go back to Team's activation"])
    else:
        desk.panel.pick_unit(table["Team"].id)
        desk.form.go_on()
    assert table.battle.acting() == [table["Team"]]
    assert (table["Team"].moving, table["Team"].ap_left) == (True, 2 if by_button else 1)
    assert not worded(table.history[-1]).warnings and not table.battle.interrupted()
