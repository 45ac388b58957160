"""One turn of the training thread: some steps, then a snapshot for the next frame."""

from dataclasses import dataclass
from time import perf_counter

from engine.messages import Progress
from engine.problem.problem import Problem
from engine.runs.comparing import Pin, train_together
from engine.runs.run import Run
from engine.runs.snapshot import Snapshot, take_snapshot
from engine.runs.training import Stop
from engine.workspace import Workspace


@dataclass(frozen=True, eq=False)
class Turn:
    """All that the thread needs. It never reads the session."""

    generation: int
    start: Workspace
    shown: Problem  # lends its arrays to the snapshot
    steps: int
    stop: Stop
    deadline: float  # no step begins after this, except the first

    def take(self, progress: Progress) -> "TurnResult":
        run, pins = self.start.run, self.start.pins
        if self.steps:
            seconds = self.deadline - perf_counter()
            run, pins = train_together(run, pins, self.steps, self.stop, seconds)
        snapshot = take_snapshot(run, self.start.cursor, progress, self.shown)
        return TurnResult(self, run, pins, snapshot, perf_counter() - self.deadline)


@dataclass(frozen=True, eq=False)
class TurnResult:
    turn: Turn
    run: Run
    pins: tuple[Pin, ...]
    snapshot: Snapshot
    overrun: float  # seconds past the deadline, for the last step and the snapshot

    @property
    def has_trained(self) -> bool:
        return self.run is not self.turn.start.run
