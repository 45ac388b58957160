"""All that a saved file holds and that a lesson step sets up."""

from dataclasses import dataclass, field, replace
from typing import Literal

from engine.limits import MAX_COORDINATE, MAX_STEPS
from engine.messages import InputError, tr
from engine.runs.comparing import Pin
from engine.runs.run import Run

PanelName = Literal[
    "landscape",
    "surface",
    "loss",
    "points",
    "metrics",
    "calibration",
    "mistakes",
    "weights",
    "lambda",
]
# Beneath the data: the surface, or the landscape that the other loss would have.
LowerPanel = Literal["surface", "other-loss"]
Range = tuple[float, float, float, float]  # left, right, bottom, top
MAX_PRICE = 1e9
CANVAS: Range = (-5.0, 5.0, -5.0, 5.0)


@dataclass(frozen=True)
class View:
    """How the work is shown and paced. None of it changes a result."""

    panel: PanelName | None = "landscape"
    lower_panel: LowerPanel | None = None
    data_range: Range | None = CANVAS  # None fits the points
    data_axes: tuple[int, ...] = ()  # the columns across and up; one alone has P up; () chooses
    curves_by: int | None = None  # beside one axis: a category with a curve for each level
    by_score: bool = False  # the data plot has z across, whatever the axes
    values: tuple[tuple[int, float], ...] = ()  # of columns, for the slice and the probe
    probe: bool = False
    band: bool = False
    resampled: bool = False
    landscape_range: Range | None = None  # None frames the start, path and optimum
    landscape_axes: tuple[int, int] = (0, 1)
    surface_angles: tuple[float, float] = (-35.0, 28.0)
    log_cost: bool = False
    above_optimum: bool = False
    show_optimum: bool = True
    size_by_loss: bool = False
    loss_labels: bool = True
    loss_by_score: bool = False  # the Loss panel plots against z, not f
    score_line: bool = False
    least_squares: bool = False
    weight_arrow: bool = False
    marked: tuple[float, float] | None = None  # a place on the data plot to draw attention to
    working: Literal["all", "likelihood", "update"] = "all"  # what the Points panel covers
    holdout_metrics: bool = True  # where there is a hold-out set
    weights_row: int = 0  # the parameter that the Weights panel puts in words
    mistake_prices: tuple[float, float] = (1.0, 1.0)  # of a false positive and a false negative
    speed: float | Literal["auto", "max"] = "auto"  # steps a second
    stop_at: int | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.speed, str) and not 0 < self.speed < 1e12:
            raise InputError(tr("The speed must be a number above 0, or max."))
        if not 0 <= (self.stop_at or 0) <= MAX_STEPS:
            message = tr("The number of steps must be from 0 to {most:,}.")
            raise InputError(message.format(most=MAX_STEPS))
        if not all(1 / MAX_PRICE <= price <= MAX_PRICE for price in self.mistake_prices):
            message = tr("The cost of a mistake must be from {least:g} to {most:g}.")
            raise InputError(message.format(least=1 / MAX_PRICE, most=MAX_PRICE))
        first, second = self.landscape_axes
        ranges = (r for r in (self.data_range, self.landscape_range) if r)
        if not (
            all(-1e300 < r[0] < r[1] < 1e300 and -1e300 < r[2] < r[3] < 1e300 for r in ranges)
            and all(abs(angle) <= 360 for angle in self.surface_angles)
            and all(abs(value) < 1e300 for value in self.marked or ())
            and all(abs(value) <= MAX_COORDINATE for _, value in self.values)
            and len(set(self.data_axes)) == len(self.data_axes) <= 2
            and 0 <= first != second >= 0
        ):
            raise InputError(tr("A view's range, axes or angles are impossible."))


@dataclass(frozen=True, eq=False)
class Workspace:
    run: Run
    view: View = field(default_factory=View)
    pins: tuple[Pin, ...] = ()
    cursor: int | None = None  # the past step on show; None follows the newest

    def without_arrays(self) -> "Workspace":
        """The same work, light enough to keep in a history."""
        pins = tuple(replace(pin, run=pin.run.without_arrays()) for pin in self.pins)
        return replace(self, run=self.run.without_arrays(), pins=pins)
