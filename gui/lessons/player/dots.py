"""The numbered dots that lead to a lesson's steps and show how each went."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QMenu, QWidget

from engine.lessons.judging.work import Outcome
from engine.messages import tr
from gui.look import theme
from gui.look.icons import icon
from gui.plots.marks import Mark
from gui.widgets.basic import literal, menu_button, named, row, scrolling

MOST_DOTS = 8
# A longer lesson has only those around the step on show, and a menu of all its steps.
DOTS_BESIDE_MENU = 5


class Dot(QAbstractButton):
    """Filled when solved, outlined when shown or answered, and ringed when it is on show."""

    def __init__(self, go_to: Callable[[int], object]) -> None:
        super().__init__()
        self.outcome: Outcome = "open"
        self.index, self._is_current = 0, False
        self.setMinimumWidth(1)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(lambda: go_to(self.index))

    def show_state(self, index: int, title: str, outcome: Outcome, is_current: bool) -> None:
        self.index, self.outcome, self._is_current = index, outcome, is_current
        names = {
            "open": tr("Step {number}"),
            "answered": tr("Step {number}, answered"),
            "shown": tr("Step {number}, shown"),
            "solved": tr("Step {number}, done"),
        }
        name = names[outcome].format(number=index + 1)
        named(self, name, f"{name} · {title}")
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(1, 1) * theme.current().px(27)

    def paintEvent(self, event: QPaintEvent) -> None:
        look = theme.current()
        fill, edge, ink = {
            "open": (look.hover, None, look.text),
            "answered": (look.card, look.link, look.link),
            "shown": (look.card, look.success, look.success),
            "solved": (look.success, None, look.card),
        }[self.outcome]
        size, middle = min(self.width(), self.height()), QPointF(self.width(), self.height()) / 2
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self._is_current or self.hasFocus():
                ring = look.text if self.hasFocus() else look.link
                Mark("circle", size - 2.5, None, ring, 2).draw(painter, middle)
            Mark("circle", size * 0.74, fill, edge, 1).draw(painter, middle)
            painter.setPen(QColor(ink))
            painter.setFont(theme.font(0.88 if self.index < 9 else 0.76, bold=True))
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, str(self.index + 1))


class StepDots(QWidget):
    def __init__(self, go_to: Callable[[int], object]) -> None:
        super().__init__()
        self._go_to = go_to
        self.dots = [Dot(go_to) for _ in range(MOST_DOTS)]
        self.menu = scrolling(QMenu(self))
        self.more = menu_button("more", tr("All steps"), self.menu, with_text=False)
        self.setLayout(row(*self.dots, self.more, spacing=1))

    def show_steps(
        self, titles: Sequence[str], outcomes: Mapping[int, Outcome], current: int
    ) -> None:
        is_long = len(titles) > MOST_DOTS
        count = DOTS_BESIDE_MENU if is_long else len(titles)
        first = min(max(current - count // 2, 0), len(titles) - count)
        for index, dot in enumerate(self.dots, first):
            dot.setVisible(index < first + count)
            if index < first + count:
                dot.show_state(index, titles[index], outcomes.get(index, "open"), index == current)
        self.more.setVisible(is_long)
        for action in self.menu.actions():
            self.menu.removeAction(action)
            action.deleteLater()  # It may be the one that was just chosen.
        for index, title in enumerate(titles if is_long else ()):
            text = f"{index + 1}  {literal(title)}"
            action = self.menu.addAction(text, partial(self._go_to, index))
            if outcomes.get(index) == "solved":
                action.setIcon(icon("check", theme.current().success))
            if index == current:
                self.menu.setDefaultAction(action)
