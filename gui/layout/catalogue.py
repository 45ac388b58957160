"""Every panel. To add one, write its file and list it here."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from engine.messages import tr
from gui.panels.cost import CostPlot
from gui.panels.data.plot import DataPlot
from gui.panels.loss import LossPlot, SigmoidPlot
from gui.panels.metrics import ConfusionPlot, RocPlot
from gui.panels.points.panel import PointsPanel
from gui.panels.terrain.landscape import LandscapePlot
from gui.panels.terrain.surface import SurfacePlot
from gui.plots.plot import Plot
from gui.state.analyses import Analyses
from gui.state.session import Session

Maker = Callable[[Session, Analyses], Plot | PointsPanel]


@dataclass(frozen=True)
class PanelKind:
    title: str
    tip: str
    makers: tuple[Maker, ...]  # its parts, from left to right
    is_tab: bool = True
    is_picture: bool = True  # offered for export


def panel_kinds() -> dict[str, PanelKind]:
    return {
        "data": PanelKind(tr("Data"), "", (DataPlot,), is_tab=False),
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
            tr("Metrics"), tr("Confusion matrix, ROC curve and threshold"), (ConfusionPlot, RocPlot)
        ),
        "other-loss": PanelKind(
            tr("Landscape of the other loss"),
            "",
            (partial(LandscapePlot, of_other_loss=True),),
            is_tab=False,
            is_picture=False,
        ),
    }
