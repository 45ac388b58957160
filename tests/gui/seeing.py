"""What a plot shows."""

import numpy as np
from PySide6.QtCore import QPoint
from PySide6.QtGui import QColor

from gui.plots.items import Text
from gui.plots.marks import Ramp


def pixels_of(plot, colour):
    """Where on the plot this colour is, in data units."""
    image = plot.grab().toImage()
    values = np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), -1)
    down, across = np.nonzero(values == QColor(colour).rgba())
    inside = (QPoint(x, y).toPointF() for x, y in zip(across, down, strict=True))
    rect = plot.viewport_map.rect
    return np.array([plot.viewport_map.to_data(at) for at in inside if rect.contains(at)])


def legend_of(plot):
    """Apart from the key to the shading."""
    return [name for sample, name in plot.legend.entries if not isinstance(sample, Ramp)]


def texts_of(plot):
    """Each text on the plot, and the pixels that it takes."""
    items = [item for item in plot.scene().items() if isinstance(item, Text) and item.isVisible()]
    return {item.toPlainText(): item.box.translated(item.pos()) for item in items}
