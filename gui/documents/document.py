"""Which piece of work the window shows, and which is the user's own during a lesson."""

from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject, Signal

from engine.workspace import Workspace
from gui.documents.work import Work
from gui.state.session import Aside, Session
from gui.state.undo import WorkId


class Document(QObject):
    """It follows the session, so no way of replacing the work, not even Undo, goes unnoticed."""

    switched = Signal()

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self._aside: Aside | None = None
        self.shown = Work(session, session.workspace.without_arrays())
        # Each lasts for as long as Undo or the end of a lesson could bring it back.
        self._works: WeakKeyDictionary[WorkId, Work] = WeakKeyDictionary()
        self._works[session.work_id] = self.shown
        session.replaced.connect(self._follow)

    @property
    def own(self) -> Work:
        """The user's own, also while a lesson has the window."""
        return self._works[self._aside.work_id] if self._aside else self.shown

    @property
    def is_aside(self) -> bool:
        return self._aside is not None

    def set_aside(self) -> None:
        """Keep the user's work untouched while the session shows something else."""
        if self._aside is None:
            self._aside = self._session.put_aside()

    def bring_back(self) -> None:
        if aside := self._aside:
            self._aside = None
            self._session.take_back(aside)

    def _follow(self, left: Workspace) -> None:
        session = self._session
        self.shown.holder = left.without_arrays()
        fresh = Work(session, session.workspace.without_arrays(), is_lesson=self.is_aside)
        self.shown = self._works.setdefault(session.work_id, fresh)
        self.shown.holder = session
        self.switched.emit()
