"""What the data plot shows at the pointer: a highlight, the brush, and z and P(y=1) there."""

import numpy as np
from PySide6.QtCore import QPointF

from engine.analysis.pointwise import Pointwise
from engine.maths.model import Model
from engine.messages import tr
from engine.wording import class_name, number
from gui.panels.data.editing import Editor
from gui.panels.data.grip import Grip
from gui.plots import styles
from gui.plots.canvas import Canvas
from gui.plots.marks import Mark, Stroke, ring


def draw_pointer(canvas: Canvas, editor: Editor, model: Model, is_crosshair: bool) -> None:
    session, look, pointer = editor.session, canvas.look, editor.plot.pointer
    problem = session.problem
    index = problem.points.index_of(session.pointer.hovered)
    if index is not None:
        x, y = editor.positions()
        canvas.mark(x[index], float(y[index]), styles.hover_mark())
    if pointer is None:
        return
    if is_crosshair:
        across, up = canvas.viewport.to_data(pointer)
        canvas.rules([across], [up], Stroke(look.link, 1))
    if session.pointer.tool != "point":
        colour = (
            look.muted
            if session.pointer.tool == "erase"
            else look.classes[session.pointer.chosen_class]
        )
        canvas.mark(*canvas.viewport.to_data(pointer), ring(2 * editor.radius, colour))
        return
    lines = _describe(editor, model, pointer, index)
    grip = Grip(model, problem.settings.threshold, canvas.viewport)
    if index is None and grip.at(pointer):
        square = Mark("square", look.px(12), look.card, look.text, 1.6)
        for handle in grip.handles:
            canvas.mark(*canvas.viewport.to_data(handle), square)
        turn = tr("Drag to shift; drag a square to turn")
        lines.append(turn if grip.handles else tr("Drag to shift the boundary"))
    canvas.callout("\n".join(lines), pointer)


def _describe(editor: Editor, model: Model, pointer: QPointF, index: int | None) -> list[str]:
    """The point of this index, or else the place under the pointer."""
    problem = editor.session.problem
    points = problem.points
    at = editor.coordinates(pointer) if index is None else points.x[:, index]
    label = index is not None and bool(points.y[index])
    with np.errstate(over="ignore", invalid="ignore"):
        here = Pointwise.of(model, at[:, None], np.array([label]), problem.settings.loss)
        z, f, loss = here.z[0], here.f[0], here.loss[0]
    place = ", ".join(f"{value:.6g}".replace("-", "−") for value in at[: len(model.terms.features)])
    lines = [f"({place})" if len(model.terms.features) == 2 else f"x = {place}"]
    lines.append(f"z = {number(z)}    P(y=1) = {number(f, 3)}")
    if index is not None and editor.session.view.loss_labels:
        loss_text = tr("loss = {loss}").format(loss=number(loss, 3))
        lines.append(f"{class_name(problem.dataset.names, int(label))}    {loss_text}")
    return lines
