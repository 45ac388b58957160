"""Settle which columns are meant, or say what has to be chosen."""

from dataclasses import dataclass

from engine.limits import MAX_LEVELS
from engine.messages import shortened, tr
from engine.tables.cells.classes import class_key, typed_keys
from engine.tables.cells.meaning import tidy
from engine.tables.choosing.grouping import Grouping, find_grouping, refusal_to_ungroup
from engine.tables.refusals import column_list, numbered_name
from engine.tables.table import ColumnChoice, NeedsChoice, Table, TableColumn, Wanted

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


def choose_roles(table: Table, choice: ColumnChoice) -> Roles:
    def find(wanted: Wanted) -> TableColumn:
        return find_column(table, wanted)

    features = [find(wanted) for wanted in choice.x]
    categories = [find(wanted) for wanted in choice.categories]
    references = [(find(wanted), value) for wanted, value in choice.references]
    interactions = [(find(first), find(second)) for first, second in choice.interactions]
    # To say how a column enters the model is to choose it.
    implied = [*categories, *(column for column, _ in references), *sum(interactions, ())]
    implied = [column for column in dict.fromkeys(implied) if column not in features]
    grouping = _given_grouping(table, choice)
    taken = [*features, *implied, *([grouping.column] if grouping else [])]
    free = [column for column in table.columns if column.candidate and column not in taken]

    label = _default_label(table, free, choice) if choice.y is None else find(choice.y)
    for columns in ([*taken, label], *interactions):
        if twice := next((column for column in columns if columns.count(column) > 1), None):
            cause = tr("The column “{name}” is chosen twice.").format(name=shortened(twice.name))
            raise NeedsChoice(cause, column_list(table))
    if not (choice.x or grouping) and (found := guess_grouping(table, choice)):
        raise refusal_to_ungroup(*found)
    if not features:
        others = [column for column in free if column is not label]
        defaults = _default_features(table, others, implied, grouping is not None)
        features = [column for column in table.columns if column in (*defaults, *implied)]
    features += [column for column in implied if column not in features]
    if not features:
        raise NeedsChoice(tr("No column is left to be a feature."), column_list(table))
    categories += [column for column in features if column.nominal]
    categories = [column for column in dict.fromkeys(categories) if column.numeric]
    return Roles(label, features, categories, references, interactions, grouping)


def guess_grouping(table: Table, choice: ColumnChoice) -> tuple[TableColumn, Grouping] | None:
    """The label and the grouping of a table that looks grouped."""
    label = None if choice.y is None else find_column(table, choice.y)
    return find_grouping(table, label, has_classes=bool(choice.positive or choice.negative))


def find_column(table: Table, wanted: Wanted) -> TableColumn:
    columns = table.columns
    if isinstance(wanted, int):
        matches = [column for index, column in enumerate(columns) if index == wanted]
    else:
        name = tidy(wanted)
        matches = (
            [column for column in columns if column.name == name]
            or [column for column in columns if column.name.casefold() == name.casefold()]
            or [column for number, column in enumerate(columns, 1) if str(number) == name]
        )
    if len(matches) != 1:
        raise NeedsChoice(
            tr("No single column is called “{name}”.").format(name=shortened(str(wanted))),
            tr("Give a name or a number.") + " " + column_list(table),
        )
    return matches[0]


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


def holds_class(column: TableColumn, typed: str) -> bool:
    keys = typed_keys([typed], column.decimal)
    return any(class_key(name, column.decimal) in keys for name in column.classes)


def _given_grouping(table: Table, choice: ColumnChoice) -> Grouping | None:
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


def _default_label(table: Table, free: list[TableColumn], choice: ColumnChoice) -> TableColumn:
    """The last column, or else the only one with two values."""
    if choice.trials is not None or choice.failures is not None:
        free = [column for column in free if column.numeric]
        return free[-1] if free else table.columns[-1]
    last = free[-1] if free else table.columns[-1]
    if named := [name for name in (choice.positive, choice.negative) if name is not None]:
        fitting = [each for each in free if all(holds_class(each, name) for name in named)]
        if last in fitting and not (last.numeric and len(last.classes) > MOST_DISTINCT_ROWS):
            return last
        if len(fitting) == 1:
            return fitting[0]
        free = fitting
    two_valued = [column for column in free if len(column.classes) == 2]
    return two_valued[0] if len(two_valued) == 1 and len(last.classes) != 1 else last


def _default_features(
    table: Table, others: list[TableColumn], implied: list[TableColumn], is_grouped: bool
) -> list[TableColumn]:
    numeric = [column for column in others if column.numeric]
    if numeric or any(column.numeric for column in implied):
        return numeric
    texts = [column for column in others if could_be_category(table, column, is_grouped)]
    # With nothing to use, a column of text shows the user what is wrong.
    return texts or ([] if implied else others[:1])
