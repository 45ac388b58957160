"""The files and the folder that were used last."""

import os
from pathlib import Path

from PySide6.QtCore import QStandardPaths

from gui.state.preferences import Preferences

MOST_RECENT = 8


class Recent:
    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences

    @property
    def files(self) -> list[Path]:
        return [Path(text) for text in self._preferences.texts("files/recent")]

    @property
    def folder(self) -> Path:
        """Where a file dialog starts. An app's working directory means nothing to its user."""
        documents = QStandardPaths.writableLocation(
            QStandardPaths.StandardLocation.DocumentsLocation
        )
        for text in (self._preferences.text("files/folder"), documents):
            if os.path.isdir(text):  # noqa: PTH112 (Path's raises on a folder that is out of reach)
                return Path(text)
        return Path.home()

    def add(self, path: Path) -> None:
        paths = dict.fromkeys([path.absolute(), *self.files])
        self._preferences.set("files/recent", [str(each) for each in paths][:MOST_RECENT])
        self.visit(path)

    def visit(self, path: Path) -> None:
        self._preferences.set("files/folder", str(path.absolute().parent))
