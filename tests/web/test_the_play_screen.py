"""What a new player finds on the Play screen of a small phone."""

import pytest
from handset import chromium
from script_on_phones import aim_the_first_attack

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not chromium(), reason="Chromium is not installed")]

SMALL = (360, 740)
SKIRMISH = """
game = "ultracombat"
units = [
    { name = "Alpha", side = "UK", quality = "veteran", figures = ["M4", "M4"] },
    { name = "Bravo", side = "Russia", figures = ["M4", "M4"] },
]
"""


def both_picked(table, folder):
    path = folder / "skirmish.toml"
    path.write_text(SKIRMISH)
    _, join = table(path)
    uk, russia = join("UK", SMALL), join("Russia", SMALL)
    for phone in (russia, uk):
        phone.tap("Pick", "What to do")
        phone.go()
    assert russia.sees("Waiting for UK")
    return uk, russia


def large_button(phone):
    button = phone.page.locator(".go .primary")
    box = button.bounding_box()
    assert button.is_enabled() and 0 < box["y"] < SMALL[1] - box["height"]
    return button.inner_text()


def test_the_large_button_ends_an_activation_that_has_no_ap_left(table, tmp_path):
    uk, _ = both_picked(table, tmp_path)
    uk.tap("Orders", "What to do")
    uk.tap("Move", "Order")
    uk.tap_on(uk.within("AP to spend").get_by_role("button").last)
    uk.go()
    assert large_button(uk) == "End the activation" and uk.text.count("End the activation\n") == 1
    uk.go()
    assert uk.sees("Waiting for Russia")


def test_a_scythe_is_not_ticked_out_of_reach_but_may_be(table):
    _, join = table("example-combat")
    rebels = join("Rebels", SMALL)
    assert rebels.page.locator(".score-line").inner_text() == "No side leads"
    rebels.tap_unit("Wallace", "Firer")
    scythe = rebels.within("Scythe").get_by_role("button")
    for inches, is_ticked in [("8", "false"), ("1", "true"), ("12", "false")]:
        rebels.type("Range", inches)
        rebels.settle()
        assert scythe.get_attribute("aria-pressed") == is_ticked
    assert rebels.sees("too far") and large_button(rebels) == "Hold fire"
    rebels.tap_on(scythe)
    assert rebels.sees("Melee needs a range") and large_button(rebels) == "My dice"


def test_a_side_with_a_half_filled_form_is_told_once_of_all_that_it_lost(table):
    _, join = table("example-combat")
    rebels, un = join("Rebels", SMALL), join("UN")
    rebels.tap("12+")
    aim_the_first_attack(un)
    un.tap("My dice")
    for faces in ([5, 3], [4, 6, 5], [23], [7]):
        un.throw(*faces)
    rebels.tap("Answer")
    rebels.throw(9)
    result = rebels.until(lambda view: view["overview"]["latest"])["overview"]["latest"]["result"]
    shown = " ".join(rebels.page.locator("main, .notices").all_inner_texts())
    assert shown.count(result["headline"]) == 1 and result["detail"] in shown
    assert result["on_the_table"] and all(job in shown for job in result["on_the_table"])


def test_a_waiting_phone_brings_back_no_old_card(table, tmp_path):
    uk, russia = both_picked(table, tmp_path)
    uk.tap("Spot", "What to do")
    uk.tap("My dice")
    uk.throw(2)
    russia.page.locator(".result").wait_for()
    uk.tap("Orders", "What to do")
    uk.go()
    view = russia.until(lambda view: not view["overview"]["latest"]["is_last"])
    assert not view["form"] and russia.sees("Latest:") and russia.page.locator(".result").count() == 0


def test_ultracombats_ticks_fit_in_words(table, tmp_path):
    uk, _ = both_picked(table, tmp_path)
    uk.tap("Fire", "What to do")
    tick = uk.page.get_by_text("Gone to ground: 4 harder")
    box = tick.bounding_box()
    assert box["x"] + box["width"] <= SMALL[0] and tick.evaluate("each => each.scrollWidth <= each.clientWidth")
