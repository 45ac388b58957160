"""Parts of the teacher's dialogs."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit

from engine.lessons.format.schema import LONGEST_TEXT
from engine.messages import in_full
from gui.widgets.basic import W


def focusable(widget: W) -> W:
    """A dialog has no data plot to leave the focus on."""
    widget.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    return widget


def written(value: float | str) -> str:
    return value if isinstance(value, str) else in_full(value)


def field(hint: str, edited: Callable[[], object], most: int = LONGEST_TEXT) -> QLineEdit:
    result = QLineEdit(placeholderText=hint, maxLength=most)
    result.setAccessibleName(hint)
    result.textEdited.connect(lambda _: edited())
    return result
