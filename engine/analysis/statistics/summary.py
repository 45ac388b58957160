"""The coefficient table: the optimum with its standard errors, or why there is none to give."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from engine.analysis.solving.optimum import Optimum
from engine.analysis.solving.repeats import Repeats
from engine.analysis.statistics.flaws import Flaw
from engine.analysis.statistics.groups import Groups
from engine.analysis.statistics.tails import Z_95, normal_tails
from engine.maths.arrays import Floats
from engine.maths.model import Model
from engine.maths.multiclass import MulticlassModel
from engine.maths.shortcuts import block_slices

# A descent with about this much cost left to gain has arrived, to every digit on show.
ARRIVED = 1e-10


class Comparison(NamedTuple):
    """Whose odds a table is about: a class against another, or with None against the rest."""

    label: int = 1
    against: int | None = 0

    def of(self, model: Model) -> Model:
        """The two-class model whose z is the logarithm of those odds."""
        if not isinstance(model, MulticlassModel):
            return model
        if self.against is None:
            return model.of_class(self.label)
        return model.between(self.against, self.label)


ONE_AGAINST_ZERO = Comparison()


class Deviance(NamedTuple):
    value: float
    degrees: int


@dataclass(frozen=True, eq=False)
class Summary:
    """The maximum-likelihood fit to the training points, or its limit if some are separated.

    Arrays run as w, then b, with NaN for a parameter that has a flaw.
    """

    model: Model  # It says nothing of the cases that `repeats` leave open.
    covariance_root: Floats  # R, for which RᵀR = (m·H)⁻¹
    class_counts: tuple[int, ...]
    log_likelihood: float
    deviations: Floats  # of the terms
    repeats: Repeats  # on the points that are not separated
    flaws: dict[int, Flaw]
    separated: int  # points
    one_class_reference: str = ""
    groups: Groups | None = None
    comparison: Comparison = ONE_AGAINST_ZERO

    @property
    def count(self) -> int:
        return sum(self.class_counts)

    @property
    def rank(self) -> int:
        """How many parameters count, in all of the model's comparisons."""
        left_out = sum(not flaw.is_infinite for flaw in self.flaws.values())
        return self.null_rank * (len(self.estimate) - left_out)

    @property
    def null_rank(self) -> int:
        return len(self.class_counts) - 1

    @cached_property
    def estimate(self) -> Floats:
        return self._without_flawed(self.model.parameters)

    @cached_property
    def se(self) -> Floats:
        return self._without_flawed(np.hypot.reduce(self.covariance_root, axis=0))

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
        return 2 * self.rank - 2 * self.log_likelihood

    @property
    def bic(self) -> float:
        return math.log(self.count) * self.rank - 2 * self.log_likelihood

    @property
    def r2_mcfadden(self) -> float:
        return max(1 - self.log_likelihood / self.null_log_likelihood, 0.0)

    @property
    def r2_nagelkerke(self) -> float:
        """Cox and Snell's, as a share of the most that it could be."""
        null = 2 * self.null_log_likelihood / self.count
        return math.expm1(null * self.r2_mcfadden) / math.expm1(null)

    @property
    def deviance(self) -> Deviance:
        return self._deviance(self.log_likelihood, self.rank)

    @property
    def null_deviance(self) -> Deviance:
        return self._deviance(self.null_log_likelihood, self.null_rank)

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
            "deviance": self.deviance.value,
            "df": self.deviance.degrees,
            "bic": self.bic,
            "r2_mcfadden": self.r2_mcfadden,
            "r2_nagelkerke": self.r2_nagelkerke,
        }

    @np.errstate(over="ignore", invalid="ignore")
    def score_errors(self, x: Floats) -> Floats:
        """se(z) for each case, or NaN if the points leave it open."""
        errors = np.empty(x.shape[1])
        for part in block_slices(len(errors), len(self.estimate)):
            X = self.model.terms.expand(x[:, part])
            spread = self.covariance_root @ X
            errors[part] = np.sqrt(np.einsum("ij,ij->j", spread, spread))
            errors[part][self.repeats.leave_open(X)] = np.nan
        return errors

    @np.errstate(over="ignore", invalid="ignore")
    def score_interval(self, x: Floats) -> tuple[Floats, Floats]:
        """z ± 1.96·se(z) at the optimum. σ of each end is the 95% interval of P(y=1)."""
        z, margin = self.model.scores(x), Z_95 * self.score_errors(x)
        return z - margin, z + margin

    def is_reached_by(self, model: Model) -> bool:
        if model.terms != self.model.terms:
            return False
        model = self.comparison.of(model)
        near = np.hypot.reduce(self.covariance_root, axis=0) * math.sqrt(2 * self.count * ARRIVED)
        with np.errstate(over="ignore", invalid="ignore"):
            gaps = self.repeats.without_spares(model.parameters) - self.model.parameters
            return bool((np.abs(gaps) <= near).all())

    def _without_flawed(self, values: Floats) -> Floats:
        return np.where(np.isin(range(len(values)), list(self.flaws)), np.nan, values)

    def _deviance(self, log_likelihood: float, parameters: int) -> Deviance:
        """Against a model that fits each of the table's rows exactly."""
        best, rows = 0.0, self.count
        if self.groups:
            best, rows = self.groups.saturated_log_likelihood, len(self.groups.trials)
        return Deviance(max(2 * (best - log_likelihood), 0.0), rows - parameters)


@dataclass(frozen=True, eq=False)
class NoSummary:
    """Why standard errors would mislead."""

    reason: Literal[
        "untrainable",
        "empty-class",
        "squared",
        "penalty",
        "separation",
        "unknown",
        "one-vs-rest",
        "many-classes",
    ]
    deviations: Floats  # of the terms
    terms: tuple[int, ...] = ()  # those with no finite weight
    optimum: Optimum | None = None  # where the cost has one all the same
    giveaway: str = ""  # a table's feature that parts the classes by itself
    blames_reference: bool = False  # That class is separated, but some others overlap.
    comparison: Comparison = ONE_AGAINST_ZERO

    @property
    def table(self) -> dict[str, Floats]:
        """The columns that still mean something."""
        if self.optimum is None:
            return {}
        estimate = self.optimum.model.parameters
        return {"estimate": estimate, "odds_ratio": odds(estimate)}


def odds(log_odds: Floats) -> Floats:
    """e^z: the odds for a score, and the odds ratio for a weight."""
    with np.errstate(over="ignore"):
        return np.exp(log_odds)
