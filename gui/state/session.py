"""The one owner of the state: the run, its pins, the cursor and the view."""

from bisect import bisect_right
from dataclasses import replace
from operator import attrgetter
from typing import Any, Literal

from PySide6.QtCore import QObject, Signal

from engine.maths.model import Model
from engine.problem.dataset import Dataset
from engine.problem.problem import Problem
from engine.runs.advice import Advice
from engine.runs.comparing import MOST_PINS, Pin, RaceKind, pinned, rivals
from engine.runs.run import Run
from engine.runs.snapshot import Snapshot
from engine.runs.workspace import CANVAS, View, Workspace
from gui.state.framing import range_of_points
from gui.state.undo import UndoHistory

Tool = Literal["point", "brush", "erase"]


class Session(QObject):
    """Commands only change state and say so. `Driver` trains, computes and paces the frames."""

    changed = Signal()

    run: Run
    pins: tuple[Pin, ...]
    cursor: int | None
    view: View
    snapshot: Snapshot  # on large data it can lag the run by a few frames

    def __init__(self, workspace: Workspace | None = None, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.history = UndoHistory()
        self.playing = False
        self.holding = False  # the model is in the user's hand, so training waits
        self.points_locked = False  # while a lesson's task is about the given points
        self.single_steps = 0  # asked for and not yet made
        self.tool: Tool = "point"
        self.chosen_class = False
        self.hovered: int | None = None  # the lasting row of the point that lights up
        self.revision = 0  # counts the user's edits
        # Training that began in another epoch is of a run that is gone, and is dropped.
        self.epoch = 0
        self.advice: Advice | None = None
        self.load(workspace or Workspace(Run.start(Problem.blank())))

    @property
    def step(self) -> int:
        return self.run.step if self.cursor is None else self.cursor

    @property
    def problem(self) -> Problem:
        """As it was at the step on show."""
        return self.run.segment_at(self.step).problem

    @property
    def workspace(self) -> Workspace:
        return Workspace(self.run, self.view, self.pins, self.cursor)

    @property
    def racing(self) -> bool:
        return any(pin.racing and not pin.run.ending for pin in self.pins)

    def edit_steps(self, gap: float) -> list[int]:
        """The steps at which something was edited, thinned to be at least `gap` apart."""
        segments, steps, index = self.run.segments, [], 1
        while index < len(segments):
            steps.append(segments[index].step)
            index = bisect_right(segments, steps[-1] + gap, index + 1, key=attrgetter("step"))
        return steps

    def load(self, workspace: Workspace, history: UndoHistory | None = None) -> None:
        """Begin other work, with its own undo history."""
        self.history = history or UndoHistory()
        self._raced: set[int] = set()  # the colours of pins that a race made
        self.playing = False
        self._adopt(workspace)

    def replace_work(self, workspace: Workspace, is_edit: bool = True) -> None:
        """Swap in other points, undoably. The panels and speed stay as they are.

        An example is no edit: it holds nothing of the user's that could be lost.
        """
        self.history.record(self.workspace)
        view = replace(
            self.view, data_range=workspace.view.data_range, landscape_range=None, stop_at=None
        )
        self.playing = False
        self._adopt(replace(workspace, view=view))
        self.revision += is_edit

    def edit(self, problem: Problem, gesture: object = None) -> None:
        if problem != self.problem:
            self.history.record(
                self.run.problem if self.cursor is None else self.workspace, gesture
            )
            self._fork()
            self._swap_problem(problem)

    def edit_points(self, dataset: Dataset, gesture: object = None) -> None:
        if not self.points_locked:
            self.edit(self.problem.with_dataset(dataset), gesture)

    def change(self, gesture: object = None, **settings: Any) -> None:
        self.edit(self.problem.changed(**settings), gesture)

    def set_model(self, model: Model, gesture: object = None) -> None:
        self.history.record(self.workspace, gesture)
        self._fork()
        self.epoch += 1
        self.run, self.pins = self.run.edited(self.run.problem, model), self._resting_pins()
        self._edited()

    def clear(self) -> None:
        problem = self.problem
        if len(problem.dataset.points):
            settings = problem.settings
            if problem.dataset.names.label:
                settings = Problem.blank().settings  # Those of a table do not suit a canvas.
            empty = Run.start(Problem(Dataset.empty(), settings))
            self.replace_work(Workspace(empty, View(data_range=CANVAS)))

    def reset(self, problem: Problem | None = None) -> None:
        """Back to step 0."""
        if self.run.step or problem:
            self.history.record(self.workspace)
        pins = tuple(
            replace(pin, run=pin.run.restarted(pin.run.problem)) if pin.racing else pin
            for pin in (self._resting_pins() if problem else self.pins)
        )
        self.playing = False
        self._adopt(Workspace(self.run.restarted(problem or self.problem), self.view, pins))
        self.revision += problem is not None

    def follow(self, advice: Advice) -> None:
        if advice.fix and advice.restarts:
            self.reset(advice.fix(self.problem))
            self.play()
        elif advice.fix:
            self.edit(advice.fix(self.problem))

    def undo(self) -> None:
        self._travel(back=True)

    def redo(self) -> None:
        self._travel(back=False)

    def play(self) -> None:
        if self.cursor is not None:
            self.history.record(self.workspace)
            self._fork()
        if self.view.stop_at is not None and self.run.step >= self.view.stop_at:
            self.view = replace(self.view, stop_at=None)
        self.playing = True
        self.changed.emit()

    def pause(self) -> None:
        if self.playing:
            self.playing = False
            self.epoch += 1
            self.changed.emit()

    def toggle_play(self) -> None:
        (self.pause if self.playing else self.play)()

    def step_forward(self) -> None:
        self.pause()
        if self.cursor is not None:
            self.seek(self.cursor + 1)
        elif self.run.problem.split.trainable:
            self.single_steps += 1
            self.changed.emit()

    def step_back(self) -> None:
        self.seek(self.step - 1)

    def seek(self, step: int) -> None:
        self.playing, self.single_steps = False, 0
        self.epoch += 1
        self.cursor = max(step, 0) if max(step, 0) < self.run.step else None
        self.changed.emit()

    def pin(self) -> None:
        if len(self.pins) < MOST_PINS:
            self.set_pins(pinned(self.pins, self.run.forked(self.step)))

    def set_pins(self, pins: tuple[Pin, ...]) -> None:
        self.history.record(self.workspace)
        self.epoch += 1
        self._raced &= {pin.colour for pin in pins if pin in self.pins}
        self.pins = pins
        self._edited()

    def race(self, kind: RaceKind) -> None:
        """Restart beside runs that differ in one setting. They replace those of an earlier race."""
        self.history.record(self.workspace)
        entrants = rivals(self.problem, kind)
        pins = tuple(pin for pin in self.pins if not (pin.racing or pin.colour in self._raced))
        pins = pins[len(entrants) - MOST_PINS :]
        for rival in entrants:
            pins = pinned(pins, self.run.restarted(rival), racing=True)
        self._raced = {pin.colour for pin in pins if pin.racing}
        self._adopt(Workspace(self.run.restarted(self.problem), self.view, pins))
        self.play()

    def set_view(self, **changes: Any) -> None:
        self.view = replace(self.view, **changes)
        self.changed.emit()

    def fit_view(self) -> None:
        self.set_view(data_range=range_of_points(self.problem), landscape_range=None)

    def choose(self, tool: Tool | None = None, label: bool | None = None) -> None:
        self.tool = tool or self.tool
        if label is not None:
            self.chosen_class = label
            self.tool = "point" if self.tool == "erase" else self.tool
        self.changed.emit()

    def hover(self, row: int | None) -> None:
        if row != self.hovered:
            self.hovered = row
            self.changed.emit()

    def _adopt(self, workspace: Workspace) -> None:
        self.run, self.pins, self.cursor = workspace.run, workspace.pins, workspace.cursor
        self.view = workspace.view
        if self.view.data_range is None:
            self.view = replace(self.view, data_range=range_of_points(self.problem))
        self.epoch += 1
        self.single_steps, self.hovered, self.advice = 0, None, None
        segment = self.run.segment_at(self.step)
        model = self.run.model if self.cursor is None else segment.model
        # Stands in until the driver has worked out the numbers.
        self.snapshot = Snapshot(self.run, -1, segment, model, None)
        self.changed.emit()

    def _travel(self, back: bool) -> None:
        memento = self.history.travel(self.workspace, back)
        if isinstance(memento, Problem):
            self.cursor = None
            self._swap_problem(memento)
        elif memento:
            ours, theirs = (run.problem.dataset.original for run in (self.run, memento.run))
            data_range = (self.view if ours is theirs else memento.view).data_range
            self.playing = False
            self._adopt(replace(memento, view=replace(self.view, data_range=data_range)))
            self.revision += 1

    def _fork(self) -> None:
        if self.cursor is not None:
            self.run, self.cursor = self.run.forked(self.cursor), None
            self.pins = self._resting_pins()
            self.epoch += 1

    def _swap_problem(self, problem: Problem) -> None:
        before = self.run.problem
        if not problem.same_space(before):
            self.view = replace(self.view, landscape_range=None)
        if problem.dataset.names.features != before.dataset.names.features:
            self.view = replace(self.view, data_range=range_of_points(problem))
        if any(pin.racing for pin in self.pins):
            self.epoch += 1
        self.run, self.pins = self.run.edited(problem), self._resting_pins()
        self._edited()

    def _resting_pins(self) -> tuple[Pin, ...]:
        """An edit ends a race, since the runs would then differ in more than one thing."""
        return tuple(replace(pin, racing=False) if pin.racing else pin for pin in self.pins)

    def _edited(self) -> None:
        self.revision += 1
        self.changed.emit()
