"""Watches the student at one step: judges the scene, takes answers and shows the way."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from engine.runs.run import Segment
from engine.runs.snapshot import Snapshot
from gui.lessons.player.demonstration import Demonstrator
from gui.lessons.player.record import Record
from gui.long_tasks import Task
from gui.state.driver import Driver
from gui.state.preferences import Preferences

if TYPE_CHECKING:
    from engine.lessons.judging.attempt import Attempt
    from engine.lessons.judging.sitting import Sitting
    from gui.lessons.player.dock import Dock
    from gui.lessons.player.panel import LessonPanel
    from gui.panels.code.runner import Runner

# Of a frame, for judging the steps that were made since the last one.
JUDGING_SECONDS = 0.006
SECONDS_ON_LEAVING = 0.3  # The rest is judged on coming back, or on handing in.
KEEP_CODE_MS = 1_500
LET_GO_MS = 100  # between looks at a held slider, whose release changes nothing in the session


class Tutor(QObject):
    """All within the open step. `Guide` adds the ways from one step to another."""

    def __init__(self, window: QWidget, driver: Driver, preferences: Preferences) -> None:
        super().__init__(window)
        self._window = window  # only to move the focus
        self._driver, self._session = driver, driver.session
        self.record = Record(preferences)
        self.attempt: Attempt | None = None
        self._dock: Dock | None = None
        self._demonstrator = Demonstrator(driver.session, self)
        self._followed_edit: Segment | None = None
        self._is_unfollowed = False  # while a drag goes on
        self._noted: Snapshot | None = None  # the last success
        self._session.changed.connect(self._follow)
        self._runner: Runner | None = None
        self._after_typing = QTimer(self, singleShot=True, interval=KEEP_CODE_MS)
        self._after_typing.timeout.connect(self.keep_code)
        self._session.edited.connect(self._note_edit)
        self._until_let_go = QTimer(self, singleShot=True, interval=LET_GO_MS)
        self._until_let_go.timeout.connect(self._session.request_frame)

    @property
    def panel(self) -> "LessonPanel | None":
        return self._dock.panel if self._dock else None

    def refresh(self) -> None:
        """Called on every frame."""
        session, attempt = self._session, self.attempt
        if attempt is None or self._dock is None:
            return
        snapshot, stop_at = session.snapshot, attempt.opening.view.pace.stop_at
        # Playing on from the stop clears it. Each new try gets it back.
        is_new_try = session.step == 0 and "stop" not in attempt.step.controls
        if is_new_try and session.view.pace.stop_at != stop_at:
            session.set_view(stop_at=stop_at)
        self._keep_scene()
        self._follow()
        in_motion = session.pointer.is_dragging_model or self._demonstrator.is_gliding
        if not attempt.success and not in_motion:
            attempt.judge(JUDGING_SECONDS)
            self._note_success()
            if attempt.is_judging:
                session.request_frame()
            elif self._is_unfollowed:
                self._until_let_go.start()
        self._dock.refresh(snapshot, self._driver.training, in_motion)

    def finish(self, sitting: "Sitting") -> Task:
        """Judge every run, and check answers in their boxes, so that the count is the mark."""
        self._finish_step()
        for attempt in list(sitting.attempts.values()):
            yield from attempt.judging()
        sitting.finish()
        self._show_reply()

    def restart(self) -> None:
        if self.attempt:
            self._finish_step()
            self.attempt.restart()
            self._load_scene()

    def show_me(self) -> None:
        from engine.lessons.format.scene import demonstrated

        if not ((attempt := self.attempt) and attempt.can_be_shown):
            return
        self._finish_step()
        attempt.show()
        self._load_scene()
        self._note_success()
        if show := attempt.task.show:
            self._demonstrator.begin(demonstrated(attempt.scene, show), show.play)

    def choose(self, index: int) -> None:
        """One of the choices on show: those of the prediction, or else of the task."""
        if attempt := self.attempt:
            if attempt.is_predicting:
                attempt.predict(index)
                self._window.setFocus()
                self._load_scene()
            else:
                attempt.choose(index, self._session.snapshot)
                self._show_reply()

    def type_in(self, text: str) -> None:
        if self.attempt:
            self.attempt.type_in(text)
            self._show_reply()

    def submit(self) -> None:
        """Check the answer that is typed in."""
        if self.attempt and self.attempt.typed.strip():
            self.attempt.submit(self.attempt.typed, self._session.snapshot)
            self._show_reply()

    def ask_for_hint(self) -> None:
        if self.attempt:
            self.attempt.ask_for_hint()
            self._show_reply()

    def keep_code(self) -> None:
        """Typed code is kept with the progress, so that it is there on another day."""
        if self.attempt and self.attempt.task.code:
            self._keep_scene()
            self.record.keep(self.attempt.lesson)

    def _note_edit(self) -> None:
        if self.attempt and self.attempt.task.code and not self._after_typing.isActive():
            self._after_typing.start()

    def _code_runner(self) -> "Runner":
        from gui.panels.code.runner import Runner

        if self._runner is None:
            self._runner = Runner.of(self._session, self._driver.analyses)
            self._runner.checked.connect(self._take_check)
        return self._runner

    def _take_check(self) -> None:
        from engine.lessons.judging.code_tasks import recorded

        attempt, runner = self.attempt, self._runner
        if attempt and attempt.task.code and runner and runner.source and runner.report:
            checked = recorded(attempt.task, "\n".join(runner.source.cells), runner.report)
            attempt.take_check(checked)
            self._show_reply()

    def _finish_step(self) -> None:
        """Before the scene is left. A number half typed belongs to it, and so do its last steps."""
        if isinstance(self._window.focusWidget(), QLineEdit):
            self._window.setFocus()
        if attempt := self.attempt:
            self._keep_scene()
            self._follow()
            attempt.judge(SECONDS_ON_LEAVING)
            self.record.keep(attempt.lesson)

    def _follow(self) -> None:
        """Every state that the scene comes to rest in. Passing over a goal is not reaching it."""
        session = self._session
        is_held = session.pointer.is_dragging_model or bool(QApplication.mouseButtons())
        is_edited = session.run.segments[-1] is not self._followed_edit
        self._is_unfollowed = is_edited and (is_held or self._demonstrator.is_gliding)
        if self.attempt and not self._is_unfollowed:
            self._followed_edit = session.run.segments[-1]
            before = self.attempt.outcome
            self.attempt.follow(session.run)
            if self.attempt.outcome != before:
                self._show_progress()

    def _keep_scene(self) -> None:
        if self.attempt and not self.attempt.is_predicting:
            self.attempt.scene = self._session.workspace

    def _load_scene(self) -> None:
        session, attempt = self._session, self.attempt
        assert attempt is not None
        self._demonstrator.stop()
        session.load(attempt.scene)
        if attempt.task.code:
            self._code_runner().may_watch = "play" in attempt.step.controls
        if attempt.is_predicting and attempt.step.predict and attempt.step.predict.hide_panel:
            session.set_view(panel=None)
        session.lock_points(attempt.locks_points)
        session.pointer.reads_off = attempt.reads_off
        session.pointer.choose("predict" if session.view.data.probe else "point", False)
        self._show_step()

    def _show_reply(self) -> None:
        self._note_success()
        self._show_progress()
        if self._dock:
            self._dock.panel.refresh_soon()
        self._session.request_frame()

    def _note_success(self) -> None:
        attempt = self.attempt
        if attempt and attempt.success and attempt.success is not self._noted:
            self._noted = attempt.success
            self._session.lock_points(False)
            self._session.pointer.reads_off = True
            self.record.keep(attempt.lesson)
            self._show_progress()

    def _show_progress(self) -> None:
        if self.attempt and self._dock:
            self._dock.panel.show_progress(self.record.outcomes(self.attempt.lesson))

    def _show_step(self) -> None:
        if self.attempt and self._dock:
            self._dock.show_step(self.attempt)
            self._show_progress()
