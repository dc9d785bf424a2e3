"""Learns what a game's actions do by trying them and reading their odds."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from itertools import pairwise
from math import inf
from typing import Any, Literal, SupportsInt, TypeVar

import msgspec
from msgspec import Struct

from recordsheet.engine.actions.action import Action
from recordsheet.engine.actions.procedure import attempt
from recordsheet.engine.dice.requests import Answers
from recordsheet.engine.game import Game
from recordsheet.engine.log.solo_notes import Told
from recordsheet.engine.state.battle import Battle
from recordsheet.solo.steps import Detail
from recordsheet.text.errors import Refusal

T = TypeVar("T")

TOUCH = 1
"""The range, in inches, of an attack that is made hand to hand."""
MOST_WAYS = 24
"""The most ways to play one action that are tried."""
_FURTHEST = 128
_MOST_NUMBERS = 25
_MOST_BANDS = 6
_MOST_REMEMBERED = 50_000
_RANGE_WORDS = {"range", "distance", "inches", "cm"}
_CLOSE_WORDS = {"fight", "melee", "charge", "assault", "ram", "board", "brawl", "punch", "stab"}
_CHOICE_WORDS = {"ammo", "ammunition", "mode", "round", "shell", "shot", "stance", "tactic", "weapon"}
_PACE_WORDS = ("move", "movement", "speed", "pace")


def _words(key: str) -> set[str]:
    return set(key.lower().replace("_", " ").split())


def is_a_range(key: str) -> bool:
    return bool(_words(key) & _RANGE_WORDS)


def is_own_choice(key: str) -> bool:
    return bool(_words(key) & _CHOICE_WORDS)


def numbers_offered(least: SupportsInt | None, most: SupportsInt | None, usual: Told) -> tuple[Told, ...]:
    first = 0 if least is None or int(least) < -_MOST_NUMBERS else int(least)
    numbers = range(first, first + _MOST_NUMBERS if most is None else min(first + _MOST_NUMBERS, int(most) + 1))
    return (*numbers,) if usual in numbers else (usual, *numbers)


class Deed(Struct, frozen=True, kw_only=True):
    """One kind of action that a unit can play."""

    action: Any
    title: str
    target: Literal["enemy", "friend", "any", ""]
    range_key: str = ""
    phase: int | None = None
    times: int | None = None
    """How often a unit may play it in a turn. With no limit, the opponent plays it once for each weapon."""

    @property
    def is_attack(self) -> bool:
        return self.target in {"enemy", "any"}


class Outcome(Struct, frozen=True, kw_only=True):
    """What an action can be expected to do. Harm is a share of a whole unit, and is negative for a repair."""

    hit: float = 0
    kill: float = 0
    harm: float = 0
    cost: float = 0
    """The harm to the unit that acts, with what it will suffer for it as the turn ends."""
    after: Sequence[tuple[float, Any]] = ()
    """For an action that is no attack, each way that it may leave the unit that it helps, with its chance."""

    def for_unit(self, unit: Any) -> "Outcome":
        """The odds may have been worked out for another unit with the same sheet, even in another battle."""
        after = [(chance, each.but(id=unit.id, name=unit.name, side=unit.side)) for chance, each in self.after]
        return msgspec.structs.replace(self, after=after) if after else self


class Trials:
    """A subclass knows one kind of game: how to make its actions, and how to find their odds."""

    def __init__(self, game: Game[Any, Any], deeds: Sequence[Deed]) -> None:
        self.game, self.deeds = game, deeds
        self.attacks = [deed for deed in deeds if deed.is_attack]
        self._known: dict[Hashable, Any] = {}

    def details(self, deed: Deed, unit: Any) -> Sequence[Detail]:
        """List what an action asks about the table, besides the range."""
        raise NotImplementedError

    def actions(self, deed: Deed, unit: Any, target: Any, told: Mapping[str, Told | float]) -> Iterator[Action]:
        """Give each way to play it that is the unit's own choice, such as each weapon."""
        raise NotImplementedError

    def told_in(self, action: Action) -> Mapping[str, object]:
        raise NotImplementedError

    def weapon_in(self, action: Action) -> Hashable:
        return None

    def work_out(self, battle: Any, deed: Deed, action: Action) -> Outcome:
        raise NotImplementedError

    def figure(self, unit: Any, key: str) -> object:
        raise NotImplementedError

    def health(self, unit: Any) -> float:
        return float(unit.strength)

    def staged(self, battle: Any, deed: Deed, units: Sequence[Any]) -> Any:
        """Give a battle of just these units, at a moment when the action may be played."""
        return battle.but(units={unit.id: unit for unit in units})

    def setting(self, battle: Any) -> Hashable:
        """Give all that the odds may depend on besides the two units."""
        return battle.turn, battle.house_rules

    # What follows from those

    def remembered(self, key: Hashable, find: Callable[[], T]) -> T:
        try:
            known: T = self._known[key]
        except KeyError:
            if len(self._known) > _MOST_REMEMBERED:
                self._known = {}
            known = self._known[key] = find()
        return known

    def state(self, unit: Any) -> bytes:
        """Give what a unit has in common with any other whose sheet is the same."""
        return msgspec.msgpack.encode(unit.but(id=0, name="", side=""))

    def fresh(self, unit: Any) -> Any:
        return self.remembered((unit.id, unit.side, self.state(unit)), lambda: unit.undamaged().but(markers=()))

    def pace(self, unit: Any) -> float | None:
        """Read how far a unit moves, if its sheet says so under a usual name."""
        figures = (self.figure(unit, key) for key in _PACE_WORDS)
        paces = (float(each) for each in figures if isinstance(each, int) and not isinstance(each, bool))
        return self.remembered(("pace", self.state(unit)), lambda: next(paces, None))

    def is_hand_to_hand(self, deed: Deed) -> bool:
        """An attack that asks no range is taken for one, if its name says so or if another attack does ask."""
        is_named_so = bool(_words(deed.title) & _CLOSE_WORDS)
        return not deed.range_key and (is_named_so or any(each.range_key for each in self.attacks))

    def outcomes(
        self, battle: Battle[Any], deed: Deed, unit: Any, target: Any, told: Mapping[str, Told | float]
    ) -> list[tuple[Action, Outcome]]:
        """Give each way to play an action that the rules do not warn of."""
        actions = list(self.actions(deed, unit, target, told))
        units = [unit] if target is None else [unit, target]

        def tried() -> list[Outcome | None]:
            staged = self.staged(battle, deed, units)
            return [self._outcome(staged, deed, action) for action in actions]

        key = deed.action, *map(self.state, units), tuple(sorted(told.items())), self.setting(battle)
        known = zip(actions, self.remembered(key, tried), strict=True)
        return [(action, each.for_unit(units[-1])) for action, each in known if each]

    def _outcome(self, battle: Battle[Any], deed: Deed, action: Action) -> Outcome | None:
        try:
            if not attempt(self.game, battle, action, Answers()).warnings:
                return self.work_out(battle, deed, action)
        except Refusal:
            pass
        return None

    def at_range(self, deed: Deed, inches: float | None) -> dict[str, Told | float] | None:
        """Give what an attack is told of a range, or None if it cannot be made from there."""
        if inches is None:
            return {}
        if deed.range_key:
            return {deed.range_key: inches}
        return None if inches > TOUCH and self.is_hand_to_hand(deed) else {}

    def bands(self, battle: Battle[Any], unit: Any, target: Any) -> tuple[float, ...]:
        """Cut the range wherever a whole unit's odds change, as far out as it can do harm."""
        unit, target = self.fresh(unit), self.fresh(target)

        def cut() -> tuple[float, ...]:
            ends = {end for deed in self.attacks for end in self._ends(battle, deed, unit, target)}
            return tuple(sorted(ends))

        return self.remembered(("bands", self.state(unit), self.state(target), battle.house_rules), cut)

    def can_make(self, battle: Battle[Any], deed: Deed, unit: Any, target: Any) -> bool:
        """Say whether a whole unit can make this attack at any range."""
        unit, target = self.fresh(unit), self.fresh(target)
        key = "makes", deed.action, self.state(unit), self.state(target), battle.house_rules
        return not deed.range_key or self.remembered(key, lambda: bool(self._ends(battle, deed, unit, target)))

    def _ends(self, battle: Battle[Any], deed: Deed, unit: Any, target: Any) -> list[float]:
        if not deed.range_key:
            return [TOUCH] if self.is_hand_to_hand(deed) else []

        def odds(inches: int) -> list[float]:
            tried = self.outcomes(battle, deed, unit, target, {deed.range_key: inches})
            return [round(each.harm, 9) for _, each in tried if each.harm > 0]

        def changes(near: int, far: int) -> list[int]:
            if odds(near) == odds(far):
                return []
            middle = (near + far) // 2
            return [near] if far - near == 1 else changes(near, middle) + changes(middle, far)

        # Odds may come back to what they were, as with a least range, so the search starts from several places.
        starts = (1, 4, 8, 16, 32, _FURTHEST)
        ends = [end for near, far in pairwise(starts) for end in changes(near, far)]
        # Where odds change with every inch, a band is played as its far end, which never favours the opponent.
        kept = ends[::-1][:: -(-len(ends) // _MOST_BANDS) or 1][::-1]
        return [*kept, inf] if odds(_FURTHEST) else [*kept]

    def punch(self, battle: Battle[Any], unit: Any, target: Any, inches: float | None) -> float:
        """Give the share of a whole target that a unit can expect to destroy in a turn, less what that costs it."""
        target, inches = self.fresh(target), inches and min(inches, _FURTHEST)

        def in_a_turn(deed: Deed) -> float:
            told = self.at_range(deed, inches)
            by_weapon: dict[Hashable, float] = {}
            for action, each in [] if told is None else self.outcomes(battle, deed, unit, target, told):
                weapon = self.weapon_in(action)
                by_weapon[weapon] = max(by_weapon.get(weapon, 0), each.harm - each.cost / 2)
            best = sorted(by_weapon.values(), reverse=True)
            return sum((best * deed.times)[: deed.times] if deed.times else best)

        key = "punch", self.state(unit), self.state(target), inches, battle.house_rules
        return self.remembered(key, lambda: max(map(in_a_turn, self.attacks), default=0))

    def power(self, battle: Battle[Any], unit: Any, target: Any) -> float:
        """Give a unit's punch at the range that suits it best when it is whole."""
        fresh, bands = self.fresh(unit), self.bands(battle, unit, target)
        best = max(bands, key=lambda band: self.punch(battle, fresh, target, band), default=None)
        return 0 if unit.is_out else self.punch(battle, unit, target, best)
