"""A task to write a function. It is judged by recorded outputs, so judging runs no code."""

import math
import re
from typing import Annotated

from msgspec import Meta, Struct

from engine.code.findings import Report
from engine.code.forms import kind_of
from engine.code.formulas import are_right
from engine.code.stubs import HEADER, stubs
from engine.lessons.format.schema import Task
from engine.limits import MAX_TYPED_CODE
from engine.messages import tr

Code = Annotated[str, Meta(max_length=2 * MAX_TYPED_CODE)]
VECTORISED = "_vectorised"


class Checked(Struct, frozen=True, forbid_unknown_fields=True):
    """Code, and what its function gave when the student ran it."""

    code: Code
    outputs: Annotated[tuple[float | None, ...], Meta(max_length=100)] = ()  # None is no number
    loops: bool = False


def opening_code(task: Task, earlier: str = "") -> str:
    """The teacher's, or else the code of earlier steps, with a stub for each function it lacks."""
    calls = ["compute_cost", "compute_gradient"] if task.code == "gradient_descent" else []
    code = task.starter or earlier or HEADER
    for name in ("sigmoid", *calls, task.code):
        if not re.search(rf"^def +{name}\b", code, re.MULTILINE):
            code = f"{code.rstrip()}\n\n\n{stubs()[name]}"
    return code


def recorded(task: Task, code: str, report: Report) -> Checked:
    code = code[: 2 * MAX_TYPED_CODE]
    finding = next((each for each in report.findings if each.name == task.code), None)
    if finding is None:
        return Checked(code)
    outputs = tuple(each if math.isfinite(each) else None for each in finding.outputs)
    checked = Checked(code, outputs, finding.loops)
    # A fault that these outputs do not show, as in a penalty, is a fault still.
    is_hidden = finding.verdict != "right" and gives_right_outputs(task, checked)
    return Checked(code) if is_hidden else checked


def gives_right_outputs(task: Task, checked: Checked) -> bool:
    kind = kind_of(task.code)
    assert kind
    return are_right(kind, tuple(math.nan if each is None else each for each in checked.outputs))


def shortfall(task: Task, checked: Checked) -> str:
    """Why this does not solve the task; nothing if it does."""
    if not checked.outputs:
        return tr("{name} gave no result.").format(name=task.code)
    if not gives_right_outputs(task, checked):
        return tr("{name} gives wrong numbers.").format(name=task.code)
    if checked.loops and task.code.endswith(VECTORISED):
        return tr("{name} is right, but still loops over the points.").format(name=task.code)
    return ""
