"""Lines of arithmetic, each after its heading."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.wording.equations import UNBROKEN
from gui.look import theme
from gui.panels.points.working import Lines

WRAPPED = Qt.TextFlag.TextWordWrap.value
MARGIN = 4
LARGEST = 1.35
ROOMY = 480  # a width in which the usual sums need not wrap


class LinesView(QWidget):
    """A long sum wraps. It then keeps the extra room, so that nothing jumps during training."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.lines: Lines = []
        self._heights: list[int] = []
        self._font = theme.font(0.92)
        self.indent = 0
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(0)

    def show_lines(self, lines: Lines, font: QFont, indent: int) -> None:
        if (lines, font, indent) == (self.lines, self._font, self.indent):
            return
        if len(lines) != len(self.lines) or indent != self.indent:
            self._heights = [0] * len(lines)
        self.lines, self._font, self.indent = lines, font, indent
        self.setAccessibleDescription("; ".join(map(" ".join, lines)))
        self._measure()
        self.update()

    def _measure(self) -> None:
        metrics, room = QFontMetrics(self._font), QRect(0, 0, self._room, 0)
        for index, (_, text) in enumerate(self.lines):
            height = metrics.boundingRect(room, WRAPPED, _breakable(text)).height() + 2
            self._heights[index] = max(self._heights[index], height)
        self.setFixedHeight(sum(self._heights))

    @property
    def _room(self) -> int:
        return max(self.width() - self.indent, 1)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._heights = [0] * len(self.lines)
            self._measure()

    def paintEvent(self, event: QPaintEvent) -> None:
        look, top = theme.current(), 0
        with QPainter(self) as painter:
            painter.setFont(self._font)
            for (heading, text), height in zip(self.lines, self._heights, strict=True):
                painter.setPen(QColor(look.muted))
                # By its baseline: in a box, Chinese would sit lower than its sum.
                painter.drawText(MARGIN, top + painter.fontMetrics().ascent(), heading)
                painter.setPen(QColor(look.text))
                area = QRect(self.indent, top, self._room, height)
                painter.drawText(area, WRAPPED, _breakable(text))
                top += height


def font_for(width: int) -> QFont:
    """In presenter mode the type is as large as the width allows."""
    look = theme.current()
    share = min(max(width / look.px(ROOMY), 1 / look.scale), LARGEST if look.scale > 1 else 1)
    return theme.font(round(0.92 * share, 2))


def indent_for(lines: Lines, font: QFont) -> int:
    width = QFontMetrics(font).horizontalAdvance
    return max((width(heading) for heading, _ in lines), default=0) + MARGIN + 10


def _breakable(text: str) -> str:
    """A line breaks before an operator, never after it."""
    text = text.replace(" × 10⁻", f"{UNBROKEN}×{UNBROKEN}10⁻")
    for operator in "=+−×/←":
        text = text.replace(f" {operator} ", f" {operator}{UNBROKEN}")
    return text
