"""The one owner of the state: the run, its pins, the cursor, the view, and their undo."""

from bisect import bisect_right
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import Any

from PySide6.QtCore import QObject, Signal

from engine.advice import Advice
from engine.analysis.slices import Slice
from engine.limits import MAX_STEPS
from engine.maths.model import Model
from engine.messages import InputError, tr
from engine.problem.dataset import Dataset
from engine.problem.problem import Problem
from engine.runs.comparing import MOST_PINS, Pin, RaceKind, entrants, pinned, swapped_together
from engine.runs.rival import Guest, Rival
from engine.runs.run import Run
from engine.runs.snapshot import Snapshot
from engine.view import CANVAS, View
from engine.wording import run_names
from engine.workspace import Workspace
from gui.state.framing import (
    Framed,
    framed_columns,
    range_of_points,
    reframed,
    shown_slice,
)
from gui.state.pointer import Pointer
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


class Session(QObject):
    """Commands only change state and say so. `Driver` trains, computes and paces the frames."""

    changed = Signal()
    edited = Signal()  # by the user, unlike training or looking around
    started = Signal()  # to play
    replaced = Signal(object)  # by another piece of work; carries the Workspace that was left
    code_replaced = Signal()  # along with the work

    _run: Run
    _pins: tuple[Pin, ...]
    _cursor: int | None
    _view: View
    _snapshot: Snapshot
    _past_problem: Problem | None  # keeps the arrays of the problem at the cursor

    def __init__(self, workspace: Workspace | None = None, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.changed.connect(self._keep_framed)  # first, so that all who listen see the result
        self._pointer = Pointer(self)
        self._pointer.changed.connect(self.changed)
        self._playing = False
        self._goal: int | None = None
        self._points_locked = False
        self._single_steps = 0
        self._revision = 0
        self._work_id = WorkId()
        self._generation = 0
        self._advice: Advice | None = None
        self._sliced: tuple[Problem, View, Slice] | None = None
        self._guest: Guest | None = None
        self._compared: tuple[object, str, list[Rival]] = (None, "", [])
        self._history = UndoHistory()
        self._raced: set[int] = set()  # the colours of pins that a race made
        workspace = workspace or Workspace(Run.start(Problem.blank()))
        self._framed = _framed_columns(workspace)
        self._code = workspace.code
        self._adopt(workspace)

    @property
    def run(self) -> Run:
        return self._run

    @property
    def pins(self) -> tuple[Pin, ...]:
        return self._pins

    @property
    def rivals(self) -> list[Rival]:
        """All that the plots draw beside the run: each pin, then any guest."""
        return self._comparison()[1]

    @property
    def run_name(self) -> str:
        """The run needs none unless it has rivals."""
        return self._comparison()[0]

    @property
    def cursor(self) -> int | None:
        """The past step on show; None follows the newest."""
        return self._cursor

    @property
    def view(self) -> View:
        return self._view

    @property
    def code(self) -> str | None:
        """It has an undo of its own, and stays when the points are swapped for others."""
        return self._code

    @property
    def snapshot(self) -> Snapshot:
        """On large data it can lag the run by a few frames."""
        return self._snapshot

    @property
    def advice(self) -> Advice | None:
        return self._advice

    @property
    def pointer(self) -> Pointer:
        return self._pointer

    @property
    def playing(self) -> bool:
        return self._playing

    @property
    def goal(self) -> int | None:
        """A step that was asked for by its number, while training hurries to it."""
        return self._goal if self._playing else None

    @property
    def stop_at(self) -> int | None:
        return self.goal or self._view.pace.stop_at

    @property
    def points_locked(self) -> bool:
        """While a lesson's task is about the given points."""
        return self._points_locked

    @property
    def single_steps(self) -> int:
        """Asked for and not yet made."""
        return self._single_steps

    @property
    def revision(self) -> int:
        """Counts the user's edits."""
        return self._revision

    @property
    def generation(self) -> int:
        """Training that began in another generation is of a run that is gone, and is dropped."""
        return self._generation

    @property
    def work_id(self) -> WorkId:
        return self._work_id

    @property
    def can_undo(self) -> bool:
        return bool(self._history.past)

    @property
    def can_redo(self) -> bool:
        return bool(self._history.future)

    @property
    def step(self) -> int:
        return self._run.step if self._cursor is None else self._cursor

    @property
    def problem(self) -> Problem:
        """As it was at the step on show."""
        if self._cursor is None:
            return self._run.problem
        self._past_problem = self._run.problem_at(self._cursor, self._past_problem)
        return self._past_problem

    @property
    def slice(self) -> Slice:
        """What the data plot shows of the problem."""
        problem, view, last = self.problem, self._view, self._sliced
        if last is None or last[0] is not problem or last[1] is not view:
            last = self._sliced = problem, view, shown_slice(problem, view)
        return last[2]

    @property
    def workspace(self) -> Workspace:
        return Workspace(self._run, self._view, self._pins, self._cursor, self._code)

    @property
    def racing(self) -> bool:
        return any(pin.racing and not pin.run.ending for pin in self._pins)

    def edit_steps(self, gap: float) -> list[int]:
        """The steps at which something was edited, thinned to be at least `gap` apart."""
        segments, steps, index = self._run.segments, [], 1
        while index < len(segments):
            steps.append(segments[index].step)
            index = bisect_right(segments, steps[-1] + gap, index + 1, key=attrgetter("step"))
        return steps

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
            self._history.record(
                self._run.problem if self._cursor is None else self._scene, gesture
            )
            self._fork()
            self._swap_problem(problem)

    def edit_points(self, problem: Problem, gesture: object = None) -> None:
        if not self._points_locked:
            self.edit(problem, gesture)

    def change(self, gesture: object = None, **settings: Any) -> None:
        self.edit(self.problem.changed(**settings), gesture)

    def set_model(self, model: Model, gesture: object = None) -> None:
        self._history.record(self._scene, gesture)
        self._fork()
        self._generation += 1
        self._run, self._pins = self._run.edited(self._run.problem, model), self._resting_pins()
        self._edited()

    def swap_classes(self) -> None:
        """The model and the threshold are mirrored too, so the boundary stays where it is."""
        if self._points_locked or self.problem.class_count > 2:
            return
        self._history.record(self._scene)
        self._fork()
        self._generation += 1
        self._run, self._pins = swapped_together(self._run, self._resting_pins())
        self._edited()

    def add_class(self) -> None:
        """It is chosen, so the next click gives it a point. One too many is an `InputError`."""
        if not self._points_locked:
            self.edit(self.problem.with_class_added())
            self._pointer.choose(label=self.problem.class_count - 1)

    def remove_class(self, label: int) -> None:
        """With its points. The other classes keep their boundaries."""
        if self._points_locked:
            return
        run = (self._run if self._cursor is None else self._run.forked(self._cursor)).without_class(
            label
        )
        self._history.record(self._scene)
        self._generation += 1
        self._run, self._pins, self._cursor = run, self._resting_pins(), None
        self._view = self._view.changed(landscape_range=None)
        self._pointer.hover(None)
        self._edited()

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
            for pin in (self._resting_pins() if problem else self._pins)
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
        if step > MAX_STEPS:
            message = tr("The number of steps must be from 0 to {most:,}.")
            raise InputError(message.format(most=MAX_STEPS))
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

    def _comparison(self) -> tuple[str, list[Rival]]:
        key = self._run, self._pins, self._guest, self.step
        if key != self._compared[0]:
            own, rivals = "", []
            if self._pins:
                own, *names = run_names([self._run, *(pin.run for pin in self._pins)])
                rivals = list(map(Rival.of, self._pins, names))
            if self._guest and (guest := self._guest.beside(self.problem, self.step)):
                own, rivals = own or "Logit Lab", [*rivals, guest]
            self._compared = key, own, rivals
        return self._compared[1:]

    def _swap_in(self, workspace: Workspace, work_id: WorkId) -> None:
        self._history.record(self._scene)
        view = self._view.changed(landscape_range=None, stop_at=None)
        view = replace(view, data=workspace.view.data)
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
            self._pins = self._resting_pins()
            self._generation += 1

    def _swap_problem(self, problem: Problem) -> None:
        before = self._run.problem
        if not problem.same_space(before):
            self._view = self._view.changed(landscape_range=None)
        if any(pin.racing for pin in self._pins):
            self._generation += 1
        self._run, self._pins = self._run.edited(problem), self._resting_pins()
        self._edited()

    def _resting_pins(self) -> tuple[Pin, ...]:
        """An edit ends a race, since the runs would then differ in more than one thing.

        A racer that is still at the start has nothing to show, and never will.
        """
        kept = (pin for pin in self._pins if pin.run.step or not pin.racing)
        return tuple(replace(pin, racing=False) if pin.racing else pin for pin in kept)

    def _edited(self) -> None:
        self._revision += 1
        self.edited.emit()
        self.changed.emit()
