"""The figures that a campaign runs on. They are all ours, and a club can change any of them."""

from recordsheet.engine.state.record import Record
from recordsheet.text.limits import Count, Small


class Rates(Record, frozen=True, kw_only=True):
    """Funds are counted in the game's own measure of a force, so their rates are all percentages."""

    income: Small = 5
    """What each force earns from a battle, of its price when it joined the campaign."""
    win_bonus: Small = 2
    """What a winner earns besides, of the same price. A draw earns half of it."""
    relief: Small = 120
    """What a force is paid back, of the price that it lost in the battle.

    It is over 100 to make up for the experience that went too, and for the winner's bonus and salvage.
    """
    salvage: Small = 10
    """What a winner gets for a wreck, of its worth."""
    repair: Small = 100
    stores: Small = 100
    replacements: Small = 100
    """These three are what a job of that kind costs, of its amount."""
    recruits: Small = 100
    """What a new unit costs, of its price."""
    per_kill: Count = 1
    per_battle: Count = 2
    """These two are experience, for a kill and for coming back."""
    advance: Count = 4
    """The experience that a first advance costs. Each later one costs that much more than the last."""
    bye: Count = 3
    """What a bye is worth in the standings. It is as much as a win, since its player had no chance of one."""


def share(amount: int, percent: int) -> int:
    """Give a percentage of an amount, with halves rounded up."""
    return (amount * percent + 50) // 100
