"""Puts a pending action's request to the role whose it is, and takes that role's answer."""

from collections.abc import Sequence

from recordsheet.engine.actions.procedure import Draft
from recordsheet.engine.dice.requests import Answers, Blank, Choice, Die, Face, Request, Roll
from recordsheet.engine.dice.typed_dice import take
from recordsheet.engine.log.pending import Pending
from recordsheet.play.desks import wording
from recordsheet.play.desks.open_form import OVERTAKEN
from recordsheet.play.desks.redactor import Redactor
from recordsheet.play.desks.view import ThrownRoll
from recordsheet.play.desks.watching import watch
from recordsheet.play.session.live import LiveBattle
from recordsheet.play.session.owners import acting_side, answerers, owner_of
from recordsheet.text.errors import Refusal
from recordsheet.text.words import counted
from recordsheet.web import commands
from recordsheet.web.roles import Role
from recordsheet.web.table import views
from recordsheet.web.table.buttons import name_for


def _parts_of(request: Request, draft: Draft) -> Sequence[Die | Choice | Blank]:
    return request.all_dice(draft.answers) if isinstance(request, Roll) else [request]


class Watched:
    """This is one pending action as one role sees it, with the part of its request that is this role's to answer."""

    def __init__(self, live: LiveBattle, pending: Pending, role: Role, redactor: Redactor) -> None:
        self._live, self.pending, self._role = live, pending, role
        form, shown = watch(live, pending, redactor)
        self._narrator, self._draft = form.narrator, form.draft
        action, awaited = live.game.action(pending.action), live.pending.awaited(pending)
        self.is_common, self.acting_side = action.parties.table, acting_side(live.battle, action)
        self.discloses = self._draft is not None and self._draft.discloses and not awaited
        self.awaits_us = any(map(role.acts_for, awaited))
        question = None if awaited or self._draft is None else self._question(self._draft)
        is_ours = role.kind == "referee" or pending.by == role.by
        is_complete = self._draft is not None and self._draft.request is None and not awaited
        rolls = [line for line in shown.trail if isinstance(line, ThrownRoll)]
        thrown = [views.Thrown(faces=roll.faces, outcome=roll.outcome) for roll in rolls]
        status = shown.prompt.heading if awaited or shown.prompt.ticket else shown.prompt.text
        self.view = views.UnderWay(
            id=pending.id,
            summary=shown.summary,
            needs="" if thrown else shown.needs,
            thrown=[*thrown, *self._half_thrown()],
            warnings=[warning for warning in shown.warnings if is_ours or warning != OVERTAKEN],
            status="Only yours is still to come." if self.awaits_us and awaited == [role.side] else status,
            waits_for=awaited or (answerers(self._draft) if self._draft else []),
            question=question,
            is_ours=is_ours,
            can_cancel=is_ours and (role.kind == "referee" or not self._others_have_joined_in(awaited)),
            can_apply=is_ours and is_complete,
        )

    def _others_have_joined_in(self, awaited: list[str]) -> bool:
        """One side must not be able to wipe out another's dice, or to withdraw once it has seen the other's secret."""
        draft = self._draft
        if draft is None:
            return False
        if draft.discloses and not awaited:
            return True
        requests = [*(reply.request for reply in draft.replies), *filter(None, [draft.request])]
        asked = [each for request in requests for each in _parts_of(request, draft)]
        return any(each.key in draft.answers.values and not self._gave(each, draft) for each in asked)

    def _half_thrown(self) -> list[views.Thrown]:
        """Show the dice of a roll that still lacks some, as when each side throws one."""
        draft = self._draft
        if draft is None or not isinstance(draft.request, Roll):
            return []
        missing = draft.request.missing(draft.answers)
        dice = [die for die in draft.request.all_dice(draft.answers) if die not in missing]
        faces = [Face(text=die.shown(draft.answers.values[die.key]), colour=die.colour) for die in dice]
        return [views.Thrown(faces=faces, outcome=self._narrator.words(dice[0].label) or "so far")] if dice else []

    # Asking

    def _is_ours(self, asked: Die | Choice | Blank, draft: Draft) -> bool:
        if isinstance(asked, Choice) and asked.for_referee:
            return self._role.kind == "referee"
        return self._role.acts_for(owner_of(asked, draft))

    def _gave(self, asked: Die | Choice | Blank, draft: Draft) -> bool:
        """Whether this role gave that answer. An answer that is no side's own may have come from any."""
        giver = self.pending.given_by.get(asked.key, self.pending.by)
        return self._is_ours(asked, draft) and (giver == self._role.by or self._role.kind == "referee")

    def _our_dice(self, roll: Roll, draft: Draft) -> list[Die]:
        return [die for die in roll.missing(draft.answers) if self._is_ours(die, draft)]

    def _question(self, draft: Draft) -> views.Question | None:
        request, words = draft.request, self._narrator.words
        if isinstance(request, Roll):
            return self._asking_for_dice(request, draft)
        if request is None or not self._is_ours(request, draft):
            return None
        options, text = [], wording.BLANK
        if isinstance(request, Choice):
            options = [words(label) for label in request.options.values()]
            text = f"{words(request.prompt)} {request.secret}".strip() if request.default is not None else text
        return views.Question(
            name=name_for(self.pending.id, request.key, options),
            heading=words(request.title),
            text=text,
            options=options,
            can_go_back=bool(self._last_given(draft)),
        )

    def _asking_for_dice(self, roll: Roll, draft: Draft) -> views.Question | None:
        dice = self._our_dice(roll, draft)
        if not dice:
            return None
        heading, text = wording.roll_words(roll, draft.answers, self._narrator)
        words = self._narrator.words
        if not any(die.is_reroll for die in dice):
            text = words(roll.prompt)  # That the other side has thrown its die already is no news worth the room.
        how_many = None
        if count := self._how_many(draft):
            how_many = views.HowMany(title=words(count.title), most=max(count.options), count=len(roll.dice))
        return views.Question(
            name=name_for(self.pending.id, [die.key for die in dice]),
            heading=heading,
            text=text,
            dice=[
                views.Die(sides=d.sides, label=words(d.label), colour=d.colour, names=[*d.names.items()]) for d in dice
            ],
            how_many=how_many,
            can_go_back=bool(self._last_given(draft)),
        )

    def _how_many(self, draft: Draft) -> Choice | None:
        """Find the choice that says how many dice this roll has, if its owner may withhold them."""
        if not (isinstance(draft.request, Roll) and draft.request.is_optional):
            return None
        requests = (reply.request for reply in reversed(draft.replies))
        return next((each for each in requests if isinstance(each, Choice) and each.manner == "count"), None)

    def _last_given(self, draft: Draft) -> list[str]:
        """List the keys of the latest answer, if this role gave all of it by hand, and so may have slipped."""
        requests: list[Request] = [reply.request for reply in draft.replies]
        for request in reversed([*requests, *filter(None, [draft.request])]):
            if isinstance(request, Choice) and not request.waits:
                continue
            if given := [each for each in _parts_of(request, draft) if each.key in draft.answers.values]:
                by_hand = all(self._gave(each, draft) and each.key not in draft.answers.rolled for each in given)
                return [each.key for each in given] if by_hand else []
        return []

    # Answering

    def reply(self, command: commands.Reply) -> None:
        live, draft, by = self._live, self._draft, self._role.by
        assert draft is not None and draft.request is not None
        match command:
            case commands.Back() if keys := self._last_given(draft):
                live.pending.take_back_dice(self.pending.id, keys)
            case commands.Count() if (count := self._how_many(draft)) and command.count in count.options:
                live.pending.give(self.pending.id, draft.answers.given({count.key: command.count}), by)
            case commands.Roll() if isinstance(draft.request, Roll):
                # The side that acts chose between its own dice and the app's as it began. Any other chooses here.
                for_the_rest = {self._role.side} - {"", self.acting_side}
                live.pending.give(self.pending.id, self._rolled(draft.request, draft, command), by, for_the_rest)
            case commands.Answer():
                live.pending.give(self.pending.id, self._answered(draft.request, draft, command.values), by)
            case _:
                raise Refusal("that is not one of the answers to this question.")

    def _rolled(self, roll: Roll, draft: Draft, command: commands.Roll) -> Answers:
        """The dice that were tapped stand, and the app throws the rest."""
        ours, tapped = self._our_dice(roll, draft), command.values
        if len(tapped) >= len(ours):
            raise Refusal(f"this roll takes {counted(len(ours), 'die', 'dice')}, which leaves none for the app.")
        answers = draft.answers.given({die.key: die.check(face) for die, face in zip(ours, tapped, strict=False)})
        if command.tens is not None:
            die = ours[len(tapped)]
            if die.sides != 100:
                raise Refusal(f"a d{die.sides} has no tens.")
            answers = answers.given({die.key: 10 * command.tens + self._live.rng.randrange(10) or 100}, rolled=True)
        while dice := [die for die in roll.missing(answers) if self._is_ours(die, draft)]:
            answers = answers.given({die.key: die.throw(self._live.rng) for die in dice}, rolled=True)
        return answers

    def _answered(self, request: Request, draft: Draft, values: tuple[int, ...]) -> Answers:
        if isinstance(request, Roll):
            dice = self._our_dice(request, draft)
            if len(values) != len(dice):
                raise Refusal(f"this roll takes {counted(len(dice), 'die', 'dice')}, not {len(values)}.")
            return draft.answers.given({die.key: die.check(value) for die, value in zip(dice, values, strict=True)})
        if len(values) != 1:
            raise Refusal("this question takes one answer.")
        if isinstance(request, Blank):
            return take(request, str(values[0]), draft.answers)
        # An option goes by its place, because its own value may be the id of a unit that is still a secret.
        if values[0] >= len(request.options):
            raise Refusal("that is not one of the choices.")
        return draft.answers.given({request.key: list(request.options)[values[0]]})
