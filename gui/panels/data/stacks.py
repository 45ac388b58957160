"""Points that fall on a few places, as marks whose area is their number."""

import math

import numpy as np
from PySide6.QtCore import QPointF

from engine.analysis.viewing.slices import Slice, places_of
from engine.maths.arrays import Bools, Floats
from engine.messages import tr
from engine.problem.dataset import Names
from engine.wording.names import class_name
from gui.look import theme
from gui.panels.data.model.curves import group_colours
from gui.panels.data.placing import AROUND, STRIP_DEPTH, Placement, Stacks
from gui.plots.canvas import LEFT, Align, Canvas
from gui.plots.marks import Mark, class_mark, ring
from gui.plots.shades import blend

LARGEST, SMALLEST = 46, 5
RING = 1.4  # times the mark


def _widest(canvas: Canvas, placement: Placement) -> tuple[float, float]:
    """The room that one stack has, in pixels."""
    across, up = canvas.viewport.pixel_size
    if placement.up:
        width, height = placement.gap(placement.across) / across, placement.gap(placement.up) / up
        shares = (0.9, 0.32) if placement.pairs_upright else (0.4, 0.7)
        if placement.class_count > 2:
            shares = (2 * AROUND * math.sin(math.pi / placement.class_count),) * 2
        return shares[0] * width, shares[1] * height
    return placement.slot_width / across, 0.8 * placement.strip_depth / up


def stack_sizes(canvas: Canvas, placement: Placement, stacks: Stacks) -> Floats:
    largest = min(min(_widest(canvas, placement)) / RING, canvas.look.px(LARGEST))
    one = min(largest / np.sqrt(stacks.counts.max()), canvas.look.px(11))
    sizes: Floats = np.maximum(np.round(one * np.sqrt(stacks.counts)), SMALLEST)
    return sizes


def draw_stacks(canvas: Canvas, placement: Placement, stacks: Stacks, positions: Floats) -> None:
    (x, y), labels = positions, placement.points.y[stacks.first]
    sizes, room = stack_sizes(canvas, placement, stacks), _widest(canvas, placement)[0]
    texts = [f"{count:,}" for count in stacks.counts.tolist()]
    has_room = room > canvas.look.px(6.5) * max(map(len, texts))
    for index, label in enumerate(labels.tolist()):
        canvas.mark(x[index], y[index], class_mark(label, sizes[index]))
        at = canvas.viewport.point(x[index], y[index])
        if has_room and canvas.rect.contains(at):
            is_above = label and not placement.up
            clear = RING * sizes[index] / 2 + 1
            if not placement.up:
                clear = STRIP_DEPTH / 2 / canvas.viewport.pixel_size[1]
            offset = QPointF(0, -clear if is_above else clear)
            align = Align.AlignHCenter | (Align.AlignBottom if is_above else Align.AlignTop)
            if placement.class_count > 2 and not placement.up:  # Above and below are other lanes.
                offset = QPointF(RING * sizes[index] / 2 + 1, 0)
                align = LEFT
            canvas.text(texts[index], at + offset, align, size=0.85)


def draw_counts(canvas: Canvas, placement: Placement, stacks: Stacks, names: Names) -> None:
    """In place of the marks, with P up: a row of numbers for each class, beside its name."""
    x, y = placement.positions_of(stacks.first)
    room, look = _widest(canvas, placement)[0], canvas.look
    size = 1.3 if room > look.px(70) else 0.85
    texts = [f"{count:,}" for count in stacks.counts.tolist()]
    places, ranks = np.unique(x, return_inverse=True)
    gap = np.diff(places).min(initial=np.inf) / canvas.viewport.pixel_size[0]
    widest = theme.widest(texts, size)
    stagger = look.px(6) if widest + 2 > gap else 0  # into two rows, where neighbours would touch
    for index, text in enumerate(texts):
        at = canvas.viewport.point(x[index], y[index])
        if canvas.rect.contains(at):
            at += QPointF(0, stagger if ranks[index] % 2 else -stagger)
            canvas.text(text, at, colour=look.text, size=size)
    for label, depth, side in ((0, 1, Align.AlignTop), (1, 0, Align.AlignBottom)):
        at = canvas.viewport.point(
            sum(canvas.range[:2]) / 2, float(placement.lane_heights(label == 1, depth))
        )
        canvas.text(
            class_name(names, label), at, Align.AlignHCenter | side, look.classes[label], 1.0
        )


def ring_stacks(
    canvas: Canvas, placement: Placement, stacks: Stacks, positions: Floats, wrong: Bools, name: str
) -> None:
    (x, y), sizes = positions[:, wrong], stack_sizes(canvas, placement, stacks)
    for index, size in enumerate(sizes[wrong].tolist()):
        mark = ring(round(RING * size) + 3, canvas.look.error, 1.1)
        canvas.mark(x[index], y[index], mark, "" if index else name)


def draw_bars(
    canvas: Canvas, ends: Floats, foot: float, tops: Floats, colour: str, alpha: float
) -> None:
    """As one outline, which runs along the foot and up over each bar."""
    heights = foot + np.outer(tops - foot, [0, 1, 1, 0])
    canvas.area(np.repeat(ends, 2), heights.ravel(), colour, alpha)


def draw_shares(canvas: Canvas, view: Slice, placement: Placement, stacks: Stacks) -> None:
    """The share of class 1 at each place: what the model's P is trying to be."""
    assert view.across
    points, look, name = placement.points, canvas.look, tr("observed share")
    _, first, cells = np.unique(stacks.cells, return_index=True, return_inverse=True)
    ones = np.bincount(cells, stacks.counts * points.y[stacks.first])
    shares, members = ones / np.bincount(cells, stacks.counts), stacks.first[first]
    groups = np.broadcast_to(placement.groups_of(members), len(members))
    x = places_of(view.across, points.x[view.across.column, members])
    for group, colour in enumerate(group_colours(view) or [look.muted]):
        own = groups == group
        if not view.across.is_category:
            canvas.marks(x[own], shares[own], Mark("diamond", look.px(9), look.card, colour, 1.5))
            continue
        ends = placement.slots(group)[x[own].astype(int)]
        draw_bars(canvas, ends, 0, shares[own], colour, 0.24)
    bar = Mark("square", look.px(12), blend(look.card, look.muted, 0.3))
    diamond = Mark("diamond", look.px(9), look.card, look.muted, 1.5)
    canvas.legend.append((bar if view.across.is_category else diamond, name))
