"""Campaigns to test with, and quick ways to fight their battles."""

from random import Random

import barges
from random_play import example, play_one

from recordsheet.campaign.live import LiveCampaign
from recordsheet.campaign.next_battle import Entrant, Plan
from recordsheet.engine.actions.edits import Edit
from recordsheet.engine.actions.objectives import CallTime
from recordsheet.engine.state.rates import Rates
from recordsheet.files.games import files_for
from recordsheet.files.library.library import BUILT_IN
from recordsheet.files.scripts.forces import side_as_a_force
from recordsheet.files.scripts.opening import identify
from recordsheet.text.errors import Refusal

NAMES = ("Ann", "Bob", "Cat", "Dev")
RATES = Rates(income=50, win_bonus=100, relief=100, salvage=100, per_battle=3, advance=3)
"""These give round figures, whatever the defaults are."""


def club(game="shellshock", names=NAMES, *, saves=True):
    """Give a campaign whose players have the sides of the game's example in turn, and those players' ids."""
    start = example(game).battle
    live = LiveCampaign.new(files_for(game).game, "Winter War", saves=saves)
    for place, name in enumerate(names):
        units = side_as_a_force(start, start.sides()[place % 2])
        live.join(name, type(start)().with_units(units), f"{name}'s Own")
    return live, list(live.campaign.players)


def begun(live, *players, **plan):
    return live.begin_battle(Plan(entrants=tuple(Entrant(player=player) for player in players), **plan))


def timed_out(history):
    if not history.battle.is_over:
        history.play(CallTime(), supply=lambda request, answers: answers.given({request.key: request.default or 0}))
    return history


def fought(history, seed=1, steps=40):
    rng = Random(seed)
    for _ in range(steps):
        if history.battle.is_over:
            break
        try:
            play_one(history, rng)
        except Refusal:
            continue
    return timed_out(history)


def state_of(live):
    """Give all that players are shown of a campaign, without the numbers of its entries."""
    campaign = live.campaign
    players = [
        (each.name, dict(each.units), [*each.record], [(str(line.text), line.balance) for line in each.accounts])
        for each in campaign.players.values()
    ]
    return (
        players,
        campaign.results,
        [*campaign.fallen],
        [*campaign.rounds],
        [str(snag.text) for snag in campaign.snags],
    )


def barge_club(folder, names=NAMES):
    """Give a campaign of a game file, in which each player has two barges of 9 points."""
    script = identify(str(barges.script(folder)), BUILT_IN)
    live, otter = LiveCampaign.new(script.files.game, "The Cut", rates=RATES), script.start.unit(1)
    for name in names:
        units = [otter.but(id=key, name=f"{name} {key}") for key in (1, 2)]
        live.join(name, type(script.start)().with_units(units), f"{name}'s Own")
    return live, list(live.campaign.players)


def holed(history, **boxes):
    """Mark the hulls of barges, given as `Ann_1=6`."""
    ids = {unit.name.replace(" ", "_"): unit.id for unit in history.battle.units.values()}
    for name, count in boxes.items():
        history.play(Edit(unit=ids[name], field="sheet.hull.marked", text=str(count), mid_game=True))
    return history


def named(live, player):
    return {unit.name: unit for unit in live.campaign.player(player).units.values()}
