"""The step's task: what to do, a box for the answer, and what it showed."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFont, QKeyEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QStackedLayout

from engine.lessons.attempt import Attempt
from engine.lessons.text import filled
from engine.messages import tr
from engine.runs.snapshot import Snapshot
from gui.controls.widgets import button, column, holder, icon_button, label, named, row, set_tone
from gui.lessons.prose import Prose
from gui.look import language, theme
from gui.look.icons import icon

if TYPE_CHECKING:
    from gui.lessons.guide import Guide


class AnswerField(QLineEdit):
    def event(self, event: QEvent) -> bool:
        is_override = event.type() == QEvent.Type.ShortcutOverride
        if is_override and isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_D:
            return False  # No number holds a D, so it stays Show me.
        return super().event(event)


class TaskBox(QFrame):
    def __init__(self, guide: "Guide") -> None:
        super().__init__()
        self.setObjectName("note")
        self._guide, look = guide, theme.current()
        self._tick, self.heading = label(), label(bold=True)
        self._tick.setPixmap(icon("check", look.success).pixmap(look.px(18)))
        self.show_me = button(tr("Show me"), guide.show_me, tr("Do the task for me (D)"), True)
        self.restart = icon_button("reset", tr("Start this step again"), guide.restart)
        self.asked, self.explained, self.hint = Prose(), Prose(), Prose()
        # Stacked, so that the box keeps its height when the task is done.
        self._pages = QStackedLayout()
        pages = holder(self._pages)  # Without one, the first page would flash up as a window.
        self._pages.addWidget(self.asked)
        self._pages.addWidget(self.explained)
        self.answer = named(AnswerField(maxLength=40), tr("Your answer"))
        self.answer.setPlaceholderText(tr("Your answer"))
        self.answer.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.answer.setAcceptDrops(False)
        self.answer.textEdited.connect(self._keep_typed)
        self.answer.returnPressed.connect(guide.submit)
        self.check = button(tr("Check"), guide.submit)
        self._answer_row = holder(row(self.answer, self.check))
        top = row(self._tick, self.heading, None, self.show_me, self.restart, spacing=5)
        parts = (top, pages, self._answer_row, self.hint)
        self.setLayout(column(*parts, spacing=5, margins=(10, 6, 8, 9)))

    def set_type(self, font: QFont) -> None:
        for widget in (self.asked, self.explained, self.hint, self.answer):
            widget.setFont(font)

    def show_step(self, attempt: Attempt) -> None:
        task = attempt.step.task
        self.setVisible(task is not None)
        self.show_me.setVisible(attempt.can_be_shown)
        self._answer_row.setVisible(task is not None and task.answer is not None)
        self.answer.setText(attempt.typed)
        # Anywhere else, the digits of an answer would be taken for shortcuts.
        if task and task.answer and not attempt.success:
            self.answer.setFocus()

    def refresh(self, attempt: Attempt, snapshot: Snapshot) -> None:
        task, success, tongue = attempt.step.task, attempt.success, language.current()
        if task is None:
            return
        self.asked.show_words(filled(task.text, tongue, snapshot))
        self.explained.show_words(filled(task.done, tongue, success or snapshot))
        is_explained = success and self.explained.words
        self._pages.setCurrentWidget(self.explained if is_explained else self.asked)
        hint = ""
        if not success and task.answer and attempt.is_typed_wrong:
            hint = " ".join([tr("Not quite."), filled(task.answer.hint, tongue, snapshot)])
        self.hint.show_words(hint)
        self.hint.setVisible(bool(hint))
        self.heading.setText(tr("Done") if success else tr("Your turn"))
        self._tick.setVisible(success is not None)
        self.answer.setReadOnly(success is not None)
        self.check.setEnabled(success is None)
        set_tone(self.heading, "success" if success else "")
        set_tone(self, "success" if success else "warning" if hint else "info")

    def _keep_typed(self, text: str) -> None:
        if self._guide.attempt:
            self._guide.attempt.typed = text
