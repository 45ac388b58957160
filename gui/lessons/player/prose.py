"""A lesson's text on screen. Only **bold** and *italic* mean anything; the rest is escaped."""

import html
import re

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QSizePolicy

from engine.lessons.format.schema import Text
from engine.lessons.format.text import PLAIN_ASTERISK, in_language
from engine.wording.equations import UNBROKEN
from gui.look import language

BOLD = re.compile(r"\*\*([^*\s](?:[^*]*[^*\s])?)\*\*")
ITALIC = re.compile(r"\*([^*\s](?:[^*]*[^*\s])?)\*")
OPERATOR = re.compile(r" ([=≈≥≤+−×]) ")
INSIDE_A_TERM = re.compile(r"(?<=\bln) |(?<=\(\d,) ")
# Chinese has no blanks between words, so a line's end in the file must not become one.
BREAK_IN_CHINESE = re.compile(r"(?<=[\u3000-\u9fff\uff00-\uffef])\n")


def worded(text: Text) -> str:
    """In the window's language."""
    return in_language(text, language.current())


def rich_text(text: str, keep_lines: bool = False) -> str:
    paragraphs: list[str] = []
    for paragraph in re.split(r"\n\s*\n", html.escape(text, quote=False)):
        if keep_lines:
            joined = paragraph.replace("\n", "<br>")
        else:
            joined = BREAK_IN_CHINESE.sub("", paragraph).replace("\n", " ")
        joined = OPERATOR.sub(rf"{UNBROKEN}\1{UNBROKEN}", joined)
        joined = INSIDE_A_TERM.sub(UNBROKEN, joined)
        joined = joined.replace("/", "/\N{WORD JOINER}")  # A fraction stays on one line.
        marked = ITALIC.sub(r"<i>\1</i>", BOLD.sub(r"<b>\1</b>", joined))
        marked = marked.replace(PLAIN_ASTERISK, "*").replace("\N{LINE SEPARATOR}", "<br>")
        gap = 8 if paragraphs else 0
        paragraphs.append(f'<p style="margin: {gap}px 0 0 0; line-height: 112%">{marked}</p>')
    return "".join(paragraphs)


class Prose(QLabel):
    def __init__(self, keep_lines: bool = False) -> None:
        super().__init__(textFormat=Qt.TextFormat.RichText, wordWrap=True)
        self._keep_lines = keep_lines
        self.words = ""
        self.setAlignment(Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignLeft)
        # One endless word must not widen the panel.
        policy = self.sizePolicy()
        policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)
        self.setSizePolicy(policy)

    def show_words(self, words: str) -> None:
        if words != self.words:
            self.words = words
            self.setText(rich_text(words, self._keep_lines) if words else "")
