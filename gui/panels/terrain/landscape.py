"""The cost as a contour map."""

import math

import numpy as np
from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QMouseEvent

from engine.analysis.viewing.landscape import Landscape
from engine.messages import tr
from engine.view import CANVAS, Range
from engine.wording.names import loss_titles
from engine.wording.numbers import number
from gui.panels.terrain.slice import Terrain, TerrainScene, crease_stroke, other_loss
from gui.plots import styles
from gui.plots.canvas import Canvas
from gui.plots.interaction import Drag
from gui.plots.marks import Mark, Stroke
from gui.plots.plot import Plot
from gui.plots.shades import blend, colour_scale, draw_samples, shaded
from gui.state.analyses import Analyses
from gui.state.session import Session


class LandscapePlot(Plot):
    zoomable = True
    legend_at = "above"
    of_other_loss = False

    def __init__(self, session: Session, analyses: Analyses) -> None:
        super().__init__(session, analyses, tr("Landscape"))
        name = "other-loss" if self.of_other_loss else "landscape"
        self._terrain = Terrain(session, analyses, name)
        self._shades = colour_scale([self.look.valley, self.look.peak])
        self.current: TerrainScene | None = None
        self.landscape: Landscape | None = None
        self.viewport().setCursor(Qt.CursorShape.CrossCursor)

    def hideEvent(self, event: object) -> None:
        self.current = None  # It would keep the arrays of a table that is edited meanwhile.

    def prepare(self) -> None:
        self.current = scene = self._terrain.scene()
        across, up = scene.titles if scene else ("w₁", "w₂")
        self.across.configure(across)
        self.up.configure(up)
        # With equal scales a bowl is round, and downhill is square to the contours.
        self.show_range(scene.frame if scene else CANVAS, equal_scales=True)
        if scene:
            count = len(scene.snapshot.problem.points)
            size = 80 if self.exporting or count <= 30 else 56 if count <= 150 else 40
            self.landscape = self._terrain.landscape(scene, self.viewport_map.range, size)

    def move_view(self, new: Range) -> None:
        self.session.set_view(landscape_range=new)

    def draw(self, canvas: Canvas) -> None:
        scene, landscape = self.current, self.landscape
        if scene is None:
            canvas.note(tr("Add points to see the cost of every choice of weights."))
            return
        if landscape:
            canvas.keep("map", landscape, lambda: self._draw_map(canvas, landscape))
        if len(creases := scene.creases(self.viewport_map.range)):
            canvas.curve(creases[:, 0], creases[:, 1], crease_stroke(), tr("crease"))
        if not self.of_other_loss:
            self._draw_descent(canvas, scene)
        canvas.mark(scene.path[-1, 0], scene.path[-1, 1], styles.head_mark(11))
        notes = scene.notes(landscape) if landscape else []
        if self.session.view.layout.lower_panel == "other-loss":
            loss = scene.snapshot.problem.settings.loss
            notes.insert(0, loss_titles()[other_loss(loss) if self.of_other_loss else loss])
        canvas.heading = " · ".join(notes)
        if self.pointer and landscape and not canvas.exporting:
            self._draw_callout(canvas, scene, landscape, self.pointer)

    def _draw_map(self, canvas: Canvas, landscape: Landscape) -> None:
        costs = landscape.fine[::-1]
        heights = np.sqrt((costs - costs.min()) / (np.ptp(costs) or 1.0))
        draw_samples(canvas, shaded(heights, self._shades), landscape.bounds, still=True)
        colour = blend(self.look.peak, self.look.link, 0.45)
        canvas.path(landscape.contours, Stroke(colour, 1 / self.look.weight), still=True)

    def _draw_descent(self, canvas: Canvas, scene: TerrainScene) -> None:
        look = self.look
        for path, stroke in scene.rivals:
            canvas.path(path, stroke)
        canvas.path(scene.path, styles.run_stroke(1.7))
        # Dots show single steps for as long as those are long enough to tell apart.
        early = scene.path[:60]
        strides = np.hypot(*np.diff(early, axis=0).T) / canvas.viewport.pixel_size[0]
        dots = early[1:][strides > 7]
        canvas.marks(dots[:, 0], dots[:, 1], Mark("circle", 5 * look.weight, look.text))
        if scene.optimum is not None:
            canvas.mark(scene.optimum[0], scene.optimum[1], styles.optimum_mark(), tr("optimum"))
        canvas.mark(scene.path[0, 0], scene.path[0, 1], styles.start_mark())
        self._draw_arrow(canvas, scene)

    def _draw_arrow(self, canvas: Canvas, scene: TerrainScene) -> None:
        """Downhill. It shrinks rather than overshoot the optimum or leave the plot."""
        across, up = scene.evaluation.slope[list(scene.axes)].tolist()
        if not 1e-6 < (slope := math.hypot(across, up)) < math.inf:
            return
        start, way = canvas.viewport.point(*scene.path[-1]), QPointF(-across, up) / slope
        length = float(self.look.px(38))
        if scene.optimum is not None:
            # From the last few steps, or the arrow would blink on a zigzag.
            recent = np.hypot(*(scene.path[-6:] - scene.optimum).T) / canvas.viewport.pixel_size[0]
            is_nearing = (np.diff(recent) <= 0).all()
            length = min(length, recent[-1] if is_nearing else recent.max())
        while length > 12 and not canvas.rect.contains(start + way * (length + 2)):
            length -= 2
        if length > 12:
            canvas.arrow(start, start + way * length, self.look.error, tr("downhill"))

    def _draw_callout(
        self, canvas: Canvas, scene: TerrainScene, landscape: Landscape, pointer: QPointF
    ) -> None:
        x, y = canvas.viewport.to_data(pointer)
        lines = [f"J ≈ {number(float(landscape.cost_at(np.array(x), np.array(y))), 3)}"]
        lines.append(tr("Click to descend from here"))
        fixed = scene.fixed_values(landscape)
        star = None if scene.optimum is None else canvas.viewport.point(*scene.optimum)
        if fixed and star and QLineF(star, pointer).length() < 12:
            lines.append(tr("At the optimum, the weights not shown differ too"))
        elif fixed:
            lines += [",  ".join(fixed[n : n + 4]) for n in range(0, len(fixed), 4)]
        canvas.callout("\n".join(lines), pointer)

    def press(self, pixel: QPointF, event: QMouseEvent) -> Drag | None:
        return _SetWeights(self, self.current, pixel) if self.current else None


class _SetWeights(Drag):
    def __init__(self, plot: LandscapePlot, scene: TerrainScene, pixel: QPointF) -> None:
        self._plot, self._scene = plot, scene
        plot.session.pointer.grab_model()
        self.move(pixel)

    def move(self, pixel: QPointF) -> None:
        plot = self._plot
        if plot.viewport_map.rect.contains(pixel):
            plot.session.set_model(self._scene.model_at(*plot.viewport_map.to_data(pixel)), self)

    def finish(self) -> None:
        self._plot.session.pointer.release_model()


class OtherLossPlot(LandscapePlot):
    of_other_loss = True
