"""Whether probabilities can be taken at their word: of the cases given 30%, are 30% class 1?"""

from dataclasses import dataclass

import numpy as np

from engine.analysis.statistics.tails import Z_95
from engine.maths.arrays import Codes, Floats, Ints
from engine.maths.model import sigmoid


@dataclass(frozen=True, eq=False)
class Calibration:
    """An entry for each band of probability that holds a point."""

    predicted: Floats  # the mean probability
    observed: Floats  # the share that is class 1
    counts: Ints

    @property
    def interval(self) -> tuple[Floats, Floats]:
        """Wilson's 95% interval of each observed share, which is sound for few points too."""
        share, pull = self.observed, Z_95**2 / self.counts
        middle = (share + pull / 2) / (1 + pull)
        margin = np.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
        return middle - margin, middle + margin


def calibration(scores: Floats, y: Codes) -> Calibration:
    """In ten bands of equal width, or five where ten would hold too few points each."""
    bands, f = 10 if len(y) >= 200 else 5, sigmoid(np.nan_to_num(scores))
    band = np.minimum((f * bands).astype(np.int64), bands - 1)
    counts = np.bincount(band)
    used = counts > 0
    predicted, observed = (np.bincount(band, each)[used] / counts[used] for each in (f, y))
    return Calibration(predicted, observed, counts[used])
