"""A small picture of the window as a student will get it."""

from collections.abc import Collection

from PySide6.QtCore import QCoreApplication, QEvent, QSize, Qt
from PySide6.QtWidgets import QLabel

from engine.messages import tr
from engine.workspace import Workspace
from gui.layout.workbench import Workbench
from gui.look import theme
from gui.notices import Notices
from gui.state.driver import Driver
from gui.state.session import Session
from gui.widgets.basic import Frame, column

WINDOW = QSize(1080, 640)  # a laptop's, less the lesson's text
SHRUNK = 0.38


class Preview(Frame):
    """It is drawn by a whole workbench, so that it can leave out nothing that students see."""

    def __init__(self) -> None:
        super().__init__("card")
        self.session = Session(parent=self)
        self.driver = Driver(self.session, self)
        self.bench = Workbench(self.session, self.driver.analyses, Notices(self), lambda _: None)
        self.bench.setParent(self, Qt.WindowType.Window)
        self.bench.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        self.bench.resize(WINDOW * theme.current().scale)
        self.bench.show()
        self._picture = QLabel()
        self._picture.setFixedSize(self.bench.size() * SHRUNK)
        self.setLayout(column(self._picture, margins=(3, 3, 3, 3)))
        self.setToolTip(tr("What students see beside your words. Try it shows it at full size"))
        self.driver.frame.connect(self._draw)

    def show_scene(self, scene: Workspace) -> None:
        self.session.load(scene)

    def show_only(self, controls: Collection[str], probe: bool) -> None:
        self.bench.show_only(controls)
        self.session.set_view(probe=probe)
        self.session.pointer.choose("predict" if probe else "point", False)
        self.driver.touch()

    def _draw(self) -> None:
        self.bench.refresh()
        # The plots take up the room of what has just been hidden.
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        ratio = self.devicePixelRatioF()
        picture = self.bench.grab().scaledToWidth(
            round(self._picture.width() * ratio), Qt.TransformationMode.SmoothTransformation
        )
        picture.setDevicePixelRatio(ratio)
        self._picture.setPixmap(picture)
