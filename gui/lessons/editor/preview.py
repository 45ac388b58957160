"""A small picture of a scene's data and model."""

from dataclasses import replace

from PySide6.QtCore import Qt

from engine.workspace import Workspace
from gui.look import theme
from gui.panels.data.plot import DataPlot
from gui.state.analyses import Analyses
from gui.state.session import Session
from gui.widgets.basic import Frame, column


class Preview(Frame):
    def __init__(self) -> None:
        super().__init__("card")
        self.session = Session(parent=self)
        self.plot = DataPlot(self.session, Analyses(self, threaded=False))
        self.plot.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.plot.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(column(self.plot, margins=(3, 3, 3, 3)))
        self.setFixedWidth(theme.current().px(290))

    def show_scene(self, scene: Workspace) -> None:
        """Without what takes time to work out, or needs more room."""
        view = scene.view.changed(show_optimum=False, band=False, resampled=False, probe=False)
        self.session.load(replace(scene, view=view))
        self.plot.refresh()
