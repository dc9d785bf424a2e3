"""The price that is suggested for a design, and the warning for one that has none."""

import pytest
from prices import designs_of
from table import Table

from recordsheet.engine.reports.pricing import Yardstick, harm
from recordsheet.games.shellshock.rules.design import Design
from recordsheet.games.shellshock.rules.unit import Unit
from recordsheet.text.errors import Refusal


@pytest.mark.slow
@pytest.mark.parametrize("name", ["Cloud Fleets", "Furnace Giants"])
def test_designs_that_are_left_out_come_back_in_the_order_of_their_prices(name):
    found = sorted(Yardstick(*designs_of(name)).left_out_in_turn().values())
    assert found[0][1] < min(found[1][1], found[2][1]) <= max(found[1][1], found[2][1]) < found[3][1]
    assert all(abs(suggested / price - 1) < 0.35 for price, suggested in found)


def test_a_design_is_worth_what_its_twin_costs_and_half_a_squad_is_worth_less():
    game, designs = designs_of("ultracombat")
    squad = designs["US squad"]
    yardstick = Yardstick(game, {"Twin": squad})
    twin = yardstick.appraise(squad)
    assert (twin.suggested, twin.duels[0].deals) == (9, twin.duels[0].takes)
    assert yardstick.appraise(squad[:2]).suggested < 9
    assert harm(game, squad[:1], designs["Stryker"]) == 0 < harm(game, designs["Stryker"], squad[:1])


def test_an_unfinished_design_is_no_rival_and_gets_no_suggestion():
    game, designs = designs_of("shellshock")
    blank = [Unit.fresh(1, "Blank", "One", Design(name="Blank", ecv=5))]
    yardstick = Yardstick(game, {"Blank": blank, "Wallace": designs["Wallace"]})
    assert [duel.rival for duel in yardstick.appraise(designs["Wallace"]).duels] == ["Wallace"]
    with pytest.raises(Refusal, match="Blank"):
        yardstick.appraise(blank)


def test_a_design_with_no_price_gets_a_warning_as_it_joins():
    table = Table("shellshock", [{"name": "A", "side": "N", "design": "Wallace"}], designs=[{"name": "Free"}])
    joining = [{"name": name, "side": "S", "design": name} for name in ("Free", "Mason")]
    assert list(table.step("add", units=joining).warnings) == ["The design of Free has no price."]
