"""Adding points by typing them, as homework gives them."""

from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

from engine.analysis.viewing.usual_values import completed
from engine.maths.arrays import Floats
from engine.messages import InputError, shortened, tr
from engine.view import CANVAS
from engine.wording.names import class_names
from engine.wording.numbers import parse_number
from gui.look import theme
from gui.state.session import Session
from gui.widgets.basic import Choices, button, column, holder, label, row, say, scroll_area
from gui.widgets.dialogs import Dialog, default_button
from gui.widgets.level_choices import level_choices

MOST_HEIGHT = 380  # Past this the fields scroll.


class AddPointDialog(Dialog):
    """Stays open, so that a list of points can be typed one after another."""

    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, tr("Add a Point"))
        self._session, problem, form = session, session.problem, QFormLayout()
        self._features, names = problem.terms.features, problem.dataset.names
        self.fields: list[QLineEdit | Choices] = []
        for feature in self._features:
            levels = level_choices(problem, feature.column)
            field = Choices(feature.name, levels, lambda _: None) if levels else QLineEdit()
            field.setAccessibleName(feature.name)
            self.fields.append(field)
            form.addRow(label(shortened(feature.name, 30)), field)
        classes = dict(enumerate(class_names(problem)))
        title = shortened(names.label or "y", 30)
        self.classes = Choices(title, classes, lambda chosen: session.pointer.choose(label=chosen))
        self.classes.show_value(session.pointer.chosen_class)
        form.addRow(label(title), self.classes)
        form.setContentsMargins(0, 0, 2, 0)

        fields = holder(form, "scrolled")
        scroll = scroll_area(fields)
        scroll.setMinimumWidth(max(fields.sizeHint().width() + 12, 272))
        scroll.setMinimumHeight(min(fields.sizeHint().height(), theme.current().px(MOST_HEIGHT)))
        self._message = label(wrap=True)
        buttons = row(None, button(tr("Close"), self.reject), default_button(tr("Add"), self._add))
        self.setLayout(column(scroll, self._message, buttons, margins=(14, 14, 14, 12)))
        self.fields[0].setFocus()

    def _add(self) -> None:
        session, problem = self._session, self._session.problem
        x = completed(problem, session.slice.at).reshape(-1, 1)
        try:
            for feature, field in zip(self._features, self.fields, strict=True):
                x[feature.column] = _value_in(field)
            session.edit_points(problem.with_added(x, self.classes.value))
        except InputError as error:
            self._say(str(error), "error")
            return
        if not self._is_in_view(x[:, 0]):
            session.fit_view()
        self._say(tr("{count:,} points.").format(count=len(session.problem.points)), "muted")
        for field in self.fields:
            if isinstance(field, QLineEdit):
                field.clear()
        self.fields[0].setFocus()

    def _is_in_view(self, case: Floats) -> bool:
        view, shown = self._session.view, self._session.slice
        left, right, bottom, top = view.data.data_range or CANVAS
        spans = ((shown.across, left, right), (shown.up, bottom, top))
        return all(
            low < case[feature.column] < high
            for feature, low, high in spans
            if feature and not feature.is_category
        )

    def _say(self, text: str, tone: str) -> None:
        say(self._message, text, tone)
        self.make_room()


def _value_in(field: QLineEdit | Choices) -> float:
    if isinstance(field, Choices):
        return float(field.value)
    try:
        return parse_number(field.text())
    except InputError as error:
        field.setFocus()
        raise InputError(f"{shortened(field.accessibleName(), 30)}: {error}") from error
