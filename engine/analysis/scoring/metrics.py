"""How well a model classifies."""

from dataclasses import dataclass

import numpy as np

from engine.maths.arrays import Bools, Codes, Floats
from engine.maths.design import Block
from engine.maths.model import Model, logit
from engine.maths.multiclass import winners
from engine.maths.shortcuts import each_block
from engine.problem.problem import Problem

MOST_CORNERS = 2_000  # of a ROC curve
DOUBT = 1e-13  # more than rounding can move z, as a share of the sizes of its parts


def _share(part: float, whole: float) -> float | None:
    return part / whole if whole else None


@dataclass(frozen=True)
class Confusion:
    """A measure is None where it would divide by zero.

    Those that speak of positives and negatives are for two classes; see `against_the_rest`.
    """

    counts: tuple[tuple[int, ...], ...]  # a row for each true class, a column for each predicted

    @staticmethod
    def empty(classes: int = 2) -> "Confusion":
        return Confusion(((0,) * classes,) * classes)

    @staticmethod
    def of(problem: Problem, model: Model, theta: Floats, held_out: bool = False) -> "Confusion":
        """Of the model's classes, for the training points or the others. θ is the same model.

        θ·X is the quick way to z, but rounds otherwise. Near the boundary the model itself decides.
        """
        objective = problem.holdout_objective if held_out else problem.objective
        assert objective is not None
        design, threshold = objective.design, problem.settings.threshold
        cut, scaling, weights = logit(threshold), design.scaling, design.by_class(theta)
        largest = design.lengths + np.append(np.abs(scaling.mean) / scaling.deviation, 0)
        doubt = DOUBT * float(np.sum(np.abs(weights) @ largest))
        says, is_near = np.empty(design.count, dtype=np.uint8), np.empty(design.count, dtype=bool)

        def decide(block: tuple[slice, Block]) -> None:
            part, z = block[0], weights.dot(block[1].X)
            if design.classes == 2:
                says[part] = says_one = z >= cut + doubt
                is_near[part] = says_one == (z < cut - doubt)
            else:
                rivals = (z > z.max(axis=0) - doubt).sum(axis=0, dtype=np.uint8)
                says[part], is_near[part] = winners(z), rivals > 1

        each_block(decide, list(zip(design.parts, design.blocks, strict=True)))
        if len(near := np.flatnonzero(is_near)):
            says[near] = model.classes(problem.split.values(near, held_out), threshold)
        return Confusion._counted(design.y, says, design.classes)

    @staticmethod
    def _counted(y: Codes, says: Codes, classes: int) -> "Confusion":
        if classes > 2:
            cells = np.bincount(y * np.uint8(classes) + says, minlength=classes**2)
            return Confusion(tuple(map(tuple, cells.reshape(classes, classes).tolist())))
        # Ten times as quick.
        actual, predicted, both = (int(np.count_nonzero(each)) for each in (y, says, y & says))
        return Confusion._of_ones(len(y), actual, predicted, both)

    @staticmethod
    def _of_ones(count: int, actual: int, predicted: int, both: int) -> "Confusion":
        neither = count - actual - predicted + both
        return Confusion(((neither, predicted - both), (actual - both, both)))

    def against_the_rest(self, label: int) -> "Confusion":
        """With this class as 1 and all others as 0, which gives its recall and its precision."""
        both, actual = self.counts[label][label], self.class_counts[label]
        predicted = sum(row[label] for row in self.counts)
        return Confusion._of_ones(sum(self.class_counts), actual, predicted, both)

    @property
    def class_counts(self) -> tuple[int, ...]:
        return tuple(map(sum, self.counts))

    @property
    def right(self) -> int:
        return sum(row[label] for label, row in enumerate(self.counts))

    @property
    def mistakes(self) -> int:
        return sum(self.class_counts) - self.right

    @property
    def accuracy(self) -> float | None:
        return _share(self.right, sum(self.class_counts))

    @property
    def commoner_class(self) -> int:
        return self.class_counts.index(max(self.class_counts))

    @property
    def true_negatives(self) -> int:
        return self._of_two(0, 0)

    @property
    def false_positives(self) -> int:
        return self._of_two(0, 1)

    @property
    def false_negatives(self) -> int:
        return self._of_two(1, 0)

    @property
    def true_positives(self) -> int:
        return self._of_two(1, 1)

    def _of_two(self, actual: int, predicted: int) -> int:
        if len(self.counts) > 2:
            raise TypeError("only two classes have positives and negatives")
        return self.counts[actual][predicted]

    def beats_guessing(self, threshold: float) -> bool:
        """A threshold t prices a false alarm at t and a miss at 1 − t. At 0.5 this is accuracy."""
        if len(self.counts) > 2:
            return self.right > max(self.class_counts)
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


def roc(scores: Floats, y: Codes | Bools) -> Roc | None:
    """None without both classes. The area is exact however few corners are returned."""
    ones, zeros = np.sort(scores[y == 1]), np.sort(scores[y == 0])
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
