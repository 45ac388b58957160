"""What follows from the probe's sum. A label would ask for a new layout on every frame."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.messages import tr
from gui.look import theme
from gui.widgets.sum_table import SIZE

WRAPPED = Qt.AlignmentFlag.AlignTop.value | Qt.TextFlag.TextWordWrap.value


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
