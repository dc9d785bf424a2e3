"""What a game provides for laying out its sheets."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Generic, Literal

from msgspec import Struct
from msgspec.structs import replace

from recordsheet.engine.actions.procedure import B
from recordsheet.engine.state.battle import Battle, U, Unit
from recordsheet.files.games import files_for
from recordsheet.games import part_of
from recordsheet.sheets import markers, service
from recordsheet.sheets.blips import blip_card, blip_counters, blip_figure
from recordsheet.sheets.boxes import Block, Box, stack
from recordsheet.sheets.pages import GAP, WIDTH, Page
from recordsheet.sheets.roster import Line, roster_pages
from recordsheet.sheets.screen import SMALL, Room

Layout = Literal["page", "half", "roster"]


class GameSheets(Struct, Generic[B, U], frozen=True):
    pages: Callable[[B, Sequence[U]], Iterator[Page]]
    """Lays out these units of the battle."""
    design_pages: Callable[[B, Sequence[U]], Iterator[Page]]
    """Does the same, with only the figures of their design open to editing."""
    kit: Mapping[str, Callable[[B], Iterable[Page]]] = {}
    """The parts of the paper kit by name, given the battle."""
    page_mates: Callable[[B, U], Sequence[U]] = lambda battle, unit: [unit]
    """Gives the units that share this one's page, itself among them."""
    in_play: Callable[[B, U, Room], Block] | None = None
    """Lays out one unit to fill the window. A game without it shows the whole page."""
    marked_on_phones: Callable[[B, U], Mapping[str, str]] = lambda battle, unit: {}
    """Gives more fields for a phone to mark, by key, each with a heading. They may be built, or off that sheet."""
    board: Callable[[B, Room], Block] | None = None
    """Lays out every unit at once. A game that has it opens on it, and a click there opens a unit."""
    figure: Callable[[B, U, float, float], list[Box]] = lambda battle, unit, width, height: []
    """Draws a unit's small damage figure."""
    depends_on: Callable[[B], object] = lambda battle: battle
    """Gives what a page shows of the battle besides its own units. While neither changes, the page need not."""
    printed: Callable[[B, Sequence[U], Layout], Iterator[Page]] | None = None
    """Lays out these units for a pencil, as "page" or "half". A game without it prints its `pages`."""
    roster: Callable[[B, U], Sequence[Line]] = lambda battle, unit: ()
    """Gives what a side's roster says of a unit besides its name."""
    fighting_figures: Callable[[U], Sequence[Line]] = lambda unit: ()
    """Gives the figures that a hand-out adds to those lines, if they lack what the unit fights with."""
    cost_name: str = ""
    """The game's word for its points, if units cost any."""


def keeping_only(pages: Iterable[Page], belongs: Callable[[str], bool]) -> Iterator[Page]:
    """Give the pages with every other figure blank, and no longer a field."""
    for page in pages:
        for box in page:
            if box.toggle and not belongs(box.toggle[0]):
                box.toggle = None
            if box.field and not belongs(box.field):
                box.field, box.ghost, box.text, box.lines = "", "", "", ()
        yield page


def sheets_for(key: str) -> GameSheets:
    """Give a game's sheets as shared code sees them, without the game's own types of battle and unit."""
    return _with_blips(part_of(key, "sheets"))


def _with_blips(own: GameSheets) -> GameSheets:
    """Draw a blip for each stand-in, so that a game never lays one out as a sheet."""

    def pages(battle: Battle, units: Sequence[Unit]) -> Iterator[Page]:
        if len(units) == 1 and units[0].masked:
            return iter([blip_card(units[0], WIDTH).boxes])
        return own.pages(battle, units)

    def page_mates(battle: Battle, unit: Unit) -> Sequence[Unit]:
        return [unit] if unit.masked else [mate for mate in own.page_mates(battle, unit) if not mate.masked]

    def in_play(battle: Battle, unit: Unit, room: Room) -> Block:
        assert own.in_play is not None
        return blip_card(unit, room.w) if unit.masked else own.in_play(battle, unit, room)

    def figure(battle: Battle, unit: Unit, width: float, height: float) -> list[Box]:
        return blip_figure(width, height) if unit.masked else own.figure(battle, unit, width, height)

    return replace(
        own,
        pages=pages,
        page_mates=page_mates,
        in_play=own.in_play and in_play,
        figure=figure,
        marked_on_phones=lambda battle, unit: {} if unit.masked else own.marked_on_phones(battle, unit),
        kit={**own.kit, "Blip counters": blip_counters},
    )


def sheet_in_play(key: str, battle: Battle, unit: Unit, room: Room, *, scrolls: bool = False) -> Block | None:
    """Lay out a game's sheet in play, with the unit's markers, notes and record below it."""
    lay_out = sheets_for(key).in_play
    if lay_out is None:
        return None
    if unit.masked:
        return lay_out(battle, unit, room)

    def with_markers(room: Room) -> Block:
        strip = markers.strip(battle.house_rules, unit, room.w)
        return stack([lay_out(battle, unit, room if scrolls else replace(room, h=room.h - strip.height)), strip])

    return with_service(key, unit, room, with_markers, scrolls=scrolls)


def with_service(key: str, unit: Unit, room: Room, lay_out: Callable[[Room], Block], *, scrolls: bool = False) -> Block:
    """Put a unit's record under its sheet in play. It is cut to one line rather than make the window scroll."""
    if not unit.service.has_history:
        return lay_out(room)
    people = files_for(key).game.between_battles.people(unit)
    strip = service.strip(unit.service, room.w, people, SMALL)
    sheet = lay_out(room if scrolls else replace(room, h=room.h - strip.height - GAP))
    whole = service.on_screen(unit.service, room.w, people)
    return stack([sheet, Block(GAP), whole if scrolls or sheet.height + GAP + whole.height <= room.h else strip])


def pages_of(
    key: str, battle: Battle, units: Sequence[Unit], *, fresh: bool = False, layout: Layout = "page"
) -> Iterator[Page]:
    """Lay out these units for paper. A blip has no sheet to print."""
    sheets, units = sheets_for(key), [unit for unit in units if not unit.masked]
    if fresh:
        units = [unit.withdrawing(False).undamaged().but(markers=()) for unit in units]
    if layout == "roster":
        people = files_for(key).game.between_battles.people
        lines = (
            [*sheets.roster(battle, unit), *_roster_notes(unit), *service.roster_lines(unit.service, people(unit))]
            for unit in units
        )
        return roster_pages(list(zip(units, lines, strict=True)), sheets.cost_name)
    return sheets.printed(battle, units, layout) if sheets.printed else sheets.pages(battle, units)


def _roster_notes(unit: Unit) -> list[Line]:
    return [Line("Notes", " ".join(told))] if (told := markers.on_paper(unit)) else []
