"""What the data plot shows at the pointer: a highlight, the brush, and z and P(y=1) there."""

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF

from engine.analysis.scoring.pointwise import Pointwise
from engine.analysis.viewing.pictures import picture_side
from engine.analysis.viewing.slices import lacking_term
from engine.maths.arrays import Floats, Ints
from engine.maths.model import sigmoid
from engine.messages import tr
from engine.wording.equations import more_terms, probability_name, score_name
from engine.wording.names import class_name
from engine.wording.numbers import number
from gui.panels.data.image import AWAY, SIZE, draw_image
from gui.panels.data.input.editing import PointEditor
from gui.panels.data.model.undefined import no_value
from gui.panels.data.points import highlight, loss_scales, point_size
from gui.panels.data.stacks import stack_sizes
from gui.panels.data.words import stated
from gui.plots.canvas import Align, Canvas
from gui.plots.marks import Mark, Stroke, ring

# Where the box may stand, as shares of the plot's width and height, the best first.
STANDS = ((0, 0), (1, 0), (0, 1), (1, 1), (0, 0.3), (1, 0.7), (1, 0.3), (0, 0.7))
BOX = (250, 66)
MOST_COUNTED = 2_000
MOST_LISTED = 5  # classes


def draw_pointer(canvas: Canvas, editor: PointEditor, is_crosshair: bool) -> None:
    session, look, pointer = editor.session, canvas.look, editor.plot.pointer
    tool, index = session.pointer.tool, session.problem.points.index_of(session.pointer.hovered)
    if index is not None:
        _highlight(canvas, editor, index)
        draw_image(canvas, session.problem, index, canvas.viewport.point(*editor.position(index)))
    if pointer is None:
        return
    if is_crosshair:
        across, up = canvas.viewport.to_data(pointer)
        canvas.rules([across], [up], Stroke(look.link, 1))
    if tool in ("brush", "erase") and editor.view.across:
        colour = look.muted if tool == "erase" else look.classes[session.pointer.chosen_class]
        canvas.mark(*canvas.viewport.to_data(pointer), ring(2 * editor.radius, colour))
        return
    if session.pointer.is_placing_probe:
        return
    lines, grip = _describe(editor, pointer, index), editor.grip()
    if index is None and tool == "point" and grip.at(pointer):
        square = Mark("square", look.px(12), look.card, look.text, 1.6)
        for handle in grip.handles:
            canvas.mark(*canvas.viewport.to_data(handle), square)
        turn = tr("Drag to shift; drag a square to turn")
        lines.append(turn if grip.handles else tr("Drag to shift the boundary"))
    if tool == "predict" and not session.view.data.probe:
        lines.append(tr("Click to work out this case"))
    if lines:
        _draw_box(canvas, editor, "\n".join(lines), pointer)


def _highlight(canvas: Canvas, editor: PointEditor, index: int) -> None:
    placement, size = editor.placement, point_size(editor)
    if stacks := placement.stacks:
        size = stack_sizes(canvas, placement, stacks)[stacks.members[index]]
    elif (scales := loss_scales(editor, _one(editor, index))) is not None:
        size *= scales[0]
    highlight(canvas, *editor.position(index), size)


def _one(editor: PointEditor, index: int) -> Pointwise:
    problem = editor.session.problem
    x, y = problem.points.x[:, [index]], problem.points.y[[index]]
    return Pointwise.of(editor.model, x, y, problem.settings.loss)


def _describe(editor: PointEditor, pointer: QPointF, index: int | None) -> list[str]:
    """The point of this index, or else the place under the pointer."""
    problem, view, stacks = editor.session.problem, editor.view, editor.placement.stacks
    names = problem.dataset.names
    case = editor.case_at(pointer) if index is None else problem.points.x[:, index]
    z = editor.model.scores(case[:, None])
    if index is None and view.across is None:
        z = np.array(editor.viewport.to_data(pointer)[:1])
    lines = [_place(editor, case)] if view.shown else []
    if term := next(filter(None, (lacking_term(f, case[f.column]) for f in view.shown)), ""):
        return [*lines, no_value(term)]
    if reads_off := editor.session.pointer.reads_off:
        lines += _scores(editor, z)
    if index is not None:
        parts = [class_name(names, int(problem.points.y[index]))]
        if reads_off and editor.session.view.overlays.loss_labels:
            parts.append(tr("loss = {loss}").format(loss=number(_one(editor, index).loss[0], 3)))
        if stacks:
            parts.append(f"× {stacks.counts[stacks.members[index]]:,}")
        lines.append("    ".join(parts))
    return lines


def _scores(editor: PointEditor, z: Floats) -> list[str]:
    """Of many classes, the likeliest few."""
    problem = editor.session.problem
    names = problem.dataset.names
    if problem.class_count == 2:
        return [f"z = {number(z[0])}    {probability_name(names)} = {number(sigmoid(z)[0], 3)}"]
    scores, chances = z[:, 0], editor.model.probabilities_of(z)[:, 0]
    symbol, ranked = "P" if problem.is_softmax else "f", np.argsort(-scores, kind="stable").tolist()
    lines = [
        f"{symbol}{score_name(names, n)[1:]} = {number(chances[n], 3)}    z = {number(scores[n])}"
        for n in ranked[:MOST_LISTED]
    ]
    return [*lines, more_terms(len(ranked) - MOST_LISTED)] if len(ranked) > MOST_LISTED else lines


def _place(editor: PointEditor, case: Floats) -> str:
    shown, columns = editor.view.shown, editor.session.problem.dataset.names.columns
    if len(shown) == 2 and not any(columns[feature.column].name for feature in shown):
        return "({:.6g}, {:.6g})".format(*(case[f.column] for f in shown)).replace("-", "−")
    return stated(shown, case)


def _draw_box(canvas: Canvas, editor: PointEditor, text: str, pointer: QPointF) -> None:
    """At the edge of the plot, where it covers the fewest points, and never near the pointer."""
    x, y = editor.positions()
    some = slice(None, None, len(x) // MOST_COUNTED + 1)
    across, down = canvas.viewport.to_pixels(x[some], y[some])
    rect, (width, height) = canvas.rect, map(canvas.look.px, BOX)
    height = max(height, canvas.look.px(16) * len(text.splitlines()))
    shares = np.array(STANDS)
    middles_across = rect.left() + width / 2 + shares[:, :1] * (rect.width() - width)
    middles_down = rect.top() + height / 2 + shares[:, 1:] * (rect.height() - height)

    def covered(across: ArrayLike, down: ArrayLike, margin: float) -> Ints:
        """How many of these pixels each stand would cover."""
        is_beside = np.abs(middles_across - across) < width / 2 + margin
        is_level = np.abs(middles_down - down) < height / 2 + margin
        counts: Ints = np.count_nonzero(is_beside & is_level, axis=1)
        return counts

    clear = canvas.look.px(SIZE + AWAY) if picture_side(editor.view.terms) else 40  # for an image
    best = np.lexsort((covered(across, down, 6), covered(pointer.x(), pointer.y(), clear)))[0]
    side, depth = STANDS[best]
    at = QPointF(rect.right() if side else rect.left(), rect.top() + depth * rect.height())
    align = Align.AlignRight if side else Align.AlignLeft
    align |= Align.AlignBottom if depth > 0.5 else Align.AlignTop
    canvas.text(text, at, align, canvas.look.text, backed=True, framed=True)
