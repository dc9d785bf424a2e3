"""What a side does as a whole: holding and playing cards, bringing on elements, and giving up."""

from recordsheet.engine.actions.action import SideAction
from recordsheet.engine.actions.procedure import Draft
from recordsheet.engine.actions.results import Result
from recordsheet.engine.state.score import is_decided
from recordsheet.games.ultracombat.rules.battle import MOST_CARDS, Battle, Card
from recordsheet.games.ultracombat.rules.element import Element
from recordsheet.text.errors import Refusal
from recordsheet.text.limits import Name
from recordsheet.text.messages import Message, Secret, list_of, say
from recordsheet.text.words import fold

KNOWN_CARDS = ("Contact!", "Defence")


class UseCard(SideAction, frozen=True, kw_only=True, tag="card"):
    name: Name
    play: bool = False


class Concede(SideAction, frozen=True, kw_only=True, tag="concede"):
    pass


def use_card(draft: Draft[Battle], action: UseCard) -> Message:
    battle = draft.battle
    side, cards = battle.side(action.side), list(battle.cards)
    held = [card for card in cards if card.side == side and fold(card.name) == fold(action.name) and not card.played]
    if action.play and held:
        cards[cards.index(held[0])] = held[0].but(played=True)
    elif len(cards) >= MOST_CARDS:
        raise Refusal(f"a battle holds at most {MOST_CARDS} cards.")
    else:
        cards.append(Card(side=side, name=action.name, played=action.play))
    if action.play and not held:
        draft.warn("{side} does not hold {card}.", side=side, card=action.name)
    if action.play and (acting := battle.acting()) and acting[0].side != side:
        draft.warn("It is not the turn of {side}.", side=side)
    draft.battle, draft.discloses = battle.but(cards=tuple(cards)), action.play
    if action.play:
        return say('The card "{card}" is played by {side}.', card=action.name, side=side)
    held_by = say('The card "{card}" is held by {side}.', card=action.name, side=side)
    return say("{draw}", draw=Secret(side, held_by, say("A card is held by {side}.", side=side)))


def with_company(battle: Battle, element: Element) -> tuple[int, ...]:
    """List the reinforcements that come on with this one: its squad, its team, and whoever shares its vehicle."""
    if element.withdrawn:
        return tuple(each.id for each in (element, *battle.passengers(element)))

    def together(other: Element) -> bool:
        teams, rides = {element.team or element.id}, {element.aboard or element.id}
        linked = (other.team or other.id) in teams or (other.aboard or other.id) in rides
        return other.side == element.side and (linked or other.squad == element.squad != "")

    return tuple(
        other.id for other in battle.units.values() if other.reserve and not other.withdrawn and together(other)
    )


def concede(draft: Draft[Battle], action: Concede) -> Message:
    side = draft.battle.side(action.side)
    for element in draft.battle.units.values():
        if element.side == side and not element.is_gone:
            draft.put(element.at_least("surrendered"))
    on_the_table = [element for element in draft.before.in_play() if element.side == side]
    jobs = (say("Mark {elements} as surrendered", elements=list_of(on_the_table, most=12)),) if on_the_table else ()
    draft.result = Result(headline=say("Surrender of {side:short}", side=side), on_the_table=jobs, weight="harm")
    draft.battle = draft.battle.but(is_over=is_decided(draft.battle))
    return say("The fight is given up by {side}.", side=side)
