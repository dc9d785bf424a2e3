"""Every figure on a Shellshock sheet by its key, and what a hand edit to it does."""

from msgspec.structs import replace

from recordsheet.engine.actions.procedure import Draft
from recordsheet.engine.actions.results import Statement
from recordsheet.engine.state.fields import (
    Field,
    attribute,
    index_of,
    no_such_field,
    place_of,
    position,
    row_id,
    shown,
    toggled,
    with_row,
)
from recordsheet.games.shellshock.rules.battle import Battle
from recordsheet.games.shellshock.rules.chart import hits_taken, item_words
from recordsheet.games.shellshock.rules.design import CLASSES, FACE_OF, FACINGS, Facing, Item, WeaponClass
from recordsheet.games.shellshock.rules.fields.chart_fields import role_name
from recordsheet.games.shellshock.rules.fields.design_fields import design_field, without_place
from recordsheet.games.shellshock.rules.fields.item_roles import roles_changed
from recordsheet.games.shellshock.rules.fields.weapon_fields import store_field
from recordsheet.games.shellshock.rules.notation import CELLS
from recordsheet.games.shellshock.rules.oddities import fatal_losses, fatal_roles, overloading
from recordsheet.games.shellshock.rules.unit import REACTION_CHIT, Bin, Crewman, Unit, chit_name
from recordsheet.text.errors import Refusal
from recordsheet.text.limits import Amount, Count, Inches, Label, Small
from recordsheet.text.messages import Message, list_of, say
from recordsheet.text.reading import read
from recordsheet.text.words import fold, listed, plain_dashes, runs, sole_match, tallied

_FIGURES = {"name": "name", "side": "side", "piloting": "Piloting", "speed": "speed", "kills": "number of kills"}
_EMPTY = "empty"


def field(battle: Battle, unit: Unit, key: str) -> Field[Unit]:
    match key.split("."):
        case [name] if name in _FIGURES:
            return attribute(_FIGURES[name], unit, name, lambda changed: changed, built=name == "piloting")
        case ["design", *rest]:
            return design_field(unit, ".".join(rest), battle.retired.row)
        case ["stores", *rest]:
            return store_field(unit, rest)
        case ["crew", seat, ("name" | "gunnery") as name]:
            return _crewman(unit, place_of(unit.crew, row_id(seat), "seat"), name)
        case ["bins", bin_, "round"]:
            return _bin_round(unit, row_id(bin_))
        case ["bins", bin_, "left"]:
            return _bin_left(unit, place_of(unit.bins, row_id(bin_), "bin"))
        case ["armor", facing] if facing in FACINGS:
            return _armor(unit, facing)
        case ["dv", facing, weapon_class] if facing in FACINGS and weapon_class in CLASSES:
            return _dv(unit, facing, weapon_class, battle.retired.row)
        case ["crossed", cell]:
            return _cell(unit, position(cell, CELLS) + 1)
        case ["hits", item]:
            return _hits(unit, row_id(item) if item.isdigit() else unit.design.lettered(item).id)
        case ["spent", *barrel]:
            return _spent(unit, ".".join(barrel))
        case ["gunnery"]:
            return _all_gunnery(unit)
        case ["straight"]:
            return Field("straight distance", shown(unit.straight), lambda text: unit.but(carried=read(Inches, text)))
        case ["marks_used"]:
            return Field("number of Marks used", str(unit.marks_used), lambda t: unit.but(marks_used=read(Count, t)))
        case ["internal"]:
            text = str(unit.damage.internal)
            return Field("internal points taken", text, lambda t: unit.with_damage(internal=read(Amount, t or "0")))
        case ["chit"]:
            return _chit(unit)
        case ["destroyed"]:
            return _destroyed(unit)
        case ["surrendered"]:
            return _surrendered(unit)
    raise no_such_field(key)


def after_edit(draft: Draft[Battle], before: Unit, unit: Unit) -> None:
    unit = _with_roles_following(draft, before, unit)
    if before.damage.hits != unit.damage.hits and before.damage.destroyed == unit.damage.destroyed:
        unit = _with_fate_following(draft, before, unit)
    already = {*overloading(before), *fatal_losses(before)}
    for warning in (*overloading(unit), *fatal_losses(unit)):
        if warning not in already:
            draft.warn(warning)
    if (before.damage.hits, before.damage.destroyed) == (unit.damage.hits, unit.damage.destroyed):
        return
    # A loss marked by hand during Combat stands for a shot, and waits for Aftermath as a shot's would.
    waits = draft.battle.phase == "combat" and not draft.battle.house_rules.phased_combat
    still_lost = tuple(item.id for item in unit.lost_items() if item.id in unit.disabled)
    draft.put(unit.but(disabled=still_lost) if waits else unit.with_losses_in_effect())


def _with_roles_following(draft: Draft[Battle], before: Unit, unit: Unit) -> Unit:
    changed = {item.id: item for item in roles_changed(before.design, unit.design)}
    for item in changed.values():
        if item.role == "other":
            draft.warn(
                "Losing {unit}'s {item} now has no effect. If it should have, type its role.",
                unit=unit,
                item=item.mention,
            )
        else:
            draft.explain("The role of {item} is now {role}.", item=item.mention, role=role_name(item))
    if changed:
        items = tuple(changed.get(item.id, item) for item in unit.design.equipment)
        unit = unit.but(design=unit.design.but(equipment=items))
        draft.put(unit)
    return unit


def _with_fate_following(draft: Draft[Battle], before: Unit, unit: Unit) -> Unit:
    """A loss marked by hand destroys the unit as a shot's would, and clearing that mark brings it back."""
    was, now = fatal_roles(before), fatal_roles(unit)
    if now and not was and unit.survives:
        draft.explain("With no {parts} left, {unit} is destroyed.", parts=list_of(map(say, now), "or"), unit=unit)
        return unit.with_damage(destroyed=True)
    if was and not now and not unit.survives:
        draft.explain("With its {parts} back, {unit} is no longer destroyed.", parts=list_of(map(say, was)), unit=unit)
        return _destroyed(unit).write("no")
    return unit


def summary(unit: Unit) -> dict[str, str | Statement]:
    crossed = listed(runs(unit.damage.crossed))
    used = tallied(barrel.weapon.name for barrel in unit.barrels() if unit.has_spent(barrel.key))
    fates = {"destroyed": "it is destroyed", "surrendered": "it has surrendered", "": "it stays in play"}
    return {
        "State": Statement(fates[unit.fate]),
        **{f"{facing.title()} armor": shown(unit.armor(facing)) for facing in FACINGS},
        "Cells": Statement(f"crossed off on the chart: {crossed}" if crossed else "no cell is crossed off"),
        **{f"Item {item.letter}": Statement(_state_of(unit, item)) for item in unit.design.equipment},
        "Used": Statement(f"it has used {used}" if used else "it has used no pod or missile"),
        "Crew yet to act": str(len(unit.seats_to_fire())),
        "Marks left": str(unit.marks_left),
        "Speed": str(unit.speed),
        "Straight distance": shown(unit.straight),
        "Kills": str(unit.kills),
        "ECV": f"{unit.ecv:,}",
    }


def _state_of(unit: Unit, item: Item) -> str:
    if unit.has_lost(item):
        return f"it loses its {item_words(unit, item)}"
    return str(hits_taken(unit, item, unit.hits_on(item)))


def _crewman(unit: Unit, index: int, name: str) -> Field[Unit]:
    label = f"{unit.design.crew[index]}'s {'Gunnery' if name == 'gunnery' else 'name'}"
    made = attribute(label, unit.crew[index], name, lambda changed: unit.but(crew=with_row(unit.crew, index, changed)))
    return replace(made, built=name == "gunnery")


def _all_gunnery(unit: Unit) -> Field[Unit]:
    def put(first: Crewman) -> Unit:
        return unit.but(crew=tuple(crewman.but(gunnery=first.gunnery) for crewman in unit.crew))

    seats = tuple(f"crew.{seat}.gunnery" for seat in unit.seats)
    return attribute("Gunnery of every seat", unit.crew[0], "gunnery", put, covers=seats)


def _bin_round(unit: Unit, bin_id: int) -> Field[Unit]:
    design, rounds, index = unit.design, unit.design.round_names(), index_of(unit.bins, bin_id)
    old = unit.bins[index] if index < len(unit.bins) else None

    def completed(text: str) -> str:
        begun = [name for name in rounds if text.strip() and fold(name).startswith(fold(text))]
        return begun[sole_match(text, begun)] if begun else text

    def write(text: str) -> Unit:
        name = str(read(Label, text))
        if not name:
            items = tuple(
                item.but(bin=None, role="other")
                if item.bin == index + 1
                else item.but(bin=item.bin - 1)
                if item.bin and item.bin > index
                else item
                for item in design.equipment
            )
            without = without_place(design, "bins", index).but(equipment=items)
            return unit.but(bins=with_row(unit.bins, index, None), design=without)
        name = "" if fold(name) == _EMPTY else completed(name)
        loaded = unit.but(bins=with_row(unit.bins, index, (old or Bin(id=bin_id)).but(round=name)))
        return loaded if old else loaded.but(design=design.but(bins=(*design.bins, name)))

    text = (old.round or _EMPTY) if old else ""
    hint = "A round, or empty. Clear it to remove the bin" if old else "The round that a new bin holds"
    label = f"ammo bin {index + 1}"
    return Field(label, text, write, (*rounds, _EMPTY), hint, built=True, row=label)


def _bin_left(unit: Unit, index: int) -> Field[Unit]:
    bin_ = unit.bins[index]

    def write(text: str) -> Unit:
        left = read(Small | None, text)
        full = left
        if left is not None and bin_.fired:
            full = max(left, bin_.rounds or 0)
        return unit.but(bins=with_row(unit.bins, index, bin_.but(rounds=full, fired=(full or 0) - (left or 0))))

    return Field(
        f"number of rounds in bin {index + 1}", shown(bin_.left), write, hint="Used when ammunition is counted"
    )


def _armor(unit: Unit, facing: Facing) -> Field[Unit]:
    """Armor is kept as a difference, so that the edit means the same after an earlier attack is corrected."""
    full, left = unit.design.face(facing).armor, unit.armor(facing) or 0

    def difference(text: str) -> str:
        if full is None:
            raise Refusal("its full armor is blank. Type that first.")
        text = plain_dashes(text).strip()
        wanted = left + int(f"{text[0]}1") * read(Amount, text[1:]) if text[:1] in {"+", "-"} else read(Amount, text)
        if wanted > full:
            raise Refusal(f"{wanted} is more than its full armor of {full}. Raise that first.")
        return f"{max(0, wanted) - left:+}"

    def write(text: str) -> Unit:
        lost = max(0, (full or 0) - max(0, left + read(int, text)))
        return unit.with_damage(armor=unit.damage.armor.but(**{facing: lost}))

    hint = "What is left, or a change such as -20"
    return Field(f"{facing} armor", shown(unit.armor(facing)), write, hint=hint, as_stored=difference)


def _dv(unit: Unit, facing: Facing, weapon_class: WeaponClass, retired: int) -> Field[Unit]:
    """Make the field for a DV as the sheet shows it, with Piloting counted in. The design keeps it without."""
    base = design_field(unit, f"{FACE_OF[facing]}.{weapon_class}", retired)
    now, bonus = unit.dv(facing, weapon_class), unit.piloting - unit.design.msrp

    def write(text: str) -> Unit:
        wanted = read(Small | None, text)
        if wanted is None or wanted == now:
            return base.write("" if wanted is None else base.text)
        if wanted < bonus:
            raise Refusal(f"Piloting alone gives it {bonus}, so it cannot be less.")
        return base.write(str(wanted * 2 if unit.below_msrp else wanted - bonus))

    return Field(base.label, shown(now), write, hint="With Piloting counted in", built=True)


def _cell(unit: Unit, cell: int) -> Field[Unit]:
    return Field(
        f"cell {cell} crossed off",
        shown(cell in unit.damage.crossed),
        lambda text: unit.with_damage(crossed=toggled(unit.damage.crossed, cell, read(bool, text))),
        says=lambda changed: say(
            "cell {cell} is crossed off" if cell in changed.damage.crossed else "cell {cell} is opened again", cell=cell
        ),
    )


def _hits(unit: Unit, item_id: int) -> Field[Unit]:
    item = unit.design.equipment[place_of(unit.design.equipment, item_id, "item")]

    def says(changed: Unit) -> Message:
        if changed.has_lost(item):
            return say("{item} is marked as lost", item=item.mention)
        return say("{item} is marked with {hits:# hit|# hits}", item=item.mention, hits=changed.hits_on(item))

    def write(text: str) -> Unit:
        return unit.with_hits(item, min(item.hits, read(Count, text or "0")))

    return Field(f"hits on {item.title}", str(unit.hits_on(item)), write, says=says)


def _spent(unit: Unit, key: str) -> Field[Unit]:
    name = unit.barrel(key).weapon.name

    def write(text: str) -> Unit:
        used = read(bool, text)
        changed = unit.but(spent=toggled(unit.spent, key, used))
        return changed if used else changed.with_activity(fired=toggled(unit.activity.fired, key, False))

    def says(changed: Unit) -> Message:
        return say(
            "a {weapon} is marked as used" if key in changed.spent else "a {weapon} is marked as ready", weapon=name
        )

    return Field(f"{name} used", shown(key in unit.spent), write, says=says)


def _chit(unit: Unit) -> Field[Unit]:
    def write(text: str) -> Unit:
        return unit.with_activity(chit=REACTION_CHIT if fold(text) == "r" else read(Amount | None, text))

    return Field(
        "chit", "" if unit.activity.chit is None else chit_name(unit.activity.chit), write, hint="A number, or R"
    )


def _destroyed(unit: Unit) -> Field[Unit]:
    def write(text: str) -> Unit:
        if read(bool, text):
            return unit.with_damage(destroyed=True)
        return unit.with_damage(destroyed=False).but(in_play=not (unit.surrendered or unit.reserve or unit.withdrawn))

    def says(changed: Unit) -> Message:
        return say("it is ruled destroyed" if changed.damage.destroyed else "it is ruled to be in play")

    return Field("destroyed", shown(unit.damage.destroyed), write, says=says)


def _surrendered(unit: Unit) -> Field[Unit]:
    def write(text: str) -> Unit:
        surrendered = read(bool, text)
        ruled = unit.but(surrendered=surrendered)
        return ruled.but(in_play=not ruled.is_away)

    def says(changed: Unit) -> Message:
        return say("it is ruled to have surrendered" if changed.surrendered else "it is ruled to fight on")

    return Field("surrendered", shown(unit.surrendered), write, says=says)
