"""Sets up a battle from a campaign: any forces, on any sides of any scenario."""

from collections.abc import Mapping

from msgspec import Struct

from recordsheet.campaign.state import Campaign
from recordsheet.campaign.units import as_type, new_id, refuse_other_game
from recordsheet.engine.log.fixture import Fixture, Seat
from recordsheet.engine.log.history import Bookmark, History
from recordsheet.engine.state.battle import Battle, HouseRules, Unit
from recordsheet.engine.state.between_battles import Sum
from recordsheet.engine.state.scenario import Objective
from recordsheet.files.scripts.forces import joined
from recordsheet.files.scripts.script import Script
from recordsheet.text.errors import Refusal, at
from recordsheet.text.limits import MOST_ROWS, MOST_UNITS
from recordsheet.text.words import fold, listed, look_up, unused_name

_LONGEST_TITLE = 200


class Entrant(Struct, frozen=True, kw_only=True):
    player: str
    side: str = ""
    """The scenario's side that he takes, or with no scenario a team's name. Those with the same one are a team."""
    units: frozenset[int] | None = None
    """The ids of those that go, or None for the whole force. His hidden reserves go unless they are in `resting`."""
    resting: frozenset[int] = frozenset()
    arrives: Mapping[int, int] = {}
    """The turn of arrival of each unit that begins in reserve, by its id."""


class Plan(Struct, frozen=True, kw_only=True):
    entrants: tuple[Entrant, ...]
    scenario: Script | None = None
    """A side of it that nobody takes keeps the scenario's own units."""
    targets: Mapping[int, str] = {}
    """Answers each question, by its objective's id, with a unit's tag. An empty answer leaves the objective out."""
    title: str = ""
    house_rules: HouseRules | None = None
    """In place of the campaign's. Whatever the scenario sets is laid over them."""


class Question(Struct, frozen=True):
    """An objective names one of the scenario's units, and a force has taken that unit's place."""

    objective: Objective
    """If it is secret, then so are its name, `was` and the answer."""
    was: str
    side: str
    choices: tuple[Unit, ...]
    """From the dearest down, with no hidden reserve."""


def sides_of(scenario: Script) -> list[str]:
    start = scenario.start
    return list(dict.fromkeys([*start.sides(), *(side.name for side in start.scenario.sides)]))


def fielded(campaign: Campaign, entrant: Entrant) -> list[Unit]:
    return [
        unit
        for key, unit in campaign.player(entrant.player).units.items()
        if key not in entrant.resting and (entrant.units is None or key in entrant.units or unit.is_hidden)
    ]


def questions(campaign: Campaign, plan: Plan) -> list[Question]:
    if plan.scenario is None:
        return []
    start, teams, found = plan.scenario.start, _teams(campaign, plan), []
    for objective in start.scenario.objectives:
        if (was := start.units.get(objective.destroy or 0)) and was.side in teams:
            units = [unit for each in teams[was.side] for unit in fielded(campaign, each) if not unit.is_hidden]
            units.sort(key=lambda unit: -campaign.price_of([unit]))
            found.append(Question(objective, "" if was.is_concealed else was.name, was.side, tuple(units)))
    return found


def prices(campaign: Campaign, plan: Plan) -> dict[str, Sum]:
    """Give each side's price, with damage allowed for. Hidden reserves and blips are left out."""
    sides = {
        side: [unit for each in team for unit in fielded(campaign, each)]
        for side, team in _teams(campaign, plan).items()
    }
    start = _scenario_start(campaign, plan)
    sides |= {side: [u for u in start.units.values() if u.side == side] for side in start.sides() if side not in sides}
    return {
        side: Sum.of((unit.name, campaign.price_of([unit])) for unit in units if not unit.is_concealed)
        for side, units in sides.items()
    }


def set_up(campaign: Campaign, plan: Plan, number: int) -> History:
    teams, start = _teams(campaign, plan), _scenario_start(campaign, plan)
    rules = _laid_over(as_type(type(start.house_rules), plan.house_rules or campaign.house_rules), start.house_rules)
    battle = start.but(
        house_rules=rules, past_battles=(), from_the_top=True, retired=start.retired.but(unit=start.next_id() - 1)
    )
    battle = battle.but(units={key: unit for key, unit in start.units.items() if unit.side not in teams})
    battle, seats = _with_sides_named(campaign, battle, teams), []
    for entrant in plan.entrants:
        player = campaign.player(entrant.player)
        if not (own := fielded(campaign, entrant)):
            raise Refusal(f"{player.name} has no unit to send. Choose some, or recruit first.")
        units = joined(battle, [_arriving(unit, entrant.arrives.get(unit.id, 0)) for unit in own], player.force)
        battle = battle.with_units(units).with_records([past.but(side=player.force) for past in player.record])
        seats.append(Seat(player=player.id, side=player.force, units={unit.id: unit.service.tag for unit in units}))
    if len(battle.teams()) < 2:
        raise Refusal("a battle needs two sides that are not friends.")
    if len(battle.units) > MOST_UNITS:
        raise Refusal(f"a battle has at most {MOST_UNITS:,} units.")
    battle = _with_targets(campaign, plan, battle)
    round_number = campaign.rounds[-1].number if campaign.rounds else 0
    players = {seat.player for seat in seats}
    for each in campaign.rounds:  # A pairing that was put off still belongs to its own round.
        if any(set(table.players) == players and not campaign.fixture_at(each.number, table) for table in each.tables):
            round_number = each.number
    fixture = Fixture(
        campaign=campaign.id,
        campaign_title=campaign.title[:_LONGEST_TITLE],
        id=new_id(),
        number=number,
        round=round_number,
        title=_title(campaign, plan, teams),
        seats=tuple(seats),
    )
    pictures = plan.scenario.pictures if plan.scenario else {}
    return History(campaign.game, battle, bookmark=Bookmark(fixture=fixture), pictures=pictures)


def _title(campaign: Campaign, plan: Plan, teams: Mapping[str, list[Entrant]]) -> str:
    who = " v ".join(listed(campaign.player(each.player).name for each in team) for team in teams.values())
    title = plan.title.strip() or (f"{plan.scenario.title}, {who}" if plan.scenario else who)
    return title[:_LONGEST_TITLE].strip()


def _teams(campaign: Campaign, plan: Plan) -> dict[str, list[Entrant]]:
    known = {side: side for side in sides_of(plan.scenario)} if plan.scenario else {}
    teams: dict[str, list[Entrant]] = {}
    seen = set()
    for entrant in plan.entrants:
        player = campaign.player(entrant.player)
        if player.id in seen:
            raise Refusal(f"{player.name} can take only one side.")
        seen.add(player.id)
        side = entrant.side.strip()
        if side and known:
            side = look_up(side, known, "side")
        side = next((name for name in teams if fold(name) == fold(side)), side)
        teams.setdefault(side or unused_name(player.force, [*known, *teams]), []).append(entrant)
    return teams


def _scenario_start(campaign: Campaign, plan: Plan) -> Battle:
    game, scenario = campaign.game, plan.scenario
    if scenario is None:
        return game.battle_type()
    refuse_other_game(game, scenario)
    with at(scenario.title):
        return as_type(game.battle_type, scenario.start)


def _laid_over(ours: HouseRules, scenario: HouseRules) -> HouseRules:
    """Take whatever the scenario sets. Its modifiers and markers are added to the club's."""
    usual, changes = type(ours)(), {}
    for key in ours.__struct_fields__:
        club, own = getattr(ours, key), getattr(scenario, key)
        if key in ("modifiers", "markers"):
            changes[key] = tuple({fold(each.name): each for each in (*club, *own)}.values())
            if (count := len(changes[key])) > MOST_ROWS:
                raise Refusal(
                    f"the club and the scenario have {count} {key} between them, and a table has at most {MOST_ROWS}."
                )
        elif own != getattr(usual, key):
            changes[key] = own
    return ours.but(**changes)


def _with_sides_named(campaign: Campaign, battle: Battle, teams: Mapping[str, list[Entrant]]) -> Battle:
    """Give each side's orders to the forces that take it. Allies share its briefing, and the first has the rest."""
    forces = [campaign.player(each.player).force for team in teams.values() for each in team]
    others = [
        side for side in dict.fromkeys([*battle.sides(), *(s.name for s in battle.scenario.sides)]) if side not in teams
    ]
    names = [player.name for player in campaign.players.values()]  # Or its results would count as a player's.
    for side in others:
        battle = battle.with_side_renamed(side, unused_name(side, [*forces, *names]))
    # By way of names that nobody has, since a force may bear the name of the scenario's other side.
    passing = {side: new_id() for side in teams}
    for side, name in passing.items():
        battle = battle.with_side_renamed(side, name)
    for side, team in teams.items():
        players = [campaign.player(each.player) for each in team]
        battle = battle.with_side_renamed(passing[side], players[0].force)
        orders = battle.scenario.side(players[0].force)
        if len(team) > 1 and not orders.team:
            is_free = fold(side) not in map(fold, forces) and not battle.teams().get(side)
            orders = orders.but(team=side if is_free else players[0].force)
        rest = [each for each in battle.scenario.sides if each.name != orders.name]
        own = [orders.but(name=player.force, player=player.name, solo=player.solo) for player in players]
        battle = battle.but(scenario=battle.scenario.but(sides=(*rest, *own)))
    return battle


def _arriving(unit: Unit, turn: int) -> Unit:
    return unit.in_reserve(True).but(arrives=turn) if turn else unit


def _with_targets(campaign: Campaign, plan: Plan, battle: Battle) -> Battle:
    ids = {unit.service.tag: unit.id for unit in battle.units.values()}
    objectives = {objective.id: objective for objective in battle.scenario.objectives}
    for question in questions(campaign, plan):
        key, answer = question.objective.id, plan.targets.get(question.objective.id)
        if answer == "":
            del objectives[key]
        elif answer in {unit.service.tag for unit in question.choices}:
            objectives[key] = objectives[key].but(destroy=ids[answer])
        else:
            name = "a secret objective" if question.objective.secret else f'"{question.objective.name}"'
            raise Refusal(f"choose the unit of {question.side} that {name} means.")
    return battle.but(scenario=battle.scenario.but(objectives=tuple(objectives.values())))
