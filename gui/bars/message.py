"""A message in a strip of fixed height."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QLabel, QMessageBox, QSizePolicy

from engine.messages import tr
from gui.look import theme
from gui.widgets.basic import button, plain_tip

STRIP_HEIGHT = 31
LONGEST = 4_000
_WRAPPED = Qt.AlignmentFlag.AlignVCenter.value | Qt.TextFlag.TextWordWrap.value


class Message(QLabel):
    """On one line, or two in smaller type. What is longer still is cut, and `more` shows it all.

    The owner puts the button `more` in its layout.
    """

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self.more = button(tr("More…"), self._show_all, tr("Read the whole message"), small=True)
        self.more.hide()
        self.shown = ""
        self._font = theme.font()

    def setText(self, text: str) -> None:
        super().setText(text[:LONGEST])
        self.more.hide()
        self.updateGeometry()
        self._fit()

    def sizeHint(self) -> QSize:
        return QSize(QFontMetrics(theme.font()).horizontalAdvance(self._one_line()) + 4, 0)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setFont(self._font)
            painter.drawText(self.rect(), _WRAPPED, self.shown)

    def _one_line(self) -> str:
        return " ".join(self.text().split())

    def _fit(self) -> None:
        text = self._one_line()
        self._font = theme.font(1.0 if self.sizeHint().width() <= self.width() else 0.86)
        self.shown = text
        if not self._fits(text):
            metrics = QFontMetrics(self._font)
            for lines in (1.9, 1.6, 1.0):
                width = int(lines * self.width())
                self.shown = metrics.elidedText(text, Qt.TextElideMode.ElideRight, width)
                if self._fits(self.shown):
                    break
        is_cut = self.shown != text
        if self.more.parent():
            self.more.setVisible(is_cut)
        self.setToolTip(plain_tip(text) if is_cut else "")
        self.update()

    def _fits(self, text: str) -> bool:
        metrics = QFontMetrics(self._font)
        taken = metrics.boundingRect(QRect(0, 0, self.width(), 0), _WRAPPED, text)
        # Lines of Chinese are tall, but their top and bottom are blank.
        return taken.width() <= self.width() and taken.height() <= 1.2 * self.height()

    def _show_all(self) -> None:
        box = QMessageBox(QMessageBox.Icon.NoIcon, "Logit Lab", "", parent=self.window())
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setText(self.text())
        box.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        box.setModal(False)
        box.show()
