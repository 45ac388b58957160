"""The frame loop. In each frame the training thread takes one turn, which the next frame shows."""

import math
from time import perf_counter

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt, QTimer, Signal

from engine.advice import advise
from engine.runs.run import Run
from engine.runs.snapshot import take_snapshot
from engine.runs.training import NEVER, Stop
from engine.worker import Job, Worker, workers_waiting
from gui.state.analyses import Analyses
from gui.state.pace import FRAME, FrameClock, Pace, steps_per_second
from gui.state.session import Session
from gui.state.turn import Turn, TurnResult

# Past this much work in a step, NumPy frees the GIL for long enough to train beside painting.
LARGE_WORK = 40_000
# A replay of less work than this is quick enough to do within a frame.
QUICK_REPLAY = 2_000_000
WHEN_CONVERGED = Stop(converged=True)


class Driver(QObject):
    frame = Signal()  # show the session's state
    failed = Signal(object)

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self.session = session
        self.analyses = Analyses(self)
        self._worker = Worker(self, yields=False)
        self._job: Job | None = None
        self._pace = Pace()
        self._was_training = False
        self._dirty = True
        self._stopped = False
        self._unreadable: Run | None = None
        self._clock = FrameClock()
        self._timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        session.changed.connect(self.touch)
        self.analyses.ready.connect(self.touch)
        self.analyses.failed.connect(self.failed)

    @property
    def training(self) -> bool:
        session = self.session
        if not session.playing or session.pointer.is_dragging_model:
            return False
        if not session.run.problem.split.trainable:
            return False
        return session.racing or not self._has_ended()

    @property
    def settled(self) -> bool:
        """Whether the window shows all that there is to show."""
        busy = any(worker.busy for worker in (self._worker, *self.analyses.workers))
        waiting = any(each.is_waiting for each in self.analyses.all)
        return not (busy or waiting or self._dirty or self.training or self.session.single_steps)

    def touch(self) -> None:
        self._dirty = True
        self._schedule()

    def stop(self) -> None:
        self._stopped = True
        self._timer.stop()
        self._worker.stop()
        self.analyses.stop()

    def _has_ended(self) -> bool:
        ending = self.session.run.ending
        # A number of steps to stop at means exactly that many, converged or not.
        return ending == "diverged" or (ending is not None and self.session.stop_at is None)

    def _is_large(self) -> bool:
        return self.session.problem.work > LARGE_WORK

    def _is_stale(self) -> bool:
        session = self.session
        outdated = session.snapshot.run is not session.run or session.snapshot.step != session.step
        return outdated and session.run is not self._unreadable

    def _schedule(self) -> None:
        if not self._timer.isActive() and not self._stopped:
            self._timer.start(max(0, int(1000 * (self._clock.next_frame - perf_counter()))))

    def _tick(self) -> None:
        now = perf_counter()
        patience = self._clock.patience(now)
        if self._job and patience > 0:
            # The turn is about to end, and a frame without it would show no new step.
            self._timer.start(math.ceil(1000 * patience))
            return
        if self._job and not self._dirty:
            self._timer.start(round(1000 * FRAME))  # The turn's end calls the frame at once.
            return
        self._clock.begin_frame(now)
        if self._is_large():
            self._start_turn()
            self._paint()
        else:
            self._paint()
            self._start_turn()
        if self.training or self._job or self._dirty:
            self._timer.stop()
            self._schedule()

    def _paint(self) -> None:
        if not self._dirty:
            return
        session, self._dirty = self.session, False
        with workers_waiting():
            replay = session.run.steps_to_replay(session.step) * session.problem.step_cost
            if self._is_stale() and not self._is_large() and replay < QUICK_REPLAY:
                snapshot = take_snapshot(session.run, session.step, like=session.problem)
                session.show_snapshot(snapshot)
            self._update_advice()
            self.frame.emit()
            # Only these kinds. If a queued slot raised here, PySide would hold the error until this
            # call returns, and painting with an error held can crash it.
            for kind in (QEvent.Type.LayoutRequest, QEvent.Type.UpdateRequest):
                QCoreApplication.sendPostedEvents(None, kind)

    def _update_advice(self) -> None:
        session = self.session
        diagnosis, is_current = self.analyses.diagnosis(session.problem)
        is_current &= session.snapshot.problem == session.problem  # It lags during a long replay.
        advice = advise(session.snapshot, diagnosis if is_current else None)
        # During a drag the diagnosis lags, and the line would flicker if it were emptied.
        if advice or is_current or not session.snapshot.is_newest:
            session.show_advice(advice)

    def _steps_due(self, now: float) -> int:
        session, training = self.session, self.training
        if training and not self._was_training:
            self._pace.start(now)
        self._was_training = training
        if not training:
            steps = session.take_single_steps()
            return steps if session.run.problem.split.trainable else 0
        steps = self._pace.take(steps_per_second(session, self.analyses), now)
        if (stop_at := session.stop_at) is None:
            return steps
        reached = max([session.run.step, *(pin.run.step for pin in session.pins if pin.racing)])
        if reached >= stop_at:
            session.pause()
        return max(0, min(steps, stop_at - reached))

    def _start_turn(self) -> None:
        if self._job or self._stopped:
            return
        session, now = self.session, perf_counter()
        steps = self._steps_due(now)
        if not steps and not self._is_stale():
            return
        stop = WHEN_CONVERGED if session.playing and session.stop_at is None else NEVER
        deadline = self._clock.turn_deadline(now) if session.playing else math.inf
        turn = Turn(session.generation, session.workspace, session.problem, steps, stop, deadline)
        self._job = self._worker.submit("train", turn.take, self._accept, self._fail)

    def _accept(self, outcome: TurnResult) -> None:
        self._job, session = None, self.session
        self._clock.note_overrun(outcome.overrun)
        if outcome.turn.generation == session.generation:
            run = outcome.run if outcome.has_trained else session.run
            session.accept_training(run, outcome.pins)
            session.show_snapshot(outcome.snapshot)
        elif not outcome.has_trained and outcome.run.segments[0] is session.run.segments[0]:
            # A scrub has moved on, but this is nearer than before.
            session.show_snapshot(outcome.snapshot)
        self._timer.stop()
        self.touch()

    def _fail(self, error: Exception) -> None:
        self._job, self._unreadable = None, self.session.run
        self.session.pause()
        self.failed.emit(error)
