"""A copy of unsaved work, kept so that neither a crash nor quitting loses it."""

import uuid
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter

from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from engine.messages import InputError, Progress, no_progress, tr
from engine.worker import Worker
from engine.workspace import Workspace
from gui.files.document import Document, same_work
from gui.paths import user_folder

INTERVAL_MS = 2_000
MOST_KEPT = 20


@dataclass(frozen=True)
class Slot:
    """One window's copy. The lock shows that the window is still open."""

    path: Path

    @property
    def origin(self) -> Path | None:
        """The file that the work came from."""
        with suppress(OSError, UnicodeError):
            text = self.path.with_suffix(".origin").read_text("utf-8")
            return Path(text) if text else None
        return None

    @property
    def written(self) -> float:
        with suppress(OSError):
            return self.path.stat().st_mtime
        return 0.0

    def claim(self) -> QLockFile | None:
        lock = QLockFile(str(self.path.with_suffix(".lock")))
        lock.setStaleLockTime(0)  # Stale only once its process is gone, however old.
        return lock if lock.tryLock(0) else None

    def write(self, work: Workspace, origin: Path | None, progress: Progress) -> None:
        from engine.files.atomic import replacing
        from engine.files.saving import save

        save(work, self.path, progress)
        if origin != self.origin:
            with replacing(self.path.with_suffix(".origin")) as file:
                file.write(str(origin or "").encode(errors="replace"))

    def erase(self) -> None:
        for path in (self.path, self.path.with_suffix(".origin")):
            with suppress(OSError):
                path.unlink()


class Recovery(QObject):
    failed = Signal(object)

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self._document, self._worker = document, Worker(self)
        self._folder = user_folder() / "unsaved"
        with suppress(OSError):  # Then the first copy fails, and says why.
            self._folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        self._slot = Slot(self._folder / f"{uuid.uuid4().hex}.logitlab")
        self._lock = self._slot.claim()
        self._kept: Workspace | None = None
        self._has_complained = False
        self._timer = QTimer(self, singleShot=True, interval=INTERVAL_MS)
        self._timer.timeout.connect(self._keep)
        for slot in self.orphans()[MOST_KEPT:]:
            slot.erase()

    def orphans(self) -> list[Slot]:
        """The work of windows that are gone, newest first."""
        found = []
        for slot in map(Slot, self._folder.glob("*.logitlab")):
            if slot != self._slot and (lock := slot.claim()):
                lock.unlock()
                found.append(slot)
        return sorted(found, key=lambda slot: -slot.written)

    def take_over(self, slot: Slot) -> None:
        """From now on this window's copy is that one, so the work is never without a copy."""
        lock = slot.claim()
        if lock is None:
            raise InputError(tr("Another window has already restored that work."))
        old = self._slot  # Erased by the worker, after any copy to it that is under way.
        self._worker.submit("erase", lambda _: old.erase(), lambda _: None)
        if self._lock:
            self._lock.unlock()
        self._slot, self._lock = slot, lock

    def notice_change(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def settle(self, keep: bool) -> None:
        """Bring the copy up to date now, or remove it. May raise InputError."""
        self._timer.stop()
        self._worker.stop()
        self._worker.deleteLater()
        self._worker = Worker(self)  # In case the window stays open after all.
        if keep and self._document.modified:
            self._slot.write(self._document.work, self._document.path, no_progress)
        else:
            self._slot.erase()

    def stop(self) -> None:
        self._timer.stop()
        self._timer.blockSignals(True)
        self._worker.stop()
        if self._lock:
            self._lock.unlock()

    def _keep(self) -> None:
        document, slot = self._document, self._slot
        work = document.work if document.modified else None
        if self._worker.busy:
            self._timer.start()
        elif work is None:
            slot.erase()
            self._kept = None
        elif self._kept is None or not same_work(work, self._kept):
            origin, started = document.path, perf_counter()

            def done(_: None) -> None:
                # Large work is copied less often, so that copying stays a small share of the time.
                self._timer.setInterval(
                    min(max(INTERVAL_MS, int(20_000 * (perf_counter() - started))), 6_000)
                )
                self._kept, self._has_complained = work, False

            self._worker.submit(
                "keep", lambda progress: slot.write(work, origin, progress), done, self._complain
            )

    def _complain(self, error: Exception) -> None:
        if not self._has_complained:
            self._has_complained = True
            self.failed.emit(error)
