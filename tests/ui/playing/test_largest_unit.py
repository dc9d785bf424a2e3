from crowds import arsenal

from recordsheet.engine.log.history import History
from recordsheet.files.battle.file import write_battle
from recordsheet.games.shellshock.rules.game import SHELLSHOCK


def test_a_unit_with_200_weapons_of_100_barrels_opens_and_can_be_aimed(start, tmp_path):
    battle, _ = arsenal(200 * 100)
    write_battle(tmp_path / "arsenal.battle", History(SHELLSHOCK, battle))
    player = start(tmp_path / "arsenal.battle")
    assert {f"Gun {number}" for number in range(1, 201)} <= {box.text for box in player.sheet.live}
    player.press("Ctrl+F")
    player.fill("Range", "1")
    assert len(player.form.advisor.action().weapons) == 200 * 100
    player.press("Ctrl+9")
    assert len(player.form.advisor.action().weapons) == 199 * 100
