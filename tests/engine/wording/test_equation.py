"""The equation as it is shown must be the model, to anyone with a calculator."""

import re
from fractions import Fraction

import numpy as np
import pytest
from scipy.special import expit

from engine.column import Column
from engine.maths.model import Model
from engine.problem.dataset import Dataset, Names
from engine.problem.problem import Problem
from engine.problem.settings import Settings
from engine.wording.equations import equation, summands
from engine.wording.names import scikit_learn_equivalent
from engine.wording.numbers import from_logarithm, short

STEPS = np.arange(14.0)
AWKWARD = {
    "dates": (20240301 + STEPS, 1),
    "timestamps": (1.7e12 + 60_000 * STEPS, 1),
    "years, squared": (2008 + STEPS, 2),
    "years, cubed": (2008 + STEPS, 3),
    "nanometres": (1e-9 * STEPS, 2),
    "incomes": (1e4 * STEPS, 6),
    "an outlier": (np.append(STEPS[1:], 1e20), 1),
    "huge": (1e22 * STEPS, 2),
}


def problem_of(values, degree=1):
    dataset = Dataset.of(values[None], STEPS % 3 == 0)
    return Problem(dataset, Settings(features=(0,), degree=degree))


def by_hand(text, x):
    """In exact arithmetic, so that the only error is that of the digits shown."""
    inside = re.fullmatch(r"P\(y=1\) = σ\((.*)\)", text)[1].replace("\xa0", "").replace("−", "-")
    z = Fraction(0)
    for part in inside.split():
        weight, _, term = part.partition("·")
        power = ["", "x", "x²", "x³", "x⁴", "x⁵", "x⁶"].index(term)
        z += Fraction(weight) * Fraction(x) ** power
    return expit(float(z))


@pytest.mark.parametrize("name", AWKWARD)
@pytest.mark.parametrize("digits", [0, 6])
def test_by_hand_it_gives_each_probability_within_a_thousandth(name, digits):
    values, degree = AWKWARD[name]
    problem, random = problem_of(values, degree), np.random.default_rng(0)
    for _ in range(20):
        # A curve that rises and falls among the points, as a trained one does.
        inner = values[:-1]
        curve = np.polynomial.Polynomial.fit(inner, random.normal(0, 3, len(inner)), degree)
        b, *w = curve.convert().coef
        model = Model(np.array([*w, b]), problem.terms)
        text = equation(model, problem, digits)
        assert [by_hand(text, x) for x in values] == pytest.approx(expit(curve(values)), abs=0.001)


def test_a_weight_keeps_its_width_as_it_changes():
    problem = problem_of(1e4 * STEPS)
    weights = (0, 1e-12, 3e-6, 0.02, 7.5)
    models = [Model(np.array([w, -w]), problem.terms) for w in weights]
    assert len({tuple(map(len, summands(model, problem))) for model in models}) == 1


def test_it_uses_the_tables_own_names():
    columns = (Column("Age"), Column("Sex", ("female", "male")))
    names = Names(columns, "Survived", ("no", "yes"), from_table=True)
    x = np.array([[20.0, 30], [0, 1]])
    problem = Problem(Dataset.of(x, np.array([True, False]), names), Settings())
    text = equation(Model(np.array([0.5, -2, 1]), problem.terms), problem).replace("\xa0", " ")
    assert text == "P(Survived=yes) = σ(0.50000·Age − 2.00000·[Sex=male] + 1.00000)"


def test_a_typed_setting_is_shown_whole():
    assert [short(v) for v in (0.99999, 0.12345, 1 / 3)] == ["0.99999", "0.12345", "0.3333"]


def test_scikit_learn_is_named_only_as_it_agrees():
    assert scikit_learn_equivalent(Settings(lam=2)) == "scikit-learn: C = 0.5"
    assert "StandardScaler" in scikit_learn_equivalent(Settings(lam=2, standardize=True))
    assert not scikit_learn_equivalent(Settings(lam=2, loss="squared"))


def test_a_tiny_likelihood_that_rounds_up_to_ten_moves_to_the_next_power():
    assert from_logarithm(np.log(9.9996e-7)) == "1.000 × 10⁻⁶"
    assert from_logarithm(np.log(9.9994e-7)) == "9.999 × 10⁻⁷"
