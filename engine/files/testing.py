"""A second table that has labels: as the hold-out set, or to mark predictions against."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from engine.analysis.scoring.prediction import Predictions
from engine.files.predicting import read_cases_for, undefined_values
from engine.maths.arrays import Bools, Ints
from engine.maths.forms import PLAIN
from engine.messages import InputError, Progress, no_progress, shortened, tr
from engine.problem.dataset import Names
from engine.problem.holding_out import with_test_table, without_holdout
from engine.problem.problem import Problem
from engine.problem.rules import headings
from engine.tables import Cases, Layout
from engine.tables.cells.values import UNLISTED, read_codes
from engine.tables.labelled import Labelled, NoLabel, cell_at, read_labels
from engine.tables.refusals import note_on_lines
from engine.tables.table import Advised
from engine.wording.numbers import percent


class Tested(NamedTuple):
    problem: Problem
    rows_dropped: int
    notes: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Agreement:
    """Between a table's labels and the predictions for it."""

    classes: list[str]
    matrix: Ints  # a row for each true class, and a column for each predicted one

    @property
    def accuracy(self) -> float:
        return float(self.matrix.trace() / self.matrix.sum())

    @property
    def sentence(self) -> str:
        return tr("Accuracy {accuracy}: {right:,} of the {count:,} labelled cases.").format(
            accuracy=percent(self.accuracy), right=self.matrix.trace(), count=self.matrix.sum()
        )


def with_test_file(
    problem: Problem, path: Path, layout: Layout | None = None, progress: Progress = no_progress
) -> Tested:
    whole = without_holdout(problem)
    try:
        cases = read_cases_for(whole, path, layout, progress, with_spare=True)
        if cases.table.question and len(cases.table.sheets) > 1:
            raise InputError(tr("Several sheets hold a table. Save the test sheet by itself."))
        labelled = _labels(whole.dataset.names, cases)
        is_wanted = np.ones(cases.table.row_count, dtype=bool)
        for rule in whole.settings.where:
            is_wanted &= rule.holds(cases.x[rule.column]) | np.isnan(cases.x[rule.column])
        _require_scores(whole, cases, labelled.rows[is_wanted[labelled.rows]])
        _require_values(cases)
    except InputError as error:
        raise InputError(_about(path, error.text)) from error
    tested = with_test_table(problem, path.name, cases.x[:, labelled.rows], labelled.y)
    if not tested.split.held_out.any():
        raise InputError(_about(path, tr("No row has both a class and a value for each feature.")))
    is_dropped = labelled.is_left_out.copy()
    is_dropped[labelled.rows[~tested.points.complete[whole.dataset.size :]]] = True
    is_dropped &= is_wanted
    notes = (_about(path, note) for note in _notes(cases, labelled, is_dropped))
    return Tested(tested, int(is_dropped.sum()), tuple(notes))


def agreement(
    names: Names, cases: Cases, predictions: Predictions
) -> tuple[Agreement | None, list[str]]:
    """None for a table without labels. Faulty ones cost only the accuracy, and a note says why."""
    try:
        labelled = _labels(names, cases)
    except NoLabel:
        return None, []
    except InputError as error:
        return None, [tr("There is no accuracy: {reason}").format(reason=error)]
    count, is_known = len(names.classes), predictions.is_known[labelled.rows]
    pairs = (labelled.y * count + predictions.label[labelled.rows])[is_known]
    matrix = np.bincount(pairs, minlength=count**2).reshape(count, count)
    return Agreement(names.class_words, matrix) if len(pairs) else None, labelled.notes


def _about(path: Path, text: str) -> str:
    """Without advice, whose options are for the training table."""
    return f"{shortened(path.name)}: {text.cause if isinstance(text, Advised) else text}"


def _labels(names: Names, cases: Cases) -> Labelled:
    known = headings(names.columns) + [column.name for column in cases.found.values()]
    return read_labels(cases, names.label or "y", names.class_words, names.labelling, known)


def _require_scores(problem: Problem, cases: Cases, rows: Ints) -> None:
    """Refuses a new level, and a value such as 0 under a logarithm."""
    settings, columns = problem.settings, problem.dataset.names.columns
    for place in settings.features:
        cells, values, forms = cases.found[place], cases.x[place, rows], settings.forms_of(place)
        is_new = np.zeros(len(rows), dtype=bool)
        if levels := columns[place].levels:
            is_new |= read_codes(cells, levels)[rows] == UNLISTED
        if (levels or place in settings.categories) and PLAIN in forms:
            is_new |= ~np.isnan(values) & ~np.isin(values, problem.points.levels(place))
        if len(faulty := rows[is_new]):
            message = tr(
                "“{value}” in the column “{name}” on line {line} is a level that no training "
                "point has."
            )
            value, line = cell_at(cells, int(faulty[0])), cases.table.lines[faulty[0]]
            raise InputError(message.format(value=value, name=shortened(cells.name), line=line))
    for refusal in undefined_values(problem, cases, rows):
        raise refusal


def _require_values(cases: Cases) -> None:
    for place, column in cases.found.items():
        if np.isnan(cases.x[place]).all():
            cause = tr("The column “{name}” has no value that the model can use.")
            raise InputError(" ".join([cause.format(name=shortened(column.name)), *cases.notes]))


def _notes(cases: Cases, labelled: Labelled, is_dropped: Bools) -> Iterator[str]:
    yield from cases.notes if is_dropped.any() else cases.table.notes
    yield from labelled.notes
    for sentence, rows in (
        (tr("Lines skipped as totals or averages: {count} (lines: {lines})."), labelled.is_total),
        (
            tr("Rows left out for lack of a usable class or feature: {count} (lines: {lines})."),
            is_dropped,
        ),
    ):
        yield from note_on_lines(sentence, cases.table.lines[rows])
