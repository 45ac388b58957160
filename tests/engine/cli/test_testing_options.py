"""`fit` with a test set, with folds, and with a labelled table to predict."""

import json
from pathlib import Path

import pytest
from pytest import approx

from tests.engine.cli.test_fit import fit  # noqa: F401

# Of a group, 1 in 4 or 3 in 4 pass. So each fit and each cost can be had by hand.
TRAINING = [(0, "no")] * 3 + [(0, "yes"), (1, "no")] + [(1, "yes")] * 3
TEST = [(0, "no"), (1, "yes"), (1, "no")]
TEST_COST = 0.6538861687  # (2 ln(4/3) + ln 4) / 3


@pytest.fixture
def run(fit):  # noqa: F811
    def write(name, *years):
        lines = (f"{x},{year},{y}\n" for year, rows in years for x, y in rows)
        Path(name).write_text("x,year,passed\n" + "".join(lines))

    write("train.csv", (2004, TRAINING))
    write("test.csv", (2005, TEST))
    write("both.csv", (2004, TRAINING), (2005, TEST))
    return lambda words: fit(f"{words} --x x --optimizer newton")


@pytest.mark.parametrize("words", ["train.csv --test test.csv", "both.csv --test-where Year=2005"])
def test_the_chosen_set_is_scored(run, words):
    result = json.loads(run(f"{words} --json")[1])
    assert (result["holdout_cost"], result["holdout_accuracy"]) == approx((TEST_COST, 2 / 3))
    assert "Training: 8. Held out: 3." in run(words)[1]


def test_leaving_one_out_says_when_there_is_no_cost(run):
    _, out, err = run("train.csv --folds all --json")
    assert (json.loads(out)["cv_cost"], json.loads(out)["cv_accuracy"]) == (None, 0.75)
    assert "In 2 of 8 fits" in err
    assert "accuracy 75% (leaving one out)" in run("train.csv --folds all --lambda 1")[1]


def test_predictions_are_marked_against_the_labels(run):
    result = json.loads(run("train.csv --predict test.csv --json")[1])
    assert result["predicted_matrix"] == [[1, 1], [0, 1]]
    assert "Accuracy 66.7%: 2 of the 3" in run("train.csv --predict test.csv")[1]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--test test.csv --holdout 0.2", "not allowed with"),
        ("--test test.csv --predictions test.csv", "already the input"),
        ("--test-where year>2005", "“year” runs from 2004 to 2005"),
        ("--folds 1", "from 2 to"),
        ("--folds 12", "only 11 training points"),
    ],
)
def test_bad_options_are_refused(run, words, cause):
    status, _, err = run(f"both.csv {words}")
    assert status == 2 and cause in err
