"""What the table tests share."""

import numpy as np


def points(selection):
    """The chosen features of the complete rows, as lists."""
    x = selection.x[list(selection.features)]
    return x[:, ~np.isnan(x).any(axis=0)].tolist()


def feature_names(selection):
    return tuple(selection.names[index] for index in selection.features)
