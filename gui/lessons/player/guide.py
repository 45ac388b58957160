"""Leads through lessons in the window. Their reader and the panel are imported on first use."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from engine.messages import tr
from gui.actions.session_actions import make_action
from gui.documents.open_documents import OpenDocuments
from gui.layout.workbench import Workbench
from gui.lessons.player.offer import Offer
from gui.lessons.player.tutor import Tutor
from gui.look import language
from gui.state.driver import Driver
from gui.state.preferences import Preferences

if TYPE_CHECKING:
    from engine.lessons import Lesson
    from engine.lessons.judging.sitting import Sitting
    from engine.lessons.judging.work import Outcome

REVIEW = "review"  # the key of a lesson in which a teacher looks at a student's work


class Guide(Tutor):
    """Holds all of a lesson's state, because the widgets are thrown away with the workbench."""

    moved = Signal()  # to another step, or out of the lesson
    hand_in_wanted = Signal()

    def __init__(
        self, window: QWidget, driver: Driver, documents: OpenDocuments, preferences: Preferences
    ) -> None:
        super().__init__(window, driver, preferences)
        self._documents = documents
        self._own_choice = self._session.pointer.choice
        self._finished: Lesson | None = None  # the one that Next has just left
        for signal in (self._session.edited, self._session.replaced):
            signal.connect(self._forget_finished)

    @property
    def is_reviewing(self) -> bool:
        return self.attempt is not None and self.attempt.lesson.key == REVIEW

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
            self._put_up_dock()
            self._show_step()

    def sitting(self, lesson: "Lesson") -> "Sitting":
        """The work on a lesson, up to this moment."""
        self._keep_scene()
        return self.record.sitting(lesson)

    def outcomes(self, lesson: "Lesson") -> dict[int, "Outcome"]:
        return self.record.outcomes(lesson)

    def refresh(self) -> None:
        self.offer.set_shown(self.attempt is None and not len(self._session.problem.points))
        super().refresh()

    def open(self, lesson: "Lesson", index: int | None = None) -> None:
        """At this step, or else at the first that is not done. A step is as it was left."""
        self._finish_step()
        if self.attempt is None:
            self._own_choice = self._session.pointer.choice
            self._documents.set_aside()
        if index is None and not any(step.task for step in lesson.steps):
            index = 0  # A lecture that was rehearsed still begins at its beginning.
        if index is None:
            index = min(set(range(len(lesson.steps))) - set(self.outcomes(lesson)), default=0)
        self.attempt = self.sitting(lesson).attempt(index, language.current())
        self._put_up_dock()
        self._load_scene()
        self._enable_keys()
        self.moved.emit()

    def take_up(self, sitting: "Sitting", index: int | None = None) -> None:
        """Go on with this work, in place of any other on its lesson."""
        self._finish_step()
        self.record.take_up(sitting)
        self.open(sitting.lesson, index)

    def forget(self, lessons: Iterable["Lesson"]) -> None:
        self._finish_step()
        for lesson in lessons:
            self.record.forget(lesson)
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
        elif self.is_reviewing:
            self.leave()
        elif attempt.lesson.assignment:
            self.hand_in()
        elif following := self.following:
            self.open(following, 0)
        else:
            self.leave()
            self._finished = attempt.lesson
            self._enable_keys()

    def hand_in(self) -> None:
        if self.attempt:
            self._session.pause()
            self.hand_in_wanted.emit()

    def leave(self) -> None:
        """Give the user's own work back."""
        if self.attempt is None:
            return
        self._window.setFocus()  # first, as in `_finish_step`
        self._finish_step()
        self._demonstrator.stop()
        self.attempt = None
        if self._dock:
            self._dock.take_down()
            self._dock = None
        self._session.lock_points(False)
        self._session.pointer.reads_off = True
        self._documents.bring_back()
        self._session.pointer.restore(self._own_choice)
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

    def _put_up_dock(self) -> None:
        if self.attempt and not self._dock:
            from gui.lessons.player.dock import Dock

            self._dock = Dock(self._bench, self)

    def _open_first(self) -> None:
        from engine.lessons import find_lesson

        self.open(find_lesson("1"), 0)
        self._window.setFocus()
