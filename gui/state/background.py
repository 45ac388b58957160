"""A value that is worked out in another thread, only while somebody asks for it."""

from collections.abc import Callable
from time import perf_counter
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from engine.messages import Progress, no_progress
from engine.worker import Job, Worker

T = TypeVar("T")
# Quick jobs finish even if outdated, so that a drag sees results. Slow ones are abandoned.
PATIENCE = 0.3
LONGEST_REST = 0.25
# A job that has run so long is worth a word on screen, which is renewed so often.
SLOW, TICK = 0.4, 0.1


class Background(QObject, Generic[T]):
    """`value` is the newest result and `key` says what it is for. Without a worker, asks wait."""

    ready = Signal()

    def __init__(self, worker: Worker | None, interval: float, parent: QObject) -> None:
        super().__init__(parent)
        self.value: T | None = None
        self.key: object = None
        self._worker, self._interval = worker, interval
        self._rest = interval
        self._job: Job | None = None
        self._job_key: object = None
        self._started = 0.0
        self._stopped_key: object = None
        self._retry = QTimer(self, singleShot=True)
        self._retry.timeout.connect(self.ready)

    @property
    def is_waiting(self) -> bool:
        return self._retry.isActive()

    @property
    def is_stopped(self) -> bool:
        return self._stopped_key is not None

    @property
    def is_late(self) -> bool:
        """Whether `value` has been out of date for too long to stand in for the right one."""
        return self.is_stopped or self.slow_progress() is not None

    def slow_progress(self) -> float | None:
        """The share that is done of a slow job. Asking brings further frames while it runs."""
        if self._job is None:
            return None
        wait = self._started + SLOW - perf_counter()
        if not self._retry.isActive():
            self._retry.start(round(1000 * max(wait, TICK)))
        return self._job.share_done if wait < 0 else None

    def cancel(self) -> None:
        """Nobody is looking. The next ask starts again."""
        if self._job:
            self._job.cancel()
            self._job = None

    def stop(self) -> None:
        """At the user's wish: no work until `resume`, or until something else is asked for."""
        if self._job:
            self._stopped_key = self._job_key
            self.cancel()
            self.ready.emit()

    def forget(self) -> None:
        """The answer has been used, or is wanted no more."""
        self.cancel()
        self.value = self.key = self._job_key = self._stopped_key = None

    def resume(self) -> None:
        self._stopped_key = None
        self.ready.emit()

    def ask(self, key: object, work: Callable[[Progress], T], quick: bool = False) -> T | None:
        """Call on every frame. `ready` asks for another frame when there is news.

        Quick work is done on the spot, so that it shows the same step as everything else.
        """
        if self.is_stopped and key == self._stopped_key:
            return self.value
        self._stopped_key = None
        if key != self.key and (quick or self._worker is None):
            self.value, self.key = work(no_progress), key
        if key == self.key or (self._job and key == self._job_key):
            return self.value
        waited = perf_counter() - self._started
        if waited > PATIENCE:
            self.cancel()
        if self._job is None and waited < self._rest:
            self._retry.start(round(1000 * (self._rest - waited)) + 1)
        elif self._job is None and self._worker:
            self._started, self._job_key = perf_counter(), key
            self._job = self._worker.submit(str(id(self)), work, self._done, self._failed)
        return self.value

    def _done(self, value: T | None) -> None:
        self.value, self.key, self._job = value, self._job_key, None
        # Slow work is repeated less often, or it would take the processor from training.
        taken = perf_counter() - self._started
        self._rest = min(max(self._interval, 4 * taken), LONGEST_REST)
        self.ready.emit()

    def _failed(self, error: Exception) -> None:
        self._done(None)
        assert self._worker is not None
        self._worker.failed.emit(error)
