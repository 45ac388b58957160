"""Accidents in the child cost one message, and the descent is compared step by step."""

import os
import subprocess
import sys

import pytest

from engine.code import process
from engine.code.comparing import compare, obstacle
from engine.code.explaining import describe_comparison
from engine.code.source import Source
from engine.messages import Cancelled, no_progress
from tests.engine.code.solutions import IN_COLUMNS, LOOPS, WITH_THETA, edited
from tests.engine.support import overlapping, start


@pytest.fixture(autouse=True)
def children(monkeypatch):
    started, real = [], subprocess.Popen
    monkeypatch.setattr(
        subprocess, "Popen", lambda *a, **k: started.append(real(*a, **k)) or started[-1]
    )
    yield started
    assert all(child.poll() is not None for child in started)


def with_cost_that(line):
    return Source((edited(LOOPS, "    J = 0", f"    {line}\n    J = 0"),))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("while True: print('again')", "slow"),
        ("input()", "input"),
        ("exit()", "exit"),
        ("import os; os.abort()", "crash"),
        ("compute_cost(X, y, w, b)", "exception"),
    ],
)
def test_an_accident_costs_one_verdict(line, cause):
    findings = process.check(with_cost_that(line)).findings
    assert [each.verdict for each in findings] == ["right", "error", "right", "right"]
    assert findings[1].fault.cause == cause and len(findings[1].printed) <= 2_001


def test_code_that_cannot_be_interrupted_is_ended(monkeypatch):
    real = process._next
    names = []

    def impatient(replies, seconds, heed):
        names.append(real(replies, 0.1 if names[-1:] == ["compute_cost"] else seconds, heed))
        return names[-1]

    monkeypatch.setattr(process, "_next", impatient)
    assert process.check(with_cost_that("9**9**99")).findings[1].fault.cause == "slow"


def test_a_check_can_be_stopped(children):
    def heed():
        raise Cancelled

    with pytest.raises(Cancelled):
        process.check(with_cost_that("while True: pass"), heed)
    assert len(children) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="It reads /proc.")
def test_what_the_code_starts_ends_with_it():
    line = "import subprocess; print(subprocess.Popen(['sleep', '60']).pid); exit()"
    pid = int(process.check(with_cost_that(line)).findings[1].printed)
    assert not os.path.exists(f"/proc/{pid}/exe")  # noqa: PTH110 (Path's raises for a zombie)


def test_a_syntax_error_has_its_line():
    fault = process.check(with_cost_that("J = = 0")).fault
    assert (fault.cause, fault.place.line, fault.place.text) == ("syntax", 8, "J = = 0")


def compared(code, steps=30, **settings):
    *_, last = compare(Source((code,)), start(overlapping(**settings)), steps, no_progress)
    return last


@pytest.mark.parametrize(
    ("code", "settings"),
    [
        (LOOPS, {"degree": 2, "standardize": True, "holdout": 0.2}),
        (IN_COLUMNS, {}),
        (WITH_THETA, {"lam": 2.0}),
        (
            edited(
                LOOPS, "        costs.app", "        step % (num_iters // 10)\n        costs.app"
            ),
            {},
        ),
    ],
)
def test_right_code_lies_on_ours(code, settings):
    last = compared(code, **settings)
    assert (last.step, last.parting, last.ending.cause) == (30, None, "done")


@pytest.mark.parametrize(
    ("changes", "step", "part"),
    [
        (("J / count", "J"), 0, "J"),
        (("db / m,", "db,", "error = s", "error = 0.1 + s"), 1, "w"),
        (("alpha * dw", "alpha * dw * (step < 4)"), 5, "w"),
    ],
)
def test_the_first_step_that_differs_is_named(changes, step, part):
    last = compared(edited(LOOPS, *changes))
    assert (last.parting.step, last.parting.part) == (step, part)
    assert f"at step {step}: your {part}" in describe_comparison(last, False)


def test_what_the_four_functions_cannot_do_gets_a_plain_line():
    assert "has no penalty" in describe_comparison(compared(LOOPS, lam=1.0), False)
    assert not obstacle(overlapping())
    for settings in ({"optimizer": "adam"}, {"loss": "squared"}, {"batch": 4}):
        assert "plain descent" in obstacle(overlapping(**settings))
