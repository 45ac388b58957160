"""Runs a lesson in the window. The lesson reader and the panel are imported on first use."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from engine.messages import tr
from gui.actions.session_actions import make_action
from gui.documents.open_documents import OpenDocuments
from gui.layout.workbench import Workbench
from gui.lessons.player.demonstration import Demonstrator
from gui.lessons.player.offer import Offer
from gui.lessons.player.record import Record
from gui.look import language
from gui.state.driver import Driver
from gui.state.pointer import Tool
from gui.state.preferences import Preferences

if TYPE_CHECKING:
    from engine.lessons import Lesson
    from engine.lessons.attempt import Attempt, Outcome, Sitting
    from gui.lessons.player.dock import Dock
    from gui.lessons.player.panel import LessonPanel


class Guide(QObject):
    """Holds all of a lesson's state, because the widgets are thrown away with the workbench."""

    moved = Signal()  # to another step, or out of the lesson
    hand_in_wanted = Signal()

    def __init__(
        self, window: QWidget, driver: Driver, documents: OpenDocuments, preferences: Preferences
    ) -> None:
        super().__init__(window)
        self._window = window  # only to move the focus
        self._driver, self._session, self._documents = driver, driver.session, documents
        self.record = Record(preferences)
        self.attempt: Attempt | None = None
        self._sittings: dict[str, Sitting] = {}
        self._dock: Dock | None = None
        self._demonstrator = Demonstrator(driver.session, self)
        self._own_tool: tuple[Tool, bool] = ("point", False)
        self._finished: Lesson | None = None  # the one that Next has just left
        for signal in (self._session.edited, self._session.replaced):
            signal.connect(self._forget_finished)

    @property
    def panel(self) -> "LessonPanel | None":
        return self._dock.panel if self._dock else None

    @property
    def following(self) -> "Lesson | None":
        """The built-in lesson after the open one."""
        from engine.lessons import built_in_lessons

        number = self.attempt and self.attempt.lesson.number
        return next(iter(built_in_lessons()[number:]), None) if number else None

    @property
    def preceding(self) -> "Lesson | None":
        from engine.lessons import built_in_lessons

        number = self.attempt and self.attempt.lesson.number
        return built_in_lessons()[number - 2] if number and number > 1 else None

    def attach(self, bench: Workbench) -> None:
        """The window has a new workbench."""
        self._bench = bench
        self.offer = Offer(bench.data_card, self._open_first)
        self._dock = None
        # A presenter's clicker sends Page Up and Page Down. They work with the text hidden too.
        self._keys = [
            make_action(bench, tr("Back"), self.back, "PgUp"),
            make_action(bench, tr("Next"), self.next, "PgDown"),
            make_action(bench, tr("Show me"), self.show_me, "D"),
        ]
        for key in self._keys:
            key.setAutoRepeat(False)
        self._enable_keys()
        attempt = self.attempt
        if attempt and attempt.is_untouched and attempt.language != language.current():
            self.go_to(attempt.index)
        else:
            self._show_step()

    def sitting(self, lesson: "Lesson") -> "Sitting":
        """The work on a lesson since the app started."""
        from engine.lessons.attempt import Sitting

        self._keep_scene()
        if lesson.key not in self._sittings:
            self._sittings[lesson.key] = Sitting(lesson)
        return self._sittings[lesson.key]

    def outcomes(self, lesson: "Lesson") -> dict[int, "Outcome"]:
        """Of the steps that are not open. In an assignment, only what can be handed in counts."""
        if not lesson.assignment:
            return self.record.outcomes(lesson)
        logs = {index: each.log for index, each in self.sitting(lesson).attempts.items()}
        return {index: log.outcome for index, log in logs.items() if log.outcome != "open"}

    def refresh(self) -> None:
        """Called on every frame."""
        session, attempt = self._session, self.attempt
        self.offer.set_shown(attempt is None and not len(session.problem.points))
        if attempt is None or self._dock is None:
            return
        snapshot, stop_at = session.snapshot, attempt.opening.view.pace.stop_at
        # Playing on from the stop clears it. Each new try gets it back.
        is_new_try = session.step == 0 and "stop" not in attempt.step.controls
        if is_new_try and session.view.pace.stop_at != stop_at:
            session.set_view(stop_at=stop_at)
        self._keep_scene()
        # Passing over the goal in the middle of a drag does not count.
        in_motion = session.pointer.is_dragging_model or self._demonstrator.is_gliding
        if not attempt.success and not in_motion and snapshot.step >= 0:
            attempt.observe(snapshot)
            self._note_success()
        self._dock.refresh(snapshot, self._driver.training, in_motion)

    def open(self, lesson: "Lesson", index: int | None = None) -> None:
        """At this step, or else at the first that is not done. A step is as it was left."""
        self._finish_typing()
        if self.attempt is None:
            pointer = self._session.pointer
            self._own_tool = pointer.tool, pointer.chosen_class
            self._documents.set_aside()
        if index is None and not any(step.task for step in lesson.steps):
            index = 0  # A lecture that was rehearsed still begins at its beginning.
        if index is None:
            index = min(set(range(len(lesson.steps))) - set(self.outcomes(lesson)), default=0)
        self.attempt = self.sitting(lesson).attempt(index, language.current())
        self._load_scene()
        self._enable_keys()
        self.moved.emit()

    def take_up(self, sitting: "Sitting", index: int | None = None) -> None:
        """Go on with this work, in place of any other on its lesson."""
        self._keep_scene()
        self._sittings[sitting.lesson.key] = sitting
        self.open(sitting.lesson, index)

    def forget(self, lessons: Iterable["Lesson"]) -> None:
        """An assignment's answers are work, not progress, so they stay."""
        for lesson in lessons:
            if not lesson.assignment:
                self.record.forget(lesson)
                self._sittings.pop(lesson.key, None)
        if self.attempt:
            self.go_to(self.attempt.index)

    def go_to(self, index: int) -> None:
        if self.attempt and 0 <= index < len(self.attempt.lesson.steps):
            self.open(self.attempt.lesson, index)

    def back(self) -> None:
        """Undoes Next, also where that went on to another lesson or out."""
        if self.attempt and self.attempt.index:
            self.go_to(self.attempt.index - 1)
        elif lesson := self.preceding if self.attempt else self._finished:
            self.open(lesson, len(lesson.steps) - 1)

    def next(self) -> None:
        """From the last step: on to the next lesson, to handing in, or out."""
        if (attempt := self.attempt) is None:
            return
        if attempt.index + 1 < len(attempt.lesson.steps):
            self.go_to(attempt.index + 1)
        elif attempt.lesson.assignment:
            self.hand_in_wanted.emit()
        elif following := self.following:
            self.open(following, 0)
        else:
            self.leave()
            self._finished = attempt.lesson
            self._enable_keys()

    def restart(self) -> None:
        if self.attempt:
            self._finish_typing()
            self.attempt.restart()
            self._load_scene()

    def show_me(self) -> None:
        from engine.lessons.scene import demonstrated

        if not ((attempt := self.attempt) and attempt.can_be_shown):
            return
        self._finish_typing()
        attempt.show()
        self._load_scene()
        self._note_success()
        if show := attempt.task.show:
            self._demonstrator.begin(attempt.scene, demonstrated(attempt.scene, show), show.play)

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

    def submit(self) -> None:
        """Check the answer that is typed in."""
        if self.attempt and self.attempt.typed.strip():
            self.attempt.submit(self.attempt.typed, self._session.snapshot)
            self._show_reply()

    def ask_for_hint(self) -> None:
        if self.attempt:
            self.attempt.ask_for_hint()
            self._show_reply()

    def leave(self) -> None:
        """Give the user's own work back."""
        if self.attempt is None:
            return
        self._window.setFocus()  # first, as in `_finish_typing`
        self._keep_scene()
        self._demonstrator.stop()
        self.attempt = None
        if self._dock:
            self._dock.take_down()
            self._dock = None
        self._session.lock_points(False)
        self._documents.bring_back()
        self._session.pointer.choose(*self._own_tool)
        self._enable_keys()
        self.moved.emit()

    def _forget_finished(self) -> None:
        if self._finished:
            self._finished = None
            self._enable_keys()

    def _enable_keys(self) -> None:
        """Outside a lesson they are left to the tables, which scroll by them."""
        for key in self._keys:
            key.setEnabled(self.attempt is not None)
        self._keys[0].setEnabled(bool(self.attempt or self._finished))

    def _finish_typing(self) -> None:
        """A number half typed belongs to the scene that it was typed in."""
        if isinstance(self._window.focusWidget(), QLineEdit):
            self._window.setFocus()

    def _keep_scene(self) -> None:
        if self.attempt and not self.attempt.is_predicting:
            self.attempt.scene = self._session.workspace

    def _load_scene(self) -> None:
        session, attempt = self._session, self.attempt
        assert attempt is not None
        self._demonstrator.stop()
        session.load(attempt.scene)
        if attempt.is_predicting and attempt.step.predict and attempt.step.predict.hide_panel:
            session.set_view(panel=None)
        session.lock_points(attempt.locks_points)
        session.pointer.choose("predict" if session.view.data.probe else "point", False)
        self._show_step()

    def _show_reply(self) -> None:
        self._note_success()
        if self._dock:
            self._dock.panel.refresh_soon()
        self._session.request_frame()

    def _note_success(self) -> None:
        attempt = self.attempt
        if attempt and attempt.success and self._dock:
            self._session.lock_points(False)
            self.record.note(attempt.lesson, attempt.index, attempt.log.outcome)
            self._dock.panel.show_progress(self.outcomes(attempt.lesson))

    def _show_step(self) -> None:
        if self.attempt:
            from gui.lessons.player.dock import Dock

            self._dock = self._dock or Dock(self._bench, self)
            self._dock.show_step(self.attempt)
            self._dock.panel.show_progress(self.outcomes(self.attempt.lesson))

    def _open_first(self) -> None:
        from engine.lessons import find_lesson

        self.open(find_lesson("1"), 0)
        self._window.setFocus()
