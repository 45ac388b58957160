"""The entries of a column's menu that shape it, and the small dialogs that they open."""

from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QMenu, QWidget

from engine.maths.forms import LOG, PLAIN, Form
from engine.maths.rules import Rule
from engine.messages import InputError, in_full, shortened, tr
from engine.problem import shaping
from engine.problem.forms import form_name, form_of
from engine.problem.problem import Problem
from engine.problem.relabelling import label_rule, with_label_rule
from engine.problem.terms import column_name
from gui.look import theme
from gui.widgets.basic import Stretched, add_entry, button, column, label, named, row, set_tone
from gui.widgets.dialogs import Dialog, default_button
from gui.widgets.rule_field import RuleField

T = TypeVar("T")
LONGEST_NAME = 30


class ShapingDialog(Dialog, Generic[T]):
    """Says what the typed value would do, or why it cannot be."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        lead: str,
        field: RuleField | QLineEdit,
        read: Callable[[], T | None],
        describe: Callable[[T], str],
        take: Callable[[T], object],
    ) -> None:
        super().__init__(parent, title)
        self.field, self._read, self._describe, self._take = field, read, describe, take
        self._value: T | None = None
        self.outcome = label(wrap=True)
        self.outcome.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.outcome.setMinimumSize(theme.current().px(340), 3 * self.fontMetrics().lineSpacing())
        self.ok = default_button(tr("Apply"), self._finish)
        entry = row(label(lead, bold=True), Stretched(field), spacing=8)
        buttons = row(None, button(tr("Cancel"), self.reject), self.ok)
        self.setLayout(column(entry, self.outcome, buttons, spacing=8, margins=(14, 14, 14, 12)))
        (field.edited if isinstance(field, RuleField) else field.textEdited).connect(self._check)
        self._check()
        self.open()
        field.setFocus()
        (field.number if isinstance(field, RuleField) else field).selectAll()

    def _check(self) -> None:
        try:
            self._value = self._read()
            text, tone = "" if self._value is None else self._describe(self._value), "muted"
        except InputError as error:
            self._value, text, tone = None, str(error), "error"
        self.outcome.setText(shortened(text, 300))
        set_tone(self.outcome, tone)
        self.ok.setEnabled(self._value is not None)
        self.make_room()

    def _finish(self) -> None:
        if self._value is not None:
            self.accept()
            self._take(self._value)


def ask_label_rule(parent: QWidget, problem: Problem, change: Callable[..., None]) -> None:
    field, (now, columns) = RuleField(with_column=False), label_rule(problem)
    field.show_rule(now, columns)

    def describe(rule: Rule) -> str:
        changed = with_label_rule(problem, rule)
        y, name = changed.points.y, changed.dataset.names.classes[1]
        text = tr("{count:,} of the {total:,} points have {rule}.")
        return text.format(count=np.count_nonzero(y), total=len(y), rule=name)

    lead = tr("Predict whether {name}").format(name=shortened(columns[0].name, LONGEST_NAME))
    take = partial(change, with_label_rule)
    ShapingDialog(parent, tr("The Label's Rule"), lead, field, field.rule, describe, take)


class Shaper:
    """For one column, as the problem stands."""

    def __init__(
        self, parent: QWidget, problem: Problem, place: int, change: Callable[..., None]
    ) -> None:
        self._parent, self._problem, self._place, self._change = parent, problem, place, change
        self._columns = problem.dataset.names.columns
        self._name = shortened(column_name(problem.dataset.names, place), LONGEST_NAME)

    def add_to(self, menu: QMenu) -> None:
        settings, place = self._problem.settings, self._place
        forms = settings.forms_of(place) if place in settings.features else ()

        offer = partial(add_entry, menu)
        menu.addSeparator()
        if not self._columns[place].levels:
            if LOG not in forms:
                offer(tr("Take its logarithm"), partial(self._shape, LOG))
            offer(tr("Add a power…"), self.ask_power)
            offer(tr("Cut into bands…"), self.ask_bands)
        offer(tr("Make a yes or no by a rule…"), self.ask_yes_no)
        if any(form.kind for form in forms):
            menu.addSeparator()
            for form in dict.fromkeys([PLAIN, *forms]):
                toggle = partial(
                    self._change, shaping.with_form_too, place, form, form not in forms
                )
                offer(self._title(form), toggle, form in forms)
        menu.addSeparator()
        offer(tr("Only rows where…"), self.ask_where)

    def ask_power(self) -> None:
        lead = tr("{name} to the power").format(name=self._name)
        self._ask_numbers(tr("Add a Power"), lead, "power", [2.0])

    def ask_bands(self) -> None:
        forms = self._problem.settings.forms_of(self._place)
        cuts = next((list(form.numbers) for form in forms if form.kind == "bands"), None)
        lead = tr("Cut {name} at").format(name=self._name)
        cuts = cuts or shaping.usual_cuts(self._problem, self._place, 3)
        self._ask_numbers(tr("Cut into Bands"), lead, "bands", cuts)

    def ask_yes_no(self) -> None:
        field = self._rule_field()

        def read() -> Form | None:
            rule = field.rule()
            return Form(rule.relation, (rule.value,)) if rule else None

        lead = tr("1 where {name}").format(name=self._name)
        title = tr("A Yes or No by a Rule")
        ShapingDialog(self._parent, title, lead, field, read, self._describe, self._shape)

    def ask_where(self) -> None:
        field, problem = self._rule_field(), self._problem

        def describe(rule: Rule) -> str:
            count = np.count_nonzero(shaping.points_kept(problem, rule))
            text = tr("{count:,} of the {total:,} points stay in use.")
            return text.format(count=count, total=len(problem.points))

        def take(rule: Rule) -> None:
            self._change(shaping.with_where, rule, True)

        lead = tr("Only rows where {name}").format(name=self._name)
        ShapingDialog(self._parent, tr("Choose Rows"), lead, field, field.rule, describe, take)

    def _rule_field(self) -> RuleField:
        field = RuleField(with_column=False)
        field.show_rule(shaping.usual_rule(self._problem, self._place), self._columns)
        return field

    def _ask_numbers(self, title: str, lead: str, kind: str, numbers: list[float]) -> None:
        between = "; " if self._columns[self._place].decimal == "," else ", "
        field = named(QLineEdit(between.join(map(in_full, numbers)), maxLength=1000), lead)

        def read() -> Form | None:
            text = field.text().strip()
            return form_of(self._place, kind, text, self._columns)[1] if text else None

        ShapingDialog(self._parent, title, lead, field, read, self._describe, self._shape)

    def _describe(self, form: Form) -> str:
        counts, total = shaping.counts_of(self._problem, self._place, form)
        if form.kind == "power":
            return tr("The model gets the term {term}.").format(term=self._title(form))
        if form.is_rule:
            return tr("It is 1 for {count:,} of the {total:,} points.").format(
                count=sum(counts.values()), total=total
            )
        each = tr("{band}: {count:,} points")
        return "; ".join(each.format(band=band, count=count) for band, count in counts.items())

    def _title(self, form: Form) -> str:
        if form.kind == "bands":
            return tr("{name} in bands").format(name=self._name)
        if form == PLAIN:
            return tr("{name} as it is").format(name=self._name)
        return shortened(form_name(self._place, form, self._columns), 50)

    def _shape(self, form: Form) -> None:
        self._change(shaping.with_form, self._place, form)
