"""An attack as declared, and what each weapon needs to hit: steps 1 to 4."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from recordsheet.engine.actions.action import ModifiedAction
from recordsheet.engine.actions.off_table import OFF_TABLE, Strike
from recordsheet.engine.actions.table_rules import table_terms
from recordsheet.engine.state.record import Record
from recordsheet.games.shellshock.rules.battle import Battle
from recordsheet.games.shellshock.rules.design import Facing, Round, Weapon, WeaponClass, class_name
from recordsheet.games.shellshock.rules.notation import Dsp
from recordsheet.games.shellshock.rules.unit import Barrel, Unit
from recordsheet.text.errors import Refusal
from recordsheet.text.limits import Count, Inches, Modifier
from recordsheet.text.messages import Listed, Value, say, sum_of
from recordsheet.text.words import listed

INCHES_PER_POINT = 12
AUTOMATIC_MISS = 4
"""Dice that add to this or less miss, whatever the number needed."""
LUCKY_FACE = 10


class WeaponChoice(Record, frozen=True, kw_only=True):
    """One barrel or pod.

    Without a round or class, it fires the first loaded round, as its usual class.
    """

    barrel: str
    ammo: str | None = None
    fire_as: WeaponClass | None = None


class Attack(ModifiedAction, frozen=True, kw_only=True, tag="fire"):
    seat: int = 1
    facing: Facing
    range: Inches
    weapons: tuple[WeaponChoice, ...]
    spread: Count = 0
    modifier: Modifier = 0
    spotter: int | None = None
    spotter_seat: int | None = None
    ahead: bool = False
    """Whether the target is known to be in front of the firer, so that a locked turret needs no reminder."""


class OffTableStrike(Strike, frozen=True, kw_only=True, tag=OFF_TABLE):
    facing: Facing
    weapon: Weapon
    """It has the D/S/P of the round that it fires."""


AnyAttack = Attack | OffTableStrike


class Shot(Struct, frozen=True):
    barrel: Barrel
    round: Round | None
    weapon_class: WeaponClass | None
    dv: int | None
    range_penalty: int
    modifier: int
    gunnery: int
    spread: int
    table: Sequence[tuple[Value, int]] = ()
    """The table's own modifiers and markers."""

    @property
    def weapon(self) -> Weapon:
        return self.barrel.weapon

    @property
    def name(self) -> Value:
        if self.round is None:
            return self.weapon.name
        return say("{weapon} ({round})", weapon=self.weapon.name, round=self.round.name)

    @property
    def needs(self) -> int:
        return (self.dv or 0) + self.range_penalty + self.modifier + sum(value for _, value in self.table)

    @property
    def must_show(self) -> int:
        """Give the least that the dice can hit with. For spread pods that includes the spread dice."""
        return max(AUTOMATIC_MISS + 1, self.needs - self.gunnery)

    def sum(self, *, less_gunnery: bool = False) -> Listed:
        return sum_of(
            [
                (say(class_name(self.weapon_class or "")), self.dv or 0),
                (say("range"), self.range_penalty),
                *self.table,
                (say("modifier"), self.modifier),
                (say("gunnery"), -self.gunnery if less_gunnery else 0),
            ]
        )

    @property
    def working(self) -> Value:
        """Give the sum behind `must_show`, and the reason if it does not come to that."""
        addition = self.sum(less_gunnery=True)
        if self.must_show > self.needs - self.gunnery:
            return say("{sum}, but {dice} or less misses", sum=addition, dice=AUTOMATIC_MISS)
        return addition

    def hits(self, dice: int, spread_dice: int = 0) -> bool:
        # With & and *, so that the odds can put whole arrays of dice through it.
        return (dice > AUTOMATIC_MISS) & (dice + self.gunnery + spread_dice * bool(self.spread) >= self.needs)

    @property
    def listed_dsp(self) -> Dsp | None:
        return self.round.dsp if self.round else self.weapon.dsp

    @property
    def dsp_field(self) -> str:
        owner = f"{self.barrel.field}.ammo.{self.round.id}" if self.round else self.barrel.field
        return f"{owner}.dsp"

    def dsp(self, *, lucky: bool) -> Dsp:
        return _as_fired(self.listed_dsp or Dsp(), self.spread, lucky)


@lru_cache(maxsize=1_024)
def _as_fired(dsp: Dsp, spread: int, lucky: bool) -> Dsp:
    return Dsp(*(max(0, figure - spread) * (2 if lucky else 1) for figure in dsp))


def numbers_needed(shots: Sequence[Shot]) -> str:
    """Say what the dice must show, naming the weapons only where they differ."""
    names: dict[int, dict[str, None]] = {}
    for shot in sorted(shots, key=lambda shot: shot.must_show):
        names.setdefault(shot.must_show, {})[shot.weapon.name] = None
    if len(names) == 1:
        return f"{min(names)}+"
    return ", ".join(f"{number}+ with {listed(weapons)}" for number, weapons in names.items())


def what_hits(shots: Sequence[Shot]) -> str:
    spread = " The pods add their spread dice." if any(shot.spread for shot in shots) else ""
    if len({shot.must_show for shot in shots}) == 1:
        return f"{numbers_needed(shots)} hits.{spread}"
    return f"It hits on {numbers_needed(shots)}.{spread}"


def is_lucky(faces: Sequence[int]) -> bool:
    return tuple(faces[:2]) == (LUCKY_FACE, LUCKY_FACE)


def usual_round(unit: Unit, weapon: Weapon, *, counted: bool) -> Round | None:
    """Give the first loaded round that fits. With none loaded, the weapon's own D/S/P or else its first round."""
    for index in unit.bins_for(weapon, counted=counted):
        return weapon.round(unit.bins[index].round)
    return weapon.ammo[0] if weapon.ammo and weapon.dsp is None else None


def aim(attack: Attack, battle: Battle) -> list[Shot]:
    firer, target = battle.unit(attack.unit), battle.unit(attack.target)
    gunnery = firer.crewman(attack.seat).gunnery
    shots, table = [], tuple(table_terms(battle, attack))
    usual_rounds: dict[str, Round | None] = {}
    for choice in attack.weapons:
        barrel = firer.barrel(choice.barrel)
        weapon = barrel.weapon
        if barrel.field not in usual_rounds:
            usual_rounds[barrel.field] = usual_round(firer, weapon, counted=battle.house_rules.counted_ammo)
        round_ = usual_rounds[barrel.field]
        if choice.ammo is not None and (round_ := weapon.round(choice.ammo)) is None:
            raise Refusal(f"{firer.name}'s {weapon.name} has no round called {choice.ammo}.")
        weapon_class = choice.fire_as or weapon.usual_class
        shots.append(
            Shot(
                barrel=barrel,
                round=round_,
                weapon_class=weapon_class,
                dv=target.dv(attack.facing, weapon_class) if weapon_class else None,
                range_penalty=int(attack.range * battle.house_rules.scale // INCHES_PER_POINT),
                modifier=attack.modifier,
                gunnery=gunnery,
                table=table,
                spread=attack.spread if weapon.kind == "rocket pod" else 0,
            )
        )
    return shots
