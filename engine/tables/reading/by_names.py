"""Finding the header and the rows of a second table, whose columns are known."""

import re
from collections.abc import Sequence
from dataclasses import replace

from engine.column import Column
from engine.messages import InputError, tr
from engine.tables.cells.classes import class_key, text_key, typed_keys
from engine.tables.cells.meaning import is_number, is_text, unit_named
from engine.tables.reading.header import Head, head_at
from engine.tables.reading.shape import NUMBERED_ROWS, RowShape, is_empty, worth_sampling
from engine.tables.reading.text import merit, possible_separators, sample_rows
from engine.tables.refusals import no_table
from engine.tables.table import Row, RowBlock

HEADER_ROWS = 50  # how far down the names are looked for
_R_ROW_NAME = re.compile(r'"\d+"[\s,;].*(?<!")\b\d')  # quoted, unlike the row's other numbers
_ORANGE_ROLES = {"", "class", "meta", "ignore"}  # the last of its three header rows


class SearchByNames:
    """Knowing the names, a table is found even if it has one row, one column or no numbers."""

    def __init__(
        self, wanted: Sequence[Column], columns: Sequence[Column], missing: Sequence[str]
    ) -> None:
        self.names = {text_key(each.name) for each in wanted}
        self.columns = {text_key(each.name): each for each in columns}
        self.levels = {class_key(level, ".") for each in wanted for level in each.levels}
        self.codes = typed_keys(missing, None)
        self.quotes_row_numbers = False

    def matches(self, row: Row) -> int:
        return len(
            self.names & {text_key(cell.lstrip("# ")) for cell in row}
            | self.names & set(map(text_key, row))
        )

    def separator(self, start: str) -> str:
        def worth(separator: str) -> tuple[int, bool, float]:
            rows = sample_rows(start, separator)
            best = max(rows[:HEADER_ROWS], key=self.matches, default=[])
            widths = (len(best), len(best) + (separator == " " and self.quotes_row_numbers))
            is_regular = self.matches(best) > 0 and len(rows[-1]) in widths
            return self.matches(best), is_regular, merit(rows, separator)

        self.quotes_row_numbers = any(map(_R_ROW_NAME.match, start.split("\n", 3)[1:3]))
        return max(possible_separators(start), key=worth)

    def head(self, block: RowBlock, header: bool | None) -> Head:
        rows = block.rows
        filled = [index for index, row in enumerate(rows) if not is_empty(row)][:HEADER_ROWS]
        if not filled:
            raise no_table()
        at = max(filled, key=lambda index: self.matches(rows[index]))
        if not self.matches(rows[at]):
            at = next((index for index in filled if worth_sampling(rows[index])), at)
            header = self._is_header(rows[at]) if header is None else header
        names = rows[at]
        if header is False:
            return _verbatim(block, len(names), None, None, at)
        if text_key(names[0]) not in self.names and names[0].strip() != "#":
            names = [names[0].lstrip("# "), *names[1:]]
        after = [index for index in filled if index > at]
        below = [rows[index] for index in after]
        if below and all(len(row) == len(names) + 1 and row[-1].strip() for row in below):
            if not self._are_row_names([row[0] for row in below], names[0]):
                message = tr("Line {line} has {names} names, but the rows have {cells} cells.")
                cause = message.format(line=block.lines[at], names=len(names), cells=len(names) + 1)
                raise InputError(f"{cause} " + tr("Give every column a name."))
            names = ["", *names]
        start = at + 1
        if len(below) > 1 and self._states_units(names, below):
            start = after[1 if set(below[1]) <= _ORANGE_ROLES else 0] + 1
        return _verbatim(block, len(names), names, at, start)

    def _are_row_names(self, cells: Row, first_name: str) -> bool:
        """R gives its row names no name. But a header may also have lost its last one."""
        if all(map(is_number, cells)):
            numbers = [str(number) for number in range(1, max(NUMBERED_ROWS, len(cells)) + 1)]
            return self.quotes_row_numbers or [cell.strip() for cell in cells] == numbers
        first = self.columns.get(text_key(first_name))
        levels = {class_key(level, ".") for level in first.levels} if first else set()
        return bool(first) and not any(is_number(c) or class_key(c, ".") in levels for c in cells)

    def _states_units(self, names: Row, below: list[Row]) -> bool:
        """Whether the first row does, and is no case that has a word in place of a number."""
        row, *others = below
        if len(row) != len(names) or not self._is_header(row):
            return False
        has_numbers = {at for other in others for at, cell in enumerate(other) if is_number(cell)}
        words = [
            cell
            for at, cell in enumerate(row)
            if at in has_numbers and is_text(cell) and class_key(cell, None) not in self.codes
        ]
        is_plainly_one = any(unit_named(word) or word.strip()[0] in "([（" for word in words)
        has_nothing_else = len(words) == sum(bool(cell.strip()) for cell in row) < len(row)
        return is_plainly_one or has_nothing_else or len(words) > 1

    def _is_header(self, row: Row) -> bool:
        is_data = any(is_number(cell) or class_key(cell, ".") in self.levels for cell in row)
        return not is_data and any(map(is_text, row))


def _verbatim(block: RowBlock, width: int, names: Row | None, at: int | None, start: int) -> Head:
    used = width - (names is not None and not names[-1].strip())
    head = head_at(block, RowShape(width, used, has_comments=False), names, at, start)
    return replace(head, verbatim=True)
