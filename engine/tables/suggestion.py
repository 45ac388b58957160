"""A first guess at what to predict from what, for the preview. The user then corrects it."""

import re
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from engine.limits import MAX_CELLS, MAX_TERMS
from engine.tables.choice import could_be_category, find_column, guess_grouping
from engine.tables.classes import is_yes_or_no, negative_first
from engine.tables.columns import words
from engine.tables.labels import find_class
from engine.tables.model import DEFAULTS, Choice, Column, Table, Wanted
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


def suggest(table: Table, given: Choice = DEFAULTS) -> Choice:
    """`given`, with columns as indices, and with whatever it leaves open filled in."""
    columns = table.columns
    choice = _with_indices(table, given)
    if not (choice.x or choice.counts) and (found := guess_grouping(table, choice)):
        label, grouping = found
        choice = replace(choice, y=columns.index(label))
        choice = choice.grouped(grouping.kind, columns.index(grouping.column))
    taken = (*choice.counts.values(), *choice.x)
    free = [column for index, column in enumerate(columns) if index not in taken] or list(columns)
    if choice.y is None:
        label = max(free, key=lambda column: _label_merit(table, column))
    else:
        label = find_column(table, choice.y)
    others = [column for column in free if column.candidate and column is not label]
    x = choice.x or tuple(map(columns.index, _features(table, others, bool(choice.counts))))
    choice = replace(choice, x=x, y=columns.index(label))
    if choice.trials is None and choice.failures is None and len(label.classes) > 1:
        return _with_classes(choice, label)
    return choice


def _with_indices(table: Table, choice: Choice) -> Choice:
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


def _with_classes(choice: Choice, label: Column) -> Choice:
    """Both classes, as the label spells them."""
    negative, positive = (
        None if typed is None else find_class(label, label.classes, typed)
        for typed in (choice.negative, choice.positive)
    )
    rest = [name for name in label.classes if name not in (negative, positive)]
    if positive is None and negative is None:
        negative, positive = negative_first(*rest[:2])
    if choice.against_rest:
        return replace(choice, positive=positive or rest[0], negative=None)
    return replace(choice, positive=positive or rest[0], negative=negative or rest[0])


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
