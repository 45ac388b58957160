"""Judges each function of a program, with right ones in place of the faulty ones that it calls."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any

from engine.code.calling import Function, stand_ins
from engine.code.findings import Fault, Finding, Kind, Report
from engine.code.forms import KINDS, CallForm, call_form_of, kind_of
from engine.code.judging import Judged, is_clear, judge
from engine.code.loading import Program

MOST_FUNCTIONS = 40
# For a loop that is passed a cost or a gradient, in a file that has none.
LECTURES = call_form_of("cost", lambda X, y, w, b, lambda_=0: None)
WITH_THETA = call_form_of("cost", lambda theta, X, y, lambda_=0: None)


class Checker:
    def __init__(self, program: Program, lost: dict[str, Fault], begin: Callable[[str], None]):
        """`lost` has the functions that ended an earlier process. `begin` hears of each other."""
        self.program, self._lost, self._begin = program, lost, begin
        self.code = {name: program.names[name] for name in [*program.places][:MOST_FUNCTIONS]}
        forms = {name: call_form_of(name, code) for name, code in self.code.items()}
        self._forms = {name: form for name, form in forms.items() if form}
        self.judged: dict[str, Judged] = {}
        self._stand_ins: dict[str, list[Callable[..., Any]]] = {}

    def report(self) -> Report:
        waiting = sorted(self._forms, key=lambda name: [*KINDS].index(self._forms[name].kind))
        while waiting:
            self._judge(waiting[0], waiting)
        findings = [self.judged[name][0] for name in self._forms if name in self.judged]
        for name, fault in self.program.unparsed.items():
            findings.append(
                Finding(name, kind_of(name) or "cost", fault.place, "error", fault=fault)
            )
        return Report(tuple(findings), tuple(name for name in self.code if name not in self.judged))

    def _judge(self, name: str, waiting: list[str]) -> None:
        waiting.remove(name)
        for called in self._called_by(name):
            if called in waiting:
                self._judge(called, waiting)
        form = self._forms[name]
        function = Function(self.program, form, self.code[name], form.shapes[0])
        if name in self._lost:
            place = self.program.places[name]
            finding = Finding(name, form.kind, place, "error", fault=self._lost[name])
        else:
            self._begin(name)
            # Typed under the stub's own heading, X is m × n, and w * X[i] is a slip.
            is_the_stub = form.is_the_lectures and self.program.source.folder is None
            any_width = form.kind != "sigmoid" and not is_the_stub
            finding, function = judge(partial(self._ways, function), any_width)
            if form.kind != kind_of(name) and not is_clear(finding):
                return  # That this "descent" is a gradient was only a guess.
        self.judged[name] = finding, function
        if finding.verdict != "right" and (right := stand_ins(_as_meant(function))):
            self._stand_ins[name] = right
            self.program.names[name] = right[0]

    def _called_by(self, name: str) -> tuple[str, ...]:
        code = getattr(self.code[name], "__code__", None)
        return code.co_names if code else ()

    def _ways(self, function: Function) -> Iterator[Function]:
        """With each order in which a function that gave no result may have meant to give it."""
        form = function.form
        for name in self._called_by(form.name):
            is_from_a_course = name in self.program.lacking and not form.has_theta
            if is_from_a_course and (kind := kind_of(name)) in ("cost", "gradient"):
                self._stand_ins[name] = self._helpers(function, kind)
        called = [name for name in self._called_by(form.name) if name in self._stand_ins]
        passed = [kind for kind in ("cost", "gradient") if form.takes(kind)]
        forms = [form, replace(form, rest=(*form.rest, "lam"))] if form.rest else [form]
        # A loop is as wide as its gradient.
        widths = [each.shapes.width for _, each in self.judged.values() if each.gives("dw")]
        width = widths[-1] if widths and form.kind == "descent" else None
        choices = [self._stand_ins[name] for name in called]
        choices += [self._helpers(function, kind) for kind in passed]  # type: ignore[arg-type]
        for chosen in product(*choices):
            self.program.names |= dict(zip(called, chosen, strict=False))
            helpers = dict(zip(passed, chosen[len(called) :], strict=True))
            for each, shapes in product(forms, form.shapes):
                yield replace(
                    function, form=each, shapes=replace(shapes, width=width), helpers=helpers
                )

    def _helpers(self, loop: Function, kind: Kind) -> list[Callable[..., Any]]:
        """What a loop may expect as its `cost_function` or `gradient_function`."""
        own = [function for _, function in self.judged.values() if function.form.kind == kind]
        usual = WITH_THETA if loop.form.has_theta else LECTURES
        assert usual
        plain = replace(loop, form=replace(usual, kind=kind))
        return [right for function in [*own[:2], plain] for right in stand_ins(function)]


def _as_meant(function: Function) -> Function:
    """One that gave no result is taken to ignore λ, unless its name says otherwise."""
    form: CallForm = function.form
    return function if function.layout else replace(function, is_penalised=form.says_penalised)
