"""Settle which values of the label are the classes, and in what order."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from engine.limits import MAX_CLASSES
from engine.messages import InputError, listing, shortened, tr
from engine.tables.cells.classes import find_spelling, negative_first, only_order_decides
from engine.tables.cells.meaning import tidy
from engine.tables.cells.values import MISSING, UNLISTED, Codes
from engine.tables.choosing.spellings import require_distinct
from engine.tables.refusals import column_list, first_lines, options
from engine.tables.table import (
    Advised,
    ColumnChoice,
    Indices,
    Mask,
    NeedsChoice,
    Table,
    TableColumn,
)

# A class with no more points than this is usually a slip of the keyboard.
RARE = 2


def possible_classes(table: Table, label: TableColumn, choice: ColumnChoice) -> tuple[str, ...]:
    """The classes to look for. Of a column with very many, only those that were asked for."""
    if choice.against_rest and (choice.positive is None or choice.negative is not None):
        raise NeedsChoice(
            tr("One class against the rest needs class 1, and no class 0."),
            tr("Give --against-rest with --positive, and without --negative."),
        )
    require_distinct(label)
    if label.classes:
        return label.classes
    if choice.positive is not None and (choice.negative is not None or choice.against_rest):
        return tuple(tidy(name) for name in (choice.negative, choice.positive) if name is not None)
    if choice.all_classes and (label.example or label.numeric):
        raise _too_many_classes(table, label)
    cause = tr("The column “{name}” is empty or has too many different values to be the label.")
    raise _not_a_label(table, cause.format(name=shortened(label.name)))


def split_classes(
    table: Table,
    label: TableColumn,
    classes: Sequence[str],
    codes: Codes,
    usable: Mask,
    choice: ColumnChoice,
) -> tuple[Indices, tuple[str, ...]]:
    """Each row's class, or −1 for none, and the classes' names. Only `usable` rows have a say."""
    counts = np.bincount(codes[usable & (codes >= 0)], minlength=len(classes))
    present = [name for name, rows in zip(classes, counts, strict=True) if rows]
    if not present:
        raise InputError(tr("No row has both a class and a value for each feature."))
    negative = find_class(label, present, choice.negative)
    positive = find_class(label, present, choice.positive)
    has_many = len(present) > 2 or bool((usable & (codes == UNLISTED)).any())
    if positive is not None and choice.against_rest and has_many:
        labels = np.where(codes == MISSING, -1, codes == classes.index(positive))
        return labels, (tr("not {name}").format(name=positive), positive)
    if choice.all_classes and has_many and positive is None and negative is None:
        if len(present) > MAX_CLASSES:
            raise _too_many_classes(table, label)
        names = tuple(present)
    else:
        names = _two_classes(table, label, present, negative, positive)
    labels = np.full(len(codes), -1)
    for number, name in enumerate(names):
        labels[codes == classes.index(name)] = number
    return labels, names


def _too_many_classes(table: Table, label: TableColumn) -> NeedsChoice:
    cause = tr("The column “{name}” has more than {most} classes, which is the limit.")
    return _not_a_label(table, cause.format(name=shortened(label.name), most=MAX_CLASSES))


def _not_a_label(table: Table, cause: str) -> NeedsChoice:
    return NeedsChoice(cause, tr("Choose the label with --y.") + " " + column_list(table))


def _two_classes(
    table: Table,
    label: TableColumn,
    present: Sequence[str],
    negative: str | None,
    positive: str | None,
) -> tuple[str, str]:
    if len(present) == 1:
        raise NeedsChoice(
            tr(
                "The usable rows have only one class in the column “{name}”, “{value}”; "
                "two are needed."
            ).format(name=shortened(label.name), value=shortened(present[0]))
        )
    if positive is not None and positive == negative:
        raise NeedsChoice(
            tr("“{value}” cannot be both class 0 and class 1.").format(value=shortened(positive))
        )
    if negative is not None and positive is not None:
        return negative, positive
    if len(present) > 2:
        advice = tr(
            "Keep them all with --multiclass softmax; or choose two with --positive and "
            "--negative, one with --positive and --against-rest, or another label with --y."
        )
        raise NeedsChoice(
            tr("The column “{name}” has {count} classes: {classes}.").format(
                name=shortened(label.name), count=len(present), classes=listing(present)
            ),
            f"{advice} {column_list(table)}",
        )
    first, second = negative_first(*present)
    return (second, first) if positive == first or negative == second else (first, second)


def rare_class_notes(names: Sequence[str], y: NDArray[np.uint8], lines: Indices) -> Iterator[str]:
    """Of three or more classes. `lines` says where in the file each point is."""
    for label, count in enumerate(np.bincount(y).tolist()):
        if count <= RARE:
            note = tr(
                "Very few rows have the class “{name}” (lines: {lines}). Is it a typing slip?"
            )
            found = first_lines(np.unique(lines[y == label]))
            yield note.format(name=shortened(names[label]), lines=found)


def class_notes(names: tuple[str, ...], choice: ColumnChoice) -> Iterator[str]:
    is_given = choice.positive or choice.negative or choice.y_rule or choice.failures is not None
    if len(names) == 2 and not is_given and only_order_decides(*names):
        yield Advised(
            tr("The table does not say which class is 1; “{name}” is taken.").format(
                name=shortened(names[1])
            ),
            tr("For the other, give {options}.").format(options=options("--positive", names[0])),
            tr("For the other, choose Edit > Swap the classes."),
        )


def find_class(label: TableColumn, present: Sequence[str], wanted: str | None) -> str | None:
    if wanted is None:
        return None
    if (name := find_spelling(present, wanted, label.decimal)) is not None:
        return name
    raise NeedsChoice(
        tr("No usable row has the class “{value}” in the column “{name}”.").format(
            value=shortened(wanted), name=shortened(label.name)
        ),
        tr("Give --positive and --negative from: {classes}.").format(classes=listing(present)),
    )
