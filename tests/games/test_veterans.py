"""What every game does for a veteran: its price, its advances, and its history on sheets and in files."""

from random import Random

import pytest
from paper_checks import printed
from simulate_campaigns import Club
from table import played
from veterans import BATTLES, veteran

from recordsheet import games
from recordsheet.engine.state.rates import Rates
from recordsheet.engine.state.service import Service
from recordsheet.files.library.library import BUILT_IN
from recordsheet.files.scripts.forces import write_force, write_scenario
from recordsheet.files.scripts.opening import identify
from recordsheet.web.table.sheets import laid_out

SCENARIOS = ["cold-ford", "pump-house", "high-beacon", "kings-barrow", "four-ways", "coal-yard", "snow-day"]


@pytest.fixture(params=SCENARIOS)
def script(request, monkeypatch):
    monkeypatch.setitem(games.PACKAGES, "snowball", "snowball")
    return played(request.param).script


def first_of(script):
    return next(iter(script.start.units.values()))


def saved_with(script, unit, folder):
    path = folder / "veterans.toml"
    write_scenario(path, script.files, "Veterans", script.start.with_unit(unit), script.pictures)
    return path


def test_a_fresh_unit_has_its_full_price_and_needs_no_job(script):
    terms = script.files.game.between_battles
    for unit in (unit.carried_on() for unit in script.start.units.values()):
        assert terms.jobs(unit) == []
        assert terms.price(unit).amount == terms.full_price(unit).amount > 1


def test_every_advance_changes_the_sheet_and_costs_more_until_none_is_left(script):
    terms, unit = script.files.game.between_battles, first_of(script)
    who, costs = terms.people(unit)[0].who, []
    while offers := terms.advances(unit, who, terms.rates):
        assert all(offer.after.but(service=unit.service) != unit for offer in offers)
        unit = offers[0].after
        costs.append(offers[0].cost)
    assert 0 < len(costs) <= 8
    assert costs == [terms.rates.advance * times for times in range(1, len(costs) + 1)]
    assert unit.service.unspent(who) == -sum(costs)
    assert unit.undamaged().service == unit.service and unit.as_new().service == Service()


def test_a_reserve_that_never_came_on_earns_nothing(script):
    terms, unit = script.files.game.between_battles, first_of(script).in_reserve(True)
    assert terms.homecoming(unit, unit, BATTLES[0], {}, terms.rates).unit.service.experience == ()


@pytest.mark.slow
def test_a_simulated_campaign_puts_real_battles_in_its_units_histories():
    club = Club("kings-barrow", Rates(), Random(7))
    assert len(club.campaign(fresh=False)) == 4 and len(club.live.campaign.battles) == 5
    units = [unit for player in club.players for unit in club.units_of(player)]
    assert units and all(unit.service.battles for unit in units)
    assert club.live.campaign.fallen and not club.live.campaign.snags


def test_a_force_file_keeps_a_veteran_whole(script, tmp_path):
    unit = veteran(script.files.game, first_of(script).carried_on())
    assert unit.service.advances and unit.service.kills == 4
    write_force(tmp_path / "force.toml", script.files, "Old hands", [unit])
    assert first_of(identify(str(tmp_path / "force.toml"), BUILT_IN)) == unit


def test_a_phone_shows_the_history_only_of_a_unit_that_has_one(script, qapp):
    game, fresh = script.files.game, first_of(script)

    def words(unit):
        return {box.text for box in laid_out(game, script.start.with_unit(unit), unit, 360).boxes}

    assert "SERVICE RECORD" not in words(fresh.but(service=Service(tag="only a tag")))
    assert {"SERVICE RECORD · ADVANCES ARE OUR RULES", "Cold Ford, against The Iron Hares", "2 kills"} <= words(
        veteran(game, fresh)
    )


@pytest.mark.slow
def test_paper_has_every_battle_of_a_long_history(script, cli, tmp_path):
    battles = [BATTLES[0].but(title=f"Skirmish {number} <b> {'far ' * 12}".strip()) for number in range(40)]
    unit = veteran(script.files.game, first_of(script), battles)
    path = saved_with(script, unit, tmp_path)
    text = " ".join(printed(cli, tmp_path, path))
    assert all(f"Skirmish {number} <b>" in text for number in range(40))
    assert unit.service.advances[0].name in text
    assert "40 battles, 40 won, 80 kills" in " ".join(printed(cli, tmp_path, path, "--layout", "roster"))


def test_the_window_shows_a_record_in_play_and_on_the_whole_page(script, start, tmp_path):
    unit = veteran(script.files.game, first_of(script))
    player = start(saved_with(script, unit, tmp_path))
    player.show_sheet(unit.name)
    if player.sheet.arrangement == "board":
        player.sheet.parent().open_unit()

    def words():
        return " ".join(box.text for page in player.sheet.canvas.pages for box in page)

    assert "3 battles" in words() and unit.service.advances[0].name in words()
    player.whole_page()
    assert "Relay Raid, against Third Column" in words()
