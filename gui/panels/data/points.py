"""The points: their marks, their rings, and the next batch."""

import math

import numpy as np

from engine.analysis.scoring.pointwise import Pointwise
from engine.maths.arrays import Bools, Floats
from engine.messages import tr
from gui.panels.data.input.editing import MovePoint, PointEditor
from gui.panels.data.placing import EVERY
from gui.panels.data.stacks import draw_counts, draw_stacks, ring_stacks
from gui.plots import styles
from gui.plots.canvas import Canvas
from gui.plots.cloud import MOST_LIVE, MOST_SHAPES, draw_classes, draw_cloud, draw_dots, mark_size
from gui.plots.marks import Mark, class_mark, ring
from gui.plots.shades import blend

MOST_RINGS = 1_500
MOST_MOVING = 1_200  # as shapes; more are dots
MOST_ON_CURVE = 300
RING = 1.75  # times the mark


def point_size(editor: PointEditor) -> float:
    """A strip has a quarter of the plot's room, and crowds sooner."""
    placement, count = editor.placement, len(editor.placement.points)
    is_strip = not (placement.up or placement.is_in_rows)
    crowding = 6 if is_strip or editor.is_jumbled else 1
    return mark_size(count * crowding) - (count * (4 if is_strip else 1) > 6_000)


def highlight(canvas: Canvas, x: float, y: float, size: float | None = None) -> None:
    """Outside the ring of a mistake, so that both show. Without a size, for the largest mark."""
    diameter = round((size or mark_size(1)) * RING / canvas.look.scale) + 9
    canvas.mark(x, y, styles.hover_mark(diameter))


def loss_scales(editor: PointEditor, each: Pointwise | None) -> Floats | None:
    """How much larger each point is drawn, when size shows loss."""
    if not (each and editor.session.view.overlays.size_by_loss and len(each.y) <= MOST_LIVE):
        return None
    typical = 0.125 if each.loss_name == "squared" else math.log(each.model.class_count)
    scales: Floats = np.minimum(0.4 + 0.8 * np.sqrt(np.nan_to_num(each.loss) / typical), 3.2)
    return scales


def draw_points(
    canvas: Canvas, editor: PointEditor, each: Pointwise | None, scales: Floats | None
) -> None:
    """`each` is for the points that are drawn, unless those are too many to follow.

    `scales` sizes them, in place of their loss.
    """
    placement, problem, look = editor.placement, editor.session.problem, canvas.look
    name = tr("misclassified by the full model") if editor.view.fixed else tr("misclassified")
    # A model of zeros has no boundary, so there is no wrong side to be on.
    has_sides, threshold = editor.model.parameters.any(), problem.settings.threshold
    if stacks := placement.stacks:
        if (
            editor.session.view.overlays.counts_only
            and not placement.up
            and problem.class_count == 2
        ):
            names = problem.dataset.names
            canvas.keep(
                "counts", (placement, names), lambda: draw_counts(canvas, placement, stacks, names)
            )
            return
        at = editor.nudged
        at = np.array(placement.positions_of(stacks.first)) if at is None else at
        key = placement, at.tobytes()
        canvas.keep("stacks", key, lambda: draw_stacks(canvas, placement, stacks, at))
        if has_sides:
            x, y = placement.points.x[:, stacks.first], placement.points.y[stacks.first]
            ring_stacks(
                canvas, placement, stacks, at, editor.model.classes(x, threshold) != y, name
            )
        return
    if scales is None:
        scales = loss_scales(editor, each)
    if each and placement.scored == EVERY:
        _draw_batch(canvas, editor)
    if problem.settings.holds_out and len(problem.points) <= MOST_SHAPES:
        canvas.legend.append((Mark("circle", 9, look.card, look.muted, 1.3), tr("held out")))
    # Rings would bury dots; and with z across, the mistakes are just those past the threshold.
    is_clear = has_sides and not editor.is_jumbled
    if each and is_clear and (placement.across or len(each.y) <= MOST_MOVING):
        _draw_rings(canvas, editor, each.predicted(threshold) != each.y, scales, name)
    if each and (scales is not None or placement.across is None):
        _draw_moving(canvas, editor, each, scales)
    else:
        _draw_still(canvas, editor)


def _draw_batch(canvas: Canvas, editor: PointEditor) -> None:
    snapshot, problem, look = editor.session.snapshot, editor.session.problem, canvas.look
    batch = snapshot.evaluation.batch if snapshot.evaluation else None
    if batch is not None and len(batch) <= MOST_RINGS and snapshot.problem == problem:
        (x, y), chosen = editor.positions(), np.flatnonzero(~problem.split.held_out)[batch]
        halo = Mark("circle", point_size(editor) * 2.3, look.chosen, look.link)
        canvas.marks(x[chosen], y[chosen], halo, name=tr("next batch"))


def _draw_rings(
    canvas: Canvas, editor: PointEditor, wrong: Bools, scales: Floats | None, name: str
) -> None:
    """Beneath the points, and fainter where there are many, so that they hide no class."""
    count, look = int(np.count_nonzero(wrong)), canvas.look
    if count > MOST_RINGS:
        canvas.legend.append((None, tr("too many mistakes to ring")))
        return
    (x, y), size = editor.positions(), point_size(editor)
    is_crowded = size < mark_size(200)
    colour = blend(look.card, look.error, 0.7) if is_crowded else look.error
    mark = ring(size * RING, colour, 0.9 if is_crowded else 1.3)
    canvas.marks(
        x[wrong], y[wrong], mark, scales=None if scales is None else scales[wrong], name=name
    )


def _draw_moving(
    canvas: Canvas, editor: PointEditor, each: Pointwise, scales: Floats | None
) -> None:
    (x, y), placement = editor.positions(), editor.placement
    held_out = editor.session.problem.split.held_out[placement.drawn]
    if len(x) > MOST_MOVING and scales is None:
        draw_dots(canvas, x, y, each.y, still=False)
    else:
        draw_classes(canvas, x, y, each.y, point_size(editor), held_out, scales)


def draw_on_sigmoid(canvas: Canvas, each: Pointwise) -> None:
    """With z across, each point's own P. Of many points, some stand for the rest."""
    some = slice(None, None, len(each.y) // MOST_ON_CURVE + 1)
    marks = [Mark("circle", canvas.look.px(6), colour) for colour in canvas.look.classes[:2]]
    canvas.marks(each.z[some], each.f[some], marks, each.y[some].astype(np.intp))


def _draw_still(canvas: Canvas, editor: PointEditor) -> None:
    """A point that is being dragged is drawn apart, so that the others can be kept."""
    split, drag = editor.session.problem.split, editor.plot.drag
    labels = split.points.y
    moving = split.points.index_of(drag.row) if isinstance(drag, MovePoint) else None

    def draw() -> None:
        x, y = editor.positions()
        kept = EVERY if moving is None else np.arange(len(x)) != moving
        draw_cloud(canvas, x[kept], y[kept], labels[kept], split.held_out[kept], point_size(editor))

    nudges = None if editor.nudged is None else editor.nudged.tobytes()
    canvas.keep("cloud", (split if moving is None else drag, editor.view.axes, nudges), draw)
    if moving is not None:
        size = max(point_size(editor), canvas.look.px(11))
        mark = class_mark(int(labels[moving]), size, bool(split.held_out[moving]))
        canvas.mark(*editor.position(moving), mark)
