"""Finding J, the gradient or the weights in whatever a function returns, in whatever order."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import numpy as np

from engine.code.examples import Example
from engine.code.findings import Values
from engine.code.forms import CallForm
from engine.code.formulas import PARTS, RIGHT, agree
from engine.maths.arrays import Floats

# Where each value is among the arrays returned. "theta" and "grad" hold b's part and then w's.
Layout = dict[str, int]
JOINED = {"theta": ("b", "w"), "grad": ("db", "dw")}


class WrongSize(Exception):
    def __init__(self, part: str, shape: tuple[int, ...] | None) -> None:
        self.part, self.shape = part, shape  # None if it is missing


def arrays_in(result: Any) -> list[Floats]:
    """In order. Whatever holds no numbers is an empty array."""
    if _is_group(result):
        items = result.values() if isinstance(result, dict) else result
        return [array for item in items for array in arrays_in(item)]
    with suppress(TypeError, ValueError, OverflowError):
        if result is not None:
            return [np.array(result, float)]
    return [np.empty(0)]


def refilled(result: Any, arrays: Iterator[Any]) -> Any:
    """The same tuples and dictionaries, around other arrays."""
    if isinstance(result, dict):
        return {key: refilled(item, arrays) for key, item in result.items()}
    if _is_group(result):
        return tuple(refilled(item, arrays) for item in result)
    return next(arrays)


def _is_group(result: Any) -> bool:
    if isinstance(result, list):  # A list of numbers is one array.
        return any(isinstance(item, dict | tuple | list) or np.size(item) > 1 for item in result)
    return isinstance(result, dict | tuple)


def joined(values: Values) -> Values:
    """With "theta" or "grad" too."""
    pairs = {name: parts for name, parts in JOINED.items() if parts[0] in values}
    return values | {name: np.append(values[b], values[w]) for name, (b, w) in pairs.items()}


def slots(form: CallForm, arrays: list[Floats], given: Example) -> tuple[str, ...]:
    """What this function should have returned."""
    parts = PARTS[form.kind]
    if form.kind == "cost" and any(each.size not in (0, 1, given.m) for each in arrays[1:]):
        parts = PARTS["propagate"]
    if form.has_theta:
        whole = {"w": "theta", "dw": "grad"}
        return tuple(whole.get(part, part) for part in parts if part not in ("b", "db"))
    return parts


def find_layout(form: CallForm, result: Any, given: Example) -> Layout:
    """By value where it is right, and else by size and order."""
    arrays, right = arrays_in(result), joined(RIGHT.values(form.kind, given))
    wanted = slots(form, arrays, given)
    free = dict(enumerate(arrays))
    layout: Layout = {}
    for by_value in (True, False):
        # Where neither of two numbers is right, `propagate` has db before the cost.
        for slot in sorted(set(wanted) - set(layout), key=lambda slot: slot == "J"):
            for index, array in free.items():
                is_that_size = array.size == right[slot].size
                if is_that_size and (not by_value or agree(array.ravel(), right[slot])):
                    layout[slot] = index
                    del free[index]
                    break
    for slot in wanted:
        if slot not in layout:
            raise WrongSize(slot, next((each.shape for each in free.values() if each.size), None))
    return {slot: layout[slot] for slot in wanted}


def values_in(result: Any, layout: Layout, given: Example) -> Values:
    arrays = arrays_in(result)
    values: Values = {}
    sizes = {"f": given.m, "w": given.n, "dw": given.n} | dict.fromkeys(JOINED, given.n + 1)
    for slot, index in layout.items():
        if index >= len(arrays) or arrays[index].size != sizes.get(slot, 1):
            raise WrongSize(slot, arrays[index].shape if index < len(arrays) else None)
        array = arrays[index].ravel()
        if slot in JOINED:
            b, w = JOINED[slot]
            values |= {w: array[1:], b: array[:1]}
        else:
            values[slot] = array
    return values
