"""The parts of a game's paper kit: blank sheets, a rules reference, and pieces to cut out."""

from collections.abc import Iterable, Iterator, Sequence

from recordsheet.engine.actions.table_rules import marker_in_words, modifier_in_words
from recordsheet.engine.state.battle import Battle, HouseRules, U
from recordsheet.engine.state.fields import shown
from recordsheet.engine.state.house_rules import HouseRule
from recordsheet.engine.state.table_rules import Plus
from recordsheet.sheets.boxes import Block, Box, flow, row, rule, stack
from recordsheet.sheets.pages import INSET, WIDTH, Page, Section, paginate

Topic = tuple[str, str, Sequence[tuple[str, str]]]
"""A title, a colour, and rules with their labels."""

_INNER = WIDTH - 2 * INSET
_PIECE = 58.0
_ARROW = ((0.5, 0.0), (1.0, 1.0), (0.0, 1.0))
_ARROW_WIDTH, _ARROW_HEIGHT = 18.0, 10.0
_SIDE_COLOURS = ("brown", "blue", "green", "red")


def blanked(pages: Iterable[Page]) -> Iterator[Page]:
    """Give the pages with a line to write on in place of every figure."""
    for page in pages:
        for box in page:
            if box.field or box.derived or box.is_footnote:
                _blank(box)
            elif box.mark == "ticked box":
                box.mark = "box"
        yield page


def _blank(box: Box) -> None:
    if box.ink == "on colour":
        box.fill, box.y, box.h = "paper", box.y + 1.5, box.h - 3
    needs_line = not (box.corner or box.fill or box.is_footnote or box.adds_row)
    box.text, box.lines, box.mark = "", (), "line" if needs_line else ""


def _heading(text: str) -> Block:
    return row([Box(text, WIDTH, size=16, bold=True)], 20)


def reference(
    title: str,
    topics: Sequence[Topic],
    house_rules: Sequence[HouseRule],
    chosen: HouseRules,
    plus: Plus,
    more: Sequence[Section] = (),
) -> list[Page]:
    def line(first: bool, label: str, text: str) -> Block:
        words = row([Box(label, 88, size=9, bold=True), Box(text, _INNER - 88, size=9, shrinks=False)])
        return stack([*([] if first else [rule(_INNER, 3)]), words])

    settings = ((option.title, getattr(chosen, option.key)) for option in house_rules)
    in_force = "; ".join(f"{name}: {shown(value)}" for name, value in settings)
    parts: list[Section | Block] = [_heading(f"{title} at a glance")]
    parts += [
        Section(name, colour, [line(place == 0, *one) for place, one in enumerate(rules)])
        for name, colour, rules in topics
    ]
    parts.append(Section("This battle's house rules", "dark", [row([Box(in_force, _INNER, size=8, shrinks=False)])]))
    return paginate(
        [*parts, *table_rules(chosen, plus), *more],
        lambda: _heading(title),
        "(A) marks our assumption, not the publisher's rule. This page is no stand-in for the rulebook.",
    )


def table_rules(rules: HouseRules, plus: Plus) -> list[Section]:
    """Give a section that lists the table's own modifiers and markers, if it has any."""
    told = [(each.name, str(modifier_in_words(each, plus))) for each in rules.modifiers]
    told += [(f"{each.name} marker", str(marker_in_words(each, plus))) for each in rules.markers]
    rows = [
        row([Box(name, 110, size=9, bold=True, shrinks=False), Box(text, _INNER - 110, size=9, shrinks=False)])
        for name, text in told
    ]
    return [Section("The table's own modifiers and markers", "dark", rows)] if rows else []


def piece(big: str, small: str = "", colour: str = "ink") -> Block:
    """Make a square to cut out, which grows if its words need it to."""
    words = _labelled(big, small, colour, _PIECE)
    return Block(words.height, [Box(w=_PIECE, h=words.height, border="ink"), *words.boxes])


def _labelled(big: str, small: str, colour: str, height: float) -> Block:
    name = Box(big, _PIECE, size=24 if len(big) <= 2 else 9, bold=True, align="centre", ink=colour)
    return stack([row([name], height - 18), row([Box(small, _PIECE, size=7, align="centre")], 18)])


def counters(battle: Battle[U]) -> list[Block]:
    colours = {side: _SIDE_COLOURS[place % len(_SIDE_COLOURS)] for place, side in enumerate(battle.sides())}
    return [_counter(unit.name, unit.side, colours[unit.side]) for unit in battle.units.values()]


def _counter(name: str, side: str, colour: str) -> Block:
    """Make a unit's counter, with an arrow at its front edge."""
    arrow = Box(x=(_PIECE - _ARROW_WIDTH) / 2, y=3, w=_ARROW_WIDTH, h=_ARROW_HEIGHT, fill=colour, outline=_ARROW)
    top = _ARROW_HEIGHT + 4
    words = _labelled(name, side, colour, _PIECE - top)
    height = top + words.height
    return Block(height, [Box(w=_PIECE, h=height, border="ink"), arrow, *words.moved(0, top)])


def cut_outs(title: str, pieces: Iterable[Block]) -> list[Page]:
    return paginate([_heading(title), *flow(pieces, WIDTH, gap=1)], lambda: _heading(title), "Cut along the lines.")
