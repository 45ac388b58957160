"""Pins, races and the names of runs."""

import pytest

from engine.problem.examples import load_example
from engine.runs.comparing import entrants, pinned, train_together
from engine.runs.training import NEVER, train
from engine.wording.names import run_names
from tests.engine.support import CONVERGED, bits, overlapping, start


def race(problem, kind):
    run, pins = start(problem, 0.5, 0.5, 0.5), ()
    for rival in entrants(problem, kind):
        pins = pinned(pins, run.restarted(rival), racing=True)
    return run, pins


@pytest.mark.parametrize("kind", ["alpha", "lam", "optimizer", "loss"])
def test_racers_keep_in_step_and_match_their_runs_alone(kind):
    run, pins = race(overlapping(batch=7), kind)
    for steps, seconds in [(1, 9), (50, 0), (30, 9)]:
        run, pins = train_together(run, pins, steps, NEVER, seconds)
        assert {pin.run.step for pin in pins} == {run.step}
    for each in (run, *(pin.run for pin in pins)):
        assert bits(each.head) == bits(train(start(each.problem, 0.5, 0.5, 0.5), run.step).head)


@pytest.mark.parametrize(
    "name", ["overlap", "unequal", "outlier", "rings", "moons", "xor", "berkeley", "iris"]
)
def test_the_race_of_rates_has_one_that_never_settles(name):
    problem, _ = load_example(name)
    *_, highest = others = entrants(problem, "alpha")
    assert len(others) == 3 and others[0].settings.alpha < problem.settings.alpha
    costs = train(start(highest), 400).recent_costs
    assert max(costs) > 1.02 * min(costs) and list(costs) != sorted(costs, reverse=True)


def test_a_racer_that_ends_does_not_hold_up_the_others():
    run, pins = train_together(*race(overlapping(), "optimizer"), 40, CONVERGED)
    assert [run.step, *(pin.run.step for pin in pins[:2])] == [40, 40, 40]
    assert pins[2].run.ending == "converged" and pins[2].run.step < 10


def test_a_plain_pin_stands_still_and_a_freed_colour_is_used_again():
    run = train(start(overlapping()), 5)
    pins = pinned(pinned(pinned((), run), run)[1:], run)
    assert [pin.colour for pin in pins] == [1, 0]
    assert train_together(run, pins, 5, NEVER)[1] == pins


def test_runs_are_named_by_what_differs():
    problem = overlapping()
    assert run_names([start(problem), start(problem.changed(alpha=1.0))]) == ["α = 0.1", "α = 1"]
    assert run_names([start(problem), start(problem, 1, 1, 1)]) == ["start 1", "start 2"]
    assert run_names([start(problem), start(overlapping())]) == ["this data", "other data 1"]
    assert run_names([start(problem), train(start(problem), 3)]) == ["step 0", "step 3"]
