"""How a control that was given no `Notices` reaches the window's."""

from PySide6.QtWidgets import QWidget

from gui.controls.notices import Notice, Notices


def tell(widget: QWidget, notice: Notice) -> None:
    while parent := widget.parentWidget():  # A pop-up is a window of its own.
        widget = parent
    if notices := widget.findChild(Notices):
        notices.post(notice)
