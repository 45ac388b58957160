"""Keeps a copy of all unsaved work: what is open, and what was left without a question."""

from dataclasses import dataclass
from time import perf_counter
from weakref import WeakKeyDictionary

from PySide6.QtCore import QLockFile, QObject, QTimer

from engine.messages import InputError, no_progress, tr
from gui.documents.desk import Desk
from gui.documents.document import Document
from gui.documents.recovery_copies import CopyLabel, RecoveryCopy
from gui.long_tasks import Running, Task, Tasks, run_to_end
from gui.notices import Notice

INTERVAL_MS = 2_000
# Large work is copied less often, so that copying takes at most a tenth of the time.
REST_PER_SECOND_MS = 10_000
FAILED_COPY = "failed copy"


@dataclass(eq=False)
class _HeldCopy:
    copy: RecoveryCopy
    holds: object  # a document's `state`
    label: CopyLabel
    lock: QLockFile | None

    def release(self) -> None:
        if self.lock:
            self.lock.unlock()
            self.lock = None


class Recovery(QObject):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._documents, self._notices = desk.documents, desk.notices
        # Copies go to new files only. They queue apart, so as not to wait behind a long export.
        self.tasks = Tasks(desk.notices, self)
        self._watched: list[Document] = [desk.documents.shown]
        self._held: WeakKeyDictionary[Document, _HeldCopy] = WeakKeyDictionary()
        self.is_failing = False
        self._timer = QTimer(self, singleShot=True, interval=INTERVAL_MS)
        self._timer.timeout.connect(self.update)
        desk.documents.changed.connect(self.watch)

    @property
    def uncopied(self) -> list[Document]:
        """What would be lost if the window closed now."""
        return [each for each in self._watched if each.is_at_risk and not self._is_copied(each)]

    def watch(self, document: Document) -> None:
        """After it was opened, saved or closed."""
        if document not in self._watched:
            self._watched.append(document)
        # Not at once: whoever opened it has yet to say where it came from.
        QTimer.singleShot(0, self, self.update)

    def take_over(self, copy: RecoveryCopy, document: Document) -> None:
        """Restored work keeps its copy, so that it is never without one."""
        self._held[document] = _HeldCopy(copy, document.state, copy.label, copy.claim())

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
        for held in self._held.values():
            held.release()

    def _update_all(self) -> Task:
        started, failure = perf_counter(), None
        # New copies come first, since work may have passed from one document to another.
        for document in sorted(self._watched, key=lambda each: not each.is_at_risk):
            try:
                yield from self._update(document)
            except InputError as error:
                failure = error
        rest = int(REST_PER_SECOND_MS * (perf_counter() - started))
        self._timer.setInterval(max(INTERVAL_MS, rest))
        self._report(failure)
        if self._documents.others:  # These need not announce their changes, so none is missed.
            self.notice_change()

    def _update(self, document: Document) -> Task:
        old = self._held.get(document)
        if old and not old.lock:
            old.lock = old.copy.claim()
        if not document.is_at_risk:
            self._held.pop(document, None)
        elif not self._is_copied(document):
            copy, write = RecoveryCopy.new(document.copy_suffix), document.copy_writer()
            new = _HeldCopy(copy, document.state, _label(document), copy.claim())
            try:
                yield lambda progress: copy.write(write, new.label, progress)
            except BaseException:
                new.release()
                raise
            self._held[document] = new
        held = self._held.get(document)
        if old and old is not held and old.lock:
            yield lambda _: old.copy.erase()
            old.release()
        is_settled = self._is_copied(document) if document.is_at_risk else held is None
        if is_settled and document not in self._documents:
            self._watched.remove(document)
            if held:
                held.release()

    def _is_copied(self, document: Document) -> bool:
        held = self._held.get(document)
        if not (held and held.lock and held.holds == document.state):
            return False
        # While it was free, another window may have restored or discarded it.
        return held.label == _label(document) and held.copy.path.exists()

    def _report(self, failure: InputError | None) -> None:
        if failure is None:
            self._notices.withdraw(FAILED_COPY)
        elif not self.is_failing:
            text = tr("No copy of unsaved work can be kept, so save it yourself. {reason}")
            self._notices.post(Notice(text.format(reason=failure), "error", topic=FAILED_COPY))
        self.is_failing = failure is not None


def _label(document: Document) -> CopyLabel:
    file = document.file
    return CopyLabel(
        document.given_name,
        document.point_count,
        str(file.path) if file else "",
        file.fingerprint if file else None,
        document.is_worth_offering,
    )
