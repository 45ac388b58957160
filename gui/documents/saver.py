"""Save and Save As. Neither replaces anything that the user has not seen or agreed to lose."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from engine.files.fingerprint import last_change
from engine.messages import Cancelled, tr
from gui.documents import prompts
from gui.documents.desk import Desk
from gui.documents.document import Document, File, Write
from gui.documents.safe_writing import ChangedOnDisk, write_guarded
from gui.long_tasks import Running, Task, as_task
from gui.notices import Notice


def saved_message(path: Path) -> str:
    return tr("Saved {name}.").format(name=path.name)


class Saver(QObject):
    saved = Signal(object)  # the Document

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk = desk
        self._queued: dict[Running, Document] = {}

    @property
    def pending(self) -> list[Running]:
        return list(self._queued)

    def save(self, document: Document, choose_name: bool = False) -> Running | None:
        """Queues the document as it is now. None if the user gives up."""
        if not document.prepare_to_save():
            return None
        path = None
        if choose_name or not (document.file or document in self._queued.values()):
            path = self._ask_name(document)
            if path is None:
                return None
        agreed = last_change(path) if path else None
        task = self._save(document, document.state, document.writer(), path, agreed)
        running = self._queue(path.name if path else document.name, task)
        self._queued[running] = document
        running.when_ended(lambda: self._queued.pop(running))
        return running

    def export(self, path: Path, write: Write) -> Running:
        """A file that the user has just named, and that no document belongs to."""
        return self._queue(path.name, as_task(partial(write, path)), saved_message(path))

    def _queue(self, name: str, task: Task, done: str | None = None) -> Running:
        return self._desk.tasks.write(tr("Saving {name}…").format(name=name), task, done)

    def _ask_name(self, document: Document) -> Path | None:
        proposed = self._desk.recent.folder / (document.proposed_stem + document.suffix)
        if document.file:
            proposed = document.file.path
        kinds = {document.suffix: document.kind}
        return prompts.file_to_write(self._desk.window, tr("Save As"), proposed, kinds)

    def _save(
        self, document: Document, state: object, write: Write, path: Path | None, agreed: object
    ) -> Task:
        """`agreed` is the state of `path` when the user chose to write there."""
        # Only now, in its turn: an earlier Save As may have named the document, or failed to.
        file = document.file
        path = path or (file.path if file else None)
        known = file.fingerprint if file else None
        while True:
            if path is None:
                path = self._ask_name(document)
                if path is None:
                    raise Cancelled
                agreed = last_change(path)
            try:
                written = yield partial(write_guarded, write, path, known, agreed)
                break
            except ChangedOnDisk:
                agreed = last_change(path)
            answer = prompts.changed_on_disk(self._desk.window, path.name)
            if answer == "cancel":
                raise Cancelled
            if answer == "rename":
                path = None
        document.file = File(path.absolute(), written, state)
        self._desk.recent.add(path)
        self._desk.notices.post(Notice(saved_message(path), "success"))
        self.saved.emit(document)
