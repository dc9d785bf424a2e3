"""Makes and changes the table's modifiers and markers, and works out what they do to a shot."""

from collections.abc import Collection
from typing import Any, NamedTuple

from recordsheet.engine.actions.action import Action, ModifiedAction, SetUpAction
from recordsheet.engine.actions.procedure import Draft
from recordsheet.engine.state.battle import Battle
from recordsheet.engine.state.markers import markers_in_force
from recordsheet.engine.state.table_rules import Named, Plus, TableMarker, TableModifier, in_words, modifier_key, named
from recordsheet.text.errors import Refusal
from recordsheet.text.limits import MOST_ROWS, Name
from recordsheet.text.messages import Message, Value, list_of, say
from recordsheet.text.words import fold, refuse_twins


class Term(NamedTuple):
    """A modifier or a marker that could count in a shot."""

    key: str
    name: str
    words: Value
    value: int
    is_usual: bool
    """Whether it counts unless it is unticked."""

    def counts(self, ticked: Collection[str], unticked: Collection[str]) -> bool:
        return self.key not in unticked and (self.is_usual or self.key in ticked)


def terms_offered(battle: Battle[Any], firer: int, target: int) -> list[Term]:
    """List the table's modifiers, and then the markers on these two units."""
    rules = battle.house_rules
    terms = [Term(modifier_key(each.name), each.name, each.name, each.value, each.always) for each in rules.modifiers]
    for part, unit_id, form in (("firing", firer, "{marker} on firer"), ("targeted", target, "{marker} on target")):
        for marker in markers_in_force(rules, battle.units[unit_id]) if unit_id in battle.units else ():
            if value := getattr(marker, part):
                words = say(form, marker=marker.name)
                terms.append(Term(f"{part}:{fold(marker.name)}", marker.name, words, value, is_usual=True))
    return terms


def table_terms(battle: Battle[Any], action: ModifiedAction) -> list[tuple[Value, int]]:
    """Name each of the table's modifiers and markers that counts in this action, with its value."""
    offered = terms_offered(battle, action.unit, action.target)
    return [(term.words, term.value) for term in offered if term.counts(action.ticked, action.unticked)]


def table_modifier(draft: Draft[Any], action: ModifiedAction) -> int:
    """Add up the table's modifiers and markers for a rule, and name them in the working."""
    terms, plus = table_terms(draft.before, action), draft.game.plus_makes
    if terms:
        each = (say("{name} {amount}", name=name, amount=in_words(value, plus)) for name, value in terms)
        line = say("The table's modifiers: {terms}.", terms=list_of(each, ", "))
        draft.explain(line)
        draft.show_sum(line)
    return sum(value for _, value in terms)


class SetModifier(SetUpAction, frozen=True, kw_only=True, tag="table modifier"):
    """Adds a modifier, changes the one of this name or, with none, takes that out."""

    name: Name
    modifier: TableModifier | None


class SetMarker(SetUpAction, frozen=True, kw_only=True, tag="table marker"):
    name: Name
    marker: TableMarker | None


def modifier_in_words(modifier: TableModifier, plus: Plus) -> Message:
    form = "{amount} on every shot" if modifier.always else "{amount} when it is ticked"
    return say(form, amount=in_words(modifier.value, plus))


def marker_in_words(marker: TableMarker, plus: Plus) -> Value:
    parts = {
        say("{amount} when it fires", amount=in_words(marker.firing, plus)): marker.firing,
        say("{amount} when it is fired at", amount=in_words(marker.targeted, plus)): marker.targeted,
        say("gone after {count:# turn end|# turn ends}", count=marker.lasts): marker.lasts,
        say("with the reminder “{reminder}”", reminder=marker.reminder): marker.reminder,
    }
    told = [words for words, applies in parts.items() if applies]
    return list_of(told, ", ") if told else say("a plain label")


def _replacing(rows: tuple[Named, ...], name: str, new: Named | None, what: str) -> tuple[Named, ...]:
    old = named(rows, name)
    place = rows.index(old) if old else len(rows)
    changed = (*rows[:place], *([new] if new else []), *rows[place + 1 :])
    if len(changed) > MOST_ROWS:
        raise Refusal(f"a table has at most {MOST_ROWS} {what}.")
    refuse_twins((row.name for row in changed), what)
    return changed


def set_modifier(draft: Draft, action: SetModifier) -> Message:
    rules, new = draft.battle.house_rules, action.modifier
    modifiers = _replacing(rules.modifiers, action.name, new, "modifiers")
    draft.battle = draft.battle.but(house_rules=rules.but(modifiers=modifiers))
    if new is None:
        return say("House rule: the modifier {name} is taken out.", name=action.name)
    told = modifier_in_words(new, draft.game.plus_makes)
    return say("House rule: the modifier {name} is now {told}.", name=new.name, told=told)


def set_marker(draft: Draft, action: SetMarker) -> Message:
    rules, new = draft.battle.house_rules, action.marker
    markers = _replacing(rules.markers, action.name, new, "markers")
    draft.battle = draft.battle.but(house_rules=rules.but(markers=markers))
    if new is None:
        return say("House rule: the marker {name} is now only a label.", name=action.name)
    for unit in draft.before.units.values():
        if old := named(unit.markers, action.name):
            kept = tuple(each for each in unit.markers if each is not old and fold(each.name) != fold(new.name))
            draft.put(unit.but(markers=(*kept, old.but(name=new.name))))
    told = marker_in_words(new, draft.game.plus_makes)
    return say("House rule: the marker {name} is now {told}.", name=new.name, told=told)


PROCEDURES: dict[type[Action], Any] = {SetModifier: set_modifier, SetMarker: set_marker}
