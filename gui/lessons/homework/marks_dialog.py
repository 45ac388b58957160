"""The dialog that marks a folder of hand-ins."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QGridLayout, QProgressBar, QTableWidgetItem

from engine.files.fingerprint import last_change
from engine.files.loading import LESSON_SUFFIX
from engine.files.spreadsheets import write_rows
from engine.lessons import Lesson
from engine.lessons.homework import hand_in, marking
from engine.lessons.judging.search import with_cost_curve
from engine.messages import InputError, Progress, tr
from gui.documents import prompts
from gui.documents.commands import FileCommands
from gui.lessons.editor.draft import read_own_lesson
from gui.lessons.player.guide import REVIEW, Guide
from gui.lessons.player.prose import worded
from gui.long_tasks import Running, Task
from gui.look import language, theme
from gui.notices import Notice
from gui.widgets.basic import ShortLabel, Stretched, button, column, label, plain_tip, row, say
from gui.widgets.dialogs import Dialog, RowTable

WHOSE_WORK = "whose work"


class Marker(Dialog):
    """It marks as soon as it knows the lesson and the folder, and always by the saved file."""

    def __init__(self, files: FileCommands, guide: Guide, built_in: Lesson | None) -> None:
        super().__init__(files.window, tr("Mark Hand-ins"))
        self._files, self._lesson, px = files, built_in, theme.current().px
        self._lesson_file = None if built_in else next(filter(_is_key, files.recent.files), None)
        self._read_at: object = None  # that file's last change, when it was read
        self._guide = guide
        self._rows: list[marking.Row] = []
        self._folder: Path | None = None
        self._running: Running | None = None
        self._lines: list[list[str]] = []
        self.choose_lesson = button(tr("Lesson file…"), self._choose_lesson)
        self.choose_folder = button(tr("Folder of hand-ins…"), self._choose_folder)
        self._lesson_name, self._folder_name = ShortLabel(), ShortLabel()
        grid = QGridLayout()
        for index, part in enumerate(
            (self.choose_lesson, self._lesson_name, self.choose_folder, self._folder_name)
        ):
            grid.addWidget(part, *divmod(index, 2))
        grid.setColumnStretch(1, 1)
        grid.setHorizontalSpacing(12)
        self.table = _empty_table()
        self.table.activated.connect(self._review)
        self.review = button(tr("See this work"), self._review, tr("The file stays as it is"))
        self.table.itemSelectionChanged.connect(lambda: self.review.setEnabled(bool(self._chosen)))
        self.status = label(tone="muted", wrap=True)
        self.bar, self.stop = QProgressBar(textVisible=False), button(tr("Stop"), self._stop)
        self.save = button(tr("Save as CSV…"), self._save, tr("With every answer and try"))
        self.save.setObjectName("primary")
        close = button(tr("Close"), self.reject)
        foot = row(Stretched(self.status), self.bar, self.stop, self.review, close, self.save)
        self.setLayout(column(grid, self.table, foot, spacing=10, margins=(14, 12, 14, 12)))
        self.resize(px(960), px(480))
        self._poll = QTimer(self, interval=100)
        self._poll.timeout.connect(self._show_progress)
        self.finished.connect(self._stop)
        files.notices.changed.connect(self._show_notice)
        guide.moved.connect(self._come_back)
        files.saver.saved.connect(self._follow_file)
        self._mark()

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Show, QEvent.Type.WindowActivate):
            self._follow_file()
        return super().event(event)

    @property
    def _chosen(self) -> marking.Row | None:
        """The selected row, if it could be marked."""
        rows = (self._rows[each.row()] for each in self.table.selectionModel().selectedRows())
        return next((each for each in rows if each.marks is not None), None)

    def _follow_file(self) -> None:
        if self._lesson_file and last_change(self._lesson_file) != self._read_at:
            self._mark()

    def _choose_lesson(self) -> None:
        if path := prompts.lesson_to_open(self, self._files.folder):
            self._files.recent.add(path)
            self._lesson_file = path.absolute()
            self._mark()

    def _choose_folder(self) -> None:
        start = self._folder or self._files.folder
        if folder := prompts.pick_folder(self, tr("Folder of Hand-ins"), start):
            self._folder = folder
            self._mark()

    def _mark(self) -> None:
        self._stop()
        self.table.setRowCount(0)
        for each in (self.review, self.save):
            each.setEnabled(False)
        self._say(tr("Choose your lesson file, and the folder that holds the students' files."))
        if self._lesson_file:
            self._read_lesson(self._lesson_file)
        lesson, folder = self._lesson, self._folder
        title = worded(lesson.title) if lesson else ""
        name = self._lesson_file.name if self._lesson_file else ""
        self._lesson_name.show_text("  ·  ".join(filter(None, (title, name))))
        self._folder_name.show_text(str(folder or ""))
        if lesson and folder:
            self._say(tr("Marking…"))
            self._show_busy(True)
            self._running = self._files.tasks.start(None, self._marking(lesson, folder))

    def _read_lesson(self, path: Path) -> None:
        self._lesson, self._read_at = None, last_change(path)
        try:
            self._lesson = read_own_lesson(path)
        except InputError as error:
            self._say(str(error), "error")

    def _marking(self, lesson: Lesson, folder: Path) -> Task:
        lang = language.current()

        def work(progress: Progress) -> tuple[list[marking.Row], list[list[str]]]:
            rows = marking.mark_folder(lesson, folder, lang, progress)
            return rows, marking.table(lesson, rows, lang)

        try:
            rows, self._lines = yield work
        except InputError as error:
            self._say(str(error), "error")
        else:
            self._show_rows(rows)
        self._show_busy(False)

    def _stop(self) -> None:
        if self._running and self._running.is_live:
            self._running.cancel()
            self._say(tr("Stopped."))
        self._show_busy(False)

    def _show_busy(self, is_busy: bool) -> None:
        self.bar.setVisible(is_busy)
        self.stop.setVisible(is_busy)
        if is_busy:
            self._poll.start()
        else:
            self._poll.stop()

    def _show_progress(self) -> None:
        self.bar.setValue(round(100 * self._running.share_done()) if self._running else 0)

    def _show_rows(self, rows: list[marking.Row]) -> None:
        self._rows = rows
        self.table.setRowCount(len(rows))
        for index, each in enumerate(rows):
            counts = ["", "", ""]
            if each.marks:
                counts = [f"{each.solved} / {len(each.marks)}", str(each.solved_at_once)]
                counts.append(" ".join(map(_sign, each.marks)))
            for place, text in enumerate((each.name, *counts, each.file, each.note)):
                item = QTableWidgetItem(text)
                item.setToolTip(plain_tip(text))
                if each.marks is None:
                    item.setForeground(QColor(theme.current().error))
                self.table.setItem(index, place, item)
        self.table.resizeRowsToContents()
        self.save.setEnabled(True)
        self._say(marking.summary(rows))
        unsaved = [each.file for each in self._files.documents.others if each.is_unsaved]
        if any(file and file.path == self._lesson_file for file in unsaved):
            warning = tr("Your last changes to the lesson do not count until you save them.")
            self._say(f"{marking.summary(rows)} {warning}", "warning")

    def _review(self) -> None:
        if self._chosen and self._folder and self._lesson:
            self._stop()
            task = self._show_work(self._folder / self._chosen.file, self._lesson)
            self._running = self._files.tasks.start(None, task)

    def _show_work(self, path: Path, lesson: Lesson) -> Task:
        """It becomes no document, so nothing can write to that file, or hand the key in."""
        lesson = replace(lesson, key=REVIEW, assignment=True, number=None)
        file = yield lambda _: hand_in.read_hand_in(path)
        sitting = yield partial(hand_in.resumed, file, lesson, language.current())
        yield lambda _: sitting.finish()
        for attempt in sitting.attempts.values():
            scene = attempt.final_scene
            attempt.scene = replace(scene, run=(yield partial(with_cost_curve, scene.run)))
        self._guide.take_up(sitting, marking.tasks_of(lesson)[0])
        self.hide()
        text = tr("The work of {name}. Nothing that you do here changes it.").format(name=file.name)
        buttons = ((tr("Back to the marks"), self._guide.leave),)
        self._files.notices.post(Notice(text, "info", buttons, topic=WHOSE_WORK))

    def _come_back(self) -> None:
        if self.isHidden() and not self._guide.is_reviewing:
            self._files.notices.withdraw(WHOSE_WORK)
            if self._guide.attempt:
                self.reject()  # The teacher has gone on to another lesson.
            else:
                self.open()

    def _save(self) -> None:
        proposed = (self._folder or self._files.folder) / "marks.csv"
        if path := prompts.file_to_write(self, tr("Save As"), proposed, {".csv": "CSV"}):
            lines = self._lines
            self._files.saver.export(path, lambda path, _: write_rows(path, lines))

    def _show_notice(self) -> None:
        """The window's own notices are behind this dialog."""
        notice = self._files.notices.current
        if notice and notice.tone in ("error", "success"):
            self._say(notice.text, notice.tone)

    def _say(self, text: str, tone: str = "muted") -> None:
        say(self.status, text, tone)


def _is_key(path: Path) -> bool:
    """Whether it is a lesson file that has its answers."""
    with suppress(InputError):
        return path.suffix.lower() == LESSON_SUFFIX and bool(read_own_lesson(path))
    return False


def _sign(mark: marking.TaskMark) -> str:
    return "✓" if mark.is_solved else "✕" if mark.tries else "–"


def _empty_table() -> RowTable:
    titles = [tr("name"), tr("solved"), tr("at first try"), tr("tasks"), tr("file"), tr("note")]
    table = RowTable(tr("Marks"))
    table.setColumnCount(len(titles))
    table.setHorizontalHeaderLabels(titles)
    table.setAlternatingRowColors(True)
    table.verticalHeader().setMinimumSectionSize(theme.current().px(36))
    header = table.horizontalHeader()
    header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
    header.setStretchLastSection(True)
    for index, width in enumerate((130, 70, 90, 200, 190)):
        header.resizeSection(index, theme.current().px(width))
    return table
