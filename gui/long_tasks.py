"""Long jobs, written as generators, with progress and Cancel.

A task yields a function to have it run off the GUI thread, and is sent its result. It yields the
share that is done to let the window breathe between pieces of drawing. It yields another running
task to wait for it, and is sent whether that succeeded. It raises Cancelled to give up quietly.
"""

from collections.abc import Callable, Generator
from typing import Any, TypeVar

from PySide6.QtCore import QEventLoop, QObject, QTimer, Signal

from engine.messages import Cancelled, InputError, Progress, tr
from engine.worker import Job, Worker
from gui.notices import Notice, Notices

T = TypeVar("T")
Piece = Generator["Callable[[Progress], Any] | float | Running", Any, T]  # for `yield from`
Task = Piece[None]
QUIET_MS = 300
FAILED_WRITE = "failed write"


def as_task(work: Callable[[Progress], object]) -> Task:
    yield work


def run_to_end(task: Task, progress: Progress) -> None:
    """In this thread, for a task that waits for no other."""
    resume: Callable[[Any], Any] = task.send
    outcome: Any = None
    while True:
        try:
            request = resume(outcome)
        except StopIteration:
            return
        resume, outcome = task.send, None
        try:
            if callable(request):
                outcome = request(progress)
            else:
                progress(request)
        except InputError as error:
            resume, outcome = task.throw, error


class Tasks(QObject):
    """Writes take turns in the order in which they were asked for. Other tasks start at once."""

    failed = Signal(object)

    def __init__(self, notices: Notices, parent: QObject) -> None:
        super().__init__(parent)
        self.notices = notices
        self.worker, self._writer = Worker(self), Worker(self)
        self.running: list[Running] = []
        self.writes: list[Running] = []
        self._is_stopped = False

    def start(self, title: str | None, task: Task) -> "Running":
        """Without a title it shows no progress."""
        return self._begin(Running(self, self.worker, title, task))

    def write(self, title: str | None, task: Task, done: str | None = None) -> "Running":
        """Queue anything that writes a file. Quitting waits for it. `done` announces success."""
        if title:
            self.notices.withdraw(FAILED_WRITE)
        earlier = list(self.writes)

        def in_turn() -> Task:
            for each in earlier:  # noqa: UP028 (a list's iterator cannot be sent to)
                yield each
            try:
                yield from task
            except InputError as error:
                self.notices.post(Notice(str(error), "error", topic=FAILED_WRITE))
                raise Cancelled from error
            if done:
                self.notices.post(Notice(done, "success"))

        running = Running(self, self._writer, title, in_turn())
        self.writes.append(running)
        running.when_ended(lambda: self.writes.remove(running))
        return self._begin(running)

    def stop(self) -> None:
        self._is_stopped = True
        # Newest first, or the end of one would start the next.
        for running in reversed(list(self.running)):
            running.cancel()
        self.worker.stop()
        self._writer.stop()

    def _begin(self, running: "Running") -> "Running":
        if self._is_stopped:
            running.cancel()
        running.resume(None)
        return running


class Running:
    def __init__(self, tasks: Tasks, worker: Worker, title: str | None, task: Task) -> None:
        self.succeeded = False
        self._tasks, self._worker, self._task = tasks, worker, task
        self._job: Job | None = None
        self._awaited: Running | None = None
        self._share = 0.0
        self._followers: list[Callable[[], object]] = []
        self._is_executing = False
        self._notice: Notice | None = None
        tasks.running.append(self)
        if title:
            self._notice = Notice(title, "info", ((tr("Cancel"), self.cancel),), self.share_done)
            self._announce_soon()

    @property
    def is_live(self) -> bool:
        return self in self._tasks.running

    def when_ended(self, follower: Callable[[], object]) -> None:
        if self.is_live:
            self._followers.append(follower)
        else:
            follower()

    def wait(self) -> bool:
        """Until it ends, while the window stays alive. Returns whether it succeeded."""
        if self.is_live:
            loop = QEventLoop()
            self.when_ended(loop.quit)
            loop.exec()
        return self.succeeded

    def resume(self, result: object, error: Exception | None = None) -> None:
        if not self.is_live:
            return
        self._job = self._awaited = None
        try:
            request = self._advance(result, error)
        except StopIteration:
            self.succeeded = True
            self._end()
        except Cancelled:
            self._end()
        except Exception as failure:
            self._end()
            self._tasks.failed.emit(failure)
        else:
            self._serve(request)

    def cancel(self) -> None:
        if self._job:
            self._job.cancel()
        if not self._is_executing:
            self._task.close()
        self._end()

    def _advance(self, result: object, error: Exception | None) -> Any:
        self._is_executing = True
        try:
            return self._task.throw(error) if error else self._task.send(result)
        finally:
            self._is_executing = False

    def _serve(self, request: "Callable[[Progress], Any] | float | Running") -> None:
        if not self.is_live:
            self._task.close()
        elif isinstance(request, Running):
            self._awaited = request
            request.when_ended(lambda: self.resume(request.succeeded))
        elif callable(request):
            self._job = self._worker.submit(
                str(id(self)), request, self.resume, lambda error: self.resume(None, error)
            )
        else:
            self._share = request
            QTimer.singleShot(0, self._tasks, lambda: self.resume(None))

    def _end(self) -> None:
        if self.is_live:
            self._tasks.running.remove(self)
            self._tasks.notices.dismiss(self._notice)
            self._notice = self._job = None
            while self._followers:
                self._followers.pop(0)()

    def _announce_soon(self) -> None:
        # The lambda keeps this object alive. Given the method itself, PySide 6.8 does not.
        QTimer.singleShot(QUIET_MS, self._tasks, lambda: self._announce())

    def _announce(self) -> None:
        if self._notice and self._is_executing:  # It is asking the user something.
            self._announce_soon()
        elif self._notice:
            self._tasks.notices.post(self._notice)

    def share_done(self) -> float:
        if self._awaited:
            return self._awaited.share_done()
        return self._job.share_done if self._job else self._share
