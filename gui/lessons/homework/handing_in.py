"""The student's side of an assignment: saving a hand-in, and going on from one."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QDialog, QWidget

from engine.files.loading import HAND_IN_SUFFIX
from engine.lessons import Lesson
from engine.lessons.homework import hand_in
from engine.lessons.homework.marking import tasks_of
from engine.lessons.judging.sitting import Sitting
from engine.messages import Progress, tr
from gui.documents.commands import FileCommands
from gui.documents.document import Document, File, Write, bytes_writer
from gui.lessons.editor.draft import TRIAL
from gui.lessons.player.guide import Guide
from gui.lessons.player.prose import worded
from gui.long_tasks import Piece, Running, Task
from gui.look import language, theme
from gui.notices import Notice
from gui.widgets.basic import button, column, label, row
from gui.widgets.dialogs import default_button
from gui.widgets.form_fields import field

REMINDER = "hand-in"


class NameDialog(QDialog):
    def __init__(self, parent: QWidget, sitting: Sitting, name: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Hand In"))
        lesson = sitting.lesson
        tasks = tasks_of(lesson)
        done = [n for n, each in sitting.attempts.items() if each.outcome in ("solved", "answered")]
        count = tr("You have solved {done} of {count} tasks.")
        if lesson.for_students:
            count = tr("You have answered {done} of {count} tasks.")
        count = count.format(done=len(set(tasks) & set(done)), count=len(tasks))
        how = tr(
            "Send the file to your teacher. You can open it later to go on, and save it again."
        )
        self.name = field(tr("Your name"), self._check, hand_in.LONGEST_NAME)
        self.name.setText(name)
        self.save = default_button(tr("Save hand-in"), self.accept)
        title = label(worded(lesson.title), bold=True, wrap=True)
        buttons = row(None, button(tr("Cancel"), self.reject), self.save)
        parts = title, label(count), self.name, label(how, "muted", wrap=True), buttons
        self.setLayout(column(*parts, spacing=10, margins=(16, 14, 16, 14)))
        self.setFixedWidth(theme.current().px(420))
        self._check()

    def _check(self) -> None:
        self.save.setEnabled(bool(self.name.text().strip()))


def ask_name(window: QWidget, sitting: Sitting, name: str) -> str:
    """Empty if the student gives up."""
    dialog = NameDialog(window, sitting, name)
    is_given = dialog.exec() == QDialog.DialogCode.Accepted
    dialog.deleteLater()
    return dialog.name.text().strip() if is_given else ""


class Answers(Document):
    """One student's. Once it has a name it keeps it, so its file never gets another's work."""

    suffix = copy_suffix = HAND_IN_SUFFIX

    def __init__(self, window: QWidget, sitting: Sitting, student: str = "") -> None:
        self._window, self.sitting, self.student = window, sitting, student

    @property
    def kind(self) -> str:
        return tr("Hand-ins")

    @property
    def title(self) -> str:
        title = worded(self.sitting.lesson.title)
        return f"{self.student} - {title}" if self.student else title

    @property
    def state(self) -> object:
        """Looking around a scene is no change."""
        return [each.key for each in hand_in.work_of(self.sitting)]

    @property
    def is_homework(self) -> bool:
        """Practice, and a teacher's own trial, are homework only once they bear a name."""
        lesson = self.sitting.lesson
        return bool(self.student) or (lesson.assignment and lesson.key != TRIAL)

    @property
    def holds_work(self) -> bool:
        return self.is_homework and bool(self.state)

    def writer(self) -> Write:
        work = hand_in.work_of(self.sitting)
        return bytes_writer(partial(hand_in.encoded, self.sitting.lesson, self.student, work))

    def prepare_to_save(self) -> bool:
        self.student = self.student or ask_name(self._window, self.sitting, "")
        return bool(self.student)


class Homework(QObject):
    def __init__(self, files: FileCommands, guide: Guide) -> None:
        super().__init__(files)
        self._window, self._files, self._guide = files.window, files, guide
        self.current: Answers | None = None
        self._checking: Running | None = None
        files.saver.saved.connect(self._tidy)

    def follow(self) -> None:
        """The guide has opened or left a lesson."""
        attempt = self._guide.attempt
        is_own = attempt and not self._guide.is_reviewing
        sitting = self._guide.sitting(attempt.lesson) if attempt and is_own else None
        if sitting is not (self.current and self.current.sitting):
            self.current = next((each for each in self._all() if each.sitting is sitting), None)
            if sitting and not self.current:
                self._add(Answers(self._window, sitting))
            self._tidy()

    def hand_in(self) -> None:
        if (answers := self.current) and not (self._checking and self._checking.is_live):
            task = self._guide.finish(answers.sitting)
            checking = self._checking = self._files.tasks.start(tr("Checking your work…"), task)
            checking.when_ended(lambda: self._sign(answers) if checking.succeeded else None)

    def _sign(self, answers: Answers) -> None:
        """Under another name it is another hand-in, which knows nothing of the first one's file."""
        if answers is not self.current:
            return
        if student := ask_name(self._window, answers.sitting, answers.student):
            if answers.student not in ("", student):
                self._files.documents.close(answers)
                answers = self._add(Answers(self._window, answers.sitting))
            answers.student = student
            self._files.saver.save(answers)

    def begin(self, lesson: Lesson) -> Task:
        """A lesson's file is a blank sheet. It never leads into work that bears a name."""

        def signed() -> list[Answers]:
            return [each for each in self._on(lesson) if each.student]

        yield from self._files.leaving.settle(signed)
        if signed() or (lesson.assignment and not self._on(lesson)):
            self._take_up(Answers(self._window, Sitting(lesson)))
        else:
            self._guide.open(lesson)

    def open(self, path: Path) -> Task:
        answers, found = yield from self._read(path)
        answers.file = File(path.absolute(), found, answers.state)
        self._files.recent.add(path)
        self._take_up(answers)

    def restore(self, path: Path) -> Piece[Answers]:
        answers, _ = yield from self._read(path)
        self._take_up(answers)
        return answers

    def _read(self, path: Path) -> Piece[tuple[Answers, str | None]]:
        lang = language.current()

        def read(progress: Progress) -> Answers:
            file = hand_in.read_hand_in(path)
            sitting = hand_in.resumed(file, hand_in.own_lesson(file), lang, progress)
            return Answers(self._window, sitting, file.name)

        opener = self._files.opener
        return opener.read_in_place_of(path, read, lambda new: self._on(new.sitting.lesson))

    def _take_up(self, answers: Answers) -> None:
        for old in self._on(answers.sitting.lesson):
            self._files.documents.close(old)
        self._add(answers)
        self._guide.take_up(answers.sitting)
        self._tidy()

    def _add(self, answers: Answers) -> Answers:
        self._files.documents.add(answers)
        self.current = answers
        return answers

    def _tidy(self) -> None:
        """A hand-in that is saved and left is closed. One that is not saved gets a reminder."""
        notices = self._files.notices
        notices.withdraw(REMINDER)
        for answers in (each for each in self._all() if each is not self.current):
            if answers.is_at_risk:
                text = tr("Your answers to “{name}” are not saved yet.").format(name=answers.title)
                buttons = (
                    (tr("Save hand-in"), partial(self._save_left, answers)),
                    (tr("Go back"), partial(self._guide.open, answers.sitting.lesson)),
                )
                notices.post(Notice(text, "warning", buttons, topic=REMINDER))
            elif answers.student:
                self._files.documents.close(answers)

    def _all(self) -> list[Answers]:
        return [each for each in self._files.documents.others if isinstance(each, Answers)]

    def _on(self, lesson: Lesson) -> list[Answers]:
        return [each for each in self._all() if each.sitting.lesson.key == lesson.key]

    def _save_left(self, answers: Answers) -> None:
        if self._files.saver.save(answers) is None:
            self._tidy()
