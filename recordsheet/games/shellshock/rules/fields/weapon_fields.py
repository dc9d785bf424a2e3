"""The figures of weapons, rounds and stores that a player can type over."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from recordsheet.engine.state.assumed import confirmed
from recordsheet.engine.state.fields import Field, attribute, index_of, no_such_field, place_of, row_id, with_row
from recordsheet.games.shellshock.rules.design import (
    CLASSES,
    Design,
    Item,
    Round,
    Store,
    Weapon,
    WeaponClass,
    class_name,
)
from recordsheet.games.shellshock.rules.unit import Unit
from recordsheet.text.errors import Refusal
from recordsheet.text.limits import Name
from recordsheet.text.reading import read
from recordsheet.text.words import best_matches, fold, listed, quoted

W = TypeVar("W", bound=Weapon)
N = TypeVar("N", Weapon, Store, Round)

_LABELS = {"dsp": "D/S/P", "count": "count", "intercept": "intercept number"}
_STORE_LABELS = {"slots": "slots", "ecv": "ECV"}
_CLASS_NAMES = tuple(class_name(name) for name in CLASSES)


def design_weapon_field(unit: Unit, key: Sequence[str], put: Callable[[Design], Unit]) -> Field[Unit]:
    design, weapon_id = unit.design, row_id(key[0] if key else "")
    index = index_of(design.weapons, weapon_id)
    old = design.weapons[index] if index < len(design.weapons) else None

    def put_weapon(weapon: Weapon | None, guesses: Sequence[str] = ()) -> Unit:
        items = tuple(_following(item, old, weapon) if old else item for item in design.equipment)
        changed = design.but(weapons=with_row(design.weapons, index, weapon), equipment=items)
        if old and weapon:
            return put(changed)
        changed = confirmed(changed.checked(), f"weapons.{weapon_id}")
        changed = changed.but(assumed=(*changed.assumed, *(f"weapons.{weapon_id}.{guess}" for guess in guesses)))
        return _forgetting(unit.but(design=changed), f"w{weapon_id}.")

    if list(key[1:]) == ["name"]:
        field = _name(old, "weapon", lambda name: Weapon(id=weapon_id, name=name), put_weapon)

        def fit(part: Mapping[str, object]) -> Unit:
            # A part lists its own guesses, but a built-in weapon's are listed by its design.
            figures = {name: value for name, value in part.items() if name in Weapon.__struct_encode_fields__}
            guesses = msgspec.convert(part.get("assumed", ()), tuple[str, ...])
            return put_weapon(msgspec.convert(figures, Weapon).but(id=weapon_id, seat=""), guesses)

        return field if old else replace(field, catalogue="weapons", fit=fit)
    if old is None:
        raise Refusal("that weapon is not on the sheet.")
    if list(key[1:]) == ["seat"]:
        return seat_field(f"{old.name} seat", old.seat, design, lambda seat: put_weapon(old.but(seat=seat)))
    return _weapon_field(old, key[1:], put_weapon)


def _following(item: Item, old: Weapon, new: Weapon | None) -> Item:
    """A weapon's item on the chart follows its name, and stands for nothing once it is gone."""
    if fold(item.weapon) != fold(old.name):
        return item
    if new is None:
        return item.but(role="other", weapon="")
    is_renamed = new.name != old.name and fold(item.name) == fold(old.name)
    return item.but(weapon=new.name, name=new.name if is_renamed else item.name)


def seat_field(label: str, seat: str, design: Design, put: Callable[[str], Unit]) -> Field[Unit]:
    return Field(label, seat, lambda text: put(design.seat_called(text)), design.crew, hint="Clear it for any seat")


def name_key(unit: Unit, store: Store) -> str:
    """Give the key of a store's name, which is that of the blank that it was typed into."""
    hardpoint = unit.hardpoints[store.hardpoint].id if store.hardpoint < len(unit.hardpoints) else 0
    return f"stores.{store.id}.on.{hardpoint}"


def store_field(unit: Unit, key: Sequence[str]) -> Field[Unit]:
    store_id = row_id(key[0] if key else "")
    index = index_of(unit.stores, store_id)
    old = unit.stores[index] if index < len(unit.stores) else None

    def put(store: Store | None) -> Unit:
        changed = unit.but(stores=with_row(unit.stores, index, store and confirmed(store, ".".join(key[1:]))))
        return changed if old and store else _forgetting(changed, f"s{store_id}.")

    def loading(field: Field[Unit], hardpoint: int) -> Field[Unit]:
        def fit(part: Mapping[str, object]) -> Unit:
            return put(msgspec.convert(part, Store).but(id=store_id, hardpoint=hardpoint))

        return replace(field, catalogue="stores", fit=fit, built=True)

    match key[1:]:
        case ["on", hardpoint]:
            place = old.hardpoint if old else place_of(unit.hardpoints, row_id(hardpoint), "hard-point")

            def own(name: str) -> Store:
                """Its name says nothing of what it is, so its kind is blank until the player gives it."""
                return Store(id=store_id, name=name, hardpoint=place, kind=None, assumed=("slots", "ecv"))

            field = _name(old, "store", own, put)
            return loading(replace(field, label=f"store on hard-point {place + 1}"), place)
        case [name] if old and name in _STORE_LABELS:
            return attribute(f"{old.name} {_STORE_LABELS[name]}", old, name, put, built=True)
        case ["seat"] if old:
            field = seat_field(f"{old.name} seat", old.seat, unit.design, lambda seat: put(old.but(seat=seat)))
            return replace(field, built=True)
        case rest if old:
            return replace(_weapon_field(old, rest, put), built=True)
    raise Refusal("that store is not on the sheet.")


def _forgetting(unit: Unit, prefix: str) -> Unit:
    """A script may give a row's id again, and what takes it has not been fired."""

    def others(barrels: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(barrel for barrel in barrels if not f"{barrel}.".startswith(prefix))

    return unit.but(spent=others(unit.spent)).with_activity(fired=others(unit.activity.fired))


def _name(old: N | None, what: str, new: Callable[[str], N], put: Callable[[N | None], Unit]) -> Field[Unit]:
    """Typing a name in a blank row adds it, and clearing a name removes it."""

    def write(text: str) -> Unit:
        if not text.strip():
            return put(None)
        name = read(Name, text)
        return put(old.but(name=name) if old else new(name))

    if old is None:
        return Field(f"new {what}", "", write, hint=f"The name of a new {what}", row=what)
    return Field(what, old.name, write, hint=f"Clear it to remove the {what}", row=f"the {what} {old.name}")


def _weapon_field(weapon: W, key: Sequence[str], put: Callable[[W], Unit]) -> Field[Unit]:
    match key:
        case ["kind"]:
            # A class that only came with the old kind goes with it.
            is_usual = weapon.classes == weapon.but(classes=()).fires_as

            def put_kind(changed: W) -> Unit:
                usual = changed.but(classes=()).fires_as
                return put(changed.but(classes=usual) if is_usual and weapon.classes and usual else changed)

            return attribute(f"{weapon.name} kind", weapon, "kind", put_kind)
        case [name] if name in _LABELS:
            return attribute(f"{weapon.name} {_LABELS[name]}", weapon, name, put)
        case ["class" | "classes"]:
            text = ", ".join(class_name(name) for name in weapon.fires_as)

            def write(typed: str) -> Unit:
                return put(weapon.but(classes=_read_classes(typed)))

            return Field(f"{weapon.name} class", text, write, _CLASS_NAMES, hint="One or more, the usual one first")
        case ["ammo", round_key, ("name" | "dsp") as name]:
            return _round_field(weapon, row_id(round_key), name, put)
    raise no_such_field(".".join(key))


def _round_field(weapon: W, round_id: int, name: str, put: Callable[[W], Unit]) -> Field[Unit]:
    index = index_of(weapon.ammo, round_id)
    old = weapon.ammo[index] if index < len(weapon.ammo) else None

    def put_round(round_: Round | None) -> Unit:
        unit = put(weapon.but(ammo=with_row(weapon.ammo, index, round_)))
        if not (old and round_) or old.name in unit.design.round_names():
            return unit
        was, now = fold(old.name), round_.name
        bins = tuple(bin_.but(round=now) if fold(bin_.round) == was else bin_ for bin_ in unit.bins)
        usual = tuple(now if fold(held) == was else held for held in unit.design.bins)
        return unit.but(bins=bins, design=unit.design.but(bins=usual))

    if name == "name":
        field = _name(old, "round", lambda typed: Round(id=round_id, name=typed), put_round)

        def fit(part: Mapping[str, object]) -> Unit:
            return put_round(msgspec.convert(part, Round).but(id=round_id))

        return field if old else replace(field, catalogue="rounds", fit=fit)
    if old is None:
        raise Refusal("that round is not on the sheet.")
    return attribute(f"{old.name} D/S/P", old, "dsp", put_round)


def _read_classes(text: str) -> tuple[WeaponClass, ...]:
    found = []
    for word in re.findall(r"[^\s,/;+]+", re.sub(r"(?i)small[ _]arms", "small", text)):
        matches = [index for index in best_matches(word, _CLASS_NAMES) if CLASSES[index].startswith(fold(word)[0:1])]
        if not matches:
            raise Refusal(f"{quoted(word)} is not {listed(_CLASS_NAMES, 'or')}.")
        found.append(CLASSES[matches[0]])
    return tuple(dict.fromkeys(found))
