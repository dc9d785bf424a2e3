"""The umpire's free rulings and loose dice. They go in the log, and change nothing."""

import re
from typing import NamedTuple

from recordsheet.engine.actions.action import SetUpAction, UmpireAction
from recordsheet.engine.actions.procedure import Draft, Procedure, throw
from recordsheet.engine.actions.results import Result
from recordsheet.engine.dice.requests import Roll, dice
from recordsheet.text.errors import Refusal, at
from recordsheet.text.limits import Label, Prose
from recordsheet.text.messages import Message, list_of, say, sentences
from recordsheet.text.words import quoted, signed

PURPOSE = "roll"
_MOST_DICE, _MOST_SIDES = 100, 1_000
_LONGEST_HEADLINE = 40
_NOTATION = re.compile(r"([0-9]{0,9})d([0-9]{1,9}|%)([+-][0-9]{1,4})?")


class Ruling(SetUpAction, UmpireAction, frozen=True, kw_only=True, tag="ruling"):
    text: Prose = ""
    side: Label = ""
    """The only side that may read it, or nothing if all may."""
    secret: bool = False
    """With no side, it is for the umpire alone."""
    roll: Label = ""

    @property
    def secret_of(self) -> str | None:
        return self.side if self.side or self.secret else None


class LooseDice(NamedTuple):
    number: int
    sides: int
    bonus: int

    def __str__(self) -> str:
        return f"{self.number}d{self.sides}{signed(self.bonus) if self.bonus else ''}"


def _notation_in(typed: str) -> re.Match[str] | None:
    return _NOTATION.fullmatch("".join(typed.lower().replace("−", "-").split()))


def is_dice(typed: str) -> bool:
    return _notation_in(typed) is not None


def loose_dice(typed: str) -> LooseDice:
    if (found := _notation_in(typed)) is None:
        raise Refusal(f"{quoted(typed)} is not a roll. Write it as d20, 2d6 or 3d6+1.")
    loose = LooseDice(int(found[1] or 1), 100 if found[2] == "%" else int(found[2]), int(found[3] or 0))
    if not (1 <= loose.number <= _MOST_DICE and 2 <= loose.sides <= _MOST_SIDES):
        raise Refusal(f"a roll has from 1 to {_MOST_DICE} dice, each with from 2 to {_MOST_SIDES:,} sides.")
    return loose


def make_ruling(draft: Draft, action: Ruling) -> Procedure[Message]:
    if not (action.text or action.roll):
        raise Refusal("a ruling needs some text, or a roll such as 2d6.")
    if action.side:
        headline = say("Ruling for {side:short} alone", side=action.side)
    else:
        headline = say("The umpire's own ruling" if action.secret else "Ruling")
    words = say("{text}" if action.text[-1:] in '.!?…"”)' else "{text}.", text=action.text) if action.text else None
    draft.result = Result(headline=headline, detail=words)
    if len(action.text) <= _LONGEST_HEADLINE and action.secret_of is None:
        draft.result = Result(headline=say("Ruling: {text}", text=action.text))
    thrown = None
    if action.roll:
        with at("roll"):
            loose = loose_dice(action.roll)
        total, thrown = yield from _throw(draft, loose)
        draft.result = Result(headline=say("{dice} rolls {total}", dice=str(loose), total=total), detail=words)
    return say("{ruling}: {words}", ruling=headline, words=sentences(words, thrown))


def _throw(draft: Draft, loose: LooseDice) -> Procedure[tuple[int, Message]]:
    plain = f"{loose.number}d{loose.sides}"
    prompt = f"Give the dice as they fell: the app adds {signed(loose.bonus)}." if loose.bonus else ""
    roll = Roll(PURPOSE, say("{dice}", dice=plain), prompt, dice(PURPOSE, loose.number, loose.sides), f"Roll {plain}")
    thrown = yield from throw(roll)
    total = thrown.total + loose.bonus
    draft.conclude("{total}", total=total)
    draft.facts["total"] = total
    if loose.number == 1 and not loose.bonus:
        return total, say("{dice} rolls {total}.", dice=str(loose), total=total)
    faces = list_of(thrown.faces, ", ")
    return total, say("{dice} rolls {total} ({faces}).", dice=str(loose), total=total, faces=faces)
