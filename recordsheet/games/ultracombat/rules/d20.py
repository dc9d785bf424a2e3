"""The test that all of Ultracombat is built on: a d20, at or under a number."""

from collections.abc import Sequence

from msgspec import Struct

from recordsheet.engine.actions.procedure import Draft, Procedure, throw
from recordsheet.engine.dice.requests import Die, Roll
from recordsheet.games.ultracombat.rules.battle import Battle
from recordsheet.games.ultracombat.rules.element import Element, Skill
from recordsheet.text.messages import Listed, Message, Value, say, sum_of
from recordsheet.text.words import signed

SIDES = 20
BEST, WORST = 1, 20
HESITANT = -4


class Needed(Struct, frozen=True):
    """A number needed, and the sum behind it."""

    terms: Sequence[tuple[str | Message, int]]
    """A plain string here is our own wording, and never a player's text."""

    @property
    def number(self) -> int:
        return sum(value for _, value in self.terms)

    @property
    def face(self) -> int:
        """Give the highest face that passes. This is the number that players are shown."""
        return min(WORST - 1, max(BEST, self.number))

    @property
    def addition(self) -> Listed:
        return sum_of((say(name) if isinstance(name, str) else name, value) for name, value in self.terms)

    @property
    def working(self) -> Value:
        """Give the sum, and the reason if it does not come to the number shown."""
        if self.number > self.face:
            return say("{sum}, but a 20 always fails", sum=self.addition)
        return say("{sum}, but a 1 always succeeds", sum=self.addition) if self.number < self.face else self.addition

    @property
    def must_show(self) -> str:
        """Say what the die must show, given that a 1 always passes and a 20 always fails."""
        return f"{self.face} or less"

    def __str__(self) -> str:
        return str(self.addition)


def skill_terms(element: Element, skill: Skill) -> list[tuple[str, int]]:
    shaken = element.condition.status == "hesitant" and skill != "morale"
    return [(skill.title(), element.skill(skill)), ("hesitant", HESITANT if shaken else 0)]


def passes(face: int, number: int) -> bool:
    return face == BEST or (face != WORST and face <= number)


def one_die(
    purpose: str,
    subject: object,
    title: Message,
    heading: Value,
    prompt: str,
    later: Sequence[object] = (),
    owner: str = "",
) -> Procedure[int]:
    """Ask for one d20. `later` are the subjects that will have the same roll, whose dice may be typed too."""
    first, *rest = (Die(f"{purpose}:{each}", SIDES, owner=owner) for each in (subject, *later))
    roll = Roll(purpose, title, prompt, (first,), heading, later=tuple(rest))
    return (yield from throw(roll)).total


def fumble(draft: Draft[Battle], element_id: int) -> None:
    """A 20 on a test costs all the AP that are left, a leader's gift too, and any that come later in the phase."""
    element = draft.battle.unit(element_id)
    draft.explain("A 20: {element} loses its remaining {ap} AP.", element=element, ap=element.ap_left)
    draft.put(element.spending(element.ap_left).with_activity(fumbled=True))


def adding(bonus: int) -> str:
    """Give the opening of a prompt, so that nobody adds the bonus a second time."""
    return f"Give the die as it fell: the app adds {signed(bonus)}. Then " if bonus else ""
