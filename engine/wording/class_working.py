"""One case of three or more classes worked out, as a table with a column for each class."""

from typing import NamedTuple

import numpy as np

from engine.analysis.scoring.pointwise import Pointwise
from engine.maths.arrays import Floats
from engine.maths.losses import CrossEntropy
from engine.maths.softmax import OneHot
from engine.messages import tr
from engine.problem.problem import Problem
from engine.wording.coefficients import figure
from engine.wording.names import class_headings
from engine.wording.numbers import to_places

PLACES = 4
LARGEST_SCORE = 25  # Past it, the powers are those of z less the highest z, as the engine's are.


class ClassWorking(NamedTuple):
    heads: list[str]  # of the rows, of which the first holds the columns' titles
    columns: list[tuple[str, ...]]  # the last holds the sums

    @staticmethod
    def of_case(problem: Problem, z: Floats) -> "ClassWorking":
        return _table(problem, "", _to_probabilities(problem, z))

    @staticmethod
    def of_point(problem: Problem, point: Pointwise, title: str) -> "ClassWorking":
        rows, label = _to_probabilities(problem, point.z[:, 0]), int(point.y[0])
        if problem.is_softmax:
            losses = [""] * problem.class_count + [_text(point.loss[0])]
            losses[label] = losses[-1]
            rows[tr("loss") + " = −ln P"] = losses
        else:
            each = CrossEntropy().each(point.z, OneHot(point.y, problem.class_count))
            rows[tr("loss")] = _with_sum(each[:, 0])
        error = "P − Y" if problem.is_softmax else "f − Y"
        return _table(problem, title, rows | {error: [*map(_text, point.error[:, 0]), ""]})


def _to_probabilities(problem: Problem, z: Floats) -> dict[str, list[str]]:
    rows = {"z": [*(to_places(each, PLACES) for each in z.tolist()), ""]}
    probabilities = _with_sum(problem.model().probabilities_of(z))
    if not problem.is_softmax:
        return rows | {"f = σ(z)": probabilities}
    is_vast = abs(z.max()) > LARGEST_SCORE
    with np.errstate(over="ignore", invalid="ignore"):
        powers = np.exp(z - z.max() if is_vast else z)
    rows["exp(z − max z)" if is_vast else "exp(z)"] = _with_sum(powers)
    return rows | {"P = exp / Σ": probabilities}


def _with_sum(values: Floats) -> list[str]:
    return [*map(_text, values), _text(values.sum())]


def _text(value: float) -> str:
    """Four places, or four digits where those say more or run shorter."""
    value = float(value)
    return to_places(value, PLACES) if 0.01 <= abs(value) < 10 else figure(value, 4 + (value > 1))


def _table(problem: Problem, title: str, rows: dict[str, list[str]]) -> ClassWorking:
    titles = class_headings(problem.dataset.names, 12)
    return ClassWorking([title, *rows], list(zip([*titles, "Σ"], *rows.values(), strict=True)))
