"""Ultracombat's own secrets: a card until it is played, and a pick until it activates."""

import re
from collections.abc import Iterable

from recordsheet.engine.entries import Entry, kind_of
from recordsheet.games.ultracombat.rules.activation import Pick
from recordsheet.games.ultracombat.rules.battle import Battle, Card
from recordsheet.games.ultracombat.rules.element import Element
from recordsheet.games.ultracombat.rules.sides import UseCard
from recordsheet.play.advisor import Veil
from recordsheet.play.games import GameSecrets
from recordsheet.play.sight import Sight
from recordsheet.text.words import capital, listed, shortened

COVERED_CARD = "A covered card"
_NO_ELEMENT = 0


def hidden_picks(battle: Battle, sight: Sight) -> list[Element]:
    waiting = (battle.units[key] for key in battle.picked if key in battle.units)
    return [element for element in waiting if not sight.sees(element.side)]


def _unnamed(pick: Element) -> str:
    return f"the {pick.quality} pick of {shortened(pick.side)}"


def veil_over_card(side: str, name: str) -> Veil:
    return lambda text: f"A card is held by {side}." if f'"{name}"' in text else text


def veil_over_picks(battle: Battle, picks: Iterable[Element]) -> Veil:
    """Speak of each of these, and of its team, only by its side and its quality."""
    stand_ins = {
        name: pick
        for pick in picks
        for member in battle.team_of(pick)
        for name in (member.name, shortened(member.name))
    }
    if not stand_ins:
        return str
    # A longer name that has one of these inside it must be matched whole, and so be left alone.
    longer = (unit.name for unit in battle.units.values() if any(name in unit.name for name in stand_ins))
    names = "|".join(map(re.escape, sorted({*stand_ins, *longer}, key=len, reverse=True)))
    pattern = re.compile(rf"(?<!\w)({names})(?!\w)( \(\w+\))?")

    def stand_in(found: re.Match[str]) -> str:
        if found[1] not in stand_ins:
            return found[0]
        pick = stand_ins[found[1]]
        if found[0] == found.string:  # A name alone is a button's label, which has room only for the side.
            return shortened(pick.side)
        return _unnamed(pick) if found.start() else capital(_unnamed(pick))

    return lambda text: pattern.sub(stand_in, text)


def _covered(battle: Battle, sight: Sight) -> Battle:
    def is_hidden(card: Card) -> bool:
        return not (card.played or sight.sees(card.side))

    hidden = {element.id for element in hidden_picks(battle, sight)}
    if not (hidden or any(map(is_hidden, battle.cards))):
        return battle
    return battle.but(
        cards=tuple(card.but(name=COVERED_CARD) if is_hidden(card) else card for card in battle.cards),
        picked=tuple(_NO_ELEMENT if key in hidden else key for key in battle.picked),
    )


def _known(battle: Battle, sight: Sight) -> str:
    picks = [_unnamed(pick) for pick in hidden_picks(battle, sight)]
    return f"Then {listed(picks)}." if picks else ""


def _veil(now: Battle, entry: Entry, sight: Sight) -> Veil | None:
    action = entry.action
    if action["do"] == kind_of(UseCard) and not action.get("play") and not sight.sees(action["side"]):
        return veil_over_card(action["side"], action["name"])
    if action["do"] == kind_of(Pick) and entry.moment.number == now.phase:
        leaders = {now.leader_of(now.units[key]).id for key in action["units"] if key in now.units}
        return veil_over_picks(now, [pick for pick in hidden_picks(now, sight) if pick.id in leaders])
    return None


SECRETS = GameSecrets(battle=_covered, known=_known, veil=_veil)
