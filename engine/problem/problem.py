"""Points and settings together, and what follows from them."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from engine import limits
from engine.maths.arrays import Bools, Floats
from engine.maths.cost import Objective
from engine.maths.design import Design
from engine.maths.features import exponents
from engine.maths.losses import LOSSES
from engine.problem.dataset import Dataset
from engine.problem.settings import Settings

STEP_OVERHEAD = 600


@dataclass(frozen=True, slots=True)
class Problem:
    dataset: Dataset
    settings: Settings

    @staticmethod
    def blank() -> "Problem":
        return Problem(Dataset.empty(), Settings())

    def changed(self, **settings: Any) -> "Problem":
        return Problem(self.dataset, self.settings.changed(**settings))

    def with_safe_alpha(self) -> "Problem":
        """With α = 1 / L."""
        alpha = 1 / self.objective().steepest_curvature()
        return self.changed(alpha=min(alpha, limits.MAX_ALPHA))

    def with_dataset(self, dataset: Dataset) -> "Problem":
        return replace(self, dataset=dataset)

    @property
    def split(self) -> "Split":
        settings = self.settings
        return _split(self.dataset, settings.holdout, settings.seed if settings.holdout else 0)

    @property
    def work(self) -> int:
        """Roughly how many numbers a step touches."""
        return self.dataset.size * (1 + len(exponents(*self.settings.terms)) // 7)

    @property
    def step_cost(self) -> int:
        """`work`, with NumPy's overhead on a step counted as so many numbers more."""
        return self.work + STEP_OVERHEAD

    def objective(self) -> Objective:
        design, _ = _designs(self.split, self.settings.terms, self.settings.standardize)
        return Objective(design, LOSSES[self.settings.loss], self.settings.lam)

    def holdout_objective(self) -> Objective | None:
        """The mean loss on the hold-out set, without the penalty."""
        _, design = _designs(self.split, self.settings.terms, self.settings.standardize)
        return Objective(design, LOSSES[self.settings.loss]) if design.count else None

    def same_space(self, other: "Problem") -> bool:
        """Whether a θ means the same kind of thing in both."""
        ours, theirs = self.settings, other.settings
        return (ours.terms, ours.standardize) == (theirs.terms, theirs.standardize)

    def cost_key(self) -> tuple[object, ...]:
        """Equal for problems that have the same cost function."""
        s = self.settings
        return (self.dataset, s.terms, s.standardize, s.loss, s.lam, s.holdout, s.seed)


class Split:
    """The points divided into training and hold-out sets."""

    def __init__(self, dataset: Dataset, share: float, seed: int) -> None:
        self.points = dataset.points
        self.held = self.points.held_out(share, seed)

    @cached_property
    def training(self) -> tuple[Floats, Bools]:
        return self._part(~self.held) if self.held.any() else (self.points.x, self.points.y)

    @property
    def holdout(self) -> tuple[Floats, Bools]:
        return self._part(self.held)

    @cached_property
    def class_counts(self) -> tuple[int, int]:
        """Among the training points."""
        ones = int(np.count_nonzero(self.points.y & ~self.held))
        return len(self.held) - int(np.count_nonzero(self.held)) - ones, ones

    @property
    def trainable(self) -> bool:
        return all(self.class_counts)

    def _part(self, chosen: Bools) -> tuple[Floats, Bools]:
        return self.points.x.compress(chosen, axis=1), self.points.y[chosen]


_split = lru_cache(maxsize=2)(Split)


@lru_cache(maxsize=2)
def _designs(split: Split, terms: tuple[int, int], standardize: bool) -> tuple[Design, Design]:
    training = Design.build(*split.training, *terms, standardize)
    return training, Design.build(*split.holdout, *terms, training.scaling)
