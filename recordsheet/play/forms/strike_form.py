"""The umpire's forms for a strike from off the table: with a library's weapon, or with a whole design."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic

from recordsheet.engine.actions.action import AimedAction
from recordsheet.engine.actions.off_table import FIRER_ID, OFF_TABLE, DesignStrike, Strike, as_firer, firer_of
from recordsheet.engine.actions.procedure import B, Draft
from recordsheet.engine.log.history import History
from recordsheet.engine.state.battle import Unit
from recordsheet.engine.state.record import plain
from recordsheet.files.games import NO_SIDE, files_for
from recordsheet.files.library.library import own_library
from recordsheet.play.forms.advisor import TARGET, A, Advisor, chosen_unit, unit_options
from recordsheet.play.forms.controls import Control, Note, OneOf, Option, Row, options_of, row
from recordsheet.text.errors import Refusal


class StrikeAdvisor(Advisor[B, A], Generic[B, A]):
    """A subclass offers what the strike is made with, by name, in `means`."""

    id = OFF_TABLE
    title = "Off-table strike"
    has_a_tab = False
    is_the_umpires = True
    needs_a_touch = True
    means_label: ClassVar[str] = "Weapon"

    def __init__(self, history: History[B], battle: B) -> None:
        super().__init__(history, battle)
        self.target, self.means = OneOf[int]("target", "Target"), OneOf[str]("means", self.means_label)

    def refresh(self) -> None:
        self.target.options = unit_options(self.battle.units.values(), lambda unit: (unit.is_away,))
        if self.target.value not in self.battle.units:
            self.target.set(next((option.value for option in self.target.options), None))

    def offer_means(self, names: Sequence[str], chosen: str | None = None) -> None:
        self.means.look = "search" if self.at_a_keyboard else "list"
        self.means.options = options_of(sorted(names, key=str.casefold))
        self.means.set(chosen if chosen in names else next((option.value for option in self.means.options), None))
        self.refresh()

    def chosen_means(self) -> str:
        if (name := self.means.chosen()) is None:
            raise Refusal(f"{self.means.label}: the library has none for this game.")
        return name

    def own_rows(self) -> Sequence[Row]:
        raise NotImplementedError

    def rows(self, draft: Draft[B] | None) -> Sequence[Row]:
        heading = Note("heading", "Heading", text="A strike from off the table", look="heading")
        return [row(heading), row(self.target), row(self.means), *self.own_rows()]

    def first(self) -> Control | None:
        return self.target

    def take_actor(self, unit_id: int) -> bool:
        self.target.set(unit_id)
        self.changed(self.target)
        return True

    def hands_over(self) -> bool:
        return True

    def roles(self) -> Mapping[int, str]:
        return {self.target.value: TARGET} if self.target.value else {}

    def summary(self, draft: Draft[B]) -> str:
        target = self.battle.units.get(draft.action.target) if isinstance(draft.action, Strike) else None
        return f"{self.means.value} at {target.name}, from off the table" if target else ""


class DesignStrikeAdvisor(StrikeAdvisor[Any, DesignStrike]):
    """Borrows the rest of its controls from the game's own form for the action."""

    makes = (DesignStrike,)
    means_label = "Design"
    forms: ClassVar[Mapping[str, type[Advisor[Any, Any]]]]

    def __init__(self, history: History[Any], battle: Any) -> None:
        super().__init__(history, battle)
        options = [Option(kind, form.title) for kind, form in self.forms.items()]
        self._kind = OneOf[str]("action", "Action", options=options, value=options[0].value, look="list")
        self._firers: dict[str, Unit] = {}
        self._borrowed: Advisor[Any, Any] | None = None

    def ready(self) -> None:
        self._read_library()
        self.offer_means([*self._firers], self.means.value)
        self._borrow()

    def _read_library(self) -> None:
        files = files_for(self.history.game.key)
        designs = own_library().designs(files.game.key).items()
        self._firers = {name: as_firer(files.units_of(design, 1, NO_SIDE)[0]) for name, design in designs}

    def _borrow(self) -> None:
        self._borrowed = None
        if (firer := self._firers.get(self.means.value or "")) and self.target.value:
            form = self._borrowed = self.forms[self._kind.value or ""](self.history, self.whole_battle.with_unit(firer))
            form.at_a_keyboard = self.at_a_keyboard
            form.look_with(self.viewer, self._lifted)
            form.ready()
            form.take_actor(FIRER_ID)
            form.take_target(self.target.value, "")

    def changed(self, control: Control) -> None:
        if self._borrowed is None or control is self.means or control is self._kind:
            self._borrow()
        elif control is not self.target:
            self._borrowed.changed(control)
        elif self.target.value:
            self._borrowed.take_target(self.target.value, "")

    def refresh(self) -> None:
        super().refresh()
        if self._borrowed and self.target.value:
            self._borrowed.look_at(self.whole_battle.with_unit(self._borrowed.battle.unit(FIRER_ID)))
            self._borrowed.take_target(self.target.value, "")

    def load(self, action: DesignStrike) -> None:
        if not self._firers:
            self._read_library()
        firer = firer_of(action, self.whole_battle)
        self._firers[firer.name], self._borrowed = firer, None
        self.target.set(action.target)
        self._kind.set(action.action["do"])
        self.offer_means([*self._firers], firer.name)
        self._borrow()
        if form := self._borrowed:
            form.load(self.history.game.action(action.action))

    def action(self) -> DesignStrike:
        target, firer = chosen_unit(self.battle, self.target), self._firers[self.chosen_means()]
        action = self._borrowed.action() if self._borrowed else None
        if action is None or action.parties.actor != FIRER_ID:
            raise Refusal(f"{firer.name} cannot act as it is designed.")
        return DesignStrike(target=target.id, firer=plain(firer), action=plain(action))

    def sealed(self) -> str:
        return self._borrowed.sealed() if self._borrowed else ""

    def own_rows(self) -> Sequence[Row]:
        rows = [row(self._kind)] if len(self.forms) > 1 else []
        for each in self._borrowed.rows(None) if self._borrowed else ():
            if controls := [control for control in each.controls if control.id not in {"unit", "target"}]:
                rows.append(Row(controls, each.boxed, each.hint, each.below))
        return rows


def design_strike_forms(advisors: Sequence[type[Advisor[Any, Any]]]) -> list[type[Advisor[Any, Any]]]:
    """Give the form that strikes with any of these that has a target, or no form if none has."""

    class Form(DesignStrikeAdvisor):
        forms = {form.kinds()[0]: form for form in advisors if form.makes and issubclass(form.makes[0], AimedAction)}

    return [Form] if Form.forms else []
