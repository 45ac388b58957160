"""How many steps are due, and how long they may take."""

from engine.runs.run import Run
from engine.view import View

UNLIMITED = 10**9
FRAME = 1 / 60
SHORTEST_TURN = 0.002
HANDOVER = 0.001  # from one thread to the other


def steps_per_second(view: View, run: Run) -> float:
    if view.pace.speed == "max":
        return float("inf")
    if view.pace.speed != "auto":
        return view.pace.speed
    # Descent slows as it goes, so the pace grows with the step: the first steps can be followed
    # by eye, and the ten-thousandth comes after about six seconds.
    done = run.step - run.segments[-1].path_start
    settings = run.problem.settings
    if settings.first_order:
        return min(8 + 1.2 * done, 6_000)
    return min(2 + 0.3 * done, 10)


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


class FrameClock:
    """Ends each turn of training early enough for the next frame to show it."""

    def __init__(self) -> None:
        self.next_frame = 0.0
        self._overrun = 0.0

    def begin_frame(self, now: float) -> None:
        """A frame that is a little late does not delay those after it."""
        self.next_frame = max(self.next_frame, now - FRAME / 2) + FRAME

    def turn_deadline(self, now: float) -> float:
        return max(self.next_frame - HANDOVER - self._overrun, now + SHORTEST_TURN)

    def note_overrun(self, seconds: float) -> None:
        """A running mean of the time that a turn's last step and snapshot take."""
        self._overrun += (min(max(seconds, 0.0), FRAME) - self._overrun) / 8
