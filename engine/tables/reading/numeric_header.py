"""Tell a header of numbers, such as pandas' 0, 1, 2 or a run of years, from a row of data."""

import math
from itertools import pairwise

from engine.tables.cells.meaning import is_no_value, is_number, to_number
from engine.tables.table import Row

YEARS = range(1900, 2101)


def numbers_name_columns(row: Row, below: list[Row]) -> bool | None:
    """None if it may well be either."""
    cells = [cell.strip() for cell in row]
    numbers = [cell for cell in cells if is_number(cell)]
    if len(below) < 2 or not _could_be_names(numbers):
        return False
    has_index = not cells[0]
    if has_index and len(numbers) > 2 and numbers[0] == "0":
        return True
    columns = [
        (cell, [other[index].strip() for other in below])
        for index, cell in enumerate(cells)
        if cell
    ]
    # One number could be anything, so the text beside it has to stand out.
    if any(_is_alien(cell, others) for cell, others in columns[-1 if numbers[0] == "1" else 0 :]):
        return True if numbers[0] != "1" or len(numbers) > 2 else None
    if len(numbers) < 2 or len(numbers) < len(columns):
        return False
    return None if any(_is_odd(cell, others) for cell, others in columns) else False


def _could_be_names(cells: list[str]) -> bool:
    if not cells or not all(cell.isdecimal() and len(cell) < 5 for cell in cells):
        return False
    numbers = list(map(int, cells))
    if all(number in YEARS for number in numbers):
        return len(set(numbers)) == len(numbers)
    counts_up = all(second == first + 1 for first, second in pairwise(numbers))
    return counts_up and (numbers[0] == 0 or numbers[:2] == [1, 2])


def _is_alien(cell: str, others: list[str]) -> bool:
    """Text above numbers, a number above text, or a third value above a label's two."""
    if len(set(map(is_number, filter(None, others))) | {not is_number(cell)}) == 1:
        return any(others) and not is_no_value(cell)
    return cell not in others and len(set(others)) == 2 and len(others) > 3


def _is_odd(cell: str, others: list[str]) -> bool:
    """A whole number above fractions, or far from the rest."""
    numbers = [to_number(other.replace(",", "."), ".") for other in others]
    numbers = [number for number in numbers if not math.isnan(number)]
    if len(numbers) < 3:
        return False
    if not any(other.lstrip("+-").isdecimal() for other in others):
        return True
    low, high = min(numbers), max(numbers)
    return not low - (high - low) <= int(cell) <= high + (high - low)
