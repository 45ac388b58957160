"""The lesson panel: one step's words, formulas and task, and the way to the others."""

from collections.abc import Mapping
from time import perf_counter

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLayout, QSizePolicy, QWidget

from engine.lessons.format.text import filled
from engine.lessons.judging.attempt import Attempt
from engine.lessons.judging.work import Outcome
from engine.messages import tr
from engine.runs.snapshot import Snapshot
from gui.lessons.player.dots import StepDots
from gui.lessons.player.listing import Listing
from gui.lessons.player.prose import Prose, worded
from gui.lessons.player.requests import Requests
from gui.lessons.player.task_box import TaskBox
from gui.look import language, theme
from gui.widgets.basic import (
    Frame,
    Stretched,
    button,
    column,
    holder,
    icon_button,
    label,
    row,
    scroll_area,
)
from gui.widgets.formulas import TypesetFormulas

# In pixels, before the presenter's scale. The largest with which the step fits is used.
LARGEST_TYPE, SMALLEST_TYPE = 16, 13
FORMULA_TO_TEXT = 1.3
INSET = 4  # on each side of the text
# Nobody reads numbers faster than this, and each change lays the text out again.
SECONDS_BETWEEN_NUMBERS = 0.12


class LessonPanel(Frame):
    def __init__(self, guide: Requests) -> None:
        super().__init__("card")
        self._guide, look = guide, theme.current()
        self._attempt: Attempt | None = None
        self._shown: tuple[object, ...] = ()
        self._shown_at = 0.0
        self._fitted: tuple[object, ...] = ()
        self._pixels = look.px(LARGEST_TYPE)
        self.setAccessibleName(tr("Lesson"))

        self.lesson_title, self.title = label(tone="muted", wrap=True), label(wrap=True)
        for each in (self.lesson_title, self.title):
            each.setMinimumWidth(1)
        self.close_button = icon_button("close", tr("Leave the lesson"), guide.leave)
        self.text, self.live, self.formulas = Prose(), Prose(keep_lines=True), TypesetFormulas()
        self.live.setStyleSheet(f"background: {look.window}; border-radius: 6px; padding: 5px 2px")
        self.code = Listing()
        self._body = column(
            self.title,
            self.text,
            row(14, self.formulas),
            self.code,
            self.live,
            None,
            spacing=10,
            margins=(INSET, 0, INSET, 0),
        )
        body = holder(self._body, "scrolled")
        self.scroll_area = scroll_area(body, sideways=False, name=tr("Explanation"))
        self.scroll_area.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.task = TaskBox(guide)

        self.back = button(tr("Back"), guide.back, tr("The step before (Page Up)"))
        self.next = button(tr("Next"), guide.next, tr("Go on (Page Down)"))
        self.next.setObjectName("primary")
        self.steps = StepDots(guide.go_to)
        self.hand_in = button(tr("Hand in…"), guide.hand_in, small=True)

        top = row(4, Stretched(self.lesson_title), self.hand_in, 4, self.close_button, spacing=0)
        foot = row(self.back, None, self.steps, None, self.next, spacing=1)
        self._rows = column(
            top, Stretched(self.scroll_area), self.task, 2, foot, spacing=4, margins=(9, 5, 9, 8)
        )
        self.setLayout(self._rows)

    def show_step(self, attempt: Attempt) -> None:
        self._attempt, self._shown, self._fitted = attempt, (), ()
        lesson, step = attempt.lesson, attempt.step
        title = worded(lesson.title)
        if lesson.number:
            title = tr("Lesson {number} · {title}").format(number=lesson.number, title=title)
        self.lesson_title.setText(title)
        self.title.setText(worded(step.title))
        self.formulas.show_formulas(step.formulas)
        self.live.setVisible(bool(worded(step.live)))
        self.task.show_step(attempt)
        self.back.setEnabled(attempt.index > 0 or self._guide.preceding is not None)
        hands_in = lesson.assignment and not self._guide.is_reviewing
        self.hand_in.setVisible(hands_in)
        onward = tr("Next lesson") if self._guide.following else tr("Finish")
        onward = tr("Hand in…") if hands_in else onward
        self.next.setText(onward if attempt.index + 1 == len(lesson.steps) else tr("Next"))
        self.next.setAccessibleName(self.next.text())
        self.scroll_area.verticalScrollBar().setValue(0)

    def show_progress(self, outcomes: Mapping[int, Outcome]) -> None:
        if attempt := self._attempt:
            titles = [worded(step.title) for step in attempt.lesson.steps]
            self.steps.show_steps(titles, outcomes, attempt.index)

    def refresh(self, snapshot: Snapshot, training: bool, in_motion: bool) -> None:
        """While either is true more frames are coming, so this one's numbers may be skipped."""
        attempt, now = self._attempt, perf_counter()
        if attempt is None or snapshot.step < 0:
            return
        state = (attempt.success, in_motion, snapshot)
        is_early = (training or in_motion) and now < self._shown_at + SECONDS_BETWEEN_NUMBERS
        if state == self._shown or (is_early and state[:-1] == self._shown[:-1]):
            return
        self._shown = ()  # Showing a part can resize the panel, too early for fitting the type.
        step, lang = attempt.step, language.current()
        self.text.show_words(filled(step.text, lang, snapshot))
        self.code.show_code(filled(step.code, lang, snapshot))
        self.live.show_words(filled(step.live, lang, snapshot))
        self.task.refresh(attempt, snapshot, in_motion)
        self._shown, self._shown_at = state, now
        self._fit_type()

    def refresh_soon(self) -> None:
        """Something other than the scene has changed."""
        self._shown = ()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_type()

    def _fit_type(self) -> None:
        """A class cannot scroll, so smaller type is better than hidden lines."""
        look = theme.current()
        situation = (self.size(), self.task.heading.text(), self.task.remarks)
        if not self._shown or situation == self._fitted:
            return
        # Type that has shrunk for a reply stays small, rather than jump at every new one.
        largest = self._pixels if situation[:2] == self._fitted[:2] else look.px(LARGEST_TYPE)
        self._fitted = situation
        margins, inside = self._rows.contentsMargins(), self.contentsRect()
        # Text that fits only without a scroll bar would keep one that it already has.
        bar = self.scroll_area.verticalScrollBar().sizeHint().width()
        width = inside.width() - margins.left() - margins.right() - bar
        for pixels in range(largest, SMALLEST_TYPE - 1, -1):
            self._pixels, size = pixels, pixels / (13 * look.scale)
            self.title.setFont(theme.font(1.2 * size, bold=True))
            self.text.setFont(theme.font(size))
            self.live.setFont(theme.font(size))
            self.code.set_size(pixels, width - 2 * INSET)
            self.task.set_type(theme.font(size))
            self.formulas.set_size(FORMULA_TO_TEXT * pixels)
            # Qt would drop its cached heights only on the way back to the event loop.
            for layout in self.findChildren(QLayout):
                layout.invalidate()
            for widget in self.findChildren(QWidget):
                widget.updateGeometry()
            needed = self._rows.heightForWidth(inside.width()) + self._body.heightForWidth(width)
            if needed <= inside.height():
                break
