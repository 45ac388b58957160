"""Runs the student's code when they ask, and keeps what came of it. It outlives the panel."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication

from engine.code.comparing import SideBySide, compare, obstacle
from engine.code.findings import Report
from engine.code.process import check
from engine.code.source import Source, read_source
from engine.code.stubs import starter
from engine.files.fingerprint import last_change
from engine.messages import InputError, Progress
from engine.runs.run import Run
from engine.worker import Job, Worker
from gui.state.analyses import Analyses
from gui.state.session import Session

USUAL_STEPS, MOST_STEPS = 1_000, 10_000
PAUSE_MS = 60
News = Source | Report | SideBySide


class Runner(QObject):
    checked = Signal()
    _heard = Signal(object, object)  # from the worker: which job, and its news

    @staticmethod
    def of(session: Session, analyses: Analyses) -> "Runner":
        return analyses.findChild(Runner) or Runner(session, analyses)

    def __init__(self, session: Session, analyses: Analyses) -> None:
        super().__init__(analyses)
        self._session, self._worker = session, Worker(self)
        analyses.workers.append(self._worker)
        self.file: Path | None = None  # which stands in place of the typed code
        self.source: Source | None = None  # what was last asked for
        self.report: Report | None = None
        self.error = ""
        self.comparison: SideBySide | None = None
        self.is_watching = False
        self.may_watch = True  # A lesson's step may have no training.
        self.follows_file = False  # once the user has asked for it to be run
        self._job: Job | None = None
        self._ticket = object()
        self._watched: Run | None = None
        self._first_segment = session.run.segments[0]
        self._steps = USUAL_STEPS
        self._stop_set_in: object = None  # the work whose stop is only for watching
        self._stamp: object = None
        self._disk = QFileSystemWatcher(self)
        # An editor may save in two moves, and a drag makes many edits.
        self._after_saving = QTimer(self, singleShot=True, interval=15)
        self._after_editing = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._after_saving.timeout.connect(self._check_if_saved)
        self._after_editing.timeout.connect(self._watch_again)
        self._disk.fileChanged.connect(lambda _: self._after_saving.start())
        self._disk.directoryChanged.connect(lambda _: self._after_saving.start())
        self._heard.connect(self._hear, Qt.ConnectionType.QueuedConnection)
        self._worker.failed.connect(analyses.failed)
        session.changed.connect(self._follow_run)
        session.code_replaced.connect(self._begin_afresh)

    @property
    def typed(self) -> str:
        return starter() if self._session.code is None else self._session.code

    @property
    def is_busy(self) -> bool:
        return self._job is not None

    @property
    def is_settled(self) -> bool:
        return not (self.is_busy or self._after_editing.isActive())

    @property
    def is_outdated(self) -> bool:
        return bool(self.source and not self.file and self.source.cells != (self.typed,))

    def check(self) -> None:
        self.follows_file, self.report = bool(self.file), None
        self.source = self.source if self.file else Source((self.typed,))
        if self.is_watching and not obstacle(self._session.run.problem):
            self._watched = None
            self._session.restart()
        self._begin(reread=True)

    def watch(self) -> None:
        self.is_watching, self._watched = True, None
        self._steps = min(self._session.view.pace.stop_at or USUAL_STEPS, MOST_STEPS)
        if not obstacle(self._session.problem):
            self._session.reset()  # This one can be undone.
        self.check()

    def stop(self) -> None:
        """What has been drawn stays, if it was still being worked out."""
        was_busy, self.is_watching = self.is_busy, False
        self._cancel()
        is_our_stop = self._stop_set_in is self._session.work_id
        if is_our_stop and self._session.view.pace.stop_at == self._steps:
            self._session.set_view(stop_at=None)
        self._stop_set_in = None
        if not was_busy:
            self.comparison = None
            self._session.show_guest(None)
        self._session.request_frame()

    def show_file(self, path: Path, source: Source | None = None) -> None:
        """In place of the typed code. Once checked, it is checked again whenever it is saved."""
        self.use_typed_code()
        self.file, self.source = path.absolute(), source
        self._disk.addPath(str(self.file.parent))

    def use_typed_code(self) -> None:
        self._cancel()
        if paths := self._disk.files() + self._disk.directories():
            self._disk.removePaths(paths)
        self.file = self.source = self.report = None
        self.error, self.follows_file = "", False
        self.stop()

    def _begin_afresh(self) -> None:
        self.may_watch, self._stop_set_in = True, None
        self.use_typed_code()

    def _begin(self, reread: bool = False) -> None:
        self._cancel()
        session, source, steps = self._session, self.source, self._steps
        file = self.file if reread or source is None else None
        if file:
            self._stamp = last_change(file)
            self._disk.addPath(str(file))  # Saving by renaming ends the last watch on it.
        self._watched = session.run.restarted(session.run.problem) if self.is_watching else None
        ours = None if obstacle(session.run.problem) else self._watched
        tell = partial(self._heard.emit, self._ticket)

        def work(progress: Progress) -> None:
            code = read_source(file) if file else source
            assert code
            tell(code)
            if ours:
                for news in compare(code, ours, steps, progress):
                    tell(news)
            else:
                tell(check(code, lambda: progress(0)))

        self.error, self.comparison = "", None
        self._job = self._worker.submit("code", work, lambda _: self._end(), self._fail)
        self._first_segment = session.run.segments[0]
        session.show_guest(None)

    def _cancel(self) -> None:
        self._after_editing.stop()
        if self._job:
            self._job.cancel()
        self._job, self._ticket = None, object()

    def _hear(self, ticket: object, news: News) -> None:
        if ticket is not self._ticket:
            return
        session = self._session
        if isinstance(news, Source):
            self.source = news
        elif isinstance(news, Report):
            self.report = news
            self.checked.emit()
        else:
            is_first, self.comparison = self.comparison is None, news
            session.show_guest(news.guest)
            if is_first and news.guest and not session.run.step:
                if session.view.pace.stop_at is None:
                    self._stop_set_in = session.work_id
                session.set_view(stop_at=self._steps)
                session.play()
        session.request_frame()

    def _end(self) -> None:
        self._job = None
        self._session.request_frame()

    def _fail(self, error: Exception) -> None:
        self._end()
        if isinstance(error, InputError):
            self.error, self.report = str(error), None
        else:
            self._worker.failed.emit(error)

    def _check_if_saved(self) -> None:
        if self.file and self.follows_file and last_change(self.file) not in (self._stamp, None):
            self.check()

    def _follow_run(self) -> None:
        """Both descents must be of the same problem, from the same start."""
        run, watched = self._session.run, self._watched
        if not (self.is_watching and watched):
            return
        first, *later = run.segments
        if not later:
            self._first_segment = first
        elif first is not self._first_segment or later[-1].by_hand:
            self.stop()  # An undo has brought back another history, or the model was set by hand.
            return
        is_same_start = first.inherited is watched.segments[0].inherited
        if run.problem != watched.problem or not is_same_start or (self.comparison and later):
            self._after_editing.start()
        elif self.comparison and self._steps < min(run.step, MOST_STEPS):
            self._steps = min(10 * self._steps, MOST_STEPS)
            self._begin()

    def _watch_again(self) -> None:
        if QGuiApplication.mouseButtons():
            self._after_editing.start()
        elif obstacle(self._session.run.problem):
            self._cancel()
            self._watched, self.comparison = self._session.run, None
            self._session.show_guest(None)
        else:
            self._watched = None
            # A run that was made with other settings meanwhile is the user's own.
            (self._session.restart if self.comparison or self.is_busy else self._session.reset)()
            self._begin()
