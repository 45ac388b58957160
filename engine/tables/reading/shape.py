"""Work out from the first rows how wide the data is, and which rows are comments."""

from collections import Counter
from dataclasses import dataclass
from itertools import islice

from engine.tables.cells.meaning import is_missing, is_number
from engine.tables.refusals import MAX_COLUMNS, no_table, too_large
from engine.tables.table import Row

SAMPLE_ROWS = 200
NUMBERED_ROWS = 20  # from here on, a first column of 1, 2, 3, … is no measurement


@dataclass(frozen=True)
class RowShape:
    """What a data row looks like."""

    width: int
    used_width: int  # without trailing separators
    has_comments: bool  # false if "#" starts the cells of the first column, as in #1, #2

    def is_comment(self, row: Row) -> bool:
        is_code_fence = len(row) == 1 and row[0].startswith("```")
        numbers_columns = row[:2] == ["(1)", "(2)"]  # and is not −1, −2
        return is_code_fence or numbers_columns or (self.has_comments and _starts_with_hash(row))

    def fit(self, row: Row) -> Row | None:
        """The row at the table's width, or None if it differs by more than trailing separators."""
        if len(row) == self.width:
            return row
        if filled_width(row) <= self.used_width <= len(row):
            return resized(row, self.width)
        return None


def find_shape(rows: list[Row]) -> tuple[RowShape, list[Row]]:
    """The shape of the data, and a sample of rows that have it."""
    sample = list(islice(filter(worth_sampling, rows), SAMPLE_ROWS))
    # Comments may hold numbers too, but they do not last to the end as a column of #1, #2 does.
    tail = sample[len(sample) // 2 :]
    has_comments = 2 * sum(map(_starts_with_hash, tail)) <= len(tail)
    if has_comments:
        sample = [row for row in sample if not _starts_with_hash(row)]
    of_words = table_of_words(sample)
    width = len(of_words[0]) if of_words else usual_width(sample)
    if width > MAX_COLUMNS:
        raise too_large()
    regular = [row for row in sample if len(row) == width]
    used_width = max(map(filled_width, regular), default=0)
    if used_width < 2:
        raise no_table()
    body = of_words or [row for row in regular if any(map(is_number, row))]
    return RowShape(width, used_width, has_comments), body


def is_empty(row: Row) -> bool:
    return not "".join(row).strip()


def worth_sampling(row: Row) -> bool:
    """Leaves out empty rows and comments in words, of which there may be more than of data."""
    return not is_empty(row) and (not _starts_with_hash(row) or any(map(is_number, row[1:])))


def usual_width(rows: list[Row]) -> int:
    """The commonest width of the rows that could be data; 0 if there are none."""
    widths = Counter(len(row) for row in rows if len(row) > 1 and any(map(is_number, row)))
    return max(widths, key=lambda width: (widths[width], width), default=0)


def table_of_words(rows: list[Row]) -> list[Row]:
    """The rows of a table without numbers, or none. Unlike prose, its values recur."""
    widths = Counter(len(row) for row in rows if filled_width(row) > 1)
    if not widths or 2 * sum(any(map(is_number, row)) for row in rows) >= widths.total():
        return []
    width = widths.most_common(1)[0][0]
    regular = [row for row in rows if len(row) == width and filled_width(row) > 1]
    levels = [len(set(cells[1:])) for cells in zip(*regular, strict=True)]
    recurs = sum(1 < count <= 2 * (len(regular) - 1) / 3 for count in levels) > 1
    return regular if recurs and 4 * len(regular) >= 3 * len(rows) else []


def _starts_with_hash(row: Row) -> bool:
    return bool(row) and row[0].startswith("#") and not is_missing(row[0])


def filled_width(row: Row) -> int:
    return next((end for end in range(len(row), 0, -1) if row[end - 1].strip()), 0)


def resized(row: Row, width: int) -> Row:
    return row[:width] + [""] * (width - len(row))
