"""The part of a Fire form that has the table's own modifiers and markers, and makes new ones."""

from typing import Any, TypeVar

from recordsheet.engine.actions.action import ModifiedAction
from recordsheet.engine.actions.table_rules import SetModifier, Term, terms_offered
from recordsheet.engine.state.table_rules import TableModifier, in_words, modifier_key, named, ways
from recordsheet.play.forms.advisor import FormContext
from recordsheet.play.forms.controls import Control, Note, Number, Offer, OneOf, Option, Row, SomeOf, Switch, Text, row
from recordsheet.text.errors import Refusal, at
from recordsheet.text.limits import Name, Small
from recordsheet.text.reading import read
from recordsheet.text.words import capital, shortened

A = TypeVar("A", bound=ModifiedAction)

_ADD = "table.add"
_LONGEST_NAME, _LONGEST_IN_A_PAIR = 32, 20


class TableTicks:
    """What counts unless it is unticked needs no key, and follows the firer and the target by itself."""

    def __init__(self, form: FormContext[Any]) -> None:
        self._form = form
        self._modifiers = SomeOf[str]("table.modifiers", "The table's modifiers")
        self._markers = SomeOf[str]("table.markers", "Markers")
        self._terms: list[Term] = []
        self._ticked: set[str] = set()
        self._unticked: set[str] = set()
        self._maker = _Maker(form)

    @property
    def opener(self) -> Control:
        """The button that makes a new modifier, for the form to put beside its own."""
        self._maker.opener.shown = self._form.at_a_keyboard and self._form.is_now
        return self._maker.opener

    def maker_rows(self) -> list[Row]:
        """Give the fields that the opener unfolds."""
        return self._maker.rows()

    def rows(self, firer: int | None, target: int | None) -> list[Row]:
        self._terms = terms_offered(self._form.battle, firer or 0, target or 0)
        listed = len(self._form.battle.house_rules.modifiers)
        self._show(self._modifiers, self._terms[:listed])
        self._show(self._markers, self._terms[listed:])
        return [row(boxes) for boxes in (self._modifiers, self._markers) if boxes.options]

    def _show(self, boxes: SomeOf[str], terms: list[Term]) -> None:
        plus = self._form.history.game.plus_makes
        boxes.options = [
            Option(term.key, f"{shortened(str(term.words), _LONGEST_NAME)}: {amount}", f"{term.words}: {amount}")
            for term in terms
            for amount in [in_words(term.value, plus)]
        ]
        boxes.columns = 1 if any(len(each.label) > _LONGEST_IN_A_PAIR for each in boxes.options) else 2
        boxes.ticked = frozenset(term.key for term in terms if term.counts(self._ticked, self._unticked))

    def changed(self, control: Control) -> None:
        if control is self._modifiers or control is self._markers:
            on = self._modifiers.ticked | self._markers.ticked
            self._ticked = {term.key for term in self._terms if term.key in on and not term.is_usual}
            self._unticked = {term.key for term in self._terms if term.key not in on and term.is_usual}
        self._maker.changed(control)

    def on(self, action: A) -> A:
        """Give the action with these ticks. A modifier that has just been made comes ticked."""
        if made := self._maker.just_made():
            self._ticked.add(modifier_key(made.name))
        terms = terms_offered(self._form.battle, action.unit, action.target)
        return action.but(
            ticked=tuple(sorted(each.key for each in terms if each.key in self._ticked and not each.is_usual)),
            unticked=tuple(sorted(each.key for each in terms if each.key in self._unticked and each.is_usual)),
        )

    def load(self, action: ModifiedAction | None) -> None:
        """Show this action's ticks, or with None the usual ones."""
        self._ticked, self._unticked = (set(action.ticked), set(action.unticked)) if action else (set(), set())


class _Maker:
    """A few fields that unfold on the form, so that a modifier can be made without leaving the shot."""

    def __init__(self, form: FormContext[Any]) -> None:
        self._form = form
        self.opener = OneOf[bool](
            "table.new", "New modifier", share=0, look="buttons", captioned=False, tab_stop=False, at_the_foot=True
        )
        self._name = Text("table.name", "Name of the new modifier", share=3, placeholder="Night", enters=_ADD)
        self._amount = Number("table.amount", "By", blank=1, enters=_ADD)
        signs = [Option(sign, capital(word)) for sign, word in ways(form.history.game.plus_makes).items()]
        self._sign = OneOf[int]("table.way", "Harder or easier", share=2, look="buttons", captioned=False, enters=_ADD)
        self._sign.options = signs
        self._always = Switch("table.always", "Every shot", enters=_ADD)
        self._offered: TableModifier | None = None
        self._shut()

    def _shut(self) -> None:
        self._is_open, self._offered = False, None
        self._name.text = self._amount.text = ""
        self._sign.set(self._sign.options[0].value)
        self._always.on = False
        self.opener.options, self.opener.runs_on = [Option(True, "New modifier")], ()

    def changed(self, control: Control) -> None:
        if control is self.opener:
            self.opener.set(None)
            if self._is_open:
                self._shut()
            else:
                self._is_open, self.opener.runs_on = True, (self._name.id,)

    def just_made(self) -> TableModifier | None:
        """Fold away once the battle has the modifier that was offered, and give that."""
        made = self._offered
        if made is None or made not in self._form.battle.house_rules.modifiers:
            return None
        self._shut()
        return made

    def _modifier(self) -> TableModifier:
        with at("Name"):
            name = read(Name, self._name.text)
        value = self._amount.whole(Small) * (self._sign.value or 1)
        return TableModifier(name=name, value=value, always=self._always.on)

    def rows(self) -> list[Row]:
        self.just_made()
        if not self._is_open:
            return []
        add, problem = Offer(_ADD, "Add", share=0, enabled=False), Note("table.problem", "", look="small")
        self._offered = None
        try:
            new, known = self._modifier(), self._form.battle.house_rules.modifiers
            if new in known:
                raise Refusal("the table has that modifier already.")
            self._offered = new
            add.action, add.enabled = SetModifier(name=new.name, modifier=new), True
            if old := named(known, new.name):
                problem.text = f"This changes {old.name} from now on."
        except Refusal as refusal:
            problem.text = capital(str(refusal)) if self._name.text.strip() else ""
        return [row(self._name, self._amount), row(self._sign, self._always, add), row(problem)]
