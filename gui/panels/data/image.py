"""The hovered point as its image."""

from PySide6.QtCore import QPointF, QRectF

from engine.analysis.viewing.pictures import picture_side
from engine.problem.problem import Problem
from gui.plots.canvas import Canvas
from gui.plots.images import image_of

SIZE, AWAY, FRAME = 80, 16, 2


def draw_image(canvas: Canvas, problem: Problem, index: int, beside: QPointF) -> None:
    """In a frame of its class's colour."""
    side, look, rect = picture_side(problem.terms), canvas.look, canvas.rect
    if side is None or not rect.contains(beside):
        return
    size, away = look.px(SIZE), look.px(AWAY)
    left = beside.x() + (away if beside.x() + away + size < rect.right() else -away - size)
    top = beside.y() + (-away - size if beside.y() - away - size > rect.top() else away)
    image = QRectF(round(left), round(top), size, size)

    def in_data(box: QRectF) -> tuple[float, float, float, float]:
        (left, top), (right, bottom) = map(
            canvas.viewport.to_data, (box.topLeft(), box.bottomRight())
        )
        return left, right, bottom, top

    frame = image.adjusted(-FRAME, -FRAME, FRAME, FRAME)
    canvas.box(in_data(frame), look.classes[problem.points.y[index]])
    canvas.picture(image_of(problem, index, side), in_data(image), smooth=False)
