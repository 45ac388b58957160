"""Settle which columns and classes are meant, or say what has to be chosen."""

import re
from collections.abc import Sequence

from engine.messages import InputError, tr
from engine.tables.cells import class_key, tidy
from engine.tables.model import Choice, Column, NeedsChoice, Table
from engine.tables.wording import listing, shorten

MAX_FEATURES = 2
_ID_NAME = re.compile(r"(.*[ _.])?id|no\.?|#|index|obs|编号|序号|学号", re.IGNORECASE)


def choose_columns(table: Table, choice: Choice) -> tuple[list[Column], Column]:
    """The features and the label."""
    features = [_find_column(table, wanted) for wanted in choice.x]
    others = [column for column in table.columns if column.candidate and column not in features]
    if choice.y is not None:
        label = _find_column(table, choice.y)
    else:
        label = others[-1] if others else table.columns[-1]
    for column in features:
        if [*features, label].count(column) > 1:
            raise NeedsChoice(
                tr("The column “{name}” is chosen twice. The columns are: {columns}.").format(
                    name=shorten(column.name), columns=_numbered(table)
                )
            )
    if not features:
        others = [column for column in others if column is not label]
        # With no numbers to use, a column of text shows the user what is wrong.
        features = [column for column in others if column.numeric] or others[:1]
    if not 1 <= len(features) <= MAX_FEATURES:
        raise NeedsChoice(
            tr(
                "Choose one or two features with --x and the label with --y. "
                "The columns are: {columns}."
            ).format(columns=_numbered(table))
        )
    for column in features:
        _require_numbers(table, column)
    return features, label


def choose_classes(
    table: Table, label: Column, present: Sequence[str], choice: Choice
) -> tuple[str, str]:
    """Class 0 and class 1, out of those `present` in the rows that can be used."""
    negative, positive = (
        None if wanted is None else _find_class(label, present, wanted)
        for wanted in (choice.negative, choice.positive)
    )
    if len(present) == 1:
        # If the label was only the default, another column may do.
        refusal = NeedsChoice if choice.y is None and len(table.columns) > 2 else InputError
        raise refusal(
            tr(
                "The usable rows have only one class in the column “{name}”, “{value}”; "
                "two are needed."
            ).format(name=shorten(label.name), value=shorten(present[0]))
        )
    if positive is not None and positive == negative:
        raise NeedsChoice(
            tr("“{value}” cannot be both class 0 and class 1.").format(value=shorten(positive))
        )
    if negative is not None and positive is not None:
        return negative, positive
    if len(present) > 2:
        raise NeedsChoice(
            tr(
                "The column “{name}” has {count} classes: {classes}. Choose two with --positive "
                "and --negative, or another label with --y. The columns are: {columns}."
            ).format(
                name=shorten(label.name),
                count=len(present),
                classes=listing(present),
                columns=_numbered(table),
            )
        )
    first, second = present
    return (second, first) if positive == first or negative == second else (first, second)


def possible_classes(table: Table, label: Column, choice: Choice) -> tuple[str, ...]:
    """The classes to look for. Of a column with very many, only the two that were asked for."""
    if label.classes:
        return label.classes
    if choice.negative is not None and choice.positive is not None:
        return tidy(choice.negative), tidy(choice.positive)
    raise NeedsChoice(
        tr(
            "The column “{name}” is empty or has too many different values to be the label. "
            "Choose the label with --y. The columns are: {columns}."
        ).format(name=shorten(label.name), columns=_numbered(table))
    )


def suggest(table: Table) -> Choice:
    """A first guess for the preview, which the user then corrects."""
    columns = table.columns

    def label_merit(index: int) -> tuple[bool, bool, bool, bool, int]:
        column = columns[index]
        count = len(column.classes)
        # Dates and names hardly repeat, and labels do.
        repeats = 1 < count <= max(2, table.row_count // 3)
        return column.candidate, repeats, count == 2, count > 2 and not column.numeric, index

    y = max(range(len(columns)), key=label_merit)
    numeric = [i for i, c in enumerate(columns) if c.candidate and c.numeric and i != y]
    measured = [index for index in numeric if not _ID_NAME.fullmatch(columns[index].name)]
    # Measurements make a better picture than flags and constants.
    ranked = sorted(measured or numeric, key=lambda index: len(columns[index].classes) in (1, 2))
    x = tuple(sorted(ranked[:MAX_FEATURES]))
    classes = columns[y].classes
    if len(classes) < 2:
        return Choice(x, y)
    return Choice(x, y, positive=classes[1], negative=classes[0])


def _find_column(table: Table, wanted: str | int) -> Column:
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
            tr(
                "No single column is called “{name}”. Give --x or --y a name or a number. "
                "The columns are: {columns}."
            ).format(name=shorten(str(wanted)), columns=_numbered(table))
        )
    return matches[0]


def _find_class(label: Column, present: Sequence[str], wanted: str) -> str:
    # On the command line, 1.0 has a point even if the file has decimal commas.
    keys = class_key(wanted, label.decimal), class_key(wanted, ".")
    for name in present:
        if class_key(name, label.decimal) in keys:
            return name
    raise NeedsChoice(
        tr(
            "No usable row has the class “{value}” in the column “{name}”. "
            "Give --positive and --negative from: {classes}."
        ).format(value=shorten(wanted), name=shorten(label.name), classes=listing(present))
    )


def _require_numbers(table: Table, column: Column) -> None:
    name, example = shorten(column.name), shorten(tidy(column.example))
    if not column.numeric:
        raise NeedsChoice(
            tr(
                "The column “{name}” is not numeric: it has cells such as “{value}”. "
                "Choose the features with --x. The columns are: {columns}."
            ).format(name=name, value=example, columns=_numbered(table))
        )
    if column.decimal is None:
        raise NeedsChoice(
            tr(
                "In the column “{name}”, it is unclear whether the mark in “{value}” starts the "
                "decimals. Give the decimal mark with --decimal . or --decimal ,"
            ).format(name=name, value=example)
        )


def _numbered(table: Table) -> str:
    return listing(f"({number}) {column.name}" for number, column in enumerate(table.columns, 1))
