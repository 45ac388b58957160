"""What the dialogs have in common."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QPushButton, QTableWidget, QWidget

from gui.widgets.basic import button


class Dialog(QDialog):
    """It is made anew each time, and is gone once it is closed."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def make_room(self) -> None:
        """For a label that wraps, which Qt does not do."""
        self.resize(self.width(), max(self.height(), self.heightForWidth(self.width())))


def default_button(text: str, clicked: Callable[[], object], tip: str = "") -> QPushButton:
    """It stands out, and Enter presses it."""
    result = button(text, clicked, tip)
    result.setObjectName("primary")
    result.setDefault(True)
    return result


class RowTable(QTableWidget):
    """To read, and to choose one row of."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectRows)
        self.verticalHeader().hide()
