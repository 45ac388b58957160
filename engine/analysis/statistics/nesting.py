"""The likelihood-ratio test: whether a larger model's extra terms gain more than chance would."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from engine.analysis.solving.centring import FLAT, Centring, principal_axes
from engine.analysis.statistics.class_summaries import whole_summary
from engine.analysis.statistics.summary import Summary
from engine.analysis.statistics.tails import chi_squared_tail
from engine.maths.arrays import Floats
from engine.maths.features import Terms
from engine.maths.shortcuts import block_slices
from engine.messages import Progress, no_progress
from engine.problem.problem import Problem

NoTest = Literal["other-rows", "no-summary", "same-model"]


@dataclass(frozen=True)
class RatioTest:
    statistic: float  # twice the log-likelihood gained
    degrees: int

    @staticmethod
    def between(fewer: Summary, more: Summary) -> "RatioTest":
        gain, degrees = more.log_likelihood - fewer.log_likelihood, more.rank - fewer.rank
        return RatioTest(max(2 * gain, 0.0) if degrees else 0.0, degrees)

    @property
    def p(self) -> float:
        return chi_squared_tail(self.statistic, self.degrees) if self.degrees else 1.0


class NotNested(NamedTuple):
    """Neither model contains the other, so only their AICs compare."""

    aic: float
    other_aic: float


ModelComparison = RatioTest | NotNested | NoTest


def against_null(summary: Summary) -> RatioTest:
    gain = summary.log_likelihood - summary.null_log_likelihood
    return RatioTest(max(2 * gain, 0.0), summary.rank - summary.null_rank)


def compare(one: Problem, other: Problem, progress: Progress = no_progress) -> ModelComparison:
    """Either may be the larger."""
    (x, y), (other_x, other_y) = one.split.training, other.split.training
    if not np.array_equal(y, other_y) or not np.array_equal(x, other_x, equal_nan=True):
        return "other-rows"
    fewer, more = whole_summary(one, progress), whole_summary(other, progress)
    if not (isinstance(fewer, Summary) and isinstance(more, Summary)):
        return "no-summary"
    aics = NotNested(fewer.aic, more.aic)
    if fewer.rank > more.rank:
        fewer, more = more, fewer
    rank = more.rank // more.null_rank
    if not _is_nested(fewer.model.terms, more.model.terms, rank, x, progress):
        return aics
    return "same-model" if fewer.rank == more.rank else RatioTest.between(fewer, more)


def _is_nested(small: Terms, large: Terms, rank: int, x: Floats, progress: Progress) -> bool:
    """Whether `large`, of this rank, can give these points any scores that `small` can.

    It may do so with other terms: another reference level, or a number taken as a category.
    """
    if small.positions.keys() <= large.positions.keys():
        return True
    models = [(*each, Centring.of(*each)) for each in (small.unshaped(x), large.unshaped(x))]

    def side_by_side(part: slice) -> Floats:
        both = np.vstack([terms.expand(each.apply(own[:, part])) for own, terms, each in models])
        both /= np.linalg.norm(both, axis=0)
        return both

    size = small.count + large.count + 2
    blocks = map(side_by_side, block_slices(x.shape[1], size))
    lengths, _ = principal_axes(blocks, size, progress)
    return int(np.count_nonzero(lengths > FLAT * lengths[0])) <= rank
