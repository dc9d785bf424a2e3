"""Puts the opponent's steps on cards. A card is for the whole table, so it is worded for those who know no secret."""

from collections.abc import Iterator, Mapping, Sequence
from math import ceil, inf

from msgspec import Struct
from msgspec.structs import replace

from recordsheet.engine.actions.action import Action
from recordsheet.engine.actions.objectives import Arrive
from recordsheet.engine.actions.procedure import Draft
from recordsheet.engine.dice.requests import Choice, Roll
from recordsheet.engine.log.solo_notes import Goal, Told
from recordsheet.engine.state.record import kind_of
from recordsheet.engine.state.viewer import PUBLIC, Viewer, ViewerNarrator
from recordsheet.play.session.live import LiveBattle
from recordsheet.play.session.solo_card import Card, CardDetail, CardKey, CardLine
from recordsheet.solo.steps import DETOUR, Act, Answer, Ask, Candidate, Detail, Look, Order, Ready, Refer, Seen, Step
from recordsheet.text.errors import Refusal
from recordsheet.text.messages import Reference, Secret, Value
from recordsheet.text.words import capital, listed, number, shortened

_JUST_SHORT = 0.15
GO_ON, NONE, ARRIVED = "go on", "none", "has arrived"
_PLACES = {"nearest enemy": "the nearest enemy", "own edge": "its own table edge", "enemy edge": "the far table edge"}


class Dealt(Struct, frozen=True):
    card: Card
    answers: Mapping[str, Answer]
    """What each of its keys means."""


class CardWriter:
    def __init__(self, live: LiveBattle, side: str) -> None:
        self._live, self._battle, self._side = live, live.battle, side
        self._narrator = ViewerNarrator(live.battle, PUBLIC)

    def card_for(self, step: Step) -> Dealt:
        match step:
            case Order():
                return self._order(step)
            case Act():
                return self._act(step)
            case Look():
                return self._look(step)
            case Ask():
                self._narrator = _Confiding(self._live, self._side)
                return self._choice(step.unit, self._words(step.text), "", step.options)
            case Refer():
                return self._request(step)
            case Ready():
                stage = self._live.game_play.stage(self._battle)
                label = stage.next_label if step.action == stage.next_action else capital(kind_of(type(step.action)))
                return self._told(self._card(0, "It has nothing more to do."), label)
        return self._told(self._card(0, "It has an answer to give."), "Go on")

    def _card(self, unit: int, what: str, how: Sequence[str] = (), why: str = "") -> Card:
        whose = f"Recordsheet plays {shortened(self._side)}"
        return Card(
            whose=whose, model=self._name(unit) or shortened(self._side), what=what, how=[*filter(None, how)], why=why
        )

    def _told(self, card: Card, label: str) -> Dealt:
        return Dealt(replace(card, go_on=CardKey(GO_ON, label)), {GO_ON: None})

    def _words(self, value: Value | None) -> str:
        return capital(self._narrator.words(value)) if value else ""

    def _name(self, unit_id: int) -> str:
        unit = self._battle.units.get(unit_id)
        return "" if unit is None or unit.is_hidden else unit.public_name

    def _why(self, step: Order | Act) -> str:
        """Its reasons would tell what is under a blip."""
        unit = self._battle.units.get(step.unit)
        return "" if unit is not None and unit.is_blip else self._words(step.why)

    # Orders

    def _order(self, order: Order) -> Dealt:
        along = f"Move {listed(map(self._name, order.along))} with it." if order.along and order.goal else ""
        turning = "to face" if order.shows == "front" else f"so that its {order.shows} side faces"
        face = f"Turn it {turning} {self._goal(order.face)}." if order.face else ""
        straight = order.goal and 0 < order.straight_first < (order.inches or inf)
        first = f"The first {_inches(order.straight_first)} must be straight ahead." if straight else ""
        how = [first, *self._stopping(order), along, face, self._words(order.how)]
        card = self._card(order.unit, self._moving(order), how, self._why(order))
        if order.asks_arrival:
            card = replace(card, details=[CardDetail(ARRIVED, "It has reached the objective", (), 0)])
        return self._then(card, order, order.then) if order.then else self._told(card, "Done")

    def _then(self, card: Card, order: Order, look: Look) -> Dealt:
        """Put the question that follows a move on the same card."""
        asking = self._look(look)
        charge = "But if it touches an enemy below, it stays. Or else it charges the first that it can." * order.charges
        how = [*card.how, charge, f"Then tap the first that the rules let it attack. {self._words(look.how)}".rstrip()]
        lines = [*asking.card.lines[:-1], CardLine("", [CardKey(NONE, "Done, with no target")])]
        details = [*card.details, *asking.card.details]
        return Dealt(replace(card, how=[*filter(None, how)], details=details, lines=lines), asking.answers)

    def _goal(self, goal: Goal) -> str:
        """Even a secret objective is named, since somebody has to move the model there."""
        if goal.kind == "objective":
            return f'the objective "{self._battle.scenario.objective(goal.id).name}"'
        return self._name(goal.id) if goal.kind == "unit" else _PLACES[goal.kind]

    def _moving(self, order: Order) -> str:
        if order.goal is None or order.inches == 0:
            return "Leave it where it is."
        far = "as far as the rules allow" if order.inches is None else _inches(order.inches)
        if order.inches is not None and order.straight_first >= order.inches:
            return f"Move it {far} straight ahead."
        way = "away from" if order.away else "towards"
        if order.flank:
            way = f"towards the spot {_inches(order.stop_at)} off the nearer flank of"
        return f"Move it {far} {way} {self._goal(order.goal)}."

    def _stopping(self, order: Order) -> Iterator[str]:
        if order.goal is None or order.inches == 0 or order.straight_first >= (order.inches or inf):
            return
        may_stop = order.inches is None or order.at_least < order.inches
        gap = _inches(order.stop_at)
        if may_stop and order.stop_at and order.away:
            yield f"Stop once it is {gap} away."
        elif may_stop and order.stop_at and not order.flank:
            yield f"Stop once it is within {gap}{' and has a line of sight' * order.needs_sight}."
            if order.keeps_off:
                yield f"If it starts nearer than that, back it away to {gap}."
        elif may_stop and order.flank:
            yield "Stop if it gets there."
        elif order.goal.kind == "objective" and not order.away:
            ending = "stop as soon as it is wholly there" if may_stop else "run straight on if it gets there"
            yield f"Make for the nearest part, and {ending}."
        if may_stop and order.at_least > order.straight_first and (order.stop_at or order.hides or not order.away):
            yield f"It cannot stop in less than {_inches(order.at_least)}, so it runs straight on until then."
        if order.hides:
            which = f"{'furthest from' if order.away else 'nearest to'} {self._goal(order.goal)}"
            yield f"If it can reach places that no enemy sees, go to the one {which} instead."
        if order.cover:
            yield f"End in the nearest cover in reach, unless that would cost it {_cost_of_cover(order)}."

    # Its own actions

    def _act(self, act: Act) -> Dealt:
        if act.action is None:
            return self._told(self._card(act.unit, self._why(act) or "It does nothing."), "Go on")
        if isinstance(act.action, Arrive):
            names = listed(self._battle.unit(key).public_name for key in act.action.units)
            return self._told(self._card(0, f"Bring on {names}.", [self._words(act.why)]), "Done")
        parties = act.action.parties
        if act.action.secret_of is not None or (parties.table and parties.units):
            return self._told(self._card(0, "It makes its choice in secret."), "Go on")
        draft = self._live.history.attempt(act.action)
        what, needs = self._doing(act.action, draft)
        unit = act.unit or parties.actor
        if (name := self._name(unit)) and what.startswith(f"{name} "):  # The card has its name at the top.
            what = f"It {what.removeprefix(name).lstrip()}"
        card = self._card(unit, what, [needs and f"It needs {needs}."], self._why(act))
        rolls = isinstance(draft.request, Roll) and not self._live.history.bookmark.player_throws
        return self._told(card, "Roll its dice" if rolls and not parties.table else "Go on")

    def _doing(self, action: Action, draft: Draft) -> tuple[str, str]:
        """Say what an action does, in its own form's words, and what its dice must show."""
        live, parties, kind = self._live, action.parties, kind_of(type(action))
        form = live.game_play.advisor_making(kind)
        at = f" at {self._name(parties.target)}" if parties.target else ""
        if form is None or parties.concerned & self._narrator.unseen:
            is_plain = draft.request is None and not parties.target and not draft.uncovered
            return (is_plain and self._words(draft.sentence)) or f"{capital(kind)}{at}.", ""
        advisor = form(live.history, self._battle)
        advisor.at_a_keyboard = False
        advisor.look_with(PUBLIC, frozenset())
        advisor.load(action)
        advisor.rows(draft)
        if summary := advisor.summary(draft):
            return f"{summary.removesuffix('.')}.", "" if advisor.hides_odds() else advisor.needs(draft)
        return self._words(draft.sentence) if draft.request is None else f"{advisor.heading(draft)}{at}.", ""

    # Questions

    def _look(self, look: Look) -> Dealt:
        first, *rest = look.candidates
        shared = [detail for detail in first.details if all(detail in each.details for each in rest)]
        answers: dict[str, Answer] = {NONE: None}
        lines = []
        for place, each in enumerate(look.candidates):
            keys = [CardKey(f"{place} {band}", label) for band, label in enumerate(_bands(each))]
            answers |= {key.id: Seen(each.target, far) for key, far in zip(keys, each.bands or [None], strict=True)}
            own = [_detail(f"{place} {detail.key}", detail) for detail in each.details if detail not in shared]
            # Beside the target's name, "Target in cover" can be shorter.
            own = [replace(detail, label=capital(detail.label.removeprefix("Target "))) for detail in own]
            lines.append(CardLine(self._name(each.target), keys, own))
        has_ranges = any(each.bands for each in look.candidates)
        if look.spotter:
            what = "Which is the first of these that is in range?" if rest else f"How far off is {lines[0].label}?"
        elif not rest:
            what = f"Can it see {self._name(first.target)}?"
        else:
            what = f"Which is the {'nearest' if look.nearest else 'first'} of these that it can see?"
        is_limited = any(each.bands and each.bands[-1] != inf for each in look.candidates)
        how = ["Choose how far off it is." * has_ranges + " Beyond these ranges, it sees nothing." * is_limited]
        spotting = f"{self._name(look.spotter)} spots for it, so it needs no line of sight." if look.spotter else ""
        card = self._card(look.unit, what, [*how, spotting, self._words(look.how)])
        lines.append(
            CardLine("", [CardKey(NONE, "None of them" if rest else "Not in range" if look.spotter else "No")])
        )
        details = [_detail(detail.key, detail) for detail in shared]
        return Dealt(replace(card, details=details, lines=lines), answers)

    def _request(self, refer: Refer) -> Dealt:
        request = refer.request
        self._narrator = _Confiding(self._live, self._side)
        if isinstance(request, Choice):
            return self._choice(refer.unit, self._words(request.title), self._words(request.prompt), request.options)
        card = self._card(refer.unit, self._words(request.title), ["This figure is blank on its sheet."])
        return Dealt(replace(card, figure="Figure", go_on=CardKey(GO_ON, "Go on")), {})

    def _choice(self, unit: int, what: str, how: str, options: Mapping[Told, Value] | Mapping[int, Value]) -> Dealt:
        keys = [
            CardKey(str(place), self._words(label) or "A hidden unit") for place, label in enumerate(options.values())
        ]
        answers: dict[str, Answer] = {key.id: value for key, value in zip(keys, options, strict=True)}
        return Dealt(replace(self._card(unit, what, [how]), lines=[CardLine("", keys)]), answers)


class _Confiding(ViewerNarrator):
    """Words a question that a side must put to the table, such as who holds its secret objective."""

    def __init__(self, live: LiveBattle, side: str) -> None:
        super().__init__(live.battle, PUBLIC)
        self._own = ViewerNarrator(live.battle, Viewer(side=side))

    def name(self, reference: Reference) -> Value | None:
        return self._own.name(reference) if reference.kind == "objective" else super().name(reference)

    def may_read(self, secret: Secret) -> bool:
        return super().may_read(secret) if secret.unit else self._own.may_read(secret)


def with_details(look: Look, seen: Seen, chosen: Mapping[str, int]) -> Seen:
    """Add the details that the player has changed, which come by their ids on the card."""
    place, candidate = next(each for each in enumerate(look.candidates) if each[1].target == seen.target)
    details = {}
    for detail in candidate.details:
        options = (False, True) if _is_a_switch(detail) else detail.options
        if (option := chosen.get(f"{place} {detail.key}", chosen.get(detail.key))) is not None:
            if option >= len(options):
                raise Refusal(f"{detail.label}: that is not one of its answers.")
            details[detail.key] = options[option]
    return replace(seen, details=details)


def _cost_of_cover(order: Order) -> str:
    ground = f"more than {_inches(DETOUR)}"
    if order.stop_at and not order.away:
        return f"its range, its line of sight, or {ground}"
    return f"the objective, or {ground}" if order.goal and order.goal.kind == "objective" else ground


def _is_a_switch(detail: Detail) -> bool:
    return all(isinstance(option, bool) for option in detail.options)


def _detail(key: str, detail: Detail) -> CardDetail:
    if _is_a_switch(detail):
        return CardDetail(key, detail.label, (), int(bool(detail.usual)))
    options = [capital(str(option)) or "None" for option in detail.options]
    return CardDetail(key, detail.label, options, detail.options.index(detail.usual))


def _bands(candidate: Candidate) -> list[str]:
    bands = candidate.bands
    if bands in ((), (inf,)):
        return ["In sight"]
    return ["further" if band == inf else _up_to(band) for band in bands]


def _up_to(band: float) -> str:
    """Where only whole feet count, a band ends just short of a round figure."""
    return f"under {_inches(ceil(band))}" if 0 < ceil(band) - band < _JUST_SHORT else f"to {_inches(band)}"


def _inches(inches: float) -> str:
    return f"{number(round(inches, 1))}″"
