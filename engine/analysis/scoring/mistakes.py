"""A price for each kind of mistake, and the threshold that makes the bill least."""

import math
from dataclasses import dataclass

import numpy as np

from engine.analysis.scoring.metrics import Confusion
from engine.maths.arrays import Codes, Floats
from engine.maths.model import logit, sigmoid

# Past this score σ rounds to 1, and no threshold can be put beyond it.
FARTHEST_CUT = 30.0
_EVEN_CUTS = np.array([logit(share / 400) for share in range(1, 400)])


@dataclass(frozen=True)
class Prices:
    """Both are above 0."""

    false_positive: float = 1.0
    false_negative: float = 1.0

    @property
    def break_even(self) -> float:
        """The P(y=1) at which either answer has the same expected price."""
        return self.false_positive / (self.false_positive + self.false_negative)

    def bill(self, confusion: Confusion) -> float:
        alarms, misses = confusion.false_positives, confusion.false_negatives
        return alarms * self.false_positive + misses * self.false_negative


@dataclass(frozen=True, eq=False)
class Cheapest:
    threshold: float
    bill: float
    # The bill across all thresholds, to draw.
    thresholds: Floats
    bills: Floats


def cheapest_threshold(scores: Floats, y: Codes, prices: Prices) -> Cheapest:
    """On these points. Of equally cheap thresholds, a round one near the break-even."""
    ones, zeros = np.sort(scores[y == 1]), np.sort(scores[y == 0])

    def bills_at(cuts: Floats) -> Floats:
        alarms, misses = len(zeros) - np.searchsorted(zeros, cuts), np.searchsorted(ones, cuts)
        return alarms * float(prices.false_positive) + misses * float(prices.false_negative)

    inner = np.unique(scores[np.abs(scores) < FARTHEST_CUT])
    edges = np.concatenate([[-FARTHEST_CUT], inner, [FARTHEST_CUT]])
    # All cuts in (lower, upper] make the same mistakes. A gap of mere rounding holds no cut.
    lower, upper = edges[:-1], edges[1:]
    is_gap = sigmoid(upper) - sigmoid(lower) > 1e-12 * sigmoid(upper)
    lower, upper = lower[is_gap], upper[is_gap]
    bills = bills_at(upper)
    ideal = math.log(prices.false_positive / prices.false_negative)
    tied = np.flatnonzero(bills <= bills.min() * (1 + 1e-12))
    best = tied[np.abs(np.clip(ideal, lower[tied], upper[tied]) - ideal).argmin()]
    threshold = _round_within(float(lower[best]), float(upper[best]), prices.break_even)
    cuts = np.sort(np.append(_EVEN_CUTS, logit(threshold)))
    return Cheapest(threshold, float(bills[best]), sigmoid(cuts), bills_at(cuts))


def _round_within(lower: float, upper: float, wish: float) -> float:
    """A probability of few digits whose score lies between these two, as near `wish` as may be."""
    least, most = map(float, sigmoid(np.array([lower, upper])))
    for places in range(2, 17):
        scale = 10.0**places
        first, last = math.floor(least * scale) + 1, math.ceil(most * scale) - 1
        value = min(max(round(wish * scale), first), last) / scale
        if first <= last and lower < logit(value) < upper:
            return value
    return (least + most) / 2
