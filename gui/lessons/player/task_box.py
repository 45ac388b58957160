"""The step's prediction and task: what is asked, a way to answer, and what it showed."""

import re

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFont, QKeyEvent
from PySide6.QtWidgets import QLineEdit

from engine.lessons.format.schema import Text
from engine.lessons.format.text import filled
from engine.lessons.judging.arithmetic import LONGEST_SUM
from engine.lessons.judging.attempt import Attempt
from engine.messages import tr
from engine.runs.snapshot import Snapshot
from gui.lessons.player.choices import ChoiceList
from gui.lessons.player.prose import Prose
from gui.lessons.player.requests import Requests
from gui.look import language, theme
from gui.look.icons import icon
from gui.widgets.basic import (
    Frame,
    button,
    column,
    holder,
    icon_button,
    label,
    named,
    row,
    set_tone,
)

BLANK_AFTER_CHINESE_STOP = re.compile(r"([。：？！]\**) ")
# Show me, and the presenter's keys. No number has these letters.
LESSON_KEYS = (Qt.Key.Key_D, Qt.Key.Key_T, Qt.Key.Key_M, Qt.Key.Key_O)


class AnswerField(QLineEdit):
    def event(self, event: QEvent) -> bool:
        is_override = event.type() == QEvent.Type.ShortcutOverride
        if is_override and isinstance(event, QKeyEvent) and event.key() in LESSON_KEYS:
            # It stays a command, unless it is part of a word.
            return bool(self.text()) and not self.hasSelectedText() and super().event(event)
        return super().event(event)


def _joined(*sentences: str) -> str:
    """Chinese puts no blank after its punctuation."""
    return BLANK_AFTER_CHINESE_STOP.sub(r"\1", " ".join(filter(None, sentences)))


def _said(snapshot: Snapshot, *texts: Text) -> str:
    return _joined(*(filled(text, language.current(), snapshot) for text in texts))


def _verdict(attempt: Attempt, snapshot: Snapshot) -> str:
    """On the prediction. It waits for the experiment, which is what decides."""
    choice = attempt.predicted
    if choice is None:
        return ""
    if choice.right:
        return _said(snapshot, tr("**As you predicted.**"), choice.reply)
    guess = tr("**Not as you predicted** (“{choice}”).")
    words = _said(snapshot, choice.text).rstrip(".。")
    return _joined(guess.format(choice=words), _said(snapshot, choice.reply))


def _without_verdict(attempt: Attempt) -> str:
    """Silence would look like a wrong answer, or a lost one."""
    if attempt.task.code and attempt.lesson.assignment and not attempt.is_predicting:
        return tr("Only code that you have checked is marked.")
    if attempt.gives_verdicts or attempt.is_predicting:
        return ""
    if attempt.task.kind == "goal":
        return tr("Your teacher will mark this. Every try is handed in, and the best counts.")
    return tr("Your teacher will mark this answer. You can change it until you hand in.")


class TaskBox(Frame):
    def __init__(self, guide: Requests) -> None:
        super().__init__("note")
        look = theme.current()
        self._tick, self.heading = label(), label(bold=True)
        self._tick.setPixmap(icon("check", look.success).pixmap(look.px(18)))
        self.ask_hint = button(tr("Hint"), guide.ask_for_hint, small=True)
        tip = tr("Do the task for me (D)")
        self.show_me = button(tr("Show me"), guide.show_me, tip, small=True)
        self.restart = icon_button("reset", tr("Start this step again"), guide.restart)
        # The question or task, or what it showed; then any reply to the student, and the hint.
        self.main, self.reply, self.hint = Prose(), Prose(), Prose()
        self._has_remark = False
        self.choices = ChoiceList(guide.choose)
        self.answer = named(AnswerField(maxLength=LONGEST_SUM), tr("Your answer"))
        self.answer.setPlaceholderText(tr("Your answer"))
        self.answer.setAcceptDrops(False)
        self.answer.textEdited.connect(guide.type_in)
        self.answer.returnPressed.connect(guide.submit)
        self.check = button(tr("Check"), guide.submit)
        self._answer_row = holder(row(self.answer, self.check))
        tools = (self.ask_hint, self.show_me, self.restart)
        top = row(self._tick, self.heading, None, *tools, spacing=5)
        parts = (top, self.main, self.choices, self._answer_row, self.reply, self.hint)
        self.setLayout(column(*parts, spacing=5, margins=(10, 6, 8, 9)))

    @property
    def remarks(self) -> object:
        """Changes when they may need another height, but not with each live number."""
        return len(self.reply.words) // 10, self.hint.words

    def set_type(self, font: QFont) -> None:
        for widget in (self.main, self.reply, self.hint, self.answer):
            widget.setFont(font)
        self.choices.set_type(font)

    def show_step(self, attempt: Attempt) -> None:
        self.setVisible(attempt.step.task is not None or attempt.step.predict is not None)
        self.show_me.setVisible(attempt.can_be_shown)
        wants_number = attempt.task.answer is not None and not attempt.is_predicting
        self._answer_row.setVisible(wants_number)
        self.answer.setText(attempt.typed)
        self.check.setVisible(attempt.gives_verdicts)
        self.reply.show_words("")
        self._has_remark = False
        # Anywhere else, the digits of an answer would be taken for shortcuts.
        if wants_number and not attempt.success:
            self.answer.setFocus()

    def refresh(self, attempt: Attempt, snapshot: Snapshot, in_motion: bool) -> None:
        """A reply about the scene waits until the scene is let go of."""
        task, success = attempt.task, attempt.success
        predict = attempt.step.predict if attempt.is_predicting else None
        if success:
            self._show_result(attempt, success)
        else:
            asked = predict or task
            self.heading.setText(tr("Predict first") if predict else tr("Your turn"))
            self.main.show_words(_said(snapshot, asked.text))
            choices = [_said(snapshot, choice.text) for choice in asked.choice]
            self.choices.show_choices(choices, attempt.chosen, attempt.gives_verdicts)
            if not in_motion:
                remark = _said(snapshot, *attempt.remark(snapshot))
                self._has_remark = bool(remark)
                self.reply.show_words(remark or _without_verdict(attempt))
        is_trying = not success and not predict
        self.ask_hint.setVisible(is_trying and bool(task.hint) and not attempt.shows_hint)
        hint = (tr("**Hint:**"), task.hint) if is_trying and attempt.shows_hint else ()
        self.hint.show_words(_said(snapshot, *hint))
        for each in (self.main, self.reply, self.hint):
            each.setVisible(bool(each.words))
        is_solved = success is not None and not attempt.is_shown
        self._tick.setVisible(is_solved)
        self.answer.setReadOnly(success is not None)
        self.check.setEnabled(success is None)
        set_tone(self.heading, "success" if is_solved else "")
        is_amiss = is_trying and self._has_remark
        set_tone(self.reply, "warning" if is_amiss else "")
        set_tone(self, "success" if is_solved else "warning" if is_amiss else "info")

    def _show_result(self, attempt: Attempt, success: Snapshot) -> None:
        task = attempt.task
        self.heading.setText(tr("Shown") if attempt.is_shown else tr("Done"))
        self.choices.show_choices((), (), True)
        explanation = _said(success, attempt.explanation())
        if not explanation:
            # Training may have gone on past the goal, and out of it again.
            when = tr("You got there at step {step:,}.").format(step=success.step)
            lines = _said(success, task.text), when if task.goal and success.step else ""
            explanation = "\n\n".join(filter(None, lines))
        for choice in (task.choice[index] for index in attempt.chosen):
            if choice.right:
                answer = tr("**Answer:** {choice}").format(choice=_said(success, choice.text))
                explanation = f"{answer}\n\n{_said(success, choice.reply, task.done)}".strip()
        self.main.show_words(explanation)
        self.reply.show_words(_verdict(attempt, success))
