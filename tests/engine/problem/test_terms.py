"""Columns to terms: many features, categories, interactions, and missing cells."""

import runpy
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from pytest import approx
from sklearn.preprocessing import PolynomialFeatures

from engine.advice import advise
from engine.analysis.solving.diagnosis import diagnose
from engine.analysis.solving.optimum import find_optimum
from engine.column import Column
from engine.files.opening import open_saved
from engine.files.saving import save
from engine.files.script.writing import write_script
from engine.maths.model import Model
from engine.messages import InputError
from engine.problem.dataset import Names
from engine.runs.snapshot import take_snapshot
from engine.runs.training import train
from engine.workspace import Workspace
from tests.engine.support import CONVERGED, METHODS, bits, passengers, problem_of, start

AGE, SEX, DECK, FARE = range(4)


def advice_after(problem, steps=3):
    return advise(take_snapshot(train(start(problem), steps, CONVERGED)), diagnose(problem))


@pytest.mark.parametrize(("features", "degree"), [(1, 6), (2, 6), (3, 3), (5, 2)])
def test_powers_come_in_scikit_learns_order(features, degree):
    x = np.random.default_rng(0).normal(size=(features, 9))
    terms = problem_of(x, x[0] > 0, degree=degree).terms
    expected = PolynomialFeatures(degree, include_bias=False).fit_transform(x.T).T
    assert terms.count == len(expected)
    assert terms.expand(x)[:-1] == approx(expected)


def test_each_features_terms_come_first_then_degrees_then_interactions():
    crossed = ((AGE, SEX), (FARE, AGE), (SEX, DECK))
    problem = passengers(features=(SEX, AGE, DECK, FARE), degree=2, interactions=crossed)
    assert problem.terms.names == [
        *("sex=male", "age", "deck=2", "deck=3", "fare"),
        *("age²", "age×fare", "fare²"),
        *("age×sex=male", "sex=male×deck=2", "sex=male×deck=3"),
    ]
    assert problem.changed(features=(AGE, DECK)).terms.names == ["age", "deck=2", "deck=3", "age²"]


def test_the_optimum_agrees_with_a_formula_in_statsmodels():
    problem = passengers(references=((DECK, 3.0),), interactions=((AGE, SEX),))
    rows = problem.dataset.patch
    table = pd.DataFrame(rows.x.T, columns=["age", "sex", "deck", "fare"]).assign(y=rows.y * 1)
    formula = "y ~ age + sex + I(1 * (deck == 1)) + I(1 * (deck == 2)) + fare + age:sex"
    expected = smf.logit(formula, table).fit(disp=False)
    assert (len(problem.points), problem.points.incomplete) == (expected.nobs, 12)
    assert find_optimum(problem).model.parameters == approx(np.roll(expected.params, -1))


def test_a_grid_of_scores_is_the_slice_at_the_other_values():
    terms = passengers(degree=2, interactions=((AGE, SEX), (SEX, DECK))).terms
    model = Model(np.random.default_rng(0).normal(size=terms.count + 1), terms)
    grid = model.grid_scores(np.array([20.0, 30]), np.array([1.0, 3]), (AGE, DECK), np.ones(4))
    corners = np.array([[20, 1, 1, 1], [30, 1, 1, 1], [20, 1, 3, 1], [30, 1, 3, 1]], float).T
    assert grid.ravel() == approx(model.scores(corners))


def test_ticking_a_feature_keeps_the_function_and_can_change_the_rows():
    run = train(start(passengers(features=(SEX, FARE))), 30)
    wider = run.edited(run.problem.changed(features=(AGE, SEX, FARE)))
    assert wider.model.parameters.tolist() == [0, *run.model.parameters]
    assert (len(run.problem.points), len(wider.problem.points)) == (120, 108)


def test_levels_are_those_of_the_rows_in_use():
    problem = passengers(features=(DECK,))
    first_deck = np.flatnonzero(problem.points.x[DECK] == 1)
    assert problem.with_removed(first_deck).terms.names == ["deck=3"]
    with pytest.raises(InputError, match=r"sex.*no such level"):
        problem.with_added(np.array([[30.0], [0.5], [1], [9]]), True)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"categories": (AGE,)}, r"age.*different values.*50"),
        ({"categories": (), "degree": 6, "features": (AGE, DECK, FARE, 4)}, "no column 5"),
        ({"features": ()}, "at least one"),
        ({"interactions": ((AGE, SEX), (SEX, AGE))}, "given once"),
    ],
)
def test_impossible_terms_are_refused(changes, message):
    with pytest.raises(InputError, match=message):
        passengers().changed(**changes)


def test_too_many_terms_are_refused_without_being_listed():
    with pytest.raises(InputError, match="98,619,368,490 terms"):
        problem_of(np.zeros((200, 2)), [0, 1], degree=6)
    with pytest.raises(InputError, match="60,000,000"):
        problem_of(np.zeros((18, 400_000)), np.arange(400_000) % 2, degree=2)


@pytest.mark.parametrize(("optimizer", "batch"), METHODS)
def test_a_wide_run_is_saved_replayed_and_exported(tmp_path, optimizer, batch):
    problem = passengers(features=(DECK, FARE), optimizer=optimizer, batch=batch, holdout=0.2)
    run = train(start(problem), 6)
    wider = problem.changed(features=(DECK, AGE, SEX, FARE), interactions=((SEX, DECK),), lam=1.0)
    run = train(run.edited(wider.with_removed(np.array([2]))), 20)
    save(Workspace(run), tmp_path / "wide.logitlab")
    opened = open_saved(tmp_path / "wide.logitlab").run
    assert opened.problem.dataset.names == problem.dataset.names
    assert bits(opened.state_at(4)) == bits(run.state_at(4))
    assert bits(train(opened, 9).head) == bits(train(run, 9).head)

    write_script(take_snapshot(run), tmp_path / "run.py")
    script = runpy.run_path(str(tmp_path / "run.py"))
    assert [*script["w"], script["b"]] == approx(run.model.parameters, rel=1e-7)
    x = run.problem.points.x
    said = script["predict"](run.problem.terms.expand(x)[:-1].T)
    assert said.tolist() == np.where(run.model.scores(x) >= 0, "yes", "no").tolist()


def test_columns_that_repeat_each_other_are_named_and_one_can_be_left_out():
    celsius, noise = np.random.default_rng(0).normal(size=(2, 50)).round(1)
    names = Names(tuple(map(Column, ("celsius", "noise", "fahrenheit"))))
    x = [celsius, noise, (1.8 * celsius + 32).round(2)]
    problem = problem_of(x, np.arange(50) % 2, names, standardize=True)
    advice = advice_after(problem)
    assert advice.names == ("celsius", "fahrenheit")
    assert advice.fix_label == "Leave out fahrenheit"
    assert advice_after(advice.fix(problem)) is None


def test_a_level_with_one_class_is_named():
    problem = passengers(features=(DECK, FARE))
    rows = problem.dataset.patch
    rows = replace(rows, y=rows.y | (rows.x[DECK] == 2))
    problem = problem.with_dataset(replace(problem.dataset, patch=rows))
    advice = advice_after(problem)
    assert "deck=2" in advice.text
    assert find_optimum(problem) is None
    assert find_optimum(advice.fix(problem))


def test_a_crawl_over_one_rare_positive_is_sent_to_newton():
    x = np.random.default_rng(0).normal(size=10_000)
    problem = problem_of(x, x == np.sort(x)[-30], standardize=True).with_safe_alpha()
    advice = advice_after(problem, 6_000)
    assert advice.kind == "slow"
    assert train(start(advice.fix(problem)), 40, CONVERGED).ending == "converged"
