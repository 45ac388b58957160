"""Lesson drafts and hand-ins. Neither is dropped or overwritten without a question or a copy."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication, QWidget

from engine.files.atomic import replacing
from engine.messages import Cancelled, InputError, Progress, no_progress, tr
from gui.documents import prompts
from gui.documents.commands import FileCommands
from gui.documents.fingerprint import last_change
from gui.documents.recovery import INTERVAL_MS
from gui.documents.safe_writing import write_guarded
from gui.lessons.copies import Copy
from gui.long_tasks import Running, Task, run_to_end
from gui.notices import Notice

Contents = Callable[[], bytes]  # of the moment at which it was made; another thread calls it


class Paper:
    """Work that has a file of its own, apart from the scene on show."""

    suffix: str
    copy_suffix: str

    def __init__(self) -> None:
        self.path: Path | None = None
        self.fingerprint: str | None = None
        self.saved: object = None  # each of these three is a `state`
        self.given_up: object = None
        self.copied: object = None
        self.copy: Copy | None = None

    @property
    def name(self) -> str:
        raise NotImplementedError

    @property
    def kind(self) -> str:
        raise NotImplementedError

    @property
    def state(self) -> object:
        """Compares equal while nothing changes. None while there is nothing to lose."""
        raise NotImplementedError

    def contents(self) -> Contents:
        raise NotImplementedError

    def copy_contents(self) -> Contents:
        return self.contents()

    def complete(self, parent: QWidget) -> bool:
        """Gets whatever is missing before it can be saved. False if the user gives up."""
        raise NotImplementedError

    @property
    def is_at_risk(self) -> bool:
        return self.state not in (None, self.saved, self.given_up)


class Papers(QObject):
    saved = Signal()

    def __init__(self, window: QWidget, files: FileCommands) -> None:
        super().__init__(window)
        self._window, self._files, self._tasks = window, files, files.tasks
        self.open: list[Paper] = []
        self._has_warned = False
        self._timer = QTimer(self, singleShot=True, interval=INTERVAL_MS)
        self._timer.timeout.connect(self.keep_copies)
        files.leaving.questions.append(self._question_before_quitting)

    def notice_change(self) -> None:
        if self.open and not self._timer.isActive():
            self._timer.start()

    def save(self, paper: Paper, choose_name: bool = False) -> Running | None:
        """Queues the paper as it is now. None if the user gives up."""
        if not paper.complete(self._parent):
            return None
        path = paper.path if paper.path and not choose_name else self._ask_name(paper)
        if path is None:
            return None
        agreed = last_change(path) if choose_name or not paper.path else None
        task = self._save(paper, paper.state, paper.contents(), path, agreed)
        return self._tasks.write(tr("Saving {name}…").format(name=path.name), task)

    def settle(self, paper: Paper) -> Task:
        """Ends once the paper may go."""
        while paper.is_at_risk:
            answer = prompts.save_changes(self._parent, paper.name)
            if answer == "discard":
                paper.given_up = paper.state
                continue
            saving = self.save(paper) if answer == "save" else None
            if saving is None or not (yield saving):
                raise Cancelled
        yield from self._keep_copy(paper)

    def close(self, paper: Paper) -> Task:
        yield from self.settle(paper)
        if paper in self.open:
            self.open.remove(paper)

    def keep_copies(self) -> None:
        if any(map(self._is_behind, self.open)):
            self._tasks.write(None, self._keep_all())

    def keep_now(self) -> None:
        """The last act of a process that is told to end."""
        self._tasks.stop()
        run_to_end(self._keep_all(), no_progress)

    def stop(self) -> None:
        self._timer.stop()
        for paper in self.open:
            if paper.copy:
                paper.copy.release()

    @property
    def _parent(self) -> QWidget:
        return QApplication.activeModalWidget() or self._window

    def _question_before_quitting(self) -> Task | None:
        unsettled = (paper for paper in self.open if paper.is_at_risk or paper.copy)
        return next(map(self.settle, unsettled), None)

    def _ask_name(self, paper: Paper) -> Path | None:
        stem = "".join(" " if each in '\\/:*?"<>|' else each for each in paper.name)
        name = " ".join(stem.split())[:70].strip(". ") + paper.suffix
        proposed, kinds = paper.path or self._files.folder / name, {paper.suffix: paper.kind}
        return prompts.file_to_write(self._parent, tr("Save As"), proposed, kinds)

    def _save(
        self, paper: Paper, state: object, contents: Contents, path: Path, agreed: object
    ) -> Task:
        write, ask_name = partial(_write, contents), partial(self._ask_name, paper)
        path, paper.fingerprint = yield from write_guarded(
            self._window, write, path, paper.fingerprint, agreed, ask_name
        )
        paper.path, paper.saved = path.absolute(), state
        self._files.recent.add(path)
        self._tasks.notices.post(Notice(tr("Saved {name}.").format(name=path.name), "success"))
        self.saved.emit()
        yield from self._keep_copy(paper)

    def _is_behind(self, paper: Paper) -> bool:
        return paper.copied != paper.state if paper.is_at_risk else paper.copy is not None

    def _keep_all(self) -> Task:
        for paper in list(self.open):
            yield from self._keep_copy(paper)

    def _keep_copy(self, paper: Paper) -> Task:
        if not self._is_behind(paper):
            return
        if paper.copy and not paper.is_at_risk:
            paper.copy.erase()
            paper.copy = paper.copied = None
            return
        copy = paper.copy = paper.copy or Copy.new(paper.copy_suffix)
        state = paper.state
        try:
            yield partial(_write, paper.copy_contents(), copy.path)
        except InputError as error:
            if not self._has_warned:
                text = tr("No copy of unsaved work can be kept, so save it yourself. {reason}")
                self._tasks.notices.show_error(text.format(reason=error))
            self._has_warned = True
        else:
            paper.copied, self._has_warned = state, False


def _write(contents: Contents, path: Path, _progress: Progress) -> None:
    content = contents()
    with replacing(path) as file:
        file.write(content)
