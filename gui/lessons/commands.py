"""The teacher's and the student's commands. Their parts are imported on first use."""

from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu, QWidget

from engine.files.loading import HAND_IN_SUFFIX, LESSON_SUFFIX
from engine.messages import tr
from gui.actions.session_actions import make_action
from gui.documents import prompts
from gui.documents.commands import FileCommands
from gui.layout.workbench import Workbench
from gui.lessons.copies import DRAFT_SUFFIX, Copy, left_behind
from gui.lessons.papers import Papers
from gui.lessons.player.guide import Guide
from gui.long_tasks import Task
from gui.notices import Notice
from gui.state.session import Session

if TYPE_CHECKING:
    from gui.lessons.editor.dialog import LessonEditor
    from gui.lessons.editor.draft import Author
    from gui.lessons.homework.handing_in import Answers, Homework


class TeachingCommands(QObject):
    def __init__(
        self, window: QWidget, session: Session, files: FileCommands, guide: Guide
    ) -> None:
        super().__init__(window)
        self._window, self._session, self._files, self._guide = window, session, files, guide
        self.papers = Papers(window, files)
        session.changed.connect(self.papers.notice_change)
        self.papers.saved.connect(session.request_frame)
        guide.moved.connect(lambda: self.homework.follow())
        guide.hand_in_wanted.connect(lambda: self.homework.hand_in())
        files.opener.others |= {
            HAND_IN_SUFFIX: self._open_hand_in,
            LESSON_SUFFIX: self._open_lesson,
        }

    @cached_property
    def author(self) -> "Author":
        from gui.lessons.editor.draft import Author

        return Author(self._window, self._session, self._files, self._guide, self.papers)

    @cached_property
    def homework(self) -> "Homework":
        from gui.lessons.homework.handing_in import Homework

        return Homework(self._window, self._files, self._guide, self.papers)

    def attach(self, bench: Workbench) -> None:
        make = partial(make_action, bench)
        self._authoring = [
            make(tr("Add this scene to a lesson…"), lambda: self.edit().add_scene(), "Ctrl+L"),
            make(tr("Lesson editor…"), self.edit, "Ctrl+Shift+L"),
        ]

    def add_entries(self, menu: QMenu) -> None:
        """To the Lessons menu."""
        menu.addSeparator()
        hand_in = menu.addAction(tr("Hand in…"), self._guide.hand_in_wanted.emit)
        hand_in.setEnabled(self._guide.attempt is not None)
        menu.addAction(tr("Go on from a hand-in…"), self._choose_hand_in)
        menu.addSeparator()
        menu.addActions(self._authoring)
        menu.addAction(tr("Mark hand-ins…"), self.mark)
        for copy in left_behind()[:3]:
            text = tr("Restore {what}").format(what=copy.description)
            menu.addAction(text, partial(self._restore, copy))

    @property
    def answers(self) -> "Answers | None":
        """In an assignment, these are what Save and the window's title mean."""
        paper = self.homework.current if self._guide.attempt else None
        return paper if paper and (paper.sitting.lesson.assignment or paper.path) else None

    def save(self, choose_name: bool = False) -> None:
        if paper := self.answers:
            self.papers.save(paper, choose_name)
        else:
            self._files.save(choose_name)

    def edit(self) -> "LessonEditor":
        from gui.lessons.editor.dialog import LessonEditor

        self._session.pause()
        editor = LessonEditor(self._window, self.author)
        editor.open()
        return editor

    def mark(self) -> None:
        from gui.lessons.homework.marks_dialog import Marker

        paper = self.homework.current
        # The lesson inside a hand-in is the student's copy, and its answers may be out of date.
        lesson = paper.sitting.lesson if paper and not paper.is_reopened else None
        Marker(self._window, self._files, lesson).open()

    def offer_copies(self) -> None:
        for copy in left_behind()[:1]:
            text = tr("Unsaved work was kept: {name}.").format(name=copy.description)
            buttons = ((tr("Restore"), partial(self._restore, copy)), (tr("Discard"), copy.erase))
            self._files.tasks.notices.post(Notice(text, "info", buttons))

    def _restore(self, copy: Copy) -> None:
        if copy.path.suffix == DRAFT_SUFFIX:
            running = self._files.tasks.start(tr("Restoring…"), self.author.restore(copy))
            running.when_ended(lambda: running.succeeded and self.edit())
        else:
            self._files.tasks.start(tr("Restoring…"), self.homework.open(copy.path, copy))

    def _choose_hand_in(self) -> None:
        folder, pattern = self._files.folder, f"*{HAND_IN_SUFFIX}"
        if path := prompts.pick_file(self._window, tr("Open"), folder, tr("Hand-ins"), pattern):
            self._files.open(path)

    def _open_hand_in(self, path: Path) -> Task:
        return self.homework.open(path)

    def _open_lesson(self, path: Path) -> Task:
        from engine.lessons import read_lesson

        self._guide.open((yield lambda _: read_lesson(path)))
        self._files.recent.add(path)
