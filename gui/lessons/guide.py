"""Runs a lesson in the window."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

if TYPE_CHECKING:
    from gui.window import MainWindow


class Guide(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)

    def attach(self) -> None:
        """The window has a new workbench."""

    def refresh(self) -> None:
        """Called on every frame."""

    def open(self, lesson: object) -> None:
        """Begin a lesson."""

    def leave(self) -> None:
        """Give the user's own work back."""
