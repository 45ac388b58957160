"""Putting other work in the window: a blank canvas, a file, a table, an example or a copy."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication

from engine.files.fingerprint import fingerprint
from engine.files.loading import (
    Loaded,
    Request,
    as_requested,
    example_workspace,
    from_table,
    is_saved_file,
    load,
    table_options,
)
from engine.messages import InputError, Progress, tr
from engine.problem.examples import examples
from gui.documents.desk import Desk
from gui.documents.document import Document, File
from gui.documents.leaving import Leaving
from gui.documents.recovery_copies import RecoveryCopy
from gui.documents.scene import SceneDocument
from gui.documents.textbook_offer import TextbookOffer
from gui.importing.previewing import wants_preview
from gui.long_tasks import FAILED_WRITE, Piece, Task
from gui.notices import Notice

if TYPE_CHECKING:
    from engine.tables import Layout, Table

T = TypeVar("T")
Reader = Callable[["Layout", Progress], "Table"]


class Opener(QObject):
    """Reads first and asks afterwards, so that a bad file costs the user nothing."""

    about_to_replace = Signal()  # a lesson leaves first
    restored = Signal(object, object)  # the RecoveryCopy, and the Document that it became

    def __init__(self, desk: Desk, leaving: Leaving) -> None:
        super().__init__(desk)
        self._desk, self._leaving = desk, leaving
        self._session, self._documents, self._notices = desk.session, desk.documents, desk.notices
        self._textbook = TextbookOffer(desk.session, desk.notices)
        self.others: dict[str, Callable[[Path], Task]] = {}  # by suffix: what is no scene or table
        # By a recovery copy's suffix. Each opens one, and gives the document that it became.
        self.restorers: dict[str, Callable[[Path], Piece[Document]]] = {
            SceneDocument.copy_suffix: self._restore_scene
        }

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

        task = self._import(partial(parse_text, text), Request(), False, accept)
        self._leaving.start(tr("Reading the table…"), task)

    def load_example(self, name: str) -> None:
        self._leaving.start(tr("Opening the example…"), self._take_example(name))

    def restore(self, copy: RecoveryCopy) -> None:
        self._leaving.start(tr("Restoring…"), self._restore(copy))

    def replace(self, loaded: Loaded, request: Request | None = None) -> None:
        """With work that is already in memory, once the user's own may go."""

        def task() -> Task:
            yield from self._leaving.settle()
            self.begin(loaded, request or Request())

        self._leaving.start(tr("Saving first…"), task())

    def begin(self, loaded: Loaded, request: Request, read: str | None = None) -> None:
        """Without any question. `read` is the fingerprint of a saved file."""
        self.about_to_replace.emit()
        workspace, path = loaded.workspace, request.file
        is_saved = path is not None and is_saved_file(path)
        if not is_saved:
            view = workspace.view.changed(**self._desk.preferences.new_work)
            workspace = replace(workspace, view=view)
        self._session.load(workspace)
        scene = self._documents.shown
        scene.is_example = request.example is not None
        if path:
            scene.start_name = path.name
            self._desk.recent.add(path)
        if path and is_saved:
            scene.file = File(path.absolute(), read, scene.state)
        self._notices.withdraw(FAILED_WRITE)
        self._report(loaded)
        if path and not is_saved and not {"alpha", "standardize"} & set(request.settings):
            self._textbook.make(self._notices.current if loaded.notes else None)
        if request.play:
            self._session.play()

    def add_test_table(self, path: Path) -> Task:
        from engine.files.testing import with_test_file

        session = self._session
        work_id, problem = session.work_id, None
        while problem != session.problem:  # An edit during the reading must not be lost.
            problem = session.problem
            tested = yield partial(with_test_file, problem, path, None)
            if session.work_id is not work_id:
                return
        session.edit_points(tested.problem)
        if tested.problem.dataset.names.from_table:
            session.fit_view()
        if tested.notes:
            self._notices.post(Notice(" ".join(tested.notes)))

    def read_in_place_of(
        self,
        path: Path,
        read: Callable[[Progress], T],
        going: Callable[[T], Iterable[Document]],
    ) -> Piece[tuple[T, str | None]]:
        """What is in a file, and its fingerprint, once the documents that it replaces may go."""

        def work(progress: Progress) -> tuple[str | None, T]:
            # In this order, a change in between makes Save ask.
            return fingerprint(path), read(progress)

        yield from self._leaving.after_saves()
        while True:
            found, contents = yield work
            # If anything was saved, it may have been this very file.
            if not (yield from self._leaving.settle(partial(going, contents))):
                return contents, found

    def _open_saved(self, path: Path, request: Request) -> Task:
        loaded, found = yield from self.read_in_place_of(
            path, partial(load, request), lambda _: [self._documents.own]
        )
        self.begin(loaded, request, found)

    def _read(self, path: Path, request: Request, preview: bool) -> Task:
        from engine.tables import read_table

        def accept(loaded: Loaded) -> None:
            self.replace(self._with_code(as_requested(loaded, request)), request)

        return self._import(partial(read_table, path), request, preview, accept)

    def _import(
        self, read: Reader, request: Request, preview: bool, accept: Callable[[Loaded], None]
    ) -> Task:
        """A table, with a preview where the user must choose."""
        from engine.tables import NeedsChoice, select

        options = layout, choice = table_options(request)
        table = loaded = None
        try:
            table = found = yield partial(read, layout)
            if not (preview or wants_preview(found, request)):
                loaded = yield lambda progress: from_table(select(found, choice, progress))
        except InputError as error:
            # Whatever was read at all can be looked at, and another choice may mend it.
            if table is None and not (preview or isinstance(error, NeedsChoice)):
                raise
        if loaded:
            accept(loaded)
        else:
            from gui.importing.dialog import ImportDialog

            desk = self._desk
            ImportDialog(desk.window, desk.tasks.worker, read, options, table, accept).open()

    def _take_example(self, name: str) -> Task:
        example = examples()[name]
        notes = (example.hint,) if example.group == "curved" else ()
        loaded = Loaded(example_workspace(name), notes=notes)
        if self._documents.is_aside:
            self._session.replace_work(loaded.workspace)
            self._report(loaded)
        else:
            yield from self._swap_in(loaded)
        self._documents.shown.is_example = True

    def _take_pasted(self, loaded: Loaded) -> Task:
        yield from self._swap_in(loaded)
        if loaded.notes or not self._notices.current:
            self._textbook.make(self._notices.current)
        self._documents.shown.start = None  # The clipboard will not hold it for long.

    def _swap_in(self, loaded: Loaded) -> Task:
        """Undoably, with a recovery copy in place of a question; but a saved file is closed."""
        if self._documents.own.file:
            yield from self._leaving.settle()
            self.begin(self._with_code(loaded), Request())
            return
        self.about_to_replace.emit()
        left = self._documents.shown
        self._session.replace_work(loaded.workspace)
        if left.is_at_risk and left.is_worth_offering:
            text = tr("Your work is kept: Undo, or File ▸ Restore unsaved work.")
            self._notices.post(Notice(text, "success"))
        self._report(loaded)

    def _with_code(self, loaded: Loaded) -> Loaded:
        """Typed code stays, to be tried on the new points."""
        code = self._documents.own.workspace.code
        return replace(loaded, workspace=replace(loaded.workspace, code=code))

    def _restore(self, copy: RecoveryCopy) -> Task:
        label = copy.label
        document = yield from self.restorers[copy.path.suffix](copy.path)
        if label.origin:
            document.file = File(Path(label.origin), label.fingerprint)
        self.restored.emit(copy, document)
        self._session.request_frame()

    def _restore_scene(self, path: Path) -> Piece[Document]:
        name = RecoveryCopy(path).label.name
        loaded = yield partial(load, Request(file=path))
        yield from self._leaving.settle()
        self.begin(loaded, Request())
        scene = self._documents.shown
        scene.start, scene.start_name = None, name
        return scene

    def _report(self, loaded: Loaded) -> None:
        if loaded.notes:
            from engine.tables import without_advice

            text = "\n".join(map(without_advice, loaded.notes))
            self._notices.post(Notice(text, "warning" if loaded.rows_dropped else "info"))
