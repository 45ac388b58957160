"""Line icons, tinted to the theme."""

from functools import cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from engine import RESOURCES
from gui.look import theme


def icon(name: str, colour: str | None = None) -> QIcon:
    look = theme.current()
    return _icon(name, colour or look.text, look.faint, look.px(18))


def app_icon() -> QIcon:
    return QIcon(str(RESOURCES / "icons" / "app.svg"))


@cache
def _icon(name: str, colour: str, disabled: str, size: int) -> QIcon:
    drawing = (RESOURCES / "icons" / f"{name}.svg").read_bytes()
    result = QIcon()
    for mode, tint in ((QIcon.Mode.Normal, colour), (QIcon.Mode.Disabled, disabled)):
        renderer = QSvgRenderer(drawing.replace(b"currentColor", tint.encode()))
        for density in (1, 2):
            pixmap = QPixmap(size * density, size * density)
            pixmap.fill(Qt.GlobalColor.transparent)
            with QPainter(pixmap) as painter:
                renderer.render(painter)
            result.addPixmap(pixmap, mode)
    return result
