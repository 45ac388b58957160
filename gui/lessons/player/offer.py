"""The quiet offer of the first lesson, on the empty canvas."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QWidget

from engine.messages import tr
from gui.look import theme
from gui.look.icons import icon
from gui.widgets.basic import PushButton, named

# Near the foot of the plot, where a first click for a point is least likely to land.
HEIGHT_ABOVE_FOOT = 96


class Offer(PushButton):
    def __init__(self, card: QWidget, accepted: Callable[[], object]) -> None:
        text, look = tr("New to this? Start lesson 1"), theme.current()
        super().__init__(icon("lessons", look.link), f" {text}", card)
        named(self, text, tr("Thirteen short lessons, from the sigmoid to softmax"))
        self.setStyleSheet(f"color: {look.link}")
        self.setFont(theme.font())
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(lambda: accepted())
        self.hide()
        card.installEventFilter(self)

    def set_shown(self, shown: bool) -> None:
        if shown == self.isHidden():
            self.setVisible(shown)
            self._place()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def _place(self) -> None:
        card, px = self.parentWidget(), theme.current().px
        assert card is not None
        self.adjustSize()
        # The axis on the left puts the plot's middle to the right of the card's.
        across = (card.width() - self.width()) // 2 + px(22)
        self.move(across, card.height() - px(HEIGHT_ABOVE_FOOT))
        self.raise_()
