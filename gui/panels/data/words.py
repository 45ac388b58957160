"""What the data plot says about the values that it shows."""

from collections.abc import Sequence

import numpy as np

from engine.analysis.scoring.prediction import work_out
from engine.analysis.viewing.slices import Slice
from engine.maths.arrays import Floats
from engine.maths.features import Feature
from engine.maths.model import Model
from engine.messages import shortened, tr
from engine.problem.problem import Problem
from engine.view import View
from engine.wording.numbers import NO_VALUE, short
from engine.wording.prediction import chain

MOST_STATED = 8


def stated(features: Sequence[Feature], case: Floats | Sequence[float]) -> str:
    """Such as “age = 30, sex = male”."""

    def text(feature: Feature) -> str:
        value = float(case[feature.column])
        return dict(feature.levels).get(value) or short(value, 6)

    return ", ".join(
        f"{shortened(each.name, 28)} = {shortened(text(each), 28)}" for each in features
    )


def stated_briefly(features: Sequence[Feature], view: Slice, options: View) -> str:
    """Of many features, only those whose value the user chose are listed."""
    if len(features) <= MOST_STATED:
        return stated(features, view.at)
    chosen = [feature for feature in features if feature.column in dict(options.data.values)]
    if not chosen:
        return tr("the mean or commonest level of {count} features").format(count=len(features))
    rest = tr("the other {count} at their mean or commonest level")
    others = len(features) - len(chosen)
    return stated(chosen, view.at) + (f"; {rest.format(count=others)}" if others else "")


def probe_note(problem: Problem, model: Model, view: Slice, options: View) -> str:
    """For a picture, which has no fields to show the probe's values."""
    working = work_out(problem, model, np.array(view.at), None)
    values = stated_briefly(view.terms.features, view, options)
    outcome = chain(working, problem.dataset.names) if working else NO_VALUE
    return tr("At {values}: {outcome}.").format(values=values, outcome=outcome)
