"""The forms that run a combat phase: the sides' cards, and their picks."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from recordsheet.engine.history import History
from recordsheet.engine.procedure import Draft
from recordsheet.games.ultracombat.rules.activation import Done, EndPhase, Pick
from recordsheet.games.ultracombat.rules.battle import Battle
from recordsheet.games.ultracombat.rules.element import Element
from recordsheet.games.ultracombat.rules.morale import morale_needed, must_test
from recordsheet.games.ultracombat.rules.sides import KNOWN_CARDS, Arrive, UseCard, with_company
from recordsheet.text.errors import Refusal, at
from recordsheet.text.limits import Name
from recordsheet.text.reading import read
from recordsheet.text.words import fold, some
from recordsheet.ui.form import Form
from recordsheet.ui.widgets.controls import Button, Label, OneLine, Segments, TextField, captioned, literal
from recordsheet.ui.widgets.layouts import across, clear_layout, down, holding
from recordsheet.ui.widgets.picker import Picker

_MOST_SIDES = 8
_MOST_LISTED = 12


class CardForm(Form):
    title = "Cards"
    actions_made = (UseCard,)
    guarded = True
    battle: Battle

    def __init__(self, history: History, battle: Battle) -> None:
        super().__init__(history, battle)
        self.side = Picker("Side", lambda: {side: side for side in self.battle.sides()}, str)
        self.card = TextField("Card", " or ".join(KNOWN_CARDS))
        self.use = Segments("It is", {False: "Drawn and held", True: "Played"})
        self._held = down(gap=3)
        note = Label(
            "The app keeps track of Tactic and Doctrine cards. Their effects are up to you.",
            tone="soft",
            size=12,
            wrap=True,
        )
        self.setLayout(down(across((captioned(self.side), 2), (captioned(self.card), 3)), self.use, self._held, note))
        self.watch(self.side, self.card, self.use)
        self._listed: object = None

    def action(self) -> UseCard:
        if self.side.value() is None or not self.card.text().strip():
            raise Refusal("choose a side, and type the name of its card.")
        with at("Card"):
            typed = read(Name, self.card.text())
            known = (*KNOWN_CARDS, *(card.name for card in self.battle.cards))
            # Three letters are enough for a card that is known, and the prompt shows how they were taken.
            name = next((name for name in known if len(typed) > 2 and fold(name).startswith(fold(typed))), typed)
            return UseCard(side=self.side.value(), name=name, play=self.use.value())

    def load(self, action: UseCard) -> None:
        self.side.set_value(action.side)
        self.card.setText(action.name)
        self.use.set_value(action.play)

    def ready(self, done: UseCard | None) -> None:
        holding_cards = {card.side for card in self.battle.cards}
        self.side.set_value(min(self.battle.sides(), key=lambda side: side in holding_cards, default=None))
        self.card.clear()
        self.use.set_value(False)

    def show_draft(self, draft: Draft[Any] | None) -> None:
        if self._listed == self.battle.cards:
            return
        self._listed = self.battle.cards
        clear_layout(self._held)
        for card in sorted(self.battle.cards, key=lambda card: card.played)[:_MOST_LISTED]:
            play = Button(
                "Played" if card.played else "Play",
                partial(self.requested.emit, UseCard(side=card.side, name=card.name, play=True)),
            )
            play.setEnabled(not card.played and self.battle is self.history.battle)
            play.setAccessibleName(f"Play {card.name}")
            self._held.addWidget(
                holding(across((OneLine(f"{card.side}: {card.name}"), 1), play, margin=(8, 2)), "card")
            )


class PickForm(Form):
    """Each side's pick. While an element is active it ends the activation, and when all have been it ends the phase."""

    title = "Pick"
    shortcut = "Ctrl+I"
    actions_made = (Pick, Done, EndPhase)
    verb = "Go on"
    battle: Battle

    def __init__(self, history: History, battle: Battle) -> None:
        super().__init__(history, battle)
        self.pickers: dict[str, Picker] = {}
        self._rows = down()
        self._picks = holding(self._rows)
        self.summary = Label(wrap=True)
        self._arrive = Button("", self._bring_on)
        self._arrive.setMinimumWidth(1)
        self.setLayout(down(self._picks, self.summary, self._arrive))
        self._kind: Any = Pick

    def _label(self, key: int) -> str:
        element = self.battle.units.get(key)
        if element is None:
            return "Nobody"
        return f"{element.name} · {element.quality}{', with its team' if len(self.battle.team_of(element)) > 1 else ''}"

    def _options(self, side: str) -> dict[int, str]:
        waiting = [element.id for element in self.battle.to_activate() if element.side == side]
        others = [e.id for e in self.battle.in_play() if e.side == side and self.battle.leader_of(e) is e]
        return {key: self._label(key) for key in (*waiting, 0, *others)}

    def _show_sides(self, chosen: Mapping[str, int]) -> None:
        sides = self.battle.sides()[:_MOST_SIDES]
        if sides != list(self.pickers):
            clear_layout(self._rows)
            self.pickers = {side: Picker(f"{side} picks", partial(self._options, side), self._label) for side in sides}
            for picker in self.pickers.values():
                self._rows.addWidget(captioned(picker))
                self.watch(picker)
                picker.passes_dice = True
        for side, picker in self.pickers.items():
            picker.set_value(chosen.get(side, 0))
            if box := picker.parentWidget():
                box.setVisible(side in chosen)

    def action(self) -> Pick | Done | EndPhase:
        self.refuse_if_over()
        if self._kind is not Pick:
            return Done() if self._kind is Done else EndPhase()
        return Pick(units=tuple(key for picker in self.pickers.values() if (key := picker.value())))

    def load(self, action: Pick | Done | EndPhase) -> None:
        self._kind = type(action)
        picked = [self.battle.units[key] for key in getattr(action, "units", ()) if key in self.battle.units]
        waiting = {element.side: 0 for element in self.battle.to_activate() if self._kind is Pick}
        self._show_sides(waiting | {element.side: element.id for element in picked})

    def refresh(self) -> None:
        self._show_sides({side: picker.last_value for side, picker in self.pickers.items() if picker.isVisibleTo(self)})

    def ready(self, done: Any | None) -> None:
        battle, waiting = self.battle, self.battle.to_activate()
        self._kind = Done if battle.mid_activation else Pick if waiting or not battle.units else EndPhase
        self._show_sides({element.side: element.id for element in reversed(waiting)} if self._kind is Pick else {})

    def take(self, role: str, unit_id: int, index: int) -> None:
        self.requested.emit(Arrive(units=with_company(self.battle, self.battle.unit(unit_id))))

    def _next_to_arrive(self) -> tuple[int, ...]:
        first = next((element for element in self.battle.units.values() if element.reserve), None)
        return with_company(self.battle, first) if first else ()

    def _bring_on(self) -> None:
        self.requested.emit(Arrive(units=self._next_to_arrive()))

    def _about_to_activate(self) -> list[Element]:
        keys = [picker.last_value for picker in self.pickers.values()] if self._kind is Pick else self.battle.picked[:1]
        return [
            member for key in keys if key in self.battle.units for member in self.battle.team_of(self.battle.unit(key))
        ]

    def show_draft(self, draft: Draft[Any] | None) -> None:
        lines = {Pick: ["The better quality goes first, and equals roll off."], Done: ["This ends the activation."]}
        tests = [
            f"{e.name} must test morale, on {morale_needed(e).number}."
            for e in self._about_to_activate()
            if must_test(e)
        ]
        self.summary.setText("\n".join([*lines.get(self._kind, ["All have activated."]), *tests[:_MOST_LISTED]]))
        arriving = self.battle.names(self._next_to_arrive())
        self._arrive.setText(literal(f"Bring on {some(arriving, most=2)}"))
        self._arrive.setVisible(bool(arriving) and self.battle is self.history.battle)

    def roles(self) -> Mapping[int, str]:
        return {element.id: "Next" for element in self._about_to_activate()}
