"""A first guess at what to predict from what, for the preview. The user then corrects it."""

import re
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from engine.limits import MAX_CELLS, MAX_TERMS
from engine.tables.choice import could_be_category, find_column, guess_grouping
from engine.tables.classes import is_yes_or_no, negative_first
from engine.tables.columns import words
from engine.tables.model import Choice, Column, Table
from engine.tables.values import MISSING, read_codes, read_numbers

_OUTCOME_NAME = re.compile(
    r"y|label|target|class|outcome|result|response|status|diagnosis|(.* )?(survived?|survival|died"
    r"|death|default(ed)?|churn(ed)?|admit(ted)?|pass(ed)?|purchased|bought|disease|success|spam)"
    r"|标签|类别|结果|是否.*|.*是否.*"
)
_TRAIT_NAME = re.compile(r"sex|gender|male|female|性别")
MOST_SUGGESTED_LEVELS = 10
MOST_MISSING_SHARE = 0.3  # a column with more gaps would cost too many rows
POINTS_FOR_A_TERM = 10  # the usual rule against overfitting
MOST_LABEL_CLASSES = 20


class Summary(NamedTuple):
    """What a preview says about a column."""

    missing: int
    span: tuple[float, float] | None  # of its numbers


def summarize(column: Column) -> Summary:
    if not column.numeric:
        return Summary(int(np.count_nonzero(read_codes(column, column.classes) == MISSING)), None)
    numbers = read_numbers(column).numbers
    known = numbers[~np.isnan(numbers)]
    span = (float(known.min()), float(known.max())) if known.size else None
    return Summary(len(numbers) - len(known), span)


def suggest(table: Table, given: Choice = Choice()) -> Choice:  # noqa: B008
    """`given`, with the label, grouping, classes and features filled in where it has none."""
    columns = table.columns
    choice = given
    counted = [each for each in (given.count, given.trials, given.failures) if each is not None]
    if not (counted or given.x) and (found := guess_grouping(table, given)):
        label, grouping = found
        counted = [columns.index(grouping.column)]
        change: dict[str, Any] = {"y": columns.index(label), grouping.kind: counted[0]}
        choice = replace(choice, **change)
    taken = [find_column(table, wanted) for wanted in (*counted, *given.x)]
    free = [column for column in columns if column not in taken] or list(columns)
    if choice.y is None:
        label = max(free, key=lambda column: _label_merit(table, column))
    else:
        label = find_column(table, choice.y)
    choice = replace(choice, y=columns.index(label))
    has_classes = choice.trials is None and choice.failures is None and len(label.classes) > 1
    if has_classes and choice.positive is None and choice.negative is None:
        negative, positive = negative_first(*label.classes[:2])
        choice = replace(choice, positive=positive, negative=negative)
    others = [column for column in free if column.candidate and column is not label]
    x = given.x or tuple(map(columns.index, _features(table, others, bool(counted))))
    return replace(choice, x=x)


def deserves_preview(table: Table) -> bool:
    """Whether there is more to choose than a label and one or two numeric features."""
    usable = [
        column
        for column in table.columns
        if column.candidate and (column.numeric or could_be_category(table, column, False))
    ]
    texts = [column for column in usable if not column.numeric]
    return len(usable) > 3 or len(texts) > 1 or any(each is not usable[-1] for each in texts)


def _label_merit(table: Table, column: Column) -> tuple[bool | int, ...]:
    count, name = len(column.classes), words(column.name)
    candidates = [each for each in table.columns if each.candidate] or [column]
    is_last = column is candidates[-1]
    # Dates and names hardly repeat, and labels do.
    repeats = 1 < count <= max(2, min(MOST_LABEL_CLASSES, table.row_count // 3))
    is_named = bool(_OUTCOME_NAME.fullmatch(name))
    return (
        column.candidate,
        repeats,
        is_named and (count == 2 or is_last),
        count == 2,
        not _TRAIT_NAME.fullmatch(name),
        is_last,
        is_yes_or_no(column.classes),
        not column.numeric,
        -table.columns.index(column),
    )


def _features(table: Table, others: list[Column], is_grouped: bool) -> list[Column]:
    varied = [column for column in others if len(column.classes) != 1]
    usable = [c for c in varied if c.numeric or could_be_category(table, c, is_grouped)]
    most = min(MAX_TERMS, MAX_CELLS // max(1, table.row_count))
    most_missing = MOST_MISSING_SHARE * table.row_count
    filled = [c for c in usable[: 2 * most] if summarize(c).missing <= most_missing] or usable
    numeric = [column for column in filled if column.numeric][:most]
    texts = [column for column in filled if not column.numeric]
    small = [column for column in texts if len(column.classes) <= MOST_SUGGESTED_LEVELS]
    terms = len(numeric) + sum(len(column.classes) - 1 for column in small)
    has_room = terms <= most and (is_grouped or terms * POINTS_FOR_A_TERM <= table.row_count)
    chosen = numeric + small if has_room else numeric or small[:2]
    return [column for column in filled if column in (chosen or texts[:1])]
