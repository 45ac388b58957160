"""How many steps are due, and how long they may take."""

from gui.state.analyses import Analyses
from gui.state.auto_speed import auto_speed
from gui.state.session import Session

UNLIMITED = 10**9
FRAME = 1 / 60
SHORTEST_TURN = 0.002
HANDOVER = 0.001  # from one thread to the other


def steps_per_second(session: Session, analyses: Analyses) -> float:
    speed = session.view.pace.speed
    if speed == "max" or session.goal:
        return float("inf")
    if speed != "auto":
        return speed
    diagnosis, is_current = analyses.diagnosis(session.problem)
    return auto_speed(session.snapshot, diagnosis.reachable_cost if diagnosis else 0.0, is_current)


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
        self._turn_due = 0.0
        self._overrun = 0.0

    def begin_frame(self, now: float) -> None:
        """A frame that is a little late does not delay those after it."""
        self.next_frame = max(self.next_frame, now - FRAME / 2) + FRAME

    def turn_deadline(self, now: float) -> float:
        self._turn_due = max(self.next_frame - HANDOVER - self._overrun, now + SHORTEST_TURN)
        return self._turn_due

    def patience(self, now: float) -> float:
        """How much longer a frame waits for the turn, which begins late after a slow paint."""
        return max(self.next_frame, self._turn_due) + FRAME / 2 - now

    def note_overrun(self, seconds: float) -> None:
        """A running mean of the time that a turn's last step and snapshot take."""
        self._overrun += (min(max(seconds, 0.0), FRAME) - self._overrun) / 8
