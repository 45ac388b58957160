"""The coefficient table: the optimum with its standard errors, or why there is none to give."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from engine.analysis.centring import undetermined_terms
from engine.analysis.optimum import Optimum, find_optimum
from engine.analysis.separation import has_optimum, separable_points
from engine.analysis.tails import Z_95, normal_tails
from engine.maths.arrays import Floats
from engine.maths.model import Model
from engine.maths.scaling import Scaling
from engine.maths.shortcuts import block_slices
from engine.messages import Progress, no_progress
from engine.problem.problem import Problem

# A descent with about this much cost left to gain has arrived, to every digit on show.
ARRIVED = 1e-10


@dataclass(frozen=True, eq=False)
class Summary:
    """The maximum-likelihood fit to the training points. Arrays run as w, then b."""

    model: Model
    covariance_root: Floats  # R, for which RᵀR = (m·H)⁻¹
    class_counts: tuple[int, int]
    log_likelihood: float
    deviations: Floats  # of the terms

    @property
    def count(self) -> int:
        return sum(self.class_counts)

    @property
    def estimate(self) -> Floats:
        return self.model.parameters

    @cached_property
    def se(self) -> Floats:
        se: Floats = np.hypot.reduce(self.covariance_root, axis=0)
        return se

    @property
    def z(self) -> Floats:
        return self.estimate / self.se

    @property
    def p(self) -> Floats:
        return np.array([normal_tails(z) for z in self.z.tolist()])

    @property
    def low(self) -> Floats:
        """With `high`, the 95% Wald interval of each weight."""
        return self.estimate - Z_95 * self.se

    @property
    def high(self) -> Floats:
        return self.estimate + Z_95 * self.se

    @property
    def null_log_likelihood(self) -> float:
        """Of the model that has b alone, and so gives every point the share of class 1."""
        return sum(count * math.log(count / self.count) for count in self.class_counts)

    @property
    def aic(self) -> float:
        return 2 * len(self.estimate) - 2 * self.log_likelihood

    @cached_property
    def table(self) -> dict[str, Floats]:
        """The columns, by their names in JSON and CSV."""
        return {
            "estimate": self.estimate,
            "se": self.se,
            "z": self.z,
            "p": self.p,
            "low": self.low,
            "high": self.high,
            "odds_ratio": odds(self.estimate),
            "odds_low": odds(self.low),
            "odds_high": odds(self.high),
        }

    @property
    def totals(self) -> dict[str, float]:
        return {
            "log_likelihood": self.log_likelihood,
            "null_log_likelihood": self.null_log_likelihood,
            "aic": self.aic,
        }

    def score_errors(self, x: Floats) -> Floats:
        """se(z) for each case. `x` has a row for each of the data's columns."""
        errors = np.empty(x.shape[1])
        for part in block_slices(len(errors), len(self.estimate)):
            spread = self.covariance_root @ self.model.terms.expand(x[:, part])
            errors[part] = np.sqrt(np.einsum("ij,ij->j", spread, spread))
        return errors

    def score_interval(self, x: Floats) -> tuple[Floats, Floats]:
        """z ± 1.96·se(z) at the optimum. σ of each end is the 95% interval of P(y=1)."""
        z, margin = self.model.scores(x), Z_95 * self.score_errors(x)
        return z - margin, z + margin

    def is_reached_by(self, model: Model) -> bool:
        if model.terms != self.model.terms:
            return False
        near = self.se * math.sqrt(2 * self.count * ARRIVED)
        with np.errstate(over="ignore"):
            return bool((np.abs(model.parameters - self.estimate) <= near).all())


@dataclass(frozen=True, eq=False)
class NoSummary:
    """Why standard errors would mislead."""

    reason: Literal["untrainable", "squared", "penalty", "separation", "repeats", "unknown"]
    deviations: Floats  # of the terms
    terms: tuple[int, ...] = ()  # those with no finite weight, or those that repeat each other
    optimum: Optimum | None = None  # where the cost has one all the same
    giveaway: str = ""  # a table's feature that parts the classes by itself

    @property
    def table(self) -> dict[str, Floats]:
        """The columns that still mean something. Repeated terms have no one best weight."""
        if self.optimum is None or self.reason == "repeats":
            return {}
        estimate = self.optimum.model.parameters
        return {"estimate": estimate, "odds_ratio": odds(estimate)}


def summarise(problem: Problem, progress: Progress = no_progress) -> Summary | NoSummary:
    return problem.kept("summary", lambda: _summarise(problem, progress))


def term_deviations(problem: Problem) -> Floats:
    """Over the training points, in the data's units; 0 for a constant term."""

    def work() -> Floats:
        design = problem.objective.design
        standardize = problem.settings.standardize
        scaling = design.scaling if standardize else Scaling.standard([X for X, _ in design.blocks])
        return scaling.deviation * scaling.varies

    return problem.kept_for_any_cost("deviations", work)


def odds(log_odds: Floats) -> Floats:
    """e^z: the odds for a score, and the odds ratio for a weight."""
    with np.errstate(over="ignore"):
        return np.exp(log_odds)


def _giveaway(problem: Problem) -> str:
    """Among several features, such a one usually restates the label."""
    (x, y), features = problem.split.training, problem.terms.features
    if problem.dataset.names.from_table and len(features) > 1:
        for feature in features:
            zeros, ones = x[feature.column][~y], x[feature.column][y]
            if zeros.max() < ones.min() or ones.max() < zeros.min():
                return feature.name
    return ""


def _summarise(problem: Problem, progress: Progress) -> Summary | NoSummary:
    if not problem.split.trainable:
        return NoSummary("untrainable", np.zeros(0))
    optimum, deviations = find_optimum(problem, progress), term_deviations(problem)
    if problem.settings.loss == "squared":
        return NoSummary("squared", deviations, optimum=optimum)
    if problem.settings.lam:
        return NoSummary("penalty", deviations, optimum=optimum)
    if optimum and optimum.covariance_root is not None:
        counts = problem.split.class_counts
        log_likelihood = -optimum.cost * sum(counts)
        return Summary(optimum.model, optimum.covariance_root, counts, log_likelihood, deviations)
    x, _ = problem.split.training
    repeated = tuple(undetermined_terms(x, problem.terms, progress))
    if not optimum and not has_optimum(problem, progress):
        # The points that overlap hold down all the weights but those that grow for ever.
        overlapping = x.compress(~separable_points(problem), axis=1)
        undetermined = undetermined_terms(overlapping, problem.terms, progress)
        growing = [term for term in undetermined if term not in repeated] or undetermined
        return NoSummary("separation", deviations, tuple(growing), giveaway=_giveaway(problem))
    return NoSummary("repeats" if repeated else "unknown", deviations, repeated, optimum)
