"""Points sized by how far each one moves the optimum."""

from dataclasses import dataclass

import numpy as np

from engine.analysis.statistics.goodness import cooks_distances
from engine.analysis.statistics.summary import NoSummary
from engine.maths.arrays import Floats
from engine.messages import Progress, tr
from engine.problem.problem import Problem
from engine.view import View
from engine.wording.checks import why_no_checks
from engine.wording.coefficients import figure
from gui.panels.data.placing import EVERY, Placement
from gui.plots.cloud import MOST_LIVE
from gui.state.analyses import Analyses


@dataclass(frozen=True, eq=False)
class Influence:
    distances: Floats | None = None  # Cook's, for each point; 0 for one that is held out
    remark: str = ""

    @staticmethod
    def asked(
        analyses: Analyses, problem: Problem, options: View, placement: Placement
    ) -> "Influence":
        if not (options.overlays.size_by_influence and len(problem.points)):
            analyses.influences.cancel()
            return Influence()
        if placement.stacks:
            return Influence(remark=tr("Where points are stacked, size shows their number."))
        if len(problem.points) > MOST_LIVE or placement.scored != EVERY:
            return Influence(remark=tr("Too many points to size by influence."))
        found = analyses.influences.current(problem, _by_row)
        if isinstance(found, NoSummary):
            reason = why_no_checks(found, problem.terms)
            return Influence(remark=tr("No influence to show. {reason}").format(reason=reason))
        if found is None:
            return Influence(remark=tr("Finding the optimum…"))
        # While the last answer stands in, a point that is newer has none.
        distances = np.append(found, 0).take(problem.points.rows, mode="clip")
        remark = tr("Size shows influence. The largest Cook's distance is {value}.")
        return Influence(distances, remark.format(value=figure(distances.max(), 3)))

    @property
    def scales(self) -> Floats | None:
        """Among m points a distance of 1/m is typical, and one past 4/m is drawn large."""
        if self.distances is None:
            return None
        scales: Floats = 0.5 + 0.35 * np.sqrt(self.distances.clip(0, 1e9) * len(self.distances))
        return scales.clip(0, 4.5)


def _by_row(problem: Problem, progress: Progress) -> Floats | NoSummary:
    found = cooks_distances(problem, progress)
    if isinstance(found, NoSummary):
        return found
    distances = np.zeros(problem.dataset.size)
    distances[problem.points.rows[~problem.split.held_out]] = found
    return distances
