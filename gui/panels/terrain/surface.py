"""The cost as a surface that can be turned."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent

from engine.analysis.viewing.landscape import Landscape
from engine.maths.arrays import Floats
from engine.messages import tr
from gui.panels.terrain.projection import Camera, draw_box, draw_rim, to_box
from gui.panels.terrain.shading import picture_of
from gui.panels.terrain.slice import Terrain, TerrainScene, crease_stroke
from gui.plots import styles
from gui.plots.canvas import Canvas
from gui.plots.interaction import ARROWS, Drag, Nudge
from gui.plots.marks import Mark
from gui.plots.plot import Plot
from gui.state.analyses import Analyses
from gui.state.session import Session


class SurfacePlot(Plot):
    has_axes = False

    def __init__(self, session: Session, analyses: Analyses) -> None:
        super().__init__(session, analyses, tr("Surface"))
        self._terrain = Terrain(session, analyses, "surface")
        self.current: TerrainScene | None = None
        self.landscape: Landscape | None = None
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.viewport().setCursor(Qt.CursorShape.OpenHandCursor)
        self.setToolTip(tr("Drag to turn"))

    def hideEvent(self, event: object) -> None:
        self.current = None  # It would keep the arrays of a table that is edited meanwhile.

    def prepare(self) -> None:
        self.current = scene = self._terrain.scene()
        if scene:
            left, right, bottom, top = scene.frame
            # A little more than the map shows, so that the far side of a bowl rises.
            x, y = (right - left) * 0.12, (top - bottom) * 0.12
            bounds = (left - x, right + x, bottom - y, top + y)
            self.landscape = self._terrain.landscape(scene, bounds, 64 if self.exporting else 32)

    def turn(self, pixels: QPointF) -> None:
        turn, tilt = self.session.view.terrain.surface_angles
        turn = (turn + pixels.x() * 0.5 + 180) % 360 - 180
        self.session.set_view(surface_angles=(turn, min(max(tilt + pixels.y() * 0.4, 5.0), 85.0)))

    def draw(self, canvas: Canvas) -> None:
        scene, landscape, look = self.current, self.landscape, self.look
        if scene is None:
            canvas.note(tr("Add points to see the cost of every choice of weights."))
        if scene is None or landscape is None:
            return
        camera = Camera.facing(self.session.view.terrain.surface_angles, canvas.rect, look.px(38))

        def draw_surface() -> None:
            canvas.picture(*picture_of(camera, landscape, 2 if canvas.exporting else 1), still=True)
            draw_rim(canvas, camera, landscape)

        canvas.keep(
            "box",
            (camera, landscape, scene.titles),
            lambda: draw_box(canvas, camera, landscape, scene.titles),
        )
        canvas.keep("surface", (camera, landscape), draw_surface)

        def draped(points: Floats) -> tuple[Floats, Floats]:
            heights = landscape.cost_at(points[:, 0], points[:, 1])
            return camera.project(*to_box(landscape, points[:, 0], points[:, 1], heights))

        def place(point: Floats, mark: Mark) -> None:
            across, down = draped(point[None])
            if canvas.rect.top() <= down[0] <= canvas.rect.bottom():
                canvas.mark(across[0], down[0], mark)

        if len(creases := scene.creases(landscape.bounds)):
            canvas.curve(*draped(creases), crease_stroke())
        for path, stroke in [*scene.rivals, (scene.path, styles.run_stroke(1.8))]:
            canvas.curve(*draped(path), stroke)
        if scene.optimum is not None:
            place(scene.optimum, styles.optimum_mark())
        place(scene.path[0], styles.start_mark())
        place(scene.path[-1], styles.head_mark(11))
        if notes := scene.notes(landscape):
            canvas.caption("\n".join(notes), top=True, backed=False)

    def press(self, pixel: QPointF, event: QMouseEvent) -> Drag | None:
        return Nudge(pixel, self.turn)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (key := Qt.Key(event.key())) in ARROWS:
            self.turn(ARROWS[key] * 16)
        else:
            super().keyPressEvent(event)
