"""The range that shows all the points."""

import numpy as np

from engine.problem.problem import Problem
from engine.runs.workspace import CANVAS, Range


def range_of_points(problem: Problem) -> Range:
    """Square, which plots draw with equal scales, unless the features have units of their own."""
    points = problem.dataset.points
    if not len(points):
        return CANVAS
    middles, spans = points.bounds.mean(axis=1), np.ptp(points.bounds, axis=1)
    halves = np.where(spans > 1e-140, spans * 0.58, np.maximum(np.abs(middles) / 2, 1))
    halves = np.maximum(halves, np.abs(middles) * 1e-12)
    if problem.settings.features == 2 and not problem.dataset.names.label:
        halves[:] = halves.max()
    (left, bottom), (right, top) = (middles - halves).tolist(), (middles + halves).tolist()
    return left, right, bottom, top
