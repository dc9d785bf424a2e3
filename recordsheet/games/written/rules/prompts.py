"""Puts a roll into a player's words: which dice to throw, and what they need."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from recordsheet.games.written.rules.language import tree
from recordsheet.games.written.rules.language.formulas import Scope, number_of
from recordsheet.games.written.rules.language.rolls import Handful
from recordsheet.games.written.rules.language.usage import die_against
from recordsheet.games.written.rules.language.values import Value, as_number, shown
from recordsheet.games.written.rules.telling import UNKNOWN, kept_for
from recordsheet.text import messages
from recordsheet.text.errors import Refusal
from recordsheet.text.messages import Message, list_of, say, sentences

_NEEDING = {">=": "{face} or more", ">": "over {face}", "<=": "{face} or less", "<": "under {face}", "==": "{face}"}
_MOST_FACES_TRIED, _MOST_FACES_NAMED, _MOST_SCORES = 100, 8, 3


class RollPrompt:
    """What cannot be worked out is left unsaid, since the roll tells of it if it comes to need that value."""

    def __init__(
        self,
        roll: tree.Roll,
        faces: Sequence[tree.Plain],
        scope: Scope,
        traced: Callable[[tree.Formula], tuple[Value, set[str]]],
        is_secret: Callable[[tree.Formula], bool],
    ) -> None:
        """`traced` gives a formula's value, and the sides whose secrets went into it."""
        self._roll, self._faces, self._scope = roll, faces, scope
        self._traced, self._is_secret = traced, is_secret

    def asking(self, handful: Handful) -> Message:
        roll = self._roll
        if isinstance(roll.die, str):
            name = self._scope.game.dice[roll.die].key.replace("_", " ")
            dice = say("Roll {count} {name} {count:die|dice}.", count=handful.dice, name=name)
        else:
            dice = say("Roll {count}d{sides}.", count=handful.dice, sides=len(self._faces))
        reroll = None if handful.is_reroll else self._meeting(roll.reroll)
        again = self._meeting(roll.again)
        return sentences(
            dice,
            *self._counts(handful.dice),
            reroll and say("A roll of {faces} gets a reroll.", faces=reroll),
            again and say("A roll of {faces} adds a die.", faces=again),
            self._keeping(),
            self._adding(),
        )

    def needed(self, clause: tree.Formula | None) -> Message | None:
        """Tell what a die needs, for a clause such as `die >= needs`."""
        if compared := die_against(clause):
            with suppress(Refusal):
                return say(_NEEDING[compared[0]], face=self._worded(compared[1]))
        return None

    def _worded(self, formula: tree.Formula) -> messages.Value:
        value, sides = self._traced(formula)
        return kept_for(sides, shown(value), UNKNOWN)

    def _scores(self, clause: tree.Formula) -> dict[tree.Number, list[tree.Plain]] | None:
        """Try each face in a clause. Give the faces by what they come to, without those that come to nothing."""
        if len(self._faces) > _MOST_FACES_TRIED or self._is_secret(clause):
            return None
        scores: dict[tree.Number, list[tree.Plain]] = {}
        try:
            for face in dict.fromkeys(self._faces):
                if score := number_of(clause, self._scope.naming("die", face)):
                    scores.setdefault(score + 0, []).append(face)  # Adding makes true a 1.
        except Refusal:
            return None
        return scores

    def _meeting(self, clause: tree.Formula | None) -> messages.Value | None:
        if clause is None:
            return None
        if needed := self.needed(clause):
            return needed
        faces = [face for some in (self._scores(clause) or {}).values() for face in some]
        return self._named(faces) if faces else None

    def _named(self, faces: Sequence[tree.Plain]) -> messages.Value:
        every = self._faces
        if isinstance(every, range) and len(faces) > 1:
            if list(faces) == list(every[-len(faces) :]):
                return say(_NEEDING[">="], face=shown(faces[0]))
            if list(faces) == list(every[: len(faces)]):
                return say(_NEEDING["<="], face=shown(faces[-1]))
        return list_of(map(shown, faces), "or", _MOST_FACES_NAMED)

    def _counts(self, dice: int) -> Iterator[Message]:
        for count in self._roll.counts:
            if count.each is None:
                continue
            is_first, name = count is self._roll.counts[0], (count.spelled or count.name).replace("_", " ")
            needed: messages.Value | None = self.needed(count.each)
            scores = {} if needed else self._scores(count.each) or {}
            if list(scores) == [1]:
                needed = self._named(scores[1])
            if needed and is_first:
                yield say("{dice:It|Each die} needs {faces}.", dice=dice, faces=needed)
            elif needed:
                yield say("A roll of {faces} counts for {name}.", faces=needed, name=name)
            elif 0 < len(scores) <= _MOST_SCORES:
                each = (say("{n} on {faces}", n=shown(n), faces=self._named(some)) for n, some in scores.items())
                yield say("For {name}, a die scores {each}.", name=name, each=list_of(each))

    def _keeping(self) -> Message | None:
        if self._roll.keep is not None:
            with suppress(Refusal):
                form = (
                    "The highest {dice} will be kept."
                    if self._roll.keeps_highest
                    else "The lowest {dice} will be kept."
                )
                return say(form, dice=self._worded(self._roll.keep))
        return None

    def _adding(self) -> Message | None:
        if self._roll.modifier is not None:
            with suppress(Refusal):
                value, sides = self._traced(self._roll.modifier)
                if sides:  # Its sign is a secret too.
                    return say("{amount} will be added.", amount=kept_for(sides, shown(value), "A secret figure"))
                if amount := as_number(value):
                    form = "{amount} will be added." if amount > 0 else "{amount} will be taken off."
                    return say(form, amount=shown(max(amount, -amount)))
        return None
