"""The least cross-entropy, to full precision, with a proof that it is the least.

A small Newton decrement is no proof. A far outlier on its right side can curve the cost so sharply
that every step looks like the last, and weights on their way to infinity look the same. In both
cases the next step still moves some point's score by about 1, and that is what gives them away.
"""

from dataclasses import dataclass

import numpy as np

from engine.analysis.solving.centring import FLAT, principal_axes
from engine.maths.arrays import Floats
from engine.maths.cost import Objective, cost_of_zeros
from engine.maths.descent import State, state_at
from engine.maths.design import Block
from engine.maths.multiclass import MulticlassObjective
from engine.maths.shortcuts import each_block
from engine.messages import Progress

COST_LEFT = 1e-13
# Where rounding stops the cost from falling, this much may be left.
COST_LEFT_AT_WORST = 1e-9
# Scaled to a diagonal of 1s, a Hessian has too few good digits below this eigenvalue.
WELL_CONDITIONED = 1e-9
ROUNDING = 1e-14  # An eigenvalue this much smaller than the largest may be 0.
SCORE_AT_REST = 0.1
# Above this many points, the optimum of an eighth of them is the start.
MANY_POINTS = 30_000
# Above this many products, a Hessian takes as long as several gradients.
MANY_PRODUCTS = 250_000


def curvatures_of(hessian: Floats) -> tuple[Floats, Floats]:
    """Rising, and a direction in each row. Each parameter is measured by its own curvature."""
    scale = np.sqrt(np.where(hessian.diagonal() > 0, hessian.diagonal(), 1))
    values, vectors = np.linalg.eigh(hessian / scale / scale[:, None])
    return values, vectors.T / scale


@dataclass(frozen=True, eq=False)
class Bowl:
    """The Hessian H at some θ, as `inverse_root`ᵀ·`inverse_root` = H⁻¹."""

    inverse_root: Floats
    flat_directions: int  # which the inverse leaves out

    @staticmethod
    def of(hessian: Floats) -> "Bowl | None":
        """None unless it is well conditioned."""
        try:
            # The upper triangle is inverted without swapping rows, so units cost no digits.
            root = np.linalg.inv(np.linalg.cholesky(hessian, upper=True)).T
        except np.linalg.LinAlgError:
            return None
        without_units = root * np.sqrt(hessian.diagonal())
        looseness = np.vdot(without_units, without_units)  # Σ 1 / eigenvalue
        return Bowl(root, 0) if looseness < 1 / WELL_CONDITIONED else None

    @staticmethod
    def without_flats(hessian: Floats) -> "Bowl":
        values, directions = curvatures_of(hessian)
        real = values > ROUNDING * values[-1]
        return Bowl(directions[real] / np.sqrt(values[real, None]), int(np.count_nonzero(~real)))

    @staticmethod
    def from_points(objective: Objective, theta: Floats, hessian: Floats) -> "Bowl":
        """Slower, but it never squares the terms, and so keeps twice the digits."""
        if objective.design.classes > 2:  # There it would take K³ times as long.
            return Bowl.without_flats(hessian)
        design, scale = objective.design, np.sqrt(hessian.diagonal())
        scale[scale == 0] = 1

        def root(points: Block) -> Floats:
            X, y = points
            return X * np.sqrt(objective.loss.curvatures(theta @ X, y) / design.count)

        roots = [np.diag(np.sqrt(objective.decay)), *map(root, design.blocks)]
        lengths, directions = principal_axes((r / scale[:, None] for r in roots), objective.size)
        real = lengths > FLAT * lengths[0]
        return Bowl(directions[real] / lengths[real, None] / scale, int(np.count_nonzero(~real)))

    def step(self, gradient: Floats) -> Floats:
        """H⁻¹g."""
        step: Floats = (self.inverse_root @ gradient) @ self.inverse_root
        return step

    def is_at_rest(self, objective: Objective, theta: Floats, step: Floats) -> bool:
        """Whether the points whose scores this step moves far add little to the Hessian."""

        def leverage(points: Block) -> float:
            X, y = points
            moving = np.abs(objective.design.by_class(step) @ X) > SCORE_AT_REST
            if not moving.any():
                return 0.0
            if isinstance(objective, MulticlassObjective):
                hessian = objective.summed_hessian(theta, X[:, moving.any(axis=0)])
                return float(np.vdot(self.inverse_root @ hessian, self.inverse_root))
            curvatures = np.abs(objective.loss.curvatures(theta @ X, y)[moving])
            roots = self.inverse_root @ (X[:, moving] * np.sqrt(curvatures))
            return float(np.square(roots).sum())

        return sum(each_block(leverage, objective.design.blocks)) / objective.design.count < 0.1


@dataclass(frozen=True, eq=False)
class Solution:
    theta: Floats
    cost: float
    bowl: Bowl | None  # None if the search did not end at a minimum


def minimise(
    objective: Objective,
    most_steps: int,
    progress: Progress,
    careful: bool,
    start: Floats | None = None,
) -> Solution:
    """Newton's method. Unless it is `careful`, it gives up on an ill-conditioned Hessian."""
    with np.errstate(all="ignore"):
        if start is None:
            state = _start(objective, most_steps, progress)
        else:
            state = state_at(objective, 0, start, {})
        for _ in range(most_steps):
            progress(0.0)
            hessian = objective.hessian(state.theta)
            bowl = Bowl.of(hessian)
            if bowl is None and not (careful and np.isfinite(hessian).all()):
                break
            bowl = bowl or Bowl.from_points(objective, state.theta, hessian)
            step = bowl.step(state.gradient)
            left = float(state.gradient @ step) / 2
            if left < COST_LEFT and bowl.is_at_rest(objective, state.theta, step):
                return Solution(state.theta - step, state.cost - left, bowl)
            lower = _lower(objective, state, step)
            if lower is None or (left > COST_LEFT and lower.cost >= state.cost):
                at_rest = bowl.is_at_rest(objective, state.theta, step)
                is_done = at_rest and left < COST_LEFT_AT_WORST
                return Solution(state.theta, state.cost, bowl if is_done else None)
            state = lower
            if objective.design.count * objective.size**2 > MANY_PRODUCTS:
                # It ends as near as a last Newton step would, for the standard errors' sake.
                state = _reusing(bowl, objective, state, left, COST_LEFT / 1e4, progress)
    return Solution(state.theta, state.cost, None)


def _lower(objective: Objective, state: State, step: Floats) -> State | None:
    """The longest of the step, its half, its quarter and so on that lowers the cost."""
    for halvings in range(40):
        shorter = step / 2**halvings
        trial = state_at(objective, 0, state.theta - shorter, {})
        if trial.cost <= state.cost * (1 + 1e-14) - float(state.gradient @ shorter) / 10:
            return trial
    return None


def _reusing(
    bowl: Bowl,
    objective: Objective,
    state: State,
    left_before: float,
    least_left: float,
    progress: Progress,
) -> State:
    """A gradient takes a fraction of a Hessian's time, so steps reuse one while it serves."""
    while True:
        progress(0.0)
        step = bowl.step(state.gradient)
        left = float(state.gradient @ step) / 2
        if not least_left < left < left_before / 10:
            return state
        trial = state_at(objective, 0, state.theta - step, {})
        if not trial.cost <= state.cost:
            return state
        state, left_before = trial, left


def _start(objective: Objective, most_steps: int, progress: Progress) -> State:
    """Zeros; or on many points, as far as a sample's optimum and Hessian lead."""
    count, rough = objective.design.count, None
    if count > MANY_POINTS:
        sample = objective.sample(min(count // 8, 2 * MANY_POINTS))
        rough = minimise(sample, min(most_steps, 15), progress, careful=False)
    if rough is None or rough.bowl is None:
        return state_at(objective, 0, np.zeros(objective.size), {})
    state = state_at(objective, 0, rough.theta, {})
    state = _reusing(rough.bowl, objective, state, np.inf, COST_LEFT / 2, progress)
    # An outlier that the sample missed can make its optimum worse than knowing nothing.
    is_better = state.cost < cost_of_zeros(objective.design.classes, objective.cost)
    return state if is_better else state_at(objective, 0, 0 * state.theta, {})
