"""All that a campaign stores. Players are named by their ids, and units by their tags."""

from typing import Annotated, Any, Generic, Literal

from msgspec import Meta
from typing_extensions import TypeVar

from recordsheet.campaign.standings import Result
from recordsheet.engine.log.fixture import Fixture
from recordsheet.engine.state.battle import HouseRules, U
from recordsheet.engine.state.past_battles import PastBattles
from recordsheet.engine.state.rates import Rates
from recordsheet.engine.state.record import Record
from recordsheet.engine.state.scenario import Solo
from recordsheet.text.limits import MANY, ROWS, Amount, Budget, Date, Label, Name, Small
from recordsheet.text.messages import Message

H = TypeVar("H", bound=HouseRules, default=HouseRules)
Funds = Annotated[int, Meta(ge=-1_000_000_000, le=1_000_000_000)]
Players = Annotated[tuple[Name, ...], ROWS]


class Entry(Record, frozen=True, kw_only=True, tag_field="do", omit_defaults=True):
    text: Message
    date: Date = ""


class Joined(Entry, Generic[U], frozen=True, kw_only=True, tag="join"):
    player: Name
    name: Name
    force: Name
    units: Annotated[tuple[U, ...], MANY]
    record: PastBattles = ()
    solo: Solo = ""


class Renamed(Entry, frozen=True, kw_only=True, tag="rename"):
    player: Name
    name: Name
    force: Name


class HandedOver(Entry, frozen=True, kw_only=True, tag="solo"):
    player: Name
    solo: Solo
    """The temper with which Recordsheet plays this force, or nothing where a person takes it back."""


class Retired(Entry, frozen=True, kw_only=True, tag="retire"):
    player: Name
    retired: bool = True


class Edited(Entry, Generic[U], frozen=True, kw_only=True, tag="edit"):
    """Only the units that changed. One that is in `before` alone has left, and one in `after` alone is new."""

    player: Name
    before: Annotated[tuple[U, ...], MANY]
    after: Annotated[tuple[U, ...], MANY]


class Granted(Entry, frozen=True, kw_only=True, tag="grant"):
    player: Name
    amount: Funds


class RatesSet(Entry, frozen=True, kw_only=True, tag="rates"):
    rates: Rates
    from_the_start: bool = False


class RulesSet(Entry, Generic[H], frozen=True, kw_only=True, tag="rules"):
    """The house rules for the battles that are begun from now on."""

    house_rules: H


class Purchase(Entry, frozen=True, kw_only=True):
    player: Name
    cost: Budget
    """What it cost then. A correction may change that, and the campaign then says so."""
    overspent: bool = False
    """Whether he was warned that he could not afford it."""


class JobDone(Purchase, frozen=True, kw_only=True, tag="job"):
    unit: Name
    job: Name


class Recruited(Purchase, Generic[U], frozen=True, kw_only=True, tag="recruit"):
    units: Annotated[tuple[U, ...], MANY]


class Advanced(Purchase, frozen=True, kw_only=True, tag="advance"):
    unit: Name
    who: Small
    advance: Name


class Salvaged(Entry, frozen=True, kw_only=True, tag="salvage"):
    player: Name
    battle: Name
    wreck: int
    """The unit's id in that battle."""


class Table(Record, frozen=True, kw_only=True):
    """One pairing. A team game has several players on a side."""

    sides: Annotated[tuple[Players, ...], ROWS]

    @property
    def players(self) -> list[str]:
        return [player for side in self.sides for player in side]


class Paired(Entry, frozen=True, kw_only=True, tag="pair"):
    """A later entry for the same round takes the place of an earlier one."""

    round: Amount
    tables: Annotated[tuple[Table, ...], ROWS]
    byes: Players = ()


class Begun(Entry, frozen=True, kw_only=True, tag="begin"):
    """Keeps a battle's place, so that it counts from here whenever its file comes back."""

    fixture: Fixture


class Fighter(Record, Generic[U], frozen=True, kw_only=True, omit_defaults=True):
    """A unit as it began and ended a battle, under its own name and without its history."""

    went: U
    came: U
    kills: Annotated[dict[Small, Small], ROWS] = {}
    """By who made them."""


class Contingent(Record, Generic[U], frozen=True, kw_only=True, omit_defaults=True):
    """One side of a battle."""

    side: Name
    player: Label = ""
    """It is empty for a side that the scenario brought."""
    units: Annotated[tuple[Fighter[U], ...], MANY]
    kills: Amount = 0


class TakenIn(Entry, Generic[U], frozen=True, kw_only=True, tag="battle"):
    """What a battle came to. A later entry for the same battle takes the place of an earlier one."""

    fixture: Fixture
    result: Result
    sides: Annotated[tuple[Contingent[U], ...], ROWS]
    revisions: int
    """How many the battle had, which tells an older copy even if the attachment is damaged."""
    copy: Name
    """Names the whole battle among the campaign's attachments."""
    picture: Label = ""
    """Names the picture of its set-up there."""


class Ended(Entry, frozen=True, kw_only=True, tag="end"):
    """Declares the campaign over. The champion is whoever leads, so a later correction can still change him."""


class Struck(Entry, frozen=True, kw_only=True, tag="strike"):
    entries: Annotated[tuple[int, ...], MANY]


Trouble = Literal["overspent", "price", "void", "lost", "changed"]


class Accepted(Entry, frozen=True, kw_only=True, tag="accept"):
    """The club has seen a snag, and lets it stand."""

    entry: int
    trouble: Trouble


def stored_entries(unit: type, house_rules: type = HouseRules) -> dict[str, object]:
    """Give the type that each kind of entry is read as, in a game that has these kinds of unit and house rules."""
    plain = (Renamed, Retired, Granted, RatesSet, JobDone, Advanced, Salvaged, Paired, Begun, Struck, Accepted)
    kinds: dict[str, object] = {str(kind.__struct_config__.tag): kind for kind in (*plain, HandedOver, Ended)}
    for kind in (Joined, Edited, Recruited, TakenIn):
        kinds[str(kind.__struct_config__.tag)] = kind[unit]
    rules: Any = RulesSet
    kinds["rules"] = rules[house_rules]
    return kinds
