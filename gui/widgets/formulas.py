"""Typeset formulas, drawn as outlines so that they are sharp at any size."""

import re
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.messages import tr
from gui.look import theme

# Formulas are typeset once at this size, and scaled.
EM = 20
LINE_GAP = 0.5 * EM
# ziamath spaces a negation and ∂ as if they stood between two terms, and crowds a sum.
SPACING = (
    (re.compile(r"(?:^|(?<=[=(]))\s*-"), r" \\text{−}"),
    (re.compile(r"\\partial"), r"\\text{𝜕}"),
    (re.compile(r"(?<=})\s*(?=\\sum)"), r" \\, "),
)


@dataclass(frozen=True)
class Typeset:
    svg: bytes
    width: float
    height: float


@lru_cache(maxsize=256)
def typeset(tex: str, colour: str) -> Typeset | None:
    """None for TeX that makes no sense."""
    # On import it finds its font by a call that Python 3.11 deprecates.
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        from ziamath.config import config
        from ziamath.zmath import Latex

    config.svg2 = False  # QtSvg cannot draw SVG 2 symbols.
    for pattern, better in SPACING:
        tex = pattern.sub(better, tex)
    try:
        svg = Latex(tex, size=EM, color=colour).svg()
    except Exception:  # On malformed TeX it raises errors of every kind.
        return None
    renderer = QSvgRenderer(svg.encode())
    box = renderer.viewBoxF()
    return Typeset(svg.encode(), box.width(), box.height()) if renderer.isValid() else None


class TypesetFormulas(QWidget):
    """A line each. One that begins with = or + carries on from the line above."""

    def __init__(self, size: float = 18) -> None:
        super().__init__()
        self._size = size
        self._lines: list[tuple[QSvgRenderer | str, QRectF]] = []
        self._extent = QRectF()
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.setAccessibleName(tr("Formula"))

    def show_formulas(self, formulas: Sequence[str]) -> None:
        colour, top, indent = theme.current().text, 0.0, 0.0
        self._lines, self._extent = [], QRectF()
        for tex in formulas:
            carries_on = tex.lstrip().startswith(("=", "+"))
            drawing = typeset(f"{{}} {tex}" if carries_on else tex, colour)
            width, height = (drawing.width, drawing.height) if drawing else (16 * EM, 1.2 * EM)
            area = QRectF(indent if carries_on else 0, top, width, height)
            if not carries_on:
                subject = typeset(tex.partition("=")[0], colour) if "=" in tex else None
                indent = subject.width - 1 if subject else EM
            self._lines.append((QSvgRenderer(drawing.svg) if drawing else tex, area))
            self._extent, top = self._extent.united(area), area.bottom() + LINE_GAP
        self.setAccessibleDescription("; ".join(formulas))
        self.setHidden(not formulas)
        self.set_size(self._size)

    def set_size(self, size: float) -> None:
        """In pixels. Formulas that would be too wide are drawn smaller."""
        self._size = size
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return (self._extent.size() * (self._size / EM)).toSize() + QSize(1, 1)

    def heightForWidth(self, width: int) -> int:
        return round(self._extent.height() * self._scale(width)) + 1

    def paintEvent(self, event: QPaintEvent) -> None:
        scale = self._scale(self.width())
        with QPainter(self) as painter:
            painter.translate(QPointF(0, (self.height() - self._extent.height() * scale) / 2))
            painter.scale(scale, scale)
            for drawing, area in self._lines:
                if isinstance(drawing, str):
                    painter.drawText(area, Qt.AlignmentFlag.AlignVCenter, drawing)
                else:
                    drawing.render(painter, area)

    def _scale(self, width: int) -> float:
        return min(self._size / EM, max(width, 1) / max(self._extent.width(), 1))
