"""Plots each player's points by round. It is drawn as boxes, so that it is vector on paper."""

import math
from collections.abc import Sequence

from recordsheet.campaign.story import Story
from recordsheet.sheets import fonts
from recordsheet.sheets.boxes import PAD, Align, Block, Box, row
from recordsheet.sheets.painting import DARK, side_colour

MOST_NAMED = 6
"""Only the leaders have a colour and a name, since more could not be told apart."""

ON_DARK = DARK | dict(
    zip(
        map(side_colour, range(MOST_NAMED)),
        ("#e3a565", "#8fbcf5", "#62c088", "#c79be3", "#ef93b4", "#6cc9d3"),
        strict=True,
    )
)
"""The palette for a dark screen, where the sides' usual colours are too dim for a line or a name."""

_LEFT, _TOP, _FOOT = 22.0, 16.0, 26.0
_LINE, _DOT, _NUDGE = 11.0, 4.6, 1.7
_NAME_SIZE, _LEADER = 8.5, 12.0
_TICK_WIDTH = 34.0


def colour_of(place: int) -> str:
    """Give the colour of the player who has this place in the standings, counted from 0."""
    return side_colour(place) if place < MOST_NAMED else "line"


def points_plot(story: Story, width: float, height: float) -> Block:
    lines = story.points
    named = dict(list(lines.items())[:MOST_NAMED])
    ticks = ["Start", *(str(each.number or each.title) for each in story.rounds_fought)]
    widest = max((fonts.width(name, _NAME_SIZE, True) for name in named), default=0)
    names_width = min(width * 0.28, widest + 2 * PAD + 1)
    across, down = width - _LEFT - _LEADER - names_width, height - _TOP - _FOOT
    highest = max([3, *(points[-1] for points in lines.values())])
    step = 3 * math.ceil(highest / 15)  # Whole wins.
    top, apart = step * math.ceil(highest / step), across / max(1, len(ticks) - 1)

    def height_of(points: float) -> float:
        return _TOP + down * (1 - points / top)

    boxes = _label("Points", 0, 0, 60, "left")
    for points in range(0, top + 1, step):
        boxes.append(Box(w=across, x=_LEFT, y=height_of(points), mark="rule"))
        boxes += _label(str(points), 0, height_of(points) - 5, _LEFT - 3, "right")
    for place in range(0, len(ticks), math.ceil(_TICK_WIDTH / apart)):
        boxes += _label(ticks[place], _LEFT + place * apart - _TICK_WIDTH / 2, height_of(0) + 4, _TICK_WIDTH)
    boxes += _label("After round", _LEFT, height_of(0) + 14, across)

    ends = _spread([height_of(points[-1]) for points in named.values()], height_of(0))
    # The leader is drawn last, and so on top.
    for place, (player, line) in reversed(list(enumerate(lines.items()))):
        ink = colour_of(place)
        path = [
            (_LEFT + turn * apart, height_of(points) + _nudge(list(named.values()), place, turn))
            for turn, points in enumerate(line)
        ]
        boxes.append(Box(w=_LEFT + across, h=height, points=tuple(path), ink=ink))
        if player in named:
            dotted = path[1:] if apart > 3 * _DOT else path[-1:]
            boxes += [Box(w=_DOT, h=_DOT, x=x - _DOT / 2, y=y - _DOT / 2, fill=ink, radius=_DOT / 2) for x, y in dotted]
            name = Box(player, names_width, size=_NAME_SIZE, bold=True, ink=ink, elides=True)
            boxes += row([name], _LINE).moved(width - names_width - _LEADER / 2, ends[place] - _LINE / 2)
    return Block(height, boxes)


def _label(text: str, x: float, y: float, w: float, align: Align = "centre") -> list[Box]:
    return row([Box(text, w, size=7.5, ink="soft", align=align)], 10).moved(x, y)


def _nudge(named: Sequence[Sequence[int]], place: int, turn: int) -> float:
    """Part the lines of players who are level, so that none hides another."""
    if place >= len(named) or not turn:
        return 0
    level = [other for other, line in enumerate(named) if line[turn] == named[place][turn]]
    return (level.index(place) - (len(level) - 1) / 2) * _NUDGE


def _spread(heights: Sequence[float], lowest: float) -> list[float]:
    """Move names apart, from the top down, keeping each as near to the end of its line as it can be."""
    spread: list[float] = []
    for place, wanted in enumerate(heights):
        wanted -= (heights.count(wanted) - 1) * _LINE / 2
        room = lowest - (len(heights) - 1 - place) * _LINE
        spread.append(min(room, max(wanted, spread[-1] + _LINE if spread else _LINE / 2)))
    return spread
