"""What Ultracombat charges and teaches between battles."""

import pytest
from table import Skirmish
from veterans import BATTLES

from recordsheet.engine.state.service import WHOLE_UNIT, Service
from recordsheet.games.ultracombat.rules.aim import Attack, hit_needed
from recordsheet.games.ultracombat.rules.game import ULTRACOMBAT
from recordsheet.games.ultracombat.sheets.state import ElementState

TERMS = ULTRACOMBAT.between_battles
RATES = TERMS.rates.but(per_kill=1, per_battle=2, advance=3)


def marksmen(element, experience=9):
    element = element.but(service=Service(tag="patrol").earning(WHOLE_UNIT, experience))
    return TERMS.advances(element, WHOLE_UNIT, RATES)[0].after


def test_casualties_and_damage_come_off_the_price():
    game = Skirmish()
    patrol, carrier = game["Patrol"].with_fallen((3,)), game["Carrier"].with_condition(vehicle="mobility kill")
    (men,), (repair,) = TERMS.jobs(patrol.carried_on()), TERMS.jobs(carrier.carried_on())
    assert str(men.working) == "1 figure × Firearms 12 = 12 + heavy weapons 3"
    assert (TERMS.price(patrol).amount, TERMS.price(men.after).amount) == (24, 39)
    assert (repair.amount, TERMS.price(carrier).amount, TERMS.wreck(carrier).amount) == (15, 59, 35)


def test_marksmen_hit_more_often_and_a_guessed_skill_stays_a_guess():
    game = Skirmish()
    patrol = marksmen(game["Patrol"])
    assert hit_needed(Attack(unit=patrol.id, target=1), game.battle.with_unit(patrol)).number == 13
    assert ElementState(game.battle, patrol).is_guess("firearms")
    assert not ElementState(game.battle, marksmen(game["Team"])).is_guess("firearms")


@pytest.mark.parametrize(("fallen", "experience", "firearms"), [((), 8, 13), ((1,), 6, 13), ((1, 2), 4, 12)])
def test_the_fallen_take_their_share_of_what_the_element_knew(fallen, experience, firearms):
    before = marksmen(Skirmish()["Patrol"])
    home = TERMS.homecoming(before, before.with_fallen(fallen), BATTLES[0], {}, RATES)
    assert (home.unit.service.unspent(WHOLE_UNIT), home.unit.skill("firearms")) == (experience, firearms)
    assert len(home.dead) == len(fallen) and len(home.unit.service.advances) == firearms - 12
    assert TERMS.dead(home.unit.carried_on(), home.unit.carried_on()) == []


def test_splitting_a_team_doubles_neither_its_experience_nor_its_tag():
    game = Skirmish(
        patrol={"service": {"tag": "patrol", "experience": [{"points": 5}], "advances": [{"name": "Steady"}]}}
    )
    game.step("split into pairs", unit="Patrol", name="Gunners")
    assert game["Patrol"].service.unspent(WHOLE_UNIT) == 5
    assert game["Gunners"].service == Service(advances=game["Patrol"].service.advances)
