"""The student's descent on the points on screen, with all their slips left in."""

import math
from collections.abc import Iterator
from dataclasses import replace
from time import perf_counter

import numpy as np

from engine.code.calling import Function
from engine.code.checking import Checker
from engine.code.examples import FIRST, Example
from engine.code.findings import Ending, Kind, Stretch, Values
from engine.code.results import WrongSize
from engine.maths.arrays import Floats
from engine.maths.losses import CrossEntropy, Labels

SECONDS_A_STRETCH = 0.1


class Ended(Exception):
    def __init__(self, ending: Ending) -> None:
        self.ending = ending


def watch(checker: Checker, given: Example) -> Iterator[Stretch | Ending]:
    stretch: Stretch = []
    due = perf_counter() + SECONDS_A_STRETCH
    try:
        descent = Descent(checker, given)
        for step, theta in descent.steps():
            stretch.append((step, theta, descent.cost(theta)))
            if perf_counter() > due:
                yield stretch
                stretch, due = [], perf_counter() + SECONDS_A_STRETCH
        ending = Ending("done")
    except Ended as ended:
        ending = ended.ending
    yield stretch
    yield ending


class Descent:
    """Their loop, or ours with their gradient; and their cost, or else ours."""

    def __init__(self, checker: Checker, given: Example) -> None:
        self._checker, self._given = checker, given
        for name, (finding, _) in checker.judged.items():
            if finding.verdict != "unwritten":
                checker.program.names[name] = checker.code[name]
        self._cost, self._gradient = self._chosen("cost", "J"), self._chosen("gradient", "dw")
        self._loop = self._chosen("descent", "w")
        driver = self._loop or self._gradient
        if driver is None:
            raise Ended(Ending("unwritten"))
        if given.lam and not driver.is_penalised:
            raise Ended(Ending("no-penalty", driver.form.name))
        self._first = driver.first
        if self._loop:
            own = {"cost": self._cost, "gradient": self._gradient}
            passed = {k: f.code for k, f in own.items() if f and self._fits(f, self._loop, k)}
            self._loop = replace(self._loop, helpers=self._loop.helpers | passed)

    @staticmethod
    def _fits(function: Function, loop: Function, kind: str) -> bool:
        takes_as_much = function.form.takes("lam") or not loop.form.takes("lam")
        has_rest = any(each.kind is each.VAR_POSITIONAL for each in function.form.parameters)
        return function.form.kind == kind and (takes_as_much or has_rest)

    def _chosen(self, kind: Kind, part: str) -> Function | None:
        """The last one written, and with λ one that has a penalty."""
        found = [
            (finding, function)
            for finding, function in self._checker.judged.values()
            if finding.verdict != "unwritten" and (finding.kind == kind or function.gives(part))
        ]
        if not found:
            return None
        is_penalised = bool(self._given.lam)
        finding, function = max(found[::-1], key=lambda each: each[1].is_penalised == is_penalised)
        if finding.fault:
            raise Ended(Ending("fault", finding.name, finding.fault))
        if function.shapes.width not in (None, self._given.n):
            raise Ended(Ending("width", finding.name))
        if not function.layout:
            raise Ended(Ending("unreadable", finding.name))
        return function

    def steps(self) -> Iterator[tuple[int, Floats]]:
        """θ after each step, or after as many of them as is quick."""
        given = self._given
        start = theta = np.append(given.w, given.b)
        resumes, step = self._resumes(), 0
        yield step, theta
        while step < given.steps:
            if resumes:
                stride, theta = 1, self._after(given, theta, 1)
            else:  # Each step to be drawn needs a run from the start.
                stride = min(
                    max(step // 8, 1 if step else self._fewest_steps()), given.steps - step
                )
                theta = self._after(given, start, step + stride)
            step += stride
            if not np.all(np.abs(theta) < 1e100):
                raise Ended(Ending("blew-up"))
            yield step, theta

    def _resumes(self) -> bool:
        """Whether single steps, each from where the last ended, are the same as one long run."""
        if self._fewest_steps() > 1:
            return False
        first = self._first
        start = theta = np.append(first.w, first.b)
        for _ in range(first.steps):
            theta = self._after(first, theta, 1)
        return np.allclose(theta, self._after(first, start, first.steps), rtol=1e-12, atol=0)

    def _fewest_steps(self) -> int:
        return 10 if self._loop and self._loop.call(replace(FIRST, steps=1)).fault else 1

    def _after(self, given: Example, theta: Floats, steps: int) -> Floats:
        if self._loop:
            values = _values(self._loop, replace(given, steps=steps), theta)
            return np.append(values["w"], values["b"])
        assert self._gradient
        for _ in range(steps):
            values = _values(self._gradient, given, theta)
            theta = theta - given.alpha * np.append(values["dw"], values["db"])
        return theta

    def cost(self, theta: Floats) -> float:
        given = self._given
        if self._cost and (self._cost.is_penalised or not given.lam):
            return float(_values(self._cost, given, theta)["J"][0])
        w = theta[:-1]
        losses = CrossEntropy().each(given.X @ w + theta[-1], Labels(given.y == 1))
        return float(losses.mean() + given.lam / (2 * given.m) * (w @ w))


def _values(function: Function, given: Example, theta: Floats) -> Values:
    call = function.call(replace(given, w=theta[:-1], b=theta[-1]), seconds=math.inf)
    if call.fault:
        raise Ended(Ending("fault", function.form.name, call.fault))
    try:
        return function.values(call)
    except WrongSize:
        raise Ended(Ending("unreadable", function.form.name)) from None
