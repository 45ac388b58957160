"""How many steps are due."""

from engine.runs.run import Run
from engine.workspace import View

UNLIMITED = 10**9


def steps_per_second(view: View, run: Run) -> float:
    if view.speed == "max":
        return float("inf")
    if view.speed != "auto":
        return view.speed
    # Descent slows as it goes, so the pace grows with the step: the first steps can be followed
    # by eye, and the ten-thousandth comes after about six seconds.
    done = run.step - run.segments[-1].path_start
    settings = run.problem.settings
    return min(8 + 1.2 * done, 6_000) if settings.first_order else min(2 + 0.3 * done, 10)


class Pace:
    def __init__(self) -> None:
        self._credit = 0.0
        self._since = 0.0

    def start(self, now: float) -> None:
        self._credit, self._since = 1.0, now

    def take(self, rate: float, now: float) -> int:
        """Steps that could not be made in time are not made up for later."""
        elapsed, self._since = now - self._since, now
        if rate == float("inf"):
            return UNLIMITED
        steps, self._credit = divmod(self._credit + rate * min(elapsed, 0.1), 1)
        return int(steps)
