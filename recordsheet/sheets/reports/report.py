"""Lays out the after-action report: its first page, and then the story with its photos."""

from collections import defaultdict
from collections.abc import Iterator

from PySide6.QtGui import QImage

from recordsheet.engine.log.history import History
from recordsheet.engine.log.worded import WordedEntry
from recordsheet.engine.reports.report import Report, report_on
from recordsheet.engine.reports.story import dice_of, story_of
from recordsheet.engine.state.viewer import EVERYTHING, Viewer
from recordsheet.sheets.boxes import Block, Box, flow, heads, row, rule, stack
from recordsheet.sheets.glyphs import glyph_warning, without_glyphs
from recordsheet.sheets.pages import GAP, INSET, WIDTH, Page, Section, paginate, prose
from recordsheet.sheets.paper import as_image
from recordsheet.sheets.pictures import decoded
from recordsheet.sheets.reports.report_front import ROOM, front_page
from recordsheet.sheets.reports.report_plot import strength_plot
from recordsheet.text.words import shortened

_INNER = WIDTH - 2 * INSET
_LONGEST_DICE = 1_000
_PHOTO_WIDTH, _PHOTO_HEIGHT = (_INNER - GAP) / 2, 200.0


def report_pages(history: History, title: str, viewer: Viewer = EVERYTHING) -> list[Page]:
    report = report_on(history, viewer)
    front, later = _first_page(history, report, title)
    rest_of_the_page = Block(ROOM - GAP - front.height)
    parts: list[Section | Block] = [front, rest_of_the_page, *_story(history, viewer), *later]
    if report.deeds:
        parts.append(_deeds(report, history.game.forecaster().damage_name))
    return paginate(parts, lambda: row([Box(title, WIDTH, size=11, bold=True)]), page_word="Report page")


def report_picture(history: History, title: str, viewer: Viewer = EVERYTHING) -> QImage:
    """Give the first page as one picture, cut to the height that it uses."""
    front, _ = _first_page(history, report_on(history, viewer), title)
    return as_image(front)


def picture_warning(history: History, title: str, viewer: Viewer = EVERYTHING) -> str:
    """Give a warning if any character of the picture comes out as a box."""
    front, _ = _first_page(history, report_on(history, viewer), title)
    return glyph_warning(without_glyphs(front.boxes))


def _first_page(history: History, report: Report, title: str) -> tuple[Block, list[Section]]:
    """Give the first page, with the plot if there is room for it, and whatever has to wait for a later page."""
    front = front_page(history, report, title)
    if not (report.turns and report.strength):
        return front, []
    if front.height + GAP + (plot := strength_plot(report)).height > ROOM:
        return front, [plot]
    return stack([front, Block(GAP), plot.framed()]), []


def _story(history: History, viewer: Viewer) -> Iterator[Section]:
    yield Section("The story", "brown", prose(history.battle.scenario.story, size=9))
    yield Section("Special rules", "brown", prose(history.battle.scenario.special_rules, size=9))
    lines: dict[int, list[Block]] = defaultdict(list)
    photos: dict[int, list[Block]] = defaultdict(list)
    for _, entries in story_of(history, viewer):
        lines[entries[0].moment.number] += map(_line, entries)
    for name, turn in history.photos().items():
        photos[turn].append(_photo(history.pictures.get(name, b"")))
    now = history.game.moment(history.battle)
    for turn in sorted(lines.keys() | photos.keys()):
        rows = [*lines[turn], *flow(photos[turn], _INNER, GAP)]
        yield Section(now.but(number=turn).turn, "dark", rows)


def _line(entry: WordedEntry) -> Block:
    when = Box(entry.moment.part.title(), 56 if entry.moment.part else 0, size=7.5, ink="soft")
    is_kill = entry.result is not None and entry.result.weight == "kill"
    told = row([when, Box(entry.text, _INNER - when.w, size=9, bold=is_kill, shrinks=False)])
    if not (dice := shortened(dice_of(entry), _LONGEST_DICE)):
        return told
    return stack([told, row([Box(w=when.w), Box(dice, _INNER - when.w, size=7.5, ink="soft", shrinks=False)], 0)])


def _photo(picture: bytes) -> Block:
    image = decoded(picture)
    if image.isNull():
        text = "This photo was damaged in the battle's file. Add it again."
        return row([Box(text, _PHOTO_WIDTH, size=8, ink="soft", align="centre", border="line")], 30)
    scale = min(_PHOTO_WIDTH / image.width(), _PHOTO_HEIGHT / image.height())
    box = Box(w=image.width() * scale, h=image.height() * scale, y=3, picture=picture)
    return Block(box.h + 4, [box])


def _deeds(report: Report, measure: str) -> Section:
    columns = (("Firer", 152), ("Target", 152), ("Attacks", 55), ("Hit", 55), ("Damage", 55), ("Finished it", 55))
    rows = [heads(*columns, centred_from=2)]
    for names, tally in report.deeds.items():
        figures = (tally.attacks, tally.hits, tally.damage, "yes" if tally.kills else "")
        boxes = [Box(name, 152, size=9) for name in names]
        boxes += [Box(str(figure), 55, size=9, align="centre") for figure in figures]
        rows += [rule(_INNER), row(boxes)]
    return Section("Who did what to whom", "red", rows, f"damage is counted in {measure}")
