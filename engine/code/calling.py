"""Calling a student's function, and putting a right one in its place."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from inspect import Signature
from typing import Any

import numpy as np

from engine.code.examples import FIRST, Example
from engine.code.findings import Fault, Values
from engine.code.forms import CallForm, Shapes
from engine.code.formulas import RIGHT
from engine.code.guards import Printed, guarded
from engine.code.loading import Program
from engine.code.results import Layout, arrays_in, find_layout, joined, refilled, values_in
from engine.maths.arrays import Floats
from engine.maths.model import sigmoid

SECONDS_A_CALL = 1.5


@dataclass(frozen=True)
class Call:
    given: Example
    result: Any
    fault: Fault | None
    printed: str
    w_after: Floats  # the caller's
    changes_input: bool


@dataclass(frozen=True)
class Function:
    """A student's function, and one way to call it and to read its result."""

    program: Program
    form: CallForm
    code: Callable[..., Any]
    shapes: Shapes
    helpers: dict[str, Any] = field(default_factory=dict)  # to pass as "cost" and "gradient"
    layout: Layout = field(default_factory=dict)
    sample: Any = None  # what it returned for the first example
    is_penalised: bool = True

    @property
    def first(self) -> Example:
        return FIRST.of_width(self.shapes.width)

    def call(self, given: Example, seconds: float = SECONDS_A_CALL) -> Call:
        given = given.of_width(self.shapes.width)
        by_role = self.form.arrays(given, self.shapes) | self.helpers
        before = {role: by_role[role].copy() for role in ("X", "y", "w")}
        result, fault, printed = None, None, Printed()
        try:
            with guarded(seconds, printed):
                result = self.run(by_role)
        except NotImplementedError:
            pass
        except BaseException as error:
            fault = self.program.fault(error)
        same = all(np.array_equal(np.ravel(by_role[r]), np.ravel(was)) for r, was in before.items())
        w_after = np.ravel(by_role["w"])[-given.n :]
        return Call(given, result, fault, printed.text, w_after, not same)

    def run(self, by_role: dict[str, Any]) -> Any:
        if self.shapes.one_by_one:
            return [self.form.call(self.code, {"z": float(z)}) for z in by_role["z"]]
        return self.form.call(self.code, by_role)

    def gives(self, part: str) -> bool:
        return part in self.layout or (part == "dw" and "grad" in self.layout)

    def values(self, call: Call) -> Values:
        return values_in(call.result, self.layout, call.given)

    def knowing(self, result: Any) -> "Function":
        return replace(self, layout=find_layout(self.form, result, self.first), sample=result)


def stand_ins(function: Function) -> list[Callable[..., Any]]:
    """Right functions with its parameters: one in its own order, or each usual order."""
    if function.form.kind == "sigmoid":
        return [lambda z, *_, **__: sigmoid(np.asanyarray(z, float))]
    if function.layout:
        return [_stand_in(function)]
    right = joined(RIGHT.values("cost", function.first))
    J, dw, db, grad = right["J"], right["dw"], right["db"], right["grad"]
    usual: dict[tuple[str, bool], list[Any]] = {
        ("cost", False): [J],
        ("cost", True): [J, (J, grad)],
        ("gradient", False): [(db, dw), (dw, db)],
        ("gradient", True): [grad],
        ("propagate", False): [({"dw": dw, "db": db}, J)],
    }
    samples = usual.get((function.form.kind, function.form.has_theta), [])
    return [_stand_in(function.knowing(each), like_w=True) for each in samples]


def _stand_in(function: Function, like_w: bool = False) -> Callable[..., Any]:
    form, shapes, samples = function.form, function.shapes, arrays_in(function.sample)
    slots = {index: slot for slot, index in function.layout.items()}
    usual_w = form.arrays(function.first, shapes)["w"].shape

    def right(*arguments: Any, **named: Any) -> Any:
        bound = Signature(form.parameters).bind(*arguments, **named)
        bound.apply_defaults()
        by_role = {role: bound.arguments[name] for name, role in form.roles.items()}
        by_role |= dict(zip(form.rest[::-1], arguments[::-1], strict=False))
        values = joined(RIGHT.values("cost", _example(function, by_role)))
        arrays: list[Any] = []
        for index, sample in enumerate(samples):
            slot = slots.get(index, "J" if sample.size == 1 else "")
            if slot in ("J", "db"):
                arrays.append(values[slot][0])
            elif slot and (like_w or sample.shape == usual_w):
                arrays.append(values[slot].reshape(np.shape(by_role["w"])))
            elif slot:
                arrays.append(values[slot].reshape([-1 if d > 1 else 1 for d in sample.shape]))
            else:
                arrays.append(sample)
        return refilled(function.sample, iter(arrays))

    return right


def _example(function: Function, by_role: dict[str, Any]) -> Example:
    X, y, w = (np.asarray(by_role[role], float) for role in ("X", "y", "w"))
    X, w = (X.T if function.shapes.points_in_columns else X).reshape(y.size, -1), w.ravel()
    lam = float(by_role.get("lam") or 0) * function.is_penalised
    if function.form.has_theta:
        return Example(X[:, X.shape[1] - len(w) + 1 :], y.ravel(), w[1:], w[0], lam)
    return Example(X, y.ravel(), w, np.ravel(by_role["b"])[0], lam)
