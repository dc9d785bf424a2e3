"""Ultracombat's activations through the real window: what is offered, and what it costs."""

import pytest
from PySide6.QtWidgets import QAbstractButton
from reading import worded

from recordsheet.files.library.library import BUILT_IN
from recordsheet.files.scripts.opening import identify
from recordsheet.files.scripts.playback import Playback


@pytest.fixture
def player(start):
    return start("pisky")


def pisky_after(steps):
    playback = Playback(identify("pisky", BUILT_IN))
    for _ in range(steps):
        playback.play_step()
    return playback.history.battle


def lit_phase(player):
    return [button.text() for button in player.view.bar.phases if button.isChecked()]


def test_the_us_activation_takes_ten_clicks_and_the_form_stays_put(player):
    player.press("Ctrl+I")
    player.type("\n17 2\n\n")
    apply = player.find("Apply")
    place = apply.mapTo(player.window, apply.rect().center())
    for name in ("Apply", "Give AP", "Apply", "Apply", "Apply", "2 AP", "Apply", "Apply", "The same as Sierra 2.2"):
        player.click(name)
        assert (player.form.advisor.title, lit_phase(player)) == ("Orders", ["Activation"])
        assert player.window.childAt(place).text() == "Apply"
    player.click("End activation")
    assert player.clicks <= 10
    assert player.battle.units == pisky_after(13).units
    assert not any(worded(entry).warnings for entry in player.history)


def test_a_click_too_many_after_the_last_ap_does_nothing(player):
    player.press("Ctrl+I")
    player.type("\n17 2\n\n")
    for name in ("End activation", "Orders", "3 AP", "Apply"):
        player.click(name)
    assert player.form.advisor.title == "Orders"
    assert not player.find("Apply").isEnabled()
    player.type("\n")
    assert (player.form.advisor.title, lit_phase(player)) == ("Pick", ["Pick"])


def test_an_element_is_offered_its_own_orders_and_the_rest_on_request(player):
    player.press("Ctrl+I")
    player.type("\n17 2\n\n")
    player.click_unit("Sierra 2.2")
    assert [button.text() for button in player.find("Order").findChildren(QAbstractButton)] == ["Move", "Disembark"]
    player.choose("Other orders", "Go to ground")
    assert player.sees("Only figures on foot can go to ground")
    player.click("Apply")
    assert player.unit("Sierra 2.2").gone_to_ground


@pytest.mark.parametrize("finish", [lambda player: player.type("\n"), lambda player: player.click("Apply")])
def test_one_card_is_typed_straight_after_another(player, finish):
    player.click("Cards")
    for name in ("Contact!", "Defence"):
        player.type(name)
        finish(player)
    assert [(card.side, card.name) for card in player.battle.cards] == [("US", "Contact!"), ("Russia", "Defence")]


def test_a_card_that_is_typed_at_the_dice_goes_whole_to_its_own_field(player):
    player.click("Cards")
    player.fill("Dice", "Defence")
    assert (player.find("Card").text(), player.panel.pad.field.text()) == ("Defence", "")


def test_the_turn_bar_lights_the_phase_of_the_open_form(player):
    for tab, phase in [("Fire", "Activation"), ("Cards", "Cards"), ("Spot", "Activation"), ("Pick", "Pick")]:
        player.click(tab)
        assert lit_phase(player) == [phase]


@pytest.mark.parametrize("side", ["W" * 120, "Long name " * 12])
def test_a_long_side_name_leaves_the_forms_in_the_window(start, tmp_path, side):
    units = "".join(
        f'[[units]]\nname = "{name}"\nside = "{of.strip()}"\nfigures = ["M4"]\n'
        for name, of in [("A", side), ("B", "Red")]
    )
    (tmp_path / "long.toml").write_text(f'game = "ultracombat"\n{units}')
    player = start(str(tmp_path / "long.toml"))
    for keys in ("", "\n17 2\n", "\n"):
        player.type(keys)
        for part in (player.panel.rows, player.panel.pad, player.view.side.tabs):
            assert part.mapTo(player.window, part.rect().topRight()).x() < player.window.width() == 1280
    assert player.sees(": Roll a d20")


def test_a_fireteam_is_split_into_the_pairs_that_are_ticked(player):
    player.press("Ctrl+M")
    player.fill("Element", "lgt\t")
    player.choose("Other orders", "Split into pairs")
    player.click("3. AK12")
    player.click("1. AK12")
    player.click("Apply")
    pairs = [player.unit(name) for name in ("LGT", "LGT #2")]
    assert [[pair.loadout(one) for one in pair.figures] for pair in pairs] == [["AK12+UGL", "AK12"], ["AK12", "DMR"]]
