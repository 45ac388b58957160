"""How the work is shown and paced. None of it changes a result.

Each panel declares its options here, once. A field's name is its key in saved files and lessons,
and its default is what a file without that key means, so neither may change.
"""

from dataclasses import dataclass, fields, replace
from typing import Any, Literal

from engine.limits import MAX_COORDINATE, MAX_FOLDS, MAX_STEPS
from engine.messages import InputError, tr

PanelName = Literal[
    "landscape",
    "surface",
    "loss",
    "entropy",
    "points",
    "metrics",
    "calibration",
    "residuals",
    "mistakes",
    "weights",
    "pictures",
    "tests",
    "lambda",
    "code",
]
# Beneath the data: the surface, or the landscape that the other loss would have.
LowerPanel = Literal["surface", "other-loss"]
Range = tuple[float, float, float, float]  # left, right, bottom, top
MAX_PRICE = 1e9
CANVAS: Range = (-5.0, 5.0, -5.0, 5.0)


def _require(*conditions: bool) -> None:
    if not all(conditions):
        raise InputError(tr("A view's range, axes or angles are impossible."))


def require_steps(count: int) -> None:
    if not 0 <= count <= MAX_STEPS:
        message = tr("The number of steps must be from 0 to {most:,}.")
        raise InputError(message.format(most=MAX_STEPS))


def _can_be_drawn(area: Range | None) -> bool:
    left, right, bottom, top = area or CANVAS
    return -1e300 < left < right < 1e300 and -1e300 < bottom < top < 1e300


@dataclass(frozen=True)
class LayoutOptions:
    panel: PanelName | None = "landscape"
    lower_panel: LowerPanel | None = None


@dataclass(frozen=True)
class DataOptions:
    """The part of the data that is on show. It makes no sense for another table."""

    data_range: Range | None = CANVAS  # None fits the points
    data_axes: tuple[int, ...] = ()  # the columns across and up; one alone has P up; () chooses
    curves_by: int | None = None  # beside one axis: a category with a curve for each level
    by_score: bool = False  # the data plot has z across, whatever the axes
    values: tuple[tuple[int, float], ...] = ()  # of columns, for the slice and the probe
    probe: bool = False

    def __post_init__(self) -> None:
        columns = (*self.data_axes, self.curves_by or 0, *dict(self.values))
        _require(
            _can_be_drawn(self.data_range),
            min(columns) >= 0,
            len(set(self.data_axes)) == len(self.data_axes) <= 2,
            all(abs(value) <= MAX_COORDINATE for _, value in self.values),
        )


@dataclass(frozen=True)
class OverlayOptions:
    """What is drawn on the data plot besides the points and the model."""

    band: bool = False
    resampled: bool = False
    size_by_loss: bool = False
    size_by_influence: bool = False
    loss_labels: bool = True
    score_line: bool = False
    least_squares: bool = False
    weight_arrow: bool = False
    counts_only: bool = False  # with P up, stacked points are numbers, with no marks or rings
    marked: tuple[float, float] | None = None  # a place to draw attention to

    def __post_init__(self) -> None:
        _require(all(abs(value) < 1e300 for value in self.marked or ()))


@dataclass(frozen=True)
class TerrainOptions:
    landscape_range: Range | None = None  # None frames the start, path and optimum
    landscape_axes: tuple[int, int] = (0, 1)
    surface_angles: tuple[float, float] = (-35.0, 28.0)

    def __post_init__(self) -> None:
        first, second = self.landscape_axes
        _require(
            _can_be_drawn(self.landscape_range),
            0 <= first != second >= 0,
            all(abs(angle) <= 360 for angle in self.surface_angles),
        )


@dataclass(frozen=True)
class CostOptions:
    log_cost: bool = False
    above_optimum: bool = False
    # In every plot. New work has "near": on drawn points it waits for the run to come near it.
    show_optimum: bool | Literal["near"] = True


@dataclass(frozen=True)
class LossOptions:
    loss_by_score: bool = False  # plots against z, not f


@dataclass(frozen=True)
class PointsOptions:
    working: Literal["all", "likelihood", "update"] = "all"  # what the panel covers


@dataclass(frozen=True)
class MetricsOptions:
    holdout_metrics: bool = True  # where there is a hold-out set
    folds: int | Literal["all"] | None = None  # of the cross-validation; "all" leaves one out
    mistake_prices: tuple[float, float] = (1.0, 1.0)  # of a false positive and a false negative
    show_cheapest: bool = True  # the threshold that happens to be best on these points

    def __post_init__(self) -> None:
        if isinstance(self.folds, int) and not 2 <= self.folds <= MAX_FOLDS:
            message = tr("The number of folds must be from 2 to {most:,}.")
            raise InputError(message.format(most=MAX_FOLDS))
        if not all(1 / MAX_PRICE <= price <= MAX_PRICE for price in self.mistake_prices):
            message = tr("The cost of a mistake must be from {least:g} to {most:g}.")
            raise InputError(message.format(least=1 / MAX_PRICE, most=MAX_PRICE))


@dataclass(frozen=True)
class WeightsOptions:
    weights_row: int = 0  # the parameter that is put in words
    tested_row: int = 0  # the feature whose test is
    statistics: bool = True  # errors, tests and AIC; new work takes the user's last choice


@dataclass(frozen=True)
class PaceOptions:
    speed: float | Literal["auto", "max"] = "auto"  # steps a second
    stop_at: int | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.speed, str) and not 0 < self.speed < 1e12:
            raise InputError(tr("The speed must be a number above 0, or max."))
        require_steps(self.stop_at or 0)


@dataclass(frozen=True)
class View:
    layout: LayoutOptions = LayoutOptions()
    data: DataOptions = DataOptions()
    overlays: OverlayOptions = OverlayOptions()
    terrain: TerrainOptions = TerrainOptions()
    cost: CostOptions = CostOptions()
    loss: LossOptions = LossOptions()
    points: PointsOptions = PointsOptions()
    metrics: MetricsOptions = MetricsOptions()
    weights: WeightsOptions = WeightsOptions()
    pace: PaceOptions = PaceOptions()

    @staticmethod
    def of(**options: Any) -> "View":
        return View().changed(**options)

    def changed(self, **options: Any) -> "View":
        """Each option goes to the part that declares it."""
        changes: dict[str, dict[str, Any]] = {}
        for key, value in options.items():
            changes.setdefault(_PART_OF[key], {})[key] = value
        parts = {part: replace(getattr(self, part), **new) for part, new in changes.items()}
        return replace(self, **parts)

    def by_key(self) -> dict[str, Any]:
        return {key: getattr(getattr(self, part), key) for key, part in _PART_OF.items()}


_DECLARED = [(part, each) for part, options in vars(View()).items() for each in fields(options)]
_PART_OF = {option.name: part for part, option in _DECLARED}
# The key, type and default of every option. The file formats are made from these.
OPTIONS = [(option.name, option.type, option.default) for _, option in _DECLARED]
