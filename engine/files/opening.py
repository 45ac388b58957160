"""A `.logitlab` file to a workspace."""

from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path
from typing import TypeVar

import msgspec
import numpy as np

from engine import limits
from engine.files import schema
from engine.files.encoding import read_json
from engine.files.migration import migrated
from engine.maths.arrays import Floats
from engine.maths.descent import State
from engine.maths.features import Terms
from engine.maths.model import Model
from engine.maths.multiclass import MulticlassModel
from engine.maths.optimizers import Memory
from engine.maths.softmax import MULTICLASS
from engine.messages import InputError, Progress, no_progress, tr, unreadable
from engine.problem.class_changes import with_classes
from engine.problem.dataset import Dataset, Names, Patch
from engine.problem.problem import Problem
from engine.problem.rules import is_possible
from engine.problem.settings import Settings
from engine.problem.terms import fits_columns
from engine.runs.comparing import Pin
from engine.runs.run import Run, Segment
from engine.runs.trace import Trace
from engine.runs.training import WIDEST_SPACING
from engine.view import View
from engine.workspace import Workspace

T = TypeVar("T")
DAMAGE = (ValueError, IndexError, RecursionError, msgspec.MsgspecError, InputError)


def open_saved(path: Path, progress: Progress = no_progress) -> Workspace:
    try:
        if path.stat().st_size > limits.MAX_SAVED_BYTES:
            raise OSError(0, tr("it is larger than 1 GB"))
        parsed = read_json(path, progress)
        progress(0.4)
        version = msgspec.convert(parsed, schema.Header).version
        if version <= schema.VERSION:
            saved = msgspec.convert(migrated(parsed, version), schema.SavedFile)
            del parsed
            progress(0.8)
            return unpacked(saved)
    except OSError as error:
        raise unreadable(path.name, error) from error
    except DAMAGE as error:
        message = tr("“{name}” is damaged, or is not a Logit Lab file ({reason}).")
        raise InputError(message.format(name=path.name, reason=str(error)[:200])) from error
    message = tr("“{name}” was saved by a newer Logit Lab (format {version}). Update to open it.")
    raise InputError(message.format(name=path.name, version=version))


def _require(holds: object, what: str) -> None:
    if not holds:
        raise ValueError(what)


@dataclass(frozen=True)
class _Lists:
    """What the runs refer to by number."""

    datasets: list[Dataset]
    settings: list[Settings]
    terms: list[Terms]


def unpacked(saved: schema.SavedFile) -> Workspace:
    """Raises one of DAMAGE if its parts do not fit together."""
    # JSON can spell half a character, which no file can hold.
    msgspec.json.encode((saved.names, saved.settings, saved.terms, saved.code))
    names = [_as_value(each, Names) for each in saved.names]
    settings = [_as_value(each, Settings) for each in saved.settings]
    lists = _Lists([], settings, [_terms(each) for each in saved.terms])
    for each in saved.datasets:
        lists.datasets.append(_dataset(each, names[each.names], lists.datasets))
    run = _run(saved.run, lists)
    pins = (Pin(_run(pin.run, lists, run.problem), pin.colour, pin.racing) for pin in saved.pins)
    _require(saved.cursor is None or saved.cursor < run.step, "the cursor is past the last step")
    view = View.of(**msgspec.structs.asdict(saved.view))
    return Workspace(run, view, tuple(pins), saved.cursor, saved.code)


def _as_value(saved: schema.Strict, kind: type[T]) -> T:
    return msgspec.convert(saved, kind, from_attributes=True)


def _terms(saved: schema.SavedTerms) -> Terms:
    terms = _as_value(saved, Terms)
    features = terms.features
    is_sound = all(shape.form.is_sound for each in features for shape in each.shapes)
    _require(is_sound, "a form is unknown")
    columns = sorted(each.column for feature in features for each in feature.inputs)
    _require(not terms.order or sorted(terms.order) == columns, "the order is of other features")
    numeric = tuple(column for column in terms.numeric_columns if column in saved.yes_no)
    _require(numeric == saved.yes_no, "a yes or no is no numeric feature")
    _require(0 < terms.count <= limits.MAX_TERMS, "there are too many terms, or none")
    _require(len(terms.positions) == terms.count, "a term occurs twice")
    listed = [(each.levels, each.reference) for each in features]
    for levels, reference in listed + [(each.levels, each.reference) for each in terms.inputs]:
        # A category has no levels while no point is in use.
        _require(not levels or reference in dict(levels), "a reference is no level")
    return terms


def _dataset(saved: schema.SavedDataset, names: Names, earlier: list[Dataset]) -> Dataset:
    y = saved.y.values(-1, dtype="u1")
    _require(y.max(initial=0) < len(names.classes), "a point is of a class that does not exist")
    x = saved.x.values(len(names.columns), len(y))
    alive = saved.alive.values(len(y), dtype="u1") != 0
    for column, values in zip(names.columns, x, strict=True):
        _require(not (np.abs(values) > limits.MAX_COORDINATE).any(), "a value is out of range")
        _require(column.holds(values), "a cell holds a level that does not exist")
    if saved.parent is None or saved.rows is None:
        _require(saved.size == len(y) <= limits.MAX_ROWS, "a dataset has the wrong size")
        is_whole = saved.parent is None and saved.rows is None and not saved.edits
        _require(is_whole, "a dataset is half a patch")
        table_rows = saved.table_rows.values(len(y), dtype="<i4") if saved.table_rows else None
        values = saved.label_values.values(-1) if saved.label_values else None
        _require(values is None or len(values) <= len(y), "the label has too many values")
        whole = Patch(None, x, y, alive)
        return Dataset(whole, saved.size, names, table_rows=table_rows, label_values=values)
    parent, rows = earlier[saved.parent], saved.rows.values(len(y), dtype="<i8")
    # A lesson may rename the columns of points that were edited.
    levels = [[column.levels for column in each.columns] for each in (parent.names, names)]
    _require(levels[0] == levels[1], "a patch has other columns")
    _require(len(parent.names.classes) <= len(names.classes), "a patch has fewer classes")
    _require(parent.edits == saved.edits & (saved.edits - 1) < saved.edits, "edits are misnumbered")
    _require(parent.size <= saved.size <= parent.size + len(y), "a patch has the wrong size")
    _require(((rows >= 0) & (rows < saved.size)).all(), "a patch names a row that is not there")
    return Dataset(Patch(rows, x, y, alive), saved.size, names, parent, saved.edits)


def _run(saved: schema.SavedRun, lists: _Lists, like: Problem | None = None) -> Run:
    segments = tuple(_segment(each, lists) for each in saved.segments)
    _require(segments[0].step == 0 and _ascend([s.step for s in segments]), "edits are unordered")
    problem = segments[-1].problem(like)
    run = Run(segments, problem, _model(saved.model, lists))
    has_terms = run.model.terms == problem.terms == problem.changed().terms
    suited = with_classes(run.model, problem.class_count, problem.settings.multiclass)
    _require(has_terms and suited is run.model, "the model does not match the settings")
    head = _state(saved.head, run) if saved.head else None
    _require(head is None or head.step > run.step, "the newest step is before the last edit")
    trace = Trace(saved.trace.values(-1, saved.trace_columns))
    _require(
        np.isfinite(trace.rows[:, :2]).all() and (np.diff(trace.steps) >= 0).all(),
        "the cost curve is unordered",
    )
    run = replace(run, head=head)
    # One for each choice of rows, since a drag leaves many segments.
    trained = {_choice_of_rows(each.settings): each for each in segments if each.step < run.step}
    for segment in trained.values():
        _require(any(segment.problem(problem).split.class_counts), "steps were made on no points")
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


def _choice_of_rows(settings: Settings) -> object:
    return settings.features, settings.where, settings.holdout_rule, settings.holdout_table


def _ascend(steps: list[int]) -> bool:
    return all(earlier < later for earlier, later in pairwise(steps))


def _segment(saved: schema.SavedSegment, lists: _Lists) -> Segment:
    _require(max(saved.path_start, saved.cost_start) <= saved.step, "a path starts in the future")
    dataset, settings = lists.datasets[saved.dataset], lists.settings[saved.settings]
    terms = lists.terms[saved.terms]
    _require(
        (terms.columns, terms.degree) == (settings.features, settings.degree)
        and max(terms.columns) < len(dataset.names.columns)
        and fits_columns(settings, dataset.names),
        "the terms do not match the settings",
    )
    if rule := settings.holdout_rule:
        _require(is_possible(rule, dataset.names.columns), "a rule does not match the columns")
    if table := settings.holdout_table:
        _require(table.start < table.stop <= dataset.size, "the test table's rows are not there")
    size = Problem(dataset, settings, terms=terms).parameter_count
    memory = None if saved.memory is None else _memory(saved.memory, settings, size)
    model = _model(saved.model, lists)
    starts = saved.path_start, saved.cost_start
    return Segment(dataset, settings, terms, saved.step, model, memory, *starts, saved.by_hand)


def _parameters(saved: schema.Array, size: int) -> Floats:
    values = saved.values(size)
    _require(np.isfinite(values).all(), "a weight is not a number")
    return values


def _model(saved: schema.SavedModel, lists: _Lists) -> Model:
    terms = lists.terms[saved.terms]
    if saved.multiclass is None:
        return Model(_parameters(saved.parameters, terms.count + 1), terms)
    model = MulticlassModel(_parameters(saved.parameters, -1), terms, saved.multiclass)
    is_known = saved.multiclass in MULTICLASS and 2 < len(model.rows) <= limits.MAX_CLASSES
    _require(is_known, "a model has the wrong classes")
    return model


def _memory(saved: dict[str, schema.Array], settings: Settings, size: int) -> Memory:
    is_complete = set(saved) == set(settings.method.optimizer.remembers)
    _require(is_complete, "the optimiser's memory is another optimiser's")
    return {name: array.values(size) for name, array in saved.items()}


def _state(saved: schema.SavedState, run: Run) -> State:
    # The state at an edit's own step is the last one of the segment before it.
    segment = run.segment_at(max(saved.step - 1, 0))
    size = segment.problem(run.problem).parameter_count
    theta, gradient = (_parameters(each, size) for each in (saved.theta, saved.gradient))
    memory = _memory(saved.memory, segment.settings, size)
    return State(saved.step, theta, memory, saved.cost, gradient)
