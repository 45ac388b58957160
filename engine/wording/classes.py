"""What three or more classes need said."""

from collections.abc import Iterable

from engine.analysis.solving.separation import Apart
from engine.analysis.statistics.summary import Comparison
from engine.messages import listing, shortened, tr
from engine.problem.dataset import Names
from engine.wording.names import class_name


def comparison_name(names: Names, comparison: Comparison) -> str:
    one = shortened(class_name(names, comparison.label), 30)
    if comparison.against is None:
        return tr("{one} against the rest").format(one=one)
    other = shortened(class_name(names, comparison.against), 30)
    return tr("{one} against {other}").format(one=one, other=other)


def why_no_optimum(names: Names, apart: Apart) -> str:
    def listed(labels: Iterable[int]) -> str:
        return listing((class_name(names, label) for label in labels), most=3, longest=24)

    if apart.empty:
        text = tr("No training point is of {names}, so its probability only falls towards 0.")
        return text.format(names=listed(apart.empty))
    if apart.alone:
        text = tr("Separated from the rest: {names}. With no finite optimum, weights keep growing.")
        return text.format(names=listed(apart.alone))
    if apart.absent:
        label, level = apart.absent
        text = tr("{name} never occurs where {level}, so no finite weight is best.")
        return text.format(name=listed([label]), level=shortened(level, 30))
    return tr("Some classes never overlap, so there is no finite optimum: weights keep growing.")
