"""Every panel. To add one, write its file, list it here, and add its name to `PanelName`."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from engine.analysis.summary import summarise
from engine.analysis.validation import penalty_curve
from engine.messages import Progress, tr
from engine.problem.problem import Problem
from gui.controls.case_pane import CasePane
from gui.controls.panel_rows import PenaltyRow, PriceRows, SolvingRow, ThresholdRow
from gui.panels.cost import CostPlot
from gui.panels.data.plot import DataPlot
from gui.panels.loss import LossPlot, SigmoidPlot
from gui.panels.metrics.confusion import ConfusionPlot
from gui.panels.metrics.curves import CalibrationPlot, MistakesPlot, RocPlot
from gui.panels.points.panel import PointsPanel
from gui.panels.terrain.landscape import LandscapePlot
from gui.panels.terrain.surface import SurfacePlot
from gui.panels.weights.penalty import PenaltyCostPlot, ShrinkagePlot
from gui.panels.weights.table import WeightsTable
from gui.plots.plot import Plot
from gui.state.analyses import Analyses
from gui.state.session import Session

Maker = Callable[[Session, Analyses], Plot | PointsPanel]
Controls = CasePane | ThresholdRow | PriceRows | SolvingRow | PenaltyRow


@dataclass(frozen=True)
class PanelKind:
    title: str
    tip: str
    makers: tuple[Maker, ...]  # its parts, from left to right
    is_tab: bool = True
    is_picture: bool = True  # offered for export
    below: Callable[[Session, Analyses], Controls] | None = None
    # Where a tab has several pages: the panel that is its first, and this one's short name.
    page: tuple[str, str] | None = None
    # Slow work whose result the problem keeps. An export does it first, off the GUI thread.
    groundwork: Callable[[Problem, Progress], object] | None = None


def panel_kinds() -> dict[str, PanelKind]:
    return {
        "data": PanelKind(tr("Data"), "", (DataPlot,), is_tab=False, below=CasePane),
        "cost": PanelKind(tr("Cost by step"), "", (CostPlot,), is_tab=False),
        "landscape": PanelKind(
            tr("Landscape"),
            tr("The cost of every choice of two weights, as a map"),
            (LandscapePlot,),
        ),
        "surface": PanelKind(tr("Surface"), tr("The same landscape in 3D"), (SurfacePlot,)),
        "loss": PanelKind(
            tr("Loss"),
            tr("Each point on the sigmoid and on its loss curve"),
            (SigmoidPlot, LossPlot),
        ),
        "points": PanelKind(tr("Points"), tr("Every number, to check by hand"), (PointsPanel,)),
        "metrics": PanelKind(
            tr("Metrics"),
            tr("Confusion matrix, ROC curve and threshold"),
            (ConfusionPlot, RocPlot),
            below=ThresholdRow,
            page=("metrics", "ROC"),
        ),
        "calibration": PanelKind(
            tr("Calibration"),
            tr("Of the points given 30%, are 30% really class 1?"),
            (ConfusionPlot, CalibrationPlot),
            is_tab=False,
            below=ThresholdRow,
            page=("metrics", tr("Calibration")),
        ),
        "mistakes": PanelKind(
            tr("Cost of the mistakes"),
            tr("Give each kind of mistake a cost, and find the cheapest threshold"),
            (ConfusionPlot, MistakesPlot),
            is_tab=False,
            below=PriceRows,
            page=("metrics", tr("Cost of the mistakes")),
        ),
        "weights": PanelKind(
            tr("Weights"),
            tr("What each weight means, and how sure it is"),
            (WeightsTable,),
            below=SolvingRow,
            page=("weights", tr("Estimates")),
            groundwork=summarise,
        ),
        "lambda": PanelKind(
            tr("Choosing λ"),
            tr("The cost on unseen points, and the weights, as the penalty grows"),
            (PenaltyCostPlot, ShrinkagePlot),
            is_tab=False,
            below=PenaltyRow,
            page=("weights", tr("Choosing λ")),
            groundwork=penalty_curve,
        ),
        "other-loss": PanelKind(
            tr("Landscape of the other loss"),
            "",
            (partial(LandscapePlot, of_other_loss=True),),
            is_tab=False,
            is_picture=False,
        ),
    }
