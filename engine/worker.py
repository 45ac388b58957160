"""A QThread that runs jobs and hands their results to the thread that made it."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, QThread, Signal

from engine.maths.shortcuts import use_one_blas_thread
from engine.messages import Cancelled, Progress

T = TypeVar("T")

_between_frames = threading.Event()
_between_frames.set()


@contextmanager
def workers_waiting() -> Iterator[None]:
    """Make jobs wait at their next report of progress.

    A loop of small NumPy calls retakes the GIL faster than another thread can wake, which
    drops a window that paints beside it to 7 frames a second.
    """
    _between_frames.clear()
    try:
        yield
    finally:
        _between_frames.set()


@dataclass(eq=False)
class Job:
    work: Callable[[Progress], Any]
    done: Callable[[Any], None]
    failed: Callable[[Exception], None] | None = None
    yields: bool = True
    share_done: float = field(default=0.0, init=False)
    cancelled: bool = field(default=False, init=False)

    def cancel(self) -> None:
        """The job stops at its next report of progress, and delivers nothing."""
        self.cancelled = True

    def report(self, share: float) -> None:
        if self.yields:
            _between_frames.wait(0.05)
        if self.cancelled:
            raise Cancelled
        self.share_done = share


class Worker(QThread):
    """Sleeps until it is given a job. A job that still waits is replaced by one of its name."""

    failed = Signal(object)  # the exception of a job that has no handler of its own
    _finished_job = Signal(object)

    def __init__(self, parent: QObject | None = None, yields: bool = True) -> None:
        """`yields` says whether its jobs wait while a frame is painted."""
        super().__init__(parent)
        self._yields = yields
        self._wake = threading.Condition()
        self._waiting: dict[str, Job] = {}
        self._undelivered: set[Job] = set()
        self._stopping = False
        self._finished_job.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return bool(self._undelivered)

    def submit(
        self,
        name: str,
        work: Callable[[Progress], T],
        done: Callable[[T], None],
        failed: Callable[[Exception], None] | None = None,
    ) -> Job:
        job = Job(work, done, failed, self._yields)
        if self._stopping:
            return job
        with self._wake:
            if name in self._waiting:
                self._undelivered.discard(self._waiting[name])
            self._waiting[name] = job
            self._undelivered.add(job)
            self._wake.notify()
        if not self.isRunning():
            self.start()
        return job

    def stop(self) -> None:
        """Cancel everything and wait for the thread to end."""
        with self._wake:
            self._stopping = True
            for job in self._undelivered:
                job.cancel()
            self._undelivered.clear()
            self._wake.notify()
        self.wait()

    def run(self) -> None:
        use_one_blas_thread()
        while job := self._next_job():
            outcome: tuple[Job, Any, Exception | None]
            try:
                job.report(0.0)
                outcome = (job, job.work(job.report), None)
            except Exception as error:
                outcome = (job, None, error)
            self._finished_job.emit(outcome)
            del job, outcome  # An idle worker must not keep large results alive.

    def _next_job(self) -> Job | None:
        with self._wake:
            self._wake.wait_for(lambda: self._waiting or self._stopping)
            return None if self._stopping else self._waiting.pop(next(iter(self._waiting)))

    def _deliver(self, outcome: tuple[Job, Any, Exception | None]) -> None:
        job, result, error = outcome
        self._undelivered.discard(job)
        if job.cancelled:
            return
        if error is None:
            job.done(result)
        elif job.failed:
            job.failed(error)
        else:
            self.failed.emit(error)
