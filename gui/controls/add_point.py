"""Adding points by typing them, as homework gives them."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFormLayout, QLineEdit, QWidget

from engine.messages import InputError, tr
from engine.wording import class_name, feature_names, parse_number
from gui.controls.widgets import Choices, button, column, label, row, set_tone
from gui.state.session import Session


class AddPointDialog(QDialog):
    """Stays open, so that a list of points can be typed one after another."""

    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Add a Point"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._session, problem, form = session, session.problem, QFormLayout()
        self.fields = []
        for name in feature_names(problem.terms):
            self.fields.append(QLineEdit())
            self.fields[-1].setAccessibleName(name)
            form.addRow(label(name[:40]), self.fields[-1])
        classes = {bool(n): class_name(problem.dataset.names, n) for n in (0, 1)}
        self.classes = Choices("y", classes, lambda chosen: session.pointer.choose(label=chosen))
        self.classes.show_value(session.pointer.chosen_class)
        form.addRow(label("y"), self.classes)
        self._message = label(wrap=True)
        add = button(tr("Add"), self._add)
        add.setObjectName("primary")
        add.setDefault(True)
        buttons = row(None, button(tr("Close"), self.reject), add)
        self.setLayout(column(form, self._message, buttons, margins=(14, 14, 14, 12)))
        self.setMinimumWidth(300)

    def _add(self) -> None:
        session = self._session
        try:
            x, y = (*(parse_number(field.text()) for field in self.fields), 0.0)[:2]
            session.edit_points(
                session.problem.with_added(np.array([[x], [y]]), self.classes.value)
            )
        except InputError as error:
            self._say(str(error), "error")
            return
        left, right, bottom, top = session.view.data_range or (x, x, y, y)
        if not (left < x < right and (bottom < y < top or len(self.fields) == 1)):
            session.fit_view()
        self._say(tr("{count:,} points.").format(count=len(session.problem.points)), "muted")
        for field in self.fields:
            field.clear()
        self.fields[0].setFocus()

    def _say(self, text: str, tone: str) -> None:
        self._message.setText(text)
        set_tone(self._message, tone)
