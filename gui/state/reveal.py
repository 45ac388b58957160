"""When the optimum is drawn. Shown too early, it gives the ending away."""

from engine.analysis.solving.diagnosis import Diagnosis
from engine.runs.snapshot import Snapshot
from gui.state.analyses import Analyses
from gui.state.session import Session

NEAR_SHARE = 0.02  # of the cost that there was to gain
NEAR_GAP = 0.005  # and no more than this, after a start far away
ROUNDING = 1e-9


def shows_optimum(session: Session, analyses: Analyses) -> bool:
    """Or that there is none."""
    wish = session.view.cost.show_optimum
    return is_due(session, analyses) if wish == "near" else wish


def is_due(session: Session, analyses: Analyses) -> bool:
    """Without being asked for. A table is opened for its answer, and a race needs its finish."""
    if session.problem.dataset.names.from_table or session.pins:
        return True
    diagnosis, is_current = analyses.diagnosis(session.problem)
    return diagnosis is not None and is_current and _has_come_near(session.snapshot, diagnosis)


def _has_come_near(snapshot: Snapshot, diagnosis: Diagnosis) -> bool:
    """At any step since the cost function last changed, so that an overshoot does not hide it."""
    if snapshot.evaluation is None:
        return False
    since = snapshot.segment.cost_start
    if diagnosis.optimum is None:
        return snapshot.step > since
    costs = [snapshot.evaluation.cost]
    earlier = snapshot.run.trace.between(since, snapshot.step).costs
    if snapshot.step > since and len(earlier):
        costs = [float(earlier[0]), float(earlier.min()), *costs]
    lowest = diagnosis.optimum.cost
    return min(costs) - lowest <= min(NEAR_SHARE * (costs[0] - lowest), NEAR_GAP) + ROUNDING
