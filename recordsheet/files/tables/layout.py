"""Finds the headings on a sheet, below any title, and the sheets of a workbook that hold designs."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest

from msgspec import Struct

from recordsheet.files.tables.games import table_games
from recordsheet.files.tables.grid import Covered, Rows, text_in
from recordsheet.files.tables.headings import LEFT_OUT, NAME, heading_key, meanings_of, our_heading
from recordsheet.text.words import fold, quoted

_ROWS_TO_SEARCH = 100


class Layout(Struct, frozen=True):
    rows: Rows
    top: int
    """The place of the headings, or of the lower row if they take two."""
    headings: list[str]

    def row_of_heading(self, column: int) -> int:
        """Give the row that holds a column's heading. Of two rows of headings, it may be the upper."""
        lower = self.rows[self.top]
        return self.top if column < len(lower) and text_in(lower[column]) else self.top - 1


class Recogniser:
    """Tells headings from other text, by every game's words and by what the player has said, keyed by `fold`."""

    def __init__(self, said: Mapping[str, str]) -> None:
        self._said = said

    def meanings(self, text: str) -> list[str]:
        if not text:
            return []
        said = [self._said[fold(text)]] if fold(text) in self._said else []
        return said + meanings_of(text, table_games())

    def count(self, row: Sequence[object]) -> int:
        return sum(bool(self.meanings(text_in(cell))) for cell in row)

    def has_name(self, headings: Sequence[str]) -> bool:
        return any(NAME in self.meanings(text) for text in headings)


def layout_of(rows: Rows, known: Recogniser) -> Layout:
    texts = [[text_in(cell) for cell in row] for row in rows[: _ROWS_TO_SEARCH + 1]]
    if (ours := _row_of_our_headings(texts)) is not None:
        return Layout(rows, ours, texts[ours])
    widths = [sum(map(bool, row)) for row in texts]

    def likelihood(place: int) -> tuple[int, int, int]:
        # A title such as "Vehicles" is a heading too, but is narrower than the rows below it.
        width = min(widths[place], max(widths[place + 1 :], default=0))
        return known.count(texts[place]), width, _count_ours(texts[place])

    top = max(range(min(len(texts), _ROWS_TO_SEARCH)), key=likelihood)
    headings = texts[top]
    if not _is_all_ours(headings):
        if top + 1 < len(texts) and _goes_on_below(headings, texts[top + 1], known):
            return Layout(rows, top + 1, _joined(rows[top], texts[top + 1], known))
        if top and _has_groups(texts[top - 1]) and known.has_name(joined := _joined(rows[top - 1], headings, known)):
            return Layout(rows, top, joined)
    return Layout(rows, top, headings)


def _row_of_our_headings(texts: Sequence[Sequence[str]]) -> int | None:
    """Find a row in our own headings that heads all that is below it, whatever the rows above it say."""
    top = max(range(len(texts)), key=lambda p: _count_ours(texts[p]) if any(map(_is_our_name, texts[p])) else 0)
    headed = {place for place, text in enumerate(texts[top]) if text}
    filled = {place for row in texts[top + 1 :] for place, text in enumerate(row) if text}
    return top if filled and filled <= headed and _is_all_ours(texts[top]) else None


def _count_ours(headings: Sequence[str]) -> int:
    return sum(_is_ours(text) for text in headings)


def _is_ours(text: str) -> bool:
    return our_heading(text, table_games()) is not None or _is_our_name(text)


def _is_our_name(text: str) -> bool:
    return heading_key(text) in {NAME, "unit", "design"}


def _is_all_ours(headings: Sequence[str]) -> bool:
    """Tell whether these are the headings of an export, perhaps with notes beside them."""
    texts = [text for text in headings if text and meanings_of(text, table_games()) != [LEFT_OUT]]
    return sum(map(_is_our_name, texts)) == 1 and all(map(_is_ours, texts))


def _goes_on_below(headings: Sequence[str], below: Sequence[str], known: Recogniser) -> bool:
    """Tell whether the next row has more headings, as "Front" and "Side" under "Armor", and so has no name."""
    pairs = list(zip_longest(headings, below, fillvalue=""))
    has_nameless = any(NAME in known.meanings(upper) and not lower for upper, lower in pairs)
    return has_nameless and any(lower and not upper for upper, lower in pairs) and known.count(below) > 0


def _has_groups(above: Sequence[str]) -> bool:
    """Tell whether a row names groups of columns. A title would stand alone in the first column."""
    return any(above[1:])


def _joined(upper_row: Sequence[object], lower_row: Sequence[str], known: Recogniser) -> list[str]:
    """Make one heading for each column of two rows. A group's name holds until the next, as if it were merged."""
    headings, group = [], ""
    for cell, lower in zip_longest(upper_row, lower_row):
        upper = text_in(cell)
        if not lower:
            headings.append("" if isinstance(cell, Covered) else upper)
            group = ""
            continue
        group = upper or group
        both = f"{group} {lower}".strip()
        headings.append(both if known.meanings(both) and not _is_ours_alone(lower) else lower)
    return headings


def _is_ours_alone(text: str) -> bool:
    """Tell whether a heading is one of ours in several words, such as "front armor", which needs no group."""
    return " " in (our_heading(text, table_games()) or "")


def design_sheets(layouts: Mapping[str, Layout], known: Recogniser, notices: list[str]) -> list[str]:
    """Pick the sheets that have a table of designs. A workbook may also hold sums, or a list of players by name."""
    named = {sheet: layout.headings for sheet, layout in layouts.items() if known.has_name(layout.headings)}
    if not named:  # The player will have to say which column has the names.
        return sorted(layouts, key=lambda sheet: -known.count(layouts[sheet].headings))[:1]
    if any(_is_all_ours(headings) and _count_ours(headings) > 1 for headings in named.values()):
        # Beside a sheet in our own headings, one headed "Name, Points" is an army list or a league table.
        chosen = [
            sheet for sheet, headings in named.items() if any(map(_is_our_name, headings)) and _count_ours(headings) > 1
        ]
    else:
        chosen = [sheet for sheet, headings in named.items() if known.count(headings) > 1] or list(named)
    for sheet, layout in layouts.items():
        if sheet not in chosen and (sheet in named or known.count(layout.headings) > 1):
            notices.append(f"The sheet {quoted(sheet)} does not look like a table of designs, and was left out.")
    return chosen
