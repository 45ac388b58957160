"""Fitting in with the desktop: macOS' application menu, and files that Finder sends."""

import sys
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtGui import QAction, QActionEvent, QFileOpenEvent
from PySide6.QtWidgets import QApplication, QMenu


class Application(QApplication):
    file_sent = Signal(Path)

    def __init__(self, arguments: list[str]) -> None:
        super().__init__(arguments)
        # At a start from the Terminal, macOS sends each word of the command as a file, too.
        self._echoes = {Path(word).absolute() for word in sys.orig_argv}

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QFileOpenEvent):
            return super().event(event)
        path = Path(event.file()).absolute()
        if path in self._echoes:
            self._echoes.remove(path)
        elif event.file():  # Empty for a web address.
            self.file_sent.emit(path)
        return True


class StatedRoles(QObject):
    """Only an entry that states a role moves to macOS' application menu.

    Qt would guess from the text: "Settings column" would become Preferences, and 退出课程 Quit.
    """

    def __init__(self, menu: QMenu) -> None:
        super().__init__(menu)
        for action in menu.actions():
            _forbid_guessing(action)
        menu.installEventFilter(self)  # Some menus are filled only as they open.

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QActionEvent) and event.type() == QEvent.Type.ActionAdded:
            _forbid_guessing(event.action())
        return False


def with_role(role: QAction.MenuRole, action: QAction) -> QAction:
    action.setMenuRole(role)
    return action


def _forbid_guessing(action: QAction) -> None:
    if action.menuRole() == QAction.MenuRole.TextHeuristicRole:
        action.setMenuRole(QAction.MenuRole.NoRole)
