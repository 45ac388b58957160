"""Where each step stands along the cost plot, so that a fall is never squeezed into an L."""

import math
from bisect import bisect_left
from dataclasses import dataclass
from itertools import pairwise
from operator import attrgetter

import numpy as np

from engine.maths.arrays import Floats
from engine.messages import tr
from engine.runs.run import Run

# On a log scale, this many steps after each start are still spaced about evenly.
EVEN_STEPS = 5
MOST_FALLS = 2  # after the first
EDITS_TRIED = 6


@dataclass(frozen=True)
class StepScale:
    """Even, or logarithmic from each of `starts` to the next."""

    starts: tuple[int, ...] = ()

    @staticmethod
    def suiting(run: Run, starts: tuple[int, ...], last: float) -> "StepScale":
        """Logarithmic if nearly all of the cost's movement comes soon after the starts.

        The newer half of the axis does not count, so the answer holds until it grows again.
        """
        if last <= 50:
            return StepScale()
        trace = run.trace.until(int(starts[-1] + (last - starts[-1]) / 2))
        soon, later = 0.0, 0.0
        for start, end in pairwise([*starts, math.inf]):
            first, middle, stop = np.searchsorted(
                trace.steps, [start, min(start + last / 10, end), end]
            )
            soon += _spread(trace.costs[max(first - 1, 0) : middle + 1])
            later += _spread(trace.costs[middle:stop])
        return StepScale(starts if soon > 3 * later else ())

    @property
    def title(self) -> str:
        if len(self.starts) > 1:
            return tr("step (log scale after each edit)")
        return tr("step (log scale)") if self.starts else tr("step")

    @property
    def _offsets(self) -> Floats:
        return np.append(0, np.log1p(np.diff(self.starts) / EVEN_STEPS).cumsum())

    def place_of(self, steps: Floats | float) -> Floats:
        if not self.starts:
            return np.asarray(steps)
        part = np.searchsorted(self.starts, steps, "right") - 1
        ages = steps - np.take(self.starts, part)
        return np.asarray(self._offsets[part] + np.log1p(ages / EVEN_STEPS))

    def step_at(self, place: float) -> int:
        if not self.starts:
            return round(place)
        part = max(int(np.searchsorted(self._offsets, place, "right")) - 1, 0)
        return round(self.starts[part] + math.expm1(place - self._offsets[part]) * EVEN_STEPS)

    def ticks(self, last: float, room: float) -> dict[float, str]:
        """The starts, and powers of ten after each, as far as they are `room` apart."""
        wanted = [(start, f"{start:,}") for start in (0, *self.starts[:0:-1])]
        for start, end in zip(self.starts, (*self.starts[1:], last), strict=True):
            ages = (10**power for power in range(1, int(math.log10(end - start)) + 1))
            wanted += [(start + age, f"{age:+,}" if start else f"{age:,}") for age in ages]
        ticks: dict[float, str] = {}
        for step, text in wanted:
            place = float(self.place_of(step))
            if all(abs(place - taken) >= room for taken in ticks):
                ticks[place] = text
        return dict(sorted(ticks.items()))


def _spread(costs: Floats) -> float:
    return float(np.ptp(costs)) if len(costs) else 0.0


def starts_of_falls(run: Run) -> tuple[int, ...]:
    """Step 0, and the latest edits that moved the cost enough to be seen."""
    steps, costs = run.trace.steps, run.trace.costs
    starts: list[int] = []
    segments, end, least = run.segments, len(steps), 0.05 * costs.max(initial=0)
    index = len(segments)
    for _ in range(EDITS_TRIED):
        # Edits within a few steps count as one.
        since = segments[index - 1].step - 2 * EVEN_STEPS
        if since <= 0 or len(starts) == MOST_FALLS:
            break
        index = bisect_left(segments, since, key=attrgetter("step"))
        first = max(int(np.searchsorted(steps, segments[index].step)) - 1, 0)
        if _spread(costs[first:end]) > least:
            starts.append(segments[index].step)
        end = first
    return 0, *reversed(starts)
