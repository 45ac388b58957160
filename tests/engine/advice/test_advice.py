"""Each piece of advice: where it appears, near cases where it must not, and that its fix cures."""

import numpy as np
import pytest

from engine.advice import advise
from engine.analysis.solving.diagnosis import diagnose
from engine.messages import Cancelled
from engine.problem.examples import examples, load_example
from engine.problem.problem import Problem
from engine.runs.run import Run
from engine.runs.snapshot import take_snapshot
from engine.runs.training import train
from tests.engine.support import CONVERGED, METHODS, cloud, overlapping, problem_of, start


def advice_on(run):
    return advise(take_snapshot(run), diagnose(run.problem))


def trained(run, steps=400):
    return train(run, steps, CONVERGED)


def kinds(run, steps=400, chunk=10):
    """All the advice that shows at some time during training."""
    diagnosis, seen = diagnose(run.problem), set()
    for _ in range(steps // chunk):
        run = trained(run, chunk)
        if advice := advise(take_snapshot(run), diagnosis):
            seen.add(advice.kind)
    return seen


def fixed(run, kind, steps=2_000):
    advice = advice_on(run)
    assert advice.kind == kind
    problem = advice.fix(run.problem)
    return trained(run.restarted(problem) if advice.restarts else run.edited(problem), steps)


def gap(run):
    return take_snapshot(run).evaluation.cost - diagnose(run.problem).optimum.cost


def times_safe(problem, factor):
    return problem.changed(alpha=factor * problem.with_safe_alpha().settings.alpha)


def example(name, **changes):
    problem, model = load_example(name)
    return Run.start(problem.changed(**changes), model)


def badly_scaled(**settings):
    x, y = cloud()
    return problem_of(20 * x + [[200], [60]], y, **settings)


@pytest.mark.parametrize(("optimizer", "batch"), METHODS[:-1])
def test_too_high_an_alpha_is_named_and_cured(optimizer, batch):
    run = trained(start(times_safe(overlapping(optimizer=optimizer, batch=batch), 100)))
    cured = fixed(run, "alpha-too-high", 4_000)
    assert advice_on(cured) is None
    assert gap(cured) < (0.05 if batch else 1e-6)


@pytest.mark.parametrize(("optimizer", "batch"), METHODS[:-1])
def test_the_warning_does_not_flicker(optimizer, batch):
    run = trained(start(times_safe(overlapping(optimizer=optimizer, batch=batch), 100)), 200)
    for _ in range(20):
        run = trained(run, 23)
        assert advise(take_snapshot(run), None).kind == "alpha-too-high"


def test_hopping_between_walls_of_equal_height_is_too_high():
    run = trained(start(problem_of([-1, -1, 1, 1], [0, 1, 0, 1], alpha=12.0), 1, 0))
    assert np.ptp(run.recent_costs) < 1e-12
    assert fixed(run, "alpha-too-high").ending == "converged"


def test_an_alpha_above_the_bound_that_works_is_left_alone():
    assert kinds(start(times_safe(overlapping(), 2.2))) == set()


@pytest.mark.parametrize(
    ("optimizer", "batch", "factor"),
    [("momentum", 0, 1), ("momentum", 0, 4), ("gd", 1, 1), ("gd", 30, 2.5), ("adam", 0, 1)],
)
def test_overshoot_and_batch_noise_are_not_too_high(optimizer, batch, factor):
    run = start(times_safe(overlapping(optimizer=optimizer, batch=batch), factor))
    assert np.diff(trained(run, 100).recent_costs).max() > 1e-3
    assert kinds(run) == set()


def test_a_crawl_is_cured_by_standardising():
    run = trained(start(badly_scaled().with_safe_alpha()), 3_000)
    assert fixed(run, "crawling").ending == "converged"


def test_standardising_picks_an_alpha_that_suits_small_batches():
    run = trained(start(times_safe(badly_scaled(batch=1), 0.1)), 3_000)
    assert gap(fixed(run, "crawling")) < 0.05


@pytest.mark.parametrize(
    "problem",
    [
        overlapping(alpha=1e-5),
        badly_scaled(alpha=1e-5, standardize=True),
        badly_scaled(optimizer="newton"),
    ],
)
def test_slowness_with_another_cause_is_not_blamed_on_scales(problem):
    assert kinds(start(problem)) == set()


@pytest.mark.parametrize(("x", "words"), [([1, 2, 3, 4], "Every point"), ([1, 2, 2, 3], "touch")])
@pytest.mark.parametrize("alpha", [0.5, 4.0])
def test_separation_reads_as_success_and_lambda_gives_an_optimum(x, words, alpha):
    run = trained(start(problem_of(x, [0, 0, 1, 1], alpha=alpha, standardize=True)))
    assert advice_on(run).tone == "success" and words in advice_on(run).text
    assert fixed(run, "separable").ending == "converged"


def test_adding_lambda_lowers_an_alpha_that_it_would_upset_and_says_so():
    run = trained(example("blobs", alpha=30.0))
    assert "α" in advice_on(run).fix_label
    assert fixed(run, "separable").ending == "converged"


def test_near_separation_is_not_separation():
    assert kinds(start(problem_of([1, 2.01, 2, 3], [0, 0, 1, 1], standardize=True))) == set()
    assert kinds(example("blobs", lam=0.01)) == set()


def test_success_waits_until_every_point_is_right():
    assert advice_on(trained(example("six-points"), 3)) is None
    assert advice_on(trained(example("six-points"))).kind == "separable"


def test_a_blow_up_is_cured_by_a_restart():
    problem = problem_of([1, 2, 3, 4], [0, 1, 0, 1], alpha=1.0, lam=20.0)
    assert fixed(trained(start(problem)), "blew-up").ending == "converged"
    assert "blew-up" not in kinds(start(problem.changed(lam=0.0, alpha=1e6)))


@pytest.mark.parametrize("constant", [0, 1])
def test_a_constant_feature_is_dropped(constant):
    x, y = cloud()
    x[constant] = 0.1
    run = trained(start(problem_of(x, y, alpha=1.0)), 5)
    assert "x" + "₁₂"[constant] in advice_on(run).text
    cured = fixed(run, "constant")
    assert advice_on(cured) is None
    assert cured.head.cost == pytest.approx(diagnose(run.problem).optimum.cost)


def test_a_feature_that_barely_varies_or_is_unused_is_not_constant():
    x, y = cloud()
    assert kinds(start(problem_of(x * [[1], [1e-9]], y, standardize=True))) == set()
    assert kinds(start(problem_of(x[0], y))) == set()


@pytest.mark.parametrize("name", ["wrong-start", "two-minima"])
def test_stuck_squared_error_is_cured_by_cross_entropy(name):
    run = trained(example(name), 1_000)
    cured = fixed(run, "stuck")
    assert take_snapshot(cured.edited(run.problem)).evaluation.cost < run.head.cost - 0.02


def test_squared_error_that_a_huge_alpha_threw_restarts_with_a_safe_one():
    run = trained(start(badly_scaled(loss="squared")))
    cured = fixed(run, "stuck")
    assert cured.head.cost < np.log(2)


def test_squared_error_is_stuck_on_touching_classes_too():
    run = start(problem_of([1, 2, 2, 3], [0, 0, 1, 1], loss="squared"), -9, 18)
    assert advice_on(trained(run)).kind == "stuck"


@pytest.mark.parametrize(
    "run",
    [
        example("outlier", loss="squared", alpha=1.0),
        example("overlap", loss="squared", alpha=1e-5),
        start(example("two-minima").problem, -1, 0.5),
        example("wrong-start", loss="cross-entropy"),
    ],
)
def test_squared_error_that_is_slow_or_at_its_best_is_not_stuck(run):
    assert "stuck" not in kinds(run, 1_000, 50)


@pytest.mark.parametrize("optimizer", ["gd", "momentum", "adam", "newton"])
def test_overfitting_is_cured_by_lambda(optimizer):
    problem = overlapping(degree=6, standardize=True, holdout=0.4, optimizer=optimizer, alpha=0.3)
    run = trained(start(problem), 8 if optimizer == "newton" else 5_000)
    cured = fixed(run, "overfitting", 5_000)
    assert (
        take_snapshot(cured).evaluation.holdout_cost
        < 0.9 * take_snapshot(run).evaluation.holdout_cost
    )
    assert advice_on(cured) is None


@pytest.mark.parametrize(("optimizer", "batch"), METHODS)
def test_a_hold_out_cost_that_only_wobbles_is_not_overfitting(optimizer, batch):
    problem = problem_of(*cloud(400), holdout=0.3, optimizer=optimizer, batch=batch, alpha=0.3)
    assert "overfitting" not in kinds(start(problem))


@pytest.mark.parametrize("name", sorted(set(examples()) - {"two-minima", "wrong-start"}))
def test_the_examples_train_without_a_warning(name):
    true_of_the_data = "classes-apart" if name == "three-irises" else "separable"
    assert kinds(example(name), 1_000, 25) <= {true_of_the_data}


def test_no_advice_on_the_past_or_without_both_classes():
    assert advise(take_snapshot(trained(start(overlapping(alpha=100.0))), 200), None) is None
    assert advice_on(start(Problem.blank())) is None
    assert advice_on(start(problem_of([1, 1], [1, 1]))) is None


def test_advice_never_touches_the_points(monkeypatch):
    runs = [example("wrong-start"), example("blobs", holdout=0.3), example("xor", batch=1, alpha=9)]
    cases = [(take_snapshot(trained(run)), diagnose(run.problem)) for run in runs]
    for snapshot, _ in cases:
        for name in ("points", "split", "_matrices"):
            monkeypatch.delattr(snapshot.problem, name)
    assert [advise(*case).kind for case in cases] == ["stuck", "separable", "alpha-too-high"]


def test_a_diagnosis_can_be_cancelled():
    def cancel(_share):
        raise Cancelled

    with pytest.raises(Cancelled):
        diagnose(overlapping(lam=1.0), cancel)
