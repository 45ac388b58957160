"""A listing of code. Its comments, which hold the live values, stand out."""

import html
import re

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetricsF
from PySide6.QtWidgets import QLabel, QSizePolicy

from engine.messages import tr
from gui.look import theme

KEYWORD = re.compile(r"\b(?:def|return|for|in|while|if|else|import|from)\b")
PADDING = 8


def _rich_line(line: str) -> str:
    code, mark, comment = html.escape(line, quote=False).partition("#")
    code = KEYWORD.sub(r"<b>\g<0></b>", code)
    return f'{code}<span style="color: {theme.current().link}">{mark}{comment}</span>'


class Listing(QLabel):
    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.RichText)
        self.code, self._pixels, self._width = "", 13, 0
        self.setAccessibleName(tr("Code"))
        fill = theme.current().window
        self.setStyleSheet(f"background: {fill}; border-radius: 6px; padding: {PADDING}px")
        self.setIndent(0)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_code(self, code: str) -> None:
        self.setVisible(bool(code))
        if code != self.code:
            self.code = code
            lines = "\n".join(map(_rich_line, code.splitlines()))
            self.setText(f'<div style="white-space: pre; line-height: 125%">{lines}</div>')
            self.set_size(self._pixels, self._width)

    def set_size(self, pixels: int, width: int) -> None:
        """Or smaller, so that no line is cut.

        Not by its own width: a scroll bar would shrink it until the bar went again, for ever.
        """
        self._pixels, self._width = pixels, width
        font = theme.code_font()
        for size in range(pixels, 5, -1):
            font.setPixelSize(size)
            if QFontMetricsF(font).size(0, self.code).width() <= width - 2 * PADDING:
                break
        self.setFont(font)
