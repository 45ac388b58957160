"""A workspace to a `.logitlab` file."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

import msgspec

from engine.files import schema
from engine.files.atomic import replacing
from engine.files.schema import Array
from engine.limits import MAX_FILE_BYTES
from engine.maths.descent import State
from engine.maths.model import Model
from engine.messages import InputError, Progress, no_progress, tr
from engine.problem.dataset import Dataset
from engine.problem.settings import Settings
from engine.runs.run import Run, Segment
from engine.runs.workspace import Workspace

Item = TypeVar("Item")
Packed = TypeVar("Packed")


def save(workspace: Workspace, path: Path, progress: Progress = no_progress) -> None:
    packer = _Packer(progress)
    run = packer.run(workspace.run)
    pins = [schema.SavedPin(pin.colour, pin.racing, packer.run(pin.run)) for pin in workspace.pins]
    datasets = packer.each(packer.dataset, packer.datasets)
    progress(0.4)
    saved = schema.SavedFile(
        "logitlab",
        schema.VERSION,
        workspace.view,
        workspace.cursor,
        list(packer.settings),
        run,
        pins,
        datasets,
    )
    text = msgspec.json.encode(saved)
    if len(text) > MAX_FILE_BYTES:
        raise InputError(tr("This work is too large to open again. Remove pinned runs, or Reset."))
    progress(0.7)
    with replacing(path) as file:
        file.write(text)
        progress(0.9)


class _Packer:
    """Numbers the datasets and settings, so that each is written once."""

    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self.datasets: dict[Dataset, int] = {}
        self.settings: dict[Settings, int] = {}

    def each(self, pack: Callable[[Item], Packed], items: Iterable[Item]) -> list[Packed]:
        """A long run has thousands, so this gives way to the window as it goes."""
        packed: list[Packed] = []
        for item in items:
            if len(packed) % 32 == 0:
                self._progress(0.2)
            packed.append(pack(item))
        return packed

    def run(self, run: Run) -> schema.SavedRun:
        return schema.SavedRun(
            self.each(self._segment, run.segments),
            _model(run.model),
            _state(run.head) if run.head else None,
            self.each(_state, run.checkpoints),
            run.sparsity,
            run.trace.rows.shape[1],
            Array.of(run.trace.rows),
            Array.of(run.recent_costs),
            run.ending,
        )

    def dataset(self, dataset: Dataset) -> schema.SavedDataset:
        patch = dataset.patch
        return schema.SavedDataset(
            self.datasets[dataset.parent] if dataset.parent else None,
            dataset.edits,
            dataset.size,
            dataset.names,
            None if patch.rows is None else Array.of(patch.rows, "<i8"),
            Array.of(patch.x),
            Array.of(patch.y, "u1"),
            Array.of(patch.alive, "u1"),
        )

    def _segment(self, segment: Segment) -> schema.SavedSegment:
        problem = segment.problem
        for version in problem.dataset.lineage():
            self.datasets.setdefault(version, len(self.datasets))
        return schema.SavedSegment(
            segment.step,
            self.datasets[problem.dataset],
            self.settings.setdefault(problem.settings, len(self.settings)),
            _model(segment.inherited),
            None if segment.memory is None else Array.of(segment.memory),
            segment.path_start,
            segment.cost_start,
        )


def _model(model: Model) -> schema.SavedModel:
    return schema.SavedModel(model.features, model.degree, Array.of(model.parameters))


def _state(state: State) -> schema.SavedState:
    arrays = (Array.of(values) for values in (state.theta, state.memory, state.gradient))
    return schema.SavedState(state.step, state.cost, *arrays)
