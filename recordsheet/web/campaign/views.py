"""What a phone is shown of a campaign, as plain data. `tests/helpers/page_types.py` writes the page's types from it."""

from collections.abc import Sequence

from msgspec import Struct

from recordsheet.campaign.story import Mention
from recordsheet.engine.actions.results import Trouble


class _Shown(Struct, frozen=True, kw_only=True):
    pass


class Offer(_Shown, frozen=True, kw_only=True):
    key: str
    name: str
    cost: int
    price: str
    """Its cost in words."""
    working: str
    warning: str
    go: str
    """The label of the button that takes it."""


class Learner(_Shown, frozen=True, kw_only=True):
    name: str
    experience: str
    can_afford: bool
    advances: Sequence[Offer]


class Veteran(_Shown, frozen=True, kw_only=True):
    id: int
    name: str
    record: str
    troubles: Sequence[Trouble]
    price: str
    stamp: str
    """Changes whenever the unit does."""
    has_figure: bool
    battles: Sequence[str]
    jobs: Sequence[Offer]
    learners: Sequence[Learner]


class Account(_Shown, frozen=True, kw_only=True):
    text: str
    amount: str
    working: str
    balance: str


class LastPurchase(_Shown, frozen=True, kw_only=True):
    entry: int
    text: str


class Force(_Shown, frozen=True, kw_only=True):
    """The part of a view that is for one player alone."""

    title: str
    funds: str
    is_overspent: bool
    price: str
    next_battle: str
    warnings: Sequence[str]
    units: Sequence[Veteran]
    salvage: Sequence[Offer]
    accounts: Sequence[Account]
    """The latest comes first."""
    last_purchase: LastPurchase | None


class Rank(_Shown, frozen=True, kw_only=True):
    player: str
    won: int
    drawn: int
    lost: int
    byes: int
    objectives: str
    points: int


class Chapter(_Shown, frozen=True, kw_only=True):
    title: str
    lines: Sequence[tuple[str, str]]
    """Each says who beat whom, and then where."""


class League(_Shown, frozen=True, kw_only=True):
    """The part of a view that is the same on every phone."""

    title: str
    progress: str
    headline: str
    how: str
    ranks: Sequence[Rank]
    has_plot: bool
    chapters: Sequence[Chapter]
    veterans: Sequence[Mention]
    dead: Sequence[Mention]
    more_dead: int


class CampaignView(_Shown, frozen=True, kw_only=True):
    role: str
    revision: int
    trouble: str
    league: League
    force: Force | None
