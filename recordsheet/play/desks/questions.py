"""Puts a pending action's request to the role whose it is, and takes that role's answer."""

import hashlib
from collections.abc import Sequence

import msgspec
from msgspec import Struct

from recordsheet.engine.actions.procedure import Draft
from recordsheet.engine.dice.requests import Answers, Blank, Choice, Die, Request, Roll
from recordsheet.engine.dice.typed_dice import take
from recordsheet.engine.log.pending import Pending
from recordsheet.play.desks import permissions, wording
from recordsheet.play.desks.roles import Role
from recordsheet.play.session.live import LiveBattle
from recordsheet.play.session.owners import owner_of
from recordsheet.text.errors import Refusal
from recordsheet.text.messages import Narrator
from recordsheet.text.words import counted

_NO_SUCH_ANSWER = "that is not one of the answers to this question."


class AskedDie(Struct, frozen=True, omit_defaults=True):
    sides: int
    label: str = ""
    colour: str = ""
    names: Sequence[tuple[int, str]] = ()


class HowMany(Struct, frozen=True):
    title: str
    most: int
    count: int


class Question(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Asks for dice, for one of its options or, if it has neither, for a figure."""

    name: str
    """It stays the same for as long as the same thing is asked."""
    heading: str
    text: str
    dice: Sequence[AskedDie] = ()
    options: Sequence[str] = ()
    how_many: HowMany | None = None
    can_go_back: bool = False


class Questioner:
    """One role's part of the request that a draft has stopped at."""

    def __init__(self, live: LiveBattle, pending: Pending, draft: Draft, role: Role, narrator: Narrator) -> None:
        self._live, self._pending, self._draft, self._role, self._narrator = live, pending, draft, role, narrator

    def question(self) -> Question | None:
        request, words = self._draft.request, self._narrator.words
        if isinstance(request, Roll):
            return self._asking_for_dice(request)
        if request is None or not permissions.may_answer(self._role, request, self._draft):
            return None
        options, text = [], wording.BLANK
        if isinstance(request, Choice):
            options = [words(label) for label in request.options.values()]
            text = words(request.prompt) if request.default is not None else text
        return Question(
            name=self._name(request, options),
            heading=words(request.title),
            text=text,
            options=options,
            can_go_back=bool(self._last_given()),
        )

    def _asking_for_dice(self, roll: Roll) -> Question | None:
        dice, answers, words = self._own_dice(roll, self._draft.answers), self._draft.answers, self._narrator.words
        if not dice:
            return None
        heading, text = wording.roll_words(roll, answers, self._narrator)
        if not any(die.is_reroll for die in dice):
            text = words(roll.prompt)  # That the other side has thrown its die already is no news worth the room.
        count, keys = self._how_many(), {die.key for die in dice}
        return Question(
            name=self._name(roll, [place for place, die in enumerate(roll.all_dice(answers)) if die.key in keys]),
            heading=heading,
            text=text,
            dice=[AskedDie(die.sides, words(die.label), die.colour, [*die.names.items()]) for die in dice],
            how_many=HowMany(words(count.title), max(count.options), len(roll.dice)) if count else None,
            can_go_back=bool(self._last_given()),
        )

    def _name(self, request: Request, parts: object) -> str:
        """An answer's key may hold a unit's id, so a question goes by its place in the action and its words."""
        asked = [reply.request for reply in self._draft.replies]
        place = sum(not isinstance(each, Choice) or each.waits for each in asked)
        return digest(self._pending.serial, place, self._narrator.words(request.title), parts)

    def _own_dice(self, roll: Roll, answers: Answers) -> list[Die]:
        """Any player may throw Recordsheet's dice, once they have been left to the players."""
        is_left = self._live.history.bookmark.player_throws and self._role.kind == "side"
        solo = self._live.battle.solo_sides() if is_left else ()
        return [
            die
            for die in roll.missing(answers)
            if permissions.may_answer(self._role, die, self._draft) or owner_of(die, self._draft) in solo
        ]

    def _how_many(self) -> Choice | None:
        """Find the choice that says how many dice this roll has, if its owner may withhold them."""
        if not (isinstance(self._draft.request, Roll) and self._draft.request.is_optional):
            return None
        requests = (reply.request for reply in reversed(self._draft.replies))
        return next((each for each in requests if isinstance(each, Choice) and each.manner == "count"), None)

    def _last_given(self) -> list[str]:
        return permissions.may_take_back(self._role, self._pending, self._draft)

    @property
    def back(self) -> str:
        """Name the Back that stands while another side is being asked, or give nothing if there is none."""
        has_one = self._role.side and self._last_given() and self.question() is None
        return (
            digest("back", self._pending.serial, len(self._draft.replies), len(self._last_given())) if has_one else ""
        )

    # Answering

    def go_back(self) -> None:
        if not (keys := self._last_given()):
            raise Refusal(_NO_SUCH_ANSWER)
        self._live.pending.take_back_dice(self._pending.id, keys)

    def set_count(self, count: int) -> None:
        choice = self._how_many()
        if choice is None or count not in choice.options:
            raise Refusal(_NO_SUCH_ANSWER)
        self._give(self._draft.answers.given({choice.key: count}))

    def roll(self, thrown: Sequence[int] = (), tens: int | None = None) -> None:
        """Have the app throw this role's dice, after those that it has thrown itself and any tens of a d100."""
        roll, answers, rng = self._draft.request, self._draft.answers, self._live.rng
        if not isinstance(roll, Roll):
            raise Refusal(_NO_SUCH_ANSWER)
        own = self._own_dice(roll, answers)
        if len(thrown) >= len(own):
            raise Refusal(f"this roll takes {counted(len(own), 'die', 'dice')}, which leaves none for the app.")
        answers = answers.given({die.key: die.check(face) for die, face in zip(own, thrown, strict=False)})
        if tens is not None:
            die = own[len(thrown)]
            if die.sides != 100:
                raise Refusal(f"a d{die.sides} has no tens.")
            answers = answers.given({die.key: 10 * tens + rng.randrange(10) or 100}, rolled=True)
        while dice := self._own_dice(roll, answers):
            answers = answers.given({die.key: die.throw(rng) for die in dice}, rolled=True)
        self._give(answers)

    def answer(self, values: Sequence[int]) -> None:
        """Take the faces of the dice in order, or the place of one option, or a figure."""
        request, answers = self._draft.request, self._draft.answers
        if isinstance(request, Roll):
            dice = self._own_dice(request, answers)
            if len(values) != len(dice):
                raise Refusal(f"this roll takes {counted(len(dice), 'die', 'dice')}, not {len(values)}.")
            self._give(answers.given({die.key: die.check(value) for die, value in zip(dice, values, strict=True)}))
        elif request is None or len(values) != 1:
            raise Refusal("this question takes one answer.")
        elif isinstance(request, Blank):
            self._give(take(request, str(values[0]), answers))
        elif values[0] < len(request.options):
            # An option goes by its place, because its own value may be the id of a unit that is still a secret.
            self._give(answers.given({request.key: list(request.options)[values[0]]}))
        else:
            raise Refusal("that is not one of the choices.")

    def _give(self, answers: Answers) -> None:
        self._live.pending.give(self._pending.id, answers, self._role.by)


def digest(*parts: object) -> str:
    return hashlib.blake2s(msgspec.json.encode(parts, order="deterministic"), digest_size=8).hexdigest()
