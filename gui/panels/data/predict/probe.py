"""The Predict tool's probe: a case that is no point, and never trains."""

import numpy as np
from PySide6.QtCore import QPointF

from engine.analysis.viewing.slices import level_values, places_of
from engine.maths.arrays import Floats
from engine.maths.model import sigmoid
from gui.panels.data.input.editing import PointEditor
from gui.plots.canvas import Canvas
from gui.plots.interaction import Drag
from gui.plots.marks import Mark, Stroke, ring


class MoveProbe(Drag):
    def __init__(self, editor: PointEditor, pixel: QPointF) -> None:
        self._editor, self._base = editor, _on_nearest_curve(editor, pixel)
        editor.session.pointer.hover(None)
        editor.session.pointer.hold_probe(True)
        self.move(pixel)

    def move(self, pixel: QPointF) -> None:
        """A z alone names no case, so there the probe takes the values of the nearest point."""
        editor, session = self._editor, self._editor.session
        if editor.view.across:
            features, case = editor.view.shown, editor.case_at(pixel, self._base)
        elif len(near := editor.near(pixel, 1e4)):
            features, case = list(editor.view.terms.features), session.problem.points.x[:, near[0]]
        else:
            return
        if not editor.allows(case, is_point=False):
            return
        chosen = {feature.column: float(case[feature.column]) for feature in features}
        session.set_view(
            values=tuple((dict(session.view.data.values) | chosen).items()), probe=True
        )

    def finish(self) -> None:
        self._editor.session.pointer.hold_probe(False)


def _on_nearest_curve(editor: PointEditor, pixel: QPointF) -> Floats:
    view, (x, y) = editor.view, editor.viewport.to_data(pixel)
    case = np.array(view.at)
    if view.groups and editor.model.class_count == 2 and editor.model.w.any():
        heights = np.array([sigmoid(each.scores(editor.model, x))[0] for each in view.by_group()])
        case[view.groups.column] = level_values(view.groups)[np.abs(heights - y).argmin()]
    return case


def draw_probe(canvas: Canvas, editor: PointEditor) -> None:
    view, look, case = editor.view, canvas.look, np.array(editor.view.at)
    z = editor.model.scores(case[:, None])
    across, up, group = (
        float(places_of(each, case[[each.column]])[0]) if each else None for each in view.axes
    )
    x = float(z[0] if across is None else across + editor.placement.slot_offset(int(group or 0)))
    # Class 1's probability; or of more classes, the winner's.
    y = float(editor.model.outputs_of(z).max()) if up is None else up
    left, _, bottom, _ = canvas.range
    canvas.curve([left, x, x], [y, y, bottom], Stroke(look.link, 1.2, dashed=True))
    canvas.mark(x, y, ring(look.px(19), look.card, 5))
    canvas.mark(x, y, ring(look.px(19), look.link, 2.2))
    canvas.mark(x, y, Mark("diamond", look.px(9), look.link, look.card))
