"""Lines, and the shapes of points. A class has the same shape and colour in every view."""

from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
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

Shape = str  # "circle", or a key of `POLYGONS`
Corners = list[tuple[float, float]]

_PLUS: Corners = [(0.19, 0.19), (0.64, 0.19), (0.64, -0.19)]
_HOURGLASS: Corners = [(0.5, 0.5), (0.13, 0), (0.5, -0.5)]
# The corners of one side, how many such sides there are, and by how many degrees it is turned.
POLYGONS: dict[Shape, tuple[Corners, int, int]] = {
    "cross": (_PLUS, 4, 45),
    "triangle": ([(0, -0.65)], 3, 0),
    "square": ([(0.42, 0.42)], 4, 0),
    "diamond": ([(0.42, 0.42)], 4, 45),
    "down": ([(0, -0.65)], 3, 180),
    "plus": (_PLUS, 4, 0),
    "five-pointed": ([(0, -0.65), (-0.19, -0.26)], 5, 0),
    "hourglass": (_HOURGLASS, 2, 0),
    "right": ([(0, -0.65)], 3, 90),
    "bow": (_HOURGLASS, 2, 90),
    "left": ([(0, -0.65)], 3, 270),
    "star": ([(0.17, 0.17), (0.62, 0)], 4, 0),
}
CLASS_SHAPES = ("circle", *POLYGONS)
SLIGHT = ("triangle", "down", "right", "left", "five-pointed")  # larger, to weigh as much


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


@dataclass(frozen=True)
class Hatch:
    """A fill of dots or of slanting lines, which leaves the colour beneath it in view."""

    colour: str
    is_dotted: bool

    def brush(self) -> QBrush:
        styles = Qt.BrushStyle
        style = styles.Dense7Pattern if self.is_dotted else styles.BDiagPattern
        return QBrush(theme.colour(self.colour, 0.6 if self.is_dotted else 0.42), style)

    def draw(self, painter: QPainter, centre: QPointF) -> None:
        look = theme.current()
        box = QRectF(0, 0, look.px(17), look.px(13))
        box.moveCenter(centre)
        painter.setPen(QColor(look.border))
        painter.setBrush(self.brush())
        painter.drawRect(box)


Sample = Stroke | Mark | Ramp | Hatch | None
Entry = tuple[Sample, str]  # a line of a legend


def class_mark(label: int, size: float, hollow: bool = False) -> Mark:
    look = theme.current()
    shape = CLASS_SHAPES[label]
    size *= 1.2 if shape in SLIGHT else 1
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
        return path
    side, count, angle = POLYGONS[shape]
    turns = (QTransform().rotate(angle - 360 * n / count) for n in range(count))
    path.addPolygon([turn.map(QPointF(*corner)) for turn in turns for corner in side])
    path.closeSubpath()
    return path
