"""The window and the table display say who is next, what is needed, what happened, and who has won."""

import pytest
from PySide6.QtCore import QRect

from recordsheet.engine.actions.objectives import SetScenario
from recordsheet.sheets.result_card import result_card

FIRST_SHOT = "pbm223\n53\n465\n23\n57\n"


def open_display(player):
    player.press("F9")
    player.window.activateWindow()
    player.settle()
    return player.window.tools.display


def play_steps(player, *, attacks=None):
    steps = player.view.script.steps
    fire = [place for place, step in enumerate(steps) if step.__struct_config__.tag == "fire"]
    player.live.play_steps(player.view.script, 0, fire[attacks - 1] + 1 if attacks else len(steps))
    player.settle()


def card_of(player, name):
    roster = player.view.roster
    index = roster.index_of(player.unit(name).id)
    return [box for box in roster.boxes_of(index.row(), roster.visualRect(index)) if box.text]


def call_time(player):
    player.menu("Battle", "Call time")
    for _ in range(20):
        if not player.battle.is_over:
            player.type("y\n" if player.form.request.key.startswith("over") else "\n")
    assert player.battle.is_over


def test_the_bar_names_the_firer_then_the_roll_and_then_the_leader(player):
    bar = player.view.bar
    assert bar.lead.text().split() == ["No", "side", "leads"]
    player.type("pb\t")
    assert bar.prompt.text().startswith("UN to fire Prescott B.")
    player.type("m223\n53\n")
    assert bar.prompt.text().startswith("UN: Roll for damage. Prescott B fires at Mason #2")
    player.click("Cancel")
    play_steps(player, attacks=6)
    assert bar.lead.text() == "In the lead:\nRebels"


def test_the_bar_follows_each_draw_of_a_chit(start):
    player = start("relay-raid")
    player.press("Ctrl+I")
    assert player.view.bar.prompt.text().startswith("Rebels to draw first")
    player.type("3\n")
    assert player.view.bar.prompt.text() == "UN: Draw a chit."
    player.type("\n")
    assert player.view.bar.prompt.text().startswith("UN: Who gets chit")


@pytest.mark.parametrize("size", [(1366, 768), (1280, 720), (1160, 720), (960, 540)])
@pytest.mark.parametrize("name", ["relay-raid", "pump-house"])
def test_the_bar_is_never_cut_off(start, name, size):
    player = start(name)
    player.window.resize(*size)
    for _ in range(4):
        player.settle()
    prompt = player.view.bar.prompt
    assert player.window.width() == size[0] and player.view.bar.height() < 60
    assert prompt.heightForWidth(prompt.width()) <= prompt.height()
    assert prompt.visibleRegion().boundingRect() == prompt.rect()


def test_a_roster_card_has_its_initials_its_chit_and_all_its_damage(player):
    play_steps(player, attacks=6)
    boxes = card_of(player, "Mason #2")
    assert {"m2", "3"} <= {box.text for box in boxes}
    drawn = " ".join(line for box in boxes for line in box.lines)
    troubles = player.view.view.unit("Mason #2").summary.troubles
    assert len(troubles) == 4 and all(trouble.text in drawn for trouble in troubles)


def test_no_button_covers_the_whole_page(player):
    player.whole_page()
    button = player.find("In play")
    place = QRect(button.mapTo(player.view.pane, button.rect().topLeft()), button.size())
    assert not place.intersects(player.sheet.geometry())


def test_the_card_has_the_number_needed_and_the_sums(player):
    play_steps(player, attacks=6)
    drawn = " ".join(box.text for box in result_card(player.view.result.result, 790).boxes)
    assert "HVC needed 5+: Energy 6 − gunnery 3, but 4 or less misses." in drawn
    assert "D/S/P 6/6/12 × 3/5/4 = 18/30/48. Internal: 35 over Penetration 13." in drawn


def test_a_volleys_card_says_which_weapons_die_hit(start):
    player = start("pisky")
    play_steps(player)
    result = player.view.result.result
    drawn = " ".join(box.text for box in result_card(result, 790).boxes if box.text)
    assert "6 UGL miss 17 UGL miss 16 AK12 miss 14 AK12 miss 2 DMR hit 1 hit on 4 or less" in drawn
    assert "Firearms 14 − cover 6 − gone to ground 4" in drawn


def test_the_display_has_every_number_needed(player):
    display = open_display(player)
    player.press("Ctrl+F")
    player.type("m2\tpa\t\t23")
    player.press("Ctrl+3")
    needs = player.view.view.panel.needs
    assert "+ with 170mm cannon" in needs and "+ with 100mm grenade launcher" in needs
    assert f"Needs {needs}" in display.accessibleDescription()


def test_the_display_keeps_the_result_while_the_next_shot_is_chosen(player):
    display = open_display(player)
    player.press("Ctrl+F")
    player.type(FIRST_SHOT)
    headline = player.view.result.result.headline
    player.type("bim112\n")
    assert headline in display.accessibleDescription() and "Bison fires at" in display.accessibleDescription()


@pytest.mark.parametrize("name", ["relay-raid", "pump-house"])
def test_a_game_ends_with_its_verdict_and_secrets_until_that_is_undone(start, name):
    player = start(name)
    display, scenario = open_display(player), player.battle.scenario
    secrets = [goal.name for goal in scenario.objectives if goal.secret]
    secrets += [side.briefing[:30] for side in scenario.sides]
    call_time(player)
    for words in ("A draw", *secrets):
        assert player.sees(words) and words in display.accessibleDescription()
    player.press("Ctrl+Z")
    assert player.sheet.isVisible()
    for words in ("A draw", *secrets):
        assert not player.sees(words) and words not in display.accessibleDescription()


def test_the_closing_screen_says_why_a_side_won_and_names_hidden_reserves(player):
    play_steps(player, attacks=6)
    wallace = player.unit("Wallace")
    player.live.play(SetScenario(scenario=player.battle.scenario, hidden={wallace.id: True}))
    call_time(player)
    assert player.sees("Victory to Rebels") and player.sees("By losing the smaller share of its force.")
    assert player.sees("Hidden in reserve: Wallace.")


def test_the_closing_screen_leads_to_the_sheets_the_report_and_the_next_battle(start):
    player = start("relay-raid")
    call_time(player)
    closing = player.view.closing
    for leave in (lambda: player.click("See the sheets"), lambda: player.click_unit("Picket")):
        leave()
        assert player.sheet.isVisible() and not closing.isVisible()
        player.click("Verdict")
        assert closing.isVisible()
    for button in ("Read the report", "New scenario…"):
        player.click(button)
        assert player.dialogs()
        player.top.reject()
        player.settle()
    player.click("Start a campaign…")
    player.type("League\n")
    player.click("Next battle…")
    player.click("Play it here")
    assert not player.battle.is_over and player.sheet.isVisible()
