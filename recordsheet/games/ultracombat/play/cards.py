"""The form that keeps track of each side's Tactic and Doctrine cards."""

from recordsheet.engine.history import History
from recordsheet.engine.procedure import Draft
from recordsheet.games.ultracombat.rules.battle import Battle, Card
from recordsheet.games.ultracombat.rules.sides import KNOWN_CARDS, UseCard
from recordsheet.play.advisor import Advisor
from recordsheet.play.controls import Control, Item, Note, Offer, OneOf, Option, Row, Text, options_of, row
from recordsheet.text.errors import Refusal, at
from recordsheet.text.limits import Name
from recordsheet.text.reading import read
from recordsheet.text.words import fold, shortened

_MOST_LISTED = 12
_ENOUGH_LETTERS = 3
_ABOUT = "The app keeps track of Tactic and Doctrine cards. Their effects are up to you."


class CardAdvisor(Advisor[Battle, UseCard]):
    title = "Cards"
    makes = (UseCard,)
    needs_a_touch = True

    def __init__(self, history: History[Battle], battle: Battle) -> None:
        super().__init__(history, battle)
        self.side = OneOf[str]("Side", share=2)
        self.card = Text("Card", placeholder=" or ".join(KNOWN_CARDS), share=3)
        uses = [Option(False, "Drawn and held"), Option(True, "Played")]
        self.played = OneOf("It is", look="buttons", captioned=False, options=uses, value=False)

    def rows(self, draft: Draft[Battle] | None) -> list[Row]:
        self.side.options = options_of(self.battle.sides())
        cards = sorted(self.battle.cards, key=lambda card: card.played)[:_MOST_LISTED]
        return [
            row(self.side, self.card),
            row(self.played),
            *(self._held(number, card) for number, card in enumerate(cards, 1)),
            row(Note("About", text=_ABOUT, look="small")),
        ]

    def _held(self, number: int, card: Card) -> Row:
        play = Offer(f"Play {card.name}", f"Play card {number}", share=0, enabled=self.is_now and not card.played)
        play.text = "Played" if card.played else "Play"
        play.action = UseCard(side=card.side, name=card.name, play=True)
        return row(Item(f"{shortened(card.side)}: {card.name}", f"Card {number}"), play, boxed=True)

    def action(self) -> UseCard:
        side = self.side.chosen()
        if side is None or not self.card.text.strip():
            raise Refusal("choose a side, and type the name of its card.")
        with at(self.card.label):
            return UseCard(side=side, name=self._completed(read(Name, self.card.text)), play=bool(self.played.value))

    def _completed(self, typed: str) -> str:
        """A few letters are enough for a card that is known, and the prompt shows how they were taken."""
        known = (*KNOWN_CARDS, *(card.name for card in self.battle.cards)) if len(typed) >= _ENOUGH_LETTERS else ()
        return next((name for name in known if fold(name).startswith(fold(typed))), typed)

    def load(self, action: UseCard) -> None:
        self.side.set(action.side)
        self.card.text = action.name
        self.played.set(action.play)

    def ready(self) -> None:
        holding_cards = {card.side for card in self.battle.cards}
        self.side.set(min(self.battle.sides(), key=lambda side: side in holding_cards, default=None))
        self.card.text = ""
        self.played.set(False)

    def missing(self) -> Control | None:
        return None if self.card.text.strip() else self.card

    def first(self) -> Control:
        """The side comes filled in, so the card's name is the next thing to type."""
        return self.card
