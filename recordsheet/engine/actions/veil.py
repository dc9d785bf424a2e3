"""Keeps what is under a blip out of every entry, and lifts a blip when play shows what it is.

Every action comes through here, so a game's rules need not think of blips to keep them secret.
"""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from msgspec.structs import replace

from recordsheet.engine.actions.action import Action, SetUpAction, UnitAction
from recordsheet.engine.actions.results import Result
from recordsheet.engine.dice.requests import Request
from recordsheet.engine.state.battle import Battle, Unit
from recordsheet.engine.state.hidden import blips, uncovering
from recordsheet.text.messages import Fitted, Listed, Message, Narrator, Reference, Secret, Value, say, sentences


class Veiled(Protocol):
    """The parts of a draft that this module reads and changes."""

    action: Action
    before: Any
    battle: Any
    request: Request | None
    sentence: Message
    working: list[Message]
    warnings: list[Message]
    result: Result | None
    uncovered: list[Unit]
    discloses: bool

    @property
    def replies(self) -> Sequence[Any]: ...


def under_blip(unit: Unit, words: Value, cover: Value | None = None) -> Value:
    """Keep these words from the enemy for as long as the unit is a blip."""
    return Secret(unit.side, words, cover, unit.id) if unit.is_blip else words


def uncover(draft: Veiled, unit_id: int) -> None:
    """Show everybody a unit, if it is a blip."""
    unit = draft.battle.unit(unit_id)
    if unit.is_blip:
        draft.battle = uncovering(draft.battle, [unit_id])
        draft.uncovered.append(unit)
        draft.discloses = True


def blips_behind(action: Action, battle: Battle[Any]) -> list[Unit]:
    """List the blips whose own affair an action is: the one that acts, and any friend that it is aimed at."""
    if not (battle.last_blip and isinstance(action, UnitAction) and action.unit in battle.units):
        return []
    actor, target = battle.units[action.unit], battle.units.get(action.parties.target)
    friends = [target] if target and battle.are_friends(actor.side, target.side) else []
    return [unit for unit in (actor, *friends) if unit.is_blip]


def blips_asked(draft: Veiled, request: Request | None) -> list[Unit]:
    """List the blips whose own dice or choice a request is, in a step for the whole table such as the end of a turn."""
    if request is None or not draft.battle.last_blip or draft.action.names_blips or not draft.action.parties.table:
        return []
    guard = _Guard({unit.id: unit for unit in blips(draft.battle)})
    guard.over(request.title)
    return [*guard.met.values()]


def lift_for_attack(draft: Veiled, *, is_the_attack: bool) -> None:
    """An attack shows who makes it, and the figures of its target, unless its game says otherwise."""
    action, battle = draft.action, draft.battle
    if not blips(battle) or (target := battle.units.get(action.parties.target)) is None:
        return
    actor = battle.units.get(action.parties.actor)
    is_hostile = actor is None or not battle.are_friends(actor.side, target.side)
    if not (is_hostile or is_the_attack) or action.only_looks:
        return
    if actor is not None:
        uncover(draft, actor.id)
    if target.is_blip and actor is not None and is_hostile:
        draft.warnings.append(say("{blip} has not been spotted.", blip=target.blip_name))
    if not action.names_blips:
        uncover(draft, target.id)


def lift_what_shows(draft: Veiled) -> None:
    """Lift each blip that has been harmed, or that carries a unit in plain sight. Setting up hides the passengers."""
    sets_up = isinstance(draft.action, SetUpAction)
    for blip in blips(draft.battle):
        was = draft.before.units.get(blip.id, blip)
        in_sight = [rider for rider in draft.battle.passengers(blip) if not rider.unseen]
        if sets_up and in_sight:
            draft.battle = draft.battle.with_units(rider.but(unseen=True) for rider in in_sight)
        if (blip.is_out and not was.is_out) or (not sets_up and (in_sight or blip.strength < was.strength)):
            uncover(draft, blip.id)


def cover_words(draft: Veiled) -> None:
    """Mark as a secret whatever a draft says of a unit that is still a blip."""
    if not draft.battle.last_blip:
        return
    covered = {unit.id: unit for unit in blips(draft.battle)}
    behind = [covered.pop(unit.id) for unit in blips_behind(draft.action, draft.battle) if unit.id in covered]
    if covered:  # Any of these may still be a blip when the one that acts is not.
        _cover_mentions(draft, covered)
    if behind:
        _cover_all(draft, behind)
    if draft.request is None and draft.uncovered:
        news = [say("{blip} is {unit}.", blip=unit.blip_name, unit=unit.in_sight()) for unit in draft.uncovered]
        draft.sentence = sentences(draft.sentence, *news)
        if draft.result is not None:
            draft.result = draft.result.but(on_the_table=(*draft.result.on_the_table, *map(swap_job, draft.uncovered)))


def swap_job(blip: Unit) -> Message:
    return say("Put {unit} in place of {blip}", unit=blip.in_sight(), blip=blip.blip_name)


def _as_message(value: Value) -> Message:
    return value if isinstance(value, Message) else say("{words}", words=value)


def _under_all(units: list[Unit], words: Value, cover: Value | None = None) -> Message:
    for unit in units:
        words = under_blip(unit, words, cover)
    return _as_message(words)


def _what_is_seen(draft: Veiled) -> Message:
    actor = draft.battle.units.get(draft.action.parties.actor)
    if actor is None:
        return say(draft.action.seen_as if isinstance(draft.action, SetUpAction) else "Play goes on.")
    return say(draft.action.seen_as, unit=actor.blip_name if actor.is_blip else actor)


def _cover_all(draft: Veiled, units: list[Unit]) -> None:
    """Even a card's presence would tell, so there is none, and its jobs join the sentence."""
    jobs = [say("{job:unstopped}.", job=job) for job in draft.result.on_the_table] if draft.result else []
    draft.sentence, draft.result = _under_all(units, sentences(draft.sentence, *jobs), _what_is_seen(draft)), None
    draft.working = [_under_all(units, line) for line in draft.working]
    draft.warnings = [_under_all(units, line) for line in draft.warnings]
    for reply in draft.replies:
        reply.line = reply.line and _under_all(units, reply.line)


def _cover_mentions(draft: Veiled, covered: Mapping[int, Unit]) -> None:
    def guarded(message: Message) -> Message:
        return _as_message(_Guard(covered).over(message))

    def or_what_is_seen(message: Message) -> Message:
        guard = _Guard(covered)
        kept = _as_message(guard.over(message))
        return kept if guard.each([kept]) else _under_all([*guard.met.values()], message, _what_is_seen(draft))

    draft.working, draft.warnings = [*map(guarded, draft.working)], [*map(guarded, draft.warnings)]
    if draft.action.names_blips:
        return
    draft.sentence = or_what_is_seen(draft.sentence)
    if (card := draft.result) is not None:
        draft.result = Result(
            headline=or_what_is_seen(card.headline),
            detail=card.detail and guarded(card.detail),
            dice=tuple(thrown.but(outcome=guarded(thrown.outcome)) for thrown in card.dice),
            sums=tuple(map(guarded, card.sums)),
            on_the_table=tuple(map(guarded, card.on_the_table)),
            weight=card.weight,
        )


class _Guard(Narrator):
    """Makes a secret of each reference to a blip. A list then reads without it, and a sentence on it is left out."""

    def __init__(self, covered: Mapping[int, Unit]) -> None:
        self._covered = covered
        self.met: dict[int, Unit] = {}

    def may_read(self, secret: Secret) -> bool:
        return secret.unit not in self._covered

    def over(self, value: Value) -> Value:
        match value:
            case Reference(kind="unit") if value.id in self._covered:
                self.met[value.id] = self._covered[value.id]
                return under_blip(self._covered[value.id], value)
            case Message():
                return replace(value, values={name: self.over(each) for name, each in value.values.items()})
            case Listed():
                return replace(value, items=tuple(map(self.over, value.items)))
            case Fitted():
                return replace(value, full=self.over(value.full), brief=self.over(value.brief))
            case Secret():
                return replace(value, value=self.over(value.value), cover=value.cover and self.over(value.cover))
        return value
