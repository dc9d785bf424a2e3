"""The combat phase: each side's pick, who goes first, activations, and the end of the phase."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import count, groupby
from typing import Annotated, ClassVar

from msgspec.structs import replace

from recordsheet.engine.actions.action import Action, Parties, TableAction, UnitAction
from recordsheet.engine.actions.objectives import CallTime, close_turn, with_scores
from recordsheet.engine.actions.procedure import Draft, Procedure, choose, throw
from recordsheet.engine.actions.results import outcome_of
from recordsheet.engine.actions.veil import under_blip
from recordsheet.engine.dice.requests import Choice, Die, Roll
from recordsheet.engine.state.score import ending_in_words, is_decided
from recordsheet.games.ultracombat.rules import results
from recordsheet.games.ultracombat.rules.battle import Battle
from recordsheet.games.ultracombat.rules.d20 import SIDES
from recordsheet.games.ultracombat.rules.element import QUALITIES, Activity, Element
from recordsheet.games.ultracombat.rules.fire_limits import free_targets, why_not_in_play
from recordsheet.games.ultracombat.rules.morale import must_test, take_test
from recordsheet.text.errors import Refusal
from recordsheet.text.messages import Message, Secret, Value, list_of, say, sentences
from recordsheet.text.reading import PRIVATE
from recordsheet.text.words import for_each, shortened, some


class Pick(Action, frozen=True, kw_only=True, tag="pick"):
    names_blips: ClassVar[bool] = True
    units: tuple[int, ...]
    """One from each side that has any left."""

    @property
    def parties(self) -> Parties:
        return Parties(units=self.units, table=True)


class Done(TableAction, frozen=True, kw_only=True, tag="done"):
    names_blips: ClassVar[bool] = True


class EndPhase(TableAction, frozen=True, kw_only=True, omit_defaults=True, tag="end phase"):
    moves_on: Annotated[bool, PRIVATE] = False
    """Whether the next phase begins even if this one ends the game."""


class Resume(UnitAction, frozen=True, kw_only=True, tag="resume"):
    pass


class MoraleTest(UnitAction, frozen=True, kw_only=True, tag="morale test"):
    """A test that is taken apart from a pick."""


def pick(draft: Draft[Battle], action: Pick) -> Procedure[Message]:
    battle = draft.battle
    if not action.units:
        raise Refusal("pick an element.")
    leaders = (battle.leader_of(battle.unit(key)) for key in action.units)
    picks = list({element.id: element for element in leaders}.values())
    _warn_of_picks(draft, picks)
    draft.discloses = bool(battle.picked) or len({element.side for element in picks}) > 1
    order: list[Element] = []
    for _, equals in groupby(sorted(picks, key=lambda e: QUALITIES.index(e.quality)), lambda e: e.quality):
        order += yield from _roll_off(draft, list(equals))
    if len(order) > 1:
        each = (_secretly(battle, e, say("{element} ({quality})", element=e, quality=say(e.quality))) for e in order)
        draft.explain("The order is {picks}.", picks=list_of(each))
    draft.battle = draft.battle.but(tracked=True, picked=tuple(element.id for element in order[1:]))
    later = [_secretly(battle, element, element.reference) for element in order[1:]]
    return say("{activation}.", activation=(yield from _activate(draft, order[0], later)))


def _secretly(battle: Battle, pick: Element, words: Value) -> Secret:
    """Until a pick activates, the other sides know it only by its side and its quality."""
    cover = say("the {quality} pick of {side:short}", quality=say(pick.quality), side=pick.side)
    cover = say("{pick}", pick=under_blip(pick, cover, say("the pick of {side:short}", side=pick.side)))
    return Secret(pick.side, words, cover, pick.id, battle.phase)


def done(draft: Draft[Battle], _: Done) -> Procedure[Message]:
    battle = draft.battle
    who = [battle.units[key] for key in battle.active[:1] if key in battle.units]
    if not who:
        draft.warn("No element is active.")
    _finish(draft, battle.active)
    battle = draft.battle
    waiting = [battle.units[key] for key in battle.picked if key in battle.units]
    draft.discloses = bool(waiting)
    waiting = [element for element in waiting if element.in_play and not element.activity.activated]
    draft.battle = battle.but(active=(), picked=tuple(element.id for element in waiting[1:]))
    ending = say("{element} is done", element=who[0]) if who else say("The activation ends")
    if not waiting:
        return say("{ending}.", ending=ending)
    return say("{ending}, and {activation}.", ending=ending, activation=(yield from _activate(draft, waiting[0])))


def resume(draft: Draft[Battle], action: Resume) -> Message:
    element = draft.battle.unit(action.unit)
    if not element.activity.interrupted:
        draft.warn("{element} was not interrupted.", element=element)
    _take_up(draft, element)
    return say("{element} takes up its activation again, with {ap} AP.", element=element, ap=element.ap_left)


def morale_test(draft: Draft[Battle], action: MoraleTest) -> Procedure[Message]:
    element = draft.battle.unit(action.unit)
    if draft.battle.loses_activation(element):
        draft.warn("{element} was pinned in this phase, and should not test until the next.", element=element)
    elif not must_test(element, draft.battle):
        draft.warn("{element} has no need to test morale.", element=element)
    if not element.activity.activated:
        _begin(draft, element)
    return say("{test}.", test=(yield from take_test(draft, element.id)))


def end_phase(draft: Draft[Battle], action: EndPhase | CallTime) -> Procedure[Message]:
    scores = yield from close_turn(draft)
    _finish(draft, [element.id for element in draft.battle.units.values() if element.activity.recovering])
    battle = draft.battle
    waiting = battle.to_activate()
    idle = say("{elements} did not activate", elements=list_of(waiting, most=4)) if waiting else None
    if battle.tracked and idle:
        draft.warn("{idle}.", idle=idle)
    draft.result = with_scores(results.of_phase_end(battle, idle), scores)
    units = {key: e.but(activity=Activity(), old_condition=e.condition) for key, e in battle.units.items()}
    ends = is_decided(battle) and not battle.is_over
    stays = battle.out_of_time or (ends and not (isinstance(action, EndPhase) and action.moves_on))
    draft.battle = battle.but(
        units=units,
        phase=battle.phase if stays else battle.phase + 1,
        active=(),
        picked=(),
        cards=tuple(card for card in battle.cards if not card.played),
        is_over=battle.is_over or ends,
    )
    return sentences(say("Phase {phase} ends.", phase=battle.phase), *scores)


def act(draft: Draft[Battle], element_id: int, ap: int) -> Element:
    """Spend AP. An element that acts without having been picked begins its activation here."""
    battle, element = draft.battle, draft.battle.unit(element_id)
    if element.is_out:
        draft.warn("{element} is out of action.", element=element)
    elif element.is_away:
        draft.warn(why_not_in_play(element))
    elif element.condition.status == "pinned":
        draft.warn("{element} is pinned, and may not act until it passes a morale test.", element=element)
    if element.id not in battle.active and element.in_play:
        _act_out_of_turn(draft, element)
    elif battle.tracked and element.activity.owes_test and not (element.activity.spent or element.activity.attacks):
        # Its team began to act without being picked.
        draft.warn("{element} has not taken its morale test.", element=element)
    element = draft.battle.unit(element_id)
    if ap > element.ap_left:
        draft.warn("This takes {ap} AP, and {element} has {left}.", ap=ap, element=element, left=element.ap_left)
    elif ap and element.activity.fumbled:
        draft.warn(
            "{element} rolled a 20 in this phase, and may not spend AP that were given to it since.", element=element
        )
    draft.put(element.spending(ap))
    draft.explain("It costs {ap} AP, leaving {left}.", ap=ap, left=draft.battle.unit(element_id).ap_left)
    return draft.battle.unit(element_id)


def what_next(battle: Battle) -> str:
    """Say who may act, and with what."""
    if battle.is_over:
        return ending_in_words(battle)
    if not battle.units:
        return "Add the elements of each side."
    if able := [e.name if e.masked else f"{e.name} has {e.ap_left} AP" for e in battle.acting() if e.ap_left]:
        return f"{shortened(battle.acting()[0].side)} to act: {some(able)}."
    if free := [element.name for element in battle.acting() if free_targets(battle, element)]:
        return f"No AP are left, but {some(free)} may fire rifles for free."
    if battle.mid_activation:
        following = [battle.units[key] for key in battle.picked if key in battle.units][:1]
        then = "".join(f" Then {shortened(element.side)} to act, with {element.name}." for element in following)
        return f"No AP are left. End the activation.{then}"
    if waiting := battle.to_activate():
        sides = Counter(element.side for element in waiting)
        return f"{some([*map(shortened, sides)])} to pick. Left to activate: {for_each(sides)}."
    return "All have activated. End the phase."


def _act_out_of_turn(draft: Draft[Battle], element: Element) -> None:
    battle = draft.battle
    if element.activity.interrupted:
        _take_up(draft, element)
    elif battle.tracked and element.activity.activated:
        draft.warn("{element} has already activated in this phase.", element=element)
    elif battle.tracked and any(other.ap_left for other in battle.acting()):
        draft.warn("{element} is still active.", element=battle.acting()[0])
    if not element.activity.activated:
        if battle.tracked and must_test(element, battle):
            draft.warn("{element} has not taken its morale test.", element=element)
        _begin(draft, element)


def _begin(draft: Draft[Battle], element: Element) -> list[Element]:
    battle = draft.battle
    team = [e for e in battle.fire_team_of(element) if e.id == element.id or not e.activity.activated]
    for member in team:
        # Where being hesitant calls for a test, only a pass ends it.
        recovering = member.condition.status == "hesitant" and not battle.house_rules.hesitant_tests
        afresh = member.but(moving=False, fired_suppression=False)
        afresh = afresh.with_activity(activated=True, owes_test=must_test(member, battle), recovering=recovering)
        draft.put(afresh.spending(afresh.ap_left) if battle.loses_activation(member) else afresh)
    _make_active(draft, tuple(member.id for member in team))
    return team


def _take_up(draft: Draft[Battle], element: Element) -> None:
    team = [e for e in draft.battle.fire_team_of(element) if e.id == element.id or e.activity.interrupted]
    _make_active(draft, tuple(member.id for member in team))


def _make_active(draft: Draft[Battle], active: tuple[int, ...]) -> None:
    """Those that were active and still had AP are interrupted, and can go on later."""
    battle = draft.battle
    if battle.tracked and any(element.ap_left for element in battle.acting()):
        for element in battle.acting():
            draft.put(element.with_activity(interrupted=True))
    else:
        _finish(draft, [key for key in battle.active if key not in active])
    draft.discloses |= any(key in battle.picked for key in active)
    for key in active:
        draft.put(draft.battle.unit(key).with_activity(interrupted=False))
    draft.battle = draft.battle.but(active=active, picked=tuple(key for key in battle.picked if key not in active))


def _finish(draft: Draft[Battle], keys: Iterable[int]) -> None:
    """End these elements' activations, and with them the hesitation that they began with."""
    units = draft.battle.units
    for element in (units[key] for key in keys if key in units and units[key].activity.recovering):
        finished = element.with_activity(recovering=False)
        if element.condition.status == "hesitant":
            finished = finished.with_condition(status="ready")
            draft.explain("{element} is no longer hesitant.", element=element)
        draft.put(finished)


def _activate(draft: Draft[Battle], element: Element, later: Sequence[Value] = ()) -> Procedure[Value]:
    team = _begin(draft, element)
    alone = say("{element} activates", element=element)
    first = under_blip(element, say("{element} activates with its team", element=element), alone) if team[1:] else alone
    words: list[Value] = [say("{first}, ahead of {later}", first=first, later=list_of(later)) if later else first]
    pinned = [member for member in team if draft.battle.loses_activation(member)]
    loses = "{element} was pinned in this phase, and loses its activation"
    words += [under_blip(member, say(loses, element=member)) for member in pinned]
    testing = [member.id for member in team if must_test(member, draft.battle) and member.in_play]
    for place, key in enumerate(testing):
        words.append((yield from take_test(draft, key, testing[place + 1 :])))
    return list_of(words, "; ")


def _warn_of_picks(draft: Draft[Battle], picks: Sequence[Element]) -> None:
    battle, sides = draft.battle, [element.side for element in picks]
    for element in picks:
        covered = _secretly(battle, element, element.reference)
        covered = replace(covered, cover=say("{pick:capital}", pick=covered.cover or ""))
        if not element.in_play:
            draft.warn("{pick} is not in play.", pick=covered)
        elif element.activity.activated:
            draft.warn("{pick} has already activated in this phase.", pick=covered)
    if len(set(sides)) < len(sides):
        draft.warn("Each side picks one element.")
    picked_now = {element.id for element in picks}
    if passed_over := [key for key in battle.picked if key not in picked_now]:
        waiting = list_of(dict.fromkeys(battle.unit(key).side for key in passed_over))
        draft.warn("The pick of {sides} should go next.", sides=waiting)
    elif silent := list(dict.fromkeys(e.side for e in battle.to_activate() if e.side not in sides)):
        draft.warn("No element was picked for {sides}.", sides=list_of(silent))


def _roll_off(draft: Draft[Battle], equals: list[Element]) -> Procedure[list[Element]]:
    """Draws are rolled again, and the highest roll chooses who goes first."""
    tied = equals
    for attempt in count(1):
        if len(tied) == 1:
            break
        dice = tuple(
            Die(f"roll_off:{attempt}:{element.id}", SIDES, shortened(element.side), owner=element.side)
            for element in tied
        )
        prompt = (
            f"Their quality is equal. Roll a d20 each: {', then '.join(shortened(element.side) for element in tied)}."
        )
        faces = (yield from throw(Roll("roll_off", say("Roll-off"), prompt, dice, "Roll off"))).faces
        tied = [element for element, face in zip(tied, faces, strict=True) if face == max(faces)]
        chooser = outcome_of(say("{side:short} to choose", side=tied[0].side), say("the higher chooses"))
        draft.conclude(chooser if len(tied) == 1 else say("a draw"))
    if len(equals) == 1:
        return equals
    # A button has room only for the side of a covered pick.
    phase = draft.battle.phase
    options = {e.id: Secret(e.side, e.reference, say("{side:short}", side=e.side), e.id, phase) for e in equals}
    winner, title, prompt = tied[0], say("Who goes first?"), "The winner of the roll-off chooses."
    question = Choice(f"first:{equals[0].quality}", title, options, winner.id, prompt, owner=winner.side)
    first = yield from choose(question)
    return sorted(equals, key=lambda element: element.id != first)
