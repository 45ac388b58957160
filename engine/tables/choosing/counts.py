"""Read the columns that make one row stand for many points."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from engine.messages import InputError, shortened, tr
from engine.tables.cells.meaning import plain
from engine.tables.cells.values import read_numbers
from engine.tables.table import Mask, Numbers, Table, TableColumn

MOST_DECIMALS = 6  # of a share that are held against its count


class Grouping(NamedTuple):
    kind: str  # "count", "trials" or "failures", as in a ColumnChoice
    column: TableColumn

    @property
    def counts_successes(self) -> bool:
        return self.kind != "count"


def read_counts(table: Table, column: TableColumn) -> Numbers:
    """NaN where a count is missing."""
    values = read_numbers(column)
    if (wrong := values.has_text | is_no_count(values.numbers)).any():
        row = wrong.argmax()
        raise InputError(
            tr(
                "“{value}” in the column “{name}” on line {line} is not a count: "
                "a whole number, 0 or more."
            ).format(
                value=shortened(
                    values.text if values.has_text[row] else plain(float(values.numbers[row]))
                ),
                name=shortened(column.name),
                line=table.lines[row],
            )
        )
    return values.numbers


def read_tallies(table: Table, label: TableColumn, grouping: Grouping) -> tuple[Numbers, Numbers]:
    """Each row's successes and failures."""
    counts = read_counts(table, grouping.column)
    if grouping.kind == "failures":
        return read_counts(table, label), counts
    values = read_numbers(label)
    if are_shares(label, values.numbers) and not values.has_text.any():
        successes = np.rint(values.numbers * counts)
        is_wrong = fits_no_count(values.numbers, counts)
        message = tr(
            "On line {line}, the share {value} in “{label}” is no whole number out of the "
            "{trials} trials in “{name}”."
        )
    else:
        successes = read_counts(table, label)
        is_wrong = successes > counts
        message = tr(
            "On line {line}, “{label}” counts {value} successes, but “{name}” has only "
            "{trials} trials."
        )
    if is_wrong.any():
        row = is_wrong.argmax()
        raise InputError(
            message.format(
                line=table.lines[row],
                label=shortened(label.name),
                value=plain(float(values.numbers[row])),
                name=shortened(grouping.column.name),
                trials=plain(float(counts[row])),
            )
        )
    return successes, counts - successes


def is_no_count(numbers: Numbers) -> Mask:
    return (numbers < 0) | (numbers % 1 > 0)


def are_shares(column: TableColumn, numbers: Numbers) -> bool:
    has_fractions = column.unit == "%" or (numbers % 1 > 0).any()
    return bool(has_fractions) and not ((numbers < 0) | (numbers > 1)).any()


def fits_no_count(shares: Numbers, trials: Numbers) -> Mask:
    """Where a share is further from a whole count than its last digit explains."""
    decimals = next(
        (n for n in range(1, MOST_DECIMALS) if not (abs(shares.round(n) - shares) > 1e-12).any()),
        MOST_DECIMALS,
    )
    successes = shares * trials
    return np.abs(successes - np.rint(successes)) > 0.9 * 10.0**-decimals * trials


def restates(column: TableColumn, label: TableColumn, grouping: Grouping) -> bool:
    """Whether the column can be worked out from the counts, and so gives the answer away."""
    compared = (column, label, grouping.column)
    if not (grouping.counts_successes and all(each.numeric for each in compared)):
        return False
    # The first block of rows is evidence enough.
    values, ones, counts = (read_numbers(replace(c, parts=c.parts[:1])).numbers for c in compared)
    if are_shares(label, ones):
        ones = np.rint(ones * counts)
    zeros = counts if grouping.kind == "failures" else counts - ones

    def matches(made: Numbers, rounding: float) -> bool:
        gaps = np.abs(values - made)[np.isfinite(values + made)]
        return 2 * len(gaps) > len(values) and bool((gaps <= rounding).all())

    with np.errstate(all="ignore"):
        shares = ones / (ones + zeros), zeros / (ones + zeros)
        return (
            any(matches(count, 0) for count in (ones, zeros, ones + zeros))
            or any(matches(share, 0.01) or matches(100 * share, 1) for share in shares)
            or any(matches(odds, 0.01) for odds in (ones / zeros, np.log(ones / zeros)))
        )
