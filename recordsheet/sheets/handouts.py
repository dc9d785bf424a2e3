"""Lays out a scenario's hand-outs: what one side may know, starting on a page of its own, and the umpire's."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from recordsheet.engine.actions.objectives import secret_number
from recordsheet.engine.log.history import History
from recordsheet.engine.log.timetable import events_between, readers
from recordsheet.engine.state.battle import Battle, Unit
from recordsheet.engine.state.hidden import as_known_to, as_known_to_all, blips
from recordsheet.engine.state.scenario import Objective
from recordsheet.engine.state.score import HOW_TO_WIN, team_terms
from recordsheet.engine.state.viewer import EVERYTHING
from recordsheet.sheets import fonts
from recordsheet.sheets.boxes import PAD, Block, Box, beside, heads, row, rule, stack
from recordsheet.sheets.games import sheets_for
from recordsheet.sheets.pages import INSET, WIDTH, Page, Section, paginate, prose
from recordsheet.sheets.pictures import decoded, set_up_picture
from recordsheet.sheets.roster import GUESS, Line, if_assumed
from recordsheet.text.errors import Refusal
from recordsheet.text.words import counted, shortened

_INNER = WIDTH - 2 * INSET
_PICTURE_HEIGHTS = 230.0, 170.0
_UNIT_NAME = 104.0
_SCORE_BOX, _BOXES_ACROSS = 30.0, 10
_TURNS_WITH_NO_LIMIT = 10
_ABOUT_BLIPS = (
    "A blip is a numbered counter that stands on the table for a unit that its enemies have not yet seen. It moves and "
    "takes its go as usual, and only its own side knows what it is. The model takes its place once it attacks, is hit "
    "or is otherwise revealed."
)
_COVERED = "The briefing and any other secrets are left out of this preview. They are on the printed page."
_UMPIRES_COVERED = "The notes, the timetable and each side's secrets are left out of this preview. They are printed."


def handout_pages(
    history: History, whole: Battle, title: str, sides: Iterable[str], *, covered: bool = False
) -> Iterator[Page]:
    """Lay out the hand-outs. A `covered` one has no secrets, for a preview that both players can see."""
    for side in sides:
        battle = as_known_to_all(whole) if covered else as_known_to(whole, side)
        head, foot = partial(_running_head, title, side), "Keep this from the other side."
        # The picture gives up some of its height if that saves a page.
        tries: Iterator[list[Section | Block]] = (
            [
                _heading(history, battle, title, side),
                *_for_everybody(history, battle, height),
                Section("Blips", "brown", prose(_ABOUT_BLIPS if blips(whole) else "", size=9)),
                *_orders(history, battle, side, covered=covered),
            ]
            for height in _PICTURE_HEIGHTS[: 2 if battle.scenario.picture else 1]
        )
        yield from min((paginate(parts, head, foot) for parts in tries), key=len)


def _orders(history: History, battle: Battle, side: str, *, covered: bool) -> list[Section]:
    period = history.game.moment(battle).period
    everyones = [goal for goal in battle.scenario.objectives if not goal.secret]
    secrets = [goal for goal in battle.scenario.objectives if goal.secret and goal.side == side and not covered]
    units = [unit for unit in battle.units.values() if unit.side == side]
    return [
        Section("Briefing", "dark", prose(_COVERED if covered else battle.scenario.side(side).briefing)),
        Section("Objectives", "blue", [_objective(goal, battle, period) for goal in everyones]),
        Section("Secret objectives", "red", [_objective(goal, battle, period) for goal in secrets]),
        Section("Your score", "brown", _score(everyones + secrets, side, battle.scenario.turns, period)),
        Section("How to win", "dark", prose(" ".join([*team_terms(battle), HOW_TO_WIN]), size=9)),
        Section("Your force", "green", _force(history, battle, units, covered=covered), counted(len(units), "unit")),
        Section("Your secret figures", "red", [] if covered else prose(history.game.secrets_of(units))),
    ]


def umpire_pages(history: History, title: str, *, covered: bool = False) -> list[Page]:
    """Lay out the umpire's hand-out, which has every secret. A `covered` one is for a preview, and has none."""
    battle, period = history.battle, history.game.moment(history.battle).period
    scenario = battle.scenario
    heading = [
        row([Box(title, WIDTH, size=21, bold=True)], 28),
        row([Box("For the umpire alone", WIDTH, size=14, bold=True)], 20),
        row([Box(" ".join(_terms(history, battle)), WIDTH, size=10)], 16),
    ]
    parts: list[Section | Block] = [stack(heading), *_for_everybody(history, battle)]
    if covered:
        parts.append(Section("Secrets", "red", prose(_UMPIRES_COVERED)))
    else:
        everyones = [_objective(goal, battle, period) for goal in scenario.objectives if not goal.secret]
        parts += [
            Section("Your notes", "red", prose(scenario.umpire_notes)),
            Section("Timetable", "red", _timetable(battle, period)),
            Section("Objectives", "blue", everyones),
            Section("Your secret objectives", "red", _secrets_of("", battle, period)),
        ]
        named = [*(side.name for side in scenario.sides), *(goal.side for goal in scenario.objectives if goal.side)]
        for side in dict.fromkeys([*battle.sides(), *named]):
            parts += _about(side, history, period)
        parts.append(Section("How to win", "dark", prose(" ".join([*team_terms(battle), HOW_TO_WIN]), size=9)))
    return paginate(parts, partial(_running_head, title, "The umpire"), "Keep this from every player.")


def _about(side: str, history: History, period: str) -> list[Section | Block]:
    battle = history.battle
    orders, units = battle.scenario.side(side), [unit for unit in battle.units.values() if unit.side == side]
    terms = [orders.player and f"played by {orders.player}", orders.team and f"in the team {orders.team}"]
    if orders.cards and history.game.has_cards:
        terms.append(f"{counted(orders.cards, 'card')} each {period}")
    name = shortened(side)
    return [
        Section(f"{name}: briefing", "dark", prose(orders.briefing)),
        Section(f"{name}: secret objectives", "red", _secrets_of(side, battle, period)),
        Section(f"{name}: force", "green", _force(history, battle, units), ", ".join(filter(None, terms))),
        Section(f"{name}: secret figures", "red", prose(history.game.secrets_of(units))),
    ]


def _secrets_of(side: str, battle: Battle, period: str) -> list[Block]:
    goals = battle.scenario.objectives
    return [_objective(goal, battle, period) for goal in goals if goal.secret and goal.side == side]


def _timetable(battle: Battle, period: str) -> list[Block]:
    rows = []
    for event in events_between(battle, EVERYTHING):
        when = Box(f"{period.title()} {event.turn}", 64, size=10, bold=True)
        who = Box(readers(event) or "for everybody", 110, size=9, align="right", shrinks=False)
        rows.append(row([when, Box(event.text, _INNER - when.w - who.w, size=10, shrinks=False), who], 16))
    return rows


def _for_everybody(history: History, battle: Battle, picture_height: float = _PICTURE_HEIGHTS[0]) -> list[Section]:
    scenario = battle.scenario
    return [
        Section("The story", "dark", prose(scenario.story)),
        *_picture(history, scenario.picture, picture_height),
        Section("Special rules", "brown", prose(scenario.special_rules)),
    ]


def _terms(history: History, battle: Battle) -> list[str]:
    period, turns = history.game.moment(battle).period, battle.scenario.turns
    limit = f"The game ends with {period} {turns}." if turns else f"There is no {period} limit."
    return [f"{history.game.title}.", limit]


def _running_head(title: str, side: str) -> Block:
    return row([Box(f"{side}: {title}", WIDTH, size=11, bold=True)])


def _heading(history: History, battle: Battle, title: str, side: str) -> Block:
    period, orders, facts = history.game.moment(battle).period, battle.scenario.side(side), _terms(history, battle)
    if orders.cards and history.game.has_cards:
        facts.append(f"You draw {counted(orders.cards, 'card')} each {period}.")
    player = Box(f"Player: {orders.player or '_' * 24}", 200, size=10, align="right")
    return stack(
        [
            row([Box(title, WIDTH, size=21, bold=True)], 28),
            row([Box(f"Orders for {side}", WIDTH - player.w, size=14, bold=True), player], 20),
            row([Box(" ".join(facts), WIDTH, size=10)], 16),
        ]
    )


def _picture(history: History, name: str, height: float) -> list[Section]:
    if not name:
        return []
    try:
        picture = set_up_picture(history.pictures.get(name))
    except Refusal as refusal:
        return [Section("Set-up", "dark", prose(str(refusal), size=9))]
    image = decoded(picture)
    scale = min(_INNER / image.width(), height / image.height())
    box = Box(w=image.width() * scale, h=image.height() * scale, y=2, picture=picture)
    box.x = (_INNER - box.w) / 2
    return [Section("Set-up", "dark", [Block(box.h + 3, [box])])]


def _objective(objective: Objective, battle: Battle, period: str) -> Block:
    terms = [f"{objective.side} only" if objective.side else "Any side"]
    if objective.destroy is None:
        terms.append(f"each {period}" if objective.each_turn else "once")
    elif objective.destroy in battle.units:
        terms.append(f"when {battle.unit(objective.destroy).name} is out")
    else:
        terms.append("for a unit that has left the battle")
    number = f"{secret_number(battle, objective)}. " if objective.secret else ""
    name = Box(number + objective.name, _INNER - 260, size=10, bold=True, shrinks=False)
    points = Box(counted(objective.points, "point"), 70, size=10, align="right")
    return row([name, Box(", ".join(terms), 190, size=9, shrinks=False), points], 16)


def _force(history: History, battle: Battle, units: Sequence[Unit], *, covered: bool = False) -> list[Block]:
    """List the units with their figures, in groups by when they come on."""
    period, sheets = history.game.moment(battle).period, sheets_for(history.game.key)
    shows_figures = not (covered and history.game.secret_figures)
    groups: dict[str, list[Block]] = {}
    for unit in sorted(units, key=lambda unit: (unit.arrives, unit.reserve, unit.hidden)):
        if unit.withdrawn:
            when = "Withdrawn"
        elif unit.arrives:
            when = f"{'Hidden in' if unit.is_hidden else 'In'} reserve, from {period} {unit.arrives}"
        else:
            when = "In reserve" if unit.reserve else "On the table"
        lines = [*sheets.roster(battle, unit), *sheets.fighting_figures(unit)] if shows_figures else []
        groups.setdefault(when, []).extend(_unit(unit, lines, sheets.cost_name))
    rows = []
    for when, (first, *rest) in groups.items():
        rows += [stack([row([Box(when, _INNER, size=9, bold=True)]), first]), *rest]
    if any(GUESS in box.text for block in rows for box in block.boxes):
        rows.append(
            row([Box(f"{GUESS} This figure is assumed, and is not the publisher's.", _INNER, size=7, ink="soft")], 0)
        )
    return rows


def _unit(unit: Unit, lines: Sequence[Line], cost_name: str) -> list[Block]:
    """Give a unit's name with its figures run on beside it, and a block for each line after the second."""
    words = "".join(f". {line.label}: {line.text}" if line.label else f", {line.text}" for line in lines)[2:]
    if costs := [line.cost for line in lines if line.cost is not None]:
        words += f". {if_assumed(f'{sum(costs):,}', any(line.cost_is_guess for line in lines))} {cost_name}"
    width = _INNER - _UNIT_NAME
    wrapped = fonts.wrapped(words and f"{words}.", width - 2 * PAD - 0.1, 8.5, False)
    rows = [row([Box(line, width, size=8.5)], 0) for line in wrapped]
    name = row(
        [
            Box(
                f"{unit.name} ({unit.blip_name})" if unit.is_blip else unit.name,
                _UNIT_NAME,
                size=9,
                bold=True,
                shrinks=False,
            )
        ],
        0,
    )
    first = stack([rule(_INNER, 2), beside((0, name), (_UNIT_NAME, stack(rows[:2])))])
    return [first, *(beside((_UNIT_NAME, block)) for block in rows[2:])]


def _score(objectives: Sequence[Objective], side: str, turns: int, period: str) -> list[Block]:
    names = [objective.name for objective in objectives if objective.side in {"", side}]
    every_turn = range(1, (turns or _TURNS_WITH_NO_LIMIT) + 1) if names else range(0)
    rows = []
    for first in range(0, len(every_turn), _BOXES_ACROSS):
        numbers = every_turn[first : first + _BOXES_ACROSS]
        width = _INNER - len(numbers) * _SCORE_BOX
        rows.append(heads((f"Points in each {period}", width), *((str(number), _SCORE_BOX) for number in numbers)))
        for place, name in enumerate([*names, "Total so far"]):
            label = Box(name, width, size=9, bold=place == len(names), shrinks=False)
            line = row([label, *(Box(w=_SCORE_BOX, border="ink") for _ in numbers)], 18)
            rows.append(stack([rule(width, 0), line]))
    return rows
