"""An element is a lone leader, a team of figures or a vehicle, with what has happened to it."""

from collections.abc import Collection, Mapping
from typing import Annotated, Literal, NamedTuple, get_args

from msgspec import Meta

from recordsheet.engine.state import battle
from recordsheet.engine.state.assumed import Guesses, Id
from recordsheet.engine.state.record import Record
from recordsheet.text.errors import Refusal
from recordsheet.text.limits import ROWS, Count, Label, Modifier, Name, Small
from recordsheet.text.messages import Value, say

Quality = Literal["veteran", "average", "novice"]
Rank = Literal["officer", "nco", "junior nco"]
Skill = Literal["spot", "firearms", "melee", "morale"]
Status = Literal["ready", "hesitant", "pinned", "surrendered", "eliminated"]
VehicleDamage = Literal["ready", "spalling", "mobility kill", "mission kill", "catastrophic kill"]

# Each runs from the best to the worst.
QUALITIES: tuple[Quality, ...] = get_args(Quality)
STATUSES: tuple[Status, ...] = get_args(Status)
VEHICLE_DAMAGE: tuple[VehicleDamage, ...] = get_args(VehicleDamage)
SKILLS: tuple[Skill, ...] = get_args(Skill)
KNOCKED_OUT: tuple[VehicleDamage, ...] = ("mission kill", "catastrophic kill")

_SKILLS_BY_QUALITY = {"veteran": (18, 14, 14, 14), "average": (16, 12, 12, 12), "novice": (14, 10, 10, 10)}
_PUBLISHED_SKILLS = {("veteran", "spot"), ("veteran", "firearms")}
USUAL_AP, INJURED_AP = 3, 2
MOST_FIGURES = 50


class Weapon(Record, frozen=True, kw_only=True):
    id: Id = 0
    name: Name
    ap: Count = 0
    dice: Annotated[int, Meta(ge=1, le=20)] = 1
    penetration: Small | None = None
    status_bonus: Modifier = 0
    suppression: bool = False
    instead_of_rifle: bool = False
    """Its carrier fires this or his other weapon."""
    grenade: bool = False
    assumed: Guesses = ()

    @property
    def label(self) -> str:
        return self.name


class Figure(Record, frozen=True, kw_only=True):
    id: int
    name: Label = ""
    weapons: tuple[int, ...] = ()
    """Ids among the element's weapons."""


class Vehicle(Record, frozen=True, kw_only=True):
    armor: Small | None = None
    open_topped: bool = False
    turret: bool = False
    turret_armor: Small | None = None
    """Given only where it differs from the hull's."""


class Condition(Record, frozen=True, kw_only=True):
    status: Status = "ready"
    vehicle: VehicleDamage = "ready"
    fallen: tuple[int, ...] = ()
    suppression: int = 0
    morale_markers: int = 0
    injured_crew: bool = False

    def has_lost(self, barrel: "Barrel") -> bool:
        return barrel.figure in self.fallen


class Activity(Record, frozen=True, kw_only=True):
    """An activity is what an element has done in this phase."""

    activated: bool = False
    given: int = 0
    spent: int = 0
    attacks: int = 0
    grenades: int = 0
    owes_test: bool = False
    """It began to act without the morale test that it should have taken."""
    interrupted: bool = False
    """Another element began to act while it still had AP."""
    pinned_again: bool = False
    """It began the phase pinned, and a hit has pinned it anew."""
    recovering: bool = False
    """It began its activation hesitant, and will be ready when that ends."""
    fumbled: bool = False
    """It rolled a 20, and so may not spend any AP that a leader gives it afterwards."""


class Barrel(NamedTuple):
    """A barrel is one weapon in one pair of hands.

    Figure 0 is the element as a whole: a vehicle's gun, or its grenades.
    """

    key: str
    figure: int
    weapon: Weapon


class BuiltElement(battle.Unit, frozen=True, kw_only=True):
    """The part of an element that play does not change: its skills, its figures and its weapons."""

    squad: Label = ""
    squad_numbered: battle.Numbered | None = None
    quality: Quality = "average"
    rank: Rank | None = None
    spot: Count | None = None
    firearms: Count | None = None
    melee: Count | None = None
    morale: Count | None = None
    ap: Count | None = None
    """The AP and each skill are None while it goes by the quality."""
    figures: Annotated[tuple[Figure, ...], Meta(max_length=MOST_FIGURES)] = ()
    weapons: Annotated[tuple[Weapon, ...], ROWS] = ()
    shared: tuple[int, ...] = ()
    body_armor: bool = True
    vehicle: Vehicle | None = None
    assumed: Guesses = ()

    @property
    def own_squad(self) -> str:
        """Give the name that its squad has when no other side is there."""
        numbered = self.squad_numbered
        return numbered.own if numbered and numbered.given == self.squad else self.squad

    @property
    def crew_names(self) -> list[str]:
        return [figure.name for figure in self.figures if figure.name]

    def skill(self, name: Skill) -> int:
        own: int | None = getattr(self, name)
        return _SKILLS_BY_QUALITY[self.quality][SKILLS.index(name)] if own is None else own

    def is_guess(self, name: str) -> bool:
        """Say whether a skill or the AP go by a row of the quality table that is ours."""
        if name == "ap":
            return self.ap is None and self.rank is not None and self.quality != "veteran"
        return name in SKILLS and getattr(self, name) is None and (self.quality, name) not in _PUBLISHED_SKILLS

    def carried(self, weapon_ids: tuple[int, ...]) -> list[Weapon]:
        by_id = {weapon.id: weapon for weapon in self.weapons}
        return [by_id[weapon_id] for weapon_id in weapon_ids]

    def loadout(self, figure: Figure) -> str:
        return "+".join(weapon.name for weapon in self.carried(figure.weapons))

    def figure_name(self, figure: Figure) -> Value:
        return " ".join(filter(None, [figure.name, self.loadout(figure)])) or say("unarmed")

    def barrels(self) -> list[Barrel]:
        hands = [*((figure.id, figure.weapons) for figure in self.figures), (0, self.shared)]
        return [
            Barrel(f"{figure}.{weapon.id}.{ids[:place].count(weapon.id) + 1}", figure, weapon)
            for figure, ids in hands
            for place, weapon in enumerate(self.carried(ids))
        ]

    def barrel(self, key: str) -> Barrel:
        for barrel in self.barrels():
            if barrel.key == key:
                return barrel
        raise Refusal(f"{self.name} no longer has one of these weapons.")

    def commands(self, other: "Element") -> bool:
        """An officer leads his whole side, and any other leader his squad and his team."""
        led = self.rank == "officer" or other.squad == self.squad or other.team == self.id
        return self.rank is not None and other.side == self.side and other.id != self.id and led


class _InPlay(BuiltElement, frozen=True, kw_only=True):
    """Adds what play changes, and how the element stands for it."""

    kills: Small = 0
    team: int | None = None
    """The leader that it activates with."""
    aboard: int | None = None
    missing: tuple[int, ...] = ()
    """The figures that fell in an earlier battle, so they are no loss in this one."""
    moving: bool = False
    gone_to_ground: bool = False
    fired_suppression: bool = False
    spotted: tuple[int, ...] = ()
    told: tuple[int, ...] = ()
    condition: Condition = Condition()
    old_condition: Condition = Condition()
    """The condition as the phase began, so that what is new can stand out."""
    activity: Activity = Activity()

    @property
    def standing(self) -> list[Figure]:
        return [figure for figure in self.figures if figure.id not in self.condition.fallen]

    @property
    def casualties(self) -> int:
        return len(self.figures) - len(self.standing)

    @property
    def status(self) -> str:
        """Give its status as players name it: a vehicle goes by its damage."""
        return self.condition.vehicle if self.vehicle else self.condition.status

    @property
    def state(self) -> str:
        """Give its status, unless it is a vehicle that has given up."""
        return "surrendered" if self.condition.status == "surrendered" else self.status

    @property
    def is_out(self) -> bool:
        wrecked = self.vehicle is not None and self.condition.vehicle in KNOCKED_OUT
        return wrecked or self.condition.status in {"surrendered", "eliminated"}

    @property
    def is_newly_pinned(self) -> bool:
        """Say whether it was pinned in this phase."""
        is_new = self.old_condition.status != "pinned" or self.activity.pinned_again
        return self.condition.status == "pinned" and is_new

    @property
    def in_play(self) -> bool:
        return not self.is_away

    @property
    def strength(self) -> float:
        """Give its strength, from 1 when it is whole to 0 when it is out of action."""
        if self.is_out:
            return 0
        if self.vehicle:
            return 1 - VEHICLE_DAMAGE.index(self.condition.vehicle) / 4
        return len(self.standing) / len(self.figures) if self.figures else 1


class Element(_InPlay, frozen=True, kw_only=True):
    def undamaged(self) -> "Element":
        return self.but(
            moving=False,
            gone_to_ground=False,
            fired_suppression=False,
            spotted=(),
            told=(),
            missing=(),
            condition=Condition(),
            old_condition=Condition(),
            activity=Activity(),
        )

    def blank(self) -> "Element":
        """The table sees a blip move, and take its turn."""
        return super().blank().but(moving=self.moving, activity=Activity(activated=self.activity.activated))

    @property
    def go_so_far(self) -> str:
        return "Activated" if self.activity.activated else ""

    def unlinked_from(self, ids: Collection[int]) -> "Element":
        return self.but(team=None) if self.team in ids else self

    def as_new(self) -> "Element":
        return super().as_new().but(kills=0, team=None, aboard=None, squad=self.own_squad, squad_numbered=None)

    @property
    def survives(self) -> bool:
        """A vehicle that is only out of action can be recovered."""
        return (
            self.condition.status not in {"surrendered", "eliminated"} and self.condition.vehicle != "catastrophic kill"
        )

    def carried_on(self) -> "Element":
        lasting = self.condition.but(status="ready", suppression=0, morale_markers=0)
        return super().carried_on().undamaged().but(condition=lasting, old_condition=lasting, missing=lasting.fallen)

    @property
    def is_damaged(self) -> bool:
        return self.strength < 1 or self.condition.injured_crew

    @property
    def worth(self) -> int:
        return 1 if self.vehicle else sum(figure.id not in self.missing for figure in self.figures)

    @property
    def lost(self) -> int:
        if self.is_out or self.vehicle:
            return self.fielded if self.is_out else 0
        return min(self.fielded, self.worth - len(self.standing))

    def renumbered(self, ids: Mapping[int, int]) -> "Element":
        return self.but(
            id=ids[self.id], team=ids.get(self.team or 0), aboard=ids.get(self.aboard or 0), spotted=(), told=()
        )

    def with_condition(self, **changes: object) -> "Element":
        return self.but(condition=self.condition.but(**changes))

    def with_activity(self, **changes: object) -> "Element":
        return self.but(activity=self.activity.but(**changes))

    @property
    def own_ap(self) -> int:
        full = USUAL_AP if self.ap is None else self.ap
        return min(full, INJURED_AP) if self.condition.injured_crew else full

    @property
    def ap_left(self) -> int:
        return 0 if self.is_gone else max(0, self.own_ap + self.activity.given - self.activity.spent)

    @property
    def may_spend_ap(self) -> bool:
        """Say whether the rules let it spend whatever AP it has, or is given."""
        return self.in_play and self.condition.status != "pinned" and not self.activity.fumbled

    def spending(self, ap: int) -> "Element":
        return self.with_activity(spent=self.activity.spent + min(ap, self.ap_left))

    def at_least(self, status: Status) -> "Element":
        """The worst status stands."""
        return self.with_condition(status=max(status, self.condition.status, key=STATUSES.index))

    def with_fallen(self, fallen: tuple[int, ...]) -> "Element":
        element = self.with_condition(fallen=fallen).but(missing=tuple(key for key in self.missing if key in fallen))
        if element.figures and not element.standing:
            return element.at_least("eliminated")
        return element.with_condition(status="ready") if self.condition.status == "eliminated" else element

    def with_markers(self, *, suppression: int = 0, morale: int = 0) -> "Element":
        now = self.condition
        return self.with_condition(
            suppression=now.suppression + suppression, morale_markers=now.morale_markers + morale
        )
