"""Gathers the cells under a sheet's headings into the rows of each design."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from recordsheet.files.tables.columns import Row, SingleColumn, is_placeholder, split
from recordsheet.files.tables.games import table_games
from recordsheet.files.tables.grid import Cell, Covered, Unreadable, text_in
from recordsheet.files.tables.headings import GAME, LEFT_OUT, NAME, columns_of, headings_of, number_in, our_heading
from recordsheet.files.tables.layout import Layout
from recordsheet.files.tables.meanings import Column
from recordsheet.text.errors import Refusal
from recordsheet.text.words import fold, quoted

_TOTALS = {"total", "totals", "subtotal", "grand total", "sum"}
_THOUSANDS = re.compile(r"[1-9]\d{0,2}\.\d{3}")


class DesignRows:
    def __init__(self, layout: Layout, columns: Sequence[Column], notices: list[str], *, decimal_commas: bool) -> None:
        self._layout, self._notices, self._decimal_commas = layout, notices, decimal_commas
        self._columns = {column.place: column for column in columns if column.meaning != LEFT_OUT}
        games = [columns_of(game) for game in table_games()]
        self._singles = {single.heading: single for game in games for single in game.singles()}
        self._listed = {heading for game in games for heading in game.listed()}
        self._depths: dict[int, int] = {}
        for part in (part for game in games for part in game.parts.values()):
            self._stack([column for column in self._columns.values() if column.meaning in part.headings], part.headings)
        self._in_thousands = {place for place, column in self._columns.items() if self._has_thousands(column)}

    def _stack(self, columns: list[Column], headings: Sequence[str]) -> None:
        """Work out how far down to put each column of a list that runs across, as "Weapon 1" and "Weapon 2" do."""
        numbers, number = {}, 1
        for column in columns:
            number = numbers[column.place] = number_in(column.heading) or number
        if len({column.meaning for column in columns}) < len(columns):
            columns.sort(key=lambda column: numbers[column.place])
        depth = 0
        in_record: dict[str, Column] = {}
        for column in columns:
            if (other := in_record.get(column.meaning)) is not None:
                starts_another = column.meaning == headings[0] and column.meaning in self._listed
                if not (starts_another or self._singles[column.meaning].in_list):
                    both = f"{quoted(other.title)} and {quoted(column.title)}"
                    raise Refusal(f"{both} are two columns for {quoted(column.meaning)}.")
                depth += 1
                if starts_another:
                    in_record = {}
            in_record[column.meaning] = column
            self._depths[column.place] = max(depth, self._depths.get(column.place, 0))

    def _has_thousands(self, column: Column) -> bool:
        """Tell whether points mark thousands, as in 5.200 among whole numbers, or where decimals take a comma."""
        single = self._singles.get(column.meaning)
        pointed = [text for text in column.samples if "." in text]
        if not (single and single.is_whole_number and all(map(_THOUSANDS.fullmatch, pointed))):
            return False
        sure = next((text for text in pointed if self._decimal_commas or not text.endswith("000")), None)
        if sure is not None:
            self._notices.append(f"In the column {quoted(column.title)}, {sure} was read as {sure.replace('.', '')}.")
        return sure is not None

    def filled(self) -> list[Row]:
        """Give every row below the headings, but for captions, sums and the like."""
        rows, top = self._layout.rows, self._layout.top
        below = (place for place in range(top + 1, len(rows)) if rows[place] != rows[top])
        return [row for place in below for row in self._filled(place)]

    def designs(self) -> Iterator[list[Row]]:
        group: list[Row] = []
        for rows_of_one in split(self.filled(), headings_of(table_games())):
            if group and not self._continues_design(group, rows_of_one):
                yield group
                group = []
            name = group[0][NAME] if group else rows_of_one[0][NAME]
            group += [{**row, NAME: name} if NAME in row else row for row in rows_of_one]
        if group:
            yield group

    def _continues_design(self, group: Sequence[Row], more: Sequence[Row]) -> bool:
        """Tell whether a row continues the design above it, as one that repeats its name and agrees with it does."""
        name, again = group[0][NAME], more[0][NAME]
        if _spelling(name) != _spelling(again):
            return False
        shared = (group[0].keys() & more[0].keys()) - self._listed - {NAME, GAME}
        return all(_agree(group[0][key], more[0][key]) for key in shared) and not self._is_a_copy(group[0], more[0])

    def _is_a_copy(self, row: Row, other: Row) -> bool:
        """Tell whether a row says all that another does, and so adds nothing to its lists but more of the same."""
        is_same = row.keys() == other.keys() and all(_agree(row[key], other[key]) for key in row)
        return is_same and any(not self._singles[key].in_list for key in row.keys() - {NAME, GAME})

    def _filled(self, place: int) -> list[Row]:
        """Give a row's cells by heading. It makes several rows if a list runs across it."""
        cells = dict(self._cells(place))
        name = next((cell for along, cell in cells.items() if self._columns[along].meaning == NAME), None)
        others = [cell for along, cell in cells.items() if self._columns[along].meaning != NAME]
        if name and others and all(cell == name for cell in others):
            self._notices.append(
                f"{quoted(name.value)} is merged across row {place + 1} as a caption, and was left out."
            )
            return []
        if label := self._total_label(place, name, others):
            self._notices.append(f"Row {place + 1}, {quoted(label)}, was taken for a row of sums, and left out.")
            return []
        if place == self._layout.top + 1 and self._is_measures(name, cells):
            self._notices.append(f"Row {place + 1} was taken for units of measure, and left out.")
            return []
        rows: dict[int, dict[str, Cell]] = {}
        for along, cell in cells.items():
            heading = self._columns[along].meaning
            if isinstance(cell.value, Unreadable):
                raise Refusal(f"{cell} ({heading}) {cell.value.fault}")
            rows.setdefault(self._depths.get(along, 0), {})[heading] = cell
        return [rows[depth] for depth in sorted(rows)]

    def _cells(self, place: int) -> Iterator[tuple[int, Cell]]:
        for along, value in enumerate(self._layout.rows[place]):
            if value is None or value == "" or along not in self._columns:
                continue
            cell = value.by if isinstance(value, Covered) else Cell(value, place, along)
            content = cell.value.strip() if isinstance(cell.value, str) else cell.value
            is_heading = cell.row <= self._layout.top  # It is merged downwards.
            if content is None or content == "" or is_heading or self._is_blank(content, self._columns[along]):
                continue
            if along in self._in_thousands and isinstance(content, str) and _THOUSANDS.fullmatch(content):
                content = content.replace(".", "")
            if self._columns[along].values and not isinstance(content, Unreadable):
                content = self._in_our_words(content, self._columns[along])
            if content != "":
                yield along, Cell(content, cell.row, cell.column)

    def _in_our_words(self, content: object, column: Column) -> str:
        words = []
        for word in map(str, self._singles[column.meaning].several(content)):
            value = column.values.get(fold(word))
            words.append(word if value is None or value.meaning is None else value.meaning)
        return ", ".join(filter(None, words))

    def _is_blank(self, content: object, column: Column) -> bool:
        """Tell whether a cell is blank, a dash or "n/a". Under our own heading, those may be an exported name."""
        if not (isinstance(content, str) and is_placeholder(content)) or column.meaning == NAME:
            return False
        single = self._singles.get(column.meaning)
        return not (single and single.takes(content) and our_heading(column.heading, table_games()))

    def _total_label(self, place: int, name: Cell | None, others: Sequence[Cell]) -> str:
        """Give the "Total" of a row that has only figures besides. A design of that name has a word too."""
        label = text_in(name.value) if name else next(filter(None, map(text_in, self._layout.rows[place])), "")
        if label.lower().removesuffix(":") not in _TOTALS:
            return ""
        figures = [cell for cell in others if name or text_in(cell.value) != label]
        is_continuation = not name and all(self._columns[cell.column].meaning in self._listed for cell in figures)
        return label if figures and not is_continuation and not any(map(_has_word, figures)) else ""

    def _is_measures(self, name: Cell | None, cells: dict[int, Cell]) -> bool:
        """Tell whether the row has only words such as "mm" where figures belong, and no name."""
        figures = [cell for along, cell in cells.items() if _is_number(self._singles.get(self._columns[along].meaning))]
        has_digit = any(re.search(r"\d", str(cell.value)) for cell in cells.values())
        return name is None and bool(figures) and not has_digit


def _is_number(single: SingleColumn | None) -> bool:
    return single is not None and single.is_number


def _agree(one: Cell, other: Cell) -> bool:
    return one.value == other.value or fold(str(one.value)) == fold(str(other.value))


def _has_word(cell: Cell) -> bool:
    return isinstance(cell.value, str) and re.search(r"[^\W\d]", cell.value) is not None


def _spelling(name: Cell) -> list[str]:
    return unicodedata.normalize("NFC", str(name.value)).split()
