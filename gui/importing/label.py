"""The top of the import preview: the label, its classes, and what a row stands for."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtWidgets import QWidget

from engine.column import Column
from engine.limits import MAX_CLASSES
from engine.messages import shortened, tr
from engine.tables import ColumnChoice, Table, TableColumn, suggest, without_restating
from engine.tables.cells.classes import only_order_decides
from engine.tables.choosing.suggestion import rule_at_middle
from engine.tables.table import Wanted
from gui.look import theme
from gui.widgets.basic import Choices, button, column, holder, label, row
from gui.widgets.rule_field import RuleField

THE_REST = ""  # no class has this name
EVERY_CLASS = " "  # nor this
BY_RULE = None
LONGEST_NAME = 40


def _without_classes(choice: ColumnChoice) -> ColumnChoice:
    return replace(
        choice, positive=None, negative=None, against_rest=False, all_classes=False, y_rule=None
    )


class LabelChooser(QWidget):
    """Shows a choice, and calls back with the one that the user makes of it."""

    def __init__(self, chosen: Callable[[ColumnChoice], None]) -> None:
        super().__init__()
        self._chosen = chosen
        self._table: Table | None = None
        self._choice = ColumnChoice()
        self.label = Choices(tr("Predict"), {}, self._set_label)
        self.positive = Choices(tr("Class {label}").format(label=1), {}, self._set_positive)
        self.rule, self.rule_lead = RuleField(with_column=False), label()
        self.rule.setFixedWidth(theme.current().px(170))
        self.rule.edited.connect(self._set_rule)
        self._ruled: TableColumn | None = None
        self.negative = Choices(tr("Class {label}").format(label=0), {}, self._set_negative)
        groupings = {
            None: tr("one case"),
            "count": tr("a case that occurs many times"),
            "trials": tr("successes out of trials"),
            "failures": tr("successes and failures"),
        }
        self.grouping = Choices(tr("Each row is"), groupings, self._set_grouping)
        self.counts = Choices(tr("Counts"), {}, lambda at: self._group(self.grouping.value, at))
        boxes = self.label, self.positive, self.negative, self.grouping, self.counts
        self._titles = {box: label(box.accessibleName(), "muted") for box in boxes}
        for box in boxes:
            box.setMinimumContentsLength(24 if box in (self.label, self.grouping) else 14)
        leading = self._titles[self.label], self._titles[self.grouping]
        for title in leading:
            title.setMinimumWidth(max(each.sizeHint().width() for each in leading))

        self.question = label(tone="warning", bold=True)
        self.swap = button(tr("Swap the classes"), self._swap, small=True)
        self._asking = holder(row(self.question, self.swap, None))

        def line(*shown: Choices) -> list[QWidget | int]:
            return [part for box in shown for part in (self._titles[box], box, 10)]

        predicted = line(self.label, self.positive)
        classes = row(*predicted, self.rule_lead, self.rule, *line(self.negative), None)
        self.setLayout(column(classes, row(*line(self.grouping, self.counts), None), self._asking))

    def show_choice(self, table: Table, choice: ColumnChoice) -> None:
        self._table, self._choice = table, choice
        names = {at: shortened(each.name, LONGEST_NAME) for at, each in enumerate(table.columns)}
        kind, counts = next(iter(choice.counts.items()), (None, None))
        has_classes = kind in (None, "count")
        self.label.set_options(
            {
                at: names[at]
                for at, each in enumerate(table.columns)
                if at == choice.y
                or len(each.classes) > 1
                or (each.numeric and (each.candidate or not has_classes))
            }
        )
        self.label.show_value(choice.y)
        classes = {name: shortened(name, LONGEST_NAME) for name in self._column().classes}
        rest = {THE_REST: tr("All the others")} if len(classes) > 2 else {}
        by_rule = {BY_RULE: tr("By a rule")} if self._may_take_rule() else {}
        every = {EVERY_CLASS: tr("All {count} classes").format(count=len(classes))}
        self.positive.set_options(
            (every if 2 < len(classes) <= MAX_CLASSES else {}) | by_rule | classes
        )
        self.positive.show_value(EVERY_CLASS if choice.all_classes else choice.positive)
        self._titles[self.positive].setText(
            tr("Classes") if choice.all_classes else self.positive.accessibleName()
        )
        self._show_rule()
        self.negative.set_options(rest | classes)
        self.negative.show_value(THE_REST if choice.against_rest else choice.negative)
        self.grouping.show_value(kind)
        self.counts.set_options({at: names[at] for at in self._countable()})
        self.counts.show_value(counts)
        titles = {"trials": tr("Trials"), "failures": tr("Failures")}
        self._titles[self.counts].setText(titles.get(kind or "", tr("Counts")))
        for box, is_shown in (
            (self.positive, has_classes),
            (self.negative, has_classes and not (choice.y_rule or choice.all_classes)),
            (self.counts, kind is not None),
        ):
            box.setVisible(is_shown)
            self._titles[box].setVisible(is_shown)
        one, zero = choice.positive or "", choice.negative or ""
        question = tr("Is “{name}” the class to predict? The table does not say which is class 1.")
        self.question.setText(question.format(name=shortened(one, LONGEST_NAME)))
        self._asking.setVisible(
            bool(has_classes and one and zero) and only_order_decides(one, zero)
        )

    def _swap(self) -> None:
        assert self._choice.negative is not None
        self._set_positive(self._choice.negative)

    def _column(self) -> TableColumn:
        assert self._table and isinstance(self._choice.y, int)
        return self._table.columns[self._choice.y]

    def _may_take_rule(self) -> bool:
        column = self._column()
        return bool(self._choice.y_rule) or (column.numeric and len(column.classes) != 2)

    def _show_rule(self) -> None:
        """Once for each label, since the user may be typing in it."""
        rule, shown = self._choice.y_rule, self._ruled
        self._ruled = column = self._column() if rule else None
        if rule:
            self.negative.hide()  # first, or the dialog would grow to hold both
        self.rule.setVisible(bool(rule))
        self.rule_lead.setVisible(bool(rule))
        if rule and column and column is not shown:
            self.rule_lead.setText(shortened(column.name, LONGEST_NAME))
            self.rule.show_columns([Column(column.name)])
            self.rule.relation.show_value(rule[0])
            self.rule.number.setText(rule[1])

    def _set_rule(self) -> None:
        rule = self.rule.relation.value, self.rule.number.text()
        self._chosen(replace(self._choice, y_rule=rule))

    def _countable(self) -> list[int]:
        assert self._table
        columns = enumerate(self._table.columns)
        return [at for at, each in columns if each.numeric and at != self._choice.y]

    def _set_label(self, index: int) -> None:
        assert self._table
        choice = self._choice
        if index in choice.counts.values() and choice.count is None:
            choice = choice.grouped(next(iter(choice.counts)), choice.y)  # they change places
        elif index in choice.counts.values() or not (
            self._table.columns[index].numeric or choice.count is not None
        ):
            choice = choice.grouped(None, None)
        column, choice = self._table.columns[index], replace(_without_classes(choice), y=index)
        is_measure = column.numeric and not 0 < len(column.classes) <= MAX_CLASSES
        if is_measure and choice.trials is None and choice.failures is None:
            choice = replace(choice, y_rule=rule_at_middle(column))
        self._settle(choice)

    def _set_positive(self, name: str | None) -> None:
        choice = self._choice
        if name is BY_RULE:
            rule = choice.y_rule or rule_at_middle(self._column())
            self._chosen(replace(_without_classes(choice), y_rule=rule))
            return
        if name == EVERY_CLASS:
            self._chosen(replace(_without_classes(choice), all_classes=True))
            return
        if choice.y_rule or choice.all_classes:
            self._settle(replace(_without_classes(choice), positive=name))
            return
        negative = choice.positive if name == choice.negative else choice.negative
        self._chosen(replace(choice, positive=name, negative=negative))

    def _set_negative(self, name: str) -> None:
        choice = self._choice
        positive = choice.negative if name == choice.positive else choice.positive
        against_rest = name == THE_REST
        self._settle(
            replace(choice, positive=positive, negative=name or None, against_rest=against_rest)
        )

    def _set_grouping(self, kind: str | None) -> None:
        present = next(iter(self._choice.counts.values()), None)
        countable = self._countable()
        self._group(kind, present if present is not None or not countable else countable[-1])

    def _group(self, kind: str | None, counts: Wanted | None) -> None:
        choice = self._choice.grouped(kind, counts)
        if kind in ("trials", "failures"):
            choice = _without_classes(choice)
        self._settle(choice)

    def _settle(self, choice: ColumnChoice) -> None:
        """A column has one role, and the classes are those of the label."""
        assert self._table
        taken = (choice.y, *choice.counts.values())
        x = tuple(index for index in choice.x if index not in taken)
        self._chosen(suggest(self._table, without_restating(self._table, choice.with_features(x))))
