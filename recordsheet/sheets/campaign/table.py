"""Lays out the standings, in two columns for a large league."""

from collections.abc import Sequence

from recordsheet.campaign.standings import Standing
from recordsheet.campaign.story import Story
from recordsheet.sheets.boxes import Block, Box, beside, heads, row, rule, snug, stack
from recordsheet.sheets.campaign.plot import MOST_NAMED, colour_of
from recordsheet.sheets.pages import INSET, WIDTH, Section

MOST_RANKED = 40
"""More than this do not fit on the first page."""

_INNER = WIDTH - 2 * INSET
_MOST_IN_ONE_COLUMN, _GUTTER = 12, 14.0
_PLACE, _BADGE, _LEAST_FOR_A_FORCE = 20.0, 13.0, 50.0
_LAST_BATTLES, _CHIP = 5, 11.0
_CHIPS = {"won": ("W", "green"), "drawn": ("D", "iron"), "lost": ("L", "red")}


def standings_section(story: Story, first: int = 0) -> Section:
    """Lay out as many players as fit a page, from this place on."""
    table = story.table
    ranked = list(enumerate(table))[first : first + MOST_RANKED]
    if len(table) <= _MOST_IN_ONE_COLUMN:
        body = _roomy(story, ranked)
    else:
        half, width = (len(ranked) + 1) // 2, (_INNER - _GUTTER) / 2
        body = beside((0, _tight(story, ranked[:half], width)), (width + _GUTTER, _tight(story, ranked[half:], width)))
    return Section("Standings, continued" if first else "Standings", "blue", [body], "a win is 3 points, and a draw 1")


def _roomy(story: Story, ranked: Sequence[tuple[int, Standing]]) -> Block:
    byes = [("Byes", 28.0)] if story.byes else []
    columns = (("Played", 34.0), ("Won", 30.0), ("Drawn", 32.0), ("Lost", 30.0), *byes, ("Objectives", 50.0))
    form_width, points_width = _LAST_BATTLES * (_CHIP + 2) + 8, 38.0
    names = _INNER - _PLACE - sum(width for _, width in columns) - form_width - points_width
    height = 20 if len(ranked) <= 6 else 16
    last = (("Latest battles", form_width), ("Points", points_width))
    rows = [heads(("", _PLACE), ("Player", names), *columns, *last, centred_from=2)]
    for place, each in ranked:
        force = story.forces.get(each.player, "")
        name = snug(each.player, names, size=10.5, bold=True, elides=True)
        force = force if force != each.player and names - name.w > _LEAST_FOR_A_FORCE else ""
        boxes = [Box(w=_PLACE), name, Box(force, names - name.w, size=8.5, ink="soft", elides=True)]
        boxes += _figures(story, each, [width for _, width in columns], 9.5)
        form_at = sum(box.w for box in boxes) + 5
        boxes += [Box(w=form_width), Box(str(each.points), points_width, size=11.5, bold=True, align="centre")]
        line = row(boxes, height)
        line.boxes += _badge(place, _BADGE, line.height)
        for count, outcome in enumerate(story.form_of(each.player)[-_LAST_BATTLES:]):
            letter, colour = _CHIPS[outcome]
            line.boxes += _chip(letter, colour, _CHIP, 2).moved(form_at + count * (_CHIP + 2), (height - _CHIP) / 2)
        rows += [rule(_INNER), line]
    return stack(rows)


def _tight(story: Story, ranked: Sequence[tuple[int, Standing]], width: float) -> Block:
    byes = [("Byes", 24.0)] if story.byes else []
    columns = (("P", 17.0), ("W", 17.0), ("D", 17.0), ("L", 17.0), *byes, ("Obj.", 36.0))
    names = width - _PLACE - sum(each for _, each in columns) - 28
    rows = [heads(("", _PLACE), ("Player", names), *columns, ("Points", 28), centred_from=2)]
    for place, each in ranked:
        boxes = [Box(w=_PLACE), Box(each.player, names, size=8.5, bold=place < MOST_NAMED, elides=True)]
        boxes += _figures(story, each, [wide for _, wide in columns], 8)
        line = row([*boxes, Box(str(each.points), 28, size=8.5, bold=True, align="centre")], 0)
        line.boxes += _badge(place, 10.5, line.height)
        rows += [rule(width, 0.4), line]
    return stack(rows) if ranked else Block()


def _figures(story: Story, standing: Standing, widths: Sequence[float], size: float) -> list[Box]:
    byes = [story.byes[standing.player]] if story.byes else []
    figures = (standing.played, standing.won, standing.drawn, standing.lost, *byes, standing.objectives)
    return [Box(str(figure), width, size=size, align="centre") for figure, width in zip(figures, widths, strict=True)]


def _badge(place: int, side: float, height: float) -> list[Box]:
    """Show a place, in the colour of the player's line in the plot."""
    if place >= MOST_NAMED:
        return row([Box(str(place + 1), _PLACE - 2, size=8, ink="soft", align="centre")], height).boxes
    return _chip(str(place + 1), colour_of(place), side, side / 2).moved((_PLACE - 2 - side) / 2, (height - side) / 2)


def _chip(letter: str, colour: str, side: float, radius: float) -> Block:
    box = Box(letter, side, side, size=side * 0.62, bold=True, ink="on colour", align="centre", lines=(letter,))
    box.fill, box.radius = colour, radius
    return Block(side, [box])
