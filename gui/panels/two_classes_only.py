"""Stands in for a panel that has no meaning with three or more classes."""

from engine.messages import tr
from gui.plots.canvas import Canvas
from gui.plots.plot import Plot
from gui.state.analyses import Analyses
from gui.state.session import Session


class TwoClassesOnly(Plot):
    has_axes = False

    def __init__(self, session: Session, analyses: Analyses) -> None:
        super().__init__(session, analyses, tr("This view is for two classes."))

    def draw(self, canvas: Canvas) -> None:
        canvas.note(self.accessibleName())
