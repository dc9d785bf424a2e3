from random import Random

import pytest
from lone_player import card_of
from organising import call_time

from recordsheet.engine.actions.edits import Edit
from recordsheet.files.games import files_for
from recordsheet.files.library.library import BUILT_IN
from recordsheet.files.library.matching_force import matching_force, price_of, priced
from recordsheet.files.scripts import forces
from recordsheet.files.scripts.opening import identify
from recordsheet.games import find_game
from recordsheet.text.errors import Refusal


@pytest.mark.parametrize(("game", "price"), [("shellshock", 45_000), ("ultracombat", 320), ("marshals", 70)])
def test_an_enemy_comes_within_three_in_a_hundred_of_the_price(game, price):
    files = files_for(find_game(game))
    choices = priced(files, BUILT_IN.designs(files.game.key).values(), "Enemy")
    for seed in range(5):
        assert sum(each.price for each in matching_force(choices, price, Random(seed))) == pytest.approx(price, 0.03)
    assert len(matching_force(choices, 1, Random(0))) == 1
    with pytest.raises(Refusal, match="no design with a price"):
        matching_force([], price, Random(0))


@pytest.mark.parametrize("example", ["example-combat", "pisky", "high-beacon"])
def test_a_saved_force_meets_an_enemy_of_its_price_with_a_part_hidden(player, example):
    script = identify(example, BUILT_IN)
    own = forces.side_as_a_force(script.start, script.start.sides()[0])
    forces.write_force(forces.new_path("forces", "Mine"), script.files, "Mine", own)
    player.menu("File", "Play solo…")
    player.top.list.setCurrentRow(player.top.list.count() - 1)
    player.click("Keep part of the enemy hidden")
    assert player.sees("The rest is hidden")
    player.click("Start")
    card_of(player)
    enemy = [unit for unit in player.battle.units.values() if unit.side == "Enemy"]
    assert player.battle.solo_sides() == ["Enemy"]
    assert price_of(script.files, enemy) == pytest.approx(price_of(script.files, own), 0.15)
    shown = {unit.id for side in player.view.view.sides if side.name == "Enemy" for unit in side.units}
    assert set() < shown < {unit.id for unit in enemy}


def test_a_campaign_is_fought_against_it_and_it_spends_its_own_funds(player):
    player.menu("Campaign", "New campaign…")
    player.type("Winter league\n")
    player.click("Add a player…")
    player.choose("Force", player.find("Force").itemText(1))
    player.type("Ann\n")
    player.click("Add a player…")
    player.choose("Played by", "Recordsheet, bold")
    player.click("Add")
    live = player.window.campaigns.home.live
    ann, ours = live.campaign.players.values()
    assert ours.name == "Recordsheet" and len(ours.units) > 1
    assert live.campaign.price_of(ours.units.values()) == pytest.approx(live.campaign.price_of(ann.known_units), 0.15)
    player.click("Pair round 1")
    player.click("Next battle…")
    player.click("Play it here")
    assert player.battle.solo_sides() == ["Recordsheet"] and card_of(player)
    player.live.play(Edit(unit=max(player.battle.units), field="armor.front", text="-5", mid_game=True))
    call_time(player.live)
    player.click("Bring into the campaign")
    ours = live.campaign.player(ours.id)
    assert any(line.amount < 0 for line in ours.accounts) and ours.funds >= 0
    assert not any(map(live.campaign.game.between_battles.jobs, ours.units.values()))
    assert not any(line.amount < 0 for line in live.campaign.player(ann.id).accounts)
    live.hand_over(ours.id, "")
    assert not live.campaign.player(ours.id).solo
