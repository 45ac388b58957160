"""The task done in plain sight, for "Show me"."""

from dataclasses import replace

from PySide6.QtCore import QEasingCurve, QObject, QVariantAnimation

from engine.maths.model import Model
from engine.workspace import Workspace
from gui.state.session import Session

GLIDE_MS = 900


class Demonstrator(QObject):
    """Weights glide to their place, so that a class can see what each of them does."""

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self._ends: tuple[Model, Model] | None = None
        self._then_play = False
        self._glide = QVariantAnimation(self, startValue=0.0, endValue=1.0)
        self._glide.setEasingCurve(QEasingCurve.Type.InOutCubic)
        self._glide.valueChanged.connect(self._move)
        self._glide.finished.connect(self._arrive)

    @property
    def is_gliding(self) -> bool:
        return self._ends is not None

    def begin(self, end: Workspace, then_play: bool) -> None:
        session, target = self._session, end.run.model
        self._then_play = then_play
        session.edit(end.run.problem)
        origin = session.run.model
        if (origin.parameters == target.parameters).all():
            self._arrive()
            return
        self._glide.setDuration(GLIDE_MS)
        self._ends = origin, target
        self._glide.start()

    def stop(self) -> None:
        self._ends = None
        self._glide.stop()

    def _move(self, share: float) -> None:
        if self._ends:
            origin, target = self._ends
            between = (1 - share) * origin.parameters + share * target.parameters
            self._session.set_model(replace(target, parameters=between), self)

    def _arrive(self) -> None:
        self._move(1.0)
        self._ends = None
        if self._then_play:
            self._session.play()
