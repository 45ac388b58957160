"""Lines, and the shapes of points. A class has the same shape and colour in every view."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QIcon,
    QLinearGradient,
    QPainter,
    QPainterPath,
    QPen,
    QPixmap,
    QTransform,
)

from gui.look import theme

Shape = Literal["circle", "cross", "diamond", "square", "star"]


@dataclass(frozen=True)
class Stroke:
    colour: str
    width: float = 2.0
    dashed: bool = False
    alpha: float = 1.0

    def pen(self) -> QPen:
        pen = QPen(theme.colour(self.colour, self.alpha), self.width * theme.current().weight)
        pen.setCapStyle(Qt.PenCapStyle.FlatCap if self.dashed else Qt.PenCapStyle.SquareCap)
        if self.dashed:
            pen.setDashPattern([4, 3])
        return pen

    def draw(self, painter: QPainter, centre: QPointF) -> None:
        """A short sample."""
        half = QPointF(theme.current().px(7), 0)
        painter.setPen(self.pen())
        painter.drawLine(centre - half, centre + half)


@dataclass(frozen=True)
class Mark:
    shape: Shape
    size: float
    fill: str | None
    edge: str | None = None
    edge_width: float = 1.0

    def pen(self) -> QPen:
        return QPen(QColor(self.edge), self.edge_width) if self.edge else QPen(Qt.PenStyle.NoPen)

    def draw(self, painter: QPainter, centre: QPointF) -> None:
        painter.setPen(self.pen())
        painter.setBrush(QColor(self.fill) if self.fill else Qt.BrushStyle.NoBrush)
        place = QTransform().translate(centre.x(), centre.y()).scale(self.size, self.size)
        painter.drawPath(place.map(outline(self.shape)))


@dataclass(frozen=True)
class Ramp:
    """The key to a shading, which runs from 0 to 1."""

    colours: tuple[str, ...]

    WIDTH = 44

    def draw(self, painter: QPainter, centre: QPointF) -> None:
        look = theme.current()
        box = QRectF(0, 0, look.px(self.WIDTH), look.px(13))
        box.moveCenter(centre)
        fill = QLinearGradient(box.topLeft(), box.topRight())
        for place, colour in enumerate(self.colours):
            fill.setColorAt(place / (len(self.colours) - 1), QColor(colour))
        painter.setPen(QColor(look.border))
        painter.setBrush(fill)
        painter.drawRoundedRect(box, 2, 2)
        painter.setPen(QColor(look.text))
        painter.setFont(theme.font(0.8))
        align, inside = Qt.AlignmentFlag, box.adjusted(3, -2, -3, 2)
        painter.drawText(inside, align.AlignLeft | align.AlignVCenter, "0")
        painter.drawText(inside, align.AlignRight | align.AlignVCenter, "1")


Sample = Stroke | Mark | Ramp | None
Entry = tuple[Sample, str]  # a line of a legend


def class_mark(label: int, size: float, hollow: bool = False) -> Mark:
    look = theme.current()
    shape: Shape = "cross" if label else "circle"
    if hollow:
        return Mark(shape, size, look.card, look.classes[label], 1.3 * look.scale)
    return Mark(shape, size, look.classes[label], look.card if size > 7 else None, 0.9)


def ring(size: float, colour: str, width: float = 1.3) -> Mark:
    return Mark("circle", size, None, colour, width * theme.current().scale)


def class_icon(label: int) -> QIcon:
    return QIcon(sprite(class_mark(label, theme.current().px(12)), 2.0))


@lru_cache(maxsize=256)
def sprite(mark: Mark, density: float) -> QPixmap:
    side = 2 * int((mark.size * 0.65 + mark.edge_width + 1) * density)
    pixmap = QPixmap(side, side)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(side / 2, side / 2)
        painter.scale(density, density)
        mark.draw(painter, QPointF())
    return pixmap


@lru_cache
def outline(shape: Shape) -> QPainterPath:
    path = QPainterPath()
    if shape == "circle":
        path.addEllipse(QPointF(), 0.5, 0.5)
    elif shape in ("square", "diamond"):
        path.addRect(QRectF(-0.42, -0.42, 0.84, 0.84))
    else:
        arm = (
            [(0.19, 0.19), (0.64, 0.19), (0.64, -0.19)]
            if shape == "cross"
            else [(0.17, 0.17), (0.62, 0)]
        )
        turns = (QTransform().rotate(-90 * quarter) for quarter in range(4))
        path.addPolygon([turn.map(QPointF(*corner)) for turn in turns for corner in arm])
        path.closeSubpath()
    return QTransform().rotate(45).map(path) if shape in ("cross", "diamond") else path
