"""Auto: a speed at which the boundary's journey takes about as long on any points.

Descent needs ten steps on one table and ten thousand on another, so the journey is measured by
the cost that is left to gain, and the speed is whatever closes that gap on time.
"""

from itertools import pairwise

from engine.runs.snapshot import Snapshot

JOURNEY = 16.0  # seconds; the first steps, at the slowest speed, gain about one
AFTER_AN_EDIT = 5.0  # The boundary should keep up with the hand.
# The gap shrinks as the square of the distance left. Its fourth root, which falls evenly in time,
# eases the boundary in. At this share of the first, the eye sees no more movement.
ROOT, ARRIVED = 4, 0.13
USUAL_GAP = 0.01  # after an edit, until the new optimum is known
SPEEDS, NEWTONS_SPEEDS = (2.0, 6_000.0), (1.0, 10.0)  # the slowest and the fastest


def auto_speed(snapshot: Snapshot, lowest: float, is_known: bool) -> float:
    """In steps a second. `lowest` is the cost that descent leads to, or a guess at it."""
    run, segment, evaluation = snapshot.run, snapshot.segment, snapshot.evaluation
    done, settings = snapshot.step - segment.path_start, snapshot.problem.settings
    slowest, fastest = SPEEDS if settings.first_order else NEWTONS_SPEEDS
    if evaluation is None or not done:
        return slowest
    gap = max(evaluation.cost - lowest, 0.0 if is_known else USUAL_GAP)
    costs = run.trace.between(segment.path_start, snapshot.step).costs
    whole = max(float(costs[:1].sum()) - lowest, gap)
    left = (gap / whole) ** (1 / ROOT) if gap else 0.0
    if left < ARRIVED or run.ending:
        return min(30 + 3 * done, fastest)

    recent = run.recent_costs[-40:]
    falls = [before - after for before, after in pairwise(recent)]
    if min(falls, default=0) < 0:  # A cost that goes up and down says nothing of the way left.
        return min(2 + 0.3 * done, fastest)
    fall = falls[-1] if falls else settings.alpha * evaluation.slope_squared
    seconds = AFTER_AN_EDIT if segment.cost_start > segment.path_start else JOURNEY
    wanted_fall = ROOT * gap / left * (1 - ARRIVED) / seconds  # in a second
    # The limit lets a rate that is too low be seen to crawl.
    limit = min(3 + done, fastest)
    return max(min(wanted_fall / fall, limit), slowest) if fall > 0 else limit
