"""The student's side of an assignment: saving a hand-in, and going on from one."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QDialog, QWidget

from engine.files.loading import HAND_IN_SUFFIX
from engine.lessons import hand_in
from engine.lessons.attempt import Sitting
from engine.lessons.text import in_language
from engine.messages import Progress, tr
from gui.documents.commands import FileCommands
from gui.documents.fingerprint import fingerprint
from gui.lessons.copies import Copy
from gui.lessons.editor.draft import TRIAL
from gui.lessons.papers import Contents, Paper, Papers
from gui.lessons.player.guide import Guide
from gui.long_tasks import Task
from gui.look import language, theme
from gui.notices import Notice
from gui.widgets.basic import button, column, label, row
from gui.widgets.form_fields import field

REMINDER = "hand-in"


class NameDialog(QDialog):
    def __init__(self, parent: QWidget, sitting: Sitting, name: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Hand In"))
        lesson = sitting.lesson
        tasks = [index for index, step in enumerate(lesson.steps) if step.task]
        solved = [n for n, each in sitting.attempts.items() if each.log.outcome == "solved"]
        count = tr("You have solved {done} of {count} tasks.").format(
            done=len(set(tasks) & set(solved)), count=len(tasks)
        )
        how = tr(
            "Send the file to your teacher. You can open it later to go on, and save it again."
        )
        self.name = field(tr("Your name"), self._check, hand_in.LONGEST_NAME)
        self.name.setText(name)
        self.save = button(tr("Save hand-in"), self.accept)
        self.save.setObjectName("primary")
        self.save.setDefault(True)
        self.setLayout(
            column(
                label(in_language(lesson.title, language.current()), bold=True, wrap=True),
                label(count),
                self.name,
                label(how, "muted", wrap=True),
                row(None, button(tr("Cancel"), self.reject), self.save),
                spacing=10,
                margins=(16, 14, 16, 14),
            )
        )
        self.setFixedWidth(theme.current().px(420))
        self._check()

    def _check(self) -> None:
        self.save.setEnabled(bool(self.name.text().strip()))


class Answers(Paper):
    suffix = copy_suffix = HAND_IN_SUFFIX

    def __init__(self, sitting: Sitting, student: str = "") -> None:
        super().__init__()
        self.sitting, self.student = sitting, student
        self.is_reopened = False

    @property
    def name(self) -> str:
        title = in_language(self.sitting.lesson.title, language.current())
        return f"{self.student} - {title}" if self.student else title

    @property
    def kind(self) -> str:
        return tr("Hand-ins")

    @property
    def state(self) -> object:
        """Looking around a scene is no change."""
        work = [
            (
                each.index,
                each.log,
                each.scene and (each.scene.run.segments[-1], each.scene.run.step),
            )
            for each in hand_in.work_of(self.sitting)
        ]
        return work or None

    @property
    def is_at_risk(self) -> bool:
        """Practice, and a teacher's own trial, are kept only once they have a file."""
        lesson = self.sitting.lesson
        matters = self.path is not None or (lesson.assignment and lesson.key != TRIAL)
        return matters and super().is_at_risk

    def contents(self) -> Contents:
        work = hand_in.work_of(self.sitting)
        return partial(hand_in.encoded, self.sitting.lesson, self.student, work)

    def complete(self, parent: QWidget) -> bool:
        return bool(self.student) or self.ask_name(parent)

    def ask_name(self, parent: QWidget) -> bool:
        dialog = NameDialog(parent, self.sitting, self.student)
        is_given = dialog.exec() == QDialog.DialogCode.Accepted
        if is_given:
            self.student = dialog.name.text().strip()
        dialog.deleteLater()
        return is_given


class Homework(QObject):
    def __init__(self, window: QWidget, files: FileCommands, guide: Guide, papers: Papers) -> None:
        super().__init__(window)
        self._window, self._files, self._guide, self._papers = window, files, guide, papers
        self.current: Answers | None = None
        papers.saved.connect(self._remind)

    def follow(self) -> None:
        """The guide has opened or left a lesson."""
        attempt = self._guide.attempt
        sitting = self._guide.sitting(attempt.lesson) if attempt else None
        if sitting is not (self.current and self.current.sitting):
            known = [each for each in self._all() if each.sitting is sitting]
            self.current = known[0] if known else None
            if sitting and not known:
                self.current = Answers(sitting)
                self._papers.open.append(self.current)
            self._remind()

    def hand_in(self) -> None:
        """Under another name it is another hand-in, and does not replace the first."""
        if paper := self.current:
            before = paper.student
            if paper.ask_name(self._window):
                self._papers.save(paper, choose_name=paper.student != before)

    def open(self, path: Path, copy: Copy | None = None) -> Task:
        def read(progress: Progress) -> Answers:
            found, file = fingerprint(path), hand_in.read_hand_in(path)
            sitting = hand_in.resumed(file, hand_in.own_lesson(file), lang, progress)
            paper = Answers(sitting, file.name)
            paper.is_reopened = True
            if copy is None:
                paper.path, paper.fingerprint, paper.saved = path.absolute(), found, paper.state
            return paper

        lang = language.current()
        paper = yield read
        for old in self._all():
            if old.sitting.lesson.key == paper.sitting.lesson.key:
                may_be_rewritten = old.is_at_risk
                yield from self._papers.close(old)
                if may_be_rewritten:
                    paper = yield read
        if copy is None:
            self._files.recent.add(path)
        elif copy.claim():
            paper.copy, paper.copied = copy, paper.state
        self._papers.open.append(paper)
        self._guide.take_up(paper.sitting)

    def _remind(self) -> None:
        """Of answers that were left. Nothing else on screen would show that they exist."""
        notices = self._files.tasks.notices
        notices.withdraw(REMINDER)
        for paper in self._all():
            if paper is not self.current and paper.is_at_risk:
                text = tr("Your answers to “{name}” are not saved yet.").format(name=paper.name)
                buttons = (
                    (tr("Save hand-in"), partial(self._save_left, paper)),
                    (tr("Go back"), partial(self._guide.open, paper.sitting.lesson)),
                )
                notices.post(Notice(text, "warning", buttons, topic=REMINDER))

    def _all(self) -> list[Answers]:
        return [paper for paper in self._papers.open if isinstance(paper, Answers)]

    def _save_left(self, paper: Answers) -> None:
        if self._papers.save(paper) is None:
            self._remind()
