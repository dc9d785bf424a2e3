"""What Shellshock charges and teaches between battles."""

from table import Duel
from veterans import BATTLES, veteran

from recordsheet.campaign import market
from recordsheet.campaign.live import LiveCampaign
from recordsheet.engine.reports.kills import kills_in
from recordsheet.games.shellshock.rules.aim import Attack, WeaponChoice, aim
from recordsheet.games.shellshock.rules.game import SHELLSHOCK
from recordsheet.games.shellshock.rules.unit import gunnery_cost

TERMS = SHELLSHOCK.between_battles
RATES = TERMS.rates.but(per_kill=1, per_battle=2, advance=3)
PILOT, GUNNER = 1, 2


def test_each_job_brings_back_what_it_costs():
    damage = {"armor_lost": {"front": 80}, "hits": {"A": 1, "G": 1, "X": 1}, "crossed": "1-10"}
    unit = Duel(blue={"damage": damage, "gunnery": 2})["Blue"].carried_on()
    jobs = {job.name: job for job in TERMS.jobs(unit)}
    assert str(jobs["Repair"].working) == (
        "armor (80 of 320 × 20% of 9,000) 450 + equipment (2 of 10 × 20% of 9,000) 360"
        " + chart cells (10 of 100 × 10% of 9,000) 90"
    )
    assert [job.amount for job in jobs.values()] == [900, 90, gunnery_cost(2)]
    for job in jobs.values():
        assert TERMS.price(job.after).amount == TERMS.price(unit).amount + job.amount
    assert TERMS.wreck(unit).amount == 4500 - 900


def test_a_kill_goes_to_the_man_who_fired_and_not_if_it_is_taken_back():
    duel = Duel(gun=(0, 0, 900))
    before = duel["Red"]
    duel.hit(crew="gunner")
    kills = kills_in(duel.history)
    assert kills == {before.id: {GUNNER: 1}}
    service = TERMS.homecoming(before, duel["Red"], BATTLES[0], kills[before.id], RATES).unit.service
    assert (service.unspent(PILOT), service.unspent(GUNNER), service.kills) == (2, 3, 1)
    duel.edit("Blue", "destroyed", "no")
    assert kills_in(duel.history) == {}


def test_a_recruit_comes_with_a_trained_crew():
    live = LiveCampaign.new(SHELLSHOCK, "Autumn", saves=False)
    player, design = live.join("Ann").id, Duel()["Blue"].design
    offer = market.recruit(live.campaign, player, design)
    live.buy(offer)
    (unit,) = live.campaign.player(player).units.values()
    assert (unit.piloting, [man.gunnery for man in unit.crew], offer.cost) == (3, [3, 3], unit.ecv)


def test_a_friend_is_no_kill():
    duel = Duel(gun=(0, 0, 900), blue={"side": "North"})
    duel.hit()
    assert duel["Blue"].is_out and kills_in(duel.history) == {}


def test_gunnery_and_piloting_change_the_number_needed():
    duel = Duel()

    def needed(unit):
        weapons = (WeaponChoice(barrel=duel["Red"].barrels()[-1].key),)
        attack = Attack(unit=1, target=2, seat=GUNNER, facing="front", range=0, weapons=weapons)
        return aim(attack, duel.battle.with_unit(unit))[0].must_show

    (gunnery,), (_, piloting) = TERMS.advances(duel["Red"], GUNNER, RATES), TERMS.advances(duel["Blue"], PILOT, RATES)
    assert (needed(gunnery.after), needed(piloting.after)) == (needed(duel["Red"]) - 1, needed(duel["Red"]) + 1)


def test_a_dead_man_takes_his_experience_and_advances_with_him():
    fresh = Duel(blue={"crew_names": {"gunner": "Ode"}, "gunnery": 1})["Blue"]
    before = veteran(SHELLSHOCK, fresh)
    assert before.crew[1].gunnery > 1
    # The battle ends before the loss has taken effect.
    home = TERMS.homecoming(before, before.with_hits(before.design.lettered("G"), 1), BATTLES[0], {GUNNER: 1}, RATES)
    assert home.dead == ("Ode (gunner)",) and home.unit.service.battles[-1].wounds == "Ode (gunner) killed"
    assert home.unit.service.unspent(GUNNER) == 0 and TERMS.advances(home.unit, GUNNER, RATES) == []
    unit = home.unit.carried_on()
    assert TERMS.dead(unit, unit) == []
    (job,) = TERMS.jobs(unit)
    assert [(man.name, man.gunnery) for man in job.after.crew] == [("", before.crew[0].gunnery), ("", 1)]
    assert {advance.who for advance in job.after.service.advances} == {PILOT}
