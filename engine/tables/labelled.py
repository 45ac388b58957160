"""The classes of a second table's rows, read as those of the training table were."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from engine.labelling import Labelling
from engine.limits import MAX_ROWS
from engine.messages import InputError, listing, shortened, tr
from engine.tables.cases import Cases
from engine.tables.cells.classes import text_key
from engine.tables.cells.meaning import tidy
from engine.tables.cells.values import MISSING, UNLISTED, cells_of, read_cells, read_codes
from engine.tables.choosing.counts import Grouping, read_counts, read_tallies
from engine.tables.choosing.grouping import could_count, find_grouping
from engine.tables.choosing.roles import numbers_rows, shown_names
from engine.tables.choosing.shaping import RuleAnswers, ask, parts_of
from engine.tables.lookup import column_called
from engine.tables.reading.arff import count_of
from engine.tables.reading.totals import summary_rows
from engine.tables.refusals import column_list, too_large
from engine.tables.table import Indices, Mask, Numbers, Table, TableColumn


class NoLabel(InputError):
    pass


@dataclass(frozen=True, eq=False)
class Labelled:
    """A row that counts several cases is that many points."""

    rows: Indices  # of the table, for each point
    y: Indices  # each point's place among the classes
    is_total: Mask  # for each row
    is_left_out: Mask  # for each row: it has no class, or one that the model does not use
    notes: list[str]


def read_labels(
    cases: Cases, label: str, classes: Sequence[str], how: Labelling, known: Sequence[str]
) -> Labelled:
    """`known` are the names of the training table's other columns."""
    table = cases.table
    how, notes = _with_own_counts(cases, label, classes, how, known)
    is_total = _totals(table)
    is_case = ~is_total & ~np.isin(table.lines, table.misfit_lines)
    for rule in how.only:
        is_case &= _answers(cases, rule).meets
    if how.count_kind in ("trials", "failures"):
        times = _tallies(cases, label, classes, how)
    else:
        if how.rule:
            answers = _answers(cases, how.rule)
            is_swapped = classes[0] == how.rule
            codes = np.where(answers.is_known, answers.meets != is_swapped, MISSING)
        else:
            codes = _codes(table, _column(cases, label), classes, how, is_case)
        times = np.where(codes[:, None] < 0, np.nan, codes[:, None] == np.arange(len(classes)))
        if how.count_kind:
            times *= read_counts(table, _column(cases, how.count_name))[:, None]
    for row in np.flatnonzero(np.isin(table.lines, list(table.weights))):
        line = int(table.lines[row])
        times[row] *= count_of(table.weights[line], line)
    is_left_out = ~is_total & (~is_case | np.isnan(times).any(axis=1))
    times[is_total | is_left_out] = 0
    if np.minimum(times, 1e30).sum() > MAX_ROWS:
        raise too_large()
    points = np.repeat(np.arange(times.size), times.astype(np.int64).ravel())
    return Labelled(points // len(classes), points % len(classes), is_total, is_left_out, notes)


def cell_at(column: TableColumn, row: int) -> str:
    """To quote in a message."""
    return shortened(tidy(next(islice(read_cells(column), row, None))))


def _with_own_counts(
    cases: Cases, label: str, classes: Sequence[str], how: Labelling, known: Sequence[str]
) -> tuple[Labelling, list[str]]:
    """The training table may have had none, and work from earlier releases does not say."""
    table = cases.table
    if how.count_kind or not table.layout.header:
        return how, []
    labels = _column(cases, parts_of(how.rule)[0] if how.rule else label)
    taken = set(map(text_key, (labels.name, *known, *(parts_of(rule)[0] for rule in how.only))))
    others = [each for each in table.columns if each.candidate and text_key(each.name) not in taken]
    counts = [each for each in others if could_count(each) and not numbers_rows(table, each)]
    if not counts:
        return how, []
    has_classes = set(classes) != {"0", "1"} or set(labels.classes) == {"0", "1"}
    _, grouping = find_grouping(table, labels, has_classes) or (None, None)
    if grouping and grouping.column in counts and grouping.kind != "failures":
        name = grouping.column.name
        note = tr("Each row counts as often as its “{name}” says.").format(name=shortened(name))
        return how._replace(count_kind=grouping.kind, count_name=name), [note]
    note = tr("Each row counts once. These columns are not used: {columns}.")
    return how, [note.format(columns=listing(each.name for each in counts))]


def _totals(table: Table) -> Mask:
    """A table to predict keeps every row, even one that only sums up the others."""
    last_block = (cells_of(column.parts[-1]) for column in table.columns)
    rows = list(map(list, zip(*last_block, strict=True)))
    first = table.row_count - len(rows)
    is_total = np.zeros(table.row_count, bool)
    is_total[[first + row for row in summary_rows(rows, is_whole_table=not first)]] = True
    return is_total


def _column(cases: Cases, name: str) -> TableColumn:
    table = cases.table
    named = {column: column.name for column in table.columns if table.layout.header}
    if cases.unnamed_label:
        named = shown_names(table, cases.unnamed_label)
    if (found := column_called(name, named)) is None:
        message = tr("A test table needs its labels, and this one has no column “{name}”.")
        raise NoLabel(f"{message.format(name=shortened(name))} {column_list(table)}")
    return found


def _answers(cases: Cases, rule: str) -> RuleAnswers:
    name, relation, value = parts_of(rule)
    return ask(_column(cases, name), relation, value, strict=False)


def _codes(
    table: Table, column: TableColumn, classes: Sequence[str], how: Labelling, is_case: Mask
) -> Indices:
    codes = read_codes(column, [*classes, *how.left_out]).astype(np.int64)
    if how.rest in classes:
        codes[codes == UNLISTED] = classes.index(how.rest)
    if (is_new := is_case & (codes == UNLISTED)).any():
        row = int(is_new.argmax())
        message = tr(
            "“{value}” in the column “{name}” on line {line} is not one of the training table's "
            "classes: {classes}."
        )
        raise InputError(
            message.format(
                value=cell_at(column, row),
                name=shortened(column.name),
                line=table.lines[row],
                classes=listing(classes),
            )
        )
    return np.where(codes < len(classes), codes, MISSING)


def _tallies(cases: Cases, label: str, classes: Sequence[str], how: Labelling) -> Numbers:
    """For each row, how many there are of each class. The classes may have been swapped."""
    failure = how.count_name if how.count_kind == "failures" else "0"
    is_swapped = classes[1] == failure
    if how.count_kind == "failures":
        label = classes[0 if is_swapped else 1]
    counted = _column(cases, label)
    grouping = Grouping(how.count_kind, _column(cases, how.count_name))
    successes, failures = read_tallies(cases.table, counted, grouping)
    return np.column_stack([successes, failures] if is_swapped else [failures, successes])
