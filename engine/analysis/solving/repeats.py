"""Terms that add nothing on some points, because b and the earlier terms already give them."""

from dataclasses import dataclass, replace

import numpy as np

from engine.analysis.solving.centring import Centring, idle_directions
from engine.maths.arrays import Bools, Floats
from engine.maths.features import Terms
from engine.messages import Progress, no_progress

# A sum this much smaller than its parts is 0 but for rounding.
CANCELLED = 1e-8


@dataclass(frozen=True, eq=False)
class Repeats:
    spare: list[int]  # the terms that R would leave out
    # For each, a change of the weights that changes no score: 1 for it, and 0 for the other spares.
    directions: Floats

    @staticmethod
    def none(terms: Terms) -> "Repeats":
        return Repeats([], np.zeros((0, terms.count + 1)))

    @staticmethod
    def of(x: Floats, terms: Terms, progress: Progress = no_progress) -> "Repeats":
        x, terms = terms.unshaped(x)
        spare, centred = _last_terms(idle_directions(x, terms, progress))
        centring = Centring.of(x, terms)
        # A constant column must keep its link with b, which an infinite spread would cut.
        centring = replace(centring, spread=np.nan_to_num(centring.spread, posinf=1))
        with np.errstate(all="ignore"):
            to_data_units = centring.to_data_units(terms).T
            directions, sizes = centred @ to_data_units, np.abs(centred) @ np.abs(to_data_units)
            for row, term in enumerate(spare):
                pivot = directions[row, term]
                directions[row], sizes[row] = directions[row] / pivot, sizes[row] / abs(pivot)
                shares = directions[row + 1 :, [term]]
                directions[row + 1 :] -= shares * directions[row]
                sizes[row + 1 :] += np.abs(shares) * sizes[row]
            directions[np.abs(directions) < CANCELLED * sizes] = 0
        return Repeats(spare, directions)

    def tied_to(self, term: int) -> list[int]:
        """The parameters that move with a spare term's weight, itself among them."""
        return np.flatnonzero(self.directions[self.spare.index(term)]).tolist()

    def without_spares(self, parameters: Floats) -> Floats:
        """The same scores with each spare weight at 0. Takes one model, or a row for each."""
        return parameters - parameters[..., self.spare] @ self.directions

    def leave_open(self, X: Floats) -> Bools:
        """For expanded cases, whether weights that fit equally well give them different scores."""
        moved, sizes = np.abs(self.directions @ X), np.abs(self.directions) @ np.abs(X)
        is_open: Bools = (moved > CANCELLED * sizes).any(axis=0)
        return is_open


def _last_terms(idle: Floats) -> tuple[list[int], Floats]:
    """Gauss-Jordan from the last term back, so that each direction ends in a term of its own."""
    free, row_of = np.ones(len(idle), dtype=bool), {}
    for term in reversed(range(idle.shape[1] - 1)):
        sizes = np.abs(idle[:, term]) * free
        if sizes.max(initial=0) > 1e-6:
            row = row_of[term] = int(sizes.argmax())
            pivot = idle[row] / idle[row, term]
            idle = idle - np.outer(idle[:, term], pivot)
            idle[row], free[row] = pivot, False
        else:
            idle[free, term] = 0
    spare = sorted(row_of)
    directions = idle[[row_of[term] for term in spare]]
    rounding = CANCELLED * np.abs(directions).max(axis=1, keepdims=True)
    return spare, np.where(np.abs(directions) < rounding, 0, directions)
