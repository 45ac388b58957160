"""One scene's words, question and controls."""

from collections.abc import Callable

from msgspec import structs
from PySide6.QtCore import Signal
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QGridLayout, QPlainTextEdit, QWidget

from engine.lessons.reader import LONGEST_TITLE
from engine.lessons.schema import LONGEST_TEXT, Control, Data, Step
from engine.lessons.text import in_language
from engine.lessons.writer import retitled, reworded
from engine.messages import tr
from gui.lessons.editor.names_form import NamesForm
from gui.lessons.editor.preview import Preview
from gui.lessons.editor.question_form import QuestionForm
from gui.look import language, theme
from gui.widgets.basic import check_box, column, label, row
from gui.widgets.form_fields import field


def _control_names() -> dict[Control, str]:
    return {
        "play": tr("Play"),
        "cost": tr("Cost by step"),
        "tools": tr("Point tools"),
        "advice": tr("Advice"),
        "alpha": tr("Learning rate α"),
        "standardize": tr("Standardise"),
        "weights": tr("Weights"),
        "features": tr("Features"),
        "degree": tr("Degree"),
        "loss": tr("Loss"),
        "lambda": tr("Penalty λ"),
        "optimizer": tr("Optimiser"),
        "batch": tr("Mini-batch"),
        "holdout": tr("Hold-out set"),
        "runs": tr("Compare runs"),
    }


class SceneForm(QWidget):
    refused = Signal(str)

    def __init__(
        self, changed: Callable[[Step], object], renamed: Callable[[Data], object]
    ) -> None:
        super().__init__()
        self._changed = changed
        self._given: Step | None = None
        self._note_text = ""
        self.title = field(tr("The scene's title"), self._edit, LONGEST_TITLE)
        self.title.setFont(theme.font(1.1, bold=True))
        self.note = QPlainTextEdit(placeholderText=tr("A note to show beside the scene (optional)"))
        self.note.setAccessibleName(tr("Note"))
        self.note.setTabChangesFocus(True)
        self.note.setMinimumHeight(theme.current().px(48))
        self.note.textChanged.connect(self._edit_note)
        self.preview, self.names = Preview(), NamesForm(renamed)
        self.question = QuestionForm(self._edit)
        self.question.kind.activated.connect(self._lock_points_for_goal)
        self.controls = {
            name: check_box(text, lambda _: self._edit()) for name, text in _control_names().items()
        }
        grid = QGridLayout()
        grid.setSpacing(1)
        for index, box in enumerate(self.controls.values()):
            grid.addWidget(box, *divmod(index, 5))
        heading = label(tr("On show in this scene"), bold=True)
        top = row(column(self.title, self.note), self.preview, spacing=8)
        layout = column(top, self.names, 2, self.question, 2, heading, grid)
        layout.setStretch(0, 1)
        self.setLayout(layout)

    def show_step(self, step: Step) -> None:
        self._given = None  # Filling the fields is no edit.
        self.title.setText(in_language(step.title, language.current()))
        self._note_text = in_language(step.text, language.current())
        self.note.setPlainText(self._note_text)
        self.question.show_task(step.task)
        for name, box in self.controls.items():
            box.setChecked(name in step.controls)
        self._given = step

    def _edit_note(self) -> None:
        """A paste that is too long is refused whole, rather than cut off unnoticed."""
        typed = self.note.toPlainText()
        if len(typed) <= LONGEST_TEXT:
            self._note_text = typed
            self._edit()
        else:
            self.note.setPlainText(self._note_text)
            self.note.moveCursor(QTextCursor.MoveOperation.End)
            message = tr("A note may have {most:,} characters, not {count:,}. Use two scenes.")
            self.refused.emit(message.format(most=LONGEST_TEXT, count=len(typed)))

    def _lock_points_for_goal(self) -> None:
        """Adding easy points would meet most goals."""
        if self.question.kind.value == "goal" and not (self._given and self._given.task):
            self.controls["tools"].setChecked(False)
            self._edit()

    def _edit(self) -> None:
        if given := self._given:
            lang, title = language.current(), self.title.text().strip()
            ticked = {name for name, box in self.controls.items() if box.isChecked()}
            step = structs.replace(
                given,
                title=retitled(given.title, title, lang),
                text=reworded(given.text, self.note.toPlainText(), lang),
                task=self.question.task(),
                controls=given.controls.difference(self.controls) | ticked,
            )
            if (most := _most_steps(step)) != _most_steps(given):
                # At full speed, a run would pass the last step that counts between two frames.
                step = structs.replace(step, view=structs.replace(step.view, stop_at=most))
            self._changed(step)


def _most_steps(step: Step) -> int | None:
    bounds = step.task.goal.get("step") if step.task else None
    if bounds is None or bounds.max is None:
        return None
    return int(bounds.max) or None
