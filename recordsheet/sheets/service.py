"""Lays out a unit's service record: its battles, kills, wounds and advances."""

import math
import re
from collections import Counter
from collections.abc import Sequence

from recordsheet.engine.state.between_battles import Person
from recordsheet.engine.state.service import WHOLE_UNIT, Outing, Service
from recordsheet.sheets.boxes import Block, Box, beside, flow, row, rule, snug, stack
from recordsheet.sheets.pages import Section
from recordsheet.sheets.roster import Line, lines_listing
from recordsheet.sheets.screen import SMALL, title
from recordsheet.text.words import counted

TITLE = "Service record"
OURS = "Advances are our rules"

_INKS = {"won": "green ink", "lost": "red ink"}
_MOST_STARS = 5
_ROOM_FOR_COLUMNS = 400.0
_RESULT, _KILLS, _DATE = 48.0, 52.0, 54.0
_STAR = tuple(
    (0.5 + reach * math.sin(point * math.pi / 5), 0.55 - reach * math.cos(point * math.pi / 5))
    for point, reach in enumerate((0.52, 0.22) * 5)
)

_BETWEEN_NAMES = re.compile(", | and | v | against ")


def star(x: float, y: float, side: float) -> Box:
    return Box(x=x, y=y, w=side, h=side, fill="brown ink", outline=_STAR)


def tally(service: Service) -> list[tuple[int, str]]:
    """Give the headline figures, each with its noun."""
    battles, won = len(service.battles), sum(battle.result == "won" for battle in service.battles)
    nouns = "battle" if battles == 1 else "battles", "won", "kill" if service.kills == 1 else "kills"
    return [pair for pair in zip((battles, won, service.kills), nouns, strict=True) if pair[0]]


def _whose(who: int, people: Sequence[Person]) -> str:
    return next((f"{each.name}: " for each in people if each.who == who != WHOLE_UNIT), "")


def advances(service: Service, people: Sequence[Person] = ()) -> list[tuple[str, int]]:
    """Give each advance with how often it was taken. `people` is only needed where a crew's men learn apart."""
    taken = Counter(sorted(service.advances, key=lambda advance: advance.who))
    return [(f"{_whose(advance.who, people)}{advance.name}", times) for advance, times in taken.items()]


def honours(service: Service, people: Sequence[Person] = ()) -> list[str]:
    return [name if times == 1 else f"{name} ×{times}" for name, times in advances(service, people)]


def unspent(service: Service, people: Sequence[Person] = ()) -> str:
    left = [f"{_whose(each.who, people)}{service.unspent(each.who):,}" for each in service.experience]
    return f"Experience to spend: {', '.join(left)}".replace(": -", ": −") if left else ""


def in_a_line(service: Service, people: Sequence[Person] = ()) -> str:
    return " · ".join([*(f"{count:,} {noun}" for count, noun in tally(service)), *honours(service, people)])


def _fought(battle: Outing) -> str:
    """A title such as "Ann v Bob" has named the opponents already."""
    in_the_title = set(_BETWEEN_NAMES.split(battle.title))
    is_told = not battle.opponent or in_the_title >= set(_BETWEEN_NAMES.split(battle.opponent))
    return battle.title if is_told else f"{battle.title}, against {battle.opponent}"


def battle_in_words(battle: Outing) -> str:
    deeds = ", ".join([battle.result, *([counted(battle.kills, "kill")] if battle.kills else [])])
    return f"{_fought(battle)}: {deeds}. {battle.wounds}".strip() + ("." if battle.wounds else "")


def roster_lines(service: Service, people: Sequence[Person]) -> list[Line]:
    record = [f"{count:,} {noun}" for count, noun in tally(service)]
    return [*lines_listing("Service", record), *lines_listing("Advances", honours(service, people))]


def service_section(service: Service, width: float, people: Sequence[Person] = (), size: float = 8.5) -> Section:
    """`width` is that of its rows, and `size` is that of its smallest text."""
    figures = [
        row([snug(f"{count:,}", size=size * 1.9, bold=True, ink="brown ink"), snug(noun, size=size)], size * 2.6)
        for count, noun in tally(service)
    ]
    badges = [_badge(name, times, width, size) for name, times in advances(service, people)]
    rows = flow([*figures, *badges], width, gap=size * 0.7)
    for battle in service.battles:
        rows.append(stack([rule(width, 2), _battle(battle, width, size)]))
    if experience := unspent(service, people):
        rows.append(stack([rule(width, 2), row([Box(experience, width, size=size, ink="soft", shrinks=False)])]))
    return Section(TITLE, "brown", rows, OURS if service.advances or service.experience else "")


def _badge(name: str, times: int, width: float, size: float) -> Block:
    """An advance has a star for each time that it was taken."""
    stars, side = (times if times <= _MOST_STARS else 1), size * 1.15
    lead = Box(w=size * 0.6 + stars * side)
    text = name if stars == times else f"{name} ×{times}"
    words = snug(text, width - lead.w - size, size=size, bold=True, elides=True)
    plate = row([lead, words, Box(w=size * 0.5)], size * 1.9, Box(fill="new", border="brown ink", radius=size * 0.9))
    plate.boxes += [star(size * 0.6 + place * side, (plate.height - side) / 2, side) for place in range(stars)]
    return stack([Block(size * 0.35), plate, Block(size * 0.35)])


def _battle(battle: Outing, width: float, size: float) -> Block:
    """Give a battle a line where there is room for columns, and otherwise put its wounds under its name."""
    scale = size / 8.5

    def words(text: str, wide: float, ink: str = "ink", *, bold: bool = False) -> Box:
        return Box(text, wide, size=size, ink=ink, bold=bold, shrinks=False)

    result = words(battle.result.title(), _RESULT * scale, _INKS.get(battle.result, "soft"), bold=True)
    result.shrinks = True
    kills = words(counted(battle.kills, "kill") if battle.kills else "", _KILLS * scale * 0.8, bold=True)
    rest = width - result.w - kills.w
    if width >= _ROOM_FOR_COLUMNS * scale:
        date = words(battle.date, _DATE * scale, "soft")
        name = words(_fought(battle), (rest - date.w) * 0.5)
        return row([date, name, result, kills, words(battle.wounds or "Unharmed", name.w, "soft")], 0)
    result.align = "right"
    under = " · ".join(filter(None, [battle.date, battle.wounds or "Unharmed"]))
    return stack([row([words(_fought(battle), rest), kills, result], 0), row([words(under, width, "soft")], 0)])


def on_screen(service: Service, width: float, people: Sequence[Person]) -> Block:
    section = service_section(service, width, people, SMALL)
    heading = title(" · ".join(filter(None, [section.title, section.aside])), section.colour, width)
    return stack([Block(3), heading, *section.rows])


def strip(service: Service, width: float, people: Sequence[Person], size: float) -> Block:
    """Sum a record up in one line, for where there is no room for more."""
    side = size * 1.15
    text = in_a_line(service, people) or unspent(service, people)
    words = row([Box(text, width - side - 2, size=size, bold=True, ink="brown ink", elides=True)], size * 1.6)
    return beside((side + 2, words), (0, Block(0, [star(1, (words.height - side) / 2, side)])))
