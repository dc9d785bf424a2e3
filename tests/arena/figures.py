"""Plays seeded games, and adds up what came of them."""

import math
import time
from collections import Counter
from dataclasses import dataclass, field

from arena import game_files
from arena.forces import fixture
from arena.shellshock import Shellshock
from arena.solo_seat import Stuck
from arena.ultracombat import Ultracombat
from recordsheet.engine.log.entries import solo_name
from recordsheet.engine.state.score import outcome

TABLES = {
    "shellshock": Shellshock,
    "ultracombat": Ultracombat,
    "cloud-fleets": game_files.CloudFleets,
    "barrow-raiders": game_files.BarrowRaiders,
    "marshals": game_files.Marshals,
    "furnace-giants": game_files.FurnaceGiants,
}
_Z = 1.96


@dataclass
class Figures:
    """They are the first player's."""

    counts: Counter = field(default_factory=Counter)
    troubles: list = field(default_factory=list)
    """Each warning and each game that did not end, with its seed."""

    def __add__(self, other):
        return Figures(self.counts + other.counts, self.troubles + other.troubles)

    @property
    def taps_for_each_attack(self):
        return self.counts["taps"] / max(1, self.counts["attacks"])

    @property
    def strict_taps_for_each_attack(self):
        """This also counts a question on an order's card whose answer took only the tap that the order needs."""
        return (self.counts["taps"] + self.counts["folded"]) / max(1, self.counts["attacks"])

    def wins(self):
        won, games = self.counts["won"], self.counts["games"]
        low, high = wilson(won, games)
        return f"{won / games:.1%} ({low:.1%} to {high:.1%})"

    def __str__(self):
        n = self.counts
        return (
            f"won {self.wins()}, drew {n['drawn']} and lost {n['lost']} of {n['games']}; "
            f"{self.taps_for_each_attack:.2f} taps for each of {n['attacks']} attacks "
            f"({self.strict_taps_for_each_attack:.2f} strictly, {n['questions']} questions, "
            f"{n['corrected']} corrected, {n['overruled']} overruled); "
            f"{n['warnings']} warnings; {n['unfinished']} unfinished; {n['seconds'] / n['games']:.2f} s a game"
        )


def wilson(won, games):
    """Give the 95% interval of a share."""
    middle, spread = won + _Z**2 / 2, _Z * math.sqrt(won * (games - won) / games + _Z**2 / 4)
    return max(0, (middle - spread) / (games + _Z**2)), min(1, (middle + spread) / (games + _Z**2))


def table_for(game, player, rival, seed, **options):
    """Give a seed's table, and the side that the first player has."""
    scenario, force, end = fixture(game, seed)
    table = TABLES[game](scenario, force, (rival, player) if end else (player, rival), seed, **options)
    return table, list(table.sides)[end]


def play(game, player, rival, seed, watcher=None):
    begun, figures = time.process_time(), Figures(Counter(games=1))
    table, side = table_for(game, player, rival, seed, watcher=watcher)
    try:
        table.play_out()
    except Stuck as reason:
        figures.troubles.append(f"Seed {seed} did not end: {reason}.")
    except Exception as error:
        error.add_note(f"It happened in {game}, {player} against {rival}, with seed {seed}.")
        raise
    warnings = [words for by, words in table.warnings if by in {side, solo_name(side)}]
    figures.troubles += [f"Seed {seed} was warned: {words}" for words in warnings]
    figures.counts.update({outcome(table.battle, side): 1}, warnings=len(warnings), seconds=time.process_time() - begun)
    figures.counts.update(table.solo[side].counts if side in table.solo else {})
    return figures


def play_many(game, player, rival, seeds):
    return sum((play(game, player, rival, seed) for seed in seeds), Figures())
