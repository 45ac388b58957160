"""What to say of a hold-out set and of a cross-validation."""

from engine.analysis.refitting.folds import CrossValidation
from engine.messages import tr
from engine.problem.problem import Problem


def holdout_counts(problem: Problem) -> str:
    training = sum(problem.split.class_counts)
    text = tr("Training: {training:,}. Held out: {held:,}.")
    return text.format(training=training, held=len(problem.points) - training)


def folds_name(result: CrossValidation) -> str:
    if result.folds == result.points:
        return tr("leaving one out")
    return tr("{count:,} folds").format(count=result.folds)


def fold_notes(result: CrossValidation) -> list[str]:
    """Why a figure is missing."""
    if result.separable:
        note = tr(
            "In {count:,} of {folds:,} fits some or all points are separable, so there is no "
            "optimum and no cost. Those fits classify with a faint penalty. Any λ above 0 gives a "
            "cost."
        )
        return [note.format(count=result.separable, folds=result.folds)]
    if result.cost is None:
        return [tr("The optimum of some fits could not be found.")]
    return []
