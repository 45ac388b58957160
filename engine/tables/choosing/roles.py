"""Settle which columns are meant, or say what has to be chosen."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from engine.limits import MAX_CLASSES, MAX_LEVELS
from engine.messages import shortened, tr
from engine.tables.cells.classes import find_spelling
from engine.tables.cells.meaning import to_number
from engine.tables.cells.values import read_numbers
from engine.tables.choosing.counts import Grouping, restates
from engine.tables.choosing.grouping import find_grouping, refusal_to_ungroup
from engine.tables.choosing.likely_label import likeliest_label
from engine.tables.lookup import find_column
from engine.tables.reading.shape import NUMBERED_ROWS
from engine.tables.refusals import column_list, numbered_name, options
from engine.tables.table import ColumnChoice, NeedsChoice, Table, TableColumn

# With more rows than this, a text column that never repeats a value names its rows.
MOST_DISTINCT_ROWS = 12


@dataclass(frozen=True)
class Roles:
    label: TableColumn
    features: list[TableColumn]
    categories: list[TableColumn]
    references: list[tuple[TableColumn, str]]
    interactions: list[tuple[TableColumn, TableColumn]]
    grouping: Grouping | None
    reference_class: str | None = None


def choose_roles(table: Table, choice: ColumnChoice) -> Roles:
    find = partial(find_column, table)
    features = [find(wanted) for wanted in choice.x]
    categories = [find(wanted) for wanted in choice.categories]
    references = [(find(wanted), value) for wanted, value in choice.references]
    reference_class = None
    if choice.all_classes:  # The label may have a reference too.
        others = [column for column in table.columns if column.candidate and column not in features]
        likely = others[-1:] if choice.y is None else [find(choice.y)]
        reference_class = next((value for column, value in references if column in likely), None)
        references = [(column, value) for column, value in references if column not in likely]
        if reference_class is not None:
            choice = replace(choice, y=table.columns.index(likely[0]))
    interactions = [(find(first), find(second)) for first, second in choice.interactions]
    # To say how a column enters the model is to choose it.
    implied = [*categories, *(column for column, _ in references), *sum(interactions, ())]
    implied += [find(column) for column, *_ in choice.forms]
    implied = [column for column in dict.fromkeys(implied) if column not in features]
    grouping = given_grouping(table, choice)
    taken = [*features, *implied, *([grouping.column] if grouping else [])]
    free = [column for column in table.columns if column.candidate and column not in taken]

    label, doubt = guess_label(table, free, choice)
    for columns in ([*taken, label], *interactions):
        if twice := next((column for column in columns if columns.count(column) > 1), None):
            cause = tr("The column “{name}” is chosen twice.").format(name=shortened(twice.name))
            raise NeedsChoice(cause, column_list(table))
    if not (choice.x or grouping) and (found := guess_grouping(table, choice)):
        raise refusal_to_ungroup(*found)
    if doubt:
        raise doubt
    if not features:
        others = fit_to_be_features(table, free, label, grouping)
        defaults = _default_features(table, others, implied, grouping is not None)
        features = [column for column in table.columns if column in (*defaults, *implied)]
    features += [column for column in implied if column not in features]
    if not features:
        raise NeedsChoice(tr("No column is left to be a feature."), column_list(table))
    categories += [column for column in features if column.nominal]
    categories = [column for column in dict.fromkeys(categories) if column.numeric]
    return Roles(label, features, categories, references, interactions, grouping, reference_class)


def guess_grouping(table: Table, choice: ColumnChoice) -> tuple[TableColumn, Grouping] | None:
    """The label and the grouping of a table that looks grouped."""
    label = None if choice.y is None else find_column(table, choice.y)
    return find_grouping(
        table, label, has_classes=bool(choice.positive or choice.negative or choice.y_rule)
    )


def shown_names(table: Table, label: TableColumn) -> dict[TableColumn, str]:
    """Without a header, the label is y and the other columns are x₁, x₂, …"""
    if table.layout.header:
        return {column: column.name for column in table.columns}
    others = [column for column in table.columns if column is not label]
    return {label: "y"} | {column: numbered_name(n) for n, column in enumerate(others, 1)}


def could_be_category(table: Table, column: TableColumn, is_grouped: bool) -> bool:
    return 1 < len(column.classes) <= MAX_LEVELS and not names_each_row(table, column, is_grouped)


def names_each_row(table: Table, column: TableColumn, is_grouped: bool) -> bool:
    return not is_grouped and len(column.classes) == table.row_count > MOST_DISTINCT_ROWS


def given_grouping(table: Table, choice: ColumnChoice) -> Grouping | None:
    given = [Grouping(kind, find_column(table, at)) for kind, at in choice.counts.items()]
    if len(given) > 1:
        raise NeedsChoice(
            tr("Rows can be grouped in only one way."),
            tr("Give one of --count, --trials and --failures."),
        )
    if given and given[0].counts_successes and (choice.positive or choice.negative):
        raise NeedsChoice(
            tr("A label that counts successes has no classes to choose from."),
            tr("Leave out --positive and --negative."),
        )
    return given[0] if given else None


def guess_label(
    table: Table, free: list[TableColumn], choice: ColumnChoice
) -> tuple[TableColumn, NeedsChoice | None]:
    """The label, and a question unless it is the last column or the only one that could be."""
    if choice.y is not None:
        return find_column(table, choice.y), None
    if not free:
        return table.columns[-1], None
    if (grouping := given_grouping(table, choice)) and grouping.counts_successes:
        found = guess_grouping(table, choice)
        numeric = [column for column in free if column.numeric] or free
        return found[0] if found and found[0] in numeric else numeric[-1], None
    named = [name for name in (choice.positive, choice.negative) if name is not None]
    fitting = [
        column
        for column in free
        if all(find_spelling(column.classes, name, column.decimal) for name in named)
    ]
    label, last = likeliest_label(table, fitting or free), free[-1]
    two_valued = [column for column in fitting if len(column.classes) == 2]
    if not fitting:
        return last, None
    cause = tr("It is unclear which column is the label: “{name}” is the likeliest.")
    if label is not last and len(last.classes) == 1:
        cause = tr("The last column, “{last}”, has only one class; two are needed.")
    elif choice.all_classes and 2 < len(last.classes) <= MAX_CLASSES:
        return last, None
    elif label is last or [label] in (fitting, two_valued):
        return label, None
    advice = tr("Give {options}, or another column.").format(options=options("--y", label.name))
    return label, NeedsChoice(
        cause.format(name=shortened(label.name), last=shortened(last.name)),
        f"{advice} {column_list(table)}",
    )


def fit_to_be_features(
    table: Table, free: list[TableColumn], label: TableColumn, grouping: Grouping | None
) -> list[TableColumn]:
    """Without the label, what restates it, and a first column that numbers the rows."""
    others = [
        column
        for column in free
        if column is not label and not (grouping and restates(column, label, grouping))
    ]
    is_grouped = grouping is not None
    if any(c.numeric or could_be_category(table, c, is_grouped) for c in others[1:]):
        return others[1:] if numbers_rows(table, others[0]) else others
    return others


def numbers_rows(table: Table, column: TableColumn) -> bool:
    is_first = column is next((each for each in table.columns if each.candidate), None)
    if not (is_first and column.numeric and table.row_count >= NUMBERED_ROWS):
        return False
    if to_number(table.preview[0][table.columns.index(column)], column.decimal or ".") != 1:
        return False  # without reading the whole column
    # A row of another width is left out, and takes its number with it.
    steps = np.diff(read_numbers(column).numbers, prepend=0)
    is_counting = ((steps >= 1) & (steps % 1 == 0)).all()
    return bool(is_counting and steps.sum() <= table.row_count + len(table.misfit_lines))


def _default_features(
    table: Table, others: list[TableColumn], implied: list[TableColumn], is_grouped: bool
) -> list[TableColumn]:
    numeric = [column for column in others if column.numeric]
    if numeric or any(column.numeric for column in implied):
        return numeric
    texts = [column for column in others if could_be_category(table, column, is_grouped)]
    # With nothing to use, a column of text shows the user what is wrong.
    return texts or ([] if implied else others[:1])
