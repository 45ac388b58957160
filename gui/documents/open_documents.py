"""Which documents the window has open, and which scene is the user's own during a lesson."""

from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject, Signal

from engine.workspace import Workspace
from gui.documents.document import Document
from gui.documents.scene import SceneDocument
from gui.state.session import Aside, Session
from gui.state.undo import WorkId


class OpenDocuments(QObject):
    """It follows the session, so no way of replacing the scene, not even Undo, goes unnoticed."""

    changed = Signal(object)  # the Document that was opened, shown again or closed

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self._aside: Aside | None = None
        self.shown = SceneDocument(session, session.workspace.without_arrays())
        self.others: list[Document] = []  # drafts and hand-ins, which outlast any scene
        # Each lasts for as long as Undo or the end of a lesson could bring it back.
        self._scenes: WeakKeyDictionary[WorkId, SceneDocument] = WeakKeyDictionary()
        self._scenes[session.work_id] = self.shown
        session.replaced.connect(self._follow)

    def __contains__(self, document: Document) -> bool:
        return document in (self.shown, self.own, *self.others)

    @property
    def own(self) -> SceneDocument:
        """The user's own, also while a lesson has the window."""
        return self._scenes[self._aside.work_id] if self._aside else self.shown

    @property
    def is_aside(self) -> bool:
        return self._aside is not None

    def add(self, document: Document) -> None:
        self.others.append(document)
        self.changed.emit(document)

    def close(self, document: Document) -> None:
        """Without any question."""
        self.others.remove(document)
        document.is_closed = True
        self.changed.emit(document)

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
        fresh = SceneDocument(session, session.workspace.without_arrays(), self.is_aside)
        self.shown = self._scenes.setdefault(session.work_id, fresh)
        self.shown.holder = session
        self.changed.emit(self.shown)
