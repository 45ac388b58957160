"""Putting other work in the window: a blank canvas, a file, a table, an example or a kept copy."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication, QWidget

from engine.files.loading import (
    Loaded,
    Request,
    as_requested,
    example_workspace,
    is_saved_file,
    load,
)
from engine.messages import InputError, Progress, tr
from engine.problem.examples import examples
from gui.documents.document import Document
from gui.documents.fingerprint import fingerprint
from gui.documents.leaving import Leaving
from gui.documents.recent import Recent
from gui.documents.recovery_copies import RecoveryCopy
from gui.documents.work import File
from gui.importing.reading import import_table
from gui.long_tasks import FAILED_WRITE, Task, Tasks
from gui.notices import Notice
from gui.state.session import Session


class Opener(QObject):
    """Reads first and asks afterwards, so that a bad file costs the user nothing."""

    about_to_replace = Signal()  # a lesson leaves first
    restored = Signal(object, object)  # the Slot, and the Work that it became

    def __init__(
        self,
        window: QWidget,
        session: Session,
        document: Document,
        tasks: Tasks,
        leaving: Leaving,
        recent: Recent,
    ) -> None:
        super().__init__(window)
        self._window, self._session, self._document = window, session, document
        self._tasks, self._leaving, self._recent = tasks, leaving, recent
        self.others: dict[str, Callable[[Path], Task]] = {}  # by suffix: what is no scene or table

    def new(self) -> None:
        self.replace(load(Request()))

    def open(self, path: Path, preview: bool = False, request: Request | None = None) -> None:
        """`request` is that of the command line that named the file."""
        request = request or Request(file=path)
        if other := self.others.get(path.suffix.lower()):
            task = other(path)
        elif is_saved_file(path):
            task = self._open_saved(path, request)
        else:
            task = self._read(path, request, preview)
        self._leaving.start(tr("Opening {name}…").format(name=path.name), task)

    def paste(self) -> None:
        from engine.tables import parse_text

        data = QApplication.clipboard().mimeData()
        if data and data.hasUrls() and data.urls()[0].isLocalFile():
            self.open(Path(data.urls()[0].toLocalFile()))
            return
        text = QApplication.clipboard().text()
        if not text.strip():
            raise InputError(tr("The clipboard holds no table. Copy cells in a spreadsheet first."))

        def accept(loaded: Loaded) -> None:
            self._leaving.start(tr("Reading the table…"), self._take_pasted(loaded))

        read = partial(parse_text, text)
        task = import_table(self._window, self._tasks.worker, read, Request(), False, accept)
        self._leaving.start(tr("Reading the table…"), task)

    def load_example(self, name: str) -> None:
        self._leaving.start(tr("Opening the example…"), self._take_example(name))

    def restore(self, slot: RecoveryCopy) -> None:
        self._leaving.start(tr("Restoring…"), self._restore(slot))

    def replace(self, loaded: Loaded, request: Request | None = None) -> None:
        """With work that is already in memory, once the user's own may go."""

        def task() -> Task:
            yield from self._leaving.settle()
            self.begin(loaded, request or Request())

        self._leaving.start(tr("Saving first…"), task())

    def begin(self, loaded: Loaded, request: Request, read: str | None = None) -> None:
        """Without any question. `read` is the fingerprint of a saved file."""
        self.about_to_replace.emit()
        self._session.load(loaded.workspace)
        work, path = self._document.shown, request.file
        work.is_example = request.example is not None
        if path:
            work.title = path.name
            self._recent.add(path)
        if path and is_saved_file(path):
            work.file = File(path.absolute(), read, work.start)
        self._tasks.notices.withdraw(FAILED_WRITE)
        self._report(loaded)
        if request.play:
            self._session.play()

    def _open_saved(self, path: Path, request: Request) -> Task:
        def read(progress: Progress) -> tuple[str | None, Loaded]:
            # In this order, a change in between makes Save ask.
            return fingerprint(path), load(request, progress)

        yield from self._leaving.after_saves()
        found, loaded = yield read
        # What was saved may be this very file.
        while (yield from self._leaving.settle()):
            found, loaded = yield read
        self.begin(loaded, request, found)

    def _read(self, path: Path, request: Request, preview: bool) -> Task:
        from engine.tables import read_table

        def accept(loaded: Loaded) -> None:
            self.replace(as_requested(loaded, request), request)

        read = partial(read_table, path)
        return import_table(self._window, self._tasks.worker, read, request, preview, accept)

    def _take_example(self, name: str) -> Task:
        example = examples()[name]
        notes = (example.hint,) if example.group == "curved" else ()
        loaded = Loaded(example_workspace(name), notes=notes)
        if self._document.is_aside:
            self._session.replace_work(loaded.workspace)
            self._report(loaded)
        else:
            yield from self._swap_in(loaded)
        self._document.shown.is_example = True

    def _take_pasted(self, loaded: Loaded) -> Task:
        yield from self._swap_in(loaded)
        self._document.shown.start = None  # The clipboard will not hold it for long.

    def _swap_in(self, loaded: Loaded) -> Task:
        """Undoably, with a kept copy in place of a question; but a saved file is closed."""
        if self._document.own.file:
            yield from self._leaving.settle()
            self.begin(loaded, Request())
            return
        self.about_to_replace.emit()
        left = self._document.shown
        self._session.replace_work(loaded.workspace)
        if left.is_at_risk and left.is_worth_offering:
            text = tr("Your work is kept: Undo, or File ▸ Restore unsaved work.")
            self._tasks.notices.post(Notice(text, "success"))
        self._report(loaded)

    def _restore(self, slot: RecoveryCopy) -> Task:
        label = slot.label
        loaded = yield partial(load, Request(file=slot.path))
        yield from self._leaving.settle()
        self.begin(loaded, Request())
        work = self._document.shown
        work.start, work.title = None, label.name
        if label.origin:
            work.file = File(Path(label.origin), label.fingerprint, None)
        self.restored.emit(slot, work)

    def _report(self, loaded: Loaded) -> None:
        if loaded.notes:
            from engine.tables import without_advice

            text = "\n".join(map(without_advice, loaded.notes))
            self._tasks.notices.post(Notice(text, "warning" if loaded.rows_dropped else "info"))
