"""Keeps a copy of all unsaved work: what is open, and what was left without a question."""

from dataclasses import dataclass
from time import perf_counter
from weakref import WeakKeyDictionary

from PySide6.QtCore import QLockFile, QObject, QTimer

from engine.messages import InputError, no_progress, tr
from engine.workspace import Workspace
from gui.documents.document import Document
from gui.documents.recovery_copies import CopyLabel, RecoveryCopy
from gui.documents.work import Work, same_work
from gui.long_tasks import Running, Task, Tasks, run_to_end
from gui.notices import Notice, Notices

INTERVAL_MS = 2_000
# Large work is copied less often, so that copying takes at most a tenth of the time.
REST_PER_SECOND_MS = 10_000
FAILED_COPY = "failed copy"


@dataclass(eq=False)
class _Copy:
    slot: RecoveryCopy
    holds: Workspace
    label: CopyLabel
    lock: QLockFile | None

    def release(self) -> None:
        if self.lock:
            self.lock.unlock()
            self.lock = None


class Recovery(QObject):
    def __init__(self, document: Document, notices: Notices, parent: QObject) -> None:
        super().__init__(parent)
        self._document, self._notices = document, notices
        # Copies go to new files only. They queue apart, so as not to wait behind a long export.
        self.tasks = Tasks(notices, self)
        self._watched = [document.shown]
        self._copies: WeakKeyDictionary[Work, _Copy] = WeakKeyDictionary()
        self.is_failing = False
        self._timer = QTimer(self, singleShot=True, interval=INTERVAL_MS)
        self._timer.timeout.connect(self.update)
        document.switched.connect(lambda: self.watch(document.shown))

    @property
    def unkept(self) -> list[Work]:
        """What would be lost if the window closed now."""
        return [work for work in self._watched if work.is_at_risk and not self._is_kept(work)]

    def watch(self, work: Work) -> None:
        """After it has come on show, or was saved."""
        if work not in self._watched:
            self._watched.append(work)
        # Not at once: whoever opened it has yet to say where it came from.
        QTimer.singleShot(0, self, self.update)

    def take_over(self, slot: RecoveryCopy, work: Work) -> None:
        """Restored work keeps its copy, so that it is never without one."""
        self._copies[work] = _Copy(slot, work.workspace.without_arrays(), slot.label, slot.claim())

    def notice_change(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def update(self) -> Running:
        self._timer.stop()
        return self.tasks.write(None, self._update_all())

    def keep_now(self) -> None:
        """The last act of a process that is told to end."""
        self.tasks.stop()
        run_to_end(self._update_all(), no_progress)

    def stop(self) -> None:
        self._timer.blockSignals(True)
        self.tasks.stop()
        for copy in self._copies.values():
            copy.release()

    def _update_all(self) -> Task:
        started, failure = perf_counter(), None
        for work in list(self._watched):
            try:
                yield from self._update(work)
            except InputError as error:
                failure = error
        rest = int(REST_PER_SECOND_MS * (perf_counter() - started))
        self._timer.setInterval(max(INTERVAL_MS, rest))
        self._report(failure)

    def _update(self, work: Work) -> Task:
        old = self._copies.get(work)
        if old and not old.lock:
            old.lock = old.slot.claim()
        if not work.is_at_risk:
            self._copies.pop(work, None)
        elif not self._is_kept(work):
            slot = RecoveryCopy.new()
            new = _Copy(slot, work.workspace.without_arrays(), _label(work), slot.claim())
            try:
                yield lambda progress: slot.write(new.holds, new.label, progress)
            except BaseException:
                new.release()
                raise
            self._copies[work] = new
        copy = self._copies.get(work)
        if old and old is not copy and old.lock:
            yield lambda _: old.slot.erase()
            old.release()
        is_open = work in (self._document.shown, self._document.own)
        if not is_open and (self._is_kept(work) if work.is_at_risk else copy is None):
            self._watched.remove(work)
            if copy:
                copy.release()

    def _is_kept(self, work: Work) -> bool:
        copy = self._copies.get(work)
        if not (copy and copy.lock and same_work(copy.holds, work.workspace)):
            return False
        # While it was free, another window may have restored or discarded it.
        return copy.label == _label(work) and copy.slot.path.exists()

    def _report(self, failure: InputError | None) -> None:
        if failure is None:
            self._notices.withdraw(FAILED_COPY)
        elif not self.is_failing:
            text = tr("No copy of unsaved work can be kept, so save it yourself. {reason}")
            self._notices.post(Notice(text.format(reason=failure), "error", topic=FAILED_COPY))
        self.is_failing = failure is not None


def _label(work: Work) -> CopyLabel:
    file = work.file
    return CopyLabel(
        work.given_name,
        len(work.workspace.run.problem.points),
        str(file.path) if file else "",
        file.fingerprint if file else None,
        work.is_worth_offering,
    )
