"""A campaign as it stands. All of this is worked out from its entries, and is only for reading."""

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct

from recordsheet.campaign.entries import Entry, Table, TakenIn, Trouble
from recordsheet.campaign.standings import Result, Standing, standings
from recordsheet.engine.game import Game
from recordsheet.engine.log.fixture import Fixture
from recordsheet.engine.state.battle import Battle, HouseRules, Retired, Unit
from recordsheet.engine.state.past_battles import PastBattle
from recordsheet.engine.state.rates import Rates
from recordsheet.engine.state.scenario import Solo
from recordsheet.engine.state.service import Service
from recordsheet.text.errors import Refusal
from recordsheet.text.messages import Message, Narrator, Secret, Value
from recordsheet.text.words import fold


class Line(Struct, frozen=True):
    """One line of a player's accounts."""

    entry: int
    text: Message
    amount: int
    working: Message
    balance: int


class Player(Struct, kw_only=True):
    id: str
    name: str
    force: str
    """The force's title, which is its side's name in a battle."""
    units: dict[int, Unit] = {}
    """With his hidden reserves. Whatever another player may see shows `known_units` instead."""
    record: list[PastBattle] = []
    """The battles that the force brought with it, and then those of this campaign."""
    funds: int = 0
    accounts: list[Line] = []
    retired: bool = False
    solo: Solo = ""
    """Set where the player is Recordsheet."""
    last_id: int = 0
    first_prices: dict[str, int] = {}
    """What each unit cost when the force first drew its income, by tag."""

    @property
    def known_units(self) -> list[Unit]:
        return [unit for unit in self.units.values() if not unit.is_hidden]

    def tagged(self, tag: str) -> Unit | None:
        return next((unit for unit in self.units.values() if unit.service.tag == tag), None)


class Fallen(Struct, frozen=True, kw_only=True):
    """One name on the roll of the dead."""

    name: str
    unit: str
    """The unit that he served in. It is empty where the name is that of a whole unit."""
    player: str
    """The player's id."""
    battle: str
    """The battle's title."""
    date: str
    service: Service
    """The unit's history up to then."""
    captured: bool = False
    """Whether it surrendered, and so is lost to its force but alive."""
    is_nameless: bool = False
    """Whether he is known only by his seat or his number."""

    @property
    def fate(self) -> str:
        return "Taken prisoner" if self.captured else "Killed" if self.unit else "Lost"


class Fought(Struct, frozen=True, kw_only=True):
    """A battle that has been taken in."""

    entry: int
    taken: TakenIn
    result: Result
    """With the players' names as they are now."""
    experience: list[Message] = []
    """Who earned what, with the working."""
    salvaged: set[int] = set()

    @property
    def fixture(self) -> Fixture:
        return self.taken.fixture

    @property
    def id(self) -> str:
        return self.fixture.id

    @property
    def round(self) -> int:
        return self.fixture.round


class Round(Struct, frozen=True, kw_only=True):
    number: int
    tables: tuple[Table, ...]
    byes: tuple[str, ...]
    bye_points: int = 0


class Snag(Struct, frozen=True):
    """Something that no longer adds up. Its entry can be struck out, or the snag accepted."""

    entry: int
    trouble: Trouble
    player: str
    text: Message


class Campaign(Struct, kw_only=True):
    id: str
    title: str
    game: Game
    house_rules: HouseRules
    rates: Rates
    players: dict[str, Player] = {}
    """By id, in the order of joining."""
    rounds: list[Round] = []
    battles: dict[str, Fought] = {}
    """By id, in the order in which they were begun."""
    awaited: dict[int, Fixture] = {}
    """The battles that have been begun and not taken in, by the number of the entry that began each."""
    fallen: list[Fallen] = []
    snags: list[Snag] = []
    log: dict[int, Entry] = {}
    """Every entry that has not been undone, by its number."""
    struck: set[int] = set()
    ended: int = 0
    """The number of the entry that declared it over, or 0."""

    def player(self, player_id: str) -> Player:
        if player_id not in self.players:
            raise Refusal("that player is not in the campaign.")
        return self.players[player_id]

    @property
    def active_players(self) -> list[Player]:
        return [player for player in self.players.values() if not player.retired]

    @property
    def results(self) -> list[Result]:
        return [battle.result for battle in self.battles.values()]

    def standings(self) -> list[Standing]:
        """Rank the players. A side that a scenario brought has no place."""
        names = [player.name for player in self.players.values()]
        ours = set(map(fold, names))
        byes = sum(map(self.points_for_byes, self.rounds), Counter[str]())
        return [row for row in standings(self.results, names, byes) if fold(row.player) in ours]

    def points_for_byes(self, paired: Round) -> Counter[str]:
        """Give them by name. They wait for the round's first result, or a player would lead before anybody fought."""
        has_begun = any(battle.round == paired.number for battle in self.battles.values())
        return Counter({self.players[bye].name: paired.bye_points for bye in paired.byes if has_begun})

    def fixture_at(self, round_number: int, table: Table) -> Fixture | None:
        """Find the battle of a pairing, if it has been begun. Its id is in `battles` once it has been taken in."""
        fixtures = (*(battle.fixture for battle in self.battles.values()), *self.awaited.values())
        players = set(table.players)
        here = (each for each in fixtures if each.round == round_number)
        return next((each for each in here if {seat.player for seat in each.seats} == players), None)

    def price_of(self, units: Iterable[Unit]) -> int:
        return self.game.between_battles.price_of(units)

    def force_of(self, player_id: str) -> Battle:
        """Give a force as a battle of one side, to show, print, save or edit. It has its hidden reserves."""
        player = self.player(player_id)
        return self.game.battle_type(
            units=dict(player.units),
            house_rules=self.house_rules,
            past_battles=tuple(battle.but(side=player.force) for battle in player.record),
            retired=Retired(unit=player.last_id),
        )


class _Reader(Narrator):
    def __init__(self, player_id: str) -> None:
        self._player_id = player_id

    def may_read(self, secret: Secret) -> bool:
        return secret.side == self._player_id


def words(value: Value, player_id: str = "") -> str:
    """Word one of a campaign's messages for everybody, or for one player. `str` would give its secrets away."""
    return _Reader(player_id).words(value)
