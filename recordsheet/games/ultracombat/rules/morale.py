"""The morale test, and the surrender that may follow a failure."""

from collections.abc import Sequence

from recordsheet.engine.actions.procedure import Draft, Procedure, choose, verdict
from recordsheet.engine.actions.results import outcome_of
from recordsheet.engine.actions.veil import uncover
from recordsheet.engine.dice.requests import YES_OR_NO, Choice
from recordsheet.games.ultracombat.rules import results
from recordsheet.games.ultracombat.rules.battle import Battle, HouseRules
from recordsheet.games.ultracombat.rules.d20 import Needed, one_die, passes, skill_terms
from recordsheet.games.ultracombat.rules.element import Element
from recordsheet.games.ultracombat.rules.vehicles import set_down_on_surrender
from recordsheet.text.messages import Message, say

PER_SUPPRESSION, PER_MARKER, PER_CASUALTY = -6, -1, -2
SURRENDER_INCHES = 4


def _penalties(element: Element) -> list[tuple[str, int]]:
    return [
        ("suppression", PER_SUPPRESSION * element.condition.suppression),
        ("morale markers", PER_MARKER * element.condition.morale_markers),
        ("casualties", PER_CASUALTY * element.casualties),
    ]


def morale_modifier(element: Element) -> int:
    return sum(value for _, value in _penalties(element))


def morale_needed(element: Element) -> Needed:
    return Needed([*skill_terms(element, "morale"), *_penalties(element)])


def will_test(element: Element, rules: HouseRules) -> bool:
    """Say whether a test lies ahead of it, in this phase or the next."""
    now = element.condition
    is_shaken = now.status == "pinned" or (now.status == "hesitant" and rules.hesitant_tests)
    return bool(now.suppression or now.morale_markers) or is_shaken


def must_test(element: Element, battle: Battle) -> bool:
    """Say whether it tests on activating in this phase."""
    return will_test(element, battle.house_rules) and not battle.loses_activation(element)


def take_test(draft: Draft[Battle], element_id: int, later: Sequence[int] = ()) -> Procedure[Message]:
    """Take the test, and return words for how it went. `later` are the elements that test next."""
    uncover(draft, element_id)  # The test shows its figures.
    element = draft.battle.unit(element_id).with_activity(owes_test=False)
    needed = morale_needed(element)
    draft.explain("{element} tests morale on {face}: {sum}.", element=element, face=needed.face, sum=needed.working)
    draft.show_sum("{element}: {sum}.", element=element, sum=needed.working)
    prompt = f"It needs {needed.must_show}: {needed.working}."
    heading = say("Roll a d20 for {element:short}'s morale", element=element)
    face = yield from one_die("morale", element.id, say("Morale, d20"), heading, prompt, later, element.side)
    passing = say("{element} passes", element=element)
    if (yield from verdict(f"passes:{element.id}", passing, passes(face, needed.number))):
        draft.conclude(outcome_of(passing, say("it passes")))
        draft.result = results.of_tests(draft.result, results.of_passed_test(element, needed.number))
        draft.put(element.with_condition(status="ready", suppression=0, morale_markers=0))
        return say("{element} passes its morale test", element=element)
    draft.conclude(outcome_of(say("{element} fails", element=element), say("it fails")))
    failed = results.of_failed_test(element, needed.number)
    element = element.at_least("pinned").spending(element.ap_left)
    draft.put(element)
    question = say("Is an enemy within {inches} inches of {element}?", inches=SURRENDER_INCHES, element=element)
    prompt = "If one is, it surrenders."
    near = Choice(f"enemy_near:{element.id}", question, YES_OR_NO, 0, prompt, "judged", element.side)
    if (yield from choose(near)):
        surrender = results.of_surrender(draft.battle, element, say("It fails its morale test with an enemy near"))
        draft.result = results.of_tests(draft.result, surrender)
        draft.put(element.at_least("surrendered"))
        set_down_on_surrender(draft, element.id)
        return say("{element} fails its morale test and surrenders", element=element)
    draft.result = results.of_tests(draft.result, failed)
    return say("{element} fails its morale test and is pinned", element=element)
