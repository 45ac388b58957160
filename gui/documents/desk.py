"""What every command on files works with."""

from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from gui.documents.open_documents import OpenDocuments
from gui.documents.recent import Recent
from gui.long_tasks import Tasks
from gui.notices import Notices
from gui.state.preferences import Preferences
from gui.state.session import Session


class Desk(QObject):
    def __init__(
        self, window: QWidget, session: Session, notices: Notices, preferences: Preferences
    ) -> None:
        super().__init__(window)
        self.window, self.session = window, session
        self.notices, self.preferences = notices, preferences
        self.documents = OpenDocuments(session, self)
        self.recent = Recent(preferences)
        self.tasks = Tasks(notices, self)

    @property
    def folder(self) -> Path:
        return self.recent.folder
