"""A team game, with a withdrawal from the laptop and another from a phone."""

import pytest
from phone_client import Seated

from recordsheet.files.library.library import BUILT_IN
from recordsheet.web.table.table import Table

KITS = {"shellshock": 'design = "Wallace"', "ultracombat": 'figures = ["M4", "M4"]'}
UNITS = {"Alpha": "North", "Bravo": "East", "Picket": "South", "Guard": "South"}


@pytest.mark.slow
@pytest.mark.parametrize("game", KITS)
def test_sides_become_allies_in_the_editor_and_win_when_the_enemy_withdraws(start, tmp_path, game):
    units = ", ".join(f'{{ name = "{name}", side = "{side}", {KITS[game]} }}' for name, side in UNITS.items())
    (tmp_path / "three.toml").write_text(f'game = "{game}"\nunits = [{units}]')
    player = start(tmp_path / "three.toml")
    player.menu("Battle", "Scenario…")
    for side in ("North", "East"):
        player.click(side)
        player.click("Uncover this page")
        player.fill("Team", "Allies")
    player.click("Apply")
    assert [side.title for side in player.view.view.sides] == ["North · Allies", "East · Allies", "South"]

    player.show_sheet("Picket")
    player.menu("Unit", "Withdraw from the table")
    assert player.unit("Picket").withdrawn
    player.press("Ctrl+F")
    assert player.form.advisor.target.value == player.unit("Guard").id

    table = Table(player.live, BUILT_IN)
    north, east, south = (Seated(table, side) for side in ("North", "East", "South"))
    assert north.unit("Picket")["status"] == "Withdrawn"
    assert not table.sheet(north.seat, north.unit("Bravo")["id"], 360).buttons
    buttons = table.sheet(south.seat, south.unit("Guard")["id"], 360).buttons
    assert not south.send(do="press", button=next(each.name for each in buttons if each.label.startswith("Withdraw")))
    for phone in (north, east, south):
        phone.answer(phone.questions[0]["options"].index("yes"))
    assert east.view["overview"]["closing"]["headline"] == "Victory to Allies"
    player.settle()
    assert player.sees("Allies (North and East): lost 0 of")
