"""Gives any game's unit a history, as a campaign would."""

from recordsheet.engine.state.service import Outing

BATTLES = (
    Outing(title="Cold Ford", date="2026-10-06", opponent="The Iron Hares", result="won"),
    Outing(title="Relay Raid", date="2026-10-20", opponent="Third Column", result="lost"),
    Outing(title="The Last Bridge", date="2026-11-03", opponent="Marsh Wardens", result="won"),
)


def veteran(game, unit, battles=BATTLES):
    """Its first man makes two kills in each win, and everybody buys the first advance that he can afford."""
    terms = game.between_battles
    first = terms.people(unit)[0].who
    for battle in battles:
        unit = terms.homecoming(unit, unit, battle, {first: 2} if battle.result == "won" else {}, terms.rates).unit
        for person in terms.people(unit):
            offers = terms.advances(unit, person.who, terms.rates)
            unit = next((offer.after for offer in offers if offer.cost <= unit.service.unspent(person.who)), unit)
    return unit
