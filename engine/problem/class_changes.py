"""Carrying a model over when a class is added or removed, or softmax gives way to one-vs-rest."""

import numpy as np

from engine.maths.arrays import Floats
from engine.maths.features import Terms
from engine.maths.model import Model
from engine.maths.multiclass import MulticlassModel


def with_classes(model: Model, count: int, multiclass: str) -> Model:
    """The same boundaries for so many classes. A new class starts from zeros; the last go first."""
    was = model.multiclass if isinstance(model, MulticlassModel) else multiclass
    if model.class_count == count and (count == 2 or was == multiclass):
        return model
    return _from_rows(_class_rows(model, multiclass)[:count], count, model.terms, multiclass)


def without_class(model: Model, label: int) -> Model:
    assert isinstance(model, MulticlassModel)
    rows = np.delete(model.rows, label, axis=0)
    return _from_rows(rows, len(rows), model.terms, model.multiclass)


def _class_rows(model: Model, multiclass: str) -> Floats:
    """σ(z) is the softmax of −z/2 and z/2; and against the rest, class 0 has 1 − σ(z) = σ(−z)."""
    if model.class_count > 2:
        return model.rows
    share = 0.5 if multiclass == "softmax" else 1.0
    return np.outer([-share, share], model.parameters) + 0.0


def _from_rows(rows: Floats, count: int, terms: Terms, multiclass: str) -> Model:
    if count == 2:
        return Model((rows[1] - rows[0]) / (1 if multiclass == "softmax" else 2), terms)
    if multiclass == "softmax":
        rows = rows - rows.mean(axis=0)  # No P changes, and the optimum's rows sum to 0 too.
    return MulticlassModel(
        np.pad(rows, ((0, count - len(rows)), (0, 0))).ravel(), terms, multiclass
    )
