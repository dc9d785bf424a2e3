"""Ultracombat's own secrets: a card until it is played, and a pick until it activates."""

from recordsheet.engine.state.viewer import Viewer
from recordsheet.games.ultracombat.rules.battle import Battle, Card
from recordsheet.games.ultracombat.rules.element import Element
from recordsheet.play.games import GameSecrets
from recordsheet.text.words import listed, shortened

COVERED_CARD = "A covered card"
_NO_ELEMENT = 0


def hidden_picks(battle: Battle, viewer: Viewer) -> list[Element]:
    waiting = (battle.units[key] for key in battle.picked if key in battle.units)
    return [element for element in waiting if not viewer.sees(element.side)]


def _unnamed(pick: Element) -> str:
    quality = "" if pick.is_blip else f"{pick.quality} "
    return f"the {quality}pick of {shortened(pick.side)}"


def _covered(battle: Battle, viewer: Viewer) -> Battle:
    def is_hidden(card: Card) -> bool:
        return not (card.played or viewer.sees(card.side))

    hidden = {element.id for element in hidden_picks(battle, viewer)}
    if not (hidden or any(map(is_hidden, battle.cards))):
        return battle
    return battle.but(
        cards=tuple(card.but(name=COVERED_CARD) if is_hidden(card) else card for card in battle.cards),
        picked=tuple(_NO_ELEMENT if key in hidden else key for key in battle.picked),
    )


def _known(battle: Battle, viewer: Viewer) -> str:
    picks = [_unnamed(pick) for pick in hidden_picks(battle, viewer)]
    return f"Then {listed(picks)}." if picks else ""


SECRETS = GameSecrets(battle=_covered, known=_known)
