"""The form that keeps track of each side's Tactic and Doctrine cards."""

from collections import Counter
from itertools import takewhile

from msgspec.structs import replace

from recordsheet.engine.actions.objectives import CallTime
from recordsheet.engine.actions.procedure import Draft
from recordsheet.engine.log.history import History
from recordsheet.engine.state.record import kind_of
from recordsheet.games.ultracombat.play.secrets import COVERED_CARD
from recordsheet.games.ultracombat.rules.activation import EndPhase
from recordsheet.games.ultracombat.rules.battle import Battle, Card
from recordsheet.games.ultracombat.rules.sides import KNOWN_CARDS, UseCard
from recordsheet.play.forms.advisor import Advisor
from recordsheet.play.forms.controls import (
    Control,
    Item,
    Note,
    Offer,
    OneOf,
    Option,
    Row,
    Switch,
    Text,
    options_of,
    row,
)
from recordsheet.text.errors import Refusal, at
from recordsheet.text.limits import Name
from recordsheet.text.reading import read
from recordsheet.text.words import for_each, search_form, shortened

_MOST_LISTED = 12
_ENOUGH_LETTERS = 3
_ENDINGS = kind_of(EndPhase), kind_of(CallTime)
_ABOUT = "The app keeps track of Tactic and Doctrine cards. Their effects are up to you."


def reminder_to_draw(history: History[Battle]) -> str:
    """Remind the sides at the start of a phase, until they have drawn."""
    battle = history.battle
    has_begun = battle.mid_activation or any(element.activity.activated for element in battle.units.values())
    is_ending = any(each.has_begun and each.action["do"] in _ENDINGS for each in history.bookmark.pending)
    if battle.is_over or has_begun or is_ending or not battle.to_activate():
        return ""
    if _due(battle):
        left = _still_to_draw(history)
        return f"Draw cards: {for_each(left)}." if left else ""
    return "" if set(_players(battle)) <= set(_drawn(history)) else "Draw cards."


def has_cards_to_draw(history: History[Battle]) -> bool:
    """Say whether the phase has yet to begin, and a side lacks cards that the scenario gives it."""
    return bool(_due(history.battle) and reminder_to_draw(history))


def _still_to_draw(history: History[Battle]) -> Counter[str]:
    due = _due(history.battle)
    return due - _drawn(history) if due else due


def _due(battle: Battle) -> Counter[str]:
    return Counter({side: cards for side in _players(battle) if (cards := battle.scenario.side(side).cards)})


def _players(battle: Battle) -> list[str]:
    """The solo opponent draws no cards, since the app does not know what they do."""
    return [side for side in battle.sides() if not battle.scenario.side(side).solo]


def _drawn(history: History[Battle]) -> Counter[str]:
    """Count each side's draws in this phase."""
    entries = (entry for _, entry in history.standing_backwards())
    this_phase = takewhile(lambda entry: entry.moment.number == history.battle.phase, entries)
    cards = (entry.action for entry in this_phase if entry.action["do"] == kind_of(UseCard))
    return Counter(action["side"] for action in cards if not action.get("play"))


class CardAdvisor(Advisor[Battle, UseCard]):
    id = "cards"
    title = "Cards"
    makes = (UseCard,)
    needs_a_touch = True
    takes_secrets = True

    def __init__(self, history: History[Battle], battle: Battle) -> None:
        super().__init__(history, battle)
        self.side = OneOf[str]("side", "Side", share=2)
        self.card = Text("card", "Card", placeholder=" or ".join(KNOWN_CARDS), share=3)
        uses = [Option(False, "Drawn and held"), Option(True, "Played")]
        self.played = OneOf("it_is", "It is", look="buttons", captioned=False, options=uses, value=False)
        self._asking: dict[str, Switch] = {}
        """Each side that holds cards has a switch that uncovers them."""
        self._listed: dict[str, Card] = {}
        """The card that each control of the list belongs to, by the control's key."""
        self._recalled: UseCard | None = None
        """A card that was put in the form, rather than typed by whoever is now looking."""

    @classmethod
    def is_due(cls, history: History[Battle], side: str) -> bool:
        return bool(reminder_to_draw(history)) and side in _still_to_draw(history)

    def rows(self, draft: Draft[Battle] | None) -> list[Row]:
        self.side.options = options_of(self.own_sides())
        cards = sorted(self.battle.cards, key=lambda card: card.played)[:_MOST_LISTED]
        held = [self._held(number, card) for number, card in enumerate(cards, 1)]
        self._listed = {control.id: card for card, line in zip(cards, held, strict=True) for control in line.controls}
        self._asking = {
            side: self._asking.get(side) or Switch(f"show_{side}", f"Show the cards of {shortened(side)}")
            for side in self.battle.sides()
            if any(card.side == side and not card.played for card in self.history.battle.cards)
        }
        due = _still_to_draw(self.history) if self.is_now else {}
        return [
            row(Note("to_draw", "To draw", text=f"Still to draw in this phase: {for_each(due)}." if due else "")),
            row(self.side, self.card),
            row(self.played),
            *map(row, self._asking.values()),
            *held,
            row(Note("about", "About", text=_ABOUT, look="small")),
        ]

    def _held(self, number: int, card: Card) -> Row:
        play = Offer(f"play_card_{number}", f"Play {card.name}", share=0, enabled=self.is_now and not card.played)
        play.text = "Played" if card.played else "Play"
        play.action = UseCard(side=card.side, name=card.name, play=True)
        return row(Item(f"card_{number}", f"{shortened(card.side)}: {card.name}"), play, boxed=True)

    def _is_open(self, side: str) -> bool:
        return self.viewer.sees(side) or (self.viewer.may_ask and side in self._asking and self._asking[side].on)

    def _hidden_draw(self) -> UseCard | None:
        draw = self._recalled
        return draw if draw is not None and not draw.play and not self._is_open(draw.side) else None

    def covered(self, control: Control) -> Control:
        card = self._listed.get(control.id)
        if card is not None and not card.played and not self._is_open(card.side):
            if isinstance(control, Offer):
                return replace(control, label="Play", action=None, enabled=False)
            return replace(control, label=f"{shortened(card.side)}: {COVERED_CARD.lower()}")
        if isinstance(control, Switch):
            return replace(control, shown=self.viewer.may_ask)
        if isinstance(control, Text) and self._hidden_draw():
            return replace(control, text="", placeholder=COVERED_CARD)
        return control

    def sealed(self) -> str:
        """Whoever types a name may see how it was taken. Whether the side holds that card would show in a warning."""
        if self._is_open(self.side.value or "") or self._hidden_draw():
            return ""
        return f'The card "{self.action().name}" is {"played" if self.played.value else "held"} by {self.side.value}.'

    def changed(self, control: Control) -> None:
        if control is self.card:
            self._recalled = None
        elif isinstance(control, Switch):
            for switch in self._asking.values():
                switch.on = switch.on and switch is control

    def cover_up(self) -> None:
        """A name that was half typed goes too, since the next to open the form may be the other side."""
        self.refresh()
        if not self.viewer.everything:
            self.card.text, self._recalled = "", None

    def action(self) -> UseCard:
        side = self.side.chosen()
        if side is None or not self.card.text.strip():
            wanted = "type its name" if self.acts_for else "choose the side and type the card's name"
            raise Refusal(f"draw a card from the real deck, then {wanted}.")
        with at(self.card.label):
            name = self._recalled.name if self._recalled else self._completed(read(Name, self.card.text))
        return UseCard(side=side, name=name, play=bool(self.played.value))

    def _completed(self, typed: str) -> str:
        """A few letters are enough for a card that is known, and the prompt shows how they were taken."""
        seen = (card.name for card in self.battle.cards if card.played or self._is_open(card.side))
        known = (*KNOWN_CARDS, *seen) if len(typed) >= _ENOUGH_LETTERS else ()
        return next((name for name in known if search_form(name).startswith(search_form(typed))), typed)

    def load(self, action: UseCard) -> None:
        self._recalled = action
        self.side.set(action.side)
        self.card.text = action.name
        self.played.set(action.play)

    def ready(self) -> None:
        holding_cards = {card.side for card in self.battle.cards}
        likeliest = min(self.battle.sides(), key=lambda side: side in holding_cards, default=None)
        self.side.set(self.acts_for or next(iter(_still_to_draw(self.history)), likeliest))
        self._recalled = None
        self.refresh()
        self.card.text = ""
        self.played.set(False)

    def refresh(self) -> None:
        for switch in self._asking.values():
            switch.on = False

    def missing(self) -> Control | None:
        return None if self.card.text.strip() else self.card

    def first(self) -> Control:
        """The side comes filled in, so the card's name is the next thing to type."""
        return self.card
