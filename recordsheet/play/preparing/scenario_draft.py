"""Holds a scenario as it is being typed, and turns it into one action."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from msgspec import Struct

from recordsheet.engine.actions.objectives import SetScenario
from recordsheet.engine.actions.photos import picture_name
from recordsheet.engine.log.history import History
from recordsheet.engine.state.battle import Unit
from recordsheet.engine.state.record import kind_of
from recordsheet.engine.state.scenario import Event, Objective, Scenario, Side
from recordsheet.play.session.live import LiveBattle
from recordsheet.text.errors import Refusal, at
from recordsheet.text.limits import MOST_ROWS, Amount, Briefing, Count, Label, Name, Small, Turn, Words
from recordsheet.text.reading import read
from recordsheet.text.words import capital, fold


class Page(Struct, frozen=True):
    """One page of the editor. A side's page, or the referee's, holds secrets."""

    title: str
    side: str = ""


GAME, STORY, RESERVES, REFEREE = Page("The game"), Page("Story"), Page("Reserves"), Page("Referee")


class Fault(Refusal):
    """A mistake in what was typed on a page. The message may quote the page."""

    def __init__(self, page: Page, message: str) -> None:
        super().__init__(message)
        self.page = page


class TypedSide(Struct):
    player: str
    briefing: str
    cards: str
    team: str


class TypedObjective(Struct):
    id: int
    name: str = ""
    points: str = "1"
    side: str = ""
    each_turn: bool = False
    secret: bool = False
    destroy: int | None = None
    names_unseen: bool = False
    """Whether it named a hidden reserve as the editor opened. Only the referee's page may then show it."""

    @property
    def page(self) -> Page:
        if self.names_unseen:
            return REFEREE
        if not self.secret:
            return GAME
        return Page(self.side, self.side) if self.side else REFEREE


class TypedEvent(Struct, eq=False):
    turn: str = ""
    text: str = ""
    secret_of: str | None = None


class ScenarioDraft:
    def __init__(self, live: LiveBattle, unseen: Collection[int] = ()) -> None:
        """The `unseen` units are hidden reserves and blips, which are kept off the pages that everybody sees."""
        self.live, self.battle, self._unseen = live, live.battle, unseen
        self.period = live.game.moment(live.battle).period
        scenario = live.battle.scenario
        self.turns = _unless_zero(scenario.turns)
        self.picture = scenario.picture
        self.story, self.special_rules = scenario.story, scenario.special_rules
        self.umpire_notes = scenario.umpire_notes
        self.events = [TypedEvent(str(event.turn), event.text, event.secret_of) for event in scenario.events]
        self._new_picture: bytes | None = None
        named = [*(side.name for side in scenario.sides), *(goal.side for goal in scenario.objectives if goal.side)]
        orders = [scenario.side(name) for name in dict.fromkeys([*live.battle.sides(), *named])]
        self.sides = {
            side.name: TypedSide(side.player, side.briefing, _unless_zero(side.cards), side.team) for side in orders
        }
        self.objectives = [
            TypedObjective(goal.id, goal.name, str(goal.points), goal.side, goal.each_turn, goal.secret, goal.destroy)
            for goal in scenario.objectives
        ]
        for objective in self.objectives:
            objective.names_unseen = objective.destroy in unseen
        self.hidden = {unit.id: unit.hidden for unit in live.battle.units.values()}
        self.unseen = {unit.id: unit.unseen for unit in live.battle.units.values()}
        self.arrivals = {unit.id: _unless_zero(unit.arrives) for unit in live.battle.units.values()}
        self._last_id = _highest_id(live.history)

    def pages(self) -> list[Page]:
        return [GAME, STORY, RESERVES, *(Page(side, side) for side in self.sides), REFEREE]

    def arrivals_on(self, page: Page) -> list[Unit]:
        """List the units whose turn of arrival is typed on this page."""
        return [unit for unit in self.battle.units.values() if self._page_of(unit) == page]

    def targets_on(self, page: Page) -> list[Unit]:
        """List the units that an objective on this page may name."""
        return [
            unit for unit in self.battle.units.values() if page == REFEREE or self._page_of(unit) in (RESERVES, page)
        ]

    def _page_of(self, unit: Unit) -> Page:
        return Page(unit.side, unit.side) if unit.id in self._unseen else RESERVES

    def objectives_on(self, page: Page) -> list[TypedObjective]:
        return [objective for objective in self.objectives if objective.page == page]

    def add_objective(self, page: Page) -> TypedObjective:
        if len(self.objectives) >= MOST_ROWS:
            raise Refusal(f"a scenario has at most {MOST_ROWS} objectives.")
        self._last_id += 1
        self.objectives.append(TypedObjective(self._last_id, side=page.side, secret=page != GAME))
        return self.objectives[-1]

    def add_event(self) -> TypedEvent:
        if len(self.events) >= MOST_ROWS:
            raise Refusal(f"a scenario has at most {MOST_ROWS} events.")
        self.events.append(TypedEvent())
        return self.events[-1]

    def set_picture(self, picture: bytes | None) -> None:
        self._new_picture, self.picture = picture, picture_name(picture) if picture else ""

    def picture_bytes(self) -> bytes | None:
        return self._new_picture or self.live.history.pictures.get(self.picture)

    def action(self) -> SetScenario | None:
        """Give the action that makes these changes, or None if there are none."""
        with _on(GAME), at(f"{capital(self.period)} limit"):
            turns = read(Small, self.turns.strip() or 0)
        scenario = Scenario(turns=turns, picture=self.picture, sides=self._sides(), objectives=self._objectives())
        scenario = self._with_umpires_part(scenario)
        arrivals = self._changed_arrivals()
        hidden = {key: hidden for key, hidden in self.hidden.items() if hidden != self.battle.unit(key).hidden}
        unseen = {key: unseen for key, unseen in self.unseen.items() if unseen != self.battle.unit(key).unseen}
        if scenario == self.battle.scenario and not (arrivals or hidden or unseen):
            return None
        return SetScenario(scenario=scenario, arrivals=arrivals, hidden=hidden, unseen=unseen)

    def has_changes(self) -> bool:
        try:
            return self.action() is not None
        except Fault:
            return True

    def apply(self) -> None:
        if (action := self.action()) is None:
            return
        if self._new_picture:
            self.live.history.keep_picture(self._new_picture)
        self.live.play(action)
        self.battle = self.live.battle
        self.unseen = {unit.id: unit.unseen for unit in self.battle.units.values()}

    def _with_umpires_part(self, scenario: Scenario) -> Scenario:
        with _on(STORY), at("The story"):
            story = read(Briefing, self.story)
        with _on(STORY), at("Special rules"):
            rules = read(Briefing, self.special_rules)
        with _on(REFEREE), at("The umpire's notes"):
            notes = read(Briefing, self.umpire_notes)
        events = []
        for number, typed in enumerate(self.events, 1):
            if typed.turn.strip() or typed.text.strip():
                with _on(REFEREE), at(f"Event {number}"):
                    events.append(self._event(typed))
        return scenario.but(story=story, special_rules=rules, umpire_notes=notes, events=tuple(events))

    def _event(self, typed: TypedEvent) -> Event:
        with at(self.period):
            turn = read(Turn, typed.turn)
        with at("what happens"):
            text = read(Words, typed.text)
        return Event(turn=turn, text=text, side=typed.secret_of or "", secret=typed.secret_of == "")

    def _sides(self) -> tuple[Side, ...]:
        before = {side.name: side for side in self.battle.scenario.sides}
        sides = []
        for name in dict.fromkeys([*before, *self.sides]):
            typed = self.sides[name]
            with _on(Page(name, name)):
                with at("Player"):
                    player = read(Label, typed.player)
                with at("Team"):
                    team = read(Label, typed.team)
                with at("Briefing"):
                    briefing = read(Briefing, typed.briefing)
                with at("Cards"):
                    cards = read(Count, typed.cards.strip() or 0)
            side = Side(name=name, player=player, team=team, briefing=briefing, cards=cards)
            side = side.but(solo=before[name].solo) if name in before else side
            if side != Side(name=name) or side == before.get(name):
                sides.append(side)
        return tuple(sides)

    def _objectives(self) -> tuple[Objective, ...]:
        objectives = []
        for typed in self.objectives:
            with _on(typed.page), at(f"Objective {self.objectives_on(typed.page).index(typed) + 1}"):
                objectives.append(self._objective(typed))
        return tuple(objectives)

    def _objective(self, typed: TypedObjective) -> Objective:
        with at("name"):
            name = read(Name, typed.name)
        with at("points"):
            points = read(Amount, typed.points)
        # Of two with one name, the one at fault is the one that has just been given it.
        is_new = not any((old.id, old.name) == (typed.id, name) for old in self.battle.scenario.objectives)
        if is_new and any(other is not typed and fold(other.name) == fold(name) for other in self.objectives):
            raise Refusal("another objective has this name. Give each its own.")
        return Objective(
            id=typed.id,
            name=name,
            points=points,
            side=typed.side,
            each_turn=typed.each_turn,
            secret=typed.secret,
            destroy=typed.destroy,
        )

    def _changed_arrivals(self) -> dict[int, int]:
        """Give only the arrivals that have changed, or a reserve that has come on would be sent back."""
        changed = {}
        for unit in self.battle.units.values():
            with _on(self._page_of(unit)), at(unit.name):
                turn = read(Small, self.arrivals[unit.id].strip() or 0)
                if self.hidden[unit.id] and not turn:
                    raise Refusal(
                        f"only a reserve can be hidden. Give its {self.period} of arrival, or clear the tick."
                    )
            if turn != unit.arrives:
                changed[unit.id] = turn
        return changed


@contextmanager
def _on(page: Page) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Fault(page, str(refusal)) from None


def _unless_zero(number: int) -> str:
    return str(number) if number else ""


def _highest_id(history: History) -> int:
    """Give the highest id that any objective has had. Scores refer to ids, so none is reused."""
    actions = (entry.action for entry in history.all_entries if entry.action["do"] == kind_of(SetScenario))
    used = [objective["id"] for action in actions for objective in action["scenario"].get("objectives", ())]
    return max([0, *used, *(objective.id for objective in history.start.scenario.objectives)])
