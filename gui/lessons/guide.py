"""Runs a lesson in the window. The lesson reader and the panel are imported on first use."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QLineEdit, QWidget

from engine.messages import InputError
from engine.wording import parse_number, short
from gui.files.document import Document
from gui.layout.workbench import Workbench
from gui.lessons.demonstration import Demonstrator
from gui.lessons.offer import Offer
from gui.lessons.record import Record
from gui.state.driver import Driver
from gui.state.pointer import Tool
from gui.state.preferences import Preferences

if TYPE_CHECKING:
    from engine.lessons import Lesson
    from engine.lessons.attempt import Attempt
    from gui.lessons.dock import Dock
    from gui.lessons.panel import LessonPanel


class Guide(QObject):
    """Holds all of a lesson's state, because the widgets are thrown away with the workbench."""

    def __init__(
        self, window: QWidget, driver: Driver, document: Document, preferences: Preferences
    ) -> None:
        super().__init__(window)
        self._window = window  # only to move the focus
        self._driver, self._session, self._document = driver, driver.session, document
        self.record = Record(preferences)
        self.attempt: Attempt | None = None
        self._dock: Dock | None = None
        self._demonstrator = Demonstrator(driver.session, self)
        self._own_tool: tuple[Tool, bool] = ("point", False)

    @property
    def panel(self) -> "LessonPanel | None":
        return self._dock.panel if self._dock else None

    @property
    def following(self) -> "Lesson | None":
        """The built-in lesson after the open one."""
        from engine.lessons import built_in_lessons

        number = self.attempt and self.attempt.lesson.number
        return next(iter(built_in_lessons()[number:]), None) if number else None

    def attach(self, bench: Workbench) -> None:
        """The window has a new workbench."""
        self._bench = bench
        self.offer = Offer(bench.data_card, self._open_first)
        self._dock = None
        self._show_step()

    def refresh(self) -> None:
        """Called on every frame."""
        session, attempt = self._session, self.attempt
        self.offer.set_shown(attempt is None and not len(session.problem.points))
        if attempt is None or self._dock is None:
            return
        snapshot, stop_at = session.snapshot, attempt.scene.view.stop_at
        # Playing on from the stop clears it. Each new try gets it back.
        is_new_try = session.step == 0 and "stop" not in attempt.step.controls
        if is_new_try and session.view.stop_at != stop_at:
            session.set_view(stop_at=stop_at)
        # Passing over the goal in the middle of a drag does not count.
        in_motion = session.pointer.is_dragging_model or self._demonstrator.is_gliding
        if not attempt.success and not in_motion and snapshot.step >= 0:
            attempt.observe(snapshot)
            self._note_success()
        self._dock.refresh(snapshot, self._driver.training or in_motion)

    def open(self, lesson: "Lesson", index: int | None = None) -> None:
        """At this step, or else at the first that is not done."""
        from engine.lessons.attempt import Attempt

        session = self._session
        # A number half typed belongs to the scene that it was typed in.
        if isinstance(self._window.focusWidget(), QLineEdit):
            self._window.setFocus()
        if self.attempt is None:
            self._own_tool = session.pointer.tool, session.pointer.chosen_class
            self._document.set_aside()
        self._demonstrator.stop()
        self.attempt = Attempt(lesson, self.record.first_undone(lesson) if index is None else index)
        session.load(self.attempt.scene)
        session.lock_points(self.attempt.locks_points)
        session.pointer.choose("point", False)
        self._show_step()

    def go_to(self, index: int) -> None:
        if self.attempt and 0 <= index < len(self.attempt.lesson.steps):
            self.open(self.attempt.lesson, index)

    def back(self) -> None:
        if self.attempt:
            self.go_to(self.attempt.index - 1)

    def next(self) -> None:
        """From the last step: on to the next lesson, or out."""
        if self.attempt and self.attempt.index + 1 < len(self.attempt.lesson.steps):
            self.go_to(self.attempt.index + 1)
        elif following := self.following:
            self.open(following, 0)
        else:
            self.leave()

    def restart(self) -> None:
        if self.attempt:
            self.go_to(self.attempt.index)

    def show_me(self) -> None:
        from engine.lessons.scene import demonstrated
        from engine.runs.snapshot import take_snapshot

        if not (self.attempt and self.attempt.can_be_shown):
            return
        self.restart()
        attempt, task = self.attempt, self.attempt.step.task
        if task and task.show:
            end = demonstrated(attempt.scene, task.show)
            self._demonstrator.begin(attempt.scene, end, task.show.play)
            return
        snapshot = take_snapshot(attempt.scene.run)
        if (answer := attempt.right_answer(snapshot)) is not None:
            attempt.typed = short(answer)
            attempt.submit(answer, snapshot)
            self._note_success()
            self._show_step()

    def submit(self) -> None:
        """Check the answer that is typed in."""
        if not (attempt := self.attempt) or attempt.success or not attempt.typed.strip():
            return
        try:
            value = parse_number(attempt.typed)
        except InputError:
            value = None
        attempt.submit(value, self._session.snapshot)
        self._note_success()
        self._session.request_frame()

    def leave(self) -> None:
        """Give the user's own work back."""
        if self.attempt is None:
            return
        self._window.setFocus()  # first, for the same reason as in `open`
        self._demonstrator.stop()
        self.attempt = None
        if self._dock:
            self._dock.take_down()
            self._dock = None
        self._session.lock_points(False)
        self._document.bring_back()
        self._session.pointer.choose(*self._own_tool)

    def _note_success(self) -> None:
        if self.attempt and self.attempt.success and self._dock:
            self._session.lock_points(False)
            self.record.mark_done(self.attempt.lesson, self.attempt.index)
            self._dock.panel.show_progress(self.record.done(self.attempt.lesson))

    def _show_step(self) -> None:
        if self.attempt:
            from gui.lessons.dock import Dock

            self._dock = self._dock or Dock(self._bench, self)
            self._dock.show_step(self.attempt)
            self._dock.panel.show_progress(self.record.done(self.attempt.lesson))

    def _open_first(self) -> None:
        from engine.lessons import find_lesson

        self.open(find_lesson("1"), 0)
        self._window.setFocus()
