"""Buttons for what play has passed by: a morale test that was skipped, and an activation that was interrupted."""

from recordsheet.games.ultracombat.rules.activation import MoraleTest, Resume
from recordsheet.games.ultracombat.rules.battle import Battle
from recordsheet.games.ultracombat.rules.element import Element
from recordsheet.games.ultracombat.rules.morale import must_test
from recordsheet.play.forms.controls import Offer, Row, row
from recordsheet.text.words import shortened

_MOST_OF_A_KIND = 3


def loose_ends(battle: Battle, chosen: Element | None = None) -> list[Row]:
    """`chosen` is the element that is about to act, which may not have been picked."""
    untested = [
        element
        for element in battle.in_play()
        if must_test(element, battle)
        and (element.activity.owes_test or (element is chosen and not element.activity.activated))
    ]
    one_of_each_team = {battle.leader_of(element).id: element for element in reversed(battle.interrupted())}
    tests = [
        Offer(f"test_{element.id}", f"Roll {shortened(element.name)}'s morale test", action=MoraleTest(unit=element.id))
        for element in untested[:_MOST_OF_A_KIND]
    ]
    returns = [
        Offer(
            f"resume_{element.id}", f"Go back to {shortened(element.name)}'s activation", action=Resume(unit=element.id)
        )
        for element in list(one_of_each_team.values())[:_MOST_OF_A_KIND]
    ]
    return [row(offer) for offer in (*tests, *returns)]
