"""A rule, entered as a column, a relation and a value."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from engine.column import Column
from engine.maths.rules import OF_LEVELS, RELATIONS, Rule
from engine.messages import in_full, shortened, tr
from engine.problem.rules import headings, rule_of
from gui.look import theme
from gui.widgets.basic import Choices, Stretched, named, row


class RuleField(QWidget):
    edited = Signal()  # by any choice or key
    finished = Signal()  # by a choice, Enter or leaving, once there is a value

    def __init__(self, with_column: bool = True) -> None:
        super().__init__()
        self._columns: Sequence[Column] = ()
        self.column = Choices(tr("Column"), {}, self._choose_column)
        self.relation = Choices(tr("Relation"), {}, self._choose)
        self.relation.setFixedWidth(theme.current().px(50))
        self.level = Choices(tr("Value"), {}, self._choose)
        self.number = named(QLineEdit(placeholderText=tr("Value"), maxLength=40), tr("Value"))
        self.number.setMinimumWidth(theme.current().px(56))
        self.number.textEdited.connect(self.edited)
        self.number.editingFinished.connect(self._finish_typing)
        values = Stretched(self.level, 3), Stretched(self.number, 3)
        self.setLayout(row(Stretched(self.column, 4), self.relation, *values, spacing=4))
        self.column.setVisible(with_column)
        self.level.hide()

    def show_columns(self, columns: Sequence[Column], chosen: int = 0) -> None:
        """With no value yet."""
        self._columns = columns
        self.column.set_options(dict(enumerate(map(shortened, headings(columns)))))
        self.column.show_value(chosen)
        levels = columns[chosen].levels
        self.relation.set_options({each: each for each in (OF_LEVELS if levels else RELATIONS)})
        self.relation.show_value("=" if levels else ">")
        self.level.set_options({name: shortened(name) for name in levels})
        self.level.setVisible(bool(levels))
        self.number.setVisible(not levels)
        self.number.clear()
        self.setFocusProxy(self.level if levels else self.number)

    def show_rule(self, rule: Rule, columns: Sequence[Column]) -> None:
        self.show_columns(columns, rule.column)
        self.relation.show_value(rule.relation)
        if levels := columns[rule.column].levels:
            self.level.show_value(levels[int(rule.value)])
        else:
            self.number.setText(in_full(rule.value))

    def rule(self) -> Rule | None:
        """None while there is no value. Refuses a value that is no number."""
        if not self._value():
            return None
        return rule_of(self.column.value, self.relation.value, self._value(), self._columns)

    def _value(self) -> str:
        return self.level.value or self.number.text().strip()

    def _choose_column(self, column: int) -> None:
        self.show_columns(self._columns, column)
        self.setFocus()
        self._choose(column)

    def _choose(self, _choice: object) -> None:
        self.edited.emit()
        if self._value():
            self.finished.emit()

    def _finish_typing(self) -> None:
        if self.number.isModified() and self._value():
            self.number.setModified(False)
            self.finished.emit()
