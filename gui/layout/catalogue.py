"""Every panel. To add one, write its file, list it here, and add its name to `PanelName`."""

from collections.abc import Callable
from dataclasses import dataclass
from pkgutil import resolve_name

from engine.analysis.refitting.validation import penalty_curve
from engine.analysis.statistics.class_summaries import summarise_each
from engine.analysis.statistics.dropping import feature_tests
from engine.analysis.statistics.goodness import goodness
from engine.analysis.viewing.pictures import picture_side
from engine.messages import Progress, tr
from engine.problem.problem import Problem
from gui.panels.data.predict.case_pane import CasePane
from gui.panels.metrics.controls import CheckingRow, PriceRows, ThresholdRow
from gui.panels.weights.controls import PenaltyRow, RefittingRow, SolvingRow, StatisticsSwitch
from gui.plots.plot import Plot
from gui.state.analyses import Analyses
from gui.state.session import Session
from gui.widgets.slow_job import SlowJob
from gui.widgets.widget_panel import WidgetPanel

Maker = Callable[[Session, Analyses], Plot | WidgetPanel]
Controls = CasePane | ThresholdRow | PriceRows | SlowJob | SolvingRow | PenaltyRow


@dataclass(frozen=True)
class PanelKind:
    title: str
    tip: str
    parts: tuple[str, ...]  # from left to right, each as "module:Class" within gui.panels
    is_tab: bool = True
    is_picture: bool = True  # offered for export
    below: Callable[[Session, Analyses], Controls] | None = None
    # Where a tab has several pages: the panel that is its first, and this one's short name.
    page: tuple[str, str] | None = None
    beside_pages: Callable[[Session], StatisticsSwitch] | None = None
    # Slow work whose result the problem keeps. An export does it first, off the GUI thread.
    groundwork: Callable[[Problem, Progress], object] | None = None
    takes_more_classes: bool = False  # Otherwise, with three or more, a line stands in for it.
    two_class_parts: int = 0  # With more classes, so many of the last parts are put away.
    needs_pixels: bool = False

    def part_count(self, problem: Problem) -> int:
        """How many parts, from the first, have a meaning here."""
        if problem.class_count == 2:
            return len(self.parts)
        return len(self.parts) - self.two_class_parts if self.takes_more_classes else 0

    def is_offered(self, problem: Problem) -> bool:
        lacks_pixels = self.needs_pixels and picture_side(problem.terms) is None
        return self.part_count(problem) > 0 and not lacks_pixels

    def page_name(self, problem: Problem) -> str:
        """It may be that of a part which is put away."""
        is_whole = self.part_count(problem) in (0, len(self.parts))
        return self.page[1] if self.page and is_whole else self.title

    @property
    def makers(self) -> list[Maker]:
        """A panel is imported when it is first shown, which keeps the start quick."""
        return [resolve_name(f"gui.panels.{part}") for part in self.parts]


def panel_kinds() -> dict[str, PanelKind]:
    return {
        "data": PanelKind(
            tr("Data"),
            "",
            ("data.plot:DataPlot",),
            is_tab=False,
            below=CasePane,
            takes_more_classes=True,
        ),
        "cost": PanelKind(
            tr("Cost by step"),
            tr("The cost J is how wrong the model is. Each step should lower it."),
            ("cost:CostPlot",),
            takes_more_classes=True,
            is_tab=False,
        ),
        "landscape": PanelKind(
            tr("Landscape"),
            tr("The cost of every choice of two weights, as a map"),
            ("terrain.landscape:LandscapePlot",),
            takes_more_classes=True,
        ),
        "surface": PanelKind(
            tr("Surface"),
            tr("The same landscape in 3D"),
            ("terrain.surface:SurfacePlot",),
            takes_more_classes=True,
        ),
        "loss": PanelKind(
            tr("Loss"),
            tr("Each point on the sigmoid and on its loss curve"),
            ("loss:SigmoidPlot", "loss:LossPlot"),
            page=("loss", tr("Loss")),
        ),
        "entropy": PanelKind(
            tr("Entropy"),
            tr("How much doubt each probability holds"),
            ("loss:EntropyPlot",),
            is_tab=False,
            page=("loss", tr("Entropy")),
        ),
        "points": PanelKind(
            tr("Points"),
            tr("Every number, to check by hand"),
            ("points.panel:PointsPanel",),
            takes_more_classes=True,
        ),
        "metrics": PanelKind(
            tr("Metrics"),
            tr("Confusion matrix, ROC curve and threshold"),
            ("metrics.confusion:ConfusionPlot", "metrics.curves:RocPlot"),
            below=ThresholdRow,
            page=("metrics", "ROC"),
            takes_more_classes=True,
            two_class_parts=1,
        ),
        "calibration": PanelKind(
            tr("Calibration"),
            tr("Of the points given 30%, are 30% really class 1?"),
            ("metrics.confusion:ConfusionPlot", "metrics.curves:CalibrationPlot"),
            is_tab=False,
            below=ThresholdRow,
            page=("metrics", tr("Calibration")),
        ),
        "residuals": PanelKind(
            tr("Residuals"),
            tr("Does the model fit? The counts that it expects, against those observed"),
            ("metrics.residuals:ResidualPlot", "metrics.residuals:FitVerdict"),
            is_tab=False,
            below=CheckingRow,
            page=("metrics", tr("Residuals")),
            groundwork=goodness,
        ),
        "mistakes": PanelKind(
            tr("Cost of the mistakes"),
            tr("Give each kind of mistake a cost, and find the cheapest threshold"),
            ("metrics.confusion:ConfusionPlot", "metrics.curves:MistakesPlot"),
            is_tab=False,
            below=PriceRows,
            page=("metrics", tr("Cost of the mistakes")),
        ),
        "weights": PanelKind(
            tr("Weights"),
            tr("What each weight means, and how sure it is"),
            ("weights.table:WeightsTable",),
            below=SolvingRow,
            page=("weights", tr("Estimates")),
            beside_pages=StatisticsSwitch,
            groundwork=summarise_each,
            takes_more_classes=True,
        ),
        "pictures": PanelKind(
            tr("Weights as pictures"),
            tr("Each class's weights, laid out as the pixels that they multiply"),
            ("weights.pictures:WeightPictures",),
            is_tab=False,
            page=("weights", tr("Pictures")),
            takes_more_classes=True,
            needs_pixels=True,
        ),
        "tests": PanelKind(
            tr("Feature tests"),
            tr("Does each feature matter? The model without it, against the whole"),
            ("weights.feature_tests:FeatureTestsTable",),
            is_tab=False,
            below=RefittingRow,
            page=("weights", tr("Feature tests")),
            groundwork=feature_tests,
            takes_more_classes=True,
        ),
        "lambda": PanelKind(
            tr("Choosing λ"),
            tr("The cost on unseen points, and the weights, as the penalty grows"),
            ("weights.penalty:PenaltyCostPlot", "weights.penalty:ShrinkagePlot"),
            is_tab=False,
            below=PenaltyRow,
            page=("weights", tr("Choosing λ")),
            groundwork=penalty_curve,
            takes_more_classes=True,
        ),
        "code": PanelKind(
            tr("Code"),
            tr("Write the functions yourself, and have them checked"),
            ("code.panel:CodePanel",),
            is_picture=False,
        ),
        "other-loss": PanelKind(
            tr("Landscape of the other loss"),
            "",
            ("terrain.landscape:OtherLossPlot",),
            is_tab=False,
            is_picture=False,
        ),
    }
