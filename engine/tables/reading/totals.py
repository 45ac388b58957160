"""Find the rows of totals and averages that end a table made for reading."""

import math
import re
from collections import Counter

from engine.tables.cells.meaning import is_text, tidy, to_number
from engine.tables.table import Row

_TOTAL = re.compile(r"((grand|sub) ?)?totals?|sum|summe|gesamt|[合总小共] ?计|总和|总数|求和")
_STATISTIC = re.compile(
    r"mean|average|avg|median|sd|std|stdev|min|max|count|all|overall|平均[值分数]?|均值|标准差"
)
_SUBTOTAL = re.compile(r"sub ?total|小 ?计")
# In a table shorter than this, a last row called "Average" may be a level like "Good".
FEWEST_AVERAGED = 6
FEWEST_SUMMED = 4


def summary_rows(rows: list[Row], is_whole_table: bool) -> set[int]:
    """Which of the table's last rows sum up the others."""
    titles = [_title(row) for row in rows]
    times = Counter(titles)
    found = {index for index, title in enumerate(titles) if _SUBTOTAL.fullmatch(title)}
    end = len(rows)
    # A word that recurs is a value, as in total and partial hip replacements.
    while end and times[title := titles[end - 1]] == 1:
        is_long = end > FEWEST_AVERAGED or not is_whole_table
        if not (_TOTAL.fullmatch(title) or (is_long and _STATISTIC.fullmatch(title))):
            break
        end -= 1
    if is_whole_table and end == len(rows) > FEWEST_SUMMED and _sums_the_rest(rows):
        end -= 1
    return found | set(range(end, len(rows)))


def _title(row: Row) -> str:
    return tidy(next(filter(str.strip, row), "")).casefold().rstrip(":：. ")


def _sums_the_rest(rows: list[Row]) -> bool:
    """Whether each number in the last row is its column's sum, and at least two are."""
    *above, last = rows
    sums = 0
    for index, cell in enumerate(last):
        decimal = "," if "," in cell else "."
        if is_text(cell) or math.isnan(total := to_number(cell, decimal)):
            continue
        numbers = [to_number(row[index], decimal) for row in above]
        numbers = [number for number in numbers if math.isfinite(number) and number]
        if not math.isclose(sum(numbers), total, rel_tol=1e-6):
            return False
        sums += len(numbers) > 1 and min(numbers) > 0
    return sums > 1
