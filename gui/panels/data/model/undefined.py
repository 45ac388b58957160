"""The part of the data plot in which a term has no value, as a logarithm has none below 0."""

from PySide6.QtCore import QRectF

from engine.analysis.viewing.slices import Slice, positive_only
from engine.messages import shortened, tr
from gui.plots.canvas import Canvas


def draw_undefined(canvas: Canvas, view: Slice) -> None:
    left, right, bottom, top = canvas.range
    areas = (left, min(right, 0), bottom, top), (left, right, bottom, min(top, 0))
    for feature, area in zip((view.across, view.up), areas, strict=True):
        term = positive_only(feature)
        if term and area[0] < area[1] and area[2] < area[3]:
            canvas.box(area, canvas.look.muted, 0.18)
            room = QRectF(canvas.viewport.point(*area[::3]), canvas.viewport.point(*area[1:3]))
            if room.width() > canvas.look.px(130) and room.height() > canvas.look.px(20):
                canvas.text(no_value(term), room.center(), within=room)


def no_value(term: str) -> str:
    return tr("{term} has no value here").format(term=shortened(term, 30))
