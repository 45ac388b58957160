"""The dialog in which scenes become a lesson."""

from collections.abc import Callable
from functools import partial

from msgspec import structs
from PySide6.QtCore import QModelIndex, QSize, Qt, QTimer
from PySide6.QtWidgets import QAbstractItemView, QBoxLayout, QListWidget, QMenu, QWidget
from shiboken6 import isValid

from engine.lessons.authoring.writer import Unfinished, as_toml, retitled
from engine.lessons.format.reader import LONGEST_TITLE, Lesson, built_in_lessons
from engine.lessons.format.schema import Data, Step
from engine.lessons.format.student_copy import for_students
from engine.messages import InputError, tr
from gui.actions.session_actions import Key, make_action
from gui.documents import prompts
from gui.documents.document import bytes_writer
from gui.documents.saver import saved_message
from gui.lessons.editor.draft import Author
from gui.lessons.editor.scene_form import SceneForm
from gui.lessons.player.prose import worded
from gui.long_tasks import Running
from gui.look import language, theme
from gui.widgets.basic import (
    Stretched,
    button,
    check_box,
    column,
    holder,
    icon_button,
    label,
    literal,
    row,
    say,
    scroll_area,
)
from gui.widgets.dialogs import Dialog, default_button
from gui.widgets.form_fields import field


class LessonEditor(Dialog):
    """Every change goes straight into the draft, so closing this loses nothing."""

    def __init__(self, author: Author) -> None:
        super().__init__(author.files.window, tr("Lesson Editor") + "[*]")
        self._author, px = author, theme.current().px
        self.title = field(tr("The lesson's title"), self._retype, LONGEST_TITLE)
        self.assignment = check_box(
            tr("Assignment"),
            lambda _: self._retype(),
            tr("It has no Show me, and the student hands in a file for you to mark"),
        )
        self.form = SceneForm(self._retype_step, self._rename)
        self.form.refused.connect(lambda text: self._say(text, "error"))
        self._empty = label(
            tr("Set up a scene in the window, then choose Lessons ▸ Add this scene to a lesson."),
            "muted",
            wrap=True,
        )
        self._empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.status = label(tone="muted", wrap=True)
        top = row(label(tr("Lesson"), bold=True), self.title, self.assignment, spacing=10)
        # Six choices in presenter mode's type are taller than a small screen.
        self._scroll = scroll_area(holder(column(self.form), "scrolled"))
        side = self._scene_list()
        middle = row(side, Stretched(self._scroll), Stretched(self._empty), spacing=14)
        parts = top, Stretched(middle), self.status, self._foot()
        self.setLayout(column(*parts, spacing=9, margins=(14, 12, 14, 12)))
        self.resize(QSize(px(1160), px(680)).boundedTo(self.screen().availableSize() * 0.92))
        self.finished.connect(self.form.preview.driver.stop)
        author.changed.connect(self._show_draft)
        author.files.saver.saved.connect(self._show_state)
        author.files.notices.changed.connect(self._show_trouble)
        self._show_draft()

    def add_scene(self) -> None:
        if self._attempt(self._author.capture):
            self.form.title.setFocus()
            self.form.title.selectAll()
            if remark := self._author.remark_on_capture():
                self._say(remark)

    def _scene_list(self) -> QWidget:
        author = self._author
        self.scenes = QListWidget()
        self.scenes.setObjectName("scenes")
        self.scenes.setAccessibleName(tr("Scenes"))
        self.scenes.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.scenes.setDragDropMode(QAbstractItemView.DragDropMode.InternalMove)
        self.scenes.currentRowChanged.connect(self._choose)
        # Queued, because the list is filled anew and must not be in the middle of its drop.
        self.scenes.model().rowsMoved.connect(self._dropped, Qt.ConnectionType.QueuedConnection)
        self.up = icon_button("up", tr("Move up"), lambda: author.move(author.index - 1))
        self.down = icon_button("down", tr("Move down"), lambda: author.move(author.index + 1))
        self.delete = icon_button("clear", tr("Delete this scene"), author.delete)
        self.undo = icon_button("undo", tr("Undo"), author.undo)
        self.redo = icon_button("redo", tr("Redo"), author.redo)
        self.scene_menu = menu = QMenu(self)
        recapture = partial(self._attempt, partial(author.capture, over=True))
        rewind = partial(self._attempt, partial(author.capture, over=True, from_start=True))
        menu.addAction(tr("Open it in the window, to change it"), self._work_on_scene)
        menu.addAction(tr("Replace it with the scene in the window"), recapture)
        menu.addAction(tr("Replace it with that scene before training"), rewind)
        self.change = button(tr("Change…"), lambda: None, small=True)
        self.change.setMenu(menu)
        tools = row(
            self.up, self.down, self.delete, self.undo, self.redo, None, self.change, spacing=2
        )
        side = holder(column(self.scenes, tools))
        side.setFixedWidth(theme.current().px(250))
        return side

    def _foot(self) -> QBoxLayout:
        self.new = button(tr("New…"), lambda: None)
        menu = QMenu(self)
        menu.addAction(tr("An empty lesson"), partial(self._start_afresh, None))
        menu.addSeparator()
        for lesson in built_in_lessons():
            text = tr("A copy of lesson {number}: {title}")
            text = text.format(number=lesson.number, title=literal(worded(lesson.title)))
            menu.addAction(text, partial(self._start_afresh, lesson))
        self.new.setMenu(menu)
        self.open_file = button(tr("Open…"), self._open)
        self.try_out = button(tr("Try it"), self._try_out, tr("See it as a student will"))
        self.save_as = button(tr("Save as…"), partial(self._save, choose_name=True))
        self.save_copy = button(
            tr("Save a copy for students…"),
            partial(self._attempt, self._save_then_copy),
            tr("Without answers or replies. Students get no verdict, and your own file marks"),
        )
        self.save = button(tr("Save"), self._save)
        make_action(self, tr("Save"), self._save, Key.Save)
        tip = tr("Close this, and set up the next scene")
        self.leave = default_button(tr("Close"), self.accept, tip)
        self._saving = (self.save, self.save_as, self.save_copy)
        return row(self.new, self.open_file, *self._saving, None, self.try_out, self.leave)

    def _show_draft(self) -> None:
        author, file = self._author, self._author.draft.lesson
        self.title.setText(worded(file.title))
        self.assignment.setChecked(file.assignment)
        self.scenes.blockSignals(True)
        self.scenes.clear()
        self.scenes.addItems([_entry(index, step) for index, step in enumerate(file.step)])
        self.scenes.setCurrentRow(author.index)
        self.scenes.blockSignals(False)
        self._show_scene()

    def _show_scene(self) -> None:
        author, step = self._author, self._author.step
        if step:
            self.form.show_step(step, author.draft.lesson.data.get(step.data), author.scene)
        self._scroll.setVisible(step is not None)
        self._empty.setVisible(step is None)
        for each in (self.delete, self.change, self.try_out, *self._saving):
            each.setEnabled(step is not None)
        self.up.setEnabled(author.index > 0)
        self.down.setEnabled(author.index + 1 < self.scenes.count())
        self._show_state()

    def _show_state(self) -> None:
        draft = self._author.draft
        self.undo.setEnabled(bool(draft.past))
        self.redo.setEnabled(bool(draft.undone))
        self.setWindowModified(draft.is_at_risk)
        if draft.file and not draft.is_unsaved:
            self._say(saved_message(draft.file.path))
        else:
            self._say(tr("Not saved yet. It stays here while you set up more scenes."))
        self.status.setVisible(bool(draft.lesson.step))

    def _show_trouble(self) -> None:
        """The window's own notices are behind this dialog."""
        notice = self._author.files.notices.current
        if notice and notice.tone == "error":
            self._say(notice.text, "error")

    def _say(self, text: str, tone: str = "muted") -> None:
        say(self.status, text, tone)

    def _choose(self, index: int) -> None:
        if index >= 0:
            self._author.index = index
            self._show_scene()

    def _dropped(
        self, _parent: QModelIndex, start: int, _end: int, _to: object, place: int
    ) -> None:
        self._author.index = start
        self._author.move(place - (place > start))

    def _retype(self) -> None:
        file = self._author.draft.lesson
        title = retitled(file.title, self.title.text(), language.current())
        ticked = self.assignment.isChecked()
        self._author.retype(structs.replace(file, title=title, assignment=ticked))
        self._show_state()

    def _retype_step(self, step: Step) -> None:
        index = self._author.index
        self._author.retype_step(step)
        self.scenes.item(index).setText(_entry(index, step))
        self._show_state()

    def _rename(self, data: Data) -> None:
        if self._attempt(partial(self._author.rename, data)):
            self.form.preview.show_scene(self._author.scene)
            self._show_state()

    def _start_afresh(self, like: Lesson | None) -> None:
        self._author.files.tasks.start(None, self._author.start_afresh(like))

    def _attempt(self, command: Callable[[], object]) -> bool:
        try:
            command()
        except InputError as error:
            if isinstance(error, Unfinished):
                self.scenes.setCurrentRow(error.index)
            self._say(str(error), "error")
            return False
        return True

    def _open(self) -> None:
        if path := prompts.lesson_to_open(self, self._author.files.folder):
            self._author.files.tasks.start(None, self._author.open(path))

    def _save(self, choose_name: bool = False) -> None:
        self._attempt(partial(self._author.files.saver.save, self._author.draft, choose_name))

    def _save_then_copy(self) -> None:
        """The copy cannot be marked without the file that has its answers."""
        draft = self._author.draft
        if draft.file and not draft.is_unsaved:
            self._save_copy()
        elif saving := self._author.files.saver.save(draft):
            self._after(saving, self._save_copy)

    def _save_copy(self) -> None:
        draft = self._author.draft
        assert draft.file is not None
        own = draft.file.path
        proposed = own.with_stem(tr("{name} (students)").format(name=own.stem))
        title, kinds = tr("Save a Copy for Students"), {draft.suffix: draft.kind}
        if (path := prompts.file_to_write(self, title, proposed, kinds)) is None:
            return
        if path.resolve() == own.resolve():
            self._say(tr("That is your own file, with the answers. Choose another name."), "error")
            return
        write = bytes_writer(partial(as_toml, for_students(draft.lesson)))
        saving = self._author.files.saver.export(path, write)
        said = tr("Saved {copy}. Send it to the class, and mark with {own}.")
        said = said.format(copy=path.name, own=own.name)
        self._after(saving, partial(self._say, said, "success"))

    def _after(self, saving: Running, then: Callable[[], object]) -> None:
        """Unless it fails, or this dialog is gone by then."""

        def ended() -> None:
            if saving.succeeded and isValid(self):
                QTimer.singleShot(0, self, then)

        saving.when_ended(ended)

    def _try_out(self) -> None:
        if self._attempt(self._author.try_out):
            self.accept()

    def _work_on_scene(self) -> None:
        self.accept()
        self._author.work_on_scene()


def _entry(index: int, step: Step) -> str:
    asks = "  ·  ?" if step.task else ""
    return f"{index + 1}   {worded(step.title)}{asks}"
