"""The one owner of the state: the run, its pins, the cursor, the view, and their undo."""

from dataclasses import dataclass, replace
from typing import Any

from PySide6.QtCore import QObject

from engine.advice import Advice
from engine.maths.model import Model
from engine.problem.dataset import Dataset
from engine.problem.problem import Problem
from engine.runs.comparing import (
    MOST_PINS,
    Pin,
    RaceKind,
    entrants,
    pinned,
    resting,
    swapped_together,
)
from engine.runs.rival import Guest
from engine.runs.run import Run
from engine.runs.snapshot import Snapshot
from engine.view import CANVAS, View, require_steps
from engine.workspace import Workspace
from gui.state.framing import Framed, framed_columns, range_of_points, reframed
from gui.state.session_state import SessionState
from gui.state.undo import UndoEntry, UndoHistory, WorkId


@dataclass(frozen=True)
class Aside:
    """Work that has been put aside, with its undo history."""

    workspace: Workspace
    history: UndoHistory
    work_id: WorkId


def _framed_columns(workspace: Workspace) -> Framed:
    run, cursor = workspace.run, workspace.cursor
    return framed_columns(run.problem if cursor is None else run.problem_at(cursor), workspace.view)


class Session(SessionState):
    """Commands only change state and say so. `Driver` trains, computes and paces the frames."""

    def __init__(self, workspace: Workspace | None = None, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.changed.connect(self._keep_framed)  # first, so that all who listen see the result
        self._pointer.changed.connect(self.changed)
        self._raced: set[int] = set()  # the colours of pins that a race made
        workspace = workspace or Workspace(Run.start(Problem.blank()))
        self._framed = _framed_columns(workspace)
        self._code = workspace.code
        self._adopt(workspace)

    def load(self, workspace: Workspace) -> None:
        """Begin other work, with its own undo history."""
        self._history = UndoHistory()
        self._switch(workspace, WorkId(), with_code=True)

    def replace_work(self, workspace: Workspace) -> None:
        """Begin other work, undoably. The panels and speed stay as they are."""
        self._swap_in(workspace, WorkId())

    def put_aside(self) -> Aside:
        return Aside(self.workspace, self._history, self._work_id)

    def take_back(self, aside: Aside) -> None:
        self._history = aside.history
        self._switch(aside.workspace, aside.work_id, with_code=True)

    def edit(self, problem: Problem, gesture: object = None) -> None:
        if problem != self.problem:
            self._history.record(self.problem if self._cursor is None else self._scene, gesture)
            self._fork()
            self._swap_problem(problem)

    def edit_points(self, problem: Problem, gesture: object = None) -> None:
        if not self._points_locked:
            self.edit(problem, gesture)

    def change(self, gesture: object = None, **settings: Any) -> None:
        self.edit(self.problem.changed(**settings), gesture)

    def set_model(self, model: Model, gesture: object = None) -> None:
        run = self._run.forked(self.step)
        self._rewrite(run.edited(run.problem, model), resting(self._pins), gesture)

    def swap_classes(self) -> None:
        """The model and the threshold are mirrored too, so the boundary stays where it is."""
        if not self._points_locked and self.problem.class_count == 2:
            self._rewrite(*swapped_together(self._run.forked(self.step), resting(self._pins)))

    def add_class(self) -> None:
        """It is chosen, so the next click gives it a point. One too many is an `InputError`."""
        if not self._points_locked:
            self.edit(self.problem.with_class_added())
            self._pointer.choose(label=self.problem.class_count - 1)

    def remove_class(self, label: int) -> None:
        """With its points. The other classes keep their boundaries."""
        if not self._points_locked:
            run = self._run.forked(self.step).without_class(label)
            self._pointer.hover(None)
            self._view = self._view.changed(landscape_range=None)
            self._rewrite(run, resting(self._pins))

    def clear(self) -> None:
        problem = self.problem
        if len(problem.points):
            settings = problem.settings.changed(holdout_table=None)
            if problem.dataset.names.from_table:
                settings = Problem.blank().settings  # Those of a table do not suit a canvas.
            empty = Run.start(Problem(Dataset.empty(), settings))
            self._swap_in(Workspace(empty, View.of(data_range=CANVAS)), self._work_id)
            self._edited()

    def reset(self, problem: Problem | None = None) -> None:
        """Back to step 0."""
        if self._run.step or problem:
            self._history.record(self._scene)
        self.restart(problem)

    def restart(self, problem: Problem | None = None) -> None:
        """As `reset`, but Undo passes over it. For a run that is only there to be watched."""
        pins = tuple(
            replace(pin, run=pin.run.restarted(pin.run.problem)) if pin.racing else pin
            for pin in (resting(self._pins) if problem else self._pins)
        )
        self._playing = False
        self._adopt(Workspace(self._run.restarted(problem or self.problem), self._view, pins))
        if problem:
            self._edited()

    def follow(self, advice: Advice) -> None:
        if advice.restarts:
            self.reset(advice.fix(self.problem))
            self.play()
        else:
            self.edit(advice.fix(self.problem))

    def undo(self) -> None:
        self._travel(back=True)

    def redo(self) -> None:
        self._travel(back=False)

    def play(self) -> None:
        if self._cursor is not None:
            self._history.record(self._scene)
            self._fork()
        if self._view.pace.stop_at is not None and self._run.step >= self._view.pace.stop_at:
            self._view = self._view.changed(stop_at=None)
        self._playing, self._goal = True, None
        self.started.emit()
        self.changed.emit()

    def pause(self) -> None:
        if self._playing:
            self._playing = False
            self._generation += 1
            self.changed.emit()

    def toggle_play(self) -> None:
        if self._playing:
            self.pause()
        else:
            self.play()

    def step_forward(self) -> None:
        self.pause()
        if self._cursor is not None:
            self.seek(self._cursor + 1)
        elif self._run.problem.split.trainable:
            self._single_steps += 1
            self.changed.emit()

    def step_back(self) -> None:
        self.seek(self.step - 1)

    def seek(self, step: int) -> None:
        self._playing, self._single_steps = False, 0
        self._generation += 1
        step = max(step, 0)
        self._cursor = step if step < self._run.step else None
        self.changed.emit()

    def go_to(self, step: int) -> None:
        """As `seek`, but trains to a step that has not been reached."""
        require_steps(max(step, 0))
        self.seek(step)
        if step > self._run.step and self._run.problem.split.trainable:
            self._playing, self._goal = True, step
            self.started.emit()
            self.changed.emit()

    def pin(self) -> None:
        if len(self._pins) < MOST_PINS:
            self.set_pins(pinned(self._pins, self._run.forked(self.step)))

    def set_pins(self, pins: tuple[Pin, ...]) -> None:
        self._history.record(self._scene)
        self._generation += 1
        self._raced &= {pin.colour for pin in pins if pin in self._pins}
        self._pins = pins
        self._edited()

    def race(self, kind: RaceKind) -> None:
        """Restart beside runs that differ in one setting. They replace those of an earlier race."""
        self._history.record(self._scene)
        others = entrants(self.problem, kind)
        pins = tuple(pin for pin in self._pins if not (pin.racing or pin.colour in self._raced))
        pins = pins[len(others) - MOST_PINS :]
        for other in others:
            pins = pinned(pins, self._run.restarted(other), racing=True)
        self._raced = {pin.colour for pin in pins if pin.racing}
        self._adopt(Workspace(self._run.restarted(self.problem), self._view, pins))
        self.play()

    def show_guest(self, guest: Guest | None) -> None:
        """It is drawn while the run is on its table and in its space. It is not saved or undone."""
        self._guest = guest
        self.changed.emit()

    def set_code(self, code: str | None) -> None:
        self._code = code
        self._edited()

    def set_view(self, **changes: Any) -> None:
        self._view = self._view.changed(**changes)
        self.changed.emit()

    def fit_view(self) -> None:
        self.set_view(data_range=range_of_points(self.problem, self._view), landscape_range=None)

    def lock_points(self, locked: bool) -> None:
        self._points_locked = locked

    def request_frame(self) -> None:
        """For a widget with something new to show that is no part of the session."""
        self.changed.emit()

    # The driver hands in what it has worked out. It draws next, so these do not signal.

    def take_single_steps(self) -> int:
        steps, self._single_steps = self._single_steps, 0
        return steps

    def accept_training(self, run: Run, pins: tuple[Pin, ...]) -> None:
        """Steps made while the user was editing stay, under the problem they were made on.

        Dropping them would freeze training for the length of a drag.
        """
        self._run, self._pins = run.edited(self._run.problem), pins

    def show_snapshot(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot

    def show_advice(self, advice: Advice | None) -> None:
        self._advice = advice

    @property
    def _scene(self) -> UndoEntry:
        return UndoEntry(self.workspace, self._work_id)

    def _swap_in(self, workspace: Workspace, work_id: WorkId) -> None:
        self._history.record(self._scene)
        view = self._view.changed(landscape_range=None, stop_at=None)
        view = replace(view, data=workspace.view.data)
        if "pictures" in (view.layout.panel, workspace.view.layout.panel):
            view = view.changed(panel=workspace.view.layout.panel)  # They go with their table.
        self._switch(replace(workspace, view=view), work_id)

    def _switch(self, workspace: Workspace, work_id: WorkId, with_code: bool = False) -> None:
        left, dataset = self._scene, workspace.run.problem.dataset
        if with_code:
            self._code = workspace.code
        if workspace.view is not self._view:
            self._framed = _framed_columns(workspace)
        self._playing, self._work_id = False, work_id
        self._adopt(workspace)
        if dataset.original is not left.workspace.run.problem.dataset.original:
            self._pointer.suit(dataset.names.from_table or self._view.data.probe)
        if work_id is not left.work_id:
            self._raced = set()
            self.replaced.emit(left.workspace if with_code else replace(left.workspace, code=None))
        if with_code:
            self.code_replaced.emit()

    def _adopt(self, workspace: Workspace) -> None:
        self._run, self._pins, self._cursor = workspace.run, workspace.pins, workspace.cursor
        self._view, self._past_problem = workspace.view, None
        self._generation += 1
        self._single_steps, self._advice = 0, None
        segment = self._run.segment_at(self.step)
        model = self._run.model if self._cursor is None else segment.model
        # Stands in until the driver has worked out the numbers.
        self._snapshot = Snapshot(self._run, -1, segment, self.problem, model, None)
        self._pointer.hover(None)
        self.changed.emit()

    def _travel(self, back: bool) -> None:
        memento = self._history.travel(self._scene, back)
        if isinstance(memento, Problem):
            self._cursor = None
            self._swap_problem(Problem(memento.dataset, memento.settings, self._run.problem))
        elif memento:
            then = memento.workspace
            same_table = self._run.problem.dataset.original is then.run.problem.dataset.original
            view = self._view if same_table else replace(self._view, data=then.view.data)
            self._switch(replace(then, view=view), memento.work_id)
            self._edited()

    def _keep_framed(self) -> None:
        """An edit, an undo or the timeline can each change the classes, or an axis's feature."""
        self._pointer.class_count = self.problem.class_count
        self._view = reframed(self.problem, self._view, self._framed)
        self._framed = framed_columns(self.problem, self._view)

    def _fork(self) -> None:
        if self._cursor is not None:
            self._run, self._cursor = self._run.forked(self._cursor), None
            self._pins = resting(self._pins)
            self._generation += 1

    def _swap_problem(self, problem: Problem) -> None:
        before = self._run.problem
        if not problem.same_space(before):
            self._view = self._view.changed(landscape_range=None)
        if any(pin.racing for pin in self._pins):
            self._generation += 1
        self._run, self._pins = self._run.edited(problem), resting(self._pins)
        self._edited()

    def _rewrite(self, run: Run, pins: tuple[Pin, ...], gesture: object = None) -> None:
        """An edit that touches the model too. `run` goes on from the step on show."""
        self._history.record(self._scene, gesture)
        self._generation += 1
        self._run, self._pins, self._cursor = run, pins, None
        self._edited()

    def _edited(self) -> None:
        self._revision += 1
        self.edited.emit()
        self.changed.emit()
