"""The named lists that a lesson can show: a number for each training point, or for each weight."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from engine.analysis.scoring.pointwise import Pointwise
from engine.lessons.format.quantities import next_parameters
from engine.maths.arrays import Floats
from engine.runs.snapshot import Evaluation, Snapshot
from engine.wording.equations import UNBROKEN
from engine.wording.numbers import NO_VALUE, number, to_places

MOST_SHOWN = 6


def _fixed(value: float) -> str:
    return to_places(value, 3) if abs(value) < 1e4 else number(value, 3)


def _array(values: Floats) -> str:
    """In columns of one width, so that the lists of a listing stand under each other."""
    cells = [_fixed(value).rjust(6) for value in values[:MOST_SHOWN].tolist()]
    return f"[{' '.join(cells)}{' …' if len(values) > MOST_SHOWN else ''}]"


def _product(values: Floats) -> str:
    cells = [_fixed(value) if value >= 0.01 else number(value, 2) for value in values[:MOST_SHOWN]]
    if len(values) > MOST_SHOWN:
        cells.append("…")
    return f"{UNBROKEN}× ".join(cells)


OF_POINTS: dict[str, Callable[[Pointwise], Floats]] = {
    "factors": lambda points: points.likelihood,
    "each_y": lambda points: points.y.astype(float),
    "each_z": lambda points: points.z,
    "each_f": lambda points: points.f,
    "each_loss": lambda points: points.loss,
    "each_error": lambda points: points.error,
    # Against z, which is the slope against b.
    "each_squared_slope": lambda points: replace(points, loss_name="squared").loss_gradients()[-1],
    "running_loss": lambda points: points.loss.cumsum(),
    "running_dw": lambda points: points.loss_gradients()[0].cumsum(),
    "running_dw2": lambda points: points.loss_gradients()[1].cumsum(),
    "running_db": lambda points: points.loss_gradients()[-1].cumsum(),
}
OF_WEIGHTS: dict[str, Callable[[Snapshot, Evaluation], Floats]] = {
    "each_w": lambda now, _: now.model.w,
    "each_dj_dw": lambda _, evaluation: evaluation.gradient[:-1],
    "each_next_w": lambda now, evaluation: next_parameters(now, evaluation)[:-1],
}
LISTS = (*OF_POINTS, *OF_WEIGHTS)
TWO_CLASS_LISTS = set(LISTS) - {"factors", "each_y", "each_loss", "running_loss"}


def shown_list(name: str, snapshot: Snapshot) -> str:
    problem, evaluation = snapshot.problem, snapshot.evaluation
    if evaluation is None or (problem.class_count > 2 and name in TWO_CLASS_LISTS):
        return NO_VALUE
    with np.errstate(all="ignore"):
        if name in OF_WEIGHTS:
            return _array(OF_WEIGHTS[name](snapshot, evaluation))
        # One more than is shown, to tell whether the list goes on.
        (x, y), count = problem.split.training, MOST_SHOWN + 1
        points = Pointwise.of(snapshot.model, x[:, :count], y[:count], problem.settings.loss)
        return (_product if name == "factors" else _array)(OF_POINTS[name](points))
