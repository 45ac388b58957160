"""What the two ways of drawing a model have in common."""

from dataclasses import dataclass

from engine.analysis.scoring.pointwise import Pointwise
from engine.maths.model import Model
from engine.messages import tr
from engine.runs.rival import Rival
from gui.panels.data.input.editing import PointEditor
from gui.panels.data.model.uncertainty import Uncertainty
from gui.plots import styles
from gui.plots.canvas import Canvas
from gui.plots.marks import Entry, Stroke


@dataclass(frozen=True)
class Other:
    """A model to compare with."""

    model: Model
    threshold: float
    stroke: Stroke
    name: str = ""


def rivals_on_show(editor: PointEditor) -> list[Rival]:
    columns = editor.session.problem.dataset.names.columns
    ours = (each for each in editor.session.rivals if each.problem.dataset.names.columns == columns)
    return [rival for rival in ours if editor.view.can_show(rival.model)]


def _as_other(rival: Rival) -> Other:
    """Pins are too many to name above the data; the cost plot lists them."""
    threshold, name = rival.problem.settings.threshold, rival.name if rival.is_guest else ""
    return Other(rival.model, threshold, styles.rival_stroke(rival), name)


class ModelPicture:
    """The model on one frame, in three layers."""

    def __init__(
        self,
        canvas: Canvas,
        editor: PointEditor,
        optimum: Model | None,
        uncertainty: Uncertainty,
        each: Pointwise | None,
    ) -> None:
        self.canvas, self.editor, self.each = canvas, editor, each
        self.uncertainty = uncertainty
        self.view, self.model, self.options = editor.view, editor.model, editor.session.view
        self.threshold = editor.session.problem.settings.threshold
        self.others = [_as_other(rival) for rival in reversed(rivals_on_show(editor))]
        if optimum and self.view.can_show(optimum):
            self.others.append(
                Other(optimum, self.threshold, styles.optimum_stroke(), tr("optimum"))
            )

    def draw_ground(self) -> None:
        """Beneath the grid."""
        raise NotImplementedError

    def shading_key(self) -> Entry | None:
        raise NotImplementedError

    def draw_others(self) -> None:
        raise NotImplementedError

    def draw(self) -> None:
        raise NotImplementedError
