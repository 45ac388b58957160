"""Separation under softmax, where each point may be separated from some classes and not others.

A pair of a point and another class is separated if ever larger weights give that class an ever
smaller probability there, and make no pair worse.
"""

import numpy as np

from engine.analysis.solving.boundaries import SAMPLE_POINTS, Margins, cleared_of, whitened
from engine.analysis.solving.centring import Centring, idle_directions
from engine.analysis.solving.solver import minimise
from engine.maths.arrays import Bools, Codes, Floats, Ints
from engine.maths.cost import Cost
from engine.maths.design import Design
from engine.maths.features import Terms
from engine.maths.multiclass import objective_of
from engine.maths.softmax import OneHot
from engine.messages import Progress

# With more weights than this, Newton's method settles most cases far sooner than the search.
MANY_WEIGHTS = 60


def separated_pairs(x: Floats, y: Codes, classes: int, terms: Terms, progress: Progress) -> Bools:
    """A row for each class. In the row of a point's own class it is False."""
    others = ~OneHot(y, classes).is_one
    if classes * (terms.count + 1) > MANY_WEIGHTS:
        if (verdict := _all_or_none(x, y, classes, terms, progress)) is not None:
            return others & verdict
    elif len(y) > 2 * SAMPLE_POINTS:
        some = slice(None, None, len(y) // SAMPLE_POINTS)
        sample = whitened(x[:, some], terms, progress)
        if len(sample) > terms.count and not _search(sample, y[some], classes, progress).any():
            return np.zeros_like(others)  # These pin down every weight, and overlap.
    return _search(whitened(x, terms, progress), y, classes, progress)


def leads(Z: Floats, y: Codes) -> Floats:
    """How far each point's true class is ahead of each class."""
    ahead: Floats = Z[y, np.arange(len(y))] - Z
    return ahead


def _all_or_none(
    x: Floats, y: Codes, classes: int, terms: Terms, progress: Progress
) -> bool | None:
    """True once some weights get every point right, False at an optimum, and else None."""
    x, terms = terms.unshaped(x)
    design = Design.build(Centring.of(x, terms).apply(x), y, terms, False, classes=classes)
    objective, theta, cost = objective_of(design, Cost()), None, np.inf
    for _ in range(10):
        solution = minimise(objective, 3, progress, careful=True, start=theta)
        if np.count_nonzero(leads(design.scores(solution.theta), y) < 1e-6) == len(y):
            return True
        if solution.bowl:
            idle = classes * len(idle_directions(x, terms, progress))
            return False if solution.bowl.flat_directions <= idle else None
        if solution.cost > cost - 1e-9:
            break
        theta, cost = solution.theta, solution.cost
    return None


def _search(points: Floats, y: Codes, classes: int, progress: Progress) -> Bools:
    """One boundary may leave pairs tied that the next one clears."""
    others = ~OneHot(y, classes).is_one
    left, shortest = others.copy(), 0.5
    while left.any():
        cleared = cleared_of(_margins(points, y, left), shortest, progress)
        if not cleared.any():
            break
        left &= ~cleared.reshape(left.shape)
        shortest = 1e-6  # What is left of the points is no longer orthonormal.
    return others & ~left


def _margins(points: Floats, y: Codes, wanted: Bools) -> Margins:
    """A pair is the point in its true class's place, and minus the point in the other class's.

    They are never all laid out, which would take K² times the room of the points.
    """
    classes, count = wanted.shape
    lengths = np.sqrt(2 * np.einsum("ij,ij->j", points, points))

    def columns(chosen: Ints) -> Floats:
        (other, point), each = np.divmod(chosen, count), np.arange(len(chosen))
        pairs = np.zeros((len(chosen), classes, len(points)))
        pairs[each, y[point]], pairs[each, other] = points.T[point], -points.T[point]
        return pairs.reshape(len(chosen), classes * len(points)).T

    def along(direction: Floats) -> Floats:
        margins: Floats = leads(direction.reshape(classes, -1) @ points, y) * wanted / lengths
        return margins.ravel()

    times = OneHot(y, classes).is_one * wanted.sum(axis=0) - wanted
    return Margins((times @ points.T).ravel(), columns, along)
