"""A workspace to a `.logitlab` file."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

import msgspec

from engine.files import schema
from engine.files.encoding import write_json
from engine.files.schema import Array
from engine.maths.descent import State
from engine.maths.features import Terms
from engine.maths.model import Model
from engine.maths.multiclass import MulticlassModel
from engine.maths.optimizers import Memory
from engine.messages import Progress, no_progress
from engine.problem.dataset import Dataset, Names
from engine.problem.settings import Settings
from engine.runs.run import Run, Segment
from engine.workspace import Workspace

Item = TypeVar("Item")
Packed = TypeVar("Packed")


def save(workspace: Workspace, path: Path, progress: Progress = no_progress) -> None:
    write_json(packed(workspace, progress), path, progress)


def packed(workspace: Workspace, progress: Progress = no_progress) -> schema.SavedFile:
    packer = _Packer(progress)
    run = packer.run(workspace.run)
    pins = [schema.SavedPin(pin.colour, pin.racing, packer.run(pin.run)) for pin in workspace.pins]
    datasets = packer.each(packer.dataset, packer.datasets)
    progress(0.4)
    return schema.SavedFile(
        "logitlab",
        schema.VERSION,
        _as_saved(workspace.view.by_key(), schema.SavedView),
        workspace.cursor,
        [_as_saved(each, schema.SavedSettings) for each in packer.settings],
        [_as_saved(each, schema.SavedTerms) for each in packer.terms],
        [_as_saved(each, schema.SavedNames) for each in packer.names],
        run,
        pins,
        datasets,
        workspace.code,
    )


def _as_saved(value: object, kind: type[Packed]) -> Packed:
    """Fields go by name. One that the schema lacks is an error here, and not a silent loss."""
    return msgspec.convert(msgspec.to_builtins(value, enc_hook=float), kind)


class _Packer:
    """Numbers the datasets, names, settings and terms, so that each is written once."""

    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self.datasets: dict[Dataset, int] = {}
        self.settings: dict[Settings, int] = {}
        self.terms: dict[Terms, int] = {}
        self.names: dict[Names, int] = {}

    def each(self, pack: Callable[[Item], Packed], items: Iterable[Item]) -> list[Packed]:
        """A long run has thousands, so this gives way to the window as it goes."""
        done: list[Packed] = []
        for item in items:
            if len(done) % 32 == 0:
                self._progress(0.2)
            done.append(pack(item))
        return done

    def run(self, run: Run) -> schema.SavedRun:
        return schema.SavedRun(
            self.each(self._segment, run.segments),
            self._model(run.model),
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
            _number(self.names, dataset.names),
            None if patch.rows is None else Array.of(patch.rows, "<i8"),
            Array.of(patch.x),
            Array.of(patch.y, "u1"),
            Array.of(patch.alive, "u1"),
            None if dataset.table_rows is None else Array.of(dataset.table_rows, "<i4"),
            None if dataset.label_values is None else Array.of(dataset.label_values),
        )

    def _segment(self, segment: Segment) -> schema.SavedSegment:
        for version in segment.dataset.lineage():
            _number(self.datasets, version)
        return schema.SavedSegment(
            segment.step,
            self.datasets[segment.dataset],
            _number(self.settings, segment.settings),
            _number(self.terms, segment.terms),
            self._model(segment.inherited),
            None if segment.memory is None else _memory(segment.memory),
            segment.path_start,
            segment.cost_start,
            segment.by_hand,
        )

    def _model(self, model: Model) -> schema.SavedModel:
        multiclass = model.multiclass if isinstance(model, MulticlassModel) else None
        terms = _number(self.terms, model.terms)
        return schema.SavedModel(terms, Array.of(model.parameters), multiclass)


def _number(known: dict[Item, int], item: Item) -> int:
    return known.setdefault(item, len(known))


def _memory(memory: Memory) -> dict[str, Array]:
    return {name: Array.of(values) for name, values in memory.items()}


def _state(state: State) -> schema.SavedState:
    theta, gradient = Array.of(state.theta), Array.of(state.gradient)
    return schema.SavedState(state.step, state.cost, theta, _memory(state.memory), gradient)
