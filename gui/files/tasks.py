"""Long jobs, written as generators, with progress and Cancel.

A task yields a function to have it run off the GUI thread, and is sent its result; or it yields
the share that is done, to let the window breathe between pieces of drawing.
"""

from collections.abc import Callable, Generator
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from engine.messages import Progress, tr
from engine.worker import Job, Worker
from gui.controls.notices import Notice, Notices

Task = Generator[Callable[[Progress], Any] | float, Any, None]
QUIET_MS = 300


def run_to_end(task: Task, progress: Progress) -> None:
    """Without a window."""
    result = None
    while True:
        try:
            piece = task.send(result)
        except StopIteration:
            return
        if callable(piece):
            result = piece(progress)
        else:
            progress(piece)


class Tasks(QObject):
    failed = Signal(object)

    def __init__(self, notices: Notices, parent: QObject) -> None:
        super().__init__(parent)
        self.notices, self.worker = notices, Worker(self)
        self.running: list[_Running] = []

    def start(self, title: str, task: Task) -> None:
        running = _Running(self, title, task)
        self.running.append(running)
        running.resume(None)

    def stop(self) -> None:
        for running in list(self.running):
            running.cancel()
        self.worker.stop()


class _Running(QObject):
    def __init__(self, tasks: Tasks, title: str, task: Task) -> None:
        super().__init__(tasks)
        self._tasks, self._task = tasks, task
        self._job: Job | None = None
        self._share = 0.0
        self._notice = Notice(title, "info", ((tr("Cancel"), self.cancel),), self._progress)
        QTimer.singleShot(QUIET_MS, self, self._announce)

    @property
    def _is_live(self) -> bool:
        return self in self._tasks.running

    def resume(self, result: object, error: Exception | None = None) -> None:
        if not self._is_live:
            return
        self._job = None
        try:
            piece = self._task.throw(error) if error else self._task.send(result)
        except StopIteration:
            self.cancel()
        except Exception as failure:
            self.cancel()
            self._tasks.failed.emit(failure)
        else:
            if callable(piece):
                self._job = self._tasks.worker.submit(
                    str(id(self)), piece, self.resume, lambda error: self.resume(None, error)
                )
            else:
                self._share = piece
                QTimer.singleShot(0, self, lambda: self.resume(None))

    def cancel(self) -> None:
        if self._is_live:
            self._tasks.running.remove(self)
            self._tasks.notices.dismiss(self._notice)
            if self._job:
                self._job.cancel()
            self._task.close()
            self.deleteLater()

    def _announce(self) -> None:
        if self._is_live:
            self._tasks.notices.post(self._notice)

    def _progress(self) -> float:
        return self._job.share_done if self._job else self._share
