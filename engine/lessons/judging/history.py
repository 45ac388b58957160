"""Every state that a student has brought a scene to, and the try that each belongs to."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from engine.runs.run import Run


@dataclass(frozen=True, eq=False)
class Visit:
    """A run as it was left. The next visit begins where an edit or Reset drops some of it."""

    run: Run
    try_number: int
    first_segment: int = 0  # Those before it lie within the visit before.


class History:
    _latest: Visit
    _first_number: int  # of the try that the last ↺, or opening a file, began with

    def __init__(self, start: Run, visits: Iterable[Visit] = (), try_number: int = 1) -> None:
        self.visits = list(visits)
        self._begin(start, try_number)

    @property
    def try_number(self) -> int:
        return self._latest.try_number

    @property
    def tries(self) -> int:
        """A bare Reset is no try yet."""
        worked = (each for each in self.visits if each.run.step or each.run.segments[0].by_hand)
        least = max(self._first_number - 1, min(len(self.visits), 1))
        return max(least, *(each.try_number for each in worked), 0)

    def follow(self, run: Run) -> bool:
        """Whether this run has anything new."""
        latest = self._latest
        if run is latest.run:
            return False
        goes_on = _contains(run, latest.run)
        if not goes_on and _contains(latest.run, run):
            return False
        # Only a run's end can say that it converged, so such a run stays as it is.
        if goes_on and latest.run.ending != "converged":
            self._latest = replace(latest, run=run)
            if self.visits and self.visits[-1] is latest:
                self.visits.pop()
        else:
            self._latest = Visit(run, self._number_of(run), _shared_segments(run, latest.run))
            if self.visits:
                self.visits[-1] = replace(self.visits[-1], run=self.visits[-1].run.without_arrays())
        self.visits.append(self._latest)
        return True

    def start_again(self, start: Run) -> None:
        """This also ends a try that had no training."""
        has_begun = any(self._latest is each for each in self.visits[-1:])
        self._begin(start, max(self.tries, self._first_number if has_begun else 0) + 1)

    def _begin(self, start: Run, try_number: int) -> None:
        """The start is no visit until something is done to it."""
        self._first_number = try_number
        self._latest = Visit(start, try_number, len(start.segments) - 1)

    def _number_of(self, run: Run) -> int:
        """A try ends when its training is thrown away. Undo brings it back."""
        trained = [each for each in (*self.visits, self._latest) if each.run.step]
        number = max((each.try_number for each in trained), default=0)
        if not any(_has_steps_of(run, each.run) for each in trained):
            number += 1
        return max(number, self._first_number)


def end_of_segment(run: Run, index: int) -> int:
    return run.segments[index + 1].step if index + 1 < len(run.segments) else run.step


def _contains(run: Run, other: Run) -> bool:
    last = len(other.segments) - 1
    is_shared = last < len(run.segments) and run.segments[last] is other.segments[last]
    return is_shared and end_of_segment(run, last) >= other.step


def _has_steps_of(run: Run, other: Run) -> bool:
    before = other.step - 1
    return run.step >= other.step and run.segment_at(before) is other.segment_at(before)


def _shared_segments(run: Run, other: Run) -> int:
    """How many of the run's first segments lie whole within the other."""
    count = 0
    for ours, theirs in zip(run.segments[:-1], other.segments, strict=False):
        if ours is not theirs or end_of_segment(run, count) > end_of_segment(other, count):
            break
        count += 1
    return count
