"""Turn the chosen columns of a Table into points, and report every row that is left out."""

from collections.abc import Callable, Iterator
from itertools import count

import numpy as np
from numpy.typing import NDArray

from engine.limits import MAX_COORDINATE
from engine.messages import InputError, Progress, no_progress, tr
from engine.tables.cells import JOINT, class_key, is_missing, is_no_value, plain, tidy, to_number
from engine.tables.choice import choose_classes, choose_columns, possible_classes
from engine.tables.model import Choice, Column, NeedsChoice, Selection, Table
from engine.tables.numbers import THOUSANDS_MARK, to_numbers
from engine.tables.wording import first_lines, listing, shorten

DEFAULTS = Choice()
# A label's code is its index in the classes, or one of these.
MISSING, UNLISTED = -1, -2

Mask = NDArray[np.bool_]


def select(table: Table, choice: Choice = DEFAULTS, progress: Progress = no_progress) -> Selection:
    # An index comes from a preview of this very table, which answers the question.
    if table.question and not isinstance(choice.y, int):
        raise NeedsChoice(table.question)
    features, label = choose_columns(table, choice)
    classes = possible_classes(table, label, choice)

    blocks_done = count(1)

    def tick() -> None:
        progress(next(blocks_done) / (len(label.packed) * (len(features) + 1)))

    codes = _read_labels(label, classes, tick)
    x = np.empty((len(features), table.row_count))
    has_text = np.zeros(table.row_count, bool)
    texts = [
        _read_feature(column, values, has_text, tick)
        for column, values in zip(features, x, strict=True)
    ]
    has_gap = ~has_text & ((codes == MISSING) | ~np.isfinite(x).all(axis=0))
    usable = ~has_text & ~has_gap

    counts = np.bincount(codes[usable & (codes >= 0)], minlength=len(classes))
    present = [name for name, rows in zip(classes, counts, strict=True) if rows]
    if not present:
        raise InputError(tr("No row has both a class and a number for each feature."))
    negative, positive = choose_classes(table, label, present, choice)
    y = codes == classes.index(positive)
    kept = usable & (y | (codes == classes.index(negative)))
    for column, values in zip(features, x, strict=True):
        _require_in_range(table, column, values, kept)

    notes = (
        *table.notes,
        *_assumptions(table, choice, features, label),
        *_rows_left_out(table, has_gap, has_text, usable & ~kept, next(filter(None, texts), "")),
    )
    if table.layout.header:
        feature_names, label_name = tuple(column.name for column in features), label.name
    else:
        feature_names, label_name = ("x₁", "x₂")[: len(features)], "y"
    return Selection(
        x=x if kept.all() else x.compress(kept, axis=1),
        y=y[kept],
        feature_names=feature_names,
        label_name=label_name,
        class_names=(negative, positive),
        rows_dropped=int(np.count_nonzero(~kept)) + len(table.misfit_lines),
        notes=notes,
    )


def _read_labels(
    label: Column, classes: tuple[str, ...], tick: Callable[[], None]
) -> NDArray[np.int8]:
    by_key = {class_key(name, label.decimal): code for code, name in enumerate(classes)}
    blocks = []
    for packed in label.packed:
        cells = packed.split(JOINT)
        by_spelling = {
            cell: MISSING
            if is_missing(cell)
            else by_key.get(class_key(cell, label.decimal), UNLISTED)
            for cell in set(cells)
        }
        blocks.append(np.fromiter(map(by_spelling.__getitem__, cells), np.int8, len(cells)))
        tick()
    return np.concatenate(blocks)


def _read_feature(
    column: Column, values: NDArray[np.float64], has_text: Mask, tick: Callable[[], None]
) -> str:
    """Fill `values`, mark the rows with text in place of their number, and return one such text."""
    start, example = 0, ""
    for packed in column.packed:
        block = to_numbers(packed, column.decimal or ".")
        values[start : start + len(block)] = block
        if gaps := np.flatnonzero(np.isnan(block)).tolist():
            cells = packed.split(JOINT)
            if rows := [row for row in gaps if not is_no_value(cells[row])]:
                has_text[start:][rows] = True
                example = example or cells[rows[0]]
        start += len(block)
        tick()
    return shorten(tidy(example))


def _require_in_range(
    table: Table, column: Column, values: NDArray[np.float64], kept: Mask
) -> None:
    beyond = np.flatnonzero(kept & (np.abs(values) > MAX_COORDINATE))
    if beyond.size:
        raise InputError(
            tr(
                "The value {value} in the column “{name}” on line {line} is too large: "
                "the limit is ±{limit}."
            ).format(
                value=values[beyond[0]],
                name=shorten(column.name),
                line=table.lines[beyond[0]],
                limit=MAX_COORDINATE,
            )
        )


def _assumptions(
    table: Table, choice: Choice, features: list[Column], label: Column
) -> Iterator[str]:
    unused = [c.name for c in table.columns if c not in (*features, label)]
    if unused and not choice.x:
        yield tr("Columns that are not used: {columns}.").format(columns=listing(unused))
    for column in features:
        decimal = column.decimal or "."
        if THOUSANDS_MARK[decimal] in column.example:
            number = to_number(column.example, decimal)
            if np.isfinite(number):
                yield tr("In the column “{name}”, “{value}” is read as {number}.").format(
                    name=shorten(column.name),
                    value=shorten(tidy(column.example)),
                    number=plain(number, "."),
                )


def _rows_left_out(
    table: Table, has_gap: Mask, has_text: Mask, other_class: Mask, text: str
) -> Iterator[str]:
    for sentence, lines in (
        (
            tr("Rows left out for a missing or non-finite cell: {count} (lines: {lines})."),
            table.lines[has_gap],
        ),
        (
            tr("Rows left out for a non-number such as “{value}”: {count} (lines: {lines})."),
            table.lines[has_text],
        ),
        (
            tr("Rows left out for too few or too many cells: {count} (lines: {lines})."),
            table.misfit_lines,
        ),
        (
            tr("Rows left out for being of another class: {count} (lines: {lines})."),
            table.lines[other_class],
        ),
    ):
        if len(lines):
            yield sentence.format(count=len(lines), lines=first_lines(lines), value=text)
