"""A unit's history, which follows it from battle to battle.

A `who` is one of its people by his place on the sheet, counted from 1. The unit as a whole is 0.
"""

from typing import Annotated, Self

from recordsheet.engine.state.past_battles import Outcome
from recordsheet.engine.state.record import Record
from recordsheet.text.limits import ROWS, Amount, Date, Label, Name, Small

WHOLE_UNIT = 0


class Outing(Record, frozen=True, kw_only=True, omit_defaults=True):
    """One battle, as it went for one unit."""

    title: Name
    date: Date = ""
    opponent: Label = ""
    result: Outcome
    kills: Small = 0
    wounds: Label = ""
    """What the battle did to it, in a few words."""


class Advance(Record, frozen=True, kw_only=True, omit_defaults=True):
    name: Name
    who: Small = WHOLE_UNIT


class Experience(Record, frozen=True, kw_only=True, omit_defaults=True):
    who: Small = WHOLE_UNIT
    points: Amount = 0
    overspent: Amount = 0
    """What he has spent and has yet to earn."""


class Service(Record, frozen=True, kw_only=True, omit_defaults=True):
    tag: Label = ""
    """Tells the unit from every other in its campaign, whatever it is renamed."""
    battles: Annotated[tuple[Outing, ...], ROWS] = ()
    advances: Annotated[tuple[Advance, ...], ROWS] = ()
    experience: Annotated[tuple[Experience, ...], ROWS] = ()
    """What has been earned and not yet spent."""

    @property
    def has_history(self) -> bool:
        return bool(self.battles or self.advances or self.experience)

    @property
    def kills(self) -> int:
        return sum(battle.kills for battle in self.battles)

    def unspent(self, who: int) -> int:
        """Give his experience, which is below 0 if he has overspent."""
        return sum(each.points - each.overspent for each in self.experience if each.who == who)

    def earning(self, who: int, points: int) -> Self:
        left = self.unspent(who) + points
        own = [Experience(who=who, points=max(0, left), overspent=max(0, -left))] if left else []
        others = [each for each in self.experience if each.who != who]
        return self.but(experience=tuple(sorted(others + own, key=lambda each: each.who)))

    def times_taken(self, name: str, who: int) -> int:
        return self.advances.count(Advance(name=name, who=who))

    def without(self, who: int) -> Self:
        """Take away one man's experience and advances."""
        kept = tuple(advance for advance in self.advances if advance.who != who)
        return self.earning(who, -self.unspent(who)).but(advances=kept)
