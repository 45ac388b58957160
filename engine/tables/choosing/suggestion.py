"""A first guess at what to predict from what, for the preview. The user then corrects it."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from engine.limits import MAX_CELLS, MAX_CLASSES, MAX_TERMS
from engine.messages import in_full
from engine.tables.cells.classes import negative_first, only_order_decides
from engine.tables.cells.values import MISSING, read_codes, read_numbers
from engine.tables.choosing.counts import restates
from engine.tables.choosing.labels import RARE, find_class
from engine.tables.choosing.roles import (
    could_be_category,
    fit_to_be_features,
    given_grouping,
    guess_grouping,
    guess_label,
)
from engine.tables.choosing.shaping import with_plain_columns
from engine.tables.lookup import find_column
from engine.tables.table import DEFAULTS, ColumnChoice, Table, TableColumn, Wanted

MOST_SUGGESTED_LEVELS = 10
MOST_MISSING_SHARE = 0.3  # a column with more gaps would cost too many rows
MOST_TEXT_SHARE = 0.1  # numbers with more text among them are codes, such as tickets
POINTS_FOR_A_TERM = 10  # the usual rule against overfitting


class ColumnSummary(NamedTuple):
    """What a preview says about a column."""

    missing: int
    texts: int  # of those, how many hold text in place of a number
    span: tuple[float, float] | None  # of its numbers


def summarize(column: TableColumn) -> ColumnSummary:
    if not column.numeric:
        return ColumnSummary(
            int(np.count_nonzero(read_codes(column, column.classes) == MISSING)), 0, None
        )
    numbers, has_text, _ = read_numbers(column)
    known = numbers[~np.isnan(numbers)]
    span = (float(known.min()), float(known.max())) if known.size else None
    return ColumnSummary(len(numbers) - len(known), int(has_text.sum()), span)


def suggest(table: Table, given: ColumnChoice = DEFAULTS) -> ColumnChoice:
    """`given`, with columns as indices, and with whatever it leaves open filled in."""
    columns = table.columns
    choice = _with_indices(table, with_plain_columns(table, given))
    if not (choice.x or choice.counts) and (found := guess_grouping(table, choice)):
        label, grouping = found
        choice = replace(choice, y=columns.index(label))
        choice = choice.grouped(grouping.kind, columns.index(grouping.column))
    taken = (*choice.counts.values(), *choice.x)
    free = [each for index, each in enumerate(columns) if each.candidate and index not in taken]
    label, _ = guess_label(table, free, choice)  # The preview itself is the question.
    x = choice.x
    if not x:
        others = fit_to_be_features(table, free, label, given_grouping(table, choice))
        x = tuple(map(columns.index, _features(table, others, bool(choice.counts))))
    choice = replace(choice, x=x, y=columns.index(label))
    if choice.y_rule:
        return choice
    if choice.trials is None and choice.failures is None and len(label.classes) > 1:
        return _with_classes(choice, label)
    return choice


def rule_at_middle(column: TableColumn) -> tuple[str, str]:
    """A first rule for a label that holds numbers: above their median."""
    numbers = read_numbers(column).numbers
    known = numbers[~np.isnan(numbers)]
    middle = np.quantile(known, 0.5, method="lower") if known.size else 0.0
    return "≥" if middle == known.max(initial=-np.inf) else ">", in_full(middle)


def without_restating(table: Table, choice: ColumnChoice) -> ColumnChoice:
    """For a label or a grouping that has just been chosen."""
    if choice.y is None or (grouping := given_grouping(table, choice)) is None:
        return choice
    label = find_column(table, choice.y)
    x = tuple(at for at in choice.x if not restates(find_column(table, at), label, grouping))
    return choice.with_features(x)


def _with_indices(table: Table, choice: ColumnChoice) -> ColumnChoice:
    def index(wanted: Wanted) -> int:
        return table.columns.index(find_column(table, wanted))

    choice = replace(
        choice,
        x=tuple(map(index, choice.x)),
        y=None if choice.y is None else index(choice.y),
        categories=tuple(map(index, choice.categories)),
        references=tuple((index(column), level) for column, level in choice.references),
        interactions=tuple((index(first), index(second)) for first, second in choice.interactions),
    )
    for kind, column in choice.counts.items():
        choice = choice.grouped(kind, index(column))
    return choice


def _with_classes(choice: ColumnChoice, label: TableColumn) -> ColumnChoice:
    """All classes, or two as the label spells them. A typing slip does not make a third."""
    negative = find_class(label, label.classes, choice.negative)
    positive = find_class(label, label.classes, choice.positive)
    rest = [name for name in label.classes if name not in (negative, positive)]
    if positive is None and negative is None:
        common = _common_classes(label) if len(rest) > 2 else rest
        may_keep_all = 2 < len(rest) <= MAX_CLASSES and not choice.against_rest
        if may_keep_all and (choice.all_classes or len(common) > 2):
            return replace(choice, all_classes=True)
        negative, positive = negative_first(*(common if len(common) > 1 else rest)[:2])
    choice = replace(choice, all_classes=False)
    if choice.against_rest:
        return replace(choice, positive=positive or rest[0], negative=None)
    return replace(choice, positive=positive or rest[0], negative=negative or rest[0])


def _common_classes(label: TableColumn) -> list[str]:
    codes = read_codes(label, label.classes)
    counts = np.bincount(codes[codes >= 0], minlength=len(label.classes))
    return [name for name, count in zip(label.classes, counts, strict=True) if count > RARE]


def deserves_preview(table: Table) -> bool:
    """Whether there is more to choose than a clear label and one or two numeric features."""
    usable = [
        column
        for column in table.columns
        if column.candidate
        and (column.numeric or column.merged or could_be_category(table, column, False))
    ]
    texts = [column for column in usable if not column.numeric]
    if len(usable) > 3 or len(texts) > 1 or any(each is not usable[-1] for each in texts):
        return True
    return any(len(each.classes) == 2 and only_order_decides(*each.classes) for each in texts)


def _is_filled(column: TableColumn, rows: int) -> bool:
    summary = summarize(column)
    return summary.missing <= MOST_MISSING_SHARE * rows and summary.texts <= MOST_TEXT_SHARE * rows


def _features(table: Table, others: list[TableColumn], is_grouped: bool) -> list[TableColumn]:
    varied = [column for column in others if len(column.classes) != 1]
    usable = [c for c in varied if c.numeric or could_be_category(table, c, is_grouped)]
    most = min(MAX_TERMS, MAX_CELLS // max(1, table.row_count))
    filled = [c for c in usable[: 2 * most] if _is_filled(c, table.row_count)] or usable
    numeric = [column for column in filled if column.numeric][:most]
    texts = [column for column in filled if not column.numeric]
    small = [column for column in texts if len(column.classes) <= MOST_SUGGESTED_LEVELS]
    terms = len(numeric) + sum(len(column.classes) - 1 for column in small)
    has_room = terms <= most and (is_grouped or terms * POINTS_FOR_A_TERM <= table.row_count)
    chosen = numeric + small if has_room else numeric or small[:2]
    in_doubt = [column for column in others if column.merged]  # `select` asks about such a one
    return [column for column in filled if column in (chosen or texts[:1])] or in_doubt[:1]
