"""What the pages are laid out in."""

from PySide6.QtWidgets import QBoxLayout, QWidget

from gui.look import theme
from gui.widgets.basic import Part, column, holder, label, row


def card(title: str, *parts: Part) -> QWidget:
    heading = label(title, bold=True)
    heading.setStyleSheet(f"color: {theme.current().link}")
    return holder(column(heading, *parts, None, spacing=5, margins=(12, 8, 12, 8)), "card")


def in_columns(*columns: list[QWidget]) -> QBoxLayout:
    return row(*(column(*cards) for cards in columns))
