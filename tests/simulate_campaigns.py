"""Plays campaigns of five battles: .venv/bin/python tests/simulate_campaigns.py [CAMPAIGNS] [SEED] [NAME...]

It shows how whoever loses the first battle fares afterwards. docs/simulation.md states the method.
"""

import math
import statistics
import sys
from dataclasses import replace
from itertools import cycle
from random import Random

from layouts import LAYOUTS
from simulate import SIMULATIONS, script_of

from recordsheet.campaign import market
from recordsheet.campaign.live import LiveCampaign
from recordsheet.campaign.next_battle import Entrant, Plan, questions
from recordsheet.engine.state.score import outcome
from recordsheet.files.scripts.forces import joined

SCENARIOS = ("relay-raid", "market-square", "high-beacon", "kings-barrow", "four-ways", "coal-yard")
BATTLES = 5
SHARES = {"won": 1, "drawn": 0.5, "lost": 0}
POINTS = {1: 3, 0.5: 1, 0: 0}


class Club:
    """Two players who begin with the same force, which is the larger of a scenario's two."""

    def __init__(self, name, rates, rng):
        self.script, self.layout, self.rng = script_of(name), LAYOUTS[name], rng
        start, files = self.script.start, self.script.files
        self.own = {side: [unit for unit in start.units.values() if unit.side == side] for side in start.sides()}
        units = [unit.carried_on() for unit in max(self.own.values(), key=len)]
        empty = files.game.battle_type()
        self.force, self.rates = empty.with_units(joined(empty, units)), rates
        self.terms = files.game.between_battles
        units.sort(key=lambda unit: -self.terms.full_price(unit).amount)
        self.designs = [files.design_of([unit]) for unit in units]

    def begin(self):
        self.live = LiveCampaign.new(self.script.files.game, "Simulation", rates=self.rates, saves=False)
        self.players = [self.live.join(name, self.force, name).id for name in ("North", "South")]

    def units_of(self, player):
        return list(self.live.campaign.player(player).units.values())

    def fight(self, number):
        """Give each player's share of the win. They change ends after every battle."""
        present = [bool(self.units_of(player)) for player in self.players]
        if not all(present):
            return [float(each) for each in present] if any(present) else [0.5, 0.5]
        ends = dict(zip(self.players, list(self.own)[:: -1 if number % 2 else 1], strict=True))
        plan = Plan(entrants=tuple(Entrant(player=key, side=end) for key, end in ends.items()), scenario=self.script)
        targets = {each.objective.id: each.choices[0].service.tag for each in questions(self.live.campaign, plan)}
        history = self.live.begin_battle(Plan(entrants=plan.entrants, scenario=self.script, targets=targets))
        sides = {self.live.campaign.player(player).force: end for player, end in ends.items()}
        play = SIMULATIONS[history.game.title]
        battle = play(self.script, self._table(history.battle, sides), self.rng, history).play_out().battle
        self.live.take_in([history])
        assert history.bookmark.fixture.id in self.live.campaign.battles
        return [SHARES[outcome(battle, side)] for side in sides]

    def _table(self, battle, sides):
        """A force takes its end's zone, and its units take the goals of that end's own units in turn."""
        orders = {}
        for side, end in sides.items():
            goals = cycle(self.layout.orders.get(unit.name) for unit in self.own[end])
            units = (unit for unit in battle.units.values() if unit.side == side)
            orders |= {unit.name: goal for unit, goal in zip(units, goals, strict=False) if goal}
        return replace(self.layout, zones={side: self.layout.zones[end] for side, end in sides.items()}, orders=orders)

    def spend(self, player):
        """Salvage, replace what was lost, mend the rest, and then grow. Nobody overspends."""
        self._buy(lambda: market.salvage(self.live.campaign, player))
        self._buy(lambda: self._recruits(player) if len(self.units_of(player)) < len(self.designs) else [])
        self._buy(lambda: market.jobs(self.live.campaign, player))
        self._buy(lambda: self._recruits(player))
        self._buy(lambda: market.advances(self.live.campaign, player))

    def _recruits(self, player):
        """Offer first what the force has least of, compared with how it began, and the dearest among those."""
        kind = self._kind
        has = [kind(self.script.files.design_of([unit])) for unit in self.units_of(player)]
        began = list(map(kind, self.designs))
        designs = sorted(self.designs, key=lambda design: has.count(kind(design)) - began.count(kind(design)))
        return (market.recruit(self.live.campaign, player, design) for design in designs)

    @staticmethod
    def _kind(design):
        return design.name.partition(" #")[0]

    def _buy(self, offers):
        while offer := next((offer for offer in offers() if not offer.warning), None):
            self.live.buy(offer)

    def campaign(self, *, fresh):
        """Give the share of each later battle that went to the loser of the first. A drawn first is played again."""
        first = [0.5]
        while 0.5 in first:
            self.begin()
            first = self.fight(0)
        shares = []
        for number in range(1, BATTLES):
            if fresh:
                self.begin()
            else:
                for player in self.players:
                    self.spend(player)
            shares.append(self.fight(number)[first.index(0)])
        return shares


def share_of_campaign(shares):
    """A win is 3 points and a draw 1, as in the standings. A tie on points counts as half."""
    lead = sum(POINTS[share] - POINTS[1 - share] for share in (0, *shares))
    return 0.5 if lead == 0 else float(lead > 0)


def with_interval(values):
    """Give a mean with its 95% interval. Each value is one campaign's, since its battles are not independent."""
    return f"{statistics.mean(values):.0%} ± {196 * statistics.stdev(values) / math.sqrt(len(values)):.0f}"


def ways_to_play(rates):
    no_funds = rates.but(income=0, win_bonus=0, relief=0, salvage=0)
    return {"fresh forces": (rates, True), "our rates": (rates, False), "no funds": (no_funds, False)}


def simulate(name, rates, campaigns, seed, *, fresh):
    club = Club(name, rates, Random(seed))
    return [club.campaign(fresh=fresh) for _ in range(campaigns)]


def summary(campaigns):
    battles, whole = (with_interval(list(map(each, campaigns))) for each in (statistics.mean, share_of_campaign))
    return f"{battles} of battles 2 to {BATTLES}, {whole} of campaigns"


def main(campaigns="20", seed="0", *names):
    pooled = {}
    for name in names or SCENARIOS:
        for way, (rates, fresh) in ways_to_play(script_of(name).files.game.between_battles.rates).items():
            played = simulate(name, rates, int(campaigns), int(seed), fresh=fresh)
            pooled.setdefault(way, []).extend(played)
            print(f"{name}, {way}: {summary(played)}", flush=True)
    for way, played in pooled.items():
        print(f"All, {way}: {summary(played)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
