"""New, Open, Import, Paste, Save and Restore."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication, QWidget

from engine.files.loading import (
    SAVED_SUFFIX,
    Loaded,
    Request,
    as_requested,
    example_workspace,
    from_table,
    is_saved_file,
    table_options,
)
from engine.messages import InputError, Progress, no_progress, tr
from engine.problem.examples import examples
from engine.problem.problem import Problem
from engine.runs.run import Run
from engine.workspace import Workspace
from gui.controls.notices import Notice, Notices
from gui.files import prompts
from gui.files.document import Document
from gui.files.recovery import Recovery, Slot
from gui.files.tasks import Task, Tasks, run_to_end
from gui.state.preferences import Preferences
from gui.state.session import Session

if TYPE_CHECKING:
    from engine.tables import Choice, Layout, Table

MOST_RECENT = 8
Reader = Callable[["Layout", Progress], "Table"]


class FileCommands(QObject):
    about_to_replace = Signal()  # a lesson leaves first

    def __init__(
        self, window: QWidget, session: Session, notices: Notices, preferences: Preferences
    ) -> None:
        super().__init__(window)
        self._window, self._session = window, session
        self._notices, self._preferences = notices, preferences
        self.document = Document(session)
        self.tasks = Tasks(notices, self)
        self.recovery = Recovery(self.document, self)
        self._offer: Notice | None = None
        session.changed.connect(self.recovery.notice_change)
        session.changed.connect(self._withdraw_offer)

    @property
    def recent(self) -> list[Path]:
        return [Path(text) for text in self._preferences.texts("files/recent")]

    @property
    def folder(self) -> Path:
        return self.recent[0].parent if self.recent else Path.cwd()

    def new(self) -> None:
        self.adopt(Loaded(Workspace(Run.start(Problem.blank()))))

    def choose_and_open(self, preview: bool = False) -> None:
        if path := prompts.file_to_open(self._window, self.folder, tables_only=preview):
            self.open(path, preview)

    def open(self, path: Path, preview: bool = False, request: Request | None = None) -> None:
        """`request` is that of the command line that named the file."""
        self.tasks.start(
            tr("Opening {name}…").format(name=path.name), self._open(path, preview, request)
        )

    def open_requested(self, request: Request) -> None:
        assert request.file is not None
        self.open(request.file, request=request)

    def paste(self) -> None:
        from engine.tables import Choice, Layout, parse_text

        data = QApplication.clipboard().mimeData()
        if data and data.hasUrls() and data.urls()[0].isLocalFile():
            self.open(Path(data.urls()[0].toLocalFile()))
            return
        text = QApplication.clipboard().text()
        if not text.strip():
            raise InputError(tr("The clipboard holds no table. Copy cells in a spreadsheet first."))

        def accept(loaded: Loaded) -> None:
            self.about_to_replace.emit()
            self._swap_in(loaded, is_edit=True)

        def read(layout: Layout, progress: Progress) -> "Table":
            return parse_text(text, layout, progress)

        self.tasks.start(
            tr("Reading the table…"), self._import(read, Layout(), Choice(), False, accept)
        )

    def load_example(self, name: str) -> None:
        example = examples()[name]
        notes = (example.hint,) if example.group == "curved" else ()
        self._swap_in(Loaded(example_workspace(name), notes=notes), is_edit=False)

    def save(self, choose_name: bool = False) -> None:
        if path := self._save_path(choose_name):
            self.tasks.start(tr("Saving {name}…").format(name=path.name), self._save(path))

    def adopt(
        self,
        loaded: Loaded,
        path: Path | None = None,
        before: Callable[[], None] | None = None,
        is_edit: bool = False,
    ) -> bool:
        """Replace the open work, once the new work is safely read and the user agrees."""
        if not self.may_discard():
            return False
        if before:
            before()
        self.about_to_replace.emit()
        self._session.load(loaded.workspace)
        is_saved = path is not None and is_saved_file(path)
        self.document.begin(
            path if is_saved else None, None if is_saved else path, unsaved=bool(before) or is_edit
        )
        if path:
            self._remember(path)
        self._report(loaded)
        return True

    def may_discard(self) -> bool:
        if not self.document.worth_asking_about:
            return True
        answer = prompts.save_changes(self._window, self.document.name)
        if answer == "save" and (path := self._save_path(False)):
            run_to_end(self._save(path), no_progress)
            return True
        return answer == "discard"

    def may_quit(self) -> bool:
        """Untitled work is kept without a question, unless it cannot be."""
        if self.document.path is None:
            try:
                self.recovery.settle(keep=True)
            except InputError as error:
                self._notices.post(Notice(str(error), "error"))
            else:
                return True
        if allowed := self.may_discard():
            self.recovery.settle(keep=False)
        return allowed

    def offer_recovery(self) -> None:
        if orphans := self.recovery.orphans():
            newest = orphans[0]
            text = tr("Unsaved work was kept: {name}.").format(name=describe_slot(newest))
            buttons = (
                (tr("Restore"), lambda: self.restore(newest)),
                (tr("Discard"), lambda: self._discard(newest)),
            )
            self._offer = self._notices.post(Notice(text, "info", buttons))

    def restore(self, slot: Slot) -> None:
        self.tasks.start(tr("Restoring…"), self._restore(slot))

    def stop(self) -> None:
        self.tasks.stop()
        self.recovery.stop()

    def _swap_in(self, loaded: Loaded, is_edit: bool) -> None:
        """Undoably; but a saved file is closed instead, so that Save cannot overwrite it."""
        if self.document.path and not self.document.is_aside:
            self.adopt(loaded, is_edit=is_edit)
        else:
            self._session.replace_work(loaded.workspace, is_edit)
            self._report(loaded)

    def _withdraw_offer(self) -> None:
        """The user has started on something else. The File menu still has the kept work."""
        if self._offer and self.document.worth_asking_about:
            self._notices.dismiss(self._offer)
            self._offer = None

    def _discard(self, slot: Slot) -> None:
        if slot in self.recovery.orphans():
            slot.erase()

    def _restore(self, slot: Slot) -> Task:
        from engine.files.opening import open_saved

        workspace = yield lambda progress: open_saved(slot.path, progress)
        if self.adopt(Loaded(workspace), slot.origin, lambda: self.recovery.take_over(slot)):
            self.offer_recovery()

    def _open(self, path: Path, preview: bool, request: Request | None) -> Task:
        def accept(loaded: Loaded) -> None:
            adopted = self.adopt(as_requested(loaded, request) if request else loaded, path)
            if adopted and request and request.play:
                self._session.play()

        if is_saved_file(path):
            from engine.files.opening import open_saved

            accept(Loaded((yield lambda progress: open_saved(path, progress))))
            return
        from engine.tables import Choice, Layout, read_table

        layout, choice = table_options(request) if request else (Layout(), Choice())
        yield from self._import(
            lambda layout, progress: read_table(path, layout, progress),
            layout,
            choice,
            preview,
            accept,
        )

    def _import(
        self,
        read: Reader,
        layout: "Layout",
        choice: "Choice",
        preview: bool,
        accept: Callable[[Loaded], None],
    ) -> Task:
        from engine.tables import NeedsChoice, select

        table = loaded = None
        try:
            table = found = yield lambda progress: read(layout, progress)
            if not preview:
                loaded = yield lambda progress: from_table(select(found, choice, progress))
        except InputError as error:
            # Whatever was read at all can be looked at, and another choice may mend it.
            if table is None and not (preview or isinstance(error, NeedsChoice)):
                raise
        if loaded:
            accept(loaded)
        else:
            from gui.files.import_dialog import ImportDialog

            ImportDialog(self._window, self.tasks.worker, read, layout, table, accept).open()

    def _save_path(self, choose_name: bool) -> Path | None:
        document = self.document
        if document.path and not choose_name:
            return document.path
        proposed = document.path or self.folder / Path(document.name).with_suffix(SAVED_SUFFIX)
        return prompts.file_to_write(
            self._window, tr("Save As"), proposed, {SAVED_SUFFIX: "Logit Lab"}
        )

    def _save(self, path: Path) -> Task:
        from engine.files.saving import save

        document = self.document
        work, revision, identity = document.work, document.revision, document.identity
        yield lambda progress: save(work, path, progress)
        if identity is document.identity:
            document.saved(path, work, revision)
        self._remember(path)
        self._notices.post(Notice(tr("Saved {name}.").format(name=path.name), "success"))
        self._session.request_frame()

    def _remember(self, path: Path) -> None:
        paths = dict.fromkeys([path.absolute(), *self.recent])
        self._preferences.set("files/recent", [str(each) for each in paths][:MOST_RECENT])

    def _report(self, loaded: Loaded) -> None:
        self._notices.clear_messages()
        if loaded.notes:
            self._notices.post(
                Notice("\n".join(loaded.notes), "warning" if loaded.rows_dropped else "info")
            )


def describe_slot(slot: Slot) -> str:
    when = time.strftime("%Y-%m-%d %H:%M", time.localtime(slot.written))
    name = slot.origin.name if slot.origin else tr("Untitled")
    return f"{name}, {when}"
