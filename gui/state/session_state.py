"""All that can be read of a session. `Session` adds the commands, which alone change it."""

from PySide6.QtCore import QObject, Signal

from engine.advice import Advice
from engine.analysis.viewing.slices import Slice
from engine.problem.problem import Problem
from engine.runs.comparing import Pin
from engine.runs.rival import Guest, Rival
from engine.runs.run import Run
from engine.runs.snapshot import Snapshot
from engine.view import View
from engine.wording.names import run_names
from engine.workspace import Workspace
from gui.state.framing import shown_slice
from gui.state.pointer import Pointer
from gui.state.undo import UndoHistory, WorkId


class SessionState(QObject):
    changed = Signal()
    edited = Signal()  # by the user, unlike training or looking around
    started = Signal()  # to play
    replaced = Signal(object)  # by another piece of work; carries the Workspace that was left
    code_replaced = Signal()  # along with the work

    _run: Run
    _pins: tuple[Pin, ...]
    _cursor: int | None
    _view: View
    _code: str | None
    _snapshot: Snapshot
    _past_problem: Problem | None  # keeps the arrays of the problem at the cursor

    def __init__(self, parent: QObject | None) -> None:
        super().__init__(parent)
        self._pointer = Pointer(self)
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
