"""From the app's scene to a lesson's step: the reverse of `scene` and `data`."""

from typing import Any

import numpy as np

from engine.column import Column
from engine.lessons.format import schema
from engine.lessons.format.data import MOST_TABLE_POINTS
from engine.lessons.format.reader import as_part
from engine.lessons.format.schema import Control, Data, DataColumn, Step, StepSettings, StepView
from engine.maths.model import Model
from engine.messages import InputError, tr
from engine.problem.dataset import Names
from engine.problem.forms import form_text
from engine.problem.problem import Problem
from engine.problem.rules import rule_text
from engine.problem.settings import Settings
from engine.view import View

# A setting that was changed is what the scene is about, so its control is put on show.
CONTROL_OF_SETTING: dict[str, Control] = {
    "degree": "degree",
    "loss": "loss",
    "lam": "lambda",
    "penalty": "penalty",
    "multiclass": "multiclass",
    "optimizer": "optimizer",
    "batch": "batch",
    "holdout": "holdout",
    "holdout_rule": "holdout",
    "holdout_table": "holdout",
}


def captured(problem: Problem, model: Model, view: View) -> tuple[Step, Data]:
    """The step has no words yet, and does not name its data."""
    changed = problem.settings.differences(Settings())
    controls: set[Control] = {"play", "cost", "alpha"}
    controls |= {control for name, control in CONTROL_OF_SETTING.items() if name in changed}
    if not problem.dataset.names.from_table or view.data.probe:
        controls.add("tools")
    if view.metrics.folds:
        controls.add("folds")
    step = Step(
        title="",
        text="",
        settings=_settings(problem),
        weights=model.parameters.tolist() if model.parameters.any() else None,
        view=_view(view, problem.dataset.names, model),
        controls=frozenset(controls),
    )
    return step, _data(problem)


def _data(problem: Problem) -> Data:
    names, table = problem.dataset.names, problem.points.table.contents
    # Which points are held out depends on the places of those that were removed.
    kept = np.flatnonzero(table.alive | problem.settings.holds_out)
    too_large = InputError(
        tr("This table is too large for a lesson, which holds {most:,} characters of one.").format(
            most=schema.LONGEST_TABLE
        )
    )
    if len(kept) > MOST_TABLE_POINTS or 2 * len(kept) * len(table.x) > schema.LONGEST_TABLE:
        raise too_large
    cells = np.vstack([table.x[:, kept], table.y[kept]]).T.tolist()
    rows = "".join(" ".join(repr(cell).removesuffix(".0") for cell in row) + "\n" for row in cells)
    if len(rows) > schema.LONGEST_TABLE:
        raise too_large
    return Data(
        columns=[DataColumn(c.name, list(c.levels), c.unit, c.decimal) for c in names.columns],
        rows=rows,
        removed=(np.flatnonzero(~table.alive[kept]) + 1).tolist(),
        missing=list(names.missing),
        label_position=names.label_position,
        labelling=(*names.labelling,) if any(names.labelling) else None,
        drawn=not names.from_table,
        yes_no=not names.squares_yes_no and problem.points.has_yes_no(),
        y=names.label,
        classes=names.classes if names.classes != Names().classes else None,
        credit=names.credit,
    )


def _settings(problem: Problem) -> StepSettings:
    settings, names = problem.settings, problem.dataset.names
    given: dict[str, Any] = {
        name: getattr(settings, name) for name in settings.differences(Settings())
    }
    given |= {
        "alpha": float(settings.alpha),
        "features": _numbered(*settings.features),
        "categories": _numbered(*settings.categories) or None,
        "references": [_cell(names, *pair) for pair in settings.references] or None,
        "interactions": [_numbered(*pair) for pair in settings.interactions] or None,
        "forms": [form_text(*pair, names.columns) for pair in settings.forms] or None,
        "where": [rule_text(rule, names.columns) for rule in settings.where] or None,
    }
    if rule := settings.holdout_rule:
        # Axes may be renamed or translated, so they go by their numbers.
        numbered = [Column(str(number)) for number in range(1, len(names.columns) + 1)]
        given["holdout_rule"] = rule_text(rule, names.columns if names.from_table else numbered)
    if table := settings.holdout_table:
        given["holdout_table"] = table.name, table.start + 1, table.stop
    return as_part(given, StepSettings, "settings")


def _view(view: View, names: Names, model: Model) -> StepView:
    """A view may remember columns of an earlier table, or a weight of a larger model."""
    known = range(len(names.columns))
    given = view.by_key() | {
        "data_axes": _numbered(*(column for column in view.data.data_axes if column in known)),
        "curves_by": view.data.curves_by + 1 if view.data.curves_by in known else None,  # type: ignore[operator]
        "weights_row": min(max(view.weights.weights_row, 0), model.parameters.size - 1),
        "values": [
            _cell(names, column, value)
            for column, value in view.data.values
            if column in known and names.columns[column].holds(np.array([value]))
        ],
    }
    return as_part(given, StepView, "view")


def _numbered(*columns: int) -> list[int]:
    return [int(column) + 1 for column in columns]


def _cell(names: Names, column: int, value: float) -> tuple[int, str | float]:
    levels = names.columns[column].levels
    return int(column) + 1, levels[int(value)] if levels else float(value)
