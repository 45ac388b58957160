"""Notice a table in which a row stands for many points."""

import re
from collections.abc import Iterator

import numpy as np

from engine.messages import shortened, tr
from engine.tables.cells.classes import is_yes_or_no, leaning
from engine.tables.cells.meaning import is_number
from engine.tables.cells.values import read_cells, read_numbers
from engine.tables.choosing.counts import Grouping, are_shares, fits_no_count, is_no_count, restates
from engine.tables.choosing.likely_label import likeliest_label
from engine.tables.reading.columns import words
from engine.tables.refusals import options
from engine.tables.table import NeedsChoice, Numbers, Table, TableColumn

_COUNT_NAME = re.compile(
    r"counts?|freq|freqs|frequency|frequencies|cnt|anzahl|häufigkeit|effectifs?|频数|频次|人数|例数|计数"
)
_TRIALS_NAME = re.compile(
    r"(n |num |number |no )?(total|trials|tested|exposed|attempts|applicants|at risk)|n|m|tot"
    r"|总数|总人数|总例数|合计|试验次数|观察.?数|样本量"
)
_NUMBER_OF = re.compile(r"^(n|num|number)( of)? |[人例只个]?数$")
_OPPOSITES = (
    ("dead|died|deaths?|killed|死亡", "alive|survived|survivors|存活"),
    ("cases?|病例?", "controls?|non ?cases?|对照"),
    ("admitted|accepted|approved", "rejected|denied|refused"),
    ("wins?|won|hits?|made", "loss(es)?|lost|miss(es|ed)?"),
)
# A table of counts has a row for each combination, so it is short.
MOST_GROUPS = 1000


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


def could_count(column: TableColumn) -> bool:
    return _counts(column) is not None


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
    given = options("--y", label.name, f"--{grouping.kind}", grouping.column.name)
    return NeedsChoice(
        cause.format(name=shortened(grouping.column.name), label=shortened(label.name)),
        tr("Give {options}; or, if it is not grouped, name the features with --x.").format(
            options=given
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
    # A total, a remainder or a share may follow the counts.
    for end in range(max(3, len(columns) - 2), len(columns) + 1):
        if label not in columns[end:]:
            for ones, grouping in _last_counts(table, columns[:end], label):
                if all(restates(column, ones, grouping) for column in columns[end:]):
                    return ones, grouping
    return None


def _last_counts(
    table: Table, columns: list[TableColumn], label: TableColumn | None
) -> Iterator[tuple[TableColumn, Grouping]]:
    """Each way to read the last two columns as counts, the likeliest first."""
    first, second = [column for column in columns if column is not label][-2:]
    first, second = (second, label) if label else (first, second)
    if not _is_one_row_each(table, columns, [first, second]):
        return
    # So few values are classes, unless they count in groups as small as they are.
    are_classes = 0 < len(second.classes) <= table.row_count / 3
    for ones, trials in [(second, first)] if label else [(second, first), (first, second)]:
        if _is_share_of(table, ones, trials) and (not are_classes or _overlap(ones, trials)):
            yield ones, Grouping("trials", trials)
    if not are_classes and _hold_tallies(table, [first, second]):
        successes, failures = (second, first) if label else (first, second)
        yield successes, Grouping("failures", failures)


def _overlap(successes: TableColumn, trials: TableColumn) -> bool:
    """Then it is no accident that one never exceeds the other."""
    part, whole = read_numbers(successes).numbers, read_numbers(trials).numbers
    return bool(np.fmax.reduce(part) > np.fmin.reduce(whole))


def _are_opposites(first: str, second: str) -> bool:
    first, second = _NUMBER_OF.sub("", first), _NUMBER_OF.sub("", second)
    says_no = leaning(second, first) < 0 and (leaning(first, second) > 0 or first in second)
    return first not in ("", second) and (
        says_no
        or any(re.fullmatch(one, first) and re.fullmatch(zero, second) for one, zero in _OPPOSITES)
    )


def _is_share_of(table: Table, successes: TableColumn, trials: TableColumn) -> bool:
    if not successes.numeric or (whole := _counts(trials)) is None:
        return False
    part = read_numbers(successes).numbers
    if are_shares(successes, part):
        return not fits_no_count(part, whole).any()
    return _hold_tallies(table, [successes]) and not (part > whole).any()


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
    return None if is_no_count(numbers).any() else numbers
