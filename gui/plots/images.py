"""Points as images, where the features are the pixels of a square."""

import numpy as np
from numpy.typing import NDArray

from engine.problem.problem import Problem
from gui.look import theme
from gui.plots.shades import colour_scale, shaded


def image_of(problem: Problem, index: int, side: int) -> NDArray[np.uint8]:
    """The table's highest value is full ink."""
    look, columns = theme.current(), problem.terms.numeric_columns
    bounds, values = problem.points.bounds[columns], problem.points.x[columns, index]
    ink = ((values - bounds.min()) / (np.ptp(bounds) or 1)).reshape(side, side)
    return shaded(ink, colour_scale([look.card, look.text]))
