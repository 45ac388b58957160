"""The L1 penalty, (λ/m) Σ |w|. It has a crease at w = 0, where a weight can come to rest.

A crease has no gradient, so here `gradient` is that of the loss alone, and the penalty acts in the
step. `shrinkage` holds λ/m for each weight, and 0 for b.
"""

import numpy as np

from engine.maths.arrays import Floats


def shrink(w: Floats, amount: Floats) -> Floats:
    """Move each weight towards 0 by this amount, and stop at 0."""
    return np.where(np.abs(w) <= amount, 0.0, w - np.sign(w) * amount)


def slope_of_cost(theta: Floats, gradient: Floats, shrinkage: Floats) -> Floats:
    """∂J/∂θ. In a crease it is the part of the loss's pull that the penalty cannot hold."""
    return np.where(theta == 0, shrink(gradient, shrinkage), gradient + shrinkage * np.sign(theta))
