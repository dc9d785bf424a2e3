"""This module covers hits on infantry: the status roll, the save, and who falls."""

from collections.abc import Sequence

from recordsheet.engine.fields import toggled
from recordsheet.engine.procedure import Draft, Procedure, choose, result, verdict
from recordsheet.engine.requests import Choice
from recordsheet.games.ultracombat.rules.aim import Shot
from recordsheet.games.ultracombat.rules.battle import Battle
from recordsheet.games.ultracombat.rules.d20 import BEST, adding, one_die, passes
from recordsheet.text.words import counted, listed, summed

HESITANT, PINNED, INEFFECTIVE, SAVED = range(4)
STATUS_NAMES = {HESITANT: "Hesitant", PINNED: "Pinned", INEFFECTIVE: "Combat Ineffective"}
SAVE_NUMBER = 12


def status_for(total: int) -> int:
    if total <= 6:
        return HESITANT
    return PINNED if total <= 12 else INEFFECTIVE


def hit_infantry(draft: Draft[Battle], target_id: int, hits: Sequence[tuple[Shot, int]]) -> Procedure[list[str]]:
    """Take the hits in order, until no figure is left. Returns words for what they did."""
    before, saves = draft.battle.unit(target_id), 0
    fallen: list[str] = []
    for shot, face in hits:
        if draft.battle.unit(target_id).condition.status == "eliminated":
            break
        effect = yield from _effect(draft, target_id, shot, face)
        target = draft.battle.unit(target_id)
        if effect == SAVED:
            saves += 1
            draft.put(target.with_markers(morale=1))
        else:
            draft.put(target.at_least("hesitant" if effect == HESITANT else "pinned"))
        if effect == INEFFECTIVE and target.standing:
            fallen.append((yield from _who_falls(draft, target_id, len(fallen) + 1)))
    harm = [f"{counted(len(fallen), 'figure falls', 'figures fall')} ({listed(fallen)})"] if fallen else []
    harm += [f"body armor saves {counted(saves, 'hit')}, for {counted(saves, 'morale marker')}"] if saves else []
    status = draft.battle.unit(target_id).condition.status
    if status != before.condition.status:
        return [*harm, f"it is {status}"]
    return harm or ([f"it stays {status}"] if hits else [])


def _effect(draft: Draft[Battle], target_id: int, shot: Shot, face: int) -> Procedure[int]:
    armored, save_first = draft.battle.unit(target_id).body_armor, draft.battle.house_rules.save_first
    title = f"Status from {shot.weapon.name}"
    if face == BEST:
        draft.explain(f"{shot.weapon.name} hit on a 1: Combat Ineffective, with no status roll and no save.")
        return (yield from result(f"effect:{shot.key}", title, INEFFECTIVE, STATUS_NAMES))
    if armored and save_first and (yield from _save(draft, shot)):
        return SAVED
    bonus = shot.weapon.status_bonus
    prompt = f"{adding(bonus)}1–6 is Hesitant, 7–12 Pinned, and 13 or more Combat Ineffective."
    roll = yield from one_die("status", shot.key, "Status, d20", f"Status roll for the {shot.weapon.name}", prompt)
    status = yield from result(f"effect:{shot.key}", title, status_for(roll + bonus), STATUS_NAMES)
    draft.conclude(f"{roll + bonus}: {STATUS_NAMES[status]}")
    draft.explain(f"{summed([('Roll', roll), (shot.weapon.name, bonus)])} is {STATUS_NAMES[status]}.")
    if status == INEFFECTIVE and armored and not save_first and (yield from _save(draft, shot)):
        return SAVED
    return status


def _save(draft: Draft[Battle], shot: Shot) -> Procedure[bool]:
    prompt = f"Helmet and plates save on {SAVE_NUMBER} or less."
    face = yield from one_die("save", shot.key, "Save, d20", "Roll the save", prompt)
    saved = yield from verdict(f"saves:{shot.key}", f"Saved against {shot.weapon.name}", passes(face, SAVE_NUMBER))
    draft.conclude("knocked prone" if saved else "not saved")
    draft.explain("Saved: he is knocked prone, for one morale marker." if saved else "The save fails.")
    return saved


def _who_falls(draft: Draft[Battle], target_id: int, casualty: int) -> Procedure[str]:
    target = draft.battle.unit(target_id)
    names = {figure.id: target.figure_name(figure) for figure in target.standing}
    who = list(names)[-1]
    key = f"falls:{casualty}"
    if len(set(names.values())) > 1 or key in draft.answers.values:
        places = {figure.id: place for place, figure in enumerate(target.figures, 1)}
        options = {figure: f"{places[figure]}. {name}" for figure, name in names.items()}
        who = yield from choose(Choice(key, "Who falls?", options, who, "The owner chooses. His weapon goes with him."))
    draft.put(target.with_fallen(toggled(target.condition.fallen, who, True)))
    draft.explain(f"The figure with {names[who]} falls.")
    return names[who]
