"""Points and history as CSV that Excel opens properly."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from time import perf_counter

import msgspec
import numpy as np
from numpy.typing import NDArray

from engine.analysis.scoring.pointwise import Pointwise
from engine.files.atomic import replacing
from engine.maths.arrays import Floats
from engine.maths.descent import advance
from engine.maths.features import Term, Terms
from engine.messages import Progress, no_progress
from engine.problem.dataset import Names
from engine.problem.problem import Problem
from engine.problem.terms import level_name
from engine.runs.run import Run
from engine.runs.snapshot import Snapshot

BLOCK_ROWS = 4_096
Columns = Sequence[Sequence[str]]
_SIGNED_NUMBER = r"\s*(?:[+-][\d.,]+(?:[eE][+-]?\d+)?%?|-)"
_PLAIN_DIGITS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")


def as_text(cell: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running the cell as a formula."""
    is_formula = re.match(r"\s*[=+\-@]", cell) and not re.fullmatch(_SIGNED_NUMBER, cell)
    return f"'{cell}" if is_formula else cell


def all_as_text(column: Sequence[str]) -> Sequence[str]:
    """One search clears a column that holds no formula, as nearly all do."""
    # Plain numbers are let through first, because that test is the quickest.
    suspect = rf"\x00(?!-?[0-9.]++\x00)(?!{_SIGNED_NUMBER}\x00)\s*[=+\-@]"
    joined = "\0".join(["", *column, ""])
    is_clear = joined.count("\0") == len(column) + 1 and not re.search(suspect, joined)
    return column if is_clear else [as_text(cell) for cell in column]


def class_texts(names: Names) -> NDArray[np.object_]:
    return np.array(list(map(as_text, names.class_words)), object)


def numbers(values: Floats) -> list[str]:
    """The shortest digits that read back exactly; many times quicker than `repr` on each."""
    return msgspec.json.encode(values.tolist())[1:-1].decode().replace("null", "").split(",")


def as_columns(rows: Sequence[Sequence[str]]) -> Columns:
    return list(zip(*rows, strict=True))


def delimited(columns: Columns, separator: str = ",") -> str:
    rows = zip(*columns, strict=True)
    every_cell = "".join(map("".join, columns))
    if len(columns) > 1 and not any(mark in every_cell for mark in f'{separator}"\r\n'):
        # With nothing to quote, joining takes a fifth of the csv module's time.
        return "\r\n".join([*map(separator.join, rows), ""])
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def cells(problem: Problem, column: int, values: Floats) -> list[str]:
    """A category's levels by name."""
    names = problem.dataset.names
    if not problem.terms.feature(column).is_category:
        return numbers(values)
    levels, places = np.unique(values, return_inverse=True)
    texts = [as_text(level_name(names, column, level)) for level in levels.tolist()]
    return [texts[place] for place in places.tolist()]


def score_columns(problem: Problem, z: Floats, f: Floats) -> dict[str, Floats]:
    return dict(zip(_score_headers(problem), np.vstack([z, f]), strict=True))


def _score_headers(problem: Problem) -> list[str]:
    if problem.class_count == 2:
        return ["z", "P(y=1)"]
    words = problem.dataset.names.class_words
    return [*(f"z({word})" for word in words), *(f"P(y={word})" for word in words)]


def rule_cells(problem: Problem) -> dict[str, str]:
    """What each row repeats, so that the file says how its classes were predicted."""
    if problem.class_count > 2:
        return {"multiclass": problem.settings.multiclass}
    return {
        "class 1": class_texts(problem.dataset.names)[1],
        "threshold": str(problem.settings.threshold),
    }


def write_points(snapshot: Snapshot, path: Path, progress: Progress = no_progress) -> None:
    problem, settings = snapshot.problem, snapshot.problem.settings
    points, names, held_out = problem.points, problem.dataset.names, problem.split.held_out
    classes, rule = class_texts(names), rule_cells(problem)

    def blocks() -> Iterator[Columns]:
        for start in range(0, len(points), BLOCK_ROWS):
            progress(start / len(points))
            part = slice(start, start + BLOCK_ROWS)
            each = Pointwise.of(snapshot.model, points.x[:, part], points.y[part], settings.loss)
            yield [
                *(cells(problem, column, each.x[column]) for column in settings.features),
                classes[each.y].tolist(),
                *map(numbers, (*score_columns(problem, each.z, each.f).values(), each.loss)),
                classes[each.predicted(settings.threshold)].tolist(),
                np.where(held_out[part], "hold-out", "training").tolist(),
                *([cell] * len(each.y) for cell in rule.values()),
            ]

    features = [
        names.columns[each.column].name or each.name.translate(_PLAIN_DIGITS)
        for each in problem.terms.features
    ]
    scores = _score_headers(problem)
    header = [*features, names.label or "y", *scores, "loss", "predicted", "set", *rule]
    write_csv(path, header, blocks())


def write_history(run: Run, path: Path, progress: Progress = no_progress) -> None:
    """Every step from 0, replayed exactly. A step with an edit shows the cost after it."""
    terms = _every_term(run)
    slots = {term: slot for slot, term in enumerate(terms)}
    scores = list(
        dict.fromkeys(name for each in run.segments for name in _score_names(each.dataset.names))
    )
    has_holdout = any(segment.settings.holds_out for segment in run.segments)

    def columns(problem: Problem, first: int, thetas: list[Floats], costs: list[float]) -> Columns:
        stacked, scaling = np.array(thetas), problem.objective.design.scaling
        rows = scaling.to_parameters(stacked).reshape(len(costs), problem.score_count, -1)
        parameters = np.full((len(costs), len(scores), len(terms) + 1), np.nan)
        used = [slots[term] for term in problem.terms.positions]
        for row, name in enumerate(_score_names(problem.dataset.names)):
            own = parameters[:, scores.index(name)]
            own[:] = 0
            own[:, [*used, -1]] = rows[:, row]
        values = [np.array(costs), *parameters.reshape(len(costs), -1).T]
        if has_holdout:
            holdout = problem.holdout_objective
            values.insert(1, holdout.costs(stacked) if holdout else np.full(len(costs), np.nan))
        return [list(map(str, range(first, first + len(costs)))), *map(numbers, values)]

    def blocks() -> Iterator[Columns]:
        lasts = [*(segment.step - 1 for segment in run.segments[1:]), run.step]
        problem = run.problem
        for segment, last in zip(run.segments, lasts, strict=True):
            problem = segment.problem(problem)
            objective, method = problem.objective, problem.settings.method
            if not objective.design.count:
                continue
            state = segment.first_state(objective)
            yield columns(problem, state.step, [state.theta], [state.cost])
            while state.step < last:
                progress(state.step / run.step)
                steps, pause = min(last - state.step, BLOCK_ROWS), perf_counter() + 0.1
                made = advance(objective, method, state, steps, pause)
                if made.blew_up:
                    break
                yield columns(problem, state.step + 1, made.thetas, made.costs)
                state = made.end

    weights = ["w"] if len(terms) == 1 else [f"w{n}" for n in range(1, len(terms) + 1)]
    # One or two numeric features have the order that the manual gives. Other terms need names.
    widest = max((segment.terms for segment in run.segments), key=lambda each: each.count)
    is_usual = len(widest.numeric_columns) == len(widest.features) <= 2 and not widest.is_shaped
    if widest.count < len(terms) or not is_usual:
        weights = [
            f"{weight} ({name})" for weight, name in zip(weights, terms.values(), strict=True)
        ]
    costs = ["cost", "holdout_cost"] if has_holdout else ["cost"]
    parameters = [name + score for score in scores for name in (*weights, "b")]
    write_csv(path, ["step", *costs, *parameters], blocks())


def _score_names(names: Names) -> list[str]:
    """What follows each weight's name. Its column is empty while the run has no such score."""
    return [""] if len(names.classes) == 2 else [f" [{word}]" for word in names.class_words]


def _every_term(run: Run) -> dict[Term, str]:
    """Each term that the run ever had, with its name. Those of its widest model come first."""
    used: list[Terms] = list(dict.fromkeys(segment.terms for segment in run.segments))
    named: dict[Term, str] = {}
    for terms in sorted(used, key=lambda terms: -terms.count):
        for term, name in zip(terms.positions, terms.names, strict=True):
            named.setdefault(term, name)
    return named


def write_rows(path: Path, rows: Sequence[list[str]]) -> None:
    """A small table, whose first row is its header."""
    write_csv(path, rows[0], iter([as_columns(rows[1:])]))


def write_csv(path: Path, header: list[str], blocks: Iterator[Columns]) -> None:
    with replacing(path) as file:
        # Excel reads UTF-8 only after a byte-order mark.
        file.write(delimited([[as_text(name)] for name in header]).encode("utf-8-sig"))
        for columns in blocks:
            file.write(delimited(columns).encode())
