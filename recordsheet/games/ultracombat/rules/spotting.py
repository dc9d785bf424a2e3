"""Spotting, which an element must do before it may fire."""

from typing import ClassVar, Literal

from recordsheet.engine.actions.action import AimedAction
from recordsheet.engine.actions.procedure import Draft, Procedure, verdict
from recordsheet.engine.actions.results import Result, friend_is_aimed_at
from recordsheet.engine.actions.veil import uncover, under_blip
from recordsheet.engine.state.fields import toggled
from recordsheet.games.ultracombat.rules import results
from recordsheet.games.ultracombat.rules.activation import act
from recordsheet.games.ultracombat.rules.battle import Battle, HouseRules
from recordsheet.games.ultracombat.rules.d20 import BEST, WORST, Needed, fumble, one_die, passes, skill_terms
from recordsheet.games.ultracombat.rules.element import Element
from recordsheet.games.ultracombat.rules.fire_limits import absence_of
from recordsheet.text.limits import Count, Modifier
from recordsheet.text.messages import Message, say

SpotModifier = Literal[
    "moving",
    "concealed",
    "hidden",
    "gone firm",
    "vehicle",
    "fired suppression",
    "spotter moving",
    "higher",
    "lower",
    "told",
]
OF_TARGET: dict[SpotModifier, int] = {
    "moving": 4,
    "concealed": -6,
    "hidden": -15,
    "gone firm": -4,
    "vehicle": 4,
    "fired suppression": 6,
}
OF_SPOTTER: dict[SpotModifier, int] = {"spotter moving": -4, "higher": 4, "lower": -2, "told": 4}
PER_EXTRA_AP = 4
_UNDER_A_BLIP: tuple[SpotModifier, ...] = ("gone firm", "vehicle", "fired suppression")
_AND_ITS_AP = {BEST: "{news}, and has its AP back", WORST: "{news}, and loses its remaining AP"}


class Spot(AimedAction, frozen=True, kw_only=True, tag="spot"):
    names_blips: ClassVar[bool] = True
    only_looks: ClassVar[bool] = True
    modifiers: tuple[SpotModifier, ...] = ()
    extra_ap: Count = 0
    modifier: Modifier = 0


def bonuses(rules: HouseRules) -> tuple[dict[SpotModifier, int], int]:
    """Give each modifier's worth, and that of an extra AP. The booklet's table can be read with two of them swapped."""
    table = OF_TARGET | OF_SPOTTER
    if rules.swap_spotting_bonuses:
        return table | {"fired suppression": PER_EXTRA_AP}, table["fired suppression"]
    return table, PER_EXTRA_AP


def known_modifiers(battle: Battle, spotter: Element, target: Element) -> tuple[SpotModifier, ...]:
    def is_moving(element: Element) -> bool:
        return element.moving if element.is_blip else battle.units.get(element.aboard or 0, element).moving

    known: dict[SpotModifier, bool] = {
        "moving": is_moving(target),
        "gone firm": target.gone_to_ground,
        "vehicle": target.vehicle is not None,
        "fired suppression": target.fired_suppression,
        # Its last move stops counting once it activates again, which this very action may begin.
        "spotter moving": is_moving(spotter) and spotter.activity.activated,
        "told": target.id in spotter.told,
    }
    unknown = _UNDER_A_BLIP if target.is_blip else ()
    return tuple(name for name, applies in known.items() if applies and name not in unknown)


def spot_needed(spot: Spot, battle: Battle) -> Needed:
    table, per_ap = bonuses(battle.house_rules)
    terms = skill_terms(battle.unit(spot.unit), "spot")
    terms += [(name, value) for name, value in table.items() if name in spot.modifiers]
    return Needed([*terms, ("extra AP", per_ap * spot.extra_ap), ("modifier", spot.modifier)])


def _counting_what_is_unseen(spot: Spot, battle: Battle) -> Needed:
    """The spotter cannot know that a blip is a vehicle or has gone firm, so those are counted for him."""
    known = known_modifiers(battle, battle.unit(spot.unit), battle.unit(spot.target).in_sight())
    return spot_needed(
        spot.but(modifiers=(*spot.modifiers, *(each for each in known if each in _UNDER_A_BLIP))), battle
    )


def try_to_spot(draft: Draft[Battle], spot: Spot) -> Procedure[Message]:
    target, needed = draft.battle.unit(spot.target), spot_needed(spot, draft.battle)
    spent_before = draft.battle.unit(spot.unit).activity.spent
    element = act(draft, spot.unit, 1 + spot.extra_ap)
    draft.battle = draft.battle.but(has_spotting=True)
    if draft.battle.are_friends(target.side, element.side):
        draft.warn(friend_is_aimed_at(element, target))
    elif target.id in element.spotted:
        draft.warn("{element} has already spotted {target}.", element=element, target=target)
    for warning in absence_of(target, draft.battle):
        draft.warn(warning)
    draft.explain("It needs {face}: {sum}.", face=needed.face, sum=needed.working)
    draft.show_sum("{sum}.", sum=needed.working)
    draft.facts["needs"] = needed.number
    heading = "Roll a d20 to spot"
    besides = " What is under the blip may change that." if target.is_blip else ""
    face = yield from one_die("spot", 1, say("To spot, d20"), heading, f"It needs {needed.must_show}.{besides}")
    truly = _counting_what_is_unseen(spot, draft.battle) if target.is_blip else needed
    if truly.number != needed.number:
        draft.explain("{sum}", sum=under_blip(target, say("Under the blip, that is {sum}.", sum=truly.working)))
    seen = yield from verdict("spotted", say("{target} is spotted", target=target), passes(face, truly.number))
    if seen and not draft.battle.are_friends(element.side, target.side):
        uncover(draft, target.id)
        needed = truly
    draft.conclude("spotted" if seen else "not spotted")
    draft.facts["spotted"] = seen
    element = element.but(spotted=toggled(element.spotted, target.id, True)) if seen else element
    draft.put(element.with_activity(spent=spent_before) if face == BEST else element)
    if face == BEST:
        draft.explain("The 1 gives that back, leaving {left}.", left=draft.battle.unit(element.id).ap_left)
    if face == WORST:
        fumble(draft, element.id)
    if seen:
        headline, sentence = "{spotter:short} spots {target:short}", "{spotter} spots {target}"
    else:
        headline, sentence = "{spotter:short} fails to spot {target:short}", "{spotter} fails to spot {target}"
    with_ap = _AND_ITS_AP.get(face, "{news}")
    detail = say(with_ap, news=results.needing(needed.number))
    draft.result = Result(headline=say(headline, spotter=element, target=target), detail=detail)
    return say("{spot}.", spot=say(with_ap, news=say(sentence, spotter=element, target=target)))
