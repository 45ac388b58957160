"""The File menu's commands. This joins up the parts, each of which has a file of its own."""

from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from gui.documents import prompts
from gui.documents.leaving import Leaving
from gui.documents.open_documents import OpenDocuments
from gui.documents.opener import Opener
from gui.documents.recent import Recent
from gui.documents.recovery import Recovery
from gui.documents.recovery_offer import RecoveryOffer
from gui.documents.saver import Saver
from gui.long_tasks import Tasks
from gui.notices import Notices
from gui.state.preferences import Preferences
from gui.state.session import Session


class FileCommands(QObject):
    def __init__(
        self, window: QWidget, session: Session, notices: Notices, preferences: Preferences
    ) -> None:
        super().__init__(window)
        self._window = window
        self.documents = documents = OpenDocuments(session, self)
        self.recent = Recent(preferences)
        self.tasks = Tasks(notices, self)
        self.recovery = Recovery(documents, notices, self)
        self.saver = Saver(window, self.tasks, self.recent)
        self.leaving = Leaving(window, session, documents, self.tasks, self.saver, self.recovery)
        self.opener = Opener(
            window, session, documents, self.tasks, self.leaving, self.recent, preferences
        )
        self.recovery_offer = RecoveryOffer(window, notices, preferences, self.opener.restore)
        self.saver.saved.connect(self.recovery.watch)
        self.saver.saved.connect(lambda _: session.request_frame())
        self.opener.restored.connect(self.recovery.take_over)
        session.changed.connect(self.recovery.notice_change)
        # The user has started on something else. The File menu still has the recovery copies.
        session.edited.connect(self.recovery_offer.withdraw_offer)

    @property
    def folder(self) -> Path:
        return self.recent.folder

    def open(self, path: Path) -> None:
        self.opener.open(path)

    def choose_and_open(self, preview: bool = False) -> None:
        if path := prompts.file_to_open(self._window, self.folder, tables_only=preview):
            self.opener.open(path, preview)

    def stop(self) -> None:
        self.leaving.stay()
        self.tasks.stop()
        self.recovery.stop()
