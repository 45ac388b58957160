"""A `.logitlab` file to a workspace."""

import json
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import msgspec
import numpy as np

from engine import limits
from engine.files import schema
from engine.maths.arrays import Floats
from engine.maths.descent import State
from engine.maths.features import exponents
from engine.maths.model import Model
from engine.maths.optimizers import OPTIMIZERS
from engine.messages import InputError, Progress, no_progress, tr
from engine.problem.dataset import Dataset, Patch
from engine.problem.problem import Problem
from engine.problem.settings import Settings
from engine.runs.comparing import Pin
from engine.runs.run import Run, Segment
from engine.runs.trace import Trace
from engine.runs.training import WIDEST_SPACING
from engine.runs.workspace import Workspace


def open_saved(path: Path, progress: Progress = no_progress) -> Workspace:
    try:
        if path.stat().st_size > limits.MAX_FILE_BYTES:
            raise OSError(0, tr("it is larger than 500 MB"))
        parsed = json.loads(path.read_bytes())
        progress(0.4)
        version = msgspec.convert(parsed, schema.Header).version
        if version <= schema.VERSION:
            saved = msgspec.convert(parsed, schema.SavedFile)
            del parsed
            progress(0.8)
            return _workspace(saved)
    except OSError as error:
        message = tr("Could not read “{name}”: {reason}.")
        raise InputError(message.format(name=path.name, reason=error.strerror)) from error
    except (ValueError, IndexError, RecursionError, msgspec.MsgspecError, InputError) as error:
        message = tr("“{name}” is damaged, or is not a Logit Lab file ({reason}).")
        raise InputError(message.format(name=path.name, reason=str(error)[:200])) from error
    message = tr("“{name}” was saved by a newer Logit Lab (format {version}). Update to open it.")
    raise InputError(message.format(name=path.name, version=version))


def _require(holds: object, what: str) -> None:
    if not holds:
        raise ValueError(what)


def _workspace(saved: schema.SavedFile) -> Workspace:
    datasets: list[Dataset] = []
    for each in saved.datasets:
        datasets.append(_dataset(each, datasets))
    run = _run(saved.run, datasets, saved.settings)
    pins = (Pin(_run(p.run, datasets, saved.settings), p.colour, p.racing) for p in saved.pins)
    _require(saved.cursor is None or saved.cursor < run.step, "the cursor is past the last step")
    return Workspace(run, saved.view, tuple(pins), saved.cursor)


def _dataset(saved: schema.SavedDataset, earlier: list[Dataset]) -> Dataset:
    msgspec.json.encode(saved.names)  # JSON can spell half a character, which no file can hold.
    y = saved.y.values(-1, dtype="u1") != 0
    x, alive = saved.x.values(2, len(y)), saved.alive.values(len(y), dtype="u1") != 0
    _require((np.abs(x) <= limits.MAX_COORDINATE).all(), "a coordinate is out of range")
    if saved.parent is None or saved.rows is None:
        _require(saved.size == len(y) <= limits.MAX_ROWS, "a dataset has the wrong size")
        is_whole = saved.parent is None and saved.rows is None and not saved.edits
        _require(is_whole, "a dataset is half a patch")
        return Dataset(Patch(None, x, y, alive), saved.size, saved.names)
    parent, rows = earlier[saved.parent], saved.rows.values(len(y), dtype="<i8")
    _require(parent.edits == saved.edits & (saved.edits - 1) < saved.edits, "edits are misnumbered")
    _require(parent.size <= saved.size <= parent.size + len(y), "a patch has the wrong size")
    _require(((rows >= 0) & (rows < saved.size)).all(), "a patch names a row that is not there")
    return Dataset(Patch(rows, x, y, alive), saved.size, saved.names, parent, saved.edits)


def _run(saved: schema.SavedRun, datasets: list[Dataset], settings: list[Settings]) -> Run:
    segments = tuple(
        _segment(each, Problem(datasets[each.dataset], settings[each.settings]))
        for each in saved.segments
    )
    _require(segments[0].step == 0 and _ascend([s.step for s in segments]), "edits are unordered")
    run = Run(segments, _model(saved.model))
    _require(
        (run.model.features, run.model.degree) == run.problem.settings.terms,
        "the model does not match the settings",
    )
    head = _state(saved.head, run) if saved.head else None
    _require(head is None or head.step > run.step, "the newest step is before the last edit")
    trace = Trace(saved.trace.values(-1, saved.trace_columns))
    _require(
        np.isfinite(trace.rows[:, :2]).all() and (np.diff(trace.steps) >= 0).all(),
        "the cost curve is unordered",
    )
    run = replace(run, head=head)
    _require(((trace.steps >= 0) & (trace.steps <= run.step)).all(), "the cost curve is too long")
    checkpoints = [state.step for state in saved.checkpoints]
    _require(_ascend([0, *checkpoints, run.step + 1]), "checkpoints are unordered")
    # A damaged step number would otherwise ask for a replay without end.
    known = sorted([*checkpoints, *(segment.step for segment in segments), run.step])
    longest = np.diff(known).max()
    _require(longest <= 2 * WIDEST_SPACING * saved.sparsity, "checkpoints are missing")
    return replace(
        run,
        checkpoints=tuple(_state(state, run) for state in saved.checkpoints),
        sparsity=saved.sparsity,
        trace=trace,
        recent_costs=tuple(saved.recent_costs.values(-1).tolist()),
        ending=saved.ending,
    )


def _ascend(steps: list[int]) -> bool:
    return all(earlier < later for earlier, later in pairwise(steps))


def _segment(saved: schema.SavedSegment, problem: Problem) -> Segment:
    _require(max(saved.path_start, saved.cost_start) <= saved.step, "a path starts in the future")
    memory = _memory(saved.memory, problem.settings) if saved.memory else None
    model = _model(saved.model)
    return Segment(problem, saved.step, model, memory, saved.path_start, saved.cost_start)


def _parameters(saved: schema.Array, features: int, degree: int) -> Floats:
    values = saved.values(len(exponents(features, degree)) + 1)
    _require(np.isfinite(values).all(), "a weight is not a number")
    return values


def _model(saved: schema.SavedModel) -> Model:
    terms = saved.features, saved.degree
    return Model(_parameters(saved.parameters, *terms), *terms)


def _memory(saved: schema.Array, settings: Settings) -> Floats:
    rows = OPTIMIZERS[settings.optimizer].memory_rows
    memory = saved.values(*rows, len(exponents(*settings.terms)) + 1)
    # Adam's later rows are squares and a count.
    _require(memory.ndim == 1 or (memory[1:] >= 0).all(), "the optimiser's memory is impossible")
    return memory


def _state(saved: schema.SavedState, run: Run) -> State:
    # The state at an edit's own step is the last one of the segment before it.
    settings = run.segment_at(max(saved.step - 1, 0)).problem.settings
    theta, gradient = (_parameters(a, *settings.terms) for a in (saved.theta, saved.gradient))
    return State(saved.step, theta, _memory(saved.memory, settings), saved.cost, gradient)
