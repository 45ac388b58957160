"""No setting changes a result without changing the key that the result is kept under."""

from dataclasses import fields, is_dataclass, replace

import numpy as np
import pytest

from engine.analysis.refitting.resampling import refits
from engine.analysis.refitting.validation import penalty_curve
from engine.analysis.scoring.prediction import Extent
from engine.analysis.solving.diagnosis import diagnose
from engine.analysis.solving.optimum import find_optimum
from engine.analysis.statistics.class_summaries import summarise_each
from engine.analysis.statistics.summarising import summarise
from engine.maths.forms import LOG
from engine.maths.rules import Rule
from engine.problem.examples import load_example
from engine.problem.problem import Problem
from engine.problem.settings import SecondTable, Settings
from tests.engine.support import passengers

OTHER_VALUES = {
    "alpha": 0.5,
    "standardize": False,
    "features": (0, 2),
    "categories": (),
    "references": ((2, 3.0),),
    "interactions": ((0, 2),),
    "forms": ((3, LOG),),
    "where": (Rule(3, ">", 20.0),),
    "degree": 2,
    "loss": "squared",
    "lam": 3.0,
    "penalty": "l1",
    "optimizer": "adam",
    "batch": 8,
    "holdout": 0.3,
    "holdout_rule": Rule(0, ">", 50.0),
    "holdout_table": SecondTable("test.csv", 0, 20),
    "seed": 5,
    "threshold": 0.3,
}
OF_MORE_CLASSES = {"multiclass": "one-vs-rest", "reference_class": 1}


def plain(value):
    """As nested lists, which compare by content."""
    if is_dataclass(value):
        return [plain(getattr(value, field.name)) for field in fields(value)]
    if isinstance(value, tuple | list):
        return list(map(plain, value))
    return value.tobytes() if isinstance(value, np.ndarray) else value


def results(problem):
    theta = np.linspace(-0.1, 0.1, problem.terms.count + 1)
    kept = (find_optimum, summarise, diagnose, penalty_curve, Extent.of)
    found = [work(problem) for work in kept]
    return plain([problem.objective.cost_and_gradient(theta), refits(problem, resamples=2), *found])


@pytest.fixture(scope="module", params=[0.0, 0.2])
def known(request):
    problem = passengers(holdout=request.param)
    return problem, results(problem)


@pytest.mark.parametrize(
    "name", [field.name for field in fields(Settings) if field.name not in OF_MORE_CLASSES]
)
def test_a_setting_that_changes_a_result_changes_the_key(known, name):
    problem, before = known
    others = problem.settings.without_holdout() if "holdout_" in name else problem.settings
    settings = replace(others, **{name: OTHER_VALUES[name]})
    assert settings != problem.settings
    afresh, sharing = (Problem(problem.dataset, settings, like) for like in (None, problem))
    after = results(afresh)
    assert results(sharing) == after
    assert (afresh.cost_key() == problem.cost_key()) == (after == before)


@pytest.mark.parametrize("name", OF_MORE_CLASSES)
def test_a_setting_of_more_classes_changes_the_key_and_the_results(name):
    problem, _ = load_example("three-blobs")
    before, changed = (
        plain(summarise_each(problem)),
        problem.changed(**{name: OF_MORE_CLASSES[name]}),
    )
    assert changed.cost_key() != problem.cost_key()
    assert plain(summarise_each(changed)) != before
