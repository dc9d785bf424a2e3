"""Hits on infantry: the status roll, the save, and who falls."""

from collections import Counter
from collections.abc import Sequence

from recordsheet.engine.actions.procedure import Draft, Procedure, choose, result, verdict
from recordsheet.engine.dice.requests import Choice
from recordsheet.engine.state.fields import toggled
from recordsheet.games.ultracombat.rules.aim import Shot
from recordsheet.games.ultracombat.rules.battle import Battle, HouseRules
from recordsheet.games.ultracombat.rules.d20 import BEST, adding, one_die, passes
from recordsheet.games.ultracombat.rules.element import Element, Figure
from recordsheet.text.messages import Message, Value, list_of, say, sum_of

HESITANT, PINNED, INEFFECTIVE, SAVED = range(4)
STATUS_NAMES = {HESITANT: "Hesitant", PINNED: "Pinned", INEFFECTIVE: "Combat Ineffective"}
_STATUSES = {status: say(name) for status, name in STATUS_NAMES.items()}
SAVE_NUMBER = 12


def status_for(total: int) -> int:
    if total <= 6:
        return HESITANT
    return PINNED if total <= 12 else INEFFECTIVE


def hit_infantry(draft: Draft[Battle], target_id: int, hits: Sequence[tuple[Shot, int]]) -> Procedure[list[Message]]:
    """Take the hits in order, until no figure is left. Returns words for what they did."""
    before, saves = draft.battle.unit(target_id), 0
    fallen: list[Value] = []
    for place, (shot, face) in enumerate(hits):
        if draft.battle.unit(target_id).condition.status == "eliminated":
            break
        later = [other for other, showed in hits[place + 1 :] if showed != BEST]
        effect = yield from _effect(draft, target_id, shot, face, later)
        target = draft.battle.unit(target_id)
        if effect == SAVED:
            saves += 1
            draft.put(target.with_markers(morale=1))
        else:
            draft.put(_shaken(target, effect, draft.battle.house_rules))
        if effect == INEFFECTIVE and target.standing:
            fallen.append((yield from _who_falls(draft, target_id, len(fallen) + 1)))
    harm = [say("{fallen:# figure falls|# figures fall} ({fallen})", fallen=list_of(fallen))] if fallen else []
    if saves:
        harm.append(say("body armor saves {n:# hit|# hits}, for {n:# morale marker|# morale markers}", n=saves))
    status = draft.battle.unit(target_id).condition.status
    if status != before.condition.status:
        return [*harm, say("it is {status}", status=say(status))]
    return harm or ([say("it stays {status}", status=say(status))] if hits else [])


def _shaken(target: Element, effect: int, rules: HouseRules) -> Element:
    """A fresh hit starts its status anew, even where the element had that status already."""
    if effect == HESITANT:
        return target.at_least("hesitant").with_activity(recovering=False)
    again = target.old_condition.status == "pinned" and not rules.pinned_tests_at_once
    return target.at_least("pinned").with_activity(pinned_again=again)


def _effect(draft: Draft[Battle], target_id: int, shot: Shot, face: int, later: Sequence[Shot]) -> Procedure[int]:
    """Give what one hit does. `later` are the hits after it that need dice."""
    target = draft.battle.unit(target_id)
    armored, save_first = target.body_armor, draft.battle.house_rules.save_first
    title = say("Status from {weapon}", weapon=shot.weapon.name)
    if face == BEST:
        draft.explain(
            "{weapon} hit on a 1: Combat Ineffective, with no status roll and no save.", weapon=shot.weapon.name
        )
        return (yield from result(f"effect:{shot.key}", title, INEFFECTIVE, _STATUSES))
    if armored and save_first and (yield from _save(draft, target, shot, later)):
        return SAVED
    bonus = shot.weapon.status_bonus
    prompt = f"{adding(bonus)}1–6 is Hesitant, 7–12 Pinned, and 13 or more Combat Ineffective."
    heading = f"Roll a d20 for the {shot.weapon.name}'s status"
    # Where saves come first, it is not yet known which of the later hits will have a status roll.
    together = [] if armored and save_first else [other.key for other in later]
    roll = yield from one_die("status", shot.key, say("Status, d20"), heading, prompt, together)
    status = yield from result(f"effect:{shot.key}", title, status_for(roll + bonus), _STATUSES)
    draft.conclude("{total}: {result}", total=roll + bonus, result=_STATUSES[status])
    addition = sum_of([(say("Roll"), roll), (shot.weapon.name, bonus)])
    draft.explain("{sum} is {result}.", sum=addition, result=_STATUSES[status])
    if bonus:
        draft.show_sum("{sum} = {total}.", sum=addition, total=roll + bonus)
    to_save = [other for other in later if _is_known_to_fell(draft, other)]
    if status == INEFFECTIVE and armored and not save_first and (yield from _save(draft, target, shot, to_save)):
        return SAVED
    return status


def _is_known_to_fell(draft: Draft[Battle], shot: Shot) -> bool:
    """Say whether a later hit's status die has been typed already, and calls for a save."""
    roll = draft.answers.values.get(f"status:{shot.key}")
    return roll is not None and status_for(roll + shot.weapon.status_bonus) == INEFFECTIVE


def _save(draft: Draft[Battle], target: Element, shot: Shot, later: Sequence[Shot]) -> Procedure[bool]:
    prompt = f"Helmet and plates save on {SAVE_NUMBER} or less."
    heading, together = "Roll a d20 to save", [other.key for other in later]
    face = yield from one_die("save", shot.key, say("Save, d20"), heading, prompt, together, target.side)
    title = say("Saved against {weapon}", weapon=shot.weapon.name)
    saved = yield from verdict(f"saves:{shot.key}", title, passes(face, SAVE_NUMBER))
    draft.conclude("saved, knocked prone" if saved else "not saved")
    draft.show_sum("A save needed {face} or less.", face=SAVE_NUMBER)
    draft.explain("Saved: he is knocked prone, for one morale marker." if saved else "The save fails.")
    return saved


def _who_falls(draft: Draft[Battle], target_id: int, casualty: int) -> Procedure[Value]:
    target = draft.battle.unit(target_id)
    names = {figure.id: target.figure_name(figure) for figure in target.standing}
    who = list(names)[-1]
    key = f"falls:{casualty}"
    if len(set(names.values())) > 1 or key in draft.answers.values:
        places = {figure.id: place for place, figure in enumerate(target.figures, 1)}
        offered = [figure.id for figure in _plainest_first(target)]
        options = {figure: say("{place}. {figure}", place=places[figure], figure=names[figure]) for figure in offered}
        prompt = "The owner chooses. His weapon goes with him."
        who = yield from choose(
            Choice(key, say("Who falls?"), options, offered[0], prompt, owner=target.side, in_scripts=who)
        )
    draft.put(target.with_fallen(toggled(target.condition.fallen, who, True)))
    draft.explain("The figure with {weapons} falls.", weapons=names[who])
    return names[who]


def _plainest_first(element: Element) -> list[Figure]:
    """Put plain riflemen before those with a better weapon, a rarer one or a name. Among equals the last goes first."""
    carriers = Counter(figure.weapons for figure in element.figures)

    def worth(figure: Figure) -> tuple[int, ...]:
        weapons = element.carried(figure.weapons)
        extras = sum(
            gun.ap + gun.dice + gun.status_bonus + gun.suppression + (gun.penetration is not None) for gun in weapons
        )
        return extras, -carriers[figure.weapons], bool(figure.name)

    return sorted(element.standing, key=worth, reverse=True)[::-1]
