"""The probe's sum, term by term, and what follows from it.

Both are painted by hand: labels would ask for a new layout on every frame of training.
"""

from itertools import accumulate

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QScrollArea, QSizePolicy, QWidget

from engine.messages import shortened, tr
from engine.wording.prediction import Summand
from gui.look import theme

Align = Qt.AlignmentFlag
WRAPPED = Align.AlignTop.value | Qt.TextFlag.TextWordWrap.value
SIZE, LINE, GAP = 0.92, 15, 14


class _Columns(QWidget):
    """A column for each term, which widens as needed and never narrows."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("scrolled")
        self.summands: list[Summand] = []
        self._widths: list[int] = []
        self._heads = Summand("", tr("weight"), tr("× value"), tr("z = sum of"))
        self._font, self._metrics = theme.font(SIZE), QFontMetrics(theme.font(SIZE))

    def show_sum(self, summands: list[Summand]) -> None:
        summands = [each._replace(term=shortened(each.term, 26)) for each in summands]
        if summands == self.summands:
            return
        if [each.term for each in summands] != [each.term for each in self.summands]:
            self._widths = [self._width(each) for each in (self._heads, *summands)]
        self.summands = summands
        # Digits are all as wide, so the longest text is the widest.
        longest = ([max(each[1:], key=len)] for each in summands)
        self._widths[1:] = map(max, self._widths[1:], map(self._width, longest))
        self.setFixedSize(sum(self._widths), 4 * theme.current().px(LINE) + 3)
        self.update()

    def _width(self, texts: Summand | list[str]) -> int:
        return max(map(self._metrics.horizontalAdvance, texts)) + theme.current().px(GAP)

    def paintEvent(self, event: QPaintEvent) -> None:
        look, line = theme.current(), theme.current().px(LINE)
        columns = zip(
            (self._heads, *self.summands), accumulate(self._widths), self._widths, strict=False
        )
        with QPainter(self) as painter:
            painter.setFont(self._font)
            painter.fillRect(0, 3 * line + 1, self.width(), 1, QColor(look.border))
            for texts, right, width in columns:
                if right < event.rect().left() or right - width > event.rect().right():
                    continue
                is_head = texts is self._heads
                for row, text in enumerate(texts):
                    painter.setPen(QColor(look.muted if is_head or not row else look.text))
                    box = QRect(right - width, row * line + 3 * (row == 3), width, line)
                    side = Align.AlignLeft if is_head else Align.AlignRight
                    painter.drawText(box, side | Align.AlignVCenter, text)


class SumTable(QScrollArea):
    def __init__(self) -> None:
        super().__init__()
        self.columns = _Columns()
        self.setWidget(self.columns)
        self.setAccessibleName(tr("The sum, term by term"))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFixedHeight(4 * theme.current().px(LINE) + 13)


class ProbeChain(QWidget):
    """The chain from z to the class; then its interval, and a warning."""

    def __init__(self) -> None:
        super().__init__()
        self.texts = ("", "", "")
        self._heights = [0, 0]
        self.setAccessibleName(tr("Prediction"))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_texts(self, chain: str, interval: str, warning: str, may_grow: bool) -> None:
        if (chain, interval, warning) != self.texts:
            self.texts = chain, interval, warning
            self.setAccessibleDescription(" ".join(self.texts))
            self.update()
        if may_grow:
            self._fit()

    def start_afresh(self) -> None:
        self._heights = [0, 0]
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.start_afresh()

    def _fit(self) -> None:
        """It only grows, or the plot above would twitch as the numbers change."""
        room = QRect(0, 0, self.width(), 0)
        for index, (font, text) in enumerate(self._paragraphs()):
            height = QFontMetrics(font).boundingRect(room, WRAPPED, text or " ").height()
            self._heights[index] = max(self._heights[index], height + 1)
        self.setFixedHeight(sum(self._heights))

    def _paragraphs(self) -> list[tuple[QFont, str]]:
        chain, interval, warning = self.texts
        return [
            (theme.font(SIZE, bold=True), chain),
            (theme.font(SIZE), f"{warning} {interval}".strip()),
        ]

    def paintEvent(self, event: QPaintEvent) -> None:
        look = theme.current()
        colours = look.text, look.warning if self.texts[2] else look.muted
        top = 0
        with QPainter(self) as painter:
            for (font, text), colour, height in zip(
                self._paragraphs(), colours, self._heights, strict=True
            ):
                painter.setFont(font)
                painter.setPen(QColor(colour))
                taken = painter.drawText(self.rect().adjusted(0, top, 0, 0), WRAPPED, text)
                top += max(height, taken.height())  # It may not have been let grow yet.
