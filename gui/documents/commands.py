"""The File menu's commands. This joins up the parts, each of which has a file of its own."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from engine.messages import tr
from gui.documents import prompts
from gui.documents.desk import Desk
from gui.documents.leaving import Leaving
from gui.documents.opener import Opener
from gui.documents.recovery import Recovery
from gui.documents.recovery_offer import RecoveryOffer
from gui.documents.saver import Saver
from gui.notices import Notices
from gui.state.preferences import Preferences
from gui.state.session import Session


class FileCommands(Desk):
    def __init__(
        self, window: QWidget, session: Session, notices: Notices, preferences: Preferences
    ) -> None:
        super().__init__(window, session, notices, preferences)
        self.recovery = Recovery(self)
        self.saver = Saver(self)
        self.leaving = Leaving(self, self.saver, self.recovery)
        self.opener = Opener(self, self.leaving)
        self.recovery_offer = RecoveryOffer(self, self.opener.restore)
        self.saver.saved.connect(self.recovery.watch)
        self.saver.saved.connect(lambda _: session.request_frame())
        self.opener.restored.connect(self.recovery.take_over)
        session.changed.connect(self.recovery.notice_change)
        # The user has started on something else. The File menu still has the recovery copies.
        session.edited.connect(self.recovery_offer.withdraw_offer)

    def open(self, path: Path) -> None:
        self.opener.open(path)

    def choose_and_open(self, preview: bool = False) -> None:
        if path := prompts.file_to_open(self.window, self.folder, tables_only=preview):
            self.opener.open(path, preview)

    def choose_test_table(self) -> None:
        """A second table, as the hold-out set."""
        if path := prompts.table_to_open(self.window, tr("Open a Test Table"), self.folder):
            self.tasks.start(tr("Reading the test table…"), self.opener.add_test_table(path))

    def stop(self) -> None:
        self.leaving.stay()
        self.tasks.stop()
        self.recovery.stop()
