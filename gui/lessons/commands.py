"""The teacher's and the student's commands. Their parts are imported on first use."""

from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu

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
from gui.look import theme
from gui.look.icons import icon
from gui.widgets.basic import literal

if TYPE_CHECKING:
    from engine.lessons import Lesson
    from gui.lessons.editor.dialog import LessonEditor
    from gui.lessons.editor.draft import Author
    from gui.lessons.homework.handing_in import Homework


class TeachingCommands(QObject):
    def __init__(self, files: FileCommands, guide: Guide) -> None:
        super().__init__(files)
        self._window, self._files, self._guide = files.window, files, guide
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

        return Author(self._files, self._guide)

    @cached_property
    def homework(self) -> "Homework":
        from gui.lessons.homework.handing_in import Homework

        return Homework(self._files, self._guide)

    def attach(self, bench: Workbench) -> None:
        make = partial(make_action, bench)
        self._authoring = [
            make(tr("Add this scene to a lesson…"), lambda: self.edit().add_scene(), "Ctrl+L"),
            make(tr("Lesson editor…"), self.edit, "Ctrl+Shift+L"),
        ]

    def fill_menu(self, menu: QMenu) -> None:
        """The Lessons menu, each time that it opens."""
        from engine.lessons import built_in_lessons

        guide, lessons = self._guide, built_in_lessons()
        menu.clear()
        for lesson in lessons:
            self._add_lesson(menu, lesson)
        menu.addSeparator()
        menu.addAction(tr("Open a lesson file…"), self._choose_lesson)
        if guide.attempt and guide.attempt.lesson not in lessons:
            lessons.append(guide.attempt.lesson)
        forget = menu.addAction(tr("Forget my progress"), partial(guide.forget, lessons))
        forget.setEnabled(any(map(guide.outcomes, lessons)))
        menu.addAction(tr("Leave the lesson"), guide.leave).setEnabled(guide.attempt is not None)
        menu.addSeparator()
        hand_in = menu.addAction(tr("Hand in…"), guide.hand_in)
        hand_in.setEnabled(guide.attempt is not None and not guide.is_reviewing)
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

        self._files.session.pause()
        editor = LessonEditor(self.author)
        editor.open()
        return editor

    def mark(self) -> None:
        from gui.lessons.homework.marks_dialog import Marker

        attempt = self._guide.attempt
        built_in = attempt.lesson if attempt and attempt.lesson.number else None
        if self._guide.is_reviewing:
            self._guide.leave()  # which brings the marks back
        else:
            Marker(self._files, self._guide, built_in).open()

    def _add_lesson(self, menu: QMenu, lesson: "Lesson") -> None:
        from gui.lessons.player.prose import worded

        done, count = list(self._guide.outcomes(lesson).values()).count("solved"), len(lesson.steps)
        progress = f"  ({done}/{count})" if done else ""
        key = "&" if len(str(lesson.number)) == 1 else ""
        text = f"{key}{lesson.number}  {literal(worded(lesson.title))}{progress}"
        action = menu.addAction(text, partial(self._guide.open, lesson))
        if done == count:
            action.setIcon(icon("check", theme.current().success))

    def _restore_draft(self, path: Path) -> Piece[Document]:
        draft = yield from self.author.restore(path)
        self.edit()
        return draft

    def _choose_lesson(self) -> None:
        if path := prompts.lesson_to_open(self._window, self._files.folder):
            self._files.open(path)

    def _choose_hand_in(self) -> None:
        folder, pattern = self._files.folder, f"*{HAND_IN_SUFFIX}"
        if path := prompts.pick_file(self._window, tr("Open"), folder, tr("Hand-ins"), pattern):
            self._files.open(path)

    def _open_lesson(self, path: Path) -> Task:
        from engine.lessons import read_lesson

        yield from self._files.leaving.after_saves()
        yield from self.homework.begin((yield lambda _: read_lesson(path)))
        self._files.recent.add(path)
