"""The examples that are real tables."""

import numpy as np
import pytest

from engine.analysis.statistics.summarising import summarise
from engine.cli.arguments import parse, request_from
from engine.files.loading import load
from engine.messages import InputError


def problem_of(words):
    return load(request_from(parse(["fit", "--example", *words.split()]))).workspace.run.problem


@pytest.mark.parametrize(("options", "ratio"), [("", 0.543), ("--x gender --x department", 1.105)])
def test_berkeleys_published_odds_ratios(options, ratio):
    problem = problem_of(f"berkeley {options}")
    assert (len(problem.points), problem.terms.names[0]) == (4526, "gender=women")
    assert np.exp(summarise(problem).estimate[0]) == pytest.approx(ratio, abs=5e-4)


def test_the_penguins_start_with_two_of_their_columns():
    problem = problem_of("penguins")
    assert list(problem.terms.names) == ["bill length (mm)", "flipper length (mm)"]
    assert (len(problem.points), len(problem.dataset.names.columns)) == (219, 7)
    assert problem.dataset.names.classes == ("Adelie", "Chinstrap")


def test_the_third_species_of_penguin_is_there_for_the_asking():
    assert len(problem_of("penguins --y sex --x species").points) == 333
    gentoo = problem_of("penguins --positive Gentoo --against-rest").points
    assert (len(gentoo), gentoo.y.sum()) == (342, 123)


@pytest.mark.parametrize(
    ("words", "message"), [("blobs --x 1", "no columns"), ("iris --sheet 1", "only to a table")]
)
def test_options_that_do_not_apply(words, message):
    with pytest.raises(InputError, match=message):
        problem_of(words)
