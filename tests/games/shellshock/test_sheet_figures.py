"""A figure is the same on the sheet in play, on the whole page, on paper and in a phone's list."""

import pytest
from table import Duel, played

from recordsheet.games.shellshock.rules.game import SHELLSHOCK
from recordsheet.games.shellshock.sheets import SHEETS
from recordsheet.text.errors import Refusal
from recordsheet.web.table.sheets import figures_on, laid_out


@pytest.mark.parametrize("is_ours", [False, True])
def test_a_phone_lists_every_figure_as_its_sheet_shows_it(qapp, is_ours):
    battle = played("example-combat").history.battle
    for unit in battle.units.values():
        sheet = laid_out(SHELLSHOCK, battle, unit, 360)
        listed = {figure.key: figure.text for figure in figures_on(SHELLSHOCK, battle, unit, sheet, is_ours=is_ours)}
        shown = {box.field: box.text for box in sheet.boxes if box.field and not box.toggle}
        assert len(shown) > 40 and {key: listed[key] for key in shown} == shown
        for key, on_a_click in (box.toggle for box in sheet.boxes if box.toggle):
            assert listed[key] != on_a_click


@pytest.mark.parametrize("piloting", [0, 9])
def test_defense_values_include_piloting_everywhere(qapp, piloting):
    duel = Duel(blue={"piloting": piloting})
    battle, unit, key = duel.battle, duel["Blue"], "dv.front.ballistic"
    in_play = str(unit.dv("front", "ballistic"))
    assert in_play != str(unit.design.front.ballistic)
    figures = figures_on(SHELLSHOCK, battle, unit, laid_out(SHELLSHOCK, battle, unit, 360), is_ours=True)
    assert next(figure.text for figure in figures if figure.key == key) == in_play
    assert next(box.text for box in next(SHEETS.pages(battle, [unit])) if box.field == key) == in_play
    paper = [box.text for box in next(SHEETS.printed(battle, [unit], "page"))]
    assert paper[paper.index("Front", paper.index("DV")) + 1] == in_play


@pytest.mark.parametrize("piloting", [0, 9])
def test_typing_over_a_dv_means_the_figure_that_the_sheet_shows(piloting):
    duel = Duel(blue={"piloting": piloting})
    entry = duel.edit("Blue", "dv.right.energy", 15)
    assert duel["Blue"].dv("left", "energy") == 15
    assert entry.text.endswith("to 15.")


def test_a_dv_below_what_piloting_gives_is_refused():
    with pytest.raises(Refusal, match="Piloting alone gives it"):
        Duel(blue={"piloting": 20}).edit("Blue", "dv.front.energy", 1)
