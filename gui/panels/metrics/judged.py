"""The points that the Metrics panel judges the model on."""

from collections.abc import Callable
from typing import TypeVar

from engine.analysis.scoring.metrics import Confusion
from engine.maths.arrays import Codes, Floats
from engine.messages import Progress
from gui.state.background import Background
from gui.state.session import Session

T = TypeVar("T")
QUICK_POINTS = 2_000


def on_holdout(session: Session) -> bool:
    evaluation = session.snapshot.evaluation
    return bool(
        session.view.metrics.holdout_metrics and evaluation and evaluation.holdout_confusion
    )


def confusion(session: Session) -> Confusion | None:
    if (evaluation := session.snapshot.evaluation) is None:
        return None
    return evaluation.holdout_confusion if on_holdout(session) else evaluation.confusion


def judged(
    session: Session, job: Background[T], judge: Callable[[Floats, Codes], T], given: object = None
) -> T | None:
    """What `judge` makes of the scores and labels. `given` is whatever else it depends on."""
    snapshot, is_holdout = session.snapshot, on_holdout(session)
    if snapshot.evaluation is None:
        return None

    def work(_: Progress) -> T:
        x, y = snapshot.problem.split.holdout if is_holdout else snapshot.problem.split.training
        return judge(snapshot.model.scores(x), y)

    return job.ask(
        (snapshot.key, is_holdout, given), work, len(snapshot.problem.points) <= QUICK_POINTS
    )
