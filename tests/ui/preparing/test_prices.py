"""The designer shows how a design fares, and suggests a price."""

import pytest

from recordsheet.files.library.library import BUILT_IN, game_of
from recordsheet.ui.library.designer import Designer, draft_of


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "name", "price"),
    [
        ("shellshock", "Wallace", "8,800 ECV"),
        ("ultracombat", "US squad", "9 models"),
        ("Cloud Fleets", "Cutter", "18 points"),
    ],
)
def test_the_designer_sets_our_suggestion_beside_the_price(player, qtbot, game, name, price):
    key = game_of({"game": game}).game.key
    designer = Designer(player.window, BUILT_IN, draft_of(BUILT_IN, key, BUILT_IN.design(key, name)))
    designer.show()
    assert designer.prices.price.text() == f"It counts as {price}"
    qtbot.waitUntil(lambda: designer.prices.suggestion.text().startswith("Recordsheet suggests about"), timeout=60_000)
    designer.reject()


@pytest.mark.slow
def test_a_new_design_says_that_it_has_no_price_and_what_is_needed_for_one(player, qtbot):
    player.menu("Library", "New design", "Shellshock")
    assert player.sees("It has no price yet")
    qtbot.waitUntil(lambda: player.sees("We cannot suggest a price yet."), timeout=60_000)
    player.click("Close")
