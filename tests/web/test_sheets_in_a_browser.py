"""Marks a sheet, aims a shot and gives up, from Chromium at a small phone's size."""

import pytest
from handset import chromium

from recordsheet.files.battle.file import read_battle

SMALL = 360, 640

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not chromium(), reason="Chromium is not installed")]


def marking(table):
    laptop, join = table("example-combat")
    rebels = join("Rebels", SMALL)
    rebels.tap("Units")
    rebels.tap_unit("Mason #1")
    rebels.page.get_by_text("Mark this sheet").tap()
    return laptop, rebels


def test_marks_made_while_the_link_is_busy_all_count(table):
    laptop, rebels = marking(table)
    held = []
    rebels.page.route("**/command", lambda route: held.append(route), times=1)
    cells = rebels.page.locator(".cells button")
    for place in (0, 1, 0, 2, 0):
        rebels.page.wait_for_timeout(400)
        cells.nth(place).tap()
    held[0].continue_()
    rebels.settle()
    history = read_battle(laptop.path)
    assert (len(history), history.battle.unit(1).damage.crossed) == (5, (1, 2, 3))


@pytest.mark.parametrize("leaving", ["tab", "back", "hide"])
def test_a_typed_figure_counts_however_its_field_is_left(table, leaving):
    laptop, rebels = marking(table)
    rebels.page.get_by_text("DVs", exact=True).tap()
    rebels.type("front Ballistic DV", "14")
    if leaving == "tab":
        rebels.tap("Log")
    elif leaving == "back":
        rebels.page.go_back()
    else:
        rebels.page.evaluate(
            """() => {
                Object.defineProperty(document, "hidden", { value: true });
                document.dispatchEvent(new Event("visibilitychange"));
            }"""
        )
    rebels.settle()
    rebels.settle()
    history = read_battle(laptop.path)
    assert (len(history), history.battle.unit(1).dv("front", "ballistic")) == (1, 14)


def test_the_first_weapon_is_in_view_with_no_scrolling(table):
    un = table("example-combat")[1]("UN", SMALL)
    un.tap_unit("Prescott B", "Firer")
    un.tap("12+")
    un.page.evaluate("document.querySelector('main').scrollTop = 0")
    weapon = un.page.locator(".row.card .tick").first.bounding_box()
    assert weapon["y"] + weapon["height"] <= un.page.locator(".go").bounding_box()["y"]


def test_giving_up_ends_on_the_closing_summary(table):
    _, join = table("pisky")
    us, russia = join("US", SMALL), join("Russia", SMALL)
    us.page.get_by_text("Give up…").tap()
    us.tap("Give up for US")
    for phone in (us, russia) if us.question else (russia, us):
        phone.tap("yes")
    assert russia.sees("Victory to Russia") and us.sees("Since US surrendered.")
