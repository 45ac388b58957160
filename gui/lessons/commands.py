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
from gui.documents.document import Document
from gui.documents.recovery_copies import DRAFT_SUFFIX
from gui.layout.workbench import Workbench
from gui.lessons.player.guide import Guide
from gui.long_tasks import Piece, Task
from gui.state.session import Session

if TYPE_CHECKING:
    from gui.lessons.editor.dialog import LessonEditor
    from gui.lessons.editor.draft import Author
    from gui.lessons.homework.handing_in import Homework


class TeachingCommands(QObject):
    def __init__(
        self, window: QWidget, session: Session, files: FileCommands, guide: Guide
    ) -> None:
        super().__init__(window)
        self._window, self._session, self._files, self._guide = window, session, files, guide
        guide.moved.connect(lambda: self.homework.follow())
        guide.hand_in_wanted.connect(lambda: self.homework.hand_in())
        files.opener.others |= {
            HAND_IN_SUFFIX: lambda path: self.homework.open(path),
            LESSON_SUFFIX: self._open_lesson,
        }
        files.opener.restorers |= {
            HAND_IN_SUFFIX: lambda path: self.homework.restore(path),
            DRAFT_SUFFIX: self._restore_draft,
        }

    @cached_property
    def author(self) -> "Author":
        from gui.lessons.editor.draft import Author

        return Author(self._window, self._session, self._files, self._guide)

    @cached_property
    def homework(self) -> "Homework":
        from gui.lessons.homework.handing_in import Homework

        return Homework(self._window, self._files, self._guide)

    def attach(self, bench: Workbench) -> None:
        make = partial(make_action, bench)
        self._authoring = [
            make(tr("Add this scene to a lesson…"), lambda: self.edit().add_scene(), "Ctrl+L"),
            make(tr("Lesson editor…"), self.edit, "Ctrl+Shift+L"),
        ]

    def add_entries(self, menu: QMenu) -> None:
        """To the Lessons menu."""
        menu.addSeparator()
        hand_in = menu.addAction(tr("Hand in…"), self._guide.hand_in)
        hand_in.setEnabled(self._guide.attempt is not None and not self._guide.is_reviewing)
        menu.addAction(tr("Go on from a hand-in…"), self._choose_hand_in)
        menu.addSeparator()
        menu.addActions(self._authoring)
        menu.addAction(tr("Mark hand-ins…"), self.mark)

    @property
    def document(self) -> Document:
        """What Save and the window's title mean: in homework the answers, and else the scene."""
        answers = self.homework.current if self._guide.attempt else None
        if answers and (answers.sitting.lesson.assignment or answers.student):
            return answers
        return self._files.documents.shown

    def save(self, choose_name: bool = False) -> None:
        self._files.saver.save(self.document, choose_name)

    def edit(self) -> "LessonEditor":
        from gui.lessons.editor.dialog import LessonEditor

        self._session.pause()
        editor = LessonEditor(self._window, self.author)
        editor.open()
        return editor

    def mark(self) -> None:
        from gui.lessons.homework.marks_dialog import Marker

        attempt = self._guide.attempt
        built_in = attempt.lesson if attempt and attempt.lesson.number else None
        if self._guide.is_reviewing:
            self._guide.leave()  # which brings the marks back
        else:
            Marker(self._window, self._files, self._guide, built_in).open()

    def _restore_draft(self, path: Path) -> Piece[Document]:
        draft = yield from self.author.restore(path)
        self.edit()
        return draft

    def _choose_hand_in(self) -> None:
        folder, pattern = self._files.folder, f"*{HAND_IN_SUFFIX}"
        if path := prompts.pick_file(self._window, tr("Open"), folder, tr("Hand-ins"), pattern):
            self._files.open(path)

    def _open_lesson(self, path: Path) -> Task:
        from engine.lessons import read_lesson

        yield from self._files.leaving.after_saves()
        yield from self.homework.begin((yield lambda _: read_lesson(path)))
        self._files.recent.add(path)
