"""Splitting a fireteam into its buddy pairs."""

from itertools import count

from recordsheet.engine.actions.action import UnitAction
from recordsheet.engine.actions.edits import AddUnits, add_units
from recordsheet.engine.actions.procedure import Draft
from recordsheet.engine.state.fields import toggled
from recordsheet.engine.state.ids import retired_between
from recordsheet.engine.state.service import Service
from recordsheet.games.ultracombat.rules.battle import Battle
from recordsheet.games.ultracombat.rules.element import Element
from recordsheet.text.errors import Refusal
from recordsheet.text.limits import Label
from recordsheet.text.messages import Message, list_of, say
from recordsheet.text.words import fold

PAIR = 2


class SplitIntoPairs(UnitAction, frozen=True, kw_only=True, tag="split into pairs"):
    figures: tuple[int, ...]
    """The figures that leave to make the new element."""
    new_unit: int
    """The new element's id. It is kept here so that later entries still find it after a correction."""
    name: Label = ""


def usual_pair(element: Element) -> tuple[int, ...]:
    """A fireteam lists its figures pair by pair, so the last two leave."""
    return tuple(figure.id for figure in element.figures[1:][-PAIR:])


def _usual_name(battle: Battle, whole: Element) -> str:
    """Add a number even to a name that has one, because scripts and stored battles know the pair by that name."""
    taken = {fold(other.name) for other in battle.units.values()}
    return next(name for number in count(2) if fold(name := f"{whole.name[:190]} #{number}") not in taken)


def split_into_pairs(draft: Draft[Battle], action: SplitIntoPairs) -> Message:
    before, whole = draft.battle, draft.battle.unit(action.unit)
    everyone, leaving = {figure.id for figure in whole.figures}, set(action.figures)
    if len(everyone) < PAIR:
        raise Refusal(f"{whole.name} has too few figures to split.")
    if not leaving <= everyone:
        raise Refusal(f"{whole.name} no longer has one of these figures.")
    if not leaving or leaving == everyone:
        raise Refusal(f"choose some of {whole.name}'s figures to leave, and some to stay.")
    name = action.name or _usual_name(before, whole)
    staying = _part(whole, everyone - leaving)
    pair = _part(whole, leaving).but(id=action.new_unit, name=name, rank=None, kills=0, joined_at=None, blip=0)
    # Both keep the fireteam's battles and skills. Its kills and its unspent experience stay with the one that stays.
    battles = tuple(battle.but(kills=0) for battle in whole.service.battles)
    pair = pair.but(service=Service(battles=battles, advances=whole.service.advances))
    if whole.joined_at is not None:
        # Between them the two count for what the fireteam did.
        staying = staying.but(joined_at=max(0, whole.joined_at - pair.worth))
    if whole.is_out:
        draft.warn("{whole} is out of action.", whole=whole)
    elif staying.is_out or pair.is_out:
        draft.warn("One of the two has no figure standing.")
    if max(len(staying.figures), len(pair.figures)) > PAIR:
        draft.warn("A buddy pair has two figures.")
    draft.put(staying)
    add_units(draft, AddUnits(units=(pair,)))
    _share_sightings(draft, whole.id, pair.id)
    active = (*before.active, pair.id) if whole.id in before.active else before.active
    draft.battle = draft.battle.but(active=active, retired=retired_between(before, draft.battle))
    draft.explain("It costs no AP. Each pair keeps the status, markers, sightings and AP that the fireteam had.")
    figures = list_of(map(pair.figure_name, pair.figures))
    return say("{whole} splits: {pair} leaves with {figures}.", whole=whole, pair=pair, figures=figures)


def _part(whole: Element, kept: set[int]) -> Element:
    """Give the element with only these figures, their weapons and their casualties."""
    figures = tuple(figure for figure in whole.figures if figure.id in kept)
    held = {*whole.shared, *(weapon for figure in figures for weapon in figure.weapons)}
    old = whole.old_condition
    part = whole.but(
        figures=figures,
        missing=tuple(key for key in whole.missing if key in kept),
        weapons=tuple(weapon for weapon in whole.weapons if weapon.id in held),
        old_condition=old.but(fallen=tuple(key for key in old.fallen if key in kept)),
    )
    return part.with_fallen(tuple(key for key in whole.condition.fallen if key in kept))


def _share_sightings(draft: Draft[Battle], old: int, new: int) -> None:
    """Whoever knew where the fireteam was knows of both pairs."""
    for other in draft.battle.units.values():
        if old in other.spotted or old in other.told:
            spotted = toggled(other.spotted, new, old in other.spotted)
            draft.put(other.but(spotted=spotted, told=toggled(other.told, new, old in other.told)))
