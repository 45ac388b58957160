import numpy as np
import pytest

from engine.analysis.viewing.slices import slice_of
from engine.analysis.viewing.usual_values import completed
from engine.column import Column
from engine.maths.model import Model
from engine.problem.dataset import Dataset, Names
from engine.problem.problem import Problem
from engine.problem.settings import Settings

NOISE, AGE, SEX, DECK, FARE = range(5)


def passengers(*features, **settings):
    random = np.random.default_rng(1)
    age, fare = random.uniform(1, 80, 300), random.uniform(5, 500, 300)
    sex, deck = random.random(300) < 0.7, random.choice([1, 2, 3], 300, p=[0.2, 0.2, 0.6])
    y = fare / 100 - age / 20 + random.normal(size=300) > 0
    columns = (Column("noise"), Column("age"), Column("sex", ("f", "m")), Column("deck"))
    names = Names((*columns, Column("fare")), from_table=True)
    x = np.array([random.normal(size=300), age, sex, deck, fare])
    return Problem(Dataset.of(x, y, names), Settings(features=features, **settings))


def columns(view):
    return tuple(feature.column if feature else None for feature in view.axes)


@pytest.mark.parametrize(
    ("features", "asked", "shown"),
    [
        ((FARE, NOISE), {}, (FARE, NOISE, None)),
        ((NOISE, AGE, SEX, DECK, FARE), {}, (AGE, FARE, None)),
        ((SEX, AGE), {}, (AGE, None, SEX)),
        ((SEX,), {}, (SEX, None, None)),
        ((SEX, AGE), {"axes": (AGE, SEX)}, (AGE, SEX, None)),
        ((SEX, AGE, FARE), {"axes": (FARE,)}, (FARE, None, None)),
        ((SEX, AGE, FARE), {"axes": (FARE,), "curves_by": AGE}, (FARE, None, None)),
        ((AGE, FARE), {"axes": (NOISE, FARE)}, (FARE, AGE, None)),
        ((AGE,), {"axes": (99, 7), "curves_by": 50}, (AGE, None, None)),
        ((AGE, FARE), {"by_score": True}, (None, None, None)),
    ],
)
def test_the_axes_are_as_near_to_the_wish_as_the_features_allow(features, asked, shown):
    assert columns(slice_of(passengers(*features), **asked)) == shown


def test_other_features_are_held_at_the_mean_or_commonest_level_unless_chosen():
    problem = passengers(NOISE, AGE, SEX, DECK, FARE, categories=(DECK,))
    view = slice_of(problem, (NOISE, FARE), values=[(DECK, 2.5)])
    assert view.at[AGE] == round(problem.points.x[AGE].mean(), 1)
    assert (view.at[SEX], view.at[DECK]) == (1, 3)
    chosen = slice_of(problem, (NOISE, FARE), values=[(DECK, 2.0), (AGE, 30.0)])
    assert (chosen.at[AGE], chosen.at[DECK]) == (30, 2)


def test_the_slice_is_the_full_model_at_the_held_values():
    problem = passengers(AGE, SEX, DECK, categories=(DECK,), interactions=((AGE, SEX),))
    assert problem.terms.names == ["age", "sex=m", "deck=2", "deck=3", "age×sex=m"]
    model = Model(np.array([0.1, 2, -1, -3, 0.5, 7]), problem.terms)
    view = slice_of(problem, (AGE, DECK), values=[(SEX, 1.0)])
    ages, decks = np.array([10.0, 40.0]), np.array([0.2, 0.9, 2.4])
    expected = 0.6 * ages + 2 + 7 + np.array([[0], [-1], [-3]])
    assert view.grid_scores(model, ages, decks) == pytest.approx(expected)
    assert view.scores(model, ages, decks[:, None]) == pytest.approx(expected.ravel())


def test_a_new_point_has_a_real_value_in_columns_that_are_not_features_yet():
    problem = passengers(AGE)
    case = completed(problem, slice_of(problem).at)
    assert (case[SEX], case[DECK]) == (1, 3)
    assert case[FARE] == pytest.approx(problem.points.x[FARE].mean(), abs=0.5)
