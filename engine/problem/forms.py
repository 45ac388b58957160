"""Forms of a dataset's columns: from text, as text, and the values that they refuse."""

from collections.abc import Sequence

import numpy as np

from engine import limits
from engine.column import Column
from engine.maths.arrays import Bools, Floats
from engine.maths.features import raised
from engine.maths.forms import Form
from engine.maths.rules import Rule
from engine.messages import InputError, in_full, shortened, tr
from engine.problem.points import Points
from engine.problem.rules import headings, rule_of, rule_text


def read_form(text: str, columns: Sequence[Column]) -> tuple[int, Form]:
    from engine.tables.forms import split_form
    from engine.tables.lookup import no_such_column

    if typed := split_form(text, headings(columns)):
        return form_of(*typed, columns)
    raise no_such_column(text, headings(columns))


def form_of(place: int, kind: str, text: str, columns: Sequence[Column]) -> tuple[int, Form]:
    from engine.tables.forms import typed_form

    if Form(kind).is_rule:
        return place, Form(kind, (rule_of(place, kind, text, columns).value,))
    column = columns[place]
    return place, typed_form(kind, text, headings(columns)[place], column.decimal, column.unit)


def form_text(place: int, form: Form, columns: Sequence[Column]) -> str:
    """As it is typed. `read_form` reads it back."""
    name, numbers = headings(columns)[place], "; ".join(map(in_full, form.numbers))
    if form.is_rule:
        return rule_text(Rule(place, form.kind, form.numbers[0]), columns)
    texts = {"log": f"log({name})", "power": f"{name}^{numbers}"}
    return f"bands({name}; {numbers})" if form.kind == "bands" else texts.get(form.kind, name)


def form_name(place: int, form: Form, columns: Sequence[Column]) -> str:
    """As a term is called: log(weight), age², tobacco>0."""
    name = headings(columns)[place]
    if form.kind == "power" and form.numbers[0] % 1 == 0:
        return name + raised(int(form.numbers[0]))
    if form.kind == "bands":
        return name
    return form_text(place, form, columns).replace(f" {form.kind} ", form.kind, form.is_rule)


def is_defined(form: Form, values: Floats) -> Bools:
    return np.abs(form.of(values)) <= limits.MAX_COORDINATE


def require_defined(points: Points, place: int, form: Form) -> None:
    values, dataset = points.x[place], points.table.dataset
    if (lacking := ~(is_defined(form, values) | np.isnan(values))).any():
        first = int(lacking.argmax())
        where = dataset.place_of(int(points.rows[first]))
        raise undefined(place, form, float(values[first]), dataset.names.columns, where)


def undefined(
    place: int, form: Form, value: float, columns: Sequence[Column], where: str = ""
) -> InputError:
    """`where` is such as " on line 5"."""
    if form.kind == "log":
        message = tr("{term} needs values above 0, and “{name}” is {value}{where}.")
    elif np.isnan(form.of(np.array(value))):
        message = tr("{term} has no value where “{name}” is {value}{where}.")
    else:
        message = tr("{term} is too large where “{name}” is {value}{where}.")
    term, name = shortened(form_name(place, form, columns)), shortened(headings(columns)[place])
    return InputError(message.format(term=term, name=name, value=f"{value:.6g}", where=where))
