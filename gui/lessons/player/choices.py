"""The choices of a question, as buttons whose words wrap."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from string import ascii_uppercase

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from engine.lessons.format.schema import MOST_CHOICES
from engine.lessons.format.text import PLAIN_ASTERISK
from gui.lessons.player.prose import Prose
from gui.look import theme
from gui.widgets.basic import Stretched, column, label, named, row


class ChoiceButton(QAbstractButton):
    def __init__(self, letter: str, clicked: Callable[[], object]) -> None:
        super().__init__()
        named(self, letter).setToolTip("")
        self._letter, self._mark, self.prose = letter, label(letter, "muted", bold=True), Prose()
        self.is_picked = False
        self._mark.setFixedWidth(theme.current().px(14))
        self.prose.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setLayout(row(self._mark, Stretched(self.prose), margins=(8, 4, 6, 3)))
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(lambda: clicked())

    def show_choice(self, words: str, is_ruled_out: bool, is_picked: bool) -> None:
        self.prose.show_words(words)
        self.setAccessibleDescription(words.replace("*", "").replace(PLAIN_ASTERISK, "*"))
        self._mark.setText("✕" if is_ruled_out else "●" if is_picked else self._letter)
        self.setEnabled(not is_ruled_out)
        self.is_picked = is_picked
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        look, is_open = theme.current(), self.isEnabled()
        edge = look.link if self.is_picked or (is_open and self.underMouse()) else look.border
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(look.text if self.hasFocus() and not self.is_picked else edge))
            painter.setBrush(QColor(look.card if is_open and not self.isDown() else look.window))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)


class ChoiceList(QWidget):
    def __init__(self, chosen: Callable[[int], object]) -> None:
        super().__init__()
        letters = ascii_uppercase[:MOST_CHOICES]
        self.buttons = [ChoiceButton(each, partial(chosen, n)) for n, each in enumerate(letters)]
        self.setLayout(column(*self.buttons, spacing=4))

    def set_type(self, font: QFont) -> None:
        for each in self.buttons:
            each.prose.setFont(font)

    def show_choices(
        self, choices: Sequence[str], chosen: Collection[int], are_wrong: bool
    ) -> None:
        """Without a verdict, what is chosen is only marked as such."""
        self.setVisible(bool(choices))
        for index, each in enumerate(self.buttons):
            each.setVisible(index < len(choices))
            if index < len(choices):
                is_chosen = index in chosen
                each.show_choice(
                    choices[index], is_chosen and are_wrong, is_chosen and not are_wrong
                )
