"""How well a model classifies."""

from dataclasses import dataclass

import numpy as np

from engine.maths.arrays import Bools, Floats
from engine.maths.design import Block
from engine.maths.model import Model, logit
from engine.maths.shortcuts import block_slices, each_block
from engine.problem.problem import Problem

MOST_CORNERS = 2_000  # of a ROC curve
DOUBT = 1e-13  # more than rounding can move z, as a share of the sizes of its parts


def _share(part: float, whole: float) -> float | None:
    return part / whole if whole else None


@dataclass(frozen=True)
class Confusion:
    """A measure is None where it would divide by zero."""

    true_negatives: int
    false_positives: int
    false_negatives: int
    true_positives: int

    @staticmethod
    def of(problem: Problem, model: Model, theta: Floats, held_out: bool = False) -> "Confusion":
        """Of the model's classes, for the training points or the others. θ is the same model.

        θ·X is the quick way to z, but rounds otherwise. Near the boundary the model itself decides.
        """
        objective = problem.holdout_objective if held_out else problem.objective
        assert objective is not None
        design, threshold = objective.design, problem.settings.threshold
        cut, scaling = logit(threshold), design.scaling
        largest = design.lengths + np.append(np.abs(scaling.mean) / scaling.deviation, 0)
        doubt = DOUBT * float(np.abs(theta) @ largest)
        says_one, says_zero = np.empty((2, design.count), dtype=bool)

        def decide(block: tuple[slice, Block]) -> None:
            part, z = block[0], theta.dot(block[1].X)
            says_one[part], says_zero[part] = z >= cut + doubt, z < cut - doubt

        parts = block_slices(design.count, design.size)
        each_block(decide, list(zip(parts, design.blocks, strict=True)))
        if len(near := np.flatnonzero(says_one == says_zero)):
            says_one[near] = model.classes(problem.split.values(near, held_out), threshold)
        sets = design.y, says_one, design.y & says_one
        actual, predicted, both = (int(np.count_nonzero(each)) for each in sets)
        neither = design.count - actual - predicted + both
        return Confusion(neither, predicted - both, actual - both, both)

    @property
    def class_counts(self) -> tuple[int, int]:
        zeros = self.true_negatives + self.false_positives
        return zeros, self.true_positives + self.false_negatives

    @property
    def mistakes(self) -> int:
        return self.false_positives + self.false_negatives

    @property
    def accuracy(self) -> float | None:
        right = self.true_positives + self.true_negatives
        return _share(right, right + self.mistakes)

    @property
    def commoner_class(self) -> int:
        zeros, ones = self.class_counts
        return int(ones > zeros)

    def beats_guessing(self, threshold: float) -> bool:
        """A threshold t prices a false alarm at t and a miss at 1 − t. At 0.5 this is accuracy."""
        zeros, ones = self.class_counts
        bill = threshold * self.false_positives + (1 - threshold) * self.false_negatives
        return bill < min(threshold * zeros, (1 - threshold) * ones)

    @property
    def precision(self) -> float | None:
        return _share(self.true_positives, self.true_positives + self.false_positives)

    @property
    def recall(self) -> float | None:
        return _share(self.true_positives, self.true_positives + self.false_negatives)

    @property
    def specificity(self) -> float | None:
        return _share(self.true_negatives, self.true_negatives + self.false_positives)

    @property
    def baseline(self) -> float | None:
        """The accuracy of always guessing the commoner class."""
        return _share(max(self.class_counts), sum(self.class_counts))

    @property
    def false_positive_rate(self) -> float | None:
        return _share(self.false_positives, self.false_positives + self.true_negatives)

    @property
    def f1(self) -> float | None:
        return _share(2 * self.true_positives, 2 * self.true_positives + self.mistakes)


@dataclass(frozen=True, eq=False)
class Roc:
    false_positive_rates: Floats
    true_positive_rates: Floats
    auc: float


def roc(scores: Floats, y: Bools) -> Roc | None:
    """None without both classes. The area is exact however few corners are returned."""
    ones, zeros = np.sort(scores[y]), np.sort(scores[~y])
    if not len(ones) or not len(zeros):
        return None
    # The area is the share of pairs in the right order, with ties counted half.
    pairs = np.searchsorted(zeros, ones, "left").sum() + np.searchsorted(zeros, ones, "right").sum()
    stride = 1 + len(scores) // MOST_CORNERS
    cuts = np.unique(np.concatenate([ones[::stride], zeros[::stride]]))[::-1]
    false_rates, true_rates = (
        np.append(0, 1 - np.searchsorted(group, cuts) / len(group)) for group in (zeros, ones)
    )
    return Roc(false_rates, true_rates, float(pairs / (2 * len(ones) * len(zeros))))
