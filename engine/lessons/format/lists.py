"""The named lists that a lesson can show: a number for each training point, or for each weight."""

from collections.abc import Callable
from dataclasses import dataclass, replace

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


@dataclass(frozen=True)
class NumberList:
    measure: Callable[[Snapshot, Evaluation], Floats]
    show: Callable[[Floats], str] = _array


def _first_points(snapshot: Snapshot) -> Pointwise:
    """One more than is shown, to tell whether the list goes on."""
    (x, y), count = snapshot.problem.split.training, MOST_SHOWN + 1
    return Pointwise.of(snapshot.model, x[:, :count], y[:count], snapshot.problem.settings.loss)


def _running_slope(index: int) -> NumberList:
    return NumberList(lambda now, _: _first_points(now).loss_gradients()[index].cumsum())


def _squared_slopes(snapshot: Snapshot, _: Evaluation) -> Floats:
    """Against z, which is the slope against b."""
    slopes: Floats = replace(_first_points(snapshot), loss_name="squared").loss_gradients()[-1]
    return slopes


LISTS: dict[str, NumberList] = {
    "factors": NumberList(lambda now, _: _first_points(now).likelihood, _product),
    "each_y": NumberList(lambda now, _: _first_points(now).y.astype(float)),
    "each_z": NumberList(lambda now, _: _first_points(now).z),
    "each_f": NumberList(lambda now, _: _first_points(now).f),
    "each_loss": NumberList(lambda now, _: _first_points(now).loss),
    "each_error": NumberList(lambda now, _: _first_points(now).error),
    "each_squared_slope": NumberList(_squared_slopes),
    "running_loss": NumberList(lambda now, _: _first_points(now).loss.cumsum()),
    "running_dw": _running_slope(0),
    "running_dw2": _running_slope(1),
    "running_db": _running_slope(-1),
    "each_w": NumberList(lambda now, _: now.model.w),
    "each_dj_dw": NumberList(lambda _, evaluation: evaluation.gradient[:-1]),
    "each_next_w": NumberList(lambda now, evaluation: next_parameters(now, evaluation)[:-1]),
}
TWO_CLASS_LISTS = LISTS.keys() - {"factors", "each_y", "each_loss", "running_loss"}


def shown_list(name: str, snapshot: Snapshot) -> str:
    if snapshot.evaluation is None or (
        snapshot.problem.class_count > 2 and name in TWO_CLASS_LISTS
    ):
        return NO_VALUE
    with np.errstate(all="ignore"):
        return LISTS[name].show(LISTS[name].measure(snapshot, snapshot.evaluation))
