"""Making and using the table's own modifiers and markers in the window, with a phone beside it."""

import pytest
from night_fight import SHOTS, keys_for_a_shot
from reading import worded

from recordsheet.engine.state.markers import NEW_MARKER, NOTES, marker_key, marker_names
from recordsheet.engine.state.table_rules import TableMarker, TableModifier
from recordsheet.engine.state.viewer import PUBLIC
from recordsheet.files.library.club_rules import new_battle


@pytest.fixture(params=SHOTS)
def example(request):
    return request.param


@pytest.fixture
def player(start, example):
    player = start(example)
    player.press("Ctrl+F")
    return player


def harder(player, amount):
    return amount if player.live.game.plus_makes == "harder" else -amount


def choose_a_shot(player, example):
    """Type all but the dice, and give those."""
    choices, dice, _ = SHOTS[example].split("\n")
    player.type(f"{choices}\n")
    return f"{dice}\n"


def test_a_standing_modifier_takes_no_more_keys(start, example):
    by_day = keys_for_a_shot(first := start(example), example, at_night=False)
    first.window.close()
    assert keys_for_a_shot(start(example), example, at_night=True) == by_day


def test_a_modifier_is_made_on_the_fire_form_without_leaving_the_shot(player, example):
    dice = choose_a_shot(player, example)
    shot, needs = player.form.draft.action, player.form.view().needs
    player.click("New modifier")
    player.type("Rain & hail\t2\n")
    assert player.battle.house_rules.modifiers == (TableModifier(name="Rain & hail", value=harder(player, 2)),)
    assert player.find("Rain & hail: 2 harder").isChecked()
    assert player.form.draft.action.but(ticked=()) == shot
    assert player.form.view().needs != needs
    player.type(dice)
    assert "Rain & hail 2" in " ".join(worded(player.history[-1]).working)
    player.press("Ctrl+F")
    assert not player.find("Rain & hail: 2 harder").isChecked()
    player.press("Ctrl+K")
    player.click("Rain & hail: 2 harder")
    player.click("Continue")
    player.click("Apply correction")
    assert "Rain" not in " ".join(worded(player.history[1]).working)


def test_a_marker_is_made_from_the_unit_menu_and_shows_everywhere(player, example):
    choose_a_shot(player, example)
    firer = player.form.advisor.actor().name
    player.show_sheet(firer)
    player.menu("Unit", "Markers", "New marker…")
    player.type("Smoke\t1\t\t2\t\t1\tMind the wind\n")
    smoke = TableMarker(
        name="Smoke", firing=harder(player, 1), targeted=harder(player, 2), lasts=1, reminder="Mind the wind"
    )
    assert player.battle.house_rules.markers == (smoke,)
    assert player.sees(f"Smoke on {firer}: Mind the wind")
    assert player.find("Smoke on firer: 1 harder").isChecked()
    for view in (player.view.desk.view(), player.view.desk.view(PUBLIC)):
        assert "Smoke" in [trouble.text for trouble in view.unit(firer).summary.troubles]
    player.menu("Unit", "Markers", "Take Smoke off")
    assert not player.sees("Mind the wind")
    player.view.open_unit(player.unit(firer).id)
    player.click_box(marker_key("Smoke"))
    player.edit(NEW_MARKER, "Bogged")
    assert marker_names(player.unit(firer)) == ["Smoke", "Bogged"]
    player.menu("Unit", "Notes")
    player.type("Has the map.\n")
    assert [box.text for box in player.boxes(NOTES)] == [player.unit(firer).notes] == ["Has the map."]


def test_they_are_changed_and_saved_with_the_house_rules(player):
    player.menu("Battle", "Modifiers and markers…")
    for name in ("Night", "night"):
        player.click("New modifier")
        player.type(f"{name}\t3\t\t ")
    player.click("Apply")
    assert player.sees("modifiers: ")
    player.click("Remove")
    player.click("Save as our default")
    player.click("Apply")
    night = TableModifier(name="Night", value=harder(player, 3), always=True)
    assert player.battle.house_rules.modifiers == new_battle(player.live.game).house_rules.modifiers == (night,)
    player.menu("Battle", "Modifiers and markers…")
    player.find("Name of the modifier").setText("Dusk")
    player.choose("Makes a shot: which way", "easier")
    player.click("Apply")
    assert player.battle.house_rules.modifiers == (night.but(name="Dusk", value=-night.value),)
    assert worded(player.history[-1]).text == "House rule: the modifier Dusk is now 3 easier on every shot."


@pytest.mark.parametrize("scenario", ["coal-yard", "four-ways", "high-beacon", "kings-barrow"])
def test_a_modifier_is_made_on_a_game_files_form(start, scenario):
    player = start(scenario)
    player.press("Ctrl+F")
    player.click("New modifier")
    player.type("Mist\t\t\t \n")
    assert player.battle.house_rules.modifiers == (TableModifier(name="Mist", value=1, always=True),)
    assert player.find("Mist: 1 harder").isChecked()
    assert "The table's modifiers: Mist 1 harder." in map(str, player.form.draft.working)
