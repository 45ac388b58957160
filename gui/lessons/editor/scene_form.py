"""One scene's words, question and controls."""

from collections.abc import Callable

from msgspec import structs
from PySide6.QtCore import Signal
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QGridLayout, QLineEdit, QPlainTextEdit, QSizePolicy, QWidget

from engine.lessons.authoring.writer import retitled, reworded
from engine.lessons.format.reader import LONGEST_TITLE
from engine.lessons.format.schema import LONGEST_TEXT, Control, Data, Step, Translations
from engine.messages import tr
from engine.workspace import Workspace
from gui.lessons.editor.formula_form import FormulaForm
from gui.lessons.editor.names_form import NamesForm
from gui.lessons.editor.preview import Preview
from gui.lessons.editor.question_form import QuestionForm
from gui.lessons.player.prose import worded
from gui.look import language, theme
from gui.widgets.basic import Stretched, check_box, column, label, row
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
        "penalty": tr("L1 or L2"),
        "multiclass": tr("Softmax or not"),
        "optimizer": tr("Optimiser"),
        "batch": tr("Mini-batch"),
        "holdout": tr("Hold-out set"),
        "folds": tr("Cross-validation"),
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
        self.note.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.note.setMinimumHeight(theme.current().px(48))
        self.note.textChanged.connect(self._edit_note)
        self.preview, self.names = Preview(), NamesForm(renamed)
        self.formulas = FormulaForm(self._edit)
        self.question = QuestionForm(self._edit)
        self.question.refused.connect(self.refused)
        self.question.kind.activated.connect(self._withhold_answer)
        self.controls = {
            name: check_box(text, lambda _: self._edit()) for name, text in _control_names().items()
        }
        self.probe = check_box(tr("Probe and its sum"), lambda _: self._edit())
        self.giveaway = label(
            tr("The probe and the point tools show students z and P, which may be your answer."),
            "warning",
        )
        self.two_languages = label(
            tr("Words that you change replace both languages, so everyone gets the same question."),
            "muted",
        )
        grid = QGridLayout()
        grid.setSpacing(1)
        for index, box in enumerate([*self.controls.values(), self.probe]):
            grid.addWidget(box, *divmod(index, 6))
        heading = label(tr("On show in this scene"), bold=True)
        words = column(self.title, Stretched(self.note), self.formulas)
        top = row(Stretched(words), column(self.preview, None), spacing=8)
        question = column(self.question, self.two_languages, spacing=4)
        # The warning is under the boxes, so that ticking one does not move them.
        self.setLayout(column(top, self.names, 2, question, 2, heading, grid, self.giveaway, None))

    def show_step(self, step: Step, data: Data | None, scene: Workspace) -> None:
        self._given = None  # Filling the fields is no edit.
        self.title.setText(worded(step.title))
        self._note_text = worded(step.text)
        self.note.setPlainText(self._note_text)
        self.formulas.show_formulas(step.formulas)
        self.question.show_task(step.task, scene.run.problem.class_count)
        for name, box in self.controls.items():
            box.setChecked(name in step.controls)
        for each in (*self.formulas.fields, *self.question.findChildren(QLineEdit)):
            each.setCursorPosition(0)  # A long text shows its beginning.
        self.probe.setChecked(step.view.probe)
        self.two_languages.setVisible(_has_two_languages(step))
        self.preview.show_scene(scene)
        self.names.show_data(data, self.preview.session.slice)
        self._given = step
        self._show_outcome(step)

    def _show_outcome(self, step: Step) -> None:
        self.preview.show_only(step.controls, step.view.probe)
        has_probe = step.view.probe or "tools" in step.controls
        self.giveaway.setVisible(has_probe and bool(step.task and not step.task.goal))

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

    def _withhold_answer(self) -> None:
        """Easy points would meet most goals, and Predict would answer most questions."""
        kind = self.question.kind.value
        is_new = kind and not (self._given and self._given.task)
        if is_new:
            self.controls["tools"].setChecked(False)
            self.probe.setChecked(self.probe.isChecked() and kind == "goal")
            self._edit()

    def _edit(self) -> None:
        if given := self._given:
            lang, title = language.current(), self.title.text().strip()
            ticked = {name for name, box in self.controls.items() if box.isChecked()}
            step = structs.replace(
                given,
                title=retitled(given.title, title, lang),
                text=reworded(given.text, self.note.toPlainText(), lang),
                formulas=self.formulas.formulas,
                view=structs.replace(given.view, probe=self.probe.isChecked()),
                task=self.question.task(),
                controls=given.controls.difference(self.controls) | ticked,
            )
            if (most := _most_steps(step)) != _most_steps(given):
                # At full speed, a run would pass the last step that counts between two frames.
                step = structs.replace(step, view=structs.replace(step.view, stop_at=most))
            self._show_outcome(step)
            self._changed(step)


def _has_two_languages(step: Step) -> bool:
    texts = (step.title, step.text, step.task and step.task.text)
    return any(isinstance(each, Translations) and each.en and each.zh for each in texts)


def _most_steps(step: Step) -> int | None:
    bounds = step.task.goal.get("step") if step.task else None
    if bounds is None or bounds.max is None:
        return None
    return int(bounds.max) or None
