"""Scoring a second table, and writing it back with the results beside its own columns."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from engine.analysis.scoring.prediction import Predictions, predict
from engine.analysis.statistics.summarising import summarise
from engine.analysis.statistics.summary import Summary
from engine.files.spreadsheets import (
    Columns,
    all_as_text,
    class_texts,
    numbers,
    rule_cells,
    score_columns,
    write_csv,
)
from engine.maths.arrays import Ints
from engine.maths.model import Model
from engine.messages import InputError, Progress, no_progress, tr
from engine.problem.forms import is_defined, undefined
from engine.problem.problem import Problem
from engine.problem.terms import column_name
from engine.tables import Cases, Layout, read_cases
from engine.wording.names import rules_in_words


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
    given = layout or Layout()
    missing = (*names.missing, *given.missing)
    shared = Layout(encoding=given.encoding, decimal=given.decimal, missing=missing)
    needed = list(problem.settings.features)
    if with_spare:
        needed += {rule.column for rule in problem.settings.where}.difference(needed)
    if not names.from_table and needed == [0]:
        columns = columns[:1]
    cases = read_cases(path, columns, needed, shared, names.label_position, progress, with_spare)
    if with_spare:
        return cases
    notes = [str(each) for each in undefined_values(problem, cases, np.arange(cases.x.shape[1]))]
    if rules := [*filter(None, [rules_in_words(problem)]), *names.labelling.only]:
        note = tr("The model has seen only rows where {rules}.")
        notes.append(note.format(rules=tr(" and ").join(rules)))
    return replace(cases, notes=(*cases.notes, *notes))


def undefined_values(problem: Problem, cases: Cases, rows: Ints) -> Iterator[InputError]:
    """For each term, the first of these rows in which it has no value."""
    for place, form, *_ in problem.terms.inputs:
        values = cases.x[place, rows]
        if len(faulty := rows[~np.isnan(values) & ~is_defined(form, values)]):
            where = tr(" on line {line}").format(line=cases.table.lines[faulty[0]])
            value = float(cases.x[place, faulty[0]])
            yield undefined(place, form, value, problem.dataset.names.columns, where)


def score(
    problem: Problem, model: Model, cases: Cases, progress: Progress = no_progress
) -> Predictions:
    summary = summarise(problem, progress)
    return predict(problem, model, cases.x, summary if isinstance(summary, Summary) else None)


def remarks(predictions: Predictions) -> list[str]:
    """What a reader of these predictions should know."""
    counted = [
        (
            tr("Rows with no prediction, for a missing or unusable value: {count:,}."),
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
    rule, answers = rule_cells(problem), np.array(["no", "yes"], object)
    words = {
        "predicted": np.where(known, classes[predictions.label], ""),
        "outside_data": np.where(known, answers.take(predictions.is_outside), ""),
    }

    def blocks() -> Iterator[Columns]:
        part = slice(0, 0)
        for own in cases.blocks():
            part = slice(part.stop, part.stop + len(own[0]))
            progress(part.start / len(known))
            yield [
                *map(all_as_text, own),
                *(numbers(values[part]) for values in figures.values()),
                *(values[part].tolist() for values in words.values()),
                *([cell] * len(own[0]) for cell in rule.values()),
            ]

    header = list(cases.names)
    for name in (*figures, *words, *rule):
        while name in header:  # The table may have a z of its own, or earlier predictions.
            name += "_new"
        header.append(name)
    write_csv(path, header, blocks())
