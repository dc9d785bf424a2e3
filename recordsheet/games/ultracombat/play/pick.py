"""Each side's pick. While an element is active this form ends its activation, and at the last it ends the phase."""

from collections.abc import Mapping

from msgspec.structs import replace

from recordsheet.engine.actions.action import Action
from recordsheet.engine.actions.objectives import Arrive, CallTime
from recordsheet.engine.actions.procedure import Draft
from recordsheet.engine.log.history import History
from recordsheet.games.ultracombat.play.loose_ends import loose_ends
from recordsheet.games.ultracombat.play.secrets import hidden_picks
from recordsheet.games.ultracombat.rules.activation import Done, EndPhase, MoraleTest, Pick
from recordsheet.games.ultracombat.rules.battle import Battle
from recordsheet.games.ultracombat.rules.element import Element
from recordsheet.games.ultracombat.rules.morale import morale_needed, must_test
from recordsheet.games.ultracombat.rules.sides import with_company
from recordsheet.play.forms.advisor import Advisor
from recordsheet.play.forms.controls import Control, Note, Offer, OneOf, Option, Row, row
from recordsheet.play.games import GAME_OVER
from recordsheet.text.errors import Refusal
from recordsheet.text.words import shortened, some

Picking = Pick | Done | EndPhase | MoraleTest

_MOST_SIDES = 8
_MOST_LISTED = 12
_NOBODY, _COVERED = 0, -1
_SUMMARIES = {
    Pick: "The better quality goes first, and equals roll off.",
    Done: "This ends the activation.",
    MoraleTest: "This test was skipped.",
    EndPhase: "This ends the phase.",
}


def check(battle: Battle, action: Action) -> None:
    if battle.is_over and isinstance(action, Pick | Done | EndPhase | CallTime):
        raise Refusal(GAME_OVER)


class _Choosing(OneOf[int]):
    def take(self, value: object) -> None:
        """The cover is in the list while it is on, and choosing it leaves the pick as it is."""
        if value != _COVERED:
            super().take(value)


class PickAdvisor(Advisor[Battle, Picking]):
    id = "pick"
    title = "Pick"
    shortcut = "Ctrl+I"
    makes = (Pick, Done, EndPhase, MoraleTest)
    verb = "Go on"
    takes_secrets = True

    def __init__(self, history: History[Battle], battle: Battle) -> None:
        super().__init__(history, battle)
        self.picks: dict[str, OneOf[int]] = {}
        self._kind: type[Picking] = Pick
        self._testing = _NOBODY
        self._acting: tuple[int, ...] = ()
        self._entered: set[str] = set()
        """The sides that have made their pick. The rest show a suggestion, which is no secret."""

    def rows(self, draft: Draft[Battle] | None) -> list[Row]:
        # A pick that has thrown a die for its morale is activating, and the players must know which it is.
        has_tested = draft is not None and any(key.startswith("morale:") for key in draft.answers.values)
        self._acting = draft.battle.active if draft and has_tested else ()
        for side, pick in self.picks.items():
            pick.options = self._options(side)
        summary = Note("summary", "Summary", text=self._summary())
        offers = loose_ends(self.battle) if self.is_now and self._kind is not MoraleTest else []
        return [*(row(pick) for pick in self.picks.values()), row(summary), row(self._reinforcements()), *offers]

    def heading(self, draft: Draft[Battle]) -> str:
        if self._kind is Pick:
            own = self.picks.get(self.viewer.side)
            names = self.battle.names([own.value]) if own and own.value else []
            return f"Your pick is {names[0]}" if names else "The picks"
        return "The activation ends" if self._kind is Done else super().heading(draft)

    def _summary(self) -> str:
        hidden = self.hidden_units()
        shown = [element for element in self._about_to_activate() if element.id not in hidden]
        testing = [element for element in shown if must_test(element, self.battle)]
        tests = [f"{each.name} must test morale, on {morale_needed(each).face}." for each in testing[:_MOST_LISTED]]
        return "\n".join([_SUMMARIES[self._kind], *tests])

    def _hidden(self) -> list[Element]:
        """List the covered picks of this form. Where one side alone picks, its element activates at once."""
        if len(self.picks) < 2:
            return []
        keys = [pick.value for side, pick in self.picks.items() if side in self._entered and not self.viewer.sees(side)]
        return [self.battle.units[key] for key in keys if key in self.battle.units]

    def _waiting_hidden(self) -> list[Element]:
        return [] if self._kind is MoraleTest else hidden_picks(self.battle, self.viewer)

    def hidden_units(self) -> set[int]:
        picks = self._hidden() if self._kind is Pick else self._waiting_hidden()
        return {member.id for pick in self._not_yet_acting(picks) for member in self.battle.fire_team_of(pick)}

    def _not_yet_acting(self, picks: list[Element]) -> list[Element]:
        return [pick for pick in picks if pick.id not in self._acting]

    def sealed(self) -> str:
        if self._kind is Pick and (
            self._hidden() or any(pick.value in self.covered_blips for pick in self.picks.values())
        ):
            return "Go on once every side has picked. Then the picks are compared."
        return (
            "This ends the activation, and the next pick begins its own."
            if self._kind is Done and self._waiting_hidden()
            else ""
        )

    def covered(self, control: Control) -> Control:
        for element in self._hidden():
            if isinstance(control, OneOf) and control.id == self.picks[element.side].id:
                cover = Option(_COVERED, "Covered")
                return replace(control, options=[*control.options, cover], value=_COVERED)
        return control

    def changed(self, control: Control) -> None:
        self._entered |= {side for side, pick in self.picks.items() if pick is control}

    def _options(self, side: str) -> list[Option[int]]:
        """Those that have yet to activate come first, then nobody, and then the rest."""
        waiting = {element.id: element for element in self.battle.to_activate() if element.side == side}
        rest = [element for element in self.battle.in_play() if element.side == side and element.id not in waiting]
        leaders = [element for element in rest if self.battle.leader_of(element) is element]
        teams = {element.team for element in self.battle.in_play() if element.team != element.id}

        def option(element: Element) -> Option[int]:
            with_team = ", with its team" if element.id in teams else ""
            label = element.name if element.masked else f"{element.name} · {element.quality}{with_team}"
            return Option(element.id, label, unit=element.id)

        if self.acts_for:  # Its form cannot show whether the pick was allowed, while the other side's is to come.
            return [*map(option, waiting.values())]
        return [*map(option, waiting.values()), Option(_NOBODY, "Nobody"), *map(option, leaders)]

    def _reinforcements(self) -> Offer:
        battle = self.seen_battle
        due = (element for element in self.own(battle.units.values()) if element.arrives <= battle.phase)
        first = next((element for element in due if element.is_to_come), None)
        arriving = with_company(battle, first) if first else ()
        label = f"Bring on {some(battle.names(arriving), most=2)}"
        return Offer("bring_on", label, action=Arrive(units=arriving), shown=bool(arriving) and self.is_now)

    def action(self) -> Picking:
        if self._kind is Pick:
            return Pick(units=tuple(key for pick in self.picks.values() if (key := pick.chosen())))
        if self._kind is MoraleTest:
            return MoraleTest(unit=self._testing)
        return Done() if self._kind is Done else EndPhase()

    @classmethod
    def awaited(cls, battle: Battle, action: Picking) -> list[str]:
        if not isinstance(action, Pick):
            return []
        picked = {battle.units[key].side for key in action.units if key in battle.units}
        return list(dict.fromkeys(element.side for element in battle.to_activate() if element.side not in picked))

    @classmethod
    def joined(cls, battle: Battle, first: Picking, second: Picking) -> Picking:
        if not (isinstance(first, Pick) and isinstance(second, Pick)):
            return first
        if not cls.awaited(battle, first):  # Every side knows the others' quality by now.
            return first
        by_side = {battle.units[key].side: key for key in (*first.units, *second.units) if key in battle.units}
        return Pick(units=tuple(by_side[side] for side in battle.sides() if side in by_side))

    def load(self, action: Picking) -> None:
        self._kind = type(action)
        self._testing = action.unit if isinstance(action, MoraleTest) else _NOBODY
        chosen = {}
        if isinstance(action, Pick):
            chosen = {element.side: _NOBODY for element in self.battle.to_activate()}
            chosen |= {self.battle.units[key].side: key for key in action.units if key in self.battle.units}
        self._show_sides(chosen)
        self._entered = set(chosen)

    def ready(self) -> None:
        self._entered = set()
        waiting = self.battle.to_activate()
        if self.battle.mid_activation:
            self._kind = Done
        else:
            self._kind = Pick if waiting or not self.battle.units else EndPhase
        self._show_sides({element.side: element.id for element in reversed(waiting)} if self._kind is Pick else {})

    def _show_sides(self, chosen: Mapping[str, int]) -> None:
        sides = [side for side in self.own_sides()[:_MOST_SIDES] if side in chosen and side not in self.left_out]
        self.picks = {
            side: _Choosing(f"{side}_picks", f"{shortened(side)} picks", value=chosen[side], passes_dice=True)
            for side in sides
        }

    def take_actor(self, unit_id: int) -> bool:
        leader = self.battle.leader_of(self.battle.unit(unit_id))
        if leader.side not in self.picks or leader not in self.battle.to_activate():
            return False
        self.picks[leader.side].set(leader.id)
        self._entered.add(leader.side)
        return True

    def hands_over(self) -> bool:
        return True

    def first(self) -> Control | None:
        return next(iter(self.picks.values()), None)

    def roles(self) -> Mapping[int, str]:
        return {element.id: "Next" for element in self._about_to_activate()}

    def _about_to_activate(self) -> list[Element]:
        if self._kind is MoraleTest:
            return [element for element in self.battle.in_play() if element.id == self._testing]
        keys = [pick.value or _NOBODY for pick in self.picks.values()] if self._kind is Pick else self.battle.picked[:1]
        leaders = [self.battle.units[key] for key in keys if key in self.battle.units]
        return [member for leader in leaders for member in self.battle.fire_team_of(leader)]
