"""Save and Save As. Neither replaces anything that the user has not seen or agreed to lose."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from engine.files.loading import SAVED_SUFFIX
from engine.messages import Progress, tr
from engine.workspace import Workspace
from gui.documents import prompts
from gui.documents.fingerprint import last_change
from gui.documents.recent import Recent
from gui.documents.safe_writing import write_guarded
from gui.documents.work import File, Work
from gui.long_tasks import Running, Task, Tasks
from gui.notices import Notice


class Saver(QObject):
    saved = Signal(object)  # the Work

    def __init__(self, window: QWidget, tasks: Tasks, recent: Recent) -> None:
        super().__init__(window)
        self._window, self._tasks, self._recent = window, tasks, recent
        self._queued: dict[Running, Work] = {}

    @property
    def pending(self) -> list[Running]:
        return list(self._queued)

    def save(self, work: Work, choose_name: bool = False) -> Running | None:
        """Queues the work as it is now. None if the user gives it no name."""
        path = None
        if choose_name or not (work.file or work in self._queued.values()):
            path = self._ask_name(work)
            if path is None:
                return None
        title = tr("Saving {name}…").format(name=path.name if path else work.name)
        agreed = last_change(path) if path else None
        running = self._tasks.write(title, self._save(work, work.workspace, path, agreed))
        self._queued[running] = work
        running.when_ended(lambda: self._queued.pop(running))
        return running

    def _ask_name(self, work: Work) -> Path | None:
        proposed = self._recent.folder / (Path(work.name).stem + SAVED_SUFFIX)
        if work.file:
            proposed = work.file.path
        kinds = {SAVED_SUFFIX: "Logit Lab"}
        return prompts.file_to_write(self._window, tr("Save As"), proposed, kinds)

    def _save(self, work: Work, workspace: Workspace, path: Path | None, agreed: object) -> Task:
        """`agreed` is the state of `path` when the user chose to write there."""
        # Only now, in its turn: an earlier Save As may have named the work, or failed to.
        path = path or (work.file.path if work.file else None)
        known = work.file.fingerprint if work.file else None
        ask_name = partial(self._ask_name, work)
        path, written = yield from write_guarded(
            self._window, partial(_write, workspace), path, known, agreed, ask_name
        )
        work.file = File(path.absolute(), written, workspace.without_arrays())
        self._recent.add(path)
        self._tasks.notices.post(Notice(tr("Saved {name}.").format(name=path.name), "success"))
        self.saved.emit(work)


def _write(workspace: Workspace, path: Path, progress: Progress) -> None:
    from engine.files.saving import save

    save(workspace, path, progress)
