"""Points and history as CSV that Excel opens properly."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from time import perf_counter

import msgspec
import numpy as np

from engine.analysis.pointwise import Pointwise
from engine.files.atomic import replacing
from engine.maths.arrays import Floats
from engine.maths.descent import State, advance
from engine.maths.features import exponents, parameter_names
from engine.maths.model import logit
from engine.messages import Progress, no_progress
from engine.runs.run import Run, Segment
from engine.runs.snapshot import Snapshot
from engine.wording import feature_names

BLOCK_ROWS = 4_096
Columns = Sequence[Sequence[object]]
_PLAIN_DIGITS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")


def as_text(cell: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running the cell as a formula."""
    is_formula = re.match(r"\s*[=+\-@]", cell) and not re.fullmatch(r"[+-]?\d+(\.\d+)?", cell)
    return f"'{cell}" if is_formula else cell


def numbers(values: Floats) -> list[str]:
    """The shortest digits that read back exactly; many times quicker than `repr` on each."""
    return msgspec.json.encode(values.tolist())[1:-1].decode().replace("null", "").split(",")


def delimited(columns: Columns, separator: str = ",") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(zip(*columns, strict=True))
    return text.getvalue()


def write_points(snapshot: Snapshot, path: Path, progress: Progress = no_progress) -> None:
    problem, settings = snapshot.problem, snapshot.problem.settings
    points, names, held = problem.dataset.points, problem.dataset.names, problem.split.held
    classes = np.array([as_text(name or str(n)) for n, name in enumerate(names.classes)], object)

    def blocks() -> Iterator[Columns]:
        for start in range(0, len(points), BLOCK_ROWS):
            progress(start / len(points))
            part = slice(start, start + BLOCK_ROWS)
            each = Pointwise.of(snapshot.model, points.x[:, part], points.y[part], settings.loss)
            yield [
                *map(numbers, each.x[: settings.features]),
                classes[each.y.astype(int)].tolist(),
                *map(numbers, (each.z, each.f, each.loss)),
                classes[(each.z >= logit(settings.threshold)).astype(int)].tolist(),
                np.where(held[part], "hold-out", "training").tolist(),
            ]

    features = [
        name if own else name.translate(_PLAIN_DIGITS)
        for name, own in zip(feature_names(names, settings.features), names.features, strict=False)
    ]
    header = [*features, names.label or "y", "z", "P(y=1)", "loss", "predicted", "set"]
    _write(path, header, blocks())


def write_history(run: Run, path: Path, progress: Progress = no_progress) -> None:
    """Every step from 0, replayed exactly. A step with an edit shows the cost after it."""
    widest = max((s.problem.settings for s in run.segments), key=lambda s: s.terms)
    degree = max(segment.problem.settings.degree for segment in run.segments)
    terms = widest.features, degree
    has_holdout = any(segment.problem.settings.holdout for segment in run.segments)

    def columns(segment: Segment, first: int, thetas: list[Floats], costs: list[float]) -> Columns:
        problem, stacked = segment.problem, np.array(thetas)
        parameters = np.zeros((len(costs), len(parameter_names(*terms))))
        slots = [exponents(*terms).index(term) for term in exponents(*problem.settings.terms)]
        parameters[:, [*slots, -1]] = problem.objective().design.scaling.to_parameters(stacked)
        held = problem.holdout_objective()
        holdout_costs = held.costs(stacked) if held else np.full(len(costs), np.nan)
        values = [np.array(costs), *([holdout_costs] if has_holdout else []), *parameters.T]
        return [range(first, first + len(costs)), *map(numbers, values)]

    def blocks() -> Iterator[Columns]:
        lasts = [*(segment.step - 1 for segment in run.segments[1:]), run.step]
        for segment, last in zip(run.segments, lasts, strict=True):
            problem = segment.problem
            if not problem.objective().design.count:
                continue
            state: State = segment.first_state()
            yield columns(segment, state.step, [state.theta], [state.cost])
            while state.step < last:
                progress(state.step / run.step)
                steps, pause = min(last - state.step, BLOCK_ROWS), perf_counter() + 0.1
                made = advance(problem.objective(), problem.settings, state, steps, pause)
                if made.blew_up:
                    break
                yield columns(segment, state.step + 1, made.thetas, made.costs)
                state = made.end

    weights = [name.translate(_PLAIN_DIGITS) for name in parameter_names(*terms)]
    _write(path, ["step", "cost", *(["holdout_cost"] if has_holdout else []), *weights], blocks())


def _write(path: Path, header: list[str], blocks: Iterator[Columns]) -> None:
    with replacing(path) as file:
        # Excel reads UTF-8 only after a byte-order mark.
        file.write(delimited([[as_text(name)] for name in header]).encode("utf-8-sig"))
        for columns in blocks:
            file.write(delimited(columns).encode())
