"""Scoring a second table, and writing it back with the results beside its own columns."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np

from engine.analysis.prediction import Predictions, predict
from engine.analysis.summary import Summary, summarise
from engine.files.spreadsheets import (
    BLOCK_ROWS,
    Columns,
    all_as_text,
    class_texts,
    numbers,
    rule_cells,
    score_columns,
    write_csv,
)
from engine.maths.model import Model
from engine.messages import Progress, no_progress, tr
from engine.problem.problem import Problem
from engine.problem.terms import column_name
from engine.tables import Cases, Layout, read_cases


def read_cases_for(
    problem: Problem,
    path: Path,
    layout: Layout | None = None,
    progress: Progress = no_progress,
    with_spare: bool = False,
) -> Cases:
    """`layout` holds the options that were given, and what they say of cells holds here too."""
    names = problem.dataset.names
    columns = [replace(each, name=column_name(names, n)) for n, each in enumerate(names.columns)]
    if not names.from_table and problem.settings.features == (0,):
        columns = columns[:1]
    given = layout or Layout()
    missing = (*names.missing, *given.missing)
    shared = Layout(encoding=given.encoding, decimal=given.decimal, missing=missing)
    needed = list(problem.settings.features)
    if with_spare:
        needed += {rule.column for rule in problem.settings.where}.difference(needed)
    return read_cases(path, columns, needed, shared, names.label_position, progress, with_spare)


def score(
    problem: Problem, model: Model, cases: Cases, progress: Progress = no_progress
) -> Predictions:
    summary = summarise(problem, progress) if problem.class_count == 2 else None
    return predict(problem, model, cases.x, summary if isinstance(summary, Summary) else None)


def remarks(predictions: Predictions) -> list[str]:
    """What a reader of these predictions should know."""
    counted = [
        (
            tr("Rows with no prediction, for a missing cell or an unknown level: {count:,}."),
            ~predictions.is_known,
        ),
        (
            tr("Rows outside the training data, where a prediction is a guess: {count:,}."),
            predictions.is_outside,
        ),
    ]
    return [text.format(count=np.count_nonzero(rows)) for text, rows in counted if rows.any()]


def write_predictions(
    problem: Problem,
    cases: Cases,
    predictions: Predictions,
    path: Path,
    progress: Progress = no_progress,
) -> None:
    figures = score_columns(problem, predictions.z, predictions.probability)
    if predictions.interval:
        figures["P_low"], figures["P_high"] = predictions.interval
    known, classes = predictions.is_known, class_texts(problem.dataset.names)
    words = {
        "predicted": np.where(known, classes[predictions.label], ""),
        "outside_data": np.where(known, np.where(predictions.is_outside, "yes", "no"), ""),
    }
    words |= {name: np.full(len(known), cell, object) for name, cell in rule_cells(problem).items()}

    def blocks() -> Iterator[Columns]:
        rows = cases.rows()
        for start in range(0, len(known), BLOCK_ROWS):
            progress(start / len(known))
            part = slice(start, start + BLOCK_ROWS)
            yield [
                *map(all_as_text, zip(*islice(rows, BLOCK_ROWS), strict=True)),
                *(numbers(values[part]) for values in figures.values()),
                *(values[part].tolist() for values in words.values()),
            ]

    header = list(cases.names)
    for name in (*figures, *words):
        while name in header:  # The table may have a z of its own, or earlier predictions.
            name += "_new"
        header.append(name)
    write_csv(path, header, blocks())
