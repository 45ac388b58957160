"""A scene's question: none, a number to type, a choice, a goal to reach, or code to write."""

import re
from collections.abc import Callable
from typing import get_args

from msgspec import structs
from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QButtonGroup, QLineEdit, QRadioButton, QWidget

from engine.code.source import writable
from engine.lessons.authoring.writer import NO_MARGIN, reworded
from engine.lessons.format.schema import (
    LONGEST_STARTER,
    MOST_CHOICES,
    Answer,
    Choice,
    Function,
    Task,
)
from engine.lessons.judging.arithmetic import parse_answer
from engine.messages import tr
from gui.lessons.editor.goal_form import GoalForm, fits_form
from gui.lessons.player.prose import worded
from gui.look import language, theme
from gui.panels.code.editor import Editor
from gui.widgets.basic import Choices, column, holder, label, row
from gui.widgets.form_fields import field, focusable, written

BLANK = Choice("")
GIVE_OR_TAKE = re.compile(r"^\s*(±|[+＋]\s*/?\s*[-−－])")


def _margin(typed: str) -> float:
    """What is no number is refused on saving."""
    if not typed.strip():
        return Answer().within
    value = parse_answer(GIVE_OR_TAKE.sub("", typed))
    return NO_MARGIN if value is None else min(abs(value), NO_MARGIN)


class QuestionForm(QWidget):
    """What the form has no field for, such as a reply to a wrong number, stays as it was."""

    refused = Signal(str)

    def __init__(self, changed: Callable[[], object]) -> None:
        super().__init__()
        self._changed, px = changed, theme.current().px
        self._given: Task | None = None
        self._has_own_goal = False
        self.kind = focusable(Choices(tr("Question"), {}, lambda _: self._edit()))
        self.kind.setFixedWidth(px(190))
        self.text = field(tr("What do you ask?"), self._edit)
        self.done = field(tr("Shown once it is solved (optional)"), self._edit)
        self.hint = field(tr("A hint (optional)"), self._edit)
        self.goal = GoalForm(self._edit)
        self.value = field(tr("such as 0.25 or 1/3"), self._edit, 40)
        self.within = field("0.001", self._edit, 40)
        self.within.setAccessibleName(tr("give or take"))
        right, margin = label(tr("Right answer"), "muted"), label(tr("give or take"), "muted")
        self._number = holder(row(right, self.value, margin, self.within))
        names = {name: name for name in get_args(Function)}
        self.function = focusable(Choices(tr("Function"), names, lambda _: self._edit()))
        self.function.setFixedWidth(px(250))
        self.starter, self._starter_text = Editor(), ""
        self.starter.setAccessibleName(tr("Code to start from"))
        self.starter.setPlaceholderText(
            tr("Code to start from, such as a function to mend (optional)")
        )
        self.starter.setFixedHeight(px(120))
        self.starter.textChanged.connect(self._edit_starter)
        function = row(label(tr("Function"), "muted"), self.function, None)
        self._code = holder(column(function, self.starter, spacing=4))
        self.right = QButtonGroup(self)
        self.choices: list[tuple[QLineEdit, QLineEdit]] = []
        self._rows: list[QWidget] = []
        for index in range(MOST_CHOICES):
            self._add_choice(index)
        self.right.idClicked.connect(self._edit)
        self._advice = label(tr("Mark the right choice."), "muted")
        top = row(label(tr("Question"), bold=True), self.kind, None, self._advice)
        parts = (self.text, self._number, self._code, self.goal, *self._rows)
        self.setLayout(column(top, *parts, row(self.hint, self.done), spacing=4))

    def show_task(self, task: Task | None, class_count: int) -> None:
        self._given = task
        kinds = {"": tr("No question"), "answer": tr("A number to type"), "choice": tr("A choice")}
        self._has_own_goal = bool(task and task.goal and not fits_form(task))
        kinds["goal"] = tr("The file's own goal") if self._has_own_goal else tr("A goal to reach")
        kinds["code"] = tr("Code to write")
        self.kind.set_options(kinds)
        self.kind.show_value(next((kind for kind in kinds if getattr(task, kind, None)), ""))
        task = task or Task("")
        self.text.setText(worded(task.text))
        self.hint.setText(worded(task.hint))
        self.goal.show_task(task, class_count)
        self.function.show_value(task.code or "compute_cost")
        self._show_starter(task.starter)
        self.done.setText(worded(task.done))
        self.value.setText(written(task.answer.value) if task.answer else "")
        margin = task.answer.within if task.answer else None
        self.within.setText(
            "" if margin is None else "?" if margin >= NO_MARGIN else written(margin)
        )
        self.right.setExclusive(False)  # None is marked until the teacher marks one.
        for mark in self.right.buttons():
            mark.setChecked(False)
        self.right.setExclusive(True)
        for index, (text, reply) in enumerate(self.choices):
            choice = self._given_choice(index)
            text.setText(worded(choice.text))
            reply.setText(worded(choice.reply))
            if choice.right:
                self.right.button(index).setChecked(True)
        self._first_right = self.right.checkedId()
        self._arrange()

    def task(self) -> Task | None:
        kind, lang, given = self.kind.value, language.current(), self._given or Task("")
        if not kind:
            return None
        task = given if getattr(given, kind) else Task("")
        task = structs.replace(
            task,
            text=reworded(given.text, self.text.text(), lang),
            hint=reworded(given.hint, self.hint.text(), lang),
            done=reworded(given.done, self.done.text(), lang),
        )
        if kind == "answer":
            old = task.answer or Answer("")
            answer = self._answer(old)
            if task.text != given.text and answer.value != old.value:
                # The replies to the old question are not on show here, to be corrected.
                return structs.replace(task, answer=structs.replace(answer, hint=""), wrong=[])
            return structs.replace(task, answer=answer)
        if kind == "code":
            return structs.replace(task, code=self.function.value, starter=self._starter_text)
        if kind == "choice":
            return structs.replace(task, choice=self._choices())
        return task if self._has_own_goal else self.goal.filled(task)

    def _answer(self, given: Answer) -> Answer:
        """A value that is no number is kept as typed: it may name a quantity, or be half typed."""
        typed = self.value.text().strip()
        value = parse_answer(typed)
        is_number = value is not None and abs(value) <= 1e9
        margin = _margin(self.within.text())
        return structs.replace(given, value=value if is_number else typed, within=margin)

    def _choices(self) -> list[Choice]:
        lang, right, choices = language.current(), self.right.checkedId(), []
        for index, (text, reply) in enumerate(self.choices):
            given = self._given_choice(index)
            if text.text().strip() or reply.text().strip():
                is_right = index == right or (given.right and right == self._first_right)
                words = reworded(given.text, text.text(), lang)
                choices.append(Choice(words, reworded(given.reply, reply.text(), lang), is_right))
        return choices or [BLANK]

    def _given_choice(self, index: int) -> Choice:
        choices = self._given.choice if self._given else []
        return choices[index] if index < len(choices) else BLANK

    def _add_choice(self, index: int) -> None:
        name = tr("Choice {letter}").format(letter="ABCDEF"[index])
        mark = focusable(QRadioButton())
        mark.setAccessibleName(tr("{choice} is right").format(choice=name))
        self.right.addButton(mark, index)
        fields = field(name, self._edit), field(tr("Reply to it (optional)"), self._edit)
        self.choices.append(fields)
        self._rows.append(holder(row(mark, *fields)))

    def _edit_starter(self) -> None:
        typed = writable(self.starter.toPlainText())
        if len(typed) > LONGEST_STARTER:
            self._show_starter(self._starter_text)
            message = tr("The code to start from may have {most:,} characters, not {count:,}.")
            self.refused.emit(message.format(most=LONGEST_STARTER, count=len(typed)))
        elif typed != self._starter_text:  # Colouring it counts as a change too.
            self._starter_text = typed
            self._edit()

    def _show_starter(self, text: str) -> None:
        self._starter_text = text
        with QSignalBlocker(self.starter):
            self.starter.setPlainText(text)

    def _edit(self) -> None:
        self._arrange()
        self._changed()

    def _arrange(self) -> None:
        """There is always one more row for a choice."""
        kind = self.kind.value
        for each in (self.text, self.hint, self.done):
            each.setVisible(bool(kind))
        self._number.setVisible(kind == "answer")
        self._code.setVisible(kind == "code")
        self.goal.setVisible(kind == "goal" and not self._has_own_goal)
        self._advice.setVisible(kind == "choice")
        last = max((n for n, (a, b) in enumerate(self.choices) if a.text() or b.text()), default=0)
        for index, line in enumerate(self._rows):
            line.setVisible(kind == "choice" and index <= last + 1)
