"""Python's colours, from Pygments."""

from pygments.lexers.python import PythonLexer
from pygments.token import Token
from PySide6.QtGui import QColor, QSyntaxHighlighter, QTextDocument

from gui.look import theme

LONG_QUOTES = ("", '"""', "'''")  # A line's state says which of these it ends within.
LONGEST_COLOURED = 1_000  # characters in a line


class Colours(QSyntaxHighlighter):
    def __init__(self, document: QTextDocument) -> None:
        super().__init__(document)
        self._lexer, colours = PythonLexer(), theme.current()
        self._colours = {
            Token.Comment: colours.muted,
            Token.Keyword: colours.link,
            Token.Operator.Word: colours.link,
            Token.Name.Function: colours.classes[0],
            Token.Name.Builtin: colours.classes[0],
            Token.Number: colours.warning,
            Token.String: colours.success,
        }

    def highlightBlock(self, text: str) -> None:
        opening = LONG_QUOTES[max(self.previousBlockState(), 0)]
        line = f"{opening}{text[:LONGEST_COLOURED]}\n"
        within = ""
        for start, kind, token in self._lexer.get_tokens_unprocessed(line):
            if token in LONG_QUOTES[1:]:
                within = "" if within else token
            if colour := next((c for known, c in self._colours.items() if kind in known), None):
                begin = max(start - len(opening), 0)
                self.setFormat(begin, start + len(token) - len(opening) - begin, QColor(colour))
        self.setCurrentBlockState(LONG_QUOTES.index(within))
