"""Lays out the story so far. The first page stands alone, and whatever it has no room for follows in full."""

from collections.abc import Iterator
from functools import partial
from itertools import accumulate
from pathlib import Path

from PySide6.QtGui import QImage

from recordsheet.campaign.standings import HOW_PLAYERS_RANK, Result
from recordsheet.campaign.story import Mention, Story, place_of, score_of, told
from recordsheet.files.disk import replacing
from recordsheet.sheets import fonts
from recordsheet.sheets.boxes import PAD, Block, Box, beside, row, rule, snug, stack
from recordsheet.sheets.campaign.plot import MOST_NAMED, points_plot
from recordsheet.sheets.campaign.table import MOST_RANKED, standings_section
from recordsheet.sheets.glyphs import glyph_warning, without_glyphs
from recordsheet.sheets.pages import FRAMING, GAP, HEIGHT, INSET, WIDTH, Page, Section, paginate
from recordsheet.sheets.paper import as_image, write_pdf
from recordsheet.sheets.pictures import encoded
from recordsheet.text.errors import Refusal
from recordsheet.text.words import counted, shortened

_ROOM = HEIGHT - 12 - GAP
_PICTURE_ROOM = 1.5 * _ROOM
"""A picture has no second page, so it may run on as far as is still easy to read on a phone."""
_INNER = WIDTH - 2 * INSET
_HALF = (WIDTH - GAP) / 2
_LINE, _MENTION = 13.0, 24.0
_ROUND, _SCORE, _DATE = 48.0, 44.0, 54.0
_MOST_MENTIONS = 8
_TALL_PLOT, _SHORT_PLOT, _FEW_PLAYERS = 140.0, 112.0, 8


def save_story(path: Path, story: Story, paper: str = "a4") -> str:
    """Save the pages as a PDF or the first as a PNG, and give a warning if any character came out as a box."""
    if path.suffix.lower() not in {".pdf", ".png"}:
        raise Refusal(f"{path}: the story's name must end in .pdf or .png.")
    with replacing(path) as partial_file:
        if path.suffix.lower() == ".pdf":
            return write_pdf(partial_file, story_pages(story), paper, story.title)
        partial_file.write_bytes(encoded(story_picture(story), b"png"))
    return glyph_warning(without_glyphs(_first_page(story, _PICTURE_ROOM)[0].boxes))


def story_pages(story: Story) -> list[Page]:
    front, later = _first_page(story, _ROOM)
    rest_of_the_page = [Block(_ROOM - GAP - front.height)] if later else []
    running_head = partial(_title, story, 11)
    return paginate([front, *rest_of_the_page, *later], running_head, HOW_PLAYERS_RANK)


def story_picture(story: Story) -> QImage:
    """Give a long first page as one picture, cut to the height that it uses."""
    foot = row([Box(HOW_PLAYERS_RANK, WIDTH, size=7, ink="soft")])
    return as_image(stack([_first_page(story, _PICTURE_ROOM)[0], Block(2), foot]))


def _first_page(story: Story, room: float) -> tuple[Block, list[Section]]:
    """It always fits, because the battles and the rolls take only the room that is left."""
    players = len(story.table)
    blocks = [_heading(story), *([standings_section(story).framed()] if players else [])]
    later = [standings_section(story, first) for first in range(MOST_RANKED, players, MOST_RANKED)]
    if story.results:
        plot = points_plot(story, _INNER, _TALL_PLOT if players <= _FEW_PLAYERS else _SHORT_PLOT)
        aside = f"the first {MOST_NAMED} are in colour" if players > MOST_NAMED else ""
        blocks.append(Section("Points by round", "green", [plot], aside).framed())
    room -= sum(block.height + GAP for block in blocks)

    # The rolls have what the battles do not need, and never less than a third.
    lines = list(_battle_lines(story))
    heights = list(accumulate((line.height for line, _ in lines), initial=FRAMING))
    for_the_rolls = max(room - heights[-1] - GAP, room / 3) - GAP
    for mentions in range(_MOST_MENTIONS, 1, -1):
        rolls = _rolls(story, mentions)
        if sum(block.height for block in rolls) <= for_the_rolls:
            break
    room -= sum(block.height + GAP for block in rolls)
    battles = [line for line, _ in lines]
    if heights[-1] > room:
        later.append(Section("Every battle", "dark", [line for line, _ in _battle_lines(story)]))
        shown = sum(height <= room - _LINE for height in heights[1:])
        rest = sum(is_a_battle for _, is_a_battle in lines[shown:])
        battles[shown:] = [_and_more(counted(rest, "more battle") if rest else "more to come", _INNER)]
    if battles:
        blocks.append(
            Section(
                "The story" if story.is_over else "The story so far", "dark", battles, "the latest round comes first"
            ).framed()
        )
    if len(story.dead) > mentions:
        later.append(Section("The roll of the dead", "red", [_in_full(each) for each in story.dead]))
    return stack([part for block in blocks + rolls for part in (block, Block(GAP))][:-1]), later


def _title(story: Story, size: float) -> Block:
    return row([Box(shortened(story.title, 90), WIDTH, size=size, bold=True)], size * 4 / 3)


def _heading(story: Story) -> Block:
    headline = Box(shortened(story.headline, 160), WIDTH - 16, size=15, bold=True, ink="on colour")
    return stack(
        [
            _title(story, 21),
            row([Box(f"{story.game} campaign: {story.progress}", WIDTH, size=10, ink="soft", elides=True)], 18),
            row([Box(w=8), headline], 34, behind=Box(w=WIDTH, fill="dark", radius=3)),
        ]
    )


def _battle_lines(story: Story) -> Iterator[tuple[Block, bool]]:
    """Give the lines of each round, from the latest, and whether each tells of a battle."""
    rounds = [each for each in reversed(story.rounds) if each.results or each.to_play]
    for each in rounds:
        lines = [(_battle(result), True) for result in each.results]
        coming = fonts.wrapped(each.still_to_come, _INNER - _ROUND - 2 * PAD, 9, False) if each.to_play else ()
        lines += [(_aside(text, "blue ink"), False) for text in coming]
        lines += [(_aside(f"Bye: {each.bye}{each.bye_reward}", "soft"), False)] if each.bye else []
        label = row([Box(each.title, _ROUND, size=8.5, bold=True, ink="soft")], _LINE)
        first = beside((0, label), (0, lines[0][0]))
        yield first if each is rounds[0] else stack([rule(_INNER, 3), first]), lines[0][1]
        yield from lines[1:]


def _battle(result: Result) -> Block:
    room = _INNER - _ROUND - _SCORE - _DATE
    return row(
        [
            Box(w=_ROUND),
            Box(shortened(told(result), 200), room * 0.6, size=9),
            Box(score_of(result), _SCORE, size=9, bold=True, align="centre", elides=True),
            Box(place_of(result), room * 0.4, size=8.5, ink="soft", elides=True),
            Box(result.date, _DATE, size=7.5, ink="soft", align="right"),
        ],
        _LINE,
    )


def _aside(text: str, ink: str) -> Block:
    return row([Box(w=_ROUND), Box(text, _INNER - _ROUND, size=9, ink=ink, elides=True)], _LINE)


def _and_more(what: str, width: float) -> Block:
    return row([Box(f"And {what}.", width, size=8, ink="soft")], _LINE)


def _rolls(story: Story, most: int) -> list[Block]:
    """Put the veterans beside the dead, with at most this many of each."""
    width = _HALF if story.veterans and story.dead else WIDTH
    inner = width - 2 * INSET
    veterans = [_mention(each, inner) for each in story.veterans[:most]]
    dead = [_mention(each, inner) for each in story.dead[: most if len(story.dead) <= most else most - 1]]
    if rest := len(story.dead) - len(dead):
        dead.append(_and_more(f"{rest:,} more", inner))
    both = (Section("Veterans of note", "brown", veterans), Section("The roll of the dead", "red", dead))
    if not (sections := [section for section in both if section.rows]):
        return []
    height = max(section.height for section in sections)
    return [beside(*((place * (_HALF + GAP), each.framed(width, height)) for place, each in enumerate(sections)))]


def _mention(mention: Mention, width: float) -> Block:
    player = snug(mention.player, width * 0.38, size=8, ink="soft", align="right", elides=True)
    name = row([Box(mention.name, width - player.w, size=9, bold=True, elides=True), player], 0)
    first, *rest = fonts.wrapped(mention.text, width - 2 * PAD - 0.1, 7.5, False) or [""]
    lines = [row([Box(text, width, size=7.5, ink="soft", elides=True)], 0) for text in (first, " ".join(rest)) if text]
    return Block(_MENTION + sum(line.height for line in lines[1:]), stack([name, *lines]).boxes)


def _in_full(mention: Mention) -> Block:
    name, player = Box(mention.name, 170, size=9, bold=True), Box(mention.player, 100, size=8.5)
    return row([name, player, Box(mention.text, _INNER - name.w - player.w, size=8.5, ink="soft")], _LINE)
