"""Tables in which a row stands for many points: how to notice them, and how to count them."""

import re
import shlex
from typing import NamedTuple

import numpy as np

from engine.messages import InputError, shortened, tr
from engine.tables.cells.classes import is_yes_or_no, leaning
from engine.tables.cells.meaning import is_number, plain
from engine.tables.cells.values import read_cells, read_numbers
from engine.tables.choosing.likely_label import likeliest_label
from engine.tables.reading.columns import words
from engine.tables.table import Mask, NeedsChoice, Numbers, Table, TableColumn

_COUNT_NAME = re.compile(
    r"counts?|freq|freqs|frequency|frequencies|cnt|anzahl|häufigkeit|effectifs?|频数|频次|人数|例数|计数"
)
_TRIALS_NAME = re.compile(
    r"(n |num |number |no )?(total|trials|tested|exposed|attempts|applicants|at risk)|n|m|tot"
    r"|总数|总人数|总例数|合计|试验次数|观察数|样本量"
)
_OPPOSITES = (
    ("dead|died|deaths?|killed|死亡.?数?", "alive|survived|survivors|存活.?数?"),
    ("cases?|病例.?数?", "controls?|non ?cases?|对照.?数?"),
    ("admitted|accepted|approved", "rejected|denied|refused"),
    ("wins?|won|hits?|made", "loss(es)?|lost|miss(es|ed)?"),
)
# A table of counts has a row for each combination, so it is short.
MOST_GROUPS = 1000


class Grouping(NamedTuple):
    kind: str  # "count", "trials" or "failures", as in a Choice
    column: TableColumn

    @property
    def counts_successes(self) -> bool:
        return self.kind != "count"


def read_counts(table: Table, column: TableColumn) -> Numbers:
    """NaN where a count is missing."""
    values = read_numbers(column)
    if (wrong := values.has_text | _is_no_count(values.numbers)).any():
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


def count_failures(
    table: Table, label: TableColumn, successes: Numbers, grouping: Grouping
) -> Numbers:
    counts = read_counts(table, grouping.column)
    if grouping.kind == "failures":
        return counts
    if (beyond := np.flatnonzero(successes > counts)).size:
        row = beyond[0]
        raise InputError(
            tr(
                "On line {line}, “{label}” counts {successes} successes, but “{name}” has only "
                "{trials} trials."
            ).format(
                line=table.lines[row],
                label=shortened(label.name),
                successes=plain(float(successes[row])),
                name=shortened(grouping.column.name),
                trials=plain(float(counts[row])),
            )
        )
    return counts - successes


def find_grouping(
    table: Table, label: TableColumn | None, has_classes: bool
) -> tuple[TableColumn, Grouping] | None:
    """The label and grouping that the table seems to have. `label` is the user's, if given."""
    columns = [column for column in table.columns if column.candidate]
    if len(columns) < 3:
        return None
    if not has_classes and (found := _named_successes(table, columns, label)):
        return found
    for column in columns:
        if column is not label and _is_frequency(table, columns, column):
            others = [other for other in columns if other is not column]
            return label or likeliest_label(table, others), Grouping("count", column)
    return None if has_classes else _unnamed_successes(table, columns, label)


def refusal_to_ungroup(label: TableColumn, grouping: Grouping) -> NeedsChoice:
    cause = {
        "count": tr("The table looks grouped: “{name}” seems to say how often each row occurs."),
        "trials": tr(
            "The table looks grouped: “{label}” seems to count successes out of “{name}”."
        ),
        "failures": tr(
            "The table looks grouped: “{label}” seems to count successes, and “{name}” failures."
        ),
    }[grouping.kind]
    name, label_name = shortened(grouping.column.name), shortened(label.name)
    options = shlex.join(["--y", label_name, f"--{grouping.kind}", name]).replace("'", '"')
    return NeedsChoice(
        cause.format(name=name, label=label_name),
        tr("Give {options}; or, if it is not grouped, name the features with --x.").format(
            options=options
        ),
    )


def _is_frequency(table: Table, columns: list[TableColumn], column: TableColumn) -> bool:
    name = words(column.name)
    is_cell_count = name == "n" and _is_one_row_each(table, columns, [column])
    return bool(is_cell_count or _COUNT_NAME.fullmatch(name)) and _counts(column) is not None


def _named_successes(
    table: Table, columns: list[TableColumn], label: TableColumn | None
) -> tuple[TableColumn, Grouping] | None:
    """Columns such as yes and no, or cards beside n."""
    names = {column: words(column.name) for column in columns if column.numeric}
    # Counts come last, and a wide table has too many pairs to try.
    last = list(names)[-6:]
    labels = last[::-1]
    if label:
        labels = [label] if label in names else []
    for ones in labels:
        for other in last:
            if _are_opposites(names[ones], names[other]) and _hold_tallies(table, [ones, other]):
                return ones, Grouping("failures", other)
    # Beside a plain label in the last column, a column called total is a score.
    final = columns[-1]
    is_trials = _TRIALS_NAME.fullmatch(names.get(final, "")) and not is_yes_or_no(final.classes)
    if label is None and len(final.classes) == 2 < table.row_count and not is_trials:
        return None
    for other in names:
        if _TRIALS_NAME.fullmatch(names[other]) or _COUNT_NAME.fullmatch(names[other]):
            # The successes stand next to their trials, and more often after them.
            at = columns.index(other)
            beside = [label] if label else [*columns[at + 1 : at + 2], *columns[at - 1 : at]]
            for ones in beside:
                if ones is not other and _is_share_of(table, ones, other):
                    is_plain = label is None and any(is_yes_or_no(c.classes) for c in columns)
                    if not is_plain or _is_one_row_each(table, columns, [ones, other]):
                        return ones, Grouping("trials", other)
    return None


def _unnamed_successes(
    table: Table, columns: list[TableColumn], label: TableColumn | None
) -> tuple[TableColumn, Grouping] | None:
    """Two last columns of counts, in a short table that has no plain label."""
    if label is None and any(is_yes_or_no(column.classes) for column in columns):
        return None
    first, second = [column for column in columns if column is not label][-2:]
    first, second = (second, label) if label else (first, second)
    are_classes = 0 < len(second.classes) <= table.row_count / 3
    if are_classes or not _is_one_row_each(table, columns, [first, second]):
        return None
    if _is_share_of(table, second, first):
        return second, Grouping("trials", first)
    if label is None and _is_share_of(table, first, second):
        return first, Grouping("trials", second)
    if _hold_tallies(table, [first, second]):
        successes, failures = (second, first) if label else (first, second)
        return successes, Grouping("failures", failures)
    return None


def _are_opposites(first: str, second: str) -> bool:
    says_no = leaning(second, first) < 0 and (leaning(first, second) > 0 or first in second)
    return first != second and (
        says_no
        or any(re.fullmatch(one, first) and re.fullmatch(zero, second) for one, zero in _OPPOSITES)
    )


def _is_share_of(table: Table, successes: TableColumn, trials: TableColumn) -> bool:
    if not _hold_tallies(table, [successes]):
        return False
    part, whole = _counts(successes), _counts(trials)
    return part is not None and whole is not None and not (part > whole).any()


def _hold_tallies(table: Table, columns: list[TableColumn]) -> bool:
    """Whether they hold counts, and not two classes that are written as numbers."""
    for column in columns:
        numbers = tuple(filter(is_number, column.classes))
        is_label = len(numbers) in (1, 2) and len(numbers) < table.row_count
        if is_label or is_yes_or_no(numbers) or _counts(column) is None:
            return False
    return True


def _is_one_row_each(table: Table, columns: list[TableColumn], counts: list[TableColumn]) -> bool:
    """Whether the few columns beside the counts have a different combination in every row."""
    others = [column for column in columns if column not in counts]
    if table.row_count > MOST_GROUPS or not all(column.classes for column in others):
        return False
    combinations = set(zip(*map(read_cells, others), strict=True))
    possible = np.prod([len(column.classes) for column in others], dtype=float)
    return len(combinations) == table.row_count and possible <= 4 * table.row_count


def _counts(column: TableColumn) -> Numbers | None:
    if not column.numeric or column.unit or column.nominal:
        return None
    numbers = read_numbers(column).numbers  # a stray word does not hide the grouping
    return None if _is_no_count(numbers).any() else numbers


def _is_no_count(numbers: Numbers) -> Mask:
    return (numbers < 0) | (numbers % 1 > 0)
