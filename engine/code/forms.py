"""The forms that students write: which function is which, and what to pass to it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from inspect import Parameter, signature
from typing import Any, Literal

import numpy as np

from engine.code.examples import Example
from engine.code.findings import Kind
from engine.maths.arrays import Floats

PADDING = (
    r"compute|calculate|calc|get|function|func|fn|logistic|logreg|regression|regulari[sz]ed|reg"
    r"|classification|vectori[sz]ed|vec|loops?|batch|^lr|^my|\d"
)
KINDS: dict[Kind, str] = {
    "sigmoid": r"sigmoid",
    "cost": r"(cost|loss)((and)?grad(ient)?s?)?",
    "gradient": r"grad(ient)?s?(cost)?",
    "propagate": r"propagate",
    "descent": r"grad(ient)?desc?ent|optimi[sz]e",
}
# What a parameter stands for, by its name in lower case without underscores. The first match wins.
ROLES = {
    "cost": r"(compute)?(cost|loss)(f|fn|fun|func|function)?",
    "gradient": r"(compute)?grad(ient)?(cost)?(f|fn|fun|func|function)?",
    "guess": r"h|a|yhat|ypred.*|pred.*|hypothesis",  # f itself, which no form here takes
    "lam": r"l|l2|la?mb?d?a*|lamb.*|my?lambda|reg.*",
    "alpha": r"alpha|lr|eta|(learn(ing)?)?rate|stepsize",
    "steps": r".*(iter|epoch|step).*",
    "quiet": r"print.*|verbose|show.*|plot.*|debug",
    "m": r"m",
    "n": r"n",
    "w": r"(init(ial)?|my)?(w|weights?|theta.*|param.*|beta|coef.*)(in|init|initial|0|vec)?",
    "b": r"(init(ial)?)?(b|bias|intercept)(in|init|initial|0)?",
    "X": r"(train|my|data)?x.*|features?|inputs?|data(mat)?",
    "y": r"(train|my|data)?y.*|label.*|targets?",
}
VARIABLE = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)
Direction = Literal["flat", "column", "row"]
SHAPES = {"flat": (-1,), "column": (-1, 1), "row": (1, -1)}


@dataclass(frozen=True)
class Shapes:
    """How the arrays are laid out for a call."""

    y: Direction = "flat"
    w: Direction = "flat"
    points_in_columns: bool = False
    matrix: bool = False
    adds_ones: bool = False  # With θ, the function adds the column of ones itself.
    whole_labels: bool = False  # y is of integers, to index with.
    one_by_one: bool = False  # The sigmoid takes only single numbers.
    width: int | None = None  # It takes only this many features. With b, one is a flat x.
    table: bool = False


class Table(np.ndarray[Any, Any]):
    """An array with the ways in which pandas gives up its numbers. The downloads have no pandas."""

    values = iloc = property(np.asarray)

    def to_numpy(self) -> Floats:
        return np.asarray(self)


IN_ROWS = (
    Shapes(),
    Shapes("column"),
    Shapes("column", "column"),
    Shapes(w="column"),
    Shapes(whole_labels=True),
)
IN_COLUMNS = (Shapes("row", "column", True), Shapes(points_in_columns=True))
WITH_THETA = (
    *IN_ROWS,
    Shapes("column", "row"),
    Shapes("column", "row", matrix=True),
    Shapes("column", "column", matrix=True),
    Shapes("column", matrix=True),
    Shapes(adds_ones=True),
    Shapes("column", "column", adds_ones=True),
    *IN_COLUMNS,
)


def kind_of(name: str) -> Kind | None:
    core = re.sub(PADDING, "", name.lower().replace("_", ""))
    return next((kind for kind, known in KINDS.items() if re.fullmatch(known, core)), None)


@dataclass(frozen=True)
class CallForm:
    name: str
    kind: Kind
    parameters: tuple[Parameter, ...]
    roles: dict[str, str]  # by parameter; one with no role keeps its default
    rest: tuple[str, ...] = ()  # the roles that go into *args

    @property
    def has_theta(self) -> bool:
        return self.kind != "sigmoid" and not self.takes("b")

    @property
    def says_penalised(self) -> bool:
        return bool(re.search(r"(?<!log)reg(?!ression)", self.name.lower().replace("_", "")))

    def takes(self, role: str) -> bool:
        return role in (*self.roles.values(), *self.rest)

    @property
    def is_the_lectures(self) -> bool:
        return [*self.roles][:2] == ["X", "y"] and not self.has_theta

    @property
    def shapes(self) -> tuple[Shapes, ...]:
        """Those that it may have been written for, the likeliest first."""
        if self.kind == "sigmoid":
            return Shapes(), Shapes(one_by_one=True)
        if self.has_theta:
            return WITH_THETA
        if next(iter(self.roles.values())) == "w" and (
            "Y" in self.roles or self.kind == "propagate"
        ):
            return IN_COLUMNS[:1] + IN_ROWS
        return IN_ROWS if self.is_the_lectures else IN_ROWS + IN_COLUMNS

    def arrays(self, given: Example, shapes: Shapes) -> dict[str, Any]:
        """Fresh copies, by role."""
        X, y, w = given.X, given.y.astype(int if shapes.whole_labels else float), given.w
        if self.has_theta:
            w = np.append(given.b, w)
            X = X if shapes.adds_ones else np.column_stack([np.ones(given.m), X])
        made: Callable[[Floats], Any] = np.matrix if shapes.matrix else np.array
        by_role: dict[str, Any] = {
            "X": made(X.T if shapes.points_in_columns else X),
            "y": made(y.reshape(SHAPES[shapes.y])),
            "w": np.array(w) if shapes.w == "flat" else made(w.reshape(SHAPES[shapes.w])),
            "b": float(given.b),
            "z": given.z,
            "m": given.m,
            "n": len(w),
            "lam": given.lam,
            "alpha": given.alpha,
            "steps": given.steps,
            "quiet": False,
        }
        if shapes.width == 1 and not self.has_theta:
            by_role |= {"X": X.flatten(), "w": w[0]}
        if shapes.table:
            by_role |= {role: by_role[role].view(Table) for role in "Xy"}
        return by_role

    def call(self, function: Callable[..., Any], by_role: dict[str, Any]) -> Any:
        in_order, by_name = [], {}
        for each in self.parameters:
            value = by_role[self.roles[each.name]] if each.name in self.roles else each.default
            if each.kind is Parameter.KEYWORD_ONLY:
                by_name[each.name] = value
            elif each.kind not in VARIABLE:
                in_order.append(value)
        return function(*in_order, *(by_role[role] for role in self.rest), **by_name)


def call_form_of(name: str, function: Callable[..., Any]) -> CallForm | None:
    """None if its parameters are of no form that we know."""
    kind = kind_of(name)
    assert kind
    try:
        parameters = tuple(signature(function).parameters.values())
    except (TypeError, ValueError):
        return None
    named = [each for each in parameters if each.kind not in VARIABLE]
    required = [each.name for each in named if each.default is Parameter.empty]
    if kind == "sigmoid":
        fits = named and len(required) <= 1
        return CallForm(name, kind, parameters, {named[0].name: "z"}) if fits else None
    roles = _roles([each.name for each in named], required)
    if kind == "descent" and not {"alpha", "steps"} & {*roles.values()} and len(required) <= 4:
        kind = "gradient"  # Some call their gradient so.
    if kind != "descent":
        # One well-known solution calls its λ `learningRate`.
        roles = {each: "lam" if role == "alpha" else role for each, role in roles.items()}
    needed = ["X", "y", "w", *(["alpha", "steps"] if kind == "descent" else [])]
    missing = [role for role in needed if role not in roles.values()]
    unknown = [each for each in required if each not in roles]
    if len(unknown) == len(missing) + 1 and "lam" not in roles.values():
        missing.append("lam")
    roles |= dict(zip(unknown, missing, strict=False))
    rest = tuple(missing[len(unknown) :])
    takes_rest = any(each.kind is Parameter.VAR_POSITIONAL for each in parameters)
    if len(unknown) > len(missing) or (rest and not takes_rest) or "guess" in roles.values():
        return None
    in_order = {each.name: roles[each.name] for each in named if each.name in roles}
    return CallForm(name, kind, parameters, in_order, rest)


def _roles(names: list[str], required: list[str]) -> dict[str, str]:
    roles: dict[str, str] = {}
    for name in names:
        plain = name.lower().replace("_", "")
        role = next((role for role, known in ROLES.items() if re.fullmatch(known, plain)), None)
        keeps_default = name not in required and role in ("quiet", "guess", "cost", "gradient")
        if role and role not in roles.values() and not keeps_default:
            roles[name] = role
    if "a" in roles and "steps" in roles.values() and "alpha" not in roles.values():
        roles["a"] = "alpha"
    return roles
