"""Judges each function of a program, with right ones in place of the faulty ones that it calls."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import product
from typing import Any

from engine.code.calling import Function, stand_ins
from engine.code.findings import Fault, Finding, Kind, Report
from engine.code.forms import KINDS, CallForm, call_form_of, kind_of
from engine.code.judging import Judged, judge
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
        findings = [self.judged[name][0] for name in self._forms]
        for name, fault in self.program.unparsed.items():
            findings.append(
                Finding(name, kind_of(name) or "cost", fault.place, "error", fault=fault)
            )
        return Report(tuple(findings), tuple(name for name in self.code if name not in self._forms))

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
            finding, function = judge(self._ways(function))
        self.judged[name] = finding, function
        if finding.verdict != "right" and (right := stand_ins(_as_meant(function))):
            self._stand_ins[name] = right
            self.program.names[name] = right[0]

    def _called_by(self, name: str) -> tuple[str, ...]:
        code = getattr(self.code[name], "__code__", None)
        return code.co_names if code else ()

    def _ways(self, function: Function) -> Iterator[Function]:
        """With each order in which a function that gave no result may have meant to give it."""
        called = [name for name in self._called_by(function.form.name) if name in self._stand_ins]
        passed = [kind for kind in ("cost", "gradient") if function.form.takes(kind)]
        choices = [self._stand_ins[name] for name in called]
        choices += [self._helpers(function, kind) for kind in passed]  # type: ignore[arg-type]
        for chosen in product(*choices):
            self.program.names |= dict(zip(called, chosen, strict=False))
            helpers = dict(zip(passed, chosen[len(called) :], strict=True))
            for shapes in function.form.shapes:
                yield replace(function, shapes=shapes, helpers=helpers)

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
