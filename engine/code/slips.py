"""The known slips, each as the formulas that a student who made it would have written."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from engine.code.examples import Example
from engine.code.findings import Kind, Values
from engine.code.formulas import RIGHT, Formulas, Gradient, agree, cross_entropy, descend
from engine.maths.arrays import Floats
from engine.maths.model import sigmoid


class Slip(NamedTuple):
    name: str | None
    reason: str  # its sentence in `sentences`
    formulas: Formulas | None = None
    detail: str = ""


def _divided_in_loop(terms: Floats, given: Example) -> Floats:
    total: Floats = np.zeros_like(terms[0])
    for term in terms:
        total = (total + term) / given.m
    return total


def _every_pair(term: Callable[[Floats, Floats], Floats]) -> Callable[[Floats, Floats], Floats]:
    return lambda f, y: term(f[:, None], y).sum(axis=1)


def _in_turn(*groups: slice | int) -> Callable[[Floats, Gradient, float, int], Floats]:
    def loop(theta: Floats, gradient: Gradient, alpha: float, steps: int) -> Floats:
        theta = theta.copy()
        for _ in range(steps):
            for group in groups or range(len(theta)):
                theta[group] -= alpha * gradient(theta)[group]
        return theta

    return loop


W, B = slice(None, -1), slice(-1, None)
ALL_PAIRS = Formulas(loss=_every_pair(cross_entropy), error=_every_pair(RIGHT.error))

OF_THE_SIGMOID = (
    Slip("sign", "sigmoid-sign", Formulas(link=lambda z: sigmoid(-z))),
    Slip(None, "brackets", Formulas(link=lambda z: 1 + np.exp(-z))),
)
OF_A_POINT = (
    Slip(
        "sign", "negated", Formulas(loss=lambda f, y: -RIGHT.loss(f, y), error=lambda f, y: y - f)
    ),
    *OF_THE_SIGMOID,
    Slip("sign", "class-0-sign", Formulas(loss=lambda f, y: (2 * y - 1) * cross_entropy(f, y))),
    Slip("sign", "class-1-sign", Formulas(loss=lambda f, y: (1 - 2 * y) * cross_entropy(f, y))),
    Slip("log-base", "log-base", Formulas(loss=lambda f, y: RIGHT.loss(f, y) / np.log(10)), "10"),
    Slip("log-base", "log-base", Formulas(loss=lambda f, y: RIGHT.loss(f, y) / np.log(2)), "2"),
    Slip("no-bias", "no-bias", Formulas(score=lambda given: given.X @ given.w)),
    Slip("no-sigmoid", "no-sigmoid", Formulas(link=lambda z: z)),
    *(
        Slip("squared-error", "squared-error", Formulas(link=link, loss=loss, error=error))
        for link, error in ((sigmoid, lambda f, y: (f - y) * f * (1 - f)), (np.array, RIGHT.error))
        for loss in (lambda f, y: (f - y) ** 2 / 2, lambda f, y: (f - y) ** 2)
    ),
    Slip(
        "one-class",
        "one-class",
        Formulas(loss=lambda f, y: y * cross_entropy(f, y), error=lambda f, y: y * (f - y)),
    ),
    Slip("no-x", "no-x", Formulas(times_x=False)),
    Slip("broadcast", "broadcast", ALL_PAIRS),
    Slip("broadcast", "broadcast", replace(ALL_PAIRS, mean=lambda t, e: t.mean(axis=0) / e.m)),
)
OF_THE_MEAN = (
    Slip("not-averaged", "not-averaged", Formulas(mean=lambda t, _: t.sum(axis=0))),
    Slip("factor", "divided-twice", Formulas(mean=lambda t, e: t.mean(axis=0) / e.m)),
    Slip("factor", "divided-by-n", Formulas(mean=lambda t, e: t.sum(axis=0) / e.n)),
    Slip("factor", "divided-by-n", Formulas(mean=lambda t, e: t.sum(axis=0) / (e.n + 1))),
    Slip("last-point", "last-point", Formulas(mean=lambda t, e: t[-1] / e.m)),
    Slip("last-point", "last-point", Formulas(mean=lambda t, _: t[-1])),
    Slip("first-point", "first-point", Formulas(mean=lambda t, e: t[0] / e.m)),
    Slip("first-point", "first-point", Formulas(mean=lambda t, _: t[0])),
    Slip("skips-a-point", "skips-first", Formulas(mean=lambda t, e: t[1:].sum(axis=0) / e.m)),
    Slip("skips-a-point", "skips-last", Formulas(mean=lambda t, e: t[:-1].sum(axis=0) / e.m)),
    Slip("divided-in-loop", "divided-in-loop", Formulas(mean=_divided_in_loop)),
)
OF_THE_LOOP = (
    Slip("ascent", "ascent", Formulas(loop=lambda t, g, a, steps: descend(t, g, -a, steps))),
    *(
        Slip("not-simultaneous", "not-simultaneous", Formulas(loop=_in_turn(*groups)))
        for groups in ((W, B), (B, W), (), (-1, 0, 1))
    ),
    Slip("factor", "no-alpha", Formulas(loop=lambda t, g, _, steps: descend(t, g, 1, steps))),
    Slip("first-point", "one-step", Formulas(loop=lambda t, g, a, _: descend(t, g, a, 1))),
    Slip(None, "step-short", Formulas(loop=lambda t, g, a, steps: descend(t, g, a, steps - 1))),
    Slip(None, "step-over", Formulas(loop=lambda t, g, a, steps: descend(t, g, a, steps + 1))),
    Slip(None, "stale-gradient", Formulas(loop=lambda t, g, a, steps: t - steps * a * g(t))),
    Slip(None, "b-still", Formulas(loop=_in_turn(W))),
    Slip(None, "w-still", Formulas(loop=_in_turn(B))),
    Slip(None, "unmoved", Formulas(loop=lambda t, *_: t)),
)
B_PENALISED = Slip("b-penalised", "b-penalised", Formulas(penalises_b=True))

Tried = Sequence[tuple[Example, Values]]  # only the parts that are wrong


def find_slip(kind: Kind, tried: Tried) -> Slip:
    """The slip that gives these values. Failing that, one that gives the first part of them."""
    first = next(iter(tried[0][1]))
    first_only = [(given, {first: values[first]}) for given, values in tried]
    if np.isnan(tried[0][1][first]).any():
        return Slip(None, "nan")
    slip = _slip(kind, tried)
    if slip is None and len(tried[0][1]) > 1:
        slip = _slip(kind, first_only)
    return slip or Slip(None, "unknown")


def _slip(kind: Kind, tried: Tried) -> Slip | None:
    if tried[0][0].lam:
        return _of_the_penalty(kind, tried)
    slips = {"sigmoid": OF_THE_SIGMOID, "descent": OF_THE_LOOP + OF_THE_MEAN + OF_A_POINT}
    for slip in slips.get(kind, OF_THE_MEAN + OF_A_POINT):
        if gives(slip.formulas, kind, tried):
            return slip
    if kind == "descent":
        return None
    if factor := _factor([(v, RIGHT.values(kind, given)) for given, v in tried]):
        return Slip("factor", "factor", detail=f"{factor:.4g}")
    return None if kind == "sigmoid" else _first_of_two(kind, tried)


def _first_of_two(kind: Kind, tried: Tried) -> Slip | None:
    for point in OF_A_POINT:
        for mean in OF_THE_MEAN:
            assert point.formulas and mean.formulas
            both = replace(point.formulas, mean=mean.formulas.mean)
            if point.name != "broadcast" and gives(both, kind, tried):
                return point._replace(formulas=both)
    return None


def _of_the_penalty(kind: Kind, tried: Tried) -> Slip | None:
    """All is right while λ is 0, so look at what λ adds."""
    if gives(B_PENALISED.formulas, kind, tried):
        return B_PENALISED
    if gives(RIGHT, kind, [(replace(given, lam=0.0), values) for given, values in tried]):
        return Slip(None, "no-penalty")
    for power in (0, 1, 2):  # of m, which may be missing from the divisor or on the wrong side
        added = []
        for given, values in tried:
            plain, ours = (RIGHT.values(kind, replace(given, lam=lam)) for lam in (0, given.lam))
            theirs = {part: values[part] - plain[part] for part in values}
            added.append((theirs, {p: (ours[p] - plain[p]) * given.m**power for p in values}))
        if _factor(added):
            return Slip("penalty-factor", "penalty-factor")
    return None


def _factor(pairs: list[tuple[Values, Values]]) -> float | None:
    """The one number that turns ours into theirs, if there is one."""
    theirs = np.concatenate([values[part] for values, _ in pairs for part in values])
    ours = np.concatenate([right[part] for values, right in pairs for part in values])
    factor = float(theirs @ ours / (ours @ ours))
    return factor if factor and agree(theirs / factor, ours) else None


def gives(formulas: Formulas | None, kind: Kind, tried: Tried) -> bool:
    assert formulas
    for given, theirs in tried:
        values = formulas.values(kind, given)
        if not all(agree(theirs[part], values[part]) for part in theirs):
            return False
    return True
