"""Runs a lesson in the window. The lesson reader and the panel are imported on first use."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from engine.messages import tr
from engine.runs.run import Segment
from engine.runs.snapshot import Snapshot
from gui.actions.session_actions import make_action
from gui.documents.open_documents import OpenDocuments
from gui.layout.workbench import Workbench
from gui.lessons.player.demonstration import Demonstrator
from gui.lessons.player.offer import Offer
from gui.lessons.player.record import Record
from gui.long_tasks import Task
from gui.look import language
from gui.state.driver import Driver
from gui.state.pointer import Tool
from gui.state.preferences import Preferences

if TYPE_CHECKING:
    from engine.lessons import Lesson
    from engine.lessons.judging.attempt import Attempt
    from engine.lessons.judging.sitting import Sitting
    from engine.lessons.judging.work import Outcome
    from gui.lessons.player.dock import Dock
    from gui.lessons.player.panel import LessonPanel
    from gui.panels.code.runner import Runner

# Of a frame, for judging the steps that were made since the last one.
JUDGING_SECONDS = 0.006
SECONDS_ON_LEAVING = 0.3  # The rest is judged on coming back, or on handing in.
KEEP_CODE_MS = 1_500
LET_GO_MS = 100  # between looks at a held slider, whose release changes nothing in the session
REVIEW = "review"  # the key of a lesson in which a teacher looks at a student's work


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
        self._taken_up: set[Sitting] = set()  # These are not this user's progress.
        self._dock: Dock | None = None
        self._demonstrator = Demonstrator(driver.session, self)
        self._own_tool: tuple[Tool, int] = ("point", False)
        self._followed_edit: Segment | None = None
        self._is_unfollowed = False  # while a drag goes on
        self._noted: Snapshot | None = None  # the last success
        self._finished: Lesson | None = None  # the one that Next has just left
        for signal in (self._session.edited, self._session.replaced):
            signal.connect(self._forget_finished)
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
            self._show_step()

    def sitting(self, lesson: "Lesson") -> "Sitting":
        """The work on a lesson. An assignment's is kept in its hand-in, and not as progress."""
        from engine.lessons.judging.sitting import Sitting

        self._keep_scene()
        if lesson.key not in self._sittings:
            kept = None if lesson.assignment else self.record.sitting(lesson, language.current())
            self._sittings[lesson.key] = kept or Sitting(lesson)
        return self._sittings[lesson.key]

    def outcomes(self, lesson: "Lesson") -> dict[int, "Outcome"]:
        """Of the steps that are not open."""
        if self._is_progress(lesson):
            return self.record.outcomes(lesson)
        found = {index: each.outcome for index, each in self.sitting(lesson).attempts.items()}
        return {index: outcome for index, outcome in found.items() if outcome != "open"}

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

    def open(self, lesson: "Lesson", index: int | None = None) -> None:
        """At this step, or else at the first that is not done. A step is as it was left."""
        self._finish_step()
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
        self._finish_step()
        self._taken_up = {sitting, *self._taken_up.intersection(self._sittings.values())}
        self._sittings[sitting.lesson.key] = sitting
        self.open(sitting.lesson, index)

    def forget(self, lessons: Iterable["Lesson"]) -> None:
        """An assignment's answers are work, not progress, so they stay."""
        self._finish_step()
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
        self._session.pointer.choose(*self._own_tool)
        self._enable_keys()
        self.moved.emit()

    def keep_code(self) -> None:
        """Typed code is kept with the progress, so that it is there on another day."""
        if self.attempt and self.attempt.task.code:
            self._keep_scene()
            self._keep_progress()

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

    def _forget_finished(self) -> None:
        if self._finished:
            self._finished = None
            self._enable_keys()

    def _enable_keys(self) -> None:
        """Outside a lesson they are left to the tables, which scroll by them."""
        for key in self._keys:
            key.setEnabled(self.attempt is not None)
        self._keys[0].setEnabled(bool(self.attempt or self._finished))

    def _is_progress(self, lesson: "Lesson") -> bool:
        return not lesson.assignment and self._sittings.get(lesson.key) not in self._taken_up

    def _finish_step(self) -> None:
        """Before the scene is left. A number half typed belongs to it, and so do its last steps."""
        if isinstance(self._window.focusWidget(), QLineEdit):
            self._window.setFocus()
        if attempt := self.attempt:
            self._keep_scene()
            self._follow()
            attempt.judge(SECONDS_ON_LEAVING)
            self._keep_progress()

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
            self._keep_progress()
            self._show_progress()

    def _keep_progress(self) -> None:
        lesson = self.attempt and self.attempt.lesson
        if lesson and lesson.key in self._sittings and self._is_progress(lesson):
            self.record.keep(self._sittings[lesson.key])

    def _show_progress(self) -> None:
        if self.attempt and self._dock:
            self._dock.panel.show_progress(self.outcomes(self.attempt.lesson))

    def _show_step(self) -> None:
        if self.attempt:
            from gui.lessons.player.dock import Dock

            self._dock = self._dock or Dock(self._bench, self)
            self._dock.show_step(self.attempt)
            self._show_progress()

    def _open_first(self) -> None:
        from engine.lessons import find_lesson

        self.open(find_lesson("1"), 0)
        self._window.setFocus()
